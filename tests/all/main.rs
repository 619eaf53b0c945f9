//! The integration tests, in one binary so that they link once.

mod advice;
mod answers;
#[cfg(all(feature = "cli", unix))]
mod cli;
mod embedding;
mod fooling;
mod generating;
mod large;
mod metric;
mod mistakes;
mod reading;
mod records;
mod reference;
mod scoring;
mod searching;
mod solving;
mod storing;
mod tracing;
#[cfg(all(feature = "cli", windows))]
mod windows;
