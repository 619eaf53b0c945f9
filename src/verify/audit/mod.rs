//! Testing a heuristic. `asking` gets its values, `estimate` reads one, and `values` compares them with
//! the true distances.

mod asking;
mod estimate;
mod values;

pub use asking::{audit, audit_within};
pub use values::{Audit, AuditDepth, Inconsistency, Likeness, Overestimate, audit_values};
