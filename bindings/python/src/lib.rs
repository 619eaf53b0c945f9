//! The library as a Python module. It converts values and errors; the answers are the library's.

mod arguments;
mod arrays;
mod boards;
mod candidate;
mod commands;
mod errors;
mod function;
mod heuristics;
mod judging;
mod plan;
mod reports;
mod solution;
mod solver;
mod solving;
mod studying;
mod tables;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::commands::{build_tables_command, tilebase_command};
    #[pymodule_export]
    use crate::errors::{GaveUp, Unsolvable};
    #[pymodule_export]
    use crate::function::raise_in_thread;
    #[pymodule_export]
    use crate::reports::{FoundCheck, FoundHints, picture};
    #[pymodule_export]
    use crate::solution::Solution;
    #[pymodule_export]
    use crate::solver::Solver;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
