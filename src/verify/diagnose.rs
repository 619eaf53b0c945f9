//! Looking for one other convention under which every answer of a failed run is right.

use std::fmt;

use super::grader::Grader;
use super::judge::{Reading, Truth, Verdict};
use super::matching::Match;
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
    /// Whether only a few boards were tried under that goal or search.
    pub is_from_probes: bool,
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
        if let Some(Match { algorithm, order }) =
            fits.search.filter(|_| fits.search != asked.search)
        {
            let name = [Some(algorithm.name()), algorithm.heuristic().map(Heuristic::name)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ");
            if Some(algorithm) != asked.search.map(|asked| asked.algorithm) {
                all.push((
                    format!("its search is {name}"),
                    Choice::new(Setting::Match, algorithm.name()),
                ));
            }
            if Some(order) != asked.search.map(|asked| asked.order) {
                all.push((
                    format!("it tries the blank's moves in the order {order}"),
                    Choice::new(Setting::Order, order),
                ));
            }
        } else if fits.any_length != asked.any_length {
            all.push((
                "paths need not be shortest, as those of DFS and greedy search are not".into(),
                switch(Setting::AnyLength, true),
            ));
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
        }
        let spell = |(words, choice): (String, Choice)| {
            (words, face.spell(choice.setting, choice.value.as_deref()))
        };
        let (words, options): (Vec<_>, Vec<_>) = self.differences().into_iter().map(spell).unzip();
        let answers =
            if self.is_from_probes { "Its answers on a few boards are" } else { "Every answer is" };
        let finding = format!("{answers} right if {}.", words.join(" and "));
        match self.reading.search {
            Some(search) if !Match::NAMES.contains(&search.algorithm.name()) => finding,
            _ => format!("{finding} If that is intended, run again with {}", options.join(" ")),
        }
    }

    pub(super) fn of_goal(goal: Board, asked: Reading) -> Diagnosis {
        let goal = Some(Goal::named(&goal).unwrap_or(Goal::Board(goal)));
        Diagnosis { goal, reading: asked, is_from_probes: true, mistake: None, asked }
    }

    /// The likely mistake of a solver whose paths are too long on some boards.
    fn of_mistake(goal: &Board, outcomes: &[Outcome], asked: Reading) -> Option<Diagnosis> {
        let is_too_long = |outcome: &Outcome| {
            outcome.judgement.failed() && outcome.judgement.verdict == Verdict::Suboptimal
        };
        outcomes.iter().find(|outcome| is_too_long(outcome))?;
        let solved =
            outcomes.iter().filter(|outcome| outcome.judgement.passed || is_too_long(outcome));
        let mistake =
            mistakes::likely(goal, solved.map(|outcome| (&outcome.board, is_too_long(outcome))))?;
        Some(Diagnosis {
            goal: None,
            reading: asked,
            is_from_probes: false,
            mistake: Some(mistake),
            asked,
        })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(&PlainWords))
    }
}

/// The simplest mix-up that fits all the answers, or else a likely mistake. Text with no answer in it
/// does not count.
pub(super) fn diagnose(
    solver: &Solver,
    grader: &Grader<'_>,
    answers: &[(&Board, &str)],
    outcomes: &[Outcome],
) -> Option<Diagnosis> {
    let asked = grader.reading;
    if let Some(found) =
        asked.search.and_then(|search| other_search(solver, grader, search, answers))
    {
        return Some(found);
    }
    let mut candidates = Vec::new();
    for reading in asked.variations() {
        let goals = other_goals(&Grader { reading, ..*grader }, answers).into_iter().map(Some);
        for goal in [None].into_iter().chain(goals) {
            let lenient = Reading { any_length: true, ..reading };
            candidates.extend([reading, lenient].map(|reading| Diagnosis {
                goal: goal.clone(),
                reading,
                is_from_probes: false,
                mistake: None,
                asked,
            }));
        }
    }
    candidates.sort_by_key(|candidate| candidate.differences().len());
    let is_different = |candidate: &Diagnosis| !candidate.differences().is_empty();
    let simplest = candidates
        .into_iter()
        .find(|candidate| fits(solver, grader, answers, candidate))
        .filter(is_different);
    // Paths that are merely too long may come from a search that need not be shortest, or from a mistake.
    let is_mix_up = |found: &Diagnosis| {
        found.goal.is_some() || Reading { any_length: asked.any_length, ..found.reading } != asked
    };
    let mistake = || Diagnosis::of_mistake(grader.goal, outcomes, asked);
    simplest.clone().filter(is_mix_up).or_else(mistake).or(simplest)
}

/// Another search, or another order of moves, that gives the answers. A few are enough to tell, if they
/// are spread over the depths.
fn other_search(
    solver: &Solver,
    grader: &Grader<'_>,
    search: Match,
    answers: &[(&Board, &str)],
) -> Option<Diagnosis> {
    const MOST_COMPARED: usize = 40;
    let mut few = answers.to_vec();
    few.retain(|answer| answer.0.can_reach(grader.goal) && answer.0 != grader.goal);
    let few: Vec<_> =
        few.iter().copied().step_by(few.len().div_ceil(MOST_COMPARED).max(1)).collect();
    let (asked, is_from_probes) = (grader.reading, few.len() < answers.len());
    let candidate = |other| Diagnosis {
        goal: None,
        reading: asked.with_match(other),
        is_from_probes,
        mistake: None,
        asked,
    };
    let is_fit = |other: &Match| fits(solver, grader, &few, &candidate(*other));
    (!is_fit(&search)).then(|| search.others().find(is_fit))?.map(candidate)
}

/// The usual goals, and the board on which the first two paths both end.
fn other_goals(grader: &Grader<'_>, answers: &[(&Board, &str)]) -> Vec<Goal> {
    let ours = grader.goal;
    let mut ends = answers.iter().filter_map(|&(board, text)| {
        match grader.grade(board, Truth::Unsolvable, text).answer {
            Answer::Path { replay, .. } => Some(replay.end),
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
    grader: &Grader<'_>,
    answers: &[(&Board, &str)],
    candidate: &Diagnosis,
) -> bool {
    let other = candidate.goal.as_ref().and_then(|goal| goal.board(solver.goal().size()).ok());
    let solver = other.map_or_else(|| solver.clone(), |goal| solver.for_goal(&goal));
    let grader = Grader { goal: solver.goal(), reading: candidate.reading, ..*grader };
    let is_no_answer = |doubt| matches!(doubt, Some(Doubt::NoAnswer | Doubt::NoMatch));
    // Most candidates fail on parity or on replay, before they can cost a table or a search.
    let is_plausible = |&(board, text): &(&Board, &str)| {
        let least = Heuristic::Manhattan.estimate(board, grader.goal).unwrap_or(0);
        let truth = if board.can_reach(grader.goal) {
            Truth::Between { least, most: u32::MAX }
        } else {
            Truth::Unsolvable
        };
        let graded = grader.grade(board, truth, text);
        is_no_answer(graded.doubt)
            || (!graded.judgement.failed()
                && graded.judgement.length.is_none_or(|length| length % 2 == least % 2))
    };
    let mut solutions = 0;
    let is_right = |&(board, text): &(&Board, &str)| {
        Truth::of(&solver, board).map(|truth| grader.grade(board, truth, text)).is_ok_and(
            |graded| {
                solutions += usize::from(
                    graded.is_solution() && graded.judgement.verdict != Verdict::Unsolvable,
                );
                graded.judgement.passed || is_no_answer(graded.doubt)
            },
        )
    };
    answers.iter().all(is_plausible) && answers.iter().all(is_right) && solutions > 0
}
