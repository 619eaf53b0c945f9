//! Looking for a setting under which a program's unreadable answers are right.
//!
//! Such a setting shows that the program has understood its boards, and the report suggests it. It is
//! never used for a verdict, since only the user knows which part of the output is meant.

mod move_words;
mod parts;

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

/// A setting under which a program's answers to all of its probes are right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// A pattern, or the program's own words for the moves.
    pub choice: Choice,
    /// The other conventions that it needs.
    pub remedy: Remedy,
    /// What the answers then are.
    pub answers: Answers,
    /// How many boards it was tried on.
    pub boards: usize,
}

/// What a program's answers are under a [`Hint`], from the least useful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answers {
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
    // With its own words for the moves, nothing that it prints is left out.
    for words in move_words::candidates(&evidence) {
        if let Some(hint) = try_setting(&evidence, Choice::new(Setting::Moves, words)) {
            return Some(hint);
        }
    }
    try_setting(&evidence, Choice::new(Setting::Pattern, best_pattern(&evidence)?))
}

fn has_unreadable(evidence: &Evidence<'_>, reading: Reading) -> bool {
    let format = evidence.learn(reading).format;
    let grader = evidence.grader(reading, &format);
    evidence.probes.iter().any(|Probed { case, reply }| {
        grader.grade_output(case, &reply.output).judgement.standing() == Standing::Unreadable
    })
}

/// The pattern for the part of the output that holds the most useful answers. Compiling a pattern is
/// slow, so the parts are cut out by hand here.
fn best_pattern(evidence: &Evidence<'_>) -> Option<String> {
    if evidence.dialect.pattern.is_some() {
        return None;
    }
    let outputs: Vec<&str> = evidence.probes.iter().map(|probe| &*probe.reply.output).collect();
    let mut best = None;
    let mut best_answers = None;
    for part in parts::candidates(&outputs) {
        let cut = |probe: &Probed| {
            let text = part.of(&probe.reply.output).filter(|text| text.len() <= LONGEST_PART)?;
            Some(Probed { case: probe.case.clone(), reply: Reply::new(format!("{text}\n")) })
        };
        let Some(probes) = evidence.probes.iter().map(cut).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let answers = all_right(&Evidence { probes: &probes, ..*evidence }).map(|right| right.1);
        if answers > best_answers {
            best = Some(part.pattern());
            best_answers = answers;
        }
        if answers == Some(Answers::ShortestPaths) {
            break;
        }
    }
    best
}

/// Reads the answers just as they would be read if the user gave the setting.
fn try_setting(evidence: &Evidence<'_>, choice: Choice) -> Option<Hint> {
    let value = choice.value.as_deref()?;
    let mut dialect: Dialect = evidence.dialect.clone();
    match choice.setting {
        Setting::Moves => dialect.moves = Some(value.parse().ok()?),
        _ => dialect.pattern = Some(value.parse().ok()?),
    }
    let (remedy, answers) = all_right(&Evidence { dialect: &dialect, ..*evidence })?;
    Some(Hint { choice, remedy, answers, boards: evidence.probes.len() })
}

/// The fewest changes to the conventions with which every answer is right.
fn all_right(evidence: &Evidence<'_>) -> Option<(Remedy, Answers)> {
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
        answers = answers_if_right(evidence, reading);
        // Only a path can show a notation or an order.
        answers.is_some() && (reading == lenient || answers > Some(Answers::Lengths))
    })?;
    Some((remedy, answers?))
}

fn answers_if_right(evidence: &Evidence<'_>, reading: Reading) -> Option<Answers> {
    let format = evidence.learn(reading).format;
    let grader = evidence.grader(reading, &format);
    let mut worst = Answers::ShortestPaths;
    for Probed { case, reply } in evidence.probes {
        let judgement = grader.grade_output(case, &reply.output).judgement;
        worst = worst.min(match (judgement.passed, judgement.has_path, judgement.verdict) {
            (false, _, _) => return None,
            (true, true, Verdict::Suboptimal) => Answers::LongPaths,
            (true, true, _) => Answers::ShortestPaths,
            (true, false, Verdict::Optimal) => Answers::Lengths,
            (true, false, _) => return None,
        });
    }
    Some(worst)
}
