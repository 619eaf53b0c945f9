//! A running program that cannot hold us up, fill our memory or outlive this value.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::family::{Family, hold_starts};
use crate::text::Encoding;
use crate::verify::Ending;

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
    /// Our own end of its standard input, and the bytes that were put there.
    input: Option<(PipeReader, usize)>,
}

impl Child {
    pub(super) fn spawn(
        mut command: Command,
        input: Vec<u8>,
        encoding: Encoding,
    ) -> io::Result<Child> {
        let no_starts = hold_starts();
        let (reader, mut stdin) = io::pipe()?;
        drop(no_starts);
        let kept =
            (1..=PIPE_ROOM).contains(&input.len()).then(|| reader.try_clone()).transpose()?;
        let mut family =
            Family::spawn(command.stdin(reader).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        // It has our other copy of the pipe's end, which would keep a write from failing.
        drop(command);
        let (Some(stdout), Some(stderr)) =
            (family.parent.stdout.take(), family.parent.stderr.take())
        else {
            unreachable!("both were piped")
        };
        let kept = kept.map(|reader| (reader, input.len()));
        // The threads are not joined: a process that has left the family could keep a pipe open.
        let (sender, chunks) = sync_channel(16);
        let forward = |pipe: Box<dyn Read + Send>, wrap: fn(Vec<u8>) -> Chunk| {
            let sender = sender.clone();
            std::thread::Builder::new().spawn(move || {
                let (mut pipe, mut decode, mut buffer) = (pipe, encoding.piecewise(), [0; 1 << 16]);
                while let Ok(count @ 1..) = pipe.read(&mut buffer)
                    && sender.send(wrap(decode(&buffer[..count]).into_bytes())).is_ok()
                {
                }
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
        Ok(Child { family, chunks, exited: None, errors: Vec::new(), input: kept })
    }

    /// Ends it, and tells whether all of a short input is still unread.
    pub(super) fn has_ignored_input(mut self) -> bool {
        let _ = self.family.end();
        let mut unread = Vec::new();
        self.input.take().is_some_and(|(mut reader, length)| {
            reader.read_to_end(&mut unread).is_ok_and(|left| left == length)
        })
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
