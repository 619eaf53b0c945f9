from __future__ import annotations

import json
import random
from typing import Any

import pytest
import reference
import tilebase
from conftest import Run

SNAIL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
HARD_5X5 = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"


@pytest.mark.parametrize(("name", "goal"), [("last", reference.GOAL), ("snail", SNAIL)])
def test_paths_are_shortest_and_replay(name: str, goal: reference.Board) -> None:
    known, solver = reference.distances(goal), tilebase.Solver(goal=name)
    for board in random.Random(1).sample(sorted(known), 500):
        solution = solver.solve(board)
        boards = reference.replay(board, solution)
        assert (len(solution), solution.optimal, boards[-1]) == (known[board], True, goal)
        assert solution.boards == boards
        assert solution.tiles == [a[b.index(0)] for a, b in zip(boards, boards[1:])]
        nearer = [
            move for move, after in reference.neighbours(board) if known[after] < known[board]
        ]
        assert solver.hints(board).best == nearer


def test_a_solved_board_has_a_true_and_empty_solution() -> None:
    solution = tilebase.solve(reference.GOAL)
    assert (bool(solution), len(solution), solution.moves) == (True, 0, "")


def test_notations() -> None:
    assert tilebase.solve("123456078", notation="tile").moves == "LL"
    assert list(tilebase.solve("123456078", notation="numbers")) == [7, 8]


def test_an_unsolvable_board_is_explained() -> None:
    with pytest.raises(ValueError, match=r'(?s)Swapping tiles 8 and 7.*goal="snail"') as raised:
        tilebase.solve("123456870")
    assert isinstance(raised.value, tilebase.Unsolvable)
    assert raised.value.swap == (8, 7)


def test_a_large_board_gives_up_or_gets_a_short_path() -> None:
    with pytest.raises(TimeoutError, match=r"timeout= raises.*any_length=True") as raised:
        tilebase.solve(HARD_5X5, "first", timeout=0.1)
    assert isinstance(raised.value, tilebase.GaveUp)
    short = tilebase.solve(HARD_5X5, "first", any_length=True)
    assert reference.replay(short.boards[0], short, 5)[-1] == tuple(range(25))
    assert not short.optimal
    assert 0 < raised.value.lower_bound < len(short)


def test_the_memory_limit_is_a_memory_error() -> None:
    with pytest.raises(MemoryError, match=r"Solver\(memory="):
        tilebase.Solver(memory=1).solve(HARD_5X5, "first", algorithm="bfs")


def test_every_shortest_path() -> None:
    paths = [solution.moves for solution in tilebase.solve_all("867254301")]
    assert len(set(paths)) == 40
    assert {reference.replay((8, 6, 7, 2, 5, 4, 3, 0, 1), path)[-1] for path in paths} == {
        reference.GOAL
    }


def test_generated_boards_have_their_depth() -> None:
    known = reference.distances()
    for depth, wanted in [(20, {20}), (range(3, 5), {3, 4}), ((3, 5), {3, 4, 5})]:
        boards = tilebase.generate(depth=depth, count=20, seed=1)
        assert (len(set(boards)), {known[board] for board in boards}) == (20, wanted)
    assert [known[board] for board in tilebase.generate(range(3), per_depth=2)] == [0, 1, 1, 2, 2]
    assert not known.keys() & set(tilebase.generate(count=50, unsolvable=True))
    assert tilebase.generate(count=5) != tilebase.generate(count=5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"heuristic": "manhattan"}, "a heuristic guides only astar, .*; algorithm= chooses"),
        ({"algorithm": "bfs", "weight": 2}, "only astar and idastar have a weight"),
        ({"algorithm": "bfs", "any_length": True}, "a short path has its own search"),
        ({"algorithm": "a*"}, "is not one of table, dfs, bfs, ucs, iddfs, astar"),
        ({"goal": "top"}, "goal: .* use last, first, snail or a board"),
        ({"timeout": 0}, "timeout: give a number of seconds"),
    ],
)
def test_arguments_that_would_be_ignored_are_refused(arguments: dict[str, Any], words: str) -> None:
    with pytest.raises(ValueError, match=words):
        tilebase.solve("123456078", **arguments)


def without_times(value: Any) -> Any:
    if isinstance(value, dict):
        timed = [key for key in value if "seconds" in key or key == "ratio"]
        return {key: without_times(part) for key, part in value.items() if key not in timed}
    return [without_times(part) for part in value] if isinstance(value, list) else value


def test_reports_have_the_fields_of_the_json(run: Run) -> None:
    def printed(command: str) -> list[Any]:
        lines = run("tilebase", *command.split(), "--format", "json").stdout.splitlines()
        return [without_times(json.loads(line)) for line in lines]

    board = "867254301"
    reports: dict[str, Any] = {
        f"solve {board}": tilebase.solve(board),
        f"solve {board} -a astar --weight 2": tilebase.solve(board, algorithm="astar", weight=2),
        f"solve {board} --any-length": tilebase.solve(board, any_length=True),
        f"hint {board}": tilebase.hints(board),
        f"check {board} LURD": tilebase.check(board, "LURD"),
        "stats --size 2x3": tilebase.stats(size=(2, 3)),
    }
    for command, report in reports.items():
        assert [report.to_dict()] == printed(command)
        assert all(getattr(report, name) == value for name, value in report.to_dict().items())
    rows = tilebase.compare("123405678", algorithm=["bfs", "astar"]).to_dict()["rows"]
    assert without_times(rows) == printed("compare 123405678 -a bfs,astar")
    rows = tilebase.compare(depth=(2, 4), count=3, algorithm="iddfs").to_dict()["rows"]
    assert without_times(rows) == printed("compare --depth 2..4 --count 3 -a iddfs")
    boards = [row["board"].replace("/", " ") for row in printed("generate -d 20 -n 3 --seed 1")]
    assert boards == [" ".join(map(str, board)) for board in tilebase.generate(20, 3, 1)]


def test_one_goal_does_not_get_the_answers_of_another() -> None:
    board = (1, 2, 5, 3, 4, 0, 6, 7, 8)
    for _ in range(3):
        assert tilebase.distance(board) == len(reference.path(board) or "") == 21
        assert tilebase.distance(board, "first") == 3
        assert tilebase.solve(board, "first").moves == "ULL"
        assert tilebase.solve(board, "last").goal == "1 2 3/4 5 6/7 8 0"
        assert not tilebase.solvable(board, "snail")
        assert tilebase.distance((1, 0, 2, 3), "first") == 1
