//! Boards as text, side by side.

use crate::text::Notation;
use crate::{Board, Metric, Move};

/// The ANSI codes that turn bold yellow on and off.
const MOVED: (&str, &str) = ("\x1b[1m\x1b[33m", "\x1b[0m");
const GUTTER: &str = "  ";

/// A board in a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Panel {
    /// The board.
    pub board: Board,
    /// The words above it.
    pub caption: String,
    /// The tile that has just moved.
    pub moved: Option<u8>,
}

impl Panel {
    /// A board on which nothing has moved.
    pub fn new(board: &Board, caption: &str) -> Panel {
        Panel { board: board.clone(), caption: caption.into(), moved: None }
    }
}

/// The start, and the board after each move.
pub fn panels(
    start: &Board,
    steps: &[Move],
    notation: Notation,
    metric: Metric,
) -> impl Iterator<Item = Panel> {
    let first = Panel::new(start, "start");
    let later = metric.moves(steps).zip(1..).scan(start.clone(), move |board, (run, number)| {
        let caption = format!("{number}: {}", notation.write_runs(board, run, metric));
        let moved = run.iter().fold(None, |_, &step| board.slide(step));
        Some(Panel { board: board.clone(), caption, moved })
    });
    std::iter::once(first).chain(later)
}

/// The room for drawing in.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    width: usize,
    colour: bool,
}

impl Canvas {
    /// So many characters wide, with or without a terminal's colours.
    pub fn new(width: usize, colour: bool) -> Canvas {
        Canvas { width, colour }
    }

    /// Draws panels of one size, as many to a row as fit. The moved tile is in brackets.
    pub fn draw(self, panels: impl IntoIterator<Item = Panel>, out: &mut Vec<u8>) {
        let mut panels = panels.into_iter().peekable();
        let Some(size) = panels.peek().map(|panel| panel.board.size()) else { return };
        let digits = (size.cells() - 1).ilog10() as usize + 1;
        let border = format!("+{}+", "-".repeat(size.cols() * (digits + 2)));
        let abreast = ((self.width + GUTTER.len()) / (border.len() + GUTTER.len())).max(1);
        while panels.peek().is_some() {
            let band: Vec<_> = panels.by_ref().take(abreast).collect();
            let mut line = |part: &dyn Fn(&Panel) -> String| {
                out.extend(
                    band.iter()
                        .map(part)
                        .collect::<Vec<_>>()
                        .join(GUTTER)
                        .trim_end()
                        .bytes()
                        .chain(*b"\n"),
                );
            };
            line(&|panel| format!("{:^1$}", panel.caption, border.len()));
            line(&|_| border.clone());
            for row in 0..size.rows() {
                line(&|panel| {
                    let tiles = panel.board.tiles()[row * size.cols()..][..size.cols()].iter();
                    format!(
                        "|{}|",
                        tiles.map(|&tile| self.cell(tile, digits, panel.moved)).collect::<String>()
                    )
                });
            }
            line(&|_| border.clone());
        }
    }

    fn cell(self, tile: u8, digits: usize, moved: Option<u8>) -> String {
        let (on, off) = if self.colour { MOVED } else { ("", "") };
        match tile {
            0 => format!(" {:>digits$} ", "."),
            _ if moved == Some(tile) => format!("{on}[{tile:>digits$}]{off}"),
            _ => format!(" {tile:>digits$} "),
        }
    }
}
