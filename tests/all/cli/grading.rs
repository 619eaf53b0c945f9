//! `grade`, the autograders' formats, groups of answers, data sets and the textbook's table.

use serde_json::{Value, json};

use super::Shell;

fn submit(shell: &Shell, name: &str, script: &str) {
    std::fs::create_dir(shell.path(name)).unwrap();
    shell.write(&format!("{name}/source"), script);
}

#[test]
fn a_class_gets_a_gradebook() {
    let shell = Shell::new();
    let solve = "a=$(tilebase solve -f moves)";
    for (name, script) in [
        ("=right", "echo scribble > source; student none"),
        ("commas", "read b; case $b in *,*) tilebase solve $b;; *) exit 1;; esac"),
        (
            "crashes",
            &format!(
                "{solve}; [ \"$a\" != unsolvable ] && echo $a && exit; echo 'KeyError: 7' >&2; exit 1"
            ),
        ),
        ("denies", "echo unsolvable"),
        ("floods", "yes"),
        ("hangs", "sleep 100"),
        ("mumbles", "tilebase solve -f moves | tr a-zA-Z q"),
        ("unbuilt", "if then"),
    ] {
        submit(&shell, name, script);
    }
    let grade = "tilebase grade -n 20 --timeout 1 --build 'sh -n source && cp source solver' */ nobody -f json -- sh solver";
    let rows = shell.expect(1, &format!("export TILEBASE_TABLES=$PWD/.tables; {grade}")).json();
    let found: Vec<_> = rows
        .iter()
        .map(|row| json!([row["submission"], row["score"], row["needs_review"]]))
        .collect();
    let expected = json!([
        ["=right", 100, false],
        ["commas", 100, false],
        ["crashes", 85, false],
        ["denies", 0, true],
        ["floods", 0, true],
        ["hangs", 0, true],
        ["mumbles", 0, true],
        ["unbuilt", 0, false],
        ["nobody", 0, true]
    ]);
    assert_eq!(Value::from(found), expected);
    assert!(rows.iter().all(|row| row["max_score"] == 100));
    let feedback = rows[2]["feedback"].as_str().unwrap();
    assert!(
        rows[2]["unsolvable"] == 0 && feedback.contains("KeyError: 7") && feedback.contains("Try "),
        "{feedback}"
    );
    assert_eq!(shell.list("=right"), ["source"]);
    assert!(shell.expect(0, "cat =right/source").out.contains("student none"));

    let csv = shell.expect(0, "tilebase grade -n 9 --solvable-only --weights shortest=10 -f csv =right -- sh -c 'student none'").out;
    assert!(
        csv.ends_with("\n'=right,true,60,60,40,10,,10,false,PASSED on all 9 boards.,60,,\n"),
        "{csv}"
    );
    assert!(
        shell
            .expect(1, "tilebase grade --build 'yes' --build-timeout 0.2 hangs -- true")
            .out
            .contains("--build-timeout")
    );
    shell.refuses("tilebase grade --weights speed=3 hangs -- true", "speed=3");
    shell.refuses("tilebase grade --pattern '(' hangs -- true", "--pattern");
}

#[test]
fn autograders_get_the_parts_and_the_errors() {
    let shell = Shell::new();
    shell.write("solver.sh", "a=$(student none); [ \"$a\" != unsolvable ] && echo $a && exit; printf 'a<b & \\033c\\n' >&2; exit 1");
    let report = shell.expect(1, "tilebase verify -n 20 -f gradescope -- sh solver.sh").summary();
    let tests = report["tests"].as_array().unwrap();
    let scores: Vec<_> =
        tests.iter().map(|test| json!([test["score"], test["max_score"]])).collect();
    assert_eq!(
        json!([report["score"], scores]),
        json!([85, [[40, 40], [35, 35], [0, 15], [10, 10]]])
    );
    assert!(tests[2]["output"].as_str().unwrap().contains("a<b &"));
    let xml = shell.expect(1, "tilebase verify -n 20 -f junit -- sh solver.sh").out;
    assert!(
        xml.contains(r#"failures="1" errors="0""#)
            && xml.contains("a&lt;b &amp;")
            && !xml.contains('\x1b'),
        "{xml}"
    );
}

#[test]
fn an_autograder_always_gets_a_report() {
    let shell = Shell::new();
    for command in [
        "-- ./missing",
        "--function missing.py:solve",
        "--build false -- true",
        "--boards missing -- true",
    ] {
        let report = shell.expect(2, &format!("tilebase verify -f gradescope {command}")).summary();
        assert_eq!(json!([report["score"], report["output_format"]]), json!([0, "text"]));
        assert!(
            shell.expect(2, &format!("tilebase verify -f junit {command}")).out.contains("NOT RUN")
        );
    }
    let slow = "tilebase verify -f gradescope --total-timeout 3 -- sh -c 'sleep 0.1; student none'";
    let extra = shell.expect(3, slow).summary()["extra_data"].take();
    assert_eq!(json!([extra["needs_review"], extra["possible_score"]]), json!([true, 100]));
    assert!(extra["review"].to_string().contains("--total-timeout"), "{extra}");
}

#[test]
fn answers_get_partial_credit_and_group_totals() {
    let shell = Shell::new();
    shell.write(
        "a.csv",
        "run,board,answer\nUD,123456078,RR\nLR,123456078,RUDLU\nUD,123456078,2\nLR,1,RR\n",
    );
    let rows = shell.expect(2, "tilebase check --input a.csv --group-by run -f json").json();
    let credit = ["group", "legal_moves", "final_distance", "closest_distance", "wasted_moves"]
        .map(|field| &rows[1][field]);
    assert_eq!(json!(credit), json!(["LR", 5, 3, 1, [2, 4, 5]]));
    let totals = |group: &str| {
        json!(["answers", "passed", "errors"].map(|field| &rows[4]["groups"][group][field]))
    };
    assert_eq!([totals("UD"), totals("LR")], [json!([2, 2, 0]), json!([1, 0, 1])]);
    assert!(
        shell.expect(1, "tilebase check 123456078 RUDLU").out.contains("  RUDLU\n        ^ ^^\n")
    );
    shell.refuses("tilebase check --input a.csv --group-by model", "--group-by");
}

#[test]
fn data_sets_are_even_and_labelled() {
    let shell = Shell::new();
    let lengths = |options: &str| {
        let done = shell.expect(0, &format!("tilebase generate --seed 1 {options} > boards; sort -u boards | tilebase solve -a idastar -f length | sort -n | uniq -c"));
        (
            done.out.split_whitespace().collect::<Vec<_>>().join(" "),
            done.err.contains("not uniform"),
        )
    };
    assert_eq!(lengths("--depth 0..3 --per-depth 5"), ("1 0 2 1 4 2 5 3".into(), false));
    assert_eq!(lengths("--size 4x4 --depth 1..2 --per-depth 3"), ("2 1 3 2".into(), true));
    assert_eq!(lengths("--size 4x4 --depth 24..25 --per-depth 3"), ("3 24 3 25".into(), true));
    assert_eq!(lengths("--size 5x5 --depth 22 --count 4"), ("4 22".into(), true));
    shell.refuses("tilebase generate --size 4x4 --depth 81", "80");
    shell.refuses("tilebase generate --size 4x4 --depth 1 --count 3", "only 2");

    let hints = shell
        .expect(
            2,
            "printf 'id,board\\na,123405786\\nb,12\\nc,123456870\\n' | tilebase hint -f json",
        )
        .json();
    let best = hints[0]["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["best"] == true)
        .map(|row| &row["move"]);
    assert_eq!(
        json!([hints[0]["id"], best.collect::<Vec<_>>(), hints[1]["line"], hints[2]["solvable"]]),
        json!(["a", ["R"], 3, false])
    );
}

#[test]
fn the_textbooks_table_has_a_row_for_each_depth_and_search() {
    let shell = Shell::new();
    let rows = shell.expect(0, "tilebase compare --depth 2..8 -n 6 -a bfs,astar --heuristic manhattan --weight 1,2 -f json --svg a.svg").json();
    assert_eq!(rows.len(), 7 * 4);
    for row in rows.iter().filter(|row| row["algorithm"] != "table") {
        let [depth, factor, nodes] =
            ["depth", "branching_factor", "generated"].map(|field| row[field].as_f64().unwrap());
        let tree: f64 = (1..=depth as i32).map(|level| factor.powi(level)).sum();
        assert!(
            (tree / nodes - 1.0).abs() < 1e-9 && row["boards"] == if depth == 2.0 { 4 } else { 6 },
            "{row}"
        );
    }
    assert_eq!(shell.expect(0, "grep -c '<polyline' a.svg").out, "3\n");

    let done = shell.expect(
        3,
        "tilebase compare --depth 20..22 -n 5 -a bfs,greedy --heuristic manhattan --memory 1",
    );
    assert!(
        done.out.contains("bfs gave up on 3 of 3 boards at depth 20")
            && done.out.matches(" bfs ").count() == 1,
        "{}",
        done.out
    );
}

#[test]
fn a_large_board_gets_a_path_in_every_format() {
    let shell = Shell::new();
    let solve = |status, options: &str| {
        shell.expect(
            status,
            &format!("tilebase generate -s 6x6 --seed 1 > big; tilebase {options} big --effort 0"),
        )
    };
    let short = solve(0, "solve --any-length -f json").summary();
    assert!(short["optimal"] == false && short["lower_bound"].as_u64() < short["length"].as_u64());
    let hint = solve(0, "hint --any-length -f json").summary();
    assert_eq!(
        json!([hint["path"], hint["moves"][0]["move"], hint["optimal"]]),
        json!([short["moves"], short["moves"].as_str().unwrap()[..1], false])
    );
    let unproved = solve(3, "solve --timeout 0.01 -f json").summary();
    assert_eq!(
        json!([unproved["moves"], unproved["best_moves"], unproved["best_length"]]),
        json!([null, short["moves"], short["length"]])
    );
    assert_eq!(solve(3, "solve --timeout 0.01 -f moves").out, "unknown\n");
    assert!(solve(3, "solve --timeout 3").out.contains("Still searching"));
    shell.expect(0, "tilebase solve big --any-length --effort 0 | tilebase check big - --any-length --timeout 0.01");
    assert!(
        shell
            .expect(3, "tilebase generate -s 5x5 | tilebase solve -f length --timeout 0.01")
            .err
            .contains("tilebase-build-tables --size 5x5")
    );
}
