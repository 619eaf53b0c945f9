//! The two programs, for the wheel's scripts.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;
use tilebase::internal::{self, Launcher};

/// Runs `tilebase`. `launcher` is the command that calls a function in one of `forms`.
#[pyfunction]
pub fn tilebase_command(
    py: Python<'_>,
    arguments: Vec<OsString>,
    launcher: Vec<OsString>,
    forms: Vec<String>,
) -> u8 {
    py.detach(|| flushed(internal::tilebase_with(&Launcher::new(launcher, forms), arguments)))
}

/// Runs `tilebase-build-tables`.
#[pyfunction]
pub fn build_tables_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| flushed(internal::build_tables(arguments)))
}

/// Python's exit does not empty Rust's buffer.
fn flushed(status: u8) -> u8 {
    let _ = std::io::stdout().flush();
    status
}
