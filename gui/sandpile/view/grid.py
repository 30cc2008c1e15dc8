"""The view of a pile. It says which cell was chosen, and leaves the rest to its owner."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTransform,
)

from core.sandpile.model import Graph, grid_of
from core.sandpile.pictures import CellStyle
from gui.sandpile.view import graphs
from gui.sandpile.view.grid_surface import GridSurface
from gui.sandpile.view.scene import Look, Scene, colour_table
from gui.sandpile.view.surface import Frame
from gui.widgets.canvas import Canvas
from gui.widgets.theme import colours

if TYPE_CHECKING:
    from gui.sandpile.view.graphs.dots import DotSurface
    from gui.sandpile.view.graphs.tiles import TileSurface
    from gui.sandpile.view.side_surface import SideSurface
    from gui.sandpile.view.tree import TreePainter

HOLD_MS = 400
REPEAT_MS = 60

_DRAWING_MARGIN = QMarginsF(0.6, 0.6, 0.6, 0.6)  # of the bounds, that holds no dot
_SMALLEST_TREE = 4  # pixels to a cell
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_TYPED = frozenset("0123456789x")
_PAGES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class Grid(Canvas):
    chosen = Signal(int, object)  # a cell, and a token that a held press repeats
    right_clicked = Signal(int)
    pointed = Signal()  # `pointed_cell` is new
    stroked = Signal(int)  # while `draws`: each cell that a drag passes
    stroke_ended = Signal()
    typed = Signal(str)  # while `draws`: a digit, or x for a sink
    laid_out = Signal()  # `surface` is new

    margin = 10.0

    def __init__(self, scene: Scene, look: Look, rim: float = 0) -> None:
        """`rim` is the room around the board, in cells."""
        super().__init__()
        self._rim = QMarginsF(rim, rim, rim, rim)
        self.scene, self.look = scene, look
        self.overlays: list[Callable[[QPainter], object]] = []
        self.pointed_cell: int | None = None
        self.draws = False
        self.repeats = True
        self.gapless = False  # plain colour at any size, as in an exported picture
        self.cursor_cell: int | None = None
        self._keyboard = False
        self._gesture: object = None
        self._repeating = False
        self._stroke_point = QPointF()
        self._tree: TreePainter | None = None
        self._hold = QTimer(self)
        self._hold.timeout.connect(self._repeat)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 160)
        self.surface: GridSurface | SideSurface | DotSurface | TileSurface
        self.lay_out()

    @property
    def shows_faces(self) -> bool:
        """Whether cells are large enough for dots, numbers and flying grains."""
        return self.surface.shows_faces(self.visible_world(), self.scale)

    @property
    def cell_style(self) -> CellStyle:
        """A game is all about its numbers."""
        return self.look.style if self.scene.rule.topples else "numbers"

    @property
    def shows_tree(self) -> bool:
        """Whether there is one, and cells are large enough for it."""
        return self.scene.tree is not None and self.scale >= _SMALLEST_TREE

    def show_scene(self, scene: Scene, only: int | None = None) -> None:
        """Give `only` if no other cell has changed."""
        if only is not None and isinstance(self.surface, GridSurface):
            self.surface.overview.carry_over(self.scene, scene, only)
        self.scene = scene
        if not self.surface.serves(scene.board) or self._is_side_view != scene.is_side_view:
            self.lay_out()
        self.update()

    def lay_out(self, layer: int | None = None) -> None:
        """Make `surface` anew. `layer` is the slice to show, of a board that has slices."""
        board, cursor = self.scene.board, None
        self._is_side_view = self.scene.is_side_view
        if self._is_side_view:
            from gui.sandpile.view.side_surface import SideSurface

            self.surface = SideSurface(board)
        elif not isinstance(board, Graph):
            self.surface = GridSurface(grid_of(board))
        else:
            old = getattr(self, "surface", None)
            self.surface = graphs.surface_of(board, old, layer, keep_unit=bool(self.tool))
            cursor = graphs.carried_over(self.cursor_cell, old, self.surface)
        self.cursor_cell, self.pointed_cell = cursor, cursor if self._keyboard else None
        self.largest_fit = self.surface.largest_fit
        world = self.surface.bounds().marginsAdded(self._rim)
        if self.tool:  # the drawing must not jump under the hand
            self.world, self.fitted = world, False
        self.set_world(world)
        self.laid_out.emit()
        self.update()

    def show_look(self, look: Look) -> None:
        self.look = look
        self.update()

    def centre_of(self, cell: int) -> QPointF:
        """The middle of a cell, on the widget."""
        return self.to_screen(self.surface.centre(cell))

    def outline_of(self, cell: int, least_scale: float = 0) -> QPainterPath:
        """The rim of a cell, on the widget."""
        scale, centre = max(self.scale, least_scale), self.centre_of(cell)
        return QTransform(scale, 0, 0, scale, centre.x(), centre.y()).map(
            self.surface.outline(cell)
        )

    def cell_at(self, point: QPointF) -> int | None:
        return self.surface.cell_at(point, self.scale)

    def put_cursor(self, cell: int | None) -> None:
        """Move the keyboard's cursor there, and bring it into view."""
        self.cursor_cell = cell
        if cell is not None:
            box = self.surface.outline(cell).boundingRect()
            self.reveal(box.translated(self.surface.centre(cell)))
        self._point_at(cell, keyboard=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, background = self.devicePixelRatioF(), colours().table
        table = colour_table(self.look.palette, self.scene.board, background.rgb())
        style, origin = None if self.gapless else self.cell_style, self.to_screen(QPointF()) * ratio
        frame = Frame(
            self.scene, table, style, self.size() * ratio, origin, self.scale * ratio, ratio
        )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), background)
            painter.scale(1 / ratio, 1 / ratio)
            is_complete = self.surface.paint(painter, frame) & self._paint_tree(painter, frame)
            painter.resetTransform()
            if not self.isEnabled():  # what it shows is out of date
                painter.fillRect(self.rect(), QColor.fromRgba(background.rgb() & 0xD8FFFFFF))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_pointer(painter)
            for overlay in self.overlays:
                overlay(painter)
        if not is_complete:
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
            if (cell := self.cell_at(start + (point - start) * (hop / hops))) is not None:
                self.stroked.emit(cell)

    def on_release(self, point: QPointF) -> None:
        self.stroke_ended.emit()

    def on_click(self, point: QPointF) -> None:
        self._hold.stop()
        if (cell := self.cell_at(point)) is not None and not self._repeating:
            self.cursor_cell = cell
            self.chosen.emit(cell, self._gesture)
        self._repeating = False

    def on_right_click(self, point: QPointF) -> None:
        if (cell := self.cell_at(point)) is not None:
            self.right_clicked.emit(cell)

    def on_pan_start(self) -> None:
        self._hold.stop()

    def on_hover(self, point: QPointF | None) -> None:
        self._point_at(None if point is None else self.cell_at(point), keyboard=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._repeating:  # the pour follows the pointer
            self.on_hover(self.to_world(event.position()))
        else:
            super().mouseMoveEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A drawing under a tool stays as it is, unless it would no longer be all in view."""
        drawing = self.transform().mapRect(self.surface.bounds() - _DRAWING_MARGIN)
        was_whole, is_whole = (
            QRectF(QPointF(), size).contains(drawing)
            for size in (event.oldSize().toSizeF(), event.size().toSizeF())
        )
        self.fitted |= bool(self.tool) and was_whole and not is_whole
        super().resizeEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold.stop()  # the release may go to another window
        if self._keyboard:
            self._point_at(None, keyboard=False)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tool and self.tool.on_key(event):
            return
        if event.key() in ARROWS:
            stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            dx, dy = ARROWS[Qt.Key(event.key())]
            self.move_cursor(dx * stride, dy * stride)
        elif event.key() == Qt.Key.Key_Space:
            self._press_space(event.isAutoRepeat())
        elif self.draws and event.text().lower() in _TYPED:
            self.typed.emit(event.text().lower())
        elif event.key() in _PAGES:
            self._turn_page(_PAGES[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def _turn_page(self, step: int) -> None:
        """To the next slice, or else the next vertex by name, which reaches them all."""
        surface = self.surface
        if surface.layers > 1:
            self.lay_out(min(max(surface.layer + step, 0), surface.layers - 1))
        elif hasattr(surface, "next_by_name") and (cell := self.move_cursor(0, 0)) is not None:
            self.put_cursor(surface.next_by_name(cell, step))

    def _repeat(self) -> None:
        self._repeating = True
        self._hold.start(REPEAT_MS)
        if self.pointed_cell is not None:
            self.cursor_cell = self.pointed_cell
            self.chosen.emit(self.pointed_cell, self._gesture)

    def move_cursor(self, dx: int, dy: int) -> int | None:
        self.put_cursor(self.surface.next_cell(self.cursor_cell, dx, dy))
        return self.cursor_cell

    def _press_space(self, held: bool) -> None:
        if (cell := self.move_cursor(0, 0)) is None:
            return
        if not held:
            self._gesture = object()
        if self.draws and not held:
            self.stroked.emit(cell)
            self.stroke_ended.emit()
        elif not self.draws and (self.repeats or not held):
            self.chosen.emit(cell, self._gesture)

    def _point_at(self, cell: int | None, keyboard: bool) -> None:
        if (cell, keyboard) != (self.pointed_cell, self._keyboard):
            self.pointed_cell, self._keyboard = cell, keyboard
            self.pointed.emit()
            if keyboard or self.scale >= 4 or cell is None:
                self.update()

    def _paint_tree(self, painter: QPainter, frame: Frame) -> bool:
        if self.scene.tree is None or not self.shows_tree:
            self._tree = None
            return True
        from gui.sandpile.view.tree import TreePainter

        if self._tree is None or not self._tree.serves(self.surface, self.scene.tree):
            self._tree = TreePainter(self.surface, self.scene.board, self.scene.tree)
        return self._tree.paint(painter, frame)

    def _paint_pointer(self, painter: QPainter) -> None:
        if self.pointed_cell is None or not (self._keyboard or self.scale >= 4):
            return
        outline = self.outline_of(self.pointed_cell, 8 * self._keyboard)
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
