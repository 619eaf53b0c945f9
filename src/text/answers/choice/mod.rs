//! The last step of reading: finding the answer among the facts of a text.
//!
//! `marks` says which facts count, and `rules` chooses among those. It gets written paths from `paths`,
//! paths that are `shown` as boards from `series`, and stated lengths from `lengths`. `trace` tells the
//! boards of a search from a path.

mod lengths;
mod marks;
mod paths;
mod rules;
mod series;
mod shown;
mod trace;

pub(crate) use rules::choose;
pub(crate) use shown::is_direction;
pub(crate) use trace::{Boards, classify_boards};
