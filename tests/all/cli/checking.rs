//! `check` and `audit`.

use serde_json::json;

use super::Shell;

#[test]
fn one_answer() {
    let shell = Shell::new();
    for (status, words, verdict) in [
        (0, "123456078 RR", "optimal"),
        (0, "1 2 3 4 5 6 0 7 8 7 8", "optimal"),
        (0, "123456078 right right", "optimal"),
        (0, "123456780 ''", "optimal"),
        (0, "123456870 -1", "unsolvable"),
        (1, "123456078 LL", "illegal-move"),
        (1, "123456078 RLRR", "suboptimal"),
        (0, "123456078 RLRR --any-length", "suboptimal"),
        (1, "123456078 1", "too-short"),
    ] {
        assert_eq!(
            shell.expect(status, &format!("tilebase check {words} -f json")).summary()["verdict"],
            verdict,
            "{words}"
        );
    }
    shell.refuses("tilebase check 123456078", "give an answer");
    shell.refuses("tilebase check 12345607 RR", "neither a board nor a file");
}

#[test]
fn a_file_of_answers() {
    let shell = Shell::new();
    shell.write("class.csv", "Student;Board;Goal;Answer\r\na;123456078;;R R\r\nb;125340678;first;ULL\r\nc;123456078;;R\r\nd;123456078;;\r\n");
    let rows = shell.expect(1, "tilebase check --input class.csv -f json").json();
    assert_eq!(
        json!([rows[2]["name"], rows[2]["verdict"], rows[2]["continuation"]]),
        json!(["c", "wrong-end", "R"])
    );
    assert_eq!(rows[4]["verdicts"], json!({"optimal": 2, "wrong-end": 2}));
    assert_eq!(
        rows[4]["depths"],
        json!({"2": {"boards": 3, "passed": 1}, "3": {"boards": 1, "passed": 1}})
    );
    let csv = shell.expect(1, "tilebase check --input class.csv -f csv");
    assert!(csv.out.lines().count() == 5 && csv.err.contains("2 of 4 answers passed"));

    shell.write("model.jsonl", "{\"board\":\"123456078\",\"answer\":[\"Right\",\"Right\"]}\n{\"board\":\"1\",\"answer\":2}\n{\"board\":\"123456078\",\"answer\":2}");
    let summary = shell.expect(2, "tilebase check --input model.jsonl -f json").summary();
    assert_eq!(
        json!([summary["passed"], summary["errors"], summary["verdicts"]]),
        json!([false, 1, {"optimal": 2}])
    );
    shell.refuses("echo 123456780 | tilebase check --input -", "board,answer");
    shell.refuses("echo board,answer | tilebase check --input -", "no board");
}

#[test]
fn auditing_a_program() {
    let shell = Shell::new();
    let findings = |status, command: &str| {
        let audit = shell.expect(status, &format!("tilebase audit -f json {command}")).summary();
        json!([
            audit["boards"],
            audit["exhaustive"],
            audit["admissible"],
            audit["consistent"],
            audit["overestimates"]
        ])
    };
    assert_eq!(findings(0, "-- student none estimate"), json!([181_440, true, true, true, 0]));
    assert_eq!(
        findings(1, "-- student counts-blank estimate"),
        json!([181_440, true, false, false, 4650])
    );
    // Exact on half of the boards and 0 on the rest: admissible, but not consistent.
    let patchy = "-s 2x3 -- sh -c 'tilebase solve -s 2x3 -f length | awk \"{ print \\$1 % 2 * \\$1 - 0.5 }\"'";
    assert_eq!(findings(0, patchy), json!([360, true, true, false, 0]));
    assert!(
        shell
            .expect(0, "tilebase audit -s 5x5 -n 20 -- sed s/.*/0/")
            .out
            .contains("This is a sample")
    );
    shell.refuses("tilebase audit -- sh -c 'student none estimate | head -n 5'", "no value for");
    shell.refuses("tilebase audit -- sed s/.*/nan/", "it printed \"nan\"");
    shell.refuses("tilebase audit -- yes 0", "more numbers than");
    shell.refuses("tilebase audit", "--input");
}

#[test]
fn auditing_a_file() {
    let shell = Shell::new();
    shell.write("values", "123456780: 0\n123456708: 1.5\n123456870: 99\n");
    let audit = shell.expect(1, "tilebase audit --input values -f json").summary();
    assert_eq!(
        audit["first_overestimate"],
        json!({"board": "1 2 3/4 5 6/7 0 8", "value": 1.5, "optimal_length": 1})
    );
    assert_eq!(
        json!([audit["boards"], audit["exhaustive"], audit["inconsistent_moves"]]),
        json!([2, false, 1])
    );
    shell.refuses("echo '123456780: 1' >> values; tilebase audit --input values", "two values");
    shell.refuses("echo '123456780: x' >> values; tilebase audit --input values", "values: line 5");
}

#[test]
fn slips_on_the_command_line_get_a_hint() {
    let shell = Shell::new();
    assert!(shell.expect(1, "tilebase check 123456078 LL").out.contains("--notation tile"));
    assert!(shell.expect(1, "tilebase check 125340678 ULL").out.contains("with --goal first."));
    assert!(shell.expect(1, "tilebase check 125340678 LLU -g first").out.contains("--reversed."));
    assert!(!shell.expect(1, "tilebase check 123456078 LU").out.contains("--notation tile"));
    assert!(shell.expect(2, "tilebase verify python3 solver.py").err.contains("put -- before"));
}

#[test]
fn our_own_answers_pass_in_the_metric_that_their_file_names() {
    let shell = Shell::new();
    shell.expect(0, "tilebase generate --count 100 --seed 1 >boards");
    for format in ["json", "csv"] {
        shell.expect(0, &format!("tilebase solve boards --metric multi -f {format} >answers"));
        assert!(shell.expect(0, "tilebase check --input answers").out.contains("100 of 100"));
    }
}

#[test]
fn no_column_of_replies_is_passed_over_for_the_key() {
    let shell = Shell::new();
    shell.write("replies.csv", "board,moves,model_a\n123456078,RR,← ←\n123456708,R,↑\n");
    assert_ne!(shell.run("tilebase check --input replies.csv").status, 0);
}

#[test]
fn half_an_emoji_in_an_unused_field_does_no_harm() {
    let shell = Shell::new();
    shell.write(
        "replies.jsonl",
        r#"{"board": "123456078", "answer": "RR", "thought": "done \ud83d"}"#,
    );
    shell.expect(0, "tilebase check --input replies.jsonl");
}

#[test]
fn with_any_length_a_large_board_needs_no_search() {
    let shell = Shell::new();
    let script = "board=$(tilebase generate --size 5x5 --seed 1)
        path=$(tilebase solve \"$board\" --any-length --effort 0 -f moves)
        tilebase check \"$board\" $path --any-length -f json";
    let row = shell.expect(0, script).summary();
    assert_eq!(json!([row["verdict"], row["optimal_length"]]), json!(["valid", null]));
    assert_eq!(shell.list("tables"), [""; 0]);
}

#[test]
fn a_length_that_is_right_for_another_goal_gets_a_hint() {
    let shell = Shell::new();
    assert!(shell.expect(1, "tilebase check 125340678 3").out.contains("--goal first"));
    assert!(shell.expect(1, "tilebase check 283164705 5").out.contains("--goal snail"));
    assert!(!shell.expect(1, "tilebase check 125340678 4").out.contains("--goal"));
}

#[test]
fn a_number_too_long_to_hold_is_not_quoted_as_another() {
    let refused = Shell::new().expect(2, "tilebase solve '1 2 3/4 5 6/7 8 81015190231415'");
    assert!(!refused.err.contains("4294967295"), "{}", refused.err);
}

#[test]
fn boards_from_the_goal_back_are_in_doubt_even_without_the_goal() {
    let script = "printf '123450786\\n120453786\\n' | tilebase check 120453786 -";
    assert!(
        Shell::new().expect(1, script).out.starts_with("unreadable: the boards are a path, but")
    );
}
