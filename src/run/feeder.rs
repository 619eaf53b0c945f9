//! A program's standard input, given as a person types it: each line when the last has been read.
//!
//! A reader with a buffer keeps all the input that has arrived. With everything sent at once, a second
//! reader, such as another `Scanner` in Java, would get nothing.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::verify::StdinUse;

/// How input is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    LineByLine,
    /// For a batch, which would be too slow otherwise.
    AllAtOnce,
}

pub(super) struct Feeder {
    /// Our own reading end, which shows what the program has left unread.
    unread: PipeReader,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    sent: AtomicUsize,
    is_over: AtomicBool,
}

impl Feeder {
    /// Starts to send `input` to the process `id`, which reads from a copy of `reader`.
    pub(super) fn start(
        reader: PipeReader,
        writer: PipeWriter,
        id: u32,
        input: Vec<u8>,
        pace: Pace,
    ) -> io::Result<Feeder> {
        let state = Arc::new(State::default());
        let mut typist = Typist { writer, reader: reader.try_clone()?, id, state: state.clone() };
        if !input.is_empty() {
            // The thread is not joined. It ends when `finish` empties the pipe.
            std::thread::Builder::new().spawn(move || typist.send(&input, pace))?;
        }
        Ok(Feeder { unread: reader, state })
    }

    /// Once the program has gone: what it did with its input.
    pub(super) fn finish(&mut self) -> StdinUse {
        self.state.is_over.store(true, SeqCst);
        let unread = io::copy(&mut self.unread.by_ref(), &mut io::sink()).unwrap_or(0);
        match self.state.sent.load(SeqCst) {
            0 => StdinUse::Empty,
            sent if sent as u64 == unread => StdinUse::Ignored,
            _ => StdinUse::Read,
        }
    }
}

#[cfg_attr(windows, allow(dead_code, reason = "there a pipe itself can wait for its reader"))]
struct Typist {
    writer: PipeWriter,
    reader: PipeReader,
    id: u32,
    state: Arc<State>,
}

impl Typist {
    fn send(&mut self, input: &[u8], pace: Pace) -> io::Result<()> {
        let parts: Vec<&[u8]> = match pace {
            Pace::LineByLine => input.split_inclusive(|&byte| byte == b'\n').collect(),
            Pace::AllAtOnce => vec![input],
        };
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.wait_for_reader()?;
                if self.state.is_over.load(SeqCst) {
                    break;
                }
            }
            self.state.sent.fetch_add(part.len(), SeqCst);
            self.writer.write_all(part)?;
        }
        Ok(())
    }

    /// An empty pipe is not enough. Just after a read, Java looks whether more has come, and takes that too.
    #[cfg(unix)]
    fn wait_for_reader(&self) -> io::Result<()> {
        use std::time::{Duration, Instant};

        /// A program with a thread that never sleeps still gets its next line.
        const LONGEST_WAIT: Duration = Duration::from_millis(500);
        const LONGEST_PAUSE: Duration = Duration::from_millis(2);
        let mut pause = Duration::from_micros(20);
        let mut last_full = Instant::now();
        while !self.state.is_over.load(SeqCst) {
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
            if rustix::io::ioctl_fionread(&self.reader)? > 0 {
                last_full = Instant::now();
            } else if is_asleep(self.id) || last_full.elapsed() > LONGEST_WAIT {
                break;
            }
        }
        Ok(())
    }

    /// Flushing a pipe waits until all of it has been read.
    #[cfg(windows)]
    fn wait_for_reader(&self) -> io::Result<()> {
        let handle = std::os::windows::io::OwnedHandle::from(self.writer.try_clone()?);
        std::fs::File::from(handle).sync_all()?;
        is_asleep(self.id);
        Ok(())
    }
}

/// Whether no thread of a process, or of any below it, is at work.
#[cfg(target_os = "linux")]
fn is_asleep(id: u32) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    for thread in threads {
        let read = |name| std::fs::read(thread.path().join(name)).unwrap_or_default();
        // The state comes after the name, which is in brackets.
        let status = read("stat");
        let after_name = status.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        if matches!(after_name.get(1), Some(b'R' | b'D')) {
            return false;
        }
        let children = String::from_utf8(read("children")).unwrap_or_default();
        if !children.split_whitespace().flat_map(str::parse).all(is_asleep) {
            return false;
        }
    }
    true
}

/// Other systems do not tell, so the reader gets a moment to finish.
#[cfg(not(target_os = "linux"))]
fn is_asleep(_id: u32) -> bool {
    std::thread::sleep(std::time::Duration::from_millis(10));
    true
}
