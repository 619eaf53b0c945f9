//! Noticing that a program writes files, so that its runs must take turns.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::leftovers::is_bulky;

/// In a larger tree, only the entries nearest its top are looked at.
const MOST_ENTRIES: usize = 5000;

/// A number that changes when a file in some folders does. Every process writes in the temporary
/// folder, so that one is not watched.
pub(super) fn fingerprint<'a>(folders: impl IntoIterator<Item = &'a Path>) -> u64 {
    let temporary = std::env::temp_dir().canonicalize().ok();
    let mut folders: VecDeque<PathBuf> = folders.into_iter().map(PathBuf::from).collect();
    let mut hasher = DefaultHasher::new();
    let mut room = MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        if Some(&folder) == temporary.as_ref() {
            continue;
        }
        // A scratch file that is removed again changes only its folder's date.
        folder.metadata().and_then(|own| own.modified()).ok().hash(&mut hasher);
        for entry in folder.read_dir().into_iter().flatten().flatten().take(room) {
            room -= 1;
            let Ok(metadata) = entry.metadata() else { continue };
            if metadata.is_file() {
                (entry.path(), metadata.len(), metadata.modified().ok()).hash(&mut hasher);
            } else if metadata.is_dir() && !is_bulky(&entry.path()) {
                folders.push_back(entry.path());
            }
        }
    }
    hasher.finish()
}
