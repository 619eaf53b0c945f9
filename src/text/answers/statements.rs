//! The rules that turn one clause into a fact. The first rule that fits decides.

use super::Context;
use super::clauses::{Class, Token, span};
use super::facts::{Evidence, FactKind, Label, Steps};
use super::labels::{counted_moves, has, has_word, is_colon, is_known, label_of};
use super::phrases::{says_solved, says_unsolvable};
use super::steps::{Mover, ParsedPath, parse_path, parse_tiles, split_numbering};
use super::vocabulary::Sense;
use crate::puzzle::Move;
use crate::text::names::BoardName;
use crate::text::notation::Notation;

/// The most tokens in a label.
const LONGEST_LABEL: usize = 40;

/// A clause's fact, and any mark or length that comes with it.
pub(super) fn kinds(tokens: &[Token<'_>], context: &Context<'_>) -> Vec<FactKind> {
    let starts_with = |text: &str, count| {
        tokens.iter().take_while(|token| token.text == text).take(count).count() == count
    };
    if starts_with("`", 3) {
        let is_language = matches!(&tokens[3..], [word] if word.class == Class::Word);
        let inside = tokens
            .split(|token| token.text == "`")
            .filter(|_| !is_language)
            .flat_map(|part| kinds(part, context));
        return [FactKind::Fence { is_closed: true }].into_iter().chain(inside).collect();
    }
    let label = &tokens[..tokens.iter().position(is_colon).unwrap_or(tokens.len())];
    let mark = match tokens {
        [only] if only.class == Class::Mark => return vec![FactKind::Mark { is_tag: true }],
        _ if has_word(label, &["answer"]) && is_known(label) => {
            Some(FactKind::Mark { is_tag: false })
        }
        _ if starts_with("#", 4) => Some(FactKind::Fence { is_closed: false }),
        _ => None,
    };
    let found = path(tokens, context).unwrap_or_else(|| Vec::from_iter(statement(tokens, context)));
    mark.into_iter().chain(found).collect()
}

/// A path after a label, which may be empty, and the lengths that are stated beside it.
fn path(tokens: &[Token<'_>], context: &Context<'_>) -> Option<Vec<FactKind>> {
    let first_move = tokens.iter().position(Token::is_move).unwrap_or(tokens.len());
    let ends_label =
        |token: &Token<'_>| is_colon(token) || matches!(token.class, Class::Word | Class::Moves);
    let mut ends = (0..=first_move.min(LONGEST_LABEL))
        .filter(|&end| tokens[..end].last().is_none_or(ends_label));
    ends.find_map(|end| {
        let (words, value) = tokens.split_at(end);
        let mut path =
            parse_path(value, context.notation).or_else(|| tiles(words, value, context))?;
        let (label, stated) = label_of(words)?;
        // With no colon, the words must plainly not be the start of the path.
        let is_plain_word = |token: &Token<'_>| {
            token.is("I")
                || (token.is_word()
                    && token.text.len() > 1
                    && !matches!(token.class, Class::Verb | Class::Tile))
        };
        let has_colon = words.last().is_none_or(is_colon);
        // In `length 3: ULL`, the 3 is part of the label.
        if !has_colon && path.numbers.as_ref().is_some_and(|numbers| *numbers.start() > 1) {
            return None;
        }
        let is_sentence = words.iter().all(is_plain_word) && path.steps.len() > 2;
        (label != Label::Unknown || has_colon || is_sentence).then_some(())?;

        let movers = [(Mover::Blank, ["blank"; 2]), (Mover::Tile, ["tile", "tiles"])];
        let mover =
            movers.into_iter().find(|mover| label != Label::Unknown && has_word(words, &mover.1));
        path.steps
            .iter_mut()
            .for_each(|step| step.mover = step.mover.or(mover.map(|mover| mover.0)));
        let length = |(length, is_named)| {
            FactKind::Length(
                length,
                if is_named && label != Label::Unknown {
                    Evidence::Labelled
                } else {
                    Evidence::Weak
                },
            )
        };
        let lengths =
            path.lengths.into_iter().chain(stated.map(|stated| (stated, true))).map(length);
        let steps =
            Steps { steps: path.steps, label, numbers: path.numbers, start: span(value).start };
        Some(lengths.chain([FactKind::Steps(steps)]).collect())
    })
}

/// `[]`, or a list of tiles with no label or a known one. One number is a tile only in `[8]` and
/// `Path: 8`, or if paths are written as tiles.
fn tiles(words: &[Token<'_>], value: &[Token<'_>], context: &Context<'_>) -> Option<ParsedPath> {
    let is_empty = matches!(value, [open, close] if ["[]", "()", "\"\"", "''"].contains(&&*[open.text, close.text].concat()));
    let steps =
        if is_empty { Vec::new() } else { parse_tiles(value, context.board.size().cells())? };
    let is_count = has_word(words, &["length", "cost", "number", "num", "count", "total"])
        || words.iter().any(|word| word.text.contains("of "));
    let is_tile = context.notation == Notation::Numbers
        || has_word(words, &["path", "tiles"])
        || has_word(value, &["["]);
    let is_labelled =
        words.last().is_none_or(is_colon) && (is_empty || label_of(words)?.0 != Label::Unknown);
    (is_labelled && !is_count && (steps.len() != 1 || is_tile))
        .then(|| ParsedPath { steps, ..ParsedPath::default() })
}

/// What a clause that is no path says; `None` if it is only punctuation.
fn statement(tokens: &[Token<'_>], context: &Context<'_>) -> Option<FactKind> {
    let is_decoration = |token: &Token<'_>| {
        (token.class == Class::Separator && token.text != ">") || "_~.:=+*#/\\".contains(token.text)
    };
    let start = tokens.iter().position(|token| !is_decoration(token))?;
    let end = tokens.iter().rposition(|token| !is_decoration(token) || is_colon(token))?;
    let tokens = &tokens[start..=end];
    let has_move = tokens.iter().any(Token::is_move);
    let numbering = split_numbering(tokens);
    Some(match () {
        _ if numbering.is_some_and(|(_, rest)| rest.is_empty()) => FactKind::Heading(Label::None),
        _ if says_unsolvable(tokens, &context.dialect.unsolvable) => {
            FactKind::Unsolvable(Evidence::Labelled)
        }
        _ if says_solved(tokens) => FactKind::Solved,
        _ if let Some(length) = length(tokens) => length,
        _ if let Some(heading) = heading(tokens).filter(|_| !has_move) => heading,
        _ if is_known_apart_from(tokens, |token| token.is("solvable")) => FactKind::Solvable,
        // "No path is shorter", or "It can't be done in 2 moves".
        _ if has(tokens, Sense::Denial)
            && !has_move
            && (has(tokens, Sense::Shorter) || counted_moves(tokens).is_some())
            && !has(tokens, Sense::Limit) =>
        {
            FactKind::Remark
        }
        _ if let Some(place) = counted_moves(tokens).filter(|_| !has_move) => {
            FactKind::Length(tokens[place].number()?, Evidence::Weak)
        }
        _ if is_known(tokens) && !tokens.iter().any(Token::is_number) => FactKind::Remark,
        _ if has_unread_path(tokens) => FactKind::Doubt { has_path_label: true },
        _ if is_statistic(numbering.map_or(tokens, |(_, rest)| rest)) => FactKind::Statistic,
        _ if has_moves(tokens) => FactKind::Doubt { has_path_label: false },
        _ => {
            let denies = has(tokens, Sense::Denial) || has(tokens, Sense::Change);
            FactKind::Prose { is_objection: denies || has_move || numbering.is_some() }
        }
    })
}

/// Whether one token passes a test, and all the others are known words.
fn is_known_apart_from(tokens: &[Token<'_>], test: impl Fn(&Token<'_>) -> bool) -> bool {
    let place = tokens.iter().position(test);
    place.is_some_and(|place| {
        let others = [&tokens[..place], &tokens[place + 1..]].concat();
        is_known(&others) && !others.iter().any(Token::is_number)
    })
}

/// One number, or `None`, among known words.
fn length(tokens: &[Token<'_>]) -> Option<FactKind> {
    let is_value = |token: &Token<'_>| matches!(token.class, Class::Number(_) | Class::Nothing);
    is_known_apart_from(tokens, is_value).then_some(())?;
    // `Step: 3` counts the steps so far, but `step count: 3` and `1 step` are lengths.
    let is_noun = |token: &Token<'_>| {
        (token.senses.has(Sense::Length) && !token.senses.has(Sense::Step)) || token.is("depth")
    };
    let is_named = tokens.iter().any(is_noun)
        || counted_moves(tokens).is_some()
        || (has(tokens, Sense::Length) && has_word(tokens, &["count", "number", "num", "total"]));
    let is_alone = tokens.len() == 1
        || (has_word(tokens, &["solution", "output"])
            && tokens.iter().any(is_colon)
            && !is_colon(tokens.last()?));
    match tokens.iter().find(|token| is_value(token))?.number() {
        // In "none needed", the words after it change what it means.
        None => (is_value(tokens.last()?) && (is_named || is_alone || has(tokens, Sense::Path)))
            .then_some(FactKind::Unsolvable(Evidence::Bare)),
        Some(number) if is_named => Some(FactKind::Length(number, Evidence::Labelled)),
        Some(number) if is_alone => Some(FactKind::Length(number, Evidence::Bare)),
        Some(number) => tokens
            .iter()
            .any(|token| token.class == Class::Is)
            .then_some(FactKind::Length(number, Evidence::Weak)),
    }
}

/// A label with nothing after it. The name of a board is only a remark, unless it is the goal's.
fn heading(tokens: &[Token<'_>]) -> Option<FactKind> {
    let name = tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
    let has_colon = is_colon(tokens.last()?);
    match (BoardName::of(&name), label_of(tokens)?) {
        (Some(BoardName::Goal), _) => Some(FactKind::Heading(Label::Goal)),
        (Some(_), _) => Some(FactKind::Remark),
        (None, (Label::Unknown, _)) if is_known(tokens) => None,
        (None, (label, None))
            if has_colon
                || (label == Label::Path && tokens.len() <= 2 && !has_word(tokens, &["found"])) =>
        {
            Some(FactKind::Heading(label))
        }
        _ => None,
    }
}

/// A path's label before something that is no path: `Moves: -2`, or `Path: N W W`.
fn has_unread_path(tokens: &[Token<'_>]) -> bool {
    let colon = tokens.iter().position(|token| token.class == Class::Colon);
    colon.is_some_and(|colon| matches!(label_of(&tokens[..colon]), Some((Label::Path, _))))
}

/// Each part has a name and a number: `Nodes: 12`, `took 3 ms`, `expanded 10, generated 30`.
fn is_statistic(tokens: &[Token<'_>]) -> bool {
    const MOST_WORDS: usize = 12;
    let is_part = |part: &[Token<'_>]| {
        let Some(number) =
            part.iter().rposition(|token| token.is_number() || token.class == Class::Nothing)
        else {
            return false;
        };
        let has_colon = part[..number].iter().any(|token| token.class == Class::Colon);
        let is_name = |token: &Token<'_>| {
            token.is_word() && !token.is_move() && (token.text.len() > 1 || has_colon)
        };
        // A direction may be part of a name, as in `moves left: 0`, and so may a lone letter.
        let is_allowed = |token: &Token<'_>| match token.class {
            Class::Direction(_) => {
                has_colon
                    && token.start < part[number].start
                    && (part.iter().any(is_name) || token.text.len() == 1)
            }
            Class::Verb => has_colon,
            class => class != Class::Letters,
        };
        let is_named = part.iter().any(|token| is_name(token) || token.class == Class::OtherNumber)
            || (has_colon && part[0].is_word());
        is_named
            && part.len() <= MOST_WORDS
            && part.len() - number <= 4
            && part.iter().all(is_allowed)
    };
    !has(tokens, Sense::Denial)
        && !has(tokens, Sense::Change)
        && tokens.split(|token| token.text == ",").all(is_part)
}

/// Whether a clause that is not understood could be, or could go on with, a path.
fn has_moves(tokens: &[Token<'_>]) -> bool {
    let has_class = |class| tokens.iter().any(|token| token.class == class);
    let moves = tokens.iter().filter(|token| token.is_move()).count();
    let is_command = has_class(Class::Verb) && (moves > 0 || tokens.iter().any(Token::is_number));
    moves > 1 || has_class(Class::Letters) || tokens[0].is_move() || is_command
}

/// `U = up, D = down`, or "up, down, left or right".
pub(super) fn is_legend(tokens: &[Token<'_>]) -> bool {
    let is_pair = |three: &&[Token<'_>]| {
        three[0].is_move() && three[1].class == Class::Colon && three[2].class == three[0].class
    };
    let (pairs, moves) = (
        tokens.windows(3).filter(is_pair).count(),
        tokens.iter().filter(|token| token.is_move()).count(),
    );
    let count = |step| tokens.iter().filter(|token| token.class == Class::Direction(step)).count();
    let is_menu = moves > 0
        && moves <= 8
        && has_word(tokens, &["or"])
        && Move::ALL.into_iter().all(|step| 4 * count(step) == moves);
    is_menu || (pairs > 1 && 2 * pairs == moves)
}

#[cfg(test)]
mod tests {
    use super::super::{Dialect, Facts};
    use super::*;

    fn kinds(text: &str) -> Vec<FactKind> {
        let (board, goal) = (&"152403786".parse().unwrap(), &"123456780".parse().unwrap());
        let dialect = &Dialect::default();
        let context = Context {
            board,
            goal,
            notation: Notation::Blank,
            reversed: false,
            length_offset: 0,
            dialect,
        };
        Facts::read(text, &context).unwrap().facts.into_iter().map(|fact| fact.kind).collect()
    }

    #[test]
    fn each_clause_is_one_fact() {
        for (text, kind) in [
            ("Minimum number of moves = 4", FactKind::Length(4, Evidence::Labelled)),
            ("No. of steps: 4", FactKind::Length(4, Evidence::Labelled)),
            ("4", FactKind::Length(4, Evidence::Bare)),
            ("Searched 12 steps", FactKind::Length(12, Evidence::Weak)),
            ("Open list length: 4", FactKind::Statistic),
            ("moves left: 0", FactKind::Statistic),
            ("expanded 10, generated 30", FactKind::Statistic),
            ("path: None", FactKind::Unsolvable(Evidence::Bare)),
            ("Solvable: yes", FactKind::Solvable),
            ("Step 3:", FactKind::Heading(Label::None)),
            ("Optimal path:", FactKind::Heading(Label::Path)),
            ("Goal state", FactKind::Heading(Label::Goal)),
            ("The puzzle is now solved!", FactKind::Remark),
            ("U = up, D = down", FactKind::Remark),
            ("Hello there, friend", FactKind::Prose { is_objection: false }),
            ("Wait, it is 6", FactKind::Prose { is_objection: true }),
            ("Moves: -2", FactKind::Doubt { has_path_label: true }),
            ("Don't go right, down, right", FactKind::Doubt { has_path_label: false }),
        ] {
            assert_eq!(kinds(text), [kind], "{text}");
        }
    }

    #[test]
    fn a_label_is_known_only_if_every_word_is() {
        let label = |text| match kinds(text).pop() {
            Some(FactKind::Steps(steps)) => Some(steps.label),
            _ => None,
        };
        assert_eq!(label("Optimal solution: URDD"), Some(Label::Path));
        assert_eq!(label("length=4 path_to_goal=URDD"), Some(Label::Path));
        for text in ["Expected solution: URDD", "Possible moves: U, D, L", "One way is URDD."] {
            assert_eq!(label(text), Some(Label::Unknown), "{text}");
        }
        assert_eq!(label("Not the solution: URDD"), None);
    }
}
