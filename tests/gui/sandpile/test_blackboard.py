import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from core import Graph, Sandpile
from core.sandpile.pictures import Face
from gui.sandpile.view.sprites import sprite


def test_cells_wait_for_a_click_and_the_end_is_compared(user):
    user.key("T")
    user.put("404/000")
    user.qtbot.wait(150)
    user.click(1, 1)
    assert user.shown == "404/000" and "cannot topple" in user.tab.caption.text()
    user.click(2, 0)
    user.until(lambda: user.shown == "410/001")
    user.key(",")
    assert user.shown == "404/000"
    user.click(0, 0)
    user.click(2, 0)
    panel = user.tab.blackboard.panel
    user.until(lambda: panel.isVisible() and panel.grids)
    assert user.shown == user.pile == "020/101"
    assert panel.words.text() == "The same pile, and the same 2 topplings, cell for cell."
    assert [grid.scene.odometer.tolist() for grid in panel.grids[3:]] == [[[1, 0, 1], [0] * 3]] * 3
    user.click(1, 1)
    assert user.pile == "020/111" and not panel.isVisible()


def test_undo_by_hand_takes_back_topplings_before_the_drop(user):
    user.put("333")
    user.key("T")
    user.click(1, 0)
    user.wait()
    user.click(1, 0)
    user.click(2, 0)
    user.until(lambda: user.shown == "410")
    keys = ["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"]
    for key, wanted in zip(keys, ["404", "343", "404", "410", "404", "343", "333"], strict=True):
        user.key(key)
        user.wait()
        assert user.shown == wanted


def test_topplings_that_were_played_are_undone_together(user):
    user.key("T")
    user.put("444")
    user.click(1, 0)
    user.until(lambda: user.shown == "505")
    user.key("End")
    user.until(lambda: user.shown == "121")
    user.key("Ctrl+Z")
    assert user.shown == "505"


def test_a_cascade_that_has_ended_starts_again_by_hand(user):
    user.put("43")
    user.key("End")
    user.key("T")
    assert user.shown == "43" and not user.tab.playback.is_playing
    user.key("T")
    user.until(lambda: user.shown == "10")


def test_the_list_of_steps(user):
    user.put("454")
    user.key("Ctrl+T")
    user.wait()
    panel = user.tab.blackboard.panel
    first, second = panel.grids
    second.on_hover(QPointF(1.5, 0.5))
    assert panel.words.text() == "Step 1, (1, 0): 5 − 4 + 2 = 3"
    user.press(panel.text_button)
    assert QApplication.clipboard().text() == "454  →  131"
    user.press(panel.picture_button)
    assert QApplication.clipboard().image().width() > first.width() + second.width()
    user.key("End")
    user.press(first)
    assert user.shown == "454"
    user.put("999/999/999".replace("9", "9" * 9))
    assert "25×25" in panel.words.text() and not panel.grids


def test_a_drawing_waits_until_it_is_done_and_each_stroke_is_a_step(user):
    user.put("000/000")
    user.key("W")
    bar = user.tab.drawing.pen.bar
    bar.shapes.actions()[2].trigger()
    bar.grains.setValue(4)
    user.drag((0, 0), (1, 1))
    user.wait()
    assert user.shown == "440/440" and not user.tab.add_action.isEnabled()
    user.click(2, 0)
    user.click(2, 1)
    user.wait()
    assert user.shown == "444/444"
    user.key("Ctrl+Z")
    user.press(bar.done)
    assert user.pile == "221/221" and not bar.isVisible()
    user.key("Ctrl+Z")
    assert user.shown == "440/440" and bar.isVisible()


def test_digits_are_typed_like_text_and_an_unfinished_drawing_still_waits(user, restart):
    user.put("333/333")
    user.key("W")
    user.grid.put_cursor(0)
    user.qtbot.keyClicks(user.grid, "01x25")
    user.wait()
    assert user.shown == "01x/253"
    user = restart(user)
    user.wait()
    assert user.shown == "01x/253" and user.tab.drawing.is_on
    user.key("Esc")
    assert user.pile == "02x/320"


@pytest.mark.parametrize("lands_midway", [True, False])
def test_a_stroke_keeps_its_vertices_while_a_sink_lands(user, slow_job, lands_midway):
    user.put(Sandpile(board=Graph.named("line:6")))
    names, left = user.tab.pile.board.vertices, Qt.MouseButton.LeftButton
    start, end = user.spot(2, 0), user.spot(4, 0)
    user.key("S")
    release = slow_job()
    user.click(0, 0)
    bar = user.tab.drawing.pen.bar
    bar.choose_ink(sinks=False)
    bar.grains.setValue(1)
    user.qtbot.mousePress(user.grid, left, pos=start)
    if lands_midway:
        release.set()
        user.wait()
        end = user.spot(user.tab.pile.board.number(names[4]), 0)
    user.qtbot.mouseMove(user.grid, end)
    user.qtbot.mouseRelease(user.grid, left, pos=end)
    release.set()
    user.wait()
    assert user.tab.pile.to_dict() == dict(zip(names[1:], [0, 1, 1, 1, 0], strict=True))


def test_a_click_keeps_its_vertex_while_a_sink_lands(user, slow_job):
    user.put(Sandpile(board=Graph.named("line:4")))
    names = user.tab.pile.board.vertices
    user.key("S")
    release = slow_job()
    user.click(0, 0)
    user.key("S")
    user.click(2, 0)
    release.set()
    user.wait()
    assert user.tab.pile.to_dict() == dict(zip(names[1:], [0, 1, 0], strict=True))


def test_drawing_on_a_graph(user):
    user.put(Sandpile(board=Graph.named("line:3")))
    user.key("W")
    user.tab.drawing.pen.bar.grains.setValue(1)
    user.drag((0, 0), (1, 0))
    user.wait()
    assert user.tab.pile.heights.tolist() == [1, 1, 0]


def test_drops_at_the_centre_and_at_a_typed_place(user):
    user.put("000/000/000")
    user.key("M")
    user.key("Ctrl+G")
    dialog = user.dialog()
    user.type(dialog.place.column, 3)
    assert "off the 3×3 board" in dialog.remark.text() and not dialog.accept_button.isEnabled()
    dialog.place.column.setValue(2)
    user.accept(dialog)
    assert user.pile == "000/011/000"


def add(user, first, second):
    user.key("Ctrl+D")
    dialog = user.dialog()
    for operand, rows in ((dialog.first, first), (dialog.second, second)):
        operand.text.setPlainText(rows.replace("/", "\n"))
        user.wait()
    user.accept(dialog)


def test_the_status_agrees_with_the_timeline_also_after_undo(user):
    user.key("H")
    add(user, "333/333/333", "010/121/010")
    user.tab.playback.seek(1)
    user.click(0, 0)
    for steps in (3, 4):
        user.wait()
        assert user.tab.bar.caption.text().endswith(f"of {steps}")
        assert f" {steps} steps" in user.tab.readout.avalanche.text()
        if steps == 3:
            user.key("Ctrl+Z")
    user.key("Home")
    assert user.shown == "343/454/343"


def test_add_remembers_its_piles_until_other_work_comes(user):
    add(user, "33", "12")
    for wanted in (("33", "12"), ("101", "000")):
        user.key("Ctrl+D")
        dialog = user.dialog()
        assert (dialog.first.text.toPlainText(), dialog.second.text.toPlainText()) == wanted
        dialog.reject()
        user.tab.keeper.open_text("101")
        user.window.activateWindow()
        user.until(lambda: user.tab.is_idle and user.window.isActiveWindow())


def test_the_board_is_central_and_the_legend_lies_under_it(user):
    user.put("12/30")
    user.window.resize(1600, 1000)
    user.grid.grab()
    board, legend = user.grid.transform().mapRect(user.grid.surface.bounds()), user.tab.legend.box
    assert (
        board.center().x() == legend.center().x() == pytest.approx(user.window.width() / 2, abs=2)
    )
    assert 0 < legend.top() - board.bottom() < 20


@pytest.mark.parametrize("shape", ["square", "hexagon", "disc"])
def test_no_colour_shows_outside_the_ring(qapp, shape):
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, sprite(Face("#00ff00", shape, "colour", ring=True), 200, 200, 0))
    for y in range(0, 200, 3):
        row = [colour for x in range(200) if (colour := image.pixelColor(x, y)).green() > 4]
        assert all(colour.green() < 60 for colour in row[:2])
