//! The folder in which tables are kept.

use std::fs;
use std::io::{self, ErrorKind};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::claim::{Claim, table_beside};
use super::mapping;
use crate::puzzle::Size;
use crate::table::file::{Fault, Table};
use crate::table::id::TableId;
use crate::table::proof::{self, Proof};
use crate::table::tablebase::{Save, Store, Tablebase};

/// A folder of tables. It may hold other files too; they are never touched.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

/// A file that bears the name of a table of this release, or of an earlier one.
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

impl StoredTable {
    /// Checks every entry, on `jobs` threads or else on all cores. Changes nothing on disk.
    pub fn prove(&self, jobs: Option<NonZeroUsize>) -> Result<Proof, Fault> {
        if self.id.is_outdated() {
            return Err(Fault::Version { expected: 2, found: self.id.version });
        }
        proof::prove(self.id, &mapping::open(self.id, &self.path)?, jobs)
    }
}

impl Tablebase {
    /// Tables kept in a folder, such as [`Folder::usual`].
    pub fn in_folder(folder: Folder) -> Tablebase {
        Tablebase::in_store(Some(Arc::new(folder)))
    }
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

    /// The tables in the folder, valid or not; with a size, only those that serve it.
    pub fn list(&self, size: Option<Size>) -> io::Result<Vec<StoredTable>> {
        let mut tables = Vec::new();
        let serves =
            |id: &TableId| size.is_none_or(|size| [size, size.transposed()].contains(&id.size));
        for id in TableId::all(size).into_iter().chain(self.outdated().into_iter().filter(serves)) {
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
            if_present(mapping::remove(&table.path))?;
        }
        let names = self.file_names();
        let is_littered =
            |id: &TableId| names.iter().any(|name| table_beside(name) == Some(&id.file_name()));
        let outdated = tables.iter().map(|table| table.id).filter(|id| id.is_outdated());
        for id in TableId::all(size).into_iter().chain(outdated).filter(is_littered) {
            // A running build holds its lock, and still needs its files.
            if let Ok(claim) = Claim::take(self.path_of(id), &mut || false) {
                claim.clean_up();
            }
        }
        Ok(tables)
    }

    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

impl Store for Folder {
    fn path_of(&self, id: TableId) -> PathBuf {
        Folder::path_of(self, id)
    }

    fn has(&self, id: TableId) -> bool {
        self.path_of(id).is_file()
    }

    fn outdated(&self) -> Vec<TableId> {
        let mut ids: Vec<_> =
            self.file_names().iter().filter_map(|name| TableId::outdated(name)).collect();
        ids.sort();
        ids
    }

    fn open(&self, id: TableId) -> Result<Option<Table>, Fault> {
        let path = self.path_of(id);
        match mapping::open(id, &path) {
            Err(Fault::Io(_)) if !path.exists() => Ok(None),
            Err(fault) => Err(fault),
            Ok(table) => {
                // A table that was copied here, or that release 0.1.0 wrote, can be written to.
                mapping::protect(&path);
                Ok(Some(table))
            }
        }
    }

    fn claim(&self, id: TableId, wait: &mut dyn FnMut() -> bool) -> io::Result<Save> {
        fs::create_dir_all(&self.0)?;
        let claim = Claim::take(self.path_of(id), wait)?;
        Ok(Box::new(|table| claim.save(table)))
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
