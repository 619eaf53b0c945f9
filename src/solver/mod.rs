//! The questions that can be asked about one goal, and the choice of a goal for each record.

mod ball;
mod compare;
mod core;
mod depths;
mod error;
mod generate;
mod method;
mod random;
mod short;
mod solvers;
mod stats;

pub use self::core::{Found, Hint, Solver};
pub use compare::{Comparison, Trial};
pub use error::{GenerateError, SolveError};
pub use generate::Pool;
pub use method::{Method, MethodSettings, Solved};
pub use short::ShortPath;
pub use solvers::Solvers;
pub use stats::Stats;

pub(crate) use ball::Ball;
pub(crate) use depths::walk;
pub(crate) use random::{Seeded, seeded};
