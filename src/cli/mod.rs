//! The two programs, as functions of their arguments. This is the only part that prints or exits.

mod audit;
mod autograder;
#[path = "../../build-tables/command.rs"]
mod build_tables;
mod check;
mod compare;
mod console;
mod face;
mod function;
mod generate;
mod grade;
mod hint;
mod inputs;
mod options;
mod output;
mod picture;
mod program;
mod row_template;
mod rubric;
mod running;
mod signals;
mod solutions;
mod solve;
mod solving;
mod stats;
mod status;
mod tables;
mod typed;
mod verify;

use std::ffi::OsString;

pub use function::Launcher;

/// The `tilebase` program. The first argument is its name, and the result its exit status.
pub fn tilebase(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    program::run(arguments, |cli: program::Cli| cli.run(None))
}

/// The same inside an interpreter, whose functions `--function` can then call.
pub fn tilebase_with(launcher: &Launcher, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    program::run(arguments, |cli: program::Cli| cli.run(Some(launcher)))
}

/// The `tilebase-build-tables` program, likewise.
pub fn build_tables(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    program::run(arguments, build_tables::Args::run)
}
