//! Noticing that a program writes files, so that its runs must take turns.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use super::copy::is_dependency_folder;

/// In a larger tree, only the entries nearest its top are looked at.
const MOST_ENTRIES: usize = 5000;

/// A number that changes when a file in some folders does, or one at the top of the temporary folder.
pub(super) fn fingerprint(folders: Vec<PathBuf>) -> u64 {
    let (mut hasher, mut folders, mut entries) = (DefaultHasher::new(), VecDeque::from(folders), 0);
    let temporary = std::env::temp_dir();
    folders.push_front(temporary.clone());
    while let Some(folder) = folders.pop_front() {
        // A scratch file that is removed again changes only its folder's time.
        folder
            .metadata()
            .and_then(|own| own.modified())
            .ok()
            .filter(|_| folder != temporary)
            .hash(&mut hasher);
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES) {
            let (path, Ok(own)) = (entry.path(), entry.metadata()) else { continue };
            if own.is_file() {
                (&path, own.len(), own.modified().ok()).hash(&mut hasher);
            } else if own.is_dir()
                && folder != temporary
                && entries < MOST_ENTRIES
                && !path.ends_with("__pycache__")
                && !is_dependency_folder(&path)
            {
                folders.push_back(path);
            }
            entries += usize::from(folder != temporary);
        }
        folders.truncate(MOST_ENTRIES.saturating_sub(entries));
    }
    hasher.finish()
}
