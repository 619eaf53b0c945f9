//! What `solve` and `generate` say of one board.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::Serialize;

use super::rows::{Answering, BadRecord, Labels, Tabular, as_text};
use super::trace::TraceRow;
use super::words::{counted, grouped};
use crate::advice::{Face, Setting};
use crate::search::{Counters, GaveUp};
use crate::text::{Notation, push_number};
use crate::{Board, Goal, Metric, Move, Path, ShortPath, Solved, Solver, Tablebase, Unsolvable};

/// The answer for one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The record's labels.
    #[serde(flatten)]
    pub labels: Labels,
    /// The board.
    pub board: Board,
    /// The goal.
    pub goal: Board,
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// The number of moves, unless it is unsolvable or the search gave up.
    pub length: Option<usize>,
    /// The path, in the notation that was asked for.
    pub moves: Option<String>,
    /// Whether it is proved that no path is shorter.
    pub optimal: bool,
    /// How the length is counted.
    #[serde(skip_serializing_if = "Metric::is_single")]
    pub metric: Metric,
    /// In the multi-tile metric: the path for people.
    #[serde(skip)]
    runs: Option<String>,
    /// The work of any search.
    #[serde(flatten)]
    pub work: Option<Work>,
    /// No path is shorter than this, where the optimum is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    /// Where the search gave up: the length of the shortest path that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_length: Option<usize>,
    /// That path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<String>,
    /// Every optimal path, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// The first expansions, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<TraceRow>>,
    /// Why it is unsolvable.
    #[serde(flatten)]
    pub unreachable: Option<Unreachable>,
}

/// A search's [`Counters`].
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is the counter of its name")]
pub struct Work {
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    pub max_depth: u32,
}

impl From<Counters> for Work {
    fn from(Counters { expanded, generated, max_frontier, max_depth, .. }: Counters) -> Work {
        Work { expanded, generated, max_frontier, max_depth }
    }
}

impl Work {
    /// The four counters in a line.
    pub fn sentence(&self) -> String {
        let [expanded, generated, frontier, depth] =
            [self.expanded, self.generated, self.max_frontier, self.max_depth.into()].map(grouped);
        format!(
            "expanded {expanded}, generated {generated}, greatest frontier {frontier}, greatest depth {depth}"
        )
    }
}

/// Why a board cannot reach its goal, and the ways out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unreachable {
    /// The parity argument.
    pub reason: String,
    /// The pairs of tiles in the opposite order to the goal's.
    pub inversions: usize,
    /// Two tiles whose exchange makes the board solvable.
    pub swap: (u8, u8),
    /// The board after that exchange.
    #[serde(skip)]
    pub swapped: Board,
    /// The usual goals that the board does reach.
    pub reaches: Vec<Goal>,
}

impl Unreachable {
    /// `None` if the board can reach the goal.
    pub fn of(board: &Board, goal: &Board) -> Option<Unreachable> {
        let why = board.why_unsolvable(goal)?;
        let reason = why.to_string();
        let Unsolvable { inversions, swap, swapped, reaches, .. } = why;
        Some(Unreachable { reason, inversions, swap, swapped, reaches })
    }

    /// The explanation. It writes no table, and builds only tiny ones.
    pub fn sentence(&self, board: &Board, face: &dyn Face) -> String {
        static IN_MEMORY: LazyLock<Tablebase> = LazyLock::new(Tablebase::in_memory);
        let reason = &self.reason;
        let (first, second) = self.swap;
        let swapped = &self.swapped;
        let mut text = format!(
            "This board is unsolvable. {reason}\nSwapping tiles {first} and {second} makes it solvable: {swapped}"
        );
        for goal in &self.reaches {
            let small = goal.board(board.size()).ok().filter(|goal| goal.size().cells() <= 9);
            let distance =
                small.and_then(|goal| Solver::new(&IN_MEMORY, &goal).distance(board).ok());
            let length = distance
                .map_or(String::new(), |distance| format!(" in {}", counted(distance, "move")));
            text += &format!(
                "\nAs it is, it reaches {}{length}.",
                face.spell(Setting::Goal, Some(&goal.to_string()))
            );
        }
        text
    }
}

impl Solution {
    fn without_path(board: &Board, goal: &Board) -> Solution {
        Solution {
            labels: Labels::default(),
            board: board.clone(),
            goal: goal.clone(),
            solvable: true,
            length: None,
            moves: None,
            optimal: false,
            metric: Metric::Single,
            runs: None,
            work: None,
            lower_bound: None,
            best_length: None,
            best_moves: None,
            solutions: None,
            trace: None,
            unreachable: None,
        }
    }

    /// A path that is known to be a shortest one.
    #[inline]
    pub fn of_path(board: &Board, goal: &Board, path: &[Move], notation: Notation) -> Solution {
        Solution {
            length: Some(path.len()),
            moves: Some(notation.write(board, path)),
            optimal: true,
            ..Solution::without_path(board, goal)
        }
    }

    /// What some method has found.
    pub fn new(board: &Board, goal: &Board, solved: &Solved, notation: Notation) -> Solution {
        Solution {
            optimal: solved.is_optimal,
            lower_bound: solved.lower_bound,
            work: solved.counters.map(Work::from),
            solutions: solved
                .all
                .as_ref()
                .map(|all| all.iter().map(|path| notation.write(board, path)).collect()),
            ..Solution::of_path(board, goal, &solved.path, notation)
        }
        .in_metric(solved.metric, &solved.path, notation)
    }

    /// The same answer, with its path counted in a metric.
    #[must_use]
    pub fn in_metric(self, metric: Metric, path: &[Move], notation: Notation) -> Solution {
        let runs = (!metric.is_single()).then(|| notation.write_runs(&self.board, path, metric));
        Solution { length: Some(metric.length(path)), metric, runs, ..self }
    }

    /// The same answer of a search that gave up, with the best path that is known.
    #[must_use]
    pub fn with_best(self, short: &ShortPath, notation: Notation) -> Solution {
        Solution {
            best_length: Some(short.path.len()),
            best_moves: Some(notation.write(&self.board, &short.path)),
            ..self
        }
    }

    /// A board that cannot reach the goal.
    pub fn unsolvable(board: &Board, goal: &Board) -> Solution {
        Solution {
            solvable: false,
            unreachable: Unreachable::of(board, goal),
            ..Solution::without_path(board, goal)
        }
    }

    /// A board on which the search gave up.
    pub fn gave_up(board: &Board, goal: &Board, gave_up: &GaveUp) -> Solution {
        Solution {
            work: Some(gave_up.counters.into()),
            lower_bound: Some(gave_up.lower_bound),
            ..Solution::without_path(board, goal)
        }
    }

    /// The answer in words.
    pub fn sentence(&self, face: &dyn Face) -> String {
        let mut text = Vec::new();
        match (&self.unreachable, self.length, &self.solutions) {
            (Some(why), ..) => return why.sentence(&self.board, face) + "\nAnswer: unsolvable",
            (_, None, _) => {
                let least = counted(self.lower_bound.unwrap_or(0), "move");
                text.extend(format!("Unknown: solvable, in at least {least}.").bytes());
                if let Some(length) = self.best_length {
                    text.push(b'\n');
                    Solution::push_length(length, false, &mut text);
                }
            }
            (_, Some(length @ 1..), Some(all)) => {
                return format!(
                    "{} (optimal), {}:\n{}",
                    counted(length, "move"),
                    counted(all.len(), "solution"),
                    all.join("\n")
                );
            }
            (_, Some(length), _) => Solution::push_length(length, self.optimal, &mut text),
        }
        let moves = [&self.runs, &self.moves, &self.best_moves].into_iter().flatten().next();
        let moves = moves.map_or("", String::as_str);
        let mut sentence = format!("{}{moves}", String::from_utf8_lossy(&text));
        if let Some(bound) = self.lower_bound
            && self.length.is_some()
            && !self.optimal
        {
            sentence += &format!("\nlower bound: {bound}");
        }
        sentence
    }

    /// The start of [`Solution::sentence`], which the moves follow. It allocates nothing.
    #[inline]
    pub fn push_length(length: usize, is_optimal: bool, out: &mut Vec<u8>) {
        push_number(length as u64, out);
        out.extend_from_slice(match (length, is_optimal) {
            (0, _) => b" moves: already solved",
            (1, true) => b" move (optimal): ",
            (1, false) => b" move (not proved shortest): ",
            (_, true) => b" moves (optimal): ",
            (_, false) => b" moves (not proved shortest): ",
        });
    }
}

#[derive(Default, Serialize)]
struct CsvRow<'a> {
    id: Cow<'a, str>,
    name: Cow<'a, str>,
    board: Option<&'a Board>,
    goal: Option<&'a Board>,
    solvable: Option<bool>,
    length: Option<usize>,
    moves: Option<&'a str>,
    optimal: Option<bool>,
    expanded: Option<u64>,
    generated: Option<u64>,
    max_frontier: Option<u64>,
    max_depth: Option<u32>,
    lower_bound: Option<u32>,
    line: Option<u64>,
    error: Cow<'a, str>,
    best_length: Option<usize>,
    best_moves: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<Metric>,
}

impl Solution {
    fn cells(&self) -> CsvRow<'_> {
        let [id, name] = self.labels.cells();
        CsvRow {
            id,
            name,
            board: Some(&self.board),
            goal: Some(&self.goal),
            solvable: Some(self.solvable),
            length: self.length,
            moves: self.moves.as_deref(),
            optimal: Some(self.optimal),
            expanded: self.work.map(|work| work.expanded),
            generated: self.work.map(|work| work.generated),
            max_frontier: self.work.map(|work| work.max_frontier),
            max_depth: self.work.map(|work| work.max_depth),
            lower_bound: self.lower_bound,
            best_length: self.best_length,
            best_moves: self.best_moves.as_deref(),
            ..CsvRow::default()
        }
    }
}

fn bad_cells(bad: &BadRecord) -> CsvRow<'_> {
    let [id, name] = bad.labels.cells();
    CsvRow { id, name, line: Some(bad.line), error: as_text(&bad.error), ..CsvRow::default() }
}

impl Tabular for Solution {
    fn csv_row(&self) -> impl Serialize {
        self.cells()
    }
}

impl Answering for Solution {
    fn bad_csv_row(bad: &BadRecord) -> impl Serialize {
        bad_cells(bad)
    }
}

/// An answer in the multi-tile metric. Its row of CSV says so in a last column, which `check` reads.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WithMetric<'a>(pub &'a Solution);

impl Tabular for WithMetric<'_> {
    fn csv_row(&self) -> impl Serialize {
        CsvRow { metric: Some(Metric::Multi), ..self.0.cells() }
    }
}

impl Answering for WithMetric<'_> {
    fn bad_csv_row(bad: &BadRecord) -> impl Serialize {
        CsvRow { metric: Some(Metric::Multi), ..bad_cells(bad) }
    }
}

/// A generated board with its answer key.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in a `Solution`")]
pub struct KeyRow {
    pub board: Board,
    pub goal: Board,
    pub solvable: bool,
    pub length: Option<usize>,
    pub moves: Option<String>,
}

impl KeyRow {
    /// A board, with a shortest path if one is known.
    pub fn new(board: Board, solver: &Solver, path: Option<&Path>, notation: Notation) -> KeyRow {
        let goal = solver.goal();
        let metric = solver.metric();
        let (length, moves) =
            path.map(|path| (metric.length(path), notation.write(&board, path))).unzip();
        KeyRow {
            solvable: path.is_some() || board.can_reach(goal),
            board,
            goal: goal.clone(),
            length,
            moves,
        }
    }
}

impl Tabular for KeyRow {}
