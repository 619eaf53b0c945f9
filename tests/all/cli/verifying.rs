use serde_json::{Value, json};

use super::Shell;

/// Verifies a shell script as the solver, and returns the summary.
#[track_caller]
pub(super) fn verify(shell: &Shell, status: i32, options: &str, script: &str) -> Value {
    shell.write("solver.sh", script);
    let (options, arguments) = options.split_once(" ARGS ").unwrap_or((options, ""));
    let summary = shell
        .expect(status, &format!("tilebase verify -f json {options} -- sh solver.sh {arguments}"))
        .summary();
    assert_eq!(summary["passed"], status == 0);
    summary
}

#[test]
fn a_right_solver_passes_however_it_is_called() {
    let shell = Shell::new();
    for (options, script) in [
        ("", "student none"),
        ("--batch", "student none"),
        (
            "--batch",
            "echo 'Solver 2.0 is ready'; student none | cat > all; cat all; echo 'Time: 0.2 s'",
        ),
        ("--batch ARGS {file}", "tilebase solve $1 -f json"),
        ("--board-format commas ARGS bfs {board}", "tilebase solve $2"),
        (
            "--board-format compact --blank x --goal snail ARGS {board} {goal}",
            "tilebase solve $1 --goal $2 --steps",
        ),
        ("--board-format sized ARGS --in={file}", "tilebase solve ${1#--in=} -f length"),
        (
            "--board-format grid --size 2x4 --notation numbers",
            "tilebase solve -f moves --notation numbers",
        ),
        ("--size 5x5", "tilebase solve -f moves"),
        (
            "--any-length",
            "tilebase solve -a dfs -f moves | sed 's/U/Up, /g; s/D/Down, /g; s/L/Left, /g; s/R/Right, /g'",
        ),
        ("--pattern 'ans (.*)'", "echo 12; echo \"ans $(student none)\"; echo 99"),
        (
            "",
            "a=$(student none); if [ \"$a\" = unsolvable ]; then echo 'Error: not solvable' >&2; exit 3; fi; echo $a",
        ),
    ] {
        let summary = verify(&shell, 0, &format!("-n 12 {options}"), script);
        assert_eq!(
            json!([
                summary["boards"],
                summary["verdicts"]["unsolvable"],
                summary["counterexample"]
            ]),
            json!([12, 1, null]),
            "{script}"
        );
    }
    assert!(
        shell
            .expect(0, "tilebase verify -n 5 -- tilebase solve -f length")
            .out
            .contains("no path was checked")
    );
}

#[test]
fn the_default_boards_cover_everything() {
    let shell = Shell::new();
    let boards = |options: &str| -> Vec<(String, Option<u32>)> {
        let csv = shell
            .expect(
                0,
                &format!("tilebase verify -f csv --batch {options} -- tilebase solve -f moves"),
            )
            .out;
        csv.lines()
            .skip(1)
            .map(|row| row.split(',').collect::<Vec<_>>())
            .map(|row| (row[0].into(), row[4].parse().ok()))
            .collect()
    };
    let usual = boards("");
    assert!(usual.len() == 300 && usual == boards("") && usual != boards("--seed 1"));
    assert!(usual.iter().map(|board| board.1.unwrap_or(99)).is_sorted());
    assert!(
        (0..=31).map(Some).chain([None]).all(|depth| usual.iter().any(|board| board.1 == depth))
    );
    for sample in [usual, boards("-n 24 --solvable-only")] {
        assert!((0..9).all(|cell| {
            sample.iter().any(|board| board.0.find('0') == Some(2 * cell) && board.1.is_some())
        }));
    }
    assert_eq!(
        [boards("--all").len(), boards("--all --depth 2..3").len(), boards("--depth 31").len()],
        [362_880, 12, 2]
    );
    shell.write("few", "867254301\n123456870\n");
    assert_eq!(
        [boards("--boards few").len(), boards("--boards few --solvable-only").len()],
        [2, 1]
    );
}

#[test]
fn each_planted_fault_is_caught() {
    let shell = Shell::new();
    for (script, verdict) in [
        ("student first-path", "suboptimal"),
        ("student counts-blank", "suboptimal"),
        ("student wraps", "illegal-move"),
        ("student parity", "false-unsolvable"),
        ("student none | sed 's/unsolvable/UDLR/'", "false-solution"),
        ("student none | sed 's/^\\(.\\{24\\}\\).$/\\1/'", "wrong-end"),
        ("tilebase solve -f length | sed 's/^29$/27/'", "too-short"),
        ("student none | sed 's/^R.*/5 moves: &/'", "length-mismatch"),
    ] {
        let summary = verify(&shell, 1, "--batch", script);
        assert_eq!(
            json!([summary["counterexample"]["verdict"], summary["diagnosis"].is_string()]),
            json!([verdict, !matches!(verdict, "too-short" | "length-mismatch")]),
            "{script}"
        );
    }
}

#[test]
fn the_counterexample_is_shallow_and_can_be_run_again() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("it's $here")).unwrap();
    shell.write(
        "it's $here/a b.sh",
        "tilebase solve \"$@\" -f moves | sed 's/^\\(.......\\).*/\\1/'",
    );
    for call in ["", "{board}", "{file}"] {
        let options = "-f json --depth 5..25 -n 2 --board-format grid --blank '*'";
        let example = shell
            .expect(1, &format!("tilebase verify {options} -- sh \"it's \\$here/a b.sh\" {call}"))
            .summary()["counterexample"]
            .take();
        assert_eq!(example["optimal_length"], 8);
        assert_eq!(shell.expect(0, example["rerun"].as_str().unwrap()).out, example["output"]);
    }
}

#[test]
#[ignore = "slow"]
fn mix_ups_are_diagnosed_for_the_whole_run() {
    let shell = Shell::new();
    let reverse =
        "awk '/^[UDLR]+$/ { s = \"\"; for (i = length; i; i--) s = s substr($0, i, 1); $0 = s } 1'";
    for (script, option) in [
        ("tilebase solve -f moves --goal first", "--goal first"),
        ("tilebase solve -f length --goal snail", "--goal snail"),
        ("tilebase solve -f moves --goal 876543210", "--goal '8 7 6/5 4 3/2 1 0'"),
        ("tilebase solve -f moves --notation tile", "--notation tile"),
        (&format!("student none | {reverse}"), "--reversed"),
        (&format!("student none | {reverse} | tr UDLR DURL"), "--notation tile --reversed"),
        ("tilebase solve -f length | awk '{ print $1 + ($1 >= 0) }'", "--length-offset=1"),
        (
            "tilebase solve -f length --goal first | awk '{ print $1 - ($1 > 0) }'",
            "--goal first --length-offset=-1",
        ),
    ] {
        let diagnosis = verify(&shell, 1, "--batch", script)["diagnosis"].take();
        assert!(
            diagnosis.as_str().is_some_and(|text| text.ends_with(&format!("with {option}"))),
            "{script}: {diagnosis}"
        );
        verify(&shell, 0, &format!("--batch {option}"), script);
    }
    assert!(verify(&shell, 1, "-n 9", "student none | tr UDLR DURL")["diagnosis"].is_string());
    assert!(
        verify(&shell, 1, "--batch", "student none | sed '/^U/y/UDLR/DURL/'")["diagnosis"]
            .is_null()
    );
    let denies = verify(&shell, 1, "--batch --solvable-only", "sed s/.*/unsolvable/");
    assert!(denies["diagnosis"].to_string().contains("finds no path for any board"));
}

#[test]
fn an_output_file_is_always_fresh() {
    let shell = Shell::new();
    std::fs::create_dir_all(shell.path("work/out")).unwrap();
    shell.write("work/out/answer.txt", "stale");
    shell.write("work/out/label", "path: ");
    shell.write("writer.sh", "echo \"$(cat out/label)$(student none)\" >> out/answer.txt");
    let run = |status, command: &str| {
        shell
            .expect(
                status,
                &format!(
                    "cd work; tilebase verify -n 8 -f json --output-file out/answer.txt {command}"
                ),
            )
            .summary()
    };
    run(0, "-- sh ../writer.sh");
    run(0, "--batch -- sh -c 'student none > out/answer.txt'");
    assert_eq!(std::fs::read_to_string(shell.path("work/out/answer.txt")).unwrap(), "stale");
    shell.write("work/out/answer.txt", "0\n");
    assert_eq!(run(1, "--depth 0 -- true")["verdicts"], json!({}));
    assert_eq!(shell.list("work/out"), ["answer.txt", "label"]);
    shell.refuses("tilebase verify --output-file ../x -- true", "inside the current folder");
}

#[test]
#[ignore = "slow"]
fn misbehaviour_gets_its_verdict() {
    let shell = Shell::new();
    for (options, script, verdicts, not_run) in [
        // A program that never reads its board is judged on none.
        ("--timeout 0.2", "sleep 100", json!({}), 3),
        ("", "yes", json!({}), 3),
        ("", "true", json!({}), 3),
        ("--timeout 0.2 ARGS {board}", "sleep 100", json!({"timeout": 1}), 2),
        ("--timeout 0.2 ARGS {board}", "exec >&- 2>&-; sleep 100", json!({"timeout": 1}), 2),
        ("--timeout 0.2 ARGS {board}", "yes >&2", json!({"timeout": 1}), 2),
        ("--board-format spaces --blank 0 ARGS {board}", "yes", json!({"unreadable": 2}), 1),
        ("ARGS {board}", "true", json!({"unreadable": 2}), 1),
        ("", "student none; exit 1", json!({"crash": 3}), 0),
        ("", "student none; kill -SEGV $$", json!({"crash": 3}), 0),
        (
            "ARGS {board}",
            "printf 'Traceback\\nValueError: unsolvable\\n' >&2; exit 1",
            json!({"crash": 2}),
            1,
        ),
        ("--batch", "student none | head -n 1; exit 4", json!({"optimal": 1, "crash": 1}), 1),
        ("--batch", "student none | head -n 1", json!({"optimal": 1, "unreadable": 1}), 1),
        (
            "--batch --timeout 0.2",
            "student none | head -n 2; sleep 100",
            json!({"optimal": 2, "timeout": 1}),
            0,
        ),
        ("--batch --batch-timeout 0.2", "sleep 100", json!({"timeout": 1}), 2),
        ("--batch", "student none | sed '$p'", json!({"optimal": 2, "unreadable": 1}), 0),
        ("--batch", "yes hello", json!({}), 3),
        ("--batch", "cat /dev/zero", json!({"unreadable": 1}), 2),
    ] {
        let summary = verify(&shell, 1, &format!("-n 3 {options}"), script);
        assert_eq!(
            json!([summary["verdicts"], summary["not_run"]]),
            json!([verdicts, not_run]),
            "{script}"
        );
    }
    assert_eq!(verify(&shell, 1, "--timeout 0.02", "sleep 100")["not_run"], 300);
    let hangs_when_deep = "a=$(tilebase solve -f moves); [ ${#a} -gt 12 ] && sleep 100; echo $a";
    let summary = verify(&shell, 1, "--timeout 0.5 --jobs 8", hangs_when_deep);
    assert!(summary["verdicts"]["timeout"].as_u64() < Some(20), "{}", summary["verdicts"]);
    assert!(summary["message"].to_string().contains(", 0 wrong, "));
    assert_eq!(verify(&shell, 1, "--batch --all", "echo 0")["not_run"], 362_878);
    let done = shell.expect(2, "tilebase verify -- ./missing");
    assert!(
        done.out.is_empty()
            && done.err.lines().count() == 1
            && done.err.contains("cannot start \"./missing\"")
    );
    shell.refuses("tilebase verify -n 0 -- true", "no boards");
    shell.refuses("tilebase verify --all -s 3x4 -- true", "above the limit");
    shell.refuses("tilebase verify --pattern '(' -- true", "--pattern");
    shell.refuses("tilebase verify", "after --");
}

#[cfg(target_os = "linux")]
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_report_so_far() {
    let shell = Shell::new();
    // It is wrong from 10 moves on, and interrupts the run at a board that is deeper than any probe.
    let script =
        "a=$(student none); [ ${#a} -gt 15 ] && kill -INT $PPID && sleep 9; echo $a | cut -c -9";
    shell.write("solver.sh", script);
    let done =
        shell.run("exec env --default-signal=INT tilebase verify -j 1 -d 8..20 -- sh solver.sh");
    assert!(done.out.starts_with("FAILED") && done.out.contains("was interrupted"), "{done:?}");
    assert!(done.err.starts_with("tilebase: wrong-end on"), "{done:?}");
}

#[test]
fn no_child_outlives_us() {
    let shell = Shell::new();
    let forks = "sleep 1000 & echo $! >> pids; setsid sleep 1000 & echo $! >> pids";
    let pids = || std::fs::read_to_string(shell.path("pids")).unwrap_or_default();
    let assert_all_gone = || {
        assert!(
            pids().lines().count() >= 2
                && pids().lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists())
        );
        shell.write("pids", "");
    };
    verify(&shell, 0, "-n 2", &format!("{forks}; student none"));
    assert_all_gone();
    verify(&shell, 1, "-n 2 --timeout 1", &format!("{forks}; wait"));
    assert_all_gone();
    for (signal, number) in [("INT", 2), ("QUIT", 3), ("TERM", 15)] {
        let mut child = shell
            .command(
                "ulimit -c 0; TMPDIR=$PWD exec env --default-signal tilebase verify --jobs 1 --timeout 100 -- sh solver.sh {file}",
            )
            .spawn()
            .unwrap();
        while pids().lines().count() < 2 {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        shell.expect(0, &format!("kill -{signal} {}", child.id()));
        assert_eq!(
            std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()),
            Some(number)
        );
        assert_all_gone();
        assert_eq!(shell.list("."), ["pids", "solver.sh", "tables"]);
    }
}

#[test]
fn a_function_needs_the_wheel() {
    let shell = Shell::new();
    shell.write("a.py", "");
    for command in ["verify", "audit", "grade ."] {
        shell.refuses(&format!("tilebase {command} --function a.py:f"), "that pip installs");
    }
}
