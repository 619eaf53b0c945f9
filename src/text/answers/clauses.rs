//! A line as clauses, with its runs of moves and lists of numbers each made one item.

use std::ops::Range;

use super::lexicon::Sense;
use super::tokens::{Kind, Spelling, Token};
use crate::puzzle::Move;

/// What may stand between the moves of a run, or the numbers of a list.
const LINKS: &str = ",;-→>/|.()[]{}";
const LIST_LINKS: &str = ",;-→>";
/// Marks that mean nothing wherever they stand.
const DECORATION: &str = "-=+|~[]{}/\\>→!.:,;()?&%✓✔✅";

#[derive(Debug)]
pub(super) struct Run {
    pub(super) moves: Vec<Move>,
    /// Where each written item ends in `moves`.
    pub(super) ends: Vec<usize>,
    pub(super) spelling: Spelling,
    pub(super) kind: RunKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunKind {
    Path,
    /// The four directions, each once, as a sentence lists them.
    Legend,
    /// Joined by "or".
    Choice,
    /// It has items of the same shape that are not moves.
    Garbled,
}

#[derive(Debug)]
pub(super) enum Item<'a> {
    Token(&'a Token),
    Run(Run, Range<usize>),
    List(Vec<u64>, Range<usize>),
}

/// What ends a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// `:` or `=`, so that the clause labels the next.
    Colon,
    Comma,
    OpenBracket,
    CloseBracket,
    Sentence,
    Question,
    Line,
}

#[derive(Debug)]
pub(super) struct Clause<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) end: End,
}

impl<'a> Item<'a> {
    pub(super) fn token(&self) -> Option<&'a Token> {
        if let Item::Token(token) = self { Some(token) } else { None }
    }

    pub(super) fn means(&self, senses: &[Sense]) -> bool {
        self.token().is_some_and(|token| token.means(senses))
    }

    pub(super) fn is_word(&self) -> bool {
        self.token().is_some_and(|token| token.word().is_some())
    }

    pub(super) fn number(&self) -> Option<u64> {
        self.token()?.number()
    }

    pub(super) fn span(&self) -> Range<usize> {
        match self {
            Item::Token(token) => token.span.clone(),
            Item::Run(_, span) | Item::List(_, span) => span.clone(),
        }
    }
}

impl<'a> Clause<'a> {
    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = &'a Token> + Clone {
        self.items.iter().filter_map(Item::token).filter(|token| token.word().is_some())
    }

    pub(super) fn has(&self, senses: &[Sense]) -> bool {
        self.words().any(|word| word.means(senses))
    }

    /// Whether each of its words has one of some senses.
    pub(super) fn has_only(&self, senses: &[Sense]) -> bool {
        self.words().all(|word| word.means(senses))
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        self.items.iter().filter_map(Item::number)
    }

    pub(super) fn span(&self) -> Range<usize> {
        let ends = self.items.first().zip(self.items.last());
        ends.map_or(0..0, |(first, last)| first.span().start..last.span().end)
    }
}

pub(super) fn is_decoration(token: &Token) -> bool {
    token.is_mark(DECORATION)
}

/// The clauses of a line. An empty one stands only after a colon, or for a colon after a bracket.
pub(super) fn clauses(tokens: &[Token]) -> Vec<Clause<'_>> {
    let (mut clauses, mut items, mut at) = (Vec::<Clause<'_>>::new(), Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let (item, used) = match token.kind {
            Kind::Moves(..) if is_legend_entry(&tokens[at..]) => (None, 3),
            Kind::Moves(..) => run(tokens, at),
            Kind::Number(_) => list(&tokens[at..], at > 0 && tokens[at - 1].is_mark("[")),
            _ if is_decoration(token) || token.means(&[Sense::Link]) => (None, 1),
            _ => (Some(Item::Token(token)), 1),
        };
        at += used;
        let is_after_label = clauses.last().is_some_and(|last| last.end == End::Colon);
        // A step ends where the next one's number or verb starts, and a value where a label does.
        let is_value = |item: &Item<'_>| !item.is_word();
        let starts_step = token.means(&[Sense::Step])
            || (token.number().is_some()
                && tokens.get(at).is_some_and(|next| next.is_mark(":."))
                && at + 1 < tokens.len());
        let is_label = || {
            tokens[at - 1..]
                .iter()
                .take(8)
                .find(|next| next.word().is_none())
                .is_some_and(|next| next.is_mark(":="))
        };
        let ends_value = matches!(&items[..], [only] if is_value(only))
            && is_after_label
            && token.word().is_some()
            && is_label();
        if ends_value
            || (starts_step
                && items.last().is_some_and(|last| {
                    matches!(last, Item::Run(..))
                        || (is_after_label && last.number().is_some() && token.word().is_none())
                }))
        {
            clauses.push(Clause { items: std::mem::take(&mut items), end: End::Comma });
        }
        let is_index = matches!(items.last(), Some(last) if last.number().is_some())
            && items.iter().rev().skip(1).take(2).all(|item| item.means(&[Sense::Step]))
            && !is_after_label
            && at < tokens.len();
        let end = match token.kind {
            Kind::Mark(':' | '=') => End::Colon,
            Kind::Mark('-') if is_index && tokens[at].means(&[Sense::Unit]) => continue,
            Kind::Mark('.' | '-') if is_index => End::Colon,
            Kind::Mark(')')
                if is_index && clauses.last().is_none_or(|last| last.end != End::OpenBracket) =>
            {
                End::Colon
            }
            Kind::Mark(',' | ';' | '|' | '→') => End::Comma,
            Kind::Mark('(') if !items.is_empty() || !is_after_label => End::OpenBracket,
            Kind::Mark(')') => End::CloseBracket,
            Kind::Mark('.' | '!') => End::Sentence,
            Kind::Mark('?') => End::Question,
            _ if token.means(&[Sense::Link]) => End::Comma,
            _ => {
                items.extend(item);
                continue;
            }
        };
        let is_after_bracket = clauses.last().is_some_and(|last| last.end == End::CloseBracket);
        if !items.is_empty()
            || (is_after_label && end == End::Comma)
            || end == End::OpenBracket
            || (is_after_bracket && end == End::Colon)
        {
            clauses.push(Clause { items: std::mem::take(&mut items), end });
        } else if let Some(last) = clauses
            .last_mut()
            .filter(|last| matches!(end, End::Sentence | End::Question) && last.end != End::Colon)
        {
            last.end = end;
        }
    }
    clauses.extend((!items.is_empty()).then_some(Clause { items, end: End::Line }));
    clauses
}

/// Whether two tokens are one move, spelt in two ways.
fn are_twins(first: &Token, second: &Token) -> bool {
    matches!((&first.kind, &second.kind), (Kind::Moves(a, first), Kind::Moves(b, second)) if a.len() == 1 && a == b && first != second)
}

/// `U = up`
fn is_legend_entry(tokens: &[Token]) -> bool {
    let defines =
        |token: &Token| token.is_mark("=") || matches!(token.word(), Some("means" | "for" | "is"));
    matches!(tokens, [first, verb, second, ..] if defines(verb) && are_twins(first, second))
}

/// The run of moves at `start`, and the tokens that it takes.
fn run(tokens: &[Token], start: usize) -> (Option<Item<'_>>, usize) {
    let is_link = |token: &&Token| {
        token.is_mark(LINKS) || token.means(&[Sense::Link]) || token.word() == Some("or")
    };
    let (mut moves, mut ends, mut end, mut next) = (Vec::new(), Vec::new(), start, start);
    let (mut spelling, mut is_glossed) = (Spelling::Names, false);
    while let Some(Token { kind: Kind::Moves(more, spelt), .. }) =
        tokens.get(next).filter(|_| !is_legend_entry(&tokens[next..]))
    {
        moves.extend_from_slice(more);
        ends.push(moves.len());
        // `Right (R)` is one move.
        let gloss =
            next + 1 + usize::from(tokens.get(next + 1).is_some_and(|mark| mark.is_mark("(:-")));
        let has_gloss = tokens.get(gloss).is_some_and(|twin| are_twins(&tokens[next], twin));
        (spelling, is_glossed, end) =
            (*spelt, is_glossed || has_gloss, if has_gloss { gloss + 1 } else { next + 1 });
        next = end + tokens[end..].iter().take(8).take_while(is_link).count();
    }
    let joins = |word| tokens[start..end].iter().any(|token| token.word() == Some(word));
    let is_each_once =
        ends.len() == 4 && moves.len() == 4 && Move::ALL.iter().all(|step| moves.contains(step));
    let kind = match () {
        _ if is_each_once && (joins("and") || joins("or") || is_glossed) => RunKind::Legend,
        _ if joins("or") => RunKind::Choice,
        _ if is_stranger(tokens[end..].iter(), &tokens[end - 1], ends.len())
            || is_stranger(tokens[..start].iter().rev(), &tokens[start], ends.len()) =>
        {
            RunKind::Garbled
        }
        _ => RunKind::Path,
    };
    let span = tokens[start].span.start..tokens[end - 1].span.end;
    (Some(Item::Run(Run { moves, ends, spelling, kind }, span)), end - start)
}

/// Whether the next token, going away from the `edge` of a run, is an item like its own but no move.
fn is_stranger<'a>(away: impl Iterator<Item = &'a Token>, edge: &Token, items: usize) -> bool {
    let mut away = away.take(4).peekable();
    let is_listed = away.next_if(|mark| mark.is_mark(",→-")).is_some();
    let Some((item, Kind::Word(word, senses))) = away.next().map(|item| (item, &item.kind)) else {
        return false;
    };
    let beyond = away.next();
    let stands_alone = beyond.is_none_or(|beyond| {
        beyond.is_moves()
            || beyond.is_mark(",→-.;)([]")
            || beyond.word().is_some_and(|word| word.len() == 1)
    });
    let is_alike = match edge.kind {
        Kind::Moves(_, Spelling::Names) => {
            items > 1 && (is_listed || *senses == Default::default())
        }
        _ => word.chars().count() == 1 && (is_listed || edge.span.len() == 1),
    };
    let is_understood = item.means(&[Sense::Endpoint, Sense::Link, Sense::Motion, Sense::Blank])
        || (word.len() > 1 && item.means(&[Sense::Filler, Sense::Path]));
    stands_alone && is_alike && !is_understood
}

/// The list of numbers that starts some tokens, or else the first alone, and the tokens that it takes.
fn list(tokens: &[Token], is_bracketed: bool) -> (Option<Item<'_>>, usize) {
    let (mut numbers, mut end, mut next) = (Vec::new(), 0, 0);
    // A number before a word or a colon belongs with that.
    let is_free = |at: usize| {
        tokens.get(at + 1).is_none_or(|after| {
            !after.is_mark(":")
                && !after.is_moves()
                && (after.word().is_none() || after.means(&[Sense::Link]))
        })
    };
    while let Some(number) = tokens.get(next).and_then(Token::number).filter(|_| is_free(next)) {
        numbers.push(number);
        end = next + 1;
        next = end
            + tokens[end..]
                .iter()
                .take(2)
                .take_while(|link| link.is_mark(LIST_LINKS) || link.means(&[Sense::Link]))
                .count();
    }
    let is_closed = is_bracketed && tokens.get(end).is_some_and(|mark| mark.is_mark("]"));
    match numbers.len() {
        2.. => {}
        1 if is_closed => {}
        _ => return (Some(Item::Token(&tokens[0])), 1),
    }
    (Some(Item::List(numbers, tokens[0].span.start..tokens[end - 1].span.end)), end)
}
