//! Writing a test board over a board that a program already accepts.

use std::ops::Range;
use std::sync::Arc;

use super::literal::Literal;
use super::position::BlankPosition;
use super::text::{Place, Text};
use crate::Board;
use crate::advice::Setting;
use crate::verify::choice::Choice;

/// A text with a board in it, and the parts of it that are written over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The text.
    pub text: Arc<Text>,
    /// The literals that become the test board. There is at least one.
    pub(crate) starts: Vec<Literal>,
    /// The literal that becomes the goal. A goal in a program's own files is never written over.
    pub(crate) goal: Option<Literal>,
    pub(crate) position: Option<BlankPosition>,
    /// Whether [`Example::MENU_CHOICE`] goes to standard input.
    pub answers_menu: bool,
}

/// New bytes for a part of a text.
struct Edit {
    span: Range<usize>,
    bytes: Vec<u8>,
}

/// Whole lines of an example, as they are with a test board.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ChangedLines {
    /// Where they start, such as `line 13`.
    pub(crate) place: String,
    pub(crate) lines: Vec<String>,
}

impl Example {
    /// What is typed for a program that has its own board, and may still ask something.
    pub const MENU_CHOICE: &str = "1";

    /// The board that it has.
    pub fn board(&self) -> &Board {
        &self.starts[0].board
    }

    /// The line on which that starts.
    pub fn line(&self) -> usize {
        self.text.line_of(&self.starts[0])
    }

    /// Where that is, in words.
    pub fn place_in_words(&self) -> String {
        let line = self.text.line_name(self.line());
        match self.text.place.file() {
            Some(file) => format!("{line} of {}", file.display()),
            None if self.text.place == Place::Stdin => format!("{line} of its input"),
            None => "its arguments".into(),
        }
    }

    /// Whether the blank's row and column are written over too.
    pub fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// Whether its tiles are numbered from 0.
    pub fn starts_at_zero(&self) -> bool {
        self.starts[0].starts_at_zero
    }

    pub(super) fn options(&self) -> Vec<Choice> {
        let mut options = Vec::new();
        if let Place::Source(file) | Place::DataFile(file) = &self.text.place {
            options.push(Choice::new(Setting::Source, file.display()));
        }
        if self.answers_menu {
            options.push(Choice::new(Setting::Stdin, Example::MENU_CHOICE));
        }
        options
    }

    /// The text with another board. Each tile, and the blank, keeps the example's own spelling.
    pub(crate) fn write(&self, board: &Board, goal: &Board) -> Vec<u8> {
        let mut written = Vec::new();
        let mut copied = 0;
        for edit in self.edits(board, goal) {
            written.extend(&self.text.bytes[copied..edit.span.start]);
            written.extend(edit.bytes);
            copied = edit.span.end;
        }
        written.extend(&self.text.bytes[copied..]);
        written
    }

    /// The lines that [`Example::write`] changes, in runs that follow one another.
    pub(crate) fn changed_lines(&self, board: &Board, goal: &Board) -> Vec<ChangedLines> {
        let mut numbers: Vec<usize> = Vec::new();
        for edit in self.edits(board, goal) {
            numbers.extend(self.text.line_at(edit.span.start)..=self.text.line_at(edit.span.end));
        }
        numbers.dedup();
        let written = self.write(board, goal);
        let written = String::from_utf8_lossy(&written);
        let lines: Vec<&str> = written.lines().collect();
        let changed = |run: &[usize]| ChangedLines {
            place: self.text.line_name(run[0]),
            lines: run.iter().map(|&number| lines[number - 1].to_owned()).collect(),
        };
        numbers.chunk_by(|one, next| one + 1 == *next).map(changed).collect()
    }

    /// In the order of the text.
    fn edits(&self, board: &Board, goal: &Board) -> Vec<Edit> {
        let mut edits: Vec<Edit> =
            self.starts.iter().map(|start| self.edit(start, board)).collect();
        edits.extend(self.goal.iter().map(|literal| self.edit(literal, goal)));
        for (span, number) in self.position.iter().flat_map(|position| position.for_board(board)) {
            edits.push(Edit { span, bytes: number.to_string().into_bytes() });
        }
        edits.sort_by_key(|edit| edit.span.start);
        edits
    }

    fn edit(&self, literal: &Literal, board: &Board) -> Edit {
        let text = &self.text.bytes;
        let span = literal.span();
        let cells_by_tile = literal.board.cells_by_tile();
        let mut bytes = Vec::new();
        let mut copied = span.start;
        for (cell, &tile) in literal.cells.iter().zip(board.tiles()) {
            bytes.extend(&text[copied..cell.start]);
            let spelling = literal.cells[usize::from(cells_by_tile[usize::from(tile)])].clone();
            bytes.extend(if spelling.is_empty() { b"0" } else { &text[spelling] });
            copied = cell.end;
        }
        let has_no_leading_zero = literal.cells[0].is_empty() || self.text.is_bare_number(literal);
        if has_no_leading_zero && bytes[0] == b'0' {
            bytes.remove(0);
        }
        Edit { span, bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    /// A source with its first board as the start.
    fn example(file: &str, source: &str) -> Example {
        let text = Arc::new(Text::new(Place::Source(file.into()), source.into()));
        let starts = text.literals(&[Size::EIGHT_PUZZLE])[..1].to_vec();
        Example { text, starts, goal: None, position: None, answers_menu: false }
    }

    fn written(example: &Example, board: &str) -> String {
        let board = board.parse().unwrap();
        String::from_utf8(example.write(&board, &board)).unwrap()
    }

    #[test]
    fn each_tile_keeps_its_spelling() {
        let found =
            example("a.py", "# 123456708\nx = [[2, 8, 3],\n  [1, '_', 4], [7, 6, 5]]\nf(x)");
        let board = "012345678".parse().unwrap();
        let lines = vec!["x = [['_', 1, 2],".into(), "  [3, 4, 5], [6, 7, 8]]".into()];
        assert_eq!(
            found.changed_lines(&board, &board),
            [ChangedLines { place: "line 2".into(), lines }]
        );
    }

    #[test]
    fn a_number_gets_no_leading_zero_but_a_string_does() {
        assert_eq!(written(&example("a.py", "a = 123406758"), "012345678"), "a = 12345678");
        assert_eq!(written(&example("a.c", "a = 13425786;"), "123406758"), "a = 123406758;");
        assert_eq!(written(&example("a.py", "a = '123406758'"), "012345678"), "a = '012345678'");
        assert_eq!(written(&example("a.sh", "a=123406758"), "012345678"), "a=012345678");
    }

    #[test]
    fn the_position_of_the_blank_is_written_over_too() {
        let mut found = example("a.c", "int n = 3, s[] = {1,2,3,5,6,0,7,8,4};\nint x = 1, y = 2;");
        found.position = BlankPosition::near(&found.text, &found.starts[0]).into_iter().next();
        assert!(written(&found, "123456078").ends_with("x = 2, y = 0;"));
    }

    #[test]
    fn a_number_that_is_compared_is_no_position() {
        let found =
            example("a.py", "s = [1,2,3,7,4,6,5,8,0]\nassert s.index(0) == 8 and s[8] == 0");
        assert!(BlankPosition::near(&found.text, &found.starts[0]).is_empty());
    }
}
