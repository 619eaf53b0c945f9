//! Text as numbers, words and symbols. Boards and answers are both read from these tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A run of the digits 0 to 9. A value that is too large becomes `u64::MAX`.
    Number(u64),
    /// A run of letters, with any apostrophe inside it.
    Word,
    /// Any other character but a space. Tabs and line ends are symbols.
    Symbol(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub(super) kind: Kind,
    pub(super) text: &'t str,
    pub(super) start: usize,
    /// The number of spaces directly before it.
    pub(super) spaces: usize,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of a text. To look ahead, clone it.
#[derive(Clone, Debug)]
pub(super) struct Lexer<'t> {
    pub(super) text: &'t str,
    /// Where the last token ended.
    pub(super) at: usize,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Lexer<'t> {
        Lexer { text, at: 0 }
    }

    /// The text after the last token.
    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// Passes over `text` if it comes next, with no space before it.
    pub(super) fn skip_text(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    /// Passes over the characters that pass a test, and returns them.
    pub(super) fn skip_chars(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let length = rest.find(|c| !test(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// `numMoves` is two words, and `NaN` is one.
    fn skip_word(&mut self, first: char) {
        let is_letter = |c: char| is_letter(c) && is_cjk(c) == is_cjk(first);
        let mut chars = self.rest().chars();
        let mut before = ' ';
        while let Some(next) = chars.next() {
            let after = chars.as_str();
            let starts_word = before.is_lowercase()
                && next.is_uppercase()
                && after.starts_with(char::is_lowercase);
            if starts_word || !(is_letter(next) || (next == '\'' && after.starts_with(is_letter))) {
                break;
            }
            self.at += next.len_utf8();
            before = next;
        }
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    #[inline]
    fn next(&mut self) -> Option<Token<'t>> {
        let spaces = self.rest().bytes().take_while(|&byte| byte == b' ').count();
        let start = self.at + spaces;
        let first = self.text[start..].chars().next()?;
        self.at = start;
        let kind = if first.is_ascii_digit() {
            Kind::Number(self.skip_chars(|c| c.is_ascii_digit()).parse().unwrap_or(u64::MAX))
        } else if is_letter(first) {
            self.skip_word(first);
            Kind::Word
        } else {
            self.at += first.len_utf8();
            Kind::Symbol(first)
        };
        Some(Token { kind, text: &self.text[start..self.at], start, spaces })
    }
}

/// Accents that are written apart, and the signs of Indian scripts, are part of their word.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}')
}

/// Chinese, Japanese and Korean. The first two put no space before a word in Latin letters.
pub(super) fn is_cjk(c: char) -> bool {
    c >= '\u{2e80}'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<&str> {
        Lexer::new(text).map(|token| token.text).collect()
    }

    #[test]
    fn numbers_and_words_need_no_space_between_them() {
        assert_eq!(texts("路径URDD,共4步"), ["路径", "URDD", ",", "共", "4", "步"]);
        assert_eq!(texts("12x45 Lösung"), ["12", "x", "45", "Lösung"]);
    }

    #[test]
    fn an_apostrophe_belongs_only_to_the_inside_of_a_word() {
        assert_eq!(texts("can't 'U'"), ["can't", "'", "U", "'"]);
    }
}
