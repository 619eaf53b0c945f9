//! JSON: an object for each board, on lines or in lists, at any depth.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::columns::Columns;
use super::lines::{LONGEST, LONGEST_MIB, Line};
use super::record::{Fields, Record, Wants};
use super::row::{Field, FieldRow, Inherited, Records, puzzle};
use super::values;
use crate::text::boards::{DEEPEST, could_hold_board, is_remark, parse_board};
use crate::text::error::{ParseError, Problem, Role, excerpt};

/// Finds where each outermost object ends, so that a list of them can be of any length.
#[derive(Default)]
pub(super) struct Objects {
    /// The object so far, and its first line.
    text: String,
    line: u64,
    depth: usize,
    is_damaged: bool,
    /// The meaning of the last object's keys, which the next is likely to share.
    known: Option<Arc<Columns>>,
}

impl Objects {
    #[inline]
    pub(super) fn feed(&mut self, line: Line<'_>, inherited: &Inherited, out: &mut Records) {
        let mut rest = line.text;
        // In JSON Lines, an object that was cut off must not swallow the next.
        let expects_item = |text: &str| {
            text.ends_with(['[', ':'])
                || text.strip_suffix(',').is_some_and(|rest| rest.trim_end().ends_with('}'))
        };
        if self.depth > 0 && rest.starts_with('{') && !expects_item(self.text.trim_end()) {
            self.finish(inherited, out);
        }
        self.is_damaged = line.is_damaged || (self.is_damaged && self.depth > 0);
        if self.depth == 0 {
            self.line = line.number;
            if rest.starts_with('{')
                && rest.ends_with('}')
                && let Ok(members) = members(rest)
            {
                return self.document(rest, out).members(members, line.number, inherited);
            } else if is_remark(rest) {
                return;
            }
        }
        while !rest.is_empty() {
            if self.depth == 0 {
                let (between, object) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
                if between.contains(char::is_alphanumeric) {
                    self.document(between, out).board(between, line.number, inherited, None);
                }
                (rest, self.line) = (object, line.number);
            }
            rest = self.extend(rest);
            if self.depth > DEEPEST || self.text.len() > LONGEST {
                let problem = if self.depth > DEEPEST {
                    Problem::TooDeep(DEEPEST)
                } else {
                    Problem::TooLong("object", LONGEST_MIB)
                };
                (self.depth, self.text) = (0, String::new());
                return out.ready.push_back(Record::error(self.line, problem));
            } else if self.depth == 0 {
                self.finish(inherited, out);
            }
        }
        self.text.extend((self.depth > 0).then_some('\n'));
    }

    /// Reads the object so far, whole or not.
    pub(super) fn finish(&mut self, inherited: &Inherited, out: &mut Records) {
        let text = std::mem::take(&mut self.text);
        self.depth = 0;
        if !text.is_empty() {
            self.document(&text, out).object(&text, inherited);
        }
    }

    /// Takes what belongs to the object, and returns the rest of the line.
    fn extend<'a>(&mut self, text: &'a str) -> &'a str {
        let (mut is_in_string, mut is_escaped) = (false, false);
        let last = text.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = is_in_string,
                b'"' => is_in_string = !is_in_string,
                b'{' | b'[' if !is_in_string => self.depth += 1,
                b'}' | b']' if !is_in_string => self.depth -= 1,
                _ => {}
            }
            self.depth == 0 || self.depth > DEEPEST
        });
        let (own, rest) = text.split_at(last.map_or(text.len(), |last| last + 1));
        self.text.push_str(own);
        rest
    }

    fn document<'a>(&'a mut self, text: &'a str, out: &'a mut Records) -> Document<'a> {
        Document {
            rest: text,
            line: self.line,
            depth: 0,
            is_damaged: self.is_damaged,
            known: &mut self.known,
            out,
        }
    }
}

type Members<'a> = SmallVec<[(Cow<'a, str>, &'a RawValue); 8]>;

/// One outermost object, while its records are read.
struct Document<'a> {
    /// The text from the start of the last record, which is on `line`.
    rest: &'a str,
    line: u64,
    depth: usize,
    is_damaged: bool,
    known: &'a mut Option<Arc<Columns>>,
    out: &'a mut Records,
}

impl<'a> Document<'a> {
    /// The line on which a part of the text starts. Parts come in order.
    fn line_of(&mut self, part: &'a str) -> u64 {
        let (passed, rest) = self.rest.split_at(part.as_ptr().addr() - self.rest.as_ptr().addr());
        (self.line, self.rest) = (self.line + passed.matches('\n').count() as u64, rest);
        self.line
    }

    fn refuse(&mut self, line: u64, problem: impl Into<ParseError>) {
        self.out.ready.push_back(Record::error(line, problem));
    }

    fn object(&mut self, json: &'a str, inherited: &Inherited) {
        let line = self.line_of(json);
        match members(json) {
            Ok(members) => self.members(members, line, inherited),
            Err(error) => self.refuse(line, error),
        }
    }

    #[inline]
    fn members(&mut self, mut members: Members<'a>, line: u64, inherited: &Inherited) {
        let outer = members.len();
        let columns =
            match add_inner_members(&mut members).and_then(|()| self.columns(&members, outer)) {
                Ok(columns) => columns,
                Err(error) => return self.refuse(line, error),
            };
        let fields: SmallVec<[_; 8]> = members.iter().map(|member| field(member.1)).collect();
        let row = FieldRow {
            line,
            columns: &columns,
            fields: &fields,
            inherited,
            is_damaged: self.is_damaged,
        };
        let board_column = columns.board.as_ref().map(|place| place.columns[0]);
        let is_record = board_column.is_some_and(|column| !holds_records(&members[column]));
        let own = self.out.ready.len();
        if is_record {
            let record = self.out.record(&row);
            self.out.ready.push_back(record);
            if !members.iter().any(|member| holds_object(member.1)) {
                return;
            }
        }
        let is_unread = |column: usize| {
            !columns.is_or_holds_used(column) || (!is_record && board_column == Some(column))
        };
        let inherited = row.bequest();
        for (_, member) in members[..outer].iter().enumerate().filter(|member| is_unread(member.0))
        {
            self.inner(member, is_record, &inherited);
        }
        // Beside lists of records, `"puzzle": "the 8-puzzle"` is a title.
        let is_title = |column: usize| {
            self.out.ready[own].board.is_err() && !could_hold_board(fields[column].text())
        };
        if is_record && self.out.ready.len() > own + 1 && board_column.is_some_and(is_title) {
            self.out.ready.remove(own);
        } else if self.out.ready.len() == own {
            self.refuse(line, Problem::NoBoardKey);
        }
    }

    /// Reads the records in a member that is not a field of one, and reports any other board there.
    fn inner(
        &mut self,
        member: &(Cow<'a, str>, &'a RawValue),
        is_in_record: bool,
        inherited: &Inherited,
    ) {
        let ((key, value), size) = (member, self.out.options.size);
        let (start, line) = (self.out.ready.len(), self.line_of(value.get()));
        let is_board = |text: &str| {
            !is_in_record && text.contains(char::is_numeric) && parse_board(text, size).is_ok()
        };
        let first_item = || {
            serde_json::from_str::<Vec<&RawValue>>(value.get())
                .ok()?
                .first()
                .map(|item| field(item))
        };
        if is_board(key) || (!is_in_record && could_hold_board(key)) {
            return self.board(key, line, inherited, Some(field(value)));
        } else if is_board(field(value).text()) {
            let has_goal = self.out.options.has_goal || !inherited.goal.is_empty();
            return if !has_goal {
                self.refuse(line, Problem::SpareBoard(excerpt(key)))
            };
        }
        let are_boards = !is_in_record
            && (holds_records(member)
                || first_item().is_some_and(|item| could_hold_board(item.text())));
        self.value(value, are_boards, inherited);
        // Objects of which none has a board are not records, unless a board could be in them.
        let lacks_board = |record: &Record| {
            record.board.as_ref().is_err_and(|error| *error.0 == Problem::NoBoardKey)
        };
        if self.out.ready.range(start..).all(lacks_board)
            && (is_in_record || !could_hold_board(value.get()))
        {
            self.out.ready.truncate(start);
        }
    }

    fn value(&mut self, value: &'a RawValue, are_boards: bool, inherited: &Inherited) {
        let json = value.get();
        self.depth += 1;
        match json.as_bytes()[0] {
            b'{' | b'[' if self.depth > DEEPEST => {
                self.refuse(self.line, Problem::TooDeep(DEEPEST))
            }
            b'{' => self.object(json, inherited),
            b'[' => {
                for item in serde_json::from_str::<Vec<&RawValue>>(json).unwrap_or_default() {
                    if item.get().contains('{') && !item.get().starts_with('"') {
                        self.value(item, are_boards, inherited);
                    } else if are_boards {
                        let line = self.line_of(item.get());
                        self.board(field(item).text(), line, inherited, None);
                    }
                }
            }
            _ => {}
        }
        self.depth -= 1;
    }

    /// A board that is not in an object of its own. If it was a key, its value answers it.
    fn board(&mut self, text: &str, line: u64, inherited: &Inherited, value: Option<Field<'_>>) {
        let (options, value) = (&self.out.options, value.as_ref().map(Field::text));
        let stated = inherited.size.each_ref().map(String::as_str);
        let mut fields = Fields {
            answer: value.map(String::from),
            value: value.and_then(values::number),
            ..Fields::default()
        };
        let board =
            puzzle(text, &inherited.goal, stated, options.size).and_then(|(board, goal)| {
                fields.goal = goal;
                match options.wants {
                    Wants::Answers if value.is_none() => Err(Problem::Lacks(Role::Answer).into()),
                    Wants::Values if fields.value.is_none() => Err(Problem::NoValue.into()),
                    _ => Ok(board),
                }
            });
        self.out.ready.push_back(Record { line, board, fields: Some(Box::new(fields)) });
    }

    #[inline]
    fn columns(&mut self, members: &Members<'_>, outer: usize) -> Result<Arc<Columns>, ParseError> {
        let keys = || members.iter().map(|member| &*member.0);
        if let Some(known) = self.known.as_ref().filter(|known| keys().eq(&known.names)) {
            return Ok(known.clone());
        }
        // More keys than a board and a goal have cells can only be boards themselves.
        let is_wide = members.len() > 1 << 10;
        let columns = match is_wide && could_hold_board(&members[0].0) {
            true => Columns::default(),
            false => Columns::find(keys().map(String::from).collect(), outer, &self.out.options)?,
        };
        if columns
            .board
            .as_ref()
            .is_some_and(|place| !members[place.columns[0]].1.get().contains('{'))
        {
            self.out.use_columns(&columns);
        }
        Ok(self.known.insert(Arc::new(columns)).clone())
    }
}

/// Whether a member with a board's name holds a list of boards, or objects, and not one board.
#[inline]
fn holds_records((key, value): &(Cow<'_, str>, &RawValue)) -> bool {
    let is_plural = || ["boards", "puzzles"].iter().any(|name| name.eq_ignore_ascii_case(key));
    holds_object(value) || (value.get().starts_with('[') && is_plural())
}

#[inline]
fn holds_object(value: &RawValue) -> bool {
    let json = value.get().as_bytes();
    matches!(json[0], b'{' | b'[') && memchr::memchr(b'{', json).is_some()
}

/// Adds the members of inner objects, under names such as `task.start`.
#[inline]
fn add_inner_members(all: &mut Members<'_>) -> Result<(), ParseError> {
    let mut index = 0;
    while let Some((key, value)) = all.get(index) {
        if value.get().starts_with('{') && key.matches('.').count() < DEEPEST {
            let key = excerpt(key);
            all.extend(
                members(value.get())?
                    .into_iter()
                    .map(|(inner, value)| (format!("{key}.{inner}").into(), value)),
            );
        }
        index += 1;
    }
    Ok(())
}

/// A string's contents, or any other value as it was written.
#[inline]
fn field(value: &RawValue) -> Field<'_> {
    let json = value.get();
    match json.as_bytes()[0] {
        b'"' if json.contains('\\') => {
            Field::Text(serde_json::from_str(json).map_or(json.into(), Cow::Owned))
        }
        b'"' => Field::Text(json[1..json.len() - 1].into()),
        b'n' => Field::Null,
        b'-' | b'0'..=b'9' => Field::Number(json),
        _ => Field::Text(json.into()),
    }
}

/// An object's keys and values, in order. A map would silently drop a repeated key.
#[inline]
fn members(json: &str) -> Result<Members<'_>, ParseError> {
    #[derive(serde::Deserialize)]
    struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

    struct InOrder;
    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Members<'a>, M::Error> {
            let mut members = Members::new();
            while let Some((Key(key), value)) = map.next_entry()? {
                members.push((key, value));
            }
            Ok(members)
        }
    }
    let mut parser = serde_json::Deserializer::from_str(json);
    let members =
        parser.deserialize_map(InOrder).and_then(|members| parser.end().map(|()| members));
    members.map_err(|error| {
        Problem::Json(error.to_string().split(" at line ").next().unwrap_or_default().into()).into()
    })
}
