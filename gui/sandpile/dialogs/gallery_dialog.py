"""The examples, each as a picture. `scripts/gallery.py` makes the pictures."""

from importlib.resources import files

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from core.sandpile.workspace import GALLERY
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import Remark
from gui.widgets.layouts import column
from gui.widgets.picture_list import PictureList

_SIDE, _COLUMNS = 150, 5


class GalleryDialog(FormDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Examples", "Open")
        self.pictures = PictureList("Examples", [each.title for each in GALLERY], _SIDE, _COLUMNS)
        for number, example in enumerate(GALLERY):
            picture = QPixmap()
            picture.loadFromData(
                files("resources").joinpath("gallery", example.picture_name).read_bytes()
            )
            self.pictures.set_picture(number, picture)
        self.hint = Remark()
        self.fill(column(self.pictures), self.hint)
        self.pictures.currentRowChanged.connect(self._refresh)
        self.pictures.itemDoubleClicked.connect(lambda _: self.accept())
        self.accepted.connect(lambda: self.chosen.emit(GALLERY[self.pictures.currentRow()]))
        self._refresh()
        self.pictures.setFocus()
        room = parent.window().size() - QSize(20, 20)
        self.resize(self.sizeHint().boundedTo(room))

    def _refresh(self) -> None:
        self.hint.inform(GALLERY[self.pictures.currentRow()].hint)
