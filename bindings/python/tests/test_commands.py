"""The wheel's commands, the examples and the manual."""

from __future__ import annotations

import csv
import doctest
import json
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import tilebase
from conftest import Run

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
# It wants rows, prints as it goes, imports a file beside it, and has a part that must not run.
SUBMISSION = """
import reference
print("loading")
GOAL = (1, 2, 3, 4, 5, 0)

def solve(board):
    print("thinking")
    return reference.path(tuple(board.pop(0) + board.pop()), GOAL, 3)

def estimate(board):
    return 2 * sum(tile not in (home, "0") for tile, home in zip(board, "123450"))

if __name__ == "__main__":
    raise SystemExit("this is not to be run")
"""


def submit(folder: Path, source: str = SUBMISSION) -> None:
    folder.mkdir(exist_ok=True)
    shutil.copy(HERE / "reference.py", folder)
    (folder / "my solver.py").write_text(source)


def test_both_commands_share_the_modules_tables(run: Run, table_folder: Path) -> None:
    assert run("tilebase-build-tables", "--size", "2x4").returncode == 0
    assert any(table_folder.glob("4x2*.tilebase"))
    assert run("tilebase", "solve", "123456078", "--format", "moves").stdout == "RR\n"
    assert run("tilebase", "solve", "123456870").returncode == 1
    assert run("tilebase", "--version").stdout == f"tilebase {tilebase.__version__}\n"


def test_ctrl_c_ends_the_command() -> None:
    command = [sys.executable, "-m", "tilebase", "solve", "--format", "length"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdin.write(b"867254301\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"31\n"
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT


@pytest.mark.parametrize("options", [["--count", "20"], ["--batch", "--all"]])
def test_verify_a_function(run: Run, tmp_path: Path, options: list[str]) -> None:
    submit(tmp_path / "work")
    function = ["--function", "work/my solver.py:solve"]
    done = run("tilebase", "verify", "--size", "2x3", *function, *options)
    assert done.returncode == 0, done.stdout
    assert "It takes its board as with --form rows" in done.stdout
    assert len(list((tmp_path / "work").iterdir())) == 2


def test_audit_a_function(run: Run, tmp_path: Path) -> None:
    submit(tmp_path)
    done = run(
        "tilebase", "audit", "-s", "2x3", "-f", "json", "--function", "my solver.py:estimate"
    )
    audit = json.loads(done.stdout)
    assert (audit["form"], audit["boards"], audit["first_overestimate"]["value"]) == (
        "string",
        360,
        2,
    )


def test_grade_functions(run: Run, tmp_path: Path) -> None:
    sources = {
        "right": SUBMISSION,
        "misnamed": SUBMISSION.replace("def solve", "def search"),
        "broken": "def solve(:",
        "exits": "import sys\ndef solve(board): sys.exit(0)",
        "stuck": "def solve(board): sum(range(10**15))",
    }
    for name, source in sources.items():
        submit(tmp_path / name, source)
    options = ["-s", "2x3", "-n", "10", "--timeout", "2", "--form", "rows", "-f", "csv"]
    done = run("tilebase", "grade", *sources, *options, "--function", "my solver.py:solve")
    rows = {row["submission"]: row for row in csv.DictReader(done.stdout.splitlines())}
    assert [row["score"] for row in rows.values()] == ["100", "0", "0", "0", "0"]
    assert "has no function solve; it has search, estimate" in rows["misnamed"]["feedback"]
    assert "SyntaxError" in rows["broken"]["feedback"]
    assert "timeout" in rows["stuck"]["feedback"]


def test_the_rerun_command_runs(run: Run, tmp_path: Path) -> None:
    submit(tmp_path, "def solve(board): return [board[0]]")
    done = run("tilebase", "verify", "-n", "5", "-f", "json", "--function", "my solver.py:solve")
    example = json.loads(done.stdout.splitlines()[-1])["counterexample"]
    again = subprocess.run(example["rerun"], shell=True, capture_output=True, cwd=tmp_path)
    assert again.stdout.decode() == example["output"]


@pytest.mark.parametrize(
    ("function", "words"),
    [("none.py:solve", "there is no file"), ("a.py", "as in solver.py:solve")],
)
def test_a_function_that_is_not_there(run: Run, function: str, words: str) -> None:
    done = run("tilebase", "verify", "--function", function)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_the_grader(run: Run, tmp_path: Path) -> None:
    right = (
        "import tilebase\ndef solve(b):\n try: return tilebase.solve(b)\n except ValueError: pass"
    )
    (tmp_path / "a.py").write_text(right)
    (tmp_path / "b.py").write_text(right.replace("pass", "return []"))
    (tmp_path / "c.py").write_text("print('hello'); import os; os._exit(1)")
    done = run("python", HERE.parent / "examples/grader.py", "a.py", "b.py", "c.py")
    assert [row["score"] for row in csv.DictReader(done.stdout.splitlines())] == ["100", "85", "0"]


def test_the_reward_function(run: Run) -> None:
    file = HERE.parent / "examples/reward.py"
    reward = runpy.run_path(str(file))["reward"]
    replies = ["So: <answer>RR</answer>", "RUDR", "R", "UU", "2", "unsolvable", "RR or UD"]
    rewards = [reward((1, 2, 3, 4, 5, 6, 0, 7, 8), reply) for reply in replies]
    assert rewards == [1, 0.75, 0.2, 0, 0, 0, 0]
    assert len(run("python", file).stdout.splitlines()) == 6


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "bindings/python/README.md"])
def test_the_manuals_examples(page: str) -> None:
    pytest.importorskip("numpy")
    text = (ROOT / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


# Each wraps the reference solver as a student might. None of them returns a plain path.
FUNCTIONS = {
    "last node": """
class Knoten:
    def __init__(self, feld, vater):
        self.feld, self.vater, self.kosten = feld, vater, 0

def solve(board):
    path, node = reference.path(tuple(board), GOAL, 3), Knoten(list(board), None)
    for move in path or "":
        tiles = list(node.feld)
        blank = tiles.index(0)
        cell = blank + {"U": -3, "D": 3, "L": -1, "R": 1}[move]
        tiles[blank], tiles[cell] = tiles[cell], 0
        node = Knoten(tiles, node)
    return None if path is None else node
""",
    "prints": """
def solve(board):
    path = reference.path(tuple(board), GOAL, 3)
    print("No solution" if path is None else f"Path: {list(path)}")
""",
    "blank's position": """
def solve(board, x, y):
    assert board[x][y] == 0
    return reference.path(tuple(board[0] + board[1]), GOAL, 3)
""",
    "asks for input": """
def solve(board):
    return reference.path(tuple(board), GOAL, 3)

while True:
    try:
        print(solve([int(tile) for tile in input("Board: ").split()]))
    except Exception:
        print("Try again")
""",
}
HEAD = "import reference\nGOAL = (1, 2, 3, 4, 5, 0)\n"


def verdicts(run: Run, function: str) -> dict[str, int]:
    done = run("tilebase", "verify", "-s", "2x3", "-n", "12", "-f", "json", "--function", function)
    return json.loads(done.stdout.splitlines()[-1])["verdicts"]


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_functions_as_students_write_them(run: Run, tmp_path: Path, kind: str) -> None:
    submit(tmp_path / "right", HEAD + FUNCTIONS[kind])
    assert verdicts(run, f"{tmp_path}/right/my solver.py:solve") == {"optimal": 11, "unsolvable": 1}

    other_goal = HEAD.replace("5, 0", "0, 5")
    submit(tmp_path / "wrong", other_goal + FUNCTIONS[kind])
    assert "optimal" not in verdicts(run, f"{tmp_path}/wrong/my solver.py:solve")


def test_a_function_in_a_notebook(run: Run, tmp_path: Path) -> None:
    cells = [
        {"cell_type": "markdown", "source": ["# Homework"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", HEAD]},
        {"cell_type": "code", "source": [FUNCTIONS["asks for input"]]},
    ]
    submit(tmp_path)
    (tmp_path / "work.ipynb").write_text(json.dumps({"cells": cells}))
    assert verdicts(run, f"{tmp_path}/work.ipynb:solve") == {"optimal": 11, "unsolvable": 1}


@pytest.mark.parametrize("module", ["operator", "token"])
def test_a_students_module_may_have_a_standard_name(run: Run, tmp_path: Path, module: str) -> None:
    submit(tmp_path, f"from {module} import MOVES\n{HEAD}{FUNCTIONS['prints']}")
    (tmp_path / f"{module}.py").write_text("MOVES = 'UDLR'")
    done = run(
        "tilebase",
        "grade",
        "-s",
        "2x3",
        "-n",
        "12",
        str(tmp_path),
        "--function",
        "my solver.py:solve",
    )
    assert done.returncode == 0, done.stdout


def test_a_deep_recursion_is_a_crash_and_not_a_timeout(run: Run, tmp_path: Path) -> None:
    source = "import sys\nsys.setrecursionlimit(20000)\n"
    submit(tmp_path, source + "def solve(b): return other(b)\ndef other(b): return solve(b)")
    assert list(verdicts(run, f"{tmp_path}/my solver.py:solve")) == ["crash"]
