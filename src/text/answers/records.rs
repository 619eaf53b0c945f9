//! JSON objects and tables, rewritten as the plain text that they stand for.
//!
//! `{"length": 2, "moves": ["R", "D"]}` becomes `length: 2; moves: [R, D]`, and a row or an object
//! with a tile and a direction becomes one step.

use std::ops::Range;

use super::vocabulary::{MARK, Sense, TILE_COLUMN, look_up};
use crate::text::csv::split_line;
use crate::text::json::{Field, Members, list_items, parser};
use crate::text::names::words;

const DEEPEST: usize = 6;
/// After so many values that look like JSON and are not, the rest of a text is left as it is.
const MOST_FAILURES: usize = 20;

/// A part of a text, and what it means.
struct Rewritten {
    span: Range<usize>,
    plain: String,
}

/// One field of an object, or one cell of a row.
struct Named {
    name: String,
    text: String,
}

/// `None` if the text has no JSON and no table.
pub(super) fn as_plain_text(text: &str) -> Option<String> {
    memchr::memchr3(b'{', b'|', b',', text.as_bytes())?;
    let mut plain = String::new();
    let mut copied = 0;
    let mut failures = 0;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let line_start = start;
        start += line.len();
        if line_start < copied {
            continue;
        }
        let rest = &text[line_start..];
        let found = match start_of_json(line) {
            Some(json_start) if failures < MOST_FAILURES => {
                let found = json(rest, json_start);
                failures += usize::from(found.is_none() && line.contains('{'));
                found
            }
            _ if line_start == 0 => csv_record(text).or_else(|| markdown_table(text)),
            _ => markdown_table(rest),
        };
        let Some(found) = found else { continue };
        plain += &text[copied..line_start + found.span.start];
        plain += &found.plain;
        // The lines after it keep their numbers.
        let lost_lines =
            line_ends(&rest[found.span.clone()]).saturating_sub(line_ends(&found.plain));
        plain += &"\n".repeat(lost_lines);
        copied = line_start + found.span.end;
    }
    (copied > 0).then(|| plain + &text[copied..])
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}

/// Where an object, or a list of objects, may start in a line.
fn start_of_json(line: &str) -> Option<usize> {
    match line.find("{\"") {
        Some(brace) => Some(line[..brace].trim_end_matches(['[', ' ']).len()),
        None => line.trim_start().starts_with(['{', '[']).then_some(0),
    }
}

fn json(text: &str, start: usize) -> Option<Rewritten> {
    let text = &text[start..];
    if !text.trim_start_matches(['[', ' ', '\n']).starts_with('{') {
        return None;
    }
    let mut json = parser(text.as_bytes());
    json.next_skip().ok()?;
    let length = json.current_index();
    let field = Field::of_json(text[..length].trim_start().as_bytes());
    Some(Rewritten { span: start..start + length, plain: value(&field, 0) })
}

fn value(field: &Field<'_>, depth: usize) -> String {
    let mut members = Members::default();
    match field.written {
        [b'[', ..] if depth < DEEPEST => {
            let item = |written| value(&Field::of_json(written), depth + 1);
            let items: Vec<String> = list_items(field.written).map(item).collect();
            let has_objects = field.text.contains('{');
            if has_objects { items.join("; ") } else { format!("[{}]", items.join(", ")) }
        }
        [b'{', ..] if depth < DEEPEST && members.read(&mut parser(field.written)).is_ok() => {
            let mut fields = Vec::new();
            for (name, field) in members.names().zip(&members.fields[..members.outer]) {
                fields.push(Named { name, text: value(field, depth + 1) });
            }
            if depth == 0 { whole_answer(fields) } else { part_of_answer(fields) }
        }
        _ => field.text.to_string(),
    }
}

/// A CSV header with one row below it, if that is the whole text.
fn csv_record(text: &str) -> Option<Rewritten> {
    let mut lines = text.split_inclusive('\n');
    let (Some(header), Some(row), None) = (lines.next(), lines.next(), lines.next()) else {
        return None;
    };
    if !header.contains(',') || header.contains([' ', ':']) {
        return None;
    }
    let names = split_line(header, b',');
    if !names.iter().any(|name| is_step_part(name) || is_answer_name(name)) {
        return None;
    }
    Some(Rewritten { span: 0..text.len(), plain: whole_answer(cells(&names, row, b',')) + "\n" })
}

/// The table that starts a text, if it has a column for steps.
fn markdown_table(text: &str) -> Option<Rewritten> {
    if !text.starts_with('|') {
        return None;
    }
    let mut lines = text.split_inclusive('\n');
    let header = lines.next()?;
    let border = lines.next()?;
    if !border.contains("--") || !border.chars().all(|c| "|-: \n".contains(c)) {
        return None;
    }
    let names = split_line(header, b'|');
    if !names.iter().any(|name| name != "#" && is_step_part(name)) {
        return None;
    }
    let mut table = Rewritten { span: 0..header.len() + border.len(), plain: String::new() };
    for row in lines.take_while(|line| line.starts_with('|')) {
        table.span.end += row.len();
        table.plain += &part_of_answer(cells(&names, row, b'|'));
        table.plain.push('\n');
    }
    Some(table)
}

/// An empty cell says nothing, unless it is the path of a solved board.
fn cells(names: &[String], row: &str, delimiter: u8) -> Vec<Named> {
    let mut cells = Vec::new();
    for (name, text) in names.iter().zip(split_line(row, delimiter)) {
        if !text.is_empty() || name == "moves" {
            cells.push(Named { name: name.clone(), text });
        }
    }
    cells
}

fn has_sense(name: &str, sense: Sense) -> bool {
    words(name).any(|word| look_up(&word).senses.has(sense))
}

fn is_all_known(name: &str) -> bool {
    words(name).all(|word| look_up(&word).senses.has(Sense::Known))
}

fn is_tile_name(name: &str) -> bool {
    is_all_known(name) && words(name).any(|word| word == "tile") && !has_sense(name, Sense::Path)
}

fn is_step_part(name: &str) -> bool {
    name == "#" || is_tile_name(name) || (is_all_known(name) && has_sense(name, Sense::Step))
}

fn is_answer_name(name: &str) -> bool {
    name == "solvable"
        || (is_all_known(name) && (has_sense(name, Sense::Path) || has_sense(name, Sense::Length)))
}

impl Named {
    fn is_number(&self) -> bool {
        self.text.parse::<i64>().is_ok()
    }

    /// For a field with the name of an answer: whether it says more than a length.
    fn is_path_or_unsolvable(&self) -> bool {
        if self.name == "solvable" { self.text == "false" } else { !self.is_number() }
    }
}

/// A clause for each field. The label "answer" would be a mark of its own.
fn clauses(fields: &[Named]) -> String {
    let clause = |field: &Named| {
        format!("{}: {}; ", field.name.replace("answer", "output"), field.text.trim())
    };
    fields.iter().map(clause).collect()
}

/// If there is a path under a known name, the fields with other names come first and a mark follows them.
fn whole_answer(fields: Vec<Named>) -> String {
    let (answer, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|field| is_answer_name(&field.name));
    let mark = if answer.iter().any(Named::is_path_or_unsolvable) { MARK } else { "" };
    format!("; {}{mark}; {}", clauses(&others), clauses(&answer))
}

/// The fields of a step become one clause: its number, then its tile, then its direction.
fn part_of_answer(fields: Vec<Named>) -> String {
    let (mut step, mut others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|field| is_step_part(&field.name));
    step.sort_by_key(|field| (!field.is_number(), is_tile_name(&field.name)));
    let mut clause = String::new();
    for field in &step {
        let text = &field.text;
        clause += &if !field.is_number() {
            format!("{text} ")
        } else if is_tile_name(&field.name) {
            format!("{TILE_COLUMN}{text} ")
        } else {
            format!("step {text}: ")
        };
    }
    others.sort_by_key(|field| is_answer_name(&field.name));
    format!("{clause}; {}", clauses(&others))
}
