//! The textbook mistakes in A*: boards that expose each, and telling which one a solver has made.
//!
//! Whether a mistake shows on a board usually depends on how ties are broken, so each is tried with
//! several orders, on the exact distances around the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use indexmap::IndexSet;

use crate::search::Heuristic;
use crate::solver::Ball;
use crate::{Board, parallel};

/// The boards nearest the goal that are searched for traps: to depth 16 for 3x3.
const SEARCHED: usize = 12_000;
/// The boards that fail under one order, and the best of them, which are tried under all.
const SUSPECTS: usize = 300;
const CANDIDATES: usize = 24;
/// The share of the failures, seen or expected, that must be both.
const CLOSE_FIT: f64 = 0.6;

/// A common fault in A* that makes some of its paths too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// Manhattan distance counts the blank.
    CountsBlank,
    /// Each linear conflict is counted from both of its tiles.
    ConflictsTwice,
    /// The misplaced tiles are added to Manhattan distance.
    AddsMisplaced,
    /// Straight-line distance lacks its square root.
    Squared,
    /// A board keeps the first path found to it.
    FirstPath,
}

/// Which of the boards with the least total is expanded first.
#[derive(Clone, Copy)]
enum Ties {
    Oldest,
    Newest,
    Deepest,
    Shallowest,
    LowestTiles,
}

/// The choices in an A* that are no mistake.
#[derive(Clone, Copy)]
struct Variant {
    ties: Ties,
    tries_moves_backwards: bool,
    /// Whether a board that has been expanded is queued again for a shorter path.
    reopens: bool,
}

impl Mistake {
    const ALL: [Mistake; 5] = [
        Mistake::CountsBlank,
        Mistake::FirstPath,
        Mistake::ConflictsTwice,
        Mistake::Squared,
        Mistake::AddsMisplaced,
    ];

    /// Whether its estimate can exceed the distance. If not, reopening boards would hide it.
    fn is_too_high(self) -> bool {
        self != Mistake::FirstPath
    }

    fn variants(self) -> impl Iterator<Item = Variant> {
        let all_ties =
            [Ties::Oldest, Ties::Newest, Ties::Deepest, Ties::Shallowest, Ties::LowestTiles];
        let choices = [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .filter(move |&(_, reopens)| !reopens || self.is_too_high());
        choices.flat_map(move |(tries_moves_backwards, reopens)| {
            all_ties.map(|ties| Variant { ties, tries_moves_backwards, reopens })
        })
    }

    /// What the solver probably does.
    pub fn description(self) -> &'static str {
        match self {
            Mistake::CountsBlank => {
                "its Manhattan distance counts the blank, which makes it too high"
            }
            Mistake::ConflictsTwice => {
                "its estimate counts each linear conflict twice, which makes it too high"
            }
            Mistake::AddsMisplaced => {
                "its estimate is too high, as Manhattan distance plus the misplaced tiles is"
            }
            Mistake::Squared => "its estimate adds up squared distances, which makes it too high",
            Mistake::FirstPath => {
                "a board keeps the first path found to it, as when it is marked as seen on entering the queue"
            }
        }
    }

    /// Its estimate for each board of a ball.
    fn estimates(self, ball: &Ball) -> Vec<u32> {
        let goal = &ball.boards[0];
        let size = ball.boards[0].size();
        let [misplaced, manhattan, conflict] = Heuristic::USUAL.map(|heuristic| {
            let estimate = heuristic.towards(goal);
            move |board: &Board| estimate(board) as u32
        });
        let homes = goal.cells_by_tile();
        let squared = |(cell, &tile): (usize, &u8)| {
            let (row, col) = size.row_col(cell);
            let (home_row, home_col) = size.row_col(homes[usize::from(tile)].into());
            let square = row.abs_diff(home_row).pow(2) + col.abs_diff(home_col).pow(2);
            if tile == 0 { 0 } else { square as u32 }
        };
        let estimate = |board: &Board| match self {
            Mistake::CountsBlank => {
                manhattan(board) + size.steps(board.blank(), goal.blank()) as u32
            }
            Mistake::ConflictsTwice => 2 * conflict(board) - manhattan(board),
            Mistake::AddsMisplaced => manhattan(board) + misplaced(board),
            Mistake::Squared => board.tiles().iter().enumerate().map(squared).sum(),
            Mistake::FirstPath => manhattan(board),
        };
        ball.boards.iter().map(estimate).collect()
    }
}

/// A* with one mistake, on the boards of a ball.
struct Faulty<'a> {
    ball: &'a Ball,
    mistake: Mistake,
    estimates: Vec<u32>,
    /// By board: the depth at which this search has reached it, and whether it has been expanded.
    reached: Vec<Option<(u8, bool)>>,
}

impl<'a> Faulty<'a> {
    fn new(ball: &'a Ball, mistake: Mistake) -> Faulty<'a> {
        Faulty {
            ball,
            mistake,
            estimates: mistake.estimates(ball),
            reached: vec![None; ball.boards.len()],
        }
    }

    /// Whether its path from a board is too long.
    fn fails(&mut self, start: usize, variant: Variant) -> bool {
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut queued = vec![start];
        self.reached[start] = Some((0, false));
        while let Some(Reverse((_, _, turn))) = open.pop().filter(|first| queued[first.0.2] != 0) {
            let Some((depth, false)) = self.reached[queued[turn]] else { continue };
            self.reached[queued[turn]] = Some((depth, true));
            let mut neighbours = self.ball.neighbours[queued[turn]];
            let depth = depth.saturating_add(1);
            if variant.tries_moves_backwards {
                neighbours.reverse();
            }
            for next in neighbours.into_iter().flatten().map(|next| next as usize) {
                let is_better = |(known, is_closed): (u8, bool)| {
                    depth < known
                        && (variant.reopens || !is_closed)
                        && self.mistake != Mistake::FirstPath
                };
                if self.reached[next].is_none_or(is_better) {
                    self.reached[next] = Some((depth, false));
                    let rank = match variant.ties {
                        Ties::Oldest => 0,
                        Ties::Newest => !(queued.len() as u64),
                        Ties::Deepest => !u64::from(depth),
                        Ties::Shallowest => depth.into(),
                        Ties::LowestTiles => self.ball.boards[next]
                            .tiles()
                            .iter()
                            .take(8)
                            .fold(0, |rank, &tile| (rank << 8) | u64::from(tile)),
                    };
                    open.push(Reverse((
                        u32::from(depth) + self.estimates[next],
                        rank,
                        queued.len(),
                    )));
                    queued.push(next);
                }
            }
        }
        let found = self.reached[0];
        for board in queued {
            self.reached[board] = None;
        }
        found.is_some_and(|(length, _)| u32::from(length) > self.ball.depths[start])
    }

    /// Of the boards that it or a solver fails on, the share that both fail on.
    fn fit(&mut self, variant: Variant, failures: &[usize], passes: &[usize]) -> f64 {
        let both = failures.iter().filter(|&&board| self.fails(board, variant)).count();
        // One shared failure may be chance.
        if both < 2 {
            return 0.0;
        }
        let only_ours = passes.iter().filter(|&&board| self.fails(board, variant)).count();
        both as f64 / (failures.len() + only_ours) as f64
    }

    /// Boards that it fails on, those that do so under the most orders first.
    fn traps(&mut self) -> Vec<usize> {
        // Going deep first is quick and fails most, while going shallow first forgives most.
        let usual = |ties, reopens| Variant { ties, tries_moves_backwards: false, reopens };
        let searched = 1..self.ball.boards.len().min(SEARCHED);
        let mut suspects: Vec<_> = searched
            .filter(|&board| self.fails(board, usual(Ties::Deepest, false)))
            .take(SUSPECTS)
            .collect();
        suspects.sort_by_cached_key(|&board| {
            [true, false].map(|reopens| !self.fails(board, usual(Ties::Shallowest, reopens)))
        });
        suspects.truncate(CANDIDATES);
        suspects.sort_by_cached_key(|&board| {
            self.mistake.variants().filter(|&variant| !self.fails(board, variant)).count()
        });
        suspects
    }
}

/// Boards that expose the mistakes, one for each in turn.
pub(in crate::verify) fn traps(goal: &Board) -> IndexSet<Board> {
    // A class is graded on one goal.
    static LAST: Mutex<Option<(Board, IndexSet<Board>)>> = Mutex::new(None);
    let mut last = parallel::lock(&LAST);
    if let Some((known_goal, traps)) = &*last
        && known_goal == goal
    {
        return traps.clone();
    }
    let traps = find_traps(goal);
    *last = Some((goal.clone(), traps.clone()));
    traps
}

fn find_traps(goal: &Board) -> IndexSet<Board> {
    let ball = Ball::around(goal);
    let each = Mistake::ALL.map(|mistake| Faulty::new(&ball, mistake).traps());
    let in_turn =
        (0..CANDIDATES).flat_map(|turn| each.iter().filter_map(move |traps| traps.get(turn)));
    in_turn.map(|&board| ball.boards[board].clone()).collect()
}

/// A board that a solver has found a path for.
pub(in crate::verify) struct Attempted<'a> {
    pub(in crate::verify) board: &'a Board,
    pub(in crate::verify) is_too_long: bool,
}

/// The mistake that fails on much the same boards as a solver.
pub(in crate::verify) fn likely<'a>(
    goal: &Board,
    results: impl Iterator<Item = Attempted<'a>>,
) -> Option<Mistake> {
    const MOST_COMPARED: usize = 200;
    let ball = Ball::around(goal);
    let mut failures = Vec::new();
    let mut passes = Vec::new();
    for result in results {
        let list = if result.is_too_long { &mut failures } else { &mut passes };
        list.extend(ball.boards.get_index_of(result.board));
    }
    // A large run is thinned out evenly, which keeps its share of failures.
    let thinning =
        (failures.len() + passes.len()).div_ceil(MOST_COMPARED).min(failures.len() / 8).max(1);
    let failures: Vec<usize> = failures.into_iter().step_by(thinning).collect();
    let passes: Vec<usize> =
        passes.into_iter().step_by(thinning).take(10 * MOST_COMPARED).collect();

    let mut best = None;
    let mut best_fit = CLOSE_FIT;
    for mistake in Mistake::ALL {
        let mut faulty = Faulty::new(&ball, mistake);
        for variant in mistake.variants() {
            let fit = faulty.fit(variant, &failures, &passes);
            if fit >= best_fit {
                best = Some(mistake);
                best_fit = fit;
            }
        }
    }
    best
}
