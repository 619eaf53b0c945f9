//! A list of boards, with the sizes, counts, line numbers and goals that stand among them.

use std::sync::Arc;

use super::cells::Run;
use super::grid;
use super::grouping::{Group, group, second_board_in_line};
use super::items::{ItemKind, Row};
use super::numbering::Numbering;
use super::sizes::{self, Count, SizeLine};
use super::window::{NeedMore, Window};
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

impl Listed {
    fn error(line: u64, problem: Problem) -> Listed {
        Listed { line, board: Err(problem.into()), goal: None, number: None }
    }
}

/// A goal as it was written. A flat list takes its shape from its board.
#[derive(Clone)]
enum WrittenGoal {
    Named(Goal),
    Rows(Arc<[Run]>),
    Missing,
}

impl WrittenGoal {
    fn shaped(&self, size: Option<Size>) -> Result<Goal, Problem> {
        match self {
            WrittenGoal::Named(goal) => Ok(goal.clone()),
            WrittenGoal::Rows(rows) => match grid::board(rows, None) {
                Err(_) if size.is_some() => grid::board(rows, size).map(Goal::Board),
                board => board.map(Goal::Board),
            },
            WrittenGoal::Missing => Err(Problem::NoBoard),
        }
    }
}

/// Where a file puts its labelled goals. The first one decides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum GoalPlace {
    #[default]
    Unknown,
    /// It holds for all the boards up to the next goal.
    Above,
    /// Each board has its own.
    Below,
}

/// All that the items so far mean for those to come.
#[derive(Clone, Default)]
pub(super) struct List {
    /// The size that every board must have.
    size: Option<Size>,
    /// The boards so far, valid or not.
    pub(super) boards: u64,
    count: Option<Count>,
    numbering: Numbering,
    goal_place: GoalPlace,
    goal: Option<WrittenGoal>,
    /// The line of that goal, until a board has used it.
    unused_goal: Option<u64>,
    /// What stands above the next board.
    size_line: Option<SizeLine>,
    has_start_label: bool,
    /// The size of the last board, if it was valid and had nothing else with it.
    pub(super) plain_size: Option<Size>,
}

/// What a list has made of the first items of a window.
pub(super) struct Step {
    /// How many it has used. That is none only at the end of the input.
    pub(super) used: usize,
    pub(super) listed: Option<Listed>,
}

impl List {
    pub(super) fn new(size: Option<Size>) -> List {
        List { size, ..List::default() }
    }

    /// Reads one board, or one item that is none. If it needs more items, the list may be half changed.
    pub(super) fn step(&mut self, window: Window<'_>) -> Result<Step, NeedMore> {
        self.plain_size = None;
        let Some(item) = window.item(0)? else {
            return Ok(Step { used: 0, listed: self.left_over() });
        };
        let mut used = 1;
        let problem = match &item.kind {
            ItemKind::Row(row) => {
                if !self.take_size_line(window)? {
                    return self.board(window, row);
                }
                None
            }
            ItemKind::Name(BoardName::Goal) => {
                let goal = self.goal_at(window, 1)?;
                used = goal.end;
                self.set_goal_above(goal.written, item.line)
            }
            ItemKind::Name(name) => {
                self.has_start_label = *name == BoardName::Start;
                None
            }
            ItemKind::Arrow | ItemKind::Goal(_) => Some(Problem::Several),
            ItemKind::Error(problem) => Some(problem.clone()),
            ItemKind::EmptyLine | ItemKind::End => None,
        };
        if problem.is_some() {
            self.size_line = None;
            self.has_start_label = false;
        }
        Ok(Step { used, listed: problem.map(|problem| Listed::error(item.line, problem)) })
    }

    /// At the end of the input, an error for each thing that no board has accounted for.
    fn left_over(&mut self) -> Option<Listed> {
        if let Some(size_line) = self.size_line.take() {
            return Some(Listed::error(size_line.line, Problem::Stray));
        }
        if let Some(line) = self.unused_goal.take() {
            return Some(Listed::error(line, Problem::UnusedGoal));
        }
        let count = self.count.take()?;
        let problem = Problem::Count { claimed: count.boards, found: self.boards };
        (count.boards != self.boards).then(|| Listed::error(count.line, problem))
    }

    /// Whether the first row is a size or a count. Only a count may stand above a size.
    fn take_size_line(&mut self, window: Window<'_>) -> Result<bool, NeedMore> {
        if self.size_line.is_some_and(|above| !above.may_be_count) {
            return Ok(false);
        }
        let is_first = self.boards == 0 && self.size_line.is_none();
        let Some(size_line) = sizes::size_line(window, self.size, is_first)? else {
            return Ok(false);
        };
        if let Some(above) = self.size_line.replace(size_line) {
            self.count = above.as_count();
        }
        Ok(true)
    }

    /// Reads the board that starts with the first row, and its goal.
    fn board(&mut self, window: Window<'_>, first: &Row) -> Result<Step, NeedMore> {
        let line = window.items[0].line;
        let size_line = self.size_line.take();
        let has_start_label = std::mem::take(&mut self.has_start_label);
        let size = self.size.or(size_line.and_then(SizeLine::size));
        let mut group = group(window, 0, size)?.expect("the window starts with a row");

        // If each row has a number, those count the rows.
        let mut later_items = window.items[1..group.end].iter();
        let are_rows_numbered = later_items
            .any(|item| matches!(&item.kind, ItemKind::Row(row) if row.number.is_some()));
        let mut number = if are_rows_numbered { None } else { first.number };
        if group.board.is_ok()
            && let Some(end) = second_board_in_line(window, group.end, size)?
        {
            group = Group { end, board: Err(Problem::Several), ..group };
        }
        if size.is_none() && is_stray_number(first, &group) {
            return Ok(Step { used: group.end, listed: Some(Listed::error(line, Problem::Stray)) });
        }
        if group.rows.len() == 1 && number.is_none() {
            let next_line = window.without_waiting().row(group.end)?.map(|row| &row.run);
            number = self.numbering.take_number(&first.run, next_line, &mut group, size);
        }
        self.boards += 1;

        let (goal, used) = match self.goal_below(window, group.end, has_start_label)? {
            Some(below) => (Some(below.written), below.end),
            None => (self.goal.clone(), group.end),
        };
        let listed = match self.puzzle(group, goal, size_line) {
            Ok((board, goal)) => {
                let is_alone = number.is_none() && size_line.is_none() && goal.is_none();
                if is_alone
                    && self.goal_place == GoalPlace::Unknown
                    && self.numbering != Numbering::Present
                {
                    self.plain_size = Some(board.size());
                }
                Listed { line, board: Ok(board), goal, number }
            }
            Err(problem) => Listed { number, ..Listed::error(line, problem) },
        };
        Ok(Step { used, listed: Some(listed) })
    }

    /// Either of a board and its goal may be a flat list, if the other shows the shape.
    fn puzzle(
        &mut self,
        group: Group,
        goal: Option<WrittenGoal>,
        size_line: Option<SizeLine>,
    ) -> Result<(Board, Option<Goal>), Problem> {
        let mut board = group.board;
        if let Err(Problem::NotSquare(_)) = board
            && let Some(Ok(Goal::Board(goal))) = goal.as_ref().map(|goal| goal.shaped(None))
        {
            board = grid::board(&group.rows, Some(goal.size()));
        }
        let board = board?;
        let goal = goal.map(|goal| goal.shaped(Some(board.size()))).transpose();
        let goal = goal.map_err(|problem| Problem::InGoal(problem.into()))?;
        if let Some(size_line) = size_line {
            self.count = self.count.or(size_line.check(board.size())?);
        }
        Ok((board, goal))
    }

    /// The board's own goal, after an arrow or a label. `from` is the place after the board.
    fn goal_below(
        &mut self,
        window: Window<'_>,
        from: usize,
        has_start_label: bool,
    ) -> Result<Option<FoundGoal>, NeedMore> {
        let has_own_above = self.unused_goal.take().is_some();
        let is_due = self.goal_place == GoalPlace::Below && !has_own_above;
        let may_have_label = is_due || (self.goal_place == GoalPlace::Unknown && self.boards == 1);
        // Only a label such as "Start:" promises a goal that is worth a wait.
        let is_promised = is_due || (may_have_label && has_start_label);
        let ahead = if is_promised { window } else { window.without_waiting() };
        let next = ahead.skip_gaps(from)?;
        match ahead.kind(next)? {
            Some(ItemKind::Arrow) => {}
            Some(ItemKind::Name(BoardName::Goal)) if may_have_label => {
                self.goal_place = GoalPlace::Below;
            }
            _ if is_due => return Ok(Some(FoundGoal { written: WrittenGoal::Missing, end: from })),
            _ => return Ok(None),
        }
        self.goal_at(window, next + 1).map(Some)
    }

    /// Sets the goal for the boards after it, and tells what is wrong with its place.
    fn set_goal_above(&mut self, goal: WrittenGoal, line: u64) -> Option<Problem> {
        self.goal = Some(goal);
        if self.goal_place == GoalPlace::Unknown {
            self.goal_place = GoalPlace::Above;
            if self.boards > 0 {
                return Some(Problem::GoalLine);
            }
        }
        let earlier = self.unused_goal.replace(line);
        earlier.is_some().then_some(Problem::TwoGoals)
    }

    fn goal_at(&self, window: Window<'_>, from: usize) -> Result<FoundGoal, NeedMore> {
        let start = window.skip_gaps(from)?;
        if let Some(group) = group(window, start, self.size)? {
            return Ok(FoundGoal { written: WrittenGoal::Rows(group.rows.into()), end: group.end });
        }
        Ok(match window.kind(start)? {
            Some(ItemKind::Goal(goal)) => {
                FoundGoal { written: WrittenGoal::Named(goal.clone()), end: start + 1 }
            }
            _ => FoundGoal { written: WrittenGoal::Missing, end: start },
        })
    }
}

struct FoundGoal {
    written: WrittenGoal,
    /// The place after it in the window.
    end: usize,
}

/// A short number that is no board, or has a label such as `Opened:`.
fn is_stray_number(first: &Row, group: &Group) -> bool {
    let is_short_number = matches!(&first.run.cells[..], [cell] if cell.digits <= 4)
        && first.run.problem.is_none()
        && group.rows.len() == 1;
    is_short_number && (first.has_other_label || group.board.is_err())
}
