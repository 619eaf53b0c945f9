"""`python call.py FILE:NAME FORM COLUMNS GOAL`, the program that `--function` runs.

It reads a board from each line, and prints what the function returns for it. What the function
itself prints goes to standard error. It is run by its path: with `-m`, Python would look for its
own modules in the student's folder first.

`python call.py NOTEBOOK` runs a notebook as a program.
"""

from __future__ import annotations

import os
import sys

from tilebase import _notebook
from tilebase._answers import Printed, result_as_text
from tilebase._forms import Signature
from tilebase._loading import as_module, load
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


def run_notebook(file: str) -> None:
    """As in Jupyter, it runs in its own folder."""
    module = sys.modules["__main__"] = as_module(file, "__main__")
    path = os.path.abspath(file)
    os.chdir(os.path.dirname(path))
    _notebook.run(file, path, vars(module))


def call_function(target: str, form: str, cols: str, goal: str) -> None:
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
    path = list(sys.path)
    modules = dict(sys.modules)
    try:
        if len(sys.argv) == 2:
            run_notebook(sys.argv[1])
        else:
            call_function(*sys.argv[1:])
    except BaseException as error:
        if isinstance(error, SystemExit) and not isinstance(sys.stdout, Output):
            raise
        sys.path = path
        sys.modules.update(modules)
        sys.exit(own_traceback(error).rstrip())
