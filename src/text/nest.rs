//! Brackets, quotes and comments.
//!
//! Brackets or quotes around a single cell mean nothing. Around several cells they make a segment.
//! Around segments they make one board, whose rows those are, or a list of boards, if most of the
//! segments could be boards themselves. A list's boards are passed on as they end, so it can be of
//! any length.

use std::collections::VecDeque;

use super::error::Problem;
use super::grid::{self, is_self_contained};
use super::json::Object;
use super::segment::Segment;
use super::tokens::{after_failed_formula, is_aside, is_blank_word, simplify};
use crate::puzzle::Size;

pub(super) const DEEPEST: usize = 32;
/// Far more text than 256 cells take; what comes after it is dropped.
const LONGEST_TEXT: usize = 1 << 14;

pub(super) enum Piece {
    /// A line that may be one row of a grid.
    Line(Segment),
    /// Everything that is written of one board.
    Whole(Vec<Segment>),
    /// An empty line.
    Gap,
    Object(Object),
    Problem(u64, Problem),
}

/// An open bracket or quote, or at the bottom of the stack the line itself.
#[derive(Default)]
struct Frame {
    opener: char,
    /// Where `text` starts, or else the opener.
    line: u64,
    text: String,
    segments: Vec<Segment>,
    cells: usize,
    is_list: bool,
}

pub(super) struct Nest {
    stack: Vec<Frame>,
    object: Option<Object>,
    line: u64,
    /// Whether a line number has been dropped from this line.
    numbered: bool,
    /// Whether the last line promised more of what its brackets hold.
    after_comma: bool,
    pub(super) pieces: VecDeque<Piece>,
}

impl Nest {
    pub(super) fn new() -> Nest {
        Nest {
            stack: vec![Frame::default()],
            object: None,
            line: 0,
            numbered: false,
            after_comma: false,
            pieces: VecDeque::new(),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.stack.len() == 1 && self.object.is_none()
    }

    pub(super) fn is_in_object(&self) -> bool {
        self.object.is_some()
    }

    /// Starts a line, and returns the part of it to [`Nest::scan`].
    pub(super) fn start_line<'a>(&mut self, text: &'a str, line: u64) -> &'a str {
        (self.line, self.numbered) = (line, false);
        if let Some(object) = self.object.take_if(|object| object.is_cut_off_by(text)) {
            self.pieces.push_back(Piece::Object(object));
        }
        if self.object.is_some() {
            return text;
        }
        if is_aside(text) {
            return "";
        }
        // A bracket that was never closed must not swallow the boards after it.
        let holds_cells =
            |frame: &Frame| !frame.segments.is_empty() || frame.text.contains(char::is_numeric);
        let could_be_item = self.after_comma && text.contains(['(', '[', '{', '"', '\'']);
        if self.stack[1..].iter().any(holds_cells) && !could_be_item && is_board(text) {
            self.finish();
        }
        if !self.is_idle() {
            return text;
        }
        self.stack[0] = Frame { line, ..Frame::default() };
        let (name, rest) = split_name(text);
        if ["goal", "target"].iter().any(|goal| name.to_lowercase().contains(goal)) {
            self.pieces.push_back(Piece::Problem(line, Problem::GoalLine));
            return "";
        }
        if rest.chars().all(|c| simplify(c).is_whitespace() || ",;".contains(c)) {
            self.pieces.push_back(Piece::Gap);
        }
        rest
    }

    /// Reads until a piece is ready, and returns the rest of the line.
    pub(super) fn scan<'a>(&mut self, mut text: &'a str) -> &'a str {
        while self.pieces.is_empty() && !text.is_empty() {
            if let Some(object) = &mut self.object {
                text = object.extend(text);
                self.pieces
                    .extend(self.object.take_if(|object| object.has_ended()).map(Piece::Object));
                continue;
            }
            let mut chars = text.chars();
            let c = simplify(chars.next().unwrap_or_default());
            match c {
                '#' => {
                    let Some(rest) = after_failed_formula(text) else { return "" };
                    self.write('#');
                    chars = rest.chars();
                }
                '"' | '\'' if self.top().opener == '{' && starts_with_key(text) => {
                    self.object = self.stack.pop().map(|brace| Object::new(brace.line));
                    continue;
                }
                '"' | '\'' | '`' if self.top().opener == c => self.close(),
                '(' | '[' | '{' | '"' | '\'' | '`' if self.stack.len() > DEEPEST => {
                    self.stack = vec![Frame::default()];
                    self.pieces.push_back(Piece::Problem(self.line, Problem::TooDeep(DEEPEST)));
                    return "";
                }
                '(' | '[' | '{' | '"' | '\'' | '`' => self.open(c),
                ')' | ']' | '}' if self.stack.len() > 1 => self.close(),
                ')' | ']' | '}' => self.write(' '),
                ',' if self.stack.len() > 1 && is_long_number(&self.top().text) => self.end_text(),
                '\\' if chars.as_str().starts_with(['n', 'r']) => {
                    chars.next();
                    self.write('/');
                }
                _ => self.write(c),
            }
            text = chars.as_str();
        }
        text
    }

    pub(super) fn end_line(&mut self, text: &str) {
        if let Some(object) = &mut self.object {
            object.extend("\n");
            return;
        }
        while self.stack.iter().any(|frame| "\"'`".contains(frame.opener)) {
            self.close();
        }
        self.after_comma = text.trim_end().ends_with(',');
        if self.is_idle() {
            self.finish();
        } else {
            self.write(' ');
        }
    }

    /// Closes whatever is open, and passes on what is left.
    pub(super) fn finish(&mut self) {
        self.pieces.extend(self.object.take().map(Piece::Object));
        while self.stack.len() > 1 {
            self.close();
        }
        self.end_text();
        let mut root = std::mem::take(&mut self.stack[0]);
        match root.segments.len() {
            0 => {}
            1 if !root.segments[0].is_whole() => {
                self.pieces.extend(root.segments.pop().map(Piece::Line))
            }
            _ => self.pieces.push_back(Piece::Whole(root.segments)),
        }
    }

    fn top(&mut self) -> &mut Frame {
        self.stack.last_mut().expect("the line's own frame is never popped")
    }

    fn write(&mut self, c: char) {
        let line = self.line;
        let top = self.top();
        if top.text.is_empty() && c != ' ' {
            top.line = line;
        }
        if top.text.len() < LONGEST_TEXT
            && !(c == ' ' && (top.text.is_empty() || top.text.ends_with(' ')))
        {
            top.text.push(c);
        }
    }

    fn open(&mut self, opener: char) {
        // A name directly before a bracket is a program's wrapping: `array(`, `vec![`.
        let text = &mut self.top().text;
        let name =
            text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || ".!".contains(c)).len();
        if "([{".contains(opener) && text.len() > name + 1 {
            text.truncate(name);
        }
        self.stack.push(Frame { opener, line: self.line, ..Frame::default() });
    }

    fn close(&mut self) {
        let top = self.top();
        if top.segments.is_empty() && !top.is_list && is_one_cell(top.text.trim()) {
            let cell = self.stack.pop().unwrap_or_default().text;
            let cell = if cell.trim().is_empty() { "_" } else { cell.trim() };
            return format!(" {cell} ").chars().for_each(|c| self.write(c));
        }
        self.end_text();
        let mut frame = self.stack.pop().unwrap_or_default();
        self.end_text_before_bracket();
        if frame.segments.len() == 1 {
            return self.add(frame.segments.swap_remove(0));
        }
        self.start_list();
        self.pass_on(frame.segments);
    }

    fn end_text_before_bracket(&mut self) {
        let at_root = self.stack.len() == 1;
        let top = self.top();
        let label = top.text.trim_matches(|c: char| !c.is_alphanumeric());
        if at_root && top.segments.is_empty() && label.parse::<u64>().is_ok() && label.len() < 8 {
            top.text.clear();
            self.numbered = true;
        }
        self.end_text();
    }

    fn end_text(&mut self) {
        let top = self.top();
        let (text, line) = (std::mem::take(&mut top.text), top.line);
        // Such as `dtype=uint8` after an array.
        let is_keyword_argument = top.opener == '(' && text.contains('=');
        if let Some(mut segment) = Segment::parse(&text, line).filter(|_| !is_keyword_argument) {
            if text.len() >= LONGEST_TEXT {
                segment.problem = Some(Problem::TooManyCells);
            }
            self.add(segment);
        }
    }

    fn add(&mut self, mut segment: Segment) {
        segment.numbered |= self.numbered;
        let at_root = self.stack.len() == 1;
        let top = self.top();
        if top.is_list {
            return self.pieces.push_back(Piece::Whole(vec![segment]));
        }
        // Past the size of any board, more rows would only make the same error.
        if top.cells <= Size::MAX_CELLS {
            top.cells += segment.rows.iter().map(|row| row.cells.len()).sum::<usize>().max(1);
            top.segments.push(segment);
            if !at_root && top.cells > Size::MAX_CELLS && is_list(&top.segments) {
                self.start_list();
            }
        }
    }

    /// From now on, each segment of the innermost bracket is a board.
    fn start_list(&mut self) {
        let top = self.top();
        top.is_list = true;
        let earlier = std::mem::take(&mut top.segments);
        self.pass_on(earlier);
    }

    fn pass_on(&mut self, segments: Vec<Segment>) {
        if is_list(&segments) {
            self.pieces.extend(segments.into_iter().map(|segment| Piece::Whole(vec![segment])));
        } else if !segments.is_empty() {
            self.pieces.push_back(Piece::Whole(segments));
        }
    }
}

/// Whether segments are boards, and not the rows of one.
pub(super) fn is_list(segments: &[Segment]) -> bool {
    let boards =
        segments.iter().filter(|s| s.rows.len() > 1 || is_self_contained(s.cells())).count();
    let (narrowest, widest) = segments
        .iter()
        .map(|s| s.cells().len())
        .fold((usize::MAX, 0), |(low, high), width| (low.min(width), high.max(width)));
    let is_uneven = segments.iter().any(Segment::is_whole)
        || widest > narrowest.saturating_add(1) && widest >= 9;
    2 * boards > segments.len() || (boards > 0 && is_uneven)
}

/// Splits off a leading `name =` or `name:`.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(' ');
    let end = text.char_indices().take(80).find(|&(_, c)| "=:#(,{".contains(simplify(c)));
    let first_word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    match end {
        // `x:1:2` starts with a blank, but `x = ...` with a name.
        Some((end, c))
            if "=:".contains(simplify(c))
                && !first_word.is_empty()
                && (c == '=' || !is_blank_word(first_word)) =>
        {
            (&text[..end], &text[end + c.len_utf8()..])
        }
        _ => ("", text),
    }
}

fn starts_with_key(text: &str) -> bool {
    let mut chars = text.chars().take(256);
    let quote = chars.next();
    chars.any(|c| Some(c) == quote) && chars.find(|c| !c.is_whitespace()) == Some(':')
}

fn is_one_cell(text: &str) -> bool {
    is_blank_word(text)
        || (text.len() <= 3 && (text == "-1" || !text.contains(|c: char| " \t,;/|:-".contains(c))))
}

/// In a list, so many digits are a board and not a tile.
fn is_long_number(text: &str) -> bool {
    text.len() >= 8 && text.trim_end().bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a line, less its brackets, is by itself a sound board of 9 cells or more.
fn is_board(text: &str) -> bool {
    let bare = |c| if "([{}])\"'".contains(c) { ' ' } else { simplify(c) };
    let segment =
        (text.len() < 256).then(|| Segment::parse(&text.chars().map(bare).collect::<String>(), 0));
    segment.flatten().is_some_and(|segment| {
        segment.rows.iter().any(|row| row.cells.contains(&grid::Cell::BLANK))
            && grid::board(&segment.rows, None).is_ok_and(|board| board.size().cells() >= 9)
    })
}
