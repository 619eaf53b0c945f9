//! The options for running somebody's program, and making sure that none of it outlives us.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::inputs::Inputs;
use super::options::{depths, same_puzzle, seconds, watched_limits};
use super::{PuzzleArgs, TableArgs, console};
use crate::Solver;
use crate::text::BoardFormat;
use crate::verify::{Plan, Program, VerifyError};

/// The exit status after Ctrl-C, by the shells' convention.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
#[command(next_help_heading = "Running the program")]
pub(super) struct ProgramArgs {
    /// How boards are written for it
    #[arg(long, value_enum, default_value_t)]
    board_format: BoardFormat,
    /// How the blank is written for it
    #[arg(long, value_name = "SYMBOL", default_value = "0", allow_hyphen_values = true)]
    blank: String,
    /// It writes its answer to this file; each run then gets a fresh folder of links
    #[arg(long, value_name = "NAME")]
    output_file: Option<PathBuf>,
    /// Picks the answer out of its output: the first group, or else the whole match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Its time for each board; in a batch, the longest silence between answers
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The wait for a batch's first answer
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    batch_timeout: Duration,
    #[arg(hide = true, value_name = "PROGRAM", value_parser = missing_dashes)]
    misplaced: Vec<Infallible>,
    /// The program and its arguments. The board goes to its standard input, unless an argument holds
    /// {board} or {file} (a file with the board); {goal} gives the goal
    #[arg(last = true, value_name = "COMMAND")]
    pub(super) command: Vec<OsString>,
}

fn missing_dashes(_: &str) -> Result<Infallible, &'static str> {
    Err("put -- before the program, as in `-- python3 solver.py`, and our options before that")
}

impl ProgramArgs {
    /// Runs `work`. However that ends, even by Ctrl-C, the program and its children are gone.
    pub(super) fn supervise<R>(
        self,
        work: impl FnOnce(&Program) -> Result<R, VerifyError>,
    ) -> Result<R> {
        let program = Program {
            board_format: self.board_format,
            blank: self.blank,
            output_file: self.output_file,
            pattern: self.pattern,
            timeout: self.timeout,
            batch_timeout: self.batch_timeout,
            ..Program::new(self.command)
        };
        let interrupt = program.interrupt.clone();
        orphans::adopt();
        let handler = move || {
            interrupt.store(true, Relaxed);
            // Runs notice within milliseconds, and clean up. A table build or a search does not.
            std::thread::sleep(Duration::from_millis(500));
            exit_interrupted();
        };
        ctrlc::set_handler(handler).context("cannot catch Ctrl-C")?;
        let result = work(&program);
        if program.interrupt.load(Relaxed) {
            exit_interrupted();
        }
        orphans::kill();
        console::clear_progress();
        Ok(result?)
    }
}

fn exit_interrupted() -> ! {
    orphans::kill();
    console::clear_progress();
    std::process::exit(INTERRUPTED)
}

/// A process can leave its group, and so escape when that is killed. Linux lets us inherit those.
#[cfg(target_os = "linux")]
mod orphans {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    pub(super) fn adopt() {
        let _ = set_child_subreaper(Some(getpid()));
    }

    /// Killing one orphan makes its own children ours, so this goes on until there are none.
    pub(super) fn kill() {
        while let children @ [_, ..] = &children()[..] {
            let killed: Vec<_> = children
                .iter()
                .filter(|&&child| kill_process(child, Signal::KILL).is_ok())
                .collect();
            if killed
                .into_iter()
                .filter(|&&child| waitpid(Some(child), WaitOptions::empty()).is_ok())
                .count()
                == 0
            {
                return;
            }
        }
    }

    fn children() -> Vec<Pid> {
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // After the name in brackets come the state and the parent.
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let parent: u32 = String::from_utf8_lossy(&stat)
                .rsplit(')')
                .next()?
                .split_whitespace()
                .nth(1)?
                .parse()
                .ok()?;
            (parent == std::process::id()).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    pub(super) fn adopt() {}
    pub(super) fn kill() {}
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing boards")]
pub(super) struct PlanArgs {
    /// How many boards to sample [default: 300; audit tries them all up to 10 cells]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<usize>,
    /// Try every board
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Only solvable boards of this optimal length, or within this range
    #[arg(long, short, value_name = "N|A..B", value_parser = depths)]
    depth: Option<std::ops::RangeInclusive<u32>>,
    /// The seed for the sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Leave out unsolvable boards
    #[arg(long)]
    solvable_only: bool,
    /// Try the boards in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "all", "depth"])]
    boards: Option<PathBuf>,
}

impl PlanArgs {
    /// The solver and the boards. `usual` gives the plan that the options then change.
    pub(super) fn resolve(
        self,
        puzzle: &PuzzleArgs,
        tables: &TableArgs,
        usual: impl FnOnce(&Solver) -> Plan,
    ) -> Result<(Solver, Plan)> {
        if let Some(file) = &self.boards {
            return self.read_boards(file, puzzle, tables);
        }
        let solver = puzzle.solver(tables, watched_limits())?;
        let usual_count =
            if let Plan::Sample { count, .. } = usual(&solver) { Some(count) } else { None };
        let (depths, unsolvable) = (self.depth, !self.solvable_only);
        let plan = match self.count.or(usual_count).filter(|_| !self.all) {
            Some(count) => Plan::Sample { count, depths, unsolvable, seed: self.seed },
            None => Plan::All { depths, unsolvable },
        };
        Ok((solver, plan))
    }

    fn read_boards(
        &self,
        file: &std::path::Path,
        puzzle: &PuzzleArgs,
        tables: &TableArgs,
    ) -> Result<(Solver, Plan)> {
        let solvers = puzzle.solvers(tables, watched_limits())?;
        let (mut boards, mut shared) = (Vec::new(), None::<Solver>);
        for batch in Inputs::file(file, solvers.size) {
            for records in batch.records.chunk_by(same_puzzle) {
                let blame = |problem: &str| batch.origin.blame(&records[0], problem);
                let (_, solver) =
                    solvers.open(&records[0]).map_err(|problem| anyhow!(blame(&problem)))?;
                let goal = shared.get_or_insert_with(|| solver.clone()).goal();
                ensure!(
                    goal == solver.goal(),
                    blame(
                        "one run has one size and one goal, and this board's differ from the first's; split the file"
                    )
                );
                let sound = records.iter().filter_map(|record| record.board.clone().ok());
                boards.extend(sound.filter(|board| !self.solvable_only || board.can_reach(goal)));
            }
        }
        Ok((shared.ok_or(VerifyError::NoBoards)?, Plan::Boards(boards)))
    }
}
