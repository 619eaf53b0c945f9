//! DFS and BFS. Both mark a board when they add it, and test for the goal when they take it.

use std::collections::VecDeque;

use super::trace::Recorder;
use super::tree::Tree;
use super::{GaveUp, Limit, Task, Watch};
use crate::puzzle::Path;

/// With a depth limit, a board is added again whenever it is reached by a shorter path. Without that,
/// a board that was first reached near the limit would hide the paths through it.
pub(super) fn search(
    mut tree: impl Tree,
    task: Task<'_>,
    is_depth_first: bool,
    depth_limit: Option<u32>,
    watch: &mut Watch<'_>,
    recorder: &mut impl Recorder,
) -> Result<Path, GaveUp> {
    let mut moves = task.order.moves();
    if is_depth_first {
        // Pushed in reverse, the children come off the stack in order.
        moves.reverse();
    }
    let mut frontier = VecDeque::from([(0, 0)]);
    watch.admit(0, 1);
    recorder.start(0, None);
    while let Some((node, depth)) =
        if is_depth_first { frontier.pop_back() } else { frontier.pop_front() }
    {
        if tree.is_goal(node) {
            return Ok(tree.path_to(node));
        } else if depth_limit.is_some_and(|limit| depth == limit || depth > tree.depth(node)) {
            recorder.cut_off(node);
            continue;
        } else if !is_depth_first {
            watch.lower_bound = watch.lower_bound.max(depth);
        }
        recorder.expand(node, watch)?;
        tree.make_room(watch)?;
        watch.expand()?;
        watch.reserved(frontier.try_reserve(moves.len()))?;
        for step in moves {
            if let Some(child) = tree.child(node, step, depth_limit.is_some(), watch) {
                frontier.push_back((child, depth + 1));
                watch.admit(depth as usize + 1, frontier.len());
                recorder.add(child, node, step, 0);
            }
        }
        recorder.frontier(frontier.len());
    }
    let limit = depth_limit.expect("without a limit, a solvable board reaches the goal");
    watch.lower_bound = watch.lower_bound.max(limit + 1);
    Err(watch.give_up(Limit::Depth))
}
