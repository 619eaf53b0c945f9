//! The command line, compiled outside the library, so that it can use only the public API.

#![allow(unreachable_pub, reason = "inside the library the entry points are public")]

#[path = "../../src/cli/mod.rs"]
mod cli;

use tilebase::*;

fn main() {
    let _ = (cli::tilebase(std::env::args_os()), cli::build_tables(std::env::args_os()));
    let _ = cli::tilebase_with(&cli::Launcher::new(Vec::new(), Vec::new()), std::env::args_os());
}
