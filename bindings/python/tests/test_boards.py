"""Boards as Python has them, and things that are not boards."""

from __future__ import annotations

import array
import collections
import itertools
import random
from typing import Any

import pytest
import reference
import tilebase

HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)


class Subclass(tuple[int, ...]):
    pass


def test_every_permutation_agrees_with_a_plain_search() -> None:
    known = reference.distances()
    for board in itertools.permutations(range(9)):
        if board in known:
            assert tilebase.distance(board) == known[board]
        elif hash(board) % 100 == 0:
            with pytest.raises(tilebase.Unsolvable):
                tilebase.distance(board)


@pytest.mark.parametrize(
    "board",
    [
        "867254301",
        "8 6 7\n2 5 4\n3 _ 1",
        "867254301 -> 123456780",
        HARDEST,
        list(HARDEST),
        Subclass(HARDEST),
        bytes(HARDEST),
        array.array("i", HARDEST),
        collections.deque(HARDEST),
        [[8, 6, 7], [2, 5, 4], [3, 0, 1]],
        ((8, 6, 7), [2, 5, 4], (3, None, 1)),
        [8, 6, 7, 2, 5, 4, 3, None, 1],
        [8, 6, 7, 2, 5, 4, 3, 9, 1],
        [8, 6, 7, 2, 5, 4, 3, -1, 1],
        [8, 6, 7, 2, 5, 4, 3, " ", 1],
        [[8, 6, 7], [2, 5, 4], [3, "", 1]],
        [8.0, 6.0, 7.0, 2.0, 5.0, 4.0, 3.0, float("nan"), 1.0],
        list("8672543x1"),
        ["867", "254", "301"],
    ],
    ids=repr,
)
def test_each_form_is_the_same_board(board: Any) -> None:
    assert tilebase.solve(board).board == "8 6 7/2 5 4/3 0 1"
    assert tilebase.distance(board) == 31


def looped() -> list[Any]:
    items: list[Any] = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("board", "kind", "words"),
    [
        ([1, 2, 3, 4, 4, 6, 7, 8, 0], ValueError, "tile 4 appears twice and 5 is missing"),
        ([1, 2, 3, 4, 5, 6, 7, 8, 256], ValueError, "256"),
        ([1, 2, 3, 4, 5, 6, 7, 8, 10**5000], ValueError, "too high"),
        ([1, 2, 3, 4, 5, 6, 7, 8.5, 0], ValueError, "not 8.5"),
        ([1, 2, 3, 4, 5, 6, 7, float("inf"), 0], ValueError, "not inf"),
        ([1, 2, 3, 4, 5, 6, 7, None, 0], ValueError, "the blank appears twice"),
        ([1, 2, 3, 4, 5, 0], ValueError, "size= settles the shape"),
        ([[1, 2, 3], [4, 5, 6], [7, 8]], ValueError, "row 3"),
        ([[[1, 2], [3, 0]]], ValueError, "distances"),
        (looped(), ValueError, "nested"),
        (range(10**12), ValueError, "at most 256"),
        ([], ValueError, "no board"),
        ("\ud800", ValueError, "surrogate"),
        (123456780, TypeError, "not int"),
        (None, TypeError, "not NoneType"),
        (set(range(9)), TypeError, "not set"),
        (dict.fromkeys(range(9)), TypeError, "not dict"),
        (itertools.count(), TypeError, "not count"),
        ([1, 2, 3, object()], TypeError, "not object"),
    ],
    ids=itertools.count(),
)
def test_a_fault_is_named(board: Any, kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words) as raised:
        tilebase.solve(board)
    assert "--" not in str(raised.value)


def test_a_shape_is_kept() -> None:
    wide, tall = [[1, 2, 3], [0, 4, 5]], [[1, 2], [3, 0], [4, 5]]
    assert tilebase.solve(wide).boards[0] == ((1, 2, 3), (0, 4, 5))
    assert tilebase.solve([1, 2, 3, 0, 4, 5], size=(2, 3)).moves == "RR"
    assert tilebase.Solver(goal=[[1, 2, 3], [4, 5, 0]]).distance([1, 2, 3, 0, 4, 5]) == 2
    with pytest.raises(ValueError, match="the board is 3x2"):
        tilebase.distance(tall, size="2x3")
    # Flat, these would be taken for 4x4.
    for board in tilebase.generate(depth=6, count=5, seed=0, size=(2, 8)):
        assert (len(board), tilebase.distance(board)) == (2, 6)


def test_a_solver_keeps_its_goal_whatever_it_was_asked_before() -> None:
    solver = tilebase.Solver()
    for _ in range(3):
        assert solver.distance((1, 0, 2, 3, 4, 5, 6, 7, 8), "first") == 1
        assert solver.distance("102345678 -> first") == 1
        assert solver.distance((1, 2, 3, 4, 5, 6, 7, 0, 8)) == 1
        assert solver.distance((1, 2, 0, 3)) == 1


def junk(draw: random.Random, levels: int = 2) -> Any:
    simple = [None, True, 0, 1, 3, -1, 2**64, 10**40, 0.5, 1e300, float("nan"), "", "x", "\0", b"1"]
    simple += ["123456780", "last", "2x2", "UDLR", range(4), range(3, 0), {}, object(), HARDEST]
    if levels == 0 or draw.random() < 0.7:
        return draw.choice(simple)
    return draw.choice([list, tuple])(
        junk(draw, levels - 1) for _ in range(draw.choice([0, 2, 4, 9]))
    )


def test_no_argument_gets_past_pythons_own_errors() -> None:
    calls: list[tuple[Any, dict[str, Any], str]] = [
        (tilebase.Solver, {}, "goal size timeout memory jobs progress"),
        (tilebase.distance, {"board": HARDEST}, "board goal size timeout"),
        (tilebase.solve, {"board": HARDEST}, "notation any_length effort algorithm weight order"),
        (tilebase.hints, {"board": HARDEST}, "board goal notation effort"),
        (tilebase.check, {"board": HARDEST, "answer": "U"}, "answer moves pattern length_offset"),
        (tilebase.generate, {}, "depth count seed per_depth unsolvable size"),
        (tilebase.compare, {"board": "123456708"}, "boards depth algorithm heuristic weight"),
        (
            tilebase.verify,
            {"solver": len, "count": 2},
            "count depth seed boards weights form blank",
        ),
        (tilebase.audit, {"heuristic": len, "count": 2}, "count depth timeout form pattern"),
    ]
    draw, outcomes = random.Random(0), collections.Counter[str]()
    for _ in range(4000):
        call, usual, names = draw.choice(calls)
        try:
            call(**{**usual, draw.choice(names.split()): junk(draw)})
            outcomes["answered"] += 1
        except (TypeError, ValueError, OverflowError):
            outcomes["refused"] += 1
    assert min(outcomes["answered"], outcomes["refused"]) > 200
