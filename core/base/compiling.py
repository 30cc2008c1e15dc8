"""Loops that start in Python, and are compiled by Numba only if the job turns out long.

Compiled code ignores Ctrl-C, so a loop takes a budget of work and returns when that is spent.
This relies on private parts of Numba, so pyproject.toml allows no release that is untested.
"""

import pickle
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import nullcontext, suppress
from functools import cache
from inspect import isfunction
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

PATIENCE = 0.25
"""Seconds that a job spends in Python: about as long as loading Numba takes."""

_POLL_SECONDS = 0.03
_PYTHON_WORK, _COMPILED_WORK = 2_000, 1_000_000  # turns of a loop in a few milliseconds


class Loop:
    """A function over arrays, numbers and named tuples of them, to run in Python or compiled.

    `find` gives the function. It is called late, so it may import a module that needs Numba.
    """

    def __init__(self, find: Callable[[], Callable[..., Any]], *, inline: bool = False) -> None:
        self._find, self._inline = find, inline
        self._compiles: dict[object, Future[None]] = {}

    def python(self, *arguments: Any) -> Any:
        return self._find()(*map(_view, arguments))

    def compiled(self, *arguments: Any) -> Any:
        """Call this once `python_turns` has ended, or else it compiles on the spot."""
        return kernel(self._find(), inline=self._inline)(*arguments)

    def python_turns(self, *arguments: Any, patience: float = PATIENCE) -> Iterator[bool]:
        """Yield True until the loop has been compiled for arguments of these types.

        In each turn the caller works for a few milliseconds in Python, or only reports progress.
        Compiling starts after `patience` seconds of that, on a thread, so the job can still be
        cancelled, run out of time or finish.
        """
        types = _types(arguments)
        while types not in self._compiles and patience > 0:
            start = time.thread_time()
            yield True
            patience -= time.thread_time() - start
        new: Future[None] = Future()
        compiling = self._compiles.setdefault(types, new)
        if compiling is new:
            # Not a daemon: LLVM crashes if Python exits under it.
            threading.Thread(
                target=self._compile, args=(arguments, new), name="compiler", daemon=False
            ).start()
        # Waiting between turns leaves the GIL to the compiler.
        while not (compiling.done() or wait([compiling], _POLL_SECONDS).done):
            yield True
        compiling.result()

    def slices(self, *arguments: Any, patience: float | None = None) -> Iterator[None]:
        """Run a loop that takes its budget last and returns True at its end, pausing often."""
        patience = usual_patience() if patience is None else patience
        for _ in self.python_turns(*arguments, _COMPILED_WORK, patience=patience):
            if self.python(*arguments, _PYTHON_WORK):
                return
            yield
        while not self.compiled(*arguments, _COMPILED_WORK):
            yield

    def _compile(self, arguments: tuple[Any, ...], outcome: Future[None]) -> None:
        try:
            from numba import typeof

            dispatcher: Any = kernel(self._find(), inline=self._inline)
            dispatcher.compile(tuple(map(typeof, arguments)))
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)


def is_loaded() -> bool:
    """Whether Numba is, so that one more loop costs little."""
    return "numba" in sys.modules


def usual_patience() -> float:
    """It ends once Numba is loaded, or else short jobs would stay in Python for ever."""
    return 0 if is_loaded() else PATIENCE


def each(count: int) -> Iterable[Any]:
    """Compiled, `range(count)`. In Python it is one slice, so that NumPy does all turns at once."""
    return (slice(0, count),)


def kernel(function: Function, *, inline: bool = False) -> Function:
    """`function`, compiled on its first call, free of the GIL and cached on disk. Loads Numba.

    The functions that it calls are compiled with it, and into it if `inline`. They allocate
    nothing, and lie in its own file, since the cache misses edits to any other.
    """
    return cast(Function, _dispatcher(function, inline))


@cache
def _dispatcher(function: Callable[..., Any], inline: bool) -> Any:
    from numba import njit
    from numba.extending import register_jitable

    _prepare_numba()
    functions = [function]
    for caller in functions:
        for helper in map(caller.__globals__.get, caller.__code__.co_names):
            is_own = isfunction(helper) and helper.__module__ == function.__module__
            if is_own and helper not in functions:
                # Counting references to the arrays that a helper is given would cost dearly.
                register_jitable(_nrt=False, forceinline=inline, error_model="numpy")(helper)
                functions.append(cast(Callable[..., Any], helper))
    dispatcher = njit(nogil=True)(function)
    with suppress(RuntimeError):  # no cache folder is writable
        dispatcher.enable_caching()
        disk = dispatcher._cache
        disk._cache_file = _CheckedFiles(disk._cache_file)
        # Numba wraps each load and save in this. Whatever fails there, compiling does without.
        disk._guard_against_spurious_io_errors = lambda: suppress(Exception)
    return dispatcher


@cache
def _prepare_numba() -> None:
    from numba.core import errors
    from numba.extending import overload

    # Around each message that it prepares, Numba has colorama swap `sys.stdout` and `sys.stderr`
    # and swap them back, which undoes any redirection made meanwhile on another thread. Numba's
    # own switch for this is read only on import, and the program may have imported it already.
    vars(errors)["ColorShell"] = nullcontext
    overload(each, inline="always")(lambda count: lambda count: range(count))


class _CheckedFiles:
    """Numba's cache files, with a check on each entry, since Numba would run damaged code."""

    def __init__(self, files: Any) -> None:
        self._files = files
        self.flush = files.flush

    def save(self, key: object, entry: object) -> None:
        # A save cut short leaves the index pointing at an older entry, so each says what it is for.
        data = self._files._dump((self._files._source_stamp, key, entry))
        self._files.save(key, (zlib.crc32(data), data))

    def load(self, key: object) -> object:
        try:
            checksum, data = self._files.load(key) or (None, b"")
        except Exception:  # unpickling damaged bytes can raise anything
            self.flush()  # an empty index, which the next save can add to
            return None
        if checksum != zlib.crc32(data):
            return None
        stamp, saved_key, entry = pickle.loads(data)
        return entry if (stamp, saved_key) == (self._files._source_stamp, key) else None


def _view(value: Any) -> Any:
    """Memory views yield Python's integers, which are several times quicker than NumPy's."""
    if hasattr(value, "_make"):  # a named tuple
        return value._make(map(_view, value))
    return value.data if isinstance(value, np.ndarray) else value


def _types(value: Any) -> object:
    """What Numba compiles anew for, found without loading it."""
    if isinstance(value, tuple):
        return type(value), *map(_types, value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.writeable, value.flags.c_contiguous
    return type(value)
