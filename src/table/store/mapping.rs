//! Mapping a table's file, and keeping it from changing under its readers.
//!
//! A table is stored read-only, and is only ever replaced by a rename or removed. Both leave the
//! mapped contents as they are.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use memmap2::Mmap;

use crate::table::file::{Bytes, Fault, Table};
use crate::table::id::TableId;

pub(super) fn open(id: TableId, path: &Path) -> Result<Table, Fault> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Fault::NotATable);
    }
    // SAFETY: the file must not change while it is mapped. We never write to a table in place, and
    // it is read-only, so no other program does so by accident.
    let mapped = unsafe { Mmap::map(&File::open(path)?)? };
    Table::from_bytes(id, Bytes::Mapped(mapped))
}

/// Makes a file read-only, if it is not yet. A file system may have no such notion.
pub(super) fn protect(path: &Path) {
    if let Ok(mut permissions) = path.metadata().map(|file| file.permissions())
        && !permissions.readonly()
    {
        permissions.set_readonly(true);
        let _ = fs::set_permissions(path, permissions);
    }
}

/// Deletes a file, or at least frees its name. Windows deletes no file that is read-only or mapped,
/// but lets a mapped one be renamed; that leftover goes with the next build or removal.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    let first = fs::remove_file(path);
    if !cfg!(windows)
        || first.as_ref().err().is_none_or(|error| error.kind() == io::ErrorKind::NotFound)
    {
        return first;
    }
    let mut permissions = path.metadata()?.permissions();
    #[allow(clippy::permissions_set_readonly_false, reason = "on Windows this is only a flag")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)?;
    let aside = path.with_added_extension(format!("{}.old", std::process::id()));
    // A delete that is merely pending would keep the name taken, so the rename comes first.
    let is_leftover = path.extension().is_some_and(|extension| extension != "tilebase");
    if is_leftover {
        fs::remove_file(path)
    } else {
        fs::rename(path, &aside).map(|()| drop(fs::remove_file(aside)))
    }
}

/// Gives a new file a table's name, whether or not the old one is in use.
pub(super) fn replace(new: &Path, path: &Path) -> io::Result<()> {
    fs::rename(new, path).or_else(|error| {
        if cfg!(windows) && remove(path).is_ok() { fs::rename(new, path) } else { Err(error) }
    })
}
