//! A solver's answer, and every other way to read the same text. `docs/check.md` states the rules.
//!
//! Nothing that could be an answer is skipped. `region` finds the marked part of a text, `tokens` and
//! `clauses` cut that up, `sentences` lists each candidate with its place, and `choice` keeps those
//! that must be judged. `reading` runs them all.
//! Each step takes time in proportion to the text.

mod answer;
mod choice;
mod chooser;
mod clauses;
mod dialect;
mod drafts;
mod finder;
mod findings;
mod habits;
mod labels;
mod lexicon;
mod moves;
mod reading;
mod region;
mod sentences;
mod shown;
mod statements;
mod steps;
mod tokens;
mod values;

pub(crate) use answer::Context;
pub use answer::{Answer, Doubt};
pub use dialect::{Dialect, MoveWords, Pattern};
pub(crate) use habits::{Habits, LineHabit, Outline, PathHabit};
pub use steps::{Step, Steps};
