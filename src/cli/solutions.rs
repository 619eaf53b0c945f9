//! What `solve` prints for each board, in each format.

use std::sync::Arc;

use super::face::{Flags, explain, explain_giving_up};
use super::inputs::{Batch, Origin};
use super::output::{Format, Page};
use super::row_template::RowTemplate;
use super::status::Status;
use crate::internal::{BadRecord, WithMetric, panels, push_number};
use crate::report::{Canvas, Labels, Solution};
use crate::search::{GaveUp, Trace};
use crate::text::{Notation, Record};
use crate::{Board, Path, ShortPath, SolveError, Solved, Solver};

/// A template for rows takes as long to make as a few of them take without it.
const FEWEST_FOR_TEMPLATE: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum SolveFormat {
    /// For people
    #[default]
    Text,
    /// A line a board: the path (empty if solved already), unsolvable, error or unknown
    Moves,
    /// A line a board: the number of moves, -1 if unsolvable, error or unknown
    Length,
    /// One object a line
    Json,
    /// A header, then rows
    Csv,
}

pub(super) struct Style {
    pub(super) format: SolveFormat,
    pub(super) notation: Notation,
    /// Whether one of the classic searches was asked for.
    pub(super) is_classic: bool,
    /// Whether CSV has a last column that names the metric.
    pub(super) has_metric_column: bool,
    /// Present if the boards on the way are drawn.
    pub(super) canvas: Option<Canvas>,
}

/// A valid record, and its solver.
#[derive(Clone, Copy)]
pub(super) struct Puzzle<'a> {
    record: &'a Record,
    pub(super) board: &'a Board,
    pub(super) solver: &'a Solver,
}

impl<'a> Puzzle<'a> {
    #[inline]
    pub(super) fn new(record: &'a Record, solver: &'a Solver) -> Puzzle<'a> {
        Puzzle { record, board: valid_board(record), solver }
    }
}

/// The board of a record for which a solver has been found.
#[inline]
pub(super) fn valid_board(record: &Record) -> &Board {
    let Ok(board) = &record.board else { unreachable!("only a valid record has a solver") };
    board
}

/// The output for one batch.
pub(super) struct Printer<'a> {
    style: &'a Style,
    origin: Arc<Origin>,
    pub(super) page: Page,
    /// For standard error.
    pub(super) messages: String,
    pub(super) status: Status,
    pub(super) has_path: bool,
    /// The trace that goes with the next answer.
    pub(super) trace: Option<Trace>,
    template: Option<RowTemplate>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(style: &'a Style, batch: &Batch, is_first: bool) -> Printer<'a> {
        // The second value is about the length of a 3x3 board's answer.
        let (format, bytes) = match style.format {
            SolveFormat::Json => (Format::Json, 160),
            SolveFormat::Csv => (Format::Csv, 100),
            SolveFormat::Text => (Format::Text, 100),
            SolveFormat::Moves | SolveFormat::Length => (Format::Text, 32),
        };
        let mut page = Page::new(format, is_first);
        page.bytes.reserve(bytes * batch.records.len());
        Printer {
            style,
            origin: batch.origin.clone(),
            page,
            messages: String::new(),
            status: Status::Yes,
            has_path: false,
            trace: None,
            template: None,
        }
    }

    /// Says that so many calls of [`Printer::path`] follow, all for one solver.
    pub(super) fn prepare_rows(&mut self, solver: &Solver, count: usize) {
        let has_rows = self.page.format != Format::Text && !self.style.has_metric_column;
        let is_worth_it = has_rows && solver.metric().is_single() && count >= FEWEST_FOR_TEMPLATE;
        self.template = is_worth_it.then(|| RowTemplate::new(self.page.format, solver.goal()));
    }

    /// A record that could not be tried.
    pub(super) fn problem(&mut self, record: &Record, problem: &str) {
        self.complain(record, problem, Status::Trouble);
        let row = || BadRecord::new(record, problem);
        match self.style.format {
            SolveFormat::Text => {}
            SolveFormat::Moves | SolveFormat::Length => self.page.line("error"),
            _ if self.style.has_metric_column => self.page.bad_row::<WithMetric<'_>>(&row()),
            SolveFormat::Json | SolveFormat::Csv => self.page.bad_row::<Solution>(&row()),
        }
    }

    /// The answer in the `length` format, which needs no path.
    #[inline]
    pub(super) fn length(&mut self, length: u32) {
        push_number(length.into(), &mut self.page.bytes);
        self.page.bytes.push(b'\n');
    }

    /// A shortest path from a table. The usual cases need none of the allocations of a report.
    #[inline(always)]
    pub(super) fn path(&mut self, puzzle: Puzzle<'_>, path: &Path) {
        let notation = self.style.notation;
        let metric = puzzle.solver.metric();
        match self.style.format {
            SolveFormat::Length => self.length(metric.length(path) as u32),
            SolveFormat::Moves => {
                notation.push_path(puzzle.board, path, &mut self.page.bytes);
                self.page.bytes.push(b'\n');
            }
            SolveFormat::Text if self.style.canvas.is_none() && metric.is_single() => {
                let out = &mut self.page.bytes;
                heading(puzzle, out);
                Solution::push_length(path.len(), true, out);
                notation.push_path(puzzle.board, path, out);
                out.extend_from_slice(b"\n\n");
                self.has_path |= !path.is_empty();
            }
            _ => self.path_as_row(puzzle, path),
        }
    }

    fn path_as_row(&mut self, puzzle: Puzzle<'_>, path: &Path) {
        let Puzzle { record, board, solver } = puzzle;
        let notation = self.style.notation;
        if let Some(template) = &self.template
            && !self.page.needs_header()
            && !Labels::are_in(record)
        {
            return template.push(board, path, notation, &mut self.page.bytes);
        }
        let solution = Solution::of_path(board, solver.goal(), path, notation);
        self.report(
            puzzle,
            solution.in_metric(solver.metric(), path, notation),
            std::slice::from_ref(path),
        );
    }

    pub(super) fn answer(&mut self, puzzle: Puzzle<'_>, solved: &Solved) {
        let paths = solved.all.as_deref().unwrap_or(std::slice::from_ref(&solved.path));
        match self.style.format {
            SolveFormat::Length => self.length(solved.metric.length(&solved.path) as u32),
            SolveFormat::Moves => {
                for path in paths {
                    self.path(puzzle, path);
                }
            }
            _ => {
                let solution =
                    Solution::new(puzzle.board, puzzle.solver.goal(), solved, self.style.notation);
                self.report(puzzle, solution, paths);
            }
        }
    }

    /// The search gave up, and this is the best path that is known.
    pub(super) fn unproved(&mut self, puzzle: Puzzle<'_>, gave_up: &GaveUp, short: &ShortPath) {
        let goal = puzzle.solver.goal();
        self.complain(puzzle.record, &explain_giving_up(gave_up, goal), Status::GaveUp);
        let solution =
            Solution::gave_up(puzzle.board, goal, gave_up).with_best(short, self.style.notation);
        self.report(puzzle, solution, std::slice::from_ref(&short.path));
    }

    #[inline(never)]
    pub(super) fn failure(&mut self, puzzle: Puzzle<'_>, error: &SolveError) {
        match error {
            SolveError::Unsolvable => self.unsolvable(puzzle),
            SolveError::GaveUp(gave_up) => self.gave_up(puzzle, gave_up),
            other => self.problem(puzzle.record, &explain(other)),
        }
    }

    fn unsolvable(&mut self, puzzle: Puzzle<'_>) {
        self.status = self.status.max(Status::No);
        match self.style.format {
            SolveFormat::Moves => self.page.bytes.extend(b"unsolvable\n"),
            SolveFormat::Length => self.page.bytes.extend(b"-1\n"),
            _ => self.report(puzzle, Solution::unsolvable(puzzle.board, puzzle.solver.goal()), &[]),
        }
    }

    fn gave_up(&mut self, puzzle: Puzzle<'_>, gave_up: &GaveUp) {
        let goal = puzzle.solver.goal();
        let problem =
            if self.style.is_classic { explain(gave_up) } else { explain_giving_up(gave_up, goal) };
        self.complain(puzzle.record, &problem, Status::GaveUp);
        match self.style.format {
            SolveFormat::Moves | SolveFormat::Length => self.page.line("unknown"),
            _ => self.report(puzzle, Solution::gave_up(puzzle.board, goal, gave_up), &[]),
        }
    }

    fn complain(&mut self, record: &Record, problem: &str, status: Status) {
        self.status = self.status.max(status);
        self.messages += &format!("tilebase: {}\n", self.origin.blame(record, problem));
    }

    fn report(&mut self, puzzle: Puzzle<'_>, mut solution: Solution, paths: &[Path]) {
        solution.labels = Labels::of(puzzle.record);
        match self.page.format {
            Format::Text => self.text(puzzle, &solution, paths),
            Format::Json => {
                solution.trace = self.trace.take().map(|trace| trace.rows(self.style.notation));
                self.page.row(&solution);
            }
            Format::Csv => {
                let Some(all) = solution.solutions.take() else { return self.csv_row(&solution) };
                for moves in all {
                    solution.moves = Some(moves);
                    self.csv_row(&solution);
                }
            }
        }
    }

    fn csv_row(&mut self, solution: &Solution) {
        if self.style.has_metric_column {
            self.page.row(&WithMetric(solution))
        } else {
            self.page.row(solution)
        }
    }

    fn text(&mut self, puzzle: Puzzle<'_>, solution: &Solution, paths: &[Path]) {
        let notation = self.style.notation;
        heading(puzzle, &mut self.page.bytes);
        if let Some(trace) = self.trace.take() {
            self.page.line(trace.text(notation) + "\n");
        }
        for path in paths.iter().filter(|path| !path.is_empty()) {
            if let Some(canvas) = self.style.canvas {
                canvas.draw(
                    panels(puzzle.board, path, notation, puzzle.solver.metric()),
                    &mut self.page.bytes,
                );
            }
            self.has_path = true;
        }
        self.page.line(solution.sentence(&Flags));
        if let Some(work) = solution.work
            && !paths.is_empty()
        {
            self.page.line(work.sentence());
        }
        self.page.bytes.push(b'\n');
    }
}

#[inline]
fn heading(puzzle: Puzzle<'_>, out: &mut Vec<u8>) {
    if puzzle.record.fields.is_some() {
        out.extend(Labels::of(puzzle.record).prefix().bytes());
    }
    puzzle.board.push(out);
    out.extend(b" -> ");
    puzzle.solver.goal().push(out);
    out.push(b'\n');
}
