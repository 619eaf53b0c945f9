//! `--function`: a function in a file, called through the interpreter that runs us.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::Size;
use crate::verify::Program;

/// A program that calls a function.
#[derive(Clone, Debug)]
pub struct Launcher {
    command: Vec<OsString>,
    forms: Vec<String>,
}

impl Launcher {
    /// `command` gets four more arguments: `FILE:NAME`, one of `forms`, the number of columns, and
    /// the goal. It reads a board from each line, and prints what the function returns for it. With a
    /// notebook as its one argument, it runs that as a program.
    pub fn new(command: Vec<OsString>, forms: Vec<String>) -> Launcher {
        Launcher { command, forms }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Calling a Python function (in the tilebase that pip installs)")]
pub(super) struct FunctionArgs {
    /// A function of a board, or a Class.method, in place of a command
    #[arg(long, value_name = "FILE.py:NAME", value_parser = file_and_name,
        conflicts_with_all = ["command", "board_format", "stdin", "output_file"])]
    pub(super) function: Option<String>,
    /// How it wants a board: tuple, list, rows, string... [default: whichever it answers]
    #[arg(long, requires = "function")]
    form: Option<String>,
}

fn file_and_name(text: &str) -> Result<String, &'static str> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
    };
    match text.rsplit_once(':') {
        Some((file, name)) if !file.is_empty() && is_name(name) => Ok(text.into()),
        _ => Err("give the file and the function's name, as in solver.py:solve"),
    }
}

impl FunctionArgs {
    /// Refuses a file that is not there, before any board is tried.
    pub(super) fn require_file(&self) -> Result<()> {
        if let Some((file, _)) = self.function.as_ref().and_then(|text| text.rsplit_once(':')) {
            ensure!(Path::new(file).is_file(), "--function: there is no file {file:?}");
        }
        Ok(())
    }

    /// Makes `program` call the function, if there is one, or run a notebook that has no command.
    pub(super) fn apply(
        self,
        program: &mut Program,
        size: Size,
        launcher: Option<&Launcher>,
    ) -> Result<()> {
        let Some(function) = self.function else { return run_notebook(program, launcher) };
        let Launcher { command, forms } = launcher.context(
            "--function needs the tilebase that pip installs; with this one, give a command after --",
        )?;
        program.command = command.clone();
        program
            .command
            .extend([&function, "{form}", &size.cols().to_string(), "{goal}"].map(OsString::from));
        program.forms = forms.clone();
        if let Some(form) = self.form {
            ensure!(forms.contains(&form), "--form is one of {}", forms.join(", "));
            program.forms = vec![form];
        }
        Ok(())
    }
}

fn run_notebook(program: &mut Program, launcher: Option<&Launcher>) -> Result<()> {
    if let Some(notebook) = &program.source
        && notebook.extension().is_some_and(|ending| ending == "ipynb")
        && program.command.is_empty()
    {
        let launcher =
            launcher.context("running a notebook needs the tilebase that pip installs")?;
        program.command = launcher.command.clone();
        program.command.push(notebook.into());
    }
    Ok(())
}
