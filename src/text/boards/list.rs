//! The boards in many lines, and what size lines, count lines and line numbers mean for them.

use std::collections::VecDeque;

use super::grouping::Waiting;
use super::heading::{Opening, column};
use super::pieces::{Cutter, Divide, Piece};
use super::surround::{is_remark, without_comment, without_names};
use super::{grid, quick};
use crate::puzzle::{Board, BoardError, Goal, Size};
use crate::text::characters::simplified;
use crate::text::error::{ParseError, Problem, excerpt};

/// Grouping starts again whenever it needs another line, so pieces collect before it is tried.
const PIECES_AT_ONCE: usize = 32;

/// A board with its own goal, or what is wrong with it.
pub(in crate::text) struct Listed {
    pub(in crate::text) line: u64,
    pub(in crate::text) board: Result<Board, ParseError>,
    pub(in crate::text) goal: Option<Box<Goal>>,
}

/// Whether a line that is a whole board may wait to see if it starts a grid 9 or more wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::text) enum Patience {
    Wait,
    AnswerNow,
}

/// How boards are laid out. The first sound one decides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    Undecided,
    Numbered,
    /// Each row of a grid has a number.
    NumberedRows,
    Column,
    Usual,
}

pub(in crate::text) struct BoardList {
    size: Option<Size>,
    cutter: Cutter,
    layout: Arrangement,
    /// The line before this board that gives its size.
    announced: Option<(u64, Size)>,
    /// The lines of one number since the last board, each with its number.
    headings: Vec<(u64, usize)>,
    /// The line that counts the boards, and its number.
    count: Option<(u64, usize)>,
    boards: u64,
    /// Whether the last board took one line, so that the next line does not start a wide grid.
    pub(in crate::text) is_in_lines: bool,
    pub(in crate::text) entries: VecDeque<Listed>,
}

impl BoardList {
    pub(in crate::text) fn new(size: Option<Size>) -> BoardList {
        let mut cutter = Cutter::new(size);
        cutter.may_be_numbered = true;
        BoardList {
            size,
            cutter,
            layout: Arrangement::Undecided,
            announced: None,
            headings: Vec::new(),
            count: None,
            boards: 0,
            is_in_lines: false,
            entries: VecDeque::new(),
        }
    }

    /// The one board in a text, and its goal.
    pub(super) fn only(
        text: &str,
        size: Option<Size>,
    ) -> Result<(Board, Option<Goal>), ParseError> {
        let mut list = BoardList::new(size);
        list.cutter.may_be_numbered = false;
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            if list.entries.len() < 2 {
                list.feed(line, number);
            }
        }
        list.finish();
        let first = list.entries.pop_front().ok_or(Problem::NoBoard)?;
        let board = first.board?;
        match list.entries.pop_front() {
            Some(other) => other.board.and(Err(Problem::Several.into())),
            None => Ok((board, first.goal.map(|goal| *goal))),
        }
    }

    /// The fast path, for an ordinary line among others like it.
    #[inline]
    pub(in crate::text) fn quick(&mut self, line: &[u8]) -> Option<Board> {
        let board = if self.is_in_lines { quick::board(line, self.size)? } else { return None };
        self.boards += 1;
        Some(board)
    }

    /// The fast path for a 3x3 grid after another, at the start of the lines that have not been fed.
    /// It gives the bytes and the lines that it took, and leaves the boards in `entries`.
    #[inline]
    pub(in crate::text) fn quick_grid(&mut self, unread: &[u8], line: u64) -> Option<(usize, u64)> {
        let (board, bytes, lines) = quick::grid(unread)?;
        if !self.cutter.pieces.is_empty() {
            self.settle(Patience::Wait);
        }
        let is_plain = self.layout == Arrangement::Usual
            && self.headings.is_empty()
            && self.announced.is_none()
            && self.cutter.is_idle();
        if !is_plain || self.size.is_some_and(|size| size != Size::EIGHT_PUZZLE) {
            return None;
        }
        // Without a gap, the grid before it is still waiting to see whether it has a fourth row.
        if let waiting @ [_, ..] = &*self.cutter.pieces.make_contiguous() {
            let is_row = |piece: &Piece| piece.divide != Divide::SameLine && !piece.is_whole;
            let before = grid::board(waiting, Some(Size::EIGHT_PUZZLE))
                .ok()
                .filter(|_| waiting.len() == 3 && waiting.iter().all(is_row))?;
            let first = waiting[0].line;
            self.cutter.pieces.clear();
            self.push(first, Ok(before));
        }
        self.push(line, Ok(board));
        self.is_in_lines = false;
        Some((bytes, lines))
    }

    pub(in crate::text) fn feed(&mut self, text: &str, line: u64) {
        self.is_in_lines = false;
        let text = simplified(text);
        if is_remark(&text) {
            return;
        }
        let text = without_comment(&text);
        match if self.cutter.is_idle() { without_names(text) } else { Ok(text) } {
            Ok(text) => match split_arrow(text) {
                None => self.cutter.feed(text, line, 0),
                Some((start, goal)) => self.push_alone(line, with_goal(start, goal, self.size)),
            },
            Err(problem) => self.push_alone(line, Err(problem)),
        }
        let is_long = |piece: &Piece| piece.cell_count() >= 8;
        let waiting = &self.cutter.pieces;
        if waiting.len() >= PIECES_AT_ONCE || waiting.front().is_some_and(is_long) {
            self.settle(Patience::Wait);
        }
    }

    pub(in crate::text) fn finish(&mut self) {
        self.cutter.close();
        self.settle(Patience::Wait);
        let headings = std::mem::take(&mut self.headings).into_iter().map(|(line, _)| line);
        for line in headings.chain(self.announced.take().map(|(line, _)| line)) {
            self.push(line, Err(Problem::Stray.into()));
        }
        if let Some((line, claimed)) =
            self.count.take().filter(|count| count.1 as u64 != self.boards)
        {
            self.push(line, Err(Problem::Count { claimed, found: self.boards }.into()));
        }
    }

    /// Makes entries of the pieces that need no more lines.
    pub(in crate::text) fn settle(&mut self, mut patience: Patience) {
        let mut all = std::mem::take(&mut self.cutter.pieces);
        let mut pieces = &*all.make_contiguous();
        while let [first, ..] = pieces {
            let size = self.size.or(self.announced.map(|(_, size)| size));
            let is_row =
                self.headings.last().is_some_and(|heading| heading.1 == first.row().width());
            let is_awaited = patience == Patience::AnswerNow && !is_row;
            let waiting = Waiting { pieces, after: self.cutter.divide, is_awaited, size };
            let may_be_column = matches!(self.layout, Arrangement::Undecided | Arrangement::Column);
            let Ok(group) = waiting.group(self.boards == 0, may_be_column) else { break };
            let used = self.take(group, pieces, size);
            pieces = &pieces[used..];
            // The line that showed where a one-line board ended need not wait in its turn.
            if self.is_in_lines {
                patience = Patience::AnswerNow;
            }
        }
        let left = pieces.len();
        all.drain(..all.len() - left);
        self.cutter.pieces = all;
        self.is_in_lines &= left == 0 && self.headings.is_empty() && self.announced.is_none();
        self.is_in_lines &= self.cutter.is_idle();
    }

    /// Acts on a group at the start of `pieces`, and returns how many of them it used.
    #[inline]
    fn take(&mut self, group: Opening, pieces: &[Piece], size: Option<Size>) -> usize {
        let line = pieces[0].line;
        let (mut used, mut board) = match group {
            Opening::Size(size)
                if self.size.is_none_or(|own| own == size) && self.announced.is_none() =>
            {
                self.announced = Some((line, size));
                return 1;
            }
            Opening::Size(found) => {
                (1, Err(Problem::OtherSize { expected: size.unwrap_or(found), found }.into()))
            }
            Opening::Number(number) => {
                self.headings.push((line, number));
                return 1;
            }
            Opening::Column(height) => (height, column(&pieces[..height], size)),
            Opening::Rows(1) => (1, self.one_line(&pieces[0], size)),
            Opening::Rows(height) => (height, self.grid(&pieces[..height], size)),
        };
        // A second board on the same line may be the first one's goal.
        while pieces.get(used).is_some_and(|next| next.divide == Divide::SameLine) {
            (used, board) = (used + 1, board.and(Err(Problem::Several.into())));
        }
        if board.is_ok() && self.layout == Arrangement::Undecided {
            self.layout = if matches!(group, Opening::Column(_)) {
                Arrangement::Column
            } else {
                Arrangement::Usual
            };
            self.cutter.may_be_numbered = false;
        }
        let board = self.under_headings(board, used > 1 && size.is_none());
        self.is_in_lines = board.is_ok() && used == 1 && self.layout == Arrangement::Usual;
        self.push(line, board);
        used
    }

    /// Accounts for each number that stood before a board: as its size, or as the count.
    #[inline]
    fn under_headings(
        &mut self,
        board: Result<Board, ParseError>,
        is_grid: bool,
    ) -> Result<Board, ParseError> {
        self.announced = None;
        let headings = std::mem::take(&mut self.headings);
        let found = board.as_ref().map_err(Clone::clone)?.size();
        let is_square = found.rows() == found.cols();
        for (index, (line, number)) in headings.into_iter().enumerate() {
            if is_grid && !is_square && number == found.cols() {
                return Err(Problem::SizeLine { side: number, found }.into());
            } else if is_square
                && [found.rows(), found.cells() - 1, found.cells()].contains(&number)
            {
                continue;
            } else if self.boards == 0 && index == 0 {
                self.count = Some((line, number));
            } else {
                self.push(line, Err(Problem::Stray.into()));
            }
        }
        board
    }

    /// A board on several lines, whose rows may be numbered if those of the first board are.
    #[inline]
    fn grid(&mut self, pieces: &[Piece], size: Option<Size>) -> Result<Board, ParseError> {
        grid::board(pieces, size).or_else(|error| {
            let board = self.cutter.may_be_numbered.then(|| numbered_grid(pieces, size)).flatten();
            if board.is_some() && self.layout == Arrangement::Undecided {
                self.layout = Arrangement::NumberedRows;
            }
            board.ok_or(error)
        })
    }

    /// A board on one line, which may start with a line number.
    fn one_line(&mut self, piece: &Piece, size: Option<Size>) -> Result<Board, ParseError> {
        let whole = grid::board(std::slice::from_ref(piece), size);
        let may_be_numbered = piece.problem.is_none() && self.cutter.may_be_numbered;
        let Some(rest) = piece.unnumbered.as_ref().filter(|_| may_be_numbered) else {
            return whole;
        };
        let rest = grid::of_rows(rest.iter(), size);
        let blamed =
            |rest: Result<_, _>| rest.map_err(|error| Problem::AfterLineNumber(error).into());
        if self.layout == Arrangement::Numbered {
            return blamed(rest);
        }
        let is_either = size.is_none() && piece.rows.len() == 1 && piece.row().is_permutation();
        match rest {
            Err(ref error) if whole.is_err() && matches!(*error.0, Problem::LeadingZero(_)) => {
                blamed(rest)
            }
            _ if is_whole_board(&whole) => whole,
            Ok(_) if is_either && piece.row().width().is_multiple_of(2) => {
                Err(Problem::MaybeNumbered(piece.row().width()).into())
            }
            Ok(board) => {
                self.layout = Arrangement::Numbered;
                Ok(board)
            }
            _ if is_whole_board(&rest) && !is_either => blamed(rest),
            _ => whole,
        }
    }

    /// Adds an entry that no line before or after it can be part of.
    fn push_alone(&mut self, line: u64, puzzle: Result<(Board, Goal), ParseError>) {
        self.cutter.close();
        self.settle(Patience::Wait);
        let puzzle = puzzle.and_then(|(board, goal)| match self.announced {
            Some((_, expected)) if expected != board.size() => {
                Err(Problem::OtherSize { expected, found: board.size() }.into())
            }
            _ => Ok((board, goal)),
        });
        let goal = puzzle.as_ref().ok().map(|puzzle| Box::new(puzzle.1.clone()));
        let board = self.under_headings(puzzle.map(|puzzle| puzzle.0), false);
        (self.boards, self.is_in_lines) = (self.boards + 1, false);
        self.entries.push_back(Listed { line, board, goal });
    }

    #[inline]
    fn push(&mut self, line: u64, board: Result<Board, ParseError>) {
        self.boards += 1;
        self.entries.push_back(Listed { line, board, goal: None });
    }
}

/// A square grid with a row's number before each row.
fn numbered_grid(pieces: &[Piece], size: Option<Size>) -> Option<Board> {
    let first = |piece: &Piece| u64::from(piece.row().cells[0].tile);
    let counts_up = pieces.windows(2).all(|pair| first(&pair[0]) + 1 == first(&pair[1]));
    let are_numbered = counts_up && pieces.iter().all(|piece| piece.unnumbered.is_some());
    let rows = pieces.iter().flat_map(|piece| piece.unnumbered.iter().flat_map(|rows| rows.iter()));
    let square = Size::new(pieces.len(), pieces.len()).ok();
    are_numbered.then(|| grid::of_rows(rows, size.or(square)).ok())?
}

/// Whether the cells made a board's shape, whatever is wrong with the tiles.
fn is_whole_board(board: &Result<Board, ParseError>) -> bool {
    let Err(error) = board else { return true };
    matches!(
        *error.0,
        Problem::Tiles(BoardError::TooHigh { .. } | BoardError::Repeated { .. })
            | Problem::LeadingZero(_)
    )
}

/// The two sides of `START -> GOAL`.
#[inline]
fn split_arrow(text: &str) -> Option<(&str, &str)> {
    let has_tip = !text.is_ascii() || text.as_bytes().contains(&b'>');
    let (start, goal) =
        ["->", "=>", "→"].iter().filter(|_| has_tip).find_map(|arrow| text.split_once(arrow))?;
    Some((start.trim_end_matches(['-', '=']), goal)).filter(|_| start.contains(char::is_numeric))
}

fn with_goal(start: &str, end: &str, size: Option<Size>) -> Result<(Board, Goal), ParseError> {
    if split_arrow(end).is_some() {
        return Err(Problem::Several.into());
    }
    let board = BoardList::only(start, size)?.0;
    let goal = goal(end, Some(board.size())).map_err(Problem::InGoal)?;
    Ok((board, goal))
}

pub(super) fn goal(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
    if let Some(board) = quick::board(text.as_bytes(), size) {
        return Ok(Goal::Board(board));
    }
    let is_named = |goal: &Goal| goal.to_string().eq_ignore_ascii_case(text.trim());
    if !text.contains(char::is_numeric) {
        return Ok(Goal::USUAL
            .into_iter()
            .find(is_named)
            .ok_or_else(|| Problem::NotAGoal(excerpt(text)))?);
    }
    match BoardList::only(text, size)
        .or_else(|error| BoardList::only(text, None).map_err(|_| error))?
    {
        (board, None) => Ok(Goal::Board(board)),
        _ => Err(Problem::Several.into()),
    }
}
