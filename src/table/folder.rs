//! The folder in which tables are kept.
//!
//! A table's name is followed by `.lock` for the file that its builder locks, and by `.part` while
//! it is being written. Since both names are fixed, a killed build leaves at most one partial
//! file, which the next build replaces.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;

use super::file::Table;
use super::id::TableId;
use crate::puzzle::Size;

/// A builder that holds its lock for longer than this has probably been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A folder of tables. It may hold other files too; they are never touched.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

/// A file that bears the name of one of this release's tables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredTable {
    /// The table that the name promises.
    pub id: TableId,
    /// The file.
    pub path: PathBuf,
    /// The file's length.
    pub bytes: u64,
}

/// The right to write one table, held until dropped.
pub(super) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// The folder at a path. It is created when a table is first saved.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder(path.into())
    }

    /// The folder named by `TILEBASE_TABLES`, or else `tilebase` in the user's cache folder.
    /// `None` if there is no home folder either.
    pub fn usual() -> Option<Folder> {
        match std::env::var_os("TILEBASE_TABLES").filter(|path| !path.is_empty()) {
            Some(path) => Some(Folder::new(path)),
            None => {
                Some(Folder(etcetera::choose_base_strategy().ok()?.cache_dir().join("tilebase")))
            }
        }
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where a table's file is, or would be.
    pub fn path_of(&self, id: TableId) -> PathBuf {
        self.0.join(id.file_name())
    }

    /// The tables in the folder, sound or not; with a size, only those that serve it.
    pub fn list(&self, size: Option<Size>) -> io::Result<Vec<StoredTable>> {
        let mut tables = Vec::new();
        for id in TableId::all(size) {
            let path = self.path_of(id);
            if let Some(file) = if_present(path.metadata())?.filter(|file| !file.is_dir()) {
                tables.push(StoredTable { id, path, bytes: file.len() });
            }
        }
        Ok(tables)
    }

    /// Deletes and returns what [`Folder::list`] finds, with whatever their builds left behind.
    pub fn remove_tables(&self, size: Option<Size>) -> io::Result<Vec<StoredTable>> {
        let tables = self.list(size)?;
        for table in &tables {
            if_present(fs::remove_file(&table.path))?;
        }
        for path in TableId::all(size).into_iter().map(|id| self.path_of(id)) {
            let lock_path = path.with_added_extension("lock");
            let lock = File::open(&lock_path);
            if lock.as_ref().is_ok_and(|lock| lock.try_lock().is_err()) {
                continue; // A running build still needs both files.
            }
            if_present(fs::remove_file(path.with_added_extension("part")))?;
            if_present(fs::remove_file(lock_path))?;
        }
        Ok(tables)
    }

    /// Waits until nobody else is writing the table, calling `waiting` first if somebody is.
    pub(super) fn claim(&self, id: TableId, waiting: impl FnOnce()) -> io::Result<Claim> {
        fs::create_dir_all(&self.0)?;
        let path = self.path_of(id);
        let lock_path = path.with_added_extension("lock");
        // In a shared folder the lock may be another user's file, which can only be read.
        let lock = File::options().read(true).append(true).create(true).open(&lock_path);
        let lock = lock.or_else(|error| File::open(&lock_path).map_err(|_| error))?;
        let (start, mut waiting) = (Instant::now(), Some(waiting));
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Claim { path, _lock: lock }),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if start.elapsed() > LONGEST_WAIT => {
                    return Err(io::Error::other(
                        "another program has kept it locked for a minute",
                    ));
                }
                Err(TryLockError::WouldBlock) => {
                    if let Some(waiting) = waiting.take() {
                        waiting();
                    }
                    std::thread::sleep(Duration::from_millis(5));
                }
            }
        }
    }
}

impl Claim {
    /// Puts the table in place in one step, so that no reader ever sees part of it.
    pub(super) fn save(self, table: &Table) -> io::Result<()> {
        let part = self.path.with_added_extension("part");
        if_present(fs::remove_file(&part))?;
        let mut file = File::create_new(&part)?;
        let written = file.write_all(table.bytes()).and_then(|()| file.sync_all());
        drop(file);
        written.and_then(|()| fs::rename(&part, &self.path)).inspect_err(|_| {
            let _ = fs::remove_file(&part);
        })
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
