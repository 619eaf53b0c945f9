//! Somebody's program as a [`Subject`](crate::verify::Subject).
//!
//! `settings` is what the user says about it, and `texts` finds the texts that may hold its example.
//! `program` follows a recipe: `invocation` makes the arguments and the input, `workspace` lends a
//! `copy` of the folder, and `child` runs the process, with `feeder` typing its input.

mod activity;
mod assignment;
mod child;
mod copy;
mod family;
mod feeder;
mod invocation;
mod leftovers;
mod monitor;
mod notebook;
mod program;
mod rerun;
mod settings;
mod texts;
mod workspace;

pub use assignment::{Assignment, Submission};
pub use settings::Program;

/// This module's share of [`crate::internal`].
pub(crate) mod internal {
    pub use super::family::Guardian;
}
