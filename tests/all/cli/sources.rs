//! Programs whose board is written in their source, and programs that are built first.

use serde_json::json;

use super::Shell;
use super::verifying::verify;

const FIXED: &str =
    "# An example: 1 2 3 4 5 6 7 0 8\nstart='2 8 3 1 _ 4 7 6 5'\ngoal='1 2 3 8 _ 4 7 6 5'\n";
const SOLVE: &str = "tilebase solve \"$start\" --goal \"$goal\" -f moves";

#[test]
fn the_board_and_the_goal_are_found_in_the_source() {
    let (shell, script) = (Shell::new(), format!("{FIXED}{SOLVE}"));
    let summary = verify(&shell, 0, "-n 20", &script);
    assert_eq!(
        json!([summary["goal"], summary["reading"]["source_line"]]),
        json!(["1 2 3/8 0 4/7 6 5", 2])
    );
    assert_eq!(shell.expect(0, "cat solver.sh").out, script);

    let summary = verify(&shell, 1, "-n 20", &format!("{script} | cut -c -6"));
    let example = &summary["counterexample"];
    let pasted = example["board"].as_str().unwrap().replace('/', " ").replace('0', "_");
    assert!(example["rerun"].as_str().unwrap().contains(&format!("start='{pasted}'")), "{example}");
    verify(&shell, 1, "-n 20 --goal last", &script);
}

#[test]
fn a_blank_that_is_fixed_too_is_no_pass() {
    let check = "[ \"$(echo \"$start\" | cut -c 9)\" = _ ] || exit 7\n";
    let summary = verify(&Shell::new(), 3, "-n 20", &format!("{FIXED}{check}{SOLVE}"));
    assert!(summary["reading"]["findings"].to_string().contains("only with the blank"));
}

#[test]
fn of_several_boards_the_start_is_the_one_that_gets_answers() {
    let shell = Shell::new();
    let script = "easy=123456708\nhard=867254301\ntilebase solve $hard -f moves";
    assert_eq!(verify(&shell, 0, "-n 8", script)["reading"]["source_line"], 2);
    verify(&shell, 0, "-n 8 --source solver.sh:2", script);
    shell.refuses("tilebase verify --source solver.sh:3 -- sh solver.sh", "holds no board");
}

#[test]
fn a_compiled_program_is_built_for_each_board() {
    let shell = Shell::new();
    shell.write("main.c", "char *board = \"413726580\";\n");
    shell.write("compile", "echo \"tilebase solve $(cut -d '\"' -f 2 main.c)\" > program");
    let command = "tilebase verify -f json --source main.c --build 'sh compile' -- sh program";
    assert_eq!(shell.expect(0, command).summary()["boards"], 48);
    assert_eq!(shell.list("."), ["compile", "main.c", "tables"]);
}

#[test]
fn what_is_graded_comes_from_the_source() {
    let shell = Shell::new();
    for (name, source, old_program) in
        [("broken", "if then", "student none"), ("right", "student none", "echo 0")]
    {
        std::fs::create_dir(shell.path(name)).unwrap();
        shell.write(
            &format!("{name}/Makefile"),
            "program: source\n\tsh -n source && cp source program\n",
        );
        shell.write(&format!("{name}/source"), source);
        shell.write(&format!("{name}/program"), old_program);
    }
    let script = "touch -d 2001-01-01 */source; tilebase grade -n 9 -f json --build make broken right -- sh program";
    let rows = shell.expect(1, script).json();
    assert_eq!(json!([rows[0]["score"], rows[1]["score"]]), json!([0, 100]));
}

#[test]
fn a_class_may_mix_sources_files_and_printing() {
    let shell = Shell::new();
    for (name, script) in [
        ("fixed", "start=413726580\ntilebase solve $start -f moves"),
        ("prints", "student none"),
        ("writes", "echo Searching; student none > output.txt"),
    ] {
        std::fs::create_dir(shell.path(name)).unwrap();
        shell.write(&format!("{name}/main.sh"), script);
    }
    shell.expect(
        0,
        "tilebase grade -n 9 --output-file output.txt fixed prints writes -- sh main.sh",
    );
}
