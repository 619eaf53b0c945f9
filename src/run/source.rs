//! The board that is written in a program's source, and writing another over it.

use std::ops::Range;
use std::path::Path;

use crate::puzzle::{Board, Goal, Size};
use crate::text::boards::find_boards;
use crate::text::names::{BoardName, words};

/// The languages whose comments start with `#`, and those that have `//` and `/* */`.
const HASH_COMMENTS: [&str; 7] = ["py", "sh", "rb", "pl", "r", "jl", "exs"];
const SLASH_COMMENTS: [&str; 16] = [
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "js", "mjs", "ts", "cs", "go", "rs", "kt",
    "swift", "php",
];

pub(super) fn is_source(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    HASH_COMMENTS.contains(&&*extension) || SLASH_COMMENTS.contains(&&*extension)
}

/// A board in a source.
#[derive(Clone, Debug)]
pub(super) struct Literal {
    pub(super) board: Board,
    pub(super) line: usize,
    name: Option<BoardName>,
    /// The place of each cell, with its quotes if it has its own.
    cells: Vec<Range<usize>>,
}

#[derive(Debug)]
pub(super) struct Source {
    bytes: Vec<u8>,
    /// The same with spaces for its comments, and for all that is not ASCII.
    code: String,
    /// The boards that could be the start. One board may be written several times.
    pub(super) starts: Vec<Literal>,
    pub(super) goal: Option<Board>,
    /// How its boards spell the blank, if that is one letter, digit or sign.
    pub(super) blank: Option<String>,
}

impl Source {
    /// Looks for boards of the first of `sizes` that has any. With `line`, the start must be there.
    pub(super) fn new(file: &Path, bytes: Vec<u8>, sizes: &[Size], line: Option<usize>) -> Source {
        let has_hash_comments = file.extension().is_none_or(|extension| {
            HASH_COMMENTS.contains(&&*extension.to_string_lossy().to_lowercase())
        });
        let code = without_comments(&bytes, has_hash_comments);
        let mut literals = sizes
            .iter()
            .map(|&size| literals(&code, size))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let is_named = |literal: &Literal, name| literal.name == Some(name);
        let is_usual = |literal: &Literal| {
            Goal::named(&literal.board).is_some() && !is_named(literal, BoardName::Start)
        };
        let goal = literals
            .iter()
            .find(|literal| is_named(literal, BoardName::Goal))
            .or(literals.iter().find(|literal| is_usual(literal)));
        let goal = goal.map(|literal| literal.board.clone());
        let blank = literals.first().and_then(|literal| literal.cells.get(literal.board.blank()));
        let blank = blank.map(|cell| code[cell.clone()].trim_matches(['"', '\'', ' ']).to_owned());
        let has_named_start = literals.iter().any(|literal| is_named(literal, BoardName::Start));
        literals.retain(|literal| match line {
            Some(line) => literal.line == line,
            None if has_named_start => is_named(literal, BoardName::Start),
            None => {
                !is_named(literal, BoardName::Goal)
                    && !is_usual(literal)
                    && Some(&literal.board) != goal.as_ref()
            }
        });
        Source {
            bytes,
            code,
            starts: literals,
            goal,
            blank: blank.filter(|blank| blank.len() == 1),
        }
    }

    /// `None` if there is no start, or there are different ones.
    pub(super) fn start(&self) -> Option<&Literal> {
        self.starts
            .first()
            .filter(|first| self.starts.iter().all(|other| other.board == first.board))
    }

    /// The source with another start. Each tile, and the blank, keeps the program's own spelling.
    pub(super) fn with_board(&self, board: &Board) -> Vec<u8> {
        let (mut text, mut copied) = (Vec::new(), 0);
        for literal in &self.starts {
            for (cell, &tile) in literal.cells.iter().zip(board.tiles()) {
                text.extend(&self.bytes[copied..cell.start]);
                text.extend(
                    &self.bytes[literal.cells[literal.board.cell_of(tile).unwrap_or(0)].clone()],
                );
                copied = cell.end;
            }
        }
        [&text, &self.bytes[copied..]].concat()
    }

    /// The lines of the first start, as they are with another board.
    pub(super) fn lines_with_board(&self, board: &Board) -> Vec<String> {
        let Some(start) = self.start() else { return Vec::new() };
        let count = 1 + self.code[start.cells[0].start..start.cells[start.cells.len() - 1].end]
            .matches('\n')
            .count();
        String::from_utf8_lossy(&self.with_board(board))
            .lines()
            .skip(start.line - 1)
            .take(count)
            .map(String::from)
            .collect()
    }

    /// The Python functions at its top level that take an argument.
    pub(super) fn functions(&self) -> impl Iterator<Item = &str> {
        let heads = self.code.lines().filter_map(|line| line.strip_prefix("def ")?.split_once('('));
        heads.filter(|(_, parameters)| !parameters.starts_with(')')).map(|(name, _)| name.trim())
    }
}

fn literals(code: &str, size: Size) -> Vec<Literal> {
    let is_quote = |byte: Option<&u8>| matches!(byte, Some(b'"' | b'\''));
    let with_quotes = |cell: &Range<usize>| {
        let is_quoted = is_quote(code.as_bytes()[..cell.start].last())
            && is_quote(code.as_bytes().get(cell.end));
        if is_quoted { cell.start - 1..cell.end + 1 } else { cell.clone() }
    };
    let literals = find_boards(code, size).filter_map(|found| {
        let (span, cells) = (found.span(), found.cells.iter().map(with_quotes).collect::<Vec<_>>());
        let is_between = |c: char| c.is_whitespace() || "[](){},;'\"/\\n".contains(c);
        let is_literal = cells.len() == size.cells()
            && cells.windows(2).all(|pair| {
                pair[0].end <= pair[1].start
                    && code[pair[0].end..pair[1].start].chars().all(is_between)
            });
        let line = 1 + code[..span.start].matches('\n').count();
        is_literal.then(|| Literal {
            board: found.board,
            line,
            name: name_before(&code[..span.start]),
            cells,
        })
    });
    literals.collect()
}

/// What the statement that leads up to a board calls it. The nearest telling word counts.
fn name_before(code: &str) -> Option<BoardName> {
    let statement = code.trim_end_matches(|c: char| !c.is_alphabetic());
    let statement =
        statement.rsplit(['\n', ';']).next()?.rsplit("],").next()?.rsplit("),").next()?;
    let names: Vec<_> = words(statement).filter_map(|word| BoardName::of(&word)).collect();
    names.into_iter().rfind(|&name| name != BoardName::Any)
}

/// The text, byte for byte, with spaces for its comments and for a Python string that only documents.
fn without_comments(bytes: &[u8], has_hash_comments: bool) -> String {
    let (mut code, mut at) = (String::new(), 0);
    while at < bytes.len() {
        let rest = &bytes[at..];
        let until = |from: usize, end: &[u8]| {
            memchr::memmem::find(&rest[from..], end)
                .map_or(rest.len(), |found| from + found + end.len())
        };
        let (length, is_code) = match rest {
            [b'#', ..] if has_hash_comments => (until(0, b"\n"), false),
            [b'/', b'/', ..] if !has_hash_comments => (until(0, b"\n"), false),
            [b'/', b'*', ..] if !has_hash_comments => (until(2, b"*/"), false),
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
                (until(3, &rest[..3]), code.trim_end().ends_with('='))
            }
            [quote @ (b'"' | b'\''), ..] => (until(1, &[*quote]).min(until(1, b"\n")), true),
            _ => (1, true),
        };
        let shown = |&byte: &u8| {
            if byte == b'\n' || (is_code && byte.is_ascii_graphic()) {
                char::from(byte)
            } else {
                ' '
            }
        };
        code.extend(rest[..length].iter().map(shown));
        at += length;
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source::new(name.as_ref(), text.into(), &[Size::EIGHT_PUZZLE], None)
    }

    #[test]
    fn the_start_is_rewritten_in_its_own_spelling() {
        let text = "# [1,2,3,4,5,6,7,0,8]\nend = '123804765'\nx = [[2, 8, 3],\n  [1, '_', 4], [7, 6, 5]]\n";
        let found = source("a.py", text);
        assert_eq!(
            (found.start().unwrap().line, &found.goal),
            (3, &Some("123804765".parse().unwrap()))
        );
        assert_eq!(
            found.lines_with_board(&"012345678".parse().unwrap()),
            ["x = [['_', 1, 2],", "  [3, 4, 5], [6, 7, 8]]"]
        );
    }

    #[test]
    fn a_usual_goal_needs_no_name_but_two_starts_are_too_many() {
        let found = source(
            "a.c",
            "int a[] = {1,2,3,4,5,6,7,8,9}; /* {1,2,3,4,5,6,9,7,8} */ f(\"123456798\");",
        );
        assert_eq!(found.start().unwrap().board.to_string(), "1 2 3/4 5 6/7 0 8");
        assert!(
            source("a.js", "easy = [1,2,3,4,5,6,7,0,8]\nhard = [8,6,7,2,5,4,3,0,1]")
                .start()
                .is_none()
        );
    }
}
