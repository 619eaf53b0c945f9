//! Somebody's program as a [`Subject`](crate::verify::Subject): child processes and scratch folders.

mod child;
mod family;
mod invocation;
mod program;
mod rerun;
mod scratch;
mod settings;
mod submission;

pub use family::Guardian;
pub use settings::Program;
pub use submission::{Assignment, SubmissionError};
