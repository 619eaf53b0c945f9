"""One line of progress on standard error, which a notebook shows too."""

from __future__ import annotations

import contextlib
import sys
import time

BAR_WIDTH = 30
# The seconds between two drawings; a notebook sends each to its browser.
INTERVAL = 0.2


class Display:
    def __init__(self, is_shown: bool | None) -> None:
        if is_shown is None:
            is_terminal = getattr(sys.stderr, "isatty", lambda: False)()
            is_shown = is_terminal or "ipykernel" in sys.modules
        self._is_shown = is_shown
        self._width = 0
        self._drawn_at = -INTERVAL

    def say(self, message: str) -> None:
        self.clear()
        self._write(f"tilebase: {message}\n")

    def bar(self, verb: str, done: int, total: int) -> None:
        filled = "#" * (BAR_WIDTH * min(done, total) // max(total, 1))
        self.show(f"{verb} [{filled:<{BAR_WIDTH}}] {done:,}/{total:,}")

    def show(self, line: str) -> None:
        if time.monotonic() - self._drawn_at >= INTERVAL:
            self._write(f"\r{line:<{self._width}}")
            self._width, self._drawn_at = len(line), time.monotonic()

    def clear(self) -> None:
        if self._width:
            self._write(f"\r{' ' * self._width}\r")
            self._width = 0

    def _write(self, text: str) -> None:
        if self._is_shown and sys.stderr is not None:
            # The work matters more than a stream that has been closed.
            with contextlib.suppress(OSError, ValueError):
                sys.stderr.write(text)
                sys.stderr.flush()
