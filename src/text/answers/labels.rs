//! What the words before a colon announce.

use super::clauses::{Clause, End, Item};
use super::findings::Called;
use super::habits::{self};
use super::lexicon::Sense;
use super::tokens::Token;

/// The words that a whole label is made of.
pub(super) const LABEL_WORDS: [Sense; 7] = [
    Sense::Filler,
    Sense::Path,
    Sense::Length,
    Sense::Depth,
    Sense::Outcome,
    Sense::Unit,
    Sense::Blank,
];

/// A clause that ends with a colon, and waits for its value.
pub(super) struct OpenLabel<'a> {
    pub(super) clause: &'a Clause<'a>,
    /// Whether its line has ended since.
    pub(super) is_above: bool,
}

impl OpenLabel<'_> {
    pub(super) fn is_whole(&self) -> bool {
        self.clause.has_only(&LABEL_WORDS)
    }

    pub(super) fn names_path(&self) -> bool {
        names_path(self.clause)
    }
}

pub(super) fn names_path(clause: &Clause<'_>) -> bool {
    let is_listed = |word: &Token| word.means(&LABEL_WORDS) || word.word() == Some("list");
    clause.words().all(is_listed)
        && (clause.has(&[Sense::Path, Sense::Outcome])
            || (clause.has(&[Sense::Unit])
                && clause.items.first().is_some_and(|first| first.number().is_some())))
}

/// The number in `Step 3:` or `3.`, which counts the steps.
pub(super) fn index_of(clause: &Clause<'_>) -> Option<u64> {
    match &clause.items[..] {
        [number] if clause.end == End::Colon => number.number(),
        [word, number]
            if clause.end == End::Colon && word.means(&[Sense::Step, Sense::Endpoint]) =>
        {
            number.number()
        }
        [word, number] if word.token()?.word() == Some("step") => number.number(),
        _ => None,
    }
}

/// What a label calls its number.
pub(super) fn called(label: &Clause<'_>) -> Option<Called> {
    let counts_moves =
        label.has(&[Sense::Unit]) && label.words().any(|word| word.word() == Some("count"));
    match () {
        // `1 move: 8` has given its length already.
        _ if label.items.len() > 1 && label.items[0].number().is_some() => Some(Called::Nothing),
        _ if label.has(&[Sense::Length]) || counts_moves => Some(Called::Length),
        _ if label.has(&[Sense::Depth]) => Some(Called::Depth),
        _ => label.has(&[Sense::Outcome, Sense::Path]).then_some(Called::Nothing),
    }
}

/// The shape of a line that holds only this label.
pub(super) fn shape_of(label: &Clause<'_>) -> String {
    habits::shape(&label.items.iter().filter_map(Item::token).cloned().collect::<Vec<_>>())
}
