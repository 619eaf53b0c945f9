//! The command line. This is the only part that prints or exits.
//!
//! It is public only so that the two programs can share it, and is not part of the library's API.

mod audit;
mod chart;
mod check;
mod compare;
mod console;
mod draw;
mod generate;
mod hint;
mod inputs;
mod mistakes;
mod options;
mod output;
mod running;
mod solutions;
mod solve;
mod stats;
mod svg;
mod tables;
mod verify;
mod wording;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use options::{PuzzleArgs, TableArgs};
pub use output::print;

/// The exit status. In a batch the worst one counts, and the later variant is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Solved, or passed.
    #[default]
    Yes,
    /// Unsolvable, or wrong.
    No,
    /// A limit was reached.
    GaveUp,
    /// Bad usage, input or tables.
    Trouble,
}

/// Optimal answers for the 8-puzzle and its relatives, and a checker for other solvers.
#[derive(Parser)]
#[command(name = "tilebase", version, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 yes, 1 no (unsolvable, wrong), 2 could not do it, 3 gave up at a limit.\n\n\
    Example:\n  tilebase solve 867254301"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    tables: TableArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Find shortest solutions
    #[command(after_help = "Example:\n  tilebase solve 283164705 --goal snail --steps")]
    Solve(solve::Args),
    /// Show each legal move, and the distance after it
    #[command(after_help = "Example:\n  tilebase hint 867254301")]
    Hint(hint::Args),
    /// Run the classic searches side by side
    #[command(after_help = "Example:\n  tilebase compare 123405678")]
    Compare(compare::Args),
    /// Draw random boards, at a chosen depth if you like
    #[command(
        after_help = "Example:\n  tilebase generate --depth 20 --count 10 --seed 1 --format csv"
    )]
    Generate(generate::Args),
    /// Count the boards at each depth
    #[command(after_help = "Example:\n  tilebase stats --size 2x4")]
    Stats(stats::Args),
    /// Judge an answer, or a file of answers, by replaying it
    #[command(after_help = "Example:\n  tilebase check 123456078 RR")]
    Check(check::Args),
    /// Run a solver on many boards, and find the shallowest that it gets wrong
    #[command(
        after_help = "The solver is not sandboxed.\n\nExample:\n  tilebase verify --count 20 -- tilebase solve {board}"
    )]
    Verify(verify::Args),
    /// Test whether a heuristic is admissible and consistent
    #[command(
        after_help = "The program is not sandboxed.\n\nExample:\n  tilebase audit -- tilebase solve --format length"
    )]
    Audit(audit::Args),
    /// List, check or remove the stored tables
    #[command(after_help = "Example:\n  tilebase tables check")]
    Tables(tables::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tilebase completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page, or that of one command
    #[command(after_help = "Example:\n  tilebase man solve")]
    Man {
        /// The command
        command: Option<String>,
    },
}

/// The `tilebase` program.
pub fn main() -> ExitCode {
    run(|Cli { command, tables }| match command {
        Command::Solve(args) => args.run(&tables),
        Command::Hint(args) => args.run(&tables),
        Command::Compare(args) => args.run(&tables),
        Command::Generate(args) => args.run(&tables),
        Command::Stats(args) => args.run(&tables),
        Command::Check(args) => args.run(&tables),
        Command::Verify(args) => args.run(&tables),
        Command::Audit(args) => args.run(&tables),
        Command::Tables(args) => args.run(&tables),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilebase", &mut script);
            output::write(&script).map(|()| Status::Yes)
        }
        Command::Man { command } => man(command.as_deref()),
    })
}

fn man(name: Option<&str>) -> anyhow::Result<Status> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    if let Some(name) = name {
        let found = command.find_subcommand(name).cloned();
        command = found
            .ok_or_else(|| anyhow::anyhow!("there is no command {name:?}; see tilebase --help"))?;
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command).render(&mut page)?;
    output::write(&page).map(|()| Status::Yes)
}

/// Parses the arguments, runs `program`, and reports its error.
pub fn run<A: Parser>(program: impl FnOnce(A) -> anyhow::Result<Status>) -> ExitCode {
    // Past a limit on file size, a write should fail like any other, and not kill us.
    #[cfg(unix)]
    {
        extern "C" fn ignore(_: libc::c_int) {}
        // SAFETY: a handler that does nothing is async-signal-safe. Unlike `SIG_IGN`, it is not
        // passed on to the programs that we run.
        unsafe {
            libc::signal(libc::SIGXFSZ, ignore as extern "C" fn(libc::c_int) as libc::sighandler_t)
        };
    }
    let status = program(A::parse_from(arguments())).unwrap_or_else(|error| {
        console::say(format_args!("{error:#}"));
        Status::Trouble
    });
    console::clear_progress();
    status.into()
}

/// A board such as `-1,1,2,3` would pass for an option; a space in front makes it a value.
fn arguments() -> impl Iterator<Item = OsString> {
    let mut is_ours = true;
    std::env::args_os().map(move |argument| {
        is_ours &= argument != "--";
        match argument
            .to_str()
            .filter(|text| is_ours && text.starts_with("-1") && text.parse::<f64>().is_err())
        {
            Some(board) => format!(" {board}").into(),
            None => argument,
        }
    })
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Status::Yes => 0,
            Status::No => 1,
            Status::Trouble => 2,
            Status::GaveUp => 3,
        }
    }

    fn of_error(error: &crate::SolveError) -> Status {
        match error {
            crate::SolveError::Unsolvable => Status::No,
            crate::SolveError::GaveUp(_) => Status::GaveUp,
            _ => Status::Trouble,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        status.code().into()
    }
}
