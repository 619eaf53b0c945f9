"""Instant optimal solutions for the 8-puzzle and its relatives, and a checker for other solvers.

>>> import tilebase
>>> tilebase.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]]).moves
'RR'

Each function is the method of the same name on a `Solver` with the default settings.
"""

from ._native import GaveUp, Solution, Solver, Unsolvable, __version__

# Importing `typing`, which the reports need, would take longer than all the rest of a short script.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._reports import Audit, Check, Comparison, Grade, Hints, Stats, Trace, Verification
else:

    def __getattr__(name: str) -> type:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _reports

        return getattr(_reports, name)


_solver = Solver()
all_boards = _solver.all_boards
apply = _solver.apply
audit = _solver.audit
check = _solver.check
compare = _solver.compare
distance = _solver.distance
distances = _solver.distances
generate = _solver.generate
hints = _solver.hints
solvable = _solver.solvable
solve = _solver.solve
solve_all = _solver.solve_all
stats = _solver.stats
verify = _solver.verify

__all__ = [
    "Audit",
    "Check",
    "Comparison",
    "GaveUp",
    "Grade",
    "Hints",
    "Solution",
    "Solver",
    "Stats",
    "Trace",
    "Unsolvable",
    "Verification",
    "__version__",
    "all_boards",
    "apply",
    "audit",
    "check",
    "compare",
    "distance",
    "distances",
    "generate",
    "hints",
    "solvable",
    "solve",
    "solve_all",
    "stats",
    "verify",
]
