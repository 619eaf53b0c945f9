//! The third step of a run: explaining its failures. The solver is run again only to find shallower ones.
//!
//! `counterexample` finds a board for each failing verdict. `diagnosis` looks for their `cause`: another
//! convention, with `conventions`, or a known fault, with `symptoms`.

mod cause;
mod conventions;
mod counterexample;
mod diagnosis;
mod symptoms;

pub use cause::{Cause, Coverage, Symptom};
pub use counterexample::Counterexample;
pub(super) use counterexample::{Counterexamples, counterexamples};
pub use diagnosis::Diagnosis;
pub(super) use diagnosis::diagnose;
