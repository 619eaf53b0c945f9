//! Any text as a solver's answer. The first byte chooses a board, and the second how to read.

#![no_main]

use std::sync::LazyLock;

use tilebase::text::Notation;
use tilebase::verify::{Reading, Verdict, check};
use tilebase::{Board, Solver};

/// Boards, and their distances from `last`.
const BOARDS: [(&str, Option<u32>); 5] = [
    ("123456780", Some(0)),
    ("123456708", Some(1)),
    ("123456078", Some(2)),
    ("123405678", Some(14)),
    ("123456870", None),
];

static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::in_memory(&BOARDS[0].0.parse().unwrap()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [board, how, text @ ..] = data else { return };
    let (board, distance) = BOARDS[usize::from(*board) % BOARDS.len()];
    let board: Board = board.parse().unwrap();
    let mut reading = Reading::default();
    reading.notation = [Notation::Blank, Notation::Tile, Notation::Numbers][usize::from(how % 3)];
    reading.reversed = how & 64 != 0;
    reading.length_offset = [0, 0, 1, -1][usize::from(how >> 4 & 3)];
    reading.any_length = how & 128 != 0;
    let checked = check(&SOLVER, &board, &String::from_utf8_lossy(text), reading).unwrap();

    let judgement = checked.judgement;
    match judgement.verdict {
        Verdict::Optimal => assert!(distance.is_some() && judgement.length == distance),
        Verdict::Suboptimal => assert!(distance.is_some() && judgement.length > distance),
        Verdict::Unsolvable => assert_eq!(distance, None),
        _ => assert!(!judgement.passed),
    }
    if let Some(path) = checked.moves.filter(|_| judgement.passed && judgement.solvable) {
        let end = path.iter().try_fold(board, |board, &step| board.after(step));
        assert_eq!(end.as_ref(), Some(SOLVER.goal()));
    }
    if let Some(path) = checked.continuation {
        let end = path.iter().try_fold(checked.turning_point, |board, &step| board.after(step));
        assert_eq!(end.as_ref(), Some(SOLVER.goal()));
    }
});
