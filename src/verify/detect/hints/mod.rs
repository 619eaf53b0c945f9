//! Looking for a setting under which a program's unreadable answers are right.
//!
//! Such a setting shows that the program has understood its boards, and the report suggests it. It is
//! never used for a verdict, since only the user knows which part of the output is meant.

mod move_words;
mod parts;

use indexmap::IndexSet;
use parts::Part;

use super::fit::Evidence;
use super::probes::Probed;
use crate::advice::Setting;
use crate::text::Dialect;
use crate::verify::choice::Choice;
use crate::verify::judging::{Reading, Remedy, Standing, Verdict};
use crate::verify::subject::Reply;

/// Fewer right answers could be luck.
const FEWEST_PROBES: usize = 3;
/// A longer part is the trace of a search, and would take too long to read in every way.
const LONGEST_PART: usize = 10_000;
/// Only so many sets of words for the moves are tried.
const MOST_MOVE_WORDS: usize = 12;

/// A setting under which a program's answers to most of its probes are right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// A pattern, or the program's own words for the moves.
    pub choice: Choice,
    /// The other conventions that it needs.
    pub remedy: Remedy,
    /// The answers that are then right.
    pub right: RightAnswers,
    /// How many boards it was tried on.
    pub boards: usize,
}

/// The right answers under a [`Hint`]. The larger is the more useful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RightAnswers {
    /// How many there are.
    pub count: usize,
    /// What they are.
    pub kind: AnswerKind,
}

/// What some right answers are, from the least useful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerKind {
    /// The right lengths, with no path.
    Lengths,
    /// Paths to the goal, some of which are too long.
    LongPaths,
    /// Shortest paths.
    ShortestPaths,
}

/// `fitting` is the reading under which most answers are right without a hint.
pub(super) fn find(evidence: &Evidence<'_>, fitting: Reading) -> Option<Hint> {
    let probes: Vec<Probed> = evidence.answered().cloned().collect();
    let evidence = Evidence { probes: &probes, ..*evidence };
    let are_complete = probes.iter().all(|probe| probe.reply.finish().is_complete());
    if probes.len() < FEWEST_PROBES || !are_complete || !has_unreadable(&evidence, fitting) {
        return None;
    }
    let outputs: Vec<&str> = probes.iter().map(|probe| &*probe.reply.output).collect();
    let parts = parts::candidates(&outputs);
    // With its own words for the moves, nothing that it prints is left out. So those come first.
    let hint = with_move_words(&evidence, &parts).or_else(|| with_pattern(&evidence, &parts))?;
    // A setting that makes no more answers right would only hide a part of the output.
    let right_already = right_answers(&evidence, fitting).map_or(0, |right| right.count);
    (hint.right.count > right_already).then_some(hint)
}

fn has_unreadable(evidence: &Evidence<'_>, reading: Reading) -> bool {
    let format = evidence.learn(reading).format;
    let grader = evidence.grader(reading, &format);
    evidence.probes.iter().any(|Probed { case, reply }| {
        grader.grade_output(case, &reply.output).judgement.standing() == Standing::Unreadable
    })
}

/// The words are counted in one part at a time, since a trace may have them too.
fn with_move_words(evidence: &Evidence<'_>, parts: &[Part<'_>]) -> Option<Hint> {
    if evidence.dialect.moves.is_some() {
        return None;
    }
    let mut candidates = IndexSet::new();
    for part in [Part::WHOLE].iter().chain(parts) {
        if let Some(probes) = cut_out(part, evidence.probes) {
            candidates.extend(move_words::candidates(&probes, evidence.goal));
        }
    }
    let mut candidates = candidates.into_iter().take(MOST_MOVE_WORDS);
    candidates.find_map(|words| try_setting(evidence, Choice::new(Setting::Moves, words)))
}

/// The pattern that picks out the most useful answers.
fn with_pattern(evidence: &Evidence<'_>, parts: &[Part<'_>]) -> Option<Hint> {
    if evidence.dialect.pattern.is_some() {
        return None;
    }
    let mut patterns = Vec::from_iter(best_part(evidence, parts).map(Part::pattern));
    if evidence.probes.iter().all(|probe| probe.reply.output.len() <= LONGEST_PART) {
        patterns.extend(parts::patterns_for_rows(evidence.goal.size().cols()));
    }
    let mut best: Option<Hint> = None;
    for pattern in patterns {
        if let Some(hint) = try_setting(evidence, Choice::new(Setting::Pattern, pattern))
            && best.as_ref().is_none_or(|best| hint.right > best.right)
        {
            best = Some(hint);
        }
    }
    best
}

/// Compiling a pattern is slow, so the parts are compared without their patterns.
fn best_part<'p, 'o>(evidence: &Evidence<'_>, parts: &'p [Part<'o>]) -> Option<&'p Part<'o>> {
    let mut best = None;
    let mut best_answers = None;
    let perfect = RightAnswers { count: evidence.probes.len(), kind: AnswerKind::ShortestPaths };
    for part in parts {
        let Some(probes) = cut_out(part, evidence.probes) else { continue };
        let found = simplest_remedy(&Evidence { probes: &probes, ..*evidence });
        let answers = found.map(|(_, answers)| answers);
        if answers > best_answers {
            best = Some(part);
            best_answers = answers;
        }
        if answers == Some(perfect) {
            break;
        }
    }
    best
}

/// The probes with only one part of each output; `None` if one lacks it.
fn cut_out(part: &Part<'_>, probes: &[Probed]) -> Option<Vec<Probed>> {
    let cut = |probe: &Probed| {
        let text = part.of(&probe.reply.output).filter(|text| text.len() <= LONGEST_PART)?;
        Some(Probed { case: probe.case.clone(), reply: Reply::new(format!("{text}\n")) })
    };
    probes.iter().map(cut).collect()
}

/// Reads the answers just as they would be read if the user gave the setting.
fn try_setting(evidence: &Evidence<'_>, choice: Choice) -> Option<Hint> {
    let value = choice.value.as_deref()?;
    let mut dialect: Dialect = evidence.dialect.clone();
    match choice.setting {
        Setting::Moves => dialect.moves = Some(value.parse().ok()?),
        _ => dialect.pattern = Some(value.parse().ok()?),
    }
    let (remedy, right) = simplest_remedy(&Evidence { dialect: &dialect, ..*evidence })?;
    Some(Hint { choice, remedy, right, boards: evidence.probes.len() })
}

/// The fewest changes to the conventions with which enough answers are right.
fn simplest_remedy(evidence: &Evidence<'_>) -> Option<(Remedy, RightAnswers)> {
    if evidence.has_same_output() {
        return None;
    }
    let lenient = evidence.lenient_reading();
    let mut answers = None;
    let remedy = Remedy::simplest(evidence.goal, lenient, &[], |_, reading| {
        // Among many numbers, one that is off by one proves nothing.
        if reading.length_offset != lenient.length_offset {
            return false;
        }
        answers = right_answers(evidence, reading);
        // Only a path can show a notation or an order.
        answers.is_some_and(|right| reading == lenient || right.kind != AnswerKind::Lengths)
    })?;
    Some((remedy, answers?))
}

/// `None` unless most paths are right, or else all the lengths. An estimate is often the length too.
fn right_answers(evidence: &Evidence<'_>, reading: Reading) -> Option<RightAnswers> {
    let format = evidence.learn(reading).format;
    let grader = evidence.grader(reading, &format);
    let mut kinds = Vec::new();
    for Probed { case, reply } in evidence.probes {
        let judgement = grader.grade_output(case, &reply.output).judgement;
        match judgement.verdict {
            Verdict::Optimal if judgement.has_path => kinds.push(AnswerKind::ShortestPaths),
            Verdict::Optimal => kinds.push(AnswerKind::Lengths),
            Verdict::Suboptimal if judgement.has_path => kinds.push(AnswerKind::LongPaths),
            _ => {}
        }
    }
    let kind = *kinds.iter().min()?;
    let boards = evidence.probes.len();
    let needed = if kind == AnswerKind::Lengths { boards } else { FEWEST_PROBES.max(boards / 2) };
    (kinds.len() >= needed).then_some(RightAnswers { count: kinds.len(), kind })
}
