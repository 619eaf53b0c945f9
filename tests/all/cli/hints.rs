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
        (
            format!(
                "{SOLVE}; for p in UD$a \"$a\"; do echo \"Size: ${{#p}}\"; echo \"Got: $p\"; done"
            ),
            "--pattern",
        ),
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

/// A Python program with its board in its source. `path` has the boards of a shortest path.
fn python_program(start: &str, rest: &str) -> String {
    format!(
        "import subprocess
start = {start}
lowest = min(tile for tile in start if tile is not None)
board = [0 if tile is None else tile - lowest + 1 for tile in start]
moves = subprocess.run(['student', 'none'], input=str(board)[1:-1].replace(',', ''), text=True, capture_output=True).stdout.strip()
if moves == 'unsolvable':
    print(moves)
    raise SystemExit
path = [list(start)]
for move in moves:
    board = list(path[-1])
    blank = board.index(None)
    other = blank + dict(U=-3, D=3, L=-1, R=1)[move]
    board[blank], board[other] = board[other], None
    path.append(board)
def text(tiles):
    return ' '.join('_' if tile is None else str(tile) for tile in tiles)
{rest}"
    )
}

const START: &str = "[4, 1, 3, 7, 2, 6, 5, 8, None]";

fn verify_python(shell: &Shell, status: i32, options: &str) -> Value {
    let command = format!("tilebase verify -n 6 -d 2..20 -f json {options} -- python3 -S main.py");
    shell.expect(status, &command).summary()
}

#[test]
fn the_file_that_holds_the_path_is_named_and_read_column_by_column() {
    let shell = Shell::new();
    let write = |boards: &str| {
        let rest = format!(
            "print('Working')
open('visited.txt', 'w').write('\\n'.join(map(text, sorted(path, key=str))))
open('path.txt', 'w').write('\\n'.join(text(b[0::3] + b[1::3] + b[2::3]) for b in {boards}))"
        );
        shell.write("main.py", &python_program(START, &rest));
    };
    write("path");
    let step = named_step(&verify_python(&shell, 1, "")).unwrap();
    assert_eq!(step, "--output-file 'path.txt'.");
    assert_eq!(verify_python(&shell, 0, "--output-file path.txt")["paths_checked"], 6);
    write("path[:12] + path[13:]");
    verify_python(&shell, 1, "--output-file path.txt");
}

#[test]
fn rows_with_labels_get_a_pattern() {
    let shell = Shell::new();
    let rest = "for b in path: print('   a b c', 'a ' + text(b[:3]), 'b ' + text(b[3:6]), 'c ' + text(b[6:]), sep='\\n')";
    shell.write("main.py", &python_program(START, rest));
    let step = named_step(&verify_python(&shell, 1, "")).unwrap();
    assert_eq!(verify_python(&shell, 0, &step)["paths_checked"], 6);
}

#[test]
fn tiles_may_be_numbered_from_zero_and_a_move_may_name_a_cell() {
    let shell = Shell::new();
    let rest =
        "for b in path: print(text(b), 'Move: (%d, %d)' % divmod(b.index(None), 3), sep='\\n')";
    for start in [START, "[3, 0, 2, 6, 1, 5, 4, 7, None]"] {
        shell.write("main.py", &python_program(start, rest));
        assert_eq!(verify_python(&shell, 0, "")["paths_checked"], 6, "{start}");
        shell.write("main.py", &python_program(start, &rest.replace("in path", "in path[:12]")));
        verify_python(&shell, 1, "");
    }
}
