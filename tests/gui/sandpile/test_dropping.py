from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from core.sandpile.model.board import Board
from core.sandpile.piles.pile import Sandpile

LEFT = Qt.MouseButton.LeftButton


def test_the_first_click_starts_a_cascade(user):
    assert (user.grid.objectName(), user.grid.accessibleName()) == ("sandpileGrid", "Sandpile grid")
    user.qtbot.mouseClick(user.grid, LEFT)
    user.wait()
    assert user.tab.session.table.avalanche.steps > 10


def test_the_worked_run_of_drops(user):
    user.put("2011/2301/1002/3110")
    for place, after in [
        ((2, 1), "2011/2311/1002/3110"),
        ((1, 1), "2111/3021/1102/3110"),
        ((0, 1), "3111/0121/2102/3110"),
    ]:
        user.click(*place)
        assert user.pile == after
        user.key("End")
    user.type(user.tab.grains_box, 2)
    user.click(0, 2)
    assert user.pile == "3111/1121/1202/0210"
    assert (
        user.tab.readout.avalanche.text() == "Last avalanche: 2 topplings, 2 steps, 3 grains lost"
    )


def test_a_double_click_drops_two(user):
    user.put("00/00")
    place = user.grid.mapTo(user.window, user.spot(1, 0))
    user.qtbot.mouseDClick(user.window.windowHandle(), LEFT, pos=place)
    assert user.pile == "02/00"


def test_panning_right_clicks_and_clicks_beside_the_board_drop_none(user):
    user.put("000/000/000")
    before = user.spot(0, 0)
    user.drag((0, 0), (1, 1))
    user.qtbot.mouseClick(user.grid, Qt.MouseButton.RightButton, pos=user.spot(0, 0))
    user.qtbot.mouseClick(user.grid, LEFT, pos=QPoint(2, 2))
    assert user.spot(0, 0) != before
    assert user.pile == "000/000/000"


def test_holding_pours_where_the_pointer_goes_as_one_undo_step(user):
    user.put("00000/00000")
    user.qtbot.mousePress(user.grid, LEFT, pos=user.spot(0, 0))
    user.until(lambda: user.tab.pile.grains >= 2)
    user.qtbot.mouseMove(user.grid, user.spot(4, 1))
    user.until(lambda: user.tab.pile.heights[1, 4])
    user.qtbot.mouseRelease(user.grid, LEFT, pos=user.spot(4, 1))
    assert user.grid.fitted
    user.key("Ctrl+Z")
    assert user.pile == "00000/00000"


def test_arrows_and_space_drop_and_stop_at_the_edge(user):
    user.put("000/000/000")
    for key in ("Space", "Right", "Right", "Up", "Space", "Space"):
        user.key(key)
    assert user.pile == "002/010/000"
    assert user.tab.readout.cell.text() == "(2, 0): 2 grains"
    assert user.tab.readout.grains.text() == "3 grains on 3×3"


def test_actions_keep_their_order_behind_a_job(user, slow_job):
    user.put("333/333/333")
    release = slow_job()
    user.click(1, 1)
    user.click(0, 0)
    user.key("Ctrl+Z")
    user.key("Ctrl+C")
    user.paste("120/000/000")
    user.click(0, 0)
    release.set()
    assert user.pile == "220/000/000"
    assert QApplication.clipboard().text() == "131\n303\n131"


def test_escape_cancels_long_work_and_keeps_the_click_behind_it(user, slow_job):
    user.put("00")
    slow_job()
    user.click(1, 0)
    user.until(user.tab.progress_strip.isVisible)
    user.key("Esc")
    assert user.pile == "01"


def test_hexagons_are_picked_as_hexagons(user):
    user.put(Sandpile(board=Board(3, 3, neighbours=6)))
    under_the_tip = user.grid.centre_of(1) + QPointF(0, user.grid.scale * 0.5)
    for offset in (0, -0.35, 0.35):
        place = under_the_tip + QPointF(user.grid.scale * offset, 0)
        user.qtbot.mouseClick(user.grid, LEFT, pos=place.toPoint())
    assert user.pile == "010/110/000"


def test_a_stroke_paints_sinks_and_one_from_a_sink_clears_them(user):
    user.put("1111/2222")
    user.key("S")
    user.drag((0, 0), (3, 0))
    assert user.pile == "xxxx/2222"
    user.drag((1, 0), (1, 1))
    assert user.pile == "x0xx/2222"
    user.key("Esc")
    user.click(0, 0)
    assert user.pile == "x0xx/2222"
    assert user.tab.readout.avalanche.text().endswith("1 grain lost")


def test_the_last_sink_of_a_torus_stays(user):
    user.put(Sandpile(board=Board(2, 2, wrap=True)))
    user.key("S")
    user.click(0, 0)
    assert user.pile == "x0/00"
    assert "cannot reach a sink" in user.tab.notice.text()
