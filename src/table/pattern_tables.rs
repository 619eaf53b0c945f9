//! Loading the pattern tables of one goal, and repairing them.

use std::sync::{Arc, OnceLock};

use super::estimate::Patterns;
use super::file::Damaged;
use super::memory::Unavailable;
use super::partition;
use super::pattern::Layout;
use super::tablebase::Tablebase;
use crate::puzzle::{Board, Size};

/// The pattern tables of one goal, loaded when first used.
#[derive(Clone)]
pub(crate) struct PatternTables {
    base: Tablebase,
    goal: Board,
    layout: OnceLock<Arc<Layout>>,
}

impl PatternTables {
    /// `None` if the goal's size has none.
    pub(crate) fn new(base: &Tablebase, goal: &Board) -> Option<PatternTables> {
        let tables =
            PatternTables { base: base.clone(), goal: goal.clone(), layout: OnceLock::new() };
        partition::has_patterns(goal.size()).then_some(tables)
    }

    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Arc::new(Layout::new(&self.base, &self.goal)))
    }

    /// Whether they can be read without being built.
    pub(crate) fn exist(&self) -> bool {
        self.layout().patterns.iter().all(|pattern| self.base.has(pattern.slot.id))
    }

    /// Whether an earlier release was asked to build such tables.
    pub(crate) fn were_requested(&self) -> bool {
        self.base.has_outdated(self.layout().patterns[0].slot.id)
    }

    /// Whether the 7-8 set could be built in their place.
    pub(crate) fn can_be_larger(&self) -> bool {
        self.goal.size() == Size::FIFTEEN_PUZZLE && !self.layout().is_large
    }

    /// Runs `query`, and runs it again if a table had to be repaired.
    pub(crate) fn read<R>(
        &self,
        mut query: impl FnMut(&Patterns<'_>) -> Result<R, Damaged>,
    ) -> Result<R, Unavailable> {
        let layout = self.layout();
        loop {
            let loaded = layout.patterns.iter().map(|pattern| pattern.load(&self.base));
            match query(&Patterns::new(layout, &loaded.collect::<Result<Vec<_>, _>>()?)) {
                Ok(answer) => return Ok(answer),
                Err(damaged) => self.base.repair(damaged)?,
            }
        }
    }
}
