//! What stands around the cells of a line: comments, titles, labels and numbers.

use super::cells::next_run;
use crate::puzzle::{Goal, Size};
use crate::text::error::{Problem, excerpt};
use crate::text::lexer::{Kind, Lexer};
use crate::text::names::{BoardName, is_blank_word, mentions_goal, words};

/// What a spreadsheet puts in a cell whose formula fails. Taken for a comment, it would lose a board.
const FAILED_FORMULAS: [&str; 8] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
const LONGEST_LABEL: usize = 80;

/// One line, taken apart.
#[derive(Debug, Default)]
pub(in crate::text) struct Line {
    /// The `3` of `3.` or `#3:` in front.
    pub(super) number: Option<u64>,
    pub(in crate::text) name: Option<BoardName>,
    /// Whether it has a label that is not known, such as `Opened:`.
    pub(super) has_other_label: bool,
    pub(in crate::text) content: Content,
}

#[derive(Debug, Default, PartialEq)]
pub(in crate::text) enum Content {
    /// An empty line, or a title.
    #[default]
    Empty,
    /// A comment, or a table's border. A grid goes on after it.
    Remark,
    Goal(Goal),
    Cells(String),
}

impl Line {
    /// Above the first board, any line of several words may be a title.
    pub(in crate::text) fn read(text: &str, is_at_top: bool) -> Result<Line, Problem> {
        let (text, comment) = split_comment(text);
        // A comment that gives the goal is used like any other line.
        if let Some((_, goal)) = split_goal_label(comment.trim_start_matches(['#', '/', ' '])) {
            let gives_goal = goal_named(goal).is_some() || could_hold_board(goal);
            match (text.trim().is_empty(), goal.trim().is_empty()) {
                (true, true) => return Line::read("goal:", false),
                (false, true) => return Line::read(&format!("goal: {text}"), false),
                (true, false) if gives_goal => return Line::read(&format!("goal: {goal}"), false),
                (false, false) if gives_goal => {
                    return Line::read(&format!("{text} -> {goal}"), false);
                }
                _ => {}
            }
        }
        if mentions_goal(comment) && could_hold_board(comment) {
            return Err(Problem::GoalInDoubt(excerpt(comment)));
        }
        let (number, text) = split_number(text);
        let (label, rest) = split_label(text, is_at_top).unwrap_or(("", text));
        let name = BoardName::of(label);
        let is_title = rest.trim().is_empty() && !label.trim_end().ends_with([':', '=']);
        if could_hold_board(label) {
            return Err(Problem::BoardInTitle(excerpt(label.trim())));
        } else if name.is_none()
            && mentions_goal(label)
            && (!is_title || words(label).any(|word| goal_named(&word).is_some()))
        {
            return Err(Problem::GoalInDoubt(excerpt(label.trim())));
        }
        let content = match rest.trim() {
            "" if label.is_empty() && !comment.is_empty() => Content::Remark,
            rest if name == Some(BoardName::Goal)
                && let Some(goal) = goal_named(rest) =>
            {
                Content::Goal(goal)
            }
            rest if rest.starts_with("```") && !could_hold_board(rest) => Content::Empty,
            rest if is_table_border(rest) => Content::Remark,
            rest if rest.chars().all(|c| ",;|\t ".contains(c)) => Content::Empty,
            _ => Content::Cells(rest.into()),
        };
        Ok(Line { number, name, has_other_label: name.is_none() && !label.is_empty(), content })
    }
}

/// A line such as `+---+---+`.
pub(super) fn is_table_border(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
        && line.matches(['-', '=', '_', '+', '*', '~']).count() > 1
}

/// A line up to its comment, and the comment. Below a CSV header and in JSON, `#` means nothing.
pub(in crate::text) fn split_comment(line: &str) -> (&str, &str) {
    if line.trim_start().starts_with("// ") {
        return ("", line);
    }
    let is_comment = |&(at, _): &(usize, &str)| {
        let (before, rest) = line.split_at(at);
        // In `#2: 123456078` and `Puzzle #2: 123456078` it numbers the board.
        let after_number = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let is_number = after_number.len() + 1 < rest.len()
            && !before.contains(|c: char| c.is_ascii_digit())
            && (after_number.starts_with([':', ')']) || could_hold_board(after_number));
        !is_number && !FAILED_FORMULAS.iter().any(|formula| rest.starts_with(formula))
    };
    let hashes = line.match_indices('#').take(Size::MAX_CELLS);
    line.split_at(hashes.into_iter().find(is_comment).map_or(line.len(), |found| found.0))
}

/// Takes `12.`, `12)`, `12:` or `#12` off the front.
fn split_number(line: &str) -> (Option<u64>, &str) {
    let mut lexer = Lexer::new(line.trim_start());
    let has_hash = lexer.skip_text("#");
    let number = lexer.skip_chars(|c| c.is_ascii_digit()).parse().ok();
    let mark = lexer.rest().chars().next().filter(|mark| ".):".contains(*mark));
    let rest = &lexer.rest()[mark.map_or(0, char::len_utf8)..];
    let is_marked = mark.is_some_and(|mark| mark == ')' || !rest.contains(mark))
        && rest.starts_with([' ', '\t']);
    if number.is_some() && (has_hash || is_marked) { (number, rest) } else { (None, line) }
}

/// The label or the title at the start of a line, with its `:` or `=`, and what follows it.
fn split_label(line: &str, is_at_top: bool) -> Option<(&str, &str)> {
    let is_word = |word: &String| !is_blank_word(word);
    let head = &line[..line.floor_char_boundary(LONGEST_LABEL)];
    let starts_with_letter =
        head.trim_start_matches(['"', '\'', '*', '-', ' ', '\t']).starts_with(char::is_alphabetic);
    if let Some(end) = head.find([':', '=']).filter(|_| starts_with_letter) {
        let (label, rest) = line.split_at(end + 1);
        // `x:1:2` starts with a blank, and `=>` is an arrow.
        let is_label = words(label).any(|word| is_word(&word)) || !rest.contains(':');
        if is_label && !rest.starts_with('>') && !label.contains(['(', '{']) {
            return Some((label, rest.trim_start_matches('*')));
        }
    }
    let end = head.find(|c: char| !c.is_alphabetic() && !" _".contains(c)).unwrap_or(head.len());
    let (label, rest) = line.split_at(end);
    let has_cells = || could_hold_board(line) || next_run(&mut Lexer::new(rest)).0.cells.len() > 1;
    if BoardName::of(label).is_some() && (has_cells() || rest.starts_with('[')) {
        return Some((label, rest));
    }
    let is_title = (starts_with_letter && BoardName::of(line).is_some())
        || (is_at_top && words(head).filter(is_word).count() > 1 && !could_hold_board(line));
    is_title.then_some((line, ""))
}

/// The label of a goal at the start of some text, and what follows it.
pub(super) fn split_goal_label(text: &str) -> Option<(&str, &str)> {
    split_label(text, false).filter(|(label, _)| BoardName::of(label) == Some(BoardName::Goal))
}

/// `last`, `first` or `snail`, in any case.
pub(super) fn goal_named(text: &str) -> Option<Goal> {
    Goal::USUAL.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(text.trim()))
}

/// Whether the numbers between two words could be a board, or one with a small mistake.
pub(in crate::text) fn could_hold_board(text: &str) -> bool {
    let are_tiles = |digits: &str| {
        let present = |tiles: usize| {
            (b'0'..b'0' + tiles as u8).filter(|&tile| digits.contains(char::from(tile))).count()
        };
        match digits.len() {
            cells @ (4 | 6) => present(cells) == cells,
            cells @ 8..=10 => present(10.min(cells + 1)) + 1 >= cells,
            _ => false,
        }
    };
    let (mut lexer, mut numbers, mut digits) = (Lexer::new(text), 0, String::new());
    while let Some(token) = lexer.next() {
        match token.kind {
            Kind::Number(_) if numbers == 7 || (token.text.len() >= 8 && are_tiles(token.text)) => {
                return true;
            }
            Kind::Number(_) => (numbers, digits) = (numbers + 1, digits + token.text),
            // The name of a wrapper, as in `np.int64(3)`.
            Kind::Word if token.text == "np" => _ = lexer.skip_chars(|c| c != '(' && c != ' '),
            Kind::Word if is_blank_word(token.text) => {}
            Kind::Word if are_tiles(&digits) => return true,
            Kind::Word => (numbers, digits) = (0, String::new()),
            Kind::Symbol(_) => {}
        }
    }
    are_tiles(&digits)
}
