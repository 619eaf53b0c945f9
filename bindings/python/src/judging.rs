//! Other people's work: `check`, `verify` and `audit`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;
use tilebase::internal::Purpose;
use tilebase::report::{AuditSummary, Canvas, Grade, VerifySummary};
use tilebase::text::Dialect;
use tilebase::verify::{
    self, LeftOpen, Match, Options, Reading, Weights, check_missing, check_with,
};

use crate::arguments::{self, Object, parsed, refused, whole};
use crate::candidate::{Candidate, Running};
use crate::errors::exception;
use crate::plan::Choosing;
use crate::reports::{self, FoundCheck};
use crate::solver::{Scope, Solver};

/// A longer answer takes long enough to read that the interpreter is released.
const LONGEST_QUICK_ANSWER: usize = 1 << 16;
const TEXT_WIDTH: usize = 100;

#[pymethods]
impl Solver {
    /// Judges an answer by replaying it: text, a list of moves, tiles or boards, or a length.
    ///
    /// None is a missing reply, which is unreadable.
    #[pyo3(signature = (board, answer, goal=None, *, size=None, timeout=None, notation=None, moves=None,
        pattern=None, any_length=false, require_path=false, reversed=false, length_offset=0, unsolvable=None, metric=None))]
    fn check<'py>(
        &self,
        board: &Object<'py>,
        answer: &Object<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: Option<f64>,
        notation: Option<String>,
        moves: Option<&Object<'py>>,
        pattern: Option<String>,
        any_length: bool,
        require_path: bool,
        reversed: bool,
        length_offset: i128,
        unsolvable: Option<&Object<'py>>,
        metric: Option<String>,
    ) -> PyResult<Object<'py>> {
        let py = board.py();
        let puzzle =
            self.puzzle(board, Scope { goal, size, timeout, metric: metric.as_deref() })?;
        let reading = reading(notation, any_length, require_path, reversed, length_offset)?;
        let dialect = dialect(pattern.as_deref(), moves, unsolvable)?;
        let checked = if answer.is_none() {
            puzzle.look_up(py, check_missing)?
        } else {
            let answer = answer_text(answer)?;
            let text = answer.to_string_lossy();
            let judge = |solver: &_, board: &_| check_with(solver, board, &text, reading, &dialect);
            match text.len() {
                ..=LONGEST_QUICK_ANSWER => puzzle.look_up(py, judge)?,
                _ => puzzle.search(py, judge)?,
            }
        };
        let goal = puzzle.goal().clone();
        reports::check(
            py,
            FoundCheck { board: puzzle.board, goal, checked, notation: reading.notation },
        )
    }

    /// Tries a solver on many boards: a function of a board, or a command as a list.
    ///
    /// `timeout` is its time for one board. It is not sandboxed.
    #[pyo3(signature = (solver=None, goal=None, *, size=None, timeout=10.0, count=None, depth=None, seed=0,
        all=false, boards=None, solvable_only=false, notation=None, moves=None, pattern=None,
        any_length=false, require_path=false, reversed=false, length_offset=0, unsolvable=None,
        weights=None, form=None,
        blank=None, board_format=None, stdin=None, output_file=None, batch=false,
        source=None, build=None, total_timeout=None, r#match=None, order=None, heuristic=None))]
    fn verify<'py>(
        &self,
        py: Python<'py>,
        solver: Option<&Object<'py>>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: f64,
        count: Option<i128>,
        depth: Option<&Object<'py>>,
        seed: i128,
        all: bool,
        boards: Option<&Object<'py>>,
        solvable_only: bool,
        notation: Option<String>,
        moves: Option<&Object<'py>>,
        pattern: Option<String>,
        any_length: bool,
        require_path: bool,
        reversed: bool,
        length_offset: i128,
        unsolvable: Option<&Object<'py>>,
        weights: Option<std::collections::BTreeMap<String, f64>>,
        form: Option<String>,
        blank: Option<String>,
        board_format: Option<String>,
        stdin: Option<String>,
        output_file: Option<PathBuf>,
        batch: bool,
        source: Option<String>,
        build: Option<String>,
        total_timeout: Option<f64>,
        r#match: Option<String>,
        order: Option<String>,
        heuristic: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let subject = &match solver {
            Some(solver) => solver.clone(),
            None => notebook_command(py, source.as_deref())?,
        };
        let solvers = self.solvers(Scope { goal, size, timeout: None, metric: None })?;
        let choosing =
            Choosing { count, depth, seed: whole("seed", seed)?, all, boards, solvable_only };
        let (solver, plan) = choosing.plan(&solvers, Purpose::Verify)?;
        let reading = reading(notation, any_length, require_path, reversed, length_offset)?;
        let reading = match search(r#match.as_deref(), order.as_deref(), heuristic)? {
            Some(search) => reading.with_match(search),
            None => reading,
        };
        let parts = weights.iter().flatten().map(|(part, points)| format!("{part}={points}"));
        let weights = match parts.reduce(|all, part| all + "," + &part) {
            Some(text) => parsed("weights", &text)?,
            None => Weights::default(),
        };
        let dialect = dialect(pattern.as_deref(), moves, unsolvable)?;
        let running = Running {
            timeout,
            dialect,
            pattern,
            form,
            blank,
            board_format,
            stdin,
            output_file,
            batch,
            source,
            build,
        };
        let candidate = Candidate::new(subject, solver.goal(), running)?;
        let mut options = Options::default().with_plan(plan).with_reading(reading);
        // A function may keep its state in globals, and only one thread runs Python at a time anyway.
        options.jobs = if subject.is_callable() { Some(NonZeroUsize::MIN) } else { self.jobs };
        options.batch = batch;
        options.total_timeout =
            total_timeout.map(|time| arguments::seconds("total_timeout", time)).transpose()?;
        if boards.is_none() {
            options.left_open = LeftOpen {
                goal: goal.is_none() && self.has_usual_goal(),
                size: solvers.size().is_none(),
                count: count.is_none(),
            };
        }

        let result = self.wait_for(py, &solver, |solver, meter| {
            let progress = |done, total| meter.count("verifying", done, total);
            match &candidate {
                Candidate::Function(own) => {
                    verify::verify(solver, &own.subject(), &options, &progress)
                }
                Candidate::Program(program) => {
                    verify::verify(solver, &**program, &options, &progress)
                }
            }
        });
        let face = candidate.face();
        let notation = reading.notation;
        candidate.dismiss(py)?;
        let found = result?.map_err(|error| exception(&error, face))?;

        let summary = VerifySummary::new(&found, notation, &face);
        let text = summary.text(Canvas::new(TEXT_WIDTH, false));
        let report = reports::new(py, "Verification", &summary, text)?;
        let grade = Grade::new("", &found, weights, notation, &face);
        report.setattr("grade", reports::new(py, "Grade", &grade, grade.feedback.clone())?)?;
        if let Some(first) = &found.counterexample {
            let right = first.solution.as_deref().unwrap_or_default();
            report.setattr("_path", reports::path_to_draw(&first.board, right, notation))?;
        }
        Ok(report)
    }

    /// Tests whether a heuristic is admissible and consistent: a function of a board, or a command
    /// as a list. Up to 10 cells it is tried on every board. It is not sandboxed.
    #[pyo3(signature = (heuristic, goal=None, *, size=None, timeout=10.0, count=None, depth=None, seed=0,
        boards=None, form=None, blank=None, board_format=None, stdin=None, pattern=None, r#match=None))]
    fn audit<'py>(
        &self,
        heuristic: &Object<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: f64,
        count: Option<i128>,
        depth: Option<&Object<'py>>,
        seed: i128,
        boards: Option<&Object<'py>>,
        form: Option<String>,
        blank: Option<String>,
        board_format: Option<String>,
        stdin: Option<String>,
        pattern: Option<String>,
        r#match: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let claimed = r#match.map(arguments::heuristic).transpose()?;
        let py = heuristic.py();
        let seed = whole("seed", seed)?;
        let solvers = self.solvers(Scope { goal, size, timeout: None, metric: None })?;
        let choosing = Choosing { count, depth, seed, all: false, boards, solvable_only: true };
        let (solver, plan) = choosing.plan(&solvers, Purpose::Audit)?;
        let dialect = dialect(pattern.as_deref(), None, None)?;
        let running = Running {
            timeout,
            dialect,
            pattern,
            form,
            blank,
            board_format,
            stdin,
            ..Running::default()
        };
        let candidate = Candidate::new(heuristic, solver.goal(), running)?;

        let result = self.wait_for(py, &solver, |solver, meter| {
            let progress = |done, total| meter.count("auditing", done, total);
            match &candidate {
                Candidate::Function(own) => verify::audit(solver, &own.subject(), &plan, &progress),
                Candidate::Program(program) => verify::audit(solver, &**program, &plan, &progress),
            }
        });
        let raised = candidate.dismiss(py)?;
        let found = result?.map_err(|error| {
            let exception = exception(&error, candidate.face());
            exception.set_cause(py, raised);
            exception
        })?;
        let summary = AuditSummary::new(&found, solver.goal(), None).with_match(&found, claimed);
        reports::new(py, "Audit", &summary, summary.text())
    }
}

/// The command that runs a notebook as a program.
fn notebook_command<'py>(py: Python<'py>, source: Option<&str>) -> PyResult<Object<'py>> {
    let Some(notebook) = source.filter(|source| source.ends_with(".ipynb")) else {
        return Err(refused("solver", "give a function, a command, or a notebook in source="));
    };
    let command = py.import("tilebase.__main__")?.call_method0("launcher")?;
    command.call_method1("append", (notebook,))?;
    Ok(command)
}

fn search(
    name: Option<&str>,
    order: Option<&str>,
    heuristic: Option<&Object<'_>>,
) -> PyResult<Option<Match>> {
    let order = arguments::order(order)?;
    let heuristic = heuristic.map(arguments::heuristic).transpose()?;
    let search = match name {
        Some(name) => Some(
            Match::new(name, order.unwrap_or_default())
                .ok_or_else(|| refused("match", "give bfs, dfs or astar"))?,
        ),
        None => None,
    };
    if order.is_some() && !search.is_some_and(Match::has_one_path) {
        return Err(refused("order", "it is the order of the search in match=, for bfs or dfs"));
    }
    if heuristic.is_some() && search.is_none_or(Match::has_one_path) {
        return Err(refused("heuristic", r#"it is the heuristic of match="astar""#));
    }
    Ok(heuristic.map(Match::astar).or(search))
}

fn answer_text<'py>(answer: &Object<'py>) -> PyResult<Bound<'py, PyString>> {
    if let Ok(text) = answer.cast::<PyString>() {
        return Ok(text.clone());
    }
    let answers = answer.py().import("tilebase._answers")?;
    Ok(answers.call_method1("as_text", (answer,))?.cast_into()?)
}

fn reading(
    notation: Option<String>,
    any_length: bool,
    require_path: bool,
    reversed: bool,
    length_offset: i128,
) -> PyResult<Reading> {
    let mut reading = Reading::default().with_notation(arguments::notation(notation.as_deref())?);
    reading.any_length = any_length;
    reading.require_path = require_path;
    reading.reversed = reversed;
    reading.length_offset = whole("length_offset", length_offset)?;
    Ok(reading)
}

fn dialect(
    pattern: Option<&str>,
    moves: Option<&Object<'_>>,
    unsolvable: Option<&Object<'_>>,
) -> PyResult<Dialect> {
    let mut dialect = Dialect::default();
    if let Some(pattern) = pattern {
        dialect.pattern = Some(parsed("pattern", pattern)?);
    }
    if let Some(moves) = moves {
        dialect.moves = Some(parsed("moves", &move_words(moves)?.join(","))?);
    }
    dialect.unsolvable = arguments::one_or_more(unsolvable)?;
    Ok(dialect)
}

/// `moves` is `"N,S,W,E"`, or a sequence of four words or numbers.
fn move_words(moves: &Object<'_>) -> PyResult<Vec<String>> {
    if let Ok(words) = arguments::one_or_more(Some(moves)) {
        return Ok(words);
    }
    // A fifth item is enough to show that there are too many, even if they never end.
    moves.try_iter()?.take(5).map(|word| Ok(word?.str()?.to_string())).collect()
}
