//! The words, numbers and runs of moves in one line of a solver's output.

use super::notation::move_of_letter;
use crate::puzzle::Move;

/// More repeats than any board has room for, as in `R200`.
const MOST_REPEATS: usize = 128;

const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Word(String),
    Moves(Vec<Move>),
    Integer(i64),
    /// A number that cannot be a length or a tile, such as `0.25` or `3ms`.
    Measure,
    Mark(char),
}

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let mut end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        if end == 0 {
            rest = &rest[first.len_utf8()..];
            if first == ':'
                && is_in_enum(&tokens)
                && let Some(end) = rest.bytes().take(32).position(|byte| byte == b'>')
            {
                rest = &rest[end..];
            } else if !first.is_whitespace() && first != '_' {
                tokens.push(Token::Mark(first));
            }
            continue;
        }
        let is_negative = line[..line.len() - rest.len()]
            .strip_suffix('-')
            .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        let goes_on = |end: usize| {
            rest[end..]
                .strip_prefix(['.', ':'])
                .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        };
        while first.is_ascii_digit() && goes_on(end) {
            end += 1 + rest[end + 1..]
                .find(|c: char| !c.is_alphanumeric())
                .unwrap_or(rest.len() - end - 1);
        }
        let word = &rest[..end];
        rest = &rest[end..];
        match word.strip_suffix(".0").unwrap_or(word).parse::<i64>() {
            Ok(1) if is_negative => tokens.push(Token::Integer(-1)),
            Ok(number) => tokens.push(Token::Integer(number)),
            Err(_) if first.is_ascii_digit() => tokens.push(Token::Measure),
            Err(_) => match moves_in(word) {
                Some(moves) => tokens.push(Token::Moves(moves)),
                None => tokens.extend(camel_case_words(word)),
            },
        }
    }
    tokens
}

/// Whether the tokens end like `<Move.UP`. Python prints a value next, which is no part of a path.
fn is_in_enum(tokens: &[Token]) -> bool {
    matches!(tokens, [.., Token::Word(_), Token::Mark('.'), Token::Moves(_)])
}

fn camel_case_words(word: &str) -> Vec<Token> {
    let chars: Vec<char> = word.chars().collect();
    let words = chars.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase()));
    words.map(|word| Token::Word(String::from_iter(word).to_lowercase())).collect()
}

/// The moves in `ullddr`, `R2D` or `UpLeft`.
fn moves_in(word: &str) -> Option<Vec<Move>> {
    let (mut moves, mut rest) = (Vec::new(), word.as_bytes());
    while let Some(&letter) = rest.first() {
        let step = move_of_letter(letter)?;
        let name = DIRECTIONS[step as usize].as_bytes();
        let is_named = rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        rest = &rest[if is_named { name.len() } else { 1 }..];
        let (digits, after) =
            rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let count =
            if digits.is_empty() { 1 } else { str::from_utf8(digits).ok()?.parse().ok()? };
        if !(1..=MOST_REPEATS).contains(&count) || moves.len() > 4 * word.len() + MOST_REPEATS {
            return None;
        }
        moves.extend(std::iter::repeat_n(step, count));
        rest = after;
    }
    Some(moves)
}
