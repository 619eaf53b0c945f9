//! What `check` says of one answer, and of a file of them.

use std::borrow::Cow;

use serde::Serialize;

use super::rows::{Answering, BadRecord, Labels, Tabular, as_text};
use super::totals::{Tally, in_order};
use super::words::{columns_used, counted, grouped, printable, table};
use crate::Board;
use crate::advice::Face;
use crate::text::{ColumnsUsed, Notation};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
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
        let judgement = checked.judgement;
        let headway = checked.headway.as_ref();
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
            group: None,
        }
    }
}

#[derive(Default, Serialize)]
struct CsvRow<'a> {
    id: Cow<'a, str>,
    name: Cow<'a, str>,
    board: Option<&'a Board>,
    goal: Option<&'a Board>,
    verdict: Option<Verdict>,
    passed: Option<bool>,
    length: Option<u32>,
    optimal_length: Option<u32>,
    excess: Option<u32>,
    path_checked: Option<bool>,
    first_illegal_move: Option<usize>,
    first_wasted_move: Option<usize>,
    continuation: Option<&'a str>,
    line: Option<u64>,
    error: Cow<'a, str>,
    read: Cow<'a, str>,
    moves: Option<&'a str>,
    legal_moves: Option<usize>,
    final_distance: Option<u32>,
    closest_distance: Option<u32>,
    wasted_moves: String,
    message: &'a str,
    group: Option<Cow<'a, str>>,
}

impl Tabular for CheckRow {
    fn csv_row(&self) -> impl Serialize {
        let [id, name] = self.labels.cells();
        CsvRow {
            id,
            name,
            board: Some(&self.board),
            goal: Some(&self.goal),
            verdict: Some(self.verdict),
            passed: Some(self.passed),
            length: self.length,
            optimal_length: self.optimal_length,
            excess: self.excess,
            path_checked: Some(self.path_checked),
            first_illegal_move: self.first_illegal_move,
            first_wasted_move: self.first_wasted_move,
            continuation: self.continuation.as_deref(),
            line: self.line,
            error: "".into(),
            read: as_text(&self.read),
            moves: self.moves.as_deref(),
            legal_moves: self.legal_moves,
            final_distance: self.final_distance,
            closest_distance: self.closest_distance,
            wasted_moves: self
                .wasted_moves
                .iter()
                .flatten()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(" "),
            message: &self.message,
            group: self.group.as_deref().map(as_text),
        }
    }
}

impl Answering for CheckRow {
    fn bad_csv_row(bad: &BadRecord) -> impl Serialize {
        let [id, name] = bad.labels.cells();
        CsvRow { id, name, line: Some(bad.line), error: as_text(&bad.error), ..CsvRow::default() }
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
    /// The totals for each value of the column that the answers were grouped by.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "in_order")]
    pub groups: Vec<(String, GroupTotals)>,
    #[serde(skip)]
    passes: usize,
}

/// The totals for one group of answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupTotals {
    /// The answers that were judged.
    pub answers: usize,
    /// Those that passed.
    pub passed: usize,
    /// Those that are known to be wrong, or unreadable.
    pub failed: usize,
    /// The rows that could not be judged.
    pub errors: usize,
    /// The counts by verdict and by depth.
    #[serde(flatten)]
    pub tally: Tally,
}

impl GroupTotals {
    /// The totals of some judgements, and of the rows that had none.
    pub fn new(totals: &Totals, errors: usize) -> GroupTotals {
        GroupTotals {
            answers: totals.boards,
            passed: totals.passed,
            failed: totals.failed,
            errors,
            tally: Tally::new(totals, false),
        }
    }
}

impl CheckSummary {
    /// The summary of some judgements, and of the rows that had none.
    pub fn new(totals: &Totals, errors: usize, columns: ColumnsUsed) -> CheckSummary {
        let answers = totals.boards;
        let passes = totals.passed;
        CheckSummary {
            answers,
            passed: passes == answers && errors == 0,
            failed: totals.failed,
            errors,
            tally: Tally::new(totals, false),
            columns,
            groups: Vec::new(),
            passes,
        }
    }

    /// A row for each group, with a column for each verdict that was given.
    fn group_table(&self) -> String {
        let verdicts: Vec<_> = self.tally.verdicts.keys().map(Verdict::to_string).collect();
        let header: Vec<_> = ["group", "answers", "passed", "share"]
            .into_iter()
            .chain(verdicts.iter().map(String::as_str))
            .collect();
        let mut rows = Vec::new();
        for (name, group) in &self.groups {
            let share = 100.0 * group.passed as f64 / group.answers.max(1) as f64;
            let mut row = vec![
                printable(name),
                grouped(group.answers as u64),
                grouped(group.passed as u64),
                format!("{share:.1}%"),
            ];
            for verdict in self.tally.verdicts.keys() {
                let count = group.tally.verdicts.get(verdict).copied().unwrap_or(0);
                row.push(grouped(count as u64));
            }
            rows.push(row);
        }
        table(&format!("l{}", "r".repeat(header.len() - 1)), &header, rows)
    }

    /// The tables, the columns that were read, and the count that passed.
    pub fn text(&self) -> String {
        let unread = if self.errors > 0 {
            format!("; {} could not be judged", counted(self.errors, "row"))
        } else {
            String::new()
        };
        let groups =
            if self.groups.is_empty() { String::new() } else { self.group_table() + "\n\n" };
        let tally = self.tally.text();
        let columns = columns_used(&self.columns);
        format!(
            "{tally}\n\n{groups}{columns}{} of {} passed{unread}",
            grouped(self.passes as u64),
            counted(self.answers, "answer")
        )
    }
}
