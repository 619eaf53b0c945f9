//! A running program that cannot hold us up, fill our memory or outlive this value.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

/// How often a quiet program is looked at, and a request to stop is noticed.
const POLL: Duration = Duration::from_millis(10);
/// How long output may still arrive after the program has gone.
const GRACE: Duration = Duration::from_millis(250);
pub(super) const KEPT_ERRORS: usize = 2048;
/// Every system's pipes take this much without a reader.
const PIPE_ROOM: usize = 4096;

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub(super) enum Event {
    Output(Vec<u8>),
    /// All of its output has been delivered.
    Exited(ExitStatus),
    Deadline,
    Interrupted,
}

pub(super) struct Child<'a> {
    process: std::process::Child,
    chunks: Receiver<Chunk>,
    interrupt: &'a AtomicBool,
    exited: Option<(ExitStatus, Instant)>,
    /// The end of what it wrote to standard error.
    pub(super) errors: Vec<u8>,
}

impl<'a> Child<'a> {
    pub(super) fn spawn(
        mut command: Command,
        input: Vec<u8>,
        interrupt: &'a AtomicBool,
    ) -> io::Result<Child<'a>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (sender, chunks) = sync_channel(16);
        let child = Child { process, chunks, interrupt, exited: None, errors: Vec::new() };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped")
        };

        // The threads are not joined: a process that has left the group could keep a pipe open.
        let forward = |mut pipe: Box<dyn Read + Send>, wrap: fn(Vec<u8>) -> Chunk| {
            let sender = sender.clone();
            std::thread::Builder::new().spawn(move || {
                let mut buffer = [0; 1 << 16];
                while let Ok(count @ 1..) = pipe.read(&mut buffer)
                    && sender.send(wrap(buffer[..count].to_vec())).is_ok()
                {}
            })
        };
        forward(Box::new(stdout), Chunk::Output)?;
        forward(Box::new(stderr), Chunk::Errors)?;
        // A program may ignore its input, so a failed write is not an error.
        if input.len() <= PIPE_ROOM {
            let _ = stdin.write_all(&input);
        } else {
            std::thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        }
        Ok(child)
    }

    /// Waits for something to happen. `None` is no deadline.
    pub(super) fn next(&mut self, deadline: Option<Instant>) -> io::Result<Event> {
        let mut pause = Duration::from_micros(50);
        loop {
            if self.interrupt.load(Relaxed) {
                return Ok(Event::Interrupted);
            }
            if self.exited.is_none() && self.has_exited()? {
                self.exited = Some((self.stop()?, Instant::now()));
            }
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            match (self.chunks.recv_timeout(POLL), self.exited) {
                (_, None) if is_late => return Ok(Event::Deadline),
                (Ok(Chunk::Output(bytes)), _) => return Ok(Event::Output(bytes)),
                (Err(RecvTimeoutError::Disconnected), Some((status, _))) => {
                    return Ok(Event::Exited(status));
                }
                (received, Some((status, at)))
                    if at.elapsed() > GRACE && (is_late || received.is_err()) =>
                {
                    return Ok(Event::Exited(status));
                }
                (Ok(Chunk::Errors(bytes)), _) => {
                    self.errors.extend(bytes);
                    self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERRORS));
                }
                (Err(RecvTimeoutError::Disconnected), None) => {
                    std::thread::sleep(pause);
                    pause = POLL.min(pause * 2);
                }
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
        }
    }

    /// Does not reap the process, so that its id still names its group and nothing else.
    #[cfg(unix)]
    fn has_exited(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.process)), options)?.is_some())
    }

    #[cfg(not(unix))]
    fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.process.try_wait()?.is_some())
    }

    /// Kills the program and whatever it has started, then reaps it.
    fn stop(&mut self) -> io::Result<ExitStatus> {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        }
        let _ = self.process.kill();
        self.process.wait()
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        if self.exited.is_none() {
            let _ = self.stop();
        }
    }
}
