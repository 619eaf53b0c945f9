//! The one step that a report names for a program that it cannot judge yet.

use serde_json::Value;

use super::Shell;
use super::verifying::verify;

/// Sets `a` to the answer for the board on standard input, and ends at once if there is no path.
const SOLVE: &str = "a=$(student none); test \"$a\" = unsolvable && { echo 'No solution'; exit; }";
/// The moves of `a` with a line for each, in Indonesian.
const OWN_WORDS: &str = "echo $a | fold -w1 | grep . \
    | sed 's/^U$/Geser naik/; s/^D$/Geser turun/; s/^L$/Geser kiri/; s/^R$/Geser kanan/' | nl -s '. '";

/// The options after "add" in the report's step.
fn named_step(summary: &Value) -> Option<String> {
    let findings = summary["reading"]["findings"].as_array().unwrap();
    let step = findings.iter().find_map(|finding| finding.as_str()?.strip_prefix("What to do:"))?;
    Some(step.split_once(", add ")?.1.to_owned())
}

#[test]
fn the_step_makes_a_right_program_pass_and_still_catches_a_bug() {
    let shell = Shell::new();
    for (script, option) in [
        (format!("{SOLVE}; echo \"BFS: $a\"; echo \"DFS: UD$a\"; echo 'Done'"), "--pattern"),
        (format!("{SOLVE}; echo 'Part 1'; echo $a; echo 'Part 2'; echo LRLR$a"), "--pattern"),
        (format!("{SOLVE}; echo \"['Init', $(echo $a | sed 's/./&, /g')]\""), "--pattern"),
        (format!("{SOLVE}; echo \"Path: $a\"; echo \"Cost: $((${{#a}} * 7))\""), "--pattern"),
        (format!("{SOLVE}; echo 'Langkah:'; {OWN_WORDS}"), "--moves"),
        (format!("{SOLVE}; echo \"Path: $(echo $a | tr UDLR NSWE)\""), "--moves"),
    ] {
        let first = verify(&shell, 1, "-n 12", &script);
        let step = named_step(&first).unwrap_or_else(|| panic!("{script}\n{first}"));
        assert!(step.starts_with(option), "{script}\n{step}");
        let after = verify(&shell, 0, &format!("-n 12 {step}"), &script);
        assert_eq!(after["paths_checked"], 11, "{script}\n{step}");

        // Deep paths lose a move.
        let buggy = script.replace("student none", "student none | sed 's/^\\(.\\{12\\}\\)./\\1/'");
        verify(&shell, 1, &format!("-n 12 {step}"), &buggy);
    }
}

#[test]
fn the_step_names_the_goal_and_the_notation_too() {
    let shell = Shell::new();
    let script = "a=$(tilebase solve -f moves --goal first --notation tile)
        test \"$a\" = unsolvable && { echo 'No solution'; exit; }
        echo \"BFS: $a\"; echo \"DFS: $a$a\"";
    let step = named_step(&verify(&shell, 1, "-n 12", script)).unwrap();
    assert!(step.ends_with("--goal first --notation tile"), "{step}");
    verify(&shell, 0, &format!("-n 12 {step}"), script);
}

#[test]
fn no_step_is_named_that_would_hide_a_bug() {
    let shell = Shell::new();
    for script in [
        format!("{SOLVE}; echo \"First: $(echo $a | tr LR RL)\"; echo \"Second: UU\""),
        format!("{SOLVE}; echo 'Searching'; echo \"Nodes expanded: ${{#a}}\"; echo Bye"),
        "echo 'Searching'; echo \"h: $(student none estimate)\"; echo 'Trying: UU'".to_owned(),
    ] {
        let summary = verify(&shell, 1, "-n 12", &script);
        let step = named_step(&summary).unwrap_or_default();
        assert!(!step.contains("--pattern") && !step.contains("--moves"), "{script}\n{step}");
    }
}

#[test]
fn a_fault_in_the_usual_command_is_named() {
    let shell = Shell::new();
    shell.write("typed.txt", "4 1 3 7 2 6 5 8 0\n");
    shell.write("main.py", "input('Start: ')\ninput('Search: ')\n");
    let short = shell.expect(1, "tilebase verify -- python3 -S main.py < typed.txt").out;
    assert!(short.contains("300 not run") && short.contains("Add the rest"), "{short}");

    let broken = verify(&shell, 1, "-n 9 ARGS 413726580", "exit 3");
    assert!(broken["reading"]["findings"].to_string().contains("your own example"), "{broken}");
    let only_own = verify(&shell, 1, "-n 9 ARGS 413726580", "test $1 = 413726580 && echo LLUURDDR");
    assert!(!only_own["reading"]["findings"].to_string().contains("your own"), "{only_own}");
}

#[test]
fn a_board_that_has_an_effect_is_not_called_ignored() {
    let shell = Shell::new();
    let summary = verify(&shell, 1, "", "start=413726580\necho $start | cksum | tr 0-9 a-j");
    let findings = summary["reading"]["findings"].to_string();
    assert!(findings.contains("changes with the board in line 1"), "{findings}");
    assert_eq!(summary["boards"], 0);
}
