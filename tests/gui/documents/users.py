"""Someone at either tab, doing what can be done in both."""

import json
import os

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from core import Sandpile, read_pile, write_pile
from core.puzzle.formats.document import Document, parse_document, write_document
from core.puzzle.making.cutting import cut
from core.puzzle.model.pieces import gather
from gui.shell.dialogs.recent_work import RecentWorkDialog

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.tab = window.show_half(self.half)
        self.wait()

    @property
    def title(self):
        return self.window.windowHandle().title().removesuffix(" – Sandsaw")

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def wait(self):
        self.until(lambda: self.tab.is_idle)

    def press(self, keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        self.qtbot.keySequence(self.tab.canvas, keys)
        self.wait()

    def push(self, bar):
        (button,) = (each for each in bar.findChildren(QPushButton) if each.isVisible())
        QTest.mouseClick(button, LEFT)
        self.wait()

    def open(self, path):
        self.window.open_path(path)
        self.wait()

    def paste(self, variant=0):
        QApplication.clipboard().setText(self.text(variant))
        self.press("Ctrl+V")

    def autosave(self):
        self.tab.keeper.autosave.catch_up()

    def close(self):
        assert self.window.close()

    def recent_work(self):
        self.autosave()
        self.press("Ctrl+Shift+O")
        return next(each for each in self.tab.findChildren(RecentWorkDialog) if each.isVisible())

    def make_file(self, path, variant=0):
        """Each variant has another time of change, however coarse the disk's clock."""
        if path.suffix == self.suffix:
            self.write(path, variant)
        else:
            path.write_text(self.text(variant))
        os.utime(path, (1e9 + variant, 1e9 + variant))
        return path


class PileUser(User):
    half, suffix = "sandpile", ".sandpile"

    @property
    def work(self):
        return self.tab.pile

    def fresh(self, variant=0):
        return Sandpile(f"{variant}00\n000")

    def text(self, variant):
        return str(self.fresh(variant).heights.tolist())

    def write(self, path, variant):
        write_pile(self.fresh(variant), path)

    def read(self, path):
        return read_pile(path)

    def edit(self):
        QTest.mouseClick(
            self.tab.grid,
            LEFT,
            pos=self.tab.grid.centre_of(self.tab.pile.board.number((1, 1))).toPoint(),
        )
        self.wait()
        return self.work


class PuzzleUser(User):
    half, suffix = "puzzle", ".jigsaw"

    @property
    def work(self):
        return _contents(self.tab.session.document)

    def fresh(self, variant=0):
        return list(cut(3, 3, seed=variant).pieces), None

    def text(self, variant):
        return json.dumps(self.fresh(variant)[0])

    def write(self, path, variant):
        write_document(Document(gather(self.fresh(variant)[0])), path)

    def read(self, path):
        return _contents(parse_document(path.read_bytes()))

    def edit(self):
        self.press("F7")
        self.press("H")
        return self.work


def _contents(document):
    game = document and document.game
    return document and (list(document.pieces.pieces), game if game and game.has_begun else None)
