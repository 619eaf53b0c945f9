//! Times tilebase beside its peers and plain baselines, checks every answer, and prints the ratios.

mod baselines;
mod library;
mod limits;
mod lookups;
mod peer;
mod programs;
mod searches;
mod timing;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    /// The 3x3 library calls
    Library,
    /// The programs on 3x3
    Programs,
    /// The 3x4 table; its baseline takes about a minute
    Twelve,
    /// The 4x4 pattern tables
    Fifteen,
    /// The 3x3 commands beside an earlier release, if one is given
    Lookups,
    /// Searches beside an earlier release, if one is given
    Earlier,
    /// The other pattern tables; this takes about three minutes
    Proofs,
    /// Short paths for large boards
    Short,
    /// What the machine itself can do
    Limits,
}

#[derive(Parser)]
struct Args {
    /// The groups to run [default: all]
    #[arg(value_enum)]
    groups: Vec<Group>,
    /// An absolute path to 4x4 boards, in place of 100 seeded random ones
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// An absolute path to 5x5 boards for the goal `first`, for the group `earlier`
    #[arg(long, value_name = "FILE")]
    five: Option<PathBuf>,
    /// An absolute path to the `tilebase` of an earlier release, for the groups `lookups` and `earlier`
    #[arg(long, value_name = "PROGRAM")]
    earlier: Option<PathBuf>,
    /// The goal of those boards: last or first
    #[arg(long, default_value = "last", value_parser = ["last", "first"])]
    goal: String,
    /// Be the line-by-line loop over slidy
    #[arg(long, hide = true)]
    slidy_loop: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    if args.slidy_loop {
        return peer::line_loop();
    }
    let bench = std::cell::LazyCell::new(programs::Bench::new);
    timing::header();
    for group in Group::value_variants()
        .iter()
        .filter(|group| args.groups.is_empty() || args.groups.contains(group))
    {
        match group {
            Group::Library => {
                library::run();
                library::multi_tile();
            }
            Group::Programs => bench.eight(),
            Group::Twelve => bench.twelve(),
            Group::Fifteen => bench.fifteen(args.boards.as_deref(), &args.goal),
            Group::Lookups => {
                if let Some(earlier) = &args.earlier {
                    bench.lookups_against(earlier);
                }
            }
            Group::Earlier => {
                if let Some(earlier) = &args.earlier {
                    bench.against_release(earlier, args.five.as_deref());
                }
            }
            Group::Proofs => bench.proofs(),
            Group::Short => bench.short_paths(),
            Group::Limits => limits::run(),
        }
    }
}
