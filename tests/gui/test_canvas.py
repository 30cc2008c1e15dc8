import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtTest import QTest

from gui.widgets.canvas import Canvas

LEFT = Qt.MouseButton.LeftButton


class Recorder(Canvas):
    def __init__(self):
        super().__init__()
        self.clicks = []

    def on_click(self, point):
        self.clicks.append(point)


@pytest.fixture
def canvas(qtbot):
    canvas = Recorder()
    qtbot.addWidget(canvas)
    canvas.resize(400, 300)
    canvas.set_world(QRectF(0, 0, 10, 10))
    with qtbot.waitExposed(canvas):
        canvas.show()
    return canvas


def drag(qtbot, canvas, start, end):
    qtbot.mousePress(canvas, LEFT, pos=start)
    qtbot.mouseMove(canvas, end)
    qtbot.mouseRelease(canvas, LEFT, pos=end)


def test_a_double_click_is_two_clicks(canvas):
    QTest.mouseDClick(canvas.windowHandle(), LEFT, pos=QPoint(200, 150))
    assert canvas.clicks == [QPointF(5, 5)] * 2


def test_a_shaky_click_is_still_a_click(qtbot, canvas):
    drag(qtbot, canvas, QPoint(200, 150), QPoint(202, 151))
    assert canvas.clicks == [QPointF(5, 5)]


def test_a_drag_pans_and_does_not_click(qtbot, canvas):
    drag(qtbot, canvas, QPoint(200, 150), QPoint(260, 170))
    assert canvas.clicks == []
    assert canvas.to_screen(QPointF(5, 5)).toPoint() == QPoint(260, 170)


def test_the_wheel_zooms_about_the_pointer(canvas):
    pointer, scale = QPointF(120, 90), canvas.scale
    under = canvas.to_world(pointer)
    QTest.wheelEvent(canvas.windowHandle(), pointer, QPoint(0, 240))
    assert canvas.scale > scale
    assert canvas.to_screen(under).toPoint() == pointer.toPoint()


def test_the_world_cannot_be_panned_out_of_sight(canvas):
    canvas.pan_by(QPointF(1e6, -1e6))
    assert canvas.visible_world().intersects(canvas.world)


def test_a_fitted_world_stays_fitted_on_resize(canvas):
    canvas.resize(150, 600)
    assert canvas.visible_world().contains(canvas.world)
