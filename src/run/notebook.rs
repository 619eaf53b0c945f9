//! A notebook's code as one text, so that a board in it can be found and written over.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use crate::verify::Text;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

pub(super) fn is_notebook(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "ipynb")
}

/// The code cells of a notebook; `None` if it is none.
pub(super) fn code_of(file: &[u8]) -> Option<Vec<u8>> {
    let notebook: Notebook = serde_json::from_slice(file).ok()?;
    let mut cells = Vec::new();
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        cells.push(match cell.source {
            Source::Whole(text) => text,
            Source::Lines(lines) => lines.concat(),
        });
    }
    Some(cells.join(Text::BETWEEN_CELLS).into_bytes())
}

/// A notebook that has the cells of [`code_of`].
pub(super) fn with_code(code: &[u8]) -> Vec<u8> {
    let cell = |source: &str| json!({"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": null});
    let cells: Vec<_> =
        String::from_utf8_lossy(code).split(Text::BETWEEN_CELLS).map(cell).collect();
    json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
        .to_string()
        .into_bytes()
}
