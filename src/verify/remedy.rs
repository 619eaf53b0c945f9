//! Other conventions, under which a path that has failed would reach the goal.

use super::grader::Grader;
use super::judge::{Reading, Truth};
use super::output_format::OutputFormat;
use crate::text::{Dialect, Notation};
use crate::{Board, Goal};

/// What would have to change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// Another goal.
    pub goal: Option<Goal>,
    /// Another notation.
    pub notation: Option<Notation>,
    /// The other order of the moves: whether they are listed from the last to the first.
    pub reversed: Option<bool>,
}

impl Remedy {
    /// The fewest changes with which an answer is a path to the goal; `None` if it needs none, or if none
    /// helps. The path is only replayed, so this makes no search.
    pub fn find(
        board: &Board,
        goal: &Board,
        text: &str,
        reading: Reading,
        dialect: &Dialect,
    ) -> Option<Remedy> {
        let mut remedies = Vec::new();
        let notations = Notation::ALL.into_iter().filter(|&other| other != reading.notation);
        for goal in [None].into_iter().chain(Goal::USUAL.map(Some)) {
            for notation in [None].into_iter().chain(notations.clone().map(Some)) {
                for reversed in [None, Some(!reading.reversed)] {
                    remedies.push(Remedy { goal: goal.clone(), notation, reversed });
                }
            }
        }
        remedies.sort_by_key(Remedy::changes);
        let helps = |remedy: &Remedy| {
            let other = remedy.goal.as_ref().and_then(|other| other.board(board.size()).ok());
            let reading = Reading {
                notation: remedy.notation.unwrap_or(reading.notation),
                reversed: remedy.reversed.unwrap_or(reading.reversed),
                any_length: true,
                ..reading
            };
            let (goal, format) = (other.as_ref().unwrap_or(goal), &OutputFormat::default());
            let unknown = Truth::Between { least: 0, most: u32::MAX };
            let graded = Grader { goal, reading, dialect, format }.grade(board, unknown, text);
            graded.judgement.passed && graded.judgement.has_path && graded.is_solution()
        };
        remedies.into_iter().find(helps).filter(|remedy| remedy.changes() > 0)
    }

    fn changes(&self) -> usize {
        let changes = [self.goal.is_some(), self.notation.is_some(), self.reversed.is_some()];
        changes.into_iter().filter(|&is_changed| is_changed).count()
    }
}
