import csv
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QPushButton

from core import read_pile
from core.sandpile.algebra.group import group_size
from core.sandpile.charts.chart import COLOURS
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.recording import Rain

START = Sandpile.filled(8, 8, 3)


def press(user, text):
    buttons = user.tab.lab.findChildren(QPushButton)
    user.press(next(button for button in buttons if text in button.text()))
    user.wait()


@pytest.fixture
def group(user):
    user.put("333/333/333")
    user.key("Ctrl+L")
    return user.tab.lab.group


@pytest.fixture
def rain(user):
    user.put(START)
    user.key("Ctrl+L")
    user.tab.lab.setCurrentIndex(1)
    user.wait()
    return user.tab.lab.rain


def rain_for(user, rain, drops):
    user.press(rain.start_button)
    user.until(lambda: rain.rainfall.statistics and rain.rainfall.statistics.drops >= drops)
    user.press(rain.start_button)
    user.wait()
    return rain.rainfall.statistics


def test_the_first_screen_loads_nothing_heavy(request):
    heavy = "numba scipy PIL pyqtgraph flint numpy.random gui.sandpile.lab.rain_page"
    heavy += " matplotlib core.sandpile.experiment.result core.sandpile.engine.measuring"
    heavy += " core.sandpile.formats.reading core.sandpile.algebra.relations"
    script = f"import sys, gui.sandpile.tab; print(set({heavy.split()}) & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=request.config.rootpath)
    assert output.strip() == b"set()"


def test_the_open_lab_fits_a_small_window(user, rain):
    least = user.window.minimumSizeHint()
    assert least.width() <= 1024 and least.height() <= 700
    for index in range(3):
        user.tab.lab.setCurrentIndex(index)
        user.qtbot.wait(1)
        assert not user.tab.lab.currentWidget().horizontalScrollBar().maximum()


def test_the_legend_has_its_colours_before_the_first_drop(rain):
    assert all(colour in rain.report.plots[0].legend.text() for colour in COLOURS[:3])


def texts(user, group):
    """The answers, once the page has caught up."""
    user.until(lambda: user.tab.is_idle and not group._timer.isActive())
    return [each.text.toPlainText() for each in (group.structure, group.group_size, group.order)]


def test_the_arithmetic_of_the_group(user, group):
    assert texts(user, group) == ["Z₄ × Z₁₁₂ × Z₂₂₄", "100352", "16"]
    assert group.verdict.text().startswith("Recurrent")
    press(user, "Inverse")
    assert user.tab.pile + Sandpile.filled(3, 3, 3) == Sandpile.identity(3, 3)
    user.type(group.copies, 16)
    press(user, "Multiply")
    assert user.pile == "212/101/212"


def test_an_answer_is_copied_whole_or_as_selected(user, group):
    texts(user, group)
    group.structure.notations.actions()[0].trigger()
    assert QApplication.clipboard().text() == "[4, 112, 224]"
    group.group_size.text.setFocus()
    group.group_size.text.selectAll()
    user.qtbot.keySequence(group.group_size.text, "Ctrl+C")
    assert QApplication.clipboard().text() == "100352"
    user.put(Sandpile(board=Board(25, 25)))
    texts(user, group)
    group.group_size.copy_action.trigger()
    assert int(QApplication.clipboard().text()) == group_size(Board(25, 25))


def test_no_answer_outlives_what_it_is_about(user, group):
    texts(user, group)
    user.click(1, 1)
    user.until(lambda: user.tab.session.is_idle)
    assert group.order.text.toPlainText() != "16"
    assert group.group_size.text.toPlainText() == "100352"
    user.key("Ctrl+L")
    user.put("33")
    assert texts(user, group) == ["", "", ""] and not group.verdict.text()
    user.key("Ctrl+L")
    assert texts(user, group) == ["Z₁₅", "15", "1"]


def test_a_costly_answer_waits_for_its_button_and_can_be_cancelled(user, group):
    user.put(Sandpile.filled(600, 2, 3))
    assert texts(user, group) == ["", "", ""]
    group.group_size.button.click()
    assert not group.group_size.button.isVisible()
    user.tab.jobs.cancel_visible()
    assert group.group_size.button.isVisible()
    user.press(group.group_size.button)
    assert texts(user, group) == ["", str(group_size(Board(600, 2))), ""]
    user.put(Sandpile(board=Board(200, 200)))
    texts(user, group)
    assert "up to 4,096 cells" in group.structure.remark.text()
    assert not group.structure.button.isVisible()


def test_a_pile_that_is_not_recurrent_gets_explanations(user, group):
    user.put("000/000/000")
    assert texts(user, group)[2] == "" and group.verdict.text().startswith("Not recurrent")
    assert "Only a recurrent pile" in group.order.remark.text()
    press(user, "Inverse")
    assert "not recurrent" in user.tab.notice.text()
    press(user, "Recurrent Form")
    assert user.pile == "212/101/212"


@pytest.mark.parametrize(("rows", "words"), [("33", "Recurrent"), ("3003", "2 cells did not burn")])
def test_the_burning_test_leaves_the_pile_alone(user, rows, words):
    user.put(rows)
    user.key("B")
    user.wait()
    user.key("End")
    assert words in user.tab.caption.text()
    user.key("Esc")
    assert (user.tab.caption.text(), user.pile, user.shown) == ("", rows, rows)


@pytest.mark.parametrize(("rate", "drops"), [("Watch each avalanche", 3), ("Flat out", 500)])
def test_rain_is_seeded_and_one_undo_step(user, rain, rate, drops):
    user.type(rain.target.seed, 7)
    rain.rate.setCurrentText(rate)
    user.tab.bar.speed.setValue(99)
    same = Rain(START, seed=7)
    same.run(rain_for(user, rain, drops).drops)
    assert user.tab.pile == same.pile
    user.key("Ctrl+Z")
    assert user.tab.pile == START


def test_grains_added_during_rain_count_and_the_record_goes_on(user, rain):
    user.press(rain.start_button)
    for _ in range(3):
        seen = rain.rainfall.statistics
        user.click(2, 5)
        user.until(lambda seen=seen: rain.rainfall.statistics is not seen)
    assert rain.rainfall.is_running
    user.key("Esc")
    user.wait()
    same = Rain(START.drop(2, 5, 3))
    same.run(rain.rainfall.statistics.drops)
    assert user.tab.pile == same.pile


def test_rain_started_during_long_work_follows_it(user, rain, slow_job):
    release = slow_job()
    user.press(rain.start_button)
    release.set()
    user.until(lambda: rain.rainfall.statistics)
    assert rain.rainfall.is_running


def test_another_pile_stops_the_rain(user, rain):
    user.press(rain.start_button)
    user.until(lambda: rain.rainfall.statistics)
    user.paste("00")
    user.until(lambda: not rain.rainfall.is_running)
    assert user.pile == "00"
    user.until(lambda: rain.report.earlier.isVisible())
    assert "8×8" in rain.report.earlier.text()


def test_the_plots_of_another_pile_on_the_same_board_say_so(user, rain):
    rain_for(user, rain, 10)
    user.click(0, 0)
    user.wait()
    assert not rain.report.earlier.isVisible()
    user.put(Sandpile.identity(8, 8))
    user.until(lambda: all("earlier pile" in plot.legend.text() for plot in rain.report.plots))
    assert rain.report.earlier.isVisible()


@pytest.mark.parametrize(("rate", "drops"), [("Watch each avalanche", 2), ("Flat out", 12_345)])
def test_rain_stops_after_so_many_drops(user, rain, rate, drops):
    rain.rate.setCurrentText(rate)
    rain.most.setValue(drops)
    user.tab.bar.speed.setValue(99)
    for times in (1, 2):
        user.press(rain.start_button)
        user.until(lambda: not rain.rainfall.is_running)
        assert rain.rainfall.statistics.drops == times * drops


def test_rain_on_one_cell_reports_what_it_left_out_beside_the_theory(user, rain):
    user.put("0")
    rain.target.where.setCurrentText("On one cell")
    user.type(rain.target.place.column, 4)
    user.press(rain.start_button)
    assert "off the 1×1 board" in rain.remark.text()
    user.put("000/000/000")
    rain.target.place.column.setValue(1)
    rain.target.place.row.setValue(1)
    assert rain_for(user, rain, 100).left_out > 0
    user.until(lambda: "theory 1.12" in rain.report.mean.text())
    assert "left out" in rain.report.recorded.text()


def test_exports_and_the_replay_of_the_largest(user, rain, choose_file, tmp_path):
    found = rain_for(user, rain, 300)
    names = {
        "a.csv": "Every",
        "a.png": "all plots",
        "a.svg": "all plots",
        "a.sandpile": "starting",
        "a.txt": "settings",
    }
    (folder := tmp_path / "out").mkdir()
    for done, (name, subject) in enumerate(names.items(), 1):
        user.accept(user.export(subject, choose_file(folder / name).suffix, rain.export_button))
        assert len(list(folder.iterdir())) == done
    rows = list(csv.DictReader((folder / "a.csv").read_text().splitlines()))
    assert len(rows) == found.recorded
    with Image.open(folder / "a.png") as picture:
        assert (59, 142, 222) in {colour for _, colour in picture.convert("RGB").getcolors(2**20)}
    words = "".join(ElementTree.parse(folder / "a.svg").getroot().itertext())
    start, recipe = folder / "a.sandpile", folder / "a.txt"
    assert read_pile(start) == START and recipe.read_text().strip() in words
    assert f"Rain: {found.drops:,} drops on random cells, with seed 0" in words
    pile = user.pile
    press(user, "Replay")
    assert user.tab.session.timeline.outcome.topplings == max(int(row["topplings"]) for row in rows)
    user.key("End")
    assert user.shown == user.pile == pile


@pytest.mark.parametrize("table", [None, "000/000/000"])
def test_a_click_ends_the_replay_and_drops_nothing(user, rain, table):
    rain_for(user, rain, 300)
    if table:
        user.put(table)
    pile = user.pile
    user.key("H")
    press(user, "Replay")
    user.click(7, 0)
    assert user.pile == user.shown == pile and not user.tab.notice.isVisible()


def test_the_group_of_a_graph_and_of_an_unfinished_one(user, group):
    user.put(Sandpile.identity(board=Graph.named("complete:6")))
    assert texts(user, group) == ["(Z₆)⁴", "1296", "1"]
    user.tab.start_blank_graph()
    assert texts(user, group) == ["", "", ""] and "reach a sink" in group.verdict.text()


def test_rain_on_a_vertex_by_name_whatever_its_degree(user, rain, choose_file, tmp_path):
    graph = Graph([("<b>", "far", 5000), ("<b>", "s", 2)], sinks=["s"])
    user.put(Sandpile.identity(board=graph))
    rain.target.where.setCurrentText("On one vertex")
    for name in ("s", "nowhere"):
        user.type(rain.target.place.vertex, name)
        user.press(rain.start_button)
        assert f'"{name}" that holds sand' in rain.remark.text()
    user.type(rain.target.place.vertex, "far")
    rain.rate.setCurrentText("10,000 drops a second")
    rain_for(user, rain, 5050)  # past the warm-up
    user.until(lambda: "theory 1.00" in rain.report.mean.text())
    for subject, name in ("Every", "a.csv"), ("all plots", "a.svg"):
        user.accept(user.export(subject, choose_file(tmp_path / name).suffix, rain.export_button))
    rows = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert {row["vertex"] for row in rows} == {"far"}
    assert "drops on vertex far" in (tmp_path / "a.svg").read_text()
