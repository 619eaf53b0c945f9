//! Numbers, quotations, bars and aligned tables for people.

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
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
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
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let columns: Vec<_> =
        alignment.chars().enumerate().map(|(column, side)| (width(column), side)).collect();
    let cell = |(text, &(width, side)): (&String, _)| {
        if side == 'l' { format!("{text:<width$}") } else { format!("{text:>width$}") }
    };
    let line = |row: &Vec<String>| {
        row.iter().zip(&columns).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Somebody else's text, made safe for one line of a terminal.
pub fn printable(text: &str) -> String {
    // These turn the text after them around.
    let is_steering = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c.is_control() || is_steering(c) {
                c.escape_default().collect()
            } else {
                String::from(c)
            }
        })
        .collect()
}

/// The same in quotes, with the middle of a long text left out.
pub fn quoted(text: &str) -> String {
    const ENDS: usize = 48;
    let (head, tail) =
        (text.floor_char_boundary(ENDS), text.ceil_char_boundary(text.len().saturating_sub(ENDS)));
    if tail > head + " ... ".len() {
        format!("\"{} ... {}\"", printable(&text[..head]), printable(&text[tail..]))
    } else {
        format!("\"{}\"", printable(text))
    }
}

/// Somebody's line of code, made safe for a terminal. Its tabs stay, so that it can be pasted.
pub fn pasteable(line: &str) -> String {
    line.split('\t').map(printable).collect::<Vec<_>>().join("\t")
}

/// `, after "..."`, with the last line that a program printed; empty if there is none. Its errors come
/// first, apart from a Java stack trace.
pub fn last_words(errors: &str, output: &str) -> String {
    let last_line =
        |text: &str| text.trim().lines().rfind(|line| !line.starts_with("\tat ")).map(quoted);
    last_line(errors)
        .or_else(|| last_line(output))
        .map_or(String::new(), |line| format!(", after {line}"))
}

/// What the letters or numbers of a path mean.
pub fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "U, D, L and R mean that the blank moves up, down, left or right.",
        Notation::Tile => "U, D, L and R mean that a tile moves up, down, left or right.",
        Notation::Numbers => "Each number is the tile that slides into the blank.",
    }
}

/// A line that names the columns which were read; empty if there were none.
pub fn columns_used(used: &ColumnsUsed) -> String {
    let roles = [
        ("board", &used.board),
        ("goal", &used.goal),
        ("answer", &used.answer),
        ("value", &used.value),
    ];
    let part = |(role, names): (&str, &Vec<String>)| {
        names
            .iter()
            .map(|name| quoted(name))
            .reduce(|all, name| all + " or " + &name)
            .map(|names| format!("{names} for the {role}"))
    };
    roles
        .into_iter()
        .filter_map(part)
        .reduce(|all, part| all + ", " + &part)
        .map_or(String::new(), |all| format!("Columns: {all}\n"))
}
