//! How a caller stops long work, and tells the library the time.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A caller's wish to stop. Searches, table builds and `verify` look at it many times a second, and
/// end with an error of kind [`Stopped`](crate::advice::ErrorKind::Stopped). Clones share one wish.
#[derive(Clone, Default)]
pub struct Stop {
    is_requested: Arc<AtomicBool>,
    test: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Stop {
    /// A wish that has not been made yet.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A wish that is also made whenever `test` is true, for a caller with no other thread.
    pub fn when(test: impl Fn() -> bool + Send + Sync + 'static) -> Stop {
        Stop { test: Some(Arc::new(test)), ..Stop::default() }
    }

    /// Asks the work to stop.
    pub fn request(&self) {
        self.is_requested.store(true, Relaxed);
    }

    /// Takes the request back, so that the same solver can work again.
    pub fn withdraw(&self) {
        self.is_requested.store(false, Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_requested(&self) -> bool {
        self.is_requested.load(Relaxed) || self.test.as_ref().is_some_and(|test| test())
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").field("is_requested", &self.is_requested).finish_non_exhaustive()
    }
}

/// Where the time comes from. The default is the system's clock; WebAssembly has none, so there time
/// stands still, and no time limit is ever reached, until the caller supplies one.
#[derive(Clone, Default)]
pub struct Clock(Option<Arc<dyn Fn() -> Duration + Send + Sync>>);

impl Clock {
    /// A clock that asks `now` for the time since any fixed moment.
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Clock {
        Clock(Some(Arc::new(now)))
    }

    /// The time since some fixed moment.
    pub fn now(&self) -> Duration {
        self.0.as_ref().map_or_else(system_time, |now| now())
    }

    /// The time since an earlier [`Clock::now`].
    pub fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}

#[cfg(not(target_family = "wasm"))]
fn system_time() -> Duration {
    static FIRST: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    FIRST.elapsed()
}

#[cfg(target_family = "wasm")]
fn system_time() -> Duration {
    Duration::ZERO
}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.0.is_some() { "Clock(the caller's)" } else { "Clock(the system's)" })
    }
}
