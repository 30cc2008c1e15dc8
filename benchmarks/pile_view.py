"""How quickly the Sandpile tab draws, against one frame of a 60 Hz screen.

The real window, 1180×800, gets real mouse events. A frame is timed from the event or the step
until the window has finished painting. The median is reported, and the time that nine frames in
ten keep within. Qt paints off screen unless QT_QPA_PLATFORM says otherwise, as `xcb` does for an
X11 display. QT_SCALE_FACTOR=2 gives a HiDPI window.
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
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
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
            for measure in (_quiet_drop, _cascade, _pan_and_zoom, _tiles, _dots):
                yield from measure(window.sandpile)
        finally:
            window.close()


def _quiet_drop(tab: "SandpileTab") -> Iterator[Row]:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    _put(tab, _speckled(2048, below=3))
    before = tab.pile.grains

    def click(frame: int) -> None:
        place = tab.grid.centre_of(tab.pile.board.number((100 + 18 * frame,) * 2)).toPoint()
        QTest.mouseClick(tab.grid, Qt.MouseButton.LeftButton, pos=place)

    yield _row("one drop that topples nothing, 2048²", click)
    assert tab.pile.grains == before + _FRAMES


def _cascade(tab: "SandpileTab") -> Iterator[Row]:
    tab.playback.starts_paused = True
    _put(tab, Sand(_speckled(512, below=4).raw_heights + 3))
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


def _tiles(tab: "SandpileTab") -> Iterator[Row]:
    yield from _on_graph(tab, Graph.named("penrose:357"), "Penrose tiles", (1, 4, 16))


def _dots(tab: "SandpileTab") -> Iterator[Row]:
    yield from _on_graph(tab, Graph.named("sierpinski:9"), "vertices of a gasket", (1, 32))
    ends = np.random.default_rng(0).permuted(np.tile(np.arange(20_000), (2, 1)), axis=1)
    edges = np.c_[ends.ravel(), np.roll(ends, 1, axis=1).ravel()]
    yield from _on_graph(tab, Graph(edges.tolist(), sinks=[0]), "vertices joined at random", (1,))


def _on_graph(tab: "SandpileTab", graph: Graph, noun: str, zooms: tuple[int, ...]) -> Iterator[Row]:
    """A cascade all over the board. Each frame takes a step, and pans by a window in a second."""
    from PySide6.QtCore import QPointF

    grid, name = tab.grid, f"{graph.size:,} {noun}"

    def step(frame: int) -> None:
        tab.playback.seek(frame + 1)

    def pan(frame: int) -> None:
        grid.pan_by(QPointF(15, 9) * (1 if (frame + 15) % 60 < 30 else -1))

    def step_and_pan(frame: int) -> None:
        step(frame)
        pan(frame)

    tab.playback.starts_paused = True
    heights = graph.threshold - 1
    heights[np.random.default_rng(0).choice(graph.size, 20)] += 1
    _put(tab, Sand(heights, graph))
    for zoom in zooms:
        grid.fit()
        grid.zoom_by(zoom, grid.centre_of(graph.size // 2))
        jobs = {"cascade on": step, "panning": pan, "cascade and panning": step_and_pan}
        for job, act in jobs.items():
            tab.playback.seek(0)
            _wait(tab)
            yield _row(f"{job} {name}, {grid.scale:.1f} pixels apart", act)
        assert tab.playback.position == _FRAMES
    grid.fit()
    yield _row(f"zooming {name}", lambda _: grid.zoom_by(1.04, QPointF(500, 300)))


def _speckled(side: int, below: int) -> Sand:
    return Sand(np.random.default_rng(0).integers(0, below, (side, side), np.uint8))


def _put(tab: "SandpileTab", sand: Sand) -> None:
    tab.session.do(Change("", lambda *_: sand))
    _wait(tab)


def _wait(tab: "SandpileTab") -> None:
    """Until the window has nothing left to do."""
    from PySide6.QtWidgets import QApplication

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
    median, most = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    measured = (
        f"{median / _FRAME:.2f} of a frame ({median * 1000:.1f} ms; 9 in 10: {most * 1000:.1f})"
    )
    return Row(job, measured, "within a frame", median <= _FRAME)
