//! What `verify` finds out about a program by itself, and what it leaves unharmed.

use serde_json::json;

use super::Shell;
use super::verifying::verify;

/// Sets `a` to the answer for the board on standard input.
const SOLVE: &str = "a=$(tilebase solve -f moves)";

#[test]
fn every_format_of_our_own_passes() {
    let shell = Shell::new();
    let formats = [
        "",
        "--steps",
        "-f moves",
        "-f length",
        "-f json",
        "-f csv",
        "-a bfs",
        "-a idastar -f json",
    ];
    for format in formats {
        verify(&shell, 0, "-n 24 --depth 0..14", &format!("tilebase solve {format}"));
        verify(
            &shell,
            0,
            "-n 12 --size 2x3 --board-format grid",
            &format!("tilebase solve {format}"),
        );
        for board in ["123456780", "123456708", "123456870", "413726580"] {
            shell.expect(0, &format!("tilebase solve {board} {format} | tilebase check {board} -"));
        }
    }
    for notation in ["tile", "numbers"] {
        verify(
            &shell,
            0,
            &format!("-n 24 --notation {notation}"),
            &format!("tilebase solve --notation {notation}"),
        );
    }
}

#[test]
fn the_way_to_give_a_board_is_found() {
    let shell = Shell::new();
    for (script, learnt) in [
        (
            "read b; case $b in *,*) tilebase solve $b -f moves;; *) exit 1;; esac",
            "--board-format commas",
        ),
        ("read b; case $b in *0*) exit 1;; esac; tilebase solve \"$b\" -f moves", "--blank x"),
        ("read n; test \"$n\" = 3 && tilebase solve -f moves", "--board-format sized"),
        ("test -f \"$1\" && tilebase solve \"$1\" -f moves", "{file}"),
    ] {
        let reading = verify(&shell, 0, "-n 12", script)["reading"].to_string();
        assert!(reading.contains(learnt), "{script}\n{reading}");
    }
    let menu = "read choice; read b; test \"$choice\" = 2 && tilebase solve \"$b\" -f moves";
    verify(&shell, 0, "-n 12 --stdin '2\\n{board}\\n'", menu);

    shell.write("solver.sh", "echo 'usage: solver --algorithm NAME' >&2; exit 2");
    let report = shell.expect(1, "tilebase verify -- sh solver.sh").out;
    assert!(
        report.contains("usage: solver --algorithm NAME") && report.contains("Not run"),
        "{report}"
    );
}

#[test]
fn habits_are_learnt_in_any_language() {
    let shell = Shell::new();
    let german = |length: &str| {
        format!(
            "echo 'Suche läuft'; {SOLVE}; if [ \"$a\" = unsolvable ]; then echo 'Keine Lösung'; else echo \"Züge: {length}\"; fi"
        )
    };
    let summary = verify(&shell, 0, "-n 30", &german("${#a}"));
    assert!(summary["reading"].to_string().contains("Keine Lösung"));
    verify(&shell, 1, "-n 30", &german("$((${#a} + 2 * (${#a} > 20)))"));
    verify(&shell, 1, "-n 30 --require-path", &german("${#a}"));
    verify(&shell, 0, "-n 12 --moves N,S,W,E", "tilebase solve -f moves | tr UDLR NSWE");
    verify(&shell, 0, "-n 12 --pattern '-1|\\d+'", "echo \"<$(tilebase solve -f length)>\"");
    verify(&shell, 0, "-n 12", "tilebase solve | iconv -f utf-8 -t utf-16");
    verify(
        &shell,
        0,
        "-n 12 --batch",
        "printf 'Solver 2.0\\n\\n'; grep . | tilebase solve -f moves 2>/dev/null | grep -v error",
    );
}

#[test]
fn a_right_length_does_not_hide_a_wrong_path() {
    let shell = Shell::new();
    for path in ["$(echo $a | tr UDLR qwer)", "$(echo $a | tr UDLR UUUU)", "UDLR"] {
        let script = format!("{SOLVE}; echo \"Moves: ${{#a}}\"; echo \"Path: {path}\"");
        let summary = verify(&shell, 1, "-n 12 --depth 5..20", &script);
        assert!(summary["verdicts"]["optimal"].is_null(), "{script}");
    }
    let crash = format!(
        "{SOLVE}; [ \"$a\" != unsolvable ] && echo $a && exit; echo None; printf 'Traceback\\nTypeError\\n' >&2; exit 1"
    );
    assert_eq!(verify(&shell, 1, "-n 20", &crash)["verdicts"]["crash"], 1);
}

#[test]
fn each_failing_verdict_has_its_counterexample() {
    let script =
        format!("{SOLVE}; [ -z \"$a\" ] && exit 3; [ ${{#a}} -gt 12 ] && a=${{a}}LR; echo $a");
    let summary = verify(&Shell::new(), 1, "-n 30", &script);
    let examples = summary["counterexamples"].as_array().unwrap().iter();
    let found: Vec<_> =
        examples.map(|example| json!([example["verdict"], example["optimal_length"]])).collect();
    assert_eq!(found, [json!(["suboptimal", 13]), json!(["crash", 0])]);
}

#[test]
fn a_fixed_scratch_file_does_not_change_a_verdict() {
    verify(
        &Shell::new(),
        0,
        "-n 30 --jobs 4",
        "cat > scratch; sleep 0.01; tilebase solve scratch -f moves",
    );
}

#[test]
fn nothing_of_the_users_is_harmed() {
    let shell = Shell::new();
    shell.expect(0, "bash -c 'tilebase verify -n 5 -- student none > >(sleep 0.2; cat > log)'");
    shell.expect(0, "grep PASSED log");

    shell.write("out.txt", "mine");
    shell.write("beside.sh", "student none > \"$(dirname \"$(realpath \"$0\")\")/out.txt\"");
    shell.expect(0, "tilebase verify -n 5 --output-file out.txt -- sh beside.sh");
    assert_eq!(shell.expect(0, "cat out.txt").out, "mine");

    let page = "<html><body><svg></svg></body></html>";
    shell.write("page.html", page);
    shell.refuses("tilebase solve 123456078 --svg page.html", "page.html");
    assert_eq!(shell.expect(0, "cat page.html").out, page);
    shell.expect(0, "tilebase solve 123456078 --svg a.svg; cp a.svg old.svg");
    shell.refuses("ulimit -f 1; tilebase solve 867254301 --svg a.svg -f length", "a.svg");
    shell.expect(0, "cmp a.svg old.svg");
}

#[test]
fn a_hangup_that_is_ignored_stays_ignored() {
    let shell = Shell::new();
    shell.write("solver.sh", "kill -HUP $PPID; student none");
    shell.expect(0, "trap '' HUP; tilebase verify -n 5 -- sh solver.sh");
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_reaped_as_the_run_goes() {
    let shell = Shell::new();
    let script = "(true &); cat /proc/$PPID/task/*/children | wc -w >> counts; student none";
    verify(&shell, 0, "-n 100 --depth 0..12 --jobs 2", script);
    let most: usize = shell.expect(0, "sort -n counts | tail -n 1").out.trim().parse().unwrap();
    assert!(most < 20, "{most}");
}
