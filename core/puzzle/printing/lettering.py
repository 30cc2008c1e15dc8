"""Text on paper. None is cut short or set under 8 points: a piece that is too small is refused."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, tracked
from core.drawing import MM_PER_INCH, Group, Item
from core.puzzle.cards.faces import Faces, faces_of
from core.puzzle.cards.layouts import box
from core.puzzle.cards.worksheet import Worksheet
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import (
    MOST_LETTERS,
    SMALLEST_POINTS,
    Label,
    Setting,
    ems,
    growth_needed,
    side_labels,
    side_text,
    socket_depth,
    wrapped,
)
from core.puzzle.model.outlines import Cell
from core.puzzle.model.sides import Side, Sides, label
from core.puzzle.model.tiles import is_dark, side_colours
from core.puzzle.model.wording import show_value
from core.puzzle.printing.paper import MARGIN_MM, body_of
from core.text.lines import quoted, visible

SMALLEST_MM = SMALLEST_POINTS * MM_PER_INCH / 72

_ID_SIZES = (0.11, 0.08)  # of the shorter side: on a plain tile, and behind a socket
_NUMBER_SIZE, _NUMBER_ROOM = 0.22, 0.5
_TITLE_MM, _CAPTION_MM = 5, 3.2
_NUMBERS_NEED = "The numbers for the key need"
_LONGEST_NAME = 100
_MOST_TRIED = 500  # of the longest IDs, before any page is drawn


class Lettering:
    """The IDs of a set, and if it is `numbered`, the numbers by which its key names the pieces."""

    def __init__(self, document: Document, *, ids: bool, numbered: bool, plate: bool) -> None:
        self.ids, self._numbered, self._plate = ids, numbered, plate
        self._pieces = pieces = document.pieces
        self.colours = {} if document.picture else side_colours(pieces)
        self._number_ems = ems("0" * len(str(len(pieces)))) + ems("#") * ids

    def least_piece(self, cell: Cell) -> tuple[float, str]:
        """The shorter side, in whole millimetres, from which all fits; and what needs that."""
        cell = cell.scaled(1 / min(cell.width, cell.height))
        size = self._number_ems * SMALLEST_MM / _NUMBER_ROOM if self._numbered else 1
        hardest = _NUMBERS_NEED
        for side, number in self._longest if self.ids else ():
            setting = self._setting(cell.scaled(size))
            if (growth := growth_needed(self._text(side, cell), number, setting)) > 1:
                size, hardest = size * growth, f"{show_value(side)} needs"
            if math.isinf(size):
                return size, hardest
        return math.ceil(size), hardest

    def check(self, cell: Cell, advise: Callable[[float], str]) -> None:
        """`advise` says what else to do about pieces that must be so large."""
        least, hardest = self.least_piece(cell)
        if (self.ids or self._numbered) and min(cell.width, cell.height) < least:
            advice = advise(least) if math.isfinite(least) else ""
            raise SandsawError(f"{too_small(hardest, least)} {advice}".rstrip())

    def labels(
        self, sides: Sides, cell: Cell, centre: complex, number: int = 0
    ) -> Iterator[Label | Item]:
        """Each ID beside its side, and the piece's number, which is marked as not being one."""
        setting = self._setting(cell)
        for way, side in enumerate(sides if self.ids else ()):
            if side is None:
                continue
            text, light = self._text(side, cell), is_dark(self.colours.get(side, (255, 255, 255)))
            if not (lines := side_labels(text, way, socket_depth(side, way, cell), setting)):
                least = min(cell.width, cell.height) * growth_needed(text, way, setting)
                raise too_small(f"{show_value(side)} needs", least)
            for each in lines:
                yield replace(each, centre=centre + each.centre, plate=self._plate, light=light)
        if self._numbered and self.ids:
            yield Label(f"#{number}", centre, SMALLEST_MM, muted=True, plate=bool(self.colours))
        elif self._numbered:
            share = min(_NUMBER_SIZE, _NUMBER_ROOM / self._number_ems)
            size = max(min(cell.width, cell.height) * share, SMALLEST_MM)
            yield Label(str(number), centre, size, plate=bool(self.colours))

    @cached_property
    def _longest(self) -> list[tuple[Side, int]]:
        """IDs with the number of their side."""
        ends = chain.from_iterable(
            ((side, number) for side in dict.fromkeys(column) if side is not None)
            for number, column in enumerate(self._pieces.columns)
        )
        return heapq.nlargest(_MOST_TRIED, ends, key=lambda end: len(str(end[0])))

    def _setting(self, cell: Cell) -> Setting:
        largest = min(cell.width, cell.height) * _ID_SIZES[bool(cell.tabs)]
        middle = (self._number_ems / 2 + 0.15) * SMALLEST_MM * self._numbered
        return Setting(cell, SMALLEST_MM, largest, middle, any_way_up=cell.turnable)

    def _text(self, side: Side, cell: Cell) -> str:
        text = side_text(self._pieces, side)
        is_ambiguous = cell.turnable and set(text) <= set("0689") and bool(set(text) & set("69"))
        return text + "." * is_ambiguous  # as on dice, since the matching side reads it upside down


class CardLettering(Lettering):
    """The faces of a worksheet's squares, on a board that may have been stretched."""

    def __init__(self, document: Document, sheet: Worksheet, *, for_laser: bool) -> None:
        super().__init__(document, ids=True, numbered=False, plate=False)
        self._sheet, self._faces = sheet, faces_of(sheet, for_laser)

    def least_piece(self, cell: Cell) -> tuple[float, str]:
        return least_card(self._sheet, self._on(cell))

    def labels(self, sides: Sides, cell: Cell, centre: complex, number: int = 0) -> Iterator[Item]:
        items = self._on(cell).items([label(side) for side in sides])
        yield Group([*items], origin=centre, factor=min(cell.width, cell.height))

    def _on(self, cell: Cell) -> Faces:
        outline = box(cell.span(1, 1) / min(cell.width, cell.height))
        return replace(self._faces, layout=replace(self._sheet.layout, outline=outline))


def lettering_of(
    document: Document, *, ids: bool, numbered: bool, plate: bool, for_laser: bool = False
) -> Lettering:
    if ids and document.worksheet:
        return CardLettering(document, document.worksheet, for_laser=for_laser)
    return Lettering(document, ids=ids, numbered=numbered, plate=plate)


def least_card(
    sheet: Worksheet, faces: Faces, progress: Progress = no_progress
) -> tuple[float, str]:
    """The shorter side, in whole millimetres, from which all fits; and what needs that."""
    size, text = faces.smallest(tracked(sheet.cards, progress, len(sheet.cards)))
    number = 2 * sheet.layout.number_room / ems(f"#{len(sheet.cards)}")
    hardest = f"{quoted(text)} needs" if size < number else _NUMBERS_NEED
    return math.ceil(SMALLEST_MM / min(size, number)), hardest


def heading(document: Document, page: complex, caption: str) -> list[Label]:
    top, room = complex(page.real / 2, MARGIN_MM), body_of(page).real
    size = min(max((room + MARGIN_MM) / ems(caption or " "), SMALLEST_MM), _CAPTION_MM)
    return [*_title(document, top + 3j, room), Label(caption, top + 9j, size, muted=True)]


def _title(document: Document, centre: complex, room: float) -> list[Label]:
    """On one line or two. Only a file's name is shortened, since nobody chose it for this."""
    name = document.name
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME // 2]}…{name[-_LONGEST_NAME // 2 :]}"
    title = visible(document.title or name) or "Jigsaw puzzle"
    if (size := min(_TITLE_MM, room / ems(title))) >= SMALLEST_MM:
        return [Label(title, centre, size)]
    if not (lines := wrapped(title, [room / SMALLEST_MM] * 2)):
        raise SandsawError(f"The title {show_value(title)} does not fit on two lines. Shorten it.")
    shifts = (-0.58j * SMALLEST_MM, 0.58j * SMALLEST_MM)
    return [
        Label(text, centre + shift, SMALLEST_MM) for text, shift in zip(lines, shifts, strict=True)
    ]


def too_small(what_needs: str, least: float) -> SandsawError:
    if math.isinf(least):
        limit = f"{MOST_LETTERS:,} characters"
        return SandsawError(f"{what_needs} more room than any piece has: the limit is {limit}.")
    size = f"{math.ceil(least):,} mm or more"
    return SandsawError(f"{what_needs} pieces of {size}, to be set at {SMALLEST_POINTS} pt.")
