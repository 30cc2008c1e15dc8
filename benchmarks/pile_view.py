"""How quickly the Sandpile tab draws, against one frame of a 60 Hz screen.

The real window, 1180×800, gets real mouse events. A frame is timed from the event or the step
until the window has finished painting, and the median of the frames is reported. Qt paints off
screen unless QT_QPA_PLATFORM says otherwise, as `xcb` does for an X11 display.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.report import Row
from core.sandpile.heap import Heap
from core.sandpile.workspace.actions import Change

if TYPE_CHECKING:
    from gui.sandpile.tab import SandpileTab

_FRAME = 1 / 60
_FRAMES = 100


def rows(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SANDSAW_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        from PySide6.QtWidgets import QApplication

        from gui.app import create_application
        from gui.window import MainWindow

        if QApplication.instance() is None:
            create_application()
        window = MainWindow()
        window.resize(1180, 800)
        window.show()
        try:
            for measure in (_quiet_drop, _cascade, _pan_and_zoom):
                yield from measure(window.sandpile)
        finally:
            window.close()


def _quiet_drop(tab: "SandpileTab") -> Iterator[Row]:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    _put(tab, _speckled(2048, below=3))
    before = tab.pile.grains

    def click(frame: int) -> None:
        place = tab.grid.centre_of(100 + 18 * frame, 100 + 18 * frame).toPoint()
        QTest.mouseClick(tab.grid, Qt.MouseButton.LeftButton, pos=place)

    yield _row("one drop that topples nothing, 2048²", click)
    assert tab.pile.grains == before + _FRAMES


def _cascade(tab: "SandpileTab") -> Iterator[Row]:
    tab.playback.starts_paused = True
    _put(tab, Heap(_speckled(512, below=4).heights + 3))
    yield _row(
        "steps of a 512² cascade, half the board toppling", lambda n: tab.playback.seek(n + 1)
    )
    assert tab.playback.position == _FRAMES


def _pan_and_zoom(tab: "SandpileTab") -> Iterator[Row]:
    from PySide6.QtCore import QPointF

    grid = tab.grid
    _put(tab, _speckled(4096, below=4))
    for zoom in (1, 4, 16):
        grid.fit()
        grid.zoom_by(zoom, QPointF(grid.rect().center()))
        name = f"panning 4096², {grid.scale:.2f} pixels to a cell"
        yield _row(name, lambda frame: grid.pan_by(QPointF(3, 2) * (1 if frame % 40 < 20 else -1)))
    grid.fit()
    yield _row(
        "zooming 4096², from all of it to numbers", lambda _: grid.zoom_by(1.06, QPointF(500, 300))
    )


def _speckled(side: int, below: int) -> Heap:
    return Heap(np.random.default_rng(0).integers(0, below, (side, side), np.uint8))


def _put(tab: "SandpileTab", heap: Heap) -> None:
    """Put `heap` on the table, and wait until the window has nothing left to do."""
    from PySide6.QtWidgets import QApplication

    tab.session.do(Change("", lambda *_: heap))
    calm = 0
    while calm < 50:
        QApplication.processEvents()
        time.sleep(0.005)
        calm = calm + 1 if tab.is_idle else 0


def _row(job: str, act: Callable[[int], object]) -> Row:
    from PySide6.QtWidgets import QApplication

    times = []
    for frame in range(_FRAMES):
        start = time.perf_counter()
        act(frame)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    median = statistics.median(times)
    measured = f"{median / _FRAME:.2f} of a frame ({median * 1000:.1f} ms)"
    return Row(job, measured, "within a frame", median <= _FRAME)
