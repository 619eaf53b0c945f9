//! What `verify` says of a solver.

use serde::Serialize;

use super::drawing::{Canvas, Panel};
use super::rows::{Real, Tabular};
use super::totals::Tally;
use super::words::{counted, grouped, legend, printable, quoted};
use crate::Board;
use crate::advice::{Face, Setting};
use crate::text::Notation;
use crate::verify::{Choice, Counterexample, Learnt, Outcome, Report, TriedWay, Verdict};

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
    const COLUMNS: &[&str] =
        &["board", "verdict", "passed", "length", "optimal_length", "seconds", "read"];

    fn cells(&self) -> impl Serialize {
        (
            &self.board,
            self.verdict,
            self.passed,
            self.length,
            self.optimal_length,
            self.seconds,
            super::rows::as_text(&self.read),
        )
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
        let patience = (judgement.verdict == Verdict::Timeout)
            .then(|| face.advise(Setting::Timeout.which("allows more time.")))
            .flatten();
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
                patience,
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
        lines.extend(
            (!self.rerun.is_empty()).then(|| format!("To run it again:\n  {}", self.rerun)),
        );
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

fn spelt(way: &[Choice], face: &dyn Face) -> String {
    way.iter()
        .map(|choice| face.spell(choice.setting, choice.value.as_deref()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// What was learnt about how to run and read a solver.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct ReadingSummary {
    pub options: String,
    pub frame: Vec<String>,
    pub length: Option<String>,
    pub unsolvable: Option<String>,
    pub runs_alone: bool,
    pub tried: Vec<WayRow>,
}

/// A way of giving a board that got no sensible answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct WayRow {
    pub options: String,
    pub ending: String,
    pub output: String,
    pub stderr: String,
}

impl WayRow {
    /// How it ended, and its last words.
    fn outcome(&self) -> String {
        let last = [&self.stderr, &self.output]
            .into_iter()
            .find_map(|text| text.trim().lines().next_back());
        self.ending.clone()
            + &last.map_or(String::new(), |last| format!(", after {}", quoted(last)))
    }
}

impl ReadingSummary {
    fn new(learnt: &Learnt, tried: &[TriedWay], face: &dyn Face) -> ReadingSummary {
        let row = |way: &TriedWay| WayRow {
            options: spelt(&way.way, face),
            ending: way.ending.to_string(),
            output: way.output.clone(),
            stderr: way.errors.clone(),
        };
        ReadingSummary {
            options: spelt(&learnt.way, face),
            frame: learnt.frame.clone(),
            length: learnt
                .length
                .as_ref()
                .map(|(line, number)| format!("the {number} in {}", quoted(line))),
            unsolvable: learnt.unsolvable.clone(),
            runs_alone: learnt.runs_alone,
            tried: tried.iter().map(row).collect(),
        }
    }

    /// A line for each thing learnt, or for each way tried; empty if there is none.
    pub fn text(&self) -> String {
        if !self.tried.is_empty() {
            let line = |alike: &[WayRow]| {
                let ways = match alike {
                    [first, .., last] => {
                        format!("{} ways, from {} to {}", alike.len(), first.options, last.options)
                    }
                    _ => alike[0].options.clone(),
                };
                format!("\n  {ways}: {}", alike[0].outcome())
            };
            let lines: String =
                self.tried.chunk_by(|a, b| a.outcome() == b.outcome()).map(line).collect();
            return format!(
                "No way of giving it a board got a sensible answer. These were tried:{lines}"
            );
        }
        let frame =
            self.frame.iter().take(4).map(|line| quoted(line)).collect::<Vec<_>>().join(", ");
        let more = self
            .frame
            .len()
            .checked_sub(5)
            .map_or(String::new(), |more| format!(" and {} more", more + 1));
        let lines = [
            (!self.options.is_empty())
                .then(|| format!("It takes its board as with {}", self.options)),
            (!frame.is_empty())
                .then(|| format!("Around every answer it prints lines like {frame}{more}")),
            self.length.as_ref().map(|length| format!("Its length is {length}")),
            self.unsolvable
                .as_ref()
                .map(|words| format!("For unsolvable it says {}", quoted(words))),
            self.runs_alone
                .then(|| "Its runs disturb each other, so they were made one at a time".into()),
        ];
        lines
            .into_iter()
            .flatten()
            .map(|line| format!("  {line}"))
            .reduce(|all, line| all + "\n" + &line)
            .map_or(String::new(), |all| format!("Learnt:\n{all}"))
    }
}

/// The result of a whole run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct VerifySummary {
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
    pub reading: ReadingSummary,
    /// The finding, in one sentence.
    pub message: String,
    #[serde(skip)]
    lengths_only: usize,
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
            0 => format!(
                "UNDECIDED: no answer is wrong, but the optimum is out of reach for {} of {boards}{lenient}.",
                grouped((totals.boards - totals.passed) as u64)
            ),
            failed => format!("FAILED on {} of {boards}.", grouped(failed as u64)),
        };
        VerifySummary {
            boards: totals.boards,
            passed: report.passed(),
            failed: totals.failed,
            not_run: report.not_run,
            paths_checked: totals.paths,
            tally: Tally::new(totals, true),
            counterexample: counterexamples.first().cloned(),
            counterexamples,
            diagnosis: report.diagnosis.as_ref().map(|diagnosis| diagnosis.sentence(face)),
            reading: ReadingSummary::new(&report.learnt, &report.tried, face),
            message,
            lengths_only: totals.lengths_only,
        }
    }

    /// The finding, any diagnosis, and what was not checked.
    pub fn conclusion(&self) -> String {
        let why = if self.reading.tried.is_empty() {
            "the solver stopped answering"
        } else {
            "no answer made sense"
        };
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
            self.diagnosis.as_ref().map(|diagnosis| format!("Diagnosis: {diagnosis}")),
            (self.not_run > 0)
                .then(|| format!("Not run: {}, because {why}.", counted(self.not_run, "board"))),
            lengths,
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// The whole report: the finding, each counterexample, what was learnt, and the tables.
    pub fn text(&self, goal: &Board, canvas: Canvas) -> String {
        let mut parts = vec![self.conclusion()];
        for example in &self.counterexamples {
            let mut picture = Vec::new();
            canvas.draw(
                [Panel::new(&example.board, "board"), Panel::new(goal, "goal")],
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
