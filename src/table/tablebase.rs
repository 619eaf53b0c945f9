//! Getting hold of a table: from memory, from its file, or by building it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::file::{Damaged, Fault, Table};
use super::{Folder, OutOfMemory, TableId, build};
use crate::parallel::{self, Jobs};

/// Something that a user may want to hear about. The library itself never prints.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Event<'a> {
    /// A build starts. The table will be saved at `path`, if there is one.
    Building { table: TableId, path: Option<&'a Path> },
    /// The build has reached `done` of `total` placements.
    Progress { done: u64, total: u64 },
    /// The build has ended.
    Built,
    /// Another program is building the table, and this one waits for it.
    Waiting { table: TableId },
    /// A table's file is unusable, and will be rebuilt.
    Damaged { path: &'a Path, fault: &'a Fault },
    /// A table could not be saved, and is used from memory.
    NotSaved { path: &'a Path, error: &'a io::Error },
}

/// What [`Tablebase::build`] found or made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildReport {
    /// False if a sound file was already there.
    pub built: bool,
    /// The boards, or for a pattern table the placements of its tiles, at each depth.
    pub depths: Vec<u64>,
    /// The file's length.
    pub bytes: usize,
}

/// Why [`Tablebase::build`] left no table in the folder.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BuildError {
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("cannot write {}: {error}; make room, or choose another folder with --tables", .path.display())]
    Save { path: PathBuf, error: io::Error },
}

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// A source of tables, each loaded or built when it is first needed. Clones share their tables.
///
/// A damaged file is rebuilt, and a table that cannot be saved is used from memory, so the only
/// way to fail is to run out of memory.
#[derive(Clone)]
pub struct Tablebase {
    folder: Option<Arc<Folder>>,
    jobs: Jobs,
    observer: Option<Arc<Observer>>,
    slots: Arc<Mutex<BTreeMap<TableId, Arc<Slot>>>>,
}

/// One table, and its replacement should a block turn out to be damaged. Reading takes no lock.
pub(super) struct Slot {
    pub(super) id: TableId,
    first: OnceLock<Result<Table, OutOfMemory>>,
    mended: OnceLock<Result<Table, OutOfMemory>>,
}

impl Slot {
    /// The entries, once the table is loaded and no block is left to check.
    #[inline(always)]
    pub(super) fn checked_entries(&self) -> Option<&[u8]> {
        self.first.get()?.as_ref().ok()?.checked_entries()
    }
}

impl Tablebase {
    /// Tables that never touch the disk.
    pub fn in_memory() -> Tablebase {
        Tablebase { folder: None, jobs: None, observer: None, slots: Arc::default() }
    }

    /// Tables kept in a folder, such as [`Folder::usual`].
    pub fn in_folder(folder: Folder) -> Tablebase {
        Tablebase { folder: Some(Arc::new(folder)), ..Tablebase::in_memory() }
    }

    /// Sets the number of threads for large builds. The default is one for each core.
    #[must_use]
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Tablebase {
        Tablebase { jobs: Some(jobs), ..self }
    }

    /// Reports builds and repairs to `observer`.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Tablebase {
        Tablebase { observer: Some(Arc::new(observer)), ..self }
    }

    /// Makes sure now that a sound table is in the folder. With `force`, builds it even if one is.
    pub fn build(&self, id: TableId, force: bool) -> Result<BuildReport, BuildError> {
        let existing = || if force { None } else { self.reuse(id, true) };
        let (table, built) = match existing() {
            Some(table) => (table, false),
            None => {
                let (table, saved) = self.build_and_save(id, force)?;
                saved.map_err(|(path, error)| BuildError::Save { path, error })?;
                (table, true)
            }
        };
        let (depths, bytes) = (table.depths().to_vec(), table.bytes().len());
        let _ = self.slot(id).first.set(Ok(table));
        Ok(BuildReport { built, depths, bytes })
    }

    pub(super) fn slot(&self, id: TableId) -> Arc<Slot> {
        let empty = || Arc::new(Slot { id, first: OnceLock::new(), mended: OnceLock::new() });
        parallel::lock(&self.slots).entry(id).or_insert_with(empty).clone()
    }

    /// Whether somebody has asked for the table: it is in memory, or a file has its name.
    pub(super) fn has(&self, id: TableId) -> bool {
        self.slot(id).first.get().is_some() || self.path_of(id).is_some_and(|path| path.is_file())
    }

    /// Runs `query` on the tables of `slots`. If it meets a damaged block, mends that table and
    /// runs it again. A mended table is checked whole, so that happens at most once for each.
    #[inline(always)]
    pub(super) fn read<'a, const N: usize, R>(
        &self,
        slots: [&'a Slot; N],
        mut query: impl FnMut([&'a Table; N]) -> Result<R, Damaged>,
    ) -> Result<R, OutOfMemory> {
        loop {
            let mut tables = [self.table(slots[0])?; N];
            for (table, slot) in tables.iter_mut().zip(slots).skip(1) {
                *table = self.table(slot)?;
            }
            match query(tables) {
                Ok(answer) => return Ok(answer),
                Err(damaged) => self.mend(damaged),
            }
        }
    }

    #[inline(always)]
    fn table<'a>(&self, slot: &'a Slot) -> Result<&'a Table, OutOfMemory> {
        let load = || self.reuse(slot.id, false).map_or_else(|| self.replace(slot.id), Ok);
        let table = slot.mended.get().unwrap_or_else(|| slot.first.get_or_init(load));
        table.as_ref().map_err(|&error| error)
    }

    #[cold]
    fn mend(&self, damaged: Damaged) {
        self.slot(damaged.table).mended.get_or_init(|| {
            if let Some(path) = &self.path_of(damaged.table) {
                self.tell(Event::Damaged { path, fault: &damaged.into() });
            }
            self.replace(damaged.table)
        });
    }

    /// The table's file, unless it is missing or damaged. `whole` checks every block now.
    fn reuse(&self, id: TableId, whole: bool) -> Option<Table> {
        let path = &self.path_of(id)?;
        let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
        match if whole { open_whole(id, path) } else { Table::open(id, path) } {
            Ok(table) => return Some(table),
            Err(Fault::Io(error)) if absent.contains(&error.kind()) || !path.exists() => {}
            Err(fault) => self.tell(Event::Damaged { path, fault: &fault }),
        }
        None
    }

    fn replace(&self, id: TableId) -> Result<Table, OutOfMemory> {
        let (table, saved) = self.build_and_save(id, false)?;
        if let Err((path, error)) = &saved {
            self.tell(Event::NotSaved { path, error });
        }
        Ok(table)
    }

    fn build_and_save(&self, id: TableId, force: bool) -> Result<(Table, Saved), OutOfMemory> {
        let Some(folder) = &self.folder else {
            return self.watched_build(id, None, |_| Ok(()));
        };
        let path = folder.path_of(id);
        let claim = match folder.claim(id, || self.tell(Event::Waiting { table: id })) {
            Ok(claim) => claim,
            Err(error) => return self.watched_build(id, None, |_| Err((path, error))),
        };
        // Whoever held the lock before us may have done the work.
        if !force && let Ok(table) = open_whole(id, &path) {
            return Ok((table, Ok(())));
        }
        self.watched_build(id, Some(&path), |table| {
            claim.save(table).map_err(|e| (path.clone(), e))
        })
    }

    fn watched_build(
        &self,
        id: TableId,
        path: Option<&Path>,
        save: impl FnOnce(&Table) -> Saved,
    ) -> Result<(Table, Saved), OutOfMemory> {
        self.tell(Event::Building { table: id, path });
        let progress = |done| self.tell(Event::Progress { done, total: id.reachable() });
        let built = build::build(id, self.jobs, &progress).map(|table| {
            let saved = save(&table);
            (table, saved)
        });
        self.tell(Event::Built);
        built
    }

    fn path_of(&self, id: TableId) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.path_of(id))
    }

    fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}

/// Where a table should have gone, and why it did not.
type Saved = Result<(), (PathBuf, io::Error)>;

fn open_whole(id: TableId, path: &Path) -> Result<Table, Fault> {
    let table = Table::open(id, path)?;
    table.entries()?;
    Ok(table)
}
