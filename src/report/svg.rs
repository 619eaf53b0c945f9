//! A solution as a picture. Its only text is our own: numbers, letters and a legend.

use super::drawing::panels;
use super::words::{counted, legend, printable};
use crate::text::Notation;
use crate::{Board, Metric, Move};

/// The most moves in a [`picture`].
pub const MOST_DRAWN_MOVES: usize = 1000;
const CELL: usize = 30;
const MARGIN: usize = 16;
const CAPTION: usize = 22;
const WIDEST: usize = 900;
/// Room for the legend.
const NARROWEST: usize = 480;

/// The boards on the way as an SVG document; `None` for more than [`MOST_DRAWN_MOVES`].
pub fn picture(start: &Board, moves: &[Move], notation: Notation) -> Option<String> {
    picture_in(Metric::Single, start, moves, notation)
}

/// As [`picture`], with a board for each move of a metric.
pub fn picture_in(
    metric: Metric,
    start: &Board,
    steps: &[Move],
    notation: Notation,
) -> Option<String> {
    let length = metric.length(steps);
    if length > MOST_DRAWN_MOVES {
        return None;
    }
    let size = start.size();
    let board_width = size.cols() * CELL + 4;
    let board_height = size.rows() * CELL + 4;
    let across = board_width + MARGIN;
    let down = board_height + CAPTION + MARGIN;
    let abreast = ((WIDEST - MARGIN) / across).clamp(1, length + 1);
    let width = (MARGIN + abreast * across).max(NARROWEST);
    let height = MARGIN + (length + 1).div_ceil(abreast) * down + MARGIN;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle">"#
        ),
        format!("<title>{start} solved in {}</title>", counted(length, "move")),
        format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##),
    ];
    for (index, panel) in panels(start, steps, notation, metric).enumerate() {
        let x = MARGIN + index % abreast * across;
        let y = MARGIN + index / abreast * down + CAPTION;
        lines.push(format!(
            r#"<g transform="translate({x} {y})"><text x="{}" y="-7">{}</text>"#,
            board_width / 2,
            panel.caption
        ));
        lines.push(format!(
            r##"<rect width="{board_width}" height="{board_height}" rx="5" fill="#55606e"/>"##
        ));
        for (cell, &tile) in panel.board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0)
        {
            let (row, col) = size.row_col(cell);
            let x = 3 + col * CELL;
            let y = 3 + row * CELL;
            let side = CELL - 2;
            let (fill, weight) = if panel.moved == Some(tile) {
                ("#ffb627", r#" font-weight="bold" text-decoration="underline""#)
            } else {
                ("#f1f3f6", "")
            };
            lines.push(format!(
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="3" fill="{fill}"/><text x="{}" y="{}"{weight}>{tile}</text>"#,
                x + side / 2,
                y + side / 2 + 5
            ));
        }
        lines.push("</g>".into());
    }
    lines.push(format!(r##"<text x="{MARGIN}" y="{}" text-anchor="start" font-size="12" fill="#55606e">{}</text>"##, height - MARGIN + 2, legend(notation)));
    Some(lines.join("\n") + "\n</svg>\n")
}

/// Somebody's text, as the contents of an element.
pub(super) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
