"""Prompts and a reward function, for training or scoring a model on the 8-puzzle."""

from __future__ import annotations

import tilebase

Board = tuple[int, ...]


def prompt(board: Board) -> str:
    return (
        f"Solve this 8-puzzle, given row by row with 0 for the blank: {list(board)}. "
        "The goal is [1, 2, 3, 4, 5, 6, 7, 8, 0]. Give the blank's moves as U, D, L and R "
        "between <answer> and </answer>."
    )


def reward(board: Board, reply: str | None) -> float:
    """1 for a shortest path, 0.5 or more for a longer one, and up to 0.4 for getting nearer."""
    # Without require_path, a model could earn the reward by guessing the length.
    check = tilebase.check(board, reply, require_path=True)
    if check.passed:
        return 1.0
    if not check.path_checked or check.final_distance is None or not check.optimal_length:
        return 0.0
    if check.verdict == "suboptimal" and check.length:
        return 0.5 + 0.5 * check.optimal_length / check.length
    return 0.4 * max(0.0, 1 - check.final_distance / check.optimal_length)


def main() -> None:
    # A curriculum: two boards at each of three depths.
    for board in tilebase.generate(depth=range(4, 7), per_depth=2, seed=1):
        right = tilebase.solve(board).moves
        replies = [f"<answer>{right}</answer>", f"<answer>{right[:2]}</answer>", "I give up."]
        print(prompt(board), *(f"{reward(board, reply):.2f}" for reply in replies))


if __name__ == "__main__":
    main()
