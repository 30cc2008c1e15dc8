"""The pages of a printed puzzle: sheets of shuffled pieces to cut out, then the answer key."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.puzzle.formats.document import Document
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import Cell, Curve, piece_outline
from core.puzzle.model.picture import Picture
from core.puzzle.model.sides import Sides, turned
from core.puzzle.printing.board import Answer, Section
from core.puzzle.printing.drawing import Drawing, Label, Patch, fitted_size, id_labels, printable
from core.puzzle.printing.paper import (
    HEADING_MM,
    MARGIN_MM,
    Sheet,
    body_of,
    orientations,
    sheet_for,
)

_SMALLEST_NUMBERED_MM = 9
_SMALLEST_PICTURED_MM = 3
_SMALLEST_WITH_IDS_MM = 22
_LONGEST_TITLE = 70


@dataclass(frozen=True)
class _Loose:
    """A piece as it lies on a sheet."""

    piece: int
    number: int
    turns: int
    sides: Sides
    centre: complex


@dataclass(frozen=True)
class _KeyPlan:
    """The key's page, its scale, and how many columns and rows of the board go on each page."""

    page: complex
    millimetres: float
    columns: int
    rows: int
    pages: int


@dataclass(frozen=True, repr=False)
class Booklet:
    """`piece_mm` is a piece's shorter side. There is a key if there is an `answer`."""

    document: Document
    answer: Answer | None
    paper: complex
    piece_mm: float
    picture: bool
    ids: bool

    def __post_init__(self) -> None:
        if self.piece_mm <= 0 or not self._slots.capacity:
            raise SandsawError("Pieces of this size and shape do not fit on the paper.")

    @property
    def sheets(self) -> int:
        return math.ceil(len(self.document.pieces) / self._slots.capacity)

    @property
    def pages(self) -> int:
        return self.sheets + (self._key_plan.pages if self.answer else 0)

    def page(self, number: int, progress: Progress = no_progress) -> Drawing:
        """The page with this number, from 0."""
        if self.answer is None or number < self.sheets:
            return self._sheet(number, progress)
        return self._key(self.answer, number - self.sheets, progress)

    @cached_property
    def _cell(self) -> Cell:
        return self.document.cell.scaled(self.piece_mm)

    @cached_property
    def _slots(self) -> Sheet:
        return sheet_for(self.paper, self._cell)

    @property
    def _picture(self) -> Picture | None:
        return self.document.picture if self.picture else None

    @cached_property
    def _shuffle(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The pieces in printed order, and their turns. The file's own may well be the answer."""
        pieces = self.document.pieces
        sample = ascii([column[:64] for column in pieces.columns])
        random = np.random.RandomState(zlib.crc32(sample.encode()))
        turns = random.randint(4 if self.document.rotate else 1, size=len(pieces))
        return random.permutation(len(pieces)), turns

    @cached_property
    def _numbers(self) -> NDArray[np.intp]:
        return np.argsort(self._shuffle[0]) + 1

    def _sheet(self, sheet: int, progress: Progress) -> Drawing:
        def loose(third: int) -> Iterator[_Loose]:
            return self._loose_pieces(sheet, part_of(progress, third / 3, (third + 1) / 3))

        picture = self._picture
        rule = "may be turned" if self.document.rotate else "stay this way up"
        caption = f"Sheet {sheet + 1:,} of {self.sheets:,}. Cut out the pieces; they {rule}."
        return Drawing(
            self._slots.page,
            self._cell,
            (self._patch(picture.layout, piece) for piece in loose(0)) if picture else [],
            map(self._outline, loose(1)),
            chain(self._heading(self._slots.page, caption), self._piece_labels(loose(2))),
        )

    def _loose_pieces(self, sheet: int, progress: Progress) -> Iterator[_Loose]:
        first = sheet * self._slots.capacity
        order, turns = (part[first : first + self._slots.capacity] for part in self._shuffle)
        for slot, (piece, turn) in enumerate(zip(order.tolist(), turns.tolist(), strict=True)):
            progress(slot / len(order))
            sides = turned(self.document.pieces.sides[piece], turn)
            yield _Loose(piece, first + slot + 1, turn, sides, self._slots.centre(slot))

    def _outline(self, loose: _Loose) -> Curve:
        corner = loose.centre - self._cell.span(0.5, 0.5)
        return [corner + point for point in piece_outline(loose.sides, self._cell)]

    def _patch(self, layout: Layout, loose: _Loose) -> Patch:
        x, y = layout.xy(layout.places[loose.piece])
        turns = (loose.turns - layout.turns[loose.piece]) % 4
        origin = loose.centre - 1j**turns * self._cell.span(x + 0.5, y + 0.5)
        whole = self._cell.span(*layout.size)
        return Patch(self._outline(loose), origin, whole, turns)

    def _piece_labels(self, pieces: Iterator[_Loose]) -> Iterator[Label]:
        for loose in pieces:
            if self.ids:
                yield from id_labels(loose.sides, self._cell, loose.centre, plate=self.picture)
            if self.answer and not self._picture:
                yield _number_label(loose.number, loose.centre, self.piece_mm, crowded=self.ids)

    @cached_property
    def _key_plan(self) -> _KeyPlan:
        assert self.answer is not None
        smallest = _SMALLEST_PICTURED_MM if self._picture else _SMALLEST_NUMBERED_MM
        sizes = (min(smallest, self.piece_mm), self.piece_mm)
        pages = orientations(self.paper)
        plans = [_plan_key(self.answer.layout, self.document.cell, page, *sizes) for page in pages]
        return min(filter(None, plans), key=lambda plan: (plan.pages, -plan.millimetres))

    def _key(self, answer: Answer, number: int, progress: Progress) -> Drawing:
        plan, layout = self._key_plan, answer.layout
        down, across = divmod(number, math.ceil(layout.width / plan.columns))
        columns = range(layout.width)[across * plan.columns :][: plan.columns]
        rows = range(layout.height)[down * plan.rows :][: plan.rows]
        cell = self.document.cell.scaled(plan.millimetres)
        left = (plan.page.real - plan.columns * cell.width) / 2
        corner = complex(left, MARGIN_MM + HEADING_MM + cell.reach)
        section = Section(answer, cell, columns, rows, corner)
        caption = f"Answer key, {layout.width}×{layout.height}"
        if plan.pages > 1:
            caption += f": columns {columns.start + 1}–{columns.stop}"
            caption += f", rows {rows.start + 1}–{rows.stop}"
        labels = self._key_labels(section, part_of(progress, 0.5, 1))
        return Drawing(
            plan.page,
            cell,
            [section.patch()] if self._picture else [],
            section.cuts(part_of(progress, 0, 0.5)),
            chain(self._heading(plan.page, caption), labels),
        )

    def _key_labels(self, section: Section, progress: Progress) -> Iterator[Label]:
        size = self._key_plan.millimetres
        with_ids = self.ids and size >= _SMALLEST_WITH_IDS_MM
        if with_ids:
            yield from section.ids(part_of(progress, 0, 0.5), plate=self.picture)
        if not self._picture:
            for x, y, centre in section.centres(part_of(progress, 0.5, 1)):
                number = int(self._numbers[section.answer.piece_at(x, y)])
                yield _number_label(number, centre, size, crowded=with_ids)

    def _heading(self, page: complex, caption: str) -> list[Label]:
        title = printable(self.document.name, _LONGEST_TITLE) or "Jigsaw puzzle"
        top = complex(page.real / 2, MARGIN_MM)
        return [
            Label(title, top + 2.5j, fitted_size(title, 5, body_of(page).real)),
            Label(caption, top + 8.5j, 3.2, muted=True),
        ]


def _number_label(number: int, centre: complex, piece_mm: float, *, crowded: bool) -> Label:
    """The number by which the key names a piece. Among IDs it is marked as not being one."""
    text, size, room = (f"#{number}", 0.085, 0.22) if crowded else (str(number), 0.22, 0.5)
    return Label(text, centre, piece_mm * fitted_size(text, size, room), muted=crowded)


def _plan_key(
    layout: Layout, cell: Cell, page: complex, smallest: float, largest: float
) -> _KeyPlan | None:
    """The fewest pages on which the pieces are no smaller than `smallest`, evenly filled."""
    body, tabs = body_of(page), 2 * cell.reach
    most_columns = int((body.real / smallest - tabs) / cell.width)
    most_rows = int((body.imag / smallest - tabs) / cell.height)
    if most_columns < 1 or most_rows < 1:
        return None
    across, down = math.ceil(layout.width / most_columns), math.ceil(layout.height / most_rows)
    columns, rows = math.ceil(layout.width / across), math.ceil(layout.height / down)
    needed = cell.span(columns, rows) + tabs * (1 + 1j)
    size = min(largest, body.real / needed.real, body.imag / needed.imag)
    return _KeyPlan(page, size, columns, rows, across * down)
