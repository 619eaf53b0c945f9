//! The lines of a file as a queue of items, with lookahead. A line is read only when it is needed.

use std::collections::VecDeque;

use super::cells::{Border, Run, next_run};
use super::titles::{Content, Line, goal_named, split_goal_label};
use crate::puzzle::{Goal, Size};
use crate::text::characters::simplified;
use crate::text::error::Problem;
use crate::text::lexer::Lexer;
use crate::text::names::BoardName;

/// Where lines come from.
pub(in crate::text) trait Lines {
    /// The next line without its end, and its number.
    fn next_line(&mut self) -> Option<(u64, String)>;

    /// Whether the next line would have to wait for a writer who may be waiting for us.
    fn must_wait(&self) -> bool {
        false
    }
}

impl<'t, I: Iterator<Item = (u64, &'t str)>> Lines for I {
    fn next_line(&mut self) -> Option<(u64, String)> {
        self.next().map(|(number, text)| (number, text.into()))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Row(Row),
    EmptyLine,
    /// A grid cannot go on past this: two closing brackets, or the end of a line of several rows.
    End,
    Name(BoardName),
    /// `->`, or a goal's label later in a line.
    Arrow,
    Goal(Goal),
    Error(Problem),
}

/// A run of cells: a whole board, one of its rows, or a size.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) run: Run,
    /// The number in front of its line.
    pub(super) number: Option<u64>,
    pub(super) has_other_label: bool,
    /// Whether it and the row before it are inside one pair of brackets.
    pub(super) is_in_list: bool,
}

#[derive(Default)]
pub(super) struct Items {
    /// Each with the number of its line.
    queue: VecDeque<(u64, Item)>,
    /// The last line that was read, and how much of it has been made into items.
    line: u64,
    text: String,
    at: usize,
    /// The row that comes next, without its cells.
    next_row: Row,
    rows_in_line: usize,
    depth: usize,
    /// The closing brackets since the last cell.
    closings: usize,
    has_had_row: bool,
    /// The line of the last item that left the queue.
    used_line: u64,
}

impl Items {
    pub(super) fn peek(&mut self, lines: &mut dyn Lines, index: usize) -> Option<&(u64, Item)> {
        while self.queue.len() <= index {
            if self.at < self.text.len() {
                self.cut_row();
            } else {
                self.read_line(lines)?;
            }
        }
        self.queue.get(index)
    }

    /// Whether an item has not arrived, and its writer may be waiting for us.
    pub(super) fn must_wait(&mut self, lines: &dyn Lines, index: usize) -> bool {
        while self.queue.len() <= index && self.at < self.text.len() {
            self.cut_row();
        }
        self.queue.len() <= index && lines.must_wait()
    }

    pub(super) fn pop(&mut self) -> Option<Item> {
        let item;
        (self.used_line, item) = self.queue.pop_front()?;
        Some(item)
    }

    pub(super) fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    pub(super) fn has_row(&self) -> bool {
        self.queue.iter().any(|(_, item)| matches!(item, Item::Row(_)))
    }

    /// Forgets the last line that was read, if no more than empty lines are left in the queue. Its brackets must be closed.
    pub(super) fn forget_last_line(&mut self) -> bool {
        let first = self.queue.iter().find(|(_, item)| !matches!(item, Item::EmptyLine));
        let is_unused = self.used_line < self.line
            && first.is_some_and(|first| first.0 == self.line)
            && self.text.starts_with(|c: char| c.is_ascii_digit() || "[(".contains(c));
        if is_unused {
            while self.at < self.text.len() {
                self.cut_row();
            }
            self.queue.clear();
        }
        is_unused
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.at >= self.text.len()
    }

    fn push(&mut self, item: Item) {
        self.queue.push_back((self.line, item));
    }

    fn read_line(&mut self, lines: &mut dyn Lines) -> Option<()> {
        let follows_bracket = self.text.trim_end().ends_with('[');
        let mut text;
        (self.line, text) = lines.next_line()?;
        // An indented JSON list has a line for each cell.
        let is_one_cell = |text: &str| text.trim().len() <= "\"100\",".len() && text.ends_with(',');
        let mut goes_on = follows_bracket && is_one_cell(&text);
        while goes_on
            && text.len() < 8 * Size::MAX_CELLS
            && let Some((_, next)) = lines.next_line()
        {
            goes_on = is_one_cell(&next);
            text += next.trim();
        }
        (self.text, self.at, self.rows_in_line) = (String::new(), 0, 0);
        match Line::read(&simplified(&text), !self.has_had_row) {
            Ok(Line { number, name, has_other_label, content }) => {
                name.into_iter().for_each(|name| self.push(Item::Name(name)));
                (self.next_row.number, self.next_row.has_other_label) = (number, has_other_label);
                match content {
                    Content::Empty => self.push(Item::EmptyLine),
                    Content::Remark => {}
                    Content::Goal(goal) => self.push(Item::Goal(goal)),
                    Content::Cells(cells) => self.text = cells + "\n",
                }
            }
            Err(problem) => self.push(Item::Error(problem)),
        }
        Some(())
    }

    /// Makes items of the line's next run, and of what ends it.
    fn cut_row(&mut self) {
        let text = std::mem::take(&mut self.text);
        let mut lexer = Lexer { text: &text, at: self.at };
        let (mut run, mut border) = next_run(&mut lexer);
        while let Border::Other(start) = border {
            if let Some((label, _)) = split_goal_label(&text[start..]) {
                (lexer.at, border) = (start + label.len(), Border::Arrow);
            } else {
                lexer.skip_chars(|c| !c.is_whitespace() && !",;|])}'\"".contains(c));
                let (word, rest) = (&text[start..lexer.at], next_run(&mut lexer));
                run.push_word(word, rest.0);
                border = rest.1;
            }
        }
        let opens_board = matches!(border, Border::Open | Border::Quote);
        if let ([number], 0, 0, true) = (&run.cells[..], self.at, self.depth, opens_board) {
            self.next_row.number = Some(number.value);
        } else if !run.cells.is_empty() {
            let row = Row { run, ..std::mem::take(&mut self.next_row) };
            self.push(Item::Row(row));
            self.next_row.is_in_list = self.depth > 0;
            (self.rows_in_line, self.closings, self.has_had_row) = (self.rows_in_line + 1, 0, true);
        }
        match border {
            Border::Open => self.depth += 1,
            Border::Close => {
                (self.depth, self.closings) = (self.depth.saturating_sub(1), self.closings + 1);
                self.next_row.is_in_list &= self.depth > 0;
                if self.closings == 2 {
                    self.push(Item::End);
                }
            }
            Border::Arrow => {
                self.push(Item::Arrow);
                self.rows_in_line = 0;
                if let Some(goal) = goal_named(lexer.rest()) {
                    self.push(Item::Goal(goal));
                    lexer.at = text.len();
                }
            }
            Border::LineEnd if self.rows_in_line > 1 && self.depth == 0 => self.push(Item::End),
            _ => {}
        }
        self.at = lexer.at;
        self.text = text;
    }
}
