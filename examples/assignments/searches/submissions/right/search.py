"""A submission that earns every point."""

import heapq
from collections import deque

from puzzle import WIDTH, Board, Result, goal_of, read_arguments, report, successors


def uninformed(start: Board, is_depth_first: bool) -> Result:
    paths = {start: ""}
    frontier = deque([start])
    expanded = 0
    while frontier:
        board = frontier.pop() if is_depth_first else frontier.popleft()
        if board == goal_of(start):
            return paths[board], expanded
        expanded += 1
        children = successors(board)
        for move, child in reversed(children) if is_depth_first else children:
            if child not in paths:
                paths[child] = paths[board] + move
                frontier.append(child)
    return None, expanded


def manhattan(board: Board) -> int:
    total = 0
    for cell, tile in enumerate(board):
        if tile != 0:
            total += abs(cell // WIDTH - (tile - 1) // WIDTH)
            total += abs(cell % WIDTH - (tile - 1) % WIDTH)
    return total


def astar(start: Board) -> Result:
    frontier = [(0, "", start)]
    expanded: set[Board] = set()
    while frontier:
        _, path, board = heapq.heappop(frontier)
        if board == goal_of(start):
            return path, len(expanded)
        if board not in expanded:
            expanded.add(board)
            for move, child in successors(board):
                heapq.heappush(frontier, (len(path) + 1 + manhattan(child), path + move, child))
    return None, len(expanded)


if __name__ == "__main__":
    method, given = read_arguments()
    report(astar(given) if method == "astar" else uninformed(given, method == "dfs"))
