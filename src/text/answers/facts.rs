//! What each clause says, by itself.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::labels::Label;
use super::replay::Step;
use crate::puzzle::{Board, Move};

/// How sure it is that a number, or `None`, is meant as the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// `Searched 12 steps`
    Weak,
    /// `12`
    Bare,
    /// `Length: 12`
    Labelled,
}

/// The ways to say "the answer starts here".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// `Answer:`
    Label,
    /// `<answer>`, `\boxed{}`, or the path in a JSON object.
    Tag,
    /// `####`. It is a mark only if an answer follows it in its line.
    Hashes,
    /// The fence of a code block. It is a mark only if there is no other, and the block holds only an answer.
    Fence,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Steps {
    pub(crate) steps: Vec<Step>,
    pub(crate) label: Label,
    pub(super) numbers: Option<RangeInclusive<u64>>,
    /// Where the steps start in the text, after their label.
    pub(crate) start: usize,
}

impl Steps {
    pub(super) fn first_number(&self) -> Option<u64> {
        self.numbers.as_ref().map(|numbers| *numbers.start())
    }

    pub(super) fn last_number(&self) -> Option<u64> {
        self.numbers.as_ref().map(|numbers| *numbers.end())
    }

    /// Whether they are numbers of tiles, with no direction.
    pub(crate) fn are_only_numbers(&self) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(|step| step.first.direction.is_none())
    }

    /// Whether they name each direction once, as a list of the possible moves does.
    pub(crate) fn are_the_four_directions(&self) -> bool {
        self.steps.len() == Move::ALL.len() && Move::ALL.into_iter().all(|step| self.name(step))
    }

    fn name(&self, direction: Move) -> bool {
        self.steps.iter().any(|step| step.first.direction == Some(direction))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FactKind {
    Mark(Mark),
    /// A label whose value is on the next line, or missing.
    Heading(Label),
    Steps(Steps),
    Board(Board),
    Length(u64, Evidence),
    /// With `None` or `-1`, the evidence is less than with words.
    Unsolvable(Evidence),
    Solvable,
    Solved,
    /// `Nodes: 12`
    Statistic,
    /// Text that is understood and changes nothing: `Done`, or a legend of the moves.
    Remark,
    /// Text that is not understood. An objection has a denial, a correction or a direction in it.
    Prose {
        is_objection: bool,
    },
    /// Text that is not understood and may be a path.
    Doubt {
        has_path_label: bool,
    },
}

impl FactKind {
    /// Whether it could be a whole answer by itself.
    pub(crate) fn is_answer(&self) -> bool {
        matches!(
            self,
            FactKind::Steps(_)
                | FactKind::Length(_, Evidence::Bare | Evidence::Labelled)
                | FactKind::Unsolvable(_)
        )
    }
}

/// What the words of a clause show, whether it is understood or not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wording {
    /// It speaks of a limit or an error.
    pub(crate) has_limit: bool,
    /// It takes back what was said before: "Wait", or "No,".
    pub(super) takes_back: bool,
    /// It starts as the next step of a path would.
    pub(super) starts_like_step: bool,
    /// It could be another answer: it has a number or a move in it, says "solvable", or is not English.
    pub(super) could_answer: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(crate) kind: FactKind,
    pub(crate) span: Range<usize>,
    pub(crate) wording: Wording,
}

impl Fact {
    /// A fact that no words have given.
    pub(crate) fn new(kind: FactKind, span: Range<usize>) -> Fact {
        Fact { kind, span, wording: Wording::default() }
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        if let FactKind::Board(board) = &self.kind { Some(board) } else { None }
    }

    pub(crate) fn is_board(&self) -> bool {
        matches!(self.kind, FactKind::Board(_))
    }

    pub(crate) fn is_steps(&self) -> bool {
        matches!(self.kind, FactKind::Steps(_))
    }

    pub(crate) fn is_length(&self) -> bool {
        matches!(self.kind, FactKind::Length(..))
    }

    pub(crate) fn is_unsolvable(&self) -> bool {
        matches!(self.kind, FactKind::Unsolvable(_))
    }

    /// Whether it has words that are not understood.
    pub(super) fn is_prose(&self) -> bool {
        matches!(
            self.kind,
            FactKind::Prose { .. }
                | FactKind::Doubt { .. }
                | FactKind::Heading(Label::Unknown)
                | FactKind::Length(_, Evidence::Weak)
        )
    }
}

/// A text without its wrapping, and all that it says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts<'t> {
    pub(crate) text: Cow<'t, str>,
    pub(crate) facts: Vec<Fact>,
}

impl Facts<'_> {
    pub(crate) fn text_of(&self, fact: &Fact) -> &str {
        &self.text[fact.span.clone()]
    }
}
