//! One submission's score, with feedback for its author and a review for the grader.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::audit::AuditSummary;
use super::counterexample::CounterexampleRow;
use super::review;
use super::rows::Real;
use super::verify::VerifySummary;
use super::words::{counted, printable, quoted};
use crate::advice::{Advice, Explain, Face, Setting};
use crate::text::Notation;
use crate::verify::{Credit, Ending, Part, Report, Skill, Verdict, VerifyError, Weights};

/// The failures that a paragraph of feedback describes, and the lines of an error that it quotes.
const MOST_FAILURES: usize = 3;
const ERROR_LINES: usize = 3;

/// The face for feedback. Students cannot change the grader's settings, so it names none.
struct Student;

impl Face for Student {
    fn spell(&self, _: Setting, _: Option<&str>) -> String {
        String::new()
    }

    fn advise(&self, _: Advice) -> Option<String> {
        None
    }
}

/// One part of a score: a skill, or a test of a rubric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartRow {
    /// The name of its column.
    pub name: String,
    /// Its name for people.
    pub title: String,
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
#[derive(Clone, Debug)]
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
    pub parts: Vec<PartRow>,
    /// Whether the score is in doubt, so that a person should look at the work.
    pub needs_review: bool,
    /// A paragraph for its author. It names none of our settings.
    pub feedback: String,
    /// The score if all that is in doubt were right.
    pub possible_score: Real,
    /// For the grader: why it needs review, and the settings that would fit it.
    pub review: String,
    pub(super) is_of_rubric: bool,
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("submission", &self.submission)?;
        map.serialize_entry("passed", &self.passed)?;
        map.serialize_entry("score", &self.score)?;
        map.serialize_entry("max_score", &self.max_score)?;
        for name in self.part_names() {
            map.serialize_entry(&name, &self.score_for(&name))?;
        }
        map.serialize_entry("needs_review", &self.needs_review)?;
        map.serialize_entry("feedback", &self.feedback)?;
        map.serialize_entry("possible_score", &self.possible_score)?;
        map.serialize_entry("review", &self.review)?;
        map.end()
    }
}

/// One test of a rubric, and its result.
#[derive(Clone, Debug)]
pub struct RubricTest {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// Its result, out of any number of points.
    pub grade: Grade,
}

impl Grade {
    /// The grade for a run of `verify`. Only its review names settings, as `face` spells them.
    pub fn new(
        submission: &str,
        report: &Report,
        weights: Weights,
        notation: Notation,
        face: &dyn Face,
    ) -> Grade {
        let summary = VerifySummary::new(report, notation, &Student);
        let mut feedback: Vec<String> = summary.conclusion().lines().map(as_sentence).collect();
        feedback.extend(summary.counterexamples.iter().take(MOST_FAILURES).map(advice_on));
        let part = |part: Part| PartRow::of_skill(&part, weights.of(part.skill), report, &summary);
        let mut grade = Grade::of_parts(
            submission,
            report.parts().into_iter().map(part).collect(),
            feedback.join(" "),
        );

        let mut reasons = review::reasons(report, notation, face);
        grade.passed = summary.passed;
        grade.needs_review = !reasons.is_empty();
        reasons.extend(review::settings_that_fit(report, face));
        grade.review = reasons.join(" ");
        grade
    }

    /// The grade for an audit: all of one point, or none.
    pub fn of_audit(submission: &str, summary: &AuditSummary) -> Grade {
        let mut part = PartRow::empty("audit", "The heuristic", 1.0);
        if summary.passed {
            part.score = part.max_score;
            part.possible_score = part.max_score;
        }
        let mut sentences = vec![if summary.passed { "PASSED." } else { "FAILED." }.to_owned()];
        sentences.extend(summary.findings().lines().map(|line| line.trim().to_owned()));
        Grade {
            passed: summary.passed,
            ..Grade::of_parts(submission, vec![part], sentences.join(" "))
        }
    }

    /// One grade for all the tests of a rubric. Each earns its points in proportion to its score.
    pub fn of_rubric(submission: &str, tests: &[RubricTest]) -> Grade {
        let mut feedback = Vec::new();
        let mut review = Vec::new();
        for RubricTest { name, grade, .. } in tests {
            feedback.push(format!("{name}: {}", grade.feedback));
            if !grade.review.is_empty() {
                review.push(format!("{name}: {}", grade.review));
            }
        }
        Grade {
            passed: tests.iter().all(|test| test.grade.passed),
            needs_review: tests.iter().any(|test| test.grade.needs_review),
            review: review.join("\n"),
            is_of_rubric: true,
            ..Grade::of_parts(
                submission,
                tests.iter().map(PartRow::of_test).collect(),
                feedback.join("\n"),
            )
        }
    }

    /// The grade of a submission that could not be run, out of the points for `skills`. It needs no
    /// review if it does not build, lacks its program or gives no value. Any other fault may be the grader's.
    pub fn not_run(
        submission: &str,
        error: &VerifyError,
        skills: &[Skill],
        weights: Weights,
        face: &dyn Face,
    ) -> Grade {
        /// A shell's status for a command that is not installed.
        const NOT_FOUND: Ending = Ending::Status(127);
        let is_at_fault = match error {
            VerifyError::Build { ending, .. } => !matches!(*ending, NOT_FOUND | Ending::TimedOut),
            VerifyError::Start { program, .. } => program.contains(['/', '\\']),
            VerifyError::NoValue { is_timeout, .. } => !is_timeout,
            _ => false,
        };
        let printed = if let VerifyError::Build { printed, .. } = error { printed } else { "" };
        let mut grade =
            Grade::failed(submission, &error.to_string(), printed, !is_at_fault, skills, weights);
        if !is_at_fault {
            grade.review = as_sentence(&printable(&error.explain(face)));
        }
        grade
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
            possible_score: Real(if needs_review { weights.of(skill) } else { 0.0 }),
            may_be_whole: needs_review,
            summary: "not run".into(),
            details: printed.into(),
            ..PartRow::empty(skill.name(), skill.title(), weights.of(skill))
        };
        let problem = as_sentence(&printable(problem));
        let feedback = format!("NOT RUN: {problem}{}", it_printed(printed));
        Grade {
            needs_review,
            review: if needs_review { problem } else { String::new() },
            ..Grade::of_parts(submission, skills.iter().map(part).collect(), feedback)
        }
    }

    fn of_parts(submission: &str, parts: Vec<PartRow>, feedback: String) -> Grade {
        Grade {
            submission: submission.into(),
            passed: false,
            score: points(parts.iter().map(|part| part.score.0).sum()),
            possible_score: points(parts.iter().map(|part| part.possible_score.0).sum()),
            max_score: points(parts.iter().map(|part| part.max_score.0).sum()),
            parts,
            needs_review: false,
            feedback,
            review: String::new(),
            is_of_rubric: false,
        }
    }

    /// Every skill has a column, whether the run had boards for it or not.
    pub(super) fn part_names(&self) -> Vec<String> {
        if self.is_of_rubric {
            return self.parts.iter().map(|part| part.name.clone()).collect();
        }
        Skill::ALL.iter().map(|skill| skill.name().into()).collect()
    }

    pub(super) fn score_for(&self, name: &str) -> Option<Real> {
        self.parts.iter().find(|part| part.name == name).map(|part| part.score)
    }
}

impl PartRow {
    fn empty(name: &str, title: &str, max_score: f64) -> PartRow {
        PartRow {
            name: name.into(),
            title: title.into(),
            score: Real(0.0),
            possible_score: Real(0.0),
            max_score: Real(max_score),
            passed: false,
            may_be_whole: false,
            summary: String::new(),
            details: String::new(),
        }
    }

    fn of_skill(part: &Part, max_score: f64, report: &Report, summary: &VerifySummary) -> PartRow {
        let skill = part.skill;
        let mut costly_verdicts = Vec::new();
        for judgement in report.outcomes.iter().map(|outcome| &outcome.judgement) {
            if skill.is_tested_by(judgement) && skill.credit_for(judgement) != Credit::Earned {
                costly_verdicts.push(judgement.verdict);
            }
        }
        if skill == Skill::Unsolvable {
            costly_verdicts.push(Verdict::FalseUnsolvable);
        }
        let examples = summary
            .counterexamples
            .iter()
            .filter(|example| costly_verdicts.contains(&example.verdict));
        let details: Vec<_> =
            examples.map(|example| format!("Try {}\n{}", example.board, example.text())).collect();
        let mut counts = format!("{} of {} right", part.right, counted(part.boards, "board"));
        if part.in_doubt > 0 {
            counts += &format!("; {} not read or not confirmed", part.in_doubt);
        }
        PartRow {
            score: points(part.share * max_score),
            possible_score: points(part.possible_share * max_score),
            passed: part.share == 1.0,
            may_be_whole: part.possible_share == 1.0,
            summary: counts,
            details: details.join("\n\n"),
            ..PartRow::empty(skill.name(), skill.title(), max_score)
        }
    }

    fn of_test(test: &RubricTest) -> PartRow {
        let grade = &test.grade;
        let scaled = |score: Real| match grade.max_score.0 {
            0.0 => Real(0.0),
            max_score => points(test.points * score.0 / max_score),
        };
        let mut details: Vec<&str> = Vec::new();
        for part in &grade.parts {
            if !part.details.is_empty() && !details.contains(&&*part.details) {
                details.push(&part.details);
            }
        }
        PartRow {
            score: scaled(grade.score),
            possible_score: scaled(grade.possible_score),
            passed: grade.passed,
            may_be_whole: grade.possible_score == grade.max_score,
            summary: grade.feedback.clone(),
            details: details.join("\n\n"),
            ..PartRow::empty(&test.name, &test.name, test.points)
        }
    }
}

/// Rounded down to hundredths, so that only a faultless run gets all the points.
fn points(exact: f64) -> Real {
    Real((exact * 100.0 + 1e-6).floor() / 100.0)
}

fn as_sentence(line: &str) -> String {
    line.trim_end_matches('.').to_owned() + "."
}

/// A sentence with the last lines of what a program printed, if it printed any.
fn it_printed(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().map(str::trim).collect();
    // A line such as `~~~^^^` means nothing without its place.
    lines.retain(|line| line.contains(char::is_alphanumeric));
    let last: Vec<_> =
        lines[lines.len().saturating_sub(ERROR_LINES)..].iter().map(|line| quoted(line)).collect();
    if last.is_empty() { String::new() } else { format!(" It printed {}.", last.join(" ")) }
}

fn advice_on(example: &CounterexampleRow) -> String {
    let right = match (example.solution.as_deref(), example.optimal_length) {
        (_, Some(0)) => " A right answer is 0, or an empty line.".into(),
        (Some(moves), _) => format!(" A right answer is {moves}."),
        (_, Some(_)) => String::new(),
        (None, None) if example.is_solvable => String::new(),
        (None, None) => " The right answer is \"unsolvable\".".into(),
    };
    let boards = counted(example.boards, "board");
    let reason = example.message.split_once(": ").map_or(&*example.message, |(_, reason)| reason);
    let errors = it_printed(&example.stderr);
    format!(
        "On {boards} the verdict is {}. Try {}: {reason}.{errors}{right}",
        example.verdict, example.board
    )
}
