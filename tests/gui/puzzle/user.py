"""Someone at the Puzzle tab, with a mouse and a keyboard."""

import json

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from core.puzzle.workspace import EXAMPLES
from gui.puzzle.scenes.scene import Slot
from tests import DATA

PUZZLES = DATA / "puzzles"
LEFT = Qt.MouseButton.LeftButton


def expected_layout(name):
    rows = json.loads((PUZZLES / "expected.json").read_text("utf-8"))[name]["layout"]
    return [piece for row in rows for piece in row]


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.tab = window.show_half("puzzle")
        self.board, self.panel, self.session = self.tab.board, self.tab.panel, self.tab.session
        QApplication.processEvents()

    @property
    def laid(self):
        """The pieces that the board shows, row by row."""
        return self.board.scene.board.cells.tolist()

    @property
    def in_tray(self):
        return sorted(piece for piece in self.board.scene.tray.cells.tolist() if piece >= 0)

    @property
    def game(self):
        return self.session.game

    @property
    def verdict(self):
        return f"{self.panel.verdict.headline.text()} {self.panel.verdict.detail.text()}"

    def wait(self):
        self.qtbot.waitUntil(lambda: self.tab.is_idle)

    def settle(self):
        self.wait()
        self.board.skip()
        QApplication.processEvents()

    def open(self, name):
        self.window.open_path(PUZZLES / name)
        self.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text if isinstance(text, str) else json.dumps(text))
        self.press("Ctrl+V")

    def example(self, title):
        self.session.open_example(next(each for each in EXAMPLES if each.title == title))
        self.settle()

    def pick(self, cards, title, caption=""):
        """Click a card of the start page, once it is there."""

        def rows():
            found = enumerate(cards.cards)
            return [row for row, card in found if card.title == title and caption in card.caption]

        self.qtbot.waitUntil(lambda: bool(rows()))
        place = cards.visualItemRect(cards.item(rows()[0]))
        self.qtbot.mouseClick(cards.viewport(), LEFT, pos=place.center())
        self.settle()

    @property
    def offered(self):
        """The words of every menu item, tool and button that can be seen."""
        menus = [each.menu() for each in self.window.menuBar().actions() if each.isVisible()]
        parts = [part for menu in menus for part in (menu.menuAction(), *menu.actions())]
        parts += [each for each in self.tab.findChildren(QAbstractButton) if each.isVisible()]
        return {part.text().replace("&", "") for part in parts}

    def press(self, *keys, settle=True):
        for key in keys:
            chord = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            self.qtbot.keyClick(target, chord.key(), chord.keyboardModifiers())
            if settle:
                self.settle()

    def push(self, caption, within=None):
        """Click the visible button that has this caption."""
        buttons = (within or self.tab).findChildren(QAbstractButton)
        button = next(b for b in buttons if b.text().startswith(caption) and b.isVisible())
        self.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def at_piece(self, piece):
        return self.board.to_screen(self.board.scene.centre(piece)).toPoint()

    def at_place(self, place):
        centre = self.board.scene.slot_rect(Slot(True, place)).center()
        return self.board.to_screen(centre).toPoint()

    def click(self, pixel, button=LEFT):
        self.qtbot.mouseClick(self.board, button, pos=pixel)
        self.settle()

    def drag(self, start, end, *, release=True, keys=Qt.KeyboardModifier.NoModifier, board=None):
        board = board or self.board
        self.qtbot.mousePress(board, LEFT, keys, pos=start)
        for pixel in ((start + end) / 2, end):
            here, there = QPointF(pixel), QPointF(board.mapToGlobal(pixel))
            plain = Qt.KeyboardModifier.NoModifier
            move = QMouseEvent(QEvent.Type.MouseMove, here, there, Qt.NoButton, LEFT, plain)
            QApplication.sendEvent(board, move)
        if release:
            self.qtbot.mouseRelease(board, LEFT, pos=end)
            self.settle()

    def look(self):
        """The board's pixels, once they have all their detail."""
        self.board.repaint()
        self.qtbot.waitUntil(lambda: self.board.is_sharp)
        return self.board.grab().toImage()

    def colour_at(self, image, point):
        pixel = self.board.to_screen(point) * image.devicePixelRatio()
        return image.pixelColor(pixel.toPoint())
