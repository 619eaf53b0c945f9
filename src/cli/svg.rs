//! A solution as a picture. Its only text is our own: numbers, letters and a legend.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::chart::counted;
use super::draw::frames;
use super::wording::legend;
use crate::text::Notation;
use crate::{Board, Move};

const MOST_MOVES: usize = 1000;
const CELL: usize = 30;
const MARGIN: usize = 16;
const CAPTION: usize = 22;
const WIDEST: usize = 900;
/// Room for the legend.
const NARROWEST: usize = 480;

/// Refuses to replace a file that is not a picture, which is most likely an input.
pub(super) fn check_target(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)
            .and_then(|file| file.take(4096).read_to_end(&mut start))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let is_picture = start.is_empty() || String::from_utf8_lossy(&start).contains("<svg");
    ensure!(
        is_picture,
        "{} exists and is not an SVG picture; give --svg another name, or remove the file",
        path.display()
    );
    Ok(())
}

pub(super) fn save(path: &Path, start: &Board, moves: &[Move], notation: Notation) -> Result<()> {
    ensure!(
        moves.len() <= MOST_MOVES,
        "--svg draws at most {MOST_MOVES} moves, and this path has {}; use an optimal --algorithm",
        moves.len()
    );
    std::fs::write(path, picture(start, moves, notation))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn picture(start: &Board, moves: &[Move], notation: Notation) -> String {
    let size = start.size();
    let (board_width, board_height) = (size.cols() * CELL + 4, size.rows() * CELL + 4);
    let (across, down) = (board_width + MARGIN, board_height + CAPTION + MARGIN);
    let abreast = ((WIDEST - MARGIN) / across).clamp(1, moves.len() + 1);
    let width = (MARGIN + abreast * across).max(NARROWEST);
    let height = MARGIN + (moves.len() + 1).div_ceil(abreast) * down + MARGIN;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle">"#
        ),
        format!("<title>{start} solved in {}</title>", counted(moves.len(), "move")),
        format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##),
    ];
    for (index, frame) in frames(start, moves, notation).enumerate() {
        let (x, y) = (MARGIN + index % abreast * across, MARGIN + index / abreast * down + CAPTION);
        lines.push(format!(
            r#"<g transform="translate({x} {y})"><text x="{}" y="-7">{}</text>"#,
            board_width / 2,
            frame.caption
        ));
        lines.push(format!(
            r##"<rect width="{board_width}" height="{board_height}" rx="5" fill="#55606e"/>"##
        ));
        for (cell, &tile) in frame.board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0)
        {
            let (row, col) = size.row_col(cell);
            let (x, y, side) = (3 + col * CELL, 3 + row * CELL, CELL - 2);
            let (fill, weight) = if frame.moved == Some(tile) {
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
    lines.join("\n") + "\n</svg>\n"
}
