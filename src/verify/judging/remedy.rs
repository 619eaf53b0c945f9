//! Would it be right under another goal, notation or order?

use super::check::Checked;
use super::grader::Grader;
use super::output_format::OutputFormat;
use super::verdict::{Reading, Truth};
use crate::text::{Dialect, Notation};
use crate::{Board, Goal, Solver};

/// The conventions that would have to change. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// Another goal.
    pub goal: Option<Goal>,
    /// Another notation.
    pub notation: Option<Notation>,
    /// The other order of the moves: whether they are listed from the last to the first.
    pub reversed: Option<bool>,
    /// Another number that is added to each stated length.
    pub length_offset: Option<i8>,
}

impl Remedy {
    /// The remedy with the fewest changes that passes a test, which gets its goal and its reading.
    /// The first to be tried changes nothing.
    pub(in crate::verify) fn simplest(
        goal: &Board,
        reading: Reading,
        other_goals: &[Goal],
        mut is_right: impl FnMut(&Board, Reading) -> bool,
    ) -> Option<Remedy> {
        let mut goals = vec![None];
        for other in other_goals {
            if other.board(goal.size()).is_ok_and(|other| other != *goal) {
                goals.push(Some(other.clone()));
            }
        }
        let mut notations = vec![None];
        notations
            .extend(Notation::ALL.into_iter().filter(|&other| other != reading.notation).map(Some));
        let offset = reading.length_offset;

        let mut remedies = Vec::new();
        for goal in goals {
            for &notation in &notations {
                for reversed in [None, Some(!reading.reversed)] {
                    for length_offset in
                        [None, Some(offset.saturating_add(1)), Some(offset.saturating_sub(1))]
                    {
                        remedies.push(Remedy {
                            goal: goal.clone(),
                            notation,
                            reversed,
                            length_offset,
                        });
                    }
                }
            }
        }
        remedies.sort_by_key(Remedy::changes);
        remedies
            .into_iter()
            .find(|remedy| is_right(&remedy.goal_for(goal), remedy.reading_for(reading)))
    }

    /// The fewest changes with which an answer is a path to the goal; `None` if it needs none, or if none
    /// helps. The path is only replayed, so this makes no search.
    pub fn find(
        board: &Board,
        goal: &Board,
        text: &str,
        reading: Reading,
        dialect: &Dialect,
    ) -> Option<Remedy> {
        let format = &OutputFormat::default();
        let reaches_goal = |goal: &Board, other: Reading| {
            // On one answer, a length that is off by one is a mistake and not a convention.
            if other.length_offset != reading.length_offset {
                return false;
            }
            let grader = Grader { goal, reading: other.with_any_length(true), dialect, format };
            let graded = grader.grade(board, Truth::without_table(board, goal), text);
            graded.judgement.passed && graded.judgement.has_path && graded.is_solution()
        };
        Remedy::simplest(goal, reading, &Goal::USUAL, reaches_goal)
            .filter(|remedy| remedy.changes() > 0)
    }

    /// The usual goal for which a wrong length, given with no path, is right. Past 9 cells that
    /// would take long to find, and it is `None`.
    pub fn for_length(board: &Board, checked: &Checked) -> Option<Remedy> {
        let judgement = &checked.judgement;
        if judgement.has_path || !judgement.failed() || board.size().cells() > 9 {
            return None;
        }
        let length = judgement.length?;
        let distance_to = |goal: &Goal| {
            let solver = Solver::in_memory(&goal.board(board.size()).ok()?);
            solver.with_metric(checked.metric).ok()?.distance(board).ok()
        };
        let goal = Goal::USUAL.into_iter().find(|goal| distance_to(goal) == Some(length))?;
        Some(Remedy { goal: Some(goal), ..Remedy::default() })
    }

    /// The changes that turn one reading into another.
    pub(in crate::verify) fn between(from: Reading, to: Reading) -> Remedy {
        Remedy {
            goal: None,
            notation: (to.notation != from.notation).then_some(to.notation),
            reversed: (to.reversed != from.reversed).then_some(to.reversed),
            length_offset: (to.length_offset != from.length_offset).then_some(to.length_offset),
        }
    }

    /// Whether only a path could show that it fits.
    pub(in crate::verify) fn is_about_path(&self) -> bool {
        self.notation.is_some() || self.reversed.is_some()
    }

    pub(in crate::verify) fn changes(&self) -> usize {
        let changes = [
            self.goal.is_some(),
            self.notation.is_some(),
            self.reversed.is_some(),
            self.length_offset.is_some(),
        ];
        changes.into_iter().filter(|&is_changed| is_changed).count()
    }

    pub(in crate::verify) fn goal_for(&self, goal: &Board) -> Board {
        let other = self.goal.as_ref().and_then(|other| other.board(goal.size()).ok());
        other.unwrap_or_else(|| goal.clone())
    }

    pub(in crate::verify) fn reading_for(&self, reading: Reading) -> Reading {
        Reading {
            notation: self.notation.unwrap_or(reading.notation),
            reversed: self.reversed.unwrap_or(reading.reversed),
            length_offset: self.length_offset.unwrap_or(reading.length_offset),
            ..reading
        }
    }
}
