//! Answering the boards of one batch, for `solve`.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use super::face::{Flags, explain};
use super::inputs::Batch;
use super::output;
use super::solutions::{Printer, Puzzle, SolveFormat, Style, valid_board};
use crate::internal::{Solvers, parallel};
use crate::report::Solution;
use crate::search::Limits;
use crate::text::Record;
use crate::{Board, Method, Metric, Path, ShortPath, SolveError, Solved, Solver, Stop};

/// After so long, a person gets a short path while the search goes on.
const PATIENCE: Duration = Duration::from_millis(1500);

/// What the pictures show of the last board.
#[derive(Default)]
pub(super) struct Drawn {
    pub(super) path: Option<DrawnPath>,
    pub(super) tree: Option<String>,
}

pub(super) struct DrawnPath {
    pub(super) board: Board,
    pub(super) path: Path,
    pub(super) metric: Metric,
}

pub(super) struct Job {
    pub(super) method: Method,
    pub(super) effort: u32,
    /// How many expansions are traced.
    pub(super) expansions: Option<usize>,
    pub(super) lists_trace: bool,
    pub(super) draws_path: bool,
    pub(super) draws_tree: bool,
    pub(super) solvers: Solvers,
    pub(super) style: Style,
    /// Searches that may fill the memory limit take turns, so that it bounds the whole program.
    pub(super) memory_turn: Mutex<()>,
}

/// How a search has ended.
struct Searched {
    answer: Result<Solved, SolveError>,
    /// If it was slow or gave up, a short path.
    short: Option<ShortPath>,
}

impl Job {
    pub(super) fn answer(&self, batch: &Batch, is_first: bool, drawn: &mut Drawn) -> Printer<'_> {
        let mut printer = Printer::new(&self.style, batch, is_first);
        let wants_lookup = self.method == Method::Shortest(None) && !self.draws_path;
        for records in batch.records.chunk_by(Solvers::is_shared) {
            match self.solvers.open(&records[0]) {
                Ok((_, solver)) if wants_lookup && solver.has_full_table() => {
                    self.look_up(&solver, records, &mut printer);
                }
                Ok((_, solver)) => {
                    for record in records {
                        self.search(Puzzle::new(record, &solver), &mut printer, drawn);
                    }
                }
                Err(problem) => {
                    for record in records {
                        printer.problem(record, &explain(&problem));
                    }
                }
            }
        }
        printer
    }

    fn look_up(&self, solver: &Solver, records: &[Record], printer: &mut Printer<'_>) {
        let puzzles = records.iter().map(|record| Puzzle::new(record, solver));
        // A table that cannot be built must not be tried again for every board.
        if self.style.format == SolveFormat::Length && can_read_table(puzzles.clone()) {
            for puzzle in puzzles {
                match solver.distance(puzzle.board) {
                    Ok(length) => printer.length(length),
                    Err(error) => printer.failure(puzzle, &error),
                }
            }
            return;
        }
        printer.prepare_rows(solver, records.len());
        solver.solve_each(records, valid_board, |record, path| {
            let puzzle = Puzzle::new(record, solver);
            match path {
                Ok(path) => printer.path(puzzle, &path),
                Err(error) => printer.failure(puzzle, &error),
            }
        });
    }

    fn search(&self, puzzle: Puzzle<'_>, printer: &mut Printer<'_>, drawn: &mut Drawn) {
        let Puzzle { board, solver, .. } = puzzle;
        let Searched { answer, short } = self.solve(solver, board);
        let path = match &answer {
            Ok(solved) => Some(&solved.path),
            Err(_) => short.as_ref().map(|short| &short.path),
        };
        if self.draws_path
            && let Some(path) = path
        {
            drawn.path = Some(DrawnPath {
                board: board.clone(),
                path: path.clone(),
                metric: solver.metric(),
            });
        }
        let trace = match solver.trace_by(board, &self.method, self.expansions, path) {
            Ok(trace) => trace,
            Err(error) => return printer.failure(puzzle, &error),
        };
        if self.draws_tree
            && let Some(trace) = &trace
        {
            drawn.tree = trace.picture(self.style.notation);
        }
        printer.trace = if self.lists_trace { trace } else { None };
        match (answer, short) {
            (Ok(solved), _) => printer.answer(puzzle, &solved),
            (Err(SolveError::GaveUp(gave_up)), Some(short)) => {
                printer.unproved(puzzle, &gave_up, &short)
            }
            (Err(error), _) => printer.failure(puzzle, &error),
        }
    }

    /// If a search for a shortest path gives up, the formats that have room for it get a short one.
    fn solve(&self, solver: &Solver, board: &Board) -> Searched {
        let stores_boards =
            matches!(&self.method, Method::Search(search, _) if search.algorithm.stores_boards());
        let needs_turn = stores_boards && board.size().cells() > 9;
        let _turn = needs_turn.then(|| parallel::lock(&self.memory_turn));

        let is_proof = matches!(self.method, Method::Shortest(_)) && !solver.has_full_table();
        let mut searched = if is_proof && self.style.format == SolveFormat::Text {
            self.with_short_path_meanwhile(solver, board)
        } else {
            Searched { answer: solver.solve_by(board, &self.method), short: None }
        };
        let has_room = !matches!(self.style.format, SolveFormat::Moves | SolveFormat::Length);
        let has_given_up = matches!(searched.answer, Err(SolveError::GaveUp(_)));
        if is_proof && has_room && has_given_up && searched.short.is_none() {
            searched.short = solver.short_path(board, self.effort).ok();
        }
        searched
    }

    fn with_short_path_meanwhile(&self, solver: &Solver, board: &Board) -> Searched {
        // Nothing is ever sent. The helper learns that the search has ended when the sender is dropped.
        let (running, ended) = mpsc::channel();
        let is_proved = Stop::new();
        let helper = solver.clone().with_limits(Limits::default().with_stop(is_proved.clone()));
        let meanwhile = move || self.show_short_path(&helper, board, &ended);
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, meanwhile);
            let answer = solver.solve_by(board, &self.method);
            if !matches!(answer, Err(SolveError::GaveUp(_))) {
                is_proved.request();
            }
            drop(running);
            let short = match thread {
                Ok(thread) => thread.join().unwrap_or_default(),
                Err(_) => None,
            };
            Searched { answer, short }
        })
    }

    /// Prints a short path if the search keeps a person waiting.
    fn show_short_path(
        &self,
        solver: &Solver,
        board: &Board,
        ended: &Receiver<()>,
    ) -> Option<ShortPath> {
        if ended.recv_timeout(PATIENCE) != Err(RecvTimeoutError::Timeout) {
            return None;
        }
        let short = solver.short_path(board, self.effort).ok()?;
        if ended.try_recv() == Err(TryRecvError::Empty) {
            let so_far =
                Solution::new(board, solver.goal(), &short.clone().into(), self.style.notation);
            let sentence = so_far.sentence(&Flags);
            let _ = output::print(&format!(
                "{board} -> {}\n{sentence}\nStill searching for a shortest path.\n\n",
                so_far.goal
            ));
        }
        Some(short)
    }
}

/// Loads the table with the first solvable board. An unsolvable one needs none.
fn can_read_table<'a>(puzzles: impl Iterator<Item = Puzzle<'a>>) -> bool {
    let mut distances = puzzles.map(|puzzle| puzzle.solver.distance(puzzle.board));
    distances.find(|first| *first != Err(SolveError::Unsolvable)).is_none_or(|first| first.is_ok())
}
