//! Cleaning up when we are told to stop, and then ending as the signal would have ended us.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use anyhow::{Context, Result};
use signal_hook::consts::signal;

use super::console;
use crate::Stop;
use crate::internal::Guardian;

#[cfg(unix)]
const SIGNALS: [c_int; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
/// signal-hook refuses Ctrl-Break. That ends us at once, and the programs end with their job.
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [signal::SIGINT, signal::SIGTERM];

/// Turns signals into a request to stop, while other people's programs run.
#[derive(Default)]
pub(super) struct Supervisor {
    /// The signal that has come, or 0.
    caught: Arc<AtomicUsize>,
}

impl Supervisor {
    /// What the work must watch.
    pub(super) fn stop(&self) -> Stop {
        let caught = self.caught.clone();
        Stop::when(move || caught.load(SeqCst) != 0)
    }

    /// Runs `work`. However that ends, the programs and their children are gone. If a signal has come,
    /// this does not return.
    pub(super) fn supervise<R>(&self, work: impl FnOnce() -> R) -> Result<R> {
        let result = self.supervise_and_return(work)?;
        self.end_if_signalled();
        Ok(result)
    }

    /// The same for a caller that has something to say first, and then calls `end_if_signalled`.
    pub(super) fn supervise_and_return<R>(&self, work: impl FnOnce() -> R) -> Result<R> {
        let is_over = Arc::new(AtomicBool::new(false));
        for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
            signal_hook::flag::register_conditional_default(signal, is_over.clone())
                .context("cannot catch signals")?;
            signal_hook::flag::register_usize(signal, self.caught.clone(), signal as usize)
                .context("cannot catch signals")?;
        }
        let guardian = Guardian::new();
        let result = work();
        drop(guardian);
        console::clear_progress();
        is_over.store(true, SeqCst);
        Ok(result)
    }

    pub(super) fn end_if_signalled(&self) {
        if let signal @ 1.. = self.caught.load(SeqCst) as c_int {
            // A shell ends its loop only if we die by the signal. Windows has only the status.
            if cfg!(unix) {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            std::process::exit(128 + signal);
        }
    }
}

/// Whether whoever started us, such as `nohup`, wants a signal to do nothing.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Past a limit on file size, a write should fail like any other, and not kill us. Unlike ignoring
/// the signal, a handler is not passed on to the programs that we run.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
}
