//! Long work: it runs on a thread of its own, while the caller's shows progress and notices Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tilebase::internal::parallel::lock;
use tilebase::search::Progress;
use tilebase::table::Event;
use tilebase::{Solver, Stop, Tablebase};

use crate::errors::{Keywords, OrRaise};
use crate::tables;

const TICK: Duration = Duration::from_millis(50);
/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
/// That of a main thread on Linux.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
enum Stage {
    Counting { verb: &'static str, done: u64, total: u64 },
    Searching(Progress),
}

/// How far the work has come.
#[derive(Default)]
pub struct Meter {
    stage: Mutex<Option<Stage>>,
    announcements: Mutex<Vec<String>>,
}

impl Meter {
    pub fn count(&self, verb: &'static str, done: usize, total: usize) {
        self.set(Stage::Counting { verb, done: done as u64, total: total as u64 });
    }

    fn set(&self, stage: Stage) {
        *lock(&self.stage) = Some(stage);
    }

    fn observe(&self, event: Event<'_>) {
        match event {
            Event::Progress { done, total } => {
                self.set(Stage::Counting { verb: "building", done, total });
            }
            Event::Built => *lock(&self.stage) = None,
            Event::Building { .. } | Event::Waiting { .. } => {
                lock(&self.announcements).extend(event.sentence(&Keywords::Plain));
            }
            other => tables::keep_trouble(&other),
        }
    }

    fn show(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        let announcements = std::mem::take(&mut *lock(&self.announcements));
        let stage = *lock(&self.stage);
        for announcement in announcements {
            display.call_method1("say", (announcement,))?;
        }
        match stage {
            Some(Stage::Counting { verb, done, total }) => {
                display.call_method1("bar", (verb, done, total))
            }
            Some(Stage::Searching(progress)) => {
                display.call_method1("show", (format!("searching: {}", progress.sentence()),))
            }
            None => display.call_method1("show", ("working",)),
        }
        .map(drop)
    }
}

/// The caller's side of the work.
struct Watcher {
    start: Instant,
    is_shown: Option<bool>,
    display: Option<Py<PyAny>>,
}

impl Watcher {
    fn tick(&mut self, py: Python<'_>, meter: &Meter) -> PyResult<()> {
        py.check_signals()?;
        if self.display.is_none() && self.start.elapsed() > PATIENCE {
            let display =
                py.import("tilebase._progress")?.call_method1("Display", (self.is_shown,));
            self.display = Some(display?.unbind());
        }
        self.display.as_ref().map_or(Ok(()), |display| meter.show(display.bind(py)))
    }
}

/// Runs `work` with a solver like `model` that reports to a meter and can be stopped. `is_shown` is
/// the user's wish to see progress.
pub fn wait_for<R: Send>(
    py: Python<'_>,
    (model, tables): (&Solver, Tablebase),
    is_shown: Option<bool>,
    work: impl FnOnce(&Solver, &Meter) -> R + Send,
) -> PyResult<R> {
    let meter = Arc::new(Meter::default());
    let stop = Stop::new();
    let for_tables = meter.clone();
    let for_searches = meter.clone();
    let limits = model.limits().clone().with_stop(stop.clone());
    let solver =
        Solver::new(&tables.with_observer(move |event| for_tables.observe(event)), model.goal())
            .with_limits(limits.with_progress(move |now| for_searches.set(Stage::Searching(now))))
            .with_metric(model.metric())
            .or_raise()?;

    let mut watcher = Watcher { start: Instant::now(), is_shown, display: None };
    let result = py.detach(|| {
        let (running, ended) = mpsc::channel::<()>();
        let work = || {
            let _until_the_end = running;
            work(&solver, &meter)
        };
        std::thread::scope(|scope| {
            let worker =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            let mut watched = Ok(());
            while watched.is_ok() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watched = Python::attach(|py| watcher.tick(py, &meter));
            }
            stop.request();
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            watched.map(|()| result)
        })
    });
    if let Some(display) = watcher.display {
        display.call_method0(py, "clear")?;
    }
    result.and_then(|result| tables::warn(py).map(|()| result))
}
