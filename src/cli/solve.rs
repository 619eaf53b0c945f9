//! `tilebase solve`

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::face::{Explained, Flags, explain};
use super::inputs::{Batch, Inputs, is_searched};
use super::options::{InputArgs, LimitArgs, MetricArgs, PuzzleArgs, ShortArgs, TableArgs};
use super::solutions::{Printer, SolveFormat, Style};
use super::status::Status;
use super::{console, output, picture};
use crate::report::words::legend;
use crate::report::{self, MOST_DRAWN_MOVES, Solution};
use crate::search::{Algorithm, Heuristic, Limits, Trace, Weight};
use crate::text::{Notation, Record, Wants};
use crate::{
    Board, Method, MethodSettings, Order, Path, ShortPath, SolveError, Solved, Solver, Solvers,
    Stop, parallel,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: SolveFormat,
    /// How moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// How to find the path: the table, or past 12 cells the fastest optimal search; or a classic search
    #[arg(long, short, value_parser = Algorithm::NAMES, default_value = "table")]
    algorithm: String,
    /// The estimate for astar, idastar and greedy [default: manhattan]
    #[arg(long, value_enum)]
    heuristic: Option<Heuristic>,
    /// The weight on the estimate, for astar and idastar; above 1, paths need not be shortest
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
    /// The order in which the blank's moves are tried; with the table, gives the first optimal path in it
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    /// dfs goes no deeper than this
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
    /// List the first N expansions of a classic search, each with its true distance
    #[arg(long, value_name = "N")]
    trace: Option<usize>,
    /// Draw those expansions as a tree, in an SVG file [default: 30 of them]
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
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
        let settings = MethodSettings {
            algorithm: Some(self.algorithm.clone()),
            heuristic: self.heuristic,
            weight: self.weight,
            depth_limit: self.depth_limit,
            trace: self.trace.or(self.tree.as_ref().map(|_| Trace::USUALLY_DRAWN)),
            order: self.order,
            all: self.all,
            metric: self.counting.metric,
            ..self.short.settings()
        };
        let method = settings.method().explained()?;
        ensure!(
            !self.steps || self.format == SolveFormat::Text,
            "--steps draws in the text format; drop --format, or use --svg"
        );
        ensure!(
            self.trace.is_none()
                || self.tree.is_some()
                || matches!(self.format, SolveFormat::Text | SolveFormat::Json),
            "--trace needs the text or the json format"
        );
        ensure!(
            self.tree.is_none() || settings.trace <= Some(Trace::MOST_DRAWN),
            "--tree draws at most {} expansions; give --trace a lower number",
            Trace::MOST_DRAWN
        );
        ensure!(
            self.tree.is_none() || self.tree != self.svg,
            "--tree and --svg need different files"
        );
        let (solvers, options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, Wants::Boards)?;
        let (inputs, notation) = (Inputs::new(&self.boards, options), self.notation);

        let is_classic = matches!(method, Method::Search(..));
        let style = Style {
            format: self.format,
            notation,
            metric: self.counting.metric,
            is_classic,
            canvas: self.steps.then(output::canvas),
        };
        let job = Job {
            args: &self,
            method,
            effort: settings.effort(),
            expansions: settings.trace,
            solvers: solvers.with_metric(self.counting.metric),
            style,
            memory_turn: Mutex::new(()),
        };

        let (mut status, mut any_path) = (Status::Yes, false);
        let mut sink = |mut printer: Printer<'_>| {
            console::clear_progress();
            printer.page.flush()?;
            console::say_lines(&printer.messages);
            (status, any_path) = (status.max(printer.status), any_path || printer.any_path);
            Ok(())
        };
        let pictures = [("--svg", &self.svg), ("--tree", &self.tree)];
        if let Some((option, _)) = pictures.iter().find(|picture| picture.1.is_some()) {
            pictures
                .iter()
                .flat_map(|picture| picture.1)
                .try_for_each(|file| picture::check_target(file))?;
            let (origin, record) = inputs.only(option)?;
            let batch = Batch { origin, records: vec![record], columns: Default::default() };
            let mut drawn = Drawn::default();
            sink(job.answer(&batch, true, &mut drawn))?;
            self.save(drawn)?;
        } else {
            let is_slow = |record: &Record| is_classic || self.steps || is_searched(record);
            inputs.process(
                tables,
                is_slow,
                |batch, is_first| job.answer(batch, is_first, &mut Drawn::default()),
                sink,
            )?;
        }
        if any_path && self.format == SolveFormat::Text {
            output::print(&format!("{}\n", legend(notation)))?;
        }
        Ok(status)
    }

    fn save(&self, drawn: Drawn) -> Result<()> {
        if let Some((file, tree)) = self.tree.as_ref().zip(drawn.tree) {
            picture::save(file, &tree)?;
        }
        if let Some((file, (board, path))) = self.svg.as_ref().zip(drawn.path) {
            let too_long = || {
                format!(
                    "--svg draws at most {MOST_DRAWN_MOVES} moves, and this path has {}",
                    path.len()
                )
            };
            picture::save(
                file,
                &report::picture_in(self.counting.metric, &board, &path, self.notation)
                    .with_context(too_long)?,
            )?;
        }
        Ok(())
    }
}

/// What the pictures show of the last board.
#[derive(Default)]
struct Drawn {
    path: Option<(Board, Path)>,
    tree: Option<String>,
}

struct Job<'a> {
    args: &'a Args,
    method: Method,
    effort: u32,
    /// How many expansions are traced.
    expansions: Option<usize>,
    solvers: Solvers,
    style: Style,
    /// Searches that may fill the memory limit take turns, so that it bounds the whole program.
    memory_turn: Mutex<()>,
}

impl Job<'_> {
    fn answer(&self, batch: &Batch, is_first: bool, drawn: &mut Drawn) -> Printer<'_> {
        let mut printer = Printer::new(&self.style, batch, is_first);
        let is_lookup = self.method == Method::Shortest(None) && self.args.svg.is_none();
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
                    match path {
                        Ok(path) => printer.path(record, board, solver.goal(), path),
                        Err(error) => printer.failure(record, board, solver.goal(), &error),
                    }
                }
            } else {
                for (record, board) in each {
                    let (answer, short) = self.solve(&solver, board);
                    let path = answer
                        .as_ref()
                        .ok()
                        .map(|solved| &solved.path)
                        .or(short.as_ref().map(|short| &short.path));
                    drawn.path =
                        self.args.svg.as_ref().and(path).map(|path| (board.clone(), path.clone()));
                    let trace = match solver.trace_by(board, &self.method, self.expansions, path) {
                        Ok(trace) => trace,
                        Err(error) => {
                            printer.failure(record, board, solver.goal(), &error);
                            continue;
                        }
                    };
                    drawn.tree = self
                        .args
                        .tree
                        .as_ref()
                        .and(trace.as_ref())
                        .and_then(|trace| trace.picture(self.style.notation));
                    printer.trace = self.args.trace.and(trace);
                    match (answer, short) {
                        (Ok(solved), _) => {
                            printer.answer(record, board, solver.goal(), solved);
                        }
                        (Err(SolveError::GaveUp(gave_up)), Some(short)) => {
                            printer.unproved(record, board, solver.goal(), &gave_up, &short);
                        }
                        (Err(error), _) => printer.failure(record, board, solver.goal(), &error),
                    }
                }
            }
        }
        printer
    }

    /// The answer. If a search for a shortest path gives up, the formats that have room for it get a
    /// short one.
    fn solve(
        &self,
        solver: &Solver,
        board: &Board,
    ) -> (Result<Solved, SolveError>, Option<ShortPath>) {
        let needs_turn = matches!(&self.method, Method::Search(search, _) if search.algorithm.stores_boards() && board.size().cells() > 9);
        let _turn = needs_turn.then(|| parallel::lock(&self.memory_turn));
        let is_proof = matches!(self.method, Method::Shortest(_)) && !solver.has_full_table();
        let (answer, shown) = match self.args.format {
            SolveFormat::Text if is_proof => self.with_short_path_meanwhile(solver, board),
            _ => (solver.solve_by(board, &self.method), None),
        };
        let has_room =
            is_proof && !matches!(self.args.format, SolveFormat::Moves | SolveFormat::Length);
        let is_wanted = has_room && matches!(answer, Err(SolveError::GaveUp(_)));
        (answer, shown.or_else(|| is_wanted.then(|| solver.short_path(board, self.effort).ok())?))
    }

    /// Prints a short path if the search keeps a person waiting.
    fn with_short_path_meanwhile(
        &self,
        solver: &Solver,
        board: &Board,
    ) -> (Result<Solved, SolveError>, Option<ShortPath>) {
        const PATIENCE: Duration = Duration::from_millis(1500);
        let ((running, ended), is_proved) = (mpsc::channel::<()>(), Stop::new());
        let helper = solver.clone().with_limits(Limits::default().with_stop(is_proved.clone()));
        let meanwhile = move || {
            ended.recv_timeout(PATIENCE).err().filter(|&why| why == RecvTimeoutError::Timeout)?;
            let short = helper.short_path(board, self.effort).ok()?;
            if ended.try_recv() == Err(TryRecvError::Empty) {
                let so_far =
                    Solution::new(board, helper.goal(), &short.clone().into(), self.style.notation);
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
            let proof = solver.solve_by(board, &self.method);
            if !matches!(proof, Err(SolveError::GaveUp(_))) {
                is_proved.request();
            }
            drop(running);
            (proof, meanwhile.ok().and_then(|thread| thread.join().ok()?))
        })
    }
}
