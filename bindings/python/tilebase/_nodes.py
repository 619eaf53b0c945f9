"""The boards in a student's own search nodes, whatever their fields are called."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable, Mapping, Sequence

FEWEST_CELLS, MOST_CELLS = 4, 256


def chain(last: object) -> list[object]:
    """A node and its parents, from the root on. A parent is a field of the node's own type."""
    links = [name for name, value in fields(last).items() if type(value) is type(last)]
    return max((_follow(last, link) for link in links), key=len, default=[last])[::-1]


def _follow(node: object, link: str) -> list[object]:
    nodes, kind = {}, type(node)
    while type(node) is kind and id(node) not in nodes:
        nodes[id(node)] = node
        node = fields(node).get(link)
    return list(nodes.values())


def boards(nodes: Sequence[object]) -> list[object] | None:
    """The field that is a board in every node. One that never changes is the goal."""
    own = [_board_fields(node, levels=2) for node in nodes]
    names = [name for name in own[0] if all(name in one for one in own)] if own else []
    columns = [[one[name] for one in own] for name in names]
    return max(columns, key=lambda column: len(set(map(str, column[:3]))), default=None)


def _board_fields(node: object, levels: int) -> dict[str, object]:
    """A node may keep its board inside another object."""
    found = {}
    for name, value in fields(node).items():
        if _is_board(value):
            found[name] = value
        elif levels > 1 and type(value) is not type(node):
            inner = _board_fields(value, levels - 1)
            found.update({f"{name}.{key}": board for key, board in inner.items()})
    return found


def fields(node: object) -> Mapping[str, object]:
    if isinstance(node, Mapping):
        return node
    # Neither is a node, and an enum's class may keep a list such as [1, 2, 3, 4].
    if isinstance(node, (type, enum.Enum)):
        return {}
    names = getattr(node, "_fields", None) or getattr(node, "__slots__", ())
    return getattr(node, "__dict__", None) or {name: getattr(node, name, None) for name in names}


def _is_board(value: object) -> bool:
    """Cells that all differ, and of which at most one is not a number."""
    if not isinstance(value, (str, list, tuple)) and not hasattr(value, "tolist"):
        return False
    cells = [str(cell) for cell in itertools.islice(_cells(value, levels=2), MOST_CELLS + 1)]
    others = [cell for cell in cells if not cell.removesuffix(".0").isdecimal()]
    return FEWEST_CELLS <= len(cells) == len(set(cells)) <= MOST_CELLS and len(others) <= 1


def _cells(value: object, levels: int) -> Iterable[object]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str) and levels == 2:
        words = value.replace(",", " ").split()
        return words if len(words) > 2 else value
    if isinstance(value, (list, tuple)) and levels > 0:
        return (cell for part in value for cell in _cells(part, levels - 1))
    return [value]
