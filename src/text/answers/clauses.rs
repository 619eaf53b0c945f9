//! Text as clauses of tokens. A clause ends with its line, its sentence or a semicolon.

use std::ops::Range;

use super::dialect::{Dialect, MoveWords};
use super::region::MARK;
use super::vocabulary::{Sense, Senses, look_up};
use crate::puzzle::Move;
use crate::text::lexer::{Kind, Lexer, is_cjk};

/// Room for the longest 3x3 path, as a list of words in quotes.
pub(super) const MOST_TOKENS: usize = 1_000_000;

/// The part that a token can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// `U`, `up` or `↑`.
    Direction(Move),
    /// `RRD` or `R2D`.
    Letters,
    Number(u64),
    /// `-2`, `0.25` or `12ms`.
    OtherNumber,
    /// `None` or `-1`.
    Nothing,
    Verb,
    Tile,
    Blank,
    Filler,
    /// `moves` or `steps`.
    Moves,
    /// `:` or `=`.
    Colon,
    Is,
    /// A comma, a quote, a bracket, an arrow, or a word such as `then`.
    Separator,
    Word,
    Symbol,
    Mark,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub(super) class: Class,
    pub(super) senses: Senses,
    pub(super) text: &'t str,
    pub(super) start: usize,
}

impl Token<'_> {
    pub(super) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// `words` has spaces between its words.
    pub(super) fn is_one_of(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.is(word))
    }

    pub(super) fn is_separator(&self) -> bool {
        self.class == Class::Separator
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(self.class, Class::Direction(_) | Class::Letters)
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.class, Class::Number(_) | Class::OtherNumber) || self.text == "-1"
    }

    pub(super) fn number(&self) -> Option<u64> {
        if let Class::Number(number) = self.class { Some(number) } else { None }
    }
}

/// From the start of the first token to the end of the last.
pub(super) fn span(tokens: &[Token<'_>]) -> Range<usize> {
    let end = tokens.last().map_or(0, |last| last.start + last.text.len());
    tokens.first().map_or(0, |first| first.start)..end
}

/// The clauses in part of a text. One with more than [`MOST_TOKENS`] is cut there.
pub(super) fn clauses<'t>(
    text: &'t str,
    part: Range<usize>,
    dialect: &Dialect,
) -> impl Iterator<Item = Vec<Token<'t>>> {
    let mut lexer = Lexer { text: &text[..part.end], at: part.start };
    let clause = move || {
        let mut tokens = Vec::new();
        while tokens.len() <= MOST_TOKENS {
            match push_next(&mut lexer, dialect.moves.as_ref(), &mut tokens) {
                None if tokens.is_empty() => return None,
                None => break,
                Some(()) if tokens.pop_if(|last| last.class == Class::End).is_some() => break,
                Some(()) => {}
            }
        }
        mark_separating_arrows(&mut tokens);
        Some(tokens)
    };
    std::iter::from_fn(clause).filter(|tokens| !tokens.is_empty())
}

/// `→` means right among arrows, but it separates in `U → R`.
fn mark_separating_arrows(tokens: &mut [Token<'_>]) {
    let is_item = |token: Option<&Token<'_>>| {
        token.is_some_and(|token| {
            token.text.starts_with(char::is_alphanumeric) || "'\"])".contains(token.text)
        })
    };
    for index in 0..tokens.len() {
        let before = index
            .checked_sub(1)
            .map(|index| &tokens[index])
            .filter(|token| !"'\"".contains(token.text));
        if tokens[index].text == "→"
            && (is_item(before)
                || is_item(tokens.get(index + 1).filter(|token| !"'\"])".contains(token.text))))
        {
            tokens[index].class = Class::Separator;
        }
    }
}

/// Reads one token, or a few that touch; `None` at the end of the text.
fn push_next<'t>(
    lexer: &mut Lexer<'t>,
    own_words: Option<&MoveWords>,
    tokens: &mut Vec<Token<'t>>,
) -> Option<()> {
    lexer.skip_chars(|c| c == ' ');
    let (text, start) = (lexer.text, lexer.at);
    if own_words.is_some_and(|words| push_own_moves(lexer, words, tokens)) {
        return Some(());
    }
    let (class, senses) = match lexer.next()?.kind {
        Kind::Number(value) => (number(lexer, start, value), Senses::default()),
        Kind::Word => match word(lexer, start, own_words.is_none(), tokens.last()) {
            Some(found) => found,
            None => return Some(()),
        },
        Kind::Symbol('_') if text[..start].ends_with(char::is_alphabetic) => return Some(()),
        Kind::Symbol(symbol) => (self::symbol(lexer, start, symbol, tokens), Senses::default()),
    };
    tokens.push(Token { class, senses, text: &text[start..lexer.at], start });
    Some(())
}

/// The user's words for moves count where they fill a whole word, as in `NNE`.
fn push_own_moves<'t>(
    lexer: &mut Lexer<'t>,
    words: &MoveWords,
    tokens: &mut Vec<Token<'t>>,
) -> bool {
    let (before, mut start) = (tokens.len(), lexer.at);
    while let Some((step, length)) =
        words.at_start(&lexer.text[start..]).filter(|_| tokens.len() <= MOST_TOKENS)
    {
        let text = &lexer.text[start..start + length];
        tokens.push(Token {
            class: Class::Direction(step),
            senses: Senses::default(),
            text,
            start,
        });
        start += length;
    }
    let is_part = |c: char| c.is_alphanumeric() && !is_cjk(c);
    let is_whole =
        !(lexer.text[..start].ends_with(is_part) && lexer.text[start..].starts_with(is_part));
    tokens.truncate(if is_whole { tokens.len() } else { before });
    lexer.at = if is_whole { start } else { lexer.at };
    tokens.len() > before
}

/// Takes in what belongs to a number: `1,234`, `4.0`, `8.25e-05`, `12:30` or `3ms`.
fn number(lexer: &mut Lexer<'_>, start: usize, mut value: u64) -> Class {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    while lexer.rest().starts_with(',') && digits(&lexer.rest()[1..]) == 3 {
        value = value.saturating_mul(1000).saturating_add(lexer.rest()[1..4].parse().unwrap_or(0));
        lexer.at += 4;
    }
    let whole = lexer.at;
    while let Some(mark) = [".", ":", "e-", "e+", "E-"]
        .iter()
        .find(|mark| lexer.rest().strip_prefix(**mark).is_some_and(|rest| digits(rest) > 0))
    {
        lexer.at += mark.len();
        lexer.skip_chars(|c| c.is_ascii_digit());
    }
    let is_whole = ["", "."].contains(&lexer.text[whole..lexer.at].trim_end_matches('0'));
    match lexer.skip_chars(|c| c.is_ascii_alphabetic()) {
        "" if is_whole && !lexer.text[start..].starts_with('-') => Class::Number(value),
        "" if &lexer.text[start..lexer.at] == "-1" => Class::Nothing,
        "" | "s" | "ms" | "us" | "ns" | "KB" | "MB" => Class::OtherNumber,
        _ => Class::Word,
    }
}

/// `None` for the name of a wrapper, such as the `np.int64` of `np.int64(7)` or the `Move` of `Move.UP`.
fn word(
    lexer: &mut Lexer<'_>,
    start: usize,
    has_letters: bool,
    before: Option<&Token<'_>>,
) -> Option<(Class, Senses)> {
    let text = lexer.text;
    if let Some(letters) = letters_at_start(&text[start..]).filter(|_| has_letters) {
        lexer.at = start + letters.len();
        let single = Move::of_letter(letters.as_bytes()[0]).filter(|_| letters.len() == 1);
        return Some((single.map_or(Class::Letters, Class::Direction), Senses::default()));
    }
    let (name, rest) = (&text[start..lexer.at], lexer.rest());
    let (class, senses) = look_up(name);
    let member = rest
        .strip_prefix('.')
        .or(rest.strip_prefix("::"))
        .filter(|member| member.starts_with(char::is_alphabetic));
    if let Some(member) = member.filter(|_| !matches!(class, Class::Direction(_))) {
        let member = Lexer::new(member).skip_chars(|c| c.is_ascii_alphanumeric() || c == '_');
        let end = lexer.at + rest.find(member).unwrap_or(0) + member.len();
        if name == "np"
            || matches!(look_up(member).0, Class::Direction(_))
            || letters_at_start(member).is_some()
        {
            lexer.at = if name == "np" { end } else { end - member.len() };
            return None;
        }
    }
    if senses.has(Sense::Wrapper) && rest.starts_with('(') {
        None
    } else if name.eq_ignore_ascii_case("no")
        && (lexer.skip_text(". of ") || lexer.skip_text(" of ") || lexer.skip_text(".of "))
    {
        Some(look_up("number"))
    } else if matches!(class, Class::Direction(_))
        && before.is_some_and(|before| before.senses.has(Sense::NoMoveAfter))
    {
        Some((Class::Word, senses))
    } else {
        Some((class, senses))
    }
}

/// A whole word of letters in one case, each perhaps with a count from 1 to 99.
fn letters_at_start(text: &str) -> Option<&str> {
    let alphabet =
        ["UDLR", "udlr"].into_iter().find(|all| text.starts_with(|c| all.contains(c)))?;
    let mut lexer = Lexer::new(text);
    let letters = lexer.skip_chars(|c| alphabet.contains(c) || c.is_ascii_digit());
    let is_count = |count: &str| count.len() <= 2 && matches!(count.parse(), Ok(1..=99u8));
    let mut counts = letters.split(|c| alphabet.contains(c)).filter(|count| !count.is_empty());
    let rest = lexer.rest();
    let goes_on = rest
        .strip_prefix('\'')
        .unwrap_or(rest)
        .starts_with(|c: char| c.is_alphabetic() && !is_cjk(c));
    (!goes_on && counts.all(is_count)).then_some(letters)
}

fn symbol(lexer: &mut Lexer<'_>, start: usize, symbol: char, before: &[Token<'_>]) -> Class {
    let rest = lexer.rest();
    let is_last = rest
        .chars()
        .next()
        .is_none_or(|next| next.is_whitespace() || is_cjk(next) || ".!".contains(next));
    // Python writes an enum's member as `<Move.UP: 0>`.
    let member_end = || {
        rest.bytes()
            .take(40)
            .position(|byte| byte == b'>' || byte == b'\n')
            .filter(|&end| rest[end..].starts_with('>'))
    };
    match symbol {
        '\n' | ';' => Class::End,
        '.' if is_last
            && matches!(before, [only] if only.number().is_some())
            && !rest.trim_start_matches(' ').starts_with('\n')
            && !rest.trim().is_empty() =>
        {
            Class::Colon
        }
        '.' | '!' if is_last || lexer.text[..start].ends_with(is_cjk) => Class::End,
        '<' if member_end()
            .is_some_and(|end| rest[..end].contains('.') && rest[..end].contains(": ")) =>
        {
            Class::Separator
        }
        ':' if matches!(before, [.., open, step] if open.text == "<" && step.is_move())
            && let Some(end) = member_end() =>
        {
            lexer.at += end + 1;
            Class::Separator
        }
        '-' if rest.starts_with(|c: char| c.is_ascii_digit())
            && !lexer.text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '-') =>
        {
            lexer.skip_chars(|c| c.is_ascii_digit());
            number(lexer, start, 0)
        }
        '-' | '=' if rest.starts_with(['-', '=', '>']) => {
            lexer.skip_chars(|c| "-=>".contains(c));
            Class::Separator
        }
        ':' | '=' => Class::Colon,
        '↑' => Class::Direction(Move::Up),
        '↓' => Class::Direction(Move::Down),
        '←' => Class::Direction(Move::Left),
        '→' => Class::Direction(Move::Right),
        MARK => Class::Mark,
        // A heading, a bullet or emphasis. Inside a clause, `*` could multiply.
        '#' | '*' | '+'
            if before.iter().rev().take(8).all(|token| token.class == Class::Separator)
                || is_last
                    && rest
                        .trim_start_matches(' ')
                        .chars()
                        .next()
                        .is_none_or(|next| ".\n".contains(next)) =>
        {
            Class::Separator
        }
        ',' | '-' | '>' | '|' | '\t' | '\'' | '"' | '[' | ']' | '(' | ')' | '{' | '}' => {
            Class::Separator
        }
        _ => Class::Symbol,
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
    for token in clauses(text, 0..text.len(), &Dialect::default()).flatten() {
        let number = match token.class {
            Class::Separator => continue,
            Class::Nothing => Some(-1),
            Class::Number(number) => i64::try_from(number).ok(),
            Class::OtherNumber => None,
            _ => {
                // A `#` of the text itself must not look like a number.
                let word = token.text.to_lowercase().replace('#', "");
                outline.words.extend([word.trim_end_matches('s'), " "]);
                continue;
            }
        };
        outline.numbers.push(number);
        outline.words += "# ";
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<Vec<&str>> {
        let clauses = clauses(text, 0..text.len(), &Dialect::default()).collect::<Vec<_>>();
        clauses.iter().map(|tokens| tokens.iter().map(|token| token.text).collect()).collect()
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
