//! The objects of a JSON file: on lines of their own, or in lists at any depth.

use std::collections::VecDeque;
use std::io::Read;

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use super::columns::Columns;
use super::record::{Record, Wants};
use super::row::{Inherited, RowReader};
use super::source::Source;
use super::values;
use crate::text::boards::{self, could_hold_board};
use crate::text::error::{Problem, excerpt};
use crate::text::json::{Field, Members, list_items, mend_half_characters, parser};

const DEEPEST: usize = 32;

#[derive(Default)]
pub(super) struct JsonRows {
    /// The names and the columns of the last object. The next one usually has the same.
    names: Vec<u8>,
    columns: Columns,
    ready: VecDeque<Record>,
    /// The lists at the top that are open. Their objects are read one at a time.
    open_lists: usize,
}

/// How far the parser has come with one value.
enum Parse {
    Done { length: usize },
    Broken(JiterError),
    CutShort,
}

impl JsonRows {
    pub(super) fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub(super) fn next(
        &mut self,
        source: &mut Source<dyn Read + '_>,
        rows: &mut RowReader,
        inherited: &Inherited<'_>,
    ) -> Option<Record> {
        while self.ready.is_empty() {
            if self.skip_to_value(source).is_none() {
                let is_cut_short = std::mem::take(&mut self.open_lists) > 0;
                let problem = Problem::Json("a list is not closed".into());
                return is_cut_short.then(|| Record::error(source.line - 1, problem));
            }
            match self.read_value(source, rows, inherited) {
                Parse::Done { length } => source.consume(length),
                Parse::Broken(error) => {
                    if !is_about_escape(&error) || !mend_half_characters(source.unread_mut()) {
                        return Some(skip_broken_value(source, &error));
                    }
                }
                Parse::CutShort => {
                    if !wait_for_end(source) {
                        return last_error(source);
                    }
                }
            }
        }
        self.ready.pop_front()
    }

    /// Makes records of the value that starts the unread text, if all of it is there.
    #[inline]
    fn read_value(
        &mut self,
        source: &Source<dyn Read + '_>,
        rows: &mut RowReader,
        inherited: &Inherited<'_>,
    ) -> Parse {
        let text = source.unread();
        let mut json = parser(text);
        let mut members = Members::default();
        let is_object = text[0] == b'{';
        let parsed = if is_object { members.read(&mut json) } else { json.next_skip() };
        let length = match parsed {
            Ok(()) if json.current_index() < text.len() => json.current_index(),
            Err(error) if error.index < text.len() => return Parse::Broken(error),
            _ => return Parse::CutShort,
        };
        let mut walk = Walk { json: self, rows, rest: text, line: source.line };
        if is_object {
            walk.object(&members, source.line, inherited, 0);
        } else {
            walk.value(&text[..length], inherited, 0);
        }
        Parse::Done { length }
    }

    /// Passes over what stands between values: commas, comments, fences and the outer brackets.
    fn skip_to_value(&mut self, source: &mut Source<dyn Read + '_>) -> Option<()> {
        loop {
            let text = source.unread();
            let skipped = match text {
                [b'{', ..] => return Some(()),
                [first @ (b' ' | b'\t' | b'\n' | b','), ..] => {
                    source.advance(1, u64::from(*first == b'\n'));
                    continue;
                }
                [b'#' | b'/' | b'`', ..] => source.line_length(0)?,
                [b']', ..] if self.open_lists > 0 => {
                    self.open_lists -= 1;
                    1
                }
                [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
                    self.open_lists += 1;
                    1
                }
                _ => {
                    let needs_more = matches!(text.trim_ascii_end(), b"" | b"[");
                    if !needs_more || !source.fill() {
                        return (!source.unread().is_empty()).then_some(());
                    }
                    0
                }
            };
            source.consume(skipped);
        }
    }
}

fn is_about_escape(error: &JiterError) -> bool {
    matches!(
        error.error_type,
        JiterErrorType::JsonError(
            JsonErrorType::UnexpectedEndOfHexEscape
                | JsonErrorType::LoneLeadingSurrogateInHexEscape
        )
    )
}

/// The error for a value that the input ends in, unless reading itself has failed.
fn last_error(source: &mut Source<dyn Read + '_>) -> Option<Record> {
    if source.problem.is_some() {
        return None;
    }
    let error = parser(source.unread()).next_skip().err()?;
    Some(skip_broken_value(source, &error))
}

/// Waits until a value may have ended, or has twice the text; false if no more comes.
fn wait_for_end(source: &mut Source<dyn Read + '_>) -> bool {
    let had = source.unread().len();
    while source.fill() {
        let text = source.unread();
        if text.len() >= 2 * had || text.ends_with(b"}\n") || text.ends_with(b"]\n") {
            break;
        }
    }
    source.unread().len() > had
}

/// Reading goes on at the next line that starts a value and is not indented.
fn skip_broken_value(source: &mut Source<dyn Read + '_>, error: &JiterError) -> Record {
    let first = source.line;
    while let Some(length) = source.line_length(0)
        && (source.line == first || b" \t}]\n".contains(&source.unread()[0]))
    {
        source.advance(length, 1);
    }
    let skipped = match source.line - 1 {
        last if last > first => format!(", so the text up to line {last} is not read"),
        _ => String::new(),
    };
    Record::error(first, Problem::Json(format!("{}{skipped}", error.error_type)))
}

/// Makes records of one value at the top of a file, and of all inside it.
struct Walk<'a> {
    json: &'a mut JsonRows,
    rows: &'a mut RowReader,
    /// The text from the last value that was looked at, and its line.
    rest: &'a [u8],
    line: u64,
}

impl Walk<'_> {
    /// The line of a part of the text, which must not come before the last one asked about.
    fn line_of(&mut self, part: &[u8]) -> u64 {
        let (passed, rest) = self.rest.split_at(part.as_ptr().addr() - self.rest.as_ptr().addr());
        self.rest = rest;
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.line
    }

    fn value(&mut self, text: &[u8], inherited: &Inherited<'_>, depth: usize) {
        let line = self.line_of(text);
        let mut members = Members::default();
        if depth > DEEPEST {
            self.json.ready.push_back(Record::error(line, Problem::TooDeep(DEEPEST)));
        } else if members.read(&mut parser(text)).is_ok() {
            self.object(&members, line, inherited, depth);
        } else if text.starts_with(b"[") && text.contains(&b'{') {
            for item in list_items(text) {
                self.value(item, inherited, depth + 1);
            }
        } else {
            let size = self.rows.options.size.or(inherited.size);
            for mut listed in boards::list(&Field::of_json(text).text, size) {
                listed.line += line - 1;
                self.json.ready.push_back(self.rows.listed(listed, inherited));
            }
        }
    }

    fn object(
        &mut self,
        members: &Members<'_>,
        line: u64,
        inherited: &Inherited<'_>,
        depth: usize,
    ) {
        if self.json.names[..] != members.names[..] {
            match Columns::find(members.names().collect(), &self.rows.options) {
                Ok(columns) => {
                    self.json.names = members.names.to_vec();
                    self.json.columns = columns;
                }
                Err(problem) => return self.json.ready.push_back(Record::error(line, problem)),
            }
        }
        let columns = &self.json.columns;
        if let Some(place) = &columns.board {
            let board = &members.fields[place.columns[0]];
            let holds_objects = board.is_nested() && board.text.contains('{');
            if !holds_objects {
                let record = self.rows.record(line, columns, &members.fields, inherited);
                if record.board.is_ok() || !has_several_boards(board) {
                    return self.json.ready.push_back(record);
                }
            }
        }
        // The object is no record itself, but may hold some.
        let Inherited { goal, size } = inherited.with_fields(columns, &members.fields);
        let own = Inherited { goal: goal.into_owned().into(), size };
        let mut others = Vec::new();
        for column in (0..members.outer).filter(|&column| !columns.is_used_for_all(column)) {
            others.push((columns.names[column].clone(), &members.fields[column]));
        }
        let earlier = self.json.ready.len();
        for (name, field) in others {
            self.member(&name, field, &own, depth);
        }
        if self.json.ready.len() == earlier {
            self.json.ready.push_back(Record::error(line, Problem::NoBoardKey));
        }
    }

    fn member(&mut self, name: &str, field: &Field<'_>, inherited: &Inherited<'_>, depth: usize) {
        let earlier = self.json.ready.len();
        if self.rows.options.wants == Wants::Values && could_hold_board(name) {
            let pair = format!("{name}: {}", field.text);
            let line = self.line_of(field.written);
            self.json.ready.extend(values::record(&pair, line, self.rows, inherited));
        } else if field.is_nested()
            && (field.text.contains('{') || has_several_boards(field) || name.ends_with('s'))
        {
            self.value(field.written, inherited, depth + 1);
            // A list of authors, say, is no list of boards with a mistake in each.
            if !could_hold_board(&field.text)
                && self.json.ready.range(earlier..).all(|record| record.board.is_err())
            {
                self.json.ready.truncate(earlier);
            }
        } else if !self.rows.options.has_goal
            && boards::parse_puzzle(&field.text, None)
                .is_ok_and(|(board, _)| board.size().cells() > 4)
        {
            let line = self.line_of(field.written);
            self.json.ready.push_back(Record::error(line, Problem::SpareBoard(excerpt(name))));
        }
    }
}

fn has_several_boards(field: &Field<'_>) -> bool {
    let mut listed = boards::list(&field.text, None);
    field.is_nested()
        && listed.nth(1).is_some()
        && boards::list(&field.text, None).any(|listed| listed.board.is_ok())
}
