"""Loops that start in plain Python and move to Numba only if the job turns out long."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

Loop = Callable[..., bool]
"""Works on flat arrays for at most its last argument's units of work; True once it is done."""

_PYTHON_SLICE = 5_000
_PYTHON_WORK = 150_000  # about as long as loading Numba takes
_COMPILED_SLICE = 1_000_000

_compiled_for: set[tuple[object, ...]] = set()


def slices(loop: Loop, *arguments: Any) -> Iterator[None]:
    """Run `loop` to its end, pausing every few milliseconds so that the caller can stop it."""
    signature = (loop, *(value.dtype for value in arguments if isinstance(value, np.ndarray)))
    if signature not in _compiled_for:
        # A memoryview yields plain ints, which Python handles much faster than NumPy's.
        views = [value.data if isinstance(value, np.ndarray) else value for value in arguments]
        for _ in range(_PYTHON_WORK // _PYTHON_SLICE):
            if loop(*views, _PYTHON_SLICE):
                return
            yield
    while True:
        done = _compiled(loop)(*arguments, _COMPILED_SLICE)
        _compiled_for.add(signature)
        if done:
            return
        yield


@cache
def _compiled(loop: Loop) -> Loop:
    from core.base.compiling import kernel

    return kernel(loop)
