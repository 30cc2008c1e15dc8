"""A widget that zooms and pans over a world, and tells clicks from drags."""

from typing import Protocol

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

ZOOM_STEP = 1.25

_Button = Qt.MouseButton


class Tool(Protocol):
    """Takes the mouse hooks over from a `Canvas`, which may offer it keys too."""

    def on_press(self, point: QPointF) -> bool: ...
    def on_drag(self, point: QPointF) -> None: ...
    def on_release(self, point: QPointF) -> None: ...
    def on_click(self, point: QPointF) -> None: ...
    def on_right_click(self, point: QPointF) -> None: ...
    def on_key(self, event: QKeyEvent) -> bool: ...


class Zoomable(Protocol):
    def zoom_in(self) -> None: ...
    def zoom_out(self) -> None: ...
    def fit(self) -> None: ...


class Canvas(QWidget):
    """Subclasses paint through `transform()` and override the `on_` hooks.

    Every point given to a hook is in world units. Dragging with any button pans, unless
    `on_press` claims a left drag. A double click counts as two clicks.
    """

    margin = 18.0  # pixels around a fitted world
    head = foot = 0.0  # pixels more above it, and below it
    is_still = False  # it neither pans nor zooms
    max_scale = 320.0  # pixels to a world unit
    largest_fit = float("inf")  # likewise; a small world may be zoomed past it

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.world = QRectF(0, 0, 1, 1)
        self.scale = 1.0
        self.fitted = True
        self.tool: Tool | None = None
        self._origin = QPointF()  # where the world's (0, 0) lies on the widget
        self._button = _Button.NoButton
        self._anchor = QPointF()
        self._claimed = False
        self._hooks: Tool | Canvas = self  # a press stays with whichever it began with
        self._panning = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def on_press(self, point: QPointF) -> bool:
        """The left button went down. True claims the drag for `on_drag` and `on_release`."""
        return False

    def on_drag(self, point: QPointF) -> None:
        """The pointer moved during a claimed drag."""

    def on_release(self, point: QPointF) -> None:
        """A claimed drag ended."""

    def on_click(self, point: QPointF) -> None:
        """An unclaimed left press at `point` ended without panning."""

    def on_right_click(self, point: QPointF) -> None:
        """A right press at `point` ended without panning."""

    def on_pan_start(self) -> None:
        """The press turned into a pan, so no click follows."""

    def on_hover(self, point: QPointF | None) -> None:
        """The pointer moved, or left the widget."""

    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self._origin.x(), self._origin.y())

    def to_world(self, pixel: QPointF) -> QPointF:
        return (pixel - self._origin) / self.scale

    def to_screen(self, point: QPointF) -> QPointF:
        return point * self.scale + self._origin

    def visible_world(self) -> QRectF:
        return QRectF(self.to_world(QPointF()), self.to_world(QPointF(self.width(), self.height())))

    def set_world(self, world: QRectF) -> None:
        """Show another extent, fitted; the same extent keeps its zoom."""
        if world != self.world:
            self.world = QRectF(world)
            self.fit()

    def fit(self) -> None:
        self.set_view(self._fitting_scale(), self.world.center())
        self.fitted = True

    def zoom_in(self) -> None:
        self.zoom_by(ZOOM_STEP, self._middle())

    def zoom_out(self) -> None:
        self.zoom_by(1 / ZOOM_STEP, self._middle())

    def zoom_by(self, factor: float, pixel: QPointF) -> None:
        """Zoom, keeping what lies under `pixel` in place."""
        scale = min(max(self.scale * factor, self._fitting_scale() / 4), self.max_scale)
        self.set_view(scale, self.to_world(pixel) + (self._middle() - pixel) / scale)

    def pan_by(self, pixels: QPointF) -> None:
        self.set_view(self.scale, self.to_world(self._middle() - pixels))

    def reveal(self, area: QRectF, min_scale: float = 0) -> None:
        """Centre on `area`, unless it is in view at `min_scale` or more."""
        if self.scale < min_scale or not self.visible_world().contains(area):
            self.set_view(max(self.scale, min_scale), area.center())

    def set_view(self, scale: float, centre: QPointF) -> None:
        """Put `centre` in the middle, or as near as keeps some of the world in sight."""
        reach = self._middle() * 0.8 / scale
        bounds = self.world.adjusted(-reach.x(), -reach.y(), reach.x(), reach.y())
        x = min(max(centre.x(), bounds.left()), bounds.right())
        y = min(max(centre.y(), bounds.top()), bounds.bottom())
        self.scale = scale
        self._origin = self._middle() - QPointF(x, y) * scale
        self.fitted = False
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.fit()
        else:
            self.pan_by(QPointF())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._button != event.button() and self._button & event.buttons():
            return  # a second button must not break the drag of the first
        self._button, self._anchor, self._panning = event.button(), event.position(), False
        self._hooks = self.tool or self
        self._claimed = self._button == _Button.LeftButton and self._hooks.on_press(
            self.to_world(self._anchor)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._claimed:
            self._hooks.on_drag(self.to_world(event.position()))
        elif self._button != _Button.NoButton and not self.is_still:
            self._pan_to(event.position())
        self.on_hover(self.to_world(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        claimed, panned = self._claimed, self._panning
        self._button, self._claimed, self._panning = _Button.NoButton, False, False
        if claimed:
            self._hooks.on_release(self.to_world(event.position()))
        elif panned:
            self.unsetCursor()
        elif event.button() == _Button.LeftButton:
            self._hooks.on_click(self.to_world(self._anchor))
        elif event.button() == _Button.RightButton:
            self._hooks.on_right_click(self.to_world(self._anchor))

    def leaveEvent(self, event: QEvent) -> None:
        self.on_hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.is_still:
            event.ignore()
            return
        on_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if on_touchpad and not event.pixelDelta().isNull() and not event.modifiers():
            self.pan_by(QPointF(event.pixelDelta()))
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
        self.on_hover(self.to_world(event.position()))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def _pan_to(self, pixel: QPointF) -> None:
        if not self._panning:
            if (pixel - self._anchor).manhattanLength() < QApplication.startDragDistance():
                return
            self._panning = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.on_pan_start()
        self.pan_by(pixel - self._anchor)
        self._anchor = pixel

    def _middle(self) -> QPointF:
        return QPointF(self.width() / 2, (self.height() + self.head - self.foot) / 2)

    def _fitting_scale(self) -> float:
        across = max(self.width() - 2 * self.margin, 1) / max(self.world.width(), 1e-9)
        down = max(self.height() - self.head - self.foot - 2 * self.margin, 1) / max(
            self.world.height(), 1e-9
        )
        return min(across, down, self.max_scale, self.largest_fit)
