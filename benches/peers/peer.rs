//! Calls into slidy. Its goal is `last`, and it names sizes width first.

use std::io::Write;

use slidy::puzzle::puzzle::Puzzle;
use slidy::puzzle::size::Size;
use slidy::solver::Solver3x3Stm;
use slidy::solver::solver::Solver;

pub fn puzzle(tiles: impl IntoIterator<Item = u8>) -> Puzzle {
    let tiles: Vec<u64> = tiles.into_iter().map(u64::from).collect();
    let side = tiles.len().isqrt() as u64;
    Puzzle::with_pieces(tiles, Size::new(side, side).unwrap()).unwrap()
}

/// What a user of slidy would write to solve a file of 3x3 boards.
pub fn line_loop() {
    let (solver, mut out) =
        (Solver3x3Stm::default(), std::io::BufWriter::new(std::io::stdout().lock()));
    for line in std::io::stdin().lines() {
        let board =
            puzzle(line.unwrap().bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0'));
        writeln!(out, "{}", solver.solve(&board).unwrap()).unwrap();
    }
}
