//! Somebody's program as a [`Subject`](crate::verify::Subject): child processes, and copies of its folder.

mod activity;
mod assignment;
mod child;
mod copy;
mod family;
mod formats;
mod invocation;
mod monitor;
mod program;
mod rerun;
mod settings;
mod source;
mod workspace;

pub use assignment::Assignment;
#[doc(hidden)]
pub use family::Guardian;
pub use settings::Program;
