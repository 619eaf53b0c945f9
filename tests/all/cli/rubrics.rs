//! `grade --rubric`, and the two assignments in `examples`.

use serde_json::{Value, json};

use super::Shell;

const ASSIGNMENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assignments");

/// The rows for an assignment's submissions, in the order of their names.
fn grade_example(name: &str) -> Vec<Value> {
    let grade = "tilebase grade --rubric rubric.toml --format json submissions/*";
    let rows = Shell::new().expect(1, &format!("cd '{ASSIGNMENTS}/{name}' && {grade}")).json();
    for row in &rows {
        assert_eq!(json!([row["max_score"], row["needs_review"]]), json!([100, false]), "{row}");
        assert!(!row["feedback"].to_string().contains(" --"), "{row}");
    }
    rows
}

#[track_caller]
fn assert_feedback(row: &Value, words: &str) {
    assert!(row["feedback"].as_str().unwrap().contains(words), "{row}");
}

#[test]
#[ignore = "slow"]
fn the_assignment_with_three_searches() {
    let [is_bfs, counts_blank, right] = &grade_example("searches")[..] else { panic!() };
    assert_eq!(right["score"], 100);

    assert!(is_bfs["astar"].as_f64() < Some(12.0) && is_bfs["score"].as_f64() > Some(70.0));
    assert_feedback(is_bfs, "right if its search is bfs");

    let parts = ["bfs", "dfs", "manhattan", "unsolvable"].map(|name| &counts_blank[name]);
    assert_eq!(json!(parts), json!([25, 25, 0, 0]));
    assert_feedback(counts_blank, "Not admissible");
    assert_feedback(counts_blank, "File \"search.py\"");
}

#[test]
#[ignore = "slow"]
fn the_assignment_with_a_staff_driver() {
    let [misplaced, right, wraps] = &grade_example("classes")[..] else { panic!() };
    assert_eq!(right["score"], 100);

    assert_eq!(json!([misplaced["paths"], misplaced["heuristic"]]), json!([70, 0]));
    assert_feedback(misplaced, "It equals misplaced");

    assert!(wraps["paths"].as_f64() < Some(50.0) && wraps["heuristic"] == 30);
    assert_feedback(wraps, "wraps round to another row");
}

fn test_entry(name: &str, points: &str, run: &str) -> String {
    format!("[[test]]\nname = \"{name}\"\npoints = {points}\nrun = \"{run}\"\n")
}

#[test]
fn a_mistake_in_a_rubric_is_reported_before_anyone_is_graded() {
    let shell = Shell::new();
    shell.expect(0, "mkdir work");
    let first = test_entry("first", "1", "verify -- sh -c 'touch {rubric}/graded'");
    for (second, place, words) in [
        (test_entry("a", "1", "verify --cuont 3 -- true"), 8, "--cuont"),
        (test_entry("a", "1", "solve 123456078"), 8, "verify or audit"),
        (test_entry("a", "1", "verify --depth 40 -- true"), 8, "that deep"),
        (test_entry("a", "1", "verify -- sh {rubric}/lost.sh"), 8, "lost.sh"),
        (test_entry("a", "1", "verify -- ./a | tee log"), 8, "sh -c"),
        (test_entry("a", "1", "verify --build make -- ./a"), 8, "top of the rubric"),
        (test_entry("a", "-1", "verify -- true"), 7, "points"),
        (test_entry("a", "\"ten\"", "verify -- true"), 7, "ten"),
        (test_entry("first", "1", "verify -- true"), 6, "two tests"),
        (test_entry("score", "1", "verify -- true"), 6, "column"),
        (test_entry("a", "1", "verify -- true").replace("points", "pionts"), 7, "pionts"),
    ] {
        shell.write("rubric.toml", &format!("{first}{second}"));
        let error = shell.expect(2, "tilebase grade --rubric rubric.toml work").err;
        assert!(error.contains(&format!("line {place}")) && error.contains(words), "{error}");
    }
    assert!(!shell.path("graded").exists());
}

#[test]
fn one_build_serves_every_test_and_one_report_has_them_all() {
    let shell = Shell::new();
    shell.expect(0, "mkdir work; echo 'student none $1' > work/source");
    let rubric = [
        "build = \"echo built >> {rubric}/builds; cp source program\"\n".into(),
        test_entry("paths", "7.5", "verify -n 6 -- sh program"),
        test_entry("values", "2.5", "audit --match misplaced -- sh program estimate"),
    ];
    shell.write("rubric.toml", &rubric.concat());
    let grade = "tilebase grade --rubric rubric.toml work --format";
    let report = shell.expect(1, &format!("{grade} gradescope")).summary();
    let tests = report["tests"].as_array().unwrap();
    let scores: Vec<_> = tests.iter().map(|test| json!([test["name"], test["score"]])).collect();
    assert_eq!(json!([report["score"], scores]), json!([7.5, [["paths", 7.5], ["values", 0]]]));
    assert_eq!(shell.expect(0, "cat builds").out, "built\n");

    let xml = shell.expect(1, &format!("{grade} junit")).out;
    assert!(xml.contains(r#"tests="2""#) && xml.contains(r#"failures="1""#), "{xml}");
    let csv = shell.expect(1, &format!("{grade} csv")).out;
    assert!(csv.starts_with("submission,passed,score,max_score,paths,values,"), "{csv}");
}

#[test]
fn a_report_is_written_when_the_time_for_all_tests_is_up() {
    let shell = Shell::new();
    shell.expect(0, "mkdir work");
    let rubric = [
        test_entry("slow", "1", "verify --timeout 100 -- sleep 100"),
        test_entry("quick", "1", "verify -n 1 -- student none"),
    ];
    shell.write("rubric.toml", &rubric.concat());
    let grade = "tilebase grade --rubric rubric.toml --total-timeout 1 -f json work";
    let row = shell.expect(1, grade).summary();
    let found = json!([row["slow"], row["needs_review"], row["possible_score"]]);
    assert_eq!(found, json!([0, true, 2]));
}
