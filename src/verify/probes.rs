//! The few shallow boards that a solver is tried on first.

use super::error::VerifyError;
use super::judge::Truth;
use super::plan::{Case, Plan};
use crate::search::Heuristic;
use crate::{Board, Solver};

const SHALLOW: usize = 6;
/// Boards whose Manhattan distance is not the optimum, which tell an estimate from a length.
const MISLEADING: usize = 3;
const UNSOLVABLE: usize = 3;
/// A slow search, or one that prints every board, is still quick up to here.
const DEEPEST: usize = 14;

/// The places in `cases` of shallow boards of several depths, then of some unsolvable ones.
pub(super) fn among(cases: &[Case], goal: &Board) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    let mut take = |count: usize, is_fit: &dyn Fn(&Case, usize) -> bool| {
        let (wanted, mut last) = (chosen.len() + count, 0);
        for (index, depth) in
            cases.iter().enumerate().map_while(|(index, case)| Some((index, case.depth()?)))
        {
            if chosen.len() == wanted {
                break;
            } else if depth > last && !chosen.contains(&index) && is_fit(&cases[index], depth) {
                chosen.push(index);
                last = depth;
            }
        }
    };
    take(SHALLOW, &|_, _| true);
    take(MISLEADING, &|case, depth| {
        Heuristic::Manhattan.estimate(&case.board, goal) != Some(depth as u32)
    });
    chosen.sort_unstable();
    let solvable = cases.partition_point(|case| case.truth != Truth::Unsolvable);
    chosen.extend((solvable..cases.len()).take(UNSOLVABLE));
    chosen
}

/// The probes for a run: its own boards if it has enough shallow ones, or else others. Those that are
/// one or two moves from the goal come after the rest, as they are easy to get right by chance.
pub(super) fn choose(
    solver: &Solver,
    cases: &[Case],
    blank: Option<usize>,
) -> Result<Vec<Case>, VerifyError> {
    let pick = |cases: &[Case]| -> Vec<Case> {
        among(cases, solver.goal()).into_iter().map(|index| cases[index].clone()).collect()
    };
    let (mut probes, mut unsolvable): (Vec<_>, Vec<_>) =
        pick(cases).into_iter().partition(|case| case.truth != Truth::Unsolvable);
    probes.retain(|case| case.depth() <= Some(DEEPEST));
    if probes.len() < SHALLOW + MISLEADING {
        let spare = Plan::Sample {
            count: 44,
            depths: Some(1..=DEEPEST as u32 - 2),
            unsolvable: false,
            seed: 0,
        };
        probes = pick(&spare.cases_with_blank(solver, blank)?);
    }
    let twins =
        probes.iter().map(|case| Case { board: case.board.twin(), truth: Truth::Unsolvable });
    let missing = if unsolvable.is_empty() { 0 } else { UNSOLVABLE - unsolvable.len() };
    unsolvable.extend(twins.take(missing));
    probes.sort_by_key(|case| case.depth() < Some(3));
    Ok([probes, unsolvable].concat())
}
