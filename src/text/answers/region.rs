//! The text without its wrapping. Line ends stay, so that a message can name a line.

use std::borrow::Cow;
use std::ops::Range;

use super::dialect::Dialect;
use super::records;
use super::vocabulary::MARK;
use crate::text::characters::simplified;

/// The LaTeX that is understood, and what each command means. A longer one comes first.
const LATEX: [(&str, &str); 20] = [
    ("\\longrightarrow", "→"),
    ("\\rightarrow", "→"),
    ("\\Rightarrow", "→"),
    ("\\leftarrow", "←"),
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\textbf{", "{"),
    ("\\texttt{", "{"),
    ("\\text{", "{"),
    ("\\mathrm{", "{"),
    ("\\mathbf{", "{"),
    ("\\quad", " "),
    ("\\to ", "→ "),
    ("\\,", " "),
    ("\\;", " "),
    ("\\ ", " "),
    ("\\[", " "),
    ("\\]", " "),
    ("\\(", " "),
    ("\\)", " "),
];

/// Emphasis goes, but the fence of a code block stays.
const MARKDOWN: [(&str, &str); 5] =
    [("$", ""), ("**", ""), ("```", "\u{2}"), ("`", ""), ("\u{2}", "```")];

/// `solve` says this of a path that need not be shortest. It does not deny the path.
const NOT_PROVED: &str = " (not proved shortest)";

/// The start and the end of what may stand around an answer.
const TAGS: [(&str, &str); 3] =
    [("<answer>", "</answer>"), ("<solution>", "</solution>"), ("\\boxed{", "}")];

/// `None` if the pattern matches nothing.
pub(super) fn region<'t>(text: &'t str, dialect: &Dialect) -> Option<Cow<'t, str>> {
    let mut text = Cow::Borrowed(text);
    if text.contains('\u{1b}') {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    match &dialect.pattern {
        Some(pattern) => text = pattern.pick(&text)?.into(),
        None => drop_thinking(&mut text),
    }
    if let Some(plain) = records::as_plain_text(&text) {
        text = plain.into();
    }
    if !text.is_ascii() {
        text = simplified(&text).into_owned().into();
    }
    mark_last_tag(&mut text);
    if text.contains('\\') {
        replace(&mut text, &LATEX);
    }
    if memchr::memchr3(b'$', b'*', b'`', text.as_bytes()).is_some() {
        replace(&mut text, &MARKDOWN);
    }
    if text.contains('(') {
        replace(&mut text, &[(NOT_PROVED, "")]);
    }
    Some(text)
}

fn replace(text: &mut Cow<'_, str>, changes: &[(&str, &str)]) {
    for (old, new) in changes {
        if text.contains(old) {
            *text = text.replace(old, new).into();
        }
    }
}

/// Keeps only the line ends of a model's thinking. Of thinking that never ends, the tag stays.
fn drop_thinking(text: &mut Cow<'_, str>) {
    const OPEN: &str = "<think>";
    const CLOSE: &str = "</think>";
    if !text.contains("think>") {
        return;
    }
    let (thinking, rest) = match (text.rfind(OPEN), text.rfind(CLOSE)) {
        (Some(open), close) if close.is_none_or(|close| close < open) => (&text[..open], OPEN),
        (_, Some(close)) => (&text[..close], &text[close + CLOSE.len()..]),
        _ => return,
    };
    // An empty text would be a path of no moves.
    let rest = if rest.trim().is_empty() { CLOSE } else { rest };
    *text = ("\n".repeat(thinking.matches('\n').count()) + rest).into();
}

/// A tag or a box that is closed.
struct Tag {
    whole: Range<usize>,
    contents: Range<usize>,
}

/// Puts a mark in place of the last tag or box, and a clause's end after its contents.
fn mark_last_tag(text: &mut Cow<'_, str>) {
    let Some(tag) = last_tag(text) else { return };
    let mut after = Cow::Borrowed(&text[tag.whole.end..]);
    // A box may stand inside a tag.
    for close in ["</answer>", "</solution>"] {
        if after.contains(close) {
            after = after.replacen(close, "", 1).into();
        }
    }
    // What touches the tag may be part of the answer, as in `\boxed{RD}^2`.
    let next = after.trim_start_matches(['$', ' ']);
    let is_continued = next.starts_with(|c: char| c.is_alphanumeric() || "^*x(".contains(c));
    let border = if is_continued { " " } else { ";" };
    let before = &text[..tag.whole.start];
    *text = [before, ";", MARK, ";", &text[tag.contents], border, &after].concat().into();
}

fn last_tag(text: &str) -> Option<Tag> {
    // Only the last start of each kind is tried, so that many which never end take no long time.
    let mut is_tried = [false; TAGS.len()];
    for start in memchr::memrchr2_iter(b'<', b'\\', text.as_bytes()) {
        for (kind, (open, close)) in TAGS.into_iter().enumerate() {
            if is_tried[kind] || !starts_with(&text[start..], open) {
                continue;
            }
            is_tried[kind] = true;
            let inside = start + open.len();
            let rest = &text[inside..];
            let length = if close == "}" { closing_brace(rest) } else { find_tag(rest, close) };
            if let Some(length) = length {
                let contents = inside..inside + length;
                return Some(Tag { whole: start..contents.end + close.len(), contents });
            }
        }
    }
    None
}

/// Case does not count in a tag.
fn starts_with(text: &str, tag: &str) -> bool {
    text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
}

fn find_tag(text: &str, tag: &str) -> Option<usize> {
    memchr::memchr_iter(b'<', text.as_bytes()).find(|&start| starts_with(&text[start..], tag))
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })
}
