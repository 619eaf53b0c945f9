//! The words, numbers, moves and boards of an answer, line by line.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::dialect::MoveWords;
use super::lexicon::{Sense, Senses};
use super::shown;
use crate::puzzle::{Board, Move, Size};

/// More repeats than any board has room for, as in `R200`.
const MOST_REPEATS: usize = 128;

/// How moves are written. A run goes on in the next line only if that is spelt alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Capitals,
    /// Such letters can be a word, as `dull` is.
    SmallLetters,
    Names,
    Symbols,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// In lower case.
    Word(String, Senses),
    Moves(SmallVec<[Move; 16]>, Spelling),
    Number(u64),
    MinusOne,
    /// A number that cannot be a length or a tile, such as `0.25`, `3 ms` or a date.
    Measure,
    Board(Board),
    /// `[]` or `()`.
    EmptyList,
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
}

impl Token {
    pub(super) fn means(&self, senses: &[Sense]) -> bool {
        matches!(self.kind, Kind::Word(_, own) if own.any(senses))
    }

    pub(super) fn word(&self) -> Option<&str> {
        if let Kind::Word(word, _) = &self.kind { Some(word) } else { None }
    }

    pub(super) fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    pub(super) fn number(&self) -> Option<u64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(super) fn is_moves(&self) -> bool {
        matches!(self.kind, Kind::Moves(..))
    }

    fn is_operand(&self) -> bool {
        !matches!(self.kind, Kind::Mark(_) | Kind::Moves(_, Spelling::Symbols))
    }
}

fn word(text: &str) -> Kind {
    let word = text.to_lowercase();
    let senses = Senses::of(&word);
    Kind::Word(word, senses)
}

/// The tokens of part of a text. A line that ends with a comma or opens a list goes on in the next.
pub(super) fn lines(
    text: &str,
    part: Range<usize>,
    size: Size,
    words: Option<&MoveWords>,
) -> Vec<Vec<Token>> {
    let mut scanner =
        Scanner { text: &text[..part.end], at: part.start, size, words, tokens: Vec::new() };
    for (span, board) in shown::boards(&text[part.clone()], size) {
        scanner.text = &text[..part.start + span.start];
        scanner.scan();
        scanner.push(Kind::Board(board), span.len());
    }
    scanner.text = &text[..part.end];
    scanner.scan();
    let mut tokens = scanner.tokens;
    settle_arrows(&mut tokens);
    settle_small_letters(&mut tokens, text);
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let goes_on = |last: &Token| {
            last.is_mark(",[→") || tokens.peek().is_some_and(|next| next.is_mark("]"))
        };
        if !token.is_mark("\n") {
            line.push(token);
        } else if !line.last().is_some_and(goes_on) {
            line.shrink_to_fit();
            lines.push(std::mem::take(&mut line));
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    size: Size,
    words: Option<&'a MoveWords>,
    tokens: Vec<Token>,
}

impl Scanner<'_> {
    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token { kind, span: self.at..self.at + length });
        self.at += length;
    }

    fn scan(&mut self) {
        while let Some(first) = self.text[self.at..].chars().next() {
            let rest = &self.text[self.at..];
            let is_glued = self.text[..self.at].ends_with(char::is_alphanumeric);
            let own = self
                .words
                .and_then(|words| words.at_start(rest))
                .filter(|own| !rest[..own.1].chars().all(char::is_alphanumeric));
            match first {
                _ if let Some((step, length)) = own => {
                    self.push(Kind::Moves(smallvec![step], Spelling::Symbols), length)
                }
                _ if first.is_alphanumeric() => self.alphanumeric(rest),
                '\\' => self.command(rest),
                '-' | '=' if rest[1..].starts_with('>') => self.push(Kind::Mark('→'), 2),
                '-' if !is_glued
                    && rest[1..]
                        .strip_prefix('1')
                        .is_some_and(|after| !after.starts_with(char::is_alphanumeric)) =>
                {
                    self.push(Kind::MinusOne, 2)
                }
                '[' | '(' if !is_glued && (rest.starts_with("[]") || rest.starts_with("()")) => {
                    self.push(Kind::EmptyList, 2)
                }
                '`' if rest.starts_with("```") => {
                    self.at += 3 + rest[3..].bytes().take_while(u8::is_ascii_lowercase).count()
                        * usize::from(is_fence(rest))
                }
                _ if let Some(index) = "↑↓←→".chars().position(|arrow| arrow == first) => {
                    self.push(
                        Kind::Moves(smallvec![Move::ALL[index]], Spelling::Symbols),
                        first.len_utf8(),
                    );
                }
                // Markdown and LaTeX wrapping, and quotes, mean nothing.
                ' ' | '\t' | '*' | '`' | '$' | '#' | '_' | '"' | '\'' => self.at += 1,
                _ => self.push(Kind::Mark(first), first.len_utf8()),
            }
        }
    }

    /// A LaTeX command, or an escape in a JSON string.
    fn command(&mut self, rest: &str) {
        let name = &rest[1..][..rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count()];
        let arrows = ["uparrow", "downarrow", "leftarrow", "rightarrow"];
        let wrappers = [
            "text", "textbf", "texttt", "mathrm", "mathbf", "quad", "left", "right", "boxed",
            "fbox",
        ];
        match arrows.iter().position(|arrow| name.to_lowercase().ends_with(arrow)) {
            Some(index) => self
                .push(Kind::Moves(smallvec![Move::ALL[index]], Spelling::Symbols), 1 + name.len()),
            None if name == "to" => self.push(Kind::Mark('→'), 3),
            None if wrappers.contains(&name) => self.at += 1 + name.len(),
            None if name.starts_with('n') => self.push(Kind::Mark('\n'), 2),
            None => {
                self.at += 1 + usize::from(rest[1..].starts_with(['[', ']', '(', ')', ',', ';']))
            }
        }
    }

    fn alphanumeric(&mut self, rest: &str) {
        let text = first_word(rest);
        // With digits for the directions, a number alone after a length's label is still the length.
        let is_labelled = self
            .tokens
            .iter()
            .rev()
            .find(|token| !token.is_mark(":="))
            .is_some_and(|token| token.means(&[Sense::Length]));
        let is_length = is_labelled
            && text.len() <= 2
            && text.parse::<u8>().is_ok()
            && rest[text.len()..]
                .trim_start_matches(' ')
                .bytes()
                .next()
                .is_none_or(|byte| byte == b'\n');
        if let Some(kind) = self.moves_in(text).filter(|_| !is_length) {
            self.drop_qualifier();
            self.push(kind, text.len());
            self.skip_enum_value();
        } else if text.starts_with(|c: char| c.is_ascii_digit()) {
            self.number(rest);
        } else if self
            .tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Number(_) | Kind::Measure))
            && Senses::of(&text.to_lowercase()).any(&[Sense::Measure])
        {
            self.tokens.pop();
            self.push(Kind::Measure, text.len());
        } else {
            let mut letters = text.char_indices().zip(text.chars().skip(1));
            let hump =
                letters.find(|&((_, this), next)| this.is_lowercase() && next.is_uppercase());
            let length = hump.map_or(text.len(), |((at, this), _)| at + this.len_utf8());
            // Splitting a long word at every hump would take time in the square of its length.
            let length = if text.len() <= 64 { length } else { text.len() };
            self.push(word(&text[..length]), length);
        }
    }

    /// The moves in `ullddr`, `R2D` or `UpLeft`.
    fn moves_in(&self, text: &str) -> Option<Kind> {
        let (mut moves, mut rest, mut has_name) = (SmallVec::new(), text, false);
        while !rest.is_empty() {
            let named = Move::ALL.into_iter().map(|step| (step, step.name().len())).find(
                |&(step, length)| {
                    rest.get(..length).is_some_and(|start| start.eq_ignore_ascii_case(step.name()))
                },
            );
            let lettered = || {
                self.words.map_or_else(
                    || Some((Move::of_letter(rest.as_bytes()[0])?, 1)),
                    |words| words.at_start(rest),
                )
            };
            let (step, length) = named.or_else(lettered)?;
            has_name |= rest[..length].chars().count() > 1;
            let digits = rest[length..]
                .bytes()
                .take_while(|byte| byte.is_ascii_digit() && self.words.is_none())
                .count();
            let count = if digits == 0 { 1 } else { rest[length..length + digits].parse().ok()? };
            if !(1..=MOST_REPEATS).contains(&count) || moves.len() > 4 * text.len() + MOST_REPEATS {
                return None;
            }
            moves.extend(std::iter::repeat_n(step, count));
            rest = &rest[length + digits..];
        }
        let spelling = match (text.contains(char::is_uppercase), text.contains(char::is_lowercase))
        {
            _ if has_name => Spelling::Names,
            (true, true) => return None,
            (false, true) => Spelling::SmallLetters,
            (_, false) => Spelling::Capitals,
        };
        Some(Kind::Moves(moves, spelling))
    }

    /// Drops the `Move.` of `Move.UP`, the `Dir::` of `Dir::Up` or the `MOVE_` of `MOVE_UP`.
    fn drop_qualifier(&mut self) {
        let marks =
            self.tokens.iter().rev().take(3).take_while(|token| token.is_mark(".:")).count();
        let Some(name) = self.tokens.iter().rev().nth(marks).filter(|token| token.word().is_some())
        else {
            return;
        };
        let joint = &self.text[name.span.end..self.at];
        if joint == "." || joint == "::" || (joint == "_" && name.means(&[Sense::Step])) {
            self.tokens.truncate(self.tokens.len() - marks - 1);
        }
    }

    /// Python prints `<Move.UP: 0>`, and the value is no part of a path.
    fn skip_enum_value(&mut self) {
        let (rest, last) = (&self.text[self.at..], self.tokens.len() - 1);
        let end =
            rest.bytes().take(32).position(|byte| byte == b'>').filter(|_| rest.starts_with(':'));
        if let Some(end) = end.filter(|_| last > 0 && self.tokens[last - 1].is_mark("<")) {
            self.tokens.remove(last - 1);
            self.at += end + 1;
        }
    }

    fn number(&mut self, rest: &str) {
        let bytes = rest.as_bytes();
        let digits_from = |start: usize| {
            start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
        };
        let mut end = digits_from(0);
        let is_date = end == 4;
        while let Some(&mark) = bytes.get(end) {
            let sign = usize::from(mark == b'e' && matches!(bytes.get(end + 1), Some(b'-' | b'+')));
            let next = digits_from(end + 1 + sign);
            // On a board with three-digit tiles, `1,200` is two of them.
            let groups = mark == b',' && next == end + 4 && self.size.cells() <= 100;
            if next == end + 1 + sign
                || !(groups || b".:e".contains(&mark) || (mark == b'-' && is_date))
            {
                break;
            }
            end = next;
        }
        let unit = first_word(&rest[end..]);
        let digits = rest[..end].strip_suffix(".0").unwrap_or(&rest[..end]).replace(',', "");
        let kind = match unit {
            "" if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Kind::Number(digits.parse().unwrap_or(u64::MAX))
            }
            _ if unit.is_empty() || Senses::of(&unit.to_lowercase()).any(&[Sense::Measure]) => {
                Kind::Measure
            }
            _ => word(&rest[..end + unit.len()]),
        };
        self.push(kind, end + unit.len());
    }
}

fn is_fence(text: &str) -> bool {
    text[3..].trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with('\n')
}

/// The letters and digits that start a text, with any apostrophe among them. A script that is
/// written without spaces ends where another starts.
fn first_word(text: &str) -> &str {
    let is_unspaced = |c: char| c >= '\u{2e80}';
    let script = text.starts_with(is_unspaced);
    let ends = |&(at, c): &(usize, char)| match c {
        '\'' => at == 0 || !text[at + 1..].starts_with(char::is_lowercase),
        _ => !c.is_alphanumeric() || is_unspaced(c) != script,
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

/// An arrow that points from one thing to the next means "then", and is no move.
fn settle_arrows(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let Kind::Moves(moves, Spelling::Symbols) = &tokens[index].kind else { continue };
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let is_board =
            |token: Option<&Token>| token.is_some_and(|token| matches!(token.kind, Kind::Board(_)));
        let is_content = |token: &&Token| !token.is_mark("\n");
        let joins_boards = is_board(before.iter().rev().take(4).find(is_content))
            && is_board(after.iter().take(4).find(is_content));
        let follows_move = before.last().is_some_and(|last| last.is_moves() && last.is_operand());
        let follows_arrow = before.last().is_some_and(|last| last.is_moves() && !last.is_operand());
        let points_on = moves[..] == [Move::Right]
            && tokens[index].span.len() > 1
            && (follows_move || (!follows_arrow && after.first().is_some_and(Token::is_operand)));
        if joins_boards || points_on {
            tokens[index].kind = Kind::Mark(if points_on { '→' } else { '-' });
        }
    }
}

/// Small letters among words that are not understood are a word too.
fn settle_small_letters(tokens: &mut [Token], text: &str) {
    let is_strange = |token: Option<&Token>| {
        token.is_some_and(
            |token| matches!(token.kind, Kind::Word(_, senses) if senses == Senses::default()),
        )
    };
    for index in 0..tokens.len() {
        let is_small = matches!(tokens[index].kind, Kind::Moves(_, Spelling::SmallLetters));
        let is_long_word = |token: &&Token| token.span.len() > 1;
        let neighbours =
            [index.checked_sub(1), Some(index + 1)].map(|at| tokens.get(at?).filter(is_long_word));
        if is_small && tokens[index].span.len() <= 5 && neighbours.into_iter().any(is_strange) {
            tokens[index].kind = word(&text[tokens[index].span.clone()]);
        }
    }
}
