//! The tables: building, storing, checking and reading them.
//!
//! Most programs need only [`Tablebase`]. The rest is for managing a table folder.

mod build;
mod file;
mod folder;
mod frame;
mod full;
mod id;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod memory;
mod pattern;
mod proof;
mod rank;
mod ranker;
mod select;
mod tablebase;
mod walk;

pub use file::Fault;
pub use folder::{Folder, StoredTable};
pub use id::TableId;
pub use memory::OutOfMemory;
pub use proof::Proof;
pub use tablebase::{BuildError, BuildReport, Event, Tablebase};

pub(crate) use file::Damaged;
pub(crate) use full::FullTable;
pub(crate) use pattern::{Estimate, PatternTables, Patterns, Probe};
