//! Whole runs on a scripted program. No process starts, and the time is that of a fake clock.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use super::*;
use crate::advice::PlainWords;
use crate::control::{Clock, Stop};
use crate::report::{Grade, VerifySummary};
use crate::search::Limits;
use crate::text::{BoardFormat, Notation};
use crate::{Board, Solver};

const TIMEOUT: Duration = Duration::from_secs(10);
const SOURCE: &str = "main.py";

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::in_memory(&board("123456780")));

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// What a scripted program does on one run.
enum Action {
    Print(String),
    Crash,
    Hang,
}

/// The right answer.
fn solve(board: &Board) -> Action {
    Action::Print(SOLVER.solve(board).map_or("unsolvable".into(), |path| path.to_string()))
}

fn depth(board: &Board) -> Option<u32> {
    SOLVER.distance(board).ok()
}

/// What a run gives to a program.
struct Given<'a> {
    /// The board that we meant to give.
    board: &'a Board,
    recipe: &'a Recipe,
    /// The program's source, as it is in this run.
    source: String,
}

impl Given<'_> {
    /// What is typed, if the board is typed in this layout with 0 for the blank.
    fn typed_as(&self, layout: BoardFormat) -> Option<Dialogue> {
        match self.recipe {
            Recipe::Template(Template { slot: Slot::Stdin(dialogue), layout: own, blank })
                if *own == layout && blank == "0" =>
            {
                Some(*dialogue)
            }
            _ => None,
        }
    }

    /// The value of a variable in the source.
    fn variable(&self, name: &str) -> &str {
        let start = format!("{name} = ");
        self.source.lines().find_map(|line| line.strip_prefix(&start)).unwrap()
    }

    /// A number has no leading zero.
    fn board_in(&self, name: &str) -> Board {
        board(&format!("{:0>9}", self.variable(name)))
    }
}

struct Scripted {
    script: Box<dyn Fn(&Given<'_>) -> Action + Sync>,
    /// A program with no source of its own reads standard input.
    source: String,
    /// The time that each run takes, unless it hangs.
    start_time: Duration,
    milliseconds: Arc<AtomicU64>,
    runs: AtomicUsize,
    stop: Stop,
}

impl Scripted {
    fn new(script: impl Fn(&Given<'_>) -> Action + Sync + 'static) -> Scripted {
        Scripted {
            script: Box::new(script),
            source: String::new(),
            start_time: Duration::from_millis(1),
            milliseconds: Arc::default(),
            runs: AtomicUsize::new(0),
            stop: Stop::new(),
        }
    }

    /// A program that reads its board in any layout.
    fn reading(answer: impl Fn(&Board) -> Action + Sync + 'static) -> Scripted {
        Scripted::new(move |given| answer(given.board))
    }

    fn with_source(self, source: &str) -> Scripted {
        Scripted { source: source.into(), ..self }
    }

    fn verify(&self, options: &Options) -> Report {
        self.verify_with(options, &|_| ())
    }

    fn verify_with(&self, options: &Options, observer: Observer<'_>) -> Report {
        let milliseconds = self.milliseconds.clone();
        let clock = Clock::new(move || Duration::from_millis(milliseconds.load(Relaxed)));
        let limits = Limits { clock, ..Limits::default() }.with_stop(self.stop.clone());
        verify_with(&SOLVER.clone().with_limits(limits), self, options, observer).unwrap()
    }

    fn grade(&self, options: &Options) -> Grade {
        let report = self.verify(&Options { is_graded: true, ..options.clone() });
        Grade::new("", &report, Weights::default(), Notation::Blank, &PlainWords)
    }
}

impl Subject for Scripted {
    fn interface(&self) -> Interface {
        let text = Text::new(Place::Source(SOURCE.into()), self.source.clone().into());
        Interface::Command(CommandInput { texts: vec![Arc::new(text)], ..CommandInput::default() })
    }

    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        self.runs.fetch_add(1, Relaxed);
        let source = match request.recipe.example() {
            Some(example) => String::from_utf8(example.write(board, request.goal)).unwrap(),
            None => self.source.clone(),
        };
        let action = (self.script)(&Given { board, recipe: request.recipe, source });
        let limit = request.timeout(TIMEOUT);
        let mut reply = match action {
            _ if self.start_time > limit => ended(Ending::TimedOut),
            Action::Hang => ended(Ending::TimedOut),
            Action::Crash => ended(Ending::Status(2)),
            Action::Print(text) => Reply::new(text + "\n"),
        };
        reply.time = if reply.ending == Ending::TimedOut { limit } else { self.start_time };
        reply.stdin = if self.source.is_empty() { StdinUse::Read } else { StdinUse::Ignored };
        self.milliseconds.fetch_add(reply.time.as_millis() as u64, Relaxed);
        Ok(reply)
    }
}

fn ended(ending: Ending) -> Reply {
    Reply { ending, ..Reply::default() }
}

/// The options of plain `verify`, with one run at a time so that the clock is exact.
fn sample(count: usize) -> Options {
    Options {
        plan: Plan::Sample { count, depths: None, unsolvable: true, seed: 0 },
        jobs: Some(NonZeroUsize::MIN),
        left_open: LeftOpen { goal: true, size: true, count: false },
        ..Options::default()
    }
}

fn verdicts(report: &Report) -> Vec<(Board, Verdict)> {
    let mut verdicts = Vec::new();
    for outcome in &report.outcomes {
        verdicts.push((outcome.board.clone(), outcome.judgement.verdict));
    }
    verdicts
}

/// It wants a choice, a grid, and another choice.
fn menu_program() -> Scripted {
    Scripted::new(|given| match given.typed_as(BoardFormat::Grid) {
        Some(Dialogue { first_choice: Some(2), last_choice: Some(1), .. }) => solve(given.board),
        _ => Action::Crash,
    })
}

#[test]
fn a_slow_start_changes_neither_the_recipe_nor_a_verdict() {
    let quick = menu_program();
    let expected = quick.verify(&sample(20));
    assert!(expected.passed());
    for milliseconds in [300, 3000, 9999] {
        let slow = Scripted { start_time: Duration::from_millis(milliseconds), ..menu_program() };
        let report = slow.verify(&sample(20));
        assert_eq!(report.detected.recipe.options(), expected.detected.recipe.options());
        assert_eq!(verdicts(&report), verdicts(&expected));
        assert_eq!(slow.runs.load(Relaxed), quick.runs.load(Relaxed));
    }
}

#[test]
fn the_start_is_the_board_that_gets_answers_whatever_its_name() {
    let source = "start = 123456708\nROWS = 012345678\nfinal = 413726580\ngoal_pos = 867254301";
    for name in ["start", "final", "goal_pos"] {
        let program = Scripted::new(move |given| solve(&given.board_in(name)));
        let report = program.with_source(source).verify(&sample(20));
        let line = report.detected.recipe.example().map(Example::line);
        assert_eq!(line, source.lines().position(|line| line.starts_with(name)).map(|at| at + 1));
        assert!(report.passed() && report.goal == *SOLVER.goal(), "{name}");
    }
}

/// It trusts the row and the column in its source.
fn program_with_position(source: &str) -> Scripted {
    let script = |given: &Given<'_>| {
        let start = given.board_in("start");
        let number = |name| given.variable(name).parse::<usize>();
        let cell = number("row").unwrap_or(1) * 3 + number("column").unwrap_or(1);
        if cell == start.blank() { solve(&start) } else { Action::Crash }
    };
    Scripted::new(script).with_source(source)
}

#[test]
fn the_position_of_the_blank_is_written_over_if_that_gets_answers() {
    let program = program_with_position("start = [1, 2, 3, 4, 5, 0, 7, 8, 6]\nrow = 1\ncolumn = 2");
    let report = program.verify(&sample(30));
    assert!(report.passed() && report.detected.recipe.example().unwrap().has_position());
}

#[test]
fn a_blank_that_cannot_move_is_no_pass_and_changes_no_graded_board() {
    let source = "start = [1, 2, 3, 4, 0, 5, 7, 8, 6]\nrow = MIDDLE\ncolumn = MIDDLE";
    let report = program_with_position(source).verify(&sample(30));
    assert_eq!(report.detected.fixed_blank, Some(4));
    assert!(!report.passed() && !report.failed());

    let graded = Options { is_graded: true, ..sample(30) };
    let boards = |program: Scripted| -> Vec<Board> {
        program.verify(&graded).outcomes.into_iter().map(|outcome| outcome.board).collect()
    };
    assert_eq!(boards(program_with_position(source)), boards(Scripted::reading(solve)));
    let grade = program_with_position(source).grade(&sample(30));
    assert!(grade.score.0 < 30.0 && grade.needs_review && grade.possible_score.0 == 100.0);
}

#[test]
fn the_goal_in_a_source_serves_its_author_but_not_a_grader() {
    let program = || {
        let script = |given: &Given<'_>| {
            let solver = SOLVER.for_goal(&given.board_in("goal"));
            let path = solver.solve(&given.board_in("start"));
            Action::Print(path.map_or("unsolvable".into(), |path| path.to_string()))
        };
        Scripted::new(script).with_source("start = 123456870\ngoal = 213456780")
    };
    let report = program().verify(&sample(20));
    assert!(report.passed() && report.detected.has_own_goal);
    assert_eq!(report.goal, board("213456780"));

    let grade = program().grade(&sample(20));
    assert!(grade.score.0 == 0.0 && grade.needs_review && grade.possible_score.0 == 100.0);
}

#[test]
fn the_goal_in_a_source_is_named_if_no_answer_makes_sense() {
    let program = Scripted::new(|given| Action::Print(format!("{}\nHmm", given.board_in("start"))));
    let program = program.with_source("start = 413726580\ngoal = 147258360");
    let options = Options { left_open: LeftOpen::default(), ..sample(20) };
    let summary = VerifySummary::new(&program.verify(&options), Notation::Blank, &PlainWords);
    let conclusion = summary.conclusion();
    assert!(conclusion.contains("goal = 1 4 7/2 5 8/3 6 0"), "{conclusion}");
}

#[test]
fn a_goal_that_is_written_nowhere_is_learned_from_its_own_example() {
    let goal = board("231456870");
    let solver = SOLVER.for_goal(&goal);
    let script = move |given: &Given<'_>| {
        let mut board = given.board_in("start");
        let Ok(path) = solver.solve(&board) else { return Action::Hang };
        let mut text = board.to_string();
        for &step in path.iter() {
            board.slide(step);
            text += &format!("\n{board}");
        }
        Action::Print(text)
    };
    let report = Scripted::new(script).with_source("start = 231406857").verify(&sample(20));
    assert_eq!(report.diagnosis.unwrap().goal, Some(crate::Goal::Board(goal)));
}

#[test]
fn one_timeout_does_not_show_that_the_blank_cannot_move() {
    let script = |given: &Given<'_>| match depth(&given.board_in("start")) {
        Some(4) if given.board.blank() != 8 => Action::Hang,
        depth => Action::Print(format!("Profundidad: {}", depth.unwrap_or(0))),
    };
    let report = Scripted::new(script).with_source("start = 413726580").verify(&sample(20));
    assert!(report.detected.is_understood && report.detected.fixed_blank.is_none());
}

#[test]
fn a_search_that_always_gives_up_claims_no_solution() {
    let verdicts_with = |last_line: &'static str| {
        let answer = move |board: &Board| {
            let next = board.neighbours().next().unwrap();
            Action::Print(format!("{board}\n{next}\n{last_line}"))
        };
        Scripted::reading(answer).verify(&sample(20)).totals.verdicts
    };
    assert!(verdicts_with("That was fun").contains_key(&Verdict::FalseSolution));
    assert!(!verdicts_with("No solushun is found").contains_key(&Verdict::FalseSolution));
}

#[test]
fn a_number_that_never_changes_is_no_length() {
    let program = Scripted::reading(|board| Action::Print(format!("9\n{board}")));
    let report = program.verify(&sample(20));
    assert!(report.failed());
    assert!(report.outcomes.iter().all(|outcome| outcome.judgement.length != Some(9)));
}

#[test]
fn a_program_that_never_saw_a_board_is_judged_on_none() {
    for script in [|_: &Given<'_>| Action::Crash, |_: &Given<'_>| Action::Print("Goodbye".into())] {
        let report = Scripted::new(script).verify(&sample(20));
        assert_eq!((report.ended_by, report.totals.boards), (EndedBy::NoRecipe, 0));
        assert!(report.failed() && report.counterexamples.is_empty());
    }
}

#[test]
fn detection_spends_few_timeouts_and_says_that_it_was_cut_short() {
    let program = Scripted::new(|_| Action::Hang);
    assert!(program.grade(&sample(300)).needs_review);
    assert!(program.runs.load(Relaxed) <= 7);
}

#[test]
fn a_hang_costs_what_a_crash_costs() {
    let fails_as = |failure: fn() -> Action| {
        let is_unlucky = |board: &Board| board.tiles()[0] == 7 && board.tiles()[1] > 4;
        let answer = move |board: &Board| if is_unlucky(board) { failure() } else { solve(board) };
        Scripted::reading(answer).grade(&sample(300))
    };
    let hanging = fails_as(|| Action::Hang);
    assert_eq!(hanging.score, fails_as(|| Action::Crash).score);
    assert!(hanging.score.0 > 80.0 && hanging.score.0 < 100.0 && !hanging.needs_review);
}

#[test]
fn deeper_boards_are_left_after_six_timeouts_in_a_row() {
    let answer = |board: &Board| if depth(board) > Some(15) { Action::Hang } else { solve(board) };
    let report = Scripted::reading(answer).verify(&Options { is_graded: true, ..sample(300) });
    assert_eq!(report.totals.verdicts[&Verdict::Timeout], 6);
    assert_eq!(report.not_run, report.too_slow.total());
    assert_eq!(report.totals.unsolvable.passed, 15);
}

#[test]
fn the_limit_for_the_whole_run_is_no_verdict_on_a_board() {
    let program = Scripted { start_time: Duration::from_secs(3), ..Scripted::reading(solve) };
    let options = Options { total_timeout: Some(Duration::from_secs(100)), ..sample(300) };
    let grade = program.grade(&options);
    assert!(grade.needs_review && grade.score.0 < 100.0 && grade.possible_score.0 == 100.0);
    assert_eq!(program.milliseconds.load(Relaxed), 100_000);
}

#[test]
fn the_first_failure_is_told_at_once_and_a_stop_keeps_the_results() {
    let answer = |board: &Board| if depth(board) == Some(3) { Action::Crash } else { solve(board) };
    let program = Scripted::reading(answer);
    let told = Mutex::new(Vec::new());
    let report = program.verify_with(&sample(300), &|event| {
        if let Event::FirstFailure { board, judgement } = event {
            told.lock().unwrap().push((depth(board), judgement.verdict));
            program.stop.request();
        }
    });
    assert_eq!(*told.lock().unwrap(), [(Some(3), Verdict::Crash)]);
    assert_eq!(report.ended_by, EndedBy::Interrupt);
    assert!(report.totals.passed > 0 && report.failed() && report.not_run > 250);
}
