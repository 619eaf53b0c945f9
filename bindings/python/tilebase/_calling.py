"""Calling somebody's function on a thread that can be given up.

A thread cannot be killed. One that overruns gets an exception, then one that it cannot survive
running, and is left behind; a daemon thread does not keep the interpreter from exiting.
"""

from __future__ import annotations

import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TextIO

from . import _native
from ._answers import Printed, result_as_text
from ._forms import Signature
from ._tracebacks import own_traceback

# Recursive searches raise the recursion limit, and a new thread's stack may be only 512 KB.
STACK_BYTES = 255 << 20
# The end of what a call prints, in characters.
KEPT_PRINTING = 4000
# The seconds that a thread gets to heed an exception.
GRACE = 0.2


class TimeIsUp(BaseException):
    """Raised in a function that has overrun."""


class Parked(BaseException):
    """Raised in one that catches everything. Making it blocks, so the thread uses no more time."""

    def __init__(self) -> None:
        threading.Event().wait()


class Job:
    """Calls on some boards, until one fails. `function.rs` reads the attributes."""

    def __init__(self, caller: Caller, tiles: bytes, form: str, timeout: float) -> None:
        self.answers: list[str] = []
        self.printed = ""
        self.raised: BaseException | None = None
        self.exception: str | None = None
        self.has_timed_out = False
        self.seconds = 0.0
        self.output = Printed()
        self._caller, self._tiles, self._form, self._timeout = caller, tiles, form, timeout
        self._call_start: float | None = None
        self._ended = threading.Event()

    def run(self) -> None:
        """Makes the calls, on the worker's thread."""
        caller, start = self._caller, time.perf_counter()
        try:
            for at in range(0, len(self._tiles), caller.cells):
                arguments = caller.signature.arguments(
                    self._tiles[at : at + caller.cells], self._form
                )
                self._call_start = time.perf_counter()
                self.answers.append(
                    _valid(result_as_text(caller.function(*arguments), self.output))
                )
                if self.output.parts:
                    self.output = Printed()
                if self.has_timed_out:
                    return
        except BaseException as error:
            if not self.has_timed_out:
                self.raised, self.exception = error, type(error).__name__
                self.keep(own_traceback(error))
        if not self.has_timed_out:
            self.seconds = time.perf_counter() - start
            self._ended.set()

    def keep(self, text: str) -> None:
        self.printed = (self.printed + _valid(text[-KEPT_PRINTING:]))[-KEPT_PRINTING:]

    def wait(self, seconds: float) -> bool:
        """Whether the job has ended or overrun, within some seconds."""
        if self._ended.wait(min(seconds, self._timeout)):
            return True
        if self._call_start is not None:
            self.seconds = time.perf_counter() - self._call_start
            if self.seconds > self._timeout:
                self._caller.dismiss_worker()
        return self.has_timed_out

    def abandon(self) -> bool:
        """Whether the function was still running."""
        self.has_timed_out = not self._ended.is_set()
        return self.has_timed_out


def _valid(text: str) -> str:
    """The text without lone surrogates, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


class Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="tilebase", daemon=True)
        self.jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self.job: Job | None = None
        usual = threading.stack_size(STACK_BYTES)
        try:
            self.start()
        finally:
            threading.stack_size(usual)

    def run(self) -> None:
        try:
            while job := self.jobs.get():
                job.run()
        except TimeIsUp:
            pass

    def dismiss(self) -> None:
        self.jobs.put(None)
        if self.job and self.job.abandon():
            for kind in (TimeIsUp, Parked):
                if self.ident and self.is_alive():
                    _native.raise_in_thread(self.ident, kind)
                    self.join(GRACE)


class Printing:
    """Stands in for a stream: what a worker prints goes to its job, and the rest goes through."""

    def __init__(self, name: str) -> None:
        self.stream: TextIO = getattr(sys, name)
        self._is_output = name == "stdout"

    def write(self, text: str) -> int:
        thread = threading.current_thread()
        if isinstance(thread, Worker) and thread.job:
            thread.job.keep(text)
            if self._is_output:
                thread.job.output.add(text)
            return len(text)
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


class Caller:
    """One function under test."""

    def __init__(
        self,
        function: Callable[..., Any],
        goal: bytes,
        cols: int,
        blank: str | None,
    ) -> None:
        self.function, self.cells = function, len(goal)
        self.signature = Signature(function, goal, cols, blank)
        self._worker: Worker | None = None
        self._streams = {name: Printing(name) for name in ("stdout", "stderr")}
        for name, printing in self._streams.items():
            if printing.stream is not None:
                setattr(sys, name, printing)

    def start(self, tiles: bytes, form: str, timeout: float) -> Job:
        """Starts the calls for some boards, whose tiles follow one another."""
        self._worker = self._worker or Worker()
        job = self._worker.job = Job(self, tiles, form, timeout)
        self._worker.jobs.put(job)
        return job

    def as_source(self, tiles: bytes, form: str) -> str:
        """The call for one board, as Python."""
        name = getattr(self.function, "__name__", "")
        arguments = (" ".join(repr(one).split()) for one in self.signature.arguments(tiles, form))
        return f"{name if name.isidentifier() else 'function'}({', '.join(arguments)})"

    def dismiss_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.dismiss()

    def close(self) -> BaseException | None:
        """Puts the streams back, and returns what the last call raised."""
        last = self._worker and self._worker.job
        try:
            self.dismiss_worker()
        finally:
            for name, printing in self._streams.items():
                if getattr(sys, name) is printing:
                    setattr(sys, name, printing.stream)
        return last.raised if last else None
