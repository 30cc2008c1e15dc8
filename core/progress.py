"""How long work reports back, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called many times a second with the share done, 0 to 1. Raising from it cancels the work."""


def no_progress(share: float) -> None:
    """The callback of a caller who neither watches nor cancels."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a stage that fills `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)
