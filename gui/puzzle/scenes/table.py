"""A game as scenes: its table, and each of its holders. The frame is centred on 0."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from core.puzzle.play import TABLE, Game, has_slots
from gui.puzzle.scenes.arranging import board_grid
from gui.puzzle.scenes.look import PieceLook
from gui.puzzle.scenes.paths import centred_path, placing
from gui.puzzle.scenes.scene import Indexes, Poses, PuzzleScene, grown


@dataclass(frozen=True, eq=False, kw_only=True)
class TableScene(PuzzleScene):
    """Pieces that are hidden, or lie in another holder, have NaN for their centre."""

    game: Game
    holder: int

    is_table = True

    @cached_property
    def poses(self) -> Poses:
        game, cell = self.game, self.look.cell
        centres = game.at + (1 + 1j - complex(*game.size)) / 2
        centres[~game.lying_in(self.holder)] = complex(np.nan, np.nan)
        x, y = centres.real * cell.width, centres.imag * cell.height
        return Poses(np.arange(len(x)), x.astype(np.float32), y.astype(np.float32), self.turns)

    @cached_property
    def levels(self) -> NDArray[np.float64]:
        """Smaller groups lie on larger ones, so none gets lost; else the last moved is on top."""
        game = self.game
        latest = np.zeros(len(game.at))
        np.maximum.at(latest, game.groups, game.moved_in)
        sizes = np.bincount(game.groups) + len(game.at) * np.bincount(game.groups, game.on_frame)
        return np.asarray(latest[game.groups] / (latest[game.groups] + 1e3) - sizes[game.groups])

    @cached_property
    def stacked(self) -> Poses:
        order = np.lexsort((self.game.groups, self.levels))
        return self.poses.only(order[self.game.lying_in(self.holder)[order]])

    @cached_property
    def shows_slots(self) -> bool:
        return self.has_slots and not self.game.finished

    @property
    def has_slots(self) -> bool:
        return has_slots(self.game, pictured=self.look.pictured)

    @cached_property
    def extent(self) -> QRectF:
        """Around the centres of the pieces, and those of the frame's places."""
        cell, poses = self.look.cell, self.stacked
        x, y = poses.x.tolist(), poses.y.tolist()
        if self.board is not None:
            across, down = (self.board.rect.width() - cell.width) / 2, self.board.rect.bottom()
            x, y = [*x, -across, across], [*y, cell.height / 2 - down, down - cell.height / 2]
        x, y = x or [0], y or [0]
        return QRectF(QPointF(min(x), min(y)), QPointF(max(x), max(y)))

    @cached_property
    def world(self) -> QRectF:
        across, down = self.look.cell.width / 2, self.look.cell.height / 2
        return grown(self.extent.adjusted(-across, -down, across, down), self.look.cell.reach)

    def layers(self, poses: Poses) -> list[Poses]:
        starts = np.flatnonzero(np.diff(self.game.groups[poses.pieces], prepend=-1)).tolist()
        return [poses.only(slice(a, b)) for a, b in zip(starts, [*starts[1:], None], strict=False)]

    def neighbours(self, piece: int) -> dict[int, int]:
        return {}

    def piece_at(self, point: QPointF) -> int | None:
        """The topmost piece under a point; failing that, one whose socket the point is in."""
        near, cell = self.stacked.within(QRectF(point, point), self.look), self.look.cell
        in_socket = None
        for piece, x, y, turns in zip(*(part.tolist()[::-1] for part in near), strict=True):
            inside = placing(x, y, turns).inverted()[0].map(point)
            if centred_path(self.look.sides(piece), cell).contains(inside):
                return int(piece)
            if abs(inside.x()) < cell.width / 2 and abs(inside.y()) < cell.height / 2:
                in_socket = int(piece)
        return in_socket

    def pieces_in(self, band: QRectF) -> Indexes:
        """Those whose centre is in a rectangle, or nearly."""
        (pieces, x, y, _), band = self.stacked, grown(band.normalized(), 0.25)
        return pieces[
            (x > band.left()) & (x < band.right()) & (y > band.top()) & (y < band.bottom())
        ]

    def next_piece(self, piece: int | None, step: complex) -> int | None:
        """The nearest piece in a direction. With no piece to start from, the top left one."""
        pieces, x, y, _ = self.stacked
        if piece is None or not len(pieces):
            return int(pieces[(x + y).argmin()]) if len(pieces) else None
        away = (x - self.poses.x[piece] + 1j * (y - self.poses.y[piece])) / step
        costs = np.where(away.real > 1e-3, away.real + 3 * abs(away.imag), np.inf)
        return int(pieces[costs.argmin()]) if np.isfinite(costs.min()) else piece

    def piece_after(self, piece: int | None, count: int) -> int | None:
        """So many further in reading order, which reaches pieces that the arrows may pass by."""
        pieces, x, y, _ = self.stacked
        if not (order := pieces[np.lexsort((x, y))].tolist()):
            return None
        return int(order[(order.index(piece) + count) % len(order) if piece in order else 0])

    def in_cells(self, way: QPointF) -> complex:
        """A distance in the world, as the columns and rows that a game counts in."""
        return complex(way.x() / self.look.cell.width, way.y() / self.look.cell.height)

    def in_world(self, way: complex) -> QPointF:
        """The inverse of `in_cells`."""
        return QPointF(way.real * self.look.cell.width, way.imag * self.look.cell.height)


def table_scene(look: PieceLook, game: Game, holder: int = TABLE) -> TableScene:
    """With a picture, nothing is marked as wrong: the picture shows that itself."""
    frame = board_grid(look.cell, game.layout) if holder == TABLE else None
    marks = frozenset() if look.pictured else game.clashes
    turns = game.turns.astype(np.float32)
    return TableScene(look, turns, frame, marks=marks, game=game, holder=holder)
