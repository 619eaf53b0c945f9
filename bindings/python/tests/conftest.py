from __future__ import annotations

import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

import pytest

Run = Callable[..., "subprocess.CompletedProcess[str]"]


@pytest.fixture(scope="session", autouse=True)
def table_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("tables")
    os.environ["TILEBASE_TABLES"] = str(folder)
    return folder


@pytest.fixture
def run(tmp_path: Path) -> Run:
    """Runs `python` or one of the wheel's commands, in an empty folder."""

    def run(name: str, *arguments: object) -> subprocess.CompletedProcess[str]:
        program = sys.executable if name == "python" else Path(sysconfig.get_path("scripts"), name)
        command = [str(word) for word in (program, *arguments)]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=300)

    return run
