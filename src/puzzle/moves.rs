use std::fmt;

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

/// A move of the blank, and the cell that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub(crate) step: Move,
    pub(crate) to: u8,
}
