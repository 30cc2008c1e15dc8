"""Starts the application."""

import gc
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QObject, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from core.base.version import VERSION
from gui.jobs import prepare_for_jobs
from gui.platform.storage import setting
from gui.platform.system import why_no_window
from gui.shell import dialogs
from gui.widgets.theme import apply_theme
from gui.window import MainWindow

_FIRST_PAINT_MS = 100


def run(path: Path | None) -> int:
    """Open the window, with `path` in it, and return when it closes."""
    application = create_application()
    sys.excepthook = _report_exception
    window = MainWindow(show_at_once=True)

    def stop() -> None:
        window.shut_down()
        os._exit(0)  # an open GTK dialog runs a loop of its own, which Qt cannot end

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            # A handler runs between any two lines, where the work may be half changed.
            signal.signal(getattr(signal, name), lambda *_: QTimer.singleShot(0, stop))
    gc.freeze()  # what is loaded by now stays, and need not be walked again
    QTimer.singleShot(_FIRST_PAINT_MS, prepare_for_jobs)  # or the first click would wait for it
    if path is not None:
        window.open_path(path, "sandpile")
    return application.exec()


def create_application() -> QApplication:
    application = _connect_to_display()
    application.setApplicationName("Sandsaw")
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName("sandsaw")
    application.setStyle("Fusion")
    apply_theme(setting("theme", "system"))
    # Painting gives up the interpreter lock many times a frame; get it back from a job quickly.
    sys.setswitchinterval(0.0005)
    collect_garbage_on_this_thread(application)
    return application


def _connect_to_display() -> QApplication:
    """Qt aborts the process when it cannot show windows; this leaves with advice instead."""
    messages: list[str] = []

    def hold(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"sandsaw: {why_no_window(messages[0] if messages else text)}", file=sys.stderr)
            os._exit(2)
        messages.append(text)

    qInstallMessageHandler(hold)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    for text in messages:
        print(text, file=sys.stderr)
    return application


def collect_garbage_on_this_thread(owner: QObject) -> None:
    """A collection that starts in a job would destroy Qt objects on the wrong thread.

    The timer also lets Python see Ctrl-C while Qt waits for events.
    """

    def collect() -> None:
        young, middle, old = gc.get_count()
        if young > 2000:
            gc.collect(2 if old > 20 else 1 if middle > 10 else 0)

    gc.disable()
    timer = QTimer(owner, interval=100)
    timer.timeout.connect(collect)
    timer.start()


def _report_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    sys.__excepthook__(kind, error, trace)
    dialogs.show_report(error)
