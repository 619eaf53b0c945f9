//! Paths, put together from runs of moves and from steps on many lines.

use std::ops::Range;

use super::clauses::{Clause, Item, Run};
use super::lexicon::Sense;
use super::steps::{Step, as_tile};
use super::tokens::Spelling;
use crate::text::notation::Notation;

/// The words that a plain step is made of.
pub(super) const STEP_WORDS: [Sense; 5] =
    [Sense::Motion, Sense::Step, Sense::Tile, Sense::Blank, Sense::StepFiller];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Build {
    /// Moves in a row.
    #[default]
    Run,
    /// Numbers in a row.
    List,
    /// A step at a time.
    Series,
}

/// One candidate for the path.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub(super) form: Build,
    pub(super) steps: Vec<Step>,
    pub(super) span: Range<usize>,
    pub(super) is_labelled: bool,
    /// It has something in it that is not a move.
    pub(super) is_garbled: bool,
    /// Its reading is a guess, which replaying can confirm but not refute.
    pub(super) is_unsure: bool,
    /// Where each line or word of a run ends in `steps`.
    pub(super) ends: Vec<usize>,
    pub(super) spelling: Option<Spelling>,
    /// The number of a series' first step, if they are numbered.
    pub(super) first_index: Option<u64>,
    /// For each step of a series, a number that may count it or be its tile.
    pub(super) loose_numbers: Vec<Option<Loose>>,
    /// The words of the last step that are not understood.
    pub(super) strange_words: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Loose {
    number: u64,
    is_before_direction: bool,
}

/// One step, as a clause gives it.
#[derive(Debug, Default)]
pub(super) struct Written {
    pub(super) step: Step,
    pub(super) span: Range<usize>,
    pub(super) index: Option<u64>,
    pub(super) strange_words: Vec<String>,
    pub(super) is_garbled: bool,
    pub(super) is_unsure: bool,
    loose: Option<Loose>,
}

impl Written {
    /// Takes in what a clause says of the step.
    pub(super) fn add(&mut self, clause: &Clause<'_>) {
        self.span = if self.span.is_empty() {
            clause.span()
        } else {
            self.span.start..clause.span().end.max(self.span.end)
        };
        // Whether the last word that matters calls the next number a tile.
        let (mut names_tile, mut subjects) = (false, Vec::new());
        for (at, item) in clause.items.iter().enumerate() {
            let is_before_direction = self.step.direction.is_none();
            let subject = match (item, item.number()) {
                (Item::Run(run, _), _) => {
                    self.is_garbled |= self.step.direction.replace(run.moves[0]).is_some();
                    None
                }
                (_, Some(0)) if at > 0 && !clause.items[at - 1].means(&[Sense::Step]) => {
                    Some(Notation::Blank)
                }
                (_, Some(tile)) if std::mem::take(&mut names_tile) => {
                    self.is_garbled |= self
                        .step
                        .tile
                        .replace(as_tile(tile))
                        .is_some_and(|other| other != as_tile(tile));
                    Some(Notation::Tile)
                }
                (_, Some(number)) if self.loose.is_none() && self.strange_words.is_empty() => {
                    self.loose = Some(Loose { number, is_before_direction });
                    None
                }
                _ if item.means(&[Sense::Blank]) => Some(Notation::Blank),
                // "The empty tile" is the blank.
                _ if item.means(&[Sense::Tile]) => {
                    names_tile = at == 0 || !clause.items[at - 1].means(&[Sense::Blank]);
                    names_tile.then_some(Notation::Tile)
                }
                _ => {
                    let word = item.token().and_then(|token| token.word());
                    names_tile = word
                        .is_some_and(|word| word == "with" || word.starts_with("swap"))
                        || (names_tile && item.means(&[Sense::StepFiller]));
                    self.is_garbled |= item.means(&[Sense::StepHedge, Sense::Denial])
                        || word.is_some_and(|word| {
                            word.starts_with('x') && word[1..].parse::<u8>().is_ok()
                        });
                    self.strange_words
                        .extend(word.filter(|_| !item.means(&STEP_WORDS)).map(String::from));
                    self.is_unsure |= word.is_none() && matches!(item, Item::List(..));
                    None
                }
            };
            subjects.extend(subject.filter(|_| is_before_direction));
        }
        // "Swap the blank with 5 (left)" could mean either one's motion.
        self.is_unsure |= subjects.iter().any(|&subject| subject != subjects[0]);
        self.step.notation = self.step.notation.or(subjects.first().copied());
    }
}

impl Draft {
    pub(super) fn new(form: Build, start: usize, is_labelled: bool) -> Draft {
        Draft { form, span: start..start, is_labelled, ..Draft::default() }
    }

    pub(super) fn of_tiles(tiles: &[u64], span: Range<usize>, is_labelled: bool) -> Draft {
        let steps = tiles
            .iter()
            .map(|&tile| Step { tile: Some(as_tile(tile)), ..Step::default() })
            .collect();
        Draft { steps, span, ..Draft::new(Build::List, 0, is_labelled) }
    }

    /// `notation` is what the words before the run say moves.
    pub(super) fn extend(&mut self, run: &Run, end: usize, notation: Option<Notation>) {
        let start = self.steps.len();
        let notation = notation.or(self.steps.last().and_then(|last| last.notation));
        self.steps.extend(run.moves.iter().map(|&step| Step {
            direction: Some(step),
            notation,
            ..Step::default()
        }));
        let is_spaced = run.ends.len() == run.moves.len();
        let ends = if is_spaced { &run.ends[run.ends.len() - 1..] } else { &run.ends[..] };
        self.ends.extend(ends.iter().map(|end| start + end));
        (self.span.end, self.spelling) = (end, Some(run.spelling));
    }

    /// Whether a step with this number starts a series anew.
    pub(super) fn is_restarted_by(&self, index: u64) -> bool {
        self.first_index.map_or(index <= 1, |first| index == first)
    }

    pub(super) fn next_index(&self) -> Option<u64> {
        self.first_index.map(|first| first + self.steps.len() as u64)
    }

    pub(super) fn push(&mut self, written: Written) {
        if let Some(index) = written.index {
            let first = index.checked_sub(self.steps.len() as u64).filter(|&first| first <= 1);
            self.is_garbled |=
                first.is_none() || self.first_index.is_some_and(|known| Some(known) != first);
            self.first_index = first.or(self.first_index);
        }
        // Words that every step shares are the writer's habit. Others may change what a step means.
        self.is_unsure = match self.steps.len() {
            0 => !written.strange_words.is_empty(),
            1 if self.strange_words.as_ref() == Some(&written.strange_words) => false,
            _ => self.is_unsure || self.strange_words.as_ref() != Some(&written.strange_words),
        } || written.is_unsure;
        self.is_garbled |= written.is_garbled;
        self.strange_words = Some(written.strange_words);
        self.loose_numbers.push(written.loose);
        self.steps.push(written.step);
        self.span.end = written.span.end;
    }

    /// The series with its loose numbers as tiles; `None` if it has none.
    pub(super) fn with_numbers_as_tiles(&self) -> Option<Draft> {
        self.loose_numbers.iter().flatten().next()?;
        let mut draft = self.clone();
        for (step, loose) in draft.steps.iter_mut().zip(&self.loose_numbers) {
            let Some(loose) = loose.filter(|_| step.tile.is_none()) else { continue };
            step.tile = Some(as_tile(loose.number));
            step.notation = step.notation.or(loose.is_before_direction.then_some(Notation::Tile));
            draft.is_unsure |= !loose.is_before_direction || step.direction.is_none();
        }
        Some(draft)
    }

    /// Whether the loose numbers count the steps, or are only one number after a lone move.
    pub(super) fn numbers_are_not_tiles(&self) -> bool {
        let count_from = |first: u64| {
            self.loose_numbers
                .iter()
                .zip(first..)
                .all(|(loose, next)| loose.is_some_and(|loose| loose.number == next))
        };
        let is_afterthought =
            matches!(self.loose_numbers[..], [Some(Loose { is_before_direction: false, .. })]);
        is_afterthought || (self.first_index.is_none() && (count_from(0) || count_from(1)))
    }
}
