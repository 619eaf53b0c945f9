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
        if let Some(line) = with_goal_from_comment(text, comment) {
            return Line::read(&line, false);
        }
        if mentions_goal(comment) && could_hold_board(comment) {
            return Err(Problem::GoalInDoubt(excerpt(comment)));
        }
        let (number, text) = split_number(text);
        let (label, mut rest) = split_label(text, is_at_top).unwrap_or(("", text));
        let mut name = name_in(label, rest)?;
        // A second label may follow, as in `Input: board = ...`. The more telling one counts.
        if label.ends_with(':')
            && let Some((second, after)) = split_label(rest, false)
            && let Some(second_name) = BoardName::of(second)
            && !after.trim().is_empty()
        {
            rest = after;
            if name.is_none() || second_name != BoardName::Any {
                name = Some(second_name);
            }
        }
        let is_only_comment = rest.trim().is_empty() && label.is_empty() && !comment.is_empty();
        let content = if is_only_comment { Content::Remark } else { content(rest, name) };
        Ok(Line { number, name, has_other_label: name.is_none() && !label.is_empty(), content })
    }
}

/// A comment that gives the goal is used like any other text. Returns the line with that goal in it.
fn with_goal_from_comment(text: &str, comment: &str) -> Option<String> {
    let (_, goal) = split_goal_label(comment.trim_start_matches(['#', '/', ' ']))?;
    // The comment only says that the board before it, or below it, is the goal.
    if goal.trim().is_empty() {
        return Some(format!("goal: {text}"));
    }
    if goal_named(goal).is_none() && !could_hold_board(goal) {
        return None;
    }
    Some(if text.trim().is_empty() { format!("goal: {goal}") } else { format!("{text} -> {goal}") })
}

/// What a label says. One that we do not know is skipped, unless it could hold a board or a goal.
fn name_in(label: &str, rest: &str) -> Result<Option<BoardName>, Problem> {
    if could_hold_board(label) {
        return Err(Problem::BoardInTitle(excerpt(label.trim())));
    }
    let name = BoardName::of(label);
    if name.is_none() && mentions_goal(label) {
        let is_title = rest.trim().is_empty() && !label.trim_end().ends_with([':', '=']);
        if !is_title || words(label).any(|word| goal_named(&word).is_some()) {
            return Err(Problem::GoalInDoubt(excerpt(label.trim())));
        }
    }
    Ok(name)
}

fn content(cells: &str, name: Option<BoardName>) -> Content {
    // A space or a tab at either end of the cells may be the blank.
    let text = cells.trim();
    if name == Some(BoardName::Goal)
        && let Some(goal) = goal_named(text)
    {
        return Content::Goal(goal);
    }
    let is_fence = text.starts_with("```") && !could_hold_board(text);
    if is_fence || text.chars().all(|c| ",;|\t ".contains(c)) {
        return Content::Empty;
    }
    if is_table_border(text) {
        return Content::Remark;
    }
    // A dot after a bracket ends a sentence, or a fact in Prolog. It is no blank.
    match text.strip_suffix('.') {
        Some(before) if before.ends_with([')', ']']) => Content::Cells(before.into()),
        _ => Content::Cells(cells.into()),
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
    let mut hashes = line.match_indices('#').take(Size::MAX_CELLS).map(|(at, _)| at);
    line.split_at(hashes.find(|&at| starts_comment(line, at)).unwrap_or(line.len()))
}

fn starts_comment(line: &str, hash: usize) -> bool {
    let (before, rest) = line.split_at(hash);
    // In `#2: 123456078` and `Puzzle #2: 123456078` it numbers the board.
    let after_number = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = after_number.len() + 1 < rest.len()
        && !before.contains(|c: char| c.is_ascii_digit())
        && (after_number.starts_with([':', ')']) || could_hold_board(after_number));
    !is_number && !FAILED_FORMULAS.iter().any(|formula| rest.starts_with(formula))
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
    if starts_with_letter && let Some(end) = head.find([':', '=']) {
        let (label, rest) = line.split_at(end + 1);
        // `x:1:2` starts with a blank, and `=>` is an arrow.
        let is_label = words(label).any(|word| is_word(&word)) || !rest.contains(':');
        if is_label && !rest.starts_with('>') && !label.contains(['(', '{']) {
            return Some((label, rest.trim_start_matches('*')));
        }
    }
    // A name that we know needs no colon.
    let end = head.find(|c: char| !c.is_alphabetic() && !" _".contains(c)).unwrap_or(head.len());
    let (label, rest) = line.split_at(end);
    let has_cells = || {
        let (run, _) = next_run(&mut Lexer::new(rest));
        run.cells.len() > 1 || could_hold_board(line)
    };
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
    /// A 3x3 board with no blank has so many.
    const ENOUGH_NUMBERS: usize = 8;
    let mut lexer = Lexer::new(text);
    let mut numbers = 0;
    let mut digits = String::new();
    while let Some(token) = lexer.next() {
        match token.kind {
            Kind::Number(_) => {
                numbers += 1;
                digits += token.text;
                let is_board_by_itself =
                    token.text.len() >= ENOUGH_NUMBERS && could_be_tiles(token.text);
                if numbers == ENOUGH_NUMBERS || is_board_by_itself {
                    return true;
                }
            }
            // The name of a wrapper, as in `np.int64(3)`.
            Kind::Word if token.text == "np" => _ = lexer.skip_chars(|c| c != '(' && c != ' '),
            Kind::Word if is_blank_word(token.text) => {}
            Kind::Word if could_be_tiles(&digits) => return true,
            Kind::Word => {
                numbers = 0;
                digits.clear();
            }
            Kind::Symbol(_) => {}
        }
    }
    could_be_tiles(&digits)
}

/// Whether some digits are the tiles of a small board, or all but one of the tiles of a larger one.
fn could_be_tiles(digits: &str) -> bool {
    match digits.len() {
        cells @ (4 | 6) => tiles_present(digits, cells) == cells,
        cells @ 8..=10 => tiles_present(digits, cells + 1) + 1 >= cells,
        _ => false,
    }
}

/// How many of the lowest so many tiles are among some digits.
fn tiles_present(digits: &str, tiles: usize) -> usize {
    ('0'..='9').take(tiles).filter(|&tile| digits.contains(tile)).count()
}
