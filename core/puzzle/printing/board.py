"""The finished board as a drawing, in which each seam is cut once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

from core.base.progress import Progress, no_progress, part_of, tracked
from core.puzzle.formats.document import Document
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import Cell, Curve, seam_curve
from core.puzzle.model.sides import BOTTOM, LEFT, RIGHT, TOP, Sides, turned
from core.puzzle.model.solution import Outcome, Solution
from core.puzzle.printing.drawing import Drawing, Label, Patch, id_labels, line, rectangle

MOST_PREVIEWED_PIECES = 3600
"""Past this, a preview draws `plain_grid`."""

_MARGIN_MM = 2


@dataclass(frozen=True, repr=False)
class Answer:
    """Pieces, and the layout that solves them."""

    sides: Sequence[Sides]
    layout: Layout

    def piece_at(self, x: int, y: int) -> int:
        return self.layout.pieces[y * self.layout.width + x]

    def sides_at(self, x: int, y: int) -> Sides:
        piece = self.piece_at(x, y)
        return turned(self.sides[piece], self.layout.turns[piece])


def answer_of(document: Document, solution: Solution | None = None) -> Answer | None:
    """The board that the pieces were cut from, or else the solution if there is one."""
    solution = document.known_solution or solution
    if solution is None or solution.outcome is not Outcome.SOLVED:
        return None
    return Answer(document.pieces.sides, solution.layout)


@dataclass(frozen=True)
class Section:
    """Some columns and rows of a solved board, with the first one's corner at `corner`."""

    answer: Answer
    cell: Cell
    columns: range
    rows: range
    corner: complex

    def patch(self) -> Patch:
        shown = rectangle(self.corner, self.cell.span(len(self.columns), len(self.rows)))
        whole = self.cell.span(*self.answer.layout.size)
        return Patch(shown, self._point(0, 0), whole)

    def cuts(self, progress: Progress) -> Iterator[Curve]:
        """The seams line by line, which is the shortest way for a cutter's head."""
        columns, rows = self.columns, self.rows
        across = ((x, y, False) for y in range(rows.start, rows.stop + 1) for x in columns)
        down = ((x, y, True) for x in range(columns.start, columns.stop + 1) for y in rows)
        for seam in tracked(chain(across, down), progress, 2 * len(columns) * len(rows)):
            yield self._cut(*seam)

    def centres(self, progress: Progress) -> Iterator[tuple[int, int, complex]]:
        """Each place's column, row and centre."""
        count = len(self.rows) * len(self.columns)
        for y, x in tracked(product(self.rows, self.columns), progress, count):
            yield x, y, self._point(x + 0.5, y + 0.5)

    def ids(self, progress: Progress, *, plate: bool) -> Iterator[Label]:
        for x, y, centre in self.centres(progress):
            yield from id_labels(self.answer.sides_at(x, y), self.cell, centre, plate=plate)

    def _cut(self, x: int, y: int, down: bool) -> Curve:
        if x == self.answer.layout.width:
            side = self.answer.sides_at(x - 1, y)[RIGHT]
        elif y == self.answer.layout.height:
            side = self.answer.sides_at(x, y - 1)[BOTTOM]
        else:
            side = self.answer.sides_at(x, y)[LEFT if down else TOP]
        start = self._point(x, y)
        return [start + point for point in seam_curve(side, self.cell, down=down)]

    def _point(self, x: float, y: float) -> complex:
        return self.corner + self.cell.span(x - self.columns.start, y - self.rows.start)


def board_drawing(
    answer: Answer, cell: Cell, *, picture: bool, ids: bool, progress: Progress = no_progress
) -> Drawing:
    """The whole board, with just enough margin for the tabs of a rim that is no border."""
    has_border = answer.sides_at(0, 0)[TOP] is None
    margin = (_MARGIN_MM + (0 if has_border else cell.reach)) * (1 + 1j)
    whole = Section(answer, cell, range(answer.layout.width), range(answer.layout.height), margin)
    cut_share = 0.4 if ids else 1
    return Drawing(
        cell.span(*answer.layout.size) + 2 * margin,
        cell,
        [whole.patch()] if picture else [],
        whole.cuts(part_of(progress, 0, cut_share)),
        whole.ids(part_of(progress, cut_share, 1), plate=picture) if ids else [],
    )


def plain_grid(width: int, height: int, cell: Cell, *, picture: bool) -> Drawing:
    """A stand-in with straight cuts, for previews of boards whose tabs are too small to see."""
    corner, size = _MARGIN_MM * (1 + 1j), cell.span(width, height)
    across = (line(corner + cell.span(0, y), size.real) for y in range(height + 1))
    down = (line(corner + cell.span(x, 0), size.imag * 1j) for x in range(width + 1))
    patches = [Patch(rectangle(corner, size), corner, size)] if picture else []
    return Drawing(size + 2 * corner, cell, patches, chain(across, down), [])
