//! What `verify` says of a solver.

use serde::Serialize;

use super::detected::DetectedSummary;
use super::drawing::{Canvas, Panel};
use super::rows::{Real, Tabular, as_text};
use super::totals::Tally;
use super::words::{counted, grouped, legend, printable};
use crate::Board;
use crate::advice::{Face, Setting};
use crate::text::Notation;
use crate::verify::{Counterexample, EndedBy, Outcome, Report, Verdict};

/// The lines of a solver's output that the text shows.
const SHOWN_LINES: usize = 12;

/// The verdict for one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct OutcomeRow {
    pub board: Board,
    pub verdict: Verdict,
    pub passed: bool,
    pub length: Option<u32>,
    pub optimal_length: Option<u32>,
    pub seconds: Real,
    pub read: String,
}

impl From<&Outcome> for OutcomeRow {
    fn from(Outcome { board, judgement, time, read, .. }: &Outcome) -> OutcomeRow {
        let (verdict, passed, length, optimal_length) =
            (judgement.verdict, judgement.passed, judgement.length, judgement.optimal_length);
        OutcomeRow {
            board: board.clone(),
            verdict,
            passed,
            length,
            optimal_length,
            seconds: Real(time.as_secs_f64()),
            read: read.as_str().into(),
        }
    }
}

impl Tabular for OutcomeRow {
    fn csv_row(&self) -> impl Serialize {
        OutcomeRow { read: as_text(&self.read).into(), ..self.clone() }
    }
}

/// A board that shows one kind of failure.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct CounterexampleRow {
    pub board: Board,
    pub verdict: Verdict,
    pub boards: usize,
    pub length: Option<u32>,
    pub optimal_length: Option<u32>,
    pub solution: Option<String>,
    pub output: String,
    pub read: String,
    pub message: String,
    pub stderr: String,
    pub rerun: String,
    /// The lines on how it could have done better.
    #[serde(skip)]
    help: Vec<String>,
}

impl CounterexampleRow {
    /// The row for a counterexample.
    pub fn new(example: &Counterexample, notation: Notation, face: &dyn Face) -> CounterexampleRow {
        let (checked, judgement) = (&example.checked, example.checked.judgement);
        let ending = example.ending.as_ref().map_or(String::new(), |ending| format!(" ({ending})"));
        let solution = example.solution.as_ref().map(|path| notation.write(&example.board, path));
        let is_midway =
            checked.turning_point != example.board || checked.first_wasted_move.is_some();
        let advised = |sentence: &str, advice| {
            face.advise(advice).map_or(sentence.into(), |advice| format!("{sentence} ({advice})"))
        };
        let right = match (&solution, judgement.optimal_length) {
            (Some(_), Some(0)) => {
                Some("A right answer: 0, or an empty line, as the board is solved already".into())
            }
            (Some(moves), Some(length)) => Some(format!(
                "A right answer: {moves} ({})\n{}",
                counted(length, "move"),
                legend(notation)
            )),
            _ => (!judgement.solvable).then(|| {
                advised(
                    "The right answer: unsolvable",
                    Setting::SolvableOnly.which("leaves such boards out"),
                )
            }),
        };
        let option = match judgement.verdict {
            Verdict::Timeout => face.advise(Setting::Timeout.which("allows more time.")),
            Verdict::Suboptimal if judgement.has_path => {
                face.advise(Setting::AnyLength.which("accepts a longer path, such as that of DFS."))
            }
            Verdict::Unreadable if example.output.is_empty() => {
                face.advise(Setting::OutputFile.which("reads the answer from a file."))
            }
            _ => None,
        };
        CounterexampleRow {
            board: example.board.clone(),
            verdict: judgement.verdict,
            boards: example.boards,
            length: judgement.length,
            optimal_length: judgement.optimal_length,
            solution,
            output: example.output.clone(),
            read: checked.read.clone(),
            message: checked.sentence(face) + &ending,
            stderr: example.errors.clone(),
            rerun: example.rerun.clone(),
            help: [
                checked.reading(),
                checked.correction(notation).filter(|_| is_midway),
                right,
                option,
            ]
            .into_iter()
            .flatten()
            .collect(),
        }
    }

    /// What the solver said, the verdict, a right answer, and how to run it again.
    pub fn text(&self) -> String {
        let mut lines = vec![block("The solver said", &self.output)];
        lines.extend(
            (!self.stderr.trim().is_empty()).then(|| block("It also printed", &self.stderr)),
        );
        lines.push(format!("Verdict: {}", self.message));
        lines.extend(self.help.iter().cloned());
        lines.extend((!self.rerun.is_empty()).then(|| {
            format!(
                "To run it again:\n  {}",
                self.rerun.lines().map(printable).collect::<Vec<_>>().join("\n  ")
            )
        }));
        lines.join("\n")
    }
}

/// Somebody's output under a heading, made safe for a terminal.
fn block(heading: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let skipped = lines.len().saturating_sub(SHOWN_LINES);
    let end = if skipped > 0 {
        " (its last lines):"
    } else if lines.is_empty() {
        " nothing."
    } else {
        ":"
    };
    let shown = lines[skipped..]
        .iter()
        .map(|line| format!("\n  > {}", printable(line)).trim_end().to_owned());
    format!("{heading}{end}{}", shown.collect::<String>())
}

/// The result of a whole run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct VerifySummary {
    pub goal: Board,
    pub boards: usize,
    pub passed: bool,
    pub failed: usize,
    pub not_run: usize,
    pub paths_checked: usize,
    #[serde(flatten)]
    pub tally: Tally,
    pub counterexample: Option<CounterexampleRow>,
    pub counterexamples: Vec<CounterexampleRow>,
    pub diagnosis: Option<String>,
    pub reading: DetectedSummary,
    /// The finding, in one sentence.
    pub message: String,
    #[serde(skip)]
    lengths_only: usize,
    /// Why boards were not run.
    #[serde(skip)]
    cause: String,
}

impl VerifySummary {
    /// The summary of a report.
    pub fn new(report: &Report, notation: Notation, face: &dyn Face) -> VerifySummary {
        let (totals, boards) = (&report.totals, counted(report.totals.boards, "board"));
        let counterexamples: Vec<_> = report
            .counterexamples
            .iter()
            .map(|example| CounterexampleRow::new(example, notation, face))
            .collect();
        let lenient = face
            .advise(Setting::AnyLength.which("accepts any valid path"))
            .map_or(String::new(), |advice| format!("; {advice}"));
        let message = match totals.failed {
            _ if report.passed() => format!("PASSED on all {boards}."),
            0 if report.not_run > 0 => {
                format!("UNDECIDED: no answer is wrong, but only {boards} could be run.")
            }
            0 => format!(
                "UNDECIDED: no answer is wrong, but the optimum is out of reach for {} of {boards}{lenient}.",
                grouped((totals.boards - totals.passed) as u64)
            ),
            failed => format!("FAILED on {} of {boards}.", grouped(failed as u64)),
        };
        let cause = match report.ended_by {
            EndedBy::NoFormat => "no answer made sense".into(),
            EndedBy::OtherGoal => "it has another goal".into(),
            EndedBy::TotalTimeout => format!(
                "the time for the whole run was up ({})",
                face.spell(Setting::TotalTimeout, None)
            ),
            _ => "the solver stopped answering".into(),
        };
        VerifySummary {
            goal: report.goal.clone(),
            cause,
            boards: totals.boards,
            passed: report.passed(),
            failed: totals.failed,
            not_run: report.not_run,
            paths_checked: totals.paths,
            tally: Tally::new(totals, true),
            counterexample: counterexamples.first().cloned(),
            counterexamples,
            diagnosis: report.diagnosis.as_ref().map(|diagnosis| diagnosis.sentence(face)),
            reading: DetectedSummary::new(report, face),
            message,
            lengths_only: totals.lengths_only,
        }
    }

    /// The finding, any diagnosis, and what was not checked.
    pub fn conclusion(&self) -> String {
        let lengths = match (self.lengths_only, self.paths_checked) {
            (0, _) => None,
            (_, 0) => Some("Only lengths were given, so no path was checked.".into()),
            (lengths, _) => Some(format!(
                "For {} only a length was given, so no path was checked there.",
                counted(lengths, "board")
            )),
        };
        let lines = [
            Some(self.message.clone()),
            Some(self.reading.findings.join("\n")).filter(|findings| !findings.is_empty()),
            self.diagnosis.as_ref().map(|diagnosis| format!("Diagnosis: {diagnosis}")),
            (self.not_run > 0).then(|| {
                format!("Not run: {}, because {}.", counted(self.not_run, "board"), self.cause)
            }),
            lengths,
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// The whole report: the finding, each counterexample, what was detected, and the tables.
    pub fn text(&self, canvas: Canvas) -> String {
        let mut parts = vec![self.conclusion()];
        for example in &self.counterexamples {
            let mut picture = Vec::new();
            canvas.draw(
                [Panel::new(&example.board, "board"), Panel::new(&self.goal, "goal")],
                &mut picture,
            );
            let heading = format!(
                "{} on {}. The shallowest failing board found is {}",
                example.verdict,
                counted(example.boards, "board"),
                example.board
            );
            parts.push(format!(
                "{heading}\n\n{}\n{}",
                String::from_utf8_lossy(&picture),
                example.text()
            ));
        }
        // A long report ends with the finding again, where a terminal shows it.
        parts.extend([self.reading.text(), self.tally.text(), self.message.clone()]);
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}
