"""The board widget: it shows a scene, moves to the next, and keeps the selection."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QPainter, QPaintEvent

from core.puzzle.model import show_value
from gui.puzzle.painting import (
    Flags,
    Layers,
    paint_caption,
    paint_cursor,
    paint_faults,
    paint_highlight,
    paint_table,
    scale_for_ids,
)
from gui.puzzle.scenes import Motion, Poses, PuzzleScene, Slot
from gui.widgets.canvas import Canvas
from gui.widgets.theme import colours

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_FRAME_MS = 15
_ROOMY_SCALE = 60.0  # pixels to a piece
_CLOSEST_SCALES = (260.0, 4000.0)  # for short IDs, and for the longest


class PuzzleBoard(Canvas):
    """`focus_slot` is where the arrow keys are. `selected` is the piece in it."""

    selection_changed = Signal()
    moving_changed = Signal()
    hovered = Signal(object)  # a Slot or None

    margin = 26.0

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene: PuzzleScene | None = None
        self.selected: int | None = None
        self.focus_slot: Slot | None = None
        self.labels = True
        self.is_sharp = True  # the last frame had all its detail
        self._marked: list[int] = []
        self._layers: Layers | None = None
        self._motion: Motion | None = None
        self._share = self._id_scale = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.next_frame)

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    def show_scene(self, scene: PuzzleScene | None, *, keep_view: bool = False) -> None:
        """Show a scene at once. Without `keep_view` it is fitted, and nothing is selected."""
        if not keep_view:
            self.selected, self.focus_slot, self.fitted = None, None, True
        self._set(scene, None)

    def withdraw_scene(self) -> None:
        """Drop the scene, but leave its pixels and its view until the next one is shown."""
        self.select(None)
        self.scene, self._motion = None, None
        self._reset_layers()
        self.setUpdatesEnabled(False)

    def move_to(self, scene: PuzzleScene, *, wait: float = 0) -> None:
        """Let the pieces travel from where they are to another scene of the same pieces."""
        motion = Motion(self._poses_now(), self.world, scene, wait)
        self._set(scene, motion if motion.moving.any() else None)

    def skip(self) -> None:
        if self._motion is not None:
            self._set(self.scene, None)

    def show_labels(self, labels: bool) -> None:
        self.labels = labels
        self._reset_layers()

    def select(self, piece: int | None, also: list[int] | None = None) -> None:
        """Choose a piece, and mark its neighbours or else the pieces in `also`."""
        self.focus_slot = None if piece is None or not self.scene else self.scene.slot_of(piece)
        self._choose(piece, also)

    def select_slot(self, slot: Slot | None) -> None:
        self.focus_slot = slot
        self._choose(self.scene.piece_in(slot) if self.scene else None)

    def reveal_selection(self, *, readable: bool = False) -> None:
        """Bring the focus into view; if `readable`, near enough for the IDs to show."""
        if self.scene is not None and self.focus_slot is not None:
            self.skip()
            self._reveal(self.scene.slot_rect(self.focus_slot), readable)

    def _reveal(self, area: QRectF, readable: bool) -> None:
        is_far = readable and self.scale < max(self._readable_scale, _ROOMY_SCALE / 1.4)
        self.reveal(area, max(self._readable_scale, 1.4 * _ROOMY_SCALE) * is_far)

    @property
    def _readable_scale(self) -> float:
        """From which every ID shows; 0 if they are hidden, or no zoom would do."""
        return self._id_scale if self.labels and self._id_scale <= self.max_scale else 0

    def on_click(self, point: QPointF) -> None:
        if self.scene is not None and not self.skip_long_move():
            slot = self.scene.slot_at(point)
            self.select_slot(None if self.scene.piece_in(slot) is None else slot)

    def on_hover(self, point: QPointF | None) -> None:
        self.hovered.emit(None if point is None or not self.scene else self.scene.slot_at(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scene is not None and not self.scene.is_table and event.key() in ARROWS:
            first, slot = Slot(self.scene.board is not None, 0), self.focus_slot
            self.select_slot(first if slot is None else self.scene.step(slot, *ARROWS[event.key()]))
            self.reveal_selection()
        elif event.key() != Qt.Key.Key_Space or not self.skip_long_move():
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._ground())
            if self.scene is not None and self._layers is not None:
                painter.setTransform(self.transform())
                self._paint_scene(painter, self.scene, self._layers)
                self._paint_zoom_advice(painter, self.scene)
        if not self.is_sharp:
            self._timer.start(0)

    def _ground(self) -> QBrush:
        return QBrush(colours().table)

    def _paint_scene(self, painter: QPainter, scene: PuzzleScene, layers: Layers) -> None:
        area, motion = self.visible_world(), self._motion
        painter.setOpacity(min(max(self._share * 3, 0), 1) if motion and motion.reframes else 1)
        paint_table(painter, scene, area, colours().ink)
        painter.setOpacity(1)
        self._paint_pieces(painter, layers)
        if motion is None or not motion.is_long:
            self._paint_selection(painter, scene)
            paint_faults(painter, scene, area, labels=self.labels)

    def _paint_pieces(self, painter: QPainter, layers: Layers) -> None:
        self.is_sharp = layers.paint_resting(painter, self.visible_world())
        if self._motion is not None:
            layers.paint_flying(painter, self._motion.poses(self._share), self.visible_world())

    def _paint_selection(self, painter: QPainter, scene: PuzzleScene) -> None:
        if self.focus_slot is not None and self.selected is None:
            paint_cursor(painter, scene.slot_rect(self.focus_slot))
        for piece in self._marked:
            paint_highlight(painter, scene, self._pose_of(piece), strong=False)
        if self.selected is not None:
            paint_highlight(painter, scene, self._pose_of(self.selected), strong=True)

    def _paint_zoom_advice(self, painter: QPainter, scene: PuzzleScene) -> None:
        """Where IDs are expected and some have no room, say so rather than cut them short."""
        is_expected = (self.scale >= _ROOMY_SCALE or scene.is_table) and not scene.look.faces
        if self.labels and is_expected and self.scale < self._id_scale and not self.is_moving:
            longest = show_value(scene.look.pieces.longest_id)
            advice = f"{longest} is too long for any zoom."
            if self._id_scale <= self.max_scale:
                pixels = math.ceil(self._id_scale)
                advice = (
                    f"Zoom in to read every side: {longest} needs pieces {pixels:,} pixels wide."
                )
            paint_caption(painter, advice, self.rect())

    def _pose_of(self, piece: int) -> Poses:
        assert self.scene is not None
        poses = self._poses_now() if self._motion else self.scene.poses
        return poses.only(slice(piece, piece + 1))

    def _poses_now(self) -> Poses:
        """Every piece as it shows in this frame."""
        assert self.scene is not None
        pieces, x, y, turns = self.scene.poses
        x, y, turns = x.copy(), y.copy(), turns.copy()
        if self._motion is not None:
            moving = self._motion.poses(self._share)
            x[moving.pieces], y[moving.pieces], turns[moving.pieces] = moving[1:]
        return Poses(pieces, x, y, turns)

    def _set(self, scene: PuzzleScene | None, motion: Motion | None) -> None:
        if scene is not None and (self.scene is None or scene.look is not self.scene.look):
            self._id_scale = scale_for_ids(scene.look)
            self.max_scale = float(np.clip(1.5 * self._id_scale, *_CLOSEST_SCALES))
        self.setUpdatesEnabled(True)
        self.scene, self._motion, self._share = scene, motion, 0.0
        self._keep_selection(scene)
        self._reset_layers()
        self.next_frame()
        self.moving_changed.emit()

    def _keep_selection(self, scene: PuzzleScene | None) -> None:
        if scene is not None and self.selected is not None:
            self.focus_slot = scene.slot_of(self.selected)
        elif scene is None or (self.focus_slot is not None and not scene.has(self.focus_slot)):
            self.focus_slot = None
        self._choose(self.selected if self.focus_slot else None)

    def _reset_layers(self) -> None:
        if self.scene is None:
            self._layers, self.is_sharp = None, True
            return
        self._layers = self._layers or Layers(self.scene)
        self._rest(self._layers, self.scene, self._motion.moving if self._motion else None)
        self.update()

    def _rest(self, layers: Layers, scene: PuzzleScene, lifted: Flags | None) -> None:
        layers.rest(scene, lifted, self.labels)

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
            self._follow_world()

    def _follow_world(self) -> None:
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

    def skip_long_move(self) -> bool:
        """A click on pieces in flight would mean nothing, so it lands them. True if it did."""
        in_bulk = self._motion is not None and self._motion.is_long
        if in_bulk:
            self.skip()
        return in_bulk
