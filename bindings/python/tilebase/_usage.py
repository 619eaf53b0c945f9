"""Which names a student's code reads, writes and calls, as far as its text shows."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass
class Usage:
    """What some code does with names that are not its own. A method counts by its name."""

    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)

    def add(self, other: Usage) -> None:
        self.reads |= other.reads
        self.writes |= other.writes
        self.calls |= other.calls


class Program:
    """The functions of one file."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self._functions: dict[str, Usage] = {}
        for statement in statements:
            for node in ast.walk(statement):
                if isinstance(node, FUNCTIONS):
                    self._functions.setdefault(node.name, Usage()).add(_of_function(node))
                elif isinstance(node, ast.ClassDef):
                    self._functions.setdefault(node.name, Usage()).add(_of_class(node))
                elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                    for name in filter(None, map(_base_name, node.targets)):
                        self._functions.setdefault(name, Usage()).add(_of_function(node.value))

    def when_run(self, statement: ast.stmt) -> Usage:
        """What a statement does, with all that it calls."""
        return self._with_callees(_of_nodes([statement], skip_lambdas=True), also_read=False)

    def needed_by(self, names: Iterable[str]) -> Usage:
        """What some functions do, with every function that they call or pass on."""
        return self._with_callees(Usage(reads=set(names), calls=set(names)), also_read=True)

    def _with_callees(self, usage: Usage, also_read: bool) -> Usage:
        done: set[str] = set()
        while new := (usage.calls | (usage.reads if also_read else set())) - done:
            done |= new
            for name in new & self._functions.keys():
                usage.add(self._functions[name])
        return usage


def _of_class(node: ast.ClassDef) -> Usage:
    """Making an instance runs its special methods. The others are called by their own names."""
    usage = _of_nodes([*node.bases, *(one for one in node.body if not isinstance(one, FUNCTIONS))])
    usage.writes.clear()
    for method in node.body:
        if isinstance(method, FUNCTIONS) and method.name.startswith("__"):
            usage.add(_of_function(method))
    return usage


def stored_names(node: ast.AST) -> set[str]:
    names = (one for one in ast.walk(node) if isinstance(one, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def own_names(function: ast.AST) -> set[str]:
    """Its parameters and its local variables."""
    inside = list(ast.walk(function))
    parameters = {one.arg for one in inside if isinstance(one, ast.arg)}
    declared = {name for one in inside if isinstance(one, ast.Global) for name in one.names}
    return (parameters | stored_names(function)) - declared


def _of_function(node: ast.AST) -> Usage:
    own = own_names(node)
    usage = _of_nodes([node])
    usage.reads -= own
    usage.writes -= own
    return usage


def _of_nodes(nodes: list[ast.AST], skip_lambdas: bool = False) -> Usage:
    usage = Usage()
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            usage.reads.add(node.id)
        elif isinstance(node, ast.Call):
            usage.calls.add(ast.unparse(node.func).split(".")[-1])
        if changed := _changed_name(node):
            usage.writes.add(changed)
        if not (skip_lambdas and isinstance(node, ast.Lambda)):
            nodes.extend(ast.iter_child_nodes(node))
    return usage


def _changed_name(node: ast.AST) -> str | None:
    """`table` in `table = {}`, in `table[key] = 1` and in the statement `table.update(other)`."""
    if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        return _base_name(node) if isinstance(node.ctx, ast.Store) else None
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        called = node.value.func
        return _base_name(called) if isinstance(called, ast.Attribute) else None
    return None


def _base_name(node: ast.expr) -> str | None:
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None
