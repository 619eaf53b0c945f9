//! `tilebase compare`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use super::chart::{bar, bytes, counted, duration, grouped, table};
use super::draw::terminal_width;
use super::inputs::Inputs;
use super::options::LimitArgs;
use super::output::{Format, Page, Value};
use super::solve::AlgorithmName;
use super::wording::{advice, explanation};
use super::{PuzzleArgs, Status, TableArgs, console};
use crate::search::{Algorithm, GaveUp, Heuristic, Limits};
use crate::{Order, Trial};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Boards or files of boards, whose results are averaged [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// Only these searches, beside the table [default: all]
    #[arg(long, short, value_enum, value_delimiter = ',')]
    algorithm: Vec<AlgorithmName>,
    /// Only these heuristics [default: all]
    #[arg(long, value_enum, value_delimiter = ',')]
    heuristic: Vec<Heuristic>,
    /// The order in which the blank's moves are tried
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// One method's trials, added up. A search that gives up is not run on later boards.
#[derive(Default)]
struct Sums {
    algorithm: Option<Algorithm>,
    boards: u32,
    length: f64,
    /// `None` once an optimum is unknown.
    excess: Option<f64>,
    /// Expanded, generated, greatest frontier, greatest depth and memory.
    counters: [f64; 5],
    seconds: f64,
    gave_up: Option<GaveUp>,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let limits = Limits {
            timeout: self.limits.timeout.unwrap_or(USUAL_TIMEOUT),
            ..self.limits.limits()
        };
        let solvers = self.puzzle.solvers(tables, limits)?;
        let methods = std::iter::once(None)
            .chain(Algorithm::all().filter(|&algorithm| self.wants(algorithm)).map(Some));
        let mut sums: Vec<_> = methods
            .map(|algorithm| Sums { algorithm, excess: Some(0.0), ..Sums::default() })
            .collect();
        let mut status = Status::Yes;
        for batch in Inputs::new(&self.boards, solvers.size) {
            for record in &batch.records {
                let running: Vec<_> = sums
                    .iter()
                    .filter(|sums| sums.gave_up.is_none())
                    .filter_map(|sums| sums.algorithm)
                    .collect();
                let compared = solvers
                    .open(record)
                    .map_err(|problem| (problem, Status::Trouble))
                    .and_then(|(board, solver)| {
                        solver.compare(board, &running, self.order.unwrap_or_default()).map_err(
                            |error| {
                                let why = board.why_unsolvable(solver.goal());
                                (
                                    why.map_or(error.to_string(), |why| explanation(board, &why)),
                                    Status::of_error(&error),
                                )
                            },
                        )
                    });
                match compared {
                    Ok(comparison) => {
                        for trial in &comparison.trials {
                            let own =
                                sums.iter_mut().filter(|sums| sums.algorithm == trial.algorithm);
                            own.for_each(|sums| sums.add(trial, comparison.optimal_length));
                        }
                    }
                    Err((problem, worse)) => {
                        console::say(batch.origin.blame(record, &problem));
                        status = status.max(worse);
                    }
                }
            }
        }
        console::clear_progress();
        if sums[0].boards > 0 {
            let mut page = Page::new(self.format, true);
            match self.format {
                Format::Text => text(&sums, &mut page),
                _ => sums.iter().for_each(|method| method.row(&sums[0], &mut page)),
            }
            page.flush()?;
        }
        Ok(if sums.iter().any(|sums| sums.gave_up.is_some()) {
            status.max(Status::GaveUp)
        } else {
            status
        })
    }

    fn wants(&self, algorithm: Algorithm) -> bool {
        let (name, heuristic) = parts(Some(algorithm));
        (self.algorithm.is_empty() || self.algorithm.contains(&name))
            && heuristic.is_none_or(|heuristic| {
                self.heuristic.is_empty() || self.heuristic.contains(&heuristic)
            })
    }
}

fn parts(algorithm: Option<Algorithm>) -> (AlgorithmName, Option<Heuristic>) {
    match algorithm {
        None => (AlgorithmName::Table, None),
        Some(Algorithm::Dfs) => (AlgorithmName::Dfs, None),
        Some(Algorithm::Bfs) => (AlgorithmName::Bfs, None),
        Some(Algorithm::Iddfs) => (AlgorithmName::Iddfs, None),
        Some(Algorithm::AStar(heuristic)) => (AlgorithmName::Astar, Some(heuristic)),
        Some(Algorithm::IdaStar(heuristic)) => (AlgorithmName::Idastar, Some(heuristic)),
    }
}

fn option_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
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
        self.counters.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count as f64);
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
            Err(gave_up) => self.gave_up = Some(gave_up),
        }
    }

    fn mean(&self, sum: f64) -> f64 {
        sum / f64::from(self.boards)
    }

    /// The mean length and excess, unless some board was not solved.
    fn lengths(&self) -> [Option<f64>; 2] {
        [Some(self.length), self.excess]
            .map(|sum| sum.filter(|_| self.gave_up.is_none()).map(|sum| self.mean(sum)))
    }

    fn ratio_to(&self, table: &Sums) -> f64 {
        self.mean(self.seconds) / table.mean(table.seconds)
    }

    fn row(&self, table: &Sums, page: &mut Page) {
        let ((name, heuristic), [length, excess]) = (parts(self.algorithm), self.lengths());
        let [expanded, generated, frontier, depth, memory] =
            self.counters.map(|sum| self.mean(sum).into());
        page.row(&[
            ("algorithm", option_name(name).into()),
            ("heuristic", heuristic.map(option_name).into()),
            ("boards", self.boards.into()),
            ("length", length.into()),
            ("excess", excess.into()),
            ("expanded", expanded),
            ("generated", generated),
            ("max_frontier", frontier),
            ("max_depth", depth),
            ("memory_bytes", memory),
            ("seconds", self.mean(self.seconds).into()),
            ("ratio", self.ratio_to(table).into()),
            ("gave_up", self.gave_up.map(|gave_up| Value::text(gave_up.limit)).into()),
        ]);
    }
}

fn text(sums: &[Sums], page: &mut Page) {
    let (lookup, boards) = (&sums[0], sums[0].boards);
    let longest = sums.iter().map(|method| method.ratio_to(lookup)).fold(10.0, f64::max);
    let whole = |number: f64| grouped(number.round() as u64);
    let row = |method: &Sums| {
        let (name, heuristic) = parts(method.algorithm);
        let [length, excess] = method.lengths().map(|mean| {
            mean.map(
                |mean| if boards > 1 && mean < 1000.0 { format!("{mean:.1}") } else { whole(mean) },
            )
        });
        let ([expanded, .., memory], ratio) =
            (method.counters.map(|sum| method.mean(sum)), method.ratio_to(lookup));
        vec![
            format!("{} {}", option_name(name), heuristic.map(option_name).unwrap_or_default())
                .trim_end()
                .into(),
            length.unwrap_or("gave up".into()),
            excess.unwrap_or("-".into()),
            whole(expanded),
            bytes(memory.round()),
            duration(method.mean(method.seconds)),
            if ratio < 10.0 { format!("{ratio:.1}x") } else { whole(ratio) + "x" },
            bar((1.0 + ratio).ln() / (1.0 + longest).ln(), 14),
        ]
    };
    if boards > 1 {
        page.line(format_args!("Means over {}\n", counted(boards, "board")));
    }
    let header =
        ["algorithm", "length", "excess", "expanded", "memory", "time", "vs table", "(log scale)"];
    let rows: Vec<_> = sums.iter().map(row).collect();
    let one = table("lrrrrrrl", &header, rows.clone());
    if terminal_width().is_none_or(|width| one.lines().all(|line| line.len() <= width)) {
        page.line(one);
    } else {
        // Wrapped lines would hide the bars, so they go below the figures.
        let chart = rows.iter().map(|row| [&row[..1], &row[6..]].concat());
        page.line(table("lrrrrr", &header, rows.clone()) + "\n");
        page.line(table("lrl", &[&header[..1], &header[6..]].concat(), chart));
    }
    if sums.iter().any(|method| method.gave_up.is_some()) {
        page.line("");
    }
    for (method, gave_up) in sums.iter().filter_map(|method| Some((method, method.gave_up?))) {
        page.line(format_args!("{} {}", row(method)[0], advice(&gave_up)));
    }
}
