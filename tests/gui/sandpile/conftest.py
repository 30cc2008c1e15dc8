import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from core.sandpile.model.digits import format_digits
from core.sandpile.workspace.actions import Change
from tests.gui.dialogs import choose_export


class User:
    """Works the Sandpile tab with mouse and keys. Piles are written with / between rows."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.tab, self.grid = window.sandpile, window.sandpile.grid

    def wait(self):
        self.until(lambda: self.tab.is_idle)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)  # Numba may compile

    def key(self, name):
        self.qtbot.keySequence(self.grid, name)

    def spot(self, x, y):
        return self.grid.centre_of(y * self.grid.scene.board.shape[-1] + x).toPoint()

    def click(self, x, y):
        self.qtbot.mouseClick(self.grid, Qt.MouseButton.LeftButton, pos=self.spot(x, y))

    def press(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def drag(self, start, end):
        self.qtbot.mousePress(self.grid, Qt.MouseButton.LeftButton, pos=self.spot(*start))
        place = self.spot(*end)
        self.qtbot.mouseMove(self.grid, place)
        self.qtbot.mouseRelease(self.grid, Qt.MouseButton.LeftButton, pos=place)

    def type(self, field, text):
        field.selectAll()
        for number, line in enumerate(str(text).split("/")):
            if number:
                self.qtbot.keyClick(field, Qt.Key.Key_Return)
            self.qtbot.keyClicks(field, line)

    def paste(self, rows):
        QApplication.clipboard().setText(rows.replace("/", "\n"))
        self.key("Ctrl+V")

    def put(self, sand):
        if isinstance(sand, str):
            self.paste(sand)
        else:
            self.tab.session.do(Change("", lambda *_: sand))
        self.wait()

    def dialog(self):
        return next(each for each in self.window.findChildren(QDialog) if each.isVisible())

    def accept(self, dialog):
        self.press(dialog.accept_button)
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        self.wait()

    def export(self, subject, suffix, way=None):
        """Gives the dialog."""
        self.press(way) if way else self.tab.menus.export.trigger()
        self.until(lambda: any(each.isVisible() for each in self.window.findChildren(QDialog)))
        return choose_export(self.dialog(), subject, suffix)

    def choose(self, menu, text):
        next(action for action in menu.actions() if text in action.iconText()).trigger()

    @property
    def pile(self):
        self.wait()
        return str(self.tab.pile).replace("\n", "/")

    @property
    def shown(self):
        scene = self.grid.scene
        return format_digits(scene.heights, scene.board.sink_mask).replace("\n", "/")


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


@pytest.fixture
def restart(qtbot, open_window):
    def again(user):
        user.window.close()
        return User(qtbot, open_window())

    return again


@pytest.fixture
def slow_job(user):
    """Starts a change that keeps the pile, but not before the returned event is set."""
    release = threading.Event()

    def make(pile, progress):
        while not release.wait(0.005):
            progress(0.5)
        return pile

    def start():
        user.tab.session.do(Change("Waiting", make))
        return release

    return start
