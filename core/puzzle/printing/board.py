"""The finished board as a drawing, in which each seam is cut once."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of, tracked
from core.drawing import Bitmap, Item, Path, Sheet, line, rectangle
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import Cell, Curve, seam_curve
from core.puzzle.model.picture import Picture
from core.puzzle.model.sides import BOTTOM, LEFT, RIGHT, TOP, Sides, turned
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.printing.lettering import Lettering, lettering_of
from core.puzzle.printing.page import page_of, wedges

MOST_PREVIEWED_PIECES = 3600
"""Past this, a preview draws `plain_grid`."""

LARGEST_BOARD_MM = 1_000_000

_MARGIN_MM = 2


@dataclass(frozen=True, repr=False)
class SolvedSet:
    """Pieces, and the layout that solves them."""

    sides: Sequence[Sides]
    layout: Layout

    def piece_at(self, x: int, y: int) -> int:
        return self.layout.pieces[y * self.layout.width + x]

    def sides_at(self, x: int, y: int) -> Sides:
        piece = self.piece_at(x, y)
        return turned(self.sides[piece], self.layout.turns[piece])


def answer_of(document: Document, solution: Solution | None = None) -> SolvedSet | None:
    """The board that the pieces were cut from, or else the solution if there is one."""
    solution = document.known_solution or solution
    if solution is None or solution.outcome is not SolveStatus.SOLVED:
        return None
    return SolvedSet(document.pieces.sides, solution.layout)


@dataclass(frozen=True)
class Section:
    """Some columns and rows of a solved board, with the first one's corner at `corner`."""

    answer: SolvedSet
    cell: Cell
    columns: range
    rows: range
    corner: complex
    radius: float = 0

    def faces(
        self, picture: Picture | None, lettering: Lettering, progress: Progress
    ) -> Iterator[Bitmap | Path]:
        """A picture of another shape than the board keeps its proportions, and loses its rim."""
        if picture:
            board, pixels = self.cell.span(*self.answer.layout.size), complex(*picture.pixels)
            whole = pixels * max(board.real / pixels.real, board.imag / pixels.imag)
            origin = self._point(0, 0) - (whole - board) / 2
            yield Bitmap(picture.data, origin, whole, clip=self._rectangle())
        for x, y, centre in self._centres(progress) if lettering.colours else ():
            yield from wedges(self.answer.sides_at(x, y), self.cell, centre, lettering.colours)

    def cuts(self, progress: Progress) -> Iterator[Curve]:
        """Each row and each column in one go, there and back, and last the frame.

        So a cutter's head goes the shortest way, and the sheet holds the work until the end.
        """
        lines = [(y, False) for y in self.rows[1:]] + [(x, True) for x in self.columns[1:]]
        for number, (at, down) in enumerate(lines):
            progress(number / len(lines))
            yield self._line(at, down)[:: -1 if number % 2 else 1]
        top, bottom = (self._line(y, False) for y in (self.rows.start, self.rows.stop))
        left, right = (self._line(x, True) for x in (self.columns.start, self.columns.stop))
        is_straight = all(len(edge) == 4 for edge in (top, right, bottom, left))
        frame = [*top, *right[1:], *bottom[-2::-1], *left[-2:0:-1], top[0]]
        yield self._rectangle() if is_straight else frame

    def labels(
        self, lettering: Lettering, number_of: Callable[[int], int], progress: Progress
    ) -> Iterator[Label | Item]:
        for x, y, centre in self._centres(progress):
            number = number_of(self.answer.piece_at(x, y))
            yield from lettering.labels(self.answer.sides_at(x, y), self.cell, centre, number)

    def _centres(self, progress: Progress) -> Iterator[tuple[int, int, complex]]:
        count = len(self.rows) * len(self.columns)
        for y, x in tracked(product(self.rows, self.columns), progress, count):
            yield x, y, self._point(x + 0.5, y + 0.5)

    def _line(self, at: int, down: bool) -> Curve:
        """Along the left of a column or the top of a row; one segment if it is straight."""
        places = ((at, y) for y in self.rows) if down else ((x, at) for x in self.columns)
        first, *rest = seams = [self._cut(x, y, down) for x, y in places]
        if all(len(seam) == 4 for seam in seams):
            return line(first[0], seams[-1][-1] - first[0])
        return [*first, *chain.from_iterable(seam[1:] for seam in rest)]

    def _cut(self, x: int, y: int, down: bool) -> Curve:
        if x == self.answer.layout.width:
            side = self.answer.sides_at(x - 1, y)[RIGHT]
        elif y == self.answer.layout.height:
            side = self.answer.sides_at(x, y - 1)[BOTTOM]
        else:
            side = self.answer.sides_at(x, y)[LEFT if down else TOP]
        start = self._point(x, y)
        return [start + point for point in seam_curve(side, self.cell, down=down)]

    def _rectangle(self) -> Curve:
        size = self.cell.span(len(self.columns), len(self.rows))
        return rectangle(self.corner, size, self.radius)

    def _point(self, x: float, y: float) -> complex:
        return self.corner + self.cell.span(x - self.columns.start, y - self.rows.start)


@dataclass(frozen=True, repr=False)
class Cutout:
    """The finished board on one page of its own size. `cell` is a piece, in millimetres."""

    document: Document
    answer: SolvedSet
    cell: Cell
    picture: bool
    ids: bool
    radius: float = 0
    for_laser: bool = True

    pages = 1

    def __post_init__(self) -> None:
        if self.radius and self._rim_has_tabs:
            raise SandsawError("A rim with tabs has no corners to round.")
        if not 0 <= self.radius <= (most := min(self.cell.width, self.cell.height) / 2):
            most = math.floor(10 * most) / 10
            raise SandsawError(f"On pieces of this size, the corner radius is up to {most:g} mm.")
        self._lettering.check(self.cell, self._advise)

    def _advise(self, least: float) -> str:
        growth = least / min(self.cell.width, self.cell.height)
        board = growth * self.cell.span(*self.answer.layout.size)
        width, height = math.ceil(board.real - 1e-6), math.ceil(board.imag - 1e-6)
        return f"Make the board {width}×{height} mm, or leave the IDs out."

    def page(self, number: int = 0, progress: Progress = no_progress) -> Sheet:
        """With just enough margin for the tabs of a rim that is no border."""
        margin = (_MARGIN_MM + self._rim_has_tabs * self.cell.reach) * (1 + 1j)
        layout, lettering, share = self.answer.layout, self._lettering, 0.6 * self.ids
        places = range(layout.width), range(layout.height)
        whole = Section(self.answer, self.cell, *places, margin, self.radius)
        picture = self.document.picture if self.picture else None
        return page_of(
            self.document,
            self.cell.span(*layout.size) + 2 * margin,
            self.cell,
            faces=lambda: (
                whole.faces(picture, lettering, part_of(progress, 0, 0))
                if picture or self.ids
                else []
            ),
            labels=lambda: (
                whole.labels(lettering, int, part_of(progress, 0, share)) if self.ids else []
            ),
            cuts=lambda: whole.cuts(part_of(progress, share, 1)),
            on_photo=picture is not None,
            for_laser=self.for_laser,
        )

    def preview(self, progress: Progress) -> Sheet:
        """The page, or a stand-in if its tabs would be too small to see."""
        if len(self.answer.layout) <= MOST_PREVIEWED_PIECES:
            return self.page(0, progress)
        picture = self.document.picture if self.picture else None
        return plain_grid(*self.answer.layout.size, self.cell, picture.data if picture else None)

    @cached_property
    def _lettering(self) -> Lettering:
        return lettering_of(
            self.document,
            ids=self.ids,
            numbered=False,
            plate=self.picture,
            for_laser=self.for_laser,
        )

    @property
    def _rim_has_tabs(self) -> bool:
        return bool(self.cell.tabs) and not self.document.pieces.bordered


def cell_of_board(shape: Cell, layout: Layout, board: complex) -> Cell:
    """The piece that makes a board so many millimetres wide and high."""
    if not 0 < min(board.real, board.imag) <= max(board.real, board.imag) <= LARGEST_BOARD_MM:
        raise SandsawError(f"A board's sides are above 0 and up to {LARGEST_BOARD_MM:,} mm.")
    width, height = board.real / layout.width, board.imag / layout.height
    if shape.turnable and not math.isclose(width, height, rel_tol=2e-3):
        raise SandsawError(
            f"Pieces that turn are square, so a board {board.real:g} mm wide is "
            f"{width * layout.height:.5g} mm high."
        )
    return replace(shape, width=width, height=width if shape.turnable else height)


def plain_grid(width: int, height: int, cell: Cell, image: bytes | None) -> Sheet:
    """A stand-in with straight cuts, for previews of boards whose tabs are too small to see."""
    corner, size = _MARGIN_MM * (1 + 1j), cell.span(width, height)
    cuts = [line(corner + cell.span(0, y), size.real) for y in range(height + 1)]
    cuts += [line(corner + cell.span(x, 0), size.imag * 1j) for x in range(width + 1)]
    faces = [Bitmap(image, corner, size)] if image else []
    return page_of(
        None,
        size + 2 * corner,
        cell,
        faces=faces.copy,
        cuts=cuts.copy,
        on_photo=bool(image),
    )
