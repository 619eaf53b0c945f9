//! The tables: building, storing, checking and reading them.
//!
//! Most programs need only [`Tablebase`]. The rest is for managing a table folder.

// Reading a table back, and proving it, is of use only where there is a store.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod build;
mod catalogue;
mod cells;
mod entry;
mod estimate;
mod file;
mod full;
mod id;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod memory;
mod orientation;
mod packed;
mod partition;
mod pattern;
mod pattern_tables;
mod proof;
mod rank;
mod ranker;
mod regions;
mod select;
#[cfg(not(target_family = "wasm"))]
mod store;
mod tablebase;
mod walk;

pub use file::Fault;
pub use id::TableId;
pub use memory::OutOfMemory;
pub use proof::Proof;
#[cfg(not(target_family = "wasm"))]
pub use store::{Folder, StoredTable};
pub use tablebase::{BuildError, BuildReport, Event, Tablebase};

pub(crate) use estimate::{Bounds, Estimate, Lookup, Patterns, Slacks};
pub(crate) use file::Damaged;
pub(crate) use full::FullTable;
pub(crate) use memory::Unavailable;
pub(crate) use pattern_tables::PatternTables;
