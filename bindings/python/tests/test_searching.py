"""Traces, the caller's own heuristic, and matching a search."""

from __future__ import annotations

import pickle
import signal
from typing import Any

import pytest
import tilebase

BOARD = "724506831"


def by_rows(board: list[list[int]]) -> int:
    cells = [(tile, row, col) for row in range(3) for col, tile in enumerate(board[row]) if tile]
    return sum(abs((tile - 1) // 3 - row) + abs((tile - 1) % 3 - col) for tile, row, col in cells)


def test_a_trace_has_rows_a_table_and_a_tree() -> None:
    solution = tilebase.solve("125340678", "first", algorithm="bfs", trace=20)
    trace = solution.trace
    assert (len(trace), trace[1].parent, trace[1].move, trace[1].distance) == (10, 0, "U", 2)
    assert "true distance" in str(trace)
    assert trace.svg.startswith("<svg")
    assert solution.to_dict()["trace"][9]["frontier"] == 12
    assert pickle.loads(pickle.dumps(solution)).trace == trace
    assert tilebase.solve(BOARD, algorithm="bfs").trace is None
    with pytest.raises(ValueError, match="algorithm="):
        tilebase.solve(BOARD, trace=5)


def test_a_depth_limit() -> None:
    assert len(tilebase.solve(BOARD, algorithm="dfs", depth_limit=20)) == 20
    with pytest.raises(tilebase.GaveUp, match="depth_limit"):
        tilebase.solve(BOARD, algorithm="dfs", depth_limit=19)


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "greedy"])
def test_a_function_guides_a_search_as_ours_does(algorithm: Any) -> None:
    ours = tilebase.solve(BOARD, algorithm=algorithm)
    own = tilebase.solve(BOARD, algorithm=algorithm, heuristic=by_rows)
    assert (own.moves, own.expanded, own.optimal) == (ours.moves, ours.expanded, len(own) == 20)


def test_a_path_from_an_overestimate_is_not_called_optimal() -> None:
    solution = tilebase.solve("867254301", algorithm="astar", heuristic=lambda b: 9 * by_rows(b))
    assert len(solution) > 31
    assert not solution.optimal


def test_a_function_stands_beside_ours_in_the_table_and_the_plot() -> None:
    rows = tilebase.compare(BOARD, algorithm="astar", heuristic=["manhattan", by_rows])
    assert [row.heuristic for row in rows] == [None, "manhattan", "by_rows"]
    assert rows[1].expanded == rows[2].expanded
    growth = tilebase.compare(depth=(2, 6), count=3, algorithm="astar", heuristic=lambda b: 0)
    assert "astar &lt;lambda&gt;" in growth.svg
    assert "astar manhattan" in str(growth)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        (lambda: 1 / 0, ZeroDivisionError),
        (lambda: None, ValueError),
        (lambda: -1, ValueError),
        (lambda: float("nan"), ValueError),
        (lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt),
    ],
)
def test_a_fault_in_the_function_is_raised(fault: Any, kind: type[BaseException]) -> None:
    def heuristic(board: tuple[int, ...]) -> Any:
        return fault() if board == (7, 0, 4, 5, 2, 6, 8, 3, 1) else 0

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(kind):
        tilebase.solve(BOARD, algorithm="astar", heuristic=heuristic)
    signal.signal(signal.SIGINT, previous)


def test_matching() -> None:
    def bfs(board: tuple[int, ...]) -> dict[str, object]:
        solution = tilebase.solve(board, size=(2, 3), algorithm="bfs")
        return {"path": solution.moves, "nodes_expanded": solution.expanded}

    options: Any = {"size": (2, 3), "count": 20, "solvable_only": True}
    assert tilebase.verify(bfs, match="bfs", **options).grade.search == 25
    assert 'match="bfs"' in tilebase.verify(bfs, match="dfs", **options).diagnosis
    assert "counter" in str(tilebase.verify(bfs, match="bfs", order="RLDU", **options))
    assert tilebase.audit(by_rows, count=200, match="manhattan")
    assert not tilebase.audit(by_rows, count=200, match="euclidean")
