//! Words and separators in a stretch of text that has no brackets.
//!
//! `_ . * -` can each be a blank or a separator. One that recurs between the numbers separates.
//! A single one in such a place is a *maybe*: the blank, if the board turns out to have no other.

use super::error::{Problem, excerpt};
use crate::puzzle::Size;

/// In a [`Token::Word`], a blank.
pub(super) const BLANK: char = '_';
/// In a [`Token::Word`], a maybe.
pub(super) const MAYBE: char = '~';
/// In a [`Token::Word`], something that is neither a tile nor a blank.
pub(super) const JUNK: char = '!';

const MARKS: [char; 4] = ['_', '.', '*', '-'];
const BLANK_WORDS: [&str; 8] = ["x", "xx", "none", "null", "nil", "nan", "blank", "empty"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Digits, [`BLANK`], [`MAYBE`] and [`JUNK`], with nothing between them.
    Word(String),
    /// A space is one only between two words that have no other.
    Separator(char),
}

/// The ASCII character that stands for a full-width, typographic or box-drawing one.
pub(super) fn simplify(c: char) -> char {
    match c {
        '\t' | ' '..='~' => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' | '､' => ',',
        '。' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '【' | '「' | '『' | '〔' | '〈' | '《' | '⟨' => '[',
        '】' | '」' | '』' | '〕' | '〉' | '》' | '⟩' => ']',
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '□' | '■' | '█' | '░' | '␣' => '_',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─'..='╿' => '=',
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The rest of the text, if it starts with what a spreadsheet puts in a cell whose formula fails.
/// Taking that for a comment would lose a board, or the rest of one.
pub(super) fn after_failed_formula(text: &str) -> Option<&str> {
    let errors = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
    errors.iter().find_map(|error| text.strip_prefix(error))
}

/// Whether a whole line is a `// remark`, or the fence around a Markdown block.
pub(super) fn is_aside(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    line.trim_start().starts_with("// ")
        || language.is_some_and(|language| {
            !language.is_empty() && language.chars().all(char::is_alphabetic)
        })
}

pub(super) fn is_blank_word(word: &str) -> bool {
    BLANK_WORDS.iter().any(|blank| blank.eq_ignore_ascii_case(word))
}

/// Splits text that [`simplify`] has been through. The problem is the first word that is junk.
pub(super) fn tokenize(text: &str) -> (Vec<Token>, Option<Problem>) {
    let chars = without_decimals(text.trim_matches(' ').chars().collect());
    let runs = runs(&chars);
    let separators = MARKS.map(|mark| {
        let of_mark = || runs.iter().filter(move |run| run.text[0] == mark);
        let (inner, all) = (of_mark().filter(|run| run.is_inner()).count(), of_mark().count());
        (inner >= 2 || all >= 3 || (mark == '-' && all >= 2)).then_some(mark)
    });
    let mut tokens = Tokens::default();
    let mut runs = runs.iter().peekable();
    while let Some(run) = runs.next() {
        let (first, count) = (run.text[0], run.text.len());
        let is_sign = first == '-' && run.before_digit && (count > 1 || !run.after_cell);
        match first {
            '0'..='9' => run.text.iter().for_each(|&digit| tokens.extend_word(digit)),
            ' ' => tokens.space(),
            // Comments are gone by now.
            '#' => tokens.junk(Problem::FailedFormula),
            _ if first.is_alphanumeric() => tokens.name(run, runs.peek().map(|next| next.text[0])),
            '-' if is_sign => {
                (1..count).for_each(|_| tokens.separator('-'));
                match runs.next().map(|number| String::from_iter(number.text)) {
                    Some(one) if one == "1" => tokens.extend_word(BLANK),
                    other => tokens
                        .junk(Problem::Word(excerpt(&format!("-{}", other.unwrap_or_default())))),
                }
            }
            // Two or more in a row are separators around an empty cell.
            _ if separators.contains(&Some(first)) => {
                (0..count.min(2)).for_each(|_| tokens.separator(first))
            }
            '-' if run.after_cell && count == 1 => tokens.separator('-'),
            '-' => tokens.extend_word(MAYBE),
            '.' if run.after_digit => tokens.extend_word(MAYBE),
            '_' | '*' if run.is_inner() => tokens.extend_word(MAYBE),
            '_' | '*' | '.' | '?' => tokens.extend_word(BLANK),
            _ if first.is_control() && first != '\t' || first == char::REPLACEMENT_CHARACTER => {
                tokens.junk(Problem::Word(first.into()));
            }
            _ => (0..count).for_each(|_| tokens.separator(first)),
        }
        if tokens.list.len() > 8 * Size::MAX_CELLS {
            return (tokens.list, Some(Problem::TooManyCells));
        }
    }
    (tokens.list, tokens.problem)
}

/// Digits, or letters, or repeats of any other character.
struct Run<'a> {
    text: &'a [char],
    after_digit: bool,
    /// Directly after a digit or a blank's symbol.
    after_cell: bool,
    before_digit: bool,
}

impl Run<'_> {
    fn is_inner(&self) -> bool {
        self.after_digit && self.before_digit
    }
}

fn runs(chars: &[char]) -> Vec<Run<'_>> {
    let class = |c: char| match c {
        '0'..='9' => '0',
        _ if c.is_alphanumeric() => 'a',
        _ => c,
    };
    let mut end: usize = 0;
    let run = |text: &'_ [char]| {
        let before = end.checked_sub(1).map_or(' ', |index| chars[index]);
        end += text.len();
        Run {
            text: &chars[end - text.len()..end],
            after_digit: before.is_ascii_digit(),
            after_cell: before.is_alphanumeric() || "_.*?".contains(before),
            before_digit: chars.get(end).is_some_and(char::is_ascii_digit),
        }
    };
    chars.chunk_by(|&a, &b| class(a) == class(b)).map(run).collect()
}

/// Drops the `.` or `.0` that numeric libraries and spreadsheets put after whole numbers. A single
/// one is left alone, as it may be a blank, unless it is `.0` after a whole board's digits.
fn without_decimals(chars: Vec<char>) -> Vec<char> {
    if !chars.contains(&'.') {
        return chars;
    }
    let numeric = |c: &char| c.is_ascii_digit() || *c == '.';
    let words = || chars.chunk_by(|a, b| numeric(a) == numeric(b));
    let point = |word: &[char]| {
        let point = word.iter().position(|&c| c == '.')?;
        (point > 0 && word[point + 1..].iter().all(|&c| c == '0')).then_some(point)
    };
    let several = words().filter_map(point).count() >= 2;
    let whole = |word: &[char]| match point(word) {
        Some(point) if several || (point >= 4 && word.len() > point + 1) => point,
        _ => word.len(),
    };
    words().flat_map(|word| &word[..whole(word)]).copied().collect()
}

#[derive(Default)]
struct Tokens {
    list: Vec<Token>,
    problem: Option<Problem>,
    spaced: bool,
}

impl Tokens {
    fn extend_word(&mut self, c: char) {
        let spaced = std::mem::take(&mut self.spaced);
        match self.list.last_mut() {
            Some(Token::Word(word)) if !spaced => return word.push(c),
            Some(Token::Word(_)) => self.list.push(Token::Separator(' ')),
            _ => {}
        }
        self.list.push(Token::Word(c.into()));
    }

    fn space(&mut self) {
        self.spaced = true;
    }

    fn separator(&mut self, c: char) {
        self.list.push(Token::Separator(c));
    }

    fn name(&mut self, run: &Run<'_>, next: Option<char>) {
        let name = String::from_iter(run.text);
        if is_blank_word(&name) {
            self.extend_word(BLANK);
        } else if run.after_digit && name.eq_ignore_ascii_case("e") && next == Some('+') {
            self.junk(Problem::Rounded);
        } else {
            self.junk(Problem::Word(excerpt(&name)));
        }
    }

    fn junk(&mut self, problem: Problem) {
        self.problem.get_or_insert(problem);
        self.extend_word(JUNK);
    }
}
