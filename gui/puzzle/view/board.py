"""The board widget: it shows a scene, moves to the next, and keeps the selection."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from gui.puzzle.view.decorations import (
    paint_banner,
    paint_cursor,
    paint_faults,
    paint_highlight,
    paint_table,
)
from gui.puzzle.view.layers import Layers
from gui.puzzle.view.motion import Motion
from gui.puzzle.view.outlined import LABEL_SCALE
from gui.puzzle.view.scene import Poses, Scene, Slot, clamped
from gui.widgets.canvas import Canvas
from gui.widgets.theme import colours

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_FRAME_MS = 15
_MARGIN, _BANNER_MARGIN = 26.0, 52.0


class Hand(Protocol):
    """Moves pieces. A method that returns True has used the event."""

    def press(self, point: QPointF) -> bool: ...
    def drag(self, point: QPointF) -> None: ...
    def release(self, point: QPointF) -> None: ...
    def click(self, point: QPointF) -> bool: ...
    def right_click(self, point: QPointF) -> None: ...
    def key(self, key: int) -> bool: ...
    def follow_focus(self) -> None: ...


class PuzzleBoard(Canvas):
    """`focus_slot` is where the arrow keys are. `selected` is the piece in hand, or else in it."""

    selection_changed = Signal()
    moving_changed = Signal()
    hovered = Signal(object)  # a Slot or None

    max_scale = 260.0

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("puzzleBoard")
        self.setAccessibleName("Puzzle board")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene: Scene | None = None
        self.hand: Hand | None = None
        self.selected: int | None = None
        self.focus_slot: Slot | None = None
        self.held: tuple[int, QPointF] | None = None
        self.labels = True
        self.is_sharp = True  # the last frame had all its detail
        self._marked: list[int] = []
        self._layers: Layers | None = None
        self._motion: Motion | None = None
        self._share = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.next_frame)

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    def show_scene(self, scene: Scene | None, *, keep_view: bool = False) -> None:
        """Show a scene at once. Without `keep_view` it is fitted, and nothing is selected."""
        if not keep_view:
            self.selected, self.focus_slot, self.held, self.fitted = None, None, None, True
        self._set(scene, None)

    def move_to(self, scene: Scene, *, wait: float = 0) -> None:
        """Let the pieces travel from where they are to another scene of the same pieces."""
        start = self._poses_now()
        if self.held is not None:
            start.x[self.held[0]] = np.nan  # it stays in the hand
        motion = Motion(start, self.world, scene, wait)
        self._set(scene, motion if motion.moving.any() else None)

    def skip(self) -> None:
        if self._motion is not None:
            self._set(self.scene, None)

    def show_labels(self, labels: bool) -> None:
        self.labels = labels
        self._reset_layers()

    def hold(self, piece: int, centre: QPointF) -> None:
        """Show a piece off its slot."""
        lifted = self.held is None or self.held[0] != piece
        self.held = piece, centre
        if lifted:
            self.skip()
            self._reset_layers()
        self.update()

    def let_go(self) -> None:
        """Let the piece in hand glide to its slot."""
        if self.held is not None and self.scene is not None:
            motion = Motion(self._poses_now(), self.world, self.scene)
            self.held = None
            self._set(self.scene, motion)

    def select(self, piece: int | None, also: list[int] | None = None) -> None:
        """Choose a piece, and mark its neighbours or else the pieces in `also`."""
        self.focus_slot = None if piece is None or not self.scene else self.scene.slot_of(piece)
        self._choose(piece, also)

    def select_slot(self, slot: Slot | None) -> None:
        self.focus_slot = slot
        if self.held is None:
            self._choose(self.scene.piece_in(slot) if self.scene else None)
        self.update()

    def reveal_selection(self, *, readable: bool = False) -> None:
        """Bring the focus into view; if `readable`, near enough for the IDs to show."""
        if self.scene is not None and self.focus_slot is not None:
            self.skip()
            near = LABEL_SCALE * 2 if readable and self.scale < LABEL_SCALE else 0
            self.reveal(self.scene.slot_rect(self.focus_slot), near)

    def pan_by(self, pixels: QPointF) -> None:
        if self.hand is None or not self.fitted:  # a drag that misses a piece leaves a game fitted
            super().pan_by(pixels)

    def set_view(self, scale: float, centre: QPointF) -> None:
        """In a game the table cannot be pushed aside, so no piece drifts out of sight."""
        if self.hand is not None:
            middle = self.world.center()
            across = abs(self.world.width() - (self.width() - 2 * self.margin) / scale) / 2
            down = abs(self.world.height() - (self.height() - 2 * self.margin) / scale) / 2
            centre = clamped(centre, QRectF(middle, middle).adjusted(-across, -down, across, down))
        super().set_view(scale, centre)

    def on_press(self, point: QPointF) -> bool:
        return self.hand is not None and not self._skip_long_move() and self.hand.press(point)

    def on_drag(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.drag(point)

    def on_release(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.release(point)

    def on_click(self, point: QPointF) -> None:
        if self.scene is None or self._skip_long_move():
            return
        if self.hand is None or not self.hand.click(point):
            slot = self.scene.slot_at(point)
            self.select_slot(None if self.scene.piece_in(slot) is None else slot)

    def on_right_click(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.right_click(point)

    def on_hover(self, point: QPointF | None) -> None:
        self.hovered.emit(None if point is None or not self.scene else self.scene.slot_at(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scene is not None and event.key() in _ARROWS:
            first = Slot(self.scene.board is not None and self.hand is None, 0)
            slot = self.focus_slot
            self.select_slot(
                first if slot is None else self.scene.step(slot, *_ARROWS[event.key()])
            )
            self.reveal_selection()
            if self.hand is not None:
                self.hand.follow_focus()
        elif event.key() == Qt.Key.Key_Space and self._skip_long_move():
            return
        elif self.hand is None or not self.hand.key(event.key()):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().table)
            if self.scene is not None and self._layers is not None:
                painter.setTransform(self.transform())
                self._paint_scene(painter, self.scene, self._layers)
        if not self.is_sharp:
            self._timer.start(0)

    def _paint_scene(self, painter: QPainter, scene: Scene, layers: Layers) -> None:
        area, motion = self.visible_world(), self._motion
        painter.setOpacity(min(max(self._share * 3, 0), 1) if motion and motion.reframes else 1)
        paint_table(painter, scene, area)
        painter.setOpacity(1)
        self.is_sharp = layers.paint_resting(painter, area)
        if motion is not None:
            layers.paint_flying(painter, motion.poses(self._share), area)
        if motion is None or not motion.is_long:
            self._paint_selection(painter, scene, layers)
            if self.held is None:
                lifted = self.selected if motion else None
                paint_faults(painter, scene, area, lifted, labels=self.labels)
        if scene.banner and motion is None:
            paint_banner(painter, scene.banner, self.width())

    def _paint_selection(self, painter: QPainter, scene: Scene, layers: Layers) -> None:
        area = self.visible_world()
        empty = self.held is not None or self.selected is None
        if self.focus_slot is not None and empty:
            paint_cursor(painter, scene.slot_rect(self.focus_slot))
        if self.held is not None:
            paint_faults(painter, scene, area, self.held[0], labels=self.labels)
            layers.paint_flying(painter, self._pose_of(self.held[0]), area)
        else:
            for piece in self._marked:
                paint_highlight(painter, scene, self._pose_of(piece), strong=False)
        if self.selected is not None:
            paint_highlight(painter, scene, self._pose_of(self.selected), strong=True)

    def _pose_of(self, piece: int) -> Poses:
        assert self.scene is not None
        poses = self._poses_now() if self._motion or self.held else self.scene.poses
        return poses.only(slice(piece, piece + 1))

    def _poses_now(self) -> Poses:
        """Every piece as it shows in this frame."""
        assert self.scene is not None
        pieces, x, y, turns = self.scene.poses
        x, y, turns = x.copy(), y.copy(), turns.copy()
        if self._motion is not None:
            moving = self._motion.poses(self._share)
            x[moving.pieces], y[moving.pieces], turns[moving.pieces] = moving[1:]
        if self.held is not None:
            piece, centre = self.held
            x[piece], y[piece] = centre.x(), centre.y()
        return Poses(pieces, x, y, turns)

    def _set(self, scene: Scene | None, motion: Motion | None) -> None:
        self.scene, self._motion, self._share = scene, motion, 0.0
        self.margin = _BANNER_MARGIN if scene is not None and scene.banner else _MARGIN
        self._reset_layers()
        self.next_frame()
        if scene is not None and self.selected is not None and self.held is None:
            self.focus_slot = scene.slot_of(self.selected)
        elif scene is None or (self.focus_slot is not None and not scene.has(self.focus_slot)):
            self.focus_slot = None
        self._choose(self.selected if self.held or self.focus_slot else None)
        self.moving_changed.emit()

    def _reset_layers(self) -> None:
        if self.scene is None:
            self._layers, self.is_sharp = None, True
            return
        lifted = None if self._motion is None else self._motion.moving.copy()
        if self.held is not None:
            lifted = np.zeros(len(self.scene.turns), bool) if lifted is None else lifted
            lifted[self.held[0]] = True
        self._layers = self._layers or Layers(self.scene)
        self._layers.rest(self.scene, lifted, self.labels)
        self.update()

    def next_frame(self) -> None:
        self.update()
        if self._motion is None:
            self._timer.stop()
        elif (share := self._motion.share()) >= 1:
            self.skip()
            return
        else:
            self._share = share
            self._timer.start(_FRAME_MS)
        if self.scene is not None:
            self.world = self._motion.world(self._share) if self._motion else self.scene.world
            if self.fitted:
                self.fit()
            else:
                self.pan_by(QPointF())

    def _choose(self, piece: int | None, also: list[int] | None = None) -> None:
        self.selected = piece
        beside = {} if piece is None or self.scene is None else self.scene.neighbours(piece)
        self._marked = also or list(beside.values())
        self.selection_changed.emit()
        self.update()

    def _skip_long_move(self) -> bool:
        """A click on pieces in flight would mean nothing, so it lands them. True if it did."""
        in_bulk = self._motion is not None and self._motion.is_long
        if in_bulk:
            self.skip()
        return in_bulk
