//! Where to look for a shallower failure.

use indexmap::IndexSet;

use super::VerifyError;
use super::judge::Truth;
use super::plan::{Case, sorted};
use crate::{Board, Solver};

/// The most boards tried in the search for a shallower failure.
const MOST_NEARER: usize = 200;

/// Untried boards nearer the goal than a failure, and like it: those on one of its shortest
/// paths, then, where distances are cheap, those a few moves around these.
pub(super) fn nearer(
    solver: &Solver,
    failed: &Board,
    depth: Option<u32>,
    tried: &[Case],
) -> Result<Vec<Case>, VerifyError> {
    let Some((depth, Ok(path))) = depth.map(|depth| (depth, solver.solve(failed))) else {
        return Ok(Vec::new());
    };
    let mut boards: IndexSet<Board> = path
        .iter()
        .scan(failed.clone(), |board, &step| board.slide(step).map(|_| board.clone()))
        .collect();
    let mut next = 0;
    while solver.has_full_table() && next < boards.len() && boards.len() < MOST_NEARER {
        for around in boards[next].neighbours() {
            if solver.distance(&around)? < depth {
                boards.insert(around);
            }
        }
        next += 1;
    }
    for case in tried.iter().take_while(|case| case.truth < Truth::Distance(depth)) {
        boards.swap_remove(&case.board);
    }
    sorted(solver, boards)
}
