//! Getting hold of a table: from memory, from a store, or by building it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, io};

use super::build;
use super::file::{Damaged, Fault, Table};
use super::id::TableId;
use super::memory::{OutOfMemory, Unavailable};
use super::packed::PackedPaths;
use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::control::Stop;
use crate::parallel::{self, Jobs};

/// Something that a user may want to know about. The library itself never prints.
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
    /// A table's file may be valid, but cannot be read, and will be rebuilt.
    Unreadable { path: &'a Path, error: &'a io::Error },
    /// A table could not be saved, and is used from memory.
    NotSaved { path: &'a Path, error: &'a io::Error },
}

/// What [`Tablebase::build`] found or made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildReport {
    /// False if a valid file was already there.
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
    #[error("cannot write {}: {error}", .path.display())]
    Save { path: PathBuf, error: io::Error },
    #[error("stopped")]
    Stopped,
}

impl From<Unavailable> for BuildError {
    fn from(cause: Unavailable) -> BuildError {
        match cause {
            Unavailable::Memory(error) => error.into(),
            Unavailable::Stopped => BuildError::Stopped,
        }
    }
}

impl Explain for BuildError {
    fn kind(&self) -> ErrorKind {
        if matches!(self, BuildError::Stopped) { ErrorKind::Stopped } else { ErrorKind::System }
    }

    fn advice(&self) -> Option<Advice> {
        matches!(self, BuildError::Save { .. })
            .then_some(Setting::Tables.which("chooses another folder"))
    }
}

/// Where tables are kept between runs.
pub(super) trait Store: fmt::Debug + Send + Sync {
    fn path_of(&self, id: TableId) -> PathBuf;

    fn has(&self, id: TableId) -> bool;

    /// The pattern tables of earlier releases.
    fn outdated(&self) -> Vec<TableId>;

    /// The table, if it is there. Its blocks may not have been checked yet.
    fn open(&self, id: TableId) -> Result<Option<Table>, Fault>;

    /// Waits for the sole right to save a table. `wait` is called meanwhile, and false gives up.
    fn claim(&self, id: TableId, wait: &mut dyn FnMut() -> bool) -> io::Result<Save>;
}

/// Puts a table in its store.
pub(super) type Save = Box<dyn FnOnce(&Table) -> io::Result<()>>;

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// A source of tables, each loaded or built when it is first needed. Clones share their tables.
///
/// A damaged file is rebuilt, and a table that cannot be saved is used from memory, so the only
/// ways to fail are to run out of memory and to be stopped.
#[derive(Clone)]
pub struct Tablebase {
    store: Option<Arc<dyn Store>>,
    jobs: Jobs,
    stop: Stop,
    observer: Option<Arc<Observer>>,
    slots: Arc<Mutex<Vec<Arc<Slot>>>>,
}

/// By depth, then section: how many boards of that depth come before the section.
pub(super) type DepthIndex = Vec<Vec<u32>>;

/// One table, and its replacement should a block turn out to be damaged. Reading takes no lock.
pub(super) struct Slot {
    pub(super) id: TableId,
    first: OnceLock<Table>,
    repaired: OnceLock<Table>,
    pub(super) depth_index: OnceLock<DepthIndex>,
    /// Made once many paths have been asked for. It holds `None` if that has failed.
    pub(super) packed: OnceLock<Option<PackedPaths>>,
    /// What the walks have cost until then. A walk in a batch counts 1.
    pub(super) walk_cost: AtomicUsize,
    /// Held while a table is being loaded.
    loading: Mutex<()>,
}

impl Slot {
    #[inline(always)]
    pub(super) fn loaded(&self) -> Option<&Table> {
        self.repaired.get().or_else(|| self.first.get())
    }

    /// The entries, once the table is loaded and no block is left to check.
    #[inline(always)]
    pub(super) fn checked_entries(&self) -> Option<&[u8]> {
        self.first.get()?.checked_entries()
    }

    #[cold]
    fn fill<'a>(
        &self,
        cell: &'a OnceLock<Table>,
        load: impl FnOnce() -> Result<Table, Unavailable>,
    ) -> Result<&'a Table, Unavailable> {
        let _turn = parallel::lock(&self.loading);
        match cell.get() {
            Some(table) => Ok(table),
            None => load().map(|table| cell.get_or_init(|| table)),
        }
    }
}

impl Tablebase {
    /// Tables that never touch the disk.
    pub fn in_memory() -> Tablebase {
        Tablebase::in_store(None)
    }

    pub(super) fn in_store(store: Option<Arc<dyn Store>>) -> Tablebase {
        Tablebase { store, jobs: None, stop: Stop::new(), observer: None, slots: Arc::default() }
    }

    /// Sets the number of threads for large builds. The default is one for each core.
    #[must_use]
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Tablebase {
        Tablebase { jobs: Some(jobs), ..self }
    }

    /// Lets `stop` end a build. A [`Solver`](crate::Solver) sets this from its limits.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Tablebase {
        Tablebase { stop, ..self }
    }

    pub(crate) fn jobs(&self) -> Jobs {
        self.jobs
    }

    /// Reports builds and repairs to `observer`.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Tablebase {
        Tablebase { observer: Some(Arc::new(observer)), ..self }
    }

    /// Makes sure now that a valid table is in the folder. With `force`, builds it even if one is.
    pub fn build(&self, id: TableId, force: bool) -> Result<BuildReport, BuildError> {
        let existing = if force { None } else { self.reuse(id, true) };
        let built = existing.is_none();
        let (table, saved) =
            existing.map_or_else(|| self.build_and_save(id, force), |table| Ok((table, Ok(()))))?;
        saved.map_err(|(path, error)| BuildError::Save { path, error })?;
        let depths = table.depths().to_vec();
        let bytes = table.bytes().len();
        let _ = self.slot(id).first.set(table);
        Ok(BuildReport { built, depths, bytes })
    }

    pub(super) fn slot(&self, id: TableId) -> Arc<Slot> {
        let empty = || {
            Arc::new(Slot {
                id,
                first: OnceLock::new(),
                repaired: OnceLock::new(),
                depth_index: OnceLock::new(),
                packed: OnceLock::new(),
                walk_cost: AtomicUsize::new(0),
                loading: Mutex::new(()),
            })
        };
        let mut slots = parallel::lock(&self.slots);
        let known = slots.iter().find(|slot| slot.id == id).cloned();
        known.unwrap_or_else(|| slots.push_mut(empty()).clone())
    }

    /// Whether somebody has asked for the table: it is in memory, or a file has its name.
    pub(super) fn has(&self, id: TableId) -> bool {
        self.slot(id).loaded().is_some() || self.store.as_ref().is_some_and(|store| store.has(id))
    }

    /// Whether an earlier release has stored a pattern table of the same size, with as many tiles.
    pub(super) fn has_outdated(&self, id: TableId) -> bool {
        let mut outdated = self.store.iter().flat_map(|store| store.outdated());
        outdated.any(|old| (old.size, old.tiles()) == (id.size, id.tiles()))
    }

    /// Runs `query` on a table. If it meets a damaged block, repairs the table and runs it again. A
    /// repaired table is checked whole, so that happens at most once.
    #[inline(always)]
    pub(super) fn read<'a, R>(
        &self,
        slot: &'a Slot,
        mut query: impl FnMut(&'a Table) -> Result<R, Damaged>,
    ) -> Result<R, Unavailable> {
        loop {
            match query(self.table(slot)?) {
                Ok(answer) => return Ok(answer),
                Err(damaged) => self.repair(damaged)?,
            }
        }
    }

    #[inline(always)]
    pub(super) fn table<'a>(&self, slot: &'a Slot) -> Result<&'a Table, Unavailable> {
        match slot.loaded() {
            Some(table) => Ok(table),
            None => slot.fill(&slot.first, || {
                self.reuse(slot.id, false).map_or_else(|| self.replace(slot.id, false), Ok)
            }),
        }
    }

    #[cold]
    pub(super) fn repair(&self, damaged: Damaged) -> Result<(), Unavailable> {
        let slot = self.slot(damaged.table);
        let replace = || {
            if let Some(store) = &self.store {
                self.tell(Event::Damaged { path: &store.path_of(slot.id), fault: &damaged.into() });
            }
            self.replace(slot.id, damaged.has_right_checksums())
        };
        slot.fill(&slot.repaired, replace).map(drop)
    }

    /// The table's file, unless it is missing or damaged. `whole` checks every block now.
    fn reuse(&self, id: TableId, whole: bool) -> Option<Table> {
        let store = self.store.as_deref()?;
        let opened = if whole { open_whole(store, id) } else { store.open(id) };
        opened.unwrap_or_else(|fault| {
            let path = &store.path_of(id);
            self.tell(match &fault {
                Fault::Io(error) => Event::Unreadable { path, error },
                fault => Event::Damaged { path, fault },
            });
            None
        })
    }

    fn replace(&self, id: TableId, force: bool) -> Result<Table, Unavailable> {
        let (table, saved) = self.build_and_save(id, force)?;
        if let Err((path, error)) = &saved {
            self.tell(Event::NotSaved { path, error });
        }
        Ok(table)
    }

    fn build_and_save(&self, id: TableId, force: bool) -> Result<(Table, Saved), Unavailable> {
        let Some(store) = self.store.as_deref() else {
            return self.watched_build(id, None, |_| Ok(()));
        };
        let path = store.path_of(id);
        let mut is_first_wait = true;
        let mut wait = || {
            if std::mem::take(&mut is_first_wait) {
                self.tell(Event::Waiting { table: id });
            }
            !self.stop.is_requested()
        };
        let save = match store.claim(id, &mut wait) {
            Ok(save) => save,
            Err(error) => return self.watched_build(id, None, |_| Err((path, error))),
        };
        // Whoever held the lock before us may have done the work.
        if !force && let Ok(Some(table)) = open_whole(store, id) {
            return Ok((table, Ok(())));
        }
        self.watched_build(id, Some(&path), |table| {
            save(table).map_err(|error| (path.clone(), error))
        })
    }

    fn watched_build(
        &self,
        id: TableId,
        path: Option<&Path>,
        save: impl FnOnce(&Table) -> Saved,
    ) -> Result<(Table, Saved), Unavailable> {
        if self.stop.is_requested() {
            return Err(Unavailable::Stopped);
        }
        self.tell(Event::Building { table: id, path });
        let progress = |done| self.tell(Event::Progress { done, total: id.reachable() });
        let built = build::build(id, self.jobs, &self.stop, &progress).map(|table| {
            let saved = save(&table);
            (table, saved)
        });
        self.tell(Event::Built);
        built
    }

    fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("store", &self.store)
            .field("jobs", &self.jobs)
            .finish_non_exhaustive()
    }
}

/// Where a table should have gone, and why it did not.
type Saved = Result<(), (PathBuf, io::Error)>;

fn open_whole(store: &dyn Store, id: TableId) -> Result<Option<Table>, Fault> {
    let table = store.open(id)?;
    table.iter().try_for_each(|table| table.entries().map(drop))?;
    Ok(table)
}
