//! What a move does to a bitset of half ranks.
//!
//! A move takes the tile in one slot to another slot: a [`Rotation`]. Split a rank into the digits
//! of the first tiles and those of the rest. The first tiles go to new slots whatever the rest do,
//! and among the slots left over, the rest undergo a rotation of their own, often none. So a
//! rotation sends each run of ranks with the same first digits to exactly one other such run, and
//! acts inside it as a smaller rotation. [`carry`] computes that, and serves at three scales:
//!
//! - a *block* holds every order of the last 8 tiles (2.7 KB);
//! - a *word* holds every order of the last 5 tiles (60 bits);
//! - a *bit* stands for both orders of the last 2 tiles, of which parity picks one.
//!
//! Inside a word, exchanging two neighbouring slots changes one digit by one, so it swaps bits that
//! lie 12, 3 or 1 apart. No bit is ever moved on its own.

use crate::table::cells::place_in;
use crate::table::rank::{factorial, rank, unrank};

const BLOCK_TILES: usize = 8;
const WORD_TILES: usize = 5;
/// The words in the largest block.
pub(super) const BLOCK_WORDS: usize = factorial(BLOCK_TILES) / factorial(WORD_TILES);
pub(super) type Block = [u64; BLOCK_WORDS];

/// What one unit of each of a word's three digits adds to a half rank.
const BIT_STRIDES: [usize; 3] = [12, 3, 1];

/// The tile in slot `from` goes to slot `to`, and those that it passes close up behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rotation {
    from: u8,
    to: u8,
}

impl Rotation {
    const NONE: Rotation = Rotation { from: 0, to: 0 };

    pub(super) fn new(from: usize, to: usize) -> Rotation {
        if from == to { Rotation::NONE } else { Rotation { from: from as u8, to: to as u8 } }
    }

    /// The number of tiles passed; each pass flips the permutation's parity.
    pub(super) fn passes(self) -> usize {
        self.from.abs_diff(self.to).into()
    }

    fn apply(self, slot: u8) -> u8 {
        if slot == self.from {
            return self.to;
        }
        let closed_up = slot - u8::from(slot > self.from);
        closed_up + u8::from(closed_up >= self.to)
    }

    fn key(self) -> usize {
        usize::from(self.from) * 16 + usize::from(self.to)
    }
}

/// For each run that fixes all but the last `rest` of `tiles`: the run to which `rotation` sends
/// it, and the rotation of the rest.
fn carry(tiles: usize, rest: usize, rotation: Rotation) -> Vec<(usize, Rotation)> {
    let placed = tiles - rest;
    let image = |run| {
        let slots = &unrank(tiles, placed, run)[..placed];
        let (image, free_after) = rank(tiles, slots.iter().map(|&s| rotation.apply(s).into()));
        if slots.contains(&rotation.from) {
            return (image, Rotation::NONE);
        }
        let from = rotation.from - slots.iter().filter(|&&s| s < rotation.from).count() as u8;
        (image, Rotation::new(from.into(), place_in(free_after, rotation.to.into())))
    };
    (0..factorial(tiles) / factorial(rest)).map(image).collect()
}

/// An exchange of two neighbouring slots inside a word: for each stride, the lower bit of every
/// pair that trades places.
#[derive(Clone, Copy)]
struct Exchange([u64; 3]);

impl Exchange {
    fn new(tiles: usize, slot: usize) -> Exchange {
        let images = carry(tiles, 2, Rotation::new(slot, slot + 1));
        Exchange(BIT_STRIDES.map(|stride| {
            let lower = (0..images.len()).filter(|&bit| images[bit].0 == bit + stride);
            lower.fold(0, |mask, bit| mask | 1 << bit)
        }))
    }

    #[inline(always)]
    fn apply(self, word: u64) -> u64 {
        BIT_STRIDES.into_iter().zip(self.0).fold(word, |result, (stride, mask)| {
            let differ = (word >> stride ^ word) & mask;
            result ^ differ ^ differ << stride
        })
    }
}

/// The words of a block that undergo the same rotation inside.
struct Words {
    rotation: Rotation,
    exchanges: Vec<Exchange>,
    /// A word, and the word that holds its image.
    words: Vec<[u16; 2]>,
}

impl Words {
    #[inline(always)]
    fn pull<const PASSES: usize>(&self, image: &[u64], into: &mut [u64]) {
        let exchanges: [Exchange; PASSES] = std::array::from_fn(|pass| self.exchanges[pass]);
        for &[word, source] in &self.words {
            let bits = image[usize::from(source)];
            into[usize::from(word)] |= exchanges.iter().fold(bits, |bits, step| step.apply(bits));
        }
    }
}

/// Everything that the rotations of one table do, worked out once.
pub(super) struct Shuffles {
    /// The blocks that hold every half rank.
    pub(super) blocks: usize,
    pub(super) block_words: usize,
    pub(super) word_bits: usize,
    tiles: usize,
    exchanges: Vec<Exchange>,
    between_blocks: Vec<Vec<(usize, Rotation)>>,
    inside_block: Vec<Vec<Words>>,
}

impl Shuffles {
    pub(super) fn new(tiles: usize) -> Shuffles {
        let block = tiles.min(BLOCK_TILES);
        let word = tiles.min(WORD_TILES);
        Shuffles {
            blocks: factorial(tiles) / factorial(block),
            block_words: factorial(block) / factorial(word),
            word_bits: factorial(word) / 2,
            tiles,
            exchanges: (0..word - 1).map(|slot| Exchange::new(word, slot)).collect(),
            between_blocks: (0..256).map(|_| Vec::new()).collect(),
            inside_block: (0..256).map(|_| Vec::new()).collect(),
        }
    }

    /// Prepares a rotation for [`Shuffles::image`] and [`Shuffles::pull`].
    pub(super) fn prepare(&mut self, rotation: Rotation) {
        if !self.between_blocks[rotation.key()].is_empty() {
            return;
        }
        let images = carry(self.tiles, self.tiles.min(BLOCK_TILES), rotation);
        for &(_, inner) in &images {
            if inner != Rotation::NONE && self.inside_block[inner.key()].is_empty() {
                self.inside_block[inner.key()] = self.word_groups(inner);
            }
        }
        self.between_blocks[rotation.key()] = images;
    }

    fn word_groups(&self, rotation: Rotation) -> Vec<Words> {
        let images = carry(self.tiles.min(BLOCK_TILES), self.tiles.min(WORD_TILES), rotation);
        let mut word_groups: Vec<Words> = Vec::new();
        for (word, (image, rotation)) in images.into_iter().enumerate() {
            let pair = [word as u16, image as u16];
            if let Some(group) = word_groups.iter_mut().find(|group| group.rotation == rotation) {
                group.words.push(pair);
                continue;
            }
            // Bits travel from the image back, so the exchanges run from `to` back to `from`.
            let from = usize::from(rotation.from);
            let to = usize::from(rotation.to);
            let mut exchanges = self.exchanges[from.min(to)..from.max(to)].to_vec();
            if from < to {
                exchanges.reverse();
            }
            word_groups.push(Words { rotation, exchanges, words: vec![pair] });
        }
        word_groups
    }

    /// The block to which a rotation sends `block`, and the rotation inside it.
    #[inline]
    pub(super) fn image(&self, rotation: Rotation, block: usize) -> (usize, Rotation) {
        self.between_blocks[rotation.key()][block]
    }

    /// Sets each bit of the block `into` whose image under `inner` is set in the block `image`.
    #[inline(always)]
    pub(super) fn pull(&self, inner: Rotation, image: &[u64], into: &mut [u64]) {
        if inner == Rotation::NONE {
            for (word, bits) in into.iter_mut().zip(image) {
                *word |= bits;
            }
            return;
        }
        for group in &self.inside_block[inner.key()] {
            match group.exchanges.len() {
                0 => group.pull::<0>(image, into),
                1 => group.pull::<1>(image, into),
                2 => group.pull::<2>(image, into),
                3 => group.pull::<3>(image, into),
                4 => group.pull::<4>(image, into),
                _ => unreachable!("a word has five tiles"),
            }
        }
    }
}
