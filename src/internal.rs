//! What only the two programs and the bindings need. Any release may change it.

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use crate::cli::{Launcher, build_tables, tilebase, tilebase_with};
pub use crate::report::internal::*;
#[cfg(not(target_family = "wasm"))]
pub use crate::run::internal::*;
pub use crate::solver::Solvers;
pub use crate::text::internal::*;
pub use crate::verify::internal::*;

/// Threads that start only when there is enough work.
pub mod parallel {
    pub use crate::parallel::{MOST_JOBS, lock, map_in_order, threads};
}

/// Numbers, quotations and tables for people.
pub mod words {
    pub use crate::report::words::*;
}
