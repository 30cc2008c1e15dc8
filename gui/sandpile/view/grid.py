"""The view of a pile. It says which cell was chosen, and leaves the rest to its owner."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from core.sandpile.model.board import Board
from gui.sandpile.view.cells import CellPainter
from gui.sandpile.view.overview import Overview
from gui.sandpile.view.scene import Look, Scene, colour_table
from gui.sandpile.view.sprites import cell_outline
from gui.sandpile.view.tiling import Cell, Tiling
from gui.widgets.canvas import Canvas
from gui.widgets.theme import colours

HOLD_MS = 400
REPEAT_MS = 60

_SMALLEST_FACE, _MOST_FACES = 13, 6000  # pixels, and cells in view
_SMALLEST_TILE, _MOST_TILES = 8, 1200
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Grid(Canvas):
    chosen = Signal(int, int, object)  # x, y, and a token that a held press repeats
    right_clicked = Signal(int, int)
    pointed = Signal()  # `pointed_cell` is new
    stroked = Signal(int, int)  # while `draws`: each cell that a drag passes
    stroke_ended = Signal()

    margin = 10.0

    def __init__(self, scene: Scene, look: Look, rim: float = 0) -> None:
        """`rim` is the room around the board, in cells."""
        super().__init__()
        self._rim = QMarginsF(rim, rim, rim, rim)
        self.scene, self.look = scene, look
        self.overlays: list[Callable[[QPainter], object]] = []
        self.pointed_cell: Cell | None = None
        self.draws = False
        self.repeats = True
        self.gapless = False  # plain colour at any size, as in an exported picture
        self._cursor: Cell | None = None
        self._keyboard = False
        self._gesture: object = None
        self._repeating = False
        self._stroke_point = QPointF()
        self._overview = Overview()
        self._hold = QTimer(self)
        self._hold.timeout.connect(self._repeat)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 160)
        self._lay_out(scene.board)

    @property
    def shows_faces(self) -> bool:
        """Whether cells are large enough for dots, numbers and flying grains."""
        seen = self.visible_world().intersected(self.tiling.bounds())
        return self.scale >= _SMALLEST_FACE and seen.width() * seen.height() <= _MOST_FACES

    def show_scene(self, scene: Scene, only: Cell | None = None) -> None:
        """Give `only` if no other cell has changed."""
        if only is not None:
            self._overview.carry_over(self.scene, scene, *only)
        self.scene = scene
        if Tiling.of(scene.board) != self.tiling:
            self._lay_out(scene.board)
        self.update()

    def show_look(self, look: Look) -> None:
        self.look = look
        self.update()

    def centre_of(self, x: int, y: int) -> QPointF:
        """The middle of a cell, on the widget."""
        return self.to_screen(self.tiling.centre(x, y))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, background = self.devicePixelRatioF(), colours().table
        table = colour_table(self.look.palette, self.scene.board.threshold, background.rgb())
        origin = self.to_screen(QPointF()) * ratio
        cells = CellPainter(self.scene, table, self.size() * ratio, origin, self.scale * ratio)
        self._overview.is_complete = True
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), background)
            painter.scale(1 / ratio, 1 / ratio)
            if self.gapless:
                cells.paint_colours(painter, self._overview)
            elif self.shows_faces:
                cells.paint_faces(painter, self.look.style)
            elif self.scale >= _SMALLEST_TILE and cells.cells_in_view <= _MOST_TILES:
                cells.paint_faces(painter, "colour")
            elif cells.cells_in_view:
                cells.paint_colours(painter, self._overview)
            painter.resetTransform()
            if not self.isEnabled():  # what it shows is out of date
                painter.fillRect(self.rect(), QColor.fromRgba(background.rgb() & 0xD8FFFFFF))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_pointer(painter)
            for overlay in self.overlays:
                overlay(painter)
        if not self._overview.is_complete:
            QTimer.singleShot(0, self, self.update)

    def on_press(self, point: QPointF) -> bool:
        self._gesture, self._repeating = object(), False
        self.on_hover(point)
        if self.draws:
            self._stroke_point = point
            self.on_drag(point)
        elif self.repeats:
            self._hold.start(HOLD_MS)
        return self.draws

    def on_drag(self, point: QPointF) -> None:
        start, self._stroke_point = self._stroke_point, point
        hops = int((point - start).manhattanLength() * 2) + 1
        for hop in range(hops + 1):
            if cell := self.tiling.cell_at(start + (point - start) * (hop / hops)):
                self.stroked.emit(*cell)

    def on_release(self, point: QPointF) -> None:
        self.stroke_ended.emit()

    def on_click(self, point: QPointF) -> None:
        self._hold.stop()
        if (cell := self.tiling.cell_at(point)) and not self._repeating:
            self._cursor = cell
            self.chosen.emit(*cell, self._gesture)
        self._repeating = False

    def on_right_click(self, point: QPointF) -> None:
        if cell := self.tiling.cell_at(point):
            self.right_clicked.emit(*cell)

    def on_pan_start(self) -> None:
        self._hold.stop()

    def on_hover(self, point: QPointF | None) -> None:
        self._point_at(None if point is None else self.tiling.cell_at(point), keyboard=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._repeating:  # the pour follows the pointer
            self.on_hover(self.to_world(event.position()))
        else:
            super().mouseMoveEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold.stop()  # the release may go to another window
        if self._keyboard:
            self._point_at(None, keyboard=False)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            dx, dy = _ARROWS[Qt.Key(event.key())]
            self._move_cursor(dx * stride, dy * stride)
        elif event.key() == Qt.Key.Key_Space:
            self._press_space(event.isAutoRepeat())
        else:
            super().keyPressEvent(event)

    def _lay_out(self, board: Board) -> None:
        self.tiling = Tiling.of(board)
        self._cursor = self.pointed_cell = None
        self.set_world(self.tiling.bounds().marginsAdded(self._rim))

    def _repeat(self) -> None:
        self._repeating = True
        self._hold.start(REPEAT_MS)
        if self.pointed_cell is not None:
            self._cursor = self.pointed_cell
            self.chosen.emit(*self.pointed_cell, self._gesture)

    def _move_cursor(self, dx: int, dy: int) -> Cell:
        width, height = self.tiling.width, self.tiling.height
        x, y = self._cursor or (width // 2, height // 2)
        self._cursor = min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1)
        self.reveal(self.tiling.box(*self._cursor))
        self._point_at(self._cursor, keyboard=True)
        return self._cursor

    def _press_space(self, held: bool) -> None:
        cell = self._move_cursor(0, 0)
        if not held:
            self._gesture = object()
        if self.draws and not held:
            self.stroked.emit(*cell)
            self.stroke_ended.emit()
        elif not self.draws and (self.repeats or not held):
            self.chosen.emit(*cell, self._gesture)

    def _point_at(self, cell: Cell | None, keyboard: bool) -> None:
        if (cell, keyboard) != (self.pointed_cell, self._keyboard):
            self.pointed_cell, self._keyboard = cell, keyboard
            self.pointed.emit()
            if keyboard or self.scale >= 4 or cell is None:
                self.update()

    def _paint_pointer(self, painter: QPainter) -> None:
        if self.pointed_cell is None or not (self._keyboard or self.scale >= 4):
            return
        box = QRectF(QPointF(), self.tiling.box(0, 0).size() * max(self.scale, 8 * self._keyboard))
        box.moveCenter(self.centre_of(*self.pointed_cell))
        outline = cell_outline(box, self.tiling.hexagons)
        width = 3 if self._keyboard else 2
        painter.strokePath(outline, QPen(colours().table, width + 2))
        painter.strokePath(outline, QPen(colours().accent, width))


def thumbnail(scene: Scene, look: Look, side: int) -> Grid:
    """A grid that only shows."""
    grid = Grid(scene, look)
    grid.setAccessibleName("Preview")
    grid.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    grid.setMinimumSize(side, side)
    return grid
