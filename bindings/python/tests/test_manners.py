"""Pickles, processes, threads, Ctrl-C, progress, notebooks, and life without NumPy."""

from __future__ import annotations

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
import reference
import tilebase
from conftest import Run

HARD_5X5 = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13 -> first"


def test_results_survive_pickling() -> None:
    results = [
        tilebase.solve("867254301", notation="numbers", algorithm="greedy"),
        tilebase.solve(HARD_5X5, any_length=True, effort=0),
        tilebase.solve("123456780"),
        tilebase.hints("867254301"),
        tilebase.check("867254301", "LU"),
        tilebase.stats(size=2),
        tilebase.compare(depth=2, algorithm="bfs"),
        tilebase.verify(lambda _: "U", count=10),
        tilebase.audit(reference.manhattan, count=10),
    ]
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, str(copy), copy.to_dict()) == (result, str(result), result.to_dict())


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_solvers_work_in_other_processes(method: str, tmp_path: Path) -> None:
    solver = tilebase.Solver("first", (2, 3), timeout=float("inf"), tables=tmp_path, jobs=1)
    known = reference.distances((0, 1, 2, 3, 4, 5))
    assert solver.distance([0, 1, 2, 3, 4, 5]) == 0
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [len(one) for one in pool.map(solver.solve, known)] == list(known.values())
        with pytest.raises(tilebase.Unsolvable) as raised:
            pool.map(tilebase.distance, ["123456870"])
    assert raised.value.swap == (8, 7)
    assert any(tmp_path.glob("*.tilebase"))


def test_a_child_that_is_forked_during_a_build_is_not_stuck(run: Run) -> None:
    script = """if True:
        import os, pathlib, threading, tilebase
        solver, board = tilebase.Solver(tables="own"), "1 2 3 4/5 6 7 8/9 10 0 11"
        threading.Thread(target=solver.distance, args=[board]).start()
        while not any(pathlib.Path("own").glob("*.lock")): pass
        if os.fork() == 0:
            os._exit(solver.distance(board) + 10)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    done = run("python", "-W", "ignore::DeprecationWarning", "-c", script)
    assert (done.stdout, done.stderr) == ("11\n", "")


def test_other_threads_run_during_a_search() -> None:
    def search() -> None:
        with pytest.raises(tilebase.GaveUp):
            tilebase.solve(HARD_5X5, timeout=1)

    thread, turns = threading.Thread(target=search), 0
    thread.start()
    while thread.is_alive():
        thread.join(0.001)
        turns += 1
    assert turns > 20


@pytest.mark.parametrize(
    "work",
    [
        f"solver.solve({HARD_5X5!r})",
        f"solver.solve({HARD_5X5!r}, any_length=True, effort=1000)",
        f"solver.compare({HARD_5X5!r}, timeout=600)",
        "solver.verify(lambda board: time.sleep(600), timeout=600)",
        "solver.verify(['sleep', '600'], timeout=600)",
        "solver.audit(lambda board: time.sleep(0.01) or 0, form='tuple')",
    ],
)
def test_long_work_shows_progress_and_stops_on_ctrl_c(work: str) -> None:
    script = f"""if True:
        import signal, time, tilebase
        signal.signal(signal.SIGINT, signal.default_int_handler)
        solver = tilebase.Solver(timeout=600, progress=True)
        try:
            {work}
        except KeyboardInterrupt:
            print(solver.distance("867254301"))
    """
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as child:
        assert child.stderr.read(1) == b"\r"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[0] == b"31\n"


def test_a_damaged_table_is_rebuilt_with_a_warning(run: Run, tmp_path: Path) -> None:
    assert run("tilebase-build-tables", "--tables", tmp_path).returncode == 0
    (table,) = tmp_path.glob("*.tilebase")
    table.chmod(0o644)
    table.write_bytes(table.read_bytes()[:1000])
    with pytest.warns(RuntimeWarning, match="is damaged"):
        assert tilebase.Solver(tables=tmp_path).distance("867254301") == 31


def test_only_arrays_need_numpy(run: Run) -> None:
    script = """if True:
        import sys
        sys.modules["numpy"] = None
        import tilebase
        print(tilebase.distance(range(9), "first"), tilebase.verify(len, count=3).passed)
        tilebase.distances([range(9)])
    """
    done = run("python", "-c", script)
    assert done.stdout == "0 False\n"
    assert "ImportError: distances and all_boards need NumPy" in done.stderr


def test_pictures_are_well_formed_and_text_stays_text() -> None:
    drawing = ElementTree.fromstring(tilebase.solve("123456078")._repr_svg_())
    assert "2: R" in drawing.itertext()
    hostile = "<script>alert(1)</script>"
    for report in (
        tilebase.verify(lambda _: hostile, count=9),
        tilebase.check("123456078", hostile),
    ):
        page = ElementTree.fromstring(f"<div>{report._repr_html_()}</div>")
        assert page.find("pre").text == str(report)
        assert page.find(".//script") is None
    assert "<svg" in tilebase.compare(depth=(1, 3), algorithm="bfs")._repr_html_()


def test_in_a_notebook(tmp_path: Path) -> None:
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    sources = [
        "import tilebase; tilebase.solve('123456078')",
        "def solve(board):\n  while True: print('thinking')\ntilebase.verify(solve, timeout=0.5)",
        "print('still here')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    solved, verified, last = (cell.outputs for cell in notebook.cells)
    assert "<svg" in solved[0].data["image/svg+xml"]
    assert "timeout on" in verified[-1].data["text/html"]
    assert last[0].text == "still here\n"
