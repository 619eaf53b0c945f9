//! What `compare` says of the searches.

use serde::Serialize;

use super::rows::{Real, Tabular};
use super::words::{bar, bytes, counted, duration, grouped, table};
use crate::advice::{Explain, Face};
use crate::search::{Algorithm, GaveUp, Search};
use crate::{Comparison, Trial};

const BAR_WIDTH: usize = 14;

/// One method's means over the boards that it was tried on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/searches.md describes the fields")]
pub struct MethodRow {
    pub algorithm: &'static str,
    pub heuristic: Option<String>,
    pub boards: u32,
    pub length: Option<Real>,
    pub excess: Option<Real>,
    pub expanded: Real,
    pub generated: Real,
    pub max_frontier: Real,
    pub max_depth: Real,
    pub memory_bytes: Real,
    pub seconds: Real,
    pub ratio: Real,
    pub gave_up: Option<String>,
    pub gave_up_on: u32,
    pub weight: Option<Real>,
    pub depth: Option<u32>,
    pub branching_factor: Option<Real>,
}

impl MethodRow {
    /// The algorithm, with its heuristic and weight.
    pub fn title(&self) -> String {
        let weight = self.weight.map(|weight| format!("x{}", weight));
        [Some(self.algorithm), self.heuristic.as_deref(), weight.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Tabular for MethodRow {}

/// One method's trials, added up.
#[derive(Clone, Debug, Default)]
struct Sums {
    search: Option<Search>,
    boards: u32,
    length: f64,
    /// `None` once an optimum is unknown.
    excess: Option<f64>,
    /// Expanded, generated, greatest frontier, greatest depth and memory.
    counters: [f64; 5],
    seconds: f64,
    gave_up: Option<GaveUp>,
    gave_up_on: u32,
}

impl Sums {
    fn add(&mut self, trial: &Trial, optimal_length: Option<u32>) {
        let counters = trial.counters;
        let counts = [
            counters.expanded,
            counters.generated,
            counters.max_frontier,
            counters.max_depth.into(),
            counters.memory as u64,
        ];
        for (sum, count) in self.counters.iter_mut().zip(counts) {
            *sum += count as f64;
        }
        self.boards += 1;
        self.seconds += trial.time.as_secs_f64();
        match trial.length {
            Ok(length) => {
                self.length += f64::from(length);
                self.excess = self
                    .excess
                    .zip(optimal_length)
                    .map(|(sum, optimal)| sum + f64::from(length - optimal));
            }
            Err(gave_up) => (self.gave_up, self.gave_up_on) = (Some(gave_up), self.gave_up_on + 1),
        }
    }

    fn mean(&self, sum: f64) -> Real {
        Real(sum / f64::from(self.boards))
    }

    fn row(&self, lookup: &Sums) -> MethodRow {
        let [expanded, generated, max_frontier, max_depth, memory_bytes] =
            self.counters.map(|sum| self.mean(sum));
        // A search that has given up has no length to report.
        let has_finished = self.gave_up.is_none();
        let length = has_finished.then(|| self.mean(self.length));
        let excess = if has_finished { self.excess.map(|sum| self.mean(sum)) } else { None };
        let seconds = self.mean(self.seconds);
        let algorithm = self.search.as_ref().map(|search| search.algorithm);
        MethodRow {
            algorithm: algorithm.map_or("table", Algorithm::name),
            heuristic: self.search.as_ref().and_then(Search::heuristic_name).map(String::from),
            boards: self.boards,
            length,
            excess,
            expanded,
            generated,
            max_frontier,
            max_depth,
            memory_bytes,
            seconds,
            ratio: Real(seconds.0 / lookup.mean(lookup.seconds).0),
            gave_up: self.gave_up.map(|gave_up| gave_up.limit.to_string()),
            gave_up_on: self.gave_up_on,
            weight: algorithm.and_then(Algorithm::weight).map(|weight| Real(weight.get())),
            depth: None,
            branching_factor: None,
        }
    }
}

/// Comparisons on many boards, added up. A search that gives up is not run on later boards.
#[derive(Clone, Debug)]
pub struct Averages(Vec<Sums>);

impl Averages {
    /// No boards yet, for the table and some searches.
    pub fn new(searches: &[impl Clone + Into<Search>]) -> Averages {
        let methods =
            std::iter::once(None).chain(searches.iter().map(|search| Some(search.clone().into())));
        Averages(
            methods.map(|search| Sums { search, excess: Some(0.0), ..Sums::default() }).collect(),
        )
    }

    /// The searches that have not given up.
    pub fn running(&self) -> Vec<Search> {
        self.with_fewer_failures(1)
    }

    pub(super) fn with_fewer_failures(&self, failures: u32) -> Vec<Search> {
        self.0
            .iter()
            .filter(|sums| sums.gave_up_on < failures)
            .filter_map(|sums| sums.search.clone())
            .collect()
    }

    /// Whether any method has given up.
    pub fn any_gave_up(&self) -> bool {
        self.0.iter().any(|sums| sums.gave_up.is_some())
    }

    /// Adds one board's trials.
    pub fn add(&mut self, comparison: &Comparison) {
        for trial in &comparison.trials {
            let own = self.0.iter_mut().filter(|sums| sums.search == trial.search);
            for sums in own {
                sums.add(trial, comparison.optimal_length);
            }
        }
    }

    /// A row for each method; none before the first board.
    pub fn rows(&self) -> Vec<MethodRow> {
        self.0.iter().filter(|sums| sums.boards > 0).map(|sums| sums.row(&self.0[0])).collect()
    }

    /// An aligned table, with its bars below it if it is wider than `width`.
    pub fn text(&self, width: Option<usize>, face: &dyn Face) -> String {
        let methods = self.rows();
        let boards = self.0[0].boards;
        let slowest = methods.iter().map(|method| method.ratio.0).fold(10.0, f64::max);
        let whole = |number: Real| grouped(number.0.round() as u64);
        let mean = |mean: Real| {
            if boards > 1 && mean.0 < 1000.0 { format!("{:.1}", mean) } else { whole(mean) }
        };
        let cells = |method: &MethodRow| {
            vec![
                method.title(),
                method.length.map_or("gave up".into(), mean),
                method.excess.map_or("-".into(), mean),
                whole(method.expanded),
                bytes(method.memory_bytes.0.round()),
                duration(method.seconds.0),
                if method.ratio.0 < 10.0 {
                    format!("{:.1}x", method.ratio)
                } else {
                    whole(method.ratio) + "x"
                },
                bar(method.ratio.0.ln_1p() / slowest.ln_1p(), BAR_WIDTH),
            ]
        };
        let header = [
            "algorithm",
            "length",
            "excess",
            "expanded",
            "memory",
            "time",
            "vs table",
            "(log scale)",
        ];
        let rows: Vec<_> = methods.iter().map(cells).collect();
        let mut parts = Vec::from_iter(
            (boards > 1).then(|| format!("Means over {}", counted(boards, "board"))),
        );
        let whole_table = table("lrrrrrrl", &header, rows.clone());
        if width.is_none_or(|width| whole_table.lines().all(|line| line.len() <= width)) {
            parts.push(whole_table);
        } else {
            // Wrapped lines would hide the bars, so they go below the figures.
            let chart = rows.iter().map(|row| [&row[..1], &row[6..]].concat());
            parts.extend([
                table("lrrrrr", &header, rows.clone()),
                table("lrl", &[&header[..1], &header[6..]].concat(), chart),
            ]);
        }
        let notes = self.0.iter().zip(&methods).filter_map(|(sums, row)| {
            Some(format!("{} {}", row.title(), sums.gave_up?.explain(face)))
        });
        parts.extend(notes.reduce(|all, note| all + "\n" + &note));
        parts.join("\n\n")
    }
}
