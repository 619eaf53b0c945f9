//! The lines of a file as items: rows of cells, names, arrows and empty lines.

use std::collections::VecDeque;

use super::cells::{Border, Run, next_run};
use super::titles::{Content, Line, goal_named, split_goal_label};
use crate::puzzle::Goal;
use crate::text::characters::simplified;
use crate::text::error::Problem;
use crate::text::lexer::Lexer;
use crate::text::names::BoardName;

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub(super) kind: ItemKind,
    pub(super) line: u64,
    /// Whether it is the first of its line, and no bracket is open there.
    pub(super) starts_afresh: bool,
}

#[derive(Clone, Debug)]
pub(super) enum ItemKind {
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

/// Makes items of lines. A long line may hold many boards, so it is cut one run at a time.
#[derive(Default)]
pub(super) struct Items {
    pub(super) queue: VecDeque<Item>,
    /// The last line, and how much of it has been made into items.
    line: u64,
    text: String,
    at: usize,
    starts_afresh: bool,
    /// The row that comes next, without its cells.
    next_row: Row,
    rows_in_line: usize,
    open_brackets: usize,
    /// The closing brackets since the last cell.
    closings: usize,
    has_had_row: bool,
}

impl Items {
    pub(super) fn is_inside_line(&self) -> bool {
        self.at < self.text.len()
    }

    pub(super) fn ends_with_open_bracket(&self) -> bool {
        self.text.trim_end().ends_with('[')
    }

    /// Forgets all that is left. The next line must start afresh.
    pub(super) fn clear(&mut self) {
        *self = Items { has_had_row: self.has_had_row, ..Items::default() };
    }

    fn push(&mut self, kind: ItemKind) {
        let starts_afresh = std::mem::take(&mut self.starts_afresh);
        self.queue.push_back(Item { kind, line: self.line, starts_afresh });
    }

    pub(super) fn start_line(&mut self, number: u64, text: &str) {
        self.line = number;
        self.text.clear();
        self.at = 0;
        self.rows_in_line = 0;
        self.starts_afresh = self.open_brackets == 0;
        let line = match Line::read(&simplified(text), !self.has_had_row) {
            Ok(line) => line,
            Err(problem) => return self.push(ItemKind::Error(problem)),
        };
        if let Some(name) = line.name {
            self.push(ItemKind::Name(name));
        }
        self.next_row.number = line.number;
        self.next_row.has_other_label = line.has_other_label;
        match line.content {
            Content::Empty => self.push(ItemKind::EmptyLine),
            Content::Remark => {}
            Content::Goal(goal) => self.push(ItemKind::Goal(goal)),
            Content::Cells(cells) => self.text = cells + "\n",
        }
    }

    /// Makes items of the line's next run, and of what ends it.
    pub(super) fn cut_run(&mut self) {
        let text = std::mem::take(&mut self.text);
        let mut lexer = Lexer { text: &text, at: self.at };
        let (run, border) = run_with_words(&mut lexer);
        self.add_run(run, border);
        self.add_border(border);
        if border == Border::Arrow
            && let Some(goal) = goal_named(lexer.rest())
        {
            self.push(ItemKind::Goal(goal));
            lexer.at = text.len();
        }
        self.at = lexer.at;
        self.text = text;
    }

    fn add_run(&mut self, run: Run, border: Border) {
        // The 7 of `7 [1, 2, 0, 3]` numbers the line.
        let is_before_board = self.at == 0
            && self.open_brackets == 0
            && matches!(border, Border::Open | Border::Quote);
        match &run.cells[..] {
            [] => {}
            [number] if is_before_board && run.problem.is_none() => {
                self.next_row.number = Some(number.value);
            }
            _ => {
                let row = Row { run, ..std::mem::take(&mut self.next_row) };
                self.push(ItemKind::Row(row));
                self.next_row.is_in_list = self.open_brackets > 0;
                self.rows_in_line += 1;
                self.closings = 0;
                self.has_had_row = true;
            }
        }
    }

    fn add_border(&mut self, border: Border) {
        match border {
            Border::Open => self.open_brackets += 1,
            Border::Close => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                self.next_row.is_in_list &= self.open_brackets > 0;
                self.closings += 1;
                if self.closings == 2 {
                    self.push(ItemKind::End);
                }
            }
            Border::Arrow => {
                self.push(ItemKind::Arrow);
                self.rows_in_line = 0;
            }
            Border::LineEnd if self.rows_in_line > 1 && self.open_brackets == 0 => {
                self.push(ItemKind::End);
            }
            _ => {}
        }
    }
}

/// The next run. A word in it is a faulty cell, unless it is the label of a goal.
fn run_with_words(lexer: &mut Lexer<'_>) -> (Run, Border) {
    let text = lexer.text;
    let (mut run, mut border) = next_run(lexer);
    while let Border::Other(start) = border {
        if let Some((label, _)) = split_goal_label(&text[start..]) {
            lexer.at = start + label.len();
            return (run, Border::Arrow);
        }
        lexer.skip_chars(|c| !c.is_whitespace() && !",;|])}'\"".contains(c));
        let word = &text[start..lexer.at];
        let (rest, next_border) = next_run(lexer);
        run.push_word(word, rest);
        border = next_border;
    }
    (run, border)
}
