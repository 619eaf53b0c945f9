"""A notebook's cells as plain Python, without IPython."""

from __future__ import annotations

import ast
import importlib.util
import json
import re
import sys
import types

# A cell that starts with another of these is not Python, or is not run.
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
# `%time solve(board)` runs the statement after it.
TIMED = re.compile(r"(\s*)%time\s+")
# `!pip install x`, `%matplotlib inline`, `files = !ls` or `solve?`
COMMAND = re.compile(r"(\s*)(?:([\w, ]+=)\s*)?[!%?].*|(\s*)[\w.]+\?\??\s*")


def cells(path: str) -> list[str]:
    """The code cells. Commands for IPython do nothing in them, and each line keeps its number."""
    with open(path, "rb") as file:
        notebook = json.load(file)
    code = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    return [_as_python(cell) for cell in code]


def cell_name(file: str, index: int) -> str:
    return f"{file}, code cell {index + 1}"


def _as_python(cell: str) -> str:
    lines = cell.split("\n")
    if cell.lstrip().startswith("%%"):
        if not cell.lstrip().startswith(PYTHON_CELL_MAGICS):
            return ""
        lines[next(at for at, line in enumerate(lines) if line.strip())] = ""
    # Only Python's own parser can tell a command from a line of a formula that starts with `%`.
    while (at := _first_error(lines)) is not None and _remove_command(lines, at):
        pass
    return "\n".join(lines)


def _first_error(lines: list[str]) -> int | None:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    return None


def _remove_command(lines: list[str], error_at: int) -> bool:
    """Removes the nearest command at or above an error. Returns whether there was one."""
    for at in range(error_at, -1, -1):
        if TIMED.match(lines[at]):
            lines[at] = TIMED.sub(r"\1", lines[at], count=1)
            return True
        if command := COMMAND.fullmatch(lines[at]):
            end = at
            while lines[end].endswith("\\") and end + 1 < len(lines):
                end += 1
            indent = command[1] or command[3] or ""
            nothing = f"{command[2]} []" if command[2] else "pass"
            lines[at : end + 1] = [indent + nothing] + [""] * (end - at)
            return True
    return False


def display(*values: object, **_: object) -> None:
    for value in values:
        print(repr(value))


class _Ignored:
    """Takes any call, and does nothing."""

    def __getattr__(self, _: str) -> _Ignored:
        return self

    def __call__(self, *_: object, **__: object) -> _Ignored:
        return self

    def __repr__(self) -> str:
        return ""


def prepare(names: dict[str, object]) -> None:
    """Adds what a notebook has without importing it, and stands in for IPython if it is missing."""
    names.update(display=display, get_ipython=_Ignored())
    if "IPython" not in sys.modules and importlib.util.find_spec("IPython") is None:
        for name in ("IPython", "IPython.display"):
            sys.modules[name] = types.ModuleType(name)
            vars(sys.modules[name]).update(__path__=[], __getattr__=_Ignored().__getattr__)
        vars(sys.modules["IPython.display"]).update(display=display)


def run(file: str, path: str, names: dict[str, object]) -> None:
    """Runs every cell. As in a notebook, a cell shows the value of its last expression."""
    prepare(names)
    for index, cell in enumerate(cells(path)):
        name = cell_name(file, index)
        statements = ast.parse(cell, name).body
        last = statements[-1] if statements and not cell.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            statements.pop()
        exec(compile(ast.Module(statements, []), name, "exec", dont_inherit=True), names)
        if isinstance(last, ast.Expr):
            value = eval(
                compile(ast.Expression(last.value), name, "eval", dont_inherit=True), names
            )
            if value is not None:
                display(value)
