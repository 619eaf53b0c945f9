use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

/// The direction in which the blank moves. The tile moves the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// The blank swaps with the tile above it.
    Up,
    /// The blank swaps with the tile below it.
    Down,
    /// The blank swaps with the tile to its left.
    Left,
    /// The blank swaps with the tile to its right.
    Right,
}

impl Move {
    /// Up, down, left, right.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Move {
        Move::from_bits(self as u8 ^ 1)
    }

    /// The move whose discriminant is the low two bits.
    pub(crate) const fn from_bits(bits: u8) -> Move {
        match bits & 3 {
            0 => Move::Up,
            1 => Move::Down,
            2 => Move::Left,
            _ => Move::Right,
        }
    }
}

/// The order in which moves are tried: each of the four once. The default is `UDLR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Move; 4]);

impl Order {
    /// `None` if a move is repeated.
    pub fn new(moves: [Move; 4]) -> Option<Order> {
        Move::ALL.iter().all(|step| moves.contains(step)).then_some(Order(moves))
    }

    /// The moves, first to last.
    pub fn moves(self) -> [Move; 4] {
        self.0
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(f, "{step}"))
    }
}

impl Default for Order {
    fn default() -> Order {
        Order(Move::ALL)
    }
}

/// A sequence of the blank's moves. An optimal 3x3 path needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(SmallVec<[Move; Path::INLINE]>);

impl Path {
    const INLINE: usize = 32;

    /// The first `len` of `moves`. A fixed-size copy is much cheaper than one of `len` bytes.
    #[inline]
    pub(crate) fn from_prefix<const N: usize>(moves: &[Move; N], len: usize) -> Path {
        match moves.first_chunk() {
            Some(&inline) if len <= Path::INLINE => Path(SmallVec::from_buf_and_len(inline, len)),
            _ => Path::from(&moves[..len]),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, step: Move) {
        self.0.push(step);
    }
}

impl Deref for Path {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<&[Move]> for Path {
    fn from(moves: &[Move]) -> Path {
        Path(SmallVec::from_slice(moves))
    }
}

impl FromIterator<Move> for Path {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Path {
        Path(moves.into_iter().collect())
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Path {
    type Item = Move;
    type IntoIter = std::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_vec().into_iter()
    }
}

impl Extend<Move> for Path {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl AsRef<[Move]> for Path {
    fn as_ref(&self) -> &[Move] {
        self
    }
}
