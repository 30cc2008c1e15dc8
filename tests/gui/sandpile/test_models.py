import pytest

from core import Board, Graph, experiment
from core.sandpile.piles.pile import after_drop
from core.sandpile.rain.recording import Rain
from core.sandpile.rain.warm_up import steady_pile
from core.sandpile.rules import RULES
from gui.sandpile.view.side_surface import SideSurface

PILES = [("manna", Board(6, 6)), ("manna", Graph.named("wheel:6")), ("oslo", Board(6, 1))]
every_pile = pytest.mark.parametrize(("rule", "board"), PILES, ids=repr)


def test_new_always_offers_the_models(user):
    user.key("Ctrl+N")
    dialog = user.dialog()
    assert dialog.model.isVisible()
    dialog.model.setCurrentText("Oslo")
    user.type(dialog.length, 5000)
    assert "limit of 4,096" in dialog.remark.text()
    user.type(dialog.length, 7)
    dialog.start.setCurrentText("Steady state")
    dialog.seed.setValue(3)
    user.accept(dialog)
    assert user.tab.pile == steady_pile(RULES["oslo"], Board(7, 1), 3)
    assert isinstance(user.grid.surface, SideSurface)
    user.put("0000000")
    assert not isinstance(user.grid.surface, SideSurface)


@every_pile
def test_a_pile_is_clicked_scrubbed_undone_and_kept(user, restart, rule, board):
    user.put(start := steady_pile(RULES[rule], board, 1))
    user.tab.bar.hold.trigger()
    user.tab.grains_box.setValue(9)
    for _ in range(2):  # the second lands in the cascade of the first
        user.click(2, 0)
        user.wait()
        user.key(".")
        user.until(lambda: user.grid.scene.flying or user.tab.playback.position)
        user.grid.grab()
    end = after_drop(start, 2, 18)
    assert user.tab.pile == end
    user.tab.bar.timeline.setValue(10**6)
    user.until(lambda: user.grid.scene.heights.tolist() == end.heights.tolist())
    for keys, pile in (("Ctrl+Z", start), ("Ctrl+Y", end)):
        user.key(keys)
        user.key(keys)
        assert user.tab.pile == pile
    assert restart(user).tab.pile == end


@every_pile
def test_only_what_applies_is_offered_and_rain_applies(user, rule, board):
    tab = user.tab
    user.put(start := steady_pile(RULES[rule], board, 1))
    user.key("Ctrl+L")
    ordinary = [tab.add_action, tab.drawing.action, tab.lab.burn_action, *tab.lab.group_actions]
    assert not any(each.isEnabled() for each in [*ordinary, tab.editing.action])
    tab.lab.rain.most.setValue(200)
    user.key("R")
    user.until(lambda: tab.is_idle and not tab.lab.rain.rainfall.is_running)
    (same := Rain(start)).run(200)
    assert tab.pile == same.pile
    user.put("33")
    assert all(each.isEnabled() for each in ordinary) and tab.lab.isTabVisible(0)


def run(user, drops, sizes="4, 8"):
    user.key("Ctrl+E")
    dialog = user.dialog()
    user.type(dialog.sizes, "4, x")
    assert "'x'" in dialog.remark.text() and not dialog.accept_button.isEnabled()
    user.type(dialog.sizes, sizes)
    dialog.drops.setValue(drops)
    user.press(dialog.accept_button)
    user.window.activateWindow()
    user.until(lambda: (result := user.tab.session.result) and len(result.runs) == 2)
    return user.tab.experiments.page


def test_an_experiment_takes_the_main_area_and_is_one_undo_step(user):
    user.put("123")
    for half in ("puzzle", "sandpile"):
        user.window.show_half(half)
    page = run(user, 3000)
    user.wait()
    assert user.tab.session.result == experiment([4, 8], 3000, model="manna")
    assert not user.grid.isVisible() and page.table.item(1, 1).text() == "3,000"
    assert min(page.plot.width(), page.collapse.width()) > 450 and page.collapse.height() > 300
    assert user.window.minimumSizeHint().width() <= 1024
    user.tab.undo()
    assert user.grid.isVisible() and user.pile == "123"
    user.tab.redo()
    user.press(page.leave_button)
    assert user.pile == "123" and user.grid.isVisible()


def test_the_collapse_is_dragged_zoomed_and_exported(user, choose_file, tmp_path):
    page = run(user, 3000)
    user.wait()
    measured, seen = page.collapse.chart.x_label, page.collapse.plot.viewRange()
    page.dials.sliders[0].setValue(1234)
    assert page.collapse.chart.x_label == "s / L^{1.234}"
    choose_file(tmp_path / "a.svg")
    user.accept(user.export("collapse", ".svg"))
    user.wait()
    assert "D = 1.234" in (tmp_path / "a.svg").read_text()
    user.press(page.dials.measured_button)
    user.tab.menus.zoom_in.trigger()
    assert page.collapse.chart.x_label == measured and page.collapse.plot.viewRange() != seen
    user.tab.menus.fit.trigger()
    assert page.collapse.plot.viewRange() == seen


def test_a_stopped_experiment_is_kept_saved_and_opened(user, restart, choose_file, tmp_path):
    page = run(user, 10**12)
    user.press(page.stop_button)
    user.wait()
    result = user.tab.session.result
    assert "Stopped early" in page.state.text() and result.runs[1].drops > 0
    user = restart(user)
    user.until(lambda: user.tab.session.result == result)
    assert user.tab.experiments.page.isVisible() and user.tab.keeper.info.modified
    choose_file(tmp_path / "a.json")
    user.tab.save()
    user.wait()
    assert not user.tab.keeper.info.modified
    user.tab.keeper.open_text("1")
    assert user.pile == "1"
    user.window.open_path(tmp_path / "a.json")
    user.wait()
    assert user.tab.session.result == result


def test_other_work_or_closing_stops_an_experiment_and_loses_nothing(user, restart):
    run(user, 10**12)
    user.tab.keeper.open_text("12")
    assert user.pile == "12"
    run(user, 10**12, "5 9")
    user = restart(user)
    user.until(lambda: user.tab.session.result)
    assert [each.size for each in user.tab.session.result.runs] == [5, 9]
    assert sum("Manna" in each.info.title for each in user.tab.keeper.tracker.store.entries()) == 2
