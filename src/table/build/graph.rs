//! The small graph that the BFS walks, with a bitset of ranks at each node.
//!
//! A *group* is one block of half ranks, for one set of occupied cells and one parity of the
//! permutation. It has a bitset for each region that the blank can be in. In a full table the
//! blank's cell fixes the parity, so a set has groups of one parity only.

use super::shuffle::{Rotation, Shuffles};
use crate::puzzle::{Metric, Move};
use crate::table::TableId;
use crate::table::cells::{Cells, members, place_in};
use crate::table::regions::{self, Regions};

/// A set of cells that the table's tiles can occupy.
pub(super) struct Set {
    pub(super) cells: Cells,
    /// The parity of its distance from the goal, which every move flips.
    pub(super) colour: usize,
    pub(super) regions: Vec<Region>,
}

pub(super) struct Region {
    cells: Cells,
    pub(super) edges: Vec<Edge>,
}

/// A tile slides into the region, and the blank takes its place.
pub(super) struct Edge {
    pub(super) step: Move,
    set: u32,
    pub(super) region: u8,
    rotation: Rotation,
}

pub(super) struct Graph {
    pub(super) id: TableId,
    /// In numerical order of their free cells: for a full table, in order of the blank's cell.
    pub(super) sets: Vec<Set>,
    pub(super) regions: &'static Regions,
    pub(super) shuffles: Shuffles,
    parities: usize,
    /// How many bits the search records for each entry.
    pub(super) planes: usize,
}

/// Where a group lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) set: usize,
    parity: usize,
    block: usize,
}

impl Graph {
    pub(super) fn new(id: TableId) -> Graph {
        let colour = |cells| members(cells).map(|cell| id.size.steps(cell, 0)).sum::<usize>();
        let new_set = |cells: Cells| {
            let regions = regions::regions(id.size, cells);
            Set {
                cells,
                colour: (colour(cells) + colour(id.pattern)) % 2,
                regions: regions.map(|cells| Region { cells, edges: Vec::new() }).collect(),
            }
        };
        let (parities, planes) = match id.metric {
            Metric::Multi => (1, 8),
            Metric::Single if id.is_full() => (1, 6),
            Metric::Single => (2, 1),
        };
        let mut graph = Graph {
            id,
            sets: regions::sets(id.size, id.tiles()).map(new_set).collect(),
            regions: Regions::of(id.size, id.tiles()),
            shuffles: Shuffles::new(id.tiles()),
            parities,
            planes,
        };
        for set in 0..graph.sets.len() {
            for region in 0..graph.sets[set].regions.len() {
                let edges =
                    graph.edges(graph.sets[set].cells, graph.sets[set].regions[region].cells);
                for edge in edges.iter() {
                    graph.shuffles.prepare(edge.rotation);
                }
                graph.sets[set].regions[region].edges = edges;
            }
        }
        graph
    }

    fn edges(&self, cells: Cells, region: Cells) -> Vec<Edge> {
        let edge = |blank: usize, step| {
            let tile = self.id.size.neighbour(blank, step).filter(|cell| cells >> cell & 1 == 1)?;
            let after = cells ^ 1 << tile ^ 1 << blank;
            let (set, region) = self.locate(after, tile);
            let rotation = Rotation::new(place_in(cells, tile), place_in(after, blank));
            Some(Edge { step, set: set as u32, region: region as u8, rotation })
        };
        members(region)
            .flat_map(|blank| Move::ALL.map(|step| edge(blank, step)))
            .flatten()
            .collect()
    }

    /// The index of a set, and of its region that holds `blank`.
    fn locate(&self, cells: Cells, blank: usize) -> (usize, usize) {
        let set = self.regions.numbers.of(cells) as usize;
        (set, self.regions.sets[set].place_of(blank) as usize)
    }

    /// The group and region whose first bit is the goal.
    pub(super) fn goal(&self) -> (usize, usize) {
        let (set, region) = self.locate(self.id.pattern, self.id.blank.into());
        (set * self.groups_per_set(), region)
    }

    pub(super) fn groups_per_set(&self) -> usize {
        self.parities * self.shuffles.blocks
    }

    pub(super) fn groups(&self) -> usize {
        self.sets.len() * self.groups_per_set()
    }

    /// The words of one block for every region of every group.
    pub(super) fn words(&self) -> usize {
        self.regions.count * self.groups_per_set() * self.shuffles.block_words
    }

    pub(super) fn place(&self, group: usize) -> Place {
        let rest = group / self.shuffles.blocks;
        let block = group % self.shuffles.blocks;
        Place { set: rest / self.parities, parity: rest % self.parities, block }
    }

    /// The group that an edge leads to, and the rotation inside it.
    #[inline]
    pub(super) fn follow(&self, from: Place, edge: &Edge) -> (usize, Rotation) {
        let parity = (from.parity + edge.rotation.passes()) & (self.parities - 1);
        let (block, inner) = self.shuffles.image(edge.rotation, from.block);
        ((edge.set as usize * self.parities + parity) * self.shuffles.blocks + block, inner)
    }
}
