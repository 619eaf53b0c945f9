//! Looking for one other convention under which every answer of a failed run is right.

use std::fmt;

use super::judge::{Reading, Truth, Verdict};
use super::learn::Spot;
use super::listener::Listener;
use super::mistakes::{self, Mistake};
use super::outcome::Outcome;
use super::subject::Choice;
use crate::advice::{Face, PlainWords, Setting};
use crate::search::Heuristic;
use crate::text::{Answer, Doubt, Notation};
use crate::{Board, Goal, Solver};

/// A mix-up, as the goal and the reading under which the solver is right; or else a likely mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The solver's goal, if it is not ours.
    pub goal: Option<Goal>,
    /// The reading that fits.
    pub reading: Reading,
    /// For unreadable output, the pattern that picks a number which keeps equalling the optimum.
    pub pattern: Option<String>,
    /// For paths that are too long, the textbook mistake that fails on the same boards.
    pub mistake: Option<Mistake>,
    asked: Reading,
}

impl Diagnosis {
    /// Each difference in words, with the setting that would fit.
    fn differences(&self) -> Vec<(String, Choice)> {
        let (fits, asked, mut all) = (self.reading, self.asked, Vec::new());
        let switch =
            |setting, is_on: bool| Choice { setting, value: (!is_on).then(|| "false".into()) };
        if let Some(goal) = &self.goal {
            all.push((format!("the goal is {goal}"), Choice::new(Setting::Goal, goal)));
        }
        if fits.notation != asked.notation {
            let mover = if fits.notation == Notation::Tile { "tile" } else { "blank" };
            all.push((
                format!("its directions name the {mover}'s motion"),
                Choice::new(Setting::Notation, mover),
            ));
        }
        if fits.reversed != asked.reversed {
            let order = if fits.reversed { "in reverse order" } else { "from the first move" };
            all.push((
                format!("its paths are listed {order}"),
                switch(Setting::Reversed, fits.reversed),
            ));
        }
        if fits.length_offset != asked.length_offset {
            let error = if fits.length_offset > asked.length_offset { "high" } else { "low" };
            all.push((
                format!("every length that it states is off by one (too {error})"),
                Choice::new(Setting::LengthOffset, fits.length_offset),
            ));
        }
        if fits.any_length != asked.any_length {
            all.push(("paths need not be shortest".into(), switch(Setting::AnyLength, true)));
        }
        all
    }

    /// The mix-up, and the settings that would fit as a face spells them.
    pub fn sentence(&self, face: &dyn Face) -> String {
        if let Some(mistake) = self.mistake {
            return format!(
                "The failures fit a common mistake. Most likely {}. To confirm or clear its heuristic, use audit.",
                mistake.description()
            );
        } else if let Some(pattern) = &self.pattern {
            let option = face.spell(Setting::Pattern, Some(pattern));
            return format!(
                "One number in its output keeps equalling the optimum. To judge that length alone, run again with {option}"
            );
        }
        let spell = |(words, choice): (String, Choice)| {
            (words, face.spell(choice.setting, choice.value.as_deref()))
        };
        let (words, options): (Vec<_>, Vec<_>) = self.differences().into_iter().map(spell).unzip();
        format!(
            "Every answer is right if {}. If that is intended, run again with {}",
            words.join(" and "),
            options.join(" ")
        )
    }

    /// The likely mistake of a solver whose paths are too long on some boards.
    pub(super) fn of_mistake(
        goal: &Board,
        outcomes: &[Outcome],
        asked: Reading,
    ) -> Option<Diagnosis> {
        let is_too_long = |outcome: &Outcome| {
            outcome.judgement.failed() && outcome.judgement.verdict == Verdict::Suboptimal
        };
        outcomes.iter().find(|outcome| is_too_long(outcome))?;
        let solved =
            outcomes.iter().filter(|outcome| outcome.judgement.passed || is_too_long(outcome));
        let mistake =
            mistakes::likely(goal, solved.map(|outcome| (&outcome.board, is_too_long(outcome))))?;
        Some(Diagnosis { goal: None, reading: asked, pattern: None, mistake: Some(mistake), asked })
    }

    /// The advice to pick out a number by the text before it.
    pub(super) fn of_slot(slot: &Spot, asked: Reading) -> Option<Diagnosis> {
        let span =
            |index: usize| slot.line.numbers.get(index)?.as_ref().map(|number| number.1.clone());
        let before = &slot.line.text[..span(slot.index).filter(|_| slot.offset == 0)?.start];
        let label = before.rsplit(|c: char| c.is_ascii_digit() || c == '\n').next()?.trim_start();
        let start = if label.is_empty() { "^".into() } else { regex_lite::escape(label) };
        let end = if slot.line.has_words { "" } else { "$" };
        Some(Diagnosis {
            goal: None,
            reading: asked,
            pattern: Some(format!(r"{start}(\d+){end}")),
            mistake: None,
            asked,
        })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(&PlainWords))
    }
}

/// The simplest mix-up that fits all the answers. Text with no answer in it does not count.
pub(super) fn diagnose(
    solver: &Solver,
    listener: &Listener<'_>,
    answers: &[(&Board, &str)],
) -> Option<Diagnosis> {
    let asked = listener.reading;
    let mut candidates = Vec::new();
    for reading in asked.variations() {
        let goals = other_goals(&Listener { reading, ..*listener }, answers).into_iter().map(Some);
        for goal in [None].into_iter().chain(goals) {
            let lenient = Reading { any_length: true, ..reading };
            candidates.extend([reading, lenient].map(|reading| Diagnosis {
                goal: goal.clone(),
                reading,
                pattern: None,
                mistake: None,
                asked,
            }));
        }
    }
    candidates.sort_by_key(|candidate| candidate.differences().len());
    let simplest =
        candidates.into_iter().find(|candidate| fits(solver, listener, answers, candidate))?;
    // Paths that are merely too long are a fault, and not a mix-up.
    let is_mix_up = simplest.goal.is_some()
        || Reading { any_length: asked.any_length, ..simplest.reading } != asked;
    is_mix_up.then_some(simplest)
}

/// The usual goals, and the board on which the first two paths both end.
fn other_goals(listener: &Listener<'_>, answers: &[(&Board, &str)]) -> Vec<Goal> {
    let (ours, reading) = (listener.goal, listener.reading);
    let mut ends = answers.iter().filter_map(|&(board, text)| {
        match listener.context(board).read(text).readings.ok()?.pop()?.answer {
            Answer::Path { steps, .. } => {
                Some(steps.replay(board, reading.notation, reading.reversed, |_, _| ()).end)
            }
            _ => None,
        }
    });
    let shared_end =
        ends.next().filter(|first| Some(first) == ends.next().as_ref()).map(Goal::Board);
    let is_other = |goal: &Goal| goal.board(ours.size()).is_ok_and(|board| board != *ours);
    Goal::USUAL.into_iter().chain(shared_end).filter(is_other).collect()
}

fn fits(
    solver: &Solver,
    listener: &Listener<'_>,
    answers: &[(&Board, &str)],
    candidate: &Diagnosis,
) -> bool {
    let other = candidate.goal.as_ref().and_then(|goal| goal.board(solver.goal().size()).ok());
    let solver = other.map_or_else(|| solver.clone(), |goal| solver.for_goal(&goal));
    let listener = Listener { goal: solver.goal(), reading: candidate.reading, ..*listener };
    let is_no_answer = |doubt| matches!(doubt, Some(Doubt::NoAnswer | Doubt::NoMatch));
    // Most candidates fail on parity or on replay, before they can cost a table or a search.
    let is_plausible = |&(board, text): &(&Board, &str)| {
        let least = Heuristic::Manhattan.estimate(board, listener.goal).unwrap_or(0);
        let truth = if board.can_reach(listener.goal) {
            Truth::Between { least, most: u32::MAX }
        } else {
            Truth::Unsolvable
        };
        let heard = listener.hear(board, truth, text);
        is_no_answer(heard.doubt)
            || (!heard.judgement.failed()
                && heard.judgement.length.is_none_or(|length| length % 2 == least % 2))
    };
    let mut solutions = 0;
    let is_right = |&(board, text): &(&Board, &str)| {
        Truth::of(&solver, board).map(|truth| listener.hear(board, truth, text)).is_ok_and(
            |heard| {
                solutions += usize::from(
                    heard.is_solution() && heard.judgement.verdict != Verdict::Unsolvable,
                );
                heard.judgement.passed || is_no_answer(heard.doubt)
            },
        )
    };
    answers.iter().all(is_plausible) && answers.iter().all(is_right) && solutions > 0
}
