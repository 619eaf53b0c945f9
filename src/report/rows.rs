//! What the rows of every report share.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::words::printable;
use crate::text::{Label, Record};

/// A result that is also a row of a table.
pub trait Tabular: Serialize {
    /// The row: a struct whose fields are the columns, each with a plain value.
    fn csv_row(&self) -> impl Serialize {
        self
    }
}

/// A kind of row that shares its table with the records that could not be answered.
pub trait Answering: Tabular {
    /// The row for such a record, with the same columns.
    fn bad_csv_row(bad: &BadRecord) -> impl Serialize;
}

/// A record's `id` and `name`, to come out as they went in.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is the column of its name")]
pub struct Labels {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Label>,
}

impl Labels {
    /// The labels of a record.
    #[inline]
    pub fn of(record: &Record) -> Labels {
        let labels = record
            .fields
            .as_ref()
            .map(|fields| Labels { id: fields.id.clone(), name: fields.name.clone() });
        labels.unwrap_or_default()
    }

    /// Whether a record has any label.
    #[inline]
    pub fn are_in(record: &Record) -> bool {
        record.fields.as_ref().is_some_and(|fields| fields.id.is_some() || fields.name.is_some())
    }

    /// For the start of a line on a terminal: empty, or ending with `: `.
    #[inline]
    pub fn prefix(&self) -> String {
        let labels = [&self.id, &self.name].into_iter().flatten().map(Label::as_str);
        labels.filter(|label| !label.is_empty()).map(|label| printable(label) + ": ").collect()
    }

    /// The `id` and the `name`, for CSV.
    pub(super) fn cells(&self) -> [Cow<'_, str>; 2] {
        [&self.id, &self.name].map(|label| as_text(label.as_ref().map_or("", Label::as_str)))
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Label::Number(digits) if let Ok(number) = serde_json::from_str::<&RawValue>(digits) => {
                number.serialize(to)
            }
            _ => to.serialize_str(self.as_str()),
        }
    }
}

/// A spreadsheet would run a field that starts like a formula, so that gets an apostrophe.
pub(super) fn as_text(text: &str) -> Cow<'_, str> {
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            || text.starts_with(['\t', '\r']);
    if starts_formula && text.parse::<i64>().is_err() {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// A record that could not be answered.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BadRecord {
    /// Its labels.
    #[serde(flatten)]
    pub labels: Labels,
    /// The line on which it starts.
    pub line: u64,
    /// What is wrong.
    pub error: String,
}

impl BadRecord {
    /// A record, and what is wrong with it.
    pub fn new(record: &Record, error: &str) -> BadRecord {
        BadRecord { labels: Labels::of(record), line: record.line, error: error.into() }
    }
}

/// A number that is written without a fraction if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Real(pub f64);

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Real {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { to.serialize_i64(whole) } else { to.serialize_f64(self.0) }
    }
}
