//! A board on which a solver fails, with what it said and what it should have said.

use serde::Serialize;

use super::words::{counted, legend, pasteable};
use crate::Board;
use crate::advice::{Face, Setting};
use crate::text::Notation;
use crate::verify::{Counterexample, Verdict};

/// The lines of a solver's output, and of its errors, that the text shows.
const SHOWN_LINES: usize = 8;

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
    #[serde(skip)]
    pub(super) is_solvable: bool,
    /// The lines on how it could have done better.
    #[serde(skip)]
    help: Vec<String>,
}

impl CounterexampleRow {
    /// The row for a counterexample.
    pub fn new(example: &Counterexample, notation: Notation, face: &dyn Face) -> CounterexampleRow {
        let checked = &example.checked;
        let judgement = checked.judgement;
        let ending = example.ending.as_ref().map_or(String::new(), |ending| format!(" ({ending})"));
        let solution = example.solution.as_ref().map(|path| notation.write(&example.board, path));

        let mut help = Vec::new();
        // The output is shown just above, so the reading is news only if it is one part of that.
        if checked.read != example.output.trim() && !checked.read.contains('\n') {
            help.extend(checked.reading());
        }
        if checked.turning_point != example.board || checked.first_wasted_move.is_some() {
            help.extend(checked.correction(notation));
        }
        help.extend(right_answer(example, solution.as_deref(), notation, face));
        match judgement.verdict {
            Verdict::Timeout if judgement.solvable => {
                help.extend(face.advise(Setting::Timeout.which("allows more time.")))
            }
            Verdict::Unreadable if example.output.is_empty() => {
                help.extend(
                    face.advise(Setting::OutputFile.which("reads the answer from a file.")),
                );
            }
            _ => {}
        }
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
            is_solvable: judgement.solvable,
            help,
        }
    }

    /// What the solver said, the verdict, a right answer, and how to run it again.
    pub fn text(&self) -> String {
        let mut lines = vec![block("The solver said", &self.output)];
        if !self.stderr.trim().is_empty() {
            lines.push(block("It also printed", &self.stderr));
        }
        lines.push(format!("Verdict: {}", self.message));
        lines.extend(self.help.iter().cloned());
        if !self.rerun.is_empty() {
            // The lines get no indentation of ours, which would break Python when they are pasted.
            lines.push("To run it again:".into());
            lines.extend(self.rerun.lines().map(pasteable));
        }
        lines.join("\n")
    }
}

fn right_answer(
    example: &Counterexample,
    solution: Option<&str>,
    notation: Notation,
    face: &dyn Face,
) -> Option<String> {
    let judgement = &example.checked.judgement;
    if !judgement.solvable {
        let advice = face.advise(Setting::SolvableOnly.which("leaves such boards out"));
        return Some(
            "The right answer: unsolvable".to_owned()
                + &advice.map_or(String::new(), |advice| format!(" ({advice})")),
        );
    }
    match judgement.optimal_length? {
        0 => Some("A right answer: 0, or an empty line, as the board is solved already".into()),
        length => Some(format!(
            "A right answer: {} ({})\n{}",
            solution?,
            counted(length, "move"),
            legend(notation)
        )),
    }
}

/// Somebody's output under a heading, made safe for a terminal.
pub(super) fn block(heading: &str, text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let skipped = lines.len().saturating_sub(SHOWN_LINES);
    let mut block = match (lines.len(), skipped) {
        (0, _) => format!("{heading} nothing."),
        (_, 0) => format!("{heading}:"),
        _ => format!("{heading} (its last lines):"),
    };
    for line in &lines[skipped..] {
        block += format!("\n  > {}", pasteable(line)).trim_end();
    }
    block
}
