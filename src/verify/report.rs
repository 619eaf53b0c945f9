//! The result of a run.

use super::detect::{Clues, Found, GoalOrigin, Learned, Undriven};
use super::explain::{Counterexample, Diagnosis};
use super::judging::{Case, Match, Truth};
use super::recipe::Recipe;
use super::running::{EndedBy, Outcome, Results, Totals};
use crate::Board;

/// The result of [`verify`](super::verify).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The goal of the run, which a program's example may have given.
    pub goal: Board,
    /// The search that the solver had to be.
    pub search: Option<Match>,
    /// Each board that was tried, shallowest first.
    pub outcomes: Vec<Outcome>,
    /// Their totals.
    pub totals: Totals,
    /// The boards that were left.
    pub not_run: usize,
    /// Why the run ended.
    pub ended_by: EndedBy,
    /// One for each failing verdict. Wrong answers come first, and the commonest verdict first among them.
    pub counterexamples: Vec<Counterexample>,
    /// The first of those.
    pub counterexample: Option<Counterexample>,
    /// The likeliest cause of the failures.
    pub diagnosis: Option<Diagnosis>,
    /// What was found out about the solver.
    pub detected: Detected,
    /// All the boards, run or not.
    pub(super) planned: BoardCounts,
    /// Those that were left because the solver kept timing out.
    pub(crate) too_slow: BoardCounts,
    /// For a score: the run under the conventions that the diagnosis names.
    pub(super) under_own_conventions: Option<Box<Report>>,
}

/// Boards, by what a solver must do with them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardCounts {
    pub(crate) solved: usize,
    /// Those that can be solved, and are not solved already.
    pub(crate) solvable: usize,
    pub(crate) unsolvable: usize,
}

impl BoardCounts {
    fn of(truths: impl Iterator<Item = Truth>) -> BoardCounts {
        let mut counts = BoardCounts::default();
        for truth in truths {
            match truth {
                Truth::Distance(0) => counts.solved += 1,
                Truth::Unsolvable => counts.unsolvable += 1,
                _ => counts.solvable += 1,
            }
        }
        counts
    }

    pub(crate) fn total(self) -> usize {
        self.solved + self.solvable + self.unsolvable
    }
}

impl Report {
    /// A report with no explanation yet.
    pub(super) fn new(
        goal: &Board,
        search: Option<Match>,
        cases: &[Case],
        results: Results,
    ) -> Report {
        let mut outcomes = results.outcomes;
        let depth = |outcome: &Outcome| {
            (!outcome.judgement.solvable, outcome.judgement.optimal_length.unwrap_or(u32::MAX))
        };
        if !outcomes.is_sorted_by_key(depth) {
            outcomes.sort_by_key(depth);
        }
        let mut totals = Totals::default();
        for outcome in &outcomes {
            totals.add(&outcome.judgement, outcome.time);
        }
        let said_unsolvable = outcomes
            .iter()
            .rfind(|outcome| outcome.judgement.passed && !outcome.judgement.solvable);
        let detected = Detected {
            unsolvable: said_unsolvable.map(|outcome| outcome.read.as_str().into()),
            ..Detected::default()
        };
        Report {
            goal: goal.clone(),
            search,
            not_run: cases.len().saturating_sub(outcomes.len()),
            outcomes,
            totals,
            ended_by: results.ended_by,
            counterexamples: Vec::new(),
            counterexample: None,
            diagnosis: None,
            detected,
            planned: BoardCounts::of(cases.iter().map(|case| case.truth)),
            too_slow: BoardCounts::of(results.too_slow.into_iter()),
            under_own_conventions: None,
        }
    }

    /// Whether every board was tried, and passed.
    pub fn passed(&self) -> bool {
        self.totals.passed == self.totals.boards
            && self.not_run == 0
            && !self.has_only_one_blank_cell()
            && !self.detected.ignores_input
    }

    /// Whether the solver is known to fail, or could not be given a board at all. A run that neither
    /// passes nor fails is undecided.
    pub fn failed(&self) -> bool {
        self.totals.failed > 0 || self.ended_by == EndedBy::NoRecipe || self.detected.ignores_input
    }

    /// Whether the solver works only with the blank in one cell, and every board had it there.
    pub(crate) fn has_only_one_blank_cell(&self) -> bool {
        let Some(cell) = self.detected.fixed_blank else { return false };
        self.outcomes.iter().all(|outcome| outcome.board.blank() == cell)
    }
}

/// What `verify` found out about a solver.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Detected {
    /// How it is given a board.
    pub recipe: Recipe,
    /// If no recipe suits it, what it did.
    pub undriven: Option<Undriven>,
    /// If a recipe was used but its first answers were not right, what may explain that.
    pub clues: Clues,
    /// Whether the goal of the run is the one in its example.
    pub has_own_goal: bool,
    /// The only cell in which it works with the blank.
    pub fixed_blank: Option<usize>,
    /// Its board is written in its own files, although it reads input too.
    pub has_unanswered_input: bool,
    /// Its first answers showed that it understands its boards.
    pub is_understood: bool,
    /// Its first answers were right, under some conventions.
    pub is_right_somehow: bool,
    /// Timeouts ended the detection early.
    pub is_cut_short: bool,
    /// Lines that it prints around every answer, as they were on one board.
    pub boilerplate: Vec<String>,
    /// The line that gives its length under a label of its own, and that number.
    pub length: Option<(String, i64)>,
    /// Its words for unsolvable.
    pub unsolvable: Option<String>,
    /// It prints the boards of its search, and they were left out.
    pub has_trace: bool,
    /// It prints each board column by column.
    pub is_by_columns: bool,
    /// It writes files that its runs share, so they took turns.
    pub runs_alone: bool,
    /// What it prints does not depend on the board that it is given.
    pub ignores_input: bool,
    /// A board that failed was answered rightly when it was run again.
    pub is_inconsistent: bool,
}

impl Detected {
    pub(super) fn describe(&mut self, found: &Found) {
        *self = Detected {
            recipe: found.recipe.clone(),
            clues: found.clues.clone(),
            has_own_goal: found.goal_origin == GoalOrigin::Example,
            fixed_blank: found.fixed_blank,
            has_unanswered_input: found.has_unanswered_input,
            is_understood: found.is_understood,
            is_right_somehow: found.is_right_somehow,
            is_cut_short: found.is_cut_short,
            runs_alone: found.runs_alone,
            ignores_input: found.has_same_output,
            ..self.clone()
        }
        .with_output(&found.output);
    }

    pub(super) fn with_output(self, output: &Learned) -> Detected {
        Detected {
            boilerplate: output.boilerplate.clone(),
            length: output.length.clone(),
            has_trace: output.has_trace,
            is_by_columns: output.format.is_by_columns,
            ..self
        }
    }
}
