"""`python -m tilebase.call FILE.py:NAME FORM COLUMNS GOAL`, the program that `--function` runs.

It reads a board from each line, and prints what the function returns for it. What the function
itself prints goes to standard error.
"""

from __future__ import annotations

import os
import sys
import types
from collections.abc import Callable

from ._answers import as_text
from ._forms import Signature
from ._tracebacks import own_traceback


def load(file: str, name: str) -> Callable[..., object]:
    """Runs a file as a module, so that its `__main__` part is left out, and finds a function."""
    path = os.path.abspath(file)
    module = types.ModuleType(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    sys.path.insert(0, os.path.dirname(path))
    sys.argv = [file]
    with open(path, "rb") as source:
        code = compile(source.read(), file, "exec", dont_inherit=True)
    exec(code, vars(module))
    function: object = module
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        own = [key for key, one in vars(module).items() if isinstance(one, types.FunctionType)]
        raise LookupError(f"{file} has no function {name}; it has {', '.join(own) or 'none'}")
    return function


def numbers(line: str) -> list[int]:
    return [int(word) if word.isdecimal() else 0 for word in line.split()]


def main(target: str, form: str, cols: str, goal: str) -> None:
    lines = sys.stdin.read().splitlines()
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    file, _, name = target.rpartition(":")
    function = load(file, name)
    blank = next((word for word in goal.split() if not word.isdecimal()), None)
    signature = Signature(function, numbers(goal), int(cols), blank)
    for line in lines:
        text = as_text(function(*signature.arguments(numbers(line), form)))
        print(text if len(lines) == 1 else text.replace("\n", " "), file=answers, flush=True)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BaseException as error:
        sys.exit(own_traceback(error).rstrip())
