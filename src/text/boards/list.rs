//! A list of boards, with the sizes, counts, line numbers and goals that stand among them.

use super::cells::Run;
use super::grid;
use super::grouping::{Group, Lookahead};
use super::items::{Item, Items, Lines};
use super::sizes::{self, SizeLine};
use crate::puzzle::{Board, Goal, Size};
use crate::text::error::{ParseError, Problem};
use crate::text::names::BoardName;

/// One board of a list, or one error.
pub(in crate::text) struct Listed {
    pub(in crate::text) line: u64,
    pub(in crate::text) board: Result<Board, ParseError>,
    pub(in crate::text) goal: Option<Goal>,
    /// The number in front of it.
    pub(in crate::text) number: Option<u64>,
}

/// A goal as it was written. A flat list takes its shape from its board.
#[derive(Clone)]
enum WrittenGoal {
    Named(Goal),
    Rows(Vec<Run>),
    Missing,
}

impl WrittenGoal {
    fn shaped(&self, size: Option<Size>) -> Result<Goal, Problem> {
        match self {
            WrittenGoal::Named(goal) => Ok(goal.clone()),
            WrittenGoal::Rows(rows) => grid::board(rows, None)
                .or_else(|problem| size.map_or(Err(problem), |size| grid::board(rows, Some(size))))
                .map(Goal::Board),
            WrittenGoal::Missing => Err(Problem::NoBoard),
        }
    }
}

/// Where a file puts its labelled goals. The first one decides.
#[derive(Clone, Copy, PartialEq)]
enum GoalPlace {
    /// It holds for all the boards up to the next goal.
    Above,
    /// Each board has its own.
    Below,
}

#[derive(Default)]
pub(in crate::text) struct BoardList {
    items: Items,
    size: Option<Size>,
    /// The boards so far, valid or not.
    boards: u64,
    /// The line that counts the boards, and its number.
    count: Option<(u64, u64)>,
    are_lines_numbered: Option<bool>,
    goal_place: Option<GoalPlace>,
    goal: Option<WrittenGoal>,
    /// The line of that goal, until a board has used it.
    unused_goal: Option<u64>,
    /// The size of the last board, if it was valid and had nothing else with it.
    plain_size: Option<Size>,
}

fn error(line: u64, problem: Problem) -> Listed {
    Listed { line, board: Err(problem.into()), goal: None, number: None }
}

impl BoardList {
    /// With a size, every board must have it, and may be a flat list.
    pub(in crate::text) fn new(size: Option<Size>) -> BoardList {
        BoardList { size, ..BoardList::default() }
    }

    /// The size of the boards that the fast path may read in this list's place.
    #[inline]
    pub(in crate::text) fn fast_size(&self) -> Option<Size> {
        self.plain_size.filter(|_| self.items.is_empty())
    }

    /// Counts a board that the fast path has read.
    #[inline]
    pub(in crate::text) fn count_board(&mut self) {
        self.boards += 1;
    }

    /// Gives up the line that was read ahead, if the fast path may read it instead.
    pub(in crate::text) fn forget_last_line(&mut self) -> bool {
        self.plain_size.is_some() && self.items.forget_last_line()
    }

    /// Keeps the next board from the fast path.
    pub(in crate::text) fn forbid_fast_path(&mut self) {
        self.plain_size = None;
    }

    /// Whether the next board has started to arrive.
    pub(in crate::text) fn has_started(&self) -> bool {
        self.items.has_row()
    }

    pub(in crate::text) fn next(&mut self, lines: &mut dyn Lines) -> Option<Listed> {
        let (mut size_line, mut is_start) = (None::<SizeLine>, false);
        self.plain_size = None;
        loop {
            let Some(&(line, ref item)) = self.items.peek(lines, 0) else {
                return self.unused(size_line);
            };
            if matches!(item, Item::Row(_)) {
                let is_first = self.boards == 0 && size_line.is_none();
                let mut ahead = Lookahead { items: &mut self.items, lines, size: self.size };
                let may_be_size = size_line.is_none_or(|above| above.may_be_count);
                let stated = sizes::size_line(&mut ahead, line, is_first).filter(|_| may_be_size);
                let Some(stated) = stated else {
                    return Some(self.board(lines, line, size_line, is_start));
                };
                if let Some(above) = size_line.replace(stated) {
                    self.count = above.as_count();
                }
            }
            let problem = match self.items.pop() {
                Some(Item::Name(BoardName::Goal)) => self.read_goal_above(lines, line),
                Some(Item::Name(name)) => {
                    is_start = name == BoardName::Start;
                    None
                }
                Some(Item::Arrow | Item::Goal(_)) => Some(Problem::Several),
                Some(Item::Error(problem)) => Some(problem),
                _ => None,
            };
            if let Some(problem) = problem {
                return Some(error(line, problem));
            }
        }
    }

    /// At the end of the input, an error for each thing that no board has accounted for.
    fn unused(&mut self, size_line: Option<SizeLine>) -> Option<Listed> {
        if let Some(size_line) = size_line {
            return Some(error(size_line.line, Problem::Stray));
        } else if let Some(line) = self.unused_goal.take() {
            return Some(error(line, Problem::UnusedGoal));
        }
        let (line, claimed) = self.count.take().filter(|count| count.1 != self.boards)?;
        Some(error(line, Problem::Count { claimed, found: self.boards }))
    }

    /// Reads the board at the front of the queue, and its goal.
    fn board(
        &mut self,
        lines: &mut dyn Lines,
        line: u64,
        size_line: Option<SizeLine>,
        is_start: bool,
    ) -> Listed {
        let size = self.size.or(size_line.and_then(SizeLine::size));
        let mut ahead = Lookahead { items: &mut self.items, lines, size };
        let (Some(first), Some(mut group)) = (ahead.row(0).cloned(), ahead.group(0)) else {
            unreachable!("the queue starts with a row");
        };
        let are_rows_numbered =
            (1..group.end).any(|row| ahead.row(row).is_some_and(|row| row.number.is_some()));
        let mut number = first.number.filter(|_| !are_rows_numbered);
        if let Some(end) = ahead.second_board_in_line(group.end).filter(|_| group.board.is_ok()) {
            (group.end, group.board) = (end, Err(Problem::Several));
        }
        self.items.skip(group.end);
        if let ([cell], [_], None) = (&first.run.cells[..], &group.rows[..], size)
            && cell.digits <= 4
            && first.run.problem.is_none()
            && (first.has_other_label || group.board.is_err())
        {
            return error(line, Problem::Stray);
        } else if group.rows.len() == 1 && number.is_none() {
            number =
                sizes::take_line_number(&first.run, &mut group, size, &mut self.are_lines_numbered);
        }
        self.boards += 1;
        let goal = self.goal_of_board(lines, is_start);
        let puzzle = with_goal(group, goal).and_then(|(board, goal)| {
            let count = size_line.map(|size_line| size_line.check(board.size())).transpose()?;
            self.count = self.count.or(count.flatten());
            Ok((board, goal))
        });
        let is_plain = number.is_none() && size_line.is_none() && self.goal_place.is_none();
        match puzzle {
            Ok((board, goal)) => {
                self.plain_size = (is_plain && goal.is_none()).then(|| board.size());
                Listed { line, board: Ok(board), goal, number }
            }
            Err(problem) => Listed { number, ..error(line, problem) },
        }
    }

    /// The goal of the board that has just been read: one after it, or else one above it.
    fn goal_of_board(&mut self, lines: &mut dyn Lines, is_start: bool) -> Option<WrittenGoal> {
        let (place, has_own_above) = (self.goal_place, self.unused_goal.take().is_some());
        let may_be_below = match place {
            None => self.boards == 1,
            Some(place) => place == GoalPlace::Below && !has_own_above,
        };
        let may_wait = may_be_below && (is_start || place.is_some());
        let mut ahead = Lookahead { items: &mut self.items, lines, size: self.size };
        let next = ahead.skip_gaps(0, may_wait);
        let has_arrived = may_wait || !ahead.must_wait(next);
        match has_arrived.then(|| ahead.item(next)).flatten() {
            Some(Item::Arrow) => {}
            Some(Item::Name(BoardName::Goal)) if may_be_below => {
                self.goal_place = Some(GoalPlace::Below);
            }
            _ if place == Some(GoalPlace::Below) && !has_own_above => {
                return Some(WrittenGoal::Missing);
            }
            _ => return self.goal.clone(),
        }
        self.items.skip(next + 1);
        Some(self.read_goal(lines))
    }

    /// Reads a goal for the boards after it, and tells what is wrong with its place.
    fn read_goal_above(&mut self, lines: &mut dyn Lines, line: u64) -> Option<Problem> {
        let is_among_boards = self.goal_place.is_none() && self.boards > 0;
        self.goal = Some(self.read_goal(lines));
        self.goal_place.get_or_insert(GoalPlace::Above);
        match is_among_boards {
            true => Some(Problem::GoalLine),
            false => self.unused_goal.replace(line).map(|_| Problem::TwoGoals),
        }
    }

    fn read_goal(&mut self, lines: &mut dyn Lines) -> WrittenGoal {
        let mut ahead = Lookahead { items: &mut self.items, lines, size: self.size };
        let start = ahead.skip_gaps(0, true);
        let (end, goal) = match ahead.group(start) {
            Some(group) => (group.end, WrittenGoal::Rows(group.rows)),
            None if let Some(Item::Goal(goal)) = ahead.item(start) => {
                (start + 1, WrittenGoal::Named(goal.clone()))
            }
            None => (start, WrittenGoal::Missing),
        };
        self.items.skip(end);
        goal
    }
}

/// Either of a board and its goal may be a flat list, if the other shows the shape.
fn with_goal(group: Group, goal: Option<WrittenGoal>) -> Result<(Board, Option<Goal>), Problem> {
    let Some(goal) = goal else { return Ok((group.board?, None)) };
    let board = match (group.board, goal.shaped(None)) {
        (Err(Problem::NotSquare(_)), Ok(Goal::Board(goal))) => {
            grid::board(&group.rows, Some(goal.size()))
        }
        (board, _) => board,
    }?;
    let goal =
        goal.shaped(Some(board.size())).map_err(|problem| Problem::InGoal(problem.into()))?;
    Ok((board, Some(goal)))
}
