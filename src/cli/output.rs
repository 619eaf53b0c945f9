//! Standard output, and rows as JSON or CSV.

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::{Status, console};
use crate::Board;
use crate::parallel::lock;
use crate::text::{Label, Record, push_number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then rows
    Csv,
}

static STATUS_IF_CLOSED: Mutex<Status> = Mutex::new(Status::Yes);

/// Sets the exit status for a closed pipe, so that `verify ... | head` cannot pass a wrong solver.
pub(super) fn status_if_closed(status: Status) {
    *lock(&STATUS_IF_CLOSED) = status;
}

/// Writes at once. If nobody is reading any more, the program ends quietly.
pub(super) fn write(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match console::without_progress(|| stdout.write_all(bytes).and_then(|()| stdout.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            console::clear_progress();
            std::process::exit(lock(&STATUS_IF_CLOSED).code().into())
        }
        result => result.context("cannot write the output"),
    }
}

/// Writes text to standard output.
pub fn print(text: &str) -> Result<()> {
    write(text.as_bytes())
}

/// Somebody else's text, made safe for one line of a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

pub(super) enum Value<'a> {
    /// Left out of JSON, and empty in CSV.
    Absent,
    Null,
    Flag(bool),
    Count(u64),
    Real(f64),
    Text(Cow<'a, str>),
    Board(&'a Board),
    Label(&'a Label),
    /// Nested values, which are for JSON only.
    List(Vec<Value<'a>>),
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl<'a> Value<'a> {
    pub(super) fn text(text: impl ToString) -> Value<'a> {
        Value::Text(text.to_string().into())
    }

    pub(super) fn or_absent(value: Option<impl Into<Value<'a>>>) -> Value<'a> {
        value.map_or(Value::Absent, Into::into)
    }

    pub(super) fn list(items: impl IntoIterator<Item = impl Into<Value<'a>>>) -> Value<'a> {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    pub(super) fn object(
        members: impl IntoIterator<Item = (impl Into<Cow<'a, str>>, Value<'a>)>,
    ) -> Value<'a> {
        Value::Object(members.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    fn push_json(&self, out: &mut Vec<u8>) {
        let mut string =
            |text: &str| serde_json::to_writer(&mut *out, text).expect("a vector takes any write");
        match self {
            Value::Text(text) => string(text),
            Value::Label(Label::Text(text)) => string(text),
            Value::Label(Label::Number(digits)) => out.extend(digits.bytes()),
            Value::Real(number) if number.is_finite() => out.extend(number.to_string().bytes()),
            Value::Absent | Value::Null | Value::Real(_) => out.extend(b"null"),
            Value::Flag(_) | Value::Count(_) => self.push_csv(out),
            Value::Board(board) => {
                out.push(b'"');
                board.push(out);
                out.push(b'"');
            }
            Value::List(items) => {
                out.push(b'[');
                for (index, item) in items.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    item.push_json(out);
                }
                out.push(b']');
            }
            Value::Object(members) => {
                push_object(members.iter().map(|(key, value)| (&**key, value)), out)
            }
        }
    }

    fn push_csv(&self, out: &mut Vec<u8>) {
        match self {
            Value::Absent | Value::Null | Value::List(_) | Value::Object(_) => {}
            Value::Flag(flag) => out.extend(if *flag { "true" } else { "false" }.bytes()),
            Value::Count(count) => push_number(*count, out),
            Value::Real(number) => out.extend(number.to_string().bytes()),
            Value::Board(board) => board.push(out),
            Value::Text(text) => push_csv_text(text, out),
            Value::Label(label) => push_csv_text(label.as_str(), out),
        }
    }
}

fn push_object<'a>(members: impl Iterator<Item = (&'a str, &'a Value<'a>)>, out: &mut Vec<u8>) {
    out.push(b'{');
    for (index, (key, value)) in
        members.filter(|(_, value)| !matches!(value, Value::Absent)).enumerate()
    {
        out.extend_from_slice(if index > 0 { b",\"" } else { b"\"" });
        out.extend_from_slice(key.as_bytes());
        out.extend_from_slice(b"\":");
        value.push_json(out);
    }
    out.push(b'}');
}

/// A spreadsheet would run a field that starts like a formula, so that gets an apostrophe.
fn push_csv_text(text: &str, out: &mut Vec<u8>) {
    let is_formula = (text.trim_start().starts_with(['=', '+', '-', '@'])
        || text.starts_with(['\t', '\r']))
        && text.parse::<i64>().is_err();
    let quote = text.contains([',', ';', '\t', '"', '\n', '\r']).then_some(b'"');
    out.extend(quote.into_iter().chain(is_formula.then_some(b'\'')));
    out.extend(
        if quote.is_some() { Cow::from(text.replace('"', "\"\"")) } else { text.into() }.bytes(),
    );
    out.extend(quote);
}

macro_rules! value_from {
    ($($from:ty => $make:expr),* $(,)?) => {
        $(impl<'a> From<$from> for Value<'a> {
            fn from(value: $from) -> Value<'a> {
                $make(value)
            }
        })*
    };
}

value_from! {
    bool => Value::Flag,
    u8 => |count: u8| Value::Count(count.into()),
    u32 => |count: u32| Value::Count(count.into()),
    u64 => Value::Count,
    usize => |count| Value::Count(count as u64),
    f64 => Value::Real,
    String => |text: String| Value::Text(text.into()),
    &'a str => |text: &'a str| Value::Text(text.into()),
    &'a Board => Value::Board,
    &'a Label => Value::Label,
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Value<'a> {
        value.map_or(Value::Null, Into::into)
    }
}

/// Output that is collected before it is written. In CSV, the first row brings the header.
pub(super) struct Page {
    pub(super) format: Format,
    pub(super) bytes: Vec<u8>,
    needs_header: bool,
}

impl Page {
    /// `is_first` says whether this page starts the output.
    pub(super) fn new(format: Format, is_first: bool) -> Page {
        Page { format, bytes: Vec::new(), needs_header: is_first && format == Format::Csv }
    }

    /// Every row of one output must have the same keys.
    pub(super) fn row(&mut self, row: &[(&str, Value<'_>)]) {
        let out = &mut self.bytes;
        if std::mem::take(&mut self.needs_header) {
            out.extend(
                (row.iter().map(|cell| cell.0).collect::<Vec<_>>().join(",") + "\n").bytes(),
            );
        }
        if self.format == Format::Json {
            push_object(row.iter().map(|(key, value)| (*key, value)), out);
        } else {
            for (index, (_, value)) in row.iter().enumerate() {
                out.extend((index > 0).then_some(b','));
                value.push_csv(out);
            }
        }
        out.push(b'\n');
    }

    pub(super) fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.bytes, "{text}").expect("a vector takes any write");
    }

    /// Writes what has been collected so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        write(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }
}

/// A record's `id` and `name`, to come out again.
pub(super) fn labels(record: &Record) -> [(&'static str, Value<'_>); 2] {
    let fields = record.fields.as_deref();
    [
        ("id", Value::or_absent(fields.and_then(|f| f.id.as_ref()))),
        ("name", Value::or_absent(fields.and_then(|f| f.name.as_ref()))),
    ]
}

/// The same for people: empty, or ending with `: `.
pub(super) fn label_prefix(record: &Record) -> String {
    let labels = record.fields.iter().flat_map(|fields| [&fields.id, &fields.name]).flatten();
    labels
        .map(Label::as_str)
        .filter(|label| !label.is_empty())
        .map(|label| printable(label) + ": ")
        .collect()
}
