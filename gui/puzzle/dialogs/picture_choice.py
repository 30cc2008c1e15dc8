"""The pictures that New Puzzle offers: the user's own, some sandpiles, the current one, or none."""

import os
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.session import LatestJob, Runner
from gui.platform.file_dialogs import ask_open_path
from gui.platform.storage import remember, setting
from gui.puzzle.scenes import Photo, photo_filter, photo_of, read_photo, resized
from gui.widgets.fields import push_button
from gui.widgets.icons import icon
from gui.widgets.layouts import column, filled
from gui.widgets.picture_list import PictureList
from gui.widgets.theme import colours

POSTERS = ("Source", "Identity", "Flower", "Lace")
"""Sandpiles in `resources/posters`."""

OWN, CURRENT, NONE = "My photo", "My pile", "None"
TITLES = (*POSTERS, OWN, CURRENT, NONE)

_ICONS = {OWN: "picture", CURRENT: "grid", NONE: "piece"}
_TIPS = {OWN: "A file of your own", CURRENT: "The pile on the Sandpile tab", NONE: "Plain pieces"}
_SIDE = 60


class PictureChoice(QWidget):
    """`photo` is the last one that was read well, so a bad file changes nothing."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, jobs: Runner, sandpile_picture: Callable[[], QImage]) -> None:
        super().__init__()
        self._sandpile_picture = sandpile_picture
        self._loading = LatestJob(jobs, self._refuse)
        self._photos: dict[str, Photo] = {}
        self._title, self._path = POSTERS[0], setting("new puzzle/photo")
        self.list = PictureList("Picture", TITLES, _SIDE, 4)
        self.list.setFixedHeight(self.list.sizeHint().height())
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for number, title in enumerate(TITLES):
            self.list.item(number).setToolTip(_TIPS.get(title, "A sandpile"))
            self._show_picture(title, _poster(title) if title in POSTERS else None)
        self.browse = push_button("C&hoose a Photo…", self._browse, icon="open")
        filled(self, column(self.list, self.browse))
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(lambda number: self.choose(TITLES[number]))
        self.list.itemClicked.connect(self._browse_if_bare)

    @property
    def photo(self) -> Photo | None:
        return self._photos.get(self._title)

    @property
    def is_loading(self) -> bool:
        return self._loading.is_running

    def start(self) -> None:
        """With the last choice, if it is still to be had."""
        last = setting("new puzzle/picture")
        self._photos[self._title] = photo_of(self._title, _poster(self._title), sharp=True)
        self.choose(last if last in TITLES and (last != OWN or self._has_file) else self._title)

    def stop(self) -> None:
        self._loading.cancel()

    def remember(self) -> None:
        remember("new puzzle/picture", self._title)
        remember("new puzzle/photo", self._path)

    def choose(self, title: str) -> None:
        if title == NONE or title in self._photos:
            self._use(title)
        elif title == OWN and self._has_file:
            self.use_file(Path(self._path))
        elif title == CURRENT:
            self._load(title, partial(photo_of, "Sandpile", self._sandpile_picture(), sharp=True))
        elif title != OWN:
            self._load(title, partial(photo_of, title, _poster(title), sharp=True))

    def use_file(self, path: Path) -> None:
        self._load(OWN, partial(read_photo, path), str(path.absolute()))

    @property
    def _has_file(self) -> bool:
        return os.path.isfile(self._path)  # noqa: PTH113 - never raises

    def _browse_if_bare(self) -> None:
        if TITLES[self.list.currentRow()] == OWN != self._title and not self.is_loading:
            self._browse()

    def _browse(self) -> None:
        if path := ask_open_path(self, "Choose a Picture", [photo_filter()]):
            self.use_file(path)
        else:
            self._use(self._title)

    def _load(self, title: str, read: Callable[[], Photo], path: str = "") -> None:
        def keep(photo: Photo) -> None:
            self._photos[title], self._path = photo, path or self._path
            self._show_picture(title, photo.image)
            self._use(title)

        self._loading.start(lambda _: read(), keep)
        self._mark(title)

    def _refuse(self, error: SandsawError) -> None:
        self._use(self._title)
        self.refused.emit(str(error))

    def _use(self, title: str) -> None:
        self._loading.cancel()
        self._title = title
        self._mark(title)

    def _mark(self, title: str) -> None:
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(TITLES.index(title))
        self.changed.emit()

    def _show_picture(self, title: str, image: QImage | None) -> None:
        side = round(_SIDE * self.devicePixelRatioF())
        picture = QPixmap(side, side)
        picture.fill(colours().table)
        with QPainter(picture) as painter:
            if image is None:
                mark = QRect(side // 4, side // 4, side // 2, side // 2)
                icon(_ICONS[title], colours().muted).paint(painter, mark)
            else:
                middle = QRect(0, 0, *[min(image.width(), image.height())] * 2)
                middle.moveCenter(image.rect().center())
                painter.drawImage(0, 0, resized(image.copy(middle), picture.size()))
        self.list.set_picture(TITLES.index(title), picture)


def _poster(title: str) -> QImage:
    return QImage.fromData(files("resources").joinpath("posters", f"{title}.png").read_bytes())
