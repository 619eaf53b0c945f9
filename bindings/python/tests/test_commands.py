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


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(page: str) -> None:
    pytest.importorskip("numpy")
    text = (ROOT / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)
