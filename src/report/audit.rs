//! What `audit` says of a heuristic.

use serde::Serialize;

use super::rows::{Real, Tabular};
use super::words::{columns_used, counted, grouped, table};
use crate::advice::Setting;
use crate::search::Heuristic;
use crate::text::ColumnsUsed;
use crate::verify::{Audit, AuditDepth};
use crate::{Board, Move};

/// A heuristic's values at one true distance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in an `AuditDepth`")]
pub struct AuditRow {
    pub depth: u32,
    pub boards: u64,
    pub min: Real,
    pub mean: Real,
    pub max: Real,
    pub overestimates: u64,
}

impl Tabular for AuditRow {}

#[derive(Clone, Debug, Serialize)]
struct TooHigh {
    board: Board,
    value: Real,
    optimal_length: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Jump {
    board: Board,
    value: Real,
    #[serde(rename = "move")]
    step: Move,
    next: Board,
    next_value: Real,
}

#[derive(Clone, Debug, Serialize)]
struct Mismatch {
    board: Board,
    value: Real,
    expected: Real,
}

/// Whether a heuristic is the one that it claims to be.
#[derive(Clone, Debug, Serialize)]
struct Matching {
    heuristic: &'static str,
    differences: u64,
    first_difference: Option<Mismatch>,
}

/// Whether a heuristic is admissible and consistent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in an `Audit`")]
pub struct AuditSummary {
    pub goal: Board,
    pub boards: u64,
    pub exhaustive: bool,
    pub admissible: bool,
    /// `None` if no two of the boards are a move apart.
    pub consistent: Option<bool>,
    pub overestimates: u64,
    pub inconsistent_moves: u64,
    pub moves: u64,
    first_overestimate: Option<TooHigh>,
    first_inconsistency: Option<Jump>,
    pub depths: Vec<AuditRow>,
    /// The heuristic of ours that has the same values on all of the boards.
    pub equals: Option<&'static str>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    matching: Option<Matching>,
    /// Whether it is admissible, and matches the heuristic that it had to.
    pub passed: bool,
    /// The columns that were read, if the values came from a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<ColumnsUsed>,
    /// The form in which a function was given its boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
}

impl AuditSummary {
    /// The summary of an audit.
    pub fn new(audit: &Audit, goal: &Board, columns: Option<ColumnsUsed>) -> AuditSummary {
        let row =
            |&AuditDepth { depth, boards, min, mean, max, overestimates }: &AuditDepth| AuditRow {
                depth,
                boards,
                min: Real(min),
                mean: Real(mean),
                max: Real(max),
                overestimates,
            };
        AuditSummary {
            goal: goal.clone(),
            boards: audit.boards,
            exhaustive: audit.exhaustive,
            admissible: audit.overestimates == 0,
            consistent: (audit.moves > 0).then_some(audit.inconsistent_moves == 0),
            overestimates: audit.overestimates,
            inconsistent_moves: audit.inconsistent_moves,
            moves: audit.moves,
            first_overestimate: audit.first_overestimate.clone().map(|over| TooHigh {
                board: over.board,
                value: Real(over.value),
                optimal_length: over.distance,
            }),
            first_inconsistency: audit.first_inconsistency.clone().map(|jump| Jump {
                board: jump.board,
                value: Real(jump.value),
                step: jump.step,
                next: jump.next,
                next_value: Real(jump.next_value),
            }),
            depths: audit.depths.iter().map(row).collect(),
            equals: audit
                .likenesses
                .iter()
                .find(|ours| ours.differences == 0)
                .map(|ours| ours.heuristic.name()),
            matching: None,
            passed: audit.overestimates == 0,
            columns,
            form: audit
                .options
                .iter()
                .find(|choice| choice.setting == Setting::Form)
                .and_then(|choice| choice.value.clone()),
        }
    }

    /// The same summary for a heuristic that claims to be one of ours.
    #[must_use]
    pub fn with_match(self, audit: &Audit, claimed: Option<Heuristic>) -> AuditSummary {
        let Some(likeness) = audit.likenesses.iter().find(|ours| Some(ours.heuristic) == claimed)
        else {
            return self;
        };
        let mismatch = |(board, value, expected)| Mismatch {
            board,
            value: Real(value),
            expected: Real(expected),
        };
        let matching = Matching {
            heuristic: likeness.heuristic.name(),
            differences: likeness.differences,
            first_difference: likeness.first_difference.clone().map(mismatch),
        };
        AuditSummary {
            passed: self.passed && matching.differences == 0,
            matching: Some(matching),
            ..self
        }
    }

    /// Empty, or lines that each start with a line end.
    fn likeness(&self, boards: &str) -> String {
        let equal = |name| format!("\nIt equals {name} on all {boards}.");
        let others = self.equals.map_or(String::new(), equal);
        match &self.matching {
            Some(Matching { heuristic, differences, first_difference: Some(first) }) => format!(
                "\nNot {heuristic}: it differs on {} of {boards}.\n  The shallowest is {}: {}, where {heuristic} is {}.{others}",
                grouped(*differences),
                first.board,
                first.value,
                first.expected
            ),
            Some(matching) => equal(matching.heuristic),
            None => others,
        }
    }

    /// A table of how close the values come at each depth, then the findings.
    pub fn text(&self) -> String {
        let row = |row: &AuditRow| {
            let share = if row.depth == 0 {
                "-".into()
            } else {
                format!("{:.0}%", 100.0 * row.mean.0 / f64::from(row.depth))
            };
            let [min, max] =
                [row.min, row.max].map(|value| ((value.0 * 100.0).round() / 100.0).to_string());
            vec![
                row.depth.to_string(),
                grouped(row.boards),
                min,
                format!("{:.2}", row.mean),
                max,
                share,
                grouped(row.overestimates),
            ]
        };
        let header = ["depth", "boards", "min", "mean", "max", "mean/depth", "too high"];
        format!("{}\n\n{}", table("rrrrrrr", &header, self.depths.iter().map(row)), self.findings())
    }

    /// Whether it is admissible and consistent, each with the shallowest counterexample.
    pub fn findings(&self) -> String {
        let boards = counted(self.boards, "board");
        let moves = counted(self.moves, "move");
        let admissible = match &self.first_overestimate {
            Some(over) => format!(
                "Not admissible: too high on {} of {boards}.\n  The shallowest is {}: {} against a true distance of {}.",
                grouped(self.overestimates),
                over.board,
                over.value,
                over.optimal_length
            ),
            None if self.exhaustive => format!("Admissible: never too high, on all {boards}."),
            None => format!("No overestimate was found on {boards}."),
        };
        let consistent = match &self.first_inconsistency {
            Some(jump) => format!(
                "Not consistent: it falls by more than 1 over {} of {moves}.\n  The shallowest is from {} ({}) to {} ({}).",
                grouped(self.inconsistent_moves),
                jump.board,
                jump.value,
                jump.next,
                jump.next_value
            ),
            None if self.exhaustive => {
                format!("Consistent: it never falls by more than 1, over all {moves}.")
            }
            None if self.moves == 0 => {
                "Consistency was not tested: no two of the boards are a move apart.".into()
            }
            None => format!("No inconsistency was found over {moves}."),
        };
        let scope = if self.exhaustive {
            ""
        } else {
            "\nThis is a sample, not every board: it can show a fault, but cannot prove that there is none."
        };
        let form = self
            .form
            .as_ref()
            .map_or(String::new(), |form| format!("Boards were given in the form \"{form}\".\n"));
        format!(
            "{}{form}{admissible}\n{consistent}{}{scope}",
            self.columns.as_ref().map(columns_used).unwrap_or_default(),
            self.likeness(&boards)
        )
    }
}
