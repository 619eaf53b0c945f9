//! The right to write one table.
//!
//! A table's name is followed by `.lock` for the file that its builder locks, and by `.part` while it
//! is being written. Where that name is not ours to take, the process's id goes before `.part`. A
//! killed build leaves at most one partial file, which the next build removes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::mapping;
use crate::table::file::Table;

/// A builder that holds its lock for longer than this has probably been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Claim {
    path: PathBuf,
    /// `None` where the file system has no locks. Builds then run side by side, which is only wasteful.
    lock: Option<Lock>,
}

/// A locked file. Closing it would not be enough: a process that was forked meanwhile has it open too.
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Claim {
    /// Waits until nobody else is writing the table, for as long as `wait` is true.
    pub(super) fn take(path: PathBuf, wait: &mut dyn FnMut() -> bool) -> io::Result<Claim> {
        let lock_path = path.with_added_extension("lock");
        // NFS locks only a file that is open for writing. In a shared folder it may be another user's.
        let lock = File::options().read(true).append(true).create(true).open(&lock_path);
        let lock = match lock.or_else(|error| File::open(&lock_path).map_err(|_| error)) {
            Err(_) if lock_path.exists() => return Ok(Claim { path, lock: None }),
            lock => lock?,
        };
        let start = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Claim { path, lock: Some(Lock(lock)) }),
                Err(TryLockError::Error(_)) => return Ok(Claim { path, lock: None }),
                Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_WAIT && wait() => {
                    std::thread::sleep(Duration::from_millis(5))
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::new(
                        io::ErrorKind::WouldBlock,
                        "another program has kept it locked for a minute",
                    ));
                }
            }
        }
    }

    /// Puts the table in place in one step, so that no reader ever sees part of it.
    pub(super) fn save(self, table: &Table) -> io::Result<()> {
        let usual = self.path.with_added_extension("part");
        if self.lock.is_some() {
            for leftover in &leftovers(&self.path) {
                drop(mapping::remove(leftover));
            }
        }
        let is_ours = self.lock.is_some() && usual.symlink_metadata().is_err();
        let part = if is_ours {
            usual
        } else {
            self.path.with_added_extension(format!("{}.part", std::process::id()))
        };
        let mut file = File::create_new(&part)?;
        let written = file.write_all(table.bytes()).and_then(|()| file.sync_all());
        drop(file);
        mapping::protect(&part);
        written
            .and_then(|()| mapping::replace(&part, &self.path))
            .inspect_err(|_| drop(mapping::remove(&part)))
    }

    /// Removes the lock, and whatever builds of the table have left behind.
    pub(super) fn clean_up(self) {
        let Claim { path, lock } = self;
        // Another user's files in a shared folder may not be ours to remove.
        for leftover in &leftovers(&path) {
            drop(mapping::remove(leftover));
        }
        drop(lock);
        let _ = fs::remove_file(path.with_added_extension("lock"));
    }
}

/// The table's name, if a file is its lock or something left over from its build.
pub(super) fn table_beside(name: &str) -> Option<&str> {
    let rest = [".lock", ".part", ".old"].iter().find_map(|ending| name.strip_suffix(ending))?;
    Some(
        rest.rsplit_once('.')
            .filter(|(_, id)| id.parse::<u32>().is_ok())
            .map_or(rest, |(table, _)| table),
    )
}

fn leftovers(table: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(table.with_file_name(".")).into_iter().flatten().flatten();
    let is_leftover = |name: &str| {
        !name.ends_with(".lock") && table_beside(name).is_some_and(|name| table.ends_with(name))
    };
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_leftover))
        .map(|entry| entry.path())
        .collect()
}
