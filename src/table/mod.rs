//! The tables: building, storing, checking and reading them.
//!
//! Most programs need only [`Tablebase`]. The rest is for managing a table folder.

// Reading a table back, and proving it, is of use only where there is a store.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod build;
mod cells;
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
mod proof;
mod rank;
mod ranker;
mod regions;
mod select;
#[cfg(not(target_family = "wasm"))]
mod store;
mod tablebase;
mod walk;

pub use id::TableId;
#[cfg(not(target_family = "wasm"))]
pub use store::Folder;
pub use tablebase::{Event, Tablebase};
// The results of their calls.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use store::StoredTable;
#[doc(hidden)]
pub use {
    file::Fault,
    memory::OutOfMemory,
    proof::Proof,
    tablebase::{BuildError, BuildReport},
};

pub(crate) use estimate::{Bounds, Estimate, Lookup, Patterns, Slacks};
pub(crate) use file::Damaged;
pub(crate) use full::FullTable;
pub(crate) use memory::Unavailable;
pub(crate) use pattern::PatternTables;
