//! Searches past 12 cells, as whole processes: proofs beside an earlier release, and short paths.

use std::fs;
use std::path::Path;

use crate::programs::Bench;
use crate::timing::{Target, duration, row, seconds};

const HARDEST_FIFTEEN: &str = "0 12 9 13/15 11 10 14/3 7 5 6/4 8 2 1\n";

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

    /// Beside release 0.2.0. `five` holds 5x5 boards for the goal `first`.
    pub fn against_release(&self, earlier: &Path, five: Option<&Path>) {
        let against = "the earlier release";
        let both = |rounds, options: &str| {
            let run = |program: &str| self.command(&format!("{program} {options}"));
            self.race(rounds, [&|| run("tilebase"), &|| run(&earlier.to_string_lossy())])
        };
        let same = |work, rounds, options: &str, target| {
            let ([ours, theirs], [output, earlier_output]) = both(rounds, options);
            assert_eq!(output, earlier_output);
            row(work, ours, against, theirs, target);
        };
        self.output("tilebase tables remove");
        let first = self.draw("4x4", 300).lines().next().unwrap().replace(' ', ",");
        same(
            "The first 4x4 solve, with its build",
            1,
            &format!("solve {first} -f length"),
            Target::Within(1.5),
        );
        same("300 4x4 boards, 1 thread", 5, "solve drawn -f length --jobs 1", Target::Faster(1.7));
        fs::write(self.path("hard"), HARDEST_FIFTEEN).unwrap();
        same(
            "A 4x4 board of 80 moves",
            1,
            "solve hard -f length --timeout 600",
            Target::Faster(2.0),
        );

        self.draw("3x3", 40);
        for (work, search) in [("40 3x3 boards by DFS", "dfs"), ("40 3x3 boards by BFS", "bfs")] {
            same(
                work,
                3,
                &format!("solve drawn -a {search} -f json --jobs 1"),
                Target::Faster(5.0),
            );
        }
        let ([ours, theirs], _) = both(1, "compare --depth 2..24 --count 20");
        row("`compare --depth 2..24 --count 20`", ours, against, theirs, Target::Faster(4.0));

        let boards = five.map_or(FIVE_BY_FIVE.into(), |file| fs::read_to_string(file).unwrap());
        fs::write(self.path("five"), &boards).unwrap();
        let earlier_build = earlier.with_file_name("tilebase-build-tables");
        for program in ["tilebase-build-tables", &earlier_build.to_string_lossy()] {
            self.output(&format!("{program} --size 5x5 --goal first"));
        }
        let work = format!("{} 5x5 boards", boards.lines().count());
        same(&work, 1, "solve five -g first -f length --timeout 3600", Target::Faster(4.0));
    }

    /// Proofs at the other sizes that have pattern tables.
    pub fn proofs(&self) {
        println!("\n| Boards | Tables built in | Proved | Mean time |\n|---|--:|--:|--:|");
        for (size, count) in [("2x7", 100), ("3x5", 100), ("2x8", 100), ("3x6", 10), ("4x5", 20)] {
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

        let (time, verdict) = seconds(|| {
            self.output("tilebase check --goal first 14,5,9,2,18/8,23,19,12,17/15,0,10,20,4/6,11,21,1,7/24,3,16,22,13 UUUU")
        });
        assert!(verdict.starts_with("illegal-move"));
        println!("| `check` of a wrong answer on 5x5 | | | {} |", duration(time));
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
