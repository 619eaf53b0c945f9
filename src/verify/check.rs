//! One answer, judged and explained.

use std::time::Duration;

use super::grader::{Graded, Grader};
use super::judge::{Judgement, Reading, Truth, Verdict};
use super::matching::{Difference, Match};
use super::output_format::OutputFormat;
use crate::text::{Answer, Dialect, Doubt, Replay};
use crate::{Board, Move, Path, SolveError, Solver};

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
    /// The first move that leads away from the goal.
    pub first_wasted_move: Option<usize>,
    /// The board just before the illegal move, else the wasted one; or where a short path stops.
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
    /// Each move that led away from the goal.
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
    let format = &OutputFormat::default();
    let grader = Grader { goal: solver.goal(), reading, dialect, format };
    check_by(solver, board, |truth| grader.grade(board, truth, text))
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
    if !solver.proves_quickly() {
        let graded = grade(Truth::at_a_glance(solver, board)?);
        if graded.judgement.failed() && graded.judgement.verdict != Verdict::Suboptimal {
            let hasty = solver.hasty(PATIENCE);
            let distance = hasty.distance(board).ok();
            let graded = distance.map_or(graded, |distance| grade(Truth::Distance(distance)));
            return Ok(explain(&hasty, board, &graded));
        }
    }
    Ok(explain(solver, board, &grade(Truth::of(solver, board)?)))
}

pub(super) fn explain(solver: &Solver, board: &Board, graded: &Graded<'_>) -> Checked {
    let has_lines = graded.text.trim().contains('\n') && !graded.span.is_empty();
    let mut checked = Checked {
        judgement: graded.judgement,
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
    let is_right = matches!(graded.judgement.verdict, Verdict::Optimal | Verdict::DifferentSearch);
    if graded.judgement.optimal_length.is_some() && !is_right {
        checked.continuation = solver.solve(&checked.turning_point).ok();
    }
    checked
}

impl Checked {
    fn follow(&mut self, solver: &Solver, board: &Board, replay: &Replay) {
        let legal = &replay.moves[..replay.legal];
        self.legal_moves = Some(replay.legal);
        self.first_illegal_move = (replay.legal < replay.length).then_some(replay.legal + 1);
        if let Some(distance) = self.judgement.optimal_length {
            let mut waste = Waste { solver, moves: legal, searches: 0, found: Vec::new() };
            let is_whole = self.judgement.verdict == Verdict::Optimal
                || waste.find_all(board, distance, &replay.end).is_some();
            self.first_wasted_move = waste.found.first().copied();
            self.headway = is_whole.then(|| Headway::new(distance, legal.len(), waste.found));
        }
        self.turning_point = match (self.first_illegal_move, self.first_wasted_move) {
            (None, Some(wasted)) => board.after_all(&legal[..wasted - 1]),
            _ => replay.end.clone(),
        };
        self.moves = Some(replay.moves.clone());
    }
}

impl Headway {
    fn new(start: u32, moves: usize, wasted_moves: Vec<usize>) -> Headway {
        // Every move changes the distance by one.
        let distance_after =
            |made: usize, wasted: usize| (start as usize + 2 * wasted - made) as u32;
        let final_distance = distance_after(moves, wasted_moves.len());
        let turns = wasted_moves
            .iter()
            .enumerate()
            .map(|(earlier, &wasted)| distance_after(wasted - 1, earlier));
        Headway {
            final_distance,
            closest_distance: turns.fold(final_distance, u32::min),
            wasted_moves,
        }
    }
}

/// Finds the wasted moves by bisection: a stretch has none if it gains as much as it is long.
struct Waste<'a> {
    solver: &'a Solver,
    moves: &'a [Move],
    searches: usize,
    found: Vec<usize>,
}

impl Waste<'_> {
    fn find_all(&mut self, start: &Board, distance: u32, end: &Board) -> Option<()> {
        let last = self.distance(end)?;
        self.find(start, 0..self.moves.len(), (distance, last))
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
            return Some(());
        }
        let middle = stretch.start + stretch.len() / 2;
        let board = start.after_all(&self.moves[stretch.start..middle]);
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
pub(super) fn shortened(text: &str) -> String {
    let (head, tail) = (
        text.floor_char_boundary(QUOTED_ENDS),
        text.ceil_char_boundary(text.len().saturating_sub(QUOTED_ENDS)),
    );
    match tail.saturating_sub(head) {
        0 => text.into(),
        cut => format!("{} [{cut} bytes left out] {}", &text[..head], &text[tail..]),
    }
}
