"""The forms in which a function may want its board."""

from __future__ import annotations

import re
import sys

# Every command imports this, so it does without `typing`, and imports `inspect` late.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

# What a parameter wants, by a word in its name. The first that fits counts.
ROLES = {
    "goal": "goal target final end",
    "row": "row x i r",
    "column": "col column y j c",
    "blank": "blank empty zero hole space gap pos position index idx",
    "side": "n k size side dim width cols rows",
}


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
    """How one function is given a board, and whatever its other parameters ask for."""

    def __init__(
        self, function: Callable[..., Any], goal: Sequence[int], cols: int, blank: str | None
    ) -> None:
        self._roles, self._goal, self._cols = _roles(function), goal, cols
        self._blank = {None: 0, "0": 0, "None": None}.get(blank, blank)

    def arguments(self, tiles: Sequence[int], form: str) -> list[Any]:
        """Fresh arguments, which the function may change."""
        return [self._argument(role, tiles, form) for role in self._roles]

    def _argument(self, role: str, tiles: Sequence[int], form: str) -> Any:
        if role in ("board", "goal"):
            return FORMS[form](
                self._with_blank(tiles if role == "board" else self._goal), self._cols
            )
        row, column = divmod(tiles.index(0), self._cols)
        blank = (row, column) if form in ("rows", "tuple-rows", "array") else tiles.index(0)
        return {"row": row, "column": column, "blank": blank, "side": self._cols}[role]

    def _with_blank(self, tiles: Sequence[int]) -> Sequence[Any]:
        return tiles if self._blank == 0 else [tile or self._blank for tile in tiles]


def estimator(
    function: Callable[..., Any], goal: Sequence[int], cols: int, form: str
) -> Callable[[Sequence[int]], float]:
    """A heuristic as a function of a board's tiles."""
    signature = Signature(function, goal, cols, None)

    def estimate(tiles: Sequence[int]) -> float:
        arguments = signature.arguments(tiles, form)
        value = function(*arguments)
        if not hasattr(value, "__float__") or not value >= 0:
            raise ValueError(f"heuristic: it gave {value!r} for {arguments[0]}, not 0 or more")
        return float(value)

    return estimate


def _roles(function: Callable[..., Any]) -> list[str]:
    """The board comes first, unless the goal does. A name that we do not know is the goal's."""
    import inspect

    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):
        # An annotation may name a class that does not exist, and is not needed here.
        import annotationlib

        options["annotation_format"] = annotationlib.Format.STRING
    try:
        parameters = inspect.signature(function, **options).parameters.values()
    except (TypeError, ValueError):
        return ["board"]
    positional = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    roles = [_role(one.name) for one in positional if one.default is one.empty]
    if roles[:2] == ["goal", None]:
        return ["goal", "board", *filter(None, roles[2:])]
    if "goal" not in roles[1:] and None in roles[1:]:
        roles[roles.index(None, 1)] = "goal"
    return ["board", *filter(None, roles[1:])]


def _role(name: str) -> str | None:
    words = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
    return next((role for role, known in ROLES.items() if words & set(known.split())), None)
