//! `tilebase solve`

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::draw::Canvas;
use super::inputs::{Batch, Inputs};
use super::options::{LimitArgs, Solvers, same_puzzle};
use super::solutions::{Printer, SolveFormat, Solved, Style};
use super::wording::legend;
use super::{PuzzleArgs, Status, TableArgs, console, output, svg};
use crate::search::{Algorithm, Heuristic};
use crate::table::TableId;
use crate::text::{Notation, Record};
use crate::{Board, Order, SolveError, Solver, parallel};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum AlgorithmName {
    /// Look the answer up; past 12 cells, the fastest optimal search
    Table,
    /// Depth-first search, whose paths are far from shortest
    Dfs,
    /// Breadth-first search
    Bfs,
    /// Iterative-deepening depth-first search
    Iddfs,
    /// A*
    Astar,
    /// Iterative-deepening A*
    Idastar,
}

impl AlgorithmName {
    /// `None` is the table.
    pub(super) fn with(self, heuristic: Heuristic) -> Option<Algorithm> {
        match self {
            AlgorithmName::Table => None,
            AlgorithmName::Dfs => Some(Algorithm::Dfs),
            AlgorithmName::Bfs => Some(Algorithm::Bfs),
            AlgorithmName::Iddfs => Some(Algorithm::Iddfs),
            AlgorithmName::Astar => Some(Algorithm::AStar(heuristic)),
            AlgorithmName::Idastar => Some(Algorithm::IdaStar(heuristic)),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: SolveFormat,
    /// How moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// How to find the path
    #[arg(long, short, value_enum, default_value = "table")]
    algorithm: AlgorithmName,
    /// The estimate for astar and idastar [default: manhattan]
    #[arg(long, value_enum)]
    heuristic: Option<Heuristic>,
    /// The order in which the blank's moves are tried; with the table, gives the first optimal path in it
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    /// List every optimal solution
    #[arg(long)]
    all: bool,
    /// Draw each board on the way
    #[arg(long)]
    steps: bool,
    /// Write the boards on the way as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let is_informed = matches!(self.algorithm, AlgorithmName::Astar | AlgorithmName::Idastar);
        ensure!(
            self.heuristic.is_none() || is_informed,
            "--heuristic needs --algorithm astar or --algorithm idastar"
        );
        ensure!(
            !self.all || self.algorithm == AlgorithmName::Table,
            "--all works only with --algorithm table, the default"
        );
        ensure!(
            !self.steps || self.format == SolveFormat::Text,
            "--steps draws in the text format; drop --format, or use --svg"
        );
        let solvers = self.puzzle.solvers(tables, self.limits.limits())?;
        let inputs = Inputs::new(&self.boards, solvers.size);
        let style =
            Style::new(self.format, self.notation, self.steps.then(Canvas::of_stdout), self.all);
        let algorithm = self.algorithm.with(self.heuristic.unwrap_or(Heuristic::Manhattan));
        let job = Job { args: &self, algorithm, solvers, style, hungry: Mutex::new(()) };

        let (mut status, mut any_path) = (Status::Yes, false);
        let mut sink = |mut printer: Printer<'_>| {
            console::clear_progress();
            printer.page.flush()?;
            console::say_lines(&printer.messages);
            (status, any_path) = (status.max(printer.status), any_path || printer.any_path);
            Ok(())
        };
        if let Some(file) = &self.svg {
            svg::check_target(file)?;
            let (origin, record) = inputs.only("--svg")?;
            let (mut solution, batch) = (None, Batch { origin, records: vec![record] });
            sink(job.answer(&batch, true, |board, solved| {
                solution = Some((board.clone(), solved.paths()[0].clone()))
            }))?;
            solution
                .map_or(Ok(()), |(board, path)| svg::save(file, &board, &path, self.notation))?;
        } else {
            let is_slow =
                |record: &Record| algorithm.is_some() || self.steps || is_searched(record);
            inputs.process(
                tables,
                is_slow,
                |batch, is_first| job.answer(batch, is_first, |_, _| ()),
                sink,
            )?;
        }
        if any_path && self.format == SolveFormat::Text {
            output::print(&format!("{}\n", legend(self.notation)))?;
        }
        Ok(status)
    }
}

/// Whether a record's board is too large for a full table.
pub(super) fn is_searched(record: &Record) -> bool {
    record.board.as_ref().is_ok_and(|board| !TableId::has_full_table(board.size()))
}

struct Job<'a> {
    args: &'a Args,
    algorithm: Option<Algorithm>,
    solvers: Solvers,
    style: Style,
    /// Searches that may fill the memory limit take turns, so that it bounds the whole program.
    hungry: Mutex<()>,
}

impl Job<'_> {
    fn answer(
        &self,
        batch: &Batch,
        is_first: bool,
        mut on_solved: impl FnMut(&Board, &Solved),
    ) -> Printer<'_> {
        let mut printer = Printer::new(&self.style, batch, is_first);
        let is_lookup = self.algorithm.is_none()
            && self.args.order.is_none()
            && !self.args.all
            && self.args.svg.is_none();
        for records in batch.records.chunk_by(same_puzzle) {
            let solver = match self.solvers.open(&records[0]) {
                Ok((_, solver)) => solver,
                Err(problem) => {
                    records.iter().for_each(|record| printer.problem(record, &problem));
                    continue;
                }
            };
            let boards: Vec<Board> =
                records.iter().filter_map(|record| record.board.as_ref().ok().cloned()).collect();
            let mut each = records.iter().zip(&boards);
            if is_lookup && solver.has_full_table() && self.args.format == SolveFormat::Length {
                each.for_each(|(record, board)| printer.length(record, solver.distance(board)));
            } else if is_lookup && solver.has_full_table() {
                for (path, (record, board)) in
                    solver.solve_batch(&boards).into_iter().zip(&mut each)
                {
                    printer.answer(record, board, solver.goal(), &path.map(Solved::Stored));
                }
            } else {
                for (record, board) in each {
                    let solved =
                        self.solve(&solver, board).inspect(|solved| on_solved(board, solved));
                    printer.answer(record, board, solver.goal(), &solved);
                }
            }
        }
        printer
    }

    fn solve(&self, solver: &Solver, board: &Board) -> Result<Solved, SolveError> {
        let order = self.args.order;
        Ok(match self.algorithm {
            Some(algorithm) => {
                let _turn = (algorithm.stores_boards() && board.size().cells() > 9)
                    .then(|| parallel::lock(&self.hungry));
                let found = solver.search(board, algorithm, order.unwrap_or_default())?;
                Solved::Searched(Box::new(found), algorithm.is_optimal())
            }
            None if self.args.all => {
                Solved::All(solver.solve_all(board, order.unwrap_or_default())?)
            }
            None if solver.has_full_table() => {
                Solved::Stored(solver.solve_counted(board, order)?.path)
            }
            None => Solved::Searched(Box::new(solver.solve_counted(board, order)?), true),
        })
    }
}
