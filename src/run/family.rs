//! A program and all that it starts: a process group on Unix, and a job on Windows.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard};

use crate::parallel::lock;

/// The ids of the programs that are running.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Keeps any program from starting. One that starts inherits, for a moment, every open file: on
/// macOS another's pipes for good, and anywhere a program being copied, which then cannot be run.
pub(super) fn hold_starts() -> MutexGuard<'static, Vec<u32>> {
    lock(&RUNNING)
}

pub(super) struct Family {
    pub(super) parent: Child,
    status: Option<ExitStatus>,
    /// Closing it kills all that it holds.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Family> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut running = hold_starts();
        keep_exit_statuses();
        let parent = command.spawn()?;
        running.push(parent.id());
        Ok(Family {
            #[cfg(windows)]
            job: job_for(&parent),
            parent,
            status: None,
        })
    }

    /// Does not reap the process, so that its id still names its group and nothing else.
    #[cfg(unix)]
    pub(super) fn has_parent_exited(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.parent)), options)?.is_some())
    }

    #[cfg(not(unix))]
    pub(super) fn has_parent_exited(&mut self) -> io::Result<bool> {
        Ok(self.parent.try_wait()?.is_some())
    }

    /// Kills the program and whatever it has started, then reaps them.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.parent),
            rustix::process::Signal::KILL,
        );
        #[cfg(windows)]
        drop(self.job.take());
        let _ = self.parent.kill();
        let status = *self.status.insert(self.parent.wait()?);
        let mut running = hold_starts();
        running.retain(|&id| id != self.parent.id());
        orphans::reap(&running);
        Ok(status)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// If whoever started us ignores SIGCHLD, the system throws each child's exit status away.
#[cfg(unix)]
fn keep_exit_statuses() {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    // The default action is set only in place of ignoring, so no handler is lost.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGCHLD, std::ptr::null(), &raw mut current);
        if current.sa_sigaction == libc::SIG_IGN {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
    }
}

#[cfg(not(unix))]
fn keep_exit_statuses() {}

#[cfg(windows)]
fn job_for(process: &Child) -> Option<win32job::Job> {
    use std::os::windows::io::AsRawHandle;
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_process(process.as_raw_handle() as isize).ok().map(|()| job)
}

/// While this lives, a process that leaves a solver's group is ours to reap and, at the end, to kill.
///
/// That needs Linux, and makes us the parent of every orphan below us. So it is for a program whose
/// only children are solvers and those it was born with, such as the `tee` of `> >(tee log)`.
#[derive(Debug)]
pub struct Guardian(orphans::Adoption);

impl Guardian {
    /// Starts to adopt orphans. The processes that are our children already are left alone.
    pub fn new() -> Guardian {
        Guardian(orphans::Adoption::begin())
    }

    /// Kills what the solvers have left.
    pub fn sweep(&self) {
        self.0.kill_all();
    }
}

impl Default for Guardian {
    fn default() -> Guardian {
        Guardian::new()
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        self.sweep();
    }
}

#[cfg(target_os = "linux")]
#[path = "orphans.rs"]
mod orphans;

#[cfg(not(target_os = "linux"))]
mod orphans {
    #[derive(Debug)]
    pub(super) struct Adoption;

    impl Adoption {
        pub(super) fn begin() -> Adoption {
            Adoption
        }

        pub(super) fn kill_all(&self) {}
    }

    pub(super) fn reap(_running: &[u32]) {}
}
