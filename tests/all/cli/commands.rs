//! `hint`, `compare`, `generate` and `stats`.

use serde_json::json;

use super::Shell;

#[test]
fn hint() {
    let shell = Shell::new();
    let hints = shell.expect(0, "tilebase hint 123456078 -f json").summary();
    let moves = json!([{"move": "U", "tile": 4, "distance": 3, "best": false}, {"move": "R", "tile": 7, "distance": 1, "best": true}]);
    assert_eq!([&hints["distance"], &hints["moves"]], [&json!(2), &moves]);
    assert!(shell.expect(1, "tilebase hint 123456870").out.contains("unsolvable"));
}

#[test]
fn compare_keeps_a_row_for_a_search_that_gives_up() {
    let shell = Shell::new();
    let rows = shell.expect(0, "tilebase compare 123456078 123405678 -f json --timeout 600").json();
    let names: Vec<_> = rows.iter().map(|row| row["algorithm"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "table", "dfs", "bfs", "iddfs", "astar", "astar", "astar", "idastar", "idastar",
            "idastar", "greedy", "greedy", "greedy"
        ]
    );
    assert!(
        rows[..10]
            .iter()
            .all(|row| row["algorithm"] == "dfs" || (row["length"] == 8 && row["excess"] == 0))
    );
    assert_eq!(rows[6]["heuristic"], "linear-conflict");

    let rows = shell
        .expect(
            3,
            "tilebase compare 867254301 -f json -a bfs,idastar --heuristic manhattan --memory 1",
        )
        .json();
    let results: Vec<_> = rows.iter().map(|row| json!([row["length"], row["gave_up"]])).collect();
    assert_eq!(results, [json!([31, null]), json!([null, "memory limit"]), json!([31, null])]);
    shell.expect(1, "tilebase compare 123456870");
}

#[test]
fn generate_gives_an_answer_key_that_checks() {
    let shell = Shell::new();
    let checked = shell.expect(0, "tilebase generate --depth 18..20 -n 50 -g snail -f csv | tilebase check --input - -f json").summary();
    assert_eq!(checked["verdicts"], json!({"optimal": 50}));
    assert!(
        checked["depths"]
            .as_object()
            .unwrap()
            .keys()
            .all(|depth| ["18", "19", "20"].contains(&&**depth))
    );
    assert_eq!(
        shell.expect(0, "tilebase generate --depth 31 --all | sort").out,
        "6 4 7/8 5 0/3 2 1\n8 6 7/2 5 4/3 0 1\n"
    );
    assert_eq!(
        shell
            .expect(1, "tilebase generate --unsolvable -n 3 -s 7x9 | tilebase solve -f length")
            .out,
        "-1\n-1\n-1\n"
    );
    assert!(shell.expect(0, "tilebase generate -s 5x5 -f json").err.contains("no answer key"));
    shell.refuses("tilebase generate --depth 31 -n 3", "only 2");
    shell.refuses("tilebase generate --all -s 4x4", "no full table");
    shell.refuses("tilebase generate --depth 9..3", "from low to high");
}

#[test]
fn stats() {
    let shell = Shell::new();
    let stats = shell.expect(0, "tilebase stats -s 2x2 -f json").summary();
    let expected = json!({"size": "2x2", "goal": "1 2/3 0", "boards": 12, "max_depth": 6, "mean_depth": 3, "depths": [1, 2, 2, 2, 2, 2, 1], "hardest": ["0 3/2 1"]});
    assert_eq!(stats, expected);
    shell.refuses("tilebase stats -s 4x4", "no full table");
}
