"""Starter code. A board is a tuple of its tiles, row by row. Each row has three cells."""

from __future__ import annotations

import sys

Board = tuple[int, ...]
# The moves of the blank, or None if there is no path; and the number of boards that were expanded.
Result = tuple["str | None", int]

WIDTH = 3


def read_arguments() -> tuple[str, Board]:
    return sys.argv[1], tuple(int(tile) for tile in sys.argv[2].split(","))


def goal_of(board: Board) -> Board:
    return (*range(1, len(board)), 0)


def successors(board: Board) -> list[tuple[str, Board]]:
    blank = board.index(0)
    found = []
    for move, offset in (("U", -WIDTH), ("D", WIDTH), ("L", -1), ("R", 1)):
        cell = blank + offset
        is_in_line = cell // WIDTH == blank // WIDTH or cell % WIDTH == blank % WIDTH
        if 0 <= cell < len(board) and is_in_line:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            found.append((move, tuple(tiles)))
    return found


def report(result: Result) -> None:
    path, expanded = result
    print("No solution" if path is None else f"path_to_goal: {list(path)}")
    print("nodes_expanded:", expanded)
