//! Everyone is graded on the same task, and on all that they print.

use serde_json::{Value, json};

use super::Shell;

/// Sets `a` to the answer for the board in `b`.
const SOLVE: &str = "a=$(echo \"$b\" | student none)";

/// Grades one submission, whose `main.sh` is `script`.
fn grade(shell: &Shell, options: &str, script: &str) -> Value {
    std::fs::create_dir_all(shell.path("work")).unwrap();
    shell.write("work/main.sh", script);
    let command = if options.contains(" -- ") { "" } else { "-- sh main.sh" };
    shell.run(&format!("tilebase grade work -f json {options} {command}")).summary()
}

fn score(row: &Value) -> f64 {
    row["score"].as_f64().unwrap()
}

#[test]
fn a_staff_driver_runs_the_students_code_and_not_its_own() {
    let shell = Shell::new();
    shell.expect(0, "mkdir staff; echo 'student none' > staff/main.sh");
    shell.write("staff/driver.sh", "example='4 1 3 7 2 6 5 8 0'\nsh ./main.sh");
    let options = "-n 12 -- sh $PWD/staff/driver.sh";
    assert!(score(&grade(&shell, options, "student parity")) < 80.0);
    assert_eq!(score(&grade(&shell, options, "student none")), 100.0);
}

#[test]
fn a_task_that_suits_the_program_is_only_a_possible_score() {
    let shell = Shell::new();
    shell.write("boards", "123456078\n123405786\n413726580\n012345678\n");
    let one_cell = format!(
        "b='1 2 3 4 0 5 7 8 6'\n[ \"$(echo $b | cut -c 9)\" = 0 ] || exit 9\n{SOLVE}; echo $a"
    );
    let own_goal = "start=123456708\ngoal=123456870\ntilebase solve $start --goal $goal -f moves";
    for (options, script) in
        [("-n 12", &*one_cell), ("--boards boards", &one_cell), ("-n 12", own_goal)]
    {
        let row = grade(&shell, options, script);
        assert!(score(&row) < 0.5 * row["max_score"].as_f64().unwrap(), "{row}");
        assert_eq!(
            json!([row["needs_review"], row["possible_score"]]),
            json!([true, row["max_score"]])
        );
        assert!(!row["feedback"].to_string().contains("--") && row["review"] != "", "{row}");
    }
}

#[test]
fn a_right_length_excuses_no_path() {
    let shell = Shell::new();
    for path in ["for step in 0 $(seq ${#a}); do echo $b; done", "echo Up Up Left"] {
        let script = format!("read b; {SOLVE}; {path}; echo \"Moves: ${{#a}}\"");
        let row = grade(&shell, "-n 12 --solvable-only", &script);
        assert!(score(&row) < 25.0, "{row}");
    }
}

#[test]
fn a_default_board_does_not_excuse_broken_input() {
    let script = format!("b='4 1 3 7 2 6 5 8 0'\nread line && exit 1\n{SOLVE}; echo $a");
    let row = grade(&Shell::new(), "-n 12", &script);
    assert_eq!(json!([row["score"], row["needs_review"]]), json!([0, true]));
}

#[test]
fn the_points_for_a_search_need_its_count_of_expansions() {
    let row = grade(
        &Shell::new(),
        "-s 2x3 -n 8 --match bfs",
        "tilebase solve -s 2x3 -a idastar -f moves",
    );
    let found = json!([row["score"], row["search"], row["needs_review"], row["possible_score"]]);
    assert_eq!(found, json!([100, 0, true, 125]));
}

#[test]
fn a_table_of_cells_is_no_board() {
    let script = "ROWS='[[0, 1, 2], [3, 4, 5], [6, 7, 8]]'\nstudent none";
    assert_eq!(score(&grade(&Shell::new(), "-n 8", script)), 100.0);
}

#[test]
fn the_order_of_board_and_goal_changes_no_score() {
    let shell = Shell::new();
    let scores = [("read b; read g", "{board}\\n{goal}"), ("read g; read b", "{goal}\\n{board}")]
        .map(|(reads, typed)| {
            let script = format!("{reads}; echo $b | student parity");
            score(&grade(&shell, &format!("-n 12 --stdin '{typed}'"), &script))
        });
    assert!(scores[0] == scores[1] && scores[0] > 20.0, "{scores:?}");
}

#[test]
fn a_folder_that_was_built_scores_as_a_clean_one_and_stays_as_it_is() {
    let shell = Shell::new();
    let files = "mkdir -p work/node_modules/heap && cd work && echo mine > node_modules/heap/index.js
        printf 'obj/main.o: main.sh | obj\\n\\tcp main.sh $@\\nobj:\\n\\tmkdir obj\\n' > Makefile
        echo 'exit 1' > main.sh && make && echo \"CMAKE_HOME_DIRECTORY:INTERNAL=$PWD\" > CMakeCache.txt";
    shell.expect(0, files);
    // As `npm ci` and `cmake .` do.
    let build =
        "rm -rf node_modules/*; touch $(grep -so \"/.*\" CMakeCache.txt || pwd)/built; make";
    let row = grade(&shell, &format!("-n 6 --build '{build}' -- sh obj/main.o"), "student none");
    assert_eq!(score(&row), 100.0, "{row}");
    assert_eq!(
        shell.list("work"),
        ["CMakeCache.txt", "Makefile", "main.sh", "node_modules", "obj"]
    );
    assert_eq!(
        shell.expect(0, "cat work/node_modules/heap/index.js work/obj/main.o").out,
        "mine\nexit 1\n"
    );
}

#[test]
fn other_processes_do_not_make_a_program_seem_to_write_files() {
    let shell = Shell::new();
    let noise =
        "mkdir tmp; export TMPDIR=$PWD/tmp; (while date +%N > tmp/noise; do sleep 0.01; done) &";
    let script = format!("{noise}\ntilebase verify -n 6 -f json -- student none; kill $!");
    assert_eq!(shell.expect(0, &script).summary()["reading"]["runs_alone"], false);
}

#[test]
fn junit_is_valid_xml_whatever_a_solver_prints() {
    let shell = Shell::new();
    let garbage = r"\357\277\276 \357\277\277 \001 \377 ]]> <a>";
    shell.write("main.sh", &format!("student parity; printf '{garbage}' | tee /dev/stderr"));
    shell.expect(1, "tilebase verify -n 8 -f junit -- sh main.sh > report.xml");
    shell.expect(0, "python3 -c 'import xml.dom.minidom as dom; dom.parse(\"report.xml\")'");
}
