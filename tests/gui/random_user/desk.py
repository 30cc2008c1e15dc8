"""The window under a random user's hands, and the input that both tabs take."""

import random
import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gui.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Desk:
    def __init__(self, seed, folder, choose_file):
        self.random = random.Random(seed)
        self.folder = folder
        self._choose_file = choose_file
        self.users = []
        self._open()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.pause(0)

    def restart(self):
        self.window.close()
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
