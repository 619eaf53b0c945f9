//! The page's game: moves, undo, and a view of it to draw.

use serde_json::{Value, json};
use tilebase::internal::words::legend;
use tilebase::report::Unreachable;
use tilebase::text::Notation;
use tilebase::{Board, Goal, Move, Path, Solver};
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, answer};
use crate::history::{History, Position, Solution};
use crate::options::{Options, Puzzle, notation_named, table_bytes};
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
        let Puzzle { board, solver, .. } = Puzzle::read(board, options)?;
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
        let board = &self.history.now().board;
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
        answer(&json!({
            "board": board,
            "rows": rows(board),
            "made": made.collect::<Vec<_>>(),
            "movable": movable.collect::<Vec<_>>(),
            "unsolvable": unsolvable,
            "solution": best_from(self.history.now()),
        }))
    }

    pub fn best_from_start(&self) -> Answer {
        answer(&best_from(&self.history.positions()[0]))
    }

    /// Some moves of the blank from position `from`, as a player sees them.
    pub fn route(&self, from: usize, moves: &str, notation: &str) -> Answer {
        let notation = notation_named(notation)?;
        let path = moves.parse::<Path>()?;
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
        let steps = steps_to(&self.history.now().board, tile);
        for &step in &steps {
            self.history.slide(step);
            let board = self.history.now().board.clone();
            if let Some(solution) = quick_solution(&self.solver, &board) {
                self.history.add_solution(&board, &solution);
            }
        }
        steps.len()
    }

    /// All that is known of the positions so far, as text for [`Game::replay`].
    pub fn known(&self) -> Answer {
        answer(&self.history.known())
    }

    /// Slides the tiles of a stored game again, and solves nothing.
    pub fn replay(&mut self, tiles: &[u8], known: &str) -> Result<(), Failure> {
        for &tile in tiles {
            for step in steps_to(&self.history.now().board, tile) {
                self.history.slide(step);
            }
        }
        self.history.recall(serde_json::from_str(known).map_err(Failure::of_input)?);
        Ok(())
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

/// The rows of the goal that some options name.
#[wasm_bindgen]
pub fn goal_rows(options: &str) -> Answer {
    answer(&rows(Options::read(options)?.solver()?.goal()))
}

/// The best path that is known, with its lower bound.
fn best_from(position: &Position) -> Option<Value> {
    let Solution { path, lower_bound } = position.solution.as_ref()?;
    let moves = Notation::Blank.write(&position.board, path);
    Some(json!({ "length": path.len(), "lowerBound": lower_bound, "moves": moves }))
}

/// The blank's moves that slide a tile; none if it is not in line with the blank.
fn steps_to(board: &Board, tile: u8) -> Vec<Move> {
    for step in Move::ALL {
        if let Some(between) = tiles_towards(board, step).position(|own| own == tile) {
            return vec![step; between + 1];
        }
    }
    Vec::new()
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
