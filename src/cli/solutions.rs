//! What `solve` prints for each board, in each format.

use std::io::Write;
use std::sync::Arc;

use super::face::{Flags, explain, explain_giving_up};
use super::inputs::{Batch, Origin};
use super::output::{Format, Page};
use super::status::Status;
use crate::report::{BadRecord, Canvas, Labels, Solution, panels};
use crate::search::GaveUp;
use crate::text::{Notation, Record};
use crate::{Board, Found, Path, ShortPath, SolveError};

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

pub(super) enum Solved {
    Stored(Path),
    Searched {
        found: Box<Found>,
        is_optimal: bool,
    },
    All(Vec<Path>),
    Short(ShortPath),
    /// The search gave up, and this is the best that is known.
    Unproved(Box<(GaveUp, ShortPath)>),
}

impl Solved {
    /// Never empty.
    pub(super) fn paths(&self) -> &[Path] {
        match self {
            Solved::Stored(path) => std::slice::from_ref(path),
            Solved::Searched { found, .. } => std::slice::from_ref(&found.path),
            Solved::All(paths) => paths,
            Solved::Short(short) => std::slice::from_ref(&short.path),
            Solved::Unproved(both) => std::slice::from_ref(&both.1.path),
        }
    }

    fn report(&self, board: &Board, goal: &Board, notation: Notation) -> Solution {
        match self {
            Solved::Stored(path) => Solution::of_path(board, goal, path, notation),
            Solved::All(paths) => Solution::of_all(board, goal, paths, notation),
            Solved::Short(short) => Solution::of_short(board, goal, short, notation),
            Solved::Unproved(both) => {
                Solution::gave_up(board, goal, &both.0).with_best(&both.1, notation)
            }
            Solved::Searched { found, is_optimal } => {
                let mut solution = Solution::of_path(board, goal, &found.path, notation);
                (solution.optimal, solution.work) = (*is_optimal, Some(found.counters.into()));
                solution
            }
        }
    }
}

pub(super) struct Style {
    pub(super) format: SolveFormat,
    pub(super) notation: Notation,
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

    #[inline]
    pub(super) fn answer(
        &mut self,
        record: &Record,
        board: &Board,
        goal: &Board,
        answer: &Result<Solved, SolveError>,
    ) {
        let (notation, out) = (self.style.notation, &mut self.page.bytes);
        match (self.style.format, answer) {
            (_, Err(error)) => self.failure(record, board, goal, error),
            (SolveFormat::Length, Ok(solved)) => self.length(solved.paths()[0].len() as u32),
            (SolveFormat::Moves, Ok(solved)) => {
                for path in solved.paths() {
                    notation.push(board, path, out);
                    out.push(b'\n');
                }
            }
            // The usual case, without the allocations of a report.
            (SolveFormat::Text, Ok(Solved::Stored(path))) if self.style.canvas.is_none() => {
                heading(record, board, goal, out);
                Solution::push_length(path.len(), true, out);
                notation.push(board, path, out);
                out.extend_from_slice(b"\n\n");
                self.any_path |= !path.is_empty();
            }
            (_, Ok(solved)) => {
                if let Solved::Unproved(both) = solved {
                    self.complain(record, &explain_giving_up(&both.0, goal), Status::GaveUp);
                }
                self.report(record, solved.report(board, goal, notation), solved.paths())
            }
        }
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
        let _ = writeln!(out, "{}", solution.sentence(&Flags));
        for path in paths.iter().filter(|path| !path.is_empty()) {
            self.style
                .canvas
                .inspect(|canvas| canvas.draw(panels(board, path, self.style.notation), out));
            self.any_path = true;
        }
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
