//! The counts of expansions that A* can have on one board.
//!
//! Ties make the count differ from program to program. But with a consistent heuristic, A* must expand
//! every board whose total f = g + h is below the optimum, and no board whose total is above it. Along
//! a shortest path to a board the total never falls. So one breadth-first search that stops at totals
//! above the optimum finds all of those boards, each with its true g.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::Board;

/// Totals that differ by less are equal. Only straight-line distance has fractions.
const TIE: f64 = 1e-3;

/// The least and the greatest count; `None` if `length` is not the optimum. The goal is not counted.
pub(super) fn possible_expansions(
    start: &Board,
    goal: &Board,
    length: usize,
    estimate: impl Fn(&Board) -> f64,
) -> Option<RangeInclusive<u64>> {
    let optimum = length as f64;
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let mut level = vec![start.clone()];
    let mut must = 0;
    let mut may = 0;
    for depth in 0..=length {
        let mut next_level = Vec::new();
        for board in level {
            if board == *goal && depth < length {
                return None;
            }
            let total = depth as f64 + estimate(&board);
            if board == *goal || total > optimum + TIE {
                continue;
            }
            must += u64::from(total < optimum - TIE);
            may += 1;
            next_level.extend(board.neighbours().filter(|next| seen.insert(next.clone())));
        }
        level = next_level;
    }
    // Each board on its path is expanded, whatever its total is.
    Some(must.max(length as u64)..=may)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Heuristic;

    #[test]
    fn the_textbooks_board_has_its_known_counts() {
        let start = "724506831".parse().unwrap();
        let goal = "123456780".parse().unwrap();
        let counts = |heuristic: Heuristic, length| {
            possible_expansions(&start, &goal, length, heuristic.towards(&goal))
        };
        assert_eq!(counts(Heuristic::Manhattan, 20), Some(76..=282));
        assert_eq!(counts(Heuristic::Misplaced, 20), Some(2284..=3666));
        assert_eq!(counts(Heuristic::Manhattan, 22), None);
    }
}
