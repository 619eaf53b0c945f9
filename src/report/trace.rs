//! The first expansions of a search, as rows and as a table.

use serde::Serialize;

use super::rows::Real;
use super::words::{counted, grouped, printable, table};
use crate::Board;
use crate::search::{Expansion, Trace};
use crate::text::Notation;

/// One expansion.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/searches.md describes the fields")]
pub struct TraceRow {
    pub board: Board,
    pub parent: Option<usize>,
    #[serde(rename = "move")]
    pub step: Option<String>,
    pub depth: u32,
    pub estimate: Option<Real>,
    pub distance: Option<u32>,
    pub frontier: usize,
}

/// A value with at most two decimals.
pub(super) fn rounded(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

impl Trace {
    /// A row for each expansion.
    pub fn rows(&self, notation: Notation) -> Vec<TraceRow> {
        let row = |&Expansion { node, frontier, .. }: &Expansion| {
            let node = &self.nodes[node];
            let parent = node.parent.map(|(parent, step)| (&self.nodes[parent], step));
            TraceRow {
                board: node.board.clone(),
                parent: parent.and_then(|(parent, _)| parent.expansion),
                step: parent.map(|(parent, step)| notation.write(&parent.board, &[step])),
                depth: node.depth,
                estimate: node.estimate.map(Real),
                distance: node.distance,
                frontier,
            }
        };
        self.expansions.iter().map(row).collect()
    }

    /// The search, and how much of it this is.
    pub fn title(&self) -> String {
        let search = &self.search;
        let parts = [
            Some(search.algorithm.name().to_owned()),
            search.heuristic_name().map(printable),
            search.algorithm.weight().map(|weight| format!("x{weight}")),
            search.depth_limit.map(|limit| format!("to depth {limit}")),
        ];
        let name = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let extent = if self.is_whole { "all" } else { "the first" };
        format!("{name}: {extent} {}", counted(self.expansions.len(), "expansion"))
    }

    /// An aligned table. Expansions are numbered from 1 in it.
    pub fn text(&self, notation: Notation) -> String {
        let shown = |value: Option<String>| value.unwrap_or("-".into());
        let cells = |((number, row), expansion): ((usize, TraceRow), &Expansion)| {
            let node = &self.nodes[expansion.node];
            vec![
                number.to_string(),
                row.board.to_string(),
                shown(row.parent.map(|parent| (parent + 1).to_string())),
                shown(row.step),
                row.depth.to_string(),
                shown(node.estimate.map(rounded)),
                shown(self.total(node).map(rounded)),
                shown(row.distance.map(|distance| distance.to_string())),
                grouped(row.frontier as u64),
            ]
        };
        let rows = (1..).zip(self.rows(notation)).zip(&self.expansions).map(cells);
        let header = ["#", "board", "from", "move", "g", "h", "f", "true distance", "frontier"];
        format!("{}\n{}", self.title(), table("rlrrrrrrr", &header, rows))
    }
}
