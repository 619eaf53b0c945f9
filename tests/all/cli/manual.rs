//! The examples in the README, the docs and `--help` are run, and must say what they show.
//! Each must exit with 0, or with the status that a comment after it gives.

use std::path::Path;

use tilebase::Solver;
use tilebase::verify::{Reading, check};

use super::Shell;

/// `...` on a line of its own stands for any lines, and at the end of one for the rest of it.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => (0..=found.len()).any(|skip| matches(rest, &found[skip..])),
        ([line, expected @ ..], [actual, found @ ..]) => {
            line.strip_suffix("...").map_or(line == actual, |start| actual.starts_with(start))
                && matches(expected, found)
        }
        _ => expected.is_empty() && found.is_empty(),
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_console_example_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in
        pages.filter(|page| page.extension().unwrap() == "md").chain([root.join("README.md")])
    {
        let shell = Shell::new();
        let text = std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        shell.expect(0, &format!("cp -R '{}' .", root.join("examples").display()));
        for block in
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let lines: Vec<_> = example.lines().collect();
                let status = lines[0]
                    .rsplit_once("# exit status ")
                    .map_or(0, |comment| comment.1.parse().unwrap());
                let out = shell.expect(status, &format!("exec 2>&1; {}", lines[0])).out;
                assert!(
                    matches(&lines[1..], &out.trim_end().lines().collect::<Vec<_>>()),
                    "{}\n$ {}\n{out}",
                    page.display(),
                    lines[0]
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
    assert!(!matches(&["a", "...", "b..."], &["a", "c"]));
}

#[test]
fn each_help_ends_with_an_example_that_works() {
    let shell = Shell::new();
    let help = shell.expect(0, "tilebase --help").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .filter(|line| !line.starts_with("   "))
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> =
        listed.filter(|name| *name != "help").map(|name| format!("tilebase {name}")).collect();
    assert_eq!(commands.len(), 12);
    for command in commands.iter().map(String::as_str).chain(["tilebase", "tilebase-build-tables"])
    {
        let help = shell.expect(0, &format!("{command} --help")).out;
        let example = help.trim_end().rsplit_once("Example:\n").unwrap().1.trim();
        assert!(
            example.starts_with(command) && !shell.expect(0, example).out.is_empty(),
            "{example}"
        );
    }
    for command in &commands {
        let own_help = shell.expect(0, &format!("{command} --help")).out;
        let first_words: String = own_help.chars().take(20).collect();
        assert!(help.contains(&first_words), "{command}: {first_words}");
    }
    assert!(!shell.expect(0, "tilebase solve --help").out.contains("--answer-column"));
    assert!(shell.expect(0, "tilebase man solve").out.contains("depth"));
    assert!(shell.expect(0, "tilebase man").out.contains(".TH tilebase"));
    assert!(shell.expect(0, "tilebase completions fish").out.contains("any-length"));
}

/// The example and the result in each row of a page's tables of rules.
fn rules(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let tables = text.split("| Rule | Example |").skip(1);
    let rows =
        tables.flat_map(|rest| rest.lines().skip(2).take_while(|line| line.starts_with('|')));
    let rule = |row: &str| {
        let cells: Vec<_> = row.trim_end_matches(" |").rsplit(" | ").collect();
        (cells[1].trim_matches('`').trim_matches(' ').replace('⏎', "\n"), cells[0].to_owned())
    };
    rows.map(rule).collect()
}

#[test]
fn every_rule_for_answers_has_a_true_example() {
    let solver = Solver::in_memory(&"123456780".parse().unwrap());
    let rules = rules("docs/check.md");
    assert!(rules.len() >= 20);
    for (answer, verdict) in rules {
        let checked = check(&solver, &"152403786".parse().unwrap(), &answer, Reading::default());
        assert_eq!(format!("`{}`", checked.unwrap().judgement.verdict), verdict, "{answer}");
    }
}

#[test]
fn every_rule_for_boards_has_a_true_example() {
    let (shell, rules) = (Shell::new(), rules("docs/input.md"));
    assert!(rules.len() >= 20);
    let reading = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        match (row["board"].as_str(), row["goal"].as_str()) {
            (Some(board), Some(goal)) if goal.ends_with(" 0") => format!("`{board}`"),
            (Some(board), Some(goal)) => format!("`{board}` to `{goal}`"),
            _ => "An error".into(),
        }
    };
    for (text, expected) in rules {
        let script = format!("cat <<'END' | tilebase solve --format json || true\n{text}\nEND");
        let readings: Vec<_> = shell.expect(0, &script).out.lines().map(reading).collect();
        assert_eq!(readings.join(" and "), expected, "{text}");
    }
}
