"""The films among the choices of Export. They start from what is on the table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.algebra import HARMONICS, checked_for_harmonics
from core.sandpile.engine import Source
from core.sandpile.films import (
    ASPECTS,
    FILM_KINDS,
    USUAL_RATE,
    Film,
    Shooting,
    cascade_film,
    harmonic_film,
    source_film,
    source_like,
    write_film,
)
from core.sandpile.model import LATTICES, AnyBoard, Board
from core.sandpile.pictures import on_white
from core.sandpile.piles import Cascade, Sand
from gui.platform.entries import keep_entries
from gui.shell.dialogs import Exportable, ExportDialog, Output
from gui.widgets.fields import MOST_TYPED, CountBox, choice_box
from gui.widgets.images import fitted, to_image

_FORMULAS = str.maketrans({"2": "²", "-": " − "})
_SHORTER_SIDE = 1080  # pixels


class FilmFields:
    """`subjects` has the film that suits the table first."""

    def __init__(
        self,
        dialog: ExportDialog,
        pile: Sand,
        start: Callable[[], Cascade] | None,
        cells: QComboBox,
        palette: QComboBox,
    ) -> None:
        self._table, self._cells, self._palette = pile.board, cells, palette
        source, is_source = source_like(pile)
        self.grains = CountBox("Grains", source.grains, 0, MOST_TYPED)
        self.background = CountBox("Background", source.background, 0, MOST_TYPED)
        self.neighbours = choice_box("Neighbours", {str(count): count for count in LATTICES})
        self.neighbours.setCurrentText(str(source.neighbours))
        self.field = choice_box(
            "Field", {n.translate(_FORMULAS).replace("x3", "x³"): n for n in HARMONICS}
        )
        self.side = _box("Side of the square", 255, " cells a side", "The board on the table")
        self.seconds = _box("Length", 0, " seconds", "To suit the film")
        self.aspect = choice_box(
            "Shape", {"That of the board": None} | {each: each for each in ASPECTS}
        )
        self.pixels = _box("Size", _SHORTER_SIDE, " pixels on the longer side")
        keep_entries(
            dialog, "film", {"seconds": self.seconds, "shape": self.aspect, "pixels": self.pixels}
        )
        self.aspect.activated.connect(self._take_aspect)
        rows = {
            "&Grains:": self.grains,
            "&Background:": self.background,
            "&Neighbours:": self.neighbours,
        }
        rows |= {"F&ield:": self.field, "B&oard:": self.side, "&Length:": self.seconds}
        for caption, field in (rows | {"S&hape:": self.aspect, "Si&ze:": self.pixels}).items():
            dialog.add_field(caption, field)
        growing = self._film(
            "a growing source", self._source, self.grains, self.background, self.neighbours
        )
        harmonic = self._film(
            "the identity's harmonic dynamics", self._harmonic, self.field, self.side
        )
        self.subjects = [growing, harmonic]
        with suppress(SandsawError):
            checked_for_harmonics(pile.board)
            self.side.setValue(0)
            self.subjects = self.subjects if is_source else [harmonic, growing]
        if start is not None:
            cascade = self._film("the cascade", partial(self._cascade, start), cells)
            self.subjects.insert(int(is_source), cascade)

    def _film(self, title: str, output: Callable[[str], Output], *fields: QWidget) -> Exportable:
        fields += self._palette, self.seconds, self.aspect, self.pixels
        return Exportable(f"A film of {title}", FILM_KINDS, output, lambda _: fields, "-film")

    def _cascade(self, start: Callable[[], Cascade], kind: str) -> Output:
        """A cascade of its own, as the one on show keeps moving."""
        shooting, sand = self._shooting()._replace(cells=self._cells.currentData()), start().sand
        size = shooting.check(f"film{kind}", sand.board, sand.rule).size
        summary = "The film will be {:,} × {:,} pixels. ".format(*size)
        return self._output(lambda progress: cascade_film(start(), progress), shooting, summary)

    def _source(self, kind: str) -> Output:
        source = Source(self.grains.count, self.background.count, self.neighbours.currentData())
        return self._plain(partial(source_film, source.checked()), Board(1, 1), kind)

    def _harmonic(self, kind: str) -> Output:
        board = Board(self.side.count, self.side.count) if self.side.count else self._table
        film = harmonic_film(board, self.field.currentData())
        return self._plain(lambda _: film, board, kind)

    def _plain(self, make: Callable[[Progress], Film], board: AnyBoard, kind: str) -> Output:
        (shooting := self._shooting()).check(f"film{kind}", board)
        return self._output(make, shooting, "")

    def _shooting(self) -> Shooting:
        frames, palette = self.seconds.count * USUAL_RATE or None, self._palette.currentData()
        rate, aspect = frames and USUAL_RATE, self.aspect.currentData()
        return Shooting(frames, rate, self.pixels.count, None, palette, aspect=aspect)

    @staticmethod
    def _output(make: Callable[[Progress], Film], shooting: Shooting, summary: str) -> Output:
        def write(path: Path, progress: Progress, replace: bool = False) -> tuple[str, ...]:
            film = make(part_of(progress, 0, 0))
            return write_film(film, path, shooting._replace(replace=replace), progress)

        def draw(room: QSize, progress: Progress) -> QImage:
            camera = shooting.camera(film := make(progress), "film.mp4", progress)
            (counts,) = islice(film.frames(3, progress), 1, 2)
            return fitted(to_image(np.asarray(on_white(camera.smooth(counts)))), room)

        return Output(write, draw, f"{summary}The preview is a frame from the middle.")

    def _take_aspect(self) -> None:
        shape = ASPECTS.get(self.aspect.currentData(), 1 + 1j)
        self.pixels.setValue(_SHORTER_SIDE * max(shape.real / shape.imag, shape.imag / shape.real))


def _box(name: str, value: int, unit: str, for_nought: str = "") -> CountBox:
    box = CountBox(name, value, 0, MOST_TYPED)
    box.setSuffix(unit)
    box.setSpecialValueText(for_nought)
    return box
