//! Numbers, quotations, bars and aligned tables for people.

use crate::Board;
use crate::text::{ColumnsUsed, Notation};

/// `181,440`
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 move`, `31 moves`
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let plural = if count == 1 { "" } else { "s" };
    [&grouped(count), " ", noun, plural].concat()
}

/// `363 KB`
pub fn bytes(bytes: f64) -> String {
    scaled(bytes, &["B", "KB", "MB", "GB"])
}

/// `1.2 ms`
pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, &["ns", "us", "ms", "s"])
}

fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => scaled(value / 1000.0, larger),
        _ => format!("{value:.*} {}", usize::from(value < 9.95 && value.fract() != 0.0), units[0]),
    }
}

/// A bar of `share` times `width`. Anything above nothing shows.
pub fn bar(share: f64, width: usize) -> String {
    "#".repeat((share.clamp(0.0, 1.0) * width as f64).ceil() as usize)
}

/// Lines up columns. `alignment` has an `l` or an `r` for each.
pub fn table(
    alignment: &str,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let header = header.iter().map(ToString::to_string).collect();
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let mut widths = vec![0; alignment.len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in &rows {
        let mut line = String::new();
        for ((cell, &width), side) in row.iter().zip(&widths).zip(alignment.chars()) {
            line += &if side == 'l' {
                format!("{cell:<width$}  ")
            } else {
                format!("{cell:>width$}  ")
            };
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// Somebody else's text, made safe for one line of a terminal.
pub fn printable(text: &str) -> String {
    if is_plain_ascii(text) {
        return text.into();
    }
    // These turn the text after them around.
    let is_steering = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || is_steering(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// The same in quotes, with the middle of a long text left out.
pub fn quoted(text: &str) -> String {
    const ENDS: usize = 48;
    let head = text.floor_char_boundary(ENDS);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(ENDS));
    if tail > head + " ... ".len() {
        format!("\"{} ... {}\"", printable(&text[..head]), printable(&text[tail..]))
    } else {
        ["\"", &printable(text), "\""].concat()
    }
}

/// Somebody's line of code, made safe for a terminal. Its tabs stay, so that it can be pasted.
pub fn pasteable(line: &str) -> String {
    line.split('\t').map(printable).collect::<Vec<_>>().join("\t")
}

/// `, after "..."`, with the last line that a program printed; empty if there is none. Its errors come
/// first, apart from a Java stack trace.
pub fn last_words(errors: &str, output: &str) -> String {
    let line = last_line(errors).or(last_line(output));
    line.map_or(String::new(), |line| format!(", after {}", quoted(line)))
}

fn last_line(text: &str) -> Option<&str> {
    text.trim().lines().rfind(|line| !line.starts_with("\tat "))
}

/// What the letters or numbers of a path mean.
pub fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "U, D, L and R mean that the blank moves up, down, left or right.",
        Notation::Tile => "U, D, L and R mean that a tile moves up, down, left or right.",
        Notation::Numbers => "Each number is the tile that slides into the blank.",
    }
}

/// A warning if a draw has no board at some depths; `None` if it has one at each.
pub fn empty_depths(levels: &[(u32, Vec<Board>)]) -> Option<String> {
    let empty = levels.iter().filter(|(_, boards)| boards.is_empty());
    let depths: Vec<String> = empty.map(|(depth, _)| depth.to_string()).collect();
    let noun = match depths.len() {
        0 => return None,
        1 => "depth",
        _ => "depths",
    };
    Some(format!(
        "there is no board at {noun} {}, because all of those are excluded",
        depths.join(", ")
    ))
}

/// A line that names the columns which were read; empty if there were none.
pub fn columns_used(used: &ColumnsUsed) -> String {
    let roles = [
        ("board", &used.board),
        ("goal", &used.goal),
        ("answer", &used.answer),
        ("value", &used.value),
    ];
    let mut parts = Vec::new();
    for (role, names) in roles {
        if !names.is_empty() {
            let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
            parts.push(format!("{} for the {role}", names.join(" or ")));
        }
    }
    if parts.is_empty() { String::new() } else { format!("Columns: {}\n", parts.join(", ")) }
}
