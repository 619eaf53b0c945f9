//! The integration tests, in one binary so that they link once.

mod answers;
#[cfg(all(feature = "cli", unix))]
mod cli;
mod generating;
mod reading;
mod reference;
mod searching;
mod solving;
mod storing;
