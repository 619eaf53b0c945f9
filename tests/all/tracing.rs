//! Traces and counters against plain searches that share no code with ours; and the other options that
//! courses ask for.

use std::collections::HashMap;

use tilebase::search::{Algorithm, Heuristic, Limit, OwnHeuristic, Search, Trace};
use tilebase::text::Notation;
use tilebase::{Board, Order, SolveError, Solver};

use crate::reference::{
    Tiles, board, distances, manhattan, parse, random, replay, shuffled, step, walk,
};

/// An expansion: the board, its parent's place, the move, the depth, and the frontier's size after it.
type Row = (Tiles, Option<usize>, Option<char>, u32, usize);

/// DFS, BFS, A* and greedy search with a plain list as the frontier.
fn with_frontier(
    name: &str,
    start: &[u8],
    goal: &[u8],
    cols: usize,
    order: &str,
    most: usize,
) -> Vec<Row> {
    let mut frontier = vec![(start.to_vec(), None, None, 0)];
    // By board: the least depth, and the turn in which it was first seen.
    let mut seen = HashMap::from([(start.to_vec(), (0, 0))]);
    let mut letters: Vec<char> = order.chars().collect();
    if name == "dfs" {
        letters.reverse();
    }
    let mut rows = Vec::new();
    while rows.len() < most {
        let priority = |place: &usize| {
            let (tiles, _, _, depth) = &frontier[*place];
            let estimate = manhattan(tiles, goal, cols);
            (if name == "astar" { depth + estimate } else { 0 }, estimate, seen[tiles].1)
        };
        let next = match name {
            "dfs" => frontier.len() - 1,
            "bfs" | "ucs" => 0,
            _ => (0..frontier.len()).min_by_key(priority).unwrap(),
        };
        let (tiles, parent, letter, depth) = frontier.remove(next);
        if tiles == goal {
            break;
        } else if depth > seen[&tiles].0 {
            continue;
        }
        for &letter in &letters {
            let Some(child) = step(&tiles, cols, letter) else { continue };
            let (turn, known) = (seen.len(), seen.get(&child).copied());
            if known.is_none_or(|known| name == "astar" && depth + 1 < known.0) {
                seen.insert(child.clone(), (depth + 1, known.map_or(turn, |known| known.1)));
                frontier.push((child, Some(rows.len()), Some(letter), depth + 1));
            }
        }
        rows.push((tiles, parent, letter, depth, frontier.len()));
    }
    rows
}

/// IDDFS and IDA* by recursion.
struct Deepening<'a> {
    goal: &'a [u8],
    cols: usize,
    order: &'a str,
    is_informed: bool,
    most: usize,
    rows: Vec<Row>,
}

impl Deepening<'_> {
    fn estimate(&self, tiles: &[u8]) -> u32 {
        u32::from(self.is_informed) * manhattan(tiles, self.goal, self.cols)
    }

    /// Whether it has found the goal, or made enough expansions.
    fn visit(&mut self, tiles: &[u8], from: Option<(usize, char)>, depth: u32, bound: u32) -> bool {
        if depth + self.estimate(tiles) > bound {
            return false;
        } else if tiles == self.goal || (self.rows.len() == self.most) {
            return true;
        } else if depth == bound {
            return false;
        }
        let place = self.rows.len();
        let (parent, letter) = from.unzip();
        self.rows.push((tiles.to_vec(), parent, letter, depth, depth as usize + 1));
        self.order.chars().any(|letter| {
            let child = step(tiles, self.cols, letter)
                .filter(|child| parent.is_none_or(|parent| self.rows[parent].0 != *child));
            child.is_some_and(|child| self.visit(&child, Some((place, letter)), depth + 1, bound))
        })
    }

    fn run(mut self, start: &[u8]) -> Vec<Row> {
        let mut bounds = (self.estimate(start).max(1)..).step_by(1 + usize::from(self.is_informed));
        bounds.find(|&bound| self.visit(start, None, 0, bound));
        self.rows
    }
}

fn rows(trace: &Trace) -> Vec<Row> {
    let letter = |step: Option<String>| step?.chars().next();
    let rows = trace.rows(Notation::Blank).into_iter();
    rows.map(|row| {
        (row.board.tiles().to_vec(), row.parent, letter(row.step), row.depth, row.frontier)
    })
    .collect()
}

#[test]
fn each_trace_is_that_of_a_plain_search() {
    const MOST: usize = 300;
    let random = &mut random(22);
    for (height, cols, order) in
        [(3, 3, "UDLR"), (3, 3, "RDLU"), (2, 3, "LURD"), (4, 2, "DLRU"), (4, 4, "ULRD")]
    {
        let goal = shuffled(height * cols, random);
        let solver = Solver::in_memory(&board(height, cols, &goal)).tableless();
        let truth = if height * cols <= 9 { distances(&goal, cols) } else { HashMap::new() };
        for moves in [0, 1, 4, 11, 20] {
            let start = walk(&goal, cols, moves, random);
            for algorithm in Algorithm::choose(&Algorithm::NAMES, &[Heuristic::Manhattan], &[]) {
                let (name, most) = (algorithm.name(), if height * cols > 9 { 12 } else { MOST });
                let trace = solver
                    .trace(&board(height, cols, &start), algorithm, order.parse().unwrap(), most)
                    .unwrap();
                let expected = match name {
                    "iddfs" | "idastar" => Deepening {
                        goal: &goal,
                        cols,
                        order,
                        is_informed: name == "idastar",
                        most,
                        rows: Vec::new(),
                    }
                    .run(&start),
                    _ => with_frontier(name, &start, &goal, cols, order, most),
                };
                assert_eq!(rows(&trace), expected, "{name} from {start:?} to {goal:?}");
                for node in &trace.nodes {
                    let tiles = node.board.tiles();
                    assert!(truth.is_empty() || node.distance == Some(truth[tiles]));
                    assert!(
                        node.estimate.is_none_or(|h| h == f64::from(manhattan(tiles, &goal, cols)))
                    );
                }
            }
        }
    }
}

#[test]
fn a_tree_has_each_node_and_marks_the_path() {
    let (solver, start) = (Solver::in_memory(&parse("123456780")), parse("413726580"));
    for algorithm in Algorithm::all() {
        let mut trace =
            solver.trace(&start, algorithm, Order::default(), Trace::MOST_DRAWN).unwrap();
        let path = solver.search(&start, algorithm, Order::default()).unwrap().path;
        trace.mark_path(&path);
        let marked = trace.nodes.iter().filter(|node| node.is_on_path).count();
        assert!(!trace.is_whole || marked == path.len() + 1, "{algorithm:?}");

        let picture = trace.picture(Notation::Blank).unwrap();
        let corners = picture.lines().filter(|line| line.contains(r#"rx="4""#)).map(|line| {
            let corner = line.split_once("translate(").unwrap().1.split_once(')').unwrap().0;
            corner.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<f64>>()
        });
        let corners: Vec<_> = corners.collect();
        assert_eq!(corners.len(), trace.nodes.len() + picture.matches(">continued<").count());
        for (place, a) in corners.iter().enumerate() {
            let is_apart = |b: &Vec<f64>| (a[0] - b[0]).abs() > 60.0 || (a[1] - b[1]).abs() > 80.0;
            assert!(a[0] > 0.0 && corners[..place].iter().all(is_apart), "{algorithm:?}");
        }
    }
}

#[test]
fn a_depth_limit_finds_a_path_whenever_one_fits() {
    let (random, goal) = (&mut random(3), parse("123804765"));
    let (solver, truth) = (Solver::in_memory(&goal), distances(goal.tiles(), 3));
    for moves in (0..40).step_by(2) {
        let start = board(3, 3, &walk(goal.tiles(), 3, moves, random));
        let distance = truth[start.tiles()];
        for limit in [0, distance.saturating_sub(1), distance, distance + 1, distance + 6, 500] {
            match solver.search(&start, Search::depth_limited(limit), Order::default()) {
                Ok(found) => {
                    assert!(
                        found.path.len() <= limit as usize && found.counters.max_depth <= limit
                    );
                    assert_eq!(
                        replay(start.tiles(), 3, &found.path.to_string()).unwrap(),
                        goal.tiles()
                    );
                }
                Err(SolveError::GaveUp(gave_up)) => {
                    assert!(
                        gave_up.limit == Limit::Depth
                            && (limit + 1..=distance).contains(&gave_up.lower_bound)
                    );
                }
                Err(error) => panic!("{error}"),
            }
        }
    }
}

#[test]
fn euclidean_distance_adds_up_straight_lines() {
    let (solver, search) =
        (Solver::in_memory(&parse("123456780")), Algorithm::AStar(Heuristic::Euclidean));
    let trace = solver.trace(&parse("867254301"), search, Order::default(), 200).unwrap();
    for node in trace.nodes {
        let line = |(cell, &tile): (usize, &u8)| {
            let home = if tile == 0 { cell } else { usize::from(tile) - 1 };
            ((cell / 3) as f64 - (home / 3) as f64).hypot((cell % 3) as f64 - (home % 3) as f64)
        };
        let expected: f64 = node.board.tiles().iter().enumerate().map(line).sum();
        assert!((node.estimate.unwrap() - expected).abs() < 1e-4);
    }
}

#[test]
fn the_callers_heuristic_guides_a_search_but_proves_nothing() {
    let (goal, start) = (parse("123456780"), parse("724506831"));
    let solver = Solver::in_memory(&goal);
    let scaled = |factor: f64| {
        let goal = goal.clone();
        OwnHeuristic::new("<mine>", move |board: &Board| {
            factor * f64::from(manhattan(board.tiles(), goal.tiles(), 3)) + 0.5
        })
    };
    for algorithm in
        Algorithm::choose(&["astar", "idastar", "greedy"], &[Heuristic::Manhattan], &[])
    {
        let [ours, same, high] = [None, Some(1.0), Some(9.0)].map(|factor| {
            let search =
                factor.map(scaled).into_iter().fold(algorithm.into(), Search::with_heuristic);
            solver.search(&start, search, Order::default()).unwrap()
        });
        assert_eq!((ours.path, ours.counters.expanded), (same.path, same.counters.expanded));
        assert_eq!(replay(start.tiles(), 3, &high.path.to_string()).unwrap(), goal.tiles());
    }
    let search = Search::from(Algorithm::AStar(Heuristic::Manhattan)).with_heuristic(scaled(9.0));
    assert!(!search.is_optimal());
    let picture = solver
        .trace(&start, search, Order::default(), 3)
        .unwrap()
        .picture(Notation::Blank)
        .unwrap();
    assert!(picture.contains("&lt;mine&gt;") && !picture.contains("<mine>"));
}
