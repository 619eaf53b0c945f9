//! How each search's work grows with the depth: the table that textbooks print.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::compare::{Averages, MethodRow};
use super::rows::Real;
use super::words::{counted, duration, grouped, table};
use crate::advice::{Face, Setting};
use crate::parallel::{self, lock};
use crate::search::Search;
use crate::{Board, Comparison, Order, SolveError, Solver};

/// At one depth, a search that has given up so often is not tried on the other boards.
const MOST_FAILURES: u32 = 3;

/// The searches' means at each depth.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Growth {
    /// A row for each depth and search, by depth.
    pub rows: Vec<MethodRow>,
}

/// Another thread may have started a search that had failed enough by its turn. That one is left out.
fn add_wanted(averages: &mut Averages, mut comparison: Comparison) {
    let wanted = averages.with_fewer_failures(MOST_FAILURES);
    let is_wanted = |search: &Search| wanted.contains(search);
    comparison.trials.retain(|trial| trial.search.as_ref().is_none_or(is_wanted));
    averages.add(&comparison);
}

impl Growth {
    /// Runs searches on boards from [`Solver::sample_each_depth`]. One that gives up is not tried deeper.
    /// `progress` is told how many boards of how many are done.
    pub fn measure(
        solver: &Solver,
        levels: &[(u32, Vec<Board>)],
        searches: &[impl Clone + Into<Search>],
        order: Order,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Growth, SolveError> {
        let mut running: Vec<Search> = searches.iter().cloned().map(Into::into).collect();
        let mut growth = Growth::default();
        let mut done = 0;
        let total = levels.iter().map(|(_, boards)| boards.len()).sum();
        // On larger boards, each search may need all of the memory limit. The caller's function may not
        // expect threads.
        let has_own = running.iter().any(|search| search.own_heuristic.is_some());
        let threads = if solver.goal().size().cells() <= 9 && !has_own {
            parallel::threads(solver.jobs())
        } else {
            1
        };
        for (depth, boards) in levels {
            let averages = Mutex::new(Averages::new(&running));
            let work = |board| {
                let algorithms = lock(&averages).with_fewer_failures(MOST_FAILURES);
                solver.compare(board, &algorithms, order)
            };
            let flow = parallel::map_in_order(threads, boards.iter(), work, |comparison| {
                match comparison {
                    Ok(comparison) => add_wanted(&mut lock(&averages), comparison),
                    Err(error) => return ControlFlow::Break(error),
                }
                done += 1;
                progress(done, total);
                ControlFlow::Continue(())
            });
            if let ControlFlow::Break(error) = flow {
                return Err(error);
            }
            let averages = lock(&averages);
            running = averages.running();
            growth.rows.extend(averages.rows().into_iter().map(|row| {
                let is_known = *depth > 0 && row.gave_up.is_none() && row.generated.0 > 0.0;
                let branching_factor =
                    is_known.then(|| Real(branching_factor(row.generated.0, *depth)));
                MethodRow { depth: Some(*depth), branching_factor, ..row }
            }));
        }
        Ok(growth)
    }

    /// Whether any search gave up.
    pub fn any_gave_up(&self) -> bool {
        self.rows.iter().any(|row| row.gave_up.is_some())
    }

    /// The rows of the searches, without those of the table.
    pub(super) fn searches(&self) -> impl Iterator<Item = &MethodRow> + Clone {
        self.rows.iter().filter(|row| row.algorithm != "table")
    }

    /// An aligned table, and what was given up.
    pub fn text(&self, face: &dyn Face) -> String {
        let cells = |row: &MethodRow| {
            let figures = match row.length {
                None => {
                    ["gave up".into(), String::new(), String::new(), String::new(), String::new()]
                }
                Some(length) => [
                    format!("{:.1}", length),
                    grouped(row.expanded.0.round() as u64),
                    grouped(row.generated.0.round() as u64),
                    row.branching_factor.map_or("-".into(), |factor| format!("{:.2}", factor)),
                    duration(row.seconds.0),
                ],
            };
            [row.depth.unwrap_or(0).to_string(), row.title(), grouped(row.boards.into())]
                .into_iter()
                .chain(figures)
                .collect()
        };
        let header =
            ["depth", "algorithm", "boards", "length", "expanded", "generated", "b*", "time"];
        let note = |row: &MethodRow| {
            let limit = row.gave_up.as_ref()?;
            let setting =
                if limit.starts_with("time") { Setting::Timeout } else { Setting::Memory };
            let advice = face
                .advise(setting.which("raises it"))
                .map(|advice| format!("; {advice}"))
                .unwrap_or_default();
            let title = row.title();
            let tried = counted(row.boards, "board");
            let depth = row.depth?;
            Some(format!(
                "\n{title} gave up on {} of {tried} at depth {depth}, at the {limit}, and was not tried deeper{advice}",
                row.gave_up_on
            ))
        };
        format!(
            "{}\n\nMeans. b* is the effective branching factor: generated = b* + b*^2 + ... + b*^depth.{}",
            table("rlrrrrrr", &header, self.searches().map(cells)),
            self.searches().filter_map(note).collect::<String>()
        )
    }
}

/// The branching of a uniform tree that is as deep, and has as many nodes below its root.
fn branching_factor(nodes: f64, depth: u32) -> f64 {
    let mut low = 0.0;
    let mut high = nodes;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        let tree = (0..depth).fold(0.0, |below, _| middle * (1.0 + below));
        *if tree < nodes { &mut low } else { &mut high } = middle;
    }
    high
}
