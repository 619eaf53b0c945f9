//! Distances and paths against the reference, at every size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

use tilebase::search::{Limit, Limits};
use tilebase::table::TableId;
use tilebase::{Board, Goal, Move, Order, Pool, Size, SolveError, Solver, Tablebase};

use crate::reference::{self, board, parse, permutations, random, replay, shuffled, walk};

/// Boards per depth, from the OEIS (A090034, A090035, A089473, A089483, A089474, A090036, A090166).
const DEPTHS: [(&str, &str); 7] = [
    ("1 2 3/4 5 0", "1,2,3,5,6,7,10,12,12,16,23,25,28,39,44,40,29,21,18,12,6,1"),
    (
        "1 2 3 4/5 6 7 0",
        "1,2,3,6,10,14,19,28,42,61,85,119,161,215,293,396,506,632,788,985,1194,1414,1664,1884,\
         1999,1958,1770,1463,1076,667,361,190,88,39,19,7,1",
    ),
    (
        "123456780",
        "1,2,4,8,16,20,39,62,116,152,286,396,748,1024,1893,2512,4485,5638,9529,10878,16993,\
         17110,23952,20224,24047,15578,14560,6274,3910,760,221,2",
    ),
    (
        "102345678",
        "1,3,5,10,14,28,42,80,108,202,278,524,726,1348,1804,3283,4193,7322,8596,13930,14713,\
         21721,19827,25132,18197,18978,9929,7359,2081,878,126,2",
    ),
    (
        "123804765",
        "1,4,8,8,16,32,60,72,136,200,376,512,964,1296,2368,3084,5482,6736,11132,12208,18612,\
         18444,24968,19632,22289,13600,11842,4340,2398,472,148",
    ),
    (
        "1 2 3 4 5/6 7 8 9 0",
        "1,2,3,6,11,19,30,44,68,112,176,271,411,602,851,1232,1783,2530,3567,4996,6838,9279,\
         12463,16597,21848,28227,35682,44464,54597,65966,78433,91725,104896,116966,126335,\
         131998,133107,128720,119332,106335,91545,75742,60119,45840,33422,23223,15140,9094,\
         5073,2605,1224,528,225,75,20,2",
    ),
    (
        "1 2 3 4/5 6 7 8/9 10 11 0",
        "1,2,4,9,20,37,63,122,232,431,781,1392,2494,4442,7854,13899,24215,41802,71167,119888,\
         198363,323206,515778,811000,1248011,1885279,2782396,4009722,5621354,7647872,10065800,\
         12760413,15570786,18171606,20299876,21587248,21841159,20906905,18899357,16058335,\
         12772603,9515217,6583181,4242753,2503873,1350268,643245,270303,92311,27116,5390,1115,\
         86,18",
    ),
];

fn assert_solves(solver: &Solver, start: &Board, path: &str) {
    let end = replay(start.tiles(), start.size().cols(), path);
    assert_eq!(end.as_deref(), Some(solver.goal().tiles()), "{path} from {start}");
}

fn check_every_board(rows: usize, cols: usize, goal: &[u8]) {
    let solver = Solver::in_memory(&board(rows, cols, goal));
    let truth = reference::distances(goal, cols);
    let boards: Vec<_> =
        permutations(goal.len() as u8).iter().map(|tiles| board(rows, cols, tiles)).collect();
    assert_eq!(2 * truth.len(), boards.len());
    for (start, in_batch) in boards.iter().zip(solver.solve_batch(&boards)) {
        let distance = truth.get(start.tiles()).copied();
        assert_eq!(solver.distance(start), distance.ok_or(SolveError::Unsolvable), "{start}");
        assert_eq!(start.can_reach(solver.goal()), distance.is_some());
        assert_eq!(solver.solve(start), in_batch);
        assert_eq!(in_batch.as_ref().ok().map(|path| path.len() as u32), distance);
        in_batch.iter().for_each(|path| assert_solves(&solver, start, &path.to_string()));
    }
}

#[test]
fn every_3x3_board_for_corner_edge_and_centre_goals() {
    for goal in
        [[1, 2, 3, 4, 5, 6, 7, 8, 0], [8, 3, 5, 1, 7, 0, 2, 6, 4], [1, 2, 3, 8, 0, 4, 7, 6, 5]]
    {
        check_every_board(3, 3, &goal);
    }
}

/// A large batch reads packed paths, a small one walks many boards at once, and a lone board walks alone.
#[test]
fn a_board_has_one_path_however_many_are_asked_for() {
    let random = &mut random(9);
    for blank in 0..9 {
        let goal = board(3, 3, &goal_with_blank_at(9, blank, random));
        let boards: Vec<_> = (0..40_000).map(|_| board(3, 3, &shuffled(9, random))).collect();
        let in_large_batch = Solver::in_memory(&goal).solve_batch(&boards);

        let some = &boards[..3000];
        let solver = Solver::in_memory(&goal);
        let one_by_one: Vec<_> = some.iter().map(|start| solver.solve(start)).collect();
        assert_eq!(one_by_one, in_large_batch[..some.len()], "{goal}");
        assert_eq!(one_by_one, solver.solve_batch(some), "{goal}");
    }
}

#[test]
fn every_small_board_with_the_goals_blank_in_each_cell() {
    let random = &mut random(1);
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        for blank in 0..rows * cols {
            check_every_board(rows, cols, &goal_with_blank_at(rows * cols, blank, random));
        }
    }
}

fn goal_with_blank_at(cells: usize, blank: usize, random: &mut reference::Random) -> Vec<u8> {
    let mut goal = shuffled(cells, random);
    let zero = goal.iter().position(|&tile| tile == 0).unwrap();
    goal.swap(zero, blank);
    goal
}

/// Compares with Manhattan IDA*, for a random goal with its blank in each of `blanks`.
fn check_against_ida_star(
    tables: &Tablebase,
    (rows, cols): (usize, usize),
    blanks: impl Iterator<Item = usize>,
    moves: usize,
) {
    let random = &mut random(2);
    for blank in blanks {
        let goal = goal_with_blank_at(rows * cols, blank, random);
        let solver = Solver::new(tables, &board(rows, cols, &goal));
        let boards = [0, 1, moves / 2, moves - 1, moves]
            .map(|moves| board(rows, cols, &walk(&goal, cols, moves, random)));
        for (start, path) in boards.iter().zip(solver.solve_batch(&boards)) {
            let (expected, path) = (reference::ida_star(start.tiles(), &goal, cols), path.unwrap());
            assert_eq!(path.len(), expected.len(), "{start} to {}", solver.goal());
            assert_solves(&solver, start, &path.to_string());
            assert_eq!(
                solver.solve_counted(start, Some(Order::default())).unwrap().path.to_string(),
                expected
            );
        }
    }
}

#[test]
fn full_tables_serve_every_goal() {
    let tables = Tablebase::in_memory();
    for (rows, cols) in [(3, 3), (2, 5), (5, 2)] {
        check_against_ida_star(&tables, (rows, cols), 0..rows * cols, 26);
    }
    check_against_ida_star(&tables, (3, 4), [0, 3, 8, 11].into_iter(), 30);
    check_against_ida_star(&tables, (4, 3), [0, 2, 9, 11].into_iter(), 30);
}

/// Only a batch of many boards is walked in step, and these tables are read by other code than 3x3.
#[test]
fn a_long_batch_over_a_halved_table_agrees_with_single_solves() {
    for goal in ["4 9 1 7 3/2 0 8 5 6", "1 2 3 4/5 6 7 8/9 10 11 0"].map(parse) {
        let solver = Solver::in_memory(&goal);
        let boards = solver.sample(&Pool::Solvable, 100, 0).unwrap();
        for (start, path) in boards.iter().zip(solver.solve_batch(&boards)) {
            assert_eq!(path, solver.solve(start));
            assert_solves(&solver, start, &path.unwrap().to_string());
        }
    }
}

#[test]
fn pattern_tables_serve_the_goals_blank_in_each_of_the_16_cells() {
    let tables = Tablebase::in_memory();
    // Boards so near the goal would not have them built.
    let goals = [0, 1, 5].map(|blank| board(4, 4, &goal_with_blank_at(16, blank, &mut random(0))));
    let ids: std::collections::BTreeSet<_> =
        goals.iter().flat_map(|goal| TableId::for_goal(goal, false)).collect();
    ids.into_iter().for_each(|id| drop(tables.build(id, false).unwrap()));
    check_against_ida_star(&tables, (4, 4), 0..16, 34);
}

#[test]
fn other_sizes_are_searched() {
    for (rows, cols) in [(2, 7), (5, 3), (5, 5), (16, 16), (2, 128), (128, 2)] {
        check_against_ida_star(
            &Tablebase::in_memory(),
            (rows, cols),
            [0, rows * cols / 2].into_iter(),
            16,
        );
    }
}

#[test]
#[ignore = "builds the 7-8 set"]
fn the_large_set_agrees_and_solves_an_80_move_board() {
    let (tables, goal) = (Tablebase::in_memory(), Goal::Last.board(Size::FIFTEEN_PUZZLE).unwrap());
    TableId::for_goal(&goal, true)
        .into_iter()
        .for_each(|id| drop(tables.build(id, false).unwrap()));
    check_against_ida_star(&tables, (4, 4), 0..16, 40);
    let (large, usual) = (Solver::new(&tables, &goal), Solver::in_memory(&goal));
    let mut expanded = [0, 0];
    for start in large.sample(&Pool::Solvable, 20, 1).unwrap() {
        let [with_large, with_usual] = [&large, &usual]
            .map(|solver| solver.solve_counted(&start, Some(Order::default())).unwrap());
        assert_eq!(with_large.path, with_usual.path);
        expanded[0] += with_large.counters.expanded;
        expanded[1] += with_usual.counters.expanded;
    }
    assert!(expanded[0] < expanded[1], "{expanded:?}");
    let hardest = parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let path = large.solve(&hardest).unwrap();
    assert_eq!(path.len(), 80);
    assert_solves(&large, &hardest, &path.to_string());
}

#[test]
#[ignore = "builds seven tables of 240 MB"]
fn every_12_cell_table() {
    for (rows, cols) in [(3, 4), (2, 6)] {
        let tables = Tablebase::in_memory();
        check_against_ida_star(&tables, (rows, cols), 0..12, 28);
        check_against_ida_star(&tables, (cols, rows), 0..12, 28);
    }
    let solver = Solver::in_memory(&Goal::Last.board(Size::new(2, 6).unwrap()).unwrap());
    let stats = solver.stats().unwrap();
    // OEIS A090167.
    assert_eq!(stats.depths[..12], [1, 2, 3, 6, 11, 20, 36, 60, 95, 155, 258, 426]);
    assert_eq!((stats.boards, stats.max_depth, stats.hardest.len()), (239_500_800, 80, 2));
    for (start, path) in stats.hardest.iter().zip(solver.solve_batch(&stats.hardest)) {
        assert_eq!(path.as_ref().unwrap().len(), 80);
        assert_solves(&solver, start, &path.unwrap().to_string());
    }
}

#[test]
fn depth_counts_match_the_published_ones() {
    for (goal, counts) in DEPTHS {
        let expected: Vec<u64> = counts.split(',').map(|count| count.parse().unwrap()).collect();
        assert_eq!(Solver::in_memory(&parse(goal)).stats().unwrap().depths, expected, "{goal}");
    }
    let stats = Solver::in_memory(&parse("123456780")).stats().unwrap();
    assert_eq!(format!("{:.4}", stats.mean_depth), "21.9724");
    assert_eq!(stats.hardest, [parse("647850321"), parse("867254301")]);
}

#[test]
fn known_answers() {
    let last = Solver::in_memory(&parse("123456780"));
    assert_eq!(last.distance(&parse("123405678")), Ok(14));
    assert_eq!(last.distance(&parse("123456870")), Err(SolveError::Unsolvable));
    assert_eq!(last.for_goal(&parse("123804765")).distance(&parse("283164705")), Ok(5));
    assert!(matches!(last.solve_batch(&[parse("1 2/3 0")])[..], [Err(SolveError::Size(_))]));
    let judged =
        last.for_goal(&parse("756804123")).solve_counted(&parse("564178023"), "DLRU".parse().ok());
    assert_eq!(judged.unwrap().path.to_string(), "URRULLDR");
}

#[test]
fn snails_at_other_sizes() {
    for (size, snail) in [
        ("4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
        ("2x3", "1 2 3/0 5 4"),
        ("4x2", "1 2/0 3/7 4/6 5"),
    ] {
        assert_eq!(Goal::Snail.board(size.parse().unwrap()).unwrap().to_string(), snail);
    }
}

#[test]
fn all_optimal_solutions() {
    let solver = Solver::in_memory(&parse("123456780"));
    let all = |start: &Board| solver.solve_all(start, Order::default()).unwrap();
    let (start, paths) = (parse("085672341"), all(&parse("085672341")));
    assert_eq!(paths.len(), 64);
    assert!(paths.is_sorted_by(|a, b| a[..] < b[..]));
    paths.iter().for_each(|path| assert_solves(&solver, &start, &path.to_string()));
    let boards = solver.sample(&Pool::Depths(1..=31), 181_439, 0).unwrap();
    assert_eq!(boards.iter().map(|start| all(start).len()).sum::<usize>(), 500_880);
}

#[test]
fn searched_sizes_list_every_solution_too() {
    // Turning a 2x2 corner half way round takes six moves in either direction.
    for side in [4, 5] {
        let goal = Goal::First.board(Size::new(side, side).unwrap()).unwrap();
        let start = board(side, side, &replay(goal.tiles(), side, "RDLURD").unwrap());
        let paths = Solver::in_memory(&goal).solve_all(&start, "RLDU".parse().unwrap()).unwrap();
        assert_eq!(paths.iter().map(ToString::to_string).collect::<Vec<_>>(), ["LURDLU", "ULDRUL"]);
    }
}

#[test]
fn hints_give_the_distance_after_each_move() {
    let goal = parse("4 1 0/2 5 3");
    let (solver, truth) = (Solver::in_memory(&goal), reference::distances(goal.tiles(), 3));
    for (tiles, &distance) in &truth {
        let expected: Vec<_> = "UDLR"
            .chars()
            .filter_map(|letter| {
                Some((letter.to_string(), truth[&reference::step(tiles, 3, letter)?]))
            })
            .collect();
        let hints = solver.hints(&board(2, 3, tiles)).unwrap();
        assert_eq!(
            hints.iter().map(|hint| (hint.step.to_string(), hint.distance)).collect::<Vec<_>>(),
            expected
        );
        let best: Vec<Move> =
            hints.iter().filter(|hint| hint.distance < distance).map(|hint| hint.step).collect();
        assert_eq!(solver.best_moves(&board(2, 3, tiles)).unwrap(), best);
    }
}

#[test]
fn unsolvable_boards_are_explained_at_any_size() {
    let why = parse("812043765").why_unsolvable(&parse("123456780")).unwrap();
    assert_eq!((why.inversions, why.blank_rows, why.reaches), (11, None, vec![Goal::Snail]));
    let fifteen = Goal::Last.board(Size::FIFTEEN_PUZZLE).unwrap();
    let loyd = parse("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").why_unsolvable(&fifteen).unwrap();
    assert_eq!(
        (loyd.inversions, loyd.blank_rows, loyd.swap, loyd.swapped),
        (1, Some(0), (15, 14), fifteen)
    );

    let random = &mut random(3);
    for (rows, cols) in [(2, 2), (3, 4), (4, 3), (7, 6), (16, 16)] {
        let goal = shuffled(rows * cols, random);
        let mut tiles = walk(&goal, cols, 501, random);
        let (goal, reachable) = (board(rows, cols, &goal), board(rows, cols, &tiles));
        assert_eq!(reachable.why_unsolvable(&goal), None);
        tiles
            .iter_mut()
            .for_each(|tile| *tile = if matches!(*tile, 1 | 2) { 3 - *tile } else { *tile });
        let why = board(rows, cols, &tiles).why_unsolvable(&goal).unwrap();
        assert_eq!((why.inversions + why.blank_rows.unwrap_or(0)) % 2, 1);
        assert!(why.swapped.can_reach(&goal));
    }
}

#[test]
fn a_hopeless_search_gives_up_with_a_true_bound() {
    let goal = Goal::Last.board(Size::new(16, 16).unwrap()).unwrap();
    let solver = Solver::in_memory(&goal)
        .with_limits(Limits::default().with_timeout(Duration::from_millis(20)));
    let tiles = walk(goal.tiles(), 16, 5000, &mut random(4));
    let Err(SolveError::GaveUp(gave_up)) = solver.solve(&board(16, 16, &tiles)) else {
        panic!("it cannot have finished")
    };
    assert_eq!(gave_up.limit, Limit::Time);
    assert!((reference::manhattan(&tiles, goal.tiles(), 16)..=5000).contains(&gave_up.lower_bound));
}

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps this method's contract, which is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn threads_share_a_solver_and_a_distance_allocates_nothing() {
    let (solver, start) = (Solver::in_memory(&parse("123456780")), parse("867254301"));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(solver.solve(&start).unwrap().len(), 31);
                let before = ALLOCATIONS.get();
                assert_eq!(
                    (solver.distance(&start), solver.solve(&start).unwrap().len()),
                    (Ok(31), 31)
                );
                assert_eq!(ALLOCATIONS.get(), before);
            });
        }
    });
}

#[test]
fn rows_of_bytes_are_looked_up_until_one_is_faulty() {
    for (rows, cols) in [(2, 2), (3, 2), (3, 3), (2, 5)] {
        let goal = Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap();
        let solver = Solver::in_memory(&goal);
        let pools = [Pool::Solvable, Pool::Unsolvable];
        let boards = pools.map(|pool| solver.sample(&pool, 12, 0).unwrap()).concat();
        let mut tiles: Vec<u8> = boards.iter().flat_map(Board::tiles).copied().collect();
        tiles.extend([7; 16]);
        let mut found = [0; 24];
        assert_eq!((solver.is_instant(), solver.look_up(&tiles, &mut found)), (false, 0));

        let distance = |board| solver.distance(board).map_or(-1, |distance| distance as i16);
        let expected: Vec<_> = boards.iter().map(distance).collect();
        assert_eq!((solver.look_up(&tiles, &mut found), &found[..]), (24, &expected[..]));
        let (place, valid) = (5 * rows * cols, tiles[5 * rows * cols]);
        for faulty in (0..=255).filter(|&tile| tile != valid) {
            tiles[place] = faulty;
            assert_eq!(solver.look_up(&tiles, &mut found), 5);
        }
    }
}

#[test]
fn a_tableless_solver_builds_nothing() {
    let tables = Tablebase::in_memory().with_observer(|event| panic!("{event:?}"));
    let solver = Solver::new(&tables, &"1 2 3 4/5 6 7 8/9 10 11 0".parse().unwrap()).tableless();
    let board = "0 1 2 3/5 6 7 4/9 10 11 8".parse().unwrap();
    assert_eq!(solver.solve(&board).unwrap().to_string(), "RRRDD");
    assert!(solver.short_path(&board, 1).unwrap().is_optimal());
}
