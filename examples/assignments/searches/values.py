"""For the staff: prints a student's heuristic for each board on standard input."""

import importlib
import os
import sys

# The student's folder is the current one.
sys.path.insert(0, os.getcwd())
search = importlib.import_module("search")

for line in sys.stdin:
    print(search.manhattan(tuple(int(tile) for tile in line.split())))
