//! Asking a heuristic for its values.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::estimate::{best_form, value_in};
use super::values::{Audit, audit_values};
use crate::advice::Setting;
use crate::text::Dialect;
use crate::verify::boards::Plan;
use crate::verify::detect::likeliest_recipe;
use crate::verify::error::VerifyError;
use crate::verify::judging::Truth;
use crate::verify::recipe::Recipe;
use crate::verify::running::{LineKind, match_lines, timed_lines};
use crate::verify::subject::{Finish, Interface, Reply, Request, Subject, Transcript};
use crate::{Board, Solver};

type Boards = IndexSet<Board, FxBuildHasher>;

/// Asks a heuristic about many boards, and audits the number that it gives for each. A program gets
/// them all at once, a line each.
///
/// A sample's neighbours are asked about too, so that consistency can be tested. `progress` is told how
/// many boards of how many are done.
pub fn audit<S: Subject>(
    solver: &Solver,
    subject: &S,
    plan: &Plan,
    progress: &dyn Fn(usize, usize),
) -> Result<Audit, VerifyError> {
    audit_within(solver, subject, plan, None, progress)
}

/// As [`audit`], with a limit on its whole time.
pub fn audit_within<S: Subject>(
    solver: &Solver,
    subject: &S,
    plan: &Plan,
    total_timeout: Option<std::time::Duration>,
    progress: &dyn Fn(usize, usize),
) -> Result<Audit, VerifyError> {
    solver.require_single_metric()?;
    let deadline = total_timeout.map(|timeout| solver.limits().clock.now().saturating_add(timeout));
    let request = Request { deadline, ..Request::new(solver) };
    let prepared = subject.prepare(&request, false)?;
    let subject = prepared.as_ref().unwrap_or(subject);
    let recipe = match subject.interface() {
        Interface::Function(forms) if forms.len() > 1 => {
            best_form(solver, subject, &forms, &request)?
        }
        interface => likeliest_recipe(&interface, solver.goal())?,
    };
    let request = Request { recipe: &recipe, ..request };

    let boards = boards_of(plan, solver)?;
    let dialect = subject.dialect()?;
    let is_value = |line: &str| value_in(line, &dialect).is_some();
    let count_lines = |done| progress(done, boards.len());
    let values = match subject.ask_all(&mut boards.iter(), &request, &is_value, &count_lines)? {
        Some(transcript) => values_in(&transcript, &boards, &dialect)?,
        None => ask_each(subject, &request, &boards, &count_lines)?,
    };
    let mut audit = audit_values(solver, boards.into_iter().zip(values))?;
    if matches!(recipe, Recipe::Call(_)) {
        audit.options = recipe.options();
    }
    Ok(audit)
}

fn boards_of(plan: &Plan, solver: &Solver) -> Result<Boards, VerifyError> {
    let solvable = plan.cases(solver)?.into_iter().filter(|case| case.truth != Truth::Unsolvable);
    let mut boards: Boards = solvable.map(|case| case.board).collect();
    if matches!(plan, Plan::Sample { .. }) {
        for index in 0..boards.len() {
            boards.extend(boards[index].neighbours());
        }
    }
    Ok(boards)
}

fn ask_each(
    subject: &impl Subject,
    request: &Request<'_>,
    boards: &Boards,
    progress: &dyn Fn(usize),
) -> Result<Vec<f64>, VerifyError> {
    let dialect = subject.dialect()?;
    let mut values = Vec::new();
    for board in boards {
        progress(values.len());
        let reply = request.ask(subject, board)?;
        let value = value_in(&reply.output, &dialect);
        values.push(value.ok_or_else(|| no_value(board, reply.output.trim(), &reply))?);
    }
    Ok(values)
}

fn values_in(
    transcript: &Transcript,
    boards: &Boards,
    dialect: &Dialect,
) -> Result<Vec<f64>, VerifyError> {
    let reply = &transcript.reply;
    let lines = timed_lines(transcript);
    let kind = |line: usize, _| match value_in(&reply.output[lines[line].span.clone()], dialect) {
        Some(_) => LineKind::Answer,
        None => LineKind::Chatter,
    };
    let answers = match_lines(lines.clone(), boards.len(), kind);
    let mut values = Vec::with_capacity(boards.len());
    for (place, board) in boards.iter().enumerate() {
        let text = answers.get(place).map_or("", |line| &reply.output[line.span.clone()]);
        values.push(value_in(text, dialect).ok_or_else(|| no_value(board, text, reply))?);
    }
    if reply.finish() == Finish::Flooded || answers.len() > boards.len() {
        let advice = Setting::Pattern.which("picks the right ones");
        return Err(VerifyError::Setup(
            "the program printed more numbers than there were boards",
            advice,
        ));
    }
    Ok(values)
}

fn no_value(board: &Board, printed: &str, reply: &Reply) -> VerifyError {
    let reason = match reply.errors.trim().lines().next_back() {
        _ if !printed.is_empty() => {
            format!("it printed {:?}", &printed[..printed.floor_char_boundary(80)])
        }
        Some(error) => format!("{}, after {error:?}", reply.ending),
        None => reply.ending.to_string(),
    };
    VerifyError::NoValue {
        board: board.clone(),
        reason,
        is_timeout: reply.finish() == Finish::TimedOut,
    }
}
