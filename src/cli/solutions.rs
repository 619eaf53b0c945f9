//! What `solve` prints for each board, in each format.

use std::io::Write;
use std::sync::Arc;

use super::face::{Flags, explain, explain_giving_up};
use super::inputs::{Batch, Origin};
use super::output::{Format, Page};
use super::status::Status;
use crate::report::{BadRecord, Canvas, Labels, Solution, panels};
use crate::search::{GaveUp, Trace};
use crate::text::{Notation, Record};
use crate::{Board, Metric, Path, ShortPath, SolveError, Solved};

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
    pub(super) metric: Metric,
    /// Whether one of the classic searches was asked for.
    pub(super) is_classic: bool,
    /// Present if the boards on the way are drawn.
    pub(super) canvas: Option<Canvas>,
}

/// The output for one batch.
pub(super) struct Printer<'a> {
    style: &'a Style,
    origin: Arc<Origin>,
    pub(super) page: Page,
    /// For standard error.
    pub(super) messages: String,
    pub(super) status: Status,
    pub(super) any_path: bool,
    /// The trace that goes with the next answer.
    pub(super) trace: Option<Trace>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(style: &'a Style, batch: &Batch, is_first: bool) -> Printer<'a> {
        let format = match style.format {
            SolveFormat::Json => Format::Json,
            SolveFormat::Csv => Format::Csv,
            _ => Format::Text,
        };
        let mut page = Page::new(format, is_first);
        page.bytes.reserve(32 * batch.records.len());
        Printer {
            style,
            origin: batch.origin.clone(),
            page,
            messages: String::new(),
            status: Status::Yes,
            any_path: false,
            trace: None,
        }
    }

    /// A record that could not be tried.
    pub(super) fn problem(&mut self, record: &Record, problem: &str) {
        self.complain(record, problem, Status::Trouble);
        match self.style.format {
            SolveFormat::Text => {}
            SolveFormat::Moves | SolveFormat::Length => self.page.line("error"),
            SolveFormat::Json | SolveFormat::Csv => {
                self.page.bad_row::<Solution>(&BadRecord::new(record, problem))
            }
        }
    }

    /// The answer in the `length` format, which needs no path.
    #[inline]
    pub(super) fn length(&mut self, length: u32) {
        match length {
            0..100 => self.page.bytes.extend(
                [length / 10, length % 10]
                    .map(|digit| b'0' + digit as u8)
                    .into_iter()
                    .skip(usize::from(length < 10))
                    .chain([b'\n']),
            ),
            _ => self.page.line(length),
        }
    }

    /// A shortest path from a table. The usual formats need none of the allocations of a report.
    #[inline]
    pub(super) fn path(&mut self, record: &Record, board: &Board, goal: &Board, path: Path) {
        let (&Style { notation, metric, .. }, out) = (self.style, &mut self.page.bytes);
        match self.style.format {
            SolveFormat::Length => self.length(metric.length(&path) as u32),
            SolveFormat::Moves => {
                notation.push(board, &path, out);
                out.push(b'\n');
            }
            SolveFormat::Text if self.style.canvas.is_none() && metric.is_single() => {
                heading(record, board, goal, out);
                Solution::push_length(path.len(), true, out);
                notation.push(board, &path, out);
                out.extend_from_slice(b"\n\n");
                self.any_path |= !path.is_empty();
            }
            _ => {
                let solution = Solution::of_path(board, goal, &path, notation);
                self.report(record, solution.in_metric(metric, &path, notation), &[path])
            }
        }
    }

    pub(super) fn answer(&mut self, record: &Record, board: &Board, goal: &Board, solved: Solved) {
        let paths = solved.all.as_deref().unwrap_or(std::slice::from_ref(&solved.path));
        match self.style.format {
            SolveFormat::Length => self.length(solved.metric.length(&solved.path) as u32),
            SolveFormat::Moves => {
                paths.iter().for_each(|path| self.path(record, board, goal, path.clone()))
            }
            _ => {
                self.report(record, Solution::new(board, goal, &solved, self.style.notation), paths)
            }
        }
    }

    /// The search gave up, and this is the best path that is known.
    pub(super) fn unproved(
        &mut self,
        record: &Record,
        board: &Board,
        goal: &Board,
        gave_up: &GaveUp,
        short: &ShortPath,
    ) {
        self.complain(record, &explain_giving_up(gave_up, goal), Status::GaveUp);
        let solution =
            Solution::gave_up(board, goal, gave_up).with_best(short, self.style.notation);
        self.report(record, solution, std::slice::from_ref(&short.path));
    }

    pub(super) fn failure(
        &mut self,
        record: &Record,
        board: &Board,
        goal: &Board,
        error: &SolveError,
    ) {
        let gave_up = match error {
            SolveError::Unsolvable => None,
            SolveError::GaveUp(gave_up) => Some(gave_up),
            other => return self.problem(record, &explain(other)),
        };
        match gave_up {
            Some(gave_up) if self.style.is_classic => {
                self.complain(record, &explain(gave_up), Status::GaveUp)
            }
            Some(gave_up) => {
                self.complain(record, &explain_giving_up(gave_up, goal), Status::GaveUp)
            }
            None => self.status = self.status.max(Status::No),
        }
        match (self.style.format, gave_up) {
            (SolveFormat::Moves | SolveFormat::Length, Some(_)) => self.page.line("unknown"),
            (SolveFormat::Moves, None) => self.page.line("unsolvable"),
            (SolveFormat::Length, None) => self.page.line("-1"),
            (_, Some(gave_up)) => self.report(record, Solution::gave_up(board, goal, gave_up), &[]),
            (_, None) => self.report(record, Solution::unsolvable(board, goal), &[]),
        }
    }

    fn complain(&mut self, record: &Record, problem: &str, status: Status) {
        self.status = self.status.max(status);
        self.messages += &format!("tilebase: {}\n", self.origin.blame(record, problem));
    }

    fn report(&mut self, record: &Record, mut solution: Solution, paths: &[Path]) {
        solution.labels = Labels::of(record);
        if self.style.format == SolveFormat::Json {
            solution.trace = self.trace.take().map(|trace| trace.rows(self.style.notation));
        }
        match (
            self.style.format,
            solution.solutions.take_if(|_| self.style.format == SolveFormat::Csv),
        ) {
            (SolveFormat::Text, _) => self.text(record, &solution, paths),
            (_, None) => self.page.row(&solution),
            (_, Some(all)) => all.into_iter().for_each(|moves| {
                solution.moves = Some(moves);
                self.page.row(&solution);
            }),
        }
    }

    fn text(&mut self, record: &Record, solution: &Solution, paths: &[Path]) {
        let (board, out) = (&solution.board, &mut self.page.bytes);
        heading(record, board, &solution.goal, out);
        if let Some(trace) = self.trace.take() {
            let _ = writeln!(out, "{}\n", trace.text(self.style.notation));
        }
        for path in paths.iter().filter(|path| !path.is_empty()) {
            self.style.canvas.inspect(|canvas| {
                canvas.draw(panels(board, path, self.style.notation, self.style.metric), out)
            });
            self.any_path = true;
        }
        let _ = writeln!(out, "{}", solution.sentence(&Flags));
        solution.work.filter(|_| !paths.is_empty()).inspect(|work| self.page.line(work.sentence()));
        self.page.bytes.push(b'\n');
    }
}

#[inline]
fn heading(record: &Record, board: &Board, goal: &Board, out: &mut Vec<u8>) {
    if record.fields.is_some() {
        out.extend(Labels::of(record).prefix().bytes());
    }
    board.push(out);
    out.extend(b" -> ");
    goal.push(out);
    out.push(b'\n');
}
