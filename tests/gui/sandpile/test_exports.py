from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from core import Board, Graph, Sandpile, read_pile
from core.sandpile.pictures import on_white
from core.sandpile.pictures.masks import masked

WHEEL = Sandpile.identity(board=Graph.named("wheel:4"))


def formats(dialog):
    return {dialog.format.itemData(n) for n in range(dialog.format.count())}


def test_only_formats_that_fit_the_board_are_offered(user):
    dialog = user.export("numbers", ".npy")
    assert ".graphml" not in formats(dialog)
    assert dialog.subject.findText("A film of the cascade") == -1
    dialog.reject()
    user.put(WHEEL)
    assert formats(user.export("numbers", ".graphml")).isdisjoint({".npy", ".json"})


def test_a_film_is_one_file_unless_frames_are_asked_for(user):
    dialog = user.export("picture", ".png")
    dialog.subject.setCurrentIndex(dialog.subject.count() - 1)
    assert dialog.format.currentData() == ".mp4"


@pytest.mark.parametrize("suffix", [".graphml", ".csv"])
def test_a_graph_comes_back_from_its_data_whose_preview_is_the_file(
    user, choose_file, tmp_path, suffix
):
    user.put(WHEEL)
    path, dialog = choose_file(tmp_path / f"a{suffix}"), user.export("numbers", suffix)
    user.until(lambda: dialog.preview.text)
    shown = dialog.preview.text
    user.accept(dialog)
    assert shown == path.read_text("utf-8-sig")
    assert read_pile(path, board=WHEEL.board if suffix == ".csv" else None) == WHEEL


@pytest.mark.parametrize(
    "pile",
    [WHEEL, Sandpile.identity(3, 3), Sandpile.identity(board=Graph.named("cairo:4"))],
    ids=repr,
)
@pytest.mark.parametrize("key", "NDC")
def test_the_preview_is_the_file(user, choose_file, tmp_path, pile, key):
    user.put(pile)
    user.key(key)
    path, dialog = choose_file(tmp_path / "a.png"), user.export("the pile", ".png")
    assert dialog.cells.currentText()[0] == key
    user.until(lambda: not dialog.preview.image.isNull())
    dialog.preview.image.save(str(tmp_path / "preview.png"))
    user.accept(dialog)
    with Image.open(path) as file, Image.open(tmp_path / "preview.png") as preview:
        small = [
            np.asarray(on_white(each.convert("RGBA")).resize((40, 40)), int)
            for each in (file, preview)
        ]
    assert np.abs(np.subtract(*small)).mean() < 2.5 and read_pile(path) == pile


def test_a_paused_step_and_the_list_of_steps(user, choose_file, tmp_path):
    user.key("H")
    user.put("333/343/333")
    user.key("N")
    path = choose_file(tmp_path / "a.svg")
    user.tab.menus.export.trigger()
    user.dialog().format.setCurrentIndex(1)
    user.accept(user.dialog())
    texts = [each.text for each in ElementTree.parse(path).findall(".//{*}text")]
    assert sorted(texts) == [*"333333334"]
    path = choose_file(tmp_path / "a.pdf")
    user.accept(user.export("steps", ".pdf"))
    assert "Step 3" in PdfReader(path).pages[0].extract_text()


def test_a_large_board_starts_in_colour_and_is_refused_to_tex(user):
    user.put(Sandpile.filled(300, 300))
    user.grid.set_view(40, user.grid.world.center())
    dialog = user.export("the pile", ".pdf")
    assert dialog.accept_button.isEnabled()
    dialog.format.setCurrentIndex(dialog.format.findData(".tex"))
    assert not dialog.accept_button.isEnabled()


def test_films_start_from_what_is_on_the_table(user):
    def first_film(pile):
        user.put(pile)
        dialog = user.export("A film", ".mp4")
        found = dialog.subject.currentText(), dialog.films.grains.count, dialog.films.side.count
        dialog.reject()
        return found

    title, grains, _ = first_film(Sandpile.single_source(10_000, background=1))
    assert "source" in title and grains == 10_000
    for board in masked(Board(30, 20), "O"), Board(31, 31):
        title, _, side = first_film(Sandpile.identity(board=board))
        assert "harmonic" in title and side == 0


@pytest.mark.parametrize("asked", [False, True])
def test_a_picture_holds_a_large_graph_only_if_asked(user, choose_file, tmp_path, asked):
    pile = Sandpile(board=Graph([(f"v{n}", f"v{n + 1}") for n in range(201)], sinks=["v0"]))
    user.put(pile)
    path, dialog = choose_file(tmp_path / "a.png"), user.export("the pile", ".png")
    assert dialog.embed.isVisible()
    if asked:
        dialog.embed.click()
    user.accept(dialog)
    assert (b"SANDPILE" in path.read_bytes()) == asked
