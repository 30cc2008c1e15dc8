"""Export of a pile: its pictures, its numbers, its cascade and its films."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QWidget

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.progress import Progress, no_progress
from core.drawing import MM_PER_INCH, PAPERS, tikz_text
from core.sandpile.films import describe_old_frames, old_frames
from core.sandpile.formats import (
    ODOMETER_KINDS,
    PICTURE_KINDS,
    odometer_picture,
    pile_extensions,
    write_any_pile,
    write_odometer,
    write_picture,
)
from core.sandpile.model import Counts
from core.sandpile.pictures import (
    CELL_STYLES,
    MAX_DPI,
    MAX_PICTURE_SIDE,
    USUAL_DPI,
    USUAL_MARGIN_MM,
    BoardPicture,
    CellStyle,
    Format,
    Page,
    StepsPicture,
    picture_of,
)
from core.sandpile.piles import Cascade, Outcome, Sand, starter
from core.sandpile.workspace import PileSession, is_small, steps_of
from core.session.keeping import Saver
from gui.platform.entries import keep_entries
from gui.sandpile.dialogs.film_fields import FilmFields
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.palettes import palette_box
from gui.shell.dialogs import Exportable, ExportDialog, Output, Write
from gui.widgets.dialog import ask
from gui.widgets.fields import CountBox, choice_box
from gui.widgets.sheets import sheet_picture

_USUAL_SIDE = 2048  # pixels


class PileExportDialog(ExportDialog):
    """It starts with what `grid` shows: its style and palette, and an odometer or a paused step."""

    def __init__(self, grid: Grid, session: PileSession, saver: Saver, is_paused: bool) -> None:
        super().__init__(grid, session.runner, saver)
        self._style: CellStyle = "colour"
        with suppress(SandsawError):  # a board that is zoomed in on may be too large for faces
            if grid.shows_faces:
                self._style = picture_of(
                    grid.scene.board, grid.scene.rule, cells=grid.cell_style
                ).style
        self._typed: set[QWidget] = set()  # the fields that no longer follow the subject
        pile, timeline = session.game or session.pile, session.timeline
        self._make_fields(grid.look.palette, pile.board.noun)
        noun = pile.rule.pile_noun
        timeline = timeline if timeline and timeline.kind != "film" else None
        formats = pile_extensions(pile.board)
        data = {
            kind: formats[kind] for kind in formats if kind not in (*PICTURE_KINDS, ".sandpile")
        }
        subjects = [first := self._of_sand(f"A picture of the {noun}", pile, PICTURE_KINDS)]
        start, self._steps = starter(timeline.cascade) if timeline else None, None
        if timeline and start:
            if is_paused and timeline.kind != "burning":
                title, sand = f"A picture of step {timeline.step:,}", timeline.cascade.sand
                subjects.append(
                    first := self._of_sand(title, sand, PICTURE_KINDS, f"-step-{timeline.step}")
                )
            if is_small(timeline.cascade.board):
                self._steps = self._of_steps(start)
                subjects.append(self._steps)
            subjects.append(self._of_odometer(start, timeline.outcome))
            first = first if grid.scene.odometer is None else subjects[-1]
        self.films = FilmFields(self, pile, start, self.cells, self.palette_box)
        subjects.append(self._of_sand(f"The {noun}'s numbers", pile, data))
        subjects += self.films.subjects * pile.rule.topples
        self.offer(subjects, first)

    def suggest(self) -> None:
        if self.cells not in self._typed:
            with QSignalBlocker(self.cells):
                style = "numbers" if self.chosen is self._steps else self._style
                self.cells.setCurrentIndex(CELL_STYLES.index(style))

    def confirmed(self, path: Path, write: Write) -> Write | None:
        if self.chosen not in self.films.subjects or path.suffix.lower() != ".png":
            return write
        question, old = "Replace the earlier film?", old_frames(path)
        if old and not ask(self, question, describe_old_frames(old), risky="&Replace"):
            return None
        return partial(write, replace=bool(old))  # type: ignore[call-arg]

    def _make_fields(self, palette: str, noun: str) -> None:
        self.cells = choice_box("Show cells as", {style.title(): style for style in CELL_STYLES})
        self.palette_box = palette_box(palette)
        self.paper = choice_box("Paper", {"None": None} | {name: name for name in PAPERS})
        self.scale_box = CountBox("Scale", 1, 1, MAX_PICTURE_SIDE)
        self.scale_box.setSuffix(
            " pixels " + ("between vertices" if noun == "vertex" else f"a {noun}")
        )
        self.margin = CountBox("Margin", USUAL_MARGIN_MM, 0, 1000)
        self.dpi = CountBox("Resolution", USUAL_DPI, 1, MAX_DPI)
        self.margin.setSuffix(" mm")
        self.dpi.setSuffix(" dpi or more")
        self.embed = QCheckBox("&Include every name and edge")
        self.embed.setToolTip("Then Sandsaw can open the picture as a pile")
        keep_entries(self, "picture", {"margin": self.margin, "dpi": self.dpi})
        self.cells.currentIndexChanged.connect(lambda: self._typed.add(self.cells))
        self.scale_box.valueChanged.connect(lambda: self._typed.add(self.scale_box))
        rows: dict[str, QWidget] = {
            "&Cells:": self.cells,
            "&Palette:": self.palette_box,
            "P&aper:": self.paper,
        }
        rows |= {"Sca&le:": self.scale_box, "&Margin:": self.margin, "&Resolution:": self.dpi}
        for caption, field in (rows | {"": self.embed}).items():
            self.add_field(caption, field)

    def _picture_fields(self, kind: str) -> list[QWidget]:
        if kind not in PICTURE_KINDS:
            return []
        if self.paper.currentData():
            sizes = [self.margin, self.dpi][: 1 + (kind == ".png")]
        else:
            sizes = [self.scale_box] * (kind in (".png", ".svg"))
        return [self.cells, self.palette_box, self.paper, *sizes]

    def _size(self, picture: BoardPicture, kind: str) -> Format:
        if self.scale_box not in self._typed:
            with QSignalBlocker(self.scale_box):
                self.scale_box.setValue(
                    min(picture.default_scale(_USUAL_SIDE), picture.largest_scale)
                )
        if paper := self.paper.currentData():
            return Format(
                None, paper, self.margin.count, self.dpi.count if kind == ".png" else None
            )
        return Format(self.scale_box.count if kind in (".png", ".svg") else None)

    def _look(self) -> tuple[str, CellStyle]:
        return self.palette_box.currentData(), self.cells.currentData()

    def _of_sand(
        self, title: str, sand: Sand, formats: dict[str, str], ending: str = ""
    ) -> Exportable:
        def output(kind: str) -> Output:
            if kind not in PICTURE_KINDS:
                return Output(
                    lambda path, tell: write_any_pile(sand, path, progress=tell),
                    values=sand.board.size,
                )
            picture = picture_of(sand.board, sand.rule, *(look := self._look()))
            size = self._size(picture, kind)
            can_embed = kind == ".png" and not picture.shown_board(size.page(picture, kind).scale)
            self.show_field(self.embed, can_embed)
            embed = can_embed and self.embed.isChecked()

            def write(path: Path, progress: Progress) -> tuple[str, ...]:
                return write_any_pile(sand, path, size, *look, embed=embed, progress=progress)

            return _pictured(write, picture, sand.raw_heights, size, kind)

        return Exportable(title, formats, output, self._picture_fields, ending)

    def _of_steps(self, start: Callable[[], Cascade]) -> Exportable:
        listed = cache(lambda: steps_of(start(), no_progress))

        def write_text(path: Path, progress: Progress) -> None:
            with atomic_write(path) as stream:
                stream.write(f"{listed().text()}\n".encode())

        def output(kind: str) -> Output:
            counts = np.array(listed().heights)
            if kind not in PICTURE_KINDS:
                return Output(write_text)
            picture = StepsPicture(
                picture_of(listed().board, start().sand.rule, *self._look()), len(counts)
            )
            size = self._size(picture, kind)
            return _pictured(
                lambda path, tell: write_picture(picture, counts, path, size, tell),
                picture,
                counts,
                size,
                kind,
            )

        formats = PICTURE_KINDS | {".txt": "Text"}
        return Exportable(
            "The steps of the cascade", formats, output, self._picture_fields, "-steps"
        )

    def _of_odometer(self, start: Callable[[], Cascade], known: Outcome | None) -> Exportable:
        """The topplings may be yet to count, so the jobs ask for them."""
        board = start().board

        def counts(progress: Progress) -> Counts:
            return (known or start().outcome(progress=progress)).odometer

        def output(kind: str) -> Output:
            look, size = self._look(), Format()

            def write(path: Path, progress: Progress) -> tuple[str, ...]:
                return write_odometer(counts(progress), board, path, size, *look, progress)

            def draw(room: QSize, progress: Progress) -> QImage:
                picture = odometer_picture(odometer := counts(progress), board, *look)
                return _draw(size.page(picture, kind), odometer, kind, room, progress)

            if kind not in PICTURE_KINDS:
                return Output(write, values=board.size)
            size = self._size(blank := odometer_picture(np.zeros(0, int), board, *look), kind)
            return Output(write, draw, _summary(size.page(blank, kind), kind))

        return Exportable(
            "The odometer of the cascade", ODOMETER_KINDS, output, self._picture_fields, "-odometer"
        )


def _pictured(
    write: Write, picture: BoardPicture, counts: Counts, size: Format, kind: str
) -> Output:
    page = size.page(picture, kind)
    return Output(write, partial(_draw, page, counts, kind), _summary(page, kind))


def _draw(page: Page, counts: Counts, kind: str, room: QSize, progress: Progress) -> QImage:
    sheet = page.sheet(counts, progress)
    if kind == ".tex":
        tikz_text(sheet)  # so that one too large is refused now
    return sheet_picture(sheet, room, progress)


def _summary(page: Page, kind: str) -> str:
    paper, pixels = page.size * page.millimetres, "{:,} × {:,} pixels".format(*page.pixels)
    if not paper:
        return f"The picture will be {pixels}."
    dpi = f", and {pixels} at {page.pixels[0] / paper.real * MM_PER_INCH:,.0f} dpi" * (
        kind == ".png"
    )
    return f"The picture will be {paper.real:,.0f} × {paper.imag:,.0f} mm{dpi}."
