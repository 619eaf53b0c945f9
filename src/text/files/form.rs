//! Choosing a file's form from its first lines.

use std::io::Read;

use super::columns::Columns;
use super::csv::split_line;
use super::record::ReadOptions;
use super::source::Source;
use crate::text::boards::{self, Content, Line, could_hold_board};
use crate::text::characters::simplified;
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

/// The form, and the goal that is given above a header or JSON.
pub(super) fn choose(
    source: &mut Source<dyn Read + '_>,
    options: &ReadOptions,
) -> Result<(Form, String), Problem> {
    let (mut offset, mut goal, mut has_number) = (0, String::new(), false);
    let (mut header, mut open_brackets) = (None, None::<(usize, isize)>);
    for _ in 0..MOST_LINES {
        let Some(length) = source.line_length(offset) else { break };
        let text =
            String::from_utf8_lossy(&source.unread()[offset..offset + length - 1]).into_owned();
        let (start, line) = (offset, text.trim());
        offset += length;
        if line.contains('\0') {
            return Err(Problem::Binary);
        } else if header.is_none() && (open_brackets.is_some() || line.starts_with(['[', '{'])) {
            let (first, depth) = open_brackets.get_or_insert((start, 0));
            if has_json_key(&source.unread()[*first..offset]) {
                source.consume(*first);
                return Ok((Form::Json, goal));
            }
            *depth += line.matches(['[', '{']).count() as isize
                - line.matches([']', '}']).count() as isize;
            if *depth > 0 { continue } else { break }
        } else if let Some(found) = as_header(line, options) {
            // A title such as "Puzzles, week 3" can look like a header, so the last one counts.
            header = Some((found, offset, start));
            continue;
        } else if is_pandas_header(line) && !has_number && has_next_line(source, offset) {
            source.consume(offset);
            return Ok((Form::PlainAfterNumbers, goal));
        }
        match Line::read(&simplified(line), header.is_none()) {
            Ok(Line { content: Content::Empty, name: None, .. })
                if header.is_some() && !line.contains(char::is_alphanumeric) => {}
            _ if header.is_some() => break,
            Ok(Line { name: Some(BoardName::Goal), content, .. }) => match content {
                Content::Goal(named) if goal.is_empty() => goal = named.to_string(),
                Content::Cells(cells) if goal.is_empty() && could_hold_board(&cells) => {
                    goal = cells
                }
                _ => break,
            },
            // A year, or one word, may be a title too.
            Ok(Line { content: Content::Cells(cells), .. }) => {
                let cells = cells.trim_end_matches([',', ';', '\t']);
                let is_number = cells.len() <= 4 && cells.parse::<u32>().is_ok();
                let is_board = boards::parse_puzzle(cells, options.size).is_ok();
                let is_word = cells.starts_with(char::is_alphabetic)
                    && cells.matches(char::is_numeric).count() < 2;
                if is_board || !(is_word || (is_number && !has_number)) {
                    break;
                }
                has_number |= is_number;
            }
            Ok(_) => {}
            Err(_) => break,
        }
    }
    let Some((found, end, start)) = header else { return Ok((Form::Plain, String::new())) };
    source.consume(start);
    let form = found?;
    source.consume(end - start);
    Ok((form, goal))
}

/// Whether the last `{` so far is followed by a key in quotes, as it never is in a board.
fn has_json_key(text: &[u8]) -> bool {
    memchr::memchr_iter(b'{', text).any(|brace| {
        let key = text[brace + 1..].trim_ascii_start().strip_prefix(b"\"");
        let after = key.and_then(|key| key.get(memchr::memchr(b'"', key)? + 1..));
        after.is_some_and(|after| after.trim_ascii_start().starts_with(b":"))
    })
}

/// A line of names, one of which is a board's.
fn as_header(line: &str, options: &ReadOptions) -> Option<Result<Form, Problem>> {
    (line.len() <= LONGEST_HEADER).then_some(())?;
    let splits = b"|\t;,".map(|delimiter| (split_line(line, delimiter), delimiter));
    let (names, delimiter) = splits.into_iter().max_by_key(|split| split.0.len())?;
    // One column of boards is a plain list with a title.
    let is_single = names.iter().skip(1).all(String::is_empty);
    // pandas gives its first column no name.
    let has_name = line.starts_with(",0,") || line.contains(char::is_alphabetic);
    if (is_single && options.board_column.is_none())
        || !has_name
        || names.iter().any(|name| could_hold_board(name))
    {
        return None;
    }
    let columns = Columns::find(names, options);
    columns.as_ref().map_or(true, |columns| columns.board.is_some()).then(|| {
        columns.and_then(|columns| {
            columns
                .require_wanted(options)
                .map(|()| Form::Csv { delimiter, columns: columns.into() })
        })
    })
}

/// pandas numbers the columns of a table that has no names: `0,1,2,3,4,5,6,7,8`.
fn is_pandas_header(line: &str) -> bool {
    line.len() > "0,1,2".len()
        && line.split(',').zip(0..).all(|(name, place)| name.parse() == Ok(place))
}

fn has_next_line(source: &mut Source<dyn Read + '_>, offset: usize) -> bool {
    let has_arrived = !source.is_live || source.unread().len() > offset;
    let line = has_arrived.then(|| source.line_length(offset)).flatten();
    // The second row of a wide grid is no board of its own.
    line.is_some_and(|length| {
        source.unread()[offset..offset + length]
            .split(|byte| !byte.is_ascii_digit())
            .any(|number| number == b"0")
    })
}
