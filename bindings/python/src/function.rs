//! A Python function as something that answers. `_calling.py` makes the calls.

use std::ffi::c_ulong;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use tilebase::Board;
use tilebase::text::Dialect;
use tilebase::verify::{
    Ending, Interface, Recipe, Reply, Request, Subject, Transcript, VerifyError,
};

const TICK_SECONDS: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// A `Caller`.
    pub caller: &'a Py<PyAny>,
    /// The forms that a board may be given in.
    pub forms: &'a [String],
    pub dialect: &'a Dialect,
    /// The time for one call.
    pub timeout: Duration,
}

/// A `Job` that has ended.
#[derive(FromPyObject)]
struct Job {
    answers: Vec<String>,
    printed: String,
    exception: Option<String>,
    has_timed_out: bool,
    seconds: f64,
}

impl Job {
    fn into_reply(self) -> Reply {
        let output: String = self.answers.iter().flat_map(|answer| [answer, "\n"]).collect();
        let mut reply = Reply::new(output);
        reply.ending = match self.exception {
            _ if self.has_timed_out => Ending::TimedOut,
            Some(exception) => Ending::Crashed(exception),
            None if self.answers.iter().any(|one| one.len() > Reply::LONGEST) => Ending::Flooded,
            None => Ending::Normal,
        };
        reply.errors = self.printed;
        reply.time = Duration::from_secs_f64(self.seconds);
        reply
    }
}

impl Function<'_> {
    fn form<'r>(&'r self, request: &Request<'r>) -> &'r str {
        if let Recipe::Call(form) = request.recipe { form } else { &self.forms[0] }
    }

    /// Calls the function on each board, until one call fails.
    fn call(
        &self,
        tiles: &[u8],
        request: &Request<'_>,
        progress: &dyn Fn(usize),
    ) -> Result<Job, VerifyError> {
        let run = |py: Python<'_>| {
            let timeout = request.timeout(self.timeout).as_secs_f64();
            let arguments = (PyBytes::new(py, tiles), self.form(request), timeout);
            let job = self.caller.bind(py).call_method1("start", arguments)?;
            while !job.call_method1("wait", (TICK_SECONDS,))?.is_truthy()? {
                if request.stop.is_requested() {
                    return Ok(None);
                }
                progress(job.getattr("answers")?.len()?);
            }
            job.extract().map(Some)
        };
        // Only the system can fail here, as by refusing a thread: the function's faults are caught.
        let job = Python::attach(run).map_err(|error: PyErr| VerifyError::Start {
            program: "the function".into(),
            error: error.into(),
        })?;
        job.ok_or(VerifyError::Interrupted)
    }
}

impl Subject for Function<'_> {
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        self.call(board.tiles(), request, &|_| ()).map(Job::into_reply)
    }

    fn ask_all(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        request: &Request<'_>,
        _: &dyn Fn(&str) -> bool,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        let tiles: Vec<u8> = boards.flat_map(Board::tiles).copied().collect();
        let mut job = self.call(&tiles, request, progress)?;
        for answer in job.answers.iter_mut().filter(|answer| answer.contains('\n')) {
            *answer = answer.replace('\n', " ");
        }
        let mut transcript = Transcript::default();
        transcript.waits = vec![0; job.answers.len()];
        transcript.reply = job.into_reply();
        Ok(Some(transcript))
    }

    fn dialect(&self) -> Result<Dialect, VerifyError> {
        Ok(self.dialect.clone())
    }

    fn interface(&self) -> Interface {
        Interface::Function(self.forms.to_vec())
    }

    fn rerun(&self, board: &Board, request: &Request<'_>) -> String {
        let call = |py: Python<'_>| {
            let arguments = (PyBytes::new(py, board.tiles()), self.form(request));
            self.caller.call_method1(py, "as_source", arguments)?.extract(py)
        };
        Python::attach(call).unwrap_or_default()
    }
}

/// Raises an exception in another thread, when that next runs Python code.
#[pyfunction]
pub fn raise_in_thread(ident: c_ulong, kind: &Bound<'_, PyType>) {
    // SAFETY: this thread is attached, and `kind` is alive; Python takes its own reference. An id
    // that names no thread is ignored.
    unsafe { pyo3::ffi::PyThreadState_SetAsyncExc(ident as _, kind.as_ptr()) };
}
