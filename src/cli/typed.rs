//! `< FILE`: all that a user would type for a program.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use anyhow::{Context, Result, ensure};

use crate::verify::Program;

const MOST_BYTES: u64 = 1 << 20;

/// Only an ordinary file is read. A terminal or a pipe could keep us waiting for input that never comes.
pub(super) fn take_from_stdin(program: &mut Program) -> Result<()> {
    if program.stdin.is_some() || io::stdin().is_terminal() {
        return Ok(());
    }
    match stdin_as_file() {
        Ok(file) if file.metadata().is_ok_and(|own| own.is_file() && own.len() > 0) => {
            take(file, program).context("standard input")
        }
        _ => Ok(()),
    }
}

pub(super) fn take(file: File, program: &mut Program) -> Result<()> {
    let mut typed = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut typed)?;
    ensure!(
        typed.len() as u64 <= MOST_BYTES,
        "this file has more than 1 MiB; it should hold what you type for one board"
    );
    match String::from_utf8(typed) {
        Ok(template) if template.contains("{board}") => program.stdin = Some(template),
        Ok(text) if text.is_empty() => {}
        Ok(text) => program.typed = Some(text.into_bytes()),
        Err(other) => program.typed = Some(other.into_bytes()),
    }
    Ok(())
}

#[cfg(unix)]
fn stdin_as_file() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn stdin_as_file() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from)
}
