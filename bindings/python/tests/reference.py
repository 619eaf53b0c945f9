"""A plain breadth-first search, which shares nothing with the module."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

Board = tuple[int, ...]
GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


def neighbours(board: Board, cols: int = 3) -> Iterator[tuple[str, Board]]:
    blank = board.index(0)
    for letter, (down, across) in STEPS.items():
        row, col = blank // cols + down, blank % cols + across
        if 0 <= row < len(board) // cols and 0 <= col < cols:
            tiles = list(board)
            tiles[blank], tiles[row * cols + col] = tiles[row * cols + col], 0
            yield letter, tuple(tiles)


@cache
def distances(goal: Board = GOAL, cols: int = 3) -> dict[Board, int]:
    known, waiting = {goal: 0}, deque([goal])
    while waiting:
        board = waiting.popleft()
        for _, after in neighbours(board, cols):
            if after not in known:
                known[after] = known[board] + 1
                waiting.append(after)
    return known


def path(board: Board, goal: Board = GOAL, cols: int = 3) -> str | None:
    known, letters = distances(goal, cols), ""
    if board not in known:
        return None
    while board != goal:
        letter, board = min(neighbours(board, cols), key=lambda step: known[step[1]])
        letters += letter
    return letters


def replay(board: Board, letters: Iterable[str], cols: int = 3) -> list[Board]:
    boards = [board]
    for letter in letters:
        boards.append(dict(neighbours(boards[-1], cols))[letter])
    return boards


def manhattan(board: Board, counts_blank: bool = False) -> int:
    homes = [(cell, GOAL.index(tile)) for cell, tile in enumerate(board) if tile or counts_blank]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)
