"""A faulty submission. Its heuristic counts the blank, and it crashes where there is no path."""

import heapq

import puzzle


def manhattan(board: puzzle.Board) -> int:
    homes = [puzzle.goal_of(board).index(tile) for tile in board]
    return sum(abs(i // 3 - home // 3) + abs(i % 3 - home % 3) for i, home in enumerate(homes))


def priority(method: str, path: str, board: puzzle.Board) -> tuple[int, list[int]]:
    order = ["UDLR".index(move) for move in path]
    if method == "astar":
        return len(path) + manhattan(board), order
    return (len(path) if method == "bfs" else 0), order


def best_first(method: str, start: puzzle.Board) -> puzzle.Result:
    heap = [(priority(method, "", start), "", start)]
    costs = {start: 0}
    taken = 0
    while heap[0][2] != puzzle.goal_of(start):
        _, path, board = heapq.heappop(heap)
        taken += 1
        for move, child in puzzle.successors(board):
            if child not in costs or (method == "astar" and len(path) + 1 < costs[child]):
                costs[child] = len(path) + 1
                heapq.heappush(heap, (priority(method, path + move, child), path + move, child))
    return heap[0][1], taken


if __name__ == "__main__":
    puzzle.report(best_first(*puzzle.read_arguments()))
