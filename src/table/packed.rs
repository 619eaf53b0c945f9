//! Every 8-puzzle path, each in one word.
//!
//! No such path has more than 31 moves of two bits, and each is one move in front of a shorter one.
//! So all of them can be made from the table in order of their length, and a path is then one load.

use super::entry::Entry;
use super::id::TableId;
use super::memory;
use super::rank::factorial;
use super::walk::{Cursor, Start, Walker};
use crate::puzzle::{Move, Path};

const CELLS: usize = 9;
const TILES: usize = CELLS - 1;
/// Of two neighbouring ranks, only one is solvable.
const HALF_RANKS: usize = factorial(TILES) / 2;
const BOARDS: usize = HALF_RANKS * CELLS;
const DISTANCES: usize = 32;
const LISTS_AT_A_DISTANCE: usize = 8;

/// The table's moves, two bits each and the first lowest, with a 1 above the last.
type Word = u64;
const NO_MOVES: Word = 1;

pub(super) struct PackedPaths {
    words: Box<[Word; BOARDS]>,
}

/// What a board's word holds until its path is known.
#[derive(Clone, Copy)]
struct Link {
    step: Move,
    /// The table's index of the board after that move.
    nearer: u32,
    /// The place of another board at the same distance, or [`Link::END`].
    next: u32,
}

impl Link {
    const END: u32 = u32::MAX;

    fn to_word(self) -> Word {
        Word::from(self.next) << 32 | Word::from(self.nearer) << 2 | self.step as Word
    }

    fn from_word(word: Word) -> Link {
        Link {
            step: Move::from_bits(word as u8),
            nearer: word as u32 >> 2,
            next: (word >> 32) as u32,
        }
    }
}

/// The first board of each list. Each distance has several lists, so that the processor can follow
/// one while it waits for the next link of another.
type Lists = [[u32; LISTS_AT_A_DISTANCE]; DISTANCES];

impl PackedPaths {
    /// Whether the paths of this table can be packed.
    pub(super) fn suits(id: TableId) -> bool {
        id.size.cells() == CELLS && id.metric.is_single()
    }

    /// `None` if there is not enough memory, or if the entries are not those of a sound table.
    pub(super) fn new(id: TableId, entries: &[u8]) -> Option<PackedPaths> {
        let mut paths = PackedPaths { words: memory::zeroed_for_writing()? };
        let [goals, farther @ ..] = paths.link_by_distance(id, entries);
        let goal = goals.into_iter().min()?;
        *paths.words.get_mut(goal as usize)? = NO_MOVES;
        for lists in farther {
            paths.extend_paths(lists)?;
        }
        Some(paths)
    }

    /// Gives every board a [`Link`]. The lists need no memory of their own, which would take longer
    /// to get than to fill.
    fn link_by_distance(&mut self, id: TableId, entries: &[u8]) -> Lists {
        let walker = Walker::of(id);
        let codings: [_; CELLS] = std::array::from_fn(|cell| id.coding(cell));
        let without_first_label = arrangements(1);
        let mut lists = [[Link::END; LISTS_AT_A_DISTANCE]; DISTANCES];
        let by_rank = entries.as_chunks::<CELLS>().0;
        for (half, words) in self.words.as_chunks_mut::<CELLS>().0.iter_mut().enumerate() {
            let is_odd = Entry(by_rank[2 * half][0]) == Entry::UNREACHABLE;
            let rank = 2 * half + usize::from(is_odd);
            let others = without_first_label[rank % factorial(TILES - 1)];
            let labels = insert(others, rank / factorial(TILES - 1), 0);
            for cell in 0..CELLS {
                let entry = Entry(by_rank[rank][cell]);
                let board = Cursor::new((rank * CELLS + cell) as u32, cell as u8, labels.into());
                let distance = usize::from(entry.distance(codings[cell])) % DISTANCES;
                let list = &mut lists[distance][half % LISTS_AT_A_DISTANCE];
                let nearer = walker.after(board, entry.step()).index;
                words[cell] = Link { step: entry.step(), nearer, next: *list }.to_word();
                *list = (half * CELLS + cell) as u32;
            }
        }
        lists
    }

    /// Replaces the links of the boards at one distance with their paths.
    fn extend_paths(&mut self, mut lists: [u32; LISTS_AT_A_DISTANCE]) -> Option<()> {
        while lists != [Link::END; LISTS_AT_A_DISTANCE] {
            for next in &mut lists {
                let Some(&word) = self.words.get(*next as usize) else { continue };
                let link = Link::from_word(word);
                let rest = *self.words.get(place(link.nearer))?;
                self.words[*next as usize] = rest << 2 | link.step as Word;
                *next = link.next;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn get(&self, start: Start) -> PackedPath {
        PackedPath(self.words[place(start.index)])
    }
}

#[derive(Clone, Copy)]
pub(super) struct PackedPath(Word);

impl PackedPath {
    /// `user_moves` has the user's name for each of the table's moves.
    #[inline(always)]
    pub(super) fn unpacked(self, user_moves: [Move; 4]) -> Path {
        let length = (self.0 | 1).ilog2() / 2;
        unpack(renamed(self.0, user_moves), length as u8)
    }
}

/// Where the word is for a board with this index in the table.
#[inline(always)]
fn place(index: u32) -> usize {
    let rank = index / CELLS as u32;
    (index - rank.div_ceil(2) * CELLS as u32) as usize
}

/// The orders of the labels from `first` on, four bits a label, by their rank.
fn arrangements(first: usize) -> Vec<u32> {
    if first == TILES {
        return vec![0];
    }
    let higher = arrangements(first + 1);
    let mut all = Vec::with_capacity(factorial(TILES - first));
    for slot in 0..TILES - first {
        all.extend(higher.iter().map(|&labels| insert(labels, slot, first)));
    }
    all
}

/// Puts a label in a slot, and moves the later ones up.
fn insert(labels: u32, slot: usize, label: usize) -> u32 {
    let before = (1 << (4 * slot)) - 1;
    labels & before | (label as u32) << (4 * slot) | (labels & !before) << 4
}

/// Renames all the moves at once. Turning a board over flips the same bits of Up and Down, and the
/// same bits of Left and Right.
#[inline(always)]
fn renamed(word: Word, user_moves: [Move; 4]) -> Word {
    const EACH_MOVE: Word = 0x5555_5555_5555_5555;
    let flips = |step: Move| (step as Word ^ user_moves[step as usize] as Word) * EACH_MOVE;
    let horizontal = (word >> 1 & EACH_MOVE) * 0b11;
    word ^ (flips(Move::Left) & horizontal) ^ (flips(Move::Up) & !horizontal)
}

#[inline(always)]
fn unpack(word: Word, length: u8) -> Path {
    // Each quarter of the word is halved three times, until each move has a byte of its own.
    let mut quarters = [word, word >> 16, word >> 32, word >> 48];
    for bits in &mut quarters {
        *bits &= 0xffff;
        *bits = (*bits | *bits << 24) & 0x0000_00ff_0000_00ff;
        *bits = (*bits | *bits << 12) & 0x000f_000f_000f_000f;
        *bits = (*bits | *bits << 6) & 0x0303_0303_0303_0303;
        *bits = bits.to_le();
    }
    // SAFETY: a `Move` is one byte, 0 to 3 are all valid, and the last mask leaves no other value.
    let moves = unsafe { std::mem::transmute::<[u64; 4], [Move; 32]>(quarters) };
    Path::from_prefix(&moves, usize::from(length) % 32)
}
