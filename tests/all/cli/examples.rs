//! The author's usual command: each test board is written over theirs, wherever it stands.

use serde_json::{Value, json};

use super::Shell;

/// Verifies a few boards. `rest` is the end of the command line.
#[track_caller]
fn verify(shell: &Shell, status: i32, rest: &str) -> Value {
    shell.expect(status, &format!("tilebase verify -n 10 -f json {rest}")).summary()
}

/// A script that is right passes, and the same script fails once its paths lose a move.
#[track_caller]
fn is_judged_rightly(shell: &Shell, script: &str, rest: &str) {
    shell.write("main.sh", script);
    let summary = verify(shell, 0, rest);
    assert_eq!(summary["paths_checked"], 9, "{script}");
    shell.write(
        "main.sh",
        &script.replace("student none", "student none | sed 's/^\\(.\\{12\\}\\)./\\1/'"),
    );
    let summary = verify(shell, 1, rest);
    assert!(summary["verdicts"]["optimal"].as_u64() >= Some(3), "{script}\n{summary}");
}

/// Solves the digits in its argument, whatever stands between them. `X` is the blank too.
const SOLVE: &str =
    "solve() { echo \"$1\" | tr X 0 | tr -cd '0-9\\n' | sed 's/./& /g' | student none; }\n";

#[test]
fn an_example_may_be_an_argument() {
    let shell = Shell::new();
    let script = format!("{SOLVE}test $1 = bfs && solve \"$2$3$4\"");
    for board in ["1,2,5,3,4,0,6,7,8", "'1 2 3' '4 X 6' '7 5 8'", "--start=413726580"] {
        is_judged_rightly(&shell, &script, &format!("-- sh main.sh bfs {board}"));
    }
}

#[test]
fn an_example_may_be_all_that_the_user_types() {
    let shell = Shell::new();
    let script = format!(
        "{SOLVE}printf 'Name: '; read name; printf 'Menu: '; read menu; read a; read b; read c; read search
        test \"$name $menu $search\" = 'Kim 7 4' && solve \"$a$b$c\""
    );
    shell.write("typed.txt", "Kim\n7\n1;2;3\n4;X;6\n7;5;8\n4");
    is_judged_rightly(&shell, &script, "-- sh main.sh < typed.txt");

    let undriven = verify(&shell, 1, "-- sh main.sh");
    let findings = undriven["reading"]["findings"].to_string();
    assert!(findings.contains("Name: Menu:") && findings.contains("< typed.txt"), "{findings}");
    assert_eq!(json!([undriven["boards"], undriven["counterexample"]]), json!([0, null]));
}

#[test]
fn an_example_may_be_a_file_that_is_named() {
    let shell = Shell::new();
    let file = "3\n 0  1  3\n 4  2  5\n 7  8  6\n";
    shell.write("puzzle04.txt", file);
    let by_command = format!("{SOLVE}solve \"$(tail -n 3 $1 | tr -d '\\n')\"");
    is_judged_rightly(&shell, &by_command, "-- sh main.sh puzzle04.txt");
    is_judged_rightly(&shell, &by_command.replace("$1 |", "puzzle04.txt |"), "-- sh main.sh");
    assert_eq!(shell.expect(0, "cat puzzle04.txt").out, file);
}

#[test]
fn the_goal_of_an_example_may_have_a_file_of_its_own() {
    let shell = Shell::new();
    shell.write("start.txt", "1 4 7\n2 0 8\n3 5 6\n");
    shell.write("goal.txt", "1 4 7\n2 5 8\n3 6 0\n");
    shell.write("main.sh", "tilebase solve $1 --goal \"$(cat $2)\" -f moves; true");
    let summary = verify(&shell, 0, "-- sh main.sh start.txt goal.txt");
    assert_eq!(summary["goal"], "1 4 7/2 5 8/3 6 0");

    // This one solves the wrong way round, so it would be right with the two files swapped.
    shell.write("main.sh", "tilebase solve $2 --goal \"$(cat $1)\" -f moves; true");
    let summary = verify(&shell, 1, "-- sh main.sh start.txt goal.txt");
    assert_ne!(summary["goal"], "1 4 7/2 0 8/3 5 6");
}

/// With its goal written over, a right solver would seem to list its moves backwards.
#[test]
fn a_typed_start_is_not_taken_for_the_goal() {
    let shell = Shell::new();
    shell.write("typed.txt", "2 3 0 1 4 5 7 8 6\n");
    let script = "goal=123456780\nread b\necho $b | grep -q '^2 3 0 1 4' || exit 4
        tilebase solve \"$b\" --goal $goal -f length";
    shell.write("main.sh", script);
    assert_eq!(verify(&shell, 1, "-- sh main.sh < typed.txt")["goal"], "1 2 3/4 5 6/7 8 0");
}

#[test]
fn a_file_that_may_hold_the_answer_is_named() {
    let shell = Shell::new();
    for printed in ["true", "echo Done", "echo Searched $(echo $1 | cksum) nodes"] {
        shell.write("main.sh", &format!("{SOLVE}solve $1 > answer.txt; {printed}"));
        let findings = verify(&shell, 1, "-- sh main.sh 413726580")["reading"]["findings"].take();
        assert!(findings.to_string().contains("--output-file 'answer.txt'"), "{findings}");
    }
    verify(&shell, 0, "--output-file answer.txt -- sh main.sh 413726580");
}

#[test]
fn input_with_no_board_answers_a_menu() {
    let shell = Shell::new();
    shell.write("typed.txt", "5\nyes\n");
    let script =
        format!("{SOLVE}start=413726580\nread a; read b; test $a$b = 5yes && solve $start");
    is_judged_rightly(&shell, &script, "-- sh main.sh < typed.txt");
}

/// Each `head` takes all the input that is there, as each of Java's Scanners does.
#[test]
fn two_buffered_readers_share_the_input() {
    let shell = Shell::new();
    shell.write("typed.txt", "2\n4 1 3 7 2 6 5 8 0\n");
    let script = "test \"$(head -n 1)\" = 2 && head -n 1 | student none";
    is_judged_rightly(&shell, script, "-- sh main.sh < typed.txt");
}

#[test]
fn names_in_a_source_do_not_mislead() {
    let shell = Shell::new();
    let source = "class Main {
    static final int[][] GOAL_POS = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}};
    static final int[][] PUZZLE = {{4, 1, 3}, {7, 2, 6}, {5, 8, 0}};
}";
    shell.write("Main.java", source);
    shell.write("compile", "grep PUZZLE \"$@\" > Main.class");
    let script = format!("{SOLVE}solve \"$(cat Main.class)\"");
    is_judged_rightly(&shell, &script, "--build 'sh compile *.java' -- sh main.sh");
    assert_eq!(shell.expect(0, "cat Main.java").out, source);
}

/// A breadth-first search, which gives the boards that it has expanded and the parent of each.
const PYTHON: &str = "
def solve(start):
    queue, parents = [start], {start: None}
    for board in queue:
        if board == '123456780':
            return queue[:queue.index(board)], parents
        blank = board.index('0')
        for cell in range(9):
            child = board.translate({48: board[cell], ord(board[cell]): '0'})
            if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1 and child not in parents:
                parents[child] = board
                queue.append(child)

def path_to(board, parents):
    return path_to(parents[board], parents) + [board] if board else []
";

/// Verifies shallow boards on a Python program, with `main` after its search.
#[track_caller]
fn verify_python(status: i32, options: &str, main: &str) -> Value {
    let shell = Shell::new();
    shell.write("main.py", &format!("{PYTHON}\n{main}"));
    verify(
        &shell,
        status,
        &format!("--depth 0..8 --solvable-only {options} -- python3 -IS main.py"),
    )
}

#[test]
fn a_number_in_a_source_stays_a_number() {
    let main =
        "start = 123406758\nprint(*path_to('123456780', solve('%09d' % start)[1]), sep='\\n')";
    assert_eq!(verify_python(0, "", main)["paths_checked"], 10);
}

#[test]
fn a_board_in_a_condition_is_never_written_over() {
    let shell = Shell::new();
    shell.write("main.py", "board = input()\nif board == '4 1 3 7 2 6 5 8 0':\n    print('LLUURDDR')\nelse:\n    exit(4)");
    let summary = verify(&shell, 1, "-- python3 -IS main.py");
    assert_eq!(json!([summary["reading"]["source_line"], summary["boards"]]), json!([null, 0]));
}

#[test]
fn a_trace_is_left_out_and_the_path_after_it_is_judged() {
    let main = "expanded, parents = solve(input().replace(' ', ''))\npath = path_to('123456780', parents)\n";
    let trace = "for board in expanded: print('Expanding', board)\n";
    let boards = "for board in path: print(board)\n";
    let length = "print('Nodes expanded:', len(expanded), '\\nDepth of goal:', len(path) - 1)\n";
    assert_eq!(verify_python(0, "", &[main, trace, boards].concat())["paths_checked"], 10);
    verify_python(0, "", &[main, trace, length].concat());
    verify_python(1, "", &[main, trace, "path[2:3] = []\n", boards, length].concat());

    let backwards = [main, "path.reverse()\n", boards].concat();
    assert!(verify_python(1, "", &backwards)["diagnosis"].to_string().contains("--reversed"));
    verify_python(0, "--reversed", &backwards);
}

#[test]
#[ignore = "slow"]
fn what_stands_beside_each_board_of_a_trace_is_no_answer() {
    for value in ["f'[{board}, {cost}]'", "f'{board}\\ncost: {cost}'", "f'{board}\\nMove Up'"] {
        let main = format!(
            "start = '413726580'\nprint('Tree of', start)\n_, parents = solve(start)
for cost, board in enumerate(list(parents)[:500]): print({value})"
        );
        let verdicts = verify_python(1, "", &main)["verdicts"].take();
        for verdict in ["suboptimal", "too-short", "wrong-end", "illegal-move"] {
            assert!(verdicts[verdict].is_null(), "{value}: {verdicts}");
        }
    }
}

/// On easy boards a good search goes straight to the goal, so its trace has a line for each step.
#[test]
fn a_trace_with_no_detour_is_still_a_trace() {
    let main = "path = path_to('123456780', solve(input().replace(' ', ''))[1])
for board in path[:-1]: print(board, 'Expanding this node', sep='\\n')
print('Solution depth was', len(path) - 1)";
    verify_python(0, "", main);
    verify_python(1, "", &main.replace("len(path) - 1", "min(len(path) - 1, 7)"));
}

#[test]
fn numbers_beside_a_path_are_its_tiles_only_if_they_mostly_fit() {
    let main = "path = path_to('123456780', solve(input().replace(' ', ''))[1])
print(path[0])
for step, (before, board) in enumerate(zip(path, path[1:]), 1):
    tile = before[board.index('0')]
    print(NUMBERS)
    print(board)";
    for numbers in [
        "[step]",
        "board.index('0') // 3 + 1, board.index('0') % 3 + 1",
        "[int(tile)]",
        "'Path:', step",
    ] {
        let summary = verify_python(0, "", &main.replace("NUMBERS", numbers));
        assert_eq!(summary["paths_checked"], 10, "{numbers}");
    }
    verify_python(1, "", &main.replace("NUMBERS", "'Move tile', int(tile) % 8 + 1"));
    verify_python(
        1,
        "",
        &main.replace("NUMBERS", "[int(tile) % 8 + 1 if step == 8 else int(tile)]"),
    );
}

#[test]
fn one_number_after_the_label_of_a_path_may_be_its_length() {
    let main = "path = path_to('123456780', solve(input().replace(' ', ''))[1])\n";
    let summary = verify_python(0, "", &format!("{main}print('Path:', len(path) - 1)"));
    assert_eq!(summary["verdicts"]["optimal"], 10);
    verify_python(1, "", &format!("{main}print('Path:', min(len(path) - 1, 7))"));
}

#[test]
fn boards_are_read_as_programs_draw_them() {
    let main = "print('Enter a board: ', end='')\n_, parents = solve(input().replace(' ', ''))
for board in path_to('123456780', parents):\n    ";
    for drawing in [
        // As Node.js wraps a list.
        "print('[\\n  %s, %s, %s, %s, %s,\\n  %s, %s, %s, %s\\n]' % tuple(board))",
        "print(('+---+---+---+\\n| %s | %s | %s |\\n' * 3 + '+---+---+---+\\n') % tuple(board))",
    ] {
        assert_eq!(verify_python(0, "", &[main, drawing].concat())["paths_checked"], 10);
    }
}

#[test]
fn the_answer_to_the_solved_board_may_share_its_line_with_a_prompt() {
    let shell = Shell::new();
    shell.write(
        "main.sh",
        "printf 'Enter the puzzle: '; student none | sed 's/^$/Already solved!/'",
    );
    verify(&shell, 0, "-- sh main.sh");
}

#[test]
fn a_child_python_writes_utf_8_in_any_locale() {
    let shell = Shell::new();
    shell.write("main.py", "import os\nprint('\\u2705 Path:', end=' ', flush=True)\nos.execvp('student', ['student', 'none'])");
    let locale = "LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0";
    shell.expect(0, &format!("{locale} tilebase verify -n 5 -- python3 -S main.py"));
}

#[test]
fn a_program_that_asks_only_for_its_goal_is_not_judged_on_that() {
    let shell = Shell::new();
    let script = "start=413726580
        read goal
        path=$(tilebase solve $start --goal \"$goal\" -f moves) || { echo unsolvable; exit; }
        python3 -c \"
board = list('$start')
print(*board)
for move in '$path':
    blank = board.index('0')
    other = blank + {'U': -3, 'D': 3, 'L': -1, 'R': 1}[move]
    board[blank], board[other] = board[other], '0'
    print(*board)\"";
    shell.write("main.sh", script);
    let undriven = verify(&shell, 1, "-- sh main.sh");
    assert_eq!(undriven["boards"], 0, "{undriven}");
    assert!(undriven["reading"]["findings"].to_string().contains("< typed.txt"), "{undriven}");
    shell.write("typed.txt", "1 2 3 4 5 6 7 8 0\n");
    verify(&shell, 0, "-- sh main.sh < typed.txt");
}
