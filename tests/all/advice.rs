//! The mistakes that students really make, and what each student is told.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::LazyLock;

use tilebase::advice::PlainWords;
use tilebase::report::{Canvas, Grade, VerifySummary};
use tilebase::search::Heuristic;
use tilebase::text::Notation;
use tilebase::verify::{Match, Options, Plan, Reading, Report, Weights, verify};
use tilebase::{Board, Solver};

use crate::reference::{Tiles, manhattan, parse, replay, step};

const GOAL: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::in_memory(&parse("123456780")));

/// A best-first search. By default it is a right A*.
#[derive(Clone, Copy)]
struct Search {
    /// The board with the least value is expanded first. The arguments are the moves so far, and the tiles.
    priority: fn(usize, &[u8]) -> usize,
    /// Whether the newest of equal boards is taken first.
    is_newest_first: bool,
    step: fn(&[u8], char) -> Option<Tiles>,
    keeps_first_path: bool,
    most_moves: usize,
}

const A_STAR: Search = Search {
    priority: |moves, tiles| moves + estimate(tiles),
    is_newest_first: true,
    step: |tiles, letter| step(tiles, 3, letter),
    keeps_first_path: false,
    most_moves: usize::MAX,
};

fn estimate(tiles: &[u8]) -> usize {
    manhattan(tiles, &GOAL, 3) as usize
}

fn inversions(tiles: &[u8], least_tile: u8) -> usize {
    let mut count = 0;
    for (cell, &tile) in tiles.iter().enumerate() {
        count += tiles[cell..].iter().filter(|&&later| (least_tile..tile).contains(&later)).count();
    }
    count
}

struct Found {
    path: String,
    expanded: usize,
}

impl Search {
    fn run(self, start: &[u8]) -> Option<Found> {
        if inversions(start, 1) % 2 == 1 {
            return None;
        }
        let mut paths = HashMap::from([(start.to_vec(), String::new())]);
        let mut open = BinaryHeap::from([Reverse((0, 0, start.to_vec()))]);
        let mut closed = HashSet::new();
        while let Some(Reverse((_, _, tiles))) = open.pop() {
            let path = paths[&tiles].clone();
            if tiles == GOAL {
                return Some(Found { path, expanded: closed.len() });
            }
            if path.len() == self.most_moves || !closed.insert(tiles.clone()) {
                continue;
            }
            for letter in "UDLR".chars() {
                let Some(next) = (self.step)(&tiles, letter) else { continue };
                let is_better =
                    |known: &String| !self.keeps_first_path && known.len() > path.len() + 1;
                if !closed.contains(&next) && paths.get(&next).is_none_or(is_better) {
                    let age = paths.len() as i64;
                    let tie = if self.is_newest_first { -age } else { age };
                    open.push(Reverse(((self.priority)(path.len() + 1, &next), tie, next.clone())));
                    paths.insert(next, format!("{path}{letter}"));
                }
            }
        }
        None
    }

    fn answer(self, tiles: &[u8]) -> String {
        self.run(tiles).map_or("No solution".into(), |found| format!("Path: {}", found.path))
    }
}

/// The right path, written in some way.
fn written(tiles: &[u8], write: impl Fn(&str) -> String) -> String {
    A_STAR.run(tiles).map_or("No solution".into(), |found| write(&found.path))
}

fn wrapping_step(tiles: &[u8], letter: char) -> Option<Tiles> {
    // In one long row, the blank can always go left or right.
    step(tiles, if "LR".contains(letter) { 9 } else { 3 }, letter)
}

fn with_blank_counted(moves: usize, tiles: &[u8]) -> usize {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    moves + estimate(tiles) + (2 - blank / 3) + (2 - blank % 3)
}

fn grid(tiles: &[u8]) -> String {
    tiles.chunks(3).map(|row| format!("{row:?}\n")).collect::<String>() + "\n"
}

/// A solver, and words that its student must be told.
type Mistake = (fn(&[u8]) -> String, &'static str);

const MISTAKES: [Mistake; 13] = [
    (
        |tiles| Search { priority: |_, tiles| estimate(tiles), ..A_STAR }.answer(tiles),
        "its order includes the moves made so far",
    ),
    (|tiles| Search { priority: with_blank_counted, ..A_STAR }.answer(tiles), "counts the blank"),
    (|tiles| Search { keeps_first_path: true, ..A_STAR }.answer(tiles), "first path"),
    (|tiles| Search { step: wrapping_step, ..A_STAR }.answer(tiles), "wraps round"),
    (|tiles| Search { most_moves: 12, ..A_STAR }.answer(tiles), "limit on the depth"),
    (
        |tiles| {
            if inversions(tiles, 0) % 2 == 1 { "No solution".into() } else { A_STAR.answer(tiles) }
        },
        "Leave the blank out",
    ),
    (|tiles| written(tiles, |path| path.chars().rev().collect()), "must be turned round"),
    (
        |tiles| written(tiles, |path| format!("Path: {}", &path[path.len().min(1)..])),
        "one move too few",
    ),
    (
        |tiles| written(tiles, |path| format!("Moves: {}", path.len() + 1)),
        "one move fewer than it has boards",
    ),
    (|tiles| written(tiles, |path| grid(tiles).repeat(path.len() + 1)), "Copy the board"),
    (
        // It tests only the children for the goal.
        |tiles| written(tiles, |path| if path.is_empty() { "UD" } else { path }.into()),
        "only on the solved board",
    ),
    (|tiles| A_STAR.run(tiles).expect("a path").path, "only on unsolvable boards"),
    (
        |tiles| {
            written(tiles, |path| {
                let boards =
                    (0..=path.len()).rev().map(|made| replay(tiles, 3, &path[..made]).unwrap());
                boards.map(|board| grid(&board)).collect()
            })
        },
        "from the goal back",
    ),
];

fn report(reading: Reading, plan: Plan, answer: impl Fn(&[u8]) -> String + Sync) -> Report {
    let options = Options::default().with_plan(plan).with_reading(reading);
    verify(&SOLVER, &|board: &Board| answer(board.tiles()), &options, &|_, _| ()).unwrap()
}

#[test]
fn each_mistake_is_caught_by_thirty_boards_and_explained_on_one_screen() {
    for (answer, words) in MISTAKES {
        let plan = Plan::Sample { count: 30, depths: None, unsolvable: true, seed: 0 };
        let report = report(Reading::default(), plan, answer);
        let text =
            VerifySummary::new(&report, Notation::Blank, &PlainWords).text(Canvas::new(80, false));
        let grade = Grade::new("", &report, Weights::default(), Notation::Blank, &PlainWords);
        assert!(text.lines().count() <= 45, "{text}");
        assert!(
            grade.feedback.contains(words) && !grade.feedback.contains("run again"),
            "{words}: {}",
            grade.feedback
        );
    }
}

#[test]
fn a_star_is_told_from_other_searches_however_it_breaks_ties() {
    let counted = |search: Search, heuristic: Heuristic| {
        let reading = Reading::default().with_match(Match::astar(heuristic));
        let plan = Plan::Sample { count: 30, depths: Some(0..=16), unsolvable: false, seed: 3 };
        report(reading, plan, |tiles| {
            let found = search.run(tiles).unwrap();
            format!("Path: {}\nNodes expanded: {}", found.path, found.expanded)
        })
    };
    let misplaced = |moves, tiles: &[u8]| {
        moves + tiles.iter().zip(GOAL).filter(|&(&tile, home)| tile != 0 && tile != home).count()
    };
    for is_newest_first in [true, false] {
        let search = Search { is_newest_first, ..A_STAR };
        assert!(counted(search, Heuristic::Manhattan).passed());

        let weaker = Search { priority: misplaced, ..search };
        assert!(counted(weaker, Heuristic::Misplaced).passed());
        let diagnosis = counted(weaker, Heuristic::Manhattan).diagnosis.unwrap().to_string();
        assert!(diagnosis.contains("astar misplaced"), "{diagnosis}");

        let uninformed = Search { priority: |moves, _| moves, ..search };
        let diagnosis = counted(uninformed, Heuristic::Manhattan).diagnosis.unwrap().to_string();
        assert!(diagnosis.contains("bfs") || diagnosis.contains("no heuristic"), "{diagnosis}");
    }
}
