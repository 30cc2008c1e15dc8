"""Boards that are chosen but not yet built. Each can be checked and counted at once."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.base.progress import Progress, no_progress
from core.sandpile import pictures
from core.sandpile.boards.named import NAMED_BOARDS, TILINGS, name_and_size, named_data
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import checked_size
from core.sandpile.model.graph import Graph, graph_of

SMALL_SIDE = 64

_SMALL_GRAPH_SIZE = 40
_SHARE_INSIDE = {"rectangle": 1, "disc": math.pi / 4, "diamond": 1 / 2}


class Count(NamedTuple):
    cells: int
    is_exact: bool = True


@dataclass(frozen=True)
class GridPlan:
    width: int
    height: int
    neighbours: int = 4
    wrap: bool = False
    outline: str = "rectangle"
    mask: bytes | str | None = None  # a picture, or text
    inverted: bool = False

    def count(self) -> Count:
        checked_size(self.width, self.height)
        if self.mask is not None:  # too slow to build here
            return Count(self.width * self.height, False)
        narrow = replace(self, width=min(self.width, SMALL_SIDE))
        cells = narrow.build(no_progress).cell_count
        if narrow == self:
            return Count(cells)
        if self.outline == "rectangle":
            return Count(self.width * self.height - self.wrap)
        return Count(round(self.width * self.height * _SHARE_INSIDE[self.outline]), False)

    def miniature(self) -> "GridPlan":
        small = SMALL_SIDE if self.mask is None else 4 * SMALL_SIDE  # or letters would vanish
        shrink = max(self.width / small, self.height / small, 1)
        width, height = (
            max(round(side / shrink), min(side, 2)) for side in (self.width, self.height)
        )
        if self.wrap and height % 2 and not self.height % 2:
            height += 1  # hexagons wrap only on an even height
        return replace(self, width=width, height=height)

    def build(self, progress: Progress) -> Board:
        size = self.width, self.height
        board = Board(*size, neighbours=self.neighbours, wrap=self.wrap, outline=self.outline)
        if self.mask is None:
            return board
        return pictures.masked(board, self.mask, inverted=self.inverted)


@dataclass(frozen=True)
class NamedPlan:
    name: str
    size: int

    def count(self) -> Count:
        name_and_size(f"{self.name}:{self.size}")
        return Count(NAMED_BOARDS[self.name].cells(self.size), self.name not in TILINGS)

    def miniature(self) -> "NamedPlan":
        small = replace(self, size=min(self.size, _SMALL_GRAPH_SIZE))
        while small.count().cells > _SMALL_GRAPH_SIZE**2:
            small = replace(small, size=small.size - 1)
        return small

    def build(self, progress: Progress) -> Graph:
        data = named_data(f"{self.name}:{self.size}")
        progress(0.5)
        return graph_of(data)


@dataclass(frozen=True)
class SamePlan:
    """A board that is there already. It has no smaller kind."""

    board: AnyBoard

    def count(self) -> Count:
        return Count(self.board.cell_count)

    def miniature(self) -> "SamePlan":
        return self

    def build(self, progress: Progress) -> AnyBoard:
        return self.board


Plan = GridPlan | NamedPlan | SamePlan
