"""The multi-tile metric, and what people need who train or score models."""

import pickle
import random
import runpy
from pathlib import Path

import pytest
import reference
import tilebase

HARDEST = "867254301"


def test_apply_follows_the_moves_in_each_notation() -> None:
    goal = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    assert tilebase.apply("123456078", "RR") == goal
    assert tilebase.apply("123456078", ["left", "left"], notation="tile") == goal
    assert tilebase.apply("123456078", [7, 8], notation="numbers") == goal
    assert tilebase.apply(goal, "") == goal
    assert tilebase.apply(HARDEST, tilebase.solve(HARDEST)) == goal
    assert tilebase.apply([[1, 2, 3], [4, 0, 5]], "R") == ((1, 2, 3), (4, 5, 0))


def test_apply_names_an_illegal_move() -> None:
    with pytest.raises(ValueError, match=r"move 3 \(R\) cannot be made on 1 2 3/4 5 6/7 8 0"):
        tilebase.apply("123456078", "RRRU")
    with pytest.raises(ValueError, match=r"move 1 \(8\)"):
        tilebase.apply("123456078", [8], notation="numbers")
    with pytest.raises(ValueError, match="sideways"):
        tilebase.apply("123456078", "R sideways")


def test_solvable_agrees_with_a_search() -> None:
    shuffler = random.Random(1)
    for _ in range(200):
        board = tuple(shuffler.sample(range(9), 9))
        assert tilebase.solvable(board) is (reference.path(board) is not None)
    assert tilebase.solvable("283164705", "snail")
    assert not tilebase.solvable([2, 1, *range(3, 100), 0])
    assert tilebase.Solver(metric="multi").solvable([*range(1, 100), 0])


def test_a_check_is_whole_however_it_is_first_used() -> None:
    def fresh() -> tilebase.Check:
        return tilebase.check("123456078", "RLRR")

    assert pickle.loads(pickle.dumps(fresh())) == fresh()
    assert fresh().wasted_moves == [2]
    assert "<svg" in fresh()._repr_html_()
    assert str(fresh()).startswith("suboptimal")


def test_a_test_set_is_kept_apart() -> None:
    training = tilebase.generate(range(1, 17), per_depth=50, seed=1)
    with pytest.warns(RuntimeWarning, match="no board at depths 1, 2, 3, 4, 5, 6,"):
        test = tilebase.generate(range(1, 17), per_depth=20, seed=2, exclude=training)
    assert len(test) > 150
    assert not set(test) & set(training)
    assert not set(tilebase.generate(range(5, 11), 100, exclude=training)) & set(training)
    with pytest.raises(ValueError, match="only 0 such boards"):
        tilebase.generate(2, exclude=training)


def test_tiles_in_one_line_are_one_move() -> None:
    solution = tilebase.solve("023156478", metric="multi")
    assert (len(solution), solution.moves, list(solution)) == (2, "DDRR", ["DD", "RR"])
    assert (len(solution.boards), str(solution)) == (3, "2 moves (optimal): D2R2")
    assert pickle.loads(pickle.dumps(solution)) == solution

    solver = pickle.loads(pickle.dumps(tilebase.Solver(metric="multi")))
    assert [solver.distance("023156478", metric=name) for name in (None, "single")] == [2, 4]
    assert solver.hints("023156478").best == ["DD"]
    assert solver.check("023156478", solution).length == 2
    assert solver.stats().max_depth == solver.distance(solver.generate(24)[0]) == 24


def test_what_has_no_multi_tile_form_is_refused() -> None:
    solver = tilebase.Solver(metric="multi")
    for call in (
        lambda: solver.solve(HARDEST, algorithm="bfs"),
        lambda: solver.solve_all(HARDEST),
        lambda: solver.compare(HARDEST),
        lambda: solver.verify(reference.path),
        lambda: solver.audit(lambda _: 0),
        lambda: solver.distance([*range(1, 16), 0]),
    ):
        with pytest.raises(ValueError, match="multi-tile"):
            call()


def test_the_environment_rewards_the_change_in_distance() -> None:
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "environment.py"))
    environment = example["EightPuzzle"](depth=12)
    checker.check_env(environment, skip_render_check=True)

    tiles, _ = environment.reset(seed=1)
    path = reference.path(tuple(tiles.tolist()))
    away = {"U": "D", "D": "U", "L": "R", "R": "L"}[path[0]]
    steps = [environment.step("UDLR".index(move)) for move in [path[0], away, *path]]
    assert [step[1] for step in steps] == [1, -1] + [1] * 12
    assert [step[2] for step in steps] == [False] * 13 + [True]
