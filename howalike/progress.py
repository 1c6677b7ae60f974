"""How long work tells a terminal or a job how far it is."""

from collections.abc import Callable

# Called with the share done (0 to 1) and what is happening. It may raise, to cancel the work.
Progress = Callable[[float, str], None]


def silent(done: float, message: str) -> None:
    """Report to nobody."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Report one step's own 0 to 1 as `start` to `end` of the whole."""
    return lambda done, message: progress(start + (end - start) * done, message)
