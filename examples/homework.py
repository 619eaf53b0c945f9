"""A* as it is often handed in, to practise `tilebase verify` on.

Its board is written here, and it prints each board on the way. It has one mistake.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator

Board = tuple[int, ...]

START = (1, 2, 3, 4, 0, 6, 7, 5, 8)
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def steps(cell: int, other: int) -> int:
    return abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3)


def manhattan(board: Board) -> int:
    return sum(steps(cell, GOAL.index(tile)) for cell, tile in enumerate(board))


def neighbours(board: Board) -> Iterator[Board]:
    blank = board.index(0)
    for cell in range(9):
        if steps(cell, blank) == 1:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)


def solve(start: Board) -> list[Board] | None:
    if sum(a > b > 0 for place, a in enumerate(start) for b in start[place:]) % 2:
        return None
    frontier, expanded = [(0, [start])], set()
    while frontier[0][1][-1] != GOAL:
        _, path = heapq.heappop(frontier)
        if path[-1] not in expanded:
            expanded.add(path[-1])
            for board in neighbours(path[-1]):
                heapq.heappush(frontier, (len(path) + manhattan(board), [*path, board]))
    return frontier[0][1]


if __name__ == "__main__":
    solution = solve(START)
    if solution is None:
        print("No solution")
    for number, board in enumerate(solution or []):
        print(f"Step {number}:", board[:3], board[3:6], board[6:], sep="\n")
