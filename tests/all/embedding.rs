//! The library as another program uses it: closures, stopping, panics and bad options.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tilebase::advice::{ErrorKind, Explain};
use tilebase::internal::parallel;
use tilebase::search::{Algorithm, Limits};
use tilebase::verify::{Options, Plan, Verdict, verify};
use tilebase::{Board, Clock, Goal, Move, Path, Pool, Size, SolveError, Solver, Stop, Tablebase};

use crate::reference::{ida_star, parse};

fn eight() -> Solver {
    Solver::in_memory(&parse("123456780"))
}

fn sample(depths: RangeInclusive<u32>) -> Options {
    Options::default().with_plan(Plan::Sample {
        count: 20,
        depths: Some(depths),
        unsolvable: false,
        seed: 0,
    })
}

/// A stop that is requested once it has been looked at so many times.
fn stop_after(looks: usize) -> Stop {
    let count = AtomicUsize::new(0);
    Stop::when(move || count.fetch_add(1, Relaxed) >= looks)
}

#[test]
fn a_closure_is_verified_like_a_program() {
    let solver = eight();
    let valid = |board: &Board| ida_star(board.tiles(), solver.goal().tiles(), 3);
    assert!(verify(&solver, &valid, &sample(0..=12), &|_, _| ()).unwrap().passed());

    let faulty = |board: &Board| {
        assert!(valid(board).len() != 9, "planted");
        valid(board) + if valid(board).len() > 4 { "LR" } else { "" }
    };
    let report = verify(&solver, &faulty, &sample(0..=12), &|_, _| ()).unwrap();
    let found: Vec<_> =
        report.counterexamples.iter().map(|example| example.checked.judgement).collect();
    let found: Vec<_> =
        found.iter().map(|judgement| (judgement.verdict, judgement.optimal_length)).collect();
    assert_eq!(found, [(Verdict::Suboptimal, Some(5)), (Verdict::Crash, Some(9))]);
    assert!(report.counterexamples[1].errors.contains("planted"));
}

#[test]
fn long_work_stops_and_can_start_again() {
    let stopped = |error: &dyn Explain| error.kind() == ErrorKind::Stopped;
    let (hard, stop) = (parse("867254301"), Stop::new());
    let solver = Solver::new(&Tablebase::in_memory().with_stop(stop.clone()), &parse("123456780"))
        .with_limits(Limits::default().with_stop(stop.clone()));
    stop.request();
    assert!(stopped(&solver.distance(&hard).unwrap_err()));
    assert!(stopped(&solver.search(&hard, Algorithm::Bfs, Default::default()).unwrap_err()));
    stop.withdraw();
    assert_eq!(solver.distance(&hard), Ok(31));

    let twelve = Goal::Last.board(Size::new(3, 4).unwrap()).unwrap();
    let building = Solver::new(&Tablebase::in_memory().with_stop(stop_after(3)), &twelve);
    assert!(stopped(&building.stats().unwrap_err()));

    let solver = eight().with_limits(Limits::default().with_stop(stop_after(15)));
    assert!(stopped(&verify(&solver, &|_: &Board| "R", &sample(1..=20), &|_, _| ()).unwrap_err()));
}

#[test]
fn a_search_keeps_the_callers_time() {
    let (ticks, mut limits) = (AtomicUsize::new(0), Limits::default());
    limits.clock =
        Clock::new(move || Duration::from_secs(100 * ticks.fetch_add(1, Relaxed) as u64));
    let result =
        eight().with_limits(limits).search(&parse("867254301"), Algorithm::Bfs, Default::default());
    assert!(matches!(result, Err(SolveError::GaveUp(_))), "{result:?}");
}

#[test]
fn a_panic_in_a_callback_reaches_the_caller() {
    for in_sink in [false, true] {
        let step = |item: usize, is_here: bool| assert!(item != 50 || !is_here, "planted");
        let work = |item| {
            step(item, !in_sink);
            item
        };
        let sink = |item| {
            step(item, in_sink);
            ControlFlow::<()>::Continue(())
        };
        assert!(
            std::panic::catch_unwind(|| parallel::map_in_order(3, 0..10_000, work, sink)).is_err()
        );
    }
}

#[test]
fn bad_options_are_errors() {
    let (solver, backwards) = (eight(), RangeInclusive::new(10, 5));
    assert!(solver.sample(&Pool::Depths(backwards.clone()), 1, 0).is_err());
    assert!(verify(&solver, &|_: &Board| "R", &sample(backwards), &|_, _| ()).is_err());
    let too_many = Plan::Boards(vec![parse("123456780"); Plan::MOST_BOARDS as usize + 1]);
    let error =
        verify(&solver, &|_: &Board| "R", &Options::default().with_plan(too_many), &|_, _| ())
            .unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}

#[test]
fn moves_and_paths_parse_and_iterate() {
    let path: Path = "RdL".parse().unwrap();
    assert!((&path).into_iter().eq(&[Move::Right, Move::Down, Move::Left]));
    assert_eq!(["up", "U"].map(str::parse::<Move>), [Ok(Move::Up), Ok(Move::Up)]);
    assert!("RQ".parse::<Path>().is_err() && "UP DOWN".parse::<Move>().is_err());
}
