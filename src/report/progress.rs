//! What to tell a user while work goes on.

use super::words::{bytes, grouped};
use crate::advice::{Face, Setting};
use crate::search::Progress;
use crate::table::Event;

/// A build larger than this says beforehand what it will write.
const ANNOUNCED_BYTES: usize = 3_000_000;

impl Event<'_> {
    /// The event in words; `None` for progress, and for the build of a small table.
    pub fn sentence(&self, face: &dyn Face) -> Option<String> {
        Some(match self {
            Event::Building { table, path } if table.bytes() > ANNOUNCED_BYTES => {
                let place =
                    path.map_or("in memory".into(), |path| format!("once, at {}", path.display()));
                format!("building the {table} ({}) {place}", bytes(table.bytes() as f64))
            }
            Event::Waiting { table } if table.bytes() > ANNOUNCED_BYTES => {
                format!("waiting for another program to finish building the {table}")
            }
            Event::Damaged { path, fault } => {
                format!("{} is damaged ({fault}); rebuilding it", path.display())
            }
            Event::Unreadable { path, error } => {
                format!("cannot read {} ({error}); building it again", path.display())
            }
            Event::NotSaved { path, error } => format!(
                "cannot save {} ({error}), so the table is used from memory; {} chooses another folder",
                path.display(),
                face.spell(Setting::Tables, None)
            ),
            _ => return None,
        })
    }
}

impl Progress {
    /// How far the search has come, in words.
    pub fn sentence(&self) -> String {
        format!("at least {} moves; {} boards expanded", self.lower_bound, grouped(self.expanded))
    }
}
