//! A search that the page steps through.

use serde_json::json;
use tilebase::MethodSettings;
use tilebase::search::Trace;
use tilebase::text::Notation;
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, answer};
use crate::options::Puzzle;

/// With more, the tree is too large to follow.
const EXPANSIONS: usize = 60;

#[wasm_bindgen]
pub struct TracedSearch(Trace);

#[wasm_bindgen]
impl TracedSearch {
    /// The path is marked only if the whole search ends within the options' timeout.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, algorithm: &str, options: &str) -> Result<TracedSearch, Failure> {
        let settings = MethodSettings {
            algorithm: Some(algorithm.into()),
            trace: Some(EXPANSIONS),
            ..MethodSettings::default()
        };
        let method = settings.method()?;
        let trace = Puzzle::read(board, options)?.ask(|solver, board| {
            let path = solver.solve_by(board, &method).ok().map(|solved| solved.path);
            solver.trace_by(board, &method, settings.trace, path.as_ref())
        })?;
        Ok(TracedSearch(trace.expect("the settings have a search and a trace")))
    }

    pub fn summary(&self) -> Answer {
        answer(&json!({ "rows": self.0.rows(Notation::Blank), "isWhole": self.0.is_whole }))
    }

    /// The tree after some expansions, as SVG.
    pub fn picture(&self, shown: usize) -> String {
        self.0.first(shown).picture(Notation::Blank).unwrap_or_default()
    }
}
