//! What `verify` and `audit` are given: a function, or a command.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilebase::Board;
use tilebase::text::{BoardFormat, Dialect};
use tilebase::verify::Program;

use crate::arguments::{self, Object, named, refused};
use crate::errors::Keywords;
use crate::function::Function;

/// The arguments that say how it is run.
#[derive(Default)]
pub struct Running {
    pub timeout: f64,
    pub dialect: Dialect,
    pub pattern: Option<String>,
    pub form: Option<String>,
    pub blank: Option<String>,
    pub board_format: Option<String>,
    pub stdin: Option<String>,
    pub output_file: Option<PathBuf>,
    pub batch: bool,
    pub source: Option<String>,
    pub build: Option<String>,
}

pub enum Candidate {
    Function(Box<Callable>),
    Program(Box<Program>),
}

pub struct Callable {
    caller: Py<PyAny>,
    forms: Vec<String>,
    dialect: Dialect,
    timeout: Duration,
}

impl Callable {
    fn new(
        function: &Object<'_>,
        goal: &Board,
        running: Running,
        timeout: Duration,
    ) -> PyResult<Callable> {
        let for_commands = [
            ("board_format", running.board_format.is_some()),
            ("stdin", running.stdin.is_some()),
            ("output_file", running.output_file.is_some()),
            ("batch", running.batch),
            ("source", running.source.is_some()),
            ("build", running.build.is_some()),
        ];
        if let Some((argument, _)) = for_commands.into_iter().find(|&(_, is_given)| is_given) {
            return Err(refused(argument, "it is for a command, not a function"));
        }
        let py = function.py();
        let forms =
            py.import("tilebase._forms")?.call_method1("to_try", (running.form,))?.extract()?;
        let tiles = PyBytes::new(py, goal.tiles());
        let cols = goal.size().cols();
        let arguments = (function, tiles, cols, running.blank);
        let caller = py.import("tilebase._calling")?.call_method1("Caller", arguments)?.unbind();
        Ok(Callable { caller, forms, dialect: running.dialect, timeout })
    }

    pub fn subject(&self) -> Function<'_> {
        Function {
            caller: &self.caller,
            forms: &self.forms,
            dialect: &self.dialect,
            timeout: self.timeout,
        }
    }
}

fn program(command: &Object<'_>, running: Running, timeout: Duration) -> PyResult<Program> {
    let command: Vec<PathBuf> = command.extract().map_err(|_| {
        PyTypeError::new_err(
            r#"give a function, or a command as a list such as ["python3", "astar.py"]"#,
        )
    })?;
    if running.form.is_some() {
        return Err(refused("form", "it is for a function; a command has board_format"));
    }
    let mut program = Program::new(command.into_iter().map(OsString::from));
    if let Some(name) = &running.board_format {
        program.board_format = named("board_format", name, &BoardFormat::ALL, BoardFormat::name)?;
        program.guesses_format = false;
    }
    if let Some(blank) = running.blank {
        program.blank = blank;
        program.guesses_blank = false;
    }
    program.stdin = running.stdin;
    program.output_file = running.output_file;
    program.pattern = running.pattern;
    program.moves = running.dialect.moves;
    program.unsolvable = running.dialect.unsolvable;
    program.build = running.build;
    if let Some(source) = &running.source {
        program.set_source(source);
    }
    program.timeout = timeout;
    program.batch_timeout = program.batch_timeout.max(program.timeout);
    Ok(program)
}

impl Candidate {
    pub fn new(subject: &Object<'_>, goal: &Board, running: Running) -> PyResult<Candidate> {
        let timeout = arguments::seconds("timeout", running.timeout)?;
        if subject.is_callable() {
            Callable::new(subject, goal, running, timeout).map(Box::new).map(Candidate::Function)
        } else {
            program(subject, running, timeout).map(Box::new).map(Candidate::Program)
        }
    }

    pub fn face(&self) -> Keywords {
        if matches!(self, Candidate::Program(_)) { Keywords::OfProgram } else { Keywords::Plain }
    }

    /// Ends a function's thread, and returns the exception that its last call raised.
    pub fn dismiss(&self, py: Python<'_>) -> PyResult<Option<PyErr>> {
        let Candidate::Function(callable) = self else { return Ok(None) };
        let raised = callable.caller.bind(py).call_method0("close")?;
        Ok((!raised.is_none()).then(|| PyErr::from_value(raised)))
    }
}
