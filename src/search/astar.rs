//! A*: always expand the board with the least depth plus estimate. Ties go to the smaller
//! estimate, then to the board that was seen first. Without a weight the depth does not count, and
//! that is greedy best-first search. With an estimate of 0 it is uniform-cost search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::Estimator;
use super::trace::Recorder;
use super::tree::{HashedTree, Tree};
use super::{GaveUp, Task, Watch, Weight};
use crate::puzzle::Path;

pub(super) fn search(
    task: Task<'_>,
    estimator: &Estimator,
    weight: Option<Weight>,
    watch: &mut Watch<'_>,
    recorder: &mut impl Recorder,
) -> Result<Path, GaveUp> {
    let mut tree = HashedTree::new(task);
    let estimate = estimator.estimate(task.start);
    let total_of = |depth, estimate| weight.map_or(0, |weight| weight.total(depth, estimate));
    let mut open = BinaryHeap::from([Reverse((total_of(0, estimate), estimate, 0))]);
    watch.admit(0, 1);
    recorder.start(estimate, None);
    while let Some(Reverse((total, estimate, node))) = open.pop() {
        if total > total_of(tree.depth(node), estimate) {
            continue; // A shorter path to this board was found after this one was queued.
        }
        if tree.is_goal(node) {
            return Ok(tree.path_to(node));
        }
        if let Some(weight) = weight
            && estimator.is_admissible()
        {
            watch.lower_bound = watch.lower_bound.max(weight.lower_bound(total));
        }
        recorder.expand(node, watch)?;
        tree.make_room(watch)?;
        watch.expand()?;
        watch.reserved(open.try_reserve(task.order.moves().len()))?;
        for step in task.order.moves() {
            if let Some(child) = tree.child(node, step, weight.is_some(), watch) {
                let estimate =
                    estimator.after_slide(estimate, tree.board(node), tree.board(child).blank());
                open.push(Reverse((total_of(tree.depth(child), estimate), estimate, child)));
                watch.admit(tree.depth(child) as usize, open.len());
                recorder.add(child, node, step, estimate);
            }
        }
        recorder.frontier(open.len());
    }
    unreachable!("a solvable board reaches the goal")
}
