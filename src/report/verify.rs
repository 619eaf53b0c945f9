//! What `verify` says of a solver.

use serde::Serialize;

use super::counterexample::{CounterexampleRow, block};
use super::detected::DetectedSummary;
use super::drawing::{Canvas, Panel};
use super::rows::{Real, Tabular, as_text};
use super::totals::Tally;
use super::words::{counted, duration, grouped};
use crate::advice::{Face, Setting};
use crate::text::Notation;
use crate::verify::{EndedBy, Event, Outcome, Report, Standing, Verdict};
use crate::{Board, Goal};

/// A longer report ends with its first line again, where a terminal shows it.
const ONE_SCREEN: usize = 40;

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
        OutcomeRow {
            board: board.clone(),
            verdict: judgement.verdict,
            passed: judgement.passed,
            length: judgement.length,
            optimal_length: judgement.optimal_length,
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
    /// The lines on its speed, and on what was not checked.
    #[serde(skip)]
    notes: Vec<String>,
}

impl VerifySummary {
    /// The summary of a report.
    pub fn new(report: &Report, notation: Notation, face: &dyn Face) -> VerifySummary {
        let row = |example| CounterexampleRow::new(example, notation, face);
        let counterexamples: Vec<_> = report.counterexamples.iter().map(row).collect();
        let notes = [
            why_undecided(report, face),
            speed(report),
            boards_left(report, face),
            paths_unchecked(report),
        ];
        VerifySummary {
            goal: report.goal.clone(),
            boards: report.totals.boards,
            passed: report.passed(),
            failed: report.totals.failed,
            not_run: report.not_run,
            paths_checked: report.totals.paths,
            tally: Tally::new(&report.totals, true),
            counterexample: counterexamples.first().cloned(),
            counterexamples,
            diagnosis: report.diagnosis.as_ref().map(|diagnosis| diagnosis.sentence(face)),
            reading: DetectedSummary::new(&report.detected, face),
            message: first_line(report),
            notes: notes.into_iter().flatten().collect(),
        }
    }

    /// The finding, any diagnosis, and what was not checked.
    pub fn conclusion(&self) -> String {
        let mut lines = vec![self.message.clone()];
        lines.extend(self.reading.findings.iter().cloned());
        lines.extend(self.diagnosis.iter().map(|diagnosis| format!("Diagnosis: {diagnosis}")));
        lines.extend(self.notes.iter().cloned());
        lines.join("\n")
    }

    /// The whole report: the finding, each counterexample, and what was detected.
    pub fn text(&self, canvas: Canvas) -> String {
        if let Some(tried) = self.reading.tried.first() {
            return self.text_without_recipe(&tried.output, &tried.stderr);
        }
        let mut parts = vec![self.conclusion()];
        for example in &self.counterexamples {
            let boards = counted(example.boards, "board");
            let mut part = format!(
                "{} on {boards}. The shallowest failing board found is {}\n",
                example.verdict, example.board
            );
            if parts.len() == 1 {
                let mut picture = Vec::new();
                canvas.draw(
                    [Panel::new(&example.board, "board"), Panel::new(&self.goal, "goal")],
                    &mut picture,
                );
                part += &String::from_utf8_lossy(&picture);
            }
            parts.push(part + &example.text());
        }
        parts.push(self.reading.text());
        parts.retain(|part| !part.is_empty());
        if parts.iter().map(|part| part.lines().count() + 1).sum::<usize>() > ONE_SCREEN {
            parts.push(self.message.clone());
        }
        parts.join("\n\n")
    }

    /// The program's prompts come first, and the thing to do last.
    fn text_without_recipe(&self, output: &str, errors: &str) -> String {
        let mut parts = vec![self.message.clone(), block("It printed", output)];
        if !errors.trim().is_empty() {
            parts.push(block("It also printed", errors));
        }
        parts.push(self.reading.findings.join("\n"));
        parts.join("\n\n")
    }
}

fn first_line(report: &Report) -> String {
    let boards = counted(report.totals.boards, "board");
    let goal = if report.detected.has_own_goal {
        let name = Goal::named(&report.goal).map_or(String::new(), |name| format!(" ({name})"));
        format!(", for the goal in its example, {}{name}", report.goal)
    } else {
        String::new()
    };
    if report.passed() {
        return format!("PASSED on all {boards}{goal}.");
    }
    let finding = match report.totals.failed {
        _ if report.ended_by == EndedBy::NoRecipe => {
            "FAILED, since it could not be given a board".into()
        }
        0 if report.failed() => "FAILED, since it ignores its board".into(),
        0 => format!("UNDECIDED after {boards}"),
        failed => format!("FAILED on {} of {boards}", grouped(failed as u64)),
    };
    format!("{finding}{goal}: {}.", counts(report))
}

/// `276 right, 9 wrong, 15 too slow`
fn counts(report: &Report) -> String {
    let with = |standing| report.totals.with_standing(standing);
    let mut counts = vec![(with(Standing::Right), "right"), (with(Standing::Wrong), "wrong")];
    let others = [
        (with(Standing::Crashed), "crashed"),
        (with(Standing::Unreadable), "unreadable"),
        (with(Standing::TooSlow), "too slow"),
        (with(Standing::Undecided), "not confirmed"),
        (report.not_run, "not run"),
    ];
    counts.extend(others.into_iter().filter(|&(count, _)| count > 0));
    let counts: Vec<_> = counts
        .into_iter()
        .map(|(count, words)| format!("{} {words}", grouped(count as u64)))
        .collect();
    counts.join(", ")
}

fn why_undecided(report: &Report, face: &dyn Face) -> Option<String> {
    if let Some(&boards) = report.totals.verdicts.get(&Verdict::Uncounted) {
        return Some(format!(
            "On {} it prints no count of expansions, so its search is not confirmed. Print one, as in \"Nodes expanded: 12\".",
            counted(boards, "board")
        ));
    }
    let boards = report.totals.with_standing(Standing::Undecided);
    if boards == 0 {
        return None;
    }
    let advice = face.advise(Setting::AnyLength.which("accepts any valid path"));
    let advice = advice.map_or(String::new(), |advice| format!("; {advice}"));
    Some(format!("For {} the optimum is out of reach{advice}.", counted(boards, "board")))
}

/// Up to which depth a slow solver is quick enough.
fn speed(report: &Report) -> Option<String> {
    // A search for another goal, or from a board that it has misread, may never end.
    if matches!(report.ended_by, EndedBy::OtherGoal | EndedBy::NoSense) {
        return None;
    }
    let is_too_slow = |outcome: &&Outcome| outcome.judgement.standing() == Standing::TooSlow;
    let depth = report.outcomes.iter().find(is_too_slow)?.judgement.optimal_length?;
    let is_shallower = |outcome: &&Outcome| {
        outcome.judgement.solvable && outcome.judgement.optimal_length < Some(depth)
    };
    let quick = report
        .outcomes
        .iter()
        .rfind(is_shallower)
        .and_then(|outcome| outcome.judgement.optimal_length);
    Some(match quick {
        Some(quick @ 1..) => format!(
            "It is quick enough on every board of up to {}. The first that is too slow needs {depth}.",
            counted(quick, "move")
        ),
        _ if depth == 0 => {
            "It gives no answer in time for the board that is solved already.".into()
        }
        _ => format!("It is too slow even on a board that needs {}.", counted(depth, "move")),
    })
}

fn boards_left(report: &Report, face: &dyn Face) -> Option<String> {
    if report.not_run == 0 {
        return None;
    }
    let cause = match report.ended_by {
        EndedBy::NoRecipe => return None,
        EndedBy::NoSense => "no answer made sense".into(),
        EndedBy::OtherGoal => "it has another goal".into(),
        EndedBy::Interrupt => "the run was interrupted".into(),
        EndedBy::BrokenBatch => "the solver stopped answering".into(),
        EndedBy::TotalTimeout => {
            let setting =
                face.suggest(Setting::TotalTimeout, None).map(|setting| format!(" ({setting})"));
            format!("the time for the whole run was up{}", setting.unwrap_or_default())
        }
        EndedBy::LastBoard if report.too_slow.total() > 0 => {
            "it was too slow on several in a row".into()
        }
        EndedBy::LastBoard => "their blank is in another cell".into(),
    };
    Some(format!("Not run: {}, because {cause}.", counted(report.not_run, "board")))
}

fn paths_unchecked(report: &Report) -> Option<String> {
    match (report.totals.lengths_only, report.totals.paths) {
        (0, _) => None,
        (_, 0) => Some("Only lengths were given, so no path was checked.".into()),
        (lengths, _) => Some(format!(
            "For {} only a length was given, so no path was checked there.",
            counted(lengths, "board")
        )),
    }
}

impl Event<'_> {
    /// The event in words; `None` for progress.
    pub fn sentence(&self) -> Option<String> {
        match *self {
            Event::Progress { .. } => None,
            Event::ProbeTimedOut { board, time } => Some(format!(
                "no answer for {board} in {}, while looking for the way to give it a board",
                duration(time.as_secs_f64())
            )),
            Event::FirstFailure { board, judgement } => {
                let mut details = Vec::new();
                details.extend(judgement.length.map(|length| counted(length, "move")));
                details.extend(
                    judgement.optimal_length.map(|length| format!("the optimum is {length}")),
                );
                if !judgement.solvable {
                    details.push("it is unsolvable".into());
                }
                let details = if details.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", details.join("; "))
                };
                Some(format!("{} on {board}{details}", judgement.verdict))
            }
        }
    }
}
