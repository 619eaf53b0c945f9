//! The commands, and what every run does before and after one.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use super::function::Launcher;
use super::inputs::is_fragment;
use super::options::TableArgs;
use super::running::Context;
use super::signals::Supervisor;
use super::status::Status;
use super::{
    audit, check, compare, console, generate, grade, hint, output, signals, solve, stats, tables,
    verify,
};
use crate::text::parse_goal;

/// Optimal answers for the 8-puzzle and its relatives, and a checker for other solvers.
#[derive(Parser)]
#[command(name = "tilebase", version, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 yes, 1 no (unsolvable, wrong), 2 could not do it, 3 gave up at a limit.\n\n\
    Example:\n  tilebase solve 867254301"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    tables: TableArgs,
}

// Only the command that was asked for builds its options, which is much of a short run. A doc
// comment on a struct of options would then replace the command's own, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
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
    /// Run a solver on many boards, and show a shallow one for each way in which it fails
    #[command(
        after_help = "The solver is not sandboxed.\n\nExample:\n  tilebase verify --count 20 -- tilebase solve {board}"
    )]
    Verify(verify::Args),
    /// Verify the solver in each of many folders, and give a gradebook
    #[command(
        after_help = "The submissions are not sandboxed.\n\nExample:\n  tilebase grade --count 20 . -- tilebase solve {board}"
    )]
    Grade(grade::Args),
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

impl Cli {
    pub(super) fn run(self, launcher: Option<&Launcher>) -> anyhow::Result<Status> {
        let tables = self.tables;
        let context = || Context { tables: &tables, launcher, supervisor: Supervisor::default() };
        match self.command {
            Command::Solve(args) => args.run(&tables),
            Command::Hint(args) => args.run(&tables),
            Command::Compare(args) => args.run(&tables),
            Command::Generate(args) => args.run(&tables),
            Command::Stats(args) => args.run(&tables),
            Command::Check(args) => args.run(&tables),
            Command::Verify(args) => args.run(&context()),
            Command::Grade(args) => args.run(&context()),
            Command::Audit(args) => args.run(&context()),
            Command::Tables(args) => args.run(&tables),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "tilebase", &mut script);
                output::write(&script).map(|()| Status::Yes)
            }
            Command::Man { command } => man(command.as_deref()),
        }
    }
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
pub(super) fn run<A: Parser>(
    arguments: impl IntoIterator<Item = OsString>,
    program: impl FnOnce(A) -> anyhow::Result<Status>,
) -> u8 {
    signals::survive_file_size_limit();
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    let ours = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    if arguments[..ours].windows(3).any(is_goal_without_quotes) {
        console::say(
            "--goal takes one argument; put quotes around a goal that has spaces, as in --goal \"1 2 3 8 0 4 7 6 5\"",
        );
        return Status::Trouble.code();
    }
    mark_boards_as_values::<A>(&mut arguments[..ours]);
    let arguments = match A::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            return error.print().map_or(Status::Trouble.code(), |()| error.exit_code() as u8);
        }
    };
    let status = program(arguments).unwrap_or_else(|error| {
        console::say(format_args!("{error:#}"));
        Status::Trouble
    });
    console::clear_progress();
    status.code()
}

/// Whether `--goal` is followed by a few tiles, and then by some more.
fn is_goal_without_quotes(three: &[OsString]) -> bool {
    if three[0] != "--goal" && three[0] != "-g" {
        return false;
    }
    let first = three[1].to_string_lossy();
    let digits = first.bytes().filter(u8::is_ascii_digit).count();
    digits < 4
        && parse_goal(&first, None).is_err()
        && is_fragment(&first)
        && is_fragment(&three[2].to_string_lossy())
}

/// A board such as `-1,1,2,3` would pass for an option; a space in front makes it a value. The value
/// of an option that allows a hyphen, such as `--pattern`, needs none and must not change.
fn mark_boards_as_values<A: Parser>(arguments: &mut [OsString]) {
    for index in 1..arguments.len() {
        let Some(text) = arguments[index].to_str() else { continue };
        let is_board = text.starts_with("-1") && text.parse::<f64>().is_err();
        if is_board && !allows_hyphen::<A>(&arguments[index - 1]) {
            arguments[index] = format!(" {text}").into();
        }
    }
}

fn allows_hyphen<A: Parser>(argument: &OsString) -> bool {
    let Some(name) = argument.to_str().and_then(|text| text.strip_prefix("--")) else {
        return false;
    };
    let mut command = A::command();
    command.build();
    let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
    options.any(|option| option.get_long() == Some(name) && option.is_allow_hyphen_values_set())
}
