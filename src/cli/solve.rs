//! `tilebase solve`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::face::{Explained, Flags};
use super::inputs::{Batch, Inputs, is_searched};
use super::options::{
    ANSWER_COLUMNS, InputArgs, LimitArgs, MetricArgs, PuzzleArgs, ShortArgs, TableArgs, hide,
};
use super::solutions::{Printer, SolveFormat, Style};
use super::solving::{Drawn, Job};
use super::status::Status;
use super::{console, output, picture};
use crate::advice::{Face, Setting};
use crate::internal::MOST_DRAWN_MOVES;
use crate::internal::words::legend;
use crate::report;
use crate::search::{Algorithm, Heuristic, Trace, Weight};
use crate::text::{Notation, Record, Wants};
use crate::{Goal, Method, MethodSettings, Order};

#[derive(clap::Args)]
#[command(mut_args(hide(ANSWER_COLUMNS)))]
pub(super) struct Args {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: SolveFormat,
    /// How moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// How to find the path: the table, or past 12 cells the fastest optimal search; or a classic search
    #[arg(long, short, value_parser = Algorithm::NAMES, default_value = "table")]
    algorithm: String,
    /// The estimate for astar, idastar and greedy [default: manhattan]
    #[arg(long, value_enum)]
    heuristic: Option<Heuristic>,
    /// The weight on the estimate, for astar and idastar; above 1, paths need not be shortest
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
    /// The order in which the blank's moves are tried; with the table, gives the first optimal path in it
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    /// dfs goes no deeper than this
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
    /// List the first N expansions of a classic search, each with its true distance
    #[arg(long, value_name = "N")]
    trace: Option<usize>,
    /// Draw those expansions as a tree, in an SVG file [default: 30 of them]
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// List every optimal solution
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    short: ShortArgs,
    /// Draw each board on the way
    #[arg(long)]
    steps: bool,
    /// Write the boards on the way as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    files: InputArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let settings = self.settings();
        let method = settings.method().explained()?;
        self.validate(&settings)?;
        let (solvers, mut options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, Wants::Boards)?;
        options.skips_labels = matches!(self.format, SolveFormat::Moves | SolveFormat::Length);
        let has_goal = options.has_goal;
        let mut inputs = Inputs::new(&self.boards, options);
        if !has_goal && let Some(hint) = inputs.peek_pair().and_then(hint_at_goal) {
            console::say(hint);
        }

        let is_classic = matches!(method, Method::Search(..));
        let style = Style {
            format: self.format,
            notation: self.notation,
            is_classic,
            has_metric_column: !self.counting.metric.is_single(),
            canvas: self.steps.then(output::canvas),
        };
        let job = Job {
            method,
            effort: settings.effort(),
            expansions: settings.trace,
            lists_trace: self.trace.is_some(),
            draws_path: self.svg.is_some(),
            draws_tree: self.tree.is_some(),
            solvers: solvers.with_metric(self.counting.metric),
            style,
            memory_turn: Default::default(),
        };

        let mut status = Status::Yes;
        let mut has_path = false;
        let mut sink = |mut printer: Printer<'_>| {
            console::clear_progress();
            printer.page.flush()?;
            console::say_lines(&printer.messages);
            status = status.max(printer.status);
            has_path |= printer.has_path;
            Ok(())
        };
        if self.svg.is_some() || self.tree.is_some() {
            for file in self.svg.iter().chain(&self.tree) {
                picture::check_target(file)?;
            }
            let (origin, record) =
                inputs.only(if self.svg.is_some() { "--svg" } else { "--tree" })?;
            let mut drawn = Drawn::default();
            sink(job.answer(&Batch::of_one(origin, record), true, &mut drawn))?;
            self.save(drawn)?;
        } else {
            let is_slow = |record: &Record| is_classic || self.steps || is_searched(record);
            let work = |batch: &Batch, is_first| job.answer(batch, is_first, &mut Drawn::default());
            inputs.process(tables, is_slow, work, sink)?;
        }
        if has_path && self.format == SolveFormat::Text {
            output::print(&format!("{}\n", legend(self.notation)))?;
        }
        Ok(status)
    }

    fn settings(&self) -> MethodSettings {
        MethodSettings {
            algorithm: Some(self.algorithm.clone()),
            heuristic: self.heuristic,
            weight: self.weight,
            depth_limit: self.depth_limit,
            trace: self.trace.or(self.tree.is_some().then_some(Trace::USUALLY_DRAWN)),
            order: self.order,
            all: self.all,
            metric: self.counting.metric,
            ..self.short.settings()
        }
    }

    fn validate(&self, settings: &MethodSettings) -> Result<()> {
        ensure!(
            !self.steps || self.format == SolveFormat::Text,
            "--steps draws in the text format; drop --format, or use --svg"
        );
        ensure!(
            self.trace.is_none()
                || self.tree.is_some()
                || matches!(self.format, SolveFormat::Text | SolveFormat::Json),
            "--trace needs the text or the json format"
        );
        ensure!(
            self.tree.is_none() || settings.trace <= Some(Trace::MOST_DRAWN),
            "--tree draws at most {} expansions; give --trace a lower number",
            Trace::MOST_DRAWN
        );
        ensure!(
            self.tree.is_none() || self.tree != self.svg,
            "--tree and --svg need different files"
        );
        Ok(())
    }

    fn save(&self, drawn: Drawn) -> Result<()> {
        if let (Some(file), Some(tree)) = (&self.tree, drawn.tree) {
            picture::save(file, &tree)?;
        }
        if let (Some(file), Some(drawn)) = (&self.svg, drawn.path) {
            let moves = drawn.path.len();
            let svg = report::picture_in(drawn.metric, &drawn.board, &drawn.path, self.notation)
                .with_context(|| {
                    format!(
                        "--svg draws at most {MOST_DRAWN_MOVES} moves, and this path has {moves}"
                    )
                })?;
            picture::save(file, &svg)?;
        }
        Ok(())
    }
}

/// Two boards that both miss the default goal reach each other. They are most likely a start and its goal.
fn hint_at_goal(pair: [&Record; 2]) -> Option<String> {
    let [Ok(start), Ok(goal)] = pair.map(|record| &record.board) else { return None };
    let has_own_goal = pair.iter().any(|record| record.goal().is_some());
    let usual = Goal::Last.board(start.size()).ok()?;
    if has_own_goal
        || start.size() != goal.size()
        || start.can_reach(&usual)
        || goal.can_reach(&usual)
    {
        return None;
    }
    Some(format!(
        "if the second board is the goal of the first, give it as {}. The two reach each other, but neither reaches the default goal",
        Flags.spell(Setting::Goal, Some(&goal.to_string()))
    ))
}
