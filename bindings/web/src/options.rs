//! The options of a call, and the solver that they ask for.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tilebase::internal::Solvers;
use tilebase::report::Unreachable;
use tilebase::table::TableId;
use tilebase::text::Notation;
use tilebase::{Board, Method, MethodSettings, Size, SolveError, Solver};

use crate::failure::{Failure, Page};
use crate::host::{self, TABLES};
use crate::parse_puzzle;

/// Up to here a table takes 2 MB at most, so nobody need be asked.
const CELLS_WITH_SMALL_TABLE: usize = 10;

/// The types in `module/` describe them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Options {
    goal: Option<String>,
    pub size: Option<Size>,
    timeout: Option<f64>,
    tables: Option<bool>,
    notation: Option<String>,
    pub any_length: bool,
    effort: Option<u32>,
    #[cfg(feature = "full")]
    pub reversed: bool,
    /// The module makes a range of a single number.
    depth: Option<(u32, u32)>,
    pub blank_home: bool,
    pub seed: u64,
}

/// A board, and the solver for it.
pub struct Puzzle {
    pub board: Board,
    pub solver: Solver,
    pub options: Rc<Options>,
}

impl Options {
    pub fn read(json: &str) -> Result<Options, Failure> {
        serde_json::from_str(json).map_err(|error| {
            // The place in our own JSON means nothing to the caller.
            let message = error.to_string();
            Failure::of_input(format!(
                "options: {}",
                message.split(" at line ").next().unwrap_or_default()
            ))
        })
    }

    pub fn notation(&self) -> Result<Notation, Failure> {
        self.notation.as_deref().map_or(Ok(Notation::Blank), notation_named)
    }

    pub fn depths(&self) -> Option<RangeInclusive<u32>> {
        self.depth.map(|(low, high)| low..=high)
    }

    #[inline(always)]
    pub fn method(&self) -> Result<Method, Failure> {
        let any_length = self.any_length;
        let effort = self.effort;
        Ok(MethodSettings { any_length, effort, ..MethodSettings::default() }.method()?)
    }

    fn solvers(&self) -> Result<Solvers, Failure> {
        let mut limits = host::limits();
        if let Some(seconds) = self.timeout {
            limits.timeout = Duration::try_from_secs_f64(seconds)
                .map_err(|_| Failure::of_input("the timeout is a number of seconds"))?;
        }
        Ok(Solvers::new(&TABLES, limits, self.goal.as_deref().unwrap_or("last"), self.size)?)
    }

    fn with_allowed_tables(&self, solver: Solver) -> Solver {
        let is_small = solver.goal().size().cells() <= CELLS_WITH_SMALL_TABLE;
        let is_allowed = self.tables != Some(false) && table_bytes(solver.goal()) > 0;
        if is_small || is_allowed { solver } else { solver.tableless() }
    }

    /// The solver for a question with no board in it.
    pub fn solver(&self) -> Result<Solver, Failure> {
        Ok(self.with_allowed_tables(self.solvers()?.usual()?))
    }
}

/// The solver of the last call, and its options. They take far longer to make than to use.
struct Kept {
    /// The JSON of the options.
    text: String,
    /// The size that they fix.
    size: Option<Size>,
    options: Rc<Options>,
    solver: Solver,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

impl Kept {
    /// `None` if the board needs another solver.
    fn puzzle(&self, board: &str, options: &str) -> Option<Puzzle> {
        if self.text != options {
            return None;
        }
        let Ok((board, None)) = parse_puzzle(board, self.size) else { return None };
        if board.size() != self.solver.goal().size() {
            return None;
        }
        Some(Puzzle { board, solver: self.solver.clone(), options: self.options.clone() })
    }
}

impl Puzzle {
    pub fn read(board: &str, options: &str) -> Result<Puzzle, Failure> {
        match KEPT.with_borrow(|kept| kept.as_ref()?.puzzle(board, options)) {
            Some(puzzle) => Ok(puzzle),
            None => Puzzle::with_new_solver(board, options),
        }
    }

    fn with_new_solver(board: &str, text: &str) -> Result<Puzzle, Failure> {
        let options = Rc::new(Options::read(text)?);
        let solvers = options.solvers()?;
        let (board, goal) = parse_puzzle(board, solvers.size())?;
        let solver = options.with_allowed_tables(solvers.for_size(board.size(), goal.as_ref())?);
        if goal.is_none() {
            KEPT.set(Some(Kept {
                text: text.into(),
                size: solvers.size(),
                options: options.clone(),
                solver: solver.clone(),
            }));
        }
        Ok(Puzzle { board, solver, options })
    }

    pub fn ask<R>(
        &self,
        question: impl FnOnce(&Solver, &Board) -> Result<R, SolveError>,
    ) -> Result<R, Failure> {
        let Puzzle { board, solver, .. } = self;
        question(solver, board).map_err(|error| match Unreachable::of(board, solver.goal()) {
            Some(why) => Failure::of_unsolvable(why.sentence(board, &Page)),
            None => error.into(),
        })
    }
}

pub fn notation_named(name: &str) -> Result<Notation, Failure> {
    let found = Notation::ALL.into_iter().find(|notation| notation.name() == name);
    found.ok_or_else(|| Failure::of_input("the notation is blank, tile or numbers"))
}

/// The bytes of the pattern tables that a proof may build. Twelve cells do without their full table,
/// which takes 240 MB, and 5x5 has tables only on request.
pub fn table_bytes(goal: &Board) -> usize {
    match goal.size().cells() {
        13..=20 => TableId::for_goal(goal, false).into_iter().map(TableId::bytes).sum(),
        _ => 0,
    }
}
