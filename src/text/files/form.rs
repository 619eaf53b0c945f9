//! Choosing a file's form from its first lines.

use std::io::Read;
use std::ops::Range;

use super::columns::Columns;
use super::record::ReadOptions;
use super::source::Source;
use crate::text::boards::{self, Content, Line, could_hold_board};
use crate::text::characters::simplified;
use crate::text::csv::split_line;
use crate::text::error::Problem;
use crate::text::names::BoardName;

/// A header or the start of JSON must be among so many lines.
const MOST_LINES: usize = 1000;
const LONGEST_HEADER: usize = 1 << 16;

pub(super) enum Form {
    /// Nothing has been used up.
    Plain,
    /// The first line was `0,1,2,...`, and has been used up.
    PlainAfterNumbers,
    /// The header, and all above it, have been used up.
    Csv {
        delimiter: u8,
        columns: Box<Columns>,
    },
    Json,
}

/// How a file starts.
pub(super) struct Start {
    pub(super) form: Form,
    /// The goal that is given above a header or JSON; empty if there is none.
    pub(super) goal: String,
}

/// A line that looks like a header.
struct Header {
    form: Result<Form, Problem>,
    /// Its place in the unread text.
    span: Range<usize>,
}

/// What the first lines have shown so far.
#[derive(Default)]
struct Top {
    goal: String,
    has_number: bool,
    /// A title such as "Puzzles, week 3" can look like a header, so the last one counts.
    header: Option<Header>,
}

pub(super) fn choose(
    source: &mut Source<dyn Read + '_>,
    options: &ReadOptions,
) -> Result<Start, Problem> {
    let mut top = Top::default();
    let mut end = 0;
    for _ in 0..MOST_LINES {
        let start = end;
        let Some(text) = line_at(source, &mut end)? else { break };
        let line = text.trim();
        if top.header.is_none() && line.starts_with(['[', '{']) {
            if !starts_json(source, start)? {
                break;
            }
            source.consume(start);
            return Ok(Start { form: Form::Json, goal: top.goal });
        }
        if let Some(form) = as_header(line, options) {
            top.header = Some(Header { form, span: start..end });
        } else if is_pandas_header(line) && !top.has_number && has_board_below(source, end) {
            source.consume(end);
            return Ok(Start { form: Form::PlainAfterNumbers, goal: top.goal });
        } else if !top.passes_over(line, options) {
            break;
        }
    }
    let Some(header) = top.header else {
        return Ok(Start { form: Form::Plain, goal: String::new() });
    };
    // An error names the line of the header.
    source.consume(header.span.start);
    let form = header.form?;
    source.consume(header.span.len());
    Ok(Start { form, goal: top.goal })
}

/// The line that starts so far into the unread text. It moves `offset` to the next one.
fn line_at(
    source: &mut Source<dyn Read + '_>,
    offset: &mut usize,
) -> Result<Option<String>, Problem> {
    let Some(length) = source.line_length(*offset) else { return Ok(None) };
    let line = &source.unread()[*offset..*offset + length - 1];
    *offset += length;
    if line.contains(&0) {
        return Err(Problem::Binary);
    }
    Ok(Some(String::from_utf8_lossy(line).into()))
}

impl Top {
    /// Whether a header may still come after a line. A goal in the line is kept.
    fn passes_over(&mut self, text: &str, options: &ReadOptions) -> bool {
        let Ok(line) = Line::read(&simplified(text), self.header.is_none()) else { return false };
        if self.header.is_some() {
            return line.content == Content::Empty && !text.contains(char::is_alphanumeric);
        }
        if line.name == Some(BoardName::Goal) {
            let goal = match line.content {
                Content::Goal(named) => named.to_string(),
                Content::Cells(cells) if could_hold_board(&cells) => cells,
                _ => return false,
            };
            let is_first = self.goal.is_empty();
            if is_first {
                self.goal = goal;
            }
            return is_first;
        }
        let Content::Cells(cells) = line.content else { return true };
        // A year, or one word, may be a title too.
        let cells = cells.trim_end_matches([',', ';', '\t']);
        let is_word =
            cells.starts_with(char::is_alphabetic) && cells.matches(char::is_numeric).count() < 2;
        let is_first_number = !self.has_number && cells.len() <= 4 && cells.parse::<u32>().is_ok();
        self.has_number |= is_first_number;
        (is_word || is_first_number) && boards::parse_puzzle(cells, options.size).is_err()
    }
}

/// Whether a key comes before the brackets that open in a line have closed.
fn starts_json(source: &mut Source<dyn Read + '_>, start: usize) -> Result<bool, Problem> {
    let mut end = start;
    let mut opened = 0;
    let mut closed = 0;
    for _ in 0..MOST_LINES {
        let Some(line) = line_at(source, &mut end)? else { break };
        if has_json_key(&source.unread()[start..end]) {
            return Ok(true);
        }
        opened += line.matches(['[', '{']).count();
        closed += line.matches([']', '}']).count();
        if closed >= opened {
            break;
        }
    }
    Ok(false)
}

/// Whether a `{` is followed by a key in quotes, as it never is in a board.
fn has_json_key(text: &[u8]) -> bool {
    memchr::memchr_iter(b'{', text).any(|brace| starts_with_key(&text[brace + 1..]))
}

fn starts_with_key(text: &[u8]) -> bool {
    let Some(key) = text.trim_ascii_start().strip_prefix(b"\"") else { return false };
    let Some(end) = memchr::memchr(b'"', key) else { return false };
    key[end + 1..].trim_ascii_start().starts_with(b":")
}

/// A line of names, one of which is a board's.
fn as_header(line: &str, options: &ReadOptions) -> Option<Result<Form, Problem>> {
    // pandas gives its first column no name.
    let has_name = line.starts_with(",0,") || line.contains(char::is_alphabetic);
    if !has_name || line.len() > LONGEST_HEADER {
        return None;
    }
    let delimiter = b"|\t;,".iter().copied().max_by_key(|&one| split_line(line, one).len())?;
    let names = split_line(line, delimiter);
    // One column of boards is a plain list with a title.
    let is_single = names.iter().skip(1).all(String::is_empty);
    if (is_single && options.board_column.is_none())
        || names.iter().any(|name| could_hold_board(name))
    {
        return None;
    }
    let columns = match Columns::find(names, options) {
        Ok(columns) if columns.board.is_none() => return None,
        Ok(columns) => columns,
        Err(problem) => return Some(Err(problem)),
    };
    let has_wanted = columns.require_wanted(options);
    Some(has_wanted.map(|()| Form::Csv { delimiter, columns: columns.into() }))
}

/// pandas numbers the columns of a table that has no names: `0,1,2,3,4,5,6,7,8`.
fn is_pandas_header(line: &str) -> bool {
    line.len() > "0,1,2".len()
        && line.split(',').zip(0..).all(|(name, place)| name.parse() == Ok(place))
}

/// The second row of a wide grid has no blank, and so is no board of its own.
fn has_board_below(source: &mut Source<dyn Read + '_>, offset: usize) -> bool {
    if source.is_live && source.unread().len() == offset {
        return false;
    }
    let Some(length) = source.line_length(offset) else { return false };
    let line = &source.unread()[offset..offset + length];
    line.split(|byte| !byte.is_ascii_digit()).any(|number| number == b"0")
}
