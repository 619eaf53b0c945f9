use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use super::Shell;
use crate::reference::{parse, replay};

#[test]
fn each_format_and_notation() {
    let shell = Shell::new();
    let solve = |options: &str| {
        shell.run(&format!("tilebase solve 123456078 123456780 123456870 112345678 {options}"))
    };
    assert_eq!(solve("-f moves").out, "RR\n\nunsolvable\nerror\n");
    assert_eq!(solve("-f moves --notation tile").out, "LL\n\nunsolvable\nerror\n");
    assert_eq!(solve("-f moves --notation numbers").out, "7 8\n\nunsolvable\nerror\n");
    assert_eq!(solve("-f length").out, "2\n0\n-1\nerror\n");
    let json = solve("-f json").json();
    let expected = json!({"board": "1 2 3/4 5 6/0 7 8", "goal": "1 2 3/4 5 6/7 8 0", "solvable": true, "length": 2, "moves": "RR", "optimal": true});
    assert_eq!(json[0], expected);
    assert_eq!(
        [&json[2]["solvable"], &json[2]["length"], &json[2]["swap"]],
        [&json!(false), &json!(null), &json!([8, 7])]
    );
    assert_eq!(
        json[3],
        json!({"line": 1, "error": "tile 1 appears twice and the blank is missing"})
    );
    let csv = solve("-f csv").out;
    assert!(
        csv.starts_with("id,name,board,goal,solvable,length,moves,optimal,")
            && csv.lines().count() == 5
    );
    assert!(csv.lines().all(|line| line.matches(',').count() == 16), "{csv}");
    assert!(solve("--notation tile").out.ends_with("a tile moves up, down, left or right.\n"));
}

#[test]
fn the_worst_status_wins() {
    let shell = Shell::new();
    shell.expect(0, "tilebase generate --size 6x6 --seed 1 > hard");
    for (boards, status) in [
        ("123456078", 0),
        ("123456078 123456870", 1),
        ("123456870 hard", 3),
        ("hard 11 123456870", 2),
    ] {
        shell.expect(status, &format!("tilebase solve {boards} --timeout 0.05"));
    }
    let unknown = shell.expect(3, "tilebase solve hard --timeout 0.05 -f json").summary();
    assert!(
        unknown["optimal"] == false
            && unknown["length"].is_null()
            && unknown["lower_bound"].as_u64() > Some(50)
    );
    let full = shell.expect(3, "tilebase solve hard -a bfs --memory 1 -f length");
    assert!(full.out == "unknown\n" && full.err.contains("--memory"));
}

#[test]
fn boards_as_arguments() {
    let shell = Shell::new();
    shell.write("1", "867254301");
    for board in [
        "1 2 3 4 0 5 6 7 8",
        "123 405 678",
        "1 2 3/4 0 5/6 7 8",
        "[1, 2, 3, 4, None, 5, 6, 7, 8]",
        "1 2 3 4 -1 5 6 7 8",
        "1 2 3 4 - 5 6 7 8",
        "'1 2 3' '4 x 5' '6 7 8'",
    ] {
        assert_eq!(
            shell.expect(0, &format!("tilebase solve {board} -f length")).out,
            "14\n",
            "{board}"
        );
    }
    assert_eq!(
        shell
            .expect(0, "echo 123405678 | tilebase solve -1,1,2,3,4,5,6,7,8 ./1 - 1230 -f length")
            .out,
        "22\n31\n14\n0\n"
    );
    assert_eq!(shell.expect(0, "tilebase solve '4 1 2' '5 0 3' -f length").out, "5\n");
    assert_eq!(shell.expect(0, "tilebase solve 4 1 2/5 0 3 --goal 123450 -f length; tilebase solve 412503 --goal 123/450 -f length").out, "5\n5\n");
    shell.refuses("tilebase solve boards.txt", "\"boards.txt\" is neither a board nor a file");
    shell.refuses("tilebase solve .", ".: line 1: cannot be read");
    shell.refuses("tilebase solve", "no board");
    shell.refuses("tilebase solve 1230 --goal 123456780", "the board is 2x2 but the goal is 3x3");
    shell.refuses("tilebase solve 1230 --goal spiral", "last, first, snail");
    shell.refuses("tilebase solve 1230 --size 17x16", "at most 256 cells");
    shell.refuses("tilebase solve 1230 --heuristic manhattan", "only astar");
}

#[test]
fn labels_stay_text() {
    let shell = Shell::new();
    shell.write("in.jsonl", r#"{"id":7,"name":"=cmd|\"x\",y\n\u001b","board":"123456708"}"#);
    let json = shell.expect(0, "tilebase solve in.jsonl -f json").summary();
    assert_eq!([&json["id"], &json["name"]], [&json!(7), &json!("=cmd|\"x\",y\n\x1b")]);
    assert!(
        shell
            .expect(0, "tilebase solve in.jsonl -f csv")
            .out
            .contains("\n7,\"'=cmd|\"\"x\"\",y\n\x1b\",1 2 3/")
    );
    assert!(!shell.expect(0, "tilebase solve in.jsonl").out.contains('\x1b'));
}

#[test]
fn searches_and_unsolvable_boards_write_no_table() {
    let shell = Shell::new();
    let dfs = shell.expect(0, "tilebase solve 123405678 -a dfs -f json").summary();
    let moves = dfs["moves"].as_str().unwrap();
    assert!(moves.len() > 100 && dfs["optimal"] == false && dfs["expanded"].as_u64() > Some(100));
    assert_eq!(replay(parse("123405678").tiles(), 3, moves).unwrap(), parse("123456780").tiles());
    assert!(shell.expect(1, "tilebase solve 812043765").out.contains("--goal snail in 5 moves"));
    assert!(
        shell
            .expect(1, "tilebase solve 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0")
            .out
            .contains("1 + 0 = 1")
    );
    shell.expect(1, "tilebase solve '2 1 3 4/5 6 7 8/9 10 11 0' -f length");
    assert_eq!(shell.list("tables"), [""; 0]);
}

#[test]
fn a_path_of_100_000_moves_prints_and_checks() {
    let shell = Shell::new();
    let lengths =
        shell.expect(0, "tilebase generate -n 30 --seed 1 | tilebase solve -a dfs -f json").json();
    let longest = lengths.iter().max_by_key(|row| row["length"].as_u64()).unwrap();
    assert!(longest["moves"].as_str().unwrap().len() > 60_000);
    let padded = format!("{}{}", longest["moves"].as_str().unwrap(), "LR".repeat(20_000));
    shell.write("answer", &padded);
    let checked = shell
        .expect(0, &format!("tilebase check {} - --any-length -f json < answer", longest["board"]))
        .summary();
    assert_eq!(
        [&checked["verdict"], &checked["length"]],
        [&json!("suboptimal"), &json!(padded.len())]
    );
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let shell = Shell::new();
    shell.expect(0, "tilebase generate -n 30000 --seed 1 > boards; echo oops >> boards; tilebase generate -n 9 -s 2x4 >> boards");
    let [one, many] =
        [1, 7].map(|jobs| shell.expect(2, &format!("tilebase solve boards -f csv --jobs {jobs}")));
    assert!(one.out == many.out && one.out.lines().count() == 30_011);
    assert!(one.err.starts_with("tilebase: boards: line 30001: ") && one.err == many.err);
}

#[test]
fn a_program_that_waits_gets_each_answer_at_once() {
    let shell = Shell::new();
    let mut child = shell
        .command("tilebase solve -f length")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    let exchanges = [
        ("1 2 3 4 5 6 7 8 9", "0"),
        ("867254301", "31"),
        ("1 2 3 4 4 6 7 8 0", "error"),
        ("1 2 3 4 0 5 6 7 8\r", "14"),
        ("oops", "error"),
        ("12345678", "error"),
        ("4 1 2/5 0 3", "5"),
        ("[1, 2, 3, 4, 5, 6, 7, 0, 8]", "1"),
        ("123456078 -> 123456708", "1"),
        ("1 2 3\n4 5 0\n7 8 6\n", "1"),
    ];
    for (board, answer) in exchanges {
        input.write_all(format!("{board}\n").as_bytes()).unwrap();
        assert_eq!(
            answers.recv_timeout(std::time::Duration::from_secs(60)).as_deref(),
            Ok(answer),
            "{board}"
        );
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    for script in [
        "yes 867254301 | tilebase solve",
        "tilebase generate --all",
        "tilebase solve 867254301 -a dfs --steps",
    ] {
        let done = shell.expect(0, &format!("{script} | head -n 1"));
        assert_eq!((done.out.lines().count(), &*done.err), (1, ""));
    }
    assert_eq!(shell.run("(sleep 0.3; tilebase check 123456078 R; echo $? >&2) | true").err, "1\n");
}

/// The cap is on data, which leaves out the program's code and its mapped tables.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn long_and_oversized_input_fits_in_little_memory() {
    let shell = Shell::new();
    let capped = |megabytes: u32, input: &str| {
        shell.run(&format!(
            "{input} | (ulimit -d {megabytes}000; tilebase solve -f length --jobs 2) | uniq -c"
        ))
    };
    assert_eq!(capped(30, "yes 867254301 | head -n 3000000").out.trim(), "3000000 31");
    assert_eq!(capped(30, "yes '8 6 7\n2 5 4\n3 0 1' | head -n 600000").out.trim(), "200000 31");
    assert_eq!(
        capped(30, "(echo '['; yes '[8,6,7,2,5,4,3,0,1],' | head -n 200000)").out.trim(),
        "200000 31"
    );
    for (input, words) in [
        ("cat /dev/zero", "32 MiB"),
        ("yes '1 2 3 ' | tr -d '\\n'", "32 MiB"),
        ("(echo '{\"board\": ['; yes 1,)", "32 MiB"),
        ("(echo 'id,board'; echo '1,\"'; yes 1234567890)", "32 MiB"),
        ("yes '1,' | head -n 10000000 | tr -d '\\n'", "256 cells"),
        ("yes '[' | head -n 10000000 | tr -d '\\n'", "no board"),
    ] {
        let done = capped(200, input);
        assert!(done.out.trim() == "1 error" && done.err.contains(words), "{input}: {done:?}");
    }
}

#[test]
fn pictures() {
    let shell = Shell::new();
    let steps = shell.expect(0, "COLUMNS=40 tilebase solve 867254301 --steps").out;
    let drawn = || steps.lines().filter(|line| line.starts_with(['|', '+']));
    assert!(drawn().all(|line| line.len() <= 40) && drawn().count() == 11 * 5);
    assert!(steps.matches('[').count() == 31 && !steps.contains('\x1b'));

    shell.expect(
        0,
        "tilebase solve 123456078 --svg out.svg && tilebase solve 123405678 --svg out.svg",
    );
    let svg = std::fs::read_to_string(shell.path("out.svg")).unwrap();
    assert_eq!(["<g ", "</g>", "underline"].map(|part| svg.matches(part).count()), [15, 15, 14]);
    shell.write("boards.txt", "123456078\n");
    shell.refuses("tilebase solve 123456078 --svg boards.txt", "is not an SVG");
    shell.refuses("tilebase solve boards.txt boards.txt --svg two.svg", "one board");
    assert_eq!(shell.list("."), ["boards.txt", "out.svg", "tables"]);
}

/// Many boards share a template for their rows, and one board is written without it.
#[test]
fn a_row_is_the_same_alone_and_among_many() {
    let shell = Shell::new();
    shell.expect(0, "tilebase generate --per-depth 1 --seed 1 >boards; echo 213456780 >>boards");
    for options in ["-f json", "-f csv", "-f json --notation numbers", "-f csv --notation tile"] {
        let together = shell.expect(1, &format!("tilebase solve boards {options}")).out;
        let script =
            format!("while read b; do tilebase solve \"$b\" {options} | tail -1; done <boards");
        let alone = shell.expect(0, &script).out;
        assert_eq!(alone.lines().count(), 33);
        assert!(together.ends_with(&alone), "{options}\n{together}\n{alone}");
    }
}

#[test]
fn a_goal_without_quotes_or_without_its_option_is_explained() {
    let shell = Shell::new();
    shell.refuses("tilebase solve 283164705 --goal 1 2 3 8 0 4 7 6 5", "quotes");
    let two_boards = shell.expect(1, "tilebase solve 283164705 123804765");
    assert!(two_boards.err.contains("--goal"), "{}", two_boards.err);
    assert_eq!(shell.expect(0, "tilebase solve 123456078 123456708").err, "");
}

#[test]
fn a_start_and_a_goal_with_labels_are_one_puzzle() {
    let shell = Shell::new();
    for text in [
        "initial([2,8,3,1,6,4,7,0,5]).\ngoal([1,2,3,8,0,4,7,6,5]).\n",
        "goal = [1,2,3,8,0,4,7,6,5]\nstart = [2,8,3,1,6,4,7,0,5]\n",
        "Start:\n2 8 3\n1 6 4\n7 0 5\nGoal:\n1 2 3\n8 0 4\n7 6 5\n",
    ] {
        shell.write("puzzle", text);
        assert_eq!(shell.expect(0, "tilebase solve puzzle -f length").out, "5\n", "{text}");
    }
    let pasted =
        shell.expect(0, "echo 'Input: board = [[1,2,3],[4,0,5]]' | tilebase solve -f json");
    assert_eq!(pasted.summary()["length"], 1);
    assert!(pasted.summary().get("id").is_none());
    shell.refuses("echo '1 2 3 4 5 6 7 0 8,1' | tilebase solve", "id");
}
