//! The fast path for the usual ways to write a valid board of up to 16 cells on one line, or a 3x3
//! grid. Whatever it accepts, the general rules would read the same.

use crate::puzzle::{Board, Size};

/// A board at the start of some lines, and how much of them it takes.
pub(in crate::text) struct Found {
    pub(in crate::text) board: Board,
    pub(in crate::text) bytes: usize,
    pub(in crate::text) lines: u64,
}

/// `size` is the size that a board on one line must have.
#[inline(always)]
pub(in crate::text) fn at_start(text: &[u8], size: Option<Size>) -> Option<Found> {
    // The two commonest lengths spare a search for the line's end.
    if size.is_none_or(|size| size == Size::EIGHT_PUZZLE) {
        if let Some((line, [b'\n', ..])) = text.split_first_chunk()
            && let Some(board) = spaced_digits(line)
        {
            return Some(Found { board, bytes: line.len() + 1, lines: 1 });
        }
        if let Some((line, [b'\n', ..])) = text.split_first_chunk()
            && let Some(board) = nine_digits(line)
        {
            return Some(Found { board, bytes: line.len() + 1, lines: 1 });
        }
    }
    other_form_at_start(text, size)
}

#[inline(never)]
fn other_form_at_start(text: &[u8], size: Option<Size>) -> Option<Found> {
    let end = memchr::memchr(b'\n', text)?;
    match board(&text[..end], size) {
        Some(board) => Some(Found { board, bytes: end + 1, lines: 1 }),
        None => grid(text),
    }
}

/// The board that fills a line.
#[inline]
pub(in crate::text) fn board(line: &[u8], size: Option<Size>) -> Option<Board> {
    if size.is_none_or(|size| size == Size::EIGHT_PUZZLE) {
        if let Ok(Some(board)) = line.try_into().map(spaced_digits) {
            return Some(board);
        }
        if let Ok(Some(board)) = line.try_into().map(nine_digits) {
            return Some(board);
        }
        if let Ok(Some(board)) = line.try_into().map(listed_digits) {
            return Some(board);
        }
    }
    numbers(line, size)
}

/// A 3x3 grid. An empty line or a row of the next grid must show that it has ended.
fn grid(text: &[u8]) -> Option<Found> {
    let (top, rest) = row(text)?;
    let (middle, rest) = row(rest)?;
    let (bottom, rest) = row(rest)?;
    let board = nine_digits([top, middle, bottom].as_flattened().try_into().ok()?)?;
    let bytes = text.len() - rest.len();
    if rest.starts_with(b"\n") {
        return Some(Found { board, bytes: bytes + 1, lines: 4 });
    }
    row(rest).is_some().then_some(Found { board, bytes, lines: 3 })
}

/// The digits of a row, and the lines after it.
#[inline]
fn row(text: &[u8]) -> Option<([u8; 3], &[u8])> {
    let (digits, rest) = match *text {
        [a, b' ', b, b' ', c, b'\n', ref rest @ ..]
        | [a, b',', b, b',', c, b'\n', ref rest @ ..]
        | [a, b, c, b'\n', ref rest @ ..] => ([a, b, c], rest),
        _ => return None,
    };
    digits.iter().all(|digit| (b'0'..=b'8').contains(digit)).then_some((digits, rest))
}

/// `1 2 3/4 5 6/7 8 0`, or the same with only spaces or only commas.
#[inline(always)]
fn spaced_digits(line: &[u8; 17]) -> Option<Board> {
    let gaps: [u8; 8] = std::array::from_fn(|gap| line[2 * gap + 1]);
    if ![*b"  /  /  ", *b"        ", *b",,,,,,,,"].contains(&gaps) {
        return None;
    }
    nine_digits(&std::array::from_fn(|cell| line[2 * cell]))
}

/// `[1, 2, 3, 4, 5, 6, 7, 8, 0]`, as Python writes a list.
#[inline(always)]
fn listed_digits(line: &[u8; 27]) -> Option<Board> {
    let has_gap = |gap: usize| line[3 * gap + 2..3 * gap + 4] == *b", ";
    if line[0] != b'[' || line[26] != b']' || !(0..8).all(has_gap) {
        return None;
    }
    nine_digits(&std::array::from_fn(|cell| line[3 * cell + 1]))
}

#[inline(always)]
fn nine_digits(digits: &[u8; 9]) -> Option<Board> {
    Board::if_valid_and_inline(Size::EIGHT_PUZZLE, &digits.map(|digit| digit.wrapping_sub(b'0')))
}

/// Numbers with one kind of separator, perhaps in brackets, and with `/` or `], [` between rows.
fn numbers(line: &[u8], size: Option<Size>) -> Option<Board> {
    let (mut rest, is_nested) = match line {
        [b'[', b'[', inside @ .., b']', b']'] => (inside, true),
        [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] => (inside, false),
        _ => (line, false),
    };
    let separator = *rest.iter().take(3).find(|&&byte| byte == b' ' || byte == b',')?;
    let mut tiles = [0; Board::INLINE];
    let mut cells = 0;
    // The rows that have ended, and their width.
    let mut rows = 0;
    let mut cols = 0;
    loop {
        let (tile, after_tile) = match rest {
            [b'1', units @ b'0'..=b'5', rest @ ..] => (units - b'0' + 10, rest),
            [units @ b'0'..=b'9', rest @ ..] => (units - b'0', rest),
            _ => return None,
        };
        *tiles.get_mut(cells)? = tile;
        cells += 1;
        let (ends_row, after_gap) = match after_tile {
            [b',', b' ', rest @ ..] if separator == b',' => (false, rest),
            [byte, rest @ ..] if *byte == separator => (false, rest),
            [b'/', rest @ ..] if !is_nested => (true, rest),
            [b']', b',', b' ', b'[', rest @ ..] | [b']', b',', b'[', rest @ ..] if is_nested => {
                (true, rest)
            }
            [] => break,
            _ => return None,
        };
        rest = after_gap;
        if ends_row {
            rows += 1;
            if rows == 1 {
                cols = cells;
            }
            if cells != rows * cols {
                return None;
            }
        }
    }
    let found = match (rows, size) {
        (0, Some(size)) => size,
        // A shorter flat list may be the first row of a grid.
        (0, None) if cells >= 9 => Size::square(cells)?,
        (0, None) => return None,
        _ => Size::new(rows + 1, cols).ok()?,
    };
    if size.is_some_and(|size| size != found) {
        return None;
    }
    Board::if_valid_and_inline(found, &tiles[..cells])
}
