"""What floats over the table: the box picture, the overview, and a word from a hint."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from gui.puzzle.painting import faint, ground_brush, ink_on, paint_flying_dots, round_pen
from gui.puzzle.scenes import PictureLook, TableScene, grown, resized
from gui.puzzle.view.table_board import TableBoard

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_INSET = 8
_MOUNT = 3  # the white rim of the picture
_SMALL_BOX, _LARGE_BOX = (0.14, 0.18), (0.6, 0.75)  # of the table's width and height
_OVERVIEW = QSize(190, 130)
_TOAST_MS = 6000


class Floating(QObject):
    """Keeps a child of the board at a share of its width and height: (1, 0) is the top right."""

    def __init__(self, widget: QWidget, across: float, down: float) -> None:
        super().__init__(widget)
        self._widget, self._shares = widget, (across, down)
        for watched in (widget, widget.parent()):
            assert watched is not None
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            widget, (across, down) = self._widget, self._shares
            if (board := widget.parentWidget()) is not None:
                widget.resize(widget.sizeHint())
                room = board.size() - widget.size() - QSize(2 * _INSET, 2 * _INSET)
                corner = QPoint(round(room.width() * across), round(room.height() * down))
                widget.move(corner + QPoint(_INSET, _INSET))
        return False


class BoxPicture(QAbstractButton):
    """Checked is enlarged. It shows the picture alone, and so tells no piece's place."""

    def __init__(self, board: TableBoard) -> None:
        super().__init__(board)
        self._board = board
        self._look: PictureLook | None = None
        self._image = QImage()
        self.setCheckable(True)
        self.setAccessibleName("Box picture")
        self.setToolTip("Click to enlarge or shrink the picture")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.toggled.connect(lambda: self.resize(self.sizeHint()))
        self.hide()
        Floating(self, 1, 0)

    def show_picture(self, look: PictureLook | None) -> None:
        if look is not self._look:
            self._look, self._image = look, QImage()
            self.resize(self.sizeHint())
        self.setVisible(look is not None)

    def sizeHint(self) -> QSize:
        across, down = _LARGE_BOX if self.isChecked() else _SMALL_BOX
        room = QSize(round(self._board.width() * across), round(self._board.height() * down))
        shape = self._look.image(256).size() if self._look else room
        return shape.scaled(room, _KEEP_SHAPE).expandedTo(QSize(24, 24))

    def hitButton(self, pixel: QPoint) -> bool:
        """A piece that was dropped under the picture can be taken from there."""
        board, point = self._board, QPointF(self.mapToParent(pixel))
        table = board.table if self._hides_pieces else None
        return (table is None or table.piece_at(board.to_world(point)) is None) and (
            super().hitButton(pixel)
        )

    @property
    def _hides_pieces(self) -> bool:
        """Only on the whole table. A zoomed one is moved about, and has pieces everywhere."""
        board = self._board
        if board.table is None or not board.fitted or self.isChecked():
            return False
        below = board.transform().inverted()[0].mapRect(QRectF(self.geometry()))
        return bool(len(board.table.pieces_in(grown(below, -0.25))))

    def paintEvent(self, event: QPaintEvent) -> None:
        inner = self.rect().adjusted(_MOUNT, _MOUNT, -_MOUNT, -_MOUNT)
        pixels = inner.size() * self.devicePixelRatioF()
        if self._look is not None and self._image.size() != pixels:
            self._image = resized(self._look.image(pixels.width()), pixels)
        with QPainter(self) as painter:
            painter.setOpacity(0.3 if self._hides_pieces else 1)
            painter.setPen(QColor(0, 0, 0, 110))
            painter.setBrush(QColor("white"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.drawImage(inner, self._image)


class TableOverview(QWidget):
    """The whole table, while some of it is out of view. A click goes there."""

    def __init__(self, board: TableBoard) -> None:
        super().__init__(board)
        self._board = board
        self._drawn: tuple[TableScene | None, str] = (None, "")
        self._image = QImage()
        self.setAccessibleName("Overview of the table")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()
        Floating(self, 1, 1)
        board.view_changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return _OVERVIEW

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._board.set_view(self._board.scale, self._view().inverted()[0].map(event.position()))

    def paintEvent(self, event: QPaintEvent) -> None:
        board, ink = self._board, ink_on(self._board.ground)
        if (table := board.table) is None:
            return
        if self._drawn != (table, ink.name() + board.ground):
            self._drawn, self._image = (table, ink.name() + board.ground), self._map(table, ink)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._image)
            painter.setPen(faint(ink, 150))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            seen = self._view().mapRect(board.visible_world())
            for colour, width in (("black", 3.5), ("white", 1.5)):
                painter.setPen(round_pen(QColor(colour), width))
                painter.drawRect(seen & QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def _follow(self) -> None:
        board = self._board
        self.setVisible(
            board.table is not None
            and not board.fitted
            and not board.visible_world().contains(board.table.extent)
        )

    def _view(self) -> QTransform:
        world = self._board.world
        scale = 0.92 * min(self.width() / world.width(), self.height() / world.height())
        view = QTransform.fromTranslate(self.width() / 2, self.height() / 2).scale(scale, scale)
        return view.translate(-world.center().x(), -world.center().y())

    def _map(self, table: TableScene, ink: QColor) -> QImage:
        image = QImage(self.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), ground_brush(self._board.ground))
            painter.setTransform(self._view())
            if table.board is not None:
                painter.fillRect(table.board.rect, faint(ink, 40))
            paint_flying_dots(painter, table.look, table.stacked, table.world, gap=0)
        return image


class Toast(QLabel):
    """A sentence at the top of the table, which goes by itself and is no problem."""

    def __init__(self, board: TableBoard) -> None:
        super().__init__(board, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()
        Floating(self, 0.5, 0)

    def say(self, text: str) -> None:
        self.setText(text)
        self.adjustSize()
        self.show()
        self._timer.start()
