//! What a diagnosis can find.

use crate::verify::boards::Mistake;
use crate::verify::judging::{Match, Remedy, Verdict};

/// The kinds of cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Cause {
    /// It is right under other conventions, on the boards that `coverage` counts.
    Convention { remedy: Remedy, coverage: Coverage },
    /// It is the search `found`, and not the one that was `asked` for.
    OtherSearch { asked: Match, found: Match },
    /// It fails on the same boards as a textbook mistake does.
    Mistake(Mistake),
    /// Its failures have a pattern.
    Symptom(Symptom),
}

/// The answers that other conventions make right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Coverage {
    /// Those to a few probes.
    Probes,
    /// All of them.
    All,
    /// Those on `right` of the `boards` that were run.
    Some { right: usize, boards: usize },
    /// So many paths reach the goal then, but they are not all shortest.
    LongPaths { reaching: usize, boards: usize },
}

/// A pattern that holds for every failure of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Symptom {
    /// Its paths are too long on `boards` of the `solved` that it has found one for. `is_far` if they are
    /// many times too long.
    TooLong { boards: usize, solved: usize, is_far: bool },
    /// Its paths show one board at every step.
    SameBoard,
    /// It finds no path on any board that needs one.
    NeverFindsPath,
    /// It says "unsolvable" on `boards` solvable boards, all of at least this `depth`.
    StopsAtDepth { depth: u32, boards: usize },
    /// It says "unsolvable" just where the blank would make the count of inversions odd.
    CountsBlankInInversions,
    /// Each illegal move starts at the left or the right edge.
    WrapsAround,
    /// Each wrong path has one move too few.
    OneMoveShort,
    /// Only the solved board fails.
    OnlySolvedBoard,
    /// Only unsolvable boards fail, most of them with this verdict.
    OnlyUnsolvableBoards(Verdict),
}
