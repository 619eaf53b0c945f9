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
/// The time for all the searches that only add detail to a verdict.
const PATIENCE: Duration = Duration::from_millis(50);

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
/// [`Verdict::Unknown`], and not an error. A long search starts only if the verdict depends on it. So with
/// [`Reading::any_length`] and no full table, a path that reaches the goal passes with no search.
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
    let format = OutputFormat::default();
    let grader = grader(solver, reading, dialect, &format);
    check_by(solver, board, |truth| grader.grade(board, truth, text))
}

/// As [`check`], but `None` unless the answer is wrong whatever the optimum. It never takes long.
pub fn check_if_wrong(
    solver: &Solver,
    board: &Board,
    text: &str,
    reading: Reading,
) -> Result<Option<Checked>, SolveError> {
    let dialect = Dialect::default();
    let format = OutputFormat::default();
    let grader = grader(solver, reading, &dialect, &format);
    let grade = |truth| grader.grade(board, truth, text);
    let graded = grade(Truth::at_a_glance(solver, board)?);
    // A path that is too long is worth a search, which tells by how much.
    let is_wrong = graded.judgement.failed() && graded.judgement.verdict != Verdict::Suboptimal;
    Ok(is_wrong.then(|| explain_in_haste(solver, board, graded, grade)))
}

#[inline]
fn grader<'a>(
    solver: &'a Solver,
    reading: Reading,
    dialect: &'a Dialect,
    format: &'a OutputFormat,
) -> Grader<'a> {
    let reading = Reading { metric: solver.metric(), ..reading };
    Grader { goal: solver.goal(), reading, dialect, format }
}

/// The verdict for a reply that is null or missing.
pub fn check_missing(solver: &Solver, board: &Board) -> Result<Checked, SolveError> {
    check_by(solver, board, |truth| Graded::unreadable(truth, Doubt::Silence))
}

#[inline]
fn check_by<'t>(
    solver: &Solver,
    board: &Board,
    grade: impl Fn(Truth) -> Graded<'t>,
) -> Result<Checked, SolveError> {
    if !solver.has_full_table() {
        let graded = grade(Truth::at_a_glance(solver, board)?);
        if graded.judgement.passed {
            return Ok(describe(solver, board, &graded));
        }
        if graded.judgement.failed() && !solver.proves_quickly() {
            return Ok(explain_in_haste(solver, board, graded, grade));
        }
    }
    Ok(explain(solver, board, &grade(Truth::of(solver, board)?)))
}

/// For an answer that is known to be wrong. It gets its details only if they are quickly found.
fn explain_in_haste<'t>(
    solver: &Solver,
    board: &Board,
    graded: Graded<'t>,
    grade: impl Fn(Truth) -> Graded<'t>,
) -> Checked {
    let hasty = solver.hasty(PATIENCE);
    match hasty.distance(board) {
        Ok(distance) => explain(&hasty, board, &grade(Truth::Distance(distance))),
        Err(_) => explain(&hasty, board, &graded),
    }
}

/// All that can be said of an answer, with the help of the true distances.
#[inline]
pub(in crate::verify) fn explain(solver: &Solver, board: &Board, graded: &Graded<'_>) -> Checked {
    let mut checked = describe(solver, board, graded);
    let Some(distance) = graded.judgement.optimal_length else { return checked };
    if graded.judgement.verdict == Verdict::Optimal {
        return checked;
    }
    if let Answer::Path { replay, .. } = &graded.answer {
        checked.find_waste(solver, board, distance, replay);
    }
    if !matches!(graded.judgement.verdict, Verdict::DifferentSearch | Verdict::Uncounted) {
        checked.continuation = solver.solve(&checked.turning_point).ok();
    }
    checked
}

/// What can be said of an answer with no search.
#[inline]
fn describe(solver: &Solver, board: &Board, graded: &Graded<'_>) -> Checked {
    let has_lines = graded.text.trim_ascii().contains('\n') && !graded.span.is_empty();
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
        checked.follow(board, replay);
    }
    checked
}

/// Where each legal move starts among the steps of a path, and where the last one ends.
fn move_borders(metric: Metric, replay: &Replay) -> Vec<usize> {
    let mut borders = vec![0];
    let mut made = 0;
    for steps in metric.moves(&replay.moves) {
        made += steps.len();
        if made > replay.legal {
            break;
        }
        borders.push(made);
    }
    borders
}

impl Checked {
    #[inline]
    fn follow(&mut self, board: &Board, replay: &Replay) {
        let mut legal = replay.legal;
        self.turning_point = replay.end.clone();
        // A move of several tiles is legal only as a whole.
        if !self.metric.is_single() {
            let borders = move_borders(self.metric, replay);
            legal = borders.len() - 1;
            self.turning_point = board.after_all(&replay.moves[..borders[legal]]);
        }
        self.legal_moves = Some(legal);
        self.first_illegal_move = (replay.legal < replay.length).then_some(legal + 1);
        self.moves = Some(replay.moves.clone());
        if self.judgement.verdict == Verdict::Optimal {
            self.headway =
                Some(Headway { final_distance: 0, closest_distance: 0, wasted_moves: Vec::new() });
        }
    }

    fn find_waste(&mut self, solver: &Solver, board: &Board, distance: u32, replay: &Replay) {
        let borders = move_borders(self.metric, replay);
        let mut waste = Waste {
            solver,
            steps: &replay.moves,
            borders: &borders,
            searches: 0,
            found: Vec::new(),
            closest: distance,
        };
        let final_distance = waste.find_all(board, distance, &self.turning_point);
        self.first_wasted_move = waste.found.first().copied();
        self.headway = final_distance.map(|final_distance| Headway {
            final_distance,
            closest_distance: waste.closest.min(final_distance),
            wasted_moves: waste.found,
        });
        if let (None, Some(wasted)) = (self.first_illegal_move, self.first_wasted_move) {
            self.turning_point = board.after_all(&replay.moves[..borders[wasted - 1]]);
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
    /// See [`move_borders`].
    borders: &'a [usize],
    searches: usize,
    found: Vec<usize>,
    /// The least distance before a wasted move.
    closest: u32,
}

/// A board on a path.
#[derive(Clone, Copy)]
struct Point {
    /// The moves that lead to it.
    moves: usize,
    distance: u32,
}

impl Waste<'_> {
    /// Returns the distance at the end.
    fn find_all(&mut self, start: &Board, distance: u32, end: &Board) -> Option<u32> {
        let last = Point { moves: self.borders.len() - 1, distance: self.distance(end)? };
        self.find(start, Point { moves: 0, distance }, last)?;
        Some(last.distance)
    }

    /// `board` is that of the first point.
    fn find(&mut self, board: &Board, first: Point, last: Point) -> Option<()> {
        let moves = last.moves - first.moves;
        if first.distance as usize == last.distance as usize + moves {
            return Some(());
        }
        if moves == 1 {
            self.found.push(last.moves);
            self.closest = self.closest.min(first.distance);
            return Some(());
        }
        let half_way = first.moves + moves / 2;
        let reached =
            board.after_all(&self.steps[self.borders[first.moves]..self.borders[half_way]]);
        let middle = Point { moves: half_way, distance: self.distance(&reached)? };
        self.find(board, first, middle)?;
        self.find(&reached, middle, last)
    }

    fn distance(&mut self, board: &Board) -> Option<u32> {
        self.searches += usize::from(!self.solver.has_full_table());
        if self.searches > MOST_SEARCHES {
            return None;
        }
        self.solver.distance(board).ok()
    }
}

/// A text, or the start and end of a long one.
#[inline]
pub(in crate::verify) fn shortened(text: &str) -> String {
    let head = text.floor_char_boundary(QUOTED_ENDS);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(QUOTED_ENDS));
    match tail.saturating_sub(head) {
        0 => text.into(),
        cut => format!("{} [{cut} bytes left out] {}", &text[..head], &text[tail..]),
    }
}
