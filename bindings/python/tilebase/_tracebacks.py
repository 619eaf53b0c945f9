"""Tracebacks for the author of a function."""

import os
from types import TracebackType

# Formatting every frame of a deep recursion would take longer than the time limit.
MOST_FRAMES = 12


def own_traceback(error: BaseException) -> str:
    """The end of the traceback, without the frames of this package that lead to the function."""
    import traceback

    frames: list[TracebackType] = []
    frame, package = error.__traceback__, os.path.dirname(__file__)
    while frame:
        if frames or os.path.dirname(frame.tb_frame.f_code.co_filename) != package:
            frames.append(frame)
        frame = frame.tb_next
    first = frames[-MOST_FRAMES:][0] if frames else None
    return "".join(traceback.format_exception(type(error), error, first, chain=False))
