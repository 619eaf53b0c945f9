//! The rules that turn one clause into a fact. The first rule that fits decides.

use super::dialect::Context;
use super::facts::{Evidence, FactKind, Mark, Steps, Wording};
use super::labels::{Label, counted_moves, is_known, label_of, length_in_label};
use super::phrases::{says_solved, says_unsolvable};
use super::replay::Mover;
use super::steps::{ParsedPath, parse_path, parse_tiles, split_numbering};
use super::tokens::{Token, has, has_class, has_objection, has_word, span, speak_of_limit};
use super::vocabulary::{Class, Sense};
use crate::puzzle::Move;
use crate::text::names::BoardName;
use crate::text::notation::Notation;

/// The most tokens in a label.
const LONGEST_LABEL: usize = 40;

/// A clause's fact, and any mark or length that comes with it.
pub(super) fn kinds(tokens: &[Token<'_>], context: &Context<'_>) -> Vec<FactKind> {
    if starts_with(tokens, "`", 3) {
        return fenced(&tokens[3..], context);
    }
    if matches!(tokens, [only] if only.class == Class::Mark) {
        return vec![FactKind::Mark(Mark::Tag)];
    }
    let mut kinds = Vec::new();
    let label = tokens.split(Token::is_colon).next().unwrap_or_default();
    if has_word(label, "answer") && is_known(label) {
        kinds.push(FactKind::Mark(Mark::Label));
    } else if starts_with(tokens, "#", 4) {
        kinds.push(FactKind::Mark(Mark::Hashes));
    }
    match labelled_path(tokens, context) {
        Some(path) => path.add_to(&mut kinds),
        None => kinds.extend(statement(tokens, context)),
    }
    kinds
}

fn starts_with(tokens: &[Token<'_>], symbol: &str, count: usize) -> bool {
    tokens.get(..count).is_some_and(|first| first.iter().all(|token| token.text == symbol))
}

/// The fence of a code block, and what follows it in its line.
fn fenced(rest: &[Token<'_>], context: &Context<'_>) -> Vec<FactKind> {
    let mut found = vec![FactKind::Mark(Mark::Fence)];
    let is_language = matches!(rest, [word] if word.class == Class::Word);
    if !is_language {
        for part in rest.split(|token| token.text == "`") {
            found.extend(kinds(part, context));
        }
    }
    found
}

/// A path, and the words before it.
struct LabelledPath<'a, 't> {
    words: &'a [Token<'t>],
    label: Label,
    path: ParsedPath,
    /// Where the path starts in the text.
    start: usize,
}

/// A path after the shortest label that leaves one. The label may be empty.
fn labelled_path<'a, 't>(
    tokens: &'a [Token<'t>],
    context: &Context<'_>,
) -> Option<LabelledPath<'a, 't>> {
    let first_move = tokens.iter().position(Token::is_move).unwrap_or(tokens.len());
    let may_end_label =
        |token: &Token<'_>| token.is_colon() || matches!(token.class, Class::Word | Class::Moves);
    for end in 0..=first_move.min(LONGEST_LABEL) {
        let (words, value) = tokens.split_at(end);
        if words.last().is_none_or(may_end_label)
            && let Some(path) =
                parse_path(value, context.notation).or_else(|| tiles(words, value, context))
            && let Some(label) = label_of(words)
        {
            let found = LabelledPath { words, label, path, start: span(value).start };
            if found.has_plain_border() {
                return Some(found);
            }
        }
    }
    None
}

impl LabelledPath<'_, '_> {
    /// With no colon, the words must plainly not be the start of the path.
    fn has_plain_border(&self) -> bool {
        if self.words.last().is_none_or(Token::is_colon) {
            return true;
        }
        // In `length 3: ULL`, the 3 is part of the label.
        if self.path.numbers.as_ref().is_some_and(|numbers| *numbers.start() > 1) {
            return false;
        }
        // A lone letter or a verb may be a step that we do not understand.
        let is_plain_word = |token: &Token<'_>| {
            let is_long_enough = token.text.len() > 1 || token.is("I");
            token.is_word() && is_long_enough && !matches!(token.class, Class::Verb | Class::Tile)
        };
        self.label != Label::Unknown
            || (self.words.iter().all(is_plain_word) && self.path.steps.len() > 2)
    }

    /// What the label says has moved, as in `Moves of the blank:`.
    fn mover(&self) -> Option<Mover> {
        if self.label == Label::Unknown {
            None
        } else if has_word(self.words, "blank") {
            Some(Mover::Blank)
        } else {
            has(self.words, Sense::TileMoves).then_some(Mover::Tile)
        }
    }

    /// Adds the lengths that are stated beside the path, and then the path.
    fn add_to(self, kinds: &mut Vec<FactKind>) {
        let mover = self.mover();
        let LabelledPath { words, label, path, start } = self;
        let if_named = if label == Label::Unknown { Evidence::Weak } else { Evidence::Labelled };
        for beside in path.lengths {
            let evidence = if beside.has_unit { if_named } else { Evidence::Weak };
            kinds.push(FactKind::Length(beside.number, evidence));
        }
        kinds.extend(length_in_label(words).map(|length| FactKind::Length(length, if_named)));
        let mut steps = path.steps;
        for step in &mut steps {
            step.first.mover = step.first.mover.or(mover);
        }
        kinds.push(FactKind::Steps(Steps { steps, label, numbers: path.numbers, start }));
    }
}

/// `[]`, or a list of tiles with no label or a known one. One number is a tile only in `[8]` and
/// `Path: 8`, or if paths are written as tiles.
fn tiles(words: &[Token<'_>], value: &[Token<'_>], context: &Context<'_>) -> Option<ParsedPath> {
    // "No. of" is one token.
    let announces_number = has(words, Sense::Count)
        || has(words, Sense::Measure)
        || words.iter().any(|word| word.text.contains("of "));
    if announces_number || !words.last().is_none_or(Token::is_colon) {
        return None;
    }
    if let [open, close] = value
        && matches!((open.text, close.text), ("[", "]") | ("(", ")") | ("\"", "\"") | ("'", "'"))
    {
        return Some(ParsedPath::default());
    }
    let steps = parse_tiles(value, context.board.size().cells())?;
    let is_list = steps.len() > 1
        || context.notation == Notation::Numbers
        || has(words, Sense::ListsTiles)
        || has_word(value, "[");
    if !is_list || label_of(words)? == Label::Unknown {
        return None;
    }
    Some(ParsedPath { steps, ..ParsedPath::default() })
}

fn is_decoration(token: &Token<'_>) -> bool {
    (token.is_separator() && token.text != ">") || "_~.:=+*#/\\".contains(token.text)
}

/// What a clause that is no path says; `None` if it is only punctuation.
fn statement(tokens: &[Token<'_>], context: &Context<'_>) -> Option<FactKind> {
    let start = tokens.iter().position(|token| !is_decoration(token))?;
    let end = tokens.iter().rposition(|token| !is_decoration(token) || token.is_colon())?;
    let tokens = &tokens[start..=end];
    Some(understood(tokens, context).unwrap_or_else(|| not_understood(tokens)))
}

fn understood(tokens: &[Token<'_>], context: &Context<'_>) -> Option<FactKind> {
    if split_numbering(tokens).is_some_and(|(_, rest)| rest.is_empty()) {
        return Some(FactKind::Heading(Label::None));
    }
    if says_unsolvable(tokens, &context.dialect.unsolvable) {
        return Some(FactKind::Unsolvable(Evidence::Labelled));
    }
    if says_solved(tokens) {
        return Some(FactKind::Solved);
    }
    if let Some(length) = length(tokens) {
        return Some(length);
    }
    // No known word is a move, so the rules below are for clauses that have none.
    if tokens.iter().any(Token::is_move) {
        return None;
    }
    if let Some(heading) = heading(tokens) {
        return Some(heading);
    }
    if only_unknown_word(tokens, |token| token.is("solvable")).is_some() {
        return Some(FactKind::Solvable);
    }
    // "No path is shorter", or "It can't be done in 2 moves".
    let moves = counted_moves(tokens);
    if has(tokens, Sense::Denial)
        && (has(tokens, Sense::Shorter) || moves.is_some())
        && !has(tokens, Sense::Limit)
    {
        return Some(FactKind::Remark);
    }
    if let Some(moves) = moves {
        return Some(FactKind::Length(moves, Evidence::Weak));
    }
    (is_known(tokens) && !tokens.iter().any(Token::is_number)).then_some(FactKind::Remark)
}

fn not_understood(tokens: &[Token<'_>]) -> FactKind {
    let numbering = split_numbering(tokens);
    if has_unread_path(tokens) {
        FactKind::Doubt { has_path_label: true }
    } else if is_statistic(numbering.map_or(tokens, |(_, rest)| rest)) {
        FactKind::Statistic
    } else if has_moves(tokens) {
        FactKind::Doubt { has_path_label: false }
    } else {
        let has_move = tokens.iter().any(Token::is_move);
        FactKind::Prose { is_objection: has_objection(tokens) || has_move || numbering.is_some() }
    }
}

/// The first token that passes a test, if all the others are known words.
fn only_unknown_word<'t>(
    tokens: &[Token<'t>],
    test: impl Fn(&Token<'_>) -> bool,
) -> Option<Token<'t>> {
    let place = tokens.iter().position(test)?;
    let others = [&tokens[..place], &tokens[place + 1..]].concat();
    (is_known(&others) && !others.iter().any(Token::is_number)).then_some(tokens[place])
}

/// One number, or `None`, among known words.
fn length(tokens: &[Token<'_>]) -> Option<FactKind> {
    let is_value = |token: &Token<'_>| matches!(token.class, Class::Number(_) | Class::Nothing);
    let value = only_unknown_word(tokens, is_value)?;
    let last = tokens.last()?;
    // `Step: 3` counts the steps so far, but `step count: 3` and `1 step` are lengths.
    let is_noun = |token: &Token<'_>| {
        (token.has(Sense::Length) && !token.has(Sense::Step)) || token.is("depth")
    };
    let is_named = tokens.iter().any(is_noun)
        || counted_moves(tokens).is_some()
        || (has(tokens, Sense::Length) && has(tokens, Sense::Count));
    let is_result =
        has(tokens, Sense::Result) && tokens.iter().any(Token::is_colon) && !last.is_colon();
    let is_alone = tokens.len() == 1 || is_result;

    let Some(number) = value.number() else {
        // In "none needed", the words after it change what it means.
        let is_answer = is_value(last) && (is_named || is_alone || has(tokens, Sense::Path));
        return is_answer.then_some(FactKind::Unsolvable(Evidence::Bare));
    };
    if is_named {
        Some(FactKind::Length(number, Evidence::Labelled))
    } else if is_alone {
        Some(FactKind::Length(number, Evidence::Bare))
    } else {
        has_class(tokens, Class::Is).then_some(FactKind::Length(number, Evidence::Weak))
    }
}

/// A label with nothing after it. The name of a board is only a remark, unless it is the goal's.
fn heading(tokens: &[Token<'_>]) -> Option<FactKind> {
    let label = label_of(tokens)?;
    let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    match BoardName::of(&words.join(" ")) {
        Some(BoardName::Goal) => return Some(FactKind::Heading(Label::Goal)),
        Some(_) => return Some(FactKind::Remark),
        None => {}
    }
    // "It is done:" is a remark, and "Solved in 5 moves:" is a length.
    if (label == Label::Unknown && is_known(tokens)) || length_in_label(tokens).is_some() {
        return None;
    }
    // "Solution" needs no colon, but "Solution found" announces nothing.
    let is_title = label == Label::Path && tokens.len() <= 2 && !has_word(tokens, "found");
    (tokens.last()?.is_colon() || is_title).then_some(FactKind::Heading(label))
}

/// A path's label before something that is no path: `Moves: -2`, or `Path: N W W`.
fn has_unread_path(tokens: &[Token<'_>]) -> bool {
    let colon = tokens.iter().position(|token| token.class == Class::Colon);
    colon.is_some_and(|colon| label_of(&tokens[..colon]) == Some(Label::Path))
}

/// Each part has a name and a number: `Nodes: 12`, `took 3 ms`, `expanded 10, generated 30`.
fn is_statistic(tokens: &[Token<'_>]) -> bool {
    !has_objection(tokens) && tokens.split(|token| token.text == ",").all(is_named_number)
}

fn is_named_number(tokens: &[Token<'_>]) -> bool {
    const MOST_TOKENS: usize = 12;
    const MOST_AFTER_NUMBER: usize = 3;
    let is_value = |token: &Token<'_>| token.is_number() || token.class == Class::Nothing;
    let Some(number) = tokens.iter().rposition(is_value) else { return false };
    if tokens.len() > MOST_TOKENS || tokens[number + 1..].len() > MOST_AFTER_NUMBER {
        return false;
    }
    let has_colon = has_class(&tokens[..number], Class::Colon);
    let has_name = tokens
        .iter()
        .any(|token| token.is_word() && !token.is_move() && (token.text.len() > 1 || has_colon));
    for (place, token) in tokens.iter().enumerate() {
        let is_allowed = match token.class {
            // A direction may be part of a name, as in `moves left: 0`, and so may a lone letter.
            Class::Direction(_) => {
                has_colon && place < number && (has_name || token.text.len() == 1)
            }
            Class::Verb => has_colon,
            class => class != Class::Letters,
        };
        if !is_allowed {
            return false;
        }
    }
    has_name || has_class(tokens, Class::OtherNumber) || (has_colon && tokens[0].is_word())
}

/// Whether a clause that is not understood could be, or could go on with, a path.
fn has_moves(tokens: &[Token<'_>]) -> bool {
    let moves = tokens.iter().filter(|token| token.is_move()).count();
    let is_command =
        has_class(tokens, Class::Verb) && (moves > 0 || tokens.iter().any(Token::is_number));
    moves > 1 || has_class(tokens, Class::Letters) || tokens[0].is_move() || is_command
}

/// `U = up, D = down`, or "up, down, left or right".
pub(super) fn is_legend(tokens: &[Token<'_>]) -> bool {
    let moves = tokens.iter().filter(|token| token.is_move()).count();
    let pairs = tokens.windows(3).filter(|three| explains_move(three)).count();
    if pairs > 1 && 2 * pairs == moves {
        return true;
    }
    // A menu has each direction once, or twice as in "up (U)".
    let is_as_often = |step| count_class(tokens, Class::Direction(step)) * Move::ALL.len() == moves;
    (1..=8).contains(&moves) && has_word(tokens, "or") && Move::ALL.into_iter().all(is_as_often)
}

/// `U = up`
fn explains_move(three: &[Token<'_>]) -> bool {
    three[0].is_move() && three[1].class == Class::Colon && three[2].class == three[0].class
}

/// Where a legend of all four directions starts, if one ends the clause: `RD (U = up, D = down, ...)`.
pub(super) fn start_of_legend(tokens: &[Token<'_>]) -> Option<usize> {
    let mut start = tokens.len();
    for _ in Move::ALL {
        let end = tokens[..start].iter().rposition(|token| !token.is_separator())? + 1;
        start = end.checked_sub(3)?;
        if !explains_move(&tokens[start..end]) {
            return None;
        }
    }
    let is_explained = |step| has_class(&tokens[start..], Class::Direction(step));
    Move::ALL.into_iter().all(is_explained).then_some(start)
}

fn count_class(tokens: &[Token<'_>], class: Class) -> usize {
    tokens.iter().filter(|token| token.class == class).count()
}

/// What the words of a clause mean for an answer before it.
pub(super) fn wording(tokens: &[Token<'_>]) -> Wording {
    let start = tokens.iter().position(|token| !token.is_separator()).unwrap_or(tokens.len());
    let tokens = &tokens[start..];
    let has_move_or_number = tokens.iter().any(|token| token.is_move() || token.is_number());
    let says_no = match tokens {
        [first, rest @ ..] => first.is("no") && rest.first().is_none_or(Token::is_separator),
        [] => false,
    };
    let starts_like_step = match (split_numbering(tokens), tokens.first()) {
        // A list that starts again explains the path, and does not go on with it.
        (Some((number, _)), _) => number > 1,
        (None, Some(first)) => {
            first.is_move() || (first.class == Class::Verb && has_move_or_number)
        }
        (None, None) => false,
    };
    let says_solvable = has_word(tokens, "solvable") && !has(tokens, Sense::Denial);
    Wording {
        has_limit: speak_of_limit(tokens),
        takes_back: has(tokens, Sense::TakesBack) || says_no,
        starts_like_step: starts_like_step
            || tokens.first().is_some_and(|first| first.has(Sense::Repeats)),
        could_answer: has_move_or_number || says_solvable || is_in_other_language(tokens),
    }
}

/// Several words of which we know none may be moves, or may take an answer back.
fn is_in_other_language(tokens: &[Token<'_>]) -> bool {
    let mut words = tokens.iter().filter(|token| token.is_word() && token.text.len() > 1);
    let are_several = words.clone().count() > 2 || has_word(tokens, ",");
    are_several && words.all(|word| word.class == Class::Word && word.has_no_sense())
}

#[cfg(test)]
mod tests {
    use super::super::{Dialect, Facts};
    use super::*;

    fn kinds(text: &str) -> Vec<FactKind> {
        let board = &"152403786".parse().unwrap();
        let goal = &"123456780".parse().unwrap();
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
