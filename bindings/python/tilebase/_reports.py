"""Reports: the fields of the commands' JSON as attributes, and their text as `str`."""

from __future__ import annotations

import functools
import html
from collections.abc import Iterator
from typing import Any

from . import _native


class Record(dict[str, Any]):
    """An object inside a report. Its fields are both keys and attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r} among {', '.join(self)}") from None


def _copy(value: Any, kind: type[dict[str, Any]]) -> Any:
    """A copy in which each object is of one kind."""
    if isinstance(value, dict):
        return kind({key: _copy(part, kind) for key, part in value.items()})
    return [_copy(part, kind) for part in value] if isinstance(value, list) else value


class Report:
    # What a notebook draws: a board with its moves and their notation, or else a finished picture.
    _path: tuple[str, str, str] | None = None
    _plot: str | None = None
    _caption = ""

    def __init__(self, fields: dict[str, Any], text: str) -> None:
        self._fields, self._text = fields, text
        vars(self).update(_copy(fields, Record))

    def to_dict(self) -> dict[str, Any]:
        """The fields of the command's JSON."""
        fields: dict[str, Any] = _copy(self._fields, dict)
        return fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields == other._fields

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._headline()}>"

    def _headline(self) -> str:
        return self._text.partition("\n")[0]

    def _repr_html_(self) -> str:
        text = f'<pre style="white-space: pre-wrap">{html.escape(self._text)}</pre>'
        picture = _native.picture(*self._path) if self._path else self._plot
        return f"{text}<p>{self._caption}</p>{picture}" if picture else text


class Lazy(Report):
    """A report that is asked for in loops. Its fields are made when one of them is first read."""

    def __getattr__(self, name: str) -> Any:
        self._fill()
        return object.__getattribute__(self, name)

    def __getstate__(self) -> dict[str, Any]:
        self._fill()
        return vars(self)

    def _fill(self) -> None:
        found = vars(self).get("_found")
        if found:
            self._take(found)
            # It stays until now, so that another thread finds either it or the fields.
            vars(self).pop("_found", None)

    def _take(self, found: Any) -> None:
        Report.__init__(self, found.fields(), found.text())


class Hints(Lazy):
    """Each of `moves` has `move`, `tile`, `distance` and `best`."""

    board: str
    goal: str
    solvable: bool
    distance: int | None

    def __init__(self, found: _native.FoundHints) -> None:
        self._found = found

    @functools.cached_property
    def moves(self) -> list[Record]:
        return [
            Record(move=move, tile=tile, distance=distance, best=best)
            for move, tile, distance, best in self._found.moves()
        ]

    @property
    def best(self) -> list[str]:
        """The moves that are proved to start a shortest path."""
        found: _native.FoundHints | None = vars(self).get("_found")
        return found.best() if found else [hint.move for hint in self.moves if hint.best]


class Stats(Report):
    """How far the solvable boards lie from a goal."""

    size: str
    goal: str
    boards: int
    max_depth: int
    mean_depth: float
    depths: list[int]
    hardest: list[str]


class Rows(Report):
    """A report that is also a sequence of its rows."""

    rows: list[Record]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Record:
        return self.rows[index]

    def _headline(self) -> str:
        return f"{len(self)} rows"

    @property
    def svg(self) -> str | None:
        """The picture that a notebook shows, if there is one."""
        return self._plot


class Comparison(Rows):
    """A row for each search, and with `depth=` for each depth."""


class Trace(Rows):
    """A row for each of the first expansions of a search. Its picture is their tree."""


class Judged(Report):
    """A report that is true only if the work passed, so that a bare `assert` means what it says."""

    passed: bool

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> None:
        """Raises AssertionError with the whole report, unless the work passed."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(self._text)


class Check(Judged, Lazy):
    """The verdict on one answer. Moves are counted from 1."""

    _caption = "The legal moves of the answer:"

    board: str
    goal: str
    verdict: str
    length: int | None
    optimal_length: int | None
    excess: int | None
    path_checked: bool
    first_illegal_move: int | None
    first_wasted_move: int | None
    continuation: str | None
    read: str
    moves: str | None
    legal_moves: int | None
    final_distance: int | None
    closest_distance: int | None
    wasted_moves: list[int] | None
    message: str

    def __init__(self, found: _native.FoundCheck, passed: bool, verdict: str) -> None:
        self._found = found
        self.passed = passed
        self.verdict = verdict

    def _take(self, found: _native.FoundCheck) -> None:
        self._path = found.path()
        super()._take(found)


class Grade(Judged):
    """A score with feedback. A part is None if it had no boards."""

    score: float
    possible_score: float
    max_score: float
    reaches_goal: float | None
    shortest: float | None
    unsolvable: float | None
    solved: float | None
    search: float | None
    needs_review: bool
    feedback: str
    review: str


class Verification(Judged):
    """The result of trying a solver on many boards."""

    _caption = "The shallowest failing board, with a right answer if it has one:"

    goal: str
    boards: int
    failed: int
    not_run: int
    paths_checked: int
    verdicts: dict[str, int]
    depths: list[Record]
    counterexample: Record | None
    counterexamples: list[Record]
    diagnosis: str | None
    reading: Record
    message: str
    grade: Grade


class Audit(Judged):
    """Whether a heuristic is admissible and consistent. It passes if it is never too high,
    and is any heuristic that it had to match."""

    goal: str
    boards: int
    exhaustive: bool
    admissible: bool
    consistent: bool | None
    overestimates: int
    inconsistent_moves: int
    moves: int
    first_overestimate: Record | None
    first_inconsistency: Record | None
    equals: str | None
    depths: list[Record]

    def _headline(self) -> str:
        return f"too high on {self.overestimates:,} of {self.boards:,} boards"
