//! What `verify` finds out about a program by itself.

use serde_json::json;

use super::Shell;
use super::verifying::verify;

/// Sets `a` to the answer for the board on standard input.
const SOLVE: &str = "a=$(tilebase solve -f moves)";

#[test]
#[ignore = "slow"]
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
fn the_input_format_is_found() {
    let shell = Shell::new();
    for (script, detected) in [
        (
            "read b; case $b in *,*) tilebase solve $b -f moves;; *) exit 1;; esac",
            "--board-format commas",
        ),
        ("read b; case $b in *0*) exit 1;; esac; tilebase solve \"$b\" -f moves", "--blank _"),
        ("read n; test \"$n\" = 3 && tilebase solve -f moves", "--board-format sized"),
        ("test -f \"$1\" && tilebase solve \"$1\" -f moves", "{file}"),
        ("read b; read g; tilebase solve \"$b\" -g \"$g\" -f moves", "{goal}"),
        (
            "for n in $(seq 9); do read t || exit 1; b=\"$b $t\"; done; tilebase solve $b",
            "--board-format lines",
        ),
        (
            "read menu; read b; read search; test \"$menu$search\" = 21 && tilebase solve \"$b\"",
            "--stdin '2",
        ),
        (
            "echo '1. BFS  2. A star'; read search; read b; read g; test \"$search\" = 1 && tilebase solve \"$b\" -g \"$g\"",
            "{goal}",
        ),
        (
            "read b; read g; echo '1) BFS  2) A star'; read search; test \"$search\" = 1 && tilebase solve \"$b\" -g \"$g\"",
            "{goal}",
        ),
        // Only the prompt can lead to this blank in time.
        (
            "echo 'Type -1 for the gap:'; read b; case $b in *-1*) echo \"$b\" | tilebase solve;; *) sleep 99;; esac",
            "--blank '-1'",
        ),
        (
            "goal='1 2 3 4 5 6 7 8 X'; read b; case $b in *X*) tilebase solve $b;; *) exit 1;; esac",
            "--blank X",
        ),
        ("printf 'File: '; read f; test -f \"$f\" && tilebase solve \"$f\"", "--stdin '{file}'"),
    ] {
        let reading = verify(&shell, 0, "-n 12 --timeout 3", script)["reading"].to_string();
        assert!(reading.contains(detected), "{script}\n{reading}");
    }
    let menu = "read choice; read b; test \"$choice\" = 2 && tilebase solve \"$b\" -f moves";
    verify(&shell, 0, "-n 12 --stdin '2\\n{board}\\n'", menu);

    shell.write("solver.sh", "echo 'usage: solver --algorithm NAME' >&2; exit 2");
    let report = shell.expect(1, "tilebase verify -- sh solver.sh").out;
    assert!(
        report.contains("usage: solver --algorithm NAME") && report.contains("300 not run"),
        "{report}"
    );
}

#[test]
fn the_output_format_is_detected_in_any_language() {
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
fn a_wrong_answer_counts_even_if_it_does_not_repeat() {
    let (shell, outside) = (Shell::new(), Shell::new());
    let once = format!(
        "{SOLVE}; [ ${{#a}} = 20 ] && mkdir '{}' 2>&- && a=LL; echo $a",
        outside.path("seen").display()
    );
    let summary = verify(&shell, 1, "-n 40", &once);
    assert_eq!(json!([summary["failed"], summary["reading"]["inconsistent"]]), json!([1, true]));
}

#[test]
fn a_program_that_ignores_its_input_is_told_so() {
    for (options, script) in [
        ("-d 0..1", "printf '1 2 3\\n4 5 6\\n7 8 %d\\n' 0"),
        ("", "cat > /dev/null; echo RRDD"),
        ("", "tilebase generate -d 9 | tilebase solve --steps"),
        ("--batch", "sed s/.*/RRDD/"),
    ] {
        let summary = verify(&Shell::new(), 1, options, script);
        assert_eq!(summary["reading"]["ignores_input"], true, "{script}");
        assert!(summary["verdicts"]["illegal-move"].is_null(), "{script}");
    }
    let shell = Shell::new();
    shell.write("own.py", "print('RRDD')");
    let report = shell.expect(1, "tilebase verify -n 8 -- python3 own.py").out;
    assert!(report.contains("--function"), "{report}");
}

#[test]
fn a_search_trace_is_left_out() {
    let trace = "read b; for n in 1 2 3; do echo Expanding; tilebase generate -n 9 --seed $n$(echo $b | tr -d ' '); done";
    let (shell, length) =
        (Shell::new(), format!("{trace}; echo \"Depth of goal: $(tilebase solve $b -f length)\""));
    assert_eq!(verify(&shell, 0, "-n 16", &length)["paths_checked"], 0);
    verify(
        &shell,
        1,
        "-n 16",
        &format!("{length}; echo Path: $(tilebase solve $b -f moves | tr U D)"),
    );
}

#[test]
fn another_goal_is_named_even_if_the_probes_crash() {
    let script = "read b; tilebase solve $b -g snail -f length > /dev/null || exit 9; tilebase solve $b -g snail";
    let diagnosis = verify(&Shell::new(), 1, "", script)["diagnosis"].take();
    assert!(diagnosis.as_str().is_some_and(|text| text.ends_with("--goal snail")), "{diagnosis}");
}

#[test]
#[ignore = "slow"]
fn a_search_that_prints_no_path_is_told_so() {
    let shell = Shell::new();
    shell.write(
        "search.py",
        "start, goal = input().split(), input().split()
queue = [start]
for board in queue:
    print(*board)
    if board == goal:
        break
    blank = board.index('0')
    for cell in range(9):
        if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
            child = [{'0': board[cell], board[cell]: '0'}.get(tile, tile) for tile in board]
            queue += [child] * (child not in queue)
",
    );
    let report = shell.expect(1, "tilebase verify -n 8 -d 2..5 -- python3 search.py").out;
    assert!(report.contains("must print its path") && report.contains("{goal}"), "{report}");
    assert!(!report.contains("--goal") && !report.contains("Not run"), "{report}");
}

#[test]
fn a_program_with_a_long_menu_is_told_to_save_what_is_typed() {
    let report = verify(&Shell::new(), 1, "", "printf 'Your name: '; read name; echo Goodbye");
    let findings = report["reading"]["findings"].to_string();
    assert!(findings.contains("Your name") && findings.contains("< typed.txt"), "{findings}");
}

#[test]
fn a_program_that_prints_nothing_is_told_to_use_an_output_file() {
    let report = verify(&Shell::new(), 1, "", "tilebase solve > answer.txt");
    let findings = report["reading"]["findings"].to_string();
    assert!(findings.contains("--output-file") && !findings.contains("ignores"), "{findings}");
}

#[test]
fn a_list_of_numbers_is_a_path_only_if_there_is_no_other() {
    let shell = Shell::new();
    let program = |lines: &str| {
        format!("a=$(student none); test \"$a\" = unsolvable && {{ echo $a; exit; }}; {lines}")
    };
    // The length, the moves, and the f of each board.
    let values = "for step in $(seq 0 ${#a}); do printf '%s ' ${#a}; done";
    let right = verify(&shell, 0, "-n 14", &program(&format!("echo ${{#a}}; echo $a; {values}")));
    assert_eq!(right["paths_checked"], 12);
    let tiles = "echo $a | sed 's/[UD]/1 /g; s/[LR]/2 /g'";
    let wrong = verify(&shell, 1, "-n 14", &program(&format!("echo \"Length: ${{#a}}\"; {tiles}")));
    assert!(wrong["verdicts"]["illegal-move"].as_u64() > Some(0), "{wrong}");
    // The right length, and the right tiles but for the last.
    let short = "t=$(tilebase solve --notation numbers -f moves); set -- $t; echo \"Length: $#\"; echo ${t% *}";
    let wrong = verify(&shell, 1, "-n 6 --depth 3..20", short);
    assert_eq!(wrong["failed"], 6, "{wrong}");
}

#[test]
fn a_number_that_does_not_follow_the_path_is_a_doubt_and_not_a_wrong_length() {
    let shell = Shell::new();
    for (number, verdict) in [
        ("0", "unreadable"),
        ("$((${#a} * 9))", "unreadable"),
        ("$((${#a} + 1))", "length-mismatch"),
    ] {
        let script = format!("a=$(student none); echo \"Path: $a\"; echo \"Cost: {number}\"");
        let summary = verify(&shell, 1, "-n 10 --depth 3..20", &script);
        let verdicts: Vec<&String> = summary["verdicts"].as_object().unwrap().keys().collect();
        assert_eq!(verdicts, [verdict], "{script}");
    }
}

#[test]
fn a_count_of_expansions_that_is_called_the_length_is_too_long() {
    let shell = Shell::new();
    let script = "start=413726580
        a=$(echo $start | sed 's/./& /g' | student none)
        echo \"Total number of moves: $((${#a} * ${#a} + 1))\"";
    let summary = verify(&shell, 1, "-n 10 --depth 3..20", script);
    assert_eq!(summary["verdicts"], json!({"suboptimal": 10}));
}

#[test]
fn own_words_for_the_solved_board_must_name_the_start_and_the_goal() {
    let shell = Shell::new();
    for (words, status) in [
        ("Your start node was the goal!", 0),
        ("The input entered is already solved", 0),
        ("El estado inicial es la meta", 0),
        ("Invalid input", 1),
        ("The goal cannot be found from this start", 1),
        ("Error: the start equals the goal", 1),
    ] {
        let script = format!("a=$(student none); echo \"${{a:-{words}}}\"");
        verify(&shell, status, "-n 6 --solvable-only", &script);
    }
}

#[test]
fn the_solved_board_may_get_only_a_prompt() {
    let script =
        "a=$(student none); printf 'Ready [y/n]: '; test -z \"$a\" || printf 'Hooray\\n%s\\n' $a";
    verify(&Shell::new(), 0, "-n 6 --solvable-only", script);
}
