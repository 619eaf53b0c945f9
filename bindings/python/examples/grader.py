"""A gradebook for a class whose submissions are files with a `solve(board)` in each.

    python grader.py submissions/*.py > grades.csv

Each file is run in a process of its own, but is not sandboxed.
"""

from __future__ import annotations

import csv
import multiprocessing
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import tilebase


def grade(file: Path) -> tuple[float | None, str]:
    """A score, or None if a person should look, and feedback."""
    with redirect_stdout(sys.stderr):
        solve = runpy.run_path(str(file))["solve"]
    result = tilebase.verify(solve, count=100, timeout=5).grade
    return result.score, result.feedback


def main(files: list[Path]) -> None:
    gradebook = csv.writer(sys.stdout)
    gradebook.writerow(["submission", "score", "feedback"])
    for file in files:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            try:
                score, feedback = process.submit(grade, file).result()
            except (Exception, SystemExit) as error:
                score, feedback = 0, f"It could not be run: {error!r}"
        gradebook.writerow([file, score, feedback])


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
