"""Python as students hand it in: notebooks, classes, result objects, and code around a demo."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

import pytest
from conftest import Run

HERE = Path(__file__).parent
HEAD = "import reference\nGOAL = (1, 2, 3, 4, 5, 0)\n"
SOLVE = "def solve(board):\n    return reference.path(tuple(board), GOAL, 3)\n"
ALL_RIGHT = {"optimal": 7, "unsolvable": 1}

# Each is a file whose function or method is called `solve`.
FILES = {
    "LeetCode's class": """
class Solution:
    def solve(self, board: List[List[int]]) -> int:
        path = reference.path(tuple(deque(board[0] + board[1])), GOAL, 3)
        return -1 if path is None else len(path)
""",
    "a class that remembers": """
class Search:
    def __init__(self):
        self.has_run = False

    def solve(self, board):
        assert not self.has_run
        self.has_run = True
        return reference.path(tuple(board), GOAL, 3)
""",
    "a result object": """
import dataclasses

@dataclasses.dataclass
class Result:
    path: list
    expanded: int

def solve(board):
    path = reference.path(tuple(board), GOAL, 3)
    return None if path is None else Result(list(path), 99)
""",
    "set-up after a demo": """
def solve(board):
    path = reference.path(tuple(board), GOAL, 3)
    return path and path.translate(NAMES)

NAMES = {}
print(solve([1, 2, 3, 4, 0, 5]))
NAMES[ord("U")] = "up "
NAMES.update({ord("D"): "down ", ord("L"): "left ", ord("R"): "right "})
""",
    "set-up in the main block": """
def solve(board):
    return reference.path(tuple(board), GOAL, COLUMNS)

if __name__ == "__main__":
    COLUMNS = 3
    result = solve([int(tile) for tile in input().split()])
print(result)
""",
    "reads bytes": "import sys\n" + SOLVE + "print(solve(sys.stdin.buffer.read().split()))",
}


def verdicts(run: Run, folder: Path, *arguments: str) -> dict[str, int]:
    shutil.copy(HERE / "reference.py", folder)
    done = run("tilebase", "verify", "-s", "2x3", "-n", "8", "-f", "json", *arguments)
    return json.loads(done.stdout.splitlines()[-1])["verdicts"]


def write_notebook(file: Path, cells: list[str]) -> None:
    written = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    file.write_text(json.dumps({"cells": written}))


@pytest.mark.parametrize("kind", FILES)
def test_a_function_in_a_file(run: Run, tmp_path: Path, kind: str) -> None:
    source = HEAD + FILES[kind]
    owner = next((name + "." for name in ("Solution", "Search") if f"class {name}" in source), "")
    function = ["--function", f"work.py:{owner}solve"]
    (tmp_path / "work.py").write_text(source)
    assert verdicts(run, tmp_path, *function) == ALL_RIGHT

    (tmp_path / "work.py").write_text(source.replace("5, 0)", "0, 5)"))
    assert verdicts(run, tmp_path, *function) != ALL_RIGHT


def test_annotations_that_name_a_later_class(run: Run, tmp_path: Path) -> None:
    annotated = SOLVE.replace("(board)", "(board: Board) -> Missing", 1)
    source = f"from __future__ import annotations\n{HEAD}{annotated}"
    (tmp_path / "work.py").write_text(source)
    assert verdicts(run, tmp_path, "--function", "work.py:solve") == ALL_RIGHT


NOTEBOOK = [
    "try:\n    import reference\nexcept ImportError:\n    !pip install reference",
    "files = !ls\n%matplotlib inline\n!echo one \\\n  two",
    "%%html\n<b>Homework 2</b>",
    "%%time\nfrom IPython.display import Markdown, clear_output\nrest = (7\n  % 2)\n" + HEAD,
    SOLVE + "solve?",
    "start = [4, 1, 3, 0, 2, 5]\nclear_output()\n%time path = solve(start)",
    "display('unsolvable' if path is None else list(path))",
]


@pytest.mark.parametrize(
    "arguments", [("--function", "work.ipynb:solve"), ("--source", "work.ipynb")]
)
def test_a_notebook(run: Run, tmp_path: Path, arguments: tuple[str, str]) -> None:
    write_notebook(tmp_path / "work.ipynb", NOTEBOOK)
    before = (tmp_path / "work.ipynb").read_bytes()
    assert verdicts(run, tmp_path, *arguments) == ALL_RIGHT
    assert (tmp_path / "work.ipynb").read_bytes() == before


def test_the_last_value_of_a_cell_is_its_output(run: Run, tmp_path: Path) -> None:
    cells = [HEAD + SOLVE, "path = solve([4, 1, 3, 0, 2, 5])", "path and list(path[:4])"]
    write_notebook(tmp_path / "work.ipynb", cells)
    found = verdicts(run, tmp_path, "--source", "work.ipynb")
    assert found["optimal"] >= 1
    assert found["wrong-end"] >= 1
