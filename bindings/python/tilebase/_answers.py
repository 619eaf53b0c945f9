"""What a function returns, as the text that the library judges."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable, Mapping

from . import _nodes

# As for the lines of a program's output. It ends a generator that never does.
MOST_ITEMS = 1_000_000
# A result, its path, a step, a board and a row.
DEEPEST = 5
# The library reads no longer answer.
MOST_PRINTED = 8 << 20
FLAGS_OF_SUCCESS = ("found", "solvable", "solved", "success")


class Printed:
    """What a function prints during one call."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0

    def add(self, text: str) -> None:
        if self.length <= MOST_PRINTED:
            self.parts.append(text)
            self.length += len(text)


def result_as_text(result: object, printed: Printed) -> str:
    """A function that returns None or a bool may have printed its path. The library leaves out a
    None that follows every answer."""
    if result is None or result is False:
        text = "".join(printed.parts)
        return f"{text}\nAnswer: None" if text.strip() else "None"
    return "".join(printed.parts) if result is True and printed.parts else as_text(result)


def as_text(value: object) -> str:
    """Text is kept. The parts of `(path, nodes)` get a line each, and `(None, nodes)` is None."""
    if type(value) is int or isinstance(value, str):
        return str(value)
    if len(nodes := _nodes.chain(value)) > 1 and (boards := _nodes.boards(nodes)):
        return _item(boards, DEEPEST)
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    elif hasattr(value, "path") and not callable(value.path):
        value = _fields_of_result(value, value.path)
    if isinstance(value, Mapping):
        return "\n".join(f"{key}: {_item(part, DEEPEST)}" for key, part in value.items())
    if isinstance(value, tuple) and len(set(map(type, value))) > 1:
        if value[0] is None and not any(isinstance(part, Iterable) for part in value):
            return "None"
        return "\n".join(_item(part, DEEPEST) for part in value)
    if isinstance(value, list) and value and value[0] is None:
        # The root of a search tree was reached by no move.
        value = value[1:] if all(isinstance(move, str) for move in value[1:]) else value
    return _item(value, DEEPEST)


def _fields_of_result(result: object, path: object) -> Mapping[str, object]:
    """Its path and its numbers. With a flag that says it has failed, an empty path is none."""
    fields = _nodes.fields(result)
    has_failed = any(fields.get(name) is False for name in FLAGS_OF_SUCCESS)
    if path is None or (has_failed and _item(path, DEEPEST) in ("[]", "''")):
        return {"path": None}
    numbers = {name: value for name, value in fields.items() if type(value) is int}
    return {"path": path, **numbers}


def _item(value: object, levels: int) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str):
        return repr(value)
    if levels == 0 and isinstance(value, Iterable):
        raise ValueError("the answer is nested too deeply to be a path")
    if isinstance(value, (Mapping, set, frozenset)) or not isinstance(value, Iterable):
        boards = None if isinstance(value, int) else _nodes.boards(_nodes.chain(value))
        return _item(boards, levels) if boards else str(value)
    items = list(itertools.islice(value, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ValueError(f"the answer has more than {MOST_ITEMS:,} items")
    if items and not isinstance(items[0], (int, str)):
        items = _nodes.boards(items) or items
    return f"[{', '.join(_item(item, levels - 1) for item in items)}]"
