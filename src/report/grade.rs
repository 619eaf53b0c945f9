//! A score with feedback, for one solver and for a class.

use std::borrow::Cow;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::rows::{Real, Tabular, as_text};
use super::verify::{CounterexampleRow, VerifySummary};
use super::words::{counted, printable, quoted, table};
use crate::advice::{Explain, Face};
use crate::text::Notation;
use crate::verify::{Ending, Part, Report, Skill, Verdict, VerifyError, Weights};

/// The failures that a paragraph of feedback describes, and the lines of an error that it quotes.
const MOST_FAILURES: usize = 3;
const ERROR_LINES: usize = 4;

/// One part of a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartRow {
    /// What it is for.
    pub skill: Skill,
    /// The points earned.
    pub score: Real,
    /// The points if all that is in doubt were right.
    pub possible_score: Real,
    /// The points on offer.
    pub max_score: Real,
    /// Whether every board was right.
    pub passed: bool,
    /// Whether every board is right or in doubt.
    pub may_be_whole: bool,
    /// The count of right answers.
    pub summary: String,
    /// The boards to try, each with what the solver said and printed.
    pub details: String,
}

/// One solver's score and feedback.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whose it is.
    pub submission: String,
    /// Whether every board passed.
    pub passed: bool,
    /// The sum of the parts.
    pub score: Real,
    /// The points on offer.
    pub max_score: Real,
    /// Those that the run had boards for. In JSON each is a field with its score.
    #[serde(flatten, serialize_with = "by_name")]
    pub parts: Vec<PartRow>,
    /// Whether some output could not be read, so that a person should look at it.
    pub needs_review: bool,
    /// A paragraph for its author.
    pub feedback: String,
    /// The score if all of that output were right.
    pub possible_score: Real,
}

fn by_name<S: Serializer>(parts: &[PartRow], to: S) -> Result<S::Ok, S::Error> {
    let mut map = to.serialize_map(None)?;
    Skill::ALL
        .into_iter()
        .try_for_each(|skill| map.serialize_entry(skill.name(), &score_for(parts, skill)))?;
    map.end()
}

fn score_for(parts: &[PartRow], skill: Skill) -> Option<Real> {
    parts.iter().find(|part| part.skill == skill).map(|part| part.score)
}

/// Rounded down to hundredths, so that only a faultless run gets all the points.
fn points(exact: f64) -> Real {
    Real((exact * 100.0 + 1e-6).floor() / 100.0)
}

/// A sentence with the last lines of what a program printed, if it printed any.
fn it_printed(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let last: Vec<_> =
        lines[lines.len().saturating_sub(ERROR_LINES)..].iter().map(|line| quoted(line)).collect();
    if last.is_empty() { String::new() } else { format!(" It printed {}.", last.join(" ")) }
}

fn advice_on(example: &CounterexampleRow) -> String {
    let (boards, board, message) =
        (counted(example.boards, "board"), &example.board, &example.message);
    let right = match (example.solution.as_deref(), example.optimal_length) {
        (_, Some(0)) => " A right answer is 0, or an empty line.".into(),
        (Some(moves), _) => format!(" A right answer is {moves}."),
        (_, Some(_)) => String::new(),
        _ if example.verdict == Verdict::Unreadable => String::new(),
        _ => " The right answer is \"unsolvable\".".into(),
    };
    let errors = it_printed(&example.stderr);
    let reason = message.split_once(": ").map_or(&**message, |(_, reason)| reason);
    format!("On {boards} the verdict is {}. Try {board}: {reason}.{errors}{right}", example.verdict)
}

impl Grade {
    /// The grade for a run of `verify`.
    pub fn new(
        submission: &str,
        report: &Report,
        weights: Weights,
        notation: Notation,
        face: &dyn Face,
    ) -> Grade {
        let summary = VerifySummary::new(report, notation, face);
        let part = |result: Part| {
            let (skill, max_score) = (result.skill, weights.of(result.skill));
            let is_about = |judgement| {
                skill.is_tested_by(judgement) && skill.is_shown_by(judgement) != Some(true)
            };
            let lost: Vec<_> = report
                .outcomes
                .iter()
                .map(|outcome| &outcome.judgement)
                .filter(|judgement| is_about(judgement))
                .map(|judgement| judgement.verdict)
                .collect();
            let is_example = |example: &&CounterexampleRow| {
                lost.contains(&example.verdict)
                    || (skill == Skill::Unsolvable && example.verdict == Verdict::FalseUnsolvable)
            };
            let examples = summary
                .counterexamples
                .iter()
                .filter(is_example)
                .map(|example| format!("Try {}\n{}", example.board, example.text()));
            let doubt = if result.in_doubt > 0 {
                format!("; {} not read or not confirmed", result.in_doubt)
            } else {
                String::new()
            };
            PartRow {
                skill,
                score: points(result.share * max_score),
                possible_score: points(result.possible_share * max_score),
                may_be_whole: result.possible_share == 1.0,
                max_score: Real(max_score),
                passed: result.share == 1.0,
                summary: format!(
                    "{} of {} right{doubt}",
                    result.right,
                    counted(result.boards, "board")
                ),
                details: examples.collect::<Vec<_>>().join("\n\n"),
            }
        };
        let results = report.parts();
        let needs_review = results.iter().any(|result| result.in_doubt > 0);
        let is_unread =
            |judgement| Skill::ALL.iter().any(|skill| skill.is_shown_by(judgement).is_none());
        let review = report.outcomes.iter().any(|outcome| is_unread(&outcome.judgement)).then(|| "Some answers could not be read or confirmed. They earn no points, but a person should look at them.".into());
        let failures = summary.counterexamples.iter().take(MOST_FAILURES).map(advice_on);
        let sentences = summary
            .conclusion()
            .lines()
            .map(|line| line.trim_end_matches('.').to_owned() + ".")
            .collect::<Vec<_>>();
        let feedback: Vec<_> = sentences.into_iter().chain(review).chain(failures).collect();
        let parts = results.into_iter().map(part).collect();
        Grade {
            passed: summary.passed,
            needs_review,
            ..Grade::of_parts(submission, parts, feedback.join(" "))
        }
    }

    /// The grade of a submission that could not be run, out of the points for `skills`. It needs no
    /// review if it does not build or lacks its program. Any other fault may be the grader's.
    pub fn not_run(
        submission: &str,
        error: &VerifyError,
        skills: &[Skill],
        weights: Weights,
        face: &dyn Face,
    ) -> Grade {
        /// A shell's status for a command that is not installed.
        const NOT_FOUND: Ending = Ending::Status(127);
        let (printed, is_at_fault) = match error {
            VerifyError::Build { ending, printed } => (&**printed, *ending != NOT_FOUND),
            VerifyError::Start { program, .. } => ("", program.contains(['/', '\\'])),
            _ => ("", false),
        };
        Grade::failed(submission, &error.explain(face), printed, !is_at_fault, skills, weights)
    }

    /// The grade for a run that could not take place. `printed` is the output of a build.
    pub fn failed(
        submission: &str,
        problem: &str,
        printed: &str,
        needs_review: bool,
        skills: &[Skill],
        weights: Weights,
    ) -> Grade {
        let part = |&skill: &Skill| PartRow {
            skill,
            score: Real(0.0),
            possible_score: Real(if needs_review { weights.of(skill) } else { 0.0 }),
            max_score: Real(weights.of(skill)),
            passed: false,
            may_be_whole: needs_review,
            summary: "not run".into(),
            details: printed.into(),
        };
        let feedback = format!("NOT RUN: {}.{}", printable(problem), it_printed(printed));
        Grade {
            needs_review,
            ..Grade::of_parts(submission, skills.iter().map(part).collect(), feedback)
        }
    }

    fn of_parts(submission: &str, parts: Vec<PartRow>, feedback: String) -> Grade {
        let total = |of: fn(&PartRow) -> Real| points(parts.iter().map(|part| of(part).0).sum());
        Grade {
            submission: submission.into(),
            passed: false,
            score: total(|part| part.score),
            possible_score: total(|part| part.possible_score),
            max_score: total(|part| part.max_score),
            parts,
            needs_review: false,
            feedback,
        }
    }
}

impl Tabular for Grade {
    fn csv_row(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Row<'a> {
            submission: Cow<'a, str>,
            passed: bool,
            score: Real,
            max_score: Real,
            reaches_goal: Option<Real>,
            shortest: Option<Real>,
            unsolvable: Option<Real>,
            solved: Option<Real>,
            needs_review: bool,
            feedback: &'a str,
            possible_score: Real,
            search: Option<Real>,
        }
        let [reaches_goal, shortest, unsolvable, solved, search] =
            Skill::ALL.map(|skill| score_for(&self.parts, skill));
        let &Grade { passed, score, max_score, needs_review, ref feedback, possible_score, .. } =
            self;
        Row {
            submission: as_text(&self.submission),
            passed,
            score,
            max_score,
            reaches_goal,
            shortest,
            unsolvable,
            solved,
            needs_review,
            feedback,
            possible_score,
            search,
        }
    }
}

/// The grades of a class.
#[derive(Clone, Copy, Debug)]
pub struct Gradebook<'a>(pub &'a [Grade]);

impl Gradebook<'_> {
    /// An aligned table of the scores, then each one's feedback.
    pub fn text(self) -> String {
        let has_search =
            self.0.iter().any(|grade| score_for(&grade.parts, Skill::Search).is_some());
        let skills = if has_search { &Skill::ALL[..] } else { &Skill::USUAL };
        let shown = |score: Option<Real>| score.map_or("-".into(), |score| score.0.to_string());
        let row = |grade: &Grade| {
            let first =
                [printable(&grade.submission), format!("{}/{}", grade.score.0, grade.max_score.0)];
            let parts = skills.iter().map(|&skill| shown(score_for(&grade.parts, skill)));
            first
                .into_iter()
                .chain(parts)
                .chain([if grade.needs_review {
                    format!("look at this: up to {}", grade.possible_score.0)
                } else {
                    String::new()
                }])
                .collect()
        };
        let header: Vec<_> = ["submission", "score"]
            .into_iter()
            .chain(skills.iter().map(|skill| skill.name()))
            .chain([""])
            .collect();
        let feedback = self
            .0
            .iter()
            .map(|grade| format!("\n\n{}: {}", printable(&grade.submission), grade.feedback));
        table(&format!("lr{}l", "r".repeat(skills.len())), &header, self.0.iter().map(row))
            + &feedback.collect::<String>()
    }
}
