//! Showing a search, and telling whether a program is one.

use serde_json::json;

use super::Shell;
use super::verifying::verify;

/// A solver in the style of a course: a path and two counters.
fn course(options: &str) -> String {
    format!(
        r#"tilebase solve {options} | sed -n 's/^Answer: //p; s/^0 moves.*/path_to_goal: []/p
        s/^[0-9]* moves* (.*): /path_to_goal: /p
        s/^expanded \([0-9,]*\), .*depth /nodes_expanded: \1\nmax_search_depth: /p'"#
    )
}

#[test]
fn a_search_must_have_our_path_and_counters() {
    let (shell, boards) = (Shell::new(), "-s 2x3 -n 24");
    verify(&shell, 0, &format!("{boards} --match bfs"), &course("-s 2x3 -a bfs"));
    verify(
        &shell,
        0,
        &format!("{boards} --match dfs --order RLDU"),
        &course("-s 2x3 -a dfs --order RLDU"),
    );
    for (asked, solver, diagnosis) in [
        ("dfs", "-a bfs", "its search is bfs"),
        ("bfs", "-a dfs", "its search is dfs"),
        ("bfs", "-a astar", "its search is astar manhattan."),
        ("dfs", "-a dfs --order LRUD", "--order L"),
    ] {
        let summary = verify(
            &shell,
            1,
            &format!("{boards} --match {asked}"),
            &course(&format!("-s 2x3 {solver}")),
        );
        assert!(summary["verdicts"]["different-search"].as_u64() > Some(0), "{solver}");
        assert!(summary["diagnosis"].to_string().contains(diagnosis), "{}", summary["diagnosis"]);
    }
    let miscounts = course("-s 2x3 -a bfs") + " | sed 's/expanded: /expanded: 1/'";
    let summary = verify(&shell, 1, &format!("{boards} --match bfs"), &miscounts);
    assert!(
        summary["counterexample"]["message"].to_string().contains("expanded is 13 and ours is 3")
    );
    verify(&shell, 1, &format!("{boards} --match bfs"), "tilebase solve -s 2x3 -f length");
    shell.refuses("tilebase verify -s 4x4 --match bfs -- true", "10 cells");
}

#[test]
fn the_search_is_a_part_of_the_grade() {
    let shell = Shell::new();
    for name in ["bfs", "dfs"] {
        std::fs::create_dir(shell.path(name)).unwrap();
        shell.write(&format!("{name}/run"), &course(&format!("-s 2x3 -a {name}")));
    }
    let rows =
        shell.expect(1, "tilebase grade -s 2x3 -n 24 --match dfs -f json dfs bfs -- sh run").json();
    assert_eq!(
        json!([rows[0]["score"], rows[0]["max_score"], rows[1]["shortest"]]),
        json!([125, 125, 35])
    );
    assert!(rows[1]["search"].as_f64() < Some(5.0), "{}", rows[1]);
}

#[test]
fn a_heuristic_must_be_the_one_that_it_claims() {
    let shell = Shell::new();
    assert_eq!(
        shell
            .expect(0, "tilebase audit --match manhattan -f json -- student none estimate")
            .summary()["equals"],
        "manhattan"
    );
    let zero = "tilebase audit -s 2x3 -f json";
    assert_eq!(shell.expect(0, &format!("{zero} -- sed s/.*/0/")).summary()["equals"], json!(null));
    let summary = shell.expect(1, &format!("{zero} --match manhattan -- sed s/.*/0/")).summary();
    assert_eq!(summary["match"]["differences"], 359);
    assert_eq!(summary["match"]["first_difference"]["expected"], 1);
    let report = shell.expect(1, "tilebase audit --match misplaced -- student none estimate").out;
    assert!(report.contains("Not misplaced") && report.contains("It equals manhattan"), "{report}");
}

#[test]
fn traces_and_trees_from_the_command_line() {
    let shell = Shell::new();
    let rows = shell
        .expect(1, "tilebase solve 123456078 123456870 123456708 -a astar --trace 9 -f json")
        .json();
    let second = json!({"board": "1 2 3/4 5 6/7 0 8", "parent": 0, "move": "R", "depth": 1, "estimate": 1, "distance": 1, "frontier": 3});
    assert_eq!(rows[0]["trace"][1], second);
    assert!(rows[1]["trace"].is_null() && rows[2]["trace"].as_array().unwrap().len() == 1);

    // A search that gives up still has its tree.
    let done = shell.expect(3, "tilebase solve 867254301 -a dfs --depth-limit 3 --tree tree.svg");
    assert!(
        done.err.contains("--depth-limit")
            && shell.expect(0, "cat tree.svg").out.contains("cut off")
    );
    shell.write("notes", "mine");
    shell.refuses("tilebase solve 123456078 -a bfs --tree notes", "not an SVG");
    shell.refuses("tilebase solve 123456078 --trace 3", "--algorithm");
    shell.refuses("tilebase solve 123456078 -a bfs --depth-limit 3", "only dfs");
    shell.refuses("tilebase solve 123456078 -a bfs --trace 3 -f csv", "json");
    shell.refuses("tilebase solve 123456078 -a bfs --trace 9999 --tree tree.svg", "at most 500");
    shell.refuses("tilebase solve 123456078 -a bfs --trace 999999999", "at most 200,000");
}
