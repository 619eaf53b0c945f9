use super::error::{ParseError, Problem};
use super::plain::{parse_board, parse_goal};
use crate::puzzle::{Board, Goal, Size};

/// One board of an input, sound or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The board, or what is wrong with it.
    pub board: Result<Board, ParseError>,
    /// What else its CSV row or JSON object holds.
    pub fields: Option<Box<Fields>>,
}

/// The other columns that mean something to us.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fields {
    /// The `id` column.
    pub id: Option<Label>,
    /// The `name` column.
    pub name: Option<Label>,
    /// The `goal` column, unless it is empty.
    pub goal: Option<Goal>,
    /// The `answer` column.
    pub answer: Option<String>,
}

/// An `id` or a `name`, exactly as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    /// A CSV field or a JSON string.
    Text(String),
    /// A JSON number, which may not fit any Rust type.
    Number(String),
}

impl Label {
    /// The text, or the number's digits.
    pub fn as_str(&self) -> &str {
        let (Label::Text(text) | Label::Number(text)) = self;
        text
    }
}

impl Record {
    /// The record's own goal, if it has one.
    pub fn goal(&self) -> Option<&Goal> {
        self.fields.as_ref()?.goal.as_ref()
    }

    pub(crate) fn bare(line: u64, board: Result<Board, ParseError>) -> Record {
        Record { line, board, fields: None }
    }

    /// Reads a board and its goal. Whichever shows its shape lends it to a flat list in the other.
    pub(super) fn from_fields(
        line: u64,
        board: &str,
        goal: &str,
        mut fields: Fields,
        size: Option<Size>,
    ) -> Record {
        let mut parsed = parse_board(board, size);
        if goal.contains(char::is_alphanumeric) {
            match parse_goal(goal, parsed.as_ref().map_or(size, |board| Some(board.size()))) {
                Ok(goal) => {
                    if let (Err(_), None, Goal::Board(goal)) = (&parsed, size, &goal) {
                        parsed = parse_board(board, Some(goal.size())).or(parsed);
                    }
                    fields.goal = Some(goal);
                }
                Err(error) => parsed = parsed.and(Err(Problem::InGoal(error).into())),
            }
        }
        Record { line, board: parsed, fields: Some(Box::new(fields)) }
    }
}
