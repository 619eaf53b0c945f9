"""Finding a function in a student's file or notebook, without running the program around it.

The file is run until its main program starts: at `if __name__ == "__main__"`, or where it calls
the function, asks for input or exits. From there on, only definitions are run, and the statements
that set up what the function uses.
"""

from __future__ import annotations
import __future__

import ast
import functools
import inspect
import io
import os
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass

from . import _notebook
from ._usage import FUNCTIONS, Program, own_names, stored_names

DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
# LeetCode imports these for its class `Solution`, so code that is copied from there does not.
LEETCODE = """
import bisect, collections, copy, functools, heapq, itertools, math
from collections import *
from copy import deepcopy
from functools import *
from heapq import *
from itertools import *
from math import inf
from typing import Deque, Dict, List, Optional, Set, Tuple
"""


class AsksForInput(BaseException):
    """Not an Exception, so that a loop which asks again after an error does not catch it."""


class NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> int:
        raise AsksForInput("it asks for input, but a function gets its board as an argument")


@dataclass
class Statement:
    node: ast.stmt
    # The name of its file or cell, for tracebacks.
    place: str


def load(file: str, name: str) -> Callable[..., object]:
    """`name` may be `Class.method`."""
    module = as_module(file, os.path.splitext(os.path.basename(file))[0])
    sys.stdin = io.TextIOWrapper(io.BufferedReader(NoInput()))
    if name.startswith("Solution."):
        exec(LEETCODE, vars(module))
    loader = Loader(file, vars(module), name.split("."))
    loader.run()

    owner: object = None
    function: object = module
    for part in name.split("."):
        owner, function = function, getattr(function, part, None)
    if not callable(function):
        if loader.ignored_error:
            raise loader.ignored_error
        own = [node.name for node in loader.nodes() if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
        raise LookupError(f"{file} has no function {name}; it has {', '.join(own) or 'none'}")
    if isinstance(owner, type) and inspect.isfunction(inspect.getattr_static(owner, part)):
        return _on_new_instance(owner, part)
    return function


def as_module(file: str, name: str) -> types.ModuleType:
    """An empty module for a file, in a Python that looks as if it had been started on that file."""
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(file)
    _prefer_modules_in(os.path.dirname(module.__file__))
    sys.modules.setdefault(name, module)
    sys.argv = [file]
    return module


def _prefer_modules_in(folder: str) -> None:
    """The student's own `token.py` must win over the one that we have imported, as it would
    if they ran their file themselves."""
    sys.path.insert(0, folder)
    for name in list(sys.modules):
        if name not in sys.builtin_module_names and os.path.isfile(f"{folder}/{name}.py"):
            del sys.modules[name]


def _on_new_instance(owner: type, method: str) -> Callable[..., object]:
    """Each board gets its own instance, since that may keep the boards which it has seen."""

    @functools.wraps(getattr(owner(), method))
    def call(*arguments: object) -> object:
        return getattr(owner(), method)(*arguments)

    return call


class Loader:
    def __init__(self, file: str, names: dict[str, object], function: list[str]) -> None:
        self._names = names
        self._function = function
        # The first error that did not end the loading. It may be why the function is missing.
        self.ignored_error: Exception | None = None
        self._statements = self._parse(file)
        self._program = Program(self.nodes())
        is_lazy = any(_imports_lazy_annotations(node) for node in self.nodes())
        self._flags = __future__.annotations.compiler_flag if is_lazy else 0

    def nodes(self) -> list[ast.stmt]:
        return [statement.node for statement in self._statements]

    def _parse(self, file: str) -> list[Statement]:
        if not file.endswith(".ipynb"):
            with open(file, "rb") as source:
                return [Statement(node, file) for node in ast.parse(source.read(), file).body]
        _notebook.prepare(self._names)
        statements = []
        for index, cell in enumerate(_notebook.cells(file)):
            place = _notebook.cell_name(file, index)
            try:
                statements += [Statement(node, place) for node in ast.parse(cell, place).body]
            except SyntaxError as error:
                self._ignore(error, place)
        return statements

    def run(self) -> None:
        for at, statement in enumerate(self._statements):
            if _is_main_guard(statement.node) or self._calls_function(statement.node):
                return self._run_set_up(self._statements[at:])
            try:
                self._execute(statement)
            except (AsksForInput, SystemExit):
                return self._run_set_up(self._statements[at + 1 :])

    def _calls_function(self, node: ast.stmt) -> bool:
        is_definition = isinstance(node, DEFINITIONS)
        return not is_definition and self._function[-1] in self._program.when_run(node).calls

    def _run_set_up(self, main: list[Statement]) -> None:
        """A statement here may fail, since it may need a part that was left out."""
        for statement in self._set_up_in([one for part in main for one in self._unfolded(part)]):
            try:
                self._execute(statement)
            except (AsksForInput, SystemExit):
                pass
            except Exception as error:
                self._ignore(error, f"{statement.place}, line {statement.node.lineno}")

    def _unfolded(self, statement: Statement) -> list[Statement]:
        """The statements under the main guard, and those of a `main()` that sets global names."""
        node = statement.node
        body: list[ast.stmt] = []
        if isinstance(node, ast.If) and _is_main_guard(node):
            body = node.body
        elif self._calls_function(node):
            for function in self.nodes():
                if isinstance(function, FUNCTIONS) and f"{function.name}()" in ast.unparse(node):
                    return [Statement(one, statement.place) for one in _global_part(function)]
        unfolded = [
            one for part in body for one in self._unfolded(Statement(part, statement.place))
        ]
        return unfolded or [statement]

    def _set_up_in(self, main: list[Statement]) -> list[Statement]:
        usage = self._program.needed_by(self._function)
        # What the function changes itself, such as a set of seen boards, must stay as it starts.
        needed = (usage.reads | usage.writes) - (usage.writes & self._names.keys())
        # For `sys.setrecursionlimit`.
        needed.add("sys")
        chosen = []
        for statement in reversed(main):
            if isinstance(statement.node, DEFINITIONS):
                chosen.append(statement)
            elif not self._calls_function(statement.node):
                own = self._program.when_run(statement.node)
                if own.writes & needed:
                    needed |= own.reads
                    chosen.append(statement)
        return chosen[::-1]

    def _execute(self, statement: Statement) -> None:
        module = ast.Module([statement.node], [])
        exec(compile(module, statement.place, "exec", self._flags, dont_inherit=True), self._names)

    def _ignore(self, error: Exception, place: str) -> None:
        self.ignored_error = self.ignored_error or error
        print(f"{place} was left out: {type(error).__name__}: {error}", file=sys.stderr)


def _imports_lazy_annotations(node: ast.stmt) -> bool:
    is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
    return is_future and "annotations" in ast.unparse(node)


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)


def _global_part(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.stmt]:
    """Its statements, without those that would turn its own names into global ones."""
    own = own_names(function)
    return [one for one in function.body if not own & stored_names(one)]
