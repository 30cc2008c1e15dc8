"""Offers a file for dragging, as a file manager does, and says what became of it."""

import sys

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QWidget


class Source(QWidget):
    def mousePressEvent(self, event):
        drag, offer = QDrag(self), QMimeData()
        offer.setUrls([QUrl.fromLocalFile(sys.argv[1])])
        drag.setMimeData(offer)
        move = Qt.DropAction.MoveAction
        print(drag.exec(move | Qt.DropAction.CopyAction, move).name, file=sys.stderr, flush=True)


if __name__ == "__main__":
    application, source = QApplication([]), Source(windowTitle="Files")
    source.setGeometry(0, 30, 60, 60)
    source.show()
    application.exec()
