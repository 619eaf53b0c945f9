"""A faulty submission. Its blank can leave a row at one end, and enter another."""

OFFSETS = {"Up": -3, "Down": 3, "Left": -1, "Right": 1}


class EightPuzzle:
    def actions(self, state: tuple[int, ...]) -> list[str]:
        return [name for name in OFFSETS if 0 <= state.index(0) + OFFSETS[name] <= 8]

    def result(self, state: tuple[int, ...], action: str) -> tuple[int, ...]:
        cells = list(state)
        old = state.index(0)
        new = old + OFFSETS[action]
        cells[old], cells[new] = cells[new], cells[old]
        return tuple(cells)

    def is_solvable(self, state: tuple[int, ...]) -> bool:
        tiles = [tile for tile in state if tile]
        inversions = [1 for i in range(8) for j in range(i) if tiles[j] > tiles[i]]
        return len(inversions) % 2 == 0

    def h(self, state: tuple[int, ...]) -> int:
        pairs = [(cell, tile - 1) for cell, tile in enumerate(state) if tile]
        return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in pairs)
