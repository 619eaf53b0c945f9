//! The few shallow boards that a solver is tried on first. They need no table, so any goal can be tried.

use indexmap::IndexMap;

use crate::Board;
use crate::search::Heuristic;
use crate::verify::judging::{Case, Truth};
use crate::verify::subject::Reply;

/// A board one or two moves from the goal is easy to get right by chance, so those do not come first.
const DEPTHS: [u32; 5] = [3, 4, 5, 2, 6];
/// Boards whose Manhattan distance is not the optimum, which tell an estimate from a length.
const MISLEADING: usize = 3;
/// A slow search, or one that prints every board, is still quick up to here.
const DEEPEST: u32 = 10;

/// A probe, and the solver's reply.
#[derive(Clone, Debug)]
pub(in crate::verify) struct Probed {
    pub(in crate::verify) case: Case,
    pub(in crate::verify) reply: Reply,
}

/// The cells that the blank of a probe may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BlankCells {
    Any,
    Only(usize),
    AllBut(usize),
}

impl BlankCells {
    fn allow(self, board: &Board) -> bool {
        match self {
            BlankCells::Any => true,
            BlankCells::Only(cell) => board.blank() == cell,
            BlankCells::AllBut(cell) => board.blank() != cell,
        }
    }
}

/// Solvable boards of several depths. There are fewer, or none, if the blank's cell is far from its goal.
pub(super) fn choose(goal: &Board, blank: BlankCells) -> Vec<Case> {
    let mut near = boards_near(goal);
    near.retain(|case| blank.allow(&case.board));
    let mut probes = Vec::<Case>::new();
    for depth in DEPTHS {
        probes.extend(next_probe(&near, &probes, depth, |_| true));
    }
    let is_misleading = |case: &Case| {
        Heuristic::Manhattan.estimate(&case.board, goal).map(Truth::Distance) != Some(case.truth)
    };
    for depth in (7..).take(MISLEADING) {
        probes.extend(next_probe(&near, &probes, depth, is_misleading));
    }
    probes
}

/// A new board at a depth, or else as little deeper as can be. A new cell for the blank is preferred.
fn next_probe(
    near: &[Case],
    chosen: &[Case],
    depth: u32,
    is_fit: impl Fn(&Case) -> bool,
) -> Option<Case> {
    let is_new = |case: &Case| chosen.iter().all(|other| other.truth != case.truth);
    let has_used_cell =
        |case: &Case| chosen.iter().any(|other| other.board.blank() == case.board.blank());
    let fit = near.iter().filter(|case| case.truth >= Truth::Distance(depth) && is_fit(case));
    let first = fit.clone().find(|case| is_new(case));
    // With the blank in one cell there are too few depths, so some are used twice.
    let is_unused = |case: &&Case| chosen.iter().all(|other| other.board != case.board);
    let first = first.or(fit.clone().find(is_unused))?;
    let mut level: Vec<&Case> =
        fit.filter(|case| case.truth == first.truth).filter(is_unused).collect();
    // Boards from the two ends of a level have different last moves.
    if chosen.len() % 2 == 1 {
        level.reverse();
    }
    level.into_iter().min_by_key(|case| has_used_cell(case)).cloned()
}

/// The boards up to [`DEEPEST`] moves from the goal, shallowest first.
fn boards_near(goal: &Board) -> Vec<Case> {
    let mut depths = IndexMap::<Board, u32, rustc_hash::FxBuildHasher>::default();
    depths.insert(goal.clone(), 0);
    let mut next = 0;
    while let Some((board, &depth)) = depths.get_index(next)
        && depth < DEEPEST
    {
        for neighbour in board.neighbours() {
            depths.entry(neighbour).or_insert(depth + 1);
        }
        next += 1;
    }
    depths.into_iter().map(|(board, depth)| Case { board, truth: Truth::Distance(depth) }).collect()
}

/// The places of such boards among the boards of a batch, which are sorted by depth.
pub(in crate::verify) fn among(cases: &[Case], goal: &Board) -> Vec<usize> {
    let mut chosen = Vec::new();
    let mut last_depth = 0;
    for (index, case) in cases.iter().enumerate() {
        let Some(depth) = case.depth() else { break };
        if chosen.len() == DEPTHS.len() + MISLEADING {
            break;
        }
        if depth > last_depth
            && (chosen.len() < DEPTHS.len()
                || Heuristic::Manhattan.estimate(&case.board, goal) != Some(depth as u32))
        {
            chosen.push(index);
            last_depth = depth;
        }
    }
    chosen
}
