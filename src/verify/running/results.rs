//! What a run has found, before it is explained.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::outcome::{Excerpt, Outcome};
use crate::Board;
use crate::verify::judging::{Case, Judgement, Truth, Verdict};
use crate::verify::subject::Reply;

/// The most bytes of answers that are kept for a diagnosis.
const MOST_KEPT: usize = 64 << 20;

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndedBy {
    /// Its last board. Deep boards may have been left after several timeouts in a row.
    #[default]
    LastBoard,
    /// The solver broke off a batch.
    BrokenBatch,
    /// No way was found to give the solver a board.
    NoRecipe,
    /// None of its first answers made sense.
    NoSense,
    /// The solver has another goal.
    OtherGoal,
    /// [`Options::total_timeout`](crate::verify::Options::total_timeout).
    TotalTimeout,
    /// The user asked it to stop.
    Interrupt,
}

/// The shallowest board that got some failing verdict.
pub(in crate::verify) struct Failure {
    pub(in crate::verify) case: Case,
    pub(in crate::verify) reply: Reply,
    /// Whether the reply alone earns the verdict. A batch that breaks off may do so at any board.
    pub(in crate::verify) is_about_board: bool,
}

#[derive(Default)]
pub(in crate::verify) struct Results {
    pub(in crate::verify) outcomes: Vec<Outcome>,
    pub(in crate::verify) failures: BTreeMap<Verdict, Failure>,
    /// The boards that were left because those before them kept timing out.
    pub(in crate::verify) too_slow: Vec<Truth>,
    pub(in crate::verify) ended_by: EndedBy,
    /// The answers that came in full, one after another.
    pub(super) output: String,
    pub(super) answers: Vec<KeptAnswer>,
}

pub(super) struct KeptAnswer {
    /// The place of its outcome.
    pub(super) outcome: usize,
    pub(super) span: Range<usize>,
}

impl Results {
    #[inline]
    pub(super) fn add(&mut self, case: &Case, judgement: Judgement, read: Excerpt, time: Duration) {
        self.outcomes.push(Outcome { board: case.board.clone(), judgement, time, read });
    }

    /// Whether a failure would be the shallowest with its verdict.
    #[inline]
    pub(super) fn is_new_failure(&self, case: &Case, judgement: &Judgement) -> bool {
        judgement.failed()
            && self
                .failures
                .get(&judgement.verdict)
                .is_none_or(|known| case.truth < known.case.truth)
    }

    pub(in crate::verify) fn add_reply(
        &mut self,
        case: &Case,
        judgement: Judgement,
        read: Excerpt,
        reply: Reply,
    ) {
        let span = self.output.len()..self.output.len() + reply.output.len();
        let has_answered = judgement.verdict != Verdict::Crash && !reply.finish().is_cut_off();
        if has_answered && !span.is_empty() && span.end <= MOST_KEPT {
            self.answers.push(KeptAnswer { outcome: self.outcomes.len(), span });
            self.output.push_str(&reply.output);
        }
        self.add(case, judgement, read, reply.time);
        if self.is_new_failure(case, &judgement) {
            self.failures.insert(
                judgement.verdict,
                Failure { case: case.clone(), reply, is_about_board: true },
            );
        }
    }

    /// Each board whose answer came in full, and that answer.
    pub(in crate::verify) fn answers(&self) -> Vec<(&Board, &str)> {
        let answer = |kept: &KeptAnswer| {
            (&self.outcomes[kept.outcome].board, &self.output[kept.span.clone()])
        };
        self.answers.iter().map(answer).collect()
    }
}
