//! The library's errors as exceptions, and its settings as arguments.

use pyo3::create_exception;
use std::ffi::CString;

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOSError, PyRuntimeWarning, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;
use tilebase::advice::{Advice, ErrorKind, Explain, Face, Setting};
use tilebase::report::Unreachable;
use tilebase::search::Limit;
use tilebase::{Board, SolveError};

create_exception!(tilebase, Unsolvable, PyValueError, "The board cannot reach the goal.");
create_exception!(
    tilebase,
    GaveUp,
    PyTimeoutError,
    "A search reached its time limit or its depth limit."
);

/// Spells settings as keyword arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keywords {
    /// For a call that is about a program.
    OfProgram,
    /// For any other call, where the settings for programs would not help.
    Plain,
}

impl Face for Keywords {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        use Setting::*;
        let name = setting.name().replace('-', "_");
        match (setting, value) {
            (Command, None) => "the command".into(),
            (Command, Some(argument)) => format!("{argument:?} added to the command"),
            (TypedFile, file) => format!("stdin=open({:?}).read()", file.unwrap_or("FILE")),
            (Memory | Tables | Jobs, _) => format!("Solver({name}=...)"),
            (AnyLength | RequirePath | Reversed | SolvableOnly, None) => format!("{name}=True"),
            (AnyLength | RequirePath | Reversed | SolvableOnly, Some(_)) => format!("{name}=False"),
            (_, None) => format!("{name}="),
            (LengthOffset, Some(number)) => format!("{name}={number}"),
            (_, Some(text)) => format!("{name}={text:?}"),
        }
    }

    fn advise(&self, Advice { setting, effect, .. }: Advice) -> Option<String> {
        use Setting::*;
        match setting {
            AnswerColumn | BoardColumn | GoalColumn | ValueColumn | GroupBy | Encoding => None,
            BuildTimeout | Function => None,
            Build | TypedFile | OutputFile | Stdin | BoardFormat | Source
                if *self == Keywords::Plain =>
            {
                None
            }
            _ => Some(format!("{} {effect}", self.spell(setting, None))),
        }
    }
}

pub fn exception(error: &impl Explain, face: Keywords) -> PyErr {
    let message = error.explain(&face);
    match error.kind() {
        ErrorKind::Unsolvable => Unsolvable::new_err(message),
        ErrorKind::GaveUp => GaveUp::new_err(message),
        ErrorKind::Stopped => PyKeyboardInterrupt::new_err(message),
        ErrorKind::System => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Explain> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error, Keywords::Plain))
    }
}

/// The exception for a board that got no answer, with what is known of it as attributes.
#[cold]
pub fn unanswered(py: Python<'_>, error: SolveError, board: &Board, goal: &Board) -> PyErr {
    let detailed = || match (error, Unreachable::of(board, goal)) {
        (SolveError::Unsolvable, Some(why)) => {
            let exception = Unsolvable::new_err(why.sentence(board, &Keywords::Plain));
            exception.value(py).setattr("swap", why.swap)?;
            exception.value(py).setattr("inversions", why.inversions)?;
            Ok(exception)
        }
        (SolveError::GaveUp(gave_up), _) if gave_up.limit != Limit::Memory => {
            let exception = GaveUp::new_err(format!(
                "{}, and solve(board, any_length=True) gives a short path now",
                gave_up.explain(&Keywords::Plain)
            ));
            exception.value(py).setattr("lower_bound", gave_up.lower_bound)?;
            Ok(exception)
        }
        (SolveError::GaveUp(_) | SolveError::OutOfMemory(_), _) => {
            Ok(PyMemoryError::new_err(error.explain(&Keywords::Plain)))
        }
        _ => Ok(exception(&error, Keywords::Plain)),
    };
    detailed().unwrap_or_else(|other| other)
}

/// Gives a `RuntimeWarning`, which the caller's filters may turn into an exception.
pub fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(message)?, 1)
}
