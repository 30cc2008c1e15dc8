from PySide6.QtCore import QPoint, Qt

from core.sandpile.piles.pile import Sandpile
from core.sandpile.workspace import playback

STEPS = ["333/343/333", "343/404/343", "505/040/505", "131/303/131"]


def paused_cascade(user):
    user.put("333/333/333")
    user.key("H")
    user.click(1, 1)
    user.wait()


def test_a_cascade_plays_every_step_by_itself(user):
    user.put("333/333/333")
    seen = []
    user.tab.playback.moved.connect(lambda: seen.append(user.shown))
    user.click(1, 1)
    user.until(lambda: user.tab.playback.at_end)
    assert list(dict.fromkeys(seen)) == STEPS


def test_the_play_button_offers_pause_only_while_a_cascade_plays(user):
    button = user.tab.bar.play
    assert (button.iconText(), button.isEnabled()) == ("Play", False)
    user.tab.bar.speed.setValue(-99)
    paused_cascade(user)
    for key, offer in [("P", "Pause"), ("P", "Play"), ("End", "Play"), ("P", "Pause")]:
        user.key(key)
        assert button.iconText() == offer
    assert user.shown == STEPS[0]


def test_stepping_both_ways_and_skipping(user):
    paused_cascade(user)
    assert (user.shown, user.tab.bar.caption.text()) == (STEPS[0], "Step 0 of 3")
    flying = []
    user.tab.playback.moved.connect(lambda: flying.append(user.grid.scene.flying))
    user.key(".")
    user.until(lambda: user.shown == STEPS[1])
    assert any(flying)
    user.key("End")
    assert user.shown == STEPS[3]
    user.key(",")
    user.until(lambda: user.shown == STEPS[2])
    assert not user.tab.playback.is_playing
    assert user.pile == STEPS[3]


def test_copying_in_the_middle_says_that_it_took_the_settled_pile(user, monkeypatch):
    paused_cascade(user)
    said = []
    monkeypatch.setattr(user.tab.caption, "flash", said.append)
    user.key("Ctrl+C")
    assert "settled pile" in said[0]


def test_the_timeline_scrubs_both_ways(user):
    paused_cascade(user)
    slider = user.tab.bar.timeline
    for step in (2, 3, 1, 0):
        place = QPoint(4 + (slider.width() - 8) * step // 3, slider.height() // 2)
        user.qtbot.mouseClick(slider, Qt.MouseButton.LeftButton, pos=place)
        user.until(lambda step=step: user.shown == STEPS[step])


def test_a_click_lands_in_the_step_on_show(user):
    paused_cascade(user)
    user.tab.playback.seek(2)
    user.click(1, 0)
    assert user.shown == "515/040/505"
    for key in "]]]]P":
        user.key(key)
    user.until(lambda: user.tab.playback.at_end)
    assert user.shown == user.pile == "202/313/131"


def test_undo_and_redo_during_a_cascade(user):
    paused_cascade(user)
    user.key("Ctrl+Z")
    assert user.shown == user.pile == "333/333/333"
    user.key("Ctrl+Shift+Z")
    assert user.shown == user.pile == STEPS[3]


def test_an_unstable_paste_plays_its_cascade(user):
    user.key("H")
    user.put("999/999/999")
    assert (user.shown, user.tab.bar.caption.text()) == ("999/999/999", "Step 0 of 9")


def test_the_odometer_counts_topplings(user):
    paused_cascade(user)
    user.key("O")
    user.key("End")
    assert user.grid.scene.odometer.tolist() == [[1, 1, 1], [1, 2, 1], [1, 1, 1]]
    assert [meaning for *_, meaning in user.tab.legend.entries()] == ["0", "1", "2"]


def test_the_preview_is_off_until_asked_for_and_changes_nothing(user):
    user.put("330/000")
    user.key("Left")
    user.key("Up")
    user.wait()
    assert user.grid.scene.marked is None
    user.key("A")
    user.wait()
    assert user.grid.scene.marked.tolist() == [[True, True, False], [False] * 3]
    assert user.tab.readout.avalanche.text() == "A drop here: 2 topplings, 2 steps, 3 grains lost"
    assert user.pile == "330/000"


def test_a_cascade_that_would_play_for_days_goes_to_its_end(user, monkeypatch):
    monkeypatch.setattr(playback, "_LONGEST_PLAY", 0.05)
    user.put("000/000/000")
    field = user.tab.grains_box.lineEdit()
    user.type(user.tab.grains_box, 2**32)
    assert field.fontMetrics().horizontalAdvance(field.text()) < field.width()
    user.click(1, 1)
    user.until(lambda: user.tab.playback.at_end)
    assert user.shown == str(Sandpile().drop(1, 1, 2**32)).replace("\n", "/")
