"""The two commands."""

import os
import signal
import sys

from . import _native
from ._forms import FORMS


def main() -> int:
    """Runs `tilebase`."""
    _restore_signals()
    return _native.tilebase_command(["tilebase", *sys.argv[1:]], launcher(), list(FORMS))


def launcher() -> list[str]:
    """The command that calls a function in a file, or runs a notebook."""
    return [sys.executable, os.path.join(os.path.dirname(__file__), "call.py")]


def build_tables() -> int:
    """Runs `tilebase-build-tables`."""
    _restore_signals()
    return _native.build_tables_command(["tilebase-build-tables", *sys.argv[1:]])


def _restore_signals() -> None:
    """Python's own handler would keep Ctrl-C until the command had ended."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


if __name__ == "__main__":
    sys.exit(main())
