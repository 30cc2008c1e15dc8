"""The ways to lay a worksheet's cards: their polygons, and which edges are seams.

A card's shorter side is 1. Saved cards are listed by place, so a tiling must never change.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import ClassVar, NamedTuple

from core.puzzle.model.layout import Size

Edge = tuple[int, int]
"""A place, and which of its card's texts."""

_ROW = math.sqrt(3) / 2  # the height of a triangle
_BIG_TRIANGLES = {3: 2, 9: 3, 18: 4}  # their rows, by their pairs
_MOST_ROWS = 40
_MARGIN = 0.37  # from the cut, as a share of the letters' size


class Pose(NamedTuple):
    """A point `p` of the card lies at `centre + turn * p`."""

    centre: complex
    turn: complex = 1


class TextRoom(NamedTuple):
    """A `TextBand`, with the middle of its base, and the way from there into the card."""

    base: complex
    inwards: complex
    length: float
    depth: float
    taper: float = 0


class Tiling(NamedTuple):
    """A place has a seam with an earlier one, if it can. `links` show seams that lie apart."""

    poses: tuple[Pose, ...]
    seams: tuple[tuple[Edge, Edge], ...]
    links: tuple[tuple[complex, ...], ...] = ()


@dataclass(frozen=True)
class CardLayout:
    """`outline` runs clockwise about the card's centre, and neighbours lie `pitch` apart.

    `turning` says that cards are always turned, or never; for None the teacher chooses. Letters
    are up to `text_size` high, and keep `number_room` away from the card's number.
    """

    name: str
    outline: tuple[complex, ...]
    pitch: complex
    turning: bool | None
    text_size: float
    number_room: float
    comfortable_mm: int

    is_ordered = False  # a seam's question is on its first edge, and not on either
    number_at = 0j
    marks: ClassVar[tuple[tuple[complex, complex], ...]] = ()  # lines that are not to be cut

    def tiling(self, pairs: int, decoys: bool = False) -> Tiling:
        """With as many seams as there are pairs, or as near to that as it can."""
        raise NotImplementedError

    def seam_count(self, pairs: int) -> int:
        """That of `tiling`, which takes long to make for a long list."""
        return pairs

    def pose(self, x: int, y: int) -> Pose:
        """In rows and columns whose cards share their edges."""
        return Pose(complex(x * self.pitch.real, y * self.pitch.imag))

    def polygon(self, pose: Pose) -> list[complex]:
        return [pose.centre + pose.turn * corner for corner in self.outline]

    @cached_property
    def size(self) -> complex:
        return bounds(self.outline)[1]

    @cached_property
    def rooms(self) -> list[TextRoom]:
        """An edge owns what lies between the bisectors of its corners, so no two texts meet."""
        edges = edges_of(self.outline)
        taper, margin = math.tan(math.pi / len(edges)), _MARGIN * self.text_size
        depth = min(abs(a + b) / 2 for a, b in edges) - self.number_room - margin
        rooms = []
        for a, b in edges:
            inwards, length = 1j * (b - a) / abs(b - a), abs(b - a) - (1 + 2 * taper) * margin
            rooms.append(TextRoom((a + b) / 2 + margin * inwards, inwards, length, depth, taper))
        return rooms

    def joined(self, cells: Iterable[tuple[int, int]]) -> Tiling:
        """Cards at these columns and rows, with a seam wherever two touch."""
        poses = tuple(self.pose(*cell) for cell in cells)
        ends = defaultdict(list)
        for place, pose in enumerate(poses):
            for number, edge in enumerate(edges_of(self.polygon(pose))):
                ends[edge_key(edge)].append((place, number))
        return Tiling(poses, tuple((each[0], each[1]) for each in ends.values() if each[1:]))


class _Squares(CardLayout):
    def tiling(self, pairs: int, decoys: bool = False) -> Tiling:
        return self.grid(self.size_for(pairs))

    def seam_count(self, pairs: int) -> int:
        return self.boards[self.size_for(pairs)]

    def grid(self, size: Size) -> Tiling:
        return self.joined((x, y) for y, x in product(range(size[1]), range(size[0])))

    def size_for(self, pairs: int) -> Size:
        """The board that uses most of them."""
        return [size for size, seams in self.boards.items() if seams <= pairs][-1]

    @cached_property
    def boards(self) -> dict[Size, int]:
        """Those at most twice as wide as high, with their seams, the smallest first."""
        shapes = product(range(2, 2 * _MOST_ROWS), range(1, _MOST_ROWS))
        sizes = [(3, 1), *((x, y) for x, y in shapes if y <= x <= 2 * y)]
        return {(x, y): n for n, y, x in sorted((2 * x * y - x - y, y, x) for x, y in sizes)}


class _Triangles(CardLayout):
    def pose(self, x: int, y: int) -> Pose:
        """The first one has its tip at 0."""
        is_down = (x + y) % 2
        return Pose(complex(x / 2, (y + (2 - is_down) / 3) * _ROW), -1 if is_down else 1)

    def tiling(self, pairs: int, decoys: bool = False) -> Tiling:
        """A large triangle, or else a spiral, whose full rings are hexagons."""
        if rows := _BIG_TRIANGLES.get(pairs):
            # A row starts with its second card, which touches the row above.
            return self.joined((x, y) for y in range(rows) for x in (*range(1 - y, y + 1), -y))
        laid: dict[tuple[int, int], None] = {}
        rim = {(0, 0): 0}  # the seams that a card would add there
        while pairs:
            free = (cell for cell, seams in rim.items() if seams <= pairs)
            x, y = cell = min(free, key=lambda cell: (-rim[cell], self._along_spiral(cell)))
            laid[cell], pairs = None, pairs - rim.pop(cell)
            for other in ((x - 1, y), (x + 1, y), (x, y - 1 if (x + y) % 2 else y + 1)):
                if other not in laid:
                    rim[other] = rim.get(other, 0) + 1
        return self.joined(laid)

    def _along_spiral(self, cell: tuple[int, int]) -> tuple[int, float]:
        at = self.pose(*cell).centre
        ring = max(abs(at.imag), abs(at.real) * _ROW + abs(at.imag) / 2) / _ROW
        return math.ceil(ring), cmath.phase(at)


class _Dominoes(CardLayout):
    is_ordered = True
    number_at = 0.4j
    marks = ((-0.4j, 0.28j),)

    @cached_property
    def rooms(self) -> list[TextRoom]:
        return [TextRoom(x - 0.4j, 1j, 0.86, 0.7) for x in (-0.5, 0.5)]

    def tiling(self, pairs: int, decoys: bool = False) -> Tiling:
        """The loop is read in rows. It has no rim, so decoys are cards of their own, beneath it."""
        columns = max(1, round(math.sqrt(pairs / 2)))
        below = columns * math.ceil(pairs / columns)
        spare = range(below, below + max(1, pairs // 6) * decoys)
        centres = [
            complex(2 * (n % columns), 1.3 * (n // columns)) for n in (*range(pairs), *spare)
        ]
        seams = tuple(((n, 1), ((n + 1) % pairs, 0)) for n in range(pairs))
        links = []
        for a, b in edges_of(centres[:pairs]):
            if b.real <= a.real:
                back, gap = -1.15 if b else -1.3, a.imag * 1j + 0.65j
                turn = (a + 1, a + 1.15, gap + a.real + 1.15)
                links.append((*turn, gap + back, b + back, b - 1))
        return Tiling(tuple(map(Pose, centres)), seams, tuple(links))


def edges_of(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    return list(pairwise([*corners, corners[0]]))


def edge_key(edge: tuple[complex, complex]) -> tuple[float, float]:
    """The same for the two cards that share it."""
    return round(sum(edge).real, 3), round(sum(edge).imag, 3)


def bounds(points: Sequence[complex]) -> tuple[complex, complex]:
    """The top left corner, and the size."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def box(size: complex) -> tuple[complex, ...]:
    return -size / 2, size.conjugate() / 2, size / 2, -size.conjugate() / 2


_TRIANGLE = (-2j * _ROW / 3, 0.5 + 1j * _ROW / 3, -0.5 + 1j * _ROW / 3)

SQUARES = _Squares("squares", box(1 + 1j), 1 + 1j, None, 0.1, 0.12, 45)
TRIANGLES = _Triangles("triangles", _TRIANGLE, 0.5 + _ROW * 1j, True, 0.07, 0.075, 70)
DOMINOES = _Dominoes("dominoes", box(2 + 1j), 2 + 1j, False, 0.17, 0.2, 30)
LAYOUTS: dict[str, CardLayout] = {each.name: each for each in (SQUARES, TRIANGLES, DOMINOES)}
