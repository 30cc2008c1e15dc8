import pytest
from PySide6.QtCore import Qt

from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from gui.platform.storage import remember


def ask(user):
    user.key("Ctrl+N")
    return user.dialog()


@pytest.fixture
def new(user):
    return ask(user)


def test_enter_creates_the_pile(user, new):
    new.start.setCurrentText("Filled")
    for field, number in (
        (new.board_fields.columns, 3),
        (new.board_fields.rows, 3),
        (new.per_cell, 9),
    ):
        user.type(field, number)
    user.qtbot.keyClick(new.per_cell, Qt.Key.Key_Return)
    assert user.pile == "131/313/131"


def test_an_identity_on_any_board(user, new):
    new.start.setCurrentText("Identity")
    new.board_fields.outline.setCurrentText("Disc")
    new.boards.choose("hexagons")
    user.type(new.board_fields.columns, 7)
    user.type(new.board_fields.rows, 6)
    user.accept(new)
    assert user.tab.pile == Sandpile.identity(board=Board(7, 6, neighbours=6, outline="disc"))


def test_a_single_source_hides_no_field_of_the_next_pile(user, new):
    new.start.setCurrentText("Tower")
    new.endless.setChecked(True)
    user.type(new.grains, 4)
    user.accept(new)
    assert user.pile == "010/101/010"
    size = ask(user).board_fields.columns
    assert size.isVisible() and size.isEnabled()


@pytest.mark.parametrize("start", ["Random", "Random recurrent"])
def test_random_piles_follow_their_seed(user, new, start):
    new.start.setCurrentText(start)
    user.type(new.seed, 5)
    user.accept(new)
    assert user.tab.pile == Sandpile.random(21, 21, seed=5, recurrent=start != "Random")


def test_a_bad_board_is_explained_in_place(user, new):
    user.type(new.board_fields.columns, 30_000)
    assert "24,576" in new.remark.text() and not new.accept_button.isEnabled()
    user.type(new.board_fields.columns, 20)
    assert new.accept_button.isEnabled()
    new.boards.choose("hexagons")
    new.board_fields.wrap.setChecked(True)
    assert "even number of rows" in new.remark.text() and not new.accept_button.isEnabled()


def test_every_board_has_a_picture_of_its_own_and_only_its_options(user, new):
    user.wait()
    assert new.boards.kind == "squares" and new.width() <= 1024 and new.height() <= 700
    icons = [new.boards.item(row).icon() for row in range(new.boards.count())]
    images = [icon.pixmap(88).toImage() for icon in icons if not icon.isNull()]
    assert len({bytes(image.constBits()) for image in images}) == len(NAMED_BOARDS) + 5
    fields = new.board_fields
    for name in NAMED_BOARDS:
        new.boards.choose(name)
        user.wait()
        assert [key for key, field in fields.by_name.items() if field.isVisible()] == [name]
        cells = Graph.named(f"{name}:{fields.sizes[name].count}").size
        assert f" {cells:,} " in fields.count.text()


def test_a_named_board_by_keyboard_alone(user, new):
    new.activateWindow()
    user.until(new.isActiveWindow)
    tab = Qt.Key.Key_Tab
    for text, key in (("whe", tab), ("", tab), ("5", tab), ("i", Qt.Key.Key_Return)):
        user.qtbot.keyClicks(new.focusWidget(), text)
        user.qtbot.keyClick(new.focusWidget(), key)
    user.wait()
    assert user.tab.pile == Sandpile.identity(board=Graph.named("wheel:5"))


def test_new_sand_on_the_board_that_is_there(user):
    graph = Graph([("a", "b", 3), ("b", "s")], sinks=["s"])
    user.put(Sandpile(board=graph))
    new = ask(user)
    new.boards.choose("same")
    new.start.setCurrentText("Filled")
    new.full.setChecked(True)
    user.accept(new)
    assert user.tab.pile == Sandpile({"a": 2, "b": 3}, board=graph)


def test_only_a_grid_is_endless(user, new):
    new.start.setCurrentText("Tower")
    new.endless.setChecked(True)
    new.boards.choose("wheel")
    user.type(new.grains, 2)
    assert not new.endless.isVisible()
    user.accept(new)
    assert isinstance(user.tab.pile.board, Graph) and user.tab.pile.grains == 2


def test_drawing_your_own_starts_the_editor(user, new):
    new.boards.choose("by-hand")
    user.accept(new)
    assert user.tab.editing.is_on
    assert ask(user).start.isVisible()


def test_what_was_entered_is_remembered(user, new, restart):
    new.boards.choose("cycle")
    new.start.setCurrentText("Tower")
    user.type(new.board_fields.sizes["cycle"], 5)
    user.accept(new)
    new = ask(restart(user))
    assert (new.boards.kind, new.start.currentText()) == ("cycle", "Tower")
    assert new.board_fields.sizes["cycle"].count == 5


def test_one_short_of_toppling_is_remembered_with_its_sand(user, new):
    new.start.setCurrentText("Filled")
    new.per_cell.setValue(1)
    new.full.click()
    user.accept(new)
    user.accept(ask(user))
    assert user.tab.pile == Sandpile.filled(21, 21, 3)


@pytest.mark.parametrize("damage", ["nan", "-inf", "1e99", "<b>"])
def test_damaged_settings_do_no_harm(user, damage):
    for name in ("board", "sand", "seed", "width", "outline"):
        remember(f"new-pile/{name}", damage)
    new = ask(user)
    user.type(new.board_fields.columns, 2)
    user.accept(new)
    assert user.tab.pile == Sandpile(board=Board(2, 21))
