"""The forms in which a function may want its board."""

from __future__ import annotations

import sys

# `call.py` imports this once for each board, so it does without `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def _rows(tiles: Sequence[Any], cols: int) -> list[list[Any]]:
    return [list(tiles[start : start + cols]) for start in range(0, len(tiles), cols)]


def _array(tiles: Sequence[Any], cols: int) -> Any:
    import numpy

    return numpy.array(_rows(tiles, cols))


# Each makes a fresh board from the tiles and the number of columns. The likeliest is first.
FORMS: dict[str, Callable[[Sequence[Any], int], Any]] = {
    "tuple": lambda tiles, _: tuple(tiles),
    "list": lambda tiles, _: list(tiles),
    "rows": _rows,
    "string": lambda tiles, _: ("" if len(tiles) <= 10 else " ").join(map(str, tiles)),
    "tuple-rows": lambda tiles, cols: tuple(map(tuple, _rows(tiles, cols))),
    "spaced": lambda tiles, _: " ".join(map(str, tiles)),
    "array": _array,
}


def to_try(form: str | None) -> list[str]:
    """The form that was asked for, or else all that a function of this process could want."""
    if form is None:
        return [name for name in FORMS if name != "array" or "numpy" in sys.modules]
    if form not in FORMS:
        raise ValueError(f"form: {form!r} is not one of {', '.join(FORMS)}")
    return [form]


class Signature:
    """How one function is given a board, and the goal too if it has a second parameter."""

    def __init__(
        self, function: Callable[..., Any], goal: Sequence[int], cols: int, blank: str | None
    ) -> None:
        self._goal = goal if _wants_goal(function) else None
        self._cols = cols
        self._blank = {None: 0, "0": 0, "None": None}.get(blank, blank)

    def arguments(self, tiles: Sequence[int], form: str) -> list[Any]:
        """Fresh arguments, which the function may change."""
        boards = [tiles] if self._goal is None else [tiles, self._goal]
        return [FORMS[form](self._with_blank(board), self._cols) for board in boards]

    def _with_blank(self, tiles: Sequence[int]) -> Sequence[Any]:
        return tiles if self._blank == 0 else [tile or self._blank for tile in tiles]


def _wants_goal(function: Callable[..., Any]) -> bool:
    import inspect

    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return False
    positional = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    return sum(one.default is one.empty for one in positional) == 2
