"""Tracebacks for the author of a function."""

import os


def own_traceback(error: BaseException) -> str:
    """The traceback without the frames of this package that lead to the function."""
    import traceback

    frames, package = error.__traceback__, os.path.dirname(__file__)
    while frames and os.path.dirname(frames.tb_frame.f_code.co_filename) == package:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
