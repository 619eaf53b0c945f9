//! Writing boards and moves, and reading the small things: sizes and orders.

use std::fmt;
use std::str::FromStr;

use super::error::{ParseError, Problem, excerpt};
use crate::puzzle::{Board, Goal, Metric, Move, Order, Path, Size, Unsolvable};

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// U, D, L and R name the way that the blank moves
    #[default]
    Blank,
    /// U, D, L and R name the way that the tile moves
    Tile,
    /// The numbers of the tiles that move
    Numbers,
}

impl Notation {
    /// Every notation, the default first.
    pub const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        ["blank", "tile", "numbers"][self as usize]
    }

    /// The blank's move that a direction means. Numbers leave directions to the blank.
    #[inline]
    pub fn blank_move(self, direction: Move) -> Move {
        if self == Notation::Tile { direction.opposite() } else { direction }
    }

    /// Writes the blank's moves from `start`. Numbers stop at an illegal move, which has no tile.
    pub fn write(self, start: &Board, moves: &[Move]) -> String {
        let mut text = Vec::new();
        self.push(start, moves, &mut text);
        String::from_utf8(text).expect("moves are written in ASCII")
    }

    /// As [`Notation::write`], for people. A move of several tiles has their number, as in `R2U2LD`.
    pub fn write_runs(self, start: &Board, steps: &[Move], metric: Metric) -> String {
        if self == Notation::Numbers || metric.is_single() {
            return self.write(start, steps);
        }
        metric.moves(steps).map(|run| self.shorten_run(&self.write(start, run))).collect()
    }

    /// One move for people: `RRR` becomes `R3`. The numbers of tiles stay as they are.
    pub(crate) fn shorten_run(self, written: &str) -> String {
        if self == Notation::Numbers || written.len() < 2 {
            return written.into();
        }
        format!("{}{}", &written[..1], written.len())
    }

    /// The board after some moves: letters or words as a [`Path`] reads them, or the numbers of tiles.
    pub fn apply(self, start: &Board, moves: &str) -> Result<Board, ParseError> {
        let mut board = start.clone();
        let illegal = |number, step: String, board: &Board| Problem::IllegalMove {
            number,
            step,
            board: board.to_string(),
        };
        if self == Notation::Numbers {
            let words = moves.split(|c: char| c == ',' || c.is_whitespace());
            for (word, number) in words.filter(|word| !word.is_empty()).zip(1..) {
                let step = word.parse().ok().and_then(|tile| board.move_of_tile(tile));
                board.slide(step.ok_or_else(|| illegal(number, excerpt(word), &board))?);
            }
        } else {
            for (&step, number) in moves.parse::<Path>()?.iter().zip(1..) {
                let slid = board.slide(self.blank_move(step));
                slid.ok_or_else(|| illegal(number, step.to_string(), &board))?;
            }
        }
        Ok(board)
    }

    /// As [`Notation::write`], onto the end of a buffer.
    #[inline]
    pub fn push(self, start: &Board, moves: &[Move], out: &mut Vec<u8>) {
        if self != Notation::Numbers {
            return out.extend(moves.iter().map(|&step| self.letter(step)));
        }
        let mut board = start.clone();
        for (index, tile) in moves.iter().map_while(|&step| board.slide(step)).enumerate() {
            if index > 0 {
                out.push(b' ');
            }
            push_number(tile.into(), out);
        }
    }

    /// As [`Notation::push`], but faster. It writes a fixed number of letters, and takes back those
    /// that are too many, so that no branch depends on the length.
    #[inline(always)]
    pub fn push_path(self, start: &Board, path: &Path, out: &mut Vec<u8>) {
        match path.padded() {
            Some(padded) if self != Notation::Numbers => {
                let end = out.len() + path.len();
                out.extend_from_slice(&padded.map(|step| self.letter(step)));
                out.truncate(end);
            }
            _ => self.push(start, path, out),
        }
    }

    /// Comparisons, unlike a lookup, can be made for many moves at once.
    #[inline(always)]
    fn letter(self, step: Move) -> u8 {
        let direction = step as u8 ^ u8::from(self == Notation::Tile);
        let letter_if = |step: Move, letter: u8| u8::from(direction == step as u8) * letter;
        letter_if(Move::Up, b'U')
            | letter_if(Move::Down, b'D')
            | letter_if(Move::Left, b'L')
            | letter_if(Move::Right, b'R')
    }
}

/// How a board is given to another program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum BoardFormat {
    /// 1 2 3 4 5 6 7 8 0
    #[default]
    Spaces,
    /// 123456780
    Compact,
    /// 1,2,3,4,5,6,7,8,0
    Commas,
    /// A line for each row
    Grid,
    /// A line with the size, then a line for each row
    Sized,
    /// A line for each tile
    Lines,
}

impl BoardFormat {
    /// Every format, the commonest first.
    pub const ALL: [BoardFormat; 6] = [
        BoardFormat::Spaces,
        BoardFormat::Grid,
        BoardFormat::Lines,
        BoardFormat::Compact,
        BoardFormat::Commas,
        BoardFormat::Sized,
    ];

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Tiles of two digits cannot run together.
    pub(crate) fn fits(self, size: Size) -> bool {
        self != BoardFormat::Compact || size.cells() <= 10
    }

    /// Whether a board takes one line.
    pub fn is_one_line(self) -> bool {
        matches!(self, BoardFormat::Spaces | BoardFormat::Compact | BoardFormat::Commas)
    }

    /// Writes a board, with `blank` for the blank and no line end after it.
    pub fn push(self, board: &Board, blank: &str, out: &mut Vec<u8>) {
        let rows = board.size().rows();
        let cols = board.size().cols();
        match self {
            BoardFormat::Spaces => board.push_with(blank, b" ", b" ", out),
            BoardFormat::Compact => board.push_with(blank, b"", b"", out),
            BoardFormat::Commas => board.push_with(blank, b",", b",", out),
            BoardFormat::Grid => board.push_with(blank, b" ", b"\n", out),
            BoardFormat::Lines => board.push_with(blank, b"\n", b"\n", out),
            BoardFormat::Sized => {
                out.extend(
                    if rows == cols { format!("{rows}\n") } else { format!("{rows} {cols}\n") }
                        .bytes(),
                );
                BoardFormat::Grid.push(board, blank, out);
            }
        }
    }
}

/// Writes a number onto the end of a buffer.
#[inline]
pub fn push_number(number: u64, out: &mut Vec<u8>) {
    if number >= 100 {
        push_number(number / 10, out);
    } else if number >= 10 {
        out.push(b'0' + number as u8 / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

impl Board {
    /// Writes the board as `Display` does, onto the end of a buffer.
    pub fn push(&self, out: &mut Vec<u8>) {
        self.push_with("0", b" ", b"/", out);
    }

    #[inline(always)]
    fn push_with<const N: usize>(
        &self,
        blank: &str,
        between_cells: &[u8; N],
        between_rows: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        let cells = self.size().cells();
        let cols = self.size().cols();
        // Where each cell is one byte, all have fixed places, and there is no need to branch.
        if cells <= 10
            && let (&[blank], &[space], &[slash]) =
                (blank.as_bytes(), &between_cells[..], &between_rows[..])
        {
            let start = out.len();
            let pairs =
                self.padded().map(|tile| [if tile == 0 { blank } else { b'0' + tile }, space]);
            out.extend_from_slice(pairs.as_flattened());
            for row in 1..self.size().rows() {
                out[start + 2 * row * cols - 1] = slash;
            }
            return out.truncate(start + 2 * cells - 1);
        }
        for row in self.rows() {
            for &tile in row {
                match tile {
                    0 if blank != "0" => out.extend_from_slice(blank.as_bytes()),
                    _ => push_number(tile.into(), out),
                }
                out.extend_from_slice(between_cells);
            }
            out.truncate(out.len() - N);
            out.extend_from_slice(between_rows);
        }
        out.truncate(out.len() - N);
    }
}

/// `1 2 3/4 5 6/7 8 0`
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(4 * self.size().cells());
        self.push(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// `last`, `first`, `snail` or a board.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Last => f.pad("last"),
            Goal::First => f.pad("first"),
            Goal::Snail => f.pad("snail"),
            Goal::Board(board) => board.fmt(f),
        }
    }
}

/// Rows first: `3x4`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.cols())
    }
}

/// `U`, `D`, `L` or `R`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["U", "D", "L", "R"][*self as usize])
    }
}

/// The blank's moves: `RDLU`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| write!(f, "{step}"))
    }
}

/// The parity argument, with the board's own numbers.
impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.inversions;
        let width = self.swapped.size().cols();
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        write!(
            f,
            "Read row by row, it has {count} inversion{} (pairs of tiles in the opposite order to the goal's)",
            plural(count)
        )?;
        match self.blank_rows {
            None => write!(
                f,
                ", an odd number. On a board {width} wide, every move changes that by an even number"
            )?,
            Some(rows) => write!(
                f,
                ", and its blank is {rows} row{} from the goal's: {count} + {rows} = {}, an odd total. On a board {width} wide, every move changes that total by an even number",
                plural(rows),
                count + rows
            )?,
        }
        write!(f, ", so it can never become the goal's 0.")
    }
}

impl Move {
    /// `up`, `down`, `left` or `right`.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The move that a letter names, in either case.
    #[inline]
    pub(super) fn of_letter(letter: u8) -> Option<Move> {
        // A lookup, since a branch on random moves is mispredicted every other time.
        const MOVES: [Option<Move>; 256] = {
            let mut moves = [None; 256];
            let mut index = 0;
            while index < 8 {
                moves[b"UDLRudlr"[index] as usize] = Some(Move::ALL[index % 4]);
                index += 1;
            }
            moves
        };
        MOVES[usize::from(letter)]
    }
}

/// A letter or a word, in either case: `U` or `up`.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        let step = match text.trim().as_bytes() {
            &[letter] => Move::of_letter(letter),
            word => {
                Move::ALL.into_iter().find(|step| step.name().as_bytes().eq_ignore_ascii_case(word))
            }
        };
        Ok(step.ok_or_else(|| Problem::NotAMove(excerpt(text)))?)
    }
}

/// The blank's moves as letters or words, and nothing else: `RRD` or `right, right, down`.
impl FromStr for Path {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Path, ParseError> {
        let moves = |word: &str| match word.bytes().map(Move::of_letter).collect::<Option<Vec<_>>>()
        {
            Some(letters) => Ok(letters),
            None => word.parse().map(|step| vec![step]),
        };
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(moves);
        Ok(words.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

/// Boards, goals, sizes, moves and paths are stored as the text that they are written with.
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<$name, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }
    )*};
}

serde_as_text!(Board, Goal, Size, Move, Path);

/// `3x4`, or `3` for a square.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Size, ParseError> {
        let (rows, cols) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Ok(Size::new(rows, cols)?),
            _ => Err(Problem::NotASize(excerpt(text)).into()),
        }
    }
}

/// Each of `U`, `D`, `L` and `R` once.
impl FromStr for Order {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Order, ParseError> {
        let moves: Option<Vec<_>> =
            text.bytes().filter(|byte| !b", ".contains(byte)).map(Move::of_letter).collect();
        moves
            .and_then(|moves| Order::new(moves.try_into().ok()?))
            .ok_or_else(|| Problem::NotAnOrder(excerpt(text)).into())
    }
}
