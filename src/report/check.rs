//! What `check` says of one answer, and of a file of them.

use serde::Serialize;

use super::rows::{Labels, Tabular, as_text};
use super::totals::Tally;
use super::words::{columns_used, counted, grouped, quoted};
use crate::Board;
use crate::advice::{Face, Setting};
use crate::text::{ColumnsUsed, Doubt, Notation};
use crate::verify::{Checked, Totals, Verdict};

/// The verdict on one answer. Moves are counted from 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/check.md describes the fields")]
pub struct CheckRow {
    #[serde(flatten)]
    pub labels: Labels,
    pub board: Board,
    pub goal: Board,
    pub verdict: Verdict,
    pub passed: bool,
    pub length: Option<u32>,
    pub optimal_length: Option<u32>,
    pub excess: Option<u32>,
    pub path_checked: bool,
    pub first_illegal_move: Option<usize>,
    pub first_wasted_move: Option<usize>,
    pub continuation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    pub read: String,
    pub moves: Option<String>,
    pub legal_moves: Option<usize>,
    pub final_distance: Option<u32>,
    pub closest_distance: Option<u32>,
    pub wasted_moves: Option<Vec<usize>>,
    pub message: String,
}

impl CheckRow {
    /// The row for a checked answer, with no labels and no line.
    pub fn new(
        board: &Board,
        goal: &Board,
        checked: &Checked,
        notation: Notation,
        face: &dyn Face,
    ) -> CheckRow {
        let (judgement, headway) = (checked.judgement, checked.headway.as_ref());
        CheckRow {
            labels: Labels::default(),
            board: board.clone(),
            goal: goal.clone(),
            verdict: judgement.verdict,
            passed: judgement.passed,
            length: judgement.length,
            optimal_length: judgement.optimal_length,
            excess: judgement.excess(),
            path_checked: judgement.has_path,
            first_illegal_move: checked.first_illegal_move,
            first_wasted_move: checked.first_wasted_move,
            continuation: checked
                .continuation
                .as_ref()
                .map(|path| notation.write(&checked.turning_point, path)),
            line: None,
            read: checked.read.clone(),
            moves: checked.moves.as_ref().map(|path| notation.write(board, path)),
            legal_moves: checked.legal_moves,
            final_distance: headway.map(|headway| headway.final_distance),
            closest_distance: headway.map(|headway| headway.closest_distance),
            wasted_moves: headway.map(|headway| headway.wasted_moves.clone()),
            message: checked.sentence(face),
        }
    }
}

impl Tabular for CheckRow {
    const COLUMNS: &[&str] = &[
        "id",
        "name",
        "board",
        "goal",
        "verdict",
        "passed",
        "length",
        "optimal_length",
        "excess",
        "path_checked",
        "first_illegal_move",
        "first_wasted_move",
        "continuation",
        "line",
        "error",
        "read",
        "moves",
        "legal_moves",
        "final_distance",
        "closest_distance",
        "wasted_moves",
        "message",
    ];

    fn cells(&self) -> impl Serialize {
        let wasted =
            self.wasted_moves.iter().flatten().map(usize::to_string).collect::<Vec<_>>().join(" ");
        (
            (self.labels.cells(), &self.board, &self.goal, self.verdict, self.passed),
            (self.length, self.optimal_length, self.excess, self.path_checked),
            (self.first_illegal_move, self.first_wasted_move, &self.continuation, self.line, ()),
            (as_text(&self.read), &self.moves, self.legal_moves),
            (self.final_distance, self.closest_distance, wasted, &self.message),
        )
    }
}

impl Checked {
    /// The verdict, and the reason for it.
    pub fn sentence(&self, face: &dyn Face) -> String {
        let judgement = &self.judgement;
        let length = counted(judgement.length.unwrap_or(0), "move");
        let optimum = judgement
            .optimal_length
            .map_or(String::new(), |optimal| format!("; the optimum is {optimal}"));
        let evidence = if judgement.has_path { "" } else { "; no path was checked" };
        let reason = match judgement.verdict {
            Verdict::Optimal if judgement.has_path => format!("{length}, and no path is shorter"),
            Verdict::Optimal => format!("{length} is the right length{evidence}"),
            Verdict::Unsolvable => "right, this board cannot reach the goal".into(),
            Verdict::Valid => {
                format!("it reaches the goal in {length}, but the optimum is out of reach")
            }
            Verdict::Suboptimal => format!(
                "{length}, an excess of {}{optimum}{evidence}",
                judgement.excess().unwrap_or(0)
            ),
            Verdict::TooShort => format!("no path is as short as {length}{optimum}"),
            Verdict::LengthMismatch => format!(
                "it claims {}, but its path has {length}{optimum}",
                self.claimed_length.unwrap_or(0)
            ),
            Verdict::IllegalMove => format!(
                "move {} cannot be made on {}{optimum}",
                self.first_illegal_move.unwrap_or(0),
                self.turning_point
            ),
            Verdict::WrongEnd => format!("after {length} it is not at the goal{optimum}"),
            Verdict::FalseUnsolvable => format!("this board can be solved{optimum}"),
            Verdict::FalseSolution => "this board cannot reach the goal".into(),
            Verdict::Timeout => format!("no answer came in time{optimum}"),
            Verdict::Crash => format!("the solver failed{optimum}"),
            Verdict::Unreadable => self.doubt_in_words(face),
            Verdict::Unknown => format!(
                "{length} cannot be confirmed: there is no path, and the optimum is out of reach"
            ),
        };
        format!("{}: {reason}", judgement.verdict)
    }

    /// What was found, and the setting that would settle it.
    fn doubt_in_words(&self, face: &dyn Face) -> String {
        let (read, pick) = (quoted(&self.read), Setting::Pattern.which("picks the answer out"));
        let own_words = Setting::Moves.which("gives other words for the directions");
        let (found, advice) = match self.doubt {
            None => ("the output does not end where it should".into(), vec![]),
            Some(Doubt::Silence) => (
                "nothing was printed".into(),
                vec![Setting::OutputFile.which("reads the answer from a file")],
            ),
            Some(Doubt::NoAnswer) if self.read.is_empty() => {
                ("there is no path, length or \"unsolvable\"".into(), vec![pick])
            }
            Some(Doubt::NoAnswer) => (
                format!("there is no path, length or \"unsolvable\", and {read} is not understood"),
                vec![pick, own_words],
            ),
            Some(Doubt::NoMatch) => (
                "the pattern matches nothing".into(),
                vec![Setting::Pattern.which("must match the answer")],
            ),
            Some(Doubt::NotAllMoves) => (
                format!("{read} stands among things that are not plain moves"),
                vec![own_words, pick],
            ),
            Some(Doubt::NotAlone) => (
                format!("a length or None counts only alone, and {read} is not understood"),
                vec![own_words, pick],
            ),
            Some(Doubt::Contradiction) => (
                format!("{read} says both that there is a solution and that there is none"),
                vec![pick],
            ),
            Some(Doubt::Trace) => (
                format!(
                    "the boards in {read} do not follow one another, so they may be a search's trace"
                ),
                vec![pick],
            ),
            Some(Doubt::TileOrLength) => (
                format!("{read} is wrong as a length, but right as the tile to slide"),
                vec![Setting::Notation.which("says if paths are tile numbers")],
            ),
            Some(Doubt::Unsure) => {
                (format!("{read} is not a solution, but may have been misread"), vec![pick])
            }
            Some(Doubt::OnlyLength) => (
                format!("{read} is only a length"),
                vec![Setting::RequirePath.which("asks for the moves")],
            ),
            Some(Doubt::Rivals) => {
                let rivals: Vec<_> = self
                    .rivals
                    .iter()
                    .map(|(text, verdict)| format!("{} is {verdict}", quoted(text)))
                    .collect();
                (format!("it can be read in two ways: {}", rivals.join(", but ")), vec![pick])
            }
        };
        std::iter::once(found)
            .chain(advice.into_iter().filter_map(|advice| face.advise(advice)))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// The text that was taken as the answer; `None` if there was none.
    pub fn reading(&self) -> Option<String> {
        let is_read = !matches!(
            self.judgement.verdict,
            Verdict::Unreadable | Verdict::Timeout | Verdict::Crash
        );
        is_read.then(|| {
            format!(
                "Read: {}",
                if self.read.is_empty() { "no moves".into() } else { quoted(&self.read) }
            )
        })
    }

    /// Where the path went wrong, and how it could have gone on.
    pub fn correction(&self, notation: Notation) -> Option<String> {
        let (path, board) = (self.continuation.as_ref()?, &self.turning_point);
        let better = match path.len() {
            0 => "stop, as that is the goal".into(),
            length => format!("{} ({})", notation.write(board, path), counted(length, "move")),
        };
        Some(match (self.first_illegal_move, self.first_wasted_move) {
            (None, Some(wasted)) => {
                format!("Move {wasted} is the first wasted one. Instead, from {board}: {better}")
            }
            _ if self.judgement.verdict == Verdict::LengthMismatch => return None,
            _ => format!("From {board}: {better}"),
        })
    }
}

/// The totals for a file of answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckSummary {
    /// The answers that were judged.
    pub answers: usize,
    /// Whether every row was judged, and passed.
    pub passed: bool,
    /// The answers that are known to be wrong, or unreadable.
    pub failed: usize,
    /// The rows that could not be judged.
    pub errors: usize,
    /// The counts by verdict and by depth.
    #[serde(flatten)]
    pub tally: Tally,
    /// The columns that were read.
    pub columns: ColumnsUsed,
    #[serde(skip)]
    passes: usize,
}

impl CheckSummary {
    /// The summary of some judgements, and of the rows that had none.
    pub fn new(totals: &Totals, errors: usize, columns: ColumnsUsed) -> CheckSummary {
        let (answers, passes) = (totals.boards, totals.passed);
        CheckSummary {
            answers,
            passed: passes == answers && errors == 0,
            failed: totals.failed,
            errors,
            tally: Tally::new(totals, false),
            columns,
            passes,
        }
    }

    /// The tables, the columns that were read, and the count that passed.
    pub fn text(&self) -> String {
        let unread = if self.errors > 0 {
            format!("; {} could not be judged", counted(self.errors, "row"))
        } else {
            String::new()
        };
        let (tally, columns) = (self.tally.text(), columns_used(&self.columns));
        format!(
            "{tally}\n\n{columns}{} of {} passed{unread}",
            grouped(self.passes as u64),
            counted(self.answers, "answer")
        )
    }
}
