from __future__ import annotations

import itertools
from typing import Any

import pytest
import reference
import tilebase

np = pytest.importorskip("numpy")

PERMUTATIONS = list(itertools.permutations(range(9)))
EXPECTED = [reference.distances().get(board, -1) for board in PERMUTATIONS]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "i8", "u8", ">i4", "f4", "O"])
def test_distances_of_every_permutation(dtype: str) -> None:
    array = np.array(PERMUTATIONS, dtype)
    assert tilebase.distances(array).tolist() == EXPECTED
    assert tilebase.distance(array[0].reshape(3, 3)) == EXPECTED[0]
    assert tilebase.distance(list(array[0]), goal=array[0]) == 0


def test_any_layout() -> None:
    array = np.array(PERMUTATIONS[:1000])
    unaligned = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(-1, 9)
    for view in (np.asfortranarray(array), array.reshape(-1, 3, 3), unaligned, array.tolist()):
        assert tilebase.distances(view).tolist() == EXPECTED[:1000]
    assert tilebase.distances(array[::-7]).tolist() == EXPECTED[:1000][::-7]
    assert tilebase.distances(np.where(array == 0, 9, array)).tolist() == EXPECTED[:1000]
    assert tilebase.distances([[1, 2, 3, 4, 5, 6, None, 7, 8]]).tolist() == [2]
    assert tilebase.distances(array[:0]).shape == (0,)


def test_other_sizes() -> None:
    assert tilebase.distances([[[1, 2, 3], [0, 4, 5]]]).tolist() == [2]
    assert tilebase.distances([[1, 2, 3, 0, 4, 5]], size=(2, 3)).tolist() == [2]
    assert tilebase.distances(tilebase.generate(12, 3, size=4)).tolist() == [12] * 3


@pytest.mark.parametrize("tile", [7, 256, -256, 2**32, 2**63 - 1, 0.5, float("inf")])
def test_a_faulty_board_is_named(tile: float) -> None:
    array = np.array([reference.GOAL] * 100_000, type(tile))
    array[[70_000, 90_000], 8] = tile
    with pytest.raises(ValueError, match=r"boards\[70000\]"):
        tilebase.distances(array)


@pytest.mark.parametrize(
    "boards",
    [5, reference.GOAL, [[1, 2, 3]], [[]], ["123456780"], [[[[1, 2], [3, 0]]]], [[1j] * 4]],
)
def test_a_wrong_shape_or_type_is_refused(boards: Any) -> None:
    with pytest.raises((TypeError, ValueError), match="boards: "):
        tilebase.distances(boards)


def test_all_boards() -> None:
    known = reference.distances()
    boards, distances, best_moves = tilebase.all_boards()
    assert dict(zip(map(tuple, boards.tolist()), distances.tolist())) == known
    assert len(boards) == len(known)
    for board, mask in zip(map(tuple, boards.tolist()), best_moves.tolist()):
        nearer = [
            move for move, after in reference.neighbours(board) if known[after] < known[board]
        ]
        assert list(itertools.compress("UDLR", mask)) == nearer
    with pytest.raises(ValueError, match="up to 10 cells"):
        tilebase.all_boards(size=(3, 4))


def test_a_function_of_arrays() -> None:
    def solve(board: Any) -> Any:
        start = tuple(board.ravel().tolist())
        path = reference.path(start)
        return None if path is None else np.array(reference.replay(start, path)).reshape(-1, 3, 3)

    report = tilebase.verify(solve)
    assert (report.passed, report.reading.options) == (True, 'form="array"')
    assert tilebase.audit(lambda board: np.float32(reference.manhattan(board) / 3), count=50)
