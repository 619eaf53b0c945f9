//! Reading answers, and judging them.

use std::time::Duration;

use proptest::prelude::*;
use tilebase::advice::PlainWords;
use tilebase::search::Limits;
use tilebase::text::Notation;
use tilebase::verify::{Checked, Reading, Verdict, audit_values, check};
use tilebase::{Board, Goal, Size, Solver};

use crate::reference::{self, board, parse, random, replay, seeded_config, walk};

/// Three moves from `first`, by U, L, L, which slide the tiles 5, 2, 1.
const START: &str = "125340678";

fn checked(start: &str, text: &str, reading: Reading) -> Checked {
    static SOLVER: std::sync::LazyLock<Solver> =
        std::sync::LazyLock::new(|| Solver::in_memory(&parse("012345678")));
    check(&SOLVER, &parse(start), text, reading).unwrap()
}

/// Asserts each text's verdict, and whether it had a path to replay.
fn assert_verdicts(
    start: &str,
    reading: Reading,
    texts: &[&str],
    verdict: Verdict,
    has_path: bool,
) {
    let misjudged = texts.iter().filter_map(|text| {
        let checked = checked(start, text, reading);
        let judgement = checked.judgement;
        ((judgement.verdict, judgement.has_path) != (verdict, has_path))
            .then(|| format!("{text:?}\n  is {}", checked.sentence(&PlainWords)))
    });
    let misjudged: Vec<_> = misjudged.collect();
    assert!(misjudged.is_empty(), "\n{}", misjudged.join("\n"));
}

fn assert_usual(texts: &[&str], verdict: Verdict, has_path: bool) {
    assert_verdicts(START, Reading::default(), texts, verdict, has_path);
}

#[test]
fn paths_of_letters_words_and_tiles() {
    assert_usual(
        &[
            "ULL",
            "ull\r\n",
            "UL2",
            "U L L",
            "U, L, L.",
            "U -> L -> L",
            "U → L → L",
            "↑←←",
            "[↑, ←, ←]",
            "So we get $\\boxed{ULL}$.",
            "[<Move.UP: 0>, <Move.LEFT: 2>, <Move.LEFT: 2>]",
            "[<Action.UP: 'U'>, <Action.LEFT: 'L'>, <Action.LEFT: 'L'>]",
            "['U', 'L', 'L']",
            "up left left",
            "UpLeftLeft",
            "Up\nLeft\nLeft\n",
            "3\nULL",
            "ULL\n3",
            "3 ULL",
            "ULL 3",
            "ULL (3 moves)",
            "path_to_goal: ['Up', 'Left', 'Left']\ncost_of_path: 3\nnodes_expanded: 10\nsearch_depth: 3\nmax_search_depth: 4\nrunning_time: 0.00188088\nmax_ram_usage: 0.07812500",
            "=== 8-puzzle solver v1.2 ===\nEnter 9 numbers (0 for the blank): ULL\nTime: 12 ms",
            "Legal moves: U D L R\nSolution: ULL",
            "solvable: YES\nULL",
            "Solved in 3 moves: U L L",
            "Solution of length 3: ULL",
            "length=3 path=ULL nodes=10 time=0.1s",
            "nodes: 12 moves: 3\nULL",
            "BFS: ULL",
            "\x1b[1;32mULL\x1b[0m",
            "Move 1: Up\nMove 2: Left\nMove 3: Left\nTotal moves: 3",
            "1. Up\n2. Left\n3. Left",
            "Move the blank up\nMove the blank left\nMove the blank left",
            "Step 1 - UP\nStep 2 - LEFT\nStep 3 - LEFT",
            "path: [\n  \"Up\",\n  \"Left\",\n  \"Left\"\n]",
            "path: ['Up', 'Left',\n  'Left']",
            "Path: ULL\nMoves: Up Left Left",
            "No solution within depth 2\nFound: ULL",
            "Solution found!\nMoves: ULL\nSteps: 3",
            "Right, let me think about it. The solution is up, then left, then left.",
            "**Answer:** `U, L, L`",
            "5 2 1",
            "[5, 2, 1]",
            "Moves: 5, 2, 1",
            "3\n5 2 1",
            "move tile 5\nmove tile 2\nmove tile 1",
            "{\"board\":\"1 2 5/3 4 0/6 7 8\",\"solvable\":true,\"length\":3,\"moves\":\"ULL\",\"optimal\":true,\"expanded\":10}",
            "Prints a path, or unsolvable.\nULL",
            "Start:\n1 2 5\n3 4 0\n6 7 8\nGoal:\n0 1 2\n3 4 5\n6 7 8\nULL",
            "[12:30:01] 2026-01-05 ready\nULL\nDone.",
            "[Move.UP, Move.LEFT, Move.LEFT]",
        ],
        Verdict::Optimal,
        true,
    );
    let with = |notation| Reading::default().with_notation(notation);
    assert_verdicts(
        START,
        with(Notation::Tile),
        &["DRR", "Move 5 down\nMove 2 right\nMove 1 right", "5 2 1"],
        Verdict::Optimal,
        true,
    );
    assert_verdicts(
        START,
        with(Notation::Numbers),
        &["5 2 1", "5\n2\n1", "3\n5\n2\n1", "Length: 3\nPath: 5 2 1"],
        Verdict::Optimal,
        true,
    );
    assert_verdicts(
        "102345678",
        with(Notation::Numbers),
        &["1", "1\n1", "[1]", "Solution: 1"],
        Verdict::Optimal,
        true,
    );
    let mut backwards = Reading::default();
    (backwards.reversed, backwards.length_offset) = (true, 1);
    assert_verdicts(
        START,
        backwards,
        &["4\nLLU", "012345678\n102345678\n120345678\n125340678"],
        Verdict::Optimal,
        true,
    );
}

#[test]
fn series_of_boards() {
    let boards = ["125340678", "120345678", "102345678", "012345678"].map(parse);
    let grid = |board: &Board| board.to_string().replace('/', "\n");
    let series = |skip: usize, write: &dyn Fn(&Board) -> String, between: &str| {
        boards[skip..].iter().map(write).collect::<Vec<_>>().join(between)
    };
    let texts = [
        series(0, &grid, "\n\n"),
        series(1, &grid, "\n"),
        series(0, &grid, "\nto\n"),
        series(0, &grid, "\n  |\n \\'/\n"),
        format!(
            "Minimum number of moves = 3\n{}",
            series(0, &|board| format!("3\n{}", grid(board)), "\n\n")
        ),
        format!("3\n{}\nTime: 0.003", series(0, &grid, "\n\n")),
        format!(
            "Start:\n{}\nGoal:\n{}\nSteps:\n{}",
            grid(&boards[0]),
            grid(&boards[3]),
            series(0, &grid, "\n-----\n")
        ),
        series(0, &|board| format!("Step 7:\n{}", grid(board).replace('0', "_")), "\n"),
        series(0, &|board| format!("Step 7: {board}"), "\n"),
        series(0, &|board| grid(board).replace(' ', ""), "\n\n"),
        series(
            0,
            &|board| {
                format!(
                    "| {} |",
                    board.to_string().replace(' ', " | ").replace('/', " |\n| ").replace('0', " ")
                )
            },
            "\n\n",
        ),
        series(0, &|board| format!("{board:?}"), "\n"),
        series(0, &|board| format!("{board:?}").replace("], ", "]\n ").replace(',', ""), "\n\n"),
        format!("path: [{}]", series(0, &|board| format!("{:?}", board.tiles()), ", ")),
        series(0, &|board| board.to_string().replace([' ', '/'], ""), " -> "),
        series(1, &|board| board.to_string().replace([' ', '/'], ""), " "),
    ];
    assert_usual(&texts.each_ref().map(String::as_str), Verdict::Optimal, true);
    assert_usual(
        &["2 moves\n125340678\n102345678\n012345678", &series(0, &grid, "\nDown\n")],
        Verdict::Unreadable,
        false,
    );
    assert_usual(&["125340678\n025341678"], Verdict::IllegalMove, true);
    assert_usual(&["125340678\n120345678"], Verdict::WrongEnd, true);
    assert_verdicts(
        "102345678",
        Reading::default(),
        &["0 1 2\n3 4 5\n6 7 8", "102345678\n012345678"],
        Verdict::Optimal,
        true,
    );
    assert_verdicts(
        "102345678",
        Reading::default(),
        &["start 102345678\ngoal 012345678\nR"],
        Verdict::WrongEnd,
        true,
    );
}

#[test]
fn lengths_alone() {
    assert_usual(
        &[
            "3",
            " 3 \n",
            "3.0",
            "Minimum number of moves = 3",
            "3 moves",
            "solvable: YES\n3",
            "Nodes expanded: 10\nLength: 3\nMax depth: 4",
            "3\nElapsed: 12",
            "numMoves: 3",
            "125340678\n012345678\n3",
            "Answer: 3",
        ],
        Verdict::Optimal,
        false,
    );
    assert_usual(&["1", "0", "Moves: 2"], Verdict::TooShort, false);
    assert_usual(&["4", "405", "99999999999999"], Verdict::Suboptimal, false);
    let any_length = Reading::default().with_any_length(true);
    assert!(
        !checked(START, "5", any_length).judgement.passed
            && checked(START, "UDULL", any_length).judgement.passed
    );
}

#[test]
fn ways_to_say_unsolvable() {
    let texts = [
        "unsolvable",
        "No solution possible",
        "This puzzle is NOT SOLVABLE!",
        "None",
        "-1",
        "null",
        "solvable: NO",
        "{\"solvable\":false,\"length\":null}",
        "It can't be solved.",
        "moves: -1",
        "path: None",
        "Unsolvable puzzle\nmoves: 0\npath: []",
        "Enter board: no solution\nTime: 0.2 s",
        "0 2 1\n3 4 5\n6 7 8\nImpossible",
        "isn't solvable",
    ];
    assert_verdicts("021345678", Reading::default(), &texts, Verdict::Unsolvable, false);
    assert_usual(&texts[..3], Verdict::FalseUnsolvable, false);
    assert_verdicts("021345678", Reading::default(), &["", "RD"], Verdict::FalseSolution, true);
}

#[test]
fn ways_to_say_solved_already() {
    let texts = [
        "",
        "\n",
        "[]",
        "path_to_goal: []\ncost_of_path: 0",
        "Already solved!",
        "Solution: \nTime: 0.1",
        "0 1 2\n3 4 5\n6 7 8",
    ];
    assert_verdicts("012345678", Reading::default(), &texts, Verdict::Optimal, true);
    assert_usual(&texts[..5], Verdict::WrongEnd, true);
}

#[test]
fn nothing_passes_without_evidence() {
    assert_usual(
        &[
            "hello",
            "solvable: YES",
            "Solution found",
            "Time: 3",
            "3\n1234",
            "Nodes: 3",
            "Enter the board: 3",
            "Board> 3",
            "Solved in 3 steps, 10 nodes, 2ms",
            "depth 1\ndepth 2\ndepth 3",
            "A* with Manhattan found a solution of length 3",
            "No solution at depth 2\nLength: 3",
            "2\nULL",
            "No solution within 31 moves",
            "Moves: 3\nPath: U X L",
            "Moves: 3\nPath: UXL",
            "ULLX",
            "Up, Left, Left, Jump",
            "U L L X",
            "Banner\n\n",
            "125340678",
        ],
        Verdict::Unreadable,
        false,
    );
    assert_usual(
        &["Length: 2\nULL", "Minimum number of moves = 4\nULL"],
        Verdict::LengthMismatch,
        true,
    );
}

#[test]
fn mistakes_are_located() {
    let found = |text| {
        let checked = checked(START, text, Reading::default());
        let continuation = checked.continuation.map(|path| path.to_string());
        (
            checked.judgement.verdict,
            checked.judgement.excess(),
            checked.first_illegal_move,
            checked.first_wasted_move,
            continuation.unwrap_or_default(),
        )
    };
    assert_eq!(found("ULDULRL"), (Verdict::Suboptimal, Some(4), None, Some(3), "L".into()));
    assert_eq!(found("ULLRL"), (Verdict::Suboptimal, Some(2), None, Some(4), "".into()));
    assert_eq!(found("UUL"), (Verdict::IllegalMove, None, Some(2), None, "LL".into()));
    assert_eq!(found("5 1 2"), (Verdict::IllegalMove, None, Some(2), None, "LL".into()));
    assert_eq!(found("UL"), (Verdict::WrongEnd, None, None, None, "L".into()));
}

#[test]
fn out_of_reach_a_path_is_valid_and_not_optimal() {
    let goal = Goal::Last.board(Size::FIFTEEN_PUZZLE).unwrap();
    let solver =
        Solver::in_memory(&goal).with_limits(Limits::default().with_timeout(Duration::ZERO));
    let start = solver.sample(&tilebase::Pool::Solvable, 1, 0).unwrap().remove(0);
    let back = solver.short_path(&start, 1).unwrap().path.to_string();
    let judge = |text: &str, any_length| {
        check(&solver, &start, text, Reading::default().with_any_length(any_length))
            .unwrap()
            .judgement
    };
    let (strict, lenient) = (judge(&back, false), judge(&back, true));
    assert_eq!(
        (strict.verdict, strict.passed, strict.failed(), strict.optimal_length, lenient.passed),
        (Verdict::Valid, false, false, None, true)
    );
    assert_eq!([judge(&back[1..], true).passed, judge("900", true).passed], [false; 2]);
    assert_eq!(
        [judge(&back.len().to_string(), false).verdict, judge("3", false).verdict],
        [Verdict::Unknown, Verdict::TooShort]
    );
}

#[test]
fn audits_find_the_known_faults() {
    let goal = parse("123456780");
    let (solver, truth) = (Solver::in_memory(&goal), reference::distances(goal.tiles(), 3));
    let audit = |heuristic: &dyn Fn(&[u8]) -> u32| {
        audit_values(
            &solver,
            truth.keys().map(|tiles| (board(3, 3, tiles), heuristic(tiles).into())),
        )
        .unwrap()
    };
    let manhattan = |tiles: &[u8]| reference::manhattan(tiles, goal.tiles(), 3);
    let valid = audit(&manhattan);
    assert_eq!(
        (
            valid.boards,
            valid.exhaustive,
            valid.overestimates,
            valid.moves,
            valid.inconsistent_moves
        ),
        (181_440, true, 0, 483_840, 0)
    );

    let blank = |tiles: &[u8]| tiles.iter().position(|&tile| tile == 0).unwrap() as u32;
    let with_blank = audit(&|tiles| manhattan(tiles) + 4 - blank(tiles) / 3 - blank(tiles) % 3);
    assert_eq!(
        (with_blank.overestimates, with_blank.first_overestimate.unwrap().distance),
        (4650, 1)
    );
    assert_eq!(with_blank.first_inconsistency.unwrap().next, goal);

    let reversed_pairs = |tiles: &[u8]| {
        let pairs = (0..9)
            .flat_map(|a| (a + 1..9).map(move |b| (a, b)))
            .filter(|&(a, b)| tiles[b] != 0 && tiles[a] > tiles[b]);
        let cells =
            |(a, b): (usize, usize)| [a, b, usize::from(tiles[a]) - 1, usize::from(tiles[b]) - 1];
        pairs
            .map(cells)
            .filter(|cells| {
                cells.iter().all(|cell| cell / 3 == cells[0] / 3)
                    || cells.iter().all(|cell| cell % 3 == cells[0] % 3)
            })
            .count() as u32
    };
    let pairwise = |tiles: &[u8]| manhattan(tiles) + 2 * reversed_pairs(tiles);
    assert_eq!(audit(&pairwise).overestimates, 7);
    let one = parse("870654321");
    let over = audit_values(&solver, [(one.clone(), pairwise(one.tiles()).into())])
        .unwrap()
        .first_overestimate
        .unwrap();
    assert_eq!((over.value, over.distance), (28.0, 26));
}

proptest! {
    #![proptest_config(seeded_config(2000))]

    #[test]
    fn verdicts_agree_with_the_reference(seed in any::<u64>(), moves in 0..6usize, letters in "[UDLR]{0,6}") {
        let goal = parse("012345678");
        let tiles = walk(goal.tiles(), 3, moves, &mut random(seed));
        let best = reference::ida_star(&tiles, goal.tiles(), 3);
        let end = replay(&tiles, 3, &letters);
        let completed = end.as_ref().map(|end| letters.clone() + &reference::ida_star(end, goal.tiles(), 3));
        for letters in [letters].into_iter().chain(completed) {
            let expected = match replay(&tiles, 3, &letters) {
                None => Verdict::IllegalMove,
                Some(end) if end != goal.tiles() => Verdict::WrongEnd,
                Some(_) if letters.len() == best.len() => Verdict::Optimal,
                Some(_) => Verdict::Suboptimal,
            };
            prop_assert_eq!(checked(&board(3, 3, &tiles).to_string(), &letters, Reading::default()).judgement.verdict, expected);
        }
    }

    #[test]
    fn text_with_no_way_to_say_unsolvable_never_passes_as_that(text in "([0-9]{1,3}|[ ,:=.\n\\[\\]()>]|[UDLR]|moves|path|step|left|1 2 5|\\P{L}){0,40}") {
        prop_assume!(!text.contains(['-', '−', '–', '－']));
        let checked = checked("021345678", &text, Reading::default());
        prop_assert!(checked.judgement.failed(), "{:?} passed by {:?}", text, checked.read);
        prop_assert_eq!(checked.doubt.is_some(), checked.judgement.verdict == Verdict::Unreadable);
    }
}
