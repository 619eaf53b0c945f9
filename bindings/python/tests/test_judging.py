"""`check`, and `verify` and `audit` of functions as students write them."""

from __future__ import annotations

import collections
import enum
import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pytest
import reference
import tilebase
from reference import GOAL, WORDS, Board

Step = enum.Enum("Step", ["UP", "DOWN", "LEFT", "RIGHT"])


class Result(NamedTuple):
    path: list[str]
    nodes_expanded: int


@pytest.fixture(scope="module", autouse=True)
def _build_the_reference() -> None:
    """Otherwise the first function to be called would pay for it."""
    reference.distances()


def rows(board: Board) -> list[list[int]]:
    return [list(board[at : at + 3]) for at in (0, 3, 6)]


def tiles(board: Board, path: str) -> list[int]:
    boards = reference.replay(board, path)
    return [before[after.index(0)] for before, after in zip(boards, boards[1:])]


ANSWERS: dict[str, Callable[[Board, str], object]] = {
    "letters": lambda _, path: path,
    "a list of letters": lambda _, path: list(path.lower()),
    "a tuple of words": lambda _, path: tuple(WORDS[letter].title() for letter in path),
    "moves after the root's None": lambda _, path: [None, *path],
    "a generator": lambda _, path: (letter for letter in path),
    "a deque": lambda _, path: collections.deque(path),
    "an enum": lambda _, path: [Step[WORDS[letter].upper()] for letter in path],
    "tiles": tiles,
    "boards": reference.replay,
    "boards without the start": lambda board, path: reference.replay(board, path)[1:],
    "boards as rows": lambda board, path: [rows(one) for one in reference.replay(board, path)],
    "boards as strings": lambda *both: ["".join(map(str, one)) for one in reference.replay(*both)],
    "moves with boards": lambda *both: list(zip(both[1], reference.replay(*both)[1:])),
    "a length": lambda _, path: len(path),
    "a float": lambda _, path: float(len(path)),
    "a path and its length": lambda _, path: (list(path), len(path)),
    "a path and statistics": lambda _, path: (list(path), 7 * len(path) + 100, 0.0123),
    "a dict": lambda _, path: {"path": list(path), "cost": len(path), "expanded": 99},
    "a named tuple": lambda _, path: Result(list(path), 99),
}


def solver(answer: Callable[[Board, str], object], fault: Callable[[str], str] = str) -> Any:
    def solve(board: Board) -> object:
        path = reference.path(board)
        return None if path is None else answer(board, fault(path))

    return solve


@pytest.mark.parametrize("kind", ANSWERS)
def test_each_kind_of_answer_passes_only_if_it_is_right(kind: str) -> None:
    tilebase.verify(solver(ANSWERS[kind])).assert_passed()
    longer = tilebase.verify(solver(ANSWERS[kind], lambda path: path + "UD" * (len(path) == 17)))
    assert longer.verdicts["suboptimal"] == longer.failed > 0
    assert longer.counterexample.optimal_length == 17


@pytest.mark.parametrize("answer", [None, -1, "unsolvable", False, float("inf"), (None, 181440)])
def test_ways_to_say_unsolvable(answer: object) -> None:
    def solve(board: Board) -> object:
        path = reference.path(board)
        return answer if path is None else list(path)

    tilebase.verify(solve).assert_passed()


@pytest.mark.parametrize("answer", [None, [], "", 0, True, object(), {"U", "D"}, "UDLR"], ids=str)
def test_a_function_that_ignores_its_board_fails(answer: object) -> None:
    assert not tilebase.verify(lambda _: answer)


def test_a_printed_path_is_the_answer_if_nothing_is_returned(
    capsys: pytest.CaptureFixture[str],
) -> None:
    streams = sys.stdout, sys.stderr
    report = tilebase.verify(lambda board: print(reference.path(board)), depth=2, count=4)
    report.assert_passed()
    assert not tilebase.verify(lambda _: print("UD"), depth=2, count=4)
    assert capsys.readouterr().out == ""
    assert (sys.stdout, sys.stderr) == streams


def from_list(board: list[int]) -> Board:
    found = tuple(board)
    board.clear()
    return found


FORMS: dict[str, Callable[[Any], Board]] = {
    "tuple": lambda board: board + (),  # noqa: RUF005
    "list": from_list,
    "rows": lambda board: tuple(board[0] + board.pop(1) + board.pop()),
    "string": lambda board: tuple(map(int, board.strip())),
    "tuple-rows": lambda board: sum(board, ()),
    "spaced": lambda board: tuple(map(int, board.split())),
}


@pytest.mark.parametrize("form", FORMS)
def test_probes_find_the_form(form: str) -> None:
    report = tilebase.verify(lambda board: reference.path(FORMS[form](board)))
    assert (report.passed, report.reading.options) == (True, f'form="{form}"')
    audit = tilebase.audit(lambda board: reference.manhattan(FORMS[form](board)), count=200)
    assert (audit.admissible, audit.to_dict()["form"]) == (True, form)


def test_a_form_that_is_wrong_only_on_the_solved_board_is_not_chosen() -> None:
    def solve(board: list[int]) -> str | None:
        return "" if board == list(GOAL) else reference.path(tuple(board)) or None

    report = tilebase.verify(solve)
    assert (report.passed, report.reading.options) == (True, 'form="list"')


def test_a_second_parameter_gets_the_goal_and_the_blank_can_be_chosen() -> None:
    def solve(start: list[Any], goal: list[Any]) -> str | None:
        assert None in start
        return reference.path(*(tuple(tile or 0 for tile in one) for one in (start, goal)), 2)

    assert tilebase.verify(solve, "first", size=(3, 2), blank="None", all=True).boards == 720
    tilebase.verify(solve, "first", size=(3, 2), blank="None").assert_passed()


@pytest.mark.parametrize(
    "error", [KeyError(5), SystemExit(0), KeyboardInterrupt(), OSError("\ud800")]
)
def test_an_exception_is_a_crash_with_its_traceback(error: BaseException) -> None:
    def fragile(board: Board) -> str | None:
        if reference.distances().get(board) == 12:
            raise error
        return reference.path(board)

    report = tilebase.verify(fragile)
    example = report.counterexample
    assert (example.verdict, example.optimal_length) == ("crash", 12)
    assert "in fragile\n    raise error" in example.stderr
    assert "_calling" not in example.stderr
    with pytest.raises(type(error)):
        eval(example.rerun)
    with pytest.raises(AssertionError, match=f"(?s)FAILED on.*{example.board}.*raise error"):
        report.assert_passed()


def test_raising_is_not_a_way_to_say_unsolvable() -> None:
    def solve(board: Board) -> str:
        path = reference.path(board)
        if path is None:
            raise ValueError("unsolvable")
        return path

    assert tilebase.verify(solve).verdicts == {"optimal": 285, "crash": 15}


def spin() -> None:
    while True:
        pass


def spin_and_catch_everything() -> None:
    while True:
        try:  # noqa: SIM105
            spin()
        except BaseException:
            pass


@pytest.mark.parametrize("hang", [spin, spin_and_catch_everything, threading.Event().wait])
def test_a_function_that_never_returns_times_out(hang: Callable[[], object]) -> None:
    stuck = (4, 1, 3, 7, 2, 6, 5, 8, 0)

    def solve(board: Board) -> object:
        return hang() if board == stuck else reference.path(board)

    report = tilebase.verify(solve, boards=[GOAL, stuck, "867254301"], timeout=1)
    assert report.verdicts == {"optimal": 2, "timeout": 1}
    assert "4 1 3/7 2 6/5 8 0" in str(report)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.1, "the function is still running"


def test_endless_and_bottomless_answers_end() -> None:
    def endless(_: Board) -> Iterator[str]:
        return itertools.cycle("UD")

    def bottomless(board: Board) -> object:
        return bottomless(board)

    for function in (endless, bottomless):
        assert tilebase.verify(function, count=1, form="tuple").verdicts == {"crash": 1}


def test_a_mix_up_is_diagnosed_in_arguments() -> None:
    turned = solver(lambda _, path: path.translate(str.maketrans("UDLR", "DURL")))
    assert tilebase.verify(turned).diagnosis.endswith('run again with notation="tile"')
    assert tilebase.verify(turned, notation="tile")
    numbered = solver(lambda _, path: ["UDLR".index(letter) for letter in path])
    assert tilebase.verify(numbered, moves=range(4))


def test_a_grade() -> None:
    lazy = solver(ANSWERS["letters"], lambda path: path and path + "UD")
    assert tilebase.verify(lazy).grade.score == 65
    assert tilebase.verify(lazy, weights={"shortest": 0}).grade.max_score == 65


def test_a_command() -> None:
    command = [sys.executable, "-m", "tilebase", "solve", "--format", "moves"]
    assert tilebase.verify(command, batch=True).paths_checked == 285
    assert not tilebase.verify([*command, "--goal", "first"], count=8)
    assert tilebase.audit([*command[:-1], "length"]).consistent
    with pytest.raises(OSError, match="cannot start"):
        tilebase.verify(["./there-is-none"])
    with pytest.raises(TypeError, match="as a list"):
        tilebase.verify("python3 solver.py")


def test_an_audit_counts_every_overestimate() -> None:
    def faulty(board: Board) -> int:
        return reference.manhattan(board, counts_blank=True)

    audit = tilebase.audit(faulty)
    too_high = sum(faulty(board) > distance for board, distance in reference.distances().items())
    assert (audit.overestimates, audit.exhaustive, bool(audit)) == (too_high, True, False)
    assert audit.first_overestimate.optimal_length == 1
    assert tilebase.audit(reference.manhattan).consistent


def test_a_heuristic_that_gives_numbers_in_any_form_gets_its_own() -> None:
    def misplaced(board: str) -> int:
        return sum(tile not in (home, "0") for tile, home in zip(board, "123456780"))

    def twice_misplaced(board: Board) -> int:
        return 2 * sum(tile not in (home, 0) for tile, home in zip(board, GOAL))

    assert tilebase.audit(misplaced, count=200).admissible
    audit = tilebase.audit(twice_misplaced, count=200)
    assert (audit.admissible, audit.to_dict()["form"]) == (False, "tuple")


def test_a_heuristic_that_fails_is_an_error_that_names_the_board() -> None:
    def failing(fail: Callable[[], object]) -> Callable[[Board], object]:
        return lambda board: fail() if board == (8, 6, 7, 2, 5, 4, 3, 0, 1) else 0

    for fail, words in [(spin, "time limit"), (lambda: None, "None"), (lambda: 1 / 0, "by zero")]:
        with pytest.raises(ValueError, match=f"8 6 7/2 5 4/3 0 1: .*{words}") as raised:
            tilebase.audit(failing(fail), depth=(30, 31), form="tuple", timeout=1)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_check() -> None:
    board = (1, 2, 3, 4, 5, 6, 0, 7, 8)
    for answer in ("RR", ["right", "right"], [7, 8], 2, tilebase.solve(board)):
        assert tilebase.check(board, answer).verdict == "optimal"
    wrong = tilebase.check(board, ("R", "D"))
    assert (wrong.verdict, wrong.first_illegal_move, bool(wrong)) == ("illegal-move", 2, False)
    assert tilebase.check("123456870", "unsolvable").passed
    for board in ("123456870", "123456780", "123456078"):
        assert tilebase.check(board, None).verdict == "unreadable"
    assert "pattern= picks the answer out" in tilebase.check(board, "UR fails, so RR").message
    assert not tilebase.check(board, 2, require_path=True)
