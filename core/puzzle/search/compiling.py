"""Runs the search loop as plain Python at first, and compiled once that is worth the wait."""

import inspect
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from core.base.progress import no_progress
from core.puzzle.search import backtracking
from core.puzzle.search.backtracking import WORK, State, Tables
from core.puzzle.search.boards import Board
from core.puzzle.search.indexing import build_tables
from core.puzzle.search.kinds import group
from core.puzzle.search.orders import orders_for
from core.puzzle.search.states import Starter

Advance = Callable[[Tables, State, int], int]

_PATIENCE_SECONDS = 0.5
_SECONDS_PER_MOVE = 40e-6
_COMPILE_SECONDS = 3
_POLL_SECONDS = 0.03
_PLAIN_WORK = 8_000
_COMPILED_WORK = 400_000

_compiled: Future[Advance] = Future()
_claim = threading.Lock()


class Stepper:
    """Advances a search by a few milliseconds. Where it pauses has no effect on what it finds."""

    def __init__(self, tables: Tables, places: int) -> None:
        self._tables = tables
        # A large set gets the time for one pass without a wrong move, unless compiling is quicker.
        one_pass = _SECONDS_PER_MOVE * places
        self._patience = _PATIENCE_SECONDS + one_pass if one_pass < _COMPILE_SECONDS else 0.0

    def step(self, state: State, until: int) -> int:
        work = int(state.registers[WORK])
        if self._patience < 0 and not _compiled.done():
            _start_compiling()
            wait([_compiled], _POLL_SECONDS)  # the compiler needs the GIL
        if _compiled.done():
            return _compiled.result()(self._tables, state, min(until, work + _COMPILED_WORK))
        start = time.thread_time()
        outcome = backtracking.advance(
            Tables(*_views(self._tables)), State(*_views(state)), min(until, work + _PLAIN_WORK)
        )
        self._patience -= time.thread_time() - start
        return outcome


def warm_up() -> None:
    """Wait for the compiled loop, so that later searches use it from their first step."""
    _start_compiling()
    _compiled.result()


def _views(fields: tuple[Any, ...]) -> list[Any]:
    """Memory views yield Python integers, which are several times quicker than NumPy's."""
    return [field.data if isinstance(field, np.ndarray) else field for field in fields]


def _start_compiling() -> None:
    """Compile on a thread, so that the search can still be cancelled or run out of time."""
    if _claim.acquire(blocking=False):
        # Not a daemon, since Python crashes if it exits in the middle of a compile.
        threading.Thread(target=_compile, daemon=False).start()


def _compile() -> None:
    try:
        advance = _kernel()
        kinds = group([(None, None, None, None)], False, no_progress)
        tables = build_tables(kinds, (1, 1), no_progress)
        starter = Starter(kinds, (1, 1), tables, no_progress)
        order = orders_for((1, 1), bordered=True)[0]
        advance(tables, starter.start(Board.of({}), order, corner=0, seed=0), 0)
        _compiled.set_result(advance)
    except Exception as error:
        _compiled.set_exception(error)


def _kernel() -> Advance:
    from numba.extending import register_jitable

    from core.base.compiling import kernel

    # The helpers allocate nothing, and counting references to their arrays would cost dearly.
    for _, function in inspect.getmembers(backtracking, inspect.isfunction):
        if function.__module__ == backtracking.__name__:
            register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function)
    return kernel(backtracking.advance)
