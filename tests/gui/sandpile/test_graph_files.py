from PySide6.QtWidgets import QApplication

from core import Graph, Sandpile, read_pile
from tests import DATA
from tests.gui.dialogs import take_choice
from tests.workbooks import xlsx


def test_the_sinks_and_the_direction_are_chosen_beside_the_notice(user):
    user.put("3")
    user.put("a b/b c/b d")
    assert "'b' was taken as the sink" in user.tab.notice.text()
    assert "--" not in user.tab.notice.text()
    take_choice(user.tab.notice, "Sinks")
    dialog = user.dialog()
    assert dialog.sinks.text() == "b"
    user.type(dialog.sinks, "c, d")
    dialog.direction.setCurrentIndex(2)
    user.accept(dialog)
    assert user.tab.pile.board == Graph([("a", "b"), ("b", "c"), ("b", "d")], ["c", "d"], True)
    assert "directed graph" in user.tab.notice.text()
    user.key("Ctrl+Z")
    assert user.pile == "3"


def test_a_refused_graph_can_be_mended_from_its_notice(user, tmp_path):
    (tmp_path / "parts.txt").write_text("a b\nb c\nd e\n")
    user.window.open_path(tmp_path / "parts.txt")
    user.wait()
    assert "'d' and 'e' cannot reach a sink" in user.tab.notice.text()
    take_choice(user.tab.notice, "Sinks")
    user.type(user.dialog().sinks, "a,e")
    user.accept(user.dialog())
    assert user.tab.pile.board.sinks == ("a", "e")
    assert user.window.windowTitle().startswith("parts.txt –")


def test_bare_numbers_offer_their_graph(user, tmp_path):
    user.put("0 1/1 2/2 0")
    assert user.pile == "01/12/20"
    take_choice(user.tab.notice, "It is a graph")
    user.wait()
    assert user.tab.pile.board.vertices == (1, 2)
    (tmp_path / "edges.xlsx").write_bytes(xlsx({"Edges": [(5, 6), (6, 70), (5, 6)]}))
    user.window.open_path(tmp_path / "edges.xlsx")
    user.wait()
    take_choice(user.tab.notice, "It is a graph")
    user.wait()
    assert user.tab.pile.board.vertices == (5, 70)


def test_copied_sand_is_pasted_onto_the_graph_on_show(user):
    wheel = Graph.named("wheel:3")
    user.put(Sandpile({1: 2}, board=wheel))
    user.key("Ctrl+C")
    assert QApplication.clipboard().text() == "vertex,grains\n1,2\n2,0\n3,0"
    user.put("vertex,grains/2,1")
    assert user.tab.pile == Sandpile({2: 1}, board=wheel)
    user.put("1 2/3 0")
    assert user.pile == "12/30"
    user.put("vertex,grains/2,1")
    assert user.tab.notice.text().endswith("Open their graph first.")


def test_a_tiling_opens_from_the_other_tab_and_is_saved_and_kept(
    user, restart, choose_file, tmp_path
):
    user.window.show_half("puzzle")
    user.window.open_path(DATA / "graphs/tiling.json")
    user.wait()
    saved = choose_file(tmp_path / "tiles.sandpile")
    user.key("Ctrl+S")
    user.wait()
    assert read_pile(saved) == user.tab.pile == read_pile(DATA / "graphs/tiling.json")
    user.click(0, 0)
    user.wait()
    pile, later = user.tab.pile, restart(user)
    later.wait()
    assert later.tab.pile == pile != read_pile(saved)
    assert later.tab.pile.board.data.drawing.tiles is not None


def test_another_encoding_is_chosen_beside_the_notice(user, tmp_path):
    (tmp_path / "edges.csv").write_bytes("кот,дом\nдом,sink\n".encode("cp1251"))
    user.window.open_path(tmp_path / "edges.csv")
    user.wait()
    assert "read as Windows-1252" in user.tab.notice.text()
    take_choice(user.tab.notice, "Encoding", "Cyrillic", "Windows-1251")
    user.wait()
    assert user.tab.pile.board.vertices == ("дом", "кот")


def test_edges_listed_from_both_ends_can_be_counted_twice(user):
    user.put("a b/b a/b s/s b")
    assert user.tab.pile.board == Graph([("a", "b"), ("b", "s")], ["b"])
    take_choice(user.tab.notice, "Each line is another edge")
    user.wait()
    assert user.tab.pile.board == Graph([("a", "b", 2), ("b", "s", 2)], ["b"])


def test_a_refusal_offers_its_remedy_as_a_button(user):
    user.put("a b 0.5/b sink 2")
    assert user.tab.notice.is_error and "--" not in user.tab.notice.text()
    take_choice(user.tab.notice, "Each edge counts once")
    user.wait()
    assert user.tab.pile.board == Graph([("a", "b"), ("b", "sink")], ["sink"])
