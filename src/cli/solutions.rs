//! What `solve` prints for each board, in each format.

use std::sync::Arc;

use super::Status;
use super::chart::{counted, grouped};
use super::draw::{Canvas, frames};
use super::inputs::{Batch, Origin};
use super::output::{Format, Page, Value, label_prefix, labels};
use super::wording::{advice, explanation};
use crate::search::{Counters, GaveUp};
use crate::text::{Notation, Record, push_number};
use crate::{Board, Found, Path, SolveError, Unsolvable};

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
    /// With whether the search is an optimal one.
    Searched(Box<Found>, bool),
    All(Vec<Path>),
}

impl Solved {
    /// Never empty.
    pub(super) fn paths(&self) -> &[Path] {
        match self {
            Solved::Stored(path) => std::slice::from_ref(path),
            Solved::Searched(found, _) => std::slice::from_ref(&found.path),
            Solved::All(paths) => paths,
        }
    }

    fn is_optimal(&self) -> bool {
        !matches!(self, Solved::Searched(_, false))
    }
}

pub(super) struct Style {
    format: SolveFormat,
    notation: Notation,
    /// Present if the boards on the way are drawn.
    canvas: Option<Canvas>,
    all: bool,
}

impl Style {
    pub(super) fn new(
        format: SolveFormat,
        notation: Notation,
        canvas: Option<Canvas>,
        all: bool,
    ) -> Style {
        Style { format, notation, canvas, all }
    }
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
                self.row(record, Row { error: Some(problem), ..Row::default() })
            }
        }
    }

    /// The answer in the `length` format, which needs no path.
    #[inline]
    pub(super) fn length(&mut self, record: &Record, length: Result<u32, SolveError>) {
        match length {
            Ok(length) => {
                push_number(length.into(), &mut self.page.bytes);
                self.page.bytes.push(b'\n');
            }
            Err(error) => self.short_failure(record, &error, "-1"),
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
        match (self.style.format, answer) {
            (SolveFormat::Moves, Ok(solved)) => {
                for path in solved.paths() {
                    self.style.notation.push(board, path, &mut self.page.bytes);
                    self.page.bytes.push(b'\n');
                }
            }
            (SolveFormat::Moves, Err(error)) => self.short_failure(record, error, "unsolvable"),
            (SolveFormat::Length, Ok(solved)) => {
                self.length(record, Ok(solved.paths()[0].len() as u32))
            }
            (SolveFormat::Length, Err(error)) => self.length(record, Err(*error)),
            (_, Err(error)) if Status::of_error(error) == Status::Trouble => {
                self.problem(record, &error.to_string())
            }
            (format, _) => {
                if let Err(error) = answer {
                    self.no_path(record, error);
                }
                match format {
                    SolveFormat::Text => self.text(record, board, goal, answer),
                    _ => self.rows(record, board, goal, answer),
                }
            }
        }
    }

    fn short_failure(&mut self, record: &Record, error: &SolveError, unsolvable: &str) {
        match error {
            SolveError::Unsolvable => self.page.line(unsolvable),
            SolveError::GaveUp(_) => self.page.line("unknown"),
            other => return self.problem(record, &other.to_string()),
        }
        self.no_path(record, error);
    }

    /// Notes a board that is unsolvable, or on which a search gave up.
    fn no_path(&mut self, record: &Record, error: &SolveError) {
        match error {
            SolveError::GaveUp(gave_up) => self.complain(record, &advice(gave_up), Status::GaveUp),
            _ => self.status = self.status.max(Status::No),
        }
    }

    fn complain(&mut self, record: &Record, problem: &str, status: Status) {
        self.status = self.status.max(status);
        self.messages += &format!("tilebase: {}\n", self.origin.blame(record, problem));
    }

    fn text(
        &mut self,
        record: &Record,
        board: &Board,
        goal: &Board,
        answer: &Result<Solved, SolveError>,
    ) {
        let out = &mut self.page.bytes;
        out.extend(label_prefix(record).bytes());
        board.push(out);
        out.extend(b" -> ");
        goal.push(out);
        out.push(b'\n');
        match answer {
            Ok(solved) => self.solution_text(board, solved),
            Err(SolveError::GaveUp(gave_up)) => {
                self.page.line(format_args!(
                    "Unknown: solvable, in at least {}.",
                    counted(gave_up.lower_bound, "move")
                ));
            }
            Err(_) => {
                board
                    .why_unsolvable(goal)
                    .iter()
                    .for_each(|why| self.page.line(explanation(board, why)));
            }
        }
        self.page.bytes.push(b'\n');
    }

    fn solution_text(&mut self, board: &Board, solved: &Solved) {
        let (paths, notation) = (solved.paths(), self.style.notation);
        if paths[0].is_empty() {
            self.page.line("0 moves: already solved");
        }
        for (index, path) in paths.iter().filter(|path| !path.is_empty()).enumerate() {
            let out = &mut self.page.bytes;
            if index == 0 {
                push_number(path.len() as u64, out);
                out.extend(if path.len() == 1 { " move" } else { " moves" }.bytes());
                out.extend(
                    if solved.is_optimal() { " (optimal)" } else { " (not proved shortest)" }
                        .bytes(),
                );
                out.extend(
                    if self.style.all {
                        format!(", {}:\n", counted(paths.len(), "solution")).into()
                    } else {
                        std::borrow::Cow::from(": ")
                    }
                    .bytes(),
                );
            }
            notation.push(board, path, out);
            out.push(b'\n');
            self.style.canvas.inspect(|canvas| canvas.draw(frames(board, path, notation), out));
            self.any_path = true;
        }
        if let Solved::Searched(found, _) = solved {
            let Counters { expanded, generated, max_frontier, max_depth, .. } = found.counters;
            let [expanded, generated, frontier, depth] =
                [expanded, generated, max_frontier, max_depth.into()].map(grouped);
            self.page.line(format_args!("expanded {expanded}, generated {generated}, greatest frontier {frontier}, greatest depth {depth}"));
        }
    }

    fn rows(
        &mut self,
        record: &Record,
        board: &Board,
        goal: &Board,
        answer: &Result<Solved, SolveError>,
    ) {
        let row = || Row { puzzle: Some((board, goal)), ..Row::default() };
        match answer {
            Ok(solved) => {
                let counters = if let Solved::Searched(found, _) = solved {
                    Some(found.counters)
                } else {
                    None
                };
                let count =
                    if self.style.format == SolveFormat::Csv { solved.paths().len() } else { 1 };
                for path in &solved.paths()[..count] {
                    self.row(record, Row { solved: Some((solved, path)), counters, ..row() });
                }
            }
            Err(SolveError::GaveUp(gave_up)) => {
                self.row(
                    record,
                    Row { gave_up: Some(gave_up), counters: Some(gave_up.counters), ..row() },
                );
            }
            Err(_) => {
                self.row(record, Row { unsolvable: board.why_unsolvable(goal), ..row() });
            }
        }
    }

    fn row(&mut self, record: &Record, row: Row<'_>) {
        let (puzzle, counters, why) = (row.puzzle, row.counters, row.unsolvable.as_ref());
        let write = |path: &Path| puzzle.map(|(board, _)| self.style.notation.write(board, path));
        let [id, name] = labels(record);
        let common = [
            id,
            name,
            ("board", Value::or_absent(puzzle.map(|puzzle| puzzle.0))),
            ("goal", Value::or_absent(puzzle.map(|puzzle| puzzle.1))),
            ("solvable", Value::or_absent(puzzle.map(|_| why.is_none()))),
            ("length", Value::or_absent(puzzle.map(|_| row.solved.map(|(_, path)| path.len())))),
            (
                "moves",
                Value::or_absent(puzzle.map(|_| row.solved.and_then(|(_, path)| write(path)))),
            ),
            (
                "optimal",
                Value::or_absent(
                    puzzle.map(|_| row.solved.is_some_and(|(solved, _)| solved.is_optimal())),
                ),
            ),
            ("expanded", Value::or_absent(counters.map(|counters| counters.expanded))),
            ("generated", Value::or_absent(counters.map(|counters| counters.generated))),
            ("max_frontier", Value::or_absent(counters.map(|counters| counters.max_frontier))),
            ("max_depth", Value::or_absent(counters.map(|counters| counters.max_depth))),
            ("lower_bound", Value::or_absent(row.gave_up.map(|gave_up| gave_up.lower_bound))),
            ("line", Value::or_absent(row.error.map(|_| record.line))),
            ("error", Value::or_absent(row.error)),
        ];
        let all = row.solved.filter(|_| self.style.all).map(|(solved, _)| solved.paths());
        if self.style.format == SolveFormat::Csv || (all.is_none() && why.is_none()) {
            return self.page.row(&common);
        }
        let nested = [
            ("solutions", Value::or_absent(all.map(|paths| Value::list(paths.iter().map(write))))),
            ("reason", Value::or_absent(why.map(Value::text))),
            ("inversions", Value::or_absent(why.map(|why| why.inversions))),
            ("swap", Value::or_absent(why.map(|why| Value::list([why.swap.0, why.swap.1])))),
            (
                "reaches",
                Value::or_absent(why.map(|why| Value::list(why.reaches.iter().map(Value::text)))),
            ),
        ];
        self.page.row(&common.into_iter().chain(nested).collect::<Vec<_>>());
    }
}

/// What is known of one record.
#[derive(Default)]
struct Row<'a> {
    /// The board and the goal.
    puzzle: Option<(&'a Board, &'a Board)>,
    solved: Option<(&'a Solved, &'a Path)>,
    counters: Option<Counters>,
    gave_up: Option<&'a GaveUp>,
    unsolvable: Option<Unsolvable>,
    error: Option<&'a str>,
}
