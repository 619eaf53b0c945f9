//! The generator: one reverse BFS from the goal, over whole blocks of ranks at a time.
//!
//! A position is the set of cells that the table's tiles occupy, the region of free cells that
//! holds the blank, and the Lehmer rank of the tiles' order. Only moves of those tiles count. A
//! full table is the case in which every tile is followed, so that each region is a single cell.

mod bfs;
mod encode;
mod graph;
mod multi;
mod shuffle;
#[cfg(test)]
mod tests;

use super::file::Table;
use super::id::TableId;
use super::memory::{Buffer, Unavailable};
use crate::control::Stop;
use crate::parallel::{self, Jobs};

/// A smaller table is built in less time than it takes to start threads for each level.
const PARALLEL_BYTES: usize = 4 << 20;

/// Builds a table in memory. `progress` is told how many placements have been reached.
pub(super) fn build(
    id: TableId,
    jobs: Jobs,
    stop: &Stop,
    progress: &dyn Fn(u64),
) -> Result<Table, Unavailable> {
    let threads = if id.bytes() < PARALLEL_BYTES { 1 } else { parallel::threads(jobs) };
    let graph = graph::Graph::new(id);
    let mut planes = Buffer::zeroed(size_of::<u64>() * graph.words() * graph.planes)?;
    let planes = bytemuck::cast_slice_mut(&mut planes);
    let depths = bfs::search(&graph, planes, threads, stop, progress)?;
    Ok(Table::assemble(id, depths, threads, |entries| {
        encode::write(&graph, planes, entries, threads)
    })?)
}
