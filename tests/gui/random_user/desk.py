"""The window under a random user's hands, and the input that both tabs take."""

import json
import random
import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from core import Sandpile, SandsawError, read_pile
from core.puzzle.formats.document import parse_document
from core.puzzle.making.cutting import cut
from gui.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def contents(document):
    """A game in which nothing has moved yet is no work."""
    game = document and document.game
    moved = game and game.has_begun
    return document and (list(document.pieces.pieces), document.rotate, game if moved else None)


def _kept_pile(entry):
    """None for a drawing that is no board yet."""
    try:
        return read_pile(entry.file)
    except SandsawError as error:
        assert "not finished" in str(error)


class Desk:
    def __init__(self, seed, folder, choose_file):
        self.random = random.Random(seed)
        self.folder = folder
        self._choose_file = choose_file
        self.users = []
        self.visitor = None  # a second window
        self._open()

    def close(self):
        for window in filter(None, (self.visitor, self.window)):
            window.shut_down()
            window.deleteLater()
        self.visitor = None
        self.pause(0)

    def restart(self):
        self.send_visitor_away()
        assert self.window.close()
        self._start_again()

    def kill(self):
        """Whatever the autosave has had time to write must be there again."""
        self.send_visitor_away()
        tabs = [user.tab for user in self.users]
        for user in self.users:
            user.check()
        self.wait_until(lambda: all(tab.is_idle for tab in tabs))
        for tab in tabs:
            self._let_autosave_run(tab)
            tab.keeper.autosave.flush = lambda: None
        self._start_again()

    def visit(self):
        """Someone works in a second window, and what they leave must stay in the list."""
        if self.visitor is None:
            for user in self.users:
                self._let_autosave_run(user.tab)
            self.visitor = MainWindow()
            self.visitor.show()
        tab = self.random.choice([self.visitor.sandpile, self.visitor.puzzle])
        seed = self.random.getrandbits(32)
        if tab is self.visitor.sandpile:
            tab.keeper.open_text(str(Sandpile.random(9, 7, seed=seed)))
        else:
            tab.keeper.open_text(json.dumps(cut(3, 2, seed=seed).pieces))
        self.wait_until(lambda: tab.is_idle)
        self._let_autosave_run(tab)
        self._activate()

    def send_visitor_away(self):
        if (visitor := self.visitor) is None:
            return
        pile, puzzle = visitor.sandpile, visitor.puzzle
        self.wait_until(lambda: pile.is_idle and puzzle.session.is_idle)
        assert visitor.close()
        if pile.keeper.info.modified:
            assert pile.pile in map(_kept_pile, pile.keeper.tracker.store.entries())
        if puzzle.keeper.info:
            files = [entry.file.read_bytes() for entry in puzzle.keeper.tracker.store.entries()]
            assert contents(puzzle.session.document) in map(contents, map(parse_document, files))
        for tab in (pile, puzzle):  # or the first window could start with it
            for entry in tab.keeper.tracker.store.entries():
                if entry.on_show:
                    tab.keeper.tracker.store.remove(entry)
        visitor.deleteLater()
        self.visitor = None
        self._activate()

    def _let_autosave_run(self, tab):
        rounds = []
        tab.keeper.autosave.kept.connect(lambda: rounds.append(1))
        for count in (1, 2):  # the first may have begun before the last change
            tab.keeper.autosave.keep_now()
            self.wait_until(lambda count=count: len(rounds) >= count)

    def _start_again(self):
        self.window.shut_down()
        for user in self.users:
            user.closed()
        self.close()
        self._open()
        for user in self.users:
            user.restarted()

    def pause(self, seconds):
        end = time.monotonic() + seconds
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while time.monotonic() < end:
            time.sleep(0.001)
            QApplication.processEvents()

    def wait_until(self, condition):
        end = time.monotonic() + 120  # only a hang takes this long
        while not condition():
            assert time.monotonic() < end
            self.pause(0.001)

    def turn_to(self, half):
        if self.window.half != half:
            bar = self.window.tabs.tabBar()
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(1 - bar.currentIndex()).center())
        self.window.show_half(half).setFocus()

    def press(self, keys):
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def clipboard_text(self):
        return QApplication.clipboard().text()

    def open_file(self, path):
        self._choose_file(path)
        self.press("Ctrl+O")

    def drag(self, widget, start, end, button=LEFT):
        QTest.mousePress(widget, button, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, button, pos=end)

    def somewhere_on(self, widget):
        return QPoint(
            self.random.randint(1, widget.width()), self.random.randint(1, widget.height())
        )

    def resize(self):
        self.window.resize(self.random.randint(800, 1200), self.random.randint(560, 800))

    def dismiss_dialogs(self):
        self.pause(0)
        for dialog in self.window.findChildren(QDialog):
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
        self._activate()

    def _open(self):
        self.window = MainWindow()
        self.window.show()
        self._activate()

    def _activate(self):
        self.window.activateWindow()
        self.wait_until(lambda: QApplication.activeWindow() is self.window)
