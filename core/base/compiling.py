"""The decorator for compiled kernels. Importing it loads Numba, so import its users late."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache on disk where a folder allows it.

    The cache misses edits in other files, so a kernel calls only kernels of its own file.
    Compiled loops ignore Ctrl-C, so a kernel that can run long takes a work budget.
    """
    try:
        return cast(Function, njit(nogil=True, cache=True)(function))
    except RuntimeError:  # no cache folder is writable
        return cast(Function, njit(nogil=True)(function))
