//! A*: always expand the board with the least depth plus estimate. Ties go to the smaller
//! estimate, then to the board that was seen first. Without a weight the depth does not count, and
//! that is greedy best-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::Estimator;
use super::tree::Tree;
use super::{GaveUp, Heuristic, Watch, Weight};
use crate::puzzle::{Board, Order, Path};

pub(super) fn search(
    start: &Board,
    goal: &Board,
    (heuristic, weight): (Heuristic, Option<Weight>),
    order: Order,
    watch: &mut Watch<'_>,
) -> Result<Path, GaveUp> {
    let estimator = Estimator::new(heuristic, goal);
    let mut tree = Tree::new(start, watch);
    let estimate = estimator.estimate(start);
    let total_of = |depth, estimate| weight.map_or(0, |weight| weight.total(depth, estimate));
    let mut open = BinaryHeap::from([Reverse((total_of(0, estimate), estimate, 0))]);
    watch.lower_bound = estimate;
    while let Some(Reverse((total, estimate, node))) = open.pop() {
        if total > total_of(tree.depth(node), estimate) {
            continue; // A shorter way to this board was found after this one was queued.
        }
        if tree.board(node) == goal {
            return Ok(tree.path_to(node));
        }
        watch.lower_bound =
            watch.lower_bound.max(weight.map_or(0, |weight| weight.lower_bound(total)));
        tree.expand(watch)?;
        watch.reserved(open.try_reserve(order.moves().len()))?;
        for step in order.moves() {
            if let Some(child) = tree.child(node, step, weight.is_some(), watch) {
                let estimate =
                    estimator.after_slide(estimate, tree.board(node), tree.board(child).blank());
                open.push(Reverse((total_of(tree.depth(child), estimate), estimate, child)));
                watch.admit(tree.depth(child) as usize, open.len());
            }
        }
    }
    unreachable!("a solvable board reaches the goal")
}
