//! The one corner of the tables that touches the operating system: their folder, locks and mapping.

mod claim;
mod folder;
mod mapping;

pub use folder::{Folder, StoredTable};
