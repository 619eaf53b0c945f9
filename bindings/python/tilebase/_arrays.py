"""The part that needs NumPy."""

from __future__ import annotations

from typing import Any, NamedTuple

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError(
        "distances and all_boards need NumPy: pip install numpy. distance works without it."
    ) from error

# The types that are read where they lie. Others are copied.
READ_IN_PLACE = (np.int64, np.int32, np.int16, np.int8, np.uint8)
LARGEST = np.iinfo(np.int16).max


class Dataset(NamedTuple):
    """Every solvable board of one size."""

    boards: NDArray[np.uint8]
    """Shape (n, cells), with 0 for the blank."""
    distances: NDArray[np.int16]
    """Shape (n,)."""
    best_moves: NDArray[np.bool_]
    """Shape (n, 4): whether moving the blank up, down, left or right starts a shortest path."""


def as_rows(boards: Any) -> tuple[NDArray[Any], tuple[int, ...]]:
    """Whole numbers in one block, a row for each board, and the shape that each board had."""
    array = np.asarray(boards)
    if array.ndim > 0 and len(array) == 0:
        return array, ()
    if array.dtype.kind not in "iufO":
        raise TypeError(f"boards: give numbers, not {array.dtype}; distance takes a string")
    if array.ndim < 2:
        raise ValueError(
            f"boards: the shape is {array.shape}, not (n, cells) or (n, rows, columns); "
            "distance takes one board"
        )
    rows = array.reshape(len(array), array[0].size)
    if rows.dtype not in READ_IN_PLACE:
        rows = _whole(rows)
    return np.require(rows, requirements=["C_CONTIGUOUS", "ALIGNED"]), array.shape[1:]


def _whole(rows: NDArray[Any]) -> NDArray[np.int16]:
    """None, which becomes NaN, is the blank."""
    numbers = np.nan_to_num(rows.astype(np.float64))
    faulty = np.argwhere((numbers != np.round(numbers)) | (np.abs(numbers) > LARGEST))
    if len(faulty):
        board, cell = faulty[0]
        raise ValueError(f"boards[{board}]: {rows[board, cell]} is not a tile")
    return np.asarray(numbers, dtype=np.int16)
