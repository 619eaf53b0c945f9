//! The questions that can be asked about one goal, and the choice of a goal for each record.

mod compare;
mod core;
mod error;
mod generate;
mod solvers;
mod stats;

pub use self::core::{Found, Hint, Solver};
pub use compare::{Comparison, Trial};
pub use error::{GenerateError, SolveError};
pub use generate::Pool;
pub use solvers::Solvers;
pub use stats::Stats;

pub(crate) use generate::{Seeded, seeded};
