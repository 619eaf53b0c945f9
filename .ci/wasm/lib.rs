//! Each part of the core, used once. A failed assertion traps.

use tilebase::advice::PlainWords;
use tilebase::report::VerifySummary;
use tilebase::search::{Algorithm, Limits};
use tilebase::text::{Notation, Reader};
use tilebase::verify::{Options, Reading, Verdict, check, verify};
use tilebase::{Board, Goal, Order, Size, SolveError, Solver, Stop};

/// Returns the distance of the hardest 3x3 board.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn exercise() -> u32 {
    let solver = Solver::in_memory(&"123456780".parse().unwrap());
    let hard = Reader::new(&b"id,board\n1,867254301"[..], None).next().unwrap().board.unwrap();
    let path = solver.search(&hard, Algorithm::Bfs, Order::default()).unwrap().path;
    let checked = check(&solver, &hard, &format!("Path: {path}"), Reading::default()).unwrap();
    assert_eq!(checked.judgement.verdict, Verdict::Optimal);

    let subject = |board: &Board| solver.distance(board).map_or(-1, i64::from);
    let report = verify(&solver, &subject, &Options::default(), &|_, _| ()).unwrap();
    assert!(VerifySummary::new(&report, Notation::Blank, &PlainWords).passed);

    let stopped = solver.clone().with_limits(Limits::default().with_stop(Stop::when(|| true)));
    assert_eq!(stopped.search(&hard, Algorithm::Bfs, Order::default()), Err(SolveError::Stopped));

    // The 12th of Korf's boards.
    let fifteen = solver.for_goal(&Goal::First.board(Size::FIFTEEN_PUZZLE).unwrap());
    assert_eq!(fifteen.distance(&"14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15".parse().unwrap()), Ok(45));
    solver.distance(&hard).unwrap()
}
