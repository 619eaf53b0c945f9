"""A fault costs the same however a submission takes its board and prints its answer.

Each submission is a fault, a way of taking the board and a way of printing. By default a seeded
sample of them is graded. With TILEBASE_ALL_SUBMISSIONS set, all of them are.
"""

from __future__ import annotations

import json
import os
import random
import shutil
from pathlib import Path
from typing import Any

import pytest
from conftest import Run

HERE = Path(__file__).parent
OPTIONS = ["--size", "2x3", "--count", "16", "--timeout", "2", "--format", "json"]

# Each makes `path` from `board`. The boards of one depth fail, so that no probe does.
RIGHT_PATH = "path = reference.path(board, (1, 2, 3, 4, 5, 0), 3)"
ON_ONE_DEPTH = RIGHT_PATH + "\n    if path and len(path) == 21: "
FAULTS = {
    "none": RIGHT_PATH,
    "a wrong path": RIGHT_PATH + "\n    if path and len(path) > 8: path = path[:-2]",
    "a detour": RIGHT_PATH
    + "\n    if path and len(path) > 8: path = path[0] + dict(zip('UDLR', 'DURL'))[path[0]] + path",
    "a crash": ON_ONE_DEPTH + "raise KeyError(7)",
    "a hang": ON_ONE_DEPTH + "time.sleep(60)",
    "another goal": "goal = (1, 2, 3, 5, 4, 0)\n    path = reference.path(board, goal, 3)",
}

# The end of the program, and the command that runs it. With none, it is called as a function.
PYTHON = ["--", "python", "-S", "main.py"]
TAKING = {
    "input": ("solve([int(tile) for tile in input().split()])", PYTHON),
    "argument": ("solve(map(int, sys.argv[2].split(',')))", [*PYTHON, "bfs", "4,1,3,0,2,5"]),
    "file": ("solve(map(int, open('board.txt').read().split()))", PYTHON),
    "source": ("start = [4, 1, 3, 0, 2, 5]\nsolve(start)", PYTHON),
    "function": ("", ["--function", "main.py:solve"]),
}

MOVES = "print('Path:', list(path))"
BOARDS = "for tiles in reference.replay(board, path): print(*tiles[:3]); print(*tiles[3:], '\\n')"
TRACE = """for parent in reference.replay(board, path)[:-1]:
        for _, child in reference.neighbours(parent): print('Generated', child)
    """
LENGTH = "\n    print('Number of moves:', len(path))"
PRINTING = {
    "moves": MOVES,
    "moves and a length": MOVES + LENGTH,
    "boards": BOARDS,
    "boards and a length": BOARDS + LENGTH,
    "a trace and boards": TRACE + "print('Solution:')\n    " + BOARDS,
    "a trace, moves and a length": TRACE + MOVES + LENGTH,
}

PROGRAM = """import sys, time, reference
def solve(board):
    board = tuple(board)
    {fault}
    if path is None:
        return print('No solution')
    {printing}
{taking}
"""


def submit(folder: Path, fault: str, taking: str, printing: str) -> None:
    folder.mkdir()
    shutil.copy(HERE / "reference.py", folder)
    source = PROGRAM.format(
        fault=FAULTS[fault], taking=TAKING[taking][0], printing=PRINTING[printing]
    )
    (folder / "main.py").write_text(source)
    if taking == "file":
        (folder / "board.txt").write_text("4 1 3\n0 2 5\n")


def contents(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def grade(run: Run, folder: Path, taking: str) -> dict[str, Any]:
    before = contents(folder)
    done = run("tilebase", "grade", *OPTIONS, folder, *TAKING[taking][1])
    assert contents(folder) == before
    return json.loads(done.stdout)


def combinations(fault: str) -> list[tuple[str, str]]:
    if os.environ.get("TILEBASE_ALL_SUBMISSIONS"):
        return [(taking, printing) for taking in TAKING for printing in PRINTING]
    # Each way of taking the board comes once, with another way of printing.
    return list(zip(TAKING, random.Random(fault).sample(list(PRINTING), len(TAKING))))


@pytest.mark.parametrize("fault", FAULTS)
def test_one_fault_gets_one_score(run: Run, tmp_path: Path, fault: str) -> None:
    rows = {}
    for taking, printing in combinations(fault):
        folder = tmp_path / f"{taking}, {printing}"
        submit(folder, fault, taking, printing)
        rows[folder.name] = grade(run, folder, taking)

    assert {row["max_score"] for row in rows.values()} == {100}
    for name, row in rows.items():
        assert (row["score"] == 100) == (fault == "none"), (name, row)
    sure_scores = {name: row["score"] for name, row in rows.items() if not row["needs_review"]}
    assert len(set(sure_scores.values())) <= 1, sure_scores
    if fault != "another goal":
        assert len(sure_scores) == len(rows), rows
    if fault in ("a crash", "a hang"):
        # One of the 14 boards that need a search is lost: 100 - 75/14.
        assert set(sure_scores.values()) == {94.64}
