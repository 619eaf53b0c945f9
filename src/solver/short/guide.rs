//! The score by which the beam keeps boards: the lower, the nearer the goal a board seems.
//!
//! It is no bound. It adds up each tile's distance from home, with long ways counting extra, the
//! [`conflicts`](super::conflicts) of every small group, and the friction between tiles that touch.
//! The weights were fitted by trial on random 6x6 boards.

#![allow(clippy::needless_range_loop, reason = "the hot loops must unroll, with or without LTO")]

use super::conflicts::{CELL_BITS, Footprint, Offset, SHAPES, at};
use super::task::Task;
use crate::puzzle::{Exit, Move};

/// By shape, for each two moves of excess.
const CONFLICT: [i32; 3] = [88, 124, 124];
/// Two tiles that each need the other's side.
const HEAD_ON: i32 = 29;
/// A tile that must go through one that is at home.
const BLOCKED: i32 = 22;
/// A tile at home beside one that is not.
const BORDER: i32 = 5;
/// For each step between the blank and its home. Work far from there is best done first.
const BLANK_AWAY: i32 = -6;

/// The cost of being so many rows, or columns, from home. It grows with the square up to a point,
/// and very long ways flatten out so that every cost fits 16 bits.
fn cost_of(steps: i32) -> i32 {
    const STEEPEST: i32 = 7;
    const LONG: i32 = 32;
    (1..=steps).map(|step| if step > LONG { 32 } else { 32 + 50 * (step.min(STEEPEST) - 1) }).sum()
}

/// The cost of a tile that is so far from home, if that is `remoteness` of 16 from the blank's.
fn distance(way: Offset, remoteness: i32) -> i32 {
    let misplaced = if way == at(0, 0) { 0 } else { 14 };
    (cost_of(way.row.abs()) + cost_of(way.col.abs()) + misplaced) * (80 + remoteness) / 66
}

/// A tile and its mates in the groups of one shape: the offsets of their homes from its own.
const BLOCK_MATES: [Offset; 9] = [
    at(0, 0),
    at(-1, -1),
    at(-1, 0),
    at(-1, 1),
    at(0, -1),
    at(0, 1),
    at(1, -1),
    at(1, 0),
    at(1, 1),
];
const ROW_MATES: [Offset; 5] = [at(0, 0), at(0, -2), at(0, -1), at(0, 1), at(0, 2)];
const COLUMN_MATES: [Offset; 5] = [at(0, 0), at(-2, 0), at(-1, 0), at(1, 0), at(2, 0)];

/// The indexes of all the groups of one shape that a tile is in, 16 bits each.
type Indexes = u64;

/// The groups of one shape.
struct Groups<const MATES: usize, const LANES: usize> {
    excess: &'static [u8; 1 << 16],
    /// By a mate's place, given from the tile's home, then by mate: what it adds to the indexes.
    shares: Vec<[Indexes; MATES]>,
    /// By tile: its mates, and a mask for the groups that exist.
    members: Vec<([u8; MATES], Indexes)>,
}

/// The sign of a tile's way home in rows and in columns, as one of nine numbers.
type Heading = u8;
const AT_HOME: Heading = 4;
const HEADINGS: usize = 16;

/// What a tile costs by itself in one cell.
#[derive(Clone, Copy)]
struct Cost {
    points: i16,
    heading: Heading,
}

/// A score for boards of up to `CELLS` cells.
pub(super) struct Guide<const CELLS: usize> {
    /// By tile, then cell. The blank has a cost too, but no heading.
    costs: Box<[[Cost; CELLS]; CELLS]>,
    /// By a tile's heading, the move from it to another, and that one's heading.
    friction: [[[i8; HEADINGS]; 4]; HEADINGS],
    /// By cell, then move: the cell there, or else the cell itself.
    around: [[u8; 4]; CELLS],
    /// Each cell's place on a board twice as wide, where differences of places are all distinct.
    places: [u16; CELLS],
    /// The number that the difference of a place from itself gets.
    middle: usize,
    blocks: Groups<9, 4>,
    rows: Groups<5, 3>,
    columns: Groups<5, 3>,
    blank_home: usize,
}

/// A board both ways round.
#[derive(Clone, Copy)]
pub(super) struct Position<const CELLS: usize> {
    pub(super) tile_at: [u8; CELLS],
    pub(super) cell_of: [u8; CELLS],
}

/// A cell or a tile as an index. `CELLS` is a power of two, so the mask changes nothing, but it
/// spares a bounds check.
#[inline(always)]
pub(super) fn index<const CELLS: usize>(cell: u8) -> usize {
    usize::from(cell) & (CELLS - 1)
}

fn offset(task: &Task, cell: usize) -> Offset {
    let (row, col) = task.size.row_col(cell);
    at(row as i32, col as i32)
}

fn friction(step: Move, own: Heading, other: Heading) -> i32 {
    let wants = |heading: Heading, step| match step {
        Move::Up => heading / 3 == 0,
        Move::Down => heading / 3 == 2,
        Move::Left => heading.is_multiple_of(3),
        Move::Right => heading % 3 == 2,
    };
    let pushes = wants(own, step);
    let is_pushed = wants(other, step.opposite());
    match ((own == AT_HOME) != (other == AT_HOME), pushes, is_pushed) {
        (true, false, false) => BORDER,
        (true, ..) => BORDER + BLOCKED,
        (false, true, true) => HEAD_ON,
        _ => 0,
    }
}

impl<const CELLS: usize> Guide<CELLS> {
    /// The heading of the blank, which has no friction.
    const NONE: Heading = 9;

    pub(super) fn new(task: &Task) -> Guide<CELLS> {
        let size = task.size;
        let blank_home = task.blank_home;
        let from_blank = |cell| size.steps(cell, blank_home) as i32;
        let farthest = (0..size.cells()).map(from_blank).max().unwrap_or(1);
        let cost = |tile: usize, cell: usize| {
            let tile = tile.min(size.cells() - 1);
            let cell = cell.min(size.cells() - 1);
            let way = offset(task, tile).minus(offset(task, cell));
            if tile == blank_home {
                return Cost { points: (BLANK_AWAY * way.steps()) as i16, heading: Self::NONE };
            }
            Cost {
                points: distance(way, 16 * from_blank(tile) / farthest) as i16,
                heading: (3 * way.row.signum() + way.col.signum() + 4) as Heading,
            }
        };
        let mut frictions = [[[0; HEADINGS]; 4]; HEADINGS];
        for own in 0..Self::NONE {
            for step in Move::ALL {
                for other in 0..Self::NONE {
                    frictions[usize::from(own)][step as usize][usize::from(other)] =
                        friction(step, own, other) as i8;
                }
            }
        }
        let stride = 2 * size.cols();
        let [block, row, column] = &*SHAPES;
        Guide {
            costs: Box::new(std::array::from_fn(|tile| {
                std::array::from_fn(|cell| cost(tile, cell))
            })),
            friction: frictions,
            around: std::array::from_fn(|cell| {
                Move::ALL.map(|step| size.neighbour(cell, step).unwrap_or(cell) as u8)
            }),
            places: std::array::from_fn(|cell| {
                (cell / size.cols() * stride + cell % size.cols()) as u16
            }),
            middle: size.rows() * stride + size.cols(),
            blocks: Groups::new(task, block, BLOCK_MATES),
            rows: Groups::new(task, row, ROW_MATES),
            columns: Groups::new(task, column, COLUMN_MATES),
            blank_home,
        }
    }

    /// The headings of the tiles round a cell.
    #[inline(always)]
    pub(super) fn headings_round(&self, board: &Position<CELLS>, cell: u8) -> [Heading; 4] {
        let mut headings = [Self::NONE; 4];
        for step in 0..4 {
            let other = self.around[index::<CELLS>(cell)][step];
            let tile = index::<CELLS>(board.tile_at[index::<CELLS>(other)]);
            let heading = self.costs[tile][index::<CELLS>(other)].heading;
            headings[step] = if other == cell { Self::NONE } else { heading };
        }
        headings
    }

    /// What a tile costs in a cell, with these headings round it.
    #[inline(always)]
    fn cost(&self, tile: usize, cell: usize, round: [Heading; 4]) -> i32 {
        let Cost { points, heading: own } = self.costs[tile][cell];
        let mut cost = i32::from(points);
        let friction = &self.friction[index::<HEADINGS>(own)];
        for step in 0..4 {
            cost += i32::from(friction[step][index::<HEADINGS>(round[step])]);
        }
        cost
    }

    /// What the score gains when the blank, which has `round_blank` round it, moves by `step` to `from`.
    #[inline(always)]
    pub(super) fn change(
        &self,
        board: &Position<CELLS>,
        blank: u8,
        mut round_blank: [Heading; 4],
        Exit { step, to: from }: Exit,
    ) -> i32 {
        let round_tile = self.headings_round(board, from);
        round_blank[step as usize] = Self::NONE;
        let from = index::<CELLS>(from);
        let to = index::<CELLS>(blank);
        let tile = index::<CELLS>(board.tile_at[from]);
        let blank_costs = &self.costs[index::<CELLS>(self.blank_home as u8)];
        let alone = self.cost(tile, to, round_blank) - self.cost(tile, from, round_tile)
            + i32::from(blank_costs[from].points - blank_costs[to].points);

        let origin = self.middle - usize::from(self.places[tile]);
        let place = |cell: usize| origin + usize::from(self.places[cell]);
        let place_of = |mate: u8| place(index::<CELLS>(board.cell_of[index::<CELLS>(mate)]));
        let slide = [place(from), place(to)];
        alone
            + CONFLICT[0] * self.blocks.change(tile, slide, place_of)
            + CONFLICT[1] * self.rows.change(tile, slide, place_of)
            + CONFLICT[2] * self.columns.change(tile, slide, place_of)
    }
}

/// The tile whose home is so far from another's; `None` outside the board, and for the blank.
fn mate_of(task: &Task, tile: usize, by: Offset) -> Option<u8> {
    let Offset { row, col } = offset(task, tile).plus(by);
    let cols = task.size.cols() as i32;
    let is_inside = (0..task.size.rows() as i32).contains(&row) && (0..cols).contains(&col);
    let mate = row * cols + col;
    (is_inside && mate != task.blank_home as i32).then_some(mate as u8)
}

/// What a mate in some place adds to the index of each group that it shares with a tile.
fn share(shape: &Footprint, place: Offset, mate: Offset) -> Indexes {
    let mut indexes = 0;
    for (lane, &own) in shape.homes.iter().enumerate() {
        if let Some(role) = shape.homes.iter().position(|&home| home == own.plus(mate)) {
            indexes += (shape.cell(own.plus(place)) as Indexes) << (16 * lane + CELL_BITS * role);
        }
    }
    indexes
}

impl<const MATES: usize, const LANES: usize> Groups<MATES, LANES> {
    /// Lane `l` is the group in which the tile has the shape's home `l`.
    fn new(task: &Task, shape: &'static Footprint, mates: [Offset; MATES]) -> Self {
        let rows = task.size.rows() as i32;
        let cols = task.size.cols() as i32;
        let mut shares = Vec::new();
        for row in -rows..rows {
            for col in -cols..cols {
                shares.push(mates.map(|mate| share(shape, at(row, col), mate)));
            }
        }
        let mut members = Vec::new();
        for tile in 0..task.size.cells() {
            let mut mask = 0;
            for (lane, &own) in shape.homes.iter().enumerate() {
                if shape.homes.iter().all(|home| mate_of(task, tile, home.minus(own)).is_some()) {
                    mask |= 0xffff << (16 * lane);
                }
            }
            members.push((mates.map(|by| mate_of(task, tile, by).unwrap_or(0)), mask));
        }
        Groups { excess: &shape.excess, shares, members }
    }

    /// What the excess gains when a tile goes from one place to another.
    #[inline(always)]
    fn change(&self, tile: usize, [from, to]: [usize; 2], place_of: impl Fn(u8) -> usize) -> i32 {
        let (mates, mask) = &self.members[tile];
        let mut others = 0;
        for mate in 1..MATES {
            others |= self.shares[place_of(mates[mate])][mate];
        }
        let before = (others | self.shares[from][0]) & mask;
        let after = (others | self.shares[to][0]) & mask;
        let mut change = 0;
        for lane in 0..LANES {
            let excess = |indexes: Indexes| {
                i32::from(self.excess[usize::from((indexes >> (16 * lane)) as u16)])
            };
            change += excess(after) - excess(before);
        }
        change
    }
}
