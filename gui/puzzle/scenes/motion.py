"""Pieces on their way from one scene to another."""

import time

import numpy as np
from PySide6.QtCore import QRectF

from gui.puzzle.scenes.scene import Poses, PuzzleScene

FEW = 4  # pieces, which move quickly and together
_MOST_SORTED = 10_000
_SHORT_SECONDS = 0.4
_LONG_SECONDS = 1.7
_FLIGHT_SHARE = 0.45  # of a long move, for each piece


class Motion:
    """Many pieces leave one after another, in a wave from the board's top left corner.

    It goes by the clock, so a slow machine drops frames and takes no longer.
    """

    def __init__(self, start: Poses, world: QRectF, scene: PuzzleScene, wait: float = 0) -> None:
        end = scene.poses
        shown = ~np.isnan(start.x + end.x)
        self.moving = shown & ((start.x != end.x) | (start.y != end.y) | (start.turns != end.turns))
        order = np.flatnonzero(self.moving)
        if len(order) <= _MOST_SORTED:  # a piece in flight passes over those that have landed
            order = order[(end.x + end.y)[order].argsort()]
        self._start, end = start.only(order), end.only(order)
        self._across, self._down = end.x - self._start.x, end.y - self._start.y
        self._spin = (end.turns - self._start.turns + 1.5) % 4 - 1.5
        self._worlds = world, scene.world
        is_new = not (world.contains(scene.world) or scene.is_table)
        self.reframes = wait > 0 or is_new or scene.board is None
        self.is_long = len(order) > FEW or wait > 0
        self._seconds = _LONG_SECONDS if self.is_long else _SHORT_SECONDS
        self._flight = _FLIGHT_SHARE if self.is_long else 1
        wave = end.x + end.y
        if len(wave):
            wave = (wave - wave.min()) / max(float(np.ptp(wave)), 1)
        self._delays = wave * (1 - self._flight)
        self._begins = time.monotonic() + wait

    def share(self) -> float:
        """Below 0 while the pieces wait, and 1 once all have arrived."""
        return min((time.monotonic() - self._begins) / self._seconds, 1)

    def poses(self, share: float) -> Poses:
        """The moving pieces."""
        gone = np.clip((share - self._delays) / self._flight, 0, 1)
        eased = gone * gone * (3 - 2 * gone)
        pieces, x, y, turns = self._start
        return Poses(
            pieces, x + self._across * eased, y + self._down * eased, turns + self._spin * eased
        )

    def world(self, share: float) -> QRectF:
        """What a fitted view shows: it opens out early and closes in late."""
        before, after = self._worlds
        grows = after.width() * after.height() > before.width() * before.height()
        gone = min(max(share * 1.5 - (0 if grows else 0.5), 0), 1)
        eased = gone * gone * (3 - 2 * gone)
        return QRectF(
            before.topLeft() + (after.topLeft() - before.topLeft()) * eased,
            before.bottomRight() + (after.bottomRight() - before.bottomRight()) * eased,
        )
