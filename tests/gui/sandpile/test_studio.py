import av
import pytest
from PIL import Image

from core import Sandpile
from core.sandpile.workspace.gallery import GALLERY


def test_an_example_from_the_gallery_shows_what_it_is_about(user):
    user.tab.grains_box.setValue(50)
    for key in "OT":
        user.key(key)
    user.tab.examples.action.trigger()
    dialog = user.dialog()
    dialog.pictures.setCurrentRow([each.title for each in GALLERY].index("The identity"))
    user.accept(dialog)
    assert user.tab.pile == Sandpile.identity(256, 256) and user.grid.scene.odometer is None
    assert user.tab.grains_box.count == 1 and not user.tab.blackboard.hand.isChecked()


def test_harmonic_dynamics_play_over_the_identity(user):
    user.tab.examples.show(next(each for each in GALLERY if each.plays_harmonics))
    user.until(lambda: user.tab.playback.position > 1)
    identity = user.pile
    assert user.shown != identity
    user.key("Esc")
    assert user.shown == identity


def test_own_colours_are_shown_exported_and_remembered(user, restart, choose_file, tmp_path):
    user.put("03")
    user.tab.appearance.own_action.trigger()
    dialog = user.dialog()
    user.type(dialog.text, "red,blurple")
    assert "blurple" in dialog.remark.text() and not dialog.accept_button.isEnabled()
    user.type(dialog.text, "red,tan,tan,lime")
    dialog.clear_ground.click()
    user.accept(dialog)
    user = restart(user)
    user.key("C")
    assert user.grid.grab().toImage().pixelColor(user.spot(1, 0)).name() == "#00ff00"
    choose_file(tmp_path / "a.png")
    user.accept(user.export("the pile", ".png"))
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.convert("RGBA").getpixel((0, 0))[3] == 0


def test_a_board_from_a_picture_or_from_text(user, choose_file, tmp_path):
    Image.frombytes("L", (2, 1), b"\0\xff").save(tmp_path / "a.png")
    user.key("Ctrl+N")
    dialog = user.dialog()
    fields = dialog.board_fields
    fields.columns.setValue(2)
    fields.rows.setValue(1)
    fields.outline.setCurrentText("Picture")
    assert not dialog.accept_button.isEnabled()
    choose_file(tmp_path / "a.png")
    user.press(fields.picture_button)
    user.wait()
    user.accept(dialog)
    assert user.pile == "0x"
    user.key("Ctrl+N")
    dialog = user.dialog()
    dialog.board_fields.outline.setCurrentText("Text")
    dialog.board_fields.text.clear()
    user.until(lambda: "1 to 500 characters" in dialog.remark.text())
    assert not dialog.accept_button.isEnabled()


def test_a_source_on_a_background_and_new_remembers_it(user):
    user.key("Ctrl+N")
    dialog = user.dialog()
    dialog.boards.choose("hexagons")
    dialog.start.setCurrentText("Tower")
    dialog.endless.setChecked(True)
    dialog.grains.setValue(300)
    dialog.background.setValue(4)
    assert "for ever" in dialog.remark.text()
    dialog.background.setValue(3)
    user.accept(dialog)
    assert user.tab.pile == Sandpile.single_source(300, background=3, neighbours=6)
    user.key("Ctrl+N")
    assert (user.dialog().start.currentData(), user.dialog().background.count) == ("tower", 3)


@pytest.mark.parametrize("subject", ["film of the cascade", "source", "harmonic"])
def test_each_kind_of_film(user, choose_file, tmp_path, subject):
    user.put("44/44")
    choose_file(tmp_path / "a.mp4")
    films = (dialog := user.export(subject, ".mp4")).films
    for box, value in (films.grains, 99), (films.seconds, 1), (films.pixels, 9999):
        box.setValue(value)
    assert not dialog.accept_button.isEnabled()
    films.pixels.setValue(64)
    user.until(lambda: not dialog.preview.image.isNull())
    user.accept(dialog)
    with av.open(tmp_path / "a.mp4") as video:
        assert [frame.width for frame in video.decode(video=0)] == [64] * 25


@pytest.mark.parametrize(("button", "frames"), [("Cancel", 1), ("Replace", 25)])
def test_old_frames_are_replaced_only_when_asked(user, answers, tmp_path, button, frames):
    (old := tmp_path / "a-0030.png").touch()
    user.put("44/44")
    answers.choose(tmp_path / "a.png")
    answers.press(button)
    dialog = user.export("film of the cascade", ".png")
    dialog.films.seconds.setValue(1)
    dialog.films.pixels.setValue(16)
    user.press(dialog.accept_button)
    user.wait()
    assert old.name in answers.questions[0] and old.exists() == (button == "Cancel")
    assert len(list(tmp_path.glob("a-*.png"))) == frames


def test_the_odometer_is_exported(user, choose_file, tmp_path):
    user.put("93")
    for suffix in (".csv", ".png"):
        choose_file(tmp_path / f"a{suffix}")
        user.accept(user.export("odometer", suffix))
    assert (tmp_path / "a.csv").read_text() == "2,1\n" and (tmp_path / "a.png").exists()
