//! People keep the key beside the replies, so grading the wrong column would pass everyone.

use std::collections::BTreeMap;

use crate::text::error::{Problem, Role, excerpt};

/// The rows that are looked at before any is graded.
const ROWS: usize = 100;

/// How often each unused column has held moves, in the first rows.
#[derive(Default)]
pub(super) struct Rivals {
    rows: usize,
    graded: String,
    with_moves: BTreeMap<String, usize>,
}

impl Rivals {
    pub(super) fn wants_more(&self) -> bool {
        self.rows < ROWS
    }

    /// Whether the records that are `waiting` should wait for more.
    pub(super) fn is_undecided(&self, waiting: usize) -> bool {
        self.wants_more() && waiting < ROWS
    }

    /// Counts one row's unused fields, each with its column's name.
    pub(super) fn count<'a>(
        &mut self,
        graded: &str,
        unused: impl Iterator<Item = (&'a str, &'a str)>,
    ) {
        self.rows += 1;
        graded.clone_into(&mut self.graded);
        for (name, _) in unused.filter(|(_, text)| holds_moves(text)) {
            *self.with_moves.entry(name.into()).or_default() += 1;
        }
    }

    /// The complaint about a column that has held moves in most rows.
    pub(super) fn take_complaint(&mut self) -> Option<Problem> {
        let (rival, _) = self.with_moves.iter().find(|&(_, &count)| 2 * count > self.rows)?;
        let (first, second) = (excerpt(&self.graded), excerpt(rival));
        self.with_moves.clear();
        Some(Problem::TwoColumns { role: Role::Answer, first, second })
    }
}

/// Whether there are two moves or more, as capitals or as words.
fn holds_moves(text: &str) -> bool {
    let moves = |word: &str| match word.bytes().all(|letter| b"UDLR".contains(&letter)) {
        true => word.len(),
        false => ["up", "down", "left", "right"]
            .iter()
            .filter(|name| name.eq_ignore_ascii_case(word))
            .count(),
    };
    text.split(|c: char| !c.is_alphanumeric()).map(moves).sum::<usize>() >= 2
}
