"""The pages of a printed puzzle: sheets of shuffled pieces to cut out, then the answer key."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.drawing import Bitmap, Item, Path, Sheet
from core.drawing.paper import orientations
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import Cell, Curve, piece_outline
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import Sides, turned
from core.puzzle.printing.board import Section, SolvedSet
from core.puzzle.printing.lettering import Lettering, heading, lettering_of
from core.puzzle.printing.page import page_of, wedges
from core.puzzle.printing.paper import (
    HEADING_MM,
    MARGIN_MM,
    SlotSheet,
    body_of,
    largest_piece,
    paper_within,
    sheet_for,
    suggested_piece,
)

_SMALLEST_NUMBERED_MM = 9
_SMALLEST_PICTURED_MM = 3
_PAST_THE_PAPER = "That is more than the paper holds: shorten it."
_ELBOW_ROOM = 1.25  # over the size at which the longest text just fits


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
    """`cell` is a piece, in millimetres. There is a key if there is an `answer`."""

    document: Document
    answer: SolvedSet | None
    paper: complex
    cell: Cell
    picture: bool
    ids: bool

    def __post_init__(self) -> None:
        if self._piece_mm <= 0 or not self._slots.capacity:
            raise SandsawError("Pieces of this size and shape do not fit on the paper.")
        largest = largest_piece(self.paper, self._shape)
        self._lettering.check(self.cell, lambda least: _PAST_THE_PAPER * (least > largest))
        heading(self.document, self._slots.page, "")  # so that a title too long is refused now

    @property
    def sheets(self) -> int:
        return math.ceil(len(self.document.pieces) / self._slots.capacity)

    @property
    def pages(self) -> int:
        return self.sheets + (self._key_plan.pages if self.answer else 0)

    def page(self, number: int, progress: Progress = no_progress) -> Sheet:
        """The page with this number, from 0."""
        if self.answer is None or number < self.sheets:
            return self._sheet(number, progress)
        return self._key(self.answer, number - self.sheets, progress)

    def within(self, room: complex) -> "Booklet":
        """Laid out for smaller pages if need be. The pieces keep their size and their numbers."""
        return replace(self, paper=paper_within(self.paper, room))

    @property
    def _piece_mm(self) -> float:
        return min(self.cell.width, self.cell.height)

    @property
    def _shape(self) -> Cell:
        return self.cell.scaled(1 / self._piece_mm)

    @cached_property
    def _lettering(self) -> Lettering:
        return self._letter(ids=self.ids)

    def _letter(self, *, ids: bool) -> Lettering:
        numbered = self.answer is not None and self._picture is None
        return Lettering(self.document, ids=ids, numbered=numbered, plate=self.picture)

    @cached_property
    def _slots(self) -> SlotSheet:
        return sheet_for(self.paper, self.cell)

    @property
    def _picture(self) -> Picture | None:
        return self.document.picture if self.picture else None

    @cached_property
    def _shuffle(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return printed_order(self.document.pieces, self.document.rotate)

    @cached_property
    def _numbers(self) -> NDArray[np.intp]:
        return np.argsort(self._shuffle[0]) + 1

    def _sheet(self, sheet: int, progress: Progress) -> Sheet:
        def loose(third: int) -> Iterator[_Loose]:
            return self._loose_pieces(sheet, part_of(progress, third / 3, (third + 1) / 3))

        rule = "may be turned" if self.document.rotate else "stay this way up"
        caption = f"Sheet {sheet + 1:,} of {self.sheets:,}. Cut out the pieces; they {rule}."
        return page_of(
            self.document,
            self._slots.page,
            self.cell,
            faces=lambda: self._faces(loose(0)),
            labels=lambda: chain(
                heading(self.document, self._slots.page, caption), self._piece_labels(loose(1))
            ),
            cuts=lambda: map(self._outline, loose(2)),
            on_photo=self._picture is not None,
        )

    def _loose_pieces(self, sheet: int, progress: Progress) -> Iterator[_Loose]:
        first = sheet * self._slots.capacity
        order, turns = (part[first : first + self._slots.capacity] for part in self._shuffle)
        for slot, (piece, turn) in enumerate(zip(order.tolist(), turns.tolist(), strict=True)):
            progress(slot / len(order))
            sides = turned(self.document.pieces.sides[piece], turn)
            yield _Loose(piece, first + slot + 1, turn, sides, self._slots.centre(slot))

    def _outline(self, loose: _Loose) -> Curve:
        corner = loose.centre - self.cell.span(0.5, 0.5)
        return [corner + point for point in piece_outline(loose.sides, self.cell)]

    def _patch(self, picture: Picture, loose: _Loose) -> Bitmap:
        layout = picture.layout
        x, y = layout.xy(layout.places[loose.piece])
        turns = (loose.turns - layout.turns[loose.piece]) % 4
        origin = loose.centre - 1j**turns * self.cell.span(x + 0.5, y + 0.5)
        whole = self.cell.span(*layout.size)
        return Bitmap(picture.data, origin, whole, 90 * turns, self._outline(loose))

    def _faces(self, pieces: Iterator[_Loose]) -> Iterator[Bitmap | Path]:
        for loose in pieces:
            if self._picture:
                yield self._patch(self._picture, loose)
            yield from wedges(loose.sides, self.cell, loose.centre, self._lettering.colours)

    def _piece_labels(self, pieces: Iterator[_Loose]) -> Iterator[Label | Item]:
        for loose in pieces:
            yield from self._lettering.labels(loose.sides, self.cell, loose.centre, loose.number)

    @cached_property
    def _key_plan(self) -> _KeyPlan:
        """A key to plain tiles has their texts, since no shape tells one from another."""
        assert self.answer is not None
        smallest = _SMALLEST_PICTURED_MM if self._picture else _SMALLEST_NUMBERED_MM
        least = self._letter(ids=self.ids and not self.cell.tabs).least_piece(self.cell)[0]
        sizes = (min(max(smallest, least), self._piece_mm), self._piece_mm)
        pages = orientations(self.paper)
        plans = [_plan_key(self.answer.layout, self._shape, page, *sizes) for page in pages]
        return min(filter(None, plans), key=lambda plan: (plan.pages, -plan.millimetres))

    def _key(self, answer: SolvedSet, number: int, progress: Progress) -> Sheet:
        plan, layout = self._key_plan, answer.layout
        down, across = divmod(number, math.ceil(layout.width / plan.columns))
        columns = range(layout.width)[across * plan.columns :][: plan.columns]
        rows = range(layout.height)[down * plan.rows :][: plan.rows]
        cell = self._shape.scaled(plan.millimetres)
        left = (plan.page.real - plan.columns * cell.width) / 2
        corner = complex(left, MARGIN_MM + HEADING_MM + cell.reach)
        section = Section(answer, cell, columns, rows, corner)
        caption = f"Answer key, {layout.width}×{layout.height}"
        if plan.pages > 1:
            caption += f": columns {columns.start + 1}–{columns.stop}"
            caption += f", rows {rows.start + 1}–{rows.stop}"
        has_room = plan.millimetres >= self._lettering.least_piece(cell)[0] - 1e-6
        lettering, picture = self._letter(ids=self.ids and has_room), self._picture
        return page_of(
            self.document,
            plan.page,
            cell,
            faces=lambda: section.faces(picture, lettering, part_of(progress, 0, 0)),
            labels=lambda: chain(
                heading(self.document, plan.page, caption),
                section.labels(lettering, self._numbers.item, part_of(progress, 0, 0.5)),
            ),
            cuts=lambda: section.cuts(part_of(progress, 0.5, 1)),
            on_photo=picture is not None,
        )


def printed_order(pieces: PieceSet, rotate: bool) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pieces as they are printed, and their turns. The file's order may well be the answer."""
    sample = ascii([column[:64] for column in pieces.columns])
    random = np.random.RandomState(zlib.crc32(sample.encode()))
    turns = random.randint(4 if rotate else 1, size=len(pieces))
    return random.permutation(len(pieces)), turns


def suggested_size(
    document: Document, shape: Cell, paper: complex, *, picture: bool, ids: bool
) -> float:
    """A piece's shorter side, at which all its texts fit with ease if the paper allows."""
    lettering = lettering_of(document, ids=ids, numbered=not picture, plate=picture)
    least, _ = lettering.least_piece(shape)
    roomy = least * (1 if shape.tabs else _ELBOW_ROOM)
    return suggested_piece(paper, shape, len(document.pieces), roomy)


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
