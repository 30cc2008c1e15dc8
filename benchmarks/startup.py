"""From launching the process to the first painted frame, beside a bare PySide6 window.

Each figure is the median of 11 launches, taken in turns. Every Sandsaw launch has an empty state
folder and Numba cache, as on a first start. Set DISPLAY to measure a real window.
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
_LAUNCHES = 11

# Both programs end when the event loop goes idle after painting the window.
_EXIT_WHEN_PAINTED = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
"""
_BARE = """
from PySide6.QtWidgets import QApplication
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
    subprocess.run([sys.executable, "-m", "compileall", "-q", "core", "gui"], cwd=_ROOT, check=True)
    launches = [(_launch(_BARE), _launch(_SANDSAW)) for _ in range(_LAUNCHES)]
    bare, ours = map(statistics.median, zip(*launches, strict=True))
    yield Row(
        "first start, to a painted window",
        f"{ours / bare:.2f}× a bare window ({ours:.3f} s against {bare:.3f} s)",
        "2×",
        ours <= 2 * bare,
    )


def _launch(program: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"SANDSAW_HOME": folder, "NUMBA_CACHE_DIR": folder}
        if sys.platform == "linux" and "DISPLAY" not in environment:
            environment["QT_QPA_PLATFORM"] = "offscreen"
        command = [sys.executable, "-c", _EXIT_WHEN_PAINTED + program]
        start = time.perf_counter()
        subprocess.run(command, env=environment, cwd=_ROOT, check=True, capture_output=True)
        return time.perf_counter() - start
