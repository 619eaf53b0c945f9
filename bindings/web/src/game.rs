//! The page's game: moves, undo, and a view of it to draw.

use serde_json::{Value, json};
use tilebase::report::Unreachable;
use tilebase::report::words::legend;
use tilebase::text::Notation;
use tilebase::{Board, Goal, Move, Path, Solver};
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, answer};
use crate::history::{History, Position, Solution};
use crate::options::{Puzzle, notation_named, table_bytes};
use crate::rows;

/// Up to here a table takes a few milliseconds to build, so the page's own thread may do it.
const INSTANT_CELLS: usize = 9;
/// Past this, a proof for a random board takes hours.
const PROVABLE_CELLS: usize = 20;
/// On a larger board, the deepest shuffle that is quickly proved without tables.
const DEEPEST_SEARCHED_SHUFFLE: u32 = 40;

#[wasm_bindgen]
pub struct Game {
    /// It builds no table that takes long.
    solver: Solver,
    history: History,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, options: &str) -> Result<Game, Failure> {
        let Puzzle { board, solver } = Puzzle::read(board, options)?;
        let is_instant = board.size().cells() <= INSTANT_CELLS;
        let solver = if is_instant { solver } else { solver.tableless() };
        let solution = quick_solution(&solver, &board);
        Ok(Game { solver, history: History::new(Position { board, solution }) })
    }

    /// What stays the same for the whole game.
    pub fn rules(&self) -> Answer {
        let goal = self.solver.goal();
        let deepest = self.solver.stats().map_or(DEEPEST_SEARCHED_SHUFFLE, |stats| stats.max_depth);
        answer(&json!({
            "start": self.history.positions()[0].board,
            "size": goal.size(),
            "goal": goal,
            "goalRows": rows(goal),
            "goalName": Goal::named(goal),
            "isInstant": self.solver.has_full_table(),
            "isProvable": goal.size().cells() <= PROVABLE_CELLS,
            "tableBytes": table_bytes(goal),
            "deepestShuffle": deepest,
        }))
    }

    /// The game as it stands.
    pub fn view(&self) -> Answer {
        let Position { board, solution } = self.history.now();
        let made = self.history.slides().iter().enumerate().map(|(index, slide)| {
            let direction = slide.step.opposite().name();
            json!({ "tile": slide.tile, "direction": direction, "quality": self.history.quality(index) })
        });
        let movable = Move::ALL.into_iter().flat_map(|step| {
            let direction = step.opposite().name();
            tiles_towards(board, step)
                .map(move |tile| json!({ "tile": tile, "direction": direction }))
        });
        let unsolvable = Unreachable::of(board, self.solver.goal()).map(|why| {
            json!({ "reason": why.reason, "swap": why.swap, "swapped": why.swapped, "reaches": why.reaches })
        });
        let bounds = solution.as_ref().map(|solution| {
            let moves = Notation::Blank.write(board, &solution.path);
            json!({ "length": solution.path.len(), "lowerBound": solution.lower_bound, "moves": moves })
        });
        answer(&json!({
            "board": board,
            "rows": rows(board),
            "made": made.collect::<Vec<_>>(),
            "movable": movable.collect::<Vec<_>>(),
            "unsolvable": unsolvable,
            "solution": bounds,
        }))
    }

    /// Some moves of the blank from position `from`, as a player sees them.
    pub fn route(&self, from: usize, moves: &str, notation: &str) -> Answer {
        let (notation, path) = (notation_named(notation)?, moves.parse::<Path>()?);
        let Some(Position { board, solution: Some(best) }) = self.history.positions().get(from)
        else {
            return answer(&());
        };
        answer(&json!({
            "board": board,
            "slides": slides(board, &path).collect::<Vec<_>>(),
            "text": notation.write(board, &path),
            "legend": legend(notation),
            "lowerBound": best.lower_bound,
        }))
    }

    /// The board at each position whose distance is not proved yet, and null for the others.
    pub fn unproved(&self) -> Answer {
        let positions = self.history.positions().iter();
        let open = positions.map(|at| {
            at.solution.as_ref().filter(|solution| !solution.is_shortest()).map(|_| &at.board)
        });
        answer(&open.collect::<Vec<_>>())
    }

    /// Slides a tile, with those between it and the blank. Returns the number of moves.
    pub fn slide(&mut self, tile: u8) -> usize {
        let board = self.history.now().board.clone();
        let reach =
            |step| Some((step, tiles_towards(&board, step).position(|own| own == tile)? + 1));
        let Some((step, count)) = Move::ALL.into_iter().find_map(reach) else { return 0 };
        for _ in 0..count {
            self.history.slide(step);
            let board = self.history.now().board.clone();
            quick_solution(&self.solver, &board)
                .inspect(|solution| self.history.add_solution(&board, solution));
        }
        count
    }

    pub fn undo(&mut self) {
        self.history.undo();
    }

    /// Takes in a worker's solution for one of the game's boards.
    pub fn add_solution(
        &mut self,
        board: &str,
        moves: &str,
        lower_bound: usize,
    ) -> Result<(), Failure> {
        let solution = Solution { path: moves.parse::<Path>()?.to_vec(), lower_bound };
        self.history.add_solution(&board.parse()?, &solution);
        Ok(())
    }

    /// The board with two tiles exchanged, either of which may be the blank.
    pub fn swapped(&self, first: u8, second: u8) -> Result<String, Failure> {
        let board = &self.history.now().board;
        let mut tiles = board.tiles().to_vec();
        if let (Some(first), Some(second)) = (board.cell_of(first), board.cell_of(second)) {
            tiles.swap(first, second);
        }
        Ok(Board::new(board.size(), &tiles).map_err(Failure::of_input)?.to_string())
    }
}

/// A lookup, or else the path that needs no search.
fn quick_solution(solver: &Solver, board: &Board) -> Option<Solution> {
    let short = solver.short_path(board, 0).ok()?;
    Some(Solution { path: short.path.to_vec(), lower_bound: short.lower_bound as usize })
}

/// The tiles that the blank meets as it keeps going one way.
fn tiles_towards(board: &Board, step: Move) -> impl Iterator<Item = u8> + use<> {
    let mut board = board.clone();
    std::iter::from_fn(move || board.slide(step))
}

/// Each move of a path as a player sees it: a tile, and the way that it goes.
fn slides(board: &Board, path: &[Move]) -> impl Iterator<Item = Value> {
    path.iter().scan(board.clone(), |board, &step| {
        Some(json!({ "tile": board.slide(step)?, "direction": step.opposite().name() }))
    })
}
