//! The boards that a text shows, and the way in which each is printed.

use std::ops::Range;

use crate::puzzle::Board;
use crate::text::answers::dialect::Context;
use crate::text::answers::facts::{Fact, FactKind};
use crate::text::answers::labels::Label;
use crate::text::answers::vocabulary::{Class, look_up};
use crate::text::lexer::{Kind, Lexer};

/// A board that is shown once, or several times in a row.
pub(super) struct Shown<'f> {
    pub(super) board: &'f Board,
    pub(super) copies: usize,
    /// The places of its first and last copies among the facts.
    pub(super) first_fact: usize,
    pub(super) last_fact: usize,
    /// From its first copy to its last.
    span: Range<usize>,
}

impl<'f> Shown<'f> {
    /// The boards from one fact on. A goal that is called so at the top is left out.
    pub(super) fn all(facts: &'f [Fact], first: usize, context: &Context<'_>) -> Vec<Shown<'f>> {
        let mut shown = Vec::<Shown<'f>>::new();
        for (place, fact) in facts.iter().enumerate().skip(first) {
            let FactKind::Board(board) = &fact.kind else { continue };
            let is_called_goal =
                place > 0 && facts[place - 1].kind == FactKind::Heading(Label::Goal);
            let is_at_top = shown.len() < 2 && !context.reversed;
            if is_called_goal && is_at_top && board == context.goal && board != context.board {
                continue;
            }
            match shown.last_mut() {
                Some(last) if last.board == board => {
                    last.copies += 1;
                    last.last_fact = place;
                    last.span.end = fact.span.end;
                }
                _ => shown.push(Shown {
                    board,
                    copies: 1,
                    first_fact: place,
                    last_fact: place,
                    span: fact.span.clone(),
                }),
            }
        }
        shown
    }
}

/// The text between a board and the one before it, without what changes from step to step: numbers,
/// directions and spaces.
pub(super) fn text_before(shown: &[Shown<'_>], index: usize, text: &str) -> String {
    let Some(before) = index.checked_sub(1) else { return String::new() };
    let one = &shown[before].span;
    let other = &shown[index].span;
    // The boards may be listed from the last to the first, or stand side by side.
    let between = text.get(one.end.min(other.end)..one.start.max(other.start)).unwrap_or_default();
    without_details(between)
}

/// Whether a board has the same text before it as the board before it has.
pub(super) fn is_printed_like_previous(shown: &[Shown<'_>], index: usize, text: &str) -> bool {
    match index {
        0 => false,
        // Before the first board there may be a banner too, so only its heading is compared.
        1 => {
            let own = text_before(shown, 1, text);
            let heading = own.trim_end().rsplit('\n').next().unwrap_or_default();
            without_details(&text[..shown[0].span.start]).trim_end().ends_with(heading)
        }
        _ => text_before(shown, index, text) == text_before(shown, index - 1, text),
    }
}

fn without_details(text: &str) -> String {
    let mut outline = String::new();
    for token in Lexer::new(text) {
        match token.kind {
            Kind::Number(_) => outline.push('#'),
            Kind::Word if is_direction(token.text) => outline.push('>'),
            Kind::Word => outline.push_str(token.text.trim_end_matches('s')),
            Kind::Symbol('↑' | '↓' | '←' | '→') => outline.push('>'),
            // A blank that is drawn as a gap may stand here.
            Kind::Symbol('\t' | '|' | '_') => {}
            Kind::Symbol(symbol) => outline.push(symbol),
        }
    }
    outline
}

/// Whether a word is one of ours for a direction, or a run of such letters.
pub(crate) fn is_direction(word: &str) -> bool {
    word.bytes().all(|letter| b"UDLRudlr".contains(&letter))
        || matches!(look_up(word).class, Class::Direction(_))
}

/// The tile that has changed places with the blank, near or far, if nothing else has changed.
pub(super) fn swapped_tile(before: &Board, after: &Board) -> Option<u8> {
    let changes = before.tiles().iter().zip(after.tiles()).filter(|(old, new)| old != new).count();
    (changes == 2 && before.blank() != after.blank()).then(|| before.tiles()[after.blank()])
}

pub(super) fn is_one_move(before: &Board, after: &Board) -> bool {
    swapped_tile(before, after).is_some_and(|tile| before.move_of_tile(tile).is_some())
}
