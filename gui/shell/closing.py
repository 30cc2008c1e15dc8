"""Whether the window may close. It asks only when something would be lost."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from core.base.words import listed
from gui.shell.tab import Tab
from gui.widgets.dialog import ask

_GRACE_MS = 1000  # a file that is written by then is worth no question
_POLL_MS = 20


def may_close(window: QWidget, tabs: Sequence[Tab], show: Callable[[Tab], object]) -> bool:
    """Finish the files under way and keep the work. `show` brings a tab to the front."""
    failures = {tab: tab.keeper.saver.failures for tab in tabs}
    return _wait_for_files(window, tabs) and all(
        _secure(window, tab, failures[tab], show) for tab in tabs
    )


def _secure(window: QWidget, tab: Tab, failures: int, show: Callable[[Tab], object]) -> bool:
    """`failures` counts the failed writes that the user has had time to see."""
    while True:
        tab.keeper.autosave.flush()
        rescue: Callable[[], object] | None = tab.keeper.saver.save_as
        if tab.keeper.tracker.at_risk():
            text, detail = "Some of your work is not saved anywhere.", tab.prompts.warning.text()
            rescue = tab.keeper.autosave.rescue
        elif error := tab.keeper.saver.failed_save():
            text = "Your last save failed."
            detail = f"{error} Only Sandsaw's recent work holds your changes."
        elif tab.keeper.saver.failures != failures:
            text, detail, rescue = "A file could not be written.", tab.notice.text(), None
        else:
            return True
        show(tab)
        failures = tab.keeper.saver.failures
        answer = ask(
            window, text, detail, safe="Save &As…" if rescue else "", risky="Cl&ose Anyway"
        )
        if answer != "safe" or rescue is None:
            return answer == "risky"
        rescue()
        if not _wait_for_files(window, [tab]):
            return False


def _wait_for_files(window: QWidget, tabs: Sequence[Tab]) -> bool:
    def are_written() -> bool:
        return not any(tab.keeper.saver.is_busy for tab in tabs)

    if are_written():
        return True
    loop, grace = QEventLoop(), QDeadlineTimer(_GRACE_MS)
    timer = QTimer(loop, interval=_POLL_MS)
    timer.timeout.connect(lambda: loop.quit() if are_written() or grace.hasExpired() else None)
    timer.start()
    loop.exec()
    timer.stop()
    if are_written():
        return True
    names = [
        path.name if path else "your save" for tab in tabs for path in tab.keeper.saver.under_way
    ]
    answer = ask(
        window,
        f"Sandsaw is still writing {listed(names)}.",
        "The window will close by itself when that is done.",
        risky="St&op and Close",
        until=are_written,
    )
    return answer is not None
