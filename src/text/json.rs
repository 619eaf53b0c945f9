//! JSON objects: one for each board, or one around a list of boards.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::{Columns, join};
use super::error::{ParseError, Problem};
use super::lines::{LONGEST, LONGEST_MIB};
use super::nest::DEEPEST;
use super::record::{Fields, Label, Record};
use crate::puzzle::Size;

/// The text of an object, collected until its closing brace.
pub(super) struct Object {
    line: u64,
    text: String,
    depth: usize,
    in_string: bool,
    escaped: bool,
    problem: Option<Problem>,
}

impl Object {
    /// Starts just after the opening brace.
    pub(super) fn new(line: u64) -> Object {
        Object { line, text: "{".into(), depth: 1, in_string: false, escaped: false, problem: None }
    }

    /// Takes what belongs to the object, and returns the rest.
    pub(super) fn extend<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.bytes().position(|byte| {
            match byte {
                b'\n' => (self.in_string, self.escaped) = (false, false),
                _ if self.escaped => self.escaped = false,
                b'\\' => self.escaped = self.in_string,
                b'"' => self.in_string = !self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth -= 1,
                _ => {}
            }
            self.depth == 0 || self.depth > DEEPEST
        });
        let (own, rest) = text.split_at(end.map_or(text.len(), |last| last + 1));
        self.text.push_str(own);
        if self.depth > DEEPEST {
            self.problem = Some(Problem::TooDeep(DEEPEST));
        } else if self.text.len() > LONGEST {
            self.problem = Some(Problem::TooLong("object", LONGEST_MIB));
        }
        if self.problem.is_some() { "" } else { rest }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.depth == 0 || self.problem.is_some()
    }

    /// Whether a line starts the next record of JSON Lines, although this one is not closed.
    pub(super) fn is_cut_off_by(&self, line: &str) -> bool {
        line.starts_with('{') && {
            let so_far = self.text.trim_end();
            !so_far.ends_with('[')
                && !so_far.strip_suffix(',').is_some_and(|rest| rest.trim_end().ends_with('}'))
        }
    }

    pub(super) fn read(self, size: Option<Size>, records: &mut VecDeque<Record>) {
        let mut document = Document { rest: &self.text, line: self.line, size, records };
        match self.problem {
            Some(problem) => {
                document.records.push_back(Record::bare(self.line, Err(problem.into())))
            }
            None => document.object(&self.text, ""),
        }
    }
}

struct Document<'a> {
    /// The text from the start of the last record, which is on `line`.
    rest: &'a str,
    line: u64,
    size: Option<Size>,
    records: &'a mut VecDeque<Record>,
}

impl<'a> Document<'a> {
    /// The line on which a part of the text starts. Parts come in order.
    fn line_of(&mut self, part: &'a str) -> u64 {
        let (passed, rest) = self.rest.split_at(part.as_ptr().addr() - self.rest.as_ptr().addr());
        self.line += passed.matches('\n').count() as u64;
        self.rest = rest;
        self.line
    }

    fn object(&mut self, json: &'a str, outer_goal: &str) {
        let line = self.line_of(json);
        if let Err(error) = self.try_object(json, line, outer_goal) {
            self.records.push_back(Record::bare(line, Err(error)));
        }
    }

    fn try_object(&mut self, json: &'a str, line: u64, outer_goal: &str) -> Result<(), ParseError> {
        let (keys, values) = members(json)?;
        let columns = Columns::find(&keys)?;
        let texts: Vec<_> = values.iter().map(|value| text(value)).collect();
        let field =
            |column: usize| if values[column].get() == "null" { "" } else { &*texts[column] };
        let goal = join(&columns.goal, field);
        let goal = if goal.is_empty() { outer_goal } else { &goal };
        let is_list_of_objects = |value: &RawValue| {
            value.get().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
        };
        let list = match columns.board[..] {
            [column] if ["boards", "puzzles"].contains(&&*keys[column].to_lowercase()) => {
                Some(values[column])
            }
            [] => Some(
                values
                    .iter()
                    .copied()
                    .find(|value| is_list_of_objects(value))
                    .ok_or(Problem::NoBoardKey)?,
            ),
            _ => None,
        };
        if let Some(list) = list {
            for item in serde_json::from_str::<Vec<&RawValue>>(list.get()).map_err(invalid)? {
                if item.get().starts_with('{') {
                    self.object(item.get(), goal);
                } else {
                    let line = self.line_of(item.get());
                    self.records.push_back(Record::from_fields(
                        line,
                        &text(item),
                        goal,
                        Fields::default(),
                        self.size,
                    ));
                }
            }
            return Ok(());
        }
        let label = |column: Option<usize>| match values[column?].get().bytes().next()? {
            b'-' | b'0'..=b'9' => Some(Label::Number(field(column?).into())),
            b'n' => None,
            _ => Some(Label::Text(field(column?).into())),
        };
        let answer = columns.answer.map(|column| texts[column].to_string());
        let fields =
            Fields { id: label(columns.id), name: label(columns.name), goal: None, answer };
        self.records.push_back(Record::from_fields(
            line,
            &join(&columns.board, field),
            goal,
            fields,
            self.size,
        ));
        Ok(())
    }
}

/// A string's contents, or any other value as it was written.
pub(super) fn text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        string if string.starts_with('"') => {
            serde_json::from_str(string).map_or(string.into(), Cow::Owned)
        }
        other => other.into(),
    }
}

fn invalid(error: serde_json::Error) -> ParseError {
    let message = error.to_string();
    Problem::Json(message.split(" at line ").next().unwrap_or_default().into()).into()
}

/// An object's keys and values, in order. A map would silently drop a repeated key.
pub(super) fn members(json: &str) -> Result<(Vec<String>, Vec<&RawValue>), ParseError> {
    struct Members;
    impl<'a> Visitor<'a> for Members {
        type Value = (Vec<String>, Vec<&'a RawValue>);

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry::<String, &RawValue>().transpose()).collect()
        }
    }
    let mut parser = serde_json::Deserializer::from_str(json);
    parser
        .deserialize_map(Members)
        .and_then(|members| parser.end().map(|()| members))
        .map_err(invalid)
}
