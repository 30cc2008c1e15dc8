"""Decides what the grid shows: the pile, a step of a cascade, or a view laid over them."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from core.sandpile import algebra
from core.sandpile.model import Cells, Mask
from core.sandpile.workspace import Drop, PileSession, Playback, Timeline, is_animated
from core.session import LatestJob
from gui.sandpile.control.caption import Caption
from gui.sandpile.view.flights import paint_flights
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import Scene

_TAKE_OFF = 0.4  # of a step; until then the toppling cells just stand out
_FASTEST_FLIGHT = 14  # steps a second
_MOST_FLIGHTS = 400


class Stage(QObject):
    """What the controllers act on: the `session`, and the `grid` with its `caption`."""

    changed = Signal()

    def __init__(self, session: PileSession, grid: Grid) -> None:
        super().__init__(grid)
        self._shows_odometer = False
        self.session, self.grid = session, grid
        self.playback, self.caption = Playback(session), Caption(session, grid)
        self._tree_job = LatestJob(session.runner)
        self._marked: Mask | None = None
        self._tree: Cells | None = None
        self._shown: tuple[object, ...] = ()
        self._kept_alive = session.state  # so that its id is not used again
        self._done: list[object] = []  # since the last scene
        self._flying = False
        grid.overlays.append(self._paint_grains)
        session.done.connect(lambda action: self._done.append(action))
        session.shown.connect(self._find_tree)
        self.playback.moved.connect(self.refresh)

    @property
    def timeline(self) -> Timeline | None:
        """The timeline whose heights are on the grid."""
        timeline = self.session.timeline
        if timeline is None or timeline.kind == "burning":
            return None
        return None if timeline.kind == "replay" and timeline.at_end else timeline

    def show_odometer(self, shown: bool) -> None:
        self._shows_odometer = shown
        self.refresh()

    def mark(self, cells: Mask | None) -> None:
        if cells is not self._marked:
            self._marked = cells
            self.refresh()

    def _find_tree(self) -> None:
        """Work out the spanning tree of a burning test, for when that has ended."""
        self._tree_job.cancel()
        self._show_tree(None)
        pile, timeline = self.session.pile, self.session.timeline
        if timeline is not None and timeline.kind == "burning" and is_animated(pile.board):
            find = partial(algebra.burning_tree, pile.raw_heights, pile.board)
            self._tree_job.start(find, self._show_tree)

    def _show_tree(self, parents: Cells | None) -> None:
        if parents is not self._tree:
            self._tree, self._shown = parents, ()
            self.refresh()

    def refresh(self) -> None:
        timeline, was_flying = self.session.timeline, self._flying
        self._flying = self._grains_fly()
        moment = timeline and (timeline, timeline.step, timeline.at_end, bool(timeline.outcome))
        # Identities, since comparing large piles would cost as much as painting them.
        shown = (id(self.session.state), moment, self._shows_odometer, id(self._marked))
        if shown != self._shown or self._flying != was_flying:
            only = self._only_change() if shown[1:] == self._shown[1:] and not timeline else None
            self._shown, self._kept_alive, self._done = shown, self.session.state, []
            self.grid.show_scene(self._scene(), only)
            self.changed.emit()
        elif self._flying:
            self.grid.update()

    def _only_change(self) -> int | None:
        """The cell of a lone drop that toppled nothing."""
        totals = self.session.table.avalanche
        match self._done:
            case [Drop() as drop] if totals is not None and not totals.topplings:
                return drop.cell_on(self.session.pile.board)
        return None

    def _scene(self) -> Scene:
        pile, timeline = self.session.state.shown, self.session.timeline
        if timeline is not None and timeline.kind == "burning":
            tree = self._tree if timeline.at_end else None
            return Scene(
                pile.board,
                pile.raw_heights,
                burnt=timeline.odometer,
                burning=timeline.heights,
                tree=tree,
            )
        if timeline is not None and not self.timeline and timeline.cascade.board != pile.board:
            timeline = None  # a replay on an earlier board has ended
        scene = Scene.of(pile)
        if timeline is not None and (self.timeline or self._shows_odometer):
            board, rule = timeline.cascade.board, timeline.rule
            unstable = timeline.toppling if rule.longest_line or timeline.hand else None
            scene = Scene(board, timeline.heights, rule=rule, unstable=unstable)
        if self._shows_odometer:
            nothing = np.broadcast_to(np.uint8(0), scene.heights.shape)
            return replace(scene, odometer=timeline.odometer if timeline else nothing)
        marked = self._marked if self.playback.at_end else None
        fits = marked is not None and marked.shape == scene.heights.shape
        return replace(scene, marked=marked if fits else None, flying=self._flying)

    def _grains_fly(self) -> bool:
        playback, timeline = self.playback, self.timeline
        if timeline is None or self._shows_odometer or playback.phase < _TAKE_OFF:
            return False
        if playback.steps_per_second > _FASTEST_FLIGHT or not self.grid.shows_faces:
            return False
        return 0 < len(timeline.toppling) <= _MOST_FLIGHTS

    def _paint_grains(self, painter: QPainter) -> None:
        if self._flying and self.timeline is not None:
            cascade = self.timeline.cascade
            share = (self.playback.phase - _TAKE_OFF) / (1 - _TAKE_OFF)
            paint_flights(painter, self.grid, cascade.next_cells, share, cascade.next_targets)
