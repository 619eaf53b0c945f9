//! The fast path for the usual ways to write a valid board of up to 16 cells on one line, or a 3x3
//! grid. Whatever it accepts, the general rules would read the same.

use crate::puzzle::{Board, Size};

#[inline]
pub(in crate::text) fn board(line: &[u8], size: Option<Size>) -> Option<Board> {
    let digits: Option<[u8; 9]> = match line.len() {
        9 => line.try_into().ok(),
        17 => match std::array::from_fn(|gap| line[2 * gap + 1]) {
            gaps if [*b"        ", *b",,,,,,,,", *b"  /  /  "].contains(&gaps) => {
                Some(std::array::from_fn(|cell| line[2 * cell]))
            }
            _ => None,
        },
        _ => None,
    };
    let eight_puzzle = digits.filter(|_| size.is_none_or(|size| size == Size::EIGHT_PUZZLE));
    eight_puzzle.and_then(nine_digits).or_else(|| numbers(line, size))
}

/// The 3x3 grid at the start of some lines, with the bytes and the lines that it takes. An empty line
/// or a row of the next grid must show that it has ended.
#[inline]
pub(in crate::text) fn grid(text: &[u8]) -> Option<(Board, usize, u64)> {
    let (top, rest) = row(text)?;
    let (middle, rest) = row(rest)?;
    let (bottom, rest) = row(rest)?;
    let (rest, lines) = match after_line_end(rest) {
        Some(rest) => (rest, 4),
        None => row(rest).map(|_| (rest, 3))?,
    };
    let board = nine_digits([top, middle, bottom].as_flattened().try_into().ok()?)?;
    Some((board, text.len() - rest.len(), lines))
}

#[inline]
fn row(text: &[u8]) -> Option<([u8; 3], &[u8])> {
    let (digits, rest) = match *text {
        [a, b' ', b, b' ', c, ref rest @ ..] | [a, b',', b, b',', c, ref rest @ ..] => {
            ([a, b, c], rest)
        }
        [a, b, c, ref rest @ ..] => ([a, b, c], rest),
        _ => return None,
    };
    let are_tiles = digits.iter().all(|digit| (b'0'..=b'8').contains(digit));
    Some((digits, after_line_end(rest).filter(|_| are_tiles)?))
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n")
}

#[inline]
fn nine_digits(digits: [u8; 9]) -> Option<Board> {
    const EACH_ONCE: u32 = (1 << 9) - 1;
    let (mut tiles, mut seen, mut blank) = ([0; Board::INLINE], 0u32, 0);
    for (cell, digit) in digits.into_iter().enumerate() {
        tiles[cell] = digit.wrapping_sub(b'0');
        seen |= 1 << tiles[cell].min(9);
        blank += usize::from(digit == b'0') * cell;
    }
    (seen == EACH_ONCE).then(|| Board::from_padded(Size::EIGHT_PUZZLE, tiles, blank))
}

/// Numbers with one kind of separator, perhaps in brackets, and with `/` or `], [` between rows.
fn numbers(line: &[u8], size: Option<Size>) -> Option<Board> {
    let (mut rest, is_nested) = match line {
        [b'[', b'[', inside @ .., b']', b']'] => (inside, true),
        [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] => (inside, false),
        _ => (line, false),
    };
    let separator = *rest.iter().take(3).find(|&&byte| byte == b' ' || byte == b',')?;
    let (mut tiles, mut seen, mut cells, mut rows, mut cols) = ([0; Board::INLINE], 0u32, 0, 0, 0);
    loop {
        let tile;
        (tile, rest) = match rest {
            [b'1', units @ b'0'..=b'5', rest @ ..] => (units - b'0' + 10, rest),
            [units @ b'0'..=b'9', rest @ ..] => (units - b'0', rest),
            _ => return None,
        };
        *tiles.get_mut(cells)? = tile;
        (seen, cells) = (seen | 1 << tile, cells + 1);
        let ends_row;
        (ends_row, rest) = match rest {
            [b',', b' ', rest @ ..] if separator == b',' => (false, rest),
            [byte, rest @ ..] if *byte == separator => (false, rest),
            [b'/', rest @ ..] if !is_nested => (true, rest),
            [b']', b',', b' ', b'[', rest @ ..] | [b']', b',', b'[', rest @ ..] if is_nested => {
                (true, rest)
            }
            [] => break,
            _ => return None,
        };
        if ends_row {
            rows += 1;
            cols = if rows == 1 { cells } else { cols };
            (cells == rows * cols).then_some(())?;
        }
    }
    let found = match rows {
        0 => size.or(Size::square(cells).filter(|_| cells >= 9))?,
        _ => Size::new(rows + 1, cols).ok()?,
    };
    let is_valid =
        found.cells() == cells && seen == (1 << cells) - 1 && size.is_none_or(|size| size == found);
    is_valid.then(|| Board::from_fn(found, |cell| tiles[cell]))
}
