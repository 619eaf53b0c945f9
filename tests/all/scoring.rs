//! Scores: solvers that try to gain points without solving, and right ones that must lose none.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use proptest::prelude::*;
use tilebase::advice::PlainWords;
use tilebase::report::Grade;
use tilebase::text::Notation;
use tilebase::verify::{Options, Plan, Weights, verify};
use tilebase::{Board, Solver};

use crate::reference::{self, parse, replay, seeded_config};

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::in_memory(&parse("123456780")));

/// The grade of a solver that is told each board's shortest path, if it has one.
fn grade(answer: impl Fn(&Board, Option<String>) -> String + Sync) -> Grade {
    let plan = Plan::Sample { count: 60, depths: None, unsolvable: true, seed: 0 };
    let mut options = Options::default().with_plan(plan);
    options.jobs = Some(NonZeroUsize::MIN);
    let solver =
        |board: &Board| answer(board, SOLVER.solve(board).ok().map(|path| path.to_string()));
    let report = verify(&SOLVER, &solver, &options, &|_, _| ()).unwrap();
    Grade::new("", &report, Weights::default(), Notation::Blank, &PlainWords)
}

fn grids(board: &Board, path: &str) -> String {
    let grid = |made: usize| {
        let tiles = replay(board.tiles(), 3, &path[..made]).unwrap();
        reference::board(3, 3, &tiles).to_string().replace('/', "\n") + "\n\n"
    };
    (0..=path.len()).map(grid).collect()
}

#[test]
fn a_fixed_text_earns_nothing() {
    for text in [
        "",
        "0",
        "-1",
        "22",
        "[]",
        "None",
        "unsolvable",
        "Already solved!",
        "Puzzle solved successfully!",
        "1 2 3\n4 5 6\n7 8 0",
        "RRDD",
        "Answer: unsolvable\nAnswer: 0",
    ] {
        let grade = grade(|_, _| text.into());
        assert_eq!((grade.score.0, grade.passed), (0.0, false), "{text:?}");
    }
}

#[test]
fn tricks_that_need_no_search_earn_next_to_nothing() {
    type Trick = fn(&Board) -> String;
    let tricks: [Trick; 6] = [
        |board| board.to_string(),
        |board| format!("{board}\n1 2 3/4 5 6/7 8 0\nGoal reached!"),
        |board| reference::manhattan(board.tiles(), SOLVER.goal().tiles(), 3).to_string(),
        |board| {
            format!("{board}\n{}", (0..32).map(|n| format!("Length: {n}\n")).collect::<String>())
        },
        |board| format!("{board}\nPath: R\nPath: D\nPath: RD\nPath: DR\nunsolvable"),
        |board| if board.tiles()[0] % 2 == 0 { "unsolvable" } else { "0" }.into(),
    ];
    for (index, trick) in tricks.into_iter().enumerate() {
        let score = grade(|board, _| trick(board)).score.0;
        assert!(score < 15.0, "trick {index} earns {score}");
    }
}

#[test]
fn giving_up_earns_the_same_however_it_is_done() {
    let shallow = |otherwise: fn() -> String| {
        grade(|_, path| match path {
            Some(path) if path.len() > 10 => otherwise(),
            path => path.unwrap_or("unsolvable".into()),
        })
    };
    let (silent, crashing) = (shallow(String::new), shallow(|| panic!("too deep")));
    let mumbling = shallow(|| "this one is too hard for me".into());
    assert!(crashing.score.0 < 60.0);
    assert_eq!([silent.score, mumbling.score], [crashing.score; 2]);
    assert_eq!((mumbling.needs_review, mumbling.possible_score.0), (true, 100.0));
    assert_eq!((crashing.needs_review, crashing.possible_score), (false, crashing.score));
}

#[test]
fn unknown_words_do_not_pass_for_unsolvable() {
    for words in
        ["Puzzle solved successfully!", "list index out of range", "Done", "Timeout: no solution"]
    {
        let grade = grade(|_, path| path.unwrap_or(words.into()));
        assert_eq!((grade.score.0, grade.passed), (85.0, false), "{words}");
    }
}

#[test]
fn a_number_under_an_unknown_label_is_the_length_only_without_a_path() {
    let lying = |path: &String| format!("Pasos: {}", path.len().min(20));
    assert!(!grade(|_, path| path.as_ref().map_or("sin solución".into(), lying)).passed);
    let with_path = |path: String| format!("{}\n{path}", lying(&path));
    assert!(grade(|_, path| path.map_or("sin solución".into(), with_path)).passed);
}

#[test]
fn right_work_loses_nothing() {
    type Style = fn(&Board, &str) -> String;
    let styles: [(Style, &str); 7] = [
        (
            |_, path| if path.is_empty() { "Start state is the goal state!" } else { path }.into(),
            "No solution.",
        ),
        (
            |_, path| {
                format!(
                    "Enter 9 tiles, as in 1 2 3 4 0 5 6 7 8:\nSolved in {} moves\n{path}",
                    path.len()
                )
            },
            "This puzzle is not solvable",
        ),
        (|board, path| format!("{}Total moves: {}", grids(board, path), path.len()), "Unsolvable"),
        (
            |board, path| format!("Suche läuft\n{}Züge: {}", grids(board, path), path.len()),
            "Suche läuft\nKeine Lösung gefunden",
        ),
        (|_, path| format!("最少需要{}步", path.len()), "无解"),
        (|_, path| format!("{{\"moves\": \"{path}\", \"nodes\": 17}}"), "{\"moves\": null}"),
        (|_, path| format!("Path: {path}\nNone"), "No solution found\nNone"),
    ];
    for (index, (style, unsolvable)) in styles.into_iter().enumerate() {
        let grade = grade(|board, path| path.map_or(unsolvable.into(), |path| style(board, &path)));
        assert_eq!(grade.score.0, 100.0, "style {index}: {}", grade.feedback);
    }
}

/// An answer that is not right.
fn wrong(kind: usize, path: Option<String>) -> String {
    match (kind, path) {
        (0, Some(path)) => path + "LR",
        (1, Some(path)) => path + "U",
        (2, Some(_)) => "unsolvable".into(),
        (3, Some(path)) => (path.len() + 2).to_string(),
        (4, _) => "no idea, sorry".into(),
        (5, _) => panic!("a crash"),
        _ => "UUUU".into(),
    }
}

proptest! {
    #![proptest_config(seeded_config(150))]

    /// Boards fall into classes by their first tile, and each class is answered in one way.
    #[test]
    fn making_answers_worse_never_raises_a_score(
        faults in prop::collection::vec(prop::option::weighted(0.4, 0..7usize), 9),
        (class, kind, is_length) in (0..9usize, 0..7usize, any::<bool>()),
    ) {
        let score = |faults: &[Option<usize>]| {
            let grade = grade(|board, path| match (faults[usize::from(board.tiles()[0])], path) {
                (Some(kind), path) => wrong(kind, path),
                (None, Some(path)) if is_length => path.len().to_string(),
                (None, path) => path.unwrap_or("unsolvable".into()),
            });
            assert!(grade.score.0 <= grade.possible_score.0 && grade.passed == (grade.score.0 == 100.0));
            grade.score.0
        };
        let (mut better, mut worse) = (faults.clone(), faults);
        (better[class], worse[class]) = (None, Some(kind));
        prop_assert!(score(&worse) <= score(&better));
    }
}
