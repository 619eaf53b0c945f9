"""A faulty submission. Its paths are right, but its heuristic only counts the misplaced tiles."""

from __future__ import annotations


def neighbour(blank: int, action: str) -> int | None:
    if action == "Up":
        return blank - 3 if blank > 2 else None
    if action == "Down":
        return blank + 3 if blank < 6 else None
    if action == "Left":
        return blank - 1 if blank % 3 > 0 else None
    return blank + 1 if blank % 3 < 2 else None


class EightPuzzle:
    def actions(self, state: tuple[int, ...]) -> list[str]:
        names = ["Left", "Up", "Right", "Down"]
        return [name for name in names if neighbour(state.index(0), name) is not None]

    def result(self, state: tuple[int, ...], action: str) -> tuple[int, ...]:
        cell = neighbour(state.index(0), action)
        assert cell is not None
        after = [state[cell] if tile == 0 else tile for tile in state]
        after[cell] = 0
        return tuple(after)

    def is_solvable(self, state: tuple[int, ...]) -> bool:
        is_even = True
        for place, tile in enumerate(state):
            for later in state[place:]:
                if 0 < later < tile:
                    is_even = not is_even
        return is_even

    def h(self, state: tuple[int, ...]) -> int:
        return sum(1 for cell, tile in enumerate(state) if tile not in (0, cell + 1))
