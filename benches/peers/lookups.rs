//! The 3x3 commands beside those of an earlier release, on one thread. Both must print the same.

use std::fs;
use std::path::Path;
use std::process::Command;

use tilebase::{Board, Goal, Pool, Size, Solver};

use crate::programs::Bench;
use crate::timing::{Target, row};

const ALL_BOARDS: usize = 181_440;

impl Bench {
    pub fn lookups_against(&self, earlier: &Path) {
        let solver = Solver::in_memory(&"123456780".parse().unwrap());
        let draw = |seed| solver.sample(&Pool::Solvable, 100_000, seed).unwrap();
        let boards: Vec<Board> = (0..10).flat_map(draw).collect();
        self.write_boards("plain", "", &boards, |board| board.to_string().replace('/', " "));
        self.write_boards("csv", "id,board\n", &boards, |board| format!("12345,{board}"));
        self.write_boards("json", "", &boards, |board| {
            format!("{{\"id\": 12345, \"board\": {:?}}}", board.tiles())
        });
        self.write_boards("answers", "board,answer\n", &boards, |board| {
            format!("{board},{}", solver.solve(board).unwrap())
        });
        for (work, arguments, least) in [
            ("1,000,000 plain lines in, moves out", "solve plain --format moves", 2.5),
            ("The same with JSON out", "solve plain --format json", 2.5),
            ("The same with CSV out", "solve plain --format csv", 2.5),
            ("CSV in, moves out", "solve csv --format moves", 2.0),
            ("JSON Lines in, moves out", "solve json --format moves", 2.0),
            ("`check --input` of 1,000,000 paths", "check --input answers", 2.0),
        ] {
            self.beside(earlier, work, arguments, 5, least);
        }

        for goal in Goal::USUAL {
            let solver = Solver::in_memory(&goal.board(Size::EIGHT_PUZZLE).unwrap());
            for count in [1, 100, 10_000, ALL_BOARDS] {
                let boards = solver.sample(&Pool::Solvable, count, 1).unwrap();
                self.write_boards("some", "", &boards, Board::to_string);
                let arguments = format!("solve some --format moves --goal {goal}");
                self.beside(
                    earlier,
                    &format!("{count} boards, goal `{goal}`"),
                    &arguments,
                    51,
                    1.0,
                );
            }
        }
    }

    fn beside(&self, earlier: &Path, work: &str, arguments: &str, rounds: usize, least: f64) {
        let command =
            |program: &str| -> Command { self.command(&format!("{program} {arguments} --jobs 1")) };
        let ours = || command("tilebase");
        let theirs = || command(earlier.to_str().unwrap());
        let ([our_time, their_time], [our_output, their_output]) =
            self.race(rounds, [&ours, &theirs]);
        assert!(!our_output.is_empty() && our_output == their_output, "{arguments}");
        row(work, our_time, "the earlier release", their_time, Target::Faster(least));
    }

    fn write_boards(
        &self,
        name: &str,
        header: &str,
        boards: &[Board],
        line: impl Fn(&Board) -> String,
    ) {
        let lines: String = boards.iter().map(|board| line(board) + "\n").collect();
        fs::write(self.path(name), format!("{header}{lines}")).unwrap();
    }
}
