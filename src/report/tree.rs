//! The tree of a search as an SVG picture, as textbooks draw it.

use super::layout::{Layout, Place};
use super::svg::escaped;
use super::trace::rounded;
use super::words::legend;
use crate::search::{Node, Trace};
use crate::text::Notation;

const MARGIN: f64 = 20.0;
const TITLE: f64 = 56.0;
const KEY: f64 = 70.0;
/// Room for the key.
const NARROWEST: f64 = 700.0;
/// The room beside a board, for the numbers under it; and below them, for the lines to its children.
const ACROSS: f64 = 22.0;
const UNDER: f64 = 16.0;
const DOWN: f64 = 40.0;

// Colour-blind readers can tell these apart, and each also has a line or a shape of its own.
const INK: &str = "#222";
const PATH: &str = r##"fill="#ffd778" stroke="#222" stroke-width="2""##;
const PATH_IN_FRONTIER: &str =
    r##"fill="#ffd778" stroke="#0072b2" stroke-width="2" stroke-dasharray="4 2""##;
const EXPANDED: &str = r##"fill="#fff" stroke="#222""##;
const FRONTIER: &str =
    r##"fill="#dceefb" stroke="#0072b2" stroke-width="1.5" stroke-dasharray="4 2""##;
const CUT_OFF: &str = r##"fill="#eee" stroke="#aaa""##;
const NEARER: &str = r##"stroke="#009e73" stroke-width="2.5""##;
const AWAY: &str = r##"stroke="#d55e00" stroke-width="1.5" stroke-dasharray="5 3""##;
const UNKNOWN: &str = r##"stroke="#888""##;

struct Picture<'a> {
    trace: &'a Trace,
    layout: Layout,
    notation: Notation,
    cell: f64,
    board_width: f64,
    board_height: f64,
}

impl Trace {
    /// The most expansions that fit a picture.
    pub const MOST_DRAWN: usize = 500;
    /// The expansions in a picture if no number is given.
    pub const USUALLY_DRAWN: usize = 30;

    /// The tree as an SVG document; `None` for more than [`Trace::MOST_DRAWN`] expansions.
    pub fn picture(&self, notation: Notation) -> Option<String> {
        if self.expansions.len() > Trace::MOST_DRAWN {
            return None;
        }
        let size = self.nodes.first()?.board.size();
        let cell = 11.0 + 4.0 * f64::from((size.cells() - 1).ilog10() + 1);
        let board_width = cell * size.cols() as f64 + 4.0;
        let board_height = cell * size.rows() as f64 + 4.0;
        let picture = Picture {
            trace: self,
            layout: Layout::new(self),
            notation,
            cell,
            board_width,
            board_height,
        };
        Some(picture.document())
    }
}

impl Picture<'_> {
    fn column_width(&self) -> f64 {
        let has_fraction = |node: &Node| {
            [node.estimate, self.trace.total(node)]
                .iter()
                .flatten()
                .any(|value| value.fract() != 0.0)
        };
        self.board_width.max(if self.trace.nodes.iter().any(has_fraction) { 66.0 } else { 44.0 })
            + ACROSS
    }

    fn document(&self) -> String {
        let across = self.column_width();
        let down = self.board_height + UNDER + DOWN;
        let drawn_width = self.layout.columns * across;
        let bottom = TITLE + self.layout.levels * down - DOWN / 2.0;
        let width = (drawn_width + 2.0 * MARGIN).max(NARROWEST).ceil();
        let height = (bottom + KEY).ceil();
        // The middle of a board's upper edge.
        let top = |place: &Place| {
            (
                (width - drawn_width) / 2.0 + (place.column + 0.5) * across,
                TITLE + place.level * down,
            )
        };
        let title = escaped(&self.trace.title());
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="11" text-anchor="middle" fill="{INK}">"#
            ),
            format!(
                r##"<title>{title}</title><rect width="{width}" height="{height}" fill="#fff"/>"##
            ),
            format!(
                r#"<text x="{MARGIN}" y="26" text-anchor="start" font-size="16" font-weight="bold">{title}</text>"#
            ),
        ];
        for place in &self.layout.places {
            let node = &self.trace.nodes[place.node];
            if let Some(parent) = place.parent.map(|parent| &self.layout.places[parent]) {
                let (x, y) = top(parent);
                lines.push(self.line(node, (x, y + self.board_height + UNDER), top(place)));
            }
            lines.push(self.node(place, top(place)));
        }
        lines.push(self.key(bottom));
        lines.join("\n") + "\n</svg>\n"
    }

    /// The line from a node's parent, with the move on it.
    fn line(&self, node: &Node, (from_x, from_y): (f64, f64), (to_x, to_y): (f64, f64)) -> String {
        let (parent, step) = node.parent.expect("it is below the top");
        let parent = &self.trace.nodes[parent];
        let style = match node.distance.zip(parent.distance) {
            Some((own, before)) if own < before => NEARER,
            Some(_) => AWAY,
            None => UNKNOWN,
        };
        let x = from_x + 0.5 * (to_x - from_x);
        let y = from_y + 0.5 * (to_y - from_y);
        format!(
            r##"<path d="M{from_x:.1} {from_y:.1}L{to_x:.1} {to_y:.1}" {style}/><circle cx="{x:.1}" cy="{y:.1}" r="7" fill="#fff"/><text x="{x:.1}" y="{:.1}" font-weight="bold">{}</text>"##,
            y + 4.0,
            self.notation.write(&parent.board, &[step])
        )
    }

    fn node(&self, place: &Place, (middle, top): (f64, f64)) -> String {
        let node = &self.trace.nodes[place.node];
        let &Picture { cell, board_width, board_height, .. } = self;
        let number = node.expansion.map(|expansion| expansion + 1);
        let style = match number {
            None if node.is_on_path && !self.trace.is_whole => PATH_IN_FRONTIER,
            _ if node.is_on_path => PATH,
            Some(_) => EXPANDED,
            None if node.is_cut_off => CUT_OFF,
            None => FRONTIER,
        };
        let latest = if number == Some(self.trace.expansions.len()) {
            r#" id="latest""#.repeat(usize::from(!place.is_cut))
        } else {
            String::new()
        };
        let mut text = format!(
            r#"<g{latest} transform="translate({:.1} {top:.1})"><rect width="{board_width}" height="{board_height}" rx="4" {style}/>"#,
            middle - board_width / 2.0
        );
        for (at, tile) in node.board.tiles().iter().enumerate() {
            let (row, col) = node.board.size().row_col(at);
            let x = 2.0 + cell * (col as f64 + 0.5);
            let y = 2.0 + cell * (row as f64 + 0.5);
            text += &match tile {
                0 => format!(
                    r##"<rect x="{}" y="{}" width="9" height="9" rx="2" fill="#889"/>"##,
                    x - 4.5,
                    y - 4.5
                ),
                _ => format!(r#"<text x="{x}" y="{}" font-size="12">{tile}</text>"#, y + 4.0),
            };
        }
        let label = |y: f64, words: &str| {
            format!(r#"<text x="{}" y="{y}" font-size="10">{words}</text>"#, board_width / 2.0)
        };
        text += &label(board_height + 12.0, &self.values(node));
        if let Some(number) = number {
            text += &format!(
                r##"<circle cx="-4" cy="0" r="9.5"/><text x="-4" y="3.5" font-size="10" font-weight="bold" fill="#fff">{number}</text>"##
            );
            if place.is_cut {
                text += &label(board_height + 25.0, "continued");
            }
        }
        if node.distance == Some(0) {
            text += &label(board_height + 25.0, r#"<tspan font-weight="bold">goal</tspan>"#);
        }
        match node.bound {
            Some(bound) => text += &label(-12.0, &format!("bound {}", rounded(bound))),
            None if place.parent.is_none() && node.depth > 0 => {
                text += &label(-12.0, &format!("depth {}", node.depth))
            }
            None => {}
        }
        text + "</g>"
    }

    /// What the search orders a node by, and its true distance.
    fn values(&self, node: &Node) -> String {
        let total = node.estimate.zip(self.trace.total(node)).map(|(estimate, total)| {
            match self.trace.search.algorithm.name() {
                "greedy" => format!("h={}", rounded(estimate)),
                _ => format!(
                    "{}+{}={}",
                    node.depth,
                    rounded(total - f64::from(node.depth)),
                    rounded(total)
                ),
            }
        });
        let distance = node
            .distance
            .map(|distance| format!(r#"<tspan font-weight="bold">({distance})</tspan>"#));
        [total, distance].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn key(&self, top: f64) -> String {
        let has_cut_off = self.trace.nodes.iter().any(|node| node.is_cut_off && !node.is_on_path);
        let boxes = [
            (EXPANDED, "expanded"),
            (FRONTIER, "frontier"),
            (PATH, "on its path"),
            (CUT_OFF, "cut off"),
        ];
        let boxes = boxes.into_iter().take(3 + usize::from(has_cut_off)).map(|(style, name)| {
            (format!(r#"<rect width="22" height="14" rx="3" {style}/>"#), name)
        });
        let lines = [(NEARER, "leads nearer"), (AWAY, "leads away")]
            .map(|(style, name)| (format!(r#"<path d="M0 7h22" {style}/>"#), name));
        let item = |(place, (sample, name)): (usize, (String, &str))| {
            format!(
                r#"<g transform="translate({} 0)">{sample}<text x="27" y="11">{name}</text></g>"#,
                110 * place
            )
        };
        let values = match self.trace.search.algorithm.name() {
            "greedy" => "the estimate h, and in brackets ",
            "astar" | "idastar" => "g+h=f, and in brackets ",
            _ => "",
        };
        format!(
            r#"<g transform="translate({MARGIN} {top:.1})" text-anchor="start" font-size="12">{}<text y="36">Boards are numbered in order of expansion. Under each: {values}the true distance.</text><text y="53">{}</text></g>"#,
            boxes.chain(lines).enumerate().map(item).collect::<String>(),
            legend(self.notation)
        )
    }
}
