//! One answer, judged and explained.

use std::time::Duration;

use super::grader::{Graded, Grader};
use super::matching::{Difference, Match};
use super::output_format::OutputFormat;
use super::verdict::{Judgement, Reading, Truth, Verdict};
use crate::text::{Answer, Dialect, Doubt, Replay};
use crate::{Board, Metric, Move, Path, SolveError, Solver};

/// Without a full table each distance is a search, and only so many are spent on one path.
const MOST_SEARCHES: usize = 256;
/// The time for a search that only adds detail to a verdict.
const PATIENCE: Duration = Duration::from_millis(200);

/// The characters kept from each end of a long text.
const QUOTED_ENDS: usize = 400;

/// A judgement, and where the answer went wrong. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict.
    pub judgement: Judgement,
    /// How moves are counted.
    pub metric: Metric,
    /// The text that was taken as the answer or, for an unreadable one, that caused the doubt.
    pub read: String,
    /// Why it is unreadable.
    pub doubt: Option<Doubt>,
    /// The line of that text, if the answer has several.
    pub line: Option<usize>,
    /// Of two answers that disagree, the earlier one.
    pub other_answer: Option<String>,
    /// The search that the answer had to match, and where it does not.
    pub difference: Option<(Match, Difference)>,
    /// The blank's moves in the path. Tiles and boards give none from an illegal one on.
    pub moves: Option<Path>,
    /// How many moves were made before any illegal one.
    pub legal_moves: Option<usize>,
    /// How near those came to the goal, if the distances are within reach.
    pub headway: Option<Headway>,
    /// The length that was stated beside a path.
    pub claimed_length: Option<u64>,
    /// The first move that cannot be made.
    pub first_illegal_move: Option<usize>,
    /// The first move that does not lead nearer to the goal.
    pub first_wasted_move: Option<usize>,
    /// The board just before the illegal move, else the wasted one; or where a short path stops. For a long
    /// path whose wasted moves are out of reach, it is the start.
    pub turning_point: Board,
    /// A shortest path from there, if the answer was not optimal and one is within reach.
    pub continuation: Option<Path>,
}

/// What the legal part of a path achieved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Headway {
    /// The distance from the goal at its end.
    pub final_distance: u32,
    /// The least distance on the way, the start's included.
    pub closest_distance: u32,
    /// Each move that did not lead nearer to the goal.
    pub wasted_moves: Vec<usize>,
}

/// Judges the text of an answer by replaying it, so any of the optimal paths is accepted.
///
/// An empty text is an empty path. A search that gives up makes the verdict [`Verdict::Valid`] or
/// [`Verdict::Unknown`], and not an error.
pub fn check(
    solver: &Solver,
    board: &Board,
    text: &str,
    reading: Reading,
) -> Result<Checked, SolveError> {
    check_with(solver, board, text, reading, &Dialect::default())
}

/// As [`check`], for an answer that a pattern must pick out or that has its own words for moves.
pub fn check_with(
    solver: &Solver,
    board: &Board,
    text: &str,
    reading: Reading,
    dialect: &Dialect,
) -> Result<Checked, SolveError> {
    check_by(solver, board, grading(solver, board, text, reading, dialect))
}

/// As [`check`], but `None` unless the answer is wrong whatever the optimum. It never takes long.
pub fn check_if_wrong(
    solver: &Solver,
    board: &Board,
    text: &str,
    reading: Reading,
) -> Result<Option<Checked>, SolveError> {
    explain_if_wrong(solver, board, &grading(solver, board, text, reading, &Dialect::default()))
}

fn grading<'t>(
    solver: &Solver,
    board: &Board,
    text: &'t str,
    reading: Reading,
    dialect: &Dialect,
) -> impl Fn(Truth) -> Graded<'t> {
    let (format, reading) =
        (OutputFormat::default(), Reading { metric: solver.metric(), ..reading });
    move |truth| {
        Grader { goal: solver.goal(), reading, dialect, format: &format }.grade(board, truth, text)
    }
}

/// The verdict for a reply that is null or missing.
pub fn check_missing(solver: &Solver, board: &Board) -> Result<Checked, SolveError> {
    check_by(solver, board, |truth| Graded::unreadable(truth, Doubt::Silence))
}

/// On a large board, an answer that is wrong whatever the optimum does not wait for a proof.
fn check_by<'t>(
    solver: &Solver,
    board: &Board,
    grade: impl Fn(Truth) -> Graded<'t>,
) -> Result<Checked, SolveError> {
    if !solver.proves_quickly()
        && let Some(checked) = explain_if_wrong(solver, board, &grade)?
    {
        return Ok(checked);
    }
    Ok(explain(solver, board, &grade(Truth::of(solver, board)?)))
}

fn explain_if_wrong<'t>(
    solver: &Solver,
    board: &Board,
    grade: &impl Fn(Truth) -> Graded<'t>,
) -> Result<Option<Checked>, SolveError> {
    let graded = grade(Truth::at_a_glance(solver, board)?);
    if !graded.judgement.failed() || graded.judgement.verdict == Verdict::Suboptimal {
        return Ok(None);
    }
    let hasty = solver.hasty(PATIENCE);
    let graded = hasty.distance(board).map_or(graded, |distance| grade(Truth::Distance(distance)));
    Ok(Some(explain(&hasty, board, &graded)))
}

pub(in crate::verify) fn explain(solver: &Solver, board: &Board, graded: &Graded<'_>) -> Checked {
    let has_lines = graded.text.trim().contains('\n') && !graded.span.is_empty();
    let mut checked = Checked {
        judgement: graded.judgement,
        metric: solver.metric(),
        read: shortened(graded.read()),
        doubt: graded.doubt,
        line: has_lines.then(|| 1 + graded.text[..graded.span.start].matches('\n').count()),
        other_answer: graded.other.clone().map(|span| shortened(graded.text[span].trim())),
        difference: graded.difference,
        moves: None,
        legal_moves: None,
        headway: None,
        claimed_length: None,
        first_illegal_move: None,
        first_wasted_move: None,
        turning_point: board.clone(),
        continuation: None,
    };
    if let Answer::Path { replay, claimed } = &graded.answer {
        checked.claimed_length = *claimed;
        checked.follow(solver, board, replay);
    }
    let is_right = matches!(
        graded.judgement.verdict,
        Verdict::Optimal | Verdict::DifferentSearch | Verdict::Uncounted
    );
    if graded.judgement.optimal_length.is_some() && !is_right {
        checked.continuation = solver.solve(&checked.turning_point).ok();
    }
    checked
}

impl Checked {
    fn follow(&mut self, solver: &Solver, board: &Board, replay: &Replay) {
        // The number of steps that have been made before each legal move, and after the last.
        let ends = self.metric.moves(&replay.moves).scan(0, |made, steps| {
            *made += steps.len();
            Some(*made).filter(|&made| made <= replay.legal)
        });
        let marks: Vec<_> = [0].into_iter().chain(ends).collect();
        let legal = marks.len() - 1;
        let after = |moves: usize| board.after_all(&replay.moves[..marks[moves]]);
        self.legal_moves = Some(legal);
        self.first_illegal_move = (replay.legal < replay.length).then_some(legal + 1);
        self.turning_point = after(legal);
        self.moves = Some(replay.moves.clone());
        let Some(distance) = self.judgement.optimal_length else { return };

        let mut waste = Waste {
            solver,
            steps: &replay.moves,
            marks: &marks,
            searches: 0,
            found: Vec::new(),
            closest: distance,
        };
        let final_distance = match self.judgement.verdict {
            Verdict::Optimal => Some(0),
            _ => waste.find_all(board, distance, &self.turning_point),
        };
        self.first_wasted_move = waste.found.first().copied();
        self.headway = final_distance.map(|final_distance| Headway {
            final_distance,
            closest_distance: waste.closest.min(final_distance),
            wasted_moves: waste.found,
        });
        if let (None, Some(wasted)) = (self.first_illegal_move, self.first_wasted_move) {
            self.turning_point = after(wasted - 1);
        } else if self.judgement.verdict == Verdict::Suboptimal {
            // The wasted moves are out of reach, so a better path has to start from the beginning.
            self.turning_point = board.clone();
        }
    }

    /// The blank's steps in the legal moves.
    pub fn legal_steps(&self) -> Option<&[Move]> {
        let steps = self.moves.as_ref()?;
        Some(&steps[..self.metric.moves(steps).take(self.legal_moves?).map(<[Move]>::len).sum()])
    }
}

/// Finds the wasted moves by bisection: a stretch has none if it gains as much as it is long.
struct Waste<'a> {
    solver: &'a Solver,
    steps: &'a [Move],
    /// Where each move starts among the steps, and where the last one ends.
    marks: &'a [usize],
    searches: usize,
    found: Vec<usize>,
    /// The least distance before a wasted move.
    closest: u32,
}

impl Waste<'_> {
    /// Returns the distance at the end.
    fn find_all(&mut self, start: &Board, distance: u32, end: &Board) -> Option<u32> {
        let last = self.distance(end)?;
        self.find(start, 0..self.marks.len() - 1, (distance, last)).map(|()| last)
    }

    fn find(
        &mut self,
        start: &Board,
        stretch: std::ops::Range<usize>,
        (first, last): (u32, u32),
    ) -> Option<()> {
        if first as usize == last as usize + stretch.len() {
            return Some(());
        } else if stretch.len() == 1 {
            self.found.push(stretch.end);
            self.closest = self.closest.min(first);
            return Some(());
        }
        let middle = stretch.start + stretch.len() / 2;
        let board = start.after_all(&self.steps[self.marks[stretch.start]..self.marks[middle]]);
        let distance = self.distance(&board)?;
        self.find(start, stretch.start..middle, (first, distance))?;
        self.find(&board, middle..stretch.end, (distance, last))
    }

    fn distance(&mut self, board: &Board) -> Option<u32> {
        self.searches += usize::from(!self.solver.has_full_table());
        (self.searches <= MOST_SEARCHES).then(|| self.solver.distance(board).ok())?
    }
}

/// A text, or the start and end of a long one.
pub(in crate::verify) fn shortened(text: &str) -> String {
    let (head, tail) = (
        text.floor_char_boundary(QUOTED_ENDS),
        text.ceil_char_boundary(text.len().saturating_sub(QUOTED_ENDS)),
    );
    match tail.saturating_sub(head) {
        0 => text.into(),
        cut => format!("{} [{cut} bytes left out] {}", &text[..head], &text[tail..]),
    }
}
