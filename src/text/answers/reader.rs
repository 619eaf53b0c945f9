//! From a text to its facts: its boards, and the clauses between them.

use std::borrow::Cow;
use std::ops::Range;

use super::answer::{Doubt, Unparsed};
use super::clauses::{Clauses, MOST_TOKENS};
use super::dialect::Context;
use super::facts::{Fact, FactKind, Facts};
use super::labels::start_of_second_label;
use super::region::region;
use super::statements::{is_legend, kinds, start_of_legend, wording};
use super::steps::MOST_STEPS;
use super::tokens::{Token, span};
use crate::puzzle::Size;
use crate::text::boards::find_boards;

const MOST_FACTS: usize = 1_000_000;

impl<'t> Facts<'t> {
    pub(crate) fn read(text: &'t str, context: &Context<'_>) -> Result<Facts<'t>, Unparsed> {
        let text = region(text, context.dialect).ok_or(Doubt::NoMatch.at(&(0..0)))?;
        let size = context.board.size();
        let mut reader = FactReader { context, facts: Vec::new(), steps: 0 };
        let mut read_to = 0;
        for found in find_boards(&with_plain_blanks(&text, context), size) {
            // Boards that stand side by side overlap.
            let before = &text[read_to..found.span.start.max(read_to)];
            reader.read_text(&text, read_to..read_to + without_size_line(before, size).len())?;
            read_to = found.span.end.max(read_to);
            reader.facts.push(Fact::new(FactKind::Board(found.board), found.span));
        }
        reader.read_text(&text, read_to..text.len())?;
        Ok(Facts { facts: reader.facts, text })
    }
}

/// The text, of the same length, with `_` for the blanks that only answers have, and tiles from 1.
fn with_plain_blanks<'t>(text: &'t str, context: &Context<'_>) -> Cow<'t, str> {
    let mut text = Cow::Borrowed(text);
    for blank in ["#", "?"].into_iter().chain(context.dialect.blank.as_deref()) {
        let is_symbol = !blank.contains(|c: char| c.is_ascii_digit() || c.is_whitespace());
        if is_symbol && text.contains(blank) {
            text = text.replace(blank, &format!("{:<1$}", "_", blank.len())).into();
        }
    }
    if context.dialect.starts_at_zero {
        let next_digit = |c: char| if matches!(c, '0'..='8') { char::from(c as u8 + 1) } else { c };
        text = text.replace("-1", "_ ").chars().map(next_digit).collect();
    }
    text
}

/// The text before a board, without a last line that gives the board's size.
fn without_size_line(text: &str, size: Size) -> &str {
    let Some((lines, start_of_board)) = text.rsplit_once('\n') else { return text };
    if start_of_board.contains(char::is_alphanumeric) {
        return text;
    }
    let (before, last) = lines.rsplit_once('\n').unwrap_or(("", lines));
    let is_side = size.rows() == size.cols() && last.trim().parse() == Ok(size.rows());
    let is_size = is_side || last.trim() == format!("{} {}", size.rows(), size.cols());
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
        let mut clauses = Clauses::new(text, part, self.context.dialect);
        while let Some(clause) = clauses.next_clause() {
            self.read_clause(clause);
            let is_too_long = clause.len() > MOST_TOKENS
                || self.steps > MOST_STEPS
                || self.facts.len() > MOST_FACTS;
            if is_too_long {
                return Err(Doubt::TooLong.at(&(0..0)));
            }
        }
        Ok(())
    }

    fn read_clause(&mut self, clause: &[Token<'_>]) {
        if is_legend(clause) {
            return self.push(clause, vec![FactKind::Remark]);
        }
        if let Some(start) = start_of_legend(clause) {
            self.read_statements(&clause[..start]);
            return self.push(&clause[start..], vec![FactKind::Remark]);
        }
        self.read_statements(clause);
    }

    /// Each label starts a statement of its own.
    fn read_statements(&mut self, mut clause: &[Token<'_>]) {
        while let Some(start) = start_of_second_label(clause) {
            self.read_statement(&clause[..start]);
            clause = &clause[start..];
        }
        self.read_statement(clause);
    }

    fn read_statement(&mut self, tokens: &[Token<'_>]) {
        let whole = kinds(tokens, self.context);
        if are_understood(&whole) || !self.read_with_aside(tokens) {
            self.push(tokens, whole);
        }
    }

    /// What stands in brackets at the end may be a clause of its own: `Solved in 4 moves (9 nodes)`.
    /// Returns whether both parts were understood.
    fn read_with_aside(&mut self, tokens: &[Token<'_>]) -> bool {
        if tokens.last().is_none_or(|last| last.text != ")") {
            return false;
        }
        let Some(open) = tokens.iter().rposition(|token| token.text == "(") else { return false };
        let head = kinds(&tokens[..open], self.context);
        let aside = kinds(&tokens[open..], self.context);
        // A number after a path may repeat it, as in `RD (x 2)`.
        let is_path = head.iter().any(|kind| matches!(kind, FactKind::Steps(_)));
        let may_change_path = is_path && aside.contains(&FactKind::Statistic);
        if may_change_path || !are_understood(&head) || !are_understood(&aside) {
            return false;
        }
        self.push(&tokens[..open], head);
        self.push(&tokens[open..], aside);
        true
    }

    fn push(&mut self, tokens: &[Token<'_>], kinds: Vec<FactKind>) {
        let wording = wording(tokens);
        for kind in kinds {
            if let FactKind::Steps(steps) = &kind {
                self.steps += steps.steps.len();
            }
            self.facts.push(Fact { kind, span: span(tokens), wording });
        }
    }
}

fn are_understood(kinds: &[FactKind]) -> bool {
    !kinds.iter().any(|kind| matches!(kind, FactKind::Prose { .. } | FactKind::Doubt { .. }))
}
