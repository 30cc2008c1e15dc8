"""The Puzzle tab in the real window, off screen, at 1024×700.

"On screen" runs from the call that opens a file to the end of the first frame that shows its
pieces in their colours, which needs the solution. A frame is one whole repaint of the board; each
row gives the median and the 95th percentile, and "smooth" asks for 60 and 30 frames a second of
those. A stall is the longest wait of a 1 ms timer on the GUI thread. Every load is of a new set,
so no cache holds it. Detail that is still being refined when a frame ends is not waited for. The
frames of 500×500 are timed once its recovery file is written, which shares the processor.
"""

import os
import statistics
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLoggingCategory, QPointF, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.report import Row
from core.puzzle.formats.writing import write_pieces
from core.puzzle.making.cutting import cut
from gui.app import create_application
from gui.puzzle.tab import PuzzleTab
from gui.window import MainWindow

_FRAMES = 90
_SMALL_FILE_BYTES = 2**20


def rows(options: Namespace) -> Iterator[Row]:
    with puzzle_tab() as (tab, folder):
        yield from _measure(tab, folder)


@contextmanager
def puzzle_tab() -> Iterator[tuple[PuzzleTab, Path]]:
    """The tab in a new window, and a folder for files."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QLoggingCategory.setFilterRules("default.warning=false")  # what the platform lacks
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SANDSAW_HOME"] = folder
        if QApplication.instance() is None:
            create_application()
        window = MainWindow()
        window.resize(1024, 700)
        window.show()
        window.show_half("puzzle")
        QApplication.processEvents()
        try:
            yield window.puzzle, Path(folder)
        finally:
            window.close()


def _measure(tab: PuzzleTab, folder: Path) -> Iterator[Row]:
    took = statistics.median(_load(tab, folder, 50, seed)[0] for seed in range(5))
    yield Row("50×50 on screen, median of 5", f"{took * 1000:.0f} ms", "200 ms", took <= 0.2)
    yield smooth("50×50 assembling", _assembly_frames(tab))
    yield from _moving_the_view(tab, "50×50", (None, 60))
    took, stall = _load(tab, folder, 500, 0)
    yield Row("500×500 on screen", f"{took:.1f} s")
    yield Row("500×500 loading, longest stall", f"{stall * 1000:.0f} ms", "200 ms", stall <= 0.2)
    kept = tab.keeper.tracker.store.entries
    run_until(lambda: any(entry.file.stat().st_size > _SMALL_FILE_BYTES for entry in kept()))
    yield smooth("500×500 assembling", _assembly_frames(tab))
    yield from _moving_the_view(tab, "500×500", (None, 8, 60))


def _load(tab: PuzzleTab, folder: Path, side: int, seed: int) -> tuple[float, float]:
    """The time until a new set is on screen, and the longest stall on the way."""
    path, before = folder / "pieces.json", tab.session.puzzle
    write_pieces(cut(side, side, seed=seed).pieces, path)
    ticks = [time.perf_counter()]
    tab.keeper.open_path(path)

    def is_shown() -> bool:
        ticks.append(time.perf_counter())
        puzzle = tab.session.puzzle
        return puzzle is not before and tab.session.assembly.is_solved

    run_until(is_shown)
    tab.board.repaint()
    ticks.append(time.perf_counter())
    tab.board.skip()
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def _assembly_frames(tab: PuzzleTab) -> list[float]:
    run_until(lambda: tab.is_idle)
    tab.stage.replay()
    frames = []
    while tab.board.is_moving:
        start = time.perf_counter()
        tab.board.next_frame()
        tab.board.repaint()
        frames.append(time.perf_counter() - start)
    return frames


def _moving_the_view(tab: PuzzleTab, name: str, scales: tuple[int | None, ...]) -> Iterator[Row]:
    board = tab.board
    for scale in scales:
        board.fit()
        board.set_view(scale or board.scale, QPointF())
        run_until(lambda: board.is_sharp)
        zoom = f"{scale} px a piece" if scale else "fitted"
        there_and_back = [QPointF(9, 4)] * (_FRAMES // 2) + [QPointF(-9, 4)] * (_FRAMES // 2)
        frames = [frame(tab, board.pan_by, step) for step in there_and_back]
        yield smooth(f"{name} panning, {zoom}", frames)
    board.fit()
    factor, middle = (120 / board.scale) ** (1 / _FRAMES), QPointF(board.rect().center())
    frames = [frame(tab, board.zoom_by, factor, middle) for _ in range(_FRAMES)]
    yield smooth(f"{name} zooming, fitted to 120 px a piece", frames)


def frame(tab: PuzzleTab, change: Callable[..., None], *arguments: object) -> float:
    start = time.perf_counter()
    change(*arguments)
    tab.board.repaint()
    return time.perf_counter() - start


def smooth(job: str, frames: list[float]) -> Row:
    median, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    measured = f"{median * 1000:.1f} ms, {slow * 1000:.1f} ms"
    return Row(job, measured, "16.7 ms, 33.3 ms", median <= 1 / 60 and slow <= 1 / 30)


def run_until(is_done: Callable[[], bool]) -> None:
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: loop.quit() if is_done() else None)
    timer.start()
    loop.exec()
    timer.stop()
