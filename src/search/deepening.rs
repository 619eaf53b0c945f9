//! IDA*, and IDDFS, which is IDA* with an estimate of 0.
//!
//! Each round is a depth-first search that turns back wherever depth plus estimate exceeds a bound.
//! The next round's bound is the least total that did. No move undoes the one before it. Since the
//! estimate is never too high, the first path found is the first optimal one in the given order.

use super::heuristic::{Estimate, Estimator};
use super::trace::Recorder;
use super::{GaveUp, Task, Wanted, Watch, Weight};
use crate::puzzle::{Board, Move, Order, Path};

/// A board on the current path. The stack is explicit, as a large board is thousands of moves deep.
struct Visit {
    /// How the blank got here, and from which cell; the start has its own.
    step: Move,
    came_from: u8,
    /// How many of its moves have been tried.
    tried: u8,
    estimate: Estimate,
}

/// For the recorder, a board's id is its depth.
pub(super) fn search(
    Task { start, goal, order }: Task<'_>,
    estimator: &Estimator,
    weight: Weight,
    wanted: Wanted,
    watch: &mut Watch<'_>,
    recorder: &mut impl Recorder,
) -> Result<Vec<Path>, GaveUp> {
    let estimate = estimator.estimate(start);
    let exits = exits(start, order);
    if start == goal {
        recorder.start(estimate, None);
        return Ok(vec![Path::default()]);
    }
    let mut board = start.clone();
    let mut found = Vec::new();
    let mut bound = weight.total(0, estimate).max(Weight::STEP);
    while found.is_empty() {
        if estimator.is_admissible() {
            watch.lower_bound = watch.lower_bound.max(weight.lower_bound(bound));
        }
        watch.hold((bound / Weight::STEP) as usize * size_of::<Visit>() + start.size().cells())?;
        recorder.start(estimate, Some(bound));
        recorder.expand(0, watch)?;
        recorder.frontier(1);
        watch.expand()?;
        let mut next_bound = u64::MAX;
        let root = Visit { step: Move::Up, came_from: start.blank() as u8, tried: 0, estimate };
        let mut stack = vec![root];
        while let depth @ 1.. = stack.len() {
            let visit = &mut stack[depth - 1];
            let here = board.blank();
            let Some(&(step, to)) = exits[here].get(usize::from(visit.tried)) else {
                board.slide_from(visit.came_from.into());
                stack.pop();
                continue;
            };
            visit.tried += 1;
            if to == usize::from(visit.came_from) {
                continue;
            }
            watch.counters.generated += 1;
            let estimate = estimator.after_slide(visit.estimate, &board, to);
            let node = depth as u32;
            recorder.add(node, node - 1, step, estimate);
            recorder.cut_off(node);
            let total = weight.total(depth as u32, estimate);
            let one_deeper = weight.total(depth as u32 + 1, 0);
            if total > bound {
                next_bound = next_bound.min(total);
                continue;
            }
            board.slide_from(to);
            watch.admit(depth, depth + 1);
            if (estimate == 0 || !estimator.is_admissible()) && to == goal.blank() && board == *goal
            {
                let path = stack[1..].iter().map(|visit| visit.step).chain([step]).collect();
                watch.keep(&mut found, path)?;
                if wanted == Wanted::First {
                    break;
                }
            } else if one_deeper <= bound {
                recorder.expand(node, watch)?;
                recorder.frontier(depth + 1);
                watch.expand()?;
                stack.push(Visit { step, came_from: here as u8, tried: 0, estimate });
                continue;
            } else {
                next_bound = next_bound.min(one_deeper);
            }
            board.slide_from(here);
        }
        bound = next_bound;
    }
    Ok(found)
}

/// For each cell, the blank's legal moves in order, and the cells that they lead to.
fn exits(board: &Board, order: Order) -> Vec<smallvec::SmallVec<[(Move, usize); 4]>> {
    let size = board.size();
    let exit = |cell, step| Some((step, size.neighbour(cell, step)?));
    let from = |cell| order.moves().into_iter().filter_map(|step| exit(cell, step)).collect();
    (0..size.cells()).map(from).collect()
}
