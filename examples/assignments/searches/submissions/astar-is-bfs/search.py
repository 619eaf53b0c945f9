"""A faulty submission. Its A* never uses its heuristic, so it is a breadth-first search."""

import puzzle


def manhattan(board: puzzle.Board) -> int:
    places = [(divmod(board.index(tile), 3), divmod(tile - 1, 3)) for tile in range(1, len(board))]
    return sum(abs(now[0] - home[0]) + abs(now[1] - home[1]) for now, home in places)


def search(method: str, start: puzzle.Board) -> puzzle.Result:
    waiting = [(start, "")]
    seen = {start}
    count = 0
    while waiting:
        state, moves = waiting.pop(-1 if method == "dfs" else 0)
        if state == puzzle.goal_of(state):
            return moves, count
        count += 1
        for move, after in puzzle.successors(state)[:: -1 if method == "dfs" else 1]:
            if after not in seen:
                seen.add(after)
                waiting.append((after, moves + move))
    return None, count


if __name__ == "__main__":
    puzzle.report(search(*puzzle.read_arguments()))
