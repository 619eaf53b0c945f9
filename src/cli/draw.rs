//! Boards as text, side by side.

use anstyle::{AnsiColor, Style};

use crate::text::Notation;
use crate::{Board, Move};

const MOVED: Style = AnsiColor::Yellow.on_default().bold();
const GUTTER: &str = "  ";

/// A board in a picture.
pub(super) struct Frame {
    pub(super) board: Board,
    pub(super) caption: String,
    /// The tile that has just moved.
    pub(super) moved: Option<u8>,
}

/// The start, and the board after each move.
pub(super) fn frames(
    start: &Board,
    moves: &[Move],
    notation: Notation,
) -> impl Iterator<Item = Frame> {
    let first = Frame { board: start.clone(), caption: "start".into(), moved: None };
    let later = moves.iter().zip(1..).scan(start.clone(), move |board, (&step, number)| {
        let caption = format!("{number}: {}", notation.write(board, &[step]));
        let moved = board.slide(step);
        Some(Frame { board: board.clone(), caption, moved })
    });
    std::iter::once(first).chain(later)
}

/// `None` if standard output is not a terminal.
pub(super) fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|size| size.0.0.into())
}

/// How standard output can be drawn on.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    width: usize,
    colour: bool,
}

impl Canvas {
    pub(super) fn of_stdout() -> Canvas {
        let columns = || std::env::var("COLUMNS").ok()?.parse().ok();

        let colour =
            anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        Canvas { width: terminal_width().or_else(columns).unwrap_or(80), colour }
    }

    /// Draws frames of one size, as many to a row as fit. The moved tile is in brackets.
    pub(super) fn draw(self, frames: impl IntoIterator<Item = Frame>, out: &mut Vec<u8>) {
        let mut frames = frames.into_iter().peekable();
        let Some(size) = frames.peek().map(|frame| frame.board.size()) else { return };
        let digits = (size.cells() - 1).ilog10() as usize + 1;
        let border = format!("+{}+", "-".repeat(size.cols() * (digits + 2)));
        let abreast = ((self.width + GUTTER.len()) / (border.len() + GUTTER.len())).max(1);
        while frames.peek().is_some() {
            let band: Vec<_> = frames.by_ref().take(abreast).collect();
            let mut line = |part: &dyn Fn(&Frame) -> String| {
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
            line(&|frame| format!("{:^1$}", frame.caption, border.len()));
            line(&|_| border.clone());
            for row in 0..size.rows() {
                line(&|frame| {
                    let tiles = frame.board.tiles()[row * size.cols()..][..size.cols()].iter();
                    format!(
                        "|{}|",
                        tiles.map(|&tile| self.cell(tile, digits, frame.moved)).collect::<String>()
                    )
                });
            }
            line(&|_| border.clone());
        }
    }

    fn cell(self, tile: u8, digits: usize, moved: Option<u8>) -> String {
        let style = if self.colour { MOVED } else { Style::new() };
        match tile {
            0 => format!(" {:>digits$} ", "."),
            _ if moved == Some(tile) => format!("{style}[{tile:>digits$}]{style:#}"),
            _ => format!(" {tile:>digits$} "),
        }
    }
}
