//! The multi-tile metric, and sets of boards that are kept apart.

use std::collections::HashSet;

use super::Shell;

#[test]
fn every_command_counts_in_the_metric() {
    let shell = Shell::new();
    let json = |command: &str| {
        shell.expect(0, &format!("tilebase {command} --metric multi -f json")).summary()
    };
    let solution = json("solve 023156478");
    assert_eq!((&solution["length"], &solution["moves"]), (&2.into(), &"DDRR".into()));
    assert_eq!(json("hint 023156478")["moves"][1]["move"], "DD");
    assert_eq!(json("stats")["max_depth"], 24);
    assert_eq!(json("generate --depth 24")["length"], 24);
    assert_eq!(json("check 023156478 D2R2")["optimal_length"], 2);
    assert_eq!(shell.expect(0, "tilebase solve 023156478 --metric multi -f length").out, "2\n");
    assert!(
        shell.expect(0, "tilebase solve 023156478 --metric multi --steps").out.contains("2: R2")
    );
    shell.expect(
        0,
        "tilebase solve 867254301 --metric multi | tilebase check 867254301 - --metric multi",
    );

    shell.expect(0, "tilebase solve 023156478; cp -f tables/3x3-b0.v1.tilebase other; mv -f other tables/3x3-multi-b0.v1.tilebase");
    let done = shell.expect(0, "tilebase solve 023156478 --metric multi -f length");
    assert!(done.out == "2\n" && done.err.contains("another table"), "{done:?}");

    for options in ["--all", "--order UDLR", "-a bfs", "--any-length"] {
        shell.refuses(&format!("tilebase solve 023156478 --metric multi {options}"), "--metric");
    }
    shell.refuses("tilebase stats --size 4x4 --metric multi", "12 cells");
    shell.refuses("tilebase generate --size 4x4 | tilebase solve --metric multi", "12 cells");
}

#[test]
fn excluded_boards_are_never_drawn() {
    let shell = Shell::new();
    let boards = |options: &str| -> HashSet<String> {
        shell
            .expect(0, &format!("tilebase generate {options}"))
            .out
            .lines()
            .map(Into::into)
            .collect()
    };
    for (first, second, count) in [
        ("-s 2x3 -n 300", "-s 2x3 -n 60", 60),
        ("-s 2x3 -n 300", "-s 2x3 --all", 60),
        ("-s 2x3 -n 300 --unsolvable", "-s 2x3 -n 60 --unsolvable", 60),
        ("-d 4..5 -n 30", "-d 4..5 -n 6", 6),
        // There are 8, 16 and 20 boards at these depths.
        ("-d 3..5 --per-depth 10", "-d 3..5 --per-depth 7", 13),
        ("-s 4x4 -d 3 -n 6", "-s 4x4 -d 3 -n 4", 4),
        ("-s 4x4 -d 20 -n 5", "-s 4x4 -d 20 -n 5", 5),
    ] {
        shell.expect(0, &format!("tilebase generate {first} --seed 1 -f json > training"));
        let test = boards(&format!("{second} --seed 1 --exclude training"));
        assert!(
            test.len() == count && test.is_disjoint(&boards(&format!("{first} --seed 1"))),
            "{second}"
        );
    }
    shell.expect(0, "tilebase generate -d 4 -n 10 > training; echo 12345678 > bad");
    shell.refuses("tilebase generate -d 4 -n 7 --exclude training", "only 6 such boards");
    shell.refuses("tilebase generate --exclude training --exclude bad", "bad: line 1");
    shell.refuses("tilebase generate --exclude missing", "missing");
}

#[test]
fn a_depth_that_is_left_empty_is_named() {
    let shell = Shell::new();
    shell.expect(0, "tilebase generate --depth 1..2 --all >training");
    let test = shell.expect(0, "tilebase generate --depth 1..3 --per-depth 2 --exclude training");
    assert_eq!(test.out.lines().count(), 2);
    assert!(test.err.contains("no board at depths 1, 2"), "{}", test.err);
}
