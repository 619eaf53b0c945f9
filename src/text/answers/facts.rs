//! What each clause says, by itself.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::clauses::{MOST_TOKENS, Token, clauses, span};
use super::labels::{has, split_at_labels};
use super::region::region;
use super::statements::{is_legend, kinds};
use super::steps::{MOST_STEPS, Step};
use super::vocabulary::Sense;
use super::{Context, Doubt, Unparsed};
use crate::puzzle::{Board, Move};
use crate::text::boards::find_boards;

const MOST_FACTS: usize = 1_000_000;

/// The words before a value. They are known only if every one of them is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    /// `Move:` or `Action:`, which may come once for each step.
    Step,
    /// `Optimal solution:`
    Path,
    /// `Goal state:`
    Goal,
    /// `Expected solution:`
    Unknown,
}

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Steps {
    pub(crate) steps: Vec<Step>,
    pub(crate) label: Label,
    pub(super) numbers: Option<RangeInclusive<u64>>,
    /// Where the steps start in the text, after their label.
    pub(crate) start: usize,
}

impl Steps {
    /// Whether they are numbers of tiles, with no direction.
    pub(crate) fn are_only_numbers(&self) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(|step| step.direction.is_none())
    }

    /// Whether they name each direction once, as a list of the possible moves does.
    pub(crate) fn are_the_four_directions(&self) -> bool {
        let is_named = |direction| self.steps.iter().any(|step| step.direction == Some(direction));
        self.steps.len() == Move::ALL.len() && Move::ALL.into_iter().all(is_named)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FactKind {
    /// The answer starts here. After a tag or a box, harmless prose may follow it.
    Mark {
        is_tag: bool,
    },
    /// `####`, or the fence of a code block. It is a mark if only an answer follows it.
    Fence {
        is_closed: bool,
    },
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

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(crate) kind: FactKind,
    pub(crate) span: Range<usize>,
    /// Whether it speaks of a limit or an error.
    pub(crate) has_limit: bool,
}

impl Fact {
    pub(crate) fn is_board(&self) -> bool {
        matches!(self.kind, FactKind::Board(_))
    }
}

/// A text without its wrapping, and all that it says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts<'t> {
    pub(crate) text: Cow<'t, str>,
    pub(crate) facts: Vec<Fact>,
}

impl<'t> Facts<'t> {
    pub(crate) fn read(text: &'t str, context: &Context<'_>) -> Result<Facts<'t>, Unparsed> {
        let text = region(text, context.dialect).ok_or(Doubt::NoMatch.at(&(0..0)))?;
        let mut reader = FactReader { context, facts: Vec::new(), steps: 0 };
        let (with_blanks, size, mut at) =
            (with_plain_blanks(&text, context), context.board.size(), 0);
        for found in find_boards(&with_blanks, size) {
            let span = found.span;
            // Boards that stand side by side overlap.
            let before = &text[at..span.start.max(at)];
            reader.read_text(&text, at..at + without_size_line(before, context.board).len())?;
            at = span.end.max(at);
            reader.facts.push(Fact { kind: FactKind::Board(found.board), span, has_limit: false });
        }
        reader.read_text(&text, at..text.len())?;
        let facts = reader.facts;
        drop(with_blanks);
        Ok(Facts { text, facts })
    }

    pub(crate) fn text_of(&self, fact: &Fact) -> &str {
        &self.text[fact.span.clone()]
    }
}

/// The text, of the same length, with `_` for the blanks that only answers have.
fn with_plain_blanks<'t>(text: &'t str, context: &Context<'_>) -> Cow<'t, str> {
    let is_new = |blank: &&str| {
        !blank.contains(|c: char| c.is_ascii_digit() || c.is_whitespace()) && text.contains(blank)
    };
    let blanks = ["#", "?"].into_iter().chain(context.dialect.blank.as_deref()).filter(is_new);
    blanks.fold(text.into(), |text, blank| {
        text.replace(blank, &format!("{:<1$}", "_", blank.len())).into()
    })
}

/// The text before a board, without a last line that gives the board's size.
fn without_size_line<'t>(text: &'t str, board: &Board) -> &'t str {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    let Some((lines, _)) =
        text.rsplit_once('\n').filter(|(_, start)| !start.contains(char::is_alphanumeric))
    else {
        return text;
    };
    let (before, last) = lines.rsplit_once('\n').unwrap_or(("", lines));
    let is_size = last.trim() == format!("{rows} {cols}")
        || (rows == cols && last.trim().parse() == Ok(rows));
    if is_size { before } else { text }
}

struct FactReader<'a> {
    context: &'a Context<'a>,
    facts: Vec<Fact>,
    /// The steps in all of them.
    steps: usize,
}

impl FactReader<'_> {
    fn read_text(&mut self, text: &str, part: Range<usize>) -> Result<(), Unparsed> {
        for clause in clauses(text, part, self.context.dialect) {
            if is_legend(&clause) {
                self.push(&clause, vec![FactKind::Remark]);
            } else {
                split_at_labels(&clause).for_each(|part| self.read_clause(part));
            }
            if clause.len() > MOST_TOKENS
                || self.steps > MOST_STEPS
                || self.facts.len() > MOST_FACTS
            {
                return Err(Doubt::TooLong.at(&(0..0)));
            }
        }
        Ok(())
    }

    fn read_clause(&mut self, tokens: &[Token<'_>]) {
        let whole = kinds(tokens, self.context);
        // What stands in brackets at the end may be a clause of its own: `Solved in 4 moves (9 nodes)`.
        if !whole.iter().all(is_understood)
            && tokens.last().is_some_and(|last| last.text == ")")
            && let Some(open) = tokens.iter().rposition(|token| token.text == "(")
        {
            let (head, aside) =
                (kinds(&tokens[..open], self.context), kinds(&tokens[open..], self.context));
            let is_path = head.iter().any(|kind| matches!(kind, FactKind::Steps(_)));
            if head.iter().chain(&aside).all(is_understood)
                && !(is_path && aside.contains(&FactKind::Statistic))
            {
                self.push(&tokens[..open], head);
                return self.push(&tokens[open..], aside);
            }
        }
        self.push(tokens, whole);
    }

    fn push(&mut self, tokens: &[Token<'_>], kinds: Vec<FactKind>) {
        for kind in kinds {
            self.steps += if let FactKind::Steps(steps) = &kind { steps.steps.len() } else { 0 };
            self.facts.push(Fact {
                kind,
                span: span(tokens),
                has_limit: has(tokens, Sense::Limit),
            });
        }
    }
}

fn is_understood(kind: &FactKind) -> bool {
    !matches!(kind, FactKind::Prose { .. } | FactKind::Doubt { .. })
}
