//! The options for running somebody's program, and for choosing its boards.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::face::{Explained, explain};
use super::function::{FunctionArgs, Launcher};
use super::inputs::Inputs;
use super::options::{InputArgs, PuzzleArgs, TableArgs, depths, seconds, watched_limits};
use super::signals::Supervisor;
use crate::internal::{Purpose, Selection, Solvers};
use crate::text::{BoardFormat, Wants};
use crate::verify::{LeftOpen, Plan, Program};
use crate::{Size, Solver};

/// What every command that runs a program has.
pub(super) struct Context<'a> {
    pub(super) tables: &'a TableArgs,
    pub(super) launcher: Option<&'a Launcher>,
    pub(super) supervisor: Supervisor,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running the program")]
pub(super) struct ProgramArgs {
    /// How boards are written for it [default: whichever it answers, spaces first]
    #[arg(long, value_enum)]
    board_format: Option<BoardFormat>,
    /// How the blank is written for it [default: whichever it answers, 0 first]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    blank: Option<String>,
    /// All of its standard input, with {board}, {goal}, {file}, {count} and \n
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    stdin: Option<String>,
    /// It may write its answer to this file, and then runs in a copy of the folder
    #[arg(long, value_name = "NAME")]
    output_file: Option<PathBuf>,
    /// The file that holds its own board [default: any of its files]. With no command, a notebook to run
    #[arg(long, value_name = "FILE[:LINE]", conflicts_with = "function")]
    source: Option<String>,
    /// A shell command that builds it, in a copy of the folder; again for each board in its source
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// The time for that
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub(super) build_timeout: Duration,
    /// Picks the answer out of its output: the first group, or else the whole match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Its time for each board; in a batch, the longest silence between answers
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The wait for a batch's first answer
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    batch_timeout: Duration,
    #[command(flatten)]
    pub(super) function: FunctionArgs,
}

// The program of a command that has no other argument.
#[derive(clap::Args)]
pub(super) struct CommandArgs {
    #[arg(hide = true, value_name = "PROGRAM", value_parser = missing_dashes)]
    misplaced: Vec<Infallible>,
    /// Your usual command. Each test board is written over yours, or goes where an argument has {board},
    /// {tiles} (an argument for each) or {file} (a file with the board); {goal} gives the goal
    #[arg(last = true, value_name = "COMMAND")]
    pub(super) command: Vec<OsString>,
}

fn missing_dashes(_: &str) -> Result<Infallible, &'static str> {
    Err("put -- before the program, as in `-- python3 solver.py`, and our options before that")
}

impl ProgramArgs {
    pub(super) fn program(
        self,
        command: Vec<OsString>,
        files: &InputArgs,
        size: Size,
        launcher: Option<&Launcher>,
    ) -> Result<Program> {
        let mut program = Program::new(command);
        if let Some(board_format) = self.board_format {
            program.board_format = board_format;
            program.guesses_format = false;
        }
        if let Some(blank) = self.blank {
            program.blank = blank;
            program.guesses_blank = false;
        }
        program.stdin = self.stdin;
        program.output_file = self.output_file;
        program.pattern = self.pattern;
        program.timeout = self.timeout;
        program.batch_timeout = self.batch_timeout;
        program.encoding = files.encoding();
        program.build = self.build;
        program.build_timeout = self.build_timeout;
        if let Some(source) = &self.source {
            program.set_source(source);
        }
        self.function.apply(&mut program, size, launcher)?;
        Ok(program)
    }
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
    seed: u64,
    /// Leave out unsolvable boards
    #[arg(long)]
    solvable_only: bool,
    /// Try the boards in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "all", "depth"])]
    boards: Option<PathBuf>,
}

impl PlanArgs {
    /// What a program's example may decide.
    pub(super) fn left_open(&self, puzzle: &PuzzleArgs) -> LeftOpen {
        match self.boards {
            Some(_) => LeftOpen::default(),
            None => LeftOpen { count: self.count.is_none(), ..puzzle.left_open() },
        }
    }

    pub(super) fn reads_stdin(&self) -> bool {
        self.boards
            .as_ref()
            .is_some_and(|file| file == Path::new("-") || file == Path::new("/dev/stdin"))
    }

    /// The solver and the boards.
    pub(super) fn resolve(
        self,
        puzzle: &PuzzleArgs,
        files: &InputArgs,
        context: &Context<'_>,
        purpose: Purpose,
    ) -> Result<(Solver, Plan)> {
        let limits = watched_limits().with_stop(context.supervisor.stop());
        let (solvers, options) = puzzle.solvers(context.tables, limits, files, Wants::Boards)?;
        let mut selection = Selection::default();
        selection.count = self.count;
        selection.all = self.all;
        selection.depths = self.depth;
        selection.seed = self.seed;
        selection.solvable_only = self.solvable_only;
        for batch in self.boards.iter().flat_map(|file| Inputs::file(file, options.clone())) {
            for records in batch.records.chunk_by(Solvers::is_shared) {
                let blame = |problem: String| anyhow!(batch.origin.blame(&records[0], &problem));
                let (_, solver) =
                    solvers.open(&records[0]).map_err(|error| blame(explain(&error)))?;
                for board in records.iter().filter_map(|record| record.board.clone().ok()) {
                    selection.add(board, &solver).map_err(|error| blame(explain(&error)))?;
                }
            }
        }
        selection.plan(&solvers, purpose).explained()
    }
}
