//! A score with feedback, for one solver and for a class.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::rows::{Real, Tabular, as_text};
use super::verify::{CounterexampleRow, VerifySummary};
use super::words::{counted, printable, quoted, table};
use crate::advice::Face;
use crate::text::Notation;
use crate::verify::{Report, Showing, Skill, Verdict, Weights};

/// The failures that a paragraph of feedback describes, and the lines of an error that it quotes.
const MOST_FAILURES: usize = 3;
const ERROR_LINES: usize = 4;

/// One part of a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartRow {
    /// What it is for.
    pub skill: Skill,
    /// The points earned; `None` if a person must decide.
    pub score: Option<Real>,
    /// The points on offer.
    pub max_score: Real,
    /// Whether every board was right.
    pub passed: bool,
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
    /// The sum of the parts; `None` if a person must decide one of them.
    pub score: Option<Real>,
    /// The points on offer.
    pub max_score: Real,
    /// Those that the run had boards for. In JSON each is a field with its score.
    #[serde(flatten, serialize_with = "by_name")]
    pub parts: Vec<PartRow>,
    /// Whether some output could not be read, so that a person should look at it.
    pub needs_review: bool,
    /// A paragraph for its author.
    pub feedback: String,
}

fn by_name<S: Serializer>(parts: &[PartRow], to: S) -> Result<S::Ok, S::Error> {
    let mut map = to.serialize_map(None)?;
    Skill::ALL
        .into_iter()
        .try_for_each(|skill| map.serialize_entry(skill.name(), &score_for(parts, skill)))?;
    map.end()
}

fn score_for(parts: &[PartRow], skill: Skill) -> Option<Real> {
    parts.iter().find(|part| part.skill == skill)?.score
}

/// Rounded down to hundredths, so that only a faultless run gets all the points.
fn points(exact: f64) -> Real {
    Real((exact * 100.0 + 1e-6).floor() / 100.0)
}

/// The last lines of what a program printed, in one line.
fn last_words(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(ERROR_LINES)..]
        .iter()
        .map(|line| quoted(line))
        .collect::<Vec<_>>()
        .join(" ")
}

fn advice_on(example: &CounterexampleRow) -> String {
    let (boards, board, message) =
        (counted(example.boards, "board"), &example.board, &example.message);
    let right = match (example.solution.as_deref(), example.optimal_length) {
        (_, Some(0)) => " A right answer is 0, or an empty line.".into(),
        (Some(moves), _) => format!(" A right answer is {moves}."),
        _ if example.verdict == Verdict::Unreadable => String::new(),
        _ => " The right answer is \"unsolvable\".".into(),
    };
    let errors = if example.stderr.trim().is_empty() {
        String::new()
    } else {
        format!(" It printed {}.", last_words(&example.stderr))
    };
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
        let part = |showing: Showing| {
            let (skill, max_score) = (showing.skill, weights.of(showing.skill));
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
            let doubt = if showing.in_doubt > 0 {
                format!("; {} left for a person to look at", showing.in_doubt)
            } else {
                String::new()
            };
            PartRow {
                skill,
                score: showing.share.map(|share| points(share * max_score)),
                max_score: Real(max_score),
                passed: showing.share == Some(1.0) && showing.in_doubt == 0,
                summary: format!(
                    "{} of {} right{doubt}",
                    showing.right,
                    counted(showing.boards, "board")
                ),
                details: examples.collect::<Vec<_>>().join("\n\n"),
            }
        };
        let showings = report.showings();
        let needs_review = showings.iter().any(|showing| showing.in_doubt > 0);
        let review = needs_review.then(|| "Some answers could not be read or confirmed. They are not scored as wrong: a person should look at them.".into());
        let failures = summary.counterexamples.iter().take(MOST_FAILURES).map(advice_on);
        let sentences = summary
            .conclusion()
            .lines()
            .map(|line| line.trim_end_matches('.').to_owned() + ".")
            .collect::<Vec<_>>();
        let feedback: Vec<_> = sentences.into_iter().chain(review).chain(failures).collect();
        let parts = showings.into_iter().map(part).collect();
        Grade {
            passed: summary.passed,
            needs_review,
            ..Grade::of_parts(submission, parts, feedback.join(" "))
        }
    }

    /// The grade of a submission that could not be run, out of the points for `skills`. It scores 0 if
    /// it does not build or lacks its program, and is left to a person if the fault may be elsewhere.
    #[cfg(not(target_family = "wasm"))]
    pub fn not_run(
        submission: &str,
        error: &crate::run::SubmissionError,
        skills: &[Skill],
        weights: Weights,
        face: &dyn Face,
    ) -> Grade {
        use crate::advice::Explain;
        use crate::run::SubmissionError::{Build, Verify};
        use crate::verify::{Ending, VerifyError};
        /// A shell's status for a command that is not installed.
        const NOT_FOUND: Ending = Ending::Status(127);
        let (printed, is_at_fault) = match error {
            Build { ending, printed } => (&**printed, *ending != NOT_FOUND),
            Verify(VerifyError::Start { program, .. }) => ("", program.contains(['/', '\\'])),
            _ => ("", false),
        };
        let problem = printable(&error.explain(face));
        let part = |&skill: &Skill| PartRow {
            skill,
            score: is_at_fault.then_some(Real(0.0)),
            max_score: Real(weights.of(skill)),
            passed: false,
            summary: "not run".into(),
            details: printed.into(),
        };
        let errors = if printed.trim().is_empty() {
            String::new()
        } else {
            format!(" It printed {}.", last_words(printed))
        };
        let grade = Grade::of_parts(
            submission,
            skills.iter().map(part).collect(),
            format!("NOT RUN: {problem}.{errors}"),
        );
        Grade { needs_review: !is_at_fault, ..grade }
    }

    fn of_parts(submission: &str, parts: Vec<PartRow>, feedback: String) -> Grade {
        Grade {
            submission: submission.into(),
            passed: false,
            score: parts
                .iter()
                .filter(|part| part.max_score.0 > 0.0)
                .map(|part| part.score.map(|score| score.0))
                .sum::<Option<f64>>()
                .map(points),
            max_score: points(parts.iter().map(|part| part.max_score.0).sum()),
            parts,
            needs_review: false,
            feedback,
        }
    }
}

impl Tabular for Grade {
    const COLUMNS: &[&str] = &[
        "submission",
        "passed",
        "score",
        "max_score",
        "reaches_goal",
        "shortest",
        "unsolvable",
        "solved",
        "needs_review",
        "feedback",
    ];

    fn cells(&self) -> impl Serialize {
        let parts = Skill::ALL.map(|skill| score_for(&self.parts, skill));
        (
            as_text(&self.submission),
            self.passed,
            self.score,
            self.max_score,
            parts,
            self.needs_review,
            &self.feedback,
        )
    }
}

/// The grades of a class.
#[derive(Clone, Copy, Debug)]
pub struct Gradebook<'a>(pub &'a [Grade]);

impl Gradebook<'_> {
    /// An aligned table of the scores, then each one's feedback.
    pub fn text(self) -> String {
        let shown = |score: Option<Real>| score.map_or("-".into(), |score| score.0.to_string());
        let row = |grade: &Grade| {
            let first = [
                printable(&grade.submission),
                format!("{}/{}", shown(grade.score), grade.max_score.0),
            ];
            let parts = Skill::ALL.map(|skill| shown(score_for(&grade.parts, skill)));
            first
                .into_iter()
                .chain(parts)
                .chain([if grade.needs_review { "look at this" } else { "" }.into()])
                .collect()
        };
        let header: Vec<_> = ["submission", "score"]
            .into_iter()
            .chain(Skill::ALL.map(Skill::name))
            .chain([""])
            .collect();
        let feedback = self
            .0
            .iter()
            .map(|grade| format!("\n\n{}: {}", printable(&grade.submission), grade.feedback));
        table("lrrrrrl", &header, self.0.iter().map(row)) + &feedback.collect::<String>()
    }
}
