//! `tilebase solve`

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::face::{Flags, explain};
use super::inputs::{Batch, Inputs, is_searched};
use super::names::{AlgorithmName, HeuristicName, NotationName};
use super::options::{InputArgs, LimitArgs, PuzzleArgs, ShortArgs, TableArgs};
use super::solutions::{Printer, SolveFormat, Solved, Style};
use super::status::Status;
use super::{console, output, picture};
use crate::report::words::legend;
use crate::report::{self, MOST_DRAWN_MOVES, Solution};
use crate::search::{Algorithm, Heuristic, Limits, Weight};
use crate::text::{Record, Wants};
use crate::{Board, Found, Order, ShortPath, SolveError, Solver, Solvers, Stop, parallel};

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
    notation: NotationName,
    /// How to find the path
    #[arg(long, short, value_enum, default_value = "table")]
    algorithm: AlgorithmName,
    /// The estimate for astar, idastar and greedy [default: manhattan]
    #[arg(long, value_enum)]
    heuristic: Option<HeuristicName>,
    /// The weight on the estimate, for astar and idastar; above 1, paths need not be shortest
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
    /// The order in which the blank's moves are tried; with the table, gives the first optimal path in it
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    /// List every optimal solution
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    short: ShortArgs,
    /// Draw each board on the way
    #[arg(long)]
    steps: bool,
    /// Write the boards on the way as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    files: InputArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let is_informed = matches!(self.algorithm, AlgorithmName::Astar | AlgorithmName::Idastar);
        ensure!(
            self.heuristic.is_none() || is_informed || self.algorithm == AlgorithmName::Greedy,
            "--heuristic needs --algorithm astar, idastar or greedy"
        );
        ensure!(
            self.weight.is_none() || is_informed,
            "--weight needs --algorithm astar or --algorithm idastar"
        );
        ensure!(
            !self.all || self.algorithm == AlgorithmName::Table,
            "--all works only with --algorithm table, the default"
        );
        ensure!(
            !self.steps || self.format == SolveFormat::Text,
            "--steps draws in the text format; drop --format, or use --svg"
        );
        ensure!(
            !self.short.any_length
                || (self.algorithm == AlgorithmName::Table && !self.all && self.order.is_none()),
            "--any-length has its own search; drop --algorithm, --all and --order"
        );
        let (solvers, options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, Wants::Boards)?;
        let (inputs, notation) = (Inputs::new(&self.boards, options), self.notation.into());

        let algorithm =
            self.algorithm.with(self.heuristic.map_or(Heuristic::Manhattan, Into::into));
        let algorithm =
            algorithm.map(|algorithm| algorithm.weighted(self.weight.unwrap_or(Weight::ONE)));
        let style = Style {
            format: self.format,
            notation,
            is_classic: algorithm.is_some(),
            canvas: self.steps.then(output::canvas),
        };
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
            picture::check_target(file)?;
            let (origin, record) = inputs.only("--svg")?;
            let (mut solution, batch) =
                (None, Batch { origin, records: vec![record], columns: Default::default() });
            sink(job.answer(&batch, true, |board, solved| {
                solution = Some((board.clone(), solved.paths()[0].clone()))
            }))?;
            if let Some((board, path)) = solution {
                let too_long = || {
                    format!(
                        "--svg draws at most {MOST_DRAWN_MOVES} moves, and this path has {}",
                        path.len()
                    )
                };
                picture::save(
                    file,
                    &report::picture(&board, &path, notation).with_context(too_long)?,
                )?;
            }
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
            output::print(&format!("{}\n", legend(notation)))?;
        }
        Ok(status)
    }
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
            && !self.args.short.any_length
            && self.args.svg.is_none();
        for records in batch.records.chunk_by(Solvers::is_shared) {
            let solver = match self.solvers.open(&records[0]) {
                Ok((_, solver)) => solver,
                Err(problem) => {
                    records.iter().for_each(|record| printer.problem(record, &explain(&problem)));
                    continue;
                }
            };
            let boards: Vec<Board> =
                records.iter().filter_map(|record| record.board.as_ref().ok().cloned()).collect();
            let mut each = records.iter().zip(&boards);
            // A table that cannot be built is not tried again for every board.
            let is_lookup = is_lookup && solver.has_full_table();
            let is_loaded = || {
                boards
                    .iter()
                    .map(|board| solver.distance(board))
                    .find(|first| *first != Err(SolveError::Unsolvable))
                    .is_none_or(|first| first.is_ok())
            };
            if is_lookup && self.args.format == SolveFormat::Length && is_loaded() {
                for (record, board) in each {
                    match solver.distance(board) {
                        Ok(length) => printer.length(length),
                        Err(error) => printer.failure(record, board, solver.goal(), &error),
                    }
                }
            } else if is_lookup {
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
                Solved::Searched { found: found.into(), is_optimal: algorithm.is_optimal() }
            }
            None if self.args.short.any_length => {
                Solved::Short(solver.short_path(board, self.args.short.effort)?)
            }
            None if self.args.all => {
                Solved::All(solver.solve_all(board, order.unwrap_or_default())?)
            }
            None if solver.has_full_table() => {
                Solved::Stored(solver.solve_counted(board, order)?.path)
            }
            None => self.prove(solver, board)?,
        })
    }

    /// Searches for a shortest path. The formats that have room for it get a short one otherwise.
    fn prove(&self, solver: &Solver, board: &Board) -> Result<Solved, SolveError> {
        let search = || solver.solve_counted(board, self.args.order);
        let (proof, shown) = match self.args.format {
            SolveFormat::Text => self.with_short_path_meanwhile(solver, board, search),
            _ => (search(), None),
        };
        match proof {
            Err(SolveError::GaveUp(gave_up))
                if !matches!(self.args.format, SolveFormat::Moves | SolveFormat::Length) =>
            {
                let short =
                    shown.map_or_else(|| solver.short_path(board, self.args.short.effort), Ok)?;
                Ok(Solved::Unproved(Box::new((gave_up, short))))
            }
            proof => Ok(Solved::Searched { found: proof?.into(), is_optimal: true }),
        }
    }

    /// Prints a short path if the search keeps a person waiting.
    fn with_short_path_meanwhile(
        &self,
        solver: &Solver,
        board: &Board,
        search: impl FnOnce() -> Result<Found, SolveError>,
    ) -> (Result<Found, SolveError>, Option<ShortPath>) {
        const PATIENCE: Duration = Duration::from_millis(1500);
        let ((running, ended), is_proved) = (mpsc::channel::<()>(), Stop::new());
        let helper = solver.clone().with_limits(Limits::default().with_stop(is_proved.clone()));
        let meanwhile = move || {
            ended.recv_timeout(PATIENCE).err().filter(|&why| why == RecvTimeoutError::Timeout)?;
            let short = helper.short_path(board, self.args.short.effort).ok()?;
            if ended.try_recv() == Err(TryRecvError::Empty) {
                let so_far = Solution::of_short(board, helper.goal(), &short, self.style.notation);
                let _ = output::print(&format!(
                    "{board} -> {}\n{}\nStill searching for a shortest path.\n\n",
                    so_far.goal,
                    so_far.sentence(&Flags)
                ));
            }
            Some(short)
        };
        std::thread::scope(|scope| {
            let meanwhile = std::thread::Builder::new().spawn_scoped(scope, meanwhile);
            let proof = search();
            if !matches!(proof, Err(SolveError::GaveUp(_))) {
                is_proved.request();
            }
            drop(running);
            (proof, meanwhile.ok().and_then(|thread| thread.join().ok()?))
        })
    }
}
