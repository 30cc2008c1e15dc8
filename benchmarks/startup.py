"""From launching the process to a window, beside a bare PySide6 window that imports NumPy.

Sandsaw is timed to two moments: its frame is painted, from when clicks and keys are kept; and its
pile is painted, from when they are answered. Each figure is the median of 21 launches, taken in
turns. Every launch has an empty state folder and Numba cache, as on a first start. Set DISPLAY to
measure a real window.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row

_ROOT = Path(__file__).resolve().parent.parent
_LAUNCHES = 21
_TARGET = 1.8

_PRELUDE = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
"""
_EXIT_AT_FRAME = "QMainWindow.paintEvent = lambda *_: os._exit(0)\n"
# The event loop starts once the tab is built; this lets it finish painting.
_EXIT_WHEN_IDLE = """
run = QApplication.exec
def finish(): QApplication.processEvents(); os._exit(0)
QApplication.exec = lambda *_: (QTimer.singleShot(0, finish), run())
"""
_BARE = """
import numpy
class Window(QMainWindow): pass
application = QApplication([])
window = Window()
window.resize(1180, 800)
window.show()
application.exec()
"""
_SANDSAW = "import main; main.main([])"


def rows(options: Namespace) -> Iterator[Row]:
    # Installing compiles the byte code, so a first start does not have to.
    sources = ["main.py", "core", "gui", "resources"]
    subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], cwd=_ROOT, check=True)
    programs = (
        _EXIT_AT_FRAME + _BARE,
        _EXIT_AT_FRAME + _SANDSAW,
        _EXIT_WHEN_IDLE + _SANDSAW,
    )
    launches = [[_launch(program) for program in programs] for _ in range(_LAUNCHES)]
    bare, *ours = map(statistics.median, zip(*launches, strict=True))
    for moment, time_taken in zip(("frame", "pile"), ours, strict=True):
        yield Row(
            f"first start, to the painted {moment}",
            f"{time_taken / bare:.2f}× a bare window with NumPy "
            f"({time_taken:.3f} s against {bare:.3f} s)",
            f"{_TARGET}×",
            time_taken <= _TARGET * bare,
        )


def _launch(program: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"SANDSAW_HOME": folder, "NUMBA_CACHE_DIR": folder}
        if sys.platform == "linux" and "DISPLAY" not in environment:
            environment["QT_QPA_PLATFORM"] = "offscreen"
        command = [sys.executable, "-c", _PRELUDE + program]
        start = time.perf_counter()
        subprocess.run(command, env=environment, cwd=_ROOT, check=True, capture_output=True)
        return time.perf_counter() - start
