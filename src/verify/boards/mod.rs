//! Choosing the boards of a run. `selection` turns what the user says into a `plan`, and `mistakes`
//! adds the boards that expose the usual faults.

mod mistakes;
mod plan;
mod selection;

pub use mistakes::Mistake;
pub(super) use mistakes::{Attempted, likely as likely_mistake, traps};
pub use plan::Plan;
pub(super) use plan::sorted;
pub use selection::{Purpose, Selection};
