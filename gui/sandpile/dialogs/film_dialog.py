"""Film…: what to film, for how long, how large and in which format."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.algebra.harmonics import HARMONICS
from core.sandpile.engine.sources import Source
from core.sandpile.films.film import Film, cascade_board, cascade_film, harmonic_film, source_film
from core.sandpile.films.writing import FILM_KINDS, USUAL_RATE, Shooting
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.lattices import LATTICES
from core.sandpile.piles.cascade import Cascade, starter
from gui.platform.entries import keep_entries
from gui.sandpile.view.palettes import palette_box
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import MOST_TYPED, CountBox, Remark, choice_box

_SUBJECTS = {
    "The cascade on show": "cascade",
    "A growing source": "source",
    "The identity's harmonic dynamics": "harmonic",
}
_FORMULAS = str.maketrans({"2": "²", "-": " − "})


class FilmOrder(NamedTuple):
    make: Callable[[Progress], Film]
    shooting: Shooting
    suffix: str


class FilmDialog(FormDialog):
    ordered = Signal(object)

    def __init__(
        self, parent: QWidget, table: AnyBoard, cascade: Cascade | None, palette: str
    ) -> None:
        super().__init__(parent, "Export a Film", "Export…")
        self._table, self._cascade = table, cascade
        self.subject = choice_box("Subject", dict(list(_SUBJECTS.items())[cascade is None :]))
        self.grains = CountBox("Grains", 2**17, 0, MOST_TYPED)
        self.background = CountBox("Background", 0, 0, MOST_TYPED)
        self.neighbours = choice_box("Neighbours", {str(count): count for count in LATTICES})
        self.field = choice_box(
            "Field", {n.translate(_FORMULAS).replace("x3", "x³"): n for n in HARMONICS}
        )
        self.side = CountBox("Side of the square", 255, 0, MOST_TYPED)
        self.side.setSpecialValueText("The board on the table")
        self.side.setSuffix(" cells a side")
        self.kind = choice_box("Format", {label: suffix for suffix, label in FILM_KINDS.items()})
        self.seconds, self.pixels = (
            CountBox("Length", 8, 1, MOST_TYPED),
            CountBox("Size", 1080, 0, MOST_TYPED),
        )
        self.seconds.setSuffix(" seconds")
        self.pixels.setSuffix(" pixels on the longer side")
        self.palette_box, self.remark = palette_box(palette), Remark(lines=2)
        rows: dict[str, QWidget] = {
            "&Film of:": self.subject,
            "&Grains:": self.grains,
            "&Background:": self.background,
        }
        rows |= {"&Neighbours:": self.neighbours, "F&ield:": self.field, "B&oard:": self.side}
        rows |= {"Fo&rmat:": self.kind, "&Length:": self.seconds, "Si&ze:": self.pixels}
        self._form = QFormLayout()
        for label, field in (rows | {"&Palette:": self.palette_box}).items():
            self._form.addRow(label, field)
        self.fill(self._form, self.remark)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 62)
        keep_entries(self, "film", {field.accessibleName(): field for field in rows.values()})
        for choice in (self.subject, self.neighbours, self.kind):
            choice.currentIndexChanged.connect(self._refresh)
        for box in (self.grains, self.background, self.side, self.seconds, self.pixels):
            box.valueChanged.connect(self._refresh)
        self.accepted.connect(lambda: self.ordered.emit(self._order()[0]))
        self._refresh()

    def _order(self) -> tuple[FilmOrder, AnyBoard]:
        """With its board, or one of the same shape."""
        make: Callable[[Progress], Film]
        board, subject = self._table, self.subject.currentData()
        if subject == "cascade" and self._cascade is not None:
            make = partial(_film_from_start, starter(self._cascade))
            board = cascade_board(self._cascade)
        elif subject == "source":
            source = Source(self.grains.count, self.background.count, self.neighbours.currentData())
            make, board = partial(source_film, source.checked()), Board(1, 1)
        else:
            if self.side.count:
                board = Board(self.side.count, self.side.count)
            make = partial(lambda film, _: film, harmonic_film(board, self.field.currentData()))
        frames, palette = self.seconds.count * USUAL_RATE, self.palette_box.currentData()
        shooting = Shooting(frames, USUAL_RATE, self.pixels.count, None, palette)
        return FilmOrder(make, shooting, self.kind.currentData()), board

    def _refresh(self) -> None:
        fields: dict[str, tuple[QWidget, ...]] = {
            "source": (self.grains, self.background, self.neighbours),
            "harmonic": (self.field, self.side),
        }
        for subject, widgets in fields.items():
            for widget in widgets:
                self._form.setRowVisible(widget, subject == self.subject.currentData())
        try:
            order, board = self._order()
            order.shooting.check(f"film{order.suffix}", board)
        except SandsawError as error:
            self.remark.complain(error)
        else:
            self.remark.inform(f"{order.shooting.frames:,} frames, at {USUAL_RATE} a second.")
        self.accept_button.setEnabled(not self.remark.is_error)


def _film_from_start(start: Callable[[], Cascade], progress: Progress) -> Film:
    """A cascade of its own, as the one on show keeps moving."""
    return cascade_film(start(), progress)
