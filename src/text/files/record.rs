//! What a reader is asked for, and what it gives.

use serde::Serialize;

use crate::puzzle::{Board, Goal, Metric, Size};
use crate::text::characters::Encoding;
use crate::text::error::ParseError;

/// What each record must have beside its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wants {
    /// Nothing.
    #[default]
    Boards,
    /// An answer, from the only column that could hold one.
    Answers,
    /// A heuristic's value, from a column or from the end of a `board: value` line.
    Values,
}

/// How a file is read. A column's name may reach inside a JSON object, as in `task.start`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What each record must have.
    pub wants: Wants,
    /// The size that every board must have. Boards may then be flat lists.
    pub size: Option<Size>,
    /// The caller has been given a goal, so a board in an unused column is not taken for one.
    pub has_goal: bool,
    /// The file's encoding.
    pub encoding: Encoding,
    /// The column that holds the board.
    pub board_column: Option<String>,
    /// The column that holds the goal.
    pub goal_column: Option<String>,
    /// The column that holds the answer.
    pub answer_column: Option<String>,
    /// The column that holds a heuristic's value.
    pub value_column: Option<String>,
    /// A column by whose values results will be totalled.
    pub group_column: Option<String>,
    /// The caller has no use for the `id` and `name` columns, so they need not be kept.
    pub skips_labels: bool,
}

impl ReadOptions {
    /// Sets what each record must have.
    #[must_use]
    pub fn with_wants(self, wants: Wants) -> ReadOptions {
        ReadOptions { wants, ..self }
    }

    /// Sets the size that every board must have.
    #[must_use]
    pub fn with_size(self, size: Size) -> ReadOptions {
        ReadOptions { size: Some(size), ..self }
    }
}

/// One board of an input, valid or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The board, or what is wrong with the record.
    pub board: Result<Board, ParseError>,
    /// What else its line, CSV row or JSON object holds.
    pub fields: Option<Box<Fields>>,
}

/// The other columns that mean something to us.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fields {
    /// The `id` column, or the number in front of a line.
    pub id: Option<Label>,
    /// The `name` column.
    pub name: Option<Label>,
    /// The record's own goal.
    pub goal: Option<Goal>,
    /// The `answer` column; `None` if it is null or missing.
    pub answer: Option<String>,
    /// The metric that the `metric` column names.
    pub metric: Option<Metric>,
    /// What the group column holds.
    pub group: Option<String>,
    /// A heuristic's value, which is never NaN.
    pub value: Option<f64>,
}

impl Eq for Fields {}

/// An `id` or a `name`, exactly as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    /// A CSV field or a JSON string.
    Text(String),
    /// A JSON number, which may not fit any Rust type.
    Number(String),
}

/// The names of the columns that were read. A JSON file's records may differ, so each is a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is named for what its columns held")]
pub struct ColumnsUsed {
    pub board: Vec<String>,
    pub goal: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answer: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub value: Vec<String>,
}

impl Label {
    /// The text, or the number's digits.
    pub fn as_str(&self) -> &str {
        let (Label::Text(text) | Label::Number(text)) = self;
        text
    }
}

impl Record {
    /// A board that came with nothing but, perhaps, its own goal.
    #[inline]
    pub fn new(line: u64, board: Result<Board, ParseError>, goal: Option<Goal>) -> Record {
        let fields = goal.map(|goal| Box::new(Fields { goal: Some(goal), ..Fields::default() }));
        Record { line, board, fields }
    }

    #[inline(always)]
    pub(super) fn with_fields(
        line: u64,
        board: Result<Board, ParseError>,
        fields: Fields,
    ) -> Record {
        Record { line, board, fields: (fields != Fields::default()).then(|| fields.into()) }
    }

    /// The record's own goal, if it has one.
    #[inline]
    pub fn goal(&self) -> Option<&Goal> {
        self.fields.as_ref()?.goal.as_ref()
    }

    /// The record's own metric, if it has one.
    #[inline]
    pub fn metric(&self) -> Option<Metric> {
        self.fields.as_ref()?.metric
    }

    pub(super) fn error(line: u64, problem: impl Into<ParseError>) -> Record {
        Record::new(line, Err(problem.into()), None)
    }
}
