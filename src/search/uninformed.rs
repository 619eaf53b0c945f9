//! DFS and BFS. Both mark a board when they add it, and test for the goal when they take it.

use std::collections::VecDeque;

use super::heuristic::Estimator;
use super::tree::Tree;
use super::{GaveUp, Heuristic, Watch};
use crate::puzzle::{Board, Order, Path};

pub(super) fn bfs(
    start: &Board,
    goal: &Board,
    order: Order,
    watch: &mut Watch<'_>,
) -> Result<Path, GaveUp> {
    let mut tree = Tree::new(start, watch);
    let mut queue = VecDeque::from([0]);
    while let Some(node) = queue.pop_front() {
        if tree.board(node) == goal {
            return Ok(tree.path_to(node));
        }
        watch.lower_bound = tree.depth(node);
        tree.expand(watch)?;
        watch.reserved(queue.try_reserve(order.moves().len()))?;
        for step in order.moves() {
            if let Some(child) = tree.child(node, step, false, watch) {
                queue.push_back(child);
                watch.admit(tree.depth(child) as usize, queue.len());
            }
        }
    }
    unreachable!("a solvable board reaches the goal")
}

pub(super) fn dfs(
    start: &Board,
    goal: &Board,
    order: Order,
    watch: &mut Watch<'_>,
) -> Result<Path, GaveUp> {
    // The search itself proves no bound.
    watch.lower_bound = Estimator::new(Heuristic::Manhattan, goal).estimate(start);
    let mut tree = Tree::new(start, watch);
    let mut stack = vec![0];
    while let Some(node) = stack.pop() {
        if tree.board(node) == goal {
            return Ok(tree.path_to(node));
        }
        tree.expand(watch)?;
        watch.reserved(stack.try_reserve(order.moves().len()))?;
        // Pushed in reverse, the children come off the stack in order.
        for step in order.moves().into_iter().rev() {
            if let Some(child) = tree.child(node, step, false, watch) {
                stack.push(child);
                watch.admit(tree.depth(child) as usize, stack.len());
            }
        }
    }
    unreachable!("a solvable board reaches the goal")
}
