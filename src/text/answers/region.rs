//! The part of a reply that is marked as its answer.

use std::borrow::Cow;
use std::ops::Range;

/// The text without what a model has marked as its thinking. A block may lack either of its tags.
pub(super) fn without_thoughts(text: Cow<'_, str>) -> Cow<'_, str> {
    let tags = tags(&text, &["think", "thinking"]);
    if tags.is_empty() {
        return text;
    }
    let (mut kept, mut from) = (String::new(), Some(0));
    for (span, opens) in tags {
        match (opens, from) {
            (true, Some(start)) => kept.push_str(&text[start..span.start]),
            (false, Some(_)) => kept.clear(),
            _ => {}
        }
        from = (!opens).then_some(span.end);
    }
    kept.push_str(from.map_or("", |start| &text[start..]));
    // Thinking alone is no answer, not even on a solved board.
    if kept.trim().is_empty() { "(only thinking)".into() } else { kept.into() }
}

/// The places of some tags, each with whether it opens.
fn tags(text: &str, names: &[&str]) -> Vec<(Range<usize>, bool)> {
    let tag = |(start, _)| {
        let rest: &str = &text[start + 1..];
        let name = rest.strip_prefix('/').unwrap_or(rest);
        let is_named = |wanted: &&&str| {
            name.get(..wanted.len()).is_some_and(|name| name.eq_ignore_ascii_case(wanted))
                && name[wanted.len()..].starts_with('>')
        };
        let end = text.len() - name.len() + names.iter().find(is_named)?.len() + 1;
        Some((start..end, name.len() == rest.len()))
    };
    text.match_indices('<').filter_map(tag).collect()
}

/// The last marked answer. `is_answer` tells whether some text starts with one.
pub(super) fn marked(text: &str, is_answer: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let enclosed = [tagged(text), boxed(text)].into_iter().flatten().max_by_key(|span| span.start);
    let introduced = [hashed(text, &is_answer), labelled(text, &is_answer)]
        .into_iter()
        .flatten()
        .max_by_key(|span| span.start);
    match (enclosed, introduced) {
        // A label inside a tag ends with it.
        (Some(outer), Some(inner)) if outer.contains(&inner.start) => {
            Some(inner.start..inner.end.min(outer.end))
        }
        (enclosed, introduced) => {
            enclosed.into_iter().chain(introduced).max_by_key(|span| span.start)
        }
    }
}

fn tagged(text: &str) -> Option<Range<usize>> {
    let tags = tags(text, &["answer", "solution"]);
    let last = tags.iter().rposition(|tag| tag.1)?;
    Some(tags[last].0.end..tags.get(last + 1).map_or(text.len(), |close| close.0.start))
}

fn boxed(text: &str) -> Option<Range<usize>> {
    let (start, mut depth) = (text.rfind("\\boxed{")? + "\\boxed{".len(), 1);
    let length = text[start..].bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(start..length.map_or(text.len(), |length| start + length))
}

/// `#### RD`, which is not a Markdown heading.
fn hashed(text: &str, is_answer: &impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let start = text.rfind("####")? + "####".len();
    let line = text[start..].lines().next()?;
    let is_heading =
        line.trim_start().split_once(". ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    // Moves may go on in the next line.
    let end = if line.contains(char::is_alphabetic) {
        paragraph_end(text, start)
    } else {
        start + line.len()
    };
    (is_answer(line) && !is_heading).then_some(start..end)
}

/// An "answer" label, with its paragraph.
fn labelled(text: &str, is_answer: &impl Fn(&str) -> bool) -> Option<Range<usize>> {
    const WRAPPING: [char; 6] = ['*', '"', '\'', '_', ' ', '}'];
    let lower = text.to_ascii_lowercase();
    let after_label = |(at, word): (usize, &str)| {
        let rest = text[at + word.len()..].trim_start_matches(WRAPPING);
        let is_heading = || {
            let before = lower[..at].trim_end_matches(WRAPPING);
            let before = before.strip_suffix("final").unwrap_or(before).trim_end_matches(WRAPPING);
            rest.starts_with('\n') && (before.is_empty() || before.ends_with(['\n', '#']))
        };
        let value = match rest.strip_prefix("is") {
            _ if lower[..at].ends_with(|c: char| c.is_alphanumeric()) => None,
            Some(value) if value.starts_with(':') => Some(&value[1..]),
            Some(value) => {
                Some(value).filter(|value| is_answer(&value[..value.floor_char_boundary(80)]))
            }
            None => rest.strip_prefix([':', '=']).or_else(|| is_heading().then_some(rest)),
        };
        value.map(|value| text.len() - value.len())
    };
    let start = lower.rmatch_indices("answer").find_map(after_label)?;
    Some(start..paragraph_end(text, start))
}

/// Where the first paragraph from `start` ends. Later ones that start as it does are more of a list.
fn paragraph_end(text: &str, start: usize) -> usize {
    let (mut end, mut opening, mut is_after_gap) = (start, None, false);
    for line in text[start..].split_inclusive('\n') {
        let content = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c.is_ascii());
        let first_word = content.split(|c: char| !c.is_alphabetic()).next();
        if line.trim().is_empty() {
            is_after_gap = opening.is_some();
        } else if !content.is_empty() && !line.starts_with("```") {
            if is_after_gap && opening != first_word {
                break;
            }
            (opening, is_after_gap) = (opening.or(first_word), false);
        }
        end += line.len();
    }
    end
}

/// A CSV header with rows under it, as lines of `name: value`.
pub(super) fn as_labelled(text: &str) -> Option<String> {
    let (header, _) = text.split_once('\n')?;
    let names: Vec<_> = header.split(',').collect();
    let is_name = |name: &&str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
    };
    if !names.iter().all(is_name)
        || !names.iter().any(|name| ["moves", "path", "length"].contains(name))
    {
        return None;
    }
    let mut lines = String::new();
    for row in csv::Reader::from_reader(text.as_bytes()).records() {
        let row = row.ok().filter(|_| names.len() > 1)?;
        let filled =
            names.iter().zip(&row).filter(|(name, value)| !value.is_empty() || **name == "moves");
        lines.extend(filled.map(|(name, value)| format!("{name}: {value};\n")));
    }
    Some(lines).filter(|lines| !lines.is_empty())
}
