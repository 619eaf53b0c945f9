//! Noticing which files a program writes.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::leftovers::is_bulky;

/// In a larger tree, only the entries nearest its top are looked at.
const MOST_ENTRIES: usize = 5000;

/// The files and folders of some trees, at one time.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Snapshot(BTreeMap<PathBuf, Stamp>);

/// What changes when a file is written. A scratch file that is removed again changes only that of
/// its folder.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn new(metadata: &std::fs::Metadata) -> Stamp {
        Stamp { size: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl Snapshot {
    /// Every process writes in the temporary folder, so that one is not watched.
    pub(super) fn of<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Snapshot {
        let temporary = std::env::temp_dir().canonicalize().ok();
        let mut folders: VecDeque<PathBuf> = folders.into_iter().map(PathBuf::from).collect();
        let mut stamps = BTreeMap::new();
        let mut room = MOST_ENTRIES;
        while let Some(folder) = folders.pop_front() {
            if Some(&folder) == temporary.as_ref() {
                continue;
            }
            for entry in folder.read_dir().into_iter().flatten().flatten().take(room) {
                room -= 1;
                let Ok(metadata) = entry.metadata() else { continue };
                if metadata.is_file() {
                    stamps.insert(entry.path(), Stamp::new(&metadata));
                } else if metadata.is_dir() && !is_bulky(&entry.path()) {
                    folders.push_back(entry.path());
                }
            }
            if let Ok(metadata) = folder.metadata() {
                stamps.insert(folder, Stamp::new(&metadata));
            }
        }
        Snapshot(stamps)
    }

    /// The files and folders that are new, or have changed, since an earlier snapshot.
    pub(super) fn changes_since(mut self, earlier: &Snapshot) -> Vec<PathBuf> {
        self.0.retain(|path, stamp| earlier.0.get(path) != Some(stamp));
        self.0.into_keys().collect()
    }
}
