//! The tables of this process, which all its solvers share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use tilebase::Tablebase;
use tilebase::internal::parallel::lock;
use tilebase::table::{Event, Folder};

use crate::errors::{self, Keywords};

/// A process, and a folder. A forked child starts afresh, since a thread that it has not inherited
/// may have been building a table.
type Owner = (u32, Option<PathBuf>);

static OPENED: Mutex<BTreeMap<Owner, Tablebase>> = Mutex::new(BTreeMap::new());
static TROUBLES: Mutex<Vec<String>> = Mutex::new(Vec::new());
static HAS_TROUBLES: AtomicBool = AtomicBool::new(false);

/// The tables in a folder, or else in the usual one.
pub fn open(folder: Option<&PathBuf>) -> Tablebase {
    let folder = folder.map(Folder::new).or_else(Folder::usual);
    let owner = (std::process::id(), folder.as_ref().map(|folder| folder.path().into()));
    let new = || {
        let tables = folder.map_or_else(Tablebase::in_memory, Tablebase::in_folder);
        tables.with_observer(|event| keep_trouble(&event))
    };
    lock(&OPENED).entry(owner).or_insert_with(new).clone()
}

/// Keeps a fault for [`warn`], as the thread that meets it may not call Python.
pub fn keep_trouble(event: &Event<'_>) {
    if matches!(event, Event::Damaged { .. } | Event::Unreadable { .. } | Event::NotSaved { .. }) {
        lock(&TROUBLES).extend(event.sentence(&Keywords::Plain));
        HAS_TROUBLES.store(true, Relaxed);
    }
}

/// Gives a warning for each table that was damaged or could not be saved.
#[inline]
pub fn warn(py: Python<'_>) -> PyResult<()> {
    if HAS_TROUBLES.load(Relaxed) { warn_of_each(py) } else { Ok(()) }
}

#[cold]
fn warn_of_each(py: Python<'_>) -> PyResult<()> {
    HAS_TROUBLES.store(false, Relaxed);
    let troubles = std::mem::take(&mut *lock(&TROUBLES));
    troubles.into_iter().try_for_each(|trouble| errors::warn(py, trouble))
}
