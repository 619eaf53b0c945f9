//! Searches past 12 cells, as whole processes: proofs beside an earlier release, and short paths.

use std::fs;
use std::path::Path;

use crate::programs::Bench;
use crate::timing::{Target, duration, row, seconds};

const HARD_BOARDS: &str =
    "0 12 9 13/15 11 10 14/3 7 5 6/4 8 2 1\n1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0\n";
/// Boards 25, 38 and 40 of Korf and Felner (2002), whose distances are 81, 96 and 82.
const FIVE_BY_FIVE: &str = "3 17 9 8 24/1 11 12 14 0/5 4 22 13 16/21 15 6 7 10/20 23 2 18 19\n\
    10 3 24 12 0/7 8 11 14 21/22 23 2 1 9/17 18 6 20 4/13 15 5 19 16\n\
    2 17 4 13 7/12 10 3 0 16/21 24 8 5 18/20 15 19 14 9/22 11 6 1 23\n";

impl Bench {
    fn draw(&self, size: &str, count: usize) -> String {
        let boards =
            self.output(&format!("tilebase generate --size {size} --count {count} --seed 1"));
        fs::write(self.path("drawn"), &boards).unwrap();
        boards
    }

    /// 4x4 with the default set, beside another release of `tilebase`.
    pub fn against_release(&self, earlier: &Path) {
        self.output("tilebase tables remove");
        self.output("tilebase-build-tables --size 4x4");
        self.draw("4x4", 100);
        fs::write(self.path("hard"), HARD_BOARDS).unwrap();
        for (work, rounds, options, target) in [
            ("100 4x4 boards, 1 thread", 7, "drawn --jobs 1", 2.0),
            ("Two 4x4 boards of 80 and 72 moves, 2 threads", 1, "hard --jobs 2", 3.0),
        ] {
            let solve = |program: &str| {
                self.command(&format!("{program} solve --format moves --timeout 600 {options}"))
            };
            let ([ours, theirs], [paths, earlier_paths]) =
                self.race(rounds, [&|| solve("tilebase"), &|| solve(&earlier.to_string_lossy())]);
            assert_eq!(paths, earlier_paths);
            row(work, ours, "the earlier release", theirs, Target::Faster(target));
        }
    }

    /// Proofs at the other sizes that have pattern tables.
    pub fn proofs(&self) {
        println!("\n| Boards | Tables built in | Proved | Mean time |\n|---|--:|--:|--:|");
        for (size, count) in [("2x7", 100), ("3x5", 100), ("2x8", 100), ("3x6", 10), ("4x5", 10)] {
            let (build, _) =
                seconds(|| self.output(&format!("tilebase-build-tables --size {size}")));
            let solve = |board: &str| {
                self.output(&format!(
                    "tilebase solve {} --format length --timeout 30",
                    board.replace(' ', ",")
                ))
            };
            let boards = self.draw(size, count);
            let (time, proved) = seconds(|| {
                boards.lines().filter(|board| solve(board).trim().parse::<u32>().is_ok()).count()
            });
            println!(
                "| {count} random {size} | {} | {proved} | {} |",
                duration(build),
                duration(time / count as f64)
            );
        }
        let (build, _) = seconds(|| self.output("tilebase-build-tables --size 5x5 --goal first"));
        fs::write(self.path("five"), FIVE_BY_FIVE).unwrap();
        let (time, lengths) = seconds(|| {
            self.output("tilebase solve five --goal first --format length --timeout 600 --jobs 1")
        });
        assert_eq!(lengths, "81\n96\n82\n");
        println!("| 3 easy 5x5, 1 thread | {} | 3 | {} |", duration(build), duration(time / 3.0));
    }

    pub fn short_paths(&self) {
        println!(
            "\n| A random board | Effort | Length | Lower bound | Time |\n|---|--:|--:|--:|--:|"
        );
        for (size, effort) in [("5x5", 1), ("6x6", 1), ("7x7", 1), ("16x16", 0), ("16x16", 1)] {
            self.draw(size, 1);
            let (time, csv) = seconds(|| {
                self.output(&format!(
                    "tilebase solve drawn --any-length --effort {effort} --format csv"
                ))
            });
            let field = |name| {
                csv.lines()
                    .next()
                    .unwrap()
                    .split(',')
                    .zip(csv.lines().nth(1).unwrap().split(','))
                    .find(|field| field.0 == name)
                    .unwrap()
                    .1
            };
            println!(
                "| {size} | {effort} | {} | {} | {} |",
                field("length"),
                field("lower_bound"),
                duration(time)
            );
        }
    }
}
