//! Boards in text that has no header: what size, count and line numbers mean for them.

use std::collections::VecDeque;
use std::str::FromStr;

use super::error::{ParseError, Problem, excerpt};
use super::grid::{self, Row};
use super::grouping::{Group, Waiting, rows_of};
use super::heading::Heading;
use super::nest::{Nest, Piece, is_list};
use super::quick;
use super::record::Record;
use super::segment::Segment;
use crate::puzzle::{Board, BoardError, Goal, Size};

pub(super) struct Plain {
    pub(super) nest: Nest,
    size: Option<Size>,
    waiting: VecDeque<Segment>,
    gap: bool,
    /// The size and count lines since the last board.
    headings: Vec<(u64, Heading)>,
    /// The count line, and its number.
    count: Option<(u64, usize)>,
    boards: u64,
    /// Whether lines are numbered, once a first record has shown it.
    numbered: Option<bool>,
    /// Whether the last line was a whole board, so that the next does not start a wide grid.
    in_list: bool,
    pub(super) records: VecDeque<Record>,
}

impl Plain {
    pub(super) fn new(size: Option<Size>) -> Plain {
        Plain {
            nest: Nest::new(),
            size,
            waiting: VecDeque::new(),
            gap: false,
            headings: Vec::new(),
            count: None,
            boards: 0,
            numbered: None,
            in_list: false,
            records: VecDeque::new(),
        }
    }

    /// For text whose lines are known to have no numbers in front.
    pub(super) fn unnumbered(size: Option<Size>) -> Plain {
        Plain { numbered: Some(false), ..Plain::new(size) }
    }

    /// Reads a line, but stops once there are `enough` records.
    pub(super) fn feed_all(&mut self, text: &str, line: u64, enough: usize) {
        let mut offset = None;
        while self.records.len() < enough
            && let Some(rest) = self.feed(text, line, offset)
        {
            offset = Some(rest);
        }
    }

    /// The fast path, for an ordinary line among others like it.
    #[inline]
    pub(super) fn quick(&mut self, line: &[u8]) -> Option<Board> {
        let board = if self.in_list { quick::board(line, self.size)? } else { return None };
        self.boards += 1;
        Some(board)
    }

    /// Reads part of a line, up to the next board in it, and returns the offset of the rest.
    pub(super) fn feed(&mut self, text: &str, line: u64, offset: Option<usize>) -> Option<usize> {
        self.in_list = false;
        let rest = match offset {
            Some(offset) => &text[offset..],
            None => self.nest.start_line(text, line),
        };
        self.take_pieces();
        let rest = self.nest.scan(rest);
        if rest.is_empty() {
            self.nest.end_line(text);
        }
        self.take_pieces();
        self.in_list &= rest.is_empty() && self.nest.is_idle();
        (!rest.is_empty()).then(|| text.len() - rest.len())
    }

    /// Answers a line that is a whole board, although it could also start a wide grid.
    pub(super) fn stop_waiting(&mut self) {
        let is_announced = |width| matches!(self.headings.last(), Some(&(_, Heading::Number(side))) if side == width);
        if self.waiting.front().is_some_and(|line| !is_announced(line.cells().len())) {
            self.group(false, true);
        }
    }

    pub(super) fn finish(&mut self) {
        self.nest.finish();
        self.take_pieces();
        self.group(true, false);
        for (line, _) in std::mem::take(&mut self.headings) {
            self.push(line, Err(Problem::Stray.into()));
        }
        if let Some((line, claimed)) =
            self.count.take().filter(|count| count.1 as u64 != self.boards)
        {
            self.push(line, Err(Problem::Count { claimed, found: self.boards }.into()));
        }
    }

    fn take_pieces(&mut self) {
        while let Some(piece) = self.nest.pieces.pop_front() {
            let closes = !matches!(piece, Piece::Line(_) | Piece::Gap);
            if closes {
                self.group(true, false);
            }
            match piece {
                Piece::Gap => self.gap = true,
                Piece::Line(mut line) => {
                    line.after_gap = std::mem::take(&mut self.gap);
                    if let Some(last) = self.waiting.back_mut() {
                        last.complete_like(&line);
                        line.complete_like(last);
                    }
                    self.waiting.push_back(line);
                }
                Piece::Whole(segments) => self.emit(&segments, false),
                Piece::Object(object) => object.read(self.size, &mut self.records),
                Piece::Problem(line, problem) => self.push(line, Err(problem.into())),
            }
            self.group(false, false);
        }
    }

    fn group(&mut self, closed: bool, impatient: bool) {
        while !self.waiting.is_empty() {
            let (size, gap) = (self.next_size(), self.gap);
            let at_start = self.boards == 0 && self.headings.is_empty();
            let lines = self.waiting.make_contiguous();
            let Some(group) = (Waiting { lines, closed, gap, impatient, at_start, size }).group()
            else {
                break;
            };
            match group {
                Group::Heading(heading) => {
                    if self.headings.len() == 2 {
                        let (line, _) = self.headings.remove(0);
                        self.push(line, Err(Problem::Stray.into()));
                    }
                    self.headings
                        .extend(self.waiting.pop_front().map(|first| (first.line, heading)));
                }
                Group::Rows(count) | Group::Column(count) => {
                    let lines: Vec<_> = self.waiting.drain(..count).collect();
                    self.emit(&lines, matches!(group, Group::Column(_)));
                    // The line that showed where a one-line board ended need not wait in its turn.
                    if self.in_list && self.waiting.len() == 1 && !impatient {
                        return self.group(closed, true);
                    }
                }
            }
        }
        self.in_list &= self.waiting.is_empty() && self.headings.is_empty();
    }

    fn next_size(&self) -> Option<Size> {
        match self.headings.last() {
            Some(&(_, Heading::Size(size))) => self.size.or(Some(size)),
            _ => self.size,
        }
    }

    fn emit(&mut self, lines: &[Segment], is_column: bool) {
        let size = self.next_size();
        let mut board = match (lines.iter().find_map(|line| line.problem.clone()), lines) {
            (Some(problem), _) => Err(problem.into()),
            _ if is_column => {
                grid::board(&[Row::of(lines.iter().filter_map(Segment::as_one_cell))], size)
            }
            (None, [line]) => self.one_line(line, size),
            _ => self.grid(lines, size),
        };
        for (index, (line, heading)) in std::mem::take(&mut self.headings).into_iter().enumerate() {
            let (Heading::Number(number), Ok(found)) = (heading, board.as_ref().map(Board::size))
            else {
                continue;
            };
            let is_square = found.rows() == found.cols();
            if !is_square && number == found.cols() && size.is_none() && lines.len() > 1 {
                board = Err(Problem::SizeLine { side: number, found }.into());
            } else if is_square
                && [found.rows(), found.cells() - 1, found.cells()].contains(&number)
            {
            } else if self.boards == 0 && index == 0 {
                self.count = Some((line, number));
            } else {
                self.push(line, Err(Problem::Stray.into()));
            }
        }
        self.in_list = board.is_ok() && lines.len() == 1 && self.numbered == Some(false);
        self.push(lines[0].line, board);
    }

    fn push(&mut self, line: u64, board: Result<Board, ParseError>) {
        self.boards += 1;
        self.records.push_back(Record::bare(line, board));
    }

    fn grid(&self, lines: &[Segment], size: Option<Size>) -> Result<Board, ParseError> {
        let rows = rows_of(lines);
        grid::board(&rows, size).or_else(|error| {
            if is_list(lines) && lines.iter().all(|line| line.line == lines[0].line) {
                return Err(Problem::Several.into());
            }
            let first = |row: &Row| row.cells.first().map_or(0, |cell| cell.number());
            let counts_up =
                rows.windows(2).all(|pair| first(&pair[0]).checked_add(1) == Some(first(&pair[1])));
            let unnumbered: Option<Vec<_>> = lines.iter().map(Segment::without_label).collect();
            let board = unnumbered
                .filter(|_| counts_up)
                .and_then(|rows| grid::board(&rows.concat(), size).ok());
            board
                .filter(|board| size.is_some() || board.size().rows() == board.size().cols())
                .ok_or(error)
        })
    }

    fn one_line(&mut self, line: &Segment, size: Option<Size>) -> Result<Board, ParseError> {
        let whole = grid::board(&line.rows, size).or_else(|error| match line.words_as_rows() {
            rows if rows.len() > 1 && rows.iter().all(|row| row.cells.len() >= 8) => {
                Err(Problem::Several.into())
            }
            rows => grid::board(&rows, size).map_err(|_| error),
        });
        let Some(rest) =
            line.without_label().filter(|_| !line.numbered && self.numbered != Some(false))
        else {
            self.numbered =
                self.numbered.or((!line.numbered && has_shape(&whole)).then_some(false));
            return whole;
        };
        let rest = grid::board(&rest, size);
        if self.numbered == Some(true) {
            return rest.map_err(after_label);
        }
        let is_either = size.is_none() && line.rows.len() == 1 && line.rows[0].is_permutation();
        let is = |board: &Result<Board, ParseError>, test: fn(&Problem) -> bool| {
            board.as_ref().is_err_and(|error| test(&error.0))
        };
        let lost_zero = |problem: &Problem| matches!(problem, Problem::LeadingZero(_));
        match rest {
            _ if is(&whole, lost_zero) || is(&whole, |problem| *problem == Problem::Several) => {
                whole
            }
            _ if whole.is_ok() || (has_shape(&whole) && !is(&rest, lost_zero)) => {
                self.numbered = Some(false);
                whole
            }
            Ok(_) if is_either && line.cells().len().is_multiple_of(2) => {
                Err(Problem::MaybeNumbered(line.cells().len()).into())
            }
            Ok(board) => {
                self.numbered = Some(true);
                Ok(board)
            }
            // A faulty line that could be either leaves the question to the next.
            _ if !is_either && (has_shape(&rest) || is(&rest, lost_zero)) => {
                rest.map_err(after_label)
            }
            _ => whole,
        }
    }
}

fn after_label(error: ParseError) -> ParseError {
    Problem::AfterLabel(error).into()
}

/// Whether the cells made a board's shape, whatever is wrong with the tiles.
fn has_shape(board: &Result<Board, ParseError>) -> bool {
    let Err(error) = board else { return true };
    matches!(*error.0, Problem::Tiles(BoardError::TooHigh { .. } | BoardError::Repeated { .. }))
}

/// Reads exactly one board. With a size, the board must have it, and may be a flat list.
pub fn parse_board(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
    if let Some(board) = quick::board(text.as_bytes(), size) {
        return Ok(board);
    }
    let mut plain = Plain::unnumbered(size);
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        plain.feed_all(line, number, 2);
    }
    plain.finish();
    let board = plain.records.pop_front().ok_or(Problem::NoBoard)?.board?;
    match plain.records.pop_front() {
        Some(other) => other.board.and(Err(Problem::Several.into())),
        None => Ok(board),
    }
}

/// Reads `last`, `first`, `snail` or a board. A size is used only to shape a flat list.
pub fn parse_goal(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
    if let Some(goal) =
        Goal::USUAL.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(text.trim()))
    {
        return Ok(goal);
    }
    if !text.contains(char::is_numeric) {
        return Err(Problem::NotAGoal(excerpt(text)).into());
    }
    parse_board(text, size)
        .or_else(|error| parse_board(text, None).map_err(|_| error))
        .map(Goal::Board)
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        parse_board(text, None)
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Goal, ParseError> {
        parse_goal(text, None)
    }
}
