//! A game that deals a puzzle and gives hints, with no files and none of the command line:
//!
//!     cargo run --example game_hints --no-default-features

use tilebase::{Goal, Pool, Size, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = Solver::in_memory(&Goal::Last.board(Size::EIGHT_PUZZLE)?);
    let level = 3;
    let mut board = solver.sample(&Pool::Depths(8..=8), 1, level)?.remove(0);

    // The player takes every hint. None is best once the board is solved.
    while let Some(hint) = solver.hints(&board)?.into_iter().find(|hint| hint.best) {
        println!("{board}   slide tile {}, then {} to go", hint.tile, hint.distance);
        board.slide(hint.step);
    }
    println!("{board}   solved");
    Ok(())
}
