"""The staff's program. It calls `EightPuzzle` in the current folder's `eight_puzzle.py`."""

from __future__ import annotations

import importlib
import os
import sys
from queue import PriorityQueue
from typing import Protocol

State = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


class Problem(Protocol):
    def actions(self, state: State) -> list[str]: ...
    def result(self, state: State, action: str) -> State: ...
    def is_solvable(self, state: State) -> bool: ...
    def h(self, state: State) -> int: ...


def astar_search(problem: Problem, start: State) -> list[str] | None:
    plans: dict[State, list[str]] = {start: []}
    frontier: PriorityQueue[tuple[int, State]] = PriorityQueue()
    frontier.put((0, start))
    while not frontier.empty():
        _, state = frontier.get()
        if state == GOAL:
            return plans[state]
        for action in problem.actions(state):
            child = problem.result(state, action)
            plan = [*plans[state], action]
            if child not in plans or len(plan) < len(plans[child]):
                plans[child] = plan
                frontier.put((len(plan) + problem.h(child), child))
    return None


def main() -> None:
    sys.path.insert(0, os.getcwd())
    problem: Problem = importlib.import_module("eight_puzzle").EightPuzzle()
    if sys.argv[1] == "estimate":
        for line in sys.stdin:
            print(problem.h(tuple(map(int, line.split()))))
        return
    start = tuple(map(int, sys.argv[2:]))
    plan = astar_search(problem, start) if problem.is_solvable(start) else None
    print("No solution" if plan is None else f"Solution: {plan}")


if __name__ == "__main__":
    main()
