//! Text as clauses of tokens. A clause ends with its line, its sentence or a semicolon.

use std::ops::Range;

use super::dialect::{Dialect, MoveWords};
use super::tokens::Token;
use super::vocabulary::{Class, MARK, Meaning, Sense, TILE_COLUMN, look_up};
use crate::puzzle::Move;
use crate::text::lexer::{Kind, Lexer, is_cjk};

/// Room for the longest 3x3 path, as a list of words in quotes.
pub(super) const MOST_TOKENS: usize = 1_000_000;

/// The clauses in part of a text. One with more than [`MOST_TOKENS`] is cut there.
pub(super) struct Clauses<'t, 'd> {
    lexer: Lexer<'t>,
    own_moves: Option<&'d MoveWords>,
    /// The clause so far.
    tokens: Vec<Token<'t>>,
}

impl<'t, 'd> Clauses<'t, 'd> {
    pub(super) fn new(text: &'t str, part: Range<usize>, dialect: &'d Dialect) -> Clauses<'t, 'd> {
        Clauses {
            lexer: Lexer { text: &text[..part.end], at: part.start },
            own_moves: dialect.moves.as_ref(),
            tokens: Vec::new(),
        }
    }

    /// The clauses of a whole text, with the usual words for moves.
    pub(super) fn of(text: &'t str) -> Clauses<'t, 'd> {
        Clauses { lexer: Lexer::new(text), own_moves: None, tokens: Vec::new() }
    }

    /// The next clause, which is never empty.
    pub(super) fn next_clause(&mut self) -> Option<&[Token<'t>]> {
        self.tokens.clear();
        while self.tokens.len() <= MOST_TOKENS && self.read_token() {
            let has_ended = self.tokens.pop_if(|last| last.class == Class::End).is_some();
            if has_ended && !self.tokens.is_empty() {
                break;
            }
        }
        mark_separating_arrows(&mut self.tokens);
        (!self.tokens.is_empty()).then_some(&self.tokens)
    }

    /// Reads one token, or a few that touch. Returns false at the end of the text.
    fn read_token(&mut self) -> bool {
        self.lexer.skip_chars(|c| c == ' ');
        let start = self.lexer.at;
        if self.read_own_moves() {
            return true;
        }
        let Some(first) = self.lexer.next() else { return false };
        let text = self.lexer.text;
        let meaning = match first.kind {
            Kind::Number(value) => Some(Meaning::of(self.number(start, value))),
            Kind::Word => self.word(start),
            // It joins two words, as in `path_to_goal`.
            Kind::Symbol('_') if text[..start].ends_with(char::is_alphabetic) => None,
            Kind::Symbol(symbol) => Some(Meaning::of(self.symbol(start, symbol))),
        };
        if let Some(meaning) = meaning {
            self.tokens.push(Token::new(meaning, &text[start..self.lexer.at], start));
        }
        true
    }

    /// The user's words for moves count where they fill a whole word, as in `NNE`.
    fn read_own_moves(&mut self) -> bool {
        let Some(words) = self.own_moves else { return false };
        let text = self.lexer.text;
        let earlier_tokens = self.tokens.len();
        let mut end = self.lexer.at;
        while self.tokens.len() <= MOST_TOKENS
            && let Some((step, length)) = words.at_start(&text[end..])
        {
            let meaning = Meaning::of(Class::Direction(step));
            self.tokens.push(Token::new(meaning, &text[end..end + length], end));
            end += length;
        }
        let is_in_word = |c: char| c.is_alphanumeric() && !is_cjk(c);
        if text[..end].ends_with(is_in_word) && text[end..].starts_with(is_in_word) {
            self.tokens.truncate(earlier_tokens);
            return false;
        }
        self.lexer.at = end;
        self.tokens.len() > earlier_tokens
    }

    /// Takes in what belongs to a number: `1,234`, `4.0`, `8.25e-05`, `12:30` or `3ms`.
    fn number(&mut self, start: usize, mut value: u64) -> Class {
        let lexer = &mut self.lexer;
        while let Some(rest) = lexer.rest().strip_prefix(',')
            && leading_digits(rest) == 3
        {
            value = value.saturating_mul(1000).saturating_add(rest[..3].parse().unwrap_or(0));
            lexer.at += ",123".len();
        }
        let end_of_whole_part = lexer.at;
        while let Some(sign) = sign_inside_number(lexer.rest()) {
            lexer.at += sign.len();
            lexer.skip_chars(|c| c.is_ascii_digit());
        }
        let fraction = lexer.text[end_of_whole_part..lexer.at].trim_end_matches('0');
        let is_natural = matches!(fraction, "" | ".") && !lexer.text[start..].starts_with('-');
        match lexer.skip_chars(|c| c.is_ascii_alphabetic()) {
            "" if is_natural => Class::Number(value),
            "" if &lexer.text[start..lexer.at] == "-1" => Class::Nothing,
            "" | "s" | "ms" | "us" | "ns" | "KB" | "MB" => Class::OtherNumber,
            _ => Class::Word,
        }
    }

    /// `None` for the name of a wrapper, such as the `np.int64` of `np.int64(7)` or the `Move` of `Move.UP`.
    fn word(&mut self, start: usize) -> Option<Meaning> {
        let text = self.lexer.text;
        if self.own_moves.is_none()
            && let Some(letters) = letters_at_start(&text[start..])
        {
            self.lexer.at = start + letters.len();
            return Some(Meaning::of(match letters.as_bytes() {
                &[letter] => Class::Direction(Move::of_letter(letter)?),
                _ => Class::Letters,
            }));
        }
        let word = &text[start..self.lexer.at];
        let meaning = look_up(word);
        if matches!(meaning.class, Class::Direction(_)) {
            let is_no_move = self.tokens.last().is_some_and(|last| last.has(Sense::NoMoveAfter));
            return Some(if is_no_move { Meaning::UNKNOWN } else { meaning });
        }
        let is_wrapper = meaning.senses.has(Sense::Wrapper) && self.lexer.rest().starts_with('(');
        if is_wrapper || self.skip_type_name(word) {
            return None;
        }
        let is_number_of = word.eq_ignore_ascii_case("no")
            && [". of ", " of ", ".of "].iter().any(|rest| self.lexer.skip_text(rest));
        Some(if is_number_of { look_up("number") } else { meaning })
    }

    /// After `np` it passes over `.int64`. After the `Move` of `Move.UP` it passes over the dot.
    fn skip_type_name(&mut self, word: &str) -> bool {
        let mut ahead = self.lexer.clone();
        if !ahead.skip_text(".") && !ahead.skip_text("::") {
            return false;
        }
        let member_start = ahead.at;
        let member = ahead.skip_chars(|c| c.is_ascii_alphanumeric() || c == '_');
        if !member.starts_with(char::is_alphabetic) {
            return false;
        }
        let is_move = matches!(look_up(member).class, Class::Direction(_))
            || letters_at_start(member).is_some();
        if word == "np" {
            self.lexer.at = ahead.at;
        } else if is_move {
            self.lexer.at = member_start;
        }
        word == "np" || is_move
    }

    fn symbol(&mut self, start: usize, symbol: char) -> Class {
        let before = &self.lexer.text[..start];
        let rest = self.lexer.rest();
        match symbol {
            '\n' | ';' => Class::End,
            '.' if self.is_after_step_number() => Class::Colon,
            '.' | '!' if ends_word(rest) || before.ends_with(is_cjk) => Class::End,
            // Python writes an enum's member as `<Move.UP: 0>`.
            '<' if inside_angles(rest).is_some_and(is_enum_member) => Class::Separator,
            ':' if matches!(&self.tokens[..], [.., open, step] if open.text == "<" && step.is_move())
                && let Some(value) = inside_angles(rest) =>
            {
                self.lexer.at += value.len() + ">".len();
                Class::Separator
            }
            '-' if leading_digits(rest) > 0
                && !before.ends_with(|c: char| c.is_alphanumeric() || c == '-') =>
            {
                self.lexer.skip_chars(|c| c.is_ascii_digit());
                self.number(start, 0)
            }
            '-' | '=' if rest.starts_with(['-', '=', '>']) => {
                self.lexer.skip_chars(|c| "-=>".contains(c));
                Class::Separator
            }
            ':' | '=' => Class::Colon,
            '↑' => Class::Direction(Move::Up),
            '↓' => Class::Direction(Move::Down),
            '←' => Class::Direction(Move::Left),
            '→' => Class::Direction(Move::Right),
            _ if MARK.contains(symbol) => Class::Mark,
            _ if TILE_COLUMN.contains(symbol) => Class::TileColumn,
            // A heading, a bullet or emphasis. Inside a clause, `*` could multiply.
            '#' | '*' | '+' if self.is_at_edge_of_clause() => Class::Separator,
            ',' | '-' | '>' | '|' | '\t' | '\'' | '"' | '[' | ']' | '(' | ')' | '{' | '}' => {
                Class::Separator
            }
            _ => Class::Symbol,
        }
    }

    /// Whether the last symbol is the dot of `1. Up`, and not that of a number that ends a sentence.
    fn is_after_step_number(&self) -> bool {
        let rest = self.lexer.rest();
        matches!(&self.tokens[..], [only] if only.number().is_some())
            && ends_word(rest)
            && !rest.trim_start_matches(' ').starts_with('\n')
            && !rest.trim_start().is_empty()
    }

    fn is_at_edge_of_clause(&self) -> bool {
        /// Looking further back would take too long on a line of stars.
        const MOST_SEPARATORS: usize = 8;
        let rest = self.lexer.rest();
        let is_first = self.tokens.iter().rev().take(MOST_SEPARATORS).all(Token::is_separator);
        let next = rest.trim_start_matches(' ').chars().next();
        is_first || matches!(next, None | Some('.' | '\n'))
    }
}

/// Whether a dot before this text could end a sentence.
fn ends_word(rest: &str) -> bool {
    let Some(next) = rest.chars().next() else { return true };
    next.is_whitespace() || is_cjk(next) || ".!".contains(next)
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The sign at the start of a text, if it continues a number.
fn sign_inside_number(text: &str) -> Option<&'static str> {
    let has_digits_after = |sign: &&str| text.strip_prefix(sign).map(leading_digits) > Some(0);
    [".", ":", "e-", "e+", "E-"].into_iter().find(has_digits_after)
}

/// The text up to a `>` that comes soon, and in the same line.
fn inside_angles(text: &str) -> Option<&str> {
    const LONGEST: usize = 40;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b'>' || byte == b'\n')?;
    text[end..].starts_with('>').then(|| &text[..end])
}

fn is_enum_member(text: &str) -> bool {
    text.contains('.') && text.contains(": ")
}

/// A whole word of letters in one case, each perhaps with a count from 1 to 99.
fn letters_at_start(text: &str) -> Option<&str> {
    let alphabet = match text.as_bytes().first()? {
        b'U' | b'D' | b'L' | b'R' => ['U', 'D', 'L', 'R'],
        b'u' | b'd' | b'l' | b'r' => ['u', 'd', 'l', 'r'],
        _ => return None,
    };
    let mut lexer = Lexer::new(text);
    let letters = lexer.skip_chars(|c| alphabet.contains(&c) || c.is_ascii_digit());
    // The word may go on after an apostrophe, as `l'état` does.
    lexer.skip_text("'");
    if lexer.rest().starts_with(|c: char| c.is_alphabetic() && !is_cjk(c)) {
        return None;
    }
    let is_count = |count: &str| count.len() <= 2 && matches!(count.parse(), Ok(1..=99u8));
    letters.split(alphabet).all(|count| count.is_empty() || is_count(count)).then_some(letters)
}

/// `→` means right among arrows, but it separates in `U → R`.
fn mark_separating_arrows(tokens: &mut [Token<'_>]) {
    let is_word = |token: &Token<'_>| token.text.starts_with(char::is_alphanumeric);
    for index in 0..tokens.len() {
        if tokens[index].text != "→" {
            continue;
        }
        let before = tokens[..index].last();
        let follows_item = before.is_some_and(|last| is_word(last) || "])".contains(last.text));
        if follows_item || tokens.get(index + 1).is_some_and(is_word) {
            tokens[index].class = Class::Separator;
        }
    }
}

/// A text without its details. Lines that a program prints with one statement have the same words.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Outline {
    /// In lower case and in the singular, with `#` for each number.
    pub(crate) words: String,
    /// Those numbers, where they are whole. `None` in the text counts as -1.
    pub(crate) numbers: Vec<Option<i64>>,
}

pub(crate) fn outline(text: &str) -> Outline {
    let mut outline = Outline::default();
    let mut clauses = Clauses::of(text);
    while let Some(clause) = clauses.next_clause() {
        for token in clause {
            outline.add(token);
        }
    }
    outline
}

impl Outline {
    fn add(&mut self, token: &Token<'_>) {
        let number = match token.class {
            Class::Separator => return,
            Class::Nothing => Some(-1),
            Class::Number(number) => i64::try_from(number).ok(),
            Class::OtherNumber => None,
            _ => {
                // A `#` of the text itself must not look like a number.
                let word = token.text.to_lowercase().replace('#', "");
                self.words.extend([word.trim_end_matches('s'), " "]);
                return;
            }
        };
        self.numbers.push(number);
        self.words += "# ";
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<Vec<&str>> {
        let mut clauses = Clauses::of(text);
        let mut texts = Vec::new();
        while let Some(tokens) = clauses.next_clause() {
            texts.push(tokens.iter().map(|token| token.text).collect());
        }
        texts
    }

    #[test]
    fn a_clause_ends_with_its_sentence_but_not_at_a_step_number() {
        assert_eq!(
            texts("1. Up. Took 0.5 s; 1,234"),
            [vec!["1", ".", "Up"], vec!["Took", "0.5", "s"], vec!["1,234"]]
        );
    }

    #[test]
    fn a_wrapper_means_its_contents() {
        assert_eq!(texts("Move.UP np.int64(7) numMoves"), [["UP", "(", "7", ")", "num", "Moves"]]);
    }

    #[test]
    fn lines_from_one_statement_have_one_outline() {
        assert_eq!(
            outline("Found in 1 move, 0.5 s").words,
            outline("found in 12 moves, 3e-05 s").words
        );
        assert_eq!(outline("共4步, -1").numbers, [Some(4), Some(-1)]);
    }
}
