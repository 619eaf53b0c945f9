//! JSON objects and tables, rewritten as the plain text that they stand for.
//!
//! `{"length": 2, "moves": ["R", "D"]}` becomes `length: 2; moves: [R, D]`, and a row or an object
//! with a tile and a direction becomes the step `slide 5 left`.

use super::region::MARK;
use super::vocabulary::{Sense, look_up};
use crate::text::files::split_line;
use crate::text::json::{Field, Members, list_items, parser};
use crate::text::names::words;

const DEEPEST: usize = 6;
/// After so many values that look like JSON and are not, the rest of a text is left as it is.
const MOST_FAILURES: usize = 20;

/// `None` if the text has no JSON and no table.
pub(super) fn as_plain_text(text: &str) -> Option<String> {
    let (mut plain, mut copied, mut failures) = (String::new(), 0, 0);
    let starts =
        [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
    for start in starts {
        let Some(rest) = text.get(start..).filter(|_| start >= copied) else { continue };
        let line = rest.split('\n').next().unwrap_or_default();
        let found = match line.find("{\"").or(line.trim().starts_with(['{', '[']).then_some(0)) {
            Some(brace) if failures < MOST_FAILURES => {
                let before = line[..brace].trim_end_matches(['[', ' ']).len();
                let found =
                    json(&rest[before..]).map(|(length, own)| (before..before + length, own));
                failures += usize::from(found.is_none() && line.contains('{'));
                found
            }
            _ => table(rest, start == 0).map(|(length, own)| (0..length, own)),
        };
        if let Some((span, own)) = found {
            let missing_lines =
                rest[span.clone()].matches('\n').count().saturating_sub(own.matches('\n').count());
            plain.extend([&text[copied..start + span.start], &own, &"\n".repeat(missing_lines)]);
            copied = start + span.end;
        }
    }
    (copied > 0).then(|| plain + &text[copied..])
}

/// The length and the meaning of the object, or list of objects, that starts a text.
fn json(text: &str) -> Option<(usize, String)> {
    let is_object = text.trim_start_matches(['[', ' ', '\n']).starts_with('{');
    let mut json = parser(text.as_bytes());
    is_object.then(|| json.next_skip().ok())??;
    let written = text[..json.current_index()].trim_start();
    Some((json.current_index(), value(&Field::of_json(written.as_bytes()), 0)))
}

fn value(field: &Field<'_>, depth: usize) -> String {
    let mut members = Members::default();
    match field.written {
        [b'[', ..] if depth < DEEPEST => {
            let items: Vec<_> = list_items(field.written)
                .map(|item| value(&Field::of_json(item), depth + 1))
                .collect();
            if field.text.contains('{') {
                items.join("; ")
            } else {
                format!("[{}]", items.join(", "))
            }
        }
        [b'{', ..] if depth < DEEPEST && members.read(&mut parser(field.written)).is_ok() => {
            let values =
                members.fields[..members.outer].iter().map(|field| value(field, depth + 1));
            record(members.names().zip(values).collect(), depth == 0)
        }
        _ => field.text.to_string(),
    }
}

/// The length and the meaning of a Markdown table that starts a text. A CSV header with one row
/// below it counts too, if that is the whole text.
fn table(text: &str, may_be_csv: bool) -> Option<(usize, String)> {
    let mut lines = text.split_inclusive('\n');
    let (header, second) = (lines.next()?, lines.next()?);
    let is_markdown = header.starts_with('|')
        && second.contains("--")
        && second.chars().all(|c| "|-: \n".contains(c));
    let is_csv = may_be_csv
        && header.contains(',')
        && !header.contains([' ', ':'])
        && lines.clone().next().is_none();
    let names =
        (is_markdown || is_csv).then(|| split_line(header, if is_csv { b',' } else { b'|' }))?;
    let is_known = |name: &String| is_step_part(name) || (is_csv && is_answer_name(name));
    names.iter().any(is_known).then_some(())?;
    let rows: Vec<&str> = if is_csv {
        vec![second]
    } else {
        lines.take_while(|line| line.starts_with('|')).collect()
    };
    let row = |line: &&str| {
        let cells = names.iter().cloned().zip(split_line(line, if is_csv { b',' } else { b'|' }));
        record(cells.filter(|(name, cell)| !cell.is_empty() || name == "moves").collect(), is_csv)
            + "\n"
    };
    let length = header.len()
        + if is_csv { 0 } else { second.len() }
        + rows.iter().map(|row| row.len()).sum::<usize>();
    Some((length, rows.iter().map(row).collect()))
}

fn has_sense(name: &str, sense: Sense) -> bool {
    words(name).any(|word| look_up(&word).1.has(sense))
}

fn is_all_known(name: &str) -> bool {
    words(name).all(|word| look_up(&word).1.has(Sense::Known))
}

fn is_tile_name(name: &str) -> bool {
    is_all_known(name) && words(name).any(|word| word == "tile") && !has_sense(name, Sense::Path)
}

fn is_step_part(name: &str) -> bool {
    is_tile_name(name) || (is_all_known(name) && has_sense(name, Sense::Step))
}

fn is_answer_name(name: &str) -> bool {
    name == "solvable"
        || (is_all_known(name) && (has_sense(name, Sense::Path) || has_sense(name, Sense::Length)))
}

/// A clause for each field. The fields of a step become one clause. If a whole answer has a path under
/// a known name, the fields with other names come first and a mark follows them.
fn record(fields: Vec<(String, String)>, is_whole_answer: bool) -> String {
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    let (mut step, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|field| !is_whole_answer && is_step_part(&field.0));
    // Its number, then its tile, then its direction.
    step.sort_by_key(|(name, text)| (!is_number(text), is_tile_name(name)));
    let step_part = |(name, text): &(String, String)| match is_number(text) {
        true if is_tile_name(name) => format!("slide {text}"),
        true => format!("step {text}:"),
        false => text.clone(),
    };
    let step = step.iter().map(step_part).collect::<Vec<_>>().join(" ");
    let (answer, rest): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|field| is_answer_name(&field.0));
    let is_path = |(name, text): &(String, String)| {
        if name == "solvable" { text == "false" } else { !is_number(text) }
    };
    let mark = (is_whole_answer && answer.iter().any(is_path)).then(|| MARK.into());
    let clause = |(name, text): (String, String)| {
        format!("{}: {}", name.replace("answer", "output"), text.trim())
    };
    let clauses = Some(step)
        .into_iter()
        .chain(rest.into_iter().map(clause))
        .chain(mark)
        .chain(answer.into_iter().map(clause));
    clauses.map(|clause| clause + "; ").collect()
}
