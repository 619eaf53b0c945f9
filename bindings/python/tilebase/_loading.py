"""Finding a function in a student's file or notebook, without running the program around it."""

from __future__ import annotations
import __future__

import ast
import io
import json
import os
import sys
import types
from collections.abc import Callable

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class AsksForInput(BaseException):
    """Not an Exception, so that a loop which asks again after an error does not catch it."""


class NoInput(io.StringIO):
    def read(self, *_: object) -> str:
        raise AsksForInput("it asks for input, but a function gets its board as an argument")

    readline = __next__ = read  # type: ignore[assignment]


def load(file: str, name: str) -> Callable[..., object]:
    """Runs a file as a module, so that its `__main__` part is left out, and finds a function."""
    path = os.path.abspath(file)
    module = types.ModuleType(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    tree = ast.parse(_source(path), file)
    _prefer_modules_in(os.path.dirname(path))
    sys.modules.setdefault(module.__name__, module)
    sys.argv, sys.stdin = [file], NoInput()
    _run(tree, file, vars(module), name.rpartition(".")[2])
    function: object = module
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        own = [key for key, one in vars(module).items() if isinstance(one, types.FunctionType)]
        raise LookupError(f"{file} has no function {name}; it has {', '.join(own) or 'none'}")
    return function


def _source(path: str) -> str | bytes:
    """Of a notebook, the code cells without their `%` and `!` commands."""
    with open(path, "rb") as file:
        text = file.read()
    if not path.endswith(".ipynb"):
        return text
    cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    lines = [line for cell in cells for line in "".join(cell["source"]).splitlines()]
    return "\n".join("" if line.startswith(("%", "!")) else line for line in lines)


def _prefer_modules_in(folder: str) -> None:
    """The student's own `token.py` must win over the one that we have imported, as it would
    if they ran their file themselves."""
    sys.path.insert(0, folder)
    for name in list(sys.modules):
        if name not in sys.builtin_module_names and os.path.isfile(f"{folder}/{name}.py"):
            del sys.modules[name]


def _run(tree: ast.Module, file: str, names: dict[str, object], function: str) -> None:
    """The main program starts where the file asks for input, exits or calls the function itself.
    From there on only definitions and assignments are run, and an assignment may fail."""
    flags = compile(tree, file, "exec", dont_inherit=True).co_flags
    flags &= __future__.annotations.compiler_flag
    is_in_main = False
    for statement in tree.body:
        is_definition = isinstance(statement, DEFINITIONS)
        is_needed = not is_in_main or isinstance(statement, (ast.Assign, ast.AnnAssign))
        if not is_definition and (not is_needed or _calls(statement, function)):
            is_in_main = is_in_main or not _is_main_guard(statement)
            continue
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags, True), names)
        except (AsksForInput, SystemExit):
            is_in_main = True
        except Exception:
            if is_definition or not is_in_main:
                raise


def _calls(statement: ast.stmt, function: str) -> bool:
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return not is_lambda and any(ast.unparse(one).split(".")[-1] == function for one in called)


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
