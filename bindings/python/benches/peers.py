"""Times the installed module beside its peers. It needs numpy and slidingpuzzle 0.1.5."""

from __future__ import annotations

import functools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import slidingpuzzle
import tilebase

BOARDS = 1_000_000
PEER_BOARDS = 40


def race(first: Callable[[], object], second: Callable[[], object], rounds: int) -> list[float]:
    """The median seconds of each, run in turns."""
    times: list[list[float]] = [[], []]
    for _ in range(rounds):
        for own, work in zip(times, (first, second)):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def written(seconds: float) -> str:
    scale, unit = (1e9, "ns") if seconds < 1e-6 else (1e6, "us") if seconds < 1e-3 else (1e3, "ms")
    return f"{seconds * scale:.3g} {unit}"


def row(work: str, ours: float, peer: str, theirs: float, least_ratio: float) -> None:
    ratio = theirs / ours
    words = f"{ratio:,.{int(ratio < 100)}f}x faster" if ratio >= 1 else f"{1 / ratio:.2f}x as long"
    target = f"{least_ratio:,.0f}x" if least_ratio >= 1 else f"{1 / least_ratio:.1f}x"
    outcome = "met" if ratio >= least_ratio else "missed"
    print(
        f"| {work} | {written(ours)} | {peer} | {written(theirs)} | {words} | {target}: {outcome} |"
    )


def call_on_each(call: Callable[[Any], object], boards: list[Any]) -> None:
    for board in boards:
        call(board)


def main() -> None:
    everything = tilebase.all_boards()
    table = dict(zip(map(tuple, everything.boards.tolist()), everything.distances.tolist()))
    array = everything.boards[random.Random(0).choices(range(len(table)), k=BOARDS)].astype(
        np.int64
    )
    boards = list(map(tuple, array.tolist()))
    distance, solve, one_thread = tilebase.distance, tilebase.solve, tilebase.Solver(jobs=1)

    def look_up() -> list[int]:
        return [table[board] for board in boards]

    def each_distance() -> list[int]:
        return [distance(board) for board in boards]

    def each_length() -> list[int]:
        return [len(solve(board).moves) for board in boards]

    assert look_up() == each_distance() == each_length() == tilebase.distances(array).tolist()
    print("| Work | tilebase | Against | Its time | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    for work, ours, least_ratio in [
        ("`distance` of a tuple", each_distance, 1),
        ("`distances`, a board", lambda: tilebase.distances(array), 8),
        ("The same on one thread", lambda: one_thread.distances(array), 8),
    ]:
        own, theirs = race(ours, look_up, 9)
        row(work, own / BOARDS, "a dict of all boards", theirs / BOARDS, least_ratio)

    some = boards[:50_000]
    replies = {board: f"Let me think.\n<answer>{solve(board).moves}</answer>" for board in some}
    for work, call in [
        ("`hints`, and its `best`", lambda board: tilebase.hints(board).best),
        ("`hints`, and its `moves`", lambda board: tilebase.hints(board).moves),
        ("`distance` with `goal=`", lambda board: distance(board, "first")),
        ("One board at depth 20", lambda _: tilebase.generate(20)),
        ("`check` of a marked reply", lambda board: tilebase.check(board, replies[board]).passed),
    ]:
        own, _ = race(functools.partial(call_on_each, call, some), lambda: None, 5)
        print(f"| {work} | {written(own / len(some))} | | | | |")

    def search() -> None:
        for board in boards[:PEER_BOARDS]:
            found = slidingpuzzle.search(slidingpuzzle.from_iter(3, 3, board))
            assert len(found.solution) >= table[board]

    own, theirs = race(each_length, search, 3)
    row("`solve`, and its `moves`", own / BOARDS, "slidingpuzzle", theirs / PEER_BOARDS, 100_000)

    def run(code: str) -> Callable[[], object]:
        return lambda: subprocess.run([sys.executable, "-c", code], check=True)

    script = "import tilebase; assert len(tilebase.solve('867254301')) == 31"
    own, theirs = race(run(script), run("pass"), 101)
    row("`import tilebase` and one solve", own, "an empty interpreter", theirs, 1 / 1.5)


if __name__ == "__main__":
    main()
