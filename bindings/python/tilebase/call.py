"""`python call.py FILE:NAME FORM COLUMNS GOAL`, the program that `--function` runs.

It reads a board from each line, and prints what the function returns for it. What the function
itself prints goes to standard error. It is run by its path: with `-m`, Python would look for its
own modules in the student's folder first.
"""

from __future__ import annotations

import inspect  # noqa: F401 - later, it could be looked for in the student's folder
import os
import sys

from tilebase._answers import Printed, result_as_text
from tilebase._forms import Signature
from tilebase._loading import load
from tilebase._tracebacks import own_traceback


class Output:
    """Stands in for standard output."""

    def __init__(self) -> None:
        self.printed = Printed()

    def write(self, text: str) -> int:
        self.printed.add(text)
        return sys.stderr.write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)


def numbers(line: str) -> list[int]:
    return [int(word) if word.isdecimal() else 0 for word in line.split()]


def main(target: str, form: str, cols: str, goal: str) -> None:
    lines = sys.stdin.read().splitlines()
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    output = sys.stdout = Output()
    file, _, name = target.rpartition(":")
    function = load(file, name)
    blank = next((word for word in goal.split() if not word.isdecimal()), None)
    signature = Signature(function, numbers(goal), int(cols), blank)
    for line in lines:
        output.printed = Printed()
        result = function(*signature.arguments(numbers(line), form))
        text = result_as_text(result, output.printed)
        print(text if len(lines) == 1 else text.replace("\n", "; "), file=answers, flush=True)


if __name__ == "__main__":
    path, modules = list(sys.path), dict(sys.modules)
    try:
        main(*sys.argv[1:])
    except BaseException as error:
        sys.path = path
        sys.modules.update(modules)
        sys.exit(own_traceback(error).rstrip())
