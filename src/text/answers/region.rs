//! The text without its wrapping. Line ends stay, so that a message can name a line.

use std::borrow::Cow;

use super::dialect::Dialect;
use super::records;
use crate::text::characters::simplified;

/// Stands where an `<answer>` tag, a `\boxed{}` or a JSON answer began.
pub(super) const MARK: char = '\u{1}';

/// The LaTeX and Markdown that are understood, and what each means. A longer one comes first.
const MARKUP: [(&str, &str); 26] = [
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
    ("$", ""),
    ("**", ""),
    ("```", "\u{2}"),
    ("`", ""),
    ("\u{2}", "```"),
    // `solve` says this of a path that need not be shortest. It does not deny the path.
    (" (not proved shortest)", ""),
];

/// `None` if the pattern matches nothing.
pub(super) fn region<'t>(text: &'t str, dialect: &Dialect) -> Option<Cow<'t, str>> {
    let mut text = Cow::Borrowed(text);
    if text.contains('\u{1b}') {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    for (old, new) in [("\r\n", "\n"), ("\r", "\n")] {
        replace(&mut text, old, new);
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
    mark_tags(&mut text);
    for (old, new) in MARKUP {
        replace(&mut text, old, new);
    }
    Some(text)
}

fn replace(text: &mut Cow<'_, str>, old: &str, new: &str) {
    if text.contains(old) {
        *text = text.replace(old, new).into();
    }
}

/// Keeps only the line ends of a model's thinking. Of thinking that never ends, the tag stays.
fn drop_thinking(text: &mut Cow<'_, str>) {
    let (thinking, rest) = match (text.rfind("<think>"), text.rfind("</think>")) {
        (Some(open), close) if close.is_none_or(|close| close < open) => (&text[..open], "<think>"),
        (_, Some(close)) => (&text[..close], &text[close + "</think>".len()..]),
        _ => return,
    };
    let rest = if rest.trim().is_empty() { "</think>" } else { rest };
    *text = ("\n".repeat(thinking.matches('\n').count()) + rest).into();
}

/// Puts a mark in place of the last tag or box that is closed, and a clause's end after its contents.
fn mark_tags(text: &mut Cow<'_, str>) {
    let lower = text.to_ascii_lowercase();
    let tag = |(open, close): (&str, &str)| {
        let start = lower.rfind(open)?;
        let inside = start + open.len();
        let length = if close == "}" {
            closing_brace(&lower[inside..])
        } else {
            lower[inside..].find(close)
        }?;
        Some((start, inside..inside + length, inside + length + close.len()))
    };
    let tags = [("<answer>", "</answer>"), ("<solution>", "</solution>"), ("\\boxed{", "}")];
    if let Some((start, inside, end)) = tags.into_iter().filter_map(tag).max_by_key(|tag| tag.0) {
        // A box may stand inside a tag.
        let after = text[end..].replacen("</answer>", "", 1).replacen("</solution>", "", 1);
        let is_continued = after
            .trim_start_matches(['$', ' '])
            .starts_with(|c: char| c.is_alphanumeric() || "^*x(".contains(c));
        let border = if is_continued { " " } else { ";" };
        *text = format!("{};{MARK};{}{border}{after}", &text[..start], &text[inside]).into();
    }
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })
}
