//! Sentences that several commands print.

use std::sync::LazyLock;

use super::chart::counted;
use crate::search::{GaveUp, Limit};
use crate::text::Notation;
use crate::{Board, Solver, Tablebase, Unsolvable};

pub(super) fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "U, D, L and R mean that the blank moves up, down, left or right.",
        Notation::Tile => "U, D, L and R mean that a tile moves up, down, left or right.",
        Notation::Numbers => "Each number is the tile that slides into the blank.",
    }
}

pub(super) fn advice(gave_up: &GaveUp) -> String {
    let option = if gave_up.limit == Limit::Time { "--timeout" } else { "--memory" };
    format!("{gave_up}; {option} raises the limit")
}

/// Why a board is unsolvable, and the ways out. It writes no table, and builds only tiny ones.
pub(super) fn explanation(board: &Board, why: &Unsolvable) -> String {
    static IN_MEMORY: LazyLock<Tablebase> = LazyLock::new(Tablebase::in_memory);
    let mut text = format!(
        "This board is unsolvable. {why}\nSwapping tiles {} and {} makes it solvable: {}",
        why.swap.0, why.swap.1, why.swapped
    );
    for goal in &why.reaches {
        let small = goal.board(board.size()).ok().filter(|goal| goal.size().cells() <= 9);
        let distance = small.and_then(|goal| Solver::new(&IN_MEMORY, &goal).distance(board).ok());
        let length =
            distance.map_or(String::new(), |distance| format!(" in {}", counted(distance, "move")));
        text += &format!("\nAs it is, it reaches --goal {goal}{length}.");
    }
    text
}
