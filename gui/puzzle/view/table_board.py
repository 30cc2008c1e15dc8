"""The board as a table to play on: pieces that are chosen, pieces in the air, and the band."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QCursor, QKeyEvent, QMouseEvent, QPainter, QTransform

from gui.puzzle.painting import (
    CHOSEN,
    FLYING_HEIGHT,
    Flags,
    Layers,
    faint,
    ground_brush,
    in_pixels,
    ink_on,
    paint_faults,
    paint_highlight,
    paint_table,
    round_pen,
)
from gui.puzzle.scenes import Indexes, PictureLook, PuzzleScene, TableScene, clamped, grown
from gui.puzzle.view.board import PuzzleBoard

NO_PIECES: Indexes = np.zeros(0, np.intp)
HOW_TO_TURN = "A right click turns a piece."

_GHOST_OPACITY = 0.28
_TABLE_MARGIN = 8.0
_CLOSE_SCALE = 56.0  # pixels to a piece
_LIFT = QPointF(-1, -2)  # pixels
_WELCOME = (
    "Drag pieces together.\n"
    "Drag a band to choose several.\n"
    "The wheel or a double click zooms.\n"
    "The right button pans."
)


class Hand(Protocol):
    """Moves pieces. Points are in the world of the board that is named."""

    def press(self, board: "TableBoard", point: QPointF, keys: Qt.KeyboardModifier) -> None: ...
    def drag(self, board: "TableBoard", point: QPointF) -> None: ...
    def release(self) -> None: ...
    def right_click(self, board: "TableBoard", point: QPointF) -> None: ...
    def key(self, board: "TableBoard", event: QKeyEvent) -> bool: ...


class TableBoard(PuzzleBoard):
    """With any other scene it is a plain `PuzzleBoard`. `selected` is one of the `chosen`."""

    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hand: Hand | None = None
        self.chosen = NO_PIECES
        self.band: QRectF | None = None
        self.ground, self.has_ghost = "", False
        self.gloss = 0.0  # how far the seams of a finished picture have faded
        self._lifted = NO_PIECES
        self._carried: Layers | None = None
        self._offset = QPointF()
        self._holds_still = False
        self._return: tuple[float, QPointF] | None = None
        self._keys = Qt.KeyboardModifier.NoModifier

    @property
    def table(self) -> TableScene | None:
        return self.scene if isinstance(self.scene, TableScene) else None

    def show_move(self, scene: TableScene, *, travel: bool = False) -> None:
        """The next state of the game on show, with the view and the choice kept."""
        self._holds_still = not scene.game.finished
        if travel:
            self.move_to(scene)
        else:
            self.show_scene(scene, keep_view=True)

    def show_scene(self, scene: PuzzleScene | None, *, keep_view: bool = False) -> None:
        self._holds_still &= keep_view
        super().show_scene(scene, keep_view=keep_view)

    def choose(self, pieces: Indexes, selected: int | None = None) -> None:
        if not np.array_equal(pieces, self.chosen):
            self.chosen = pieces
            self._reset_layers()
        self._choose(int(pieces[0]) if selected is None and len(pieces) else selected)

    def select(self, piece: int | None, also: list[int] | None = None) -> None:
        if (table := self.table) is None:
            super().select(piece, also)
        elif piece is None or not table.game.lying_in(table.holder)[piece]:
            self.choose(NO_PIECES)
        else:
            self.choose(np.array([piece]))

    def reveal_selection(self, *, readable: bool = False) -> None:
        if self.table is None:
            super().reveal_selection(readable=readable)
        elif self.selected is not None:
            centre = self.table.centre(self.selected)
            self._reveal(grown(QRectF(centre, centre), 0.4), readable)

    def lift(self, pieces: Indexes) -> None:
        """Leave these pieces out, since they are in the air."""
        if len(pieces) or len(self._lifted):
            self._lifted = pieces
            self._reset_layers()

    def carry(self, source: TableScene, pieces: Indexes, offset: QPointF) -> None:
        """Show pieces in the air, this far from where they lie in their own scene."""
        if self._carried is None:
            self._carried = Layers(source, FLYING_HEIGHT)
            self._carried.rest(source, ~self._flags(source, pieces), self.labels)
        self._offset = offset
        self.update()

    def carry_nothing(self) -> None:
        self._carried = None
        self.update()

    def toggle_close_up(self, pixel: QPointF | None = None) -> None:
        """Between the whole table and a close look at a pixel, or else at the pointer or choice."""
        if not self.fitted:
            self.fit()
            return
        if pixel is None and self.scene is not None and self.selected is not None:
            pixel = self.to_screen(self.scene.centre(self.selected))
        if pixel is None:
            pixel = clamped(QPointF(self.mapFromGlobal(QCursor.pos())), QRectF(self.rect()))
        self.zoom_by(max(max(_CLOSE_SCALE, self._readable_scale) / self.scale, 1.5), pixel)

    def set_view(self, scale: float, centre: QPointF) -> None:
        self._return = None
        super().set_view(scale, centre)
        self.view_changed.emit()

    def return_to(self, scale: float, centre: QPointF) -> None:
        """Take an earlier view, and hold its centre while the window is still finding its size."""
        self.set_view(scale, centre)
        self._return = scale, centre

    def pan_by(self, pixels: QPointF) -> None:
        if self._return is not None and pixels.isNull():
            self.return_to(*self._return)
        else:
            super().pan_by(pixels)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._keys = event.modifiers()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        table = self.table if event.button() == Qt.MouseButton.LeftButton else None
        is_bare = table is not None and table.piece_at(self.to_world(event.position())) is None
        if table is not None and is_bare and not table.shows_slots:
            self.toggle_close_up(event.position())
        else:
            super().mouseDoubleClickEvent(event)

    def on_press(self, point: QPointF) -> bool:
        if self.hand is not None:
            self.skip()
            self.hand.press(self, point, self._keys)
        return self.hand is not None

    def on_drag(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.drag(self, point)

    def on_release(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.drag(self, point)
            self.hand.release()

    def on_click(self, point: QPointF) -> None:
        if self.table is None:
            super().on_click(point)

    def on_right_click(self, point: QPointF) -> None:
        if self.hand is not None:
            self.hand.right_click(self, point)

    def on_hover(self, point: QPointF | None) -> None:
        if self.table is None:
            super().on_hover(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.hand is None or not self.hand.key(self, event):
            super().keyPressEvent(event)

    def _ground(self) -> QBrush:
        return ground_brush(self.ground) if self.table else super()._ground()

    def _paint_scene(self, painter: QPainter, scene: PuzzleScene, layers: Layers) -> None:
        if not isinstance(scene, TableScene):
            super()._paint_scene(painter, scene, layers)
            return
        area = self.visible_world()
        paint_table(painter, scene, area, ink_on(self.ground))
        self._paint_picture(painter, scene, _GHOST_OPACITY * self.has_ghost)
        if not (scene.game.has_begun or self.has_ghost or scene.shows_slots):
            self._paint_welcome(painter, scene)
        self._paint_pieces(painter, layers)
        if self._motion is None:
            self._paint_picture(painter, scene, self.gloss)
            paint_faults(painter, scene, area, set(self._lifted.tolist()), labels=self.labels)
        if self.selected is not None and len(self.chosen) > 1 and not len(self._lifted):
            paint_highlight(painter, scene, self._pose_of(self.selected), strong=False)
        if self._carried is not None:
            offset = self._offset + _LIFT / self.scale
            painter.translate(offset)
            self.is_sharp &= self._carried.paint_resting(painter, area.translated(-offset))
            painter.translate(-offset)
        if self.band is not None:
            with in_pixels(painter) as view:
                painter.setPen(round_pen(ink_on(self.ground), 1, Qt.PenStyle.DashLine))
                painter.setBrush(faint(CHOSEN, 50))
                painter.drawRect(view.mapRect(self.band))

    def _paint_picture(self, painter: QPainter, scene: TableScene, opacity: float) -> None:
        if opacity and scene.board is not None and isinstance(look := scene.look, PictureLook):
            frame = scene.board.rect
            corner = QTransform.fromTranslate(frame.left(), frame.top())
            brush = look.whole_brush(corner, self.scale * self.devicePixelRatioF())
            painter.save()
            painter.setOpacity(opacity)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(frame & self.visible_world(), brush)
            painter.restore()

    def _paint_welcome(self, painter: QPainter, scene: TableScene) -> None:
        with in_pixels(painter) as view:
            room = view.mapRect(scene.board.rect) if scene.board else QRectF()
            centred = Qt.AlignmentFlag.AlignCenter
            if room.contains(painter.boundingRect(room, centred, _WELCOME)):
                painter.setPen(faint(ink_on(self.ground), 190))
                painter.drawText(room, centred, _WELCOME)

    def _keep_selection(self, scene: PuzzleScene | None) -> None:
        self._lifted, self._carried = NO_PIECES, None
        self.margin = PuzzleBoard.margin
        if not isinstance(scene, TableScene):
            self.chosen, self._holds_still = NO_PIECES, False
            super()._keep_selection(scene)
            return
        if not scene.game.finished:
            self.margin = _TABLE_MARGIN
        chosen = self.chosen if self.selected is not None else NO_PIECES
        self.chosen, self.focus_slot = chosen[scene.game.lying_in(scene.holder)[chosen]], None
        self._choose(self.selected if self.selected in self.chosen else None)

    def _rest(self, layers: Layers, scene: PuzzleScene, lifted: Flags | None) -> None:
        if len(self._lifted):
            lifted = self._flags(scene, self._lifted)
        chosen = self._flags(scene, self.chosen) if len(self.chosen) else None
        layers.rest(scene, lifted, self.labels, chosen)

    def _follow_world(self) -> None:
        """A table holds still under the player's hand, for as long as every piece is in sight."""
        table, view = self.table, self.visible_world()
        is_in_sight = table is not None and all(
            view.contains(corner) for corner in (table.extent.topLeft(), table.extent.bottomRight())
        )
        if self.fitted and self._holds_still and is_in_sight:
            self.view_changed.emit()
        else:
            super()._follow_world()

    @staticmethod
    def _flags(scene: PuzzleScene, pieces: Indexes) -> Flags:
        flags = np.zeros(len(scene.turns), bool)
        flags[pieces] = True
        return flags
