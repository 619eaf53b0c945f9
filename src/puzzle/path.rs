use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::Move;

/// A sequence of the blank's moves. An optimal 3x3 path needs no allocation.
#[derive(Clone)]
pub struct Path(Moves);

#[derive(Clone)]
enum Moves {
    /// The places after the last move hold moves too, so that all can be copied or written at once.
    Inline {
        padded: [Move; Path::INLINE],
        length: u32,
    },
    Heap(Vec<Move>),
}

impl Path {
    pub(crate) const INLINE: usize = 32;

    /// The first `length` of `moves`. A fixed-size copy is much cheaper than one of `length` bytes.
    #[inline]
    pub(crate) fn from_prefix<const N: usize>(moves: &[Move; N], length: usize) -> Path {
        match moves.first_chunk() {
            Some(&padded) if length <= Path::INLINE => {
                Path(Moves::Inline { padded, length: length as u32 })
            }
            _ => Path::from(&moves[..length]),
        }
    }

    /// The moves of a short path, followed by some that mean nothing.
    #[inline]
    pub(crate) fn padded(&self) -> Option<&[Move; Path::INLINE]> {
        match &self.0 {
            Moves::Inline { padded, .. } => Some(padded),
            Moves::Heap(_) => None,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, step: Move) {
        match &mut self.0 {
            Moves::Inline { padded, length } if (*length as usize) < Path::INLINE => {
                padded[*length as usize] = step;
                *length += 1;
            }
            Moves::Inline { padded, .. } => self.0 = Moves::Heap([&padded[..], &[step]].concat()),
            Moves::Heap(moves) => moves.push(step),
        }
    }
}

impl Default for Path {
    #[inline]
    fn default() -> Path {
        Path::from_prefix(&[Move::Up; Path::INLINE], 0)
    }
}

impl Deref for Path {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        match &self.0 {
            Moves::Inline { padded, length } => &padded[..*length as usize],
            Moves::Heap(moves) => moves,
        }
    }
}

impl AsRef<[Move]> for Path {
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Path").field(&&self[..]).finish()
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self[..] == other[..]
    }
}

impl Eq for Path {}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Path) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Path) -> Ordering {
        self[..].cmp(&other[..])
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self[..].hash(state);
    }
}

impl From<&[Move]> for Path {
    fn from(moves: &[Move]) -> Path {
        let mut padded = [Move::Up; Path::INLINE];
        let Some(front) = padded.get_mut(..moves.len()) else {
            return Path(Moves::Heap(moves.into()));
        };
        front.copy_from_slice(moves);
        Path(Moves::Inline { padded, length: moves.len() as u32 })
    }
}

impl Extend<Move> for Path {
    #[inline]
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        for step in moves {
            self.push(step);
        }
    }
}

impl FromIterator<Move> for Path {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Path {
        let mut path = Path::default();
        path.extend(moves);
        path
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
        match self.0 {
            Moves::Inline { .. } => Vec::from(&self[..]).into_iter(),
            Moves::Heap(moves) => moves.into_iter(),
        }
    }
}
