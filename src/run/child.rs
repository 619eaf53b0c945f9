//! A running program that cannot hold us up, fill our memory or outlive this value.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::family::{Family, hold_starts};
use super::feeder::{Feeder, Pace};
use crate::text::Encoding;
use crate::verify::{Ending, StdinUse};

/// How often a quiet program is looked at, and a request to stop is noticed.
const POLL: Duration = Duration::from_millis(10);
/// How long output may still arrive after the program has gone.
const GRACE: Duration = Duration::from_millis(250);
pub(super) const KEPT_ERRORS: usize = 2048;

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub(super) enum News {
    Output(Vec<u8>),
    /// All of its output has been delivered, or its time is up.
    Ended(Ending),
    Interrupted,
}

pub(super) struct Child {
    family: Family,
    chunks: Receiver<Chunk>,
    exited: Option<(ExitStatus, Instant)>,
    /// The end of what it wrote to standard error.
    pub(super) errors: Vec<u8>,
    feeder: Feeder,
}

impl Child {
    pub(super) fn spawn(
        mut command: Command,
        input: Vec<u8>,
        pace: Pace,
        encoding: Encoding,
    ) -> io::Result<Child> {
        let no_starts = hold_starts();
        let (reader, writer) = io::pipe()?;
        drop(no_starts);
        command.stdin(reader.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::spawn(&mut command)?;
        let stdout = family.parent.stdout.take().expect("it was piped");
        let stderr = family.parent.stderr.take().expect("it was piped");
        let (sender, chunks) = sync_channel(16);
        forward(stdout, encoding, Chunk::Output, sender.clone())?;
        forward(stderr, encoding, Chunk::Errors, sender)?;
        let feeder = Feeder::start(reader, writer, family.parent.id(), input, pace)?;
        Ok(Child { family, chunks, exited: None, errors: Vec::new(), feeder })
    }

    /// Ends it, and tells what it did with its input.
    pub(super) fn end(&mut self) -> StdinUse {
        let _ = self.family.end();
        self.feeder.finish()
    }

    /// Waits for something to happen. `None` is no deadline.
    pub(super) fn next(
        &mut self,
        deadline: Option<Instant>,
        is_stopped: &dyn Fn() -> bool,
    ) -> io::Result<News> {
        let mut pause = Duration::from_micros(50);
        loop {
            if is_stopped() {
                return Ok(News::Interrupted);
            }
            if self.exited.is_none() && self.family.has_parent_exited()? {
                self.exited = Some((self.family.end()?, Instant::now()));
            }
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            match (self.chunks.recv_timeout(POLL), self.exited) {
                (_, None) if is_late => return Ok(News::Ended(Ending::TimedOut)),
                (Ok(Chunk::Output(bytes)), _) => return Ok(News::Output(bytes)),
                (Err(RecvTimeoutError::Disconnected), Some((status, _))) => {
                    return Ok(News::Ended(ending(status)));
                }
                (received, Some((status, at)))
                    if at.elapsed() > GRACE && (is_late || received.is_err()) =>
                {
                    return Ok(News::Ended(ending(status)));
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
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}

/// The thread is not joined: a process that has left the family could keep the pipe open.
fn forward(
    mut pipe: impl Read + Send + 'static,
    encoding: Encoding,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let copy = move || {
        let mut decode = encoding.piecewise();
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(decode(&buffer[..count]).into_bytes())).is_err() {
                break;
            }
        }
    };
    std::thread::Builder::new().spawn(copy).map(drop)
}

fn ending(status: ExitStatus) -> Ending {
    /// Windows ends a crashed program with the code of its exception, which lies in this range.
    const EXCEPTIONS: std::ops::Range<u32> = 0xc000_0000..0xf000_0000;
    match status.code() {
        Some(0) => Ending::Normal,
        Some(code) if cfg!(windows) && EXCEPTIONS.contains(&code.cast_unsigned()) => {
            Ending::Crashed(format!("exception {code:#010x}"))
        }
        Some(code) => Ending::Status(code),
        None => Ending::Crashed(status.to_string()),
    }
}
