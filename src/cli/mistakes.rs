//! Verdicts and totals in words, for `check` and `verify`.

use super::Status;
use super::chart::{counted, duration, grouped, table};
use super::output::Value;
use crate::text::Notation;
use crate::verify::{Checked, DepthTotals, Judgement, Reading, Totals, Verdict};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading answers")]
pub(super) struct ReadingArgs {
    /// What the letters or numbers of a path mean
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// A path that reaches the goal need not be shortest (DFS, greedy search)
    #[arg(long)]
    any_length: bool,
    /// Paths are listed from the last move to the first
    #[arg(long)]
    reversed: bool,
    /// What is added to each stated length: 1 if it counts boards and not moves
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    length_offset: i8,
}

impl ReadingArgs {
    pub(super) fn reading(&self) -> Reading {
        Reading {
            notation: self.notation,
            reversed: self.reversed,
            length_offset: self.length_offset,
            any_length: self.any_length,
        }
    }
}

pub(super) fn status_of(judgement: &Judgement) -> Status {
    match (judgement.passed, judgement.failed()) {
        (true, _) => Status::Yes,
        (_, true) => Status::No,
        _ => Status::GaveUp,
    }
}

/// The verdict, and the reason for it.
pub(super) fn describe(checked: &Checked) -> String {
    let judgement = &checked.judgement;
    let length = counted(judgement.length.unwrap_or(0), "move");
    let optimum = judgement
        .optimal_length
        .map_or(String::new(), |optimal| format!("; the optimum is {optimal}"));
    let reason = match judgement.verdict {
        Verdict::Optimal if judgement.has_path => format!("{length}, and no path is shorter"),
        Verdict::Optimal => format!("{length} is the right length; no path was checked"),
        Verdict::Unsolvable => "right, this board cannot reach the goal".into(),
        Verdict::Valid => {
            format!("it reaches the goal in {length}, but the optimum is out of reach")
        }
        Verdict::Suboptimal => {
            let evidence = if judgement.has_path { "" } else { "; no path was checked" };
            format!("{length}, an excess of {}{optimum}{evidence}", judgement.excess().unwrap_or(0))
        }
        Verdict::TooShort => format!("no path is as short as {length}{optimum}"),
        Verdict::LengthMismatch => format!(
            "it claims {}, but its path has {length}{optimum}",
            checked.claimed_length.unwrap_or(0)
        ),
        Verdict::IllegalMove => format!(
            "move {} cannot be made on {}{optimum}",
            checked.first_illegal_move.unwrap_or(0),
            checked.turning_point
        ),
        Verdict::WrongEnd => format!("after {length} it is not at the goal{optimum}"),
        Verdict::FalseUnsolvable => format!("this board can be solved{optimum}"),
        Verdict::FalseSolution => "this board cannot reach the goal".into(),
        Verdict::Timeout => format!("no answer came in time{optimum}"),
        Verdict::Crash => format!("the solver failed{optimum}"),
        Verdict::Unreadable => {
            format!("no path, length or \"unsolvable\" was found in the answer{optimum}")
        }
        Verdict::Unknown => format!(
            "{length} cannot be confirmed: there is no path, and the optimum is out of reach"
        ),
    };
    format!("{}: {reason}", judgement.verdict)
}

/// Where the path went wrong, and how it could have gone on.
pub(super) fn correction(checked: &Checked, notation: Notation) -> Option<String> {
    let path = checked.continuation.as_ref()?;
    let (board, length) = (&checked.turning_point, counted(path.len(), "move"));
    let better = if path.is_empty() {
        "stop, as that is the goal".into()
    } else {
        format!("{} ({length})", notation.write(board, path))
    };
    Some(match (checked.first_illegal_move, checked.first_wasted_move) {
        (None, Some(wasted)) => {
            format!("Move {wasted} is the first wasted one. Instead, from {board}: {better}")
        }
        _ if checked.judgement.verdict == Verdict::LengthMismatch => return None,
        _ => format!("From {board}: {better}"),
    })
}

/// The counts by verdict and by depth. `timed` adds the solver's times.
pub(super) fn totals_text(totals: &Totals, timed: bool) -> String {
    let verdicts = totals
        .verdicts
        .iter()
        .map(|(verdict, &count)| vec![verdict.to_string(), grouped(count as u64)]);
    let row = |(name, row): (String, &DepthTotals)| {
        let counts =
            [row.boards, row.passed, row.boards - row.passed].map(|count| grouped(count as u64));
        let times =
            [row.time.as_secs_f64() / row.boards as f64, row.slowest.as_secs_f64()].map(duration);
        [name].into_iter().chain(counts).chain(times).collect()
    };
    let header = ["depth", "boards", "passed", "not passed", "mean time", "slowest"];
    let depths = table(if timed { "rrrrrr" } else { "rrrr" }, &header, depth_rows(totals).map(row));
    format!("{}\n\n{depths}", table("lr", &["verdict", "boards"], verdicts))
}

fn depth_rows(totals: &Totals) -> impl Iterator<Item = (String, &DepthTotals)> {
    let others =
        [("unknown".into(), &totals.beyond_reach), ("unsolvable".into(), &totals.unsolvable)];
    let depths = totals.depths.iter().enumerate().map(|(depth, row)| (depth.to_string(), row));
    depths.chain(others).filter(|(_, row)| row.boards > 0)
}

pub(super) fn verdicts_json(totals: &Totals) -> Value<'_> {
    Value::object(
        totals.verdicts.iter().map(|(verdict, &count)| (verdict.to_string(), count.into())),
    )
}

pub(super) fn depths_json(totals: &Totals, timed: bool) -> Value<'_> {
    Value::object(depth_rows(totals).map(|(name, row)| {
        let seconds = Value::or_absent(timed.then_some(row.time.as_secs_f64()));
        (
            name,
            Value::object([
                ("boards", row.boards.into()),
                ("passed", row.passed.into()),
                ("seconds", seconds),
            ]),
        )
    }))
}
