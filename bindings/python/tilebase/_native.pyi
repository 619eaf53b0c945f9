from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, TypeAlias

from ._arrays import Dataset
from ._reports import Audit, Check, Comparison, Hints, Stats, Trace, Verification

__all__ = [
    "FoundCheck",
    "FoundHints",
    "GaveUp",
    "Solution",
    "Solver",
    "Unsolvable",
    "__version__",
    "build_tables_command",
    "picture",
    "raise_in_thread",
    "tilebase_command",
]

class _Array(Protocol):
    def tolist(self) -> Any: ...

_Tile: TypeAlias = int | str | None
_Board: TypeAlias = str | Sequence[_Tile] | Sequence[Sequence[_Tile]] | _Array
# Flat, or rows where the board is not square.
_BoardTuple: TypeAlias = tuple[Any, ...]
_Size: TypeAlias = int | str | tuple[int, int]
_Depth: TypeAlias = int | range | tuple[int, int]
_Path: TypeAlias = str | PathLike[str]
_Subject: TypeAlias = Callable[..., object] | Sequence[_Path]
_Moves: TypeAlias = str | Sequence[str | int]
_Notation: TypeAlias = Literal["blank", "tile", "numbers"]
_Metric: TypeAlias = Literal["single", "multi"]
_Algorithm: TypeAlias = Literal["table", "dfs", "bfs", "ucs", "iddfs", "astar", "idastar", "greedy"]
_HeuristicName: TypeAlias = Literal["misplaced", "manhattan", "linear-conflict", "euclidean"]
_Heuristic: TypeAlias = _HeuristicName | Callable[..., float]
_Form: TypeAlias = Literal["tuple", "list", "rows", "string", "tuple-rows", "spaced", "array"]
_BoardFormat: TypeAlias = Literal["spaces", "compact", "commas", "grid", "sized", "lines"]

__version__: str

class Unsolvable(ValueError):
    swap: tuple[int, int]
    inversions: int

class GaveUp(TimeoutError):
    lower_bound: int

@final
class Solution:
    @property
    def board(self) -> str: ...
    @property
    def goal(self) -> str: ...
    @property
    def solvable(self) -> bool: ...
    @property
    def length(self) -> int: ...
    @property
    def moves(self) -> str: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def lower_bound(self) -> int | None: ...
    @property
    def tiles(self) -> list[int]: ...
    @property
    def boards(self) -> list[_BoardTuple]: ...
    @property
    def expanded(self) -> int | None: ...
    @property
    def generated(self) -> int | None: ...
    @property
    def max_frontier(self) -> int | None: ...
    @property
    def max_depth(self) -> int | None: ...
    @property
    def trace(self) -> Trace | None: ...
    def to_dict(self) -> dict[str, Any]: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Solver:
    def __new__(
        cls,
        goal: _Board | None = None,
        size: _Size | None = None,
        timeout: float = 60.0,
        memory: int = 1000,
        tables: _Path | None = None,
        jobs: int | None = None,
        progress: bool | None = None,
        metric: _Metric | None = None,
    ) -> Self: ...
    def solvable(
        self, board: _Board, goal: _Board | None = None, *, size: _Size | None = None
    ) -> bool: ...
    def distance(
        self,
        board: _Board,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        metric: _Metric | None = None,
    ) -> int: ...
    def solve(
        self,
        board: _Board,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        notation: _Notation | None = None,
        any_length: bool = False,
        effort: int | None = None,
        algorithm: _Algorithm | None = None,
        heuristic: _Heuristic | None = None,
        weight: float | None = None,
        order: str | None = None,
        depth_limit: int | None = None,
        trace: int | None = None,
        metric: _Metric | None = None,
    ) -> Solution: ...
    def apply(
        self,
        board: _Board,
        moves: Iterable[str | int],
        *,
        size: _Size | None = None,
        notation: _Notation | None = None,
    ) -> _BoardTuple: ...
    def solve_all(
        self,
        board: _Board,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        notation: _Notation | None = None,
        order: str | None = None,
    ) -> list[Solution]: ...
    def hints(
        self,
        board: _Board,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        notation: _Notation | None = None,
        any_length: bool = False,
        effort: int | None = None,
        metric: _Metric | None = None,
    ) -> Hints: ...
    def distances(
        self,
        boards: ArrayLike,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        metric: _Metric | None = None,
    ) -> NDArray[np.int16]: ...
    def all_boards(self, goal: _Board | None = None, *, size: _Size | None = None) -> Dataset: ...
    def generate(
        self,
        depth: _Depth | None = None,
        count: int | None = None,
        seed: int | None = None,
        *,
        goal: _Board | None = None,
        size: _Size | None = None,
        timeout: float | None = None,
        per_depth: int | None = None,
        unsolvable: bool = False,
        exclude: Iterable[_Board] | None = None,
        metric: _Metric | None = None,
    ) -> list[_BoardTuple]: ...
    def stats(
        self,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        metric: _Metric | None = None,
    ) -> Stats: ...
    def compare(
        self,
        board: _Board | None = None,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float = 5.0,
        boards: Iterable[_Board] | None = None,
        depth: _Depth | None = None,
        count: int = 100,
        seed: int = 0,
        algorithm: _Algorithm | Sequence[_Algorithm] | None = None,
        heuristic: _Heuristic | Sequence[_Heuristic] | None = None,
        weight: float | Sequence[float] | None = None,
        order: str | None = None,
    ) -> Comparison: ...
    def check(
        self,
        board: _Board,
        answer: object,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float | None = None,
        notation: _Notation | None = None,
        moves: _Moves | None = None,
        pattern: str | None = None,
        any_length: bool = False,
        require_path: bool = False,
        reversed: bool = False,
        length_offset: int = 0,
        unsolvable: str | Sequence[str] | None = None,
        metric: _Metric | None = None,
    ) -> Check: ...
    def verify(
        self,
        solver: _Subject | None = None,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float = 10.0,
        count: int | None = None,
        depth: _Depth | None = None,
        seed: int = 0,
        all: bool = False,
        boards: Iterable[_Board] | None = None,
        solvable_only: bool = False,
        notation: _Notation | None = None,
        moves: _Moves | None = None,
        pattern: str | None = None,
        any_length: bool = False,
        require_path: bool = False,
        reversed: bool = False,
        length_offset: int = 0,
        unsolvable: str | Sequence[str] | None = None,
        weights: Mapping[str, float] | None = None,
        form: _Form | None = None,
        blank: str | None = None,
        board_format: _BoardFormat | None = None,
        stdin: str | None = None,
        output_file: _Path | None = None,
        batch: bool = False,
        source: str | None = None,
        build: str | None = None,
        total_timeout: float | None = None,
        match: Literal["bfs", "dfs", "astar"] | None = None,
        order: str | None = None,
        heuristic: str | None = None,
    ) -> Verification: ...
    def audit(
        self,
        heuristic: _Subject,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        timeout: float = 10.0,
        count: int | None = None,
        depth: _Depth | None = None,
        seed: int = 0,
        boards: Iterable[_Board] | None = None,
        form: _Form | None = None,
        blank: str | None = None,
        board_format: _BoardFormat | None = None,
        stdin: str | None = None,
        pattern: str | None = None,
        match: _HeuristicName | None = None,
    ) -> Audit: ...

def picture(board: str, moves: str, notation: str) -> str | None: ...
def raise_in_thread(ident: int, kind: type[BaseException]) -> None: ...
def tilebase_command(
    arguments: Sequence[str], launcher: Sequence[str], forms: Sequence[str]
) -> int: ...
def build_tables_command(arguments: Sequence[str]) -> int: ...

@final
class FoundCheck:
    def fields(self) -> dict[str, Any]: ...
    def text(self) -> str: ...
    def path(self) -> tuple[str, str, str] | None: ...

@final
class FoundHints:
    def moves(self) -> list[tuple[str, int, int | None, bool]]: ...
    def best(self) -> list[str]: ...
    def fields(self) -> dict[str, Any]: ...
    def text(self) -> str: ...
