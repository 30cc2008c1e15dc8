from core import Board, Graph, Sandpile


def test_the_rule_is_stated_for_the_board_on_show(user):
    assert user.tab.rule_line.isVisible() and "4" in user.tab.rule_line.text()
    user.put(Sandpile(board=Board(4, 4, neighbours=6)))
    assert "6" in user.tab.rule_line.text()
    user.put(Sandpile(board=Graph.named("wheel:5")))
    assert "vertex" in user.tab.rule_line.text()


def test_the_next_things_are_pointed_to_once(user, restart):
    def topple():
        user.put("333/333/333")
        user.click(1, 1)
        user.wait()
        user.key("End")

    rule = user.tab.rule_line.text()
    topple()
    assert all(word in user.tab.rule_line.text() for word in ("Steps", "Add", "Identity"))
    user.key("Ctrl+T")
    assert user.tab.rule_line.text() == rule
    user = restart(user)
    topple()
    assert user.tab.rule_line.text() == rule


def test_add_starts_small_and_says_why_the_identity_changes_a_pile(user):
    user.key("Ctrl+D")
    add = user.dialog()
    user.press(add.small_button)
    user.wait()
    assert add.total.grid.scene.heights.shape == (3, 3)
    for first, is_recurrent in (("000/010/000", False), ("333/333/333", True)):
        add.first.text.setPlainText(first)
        add.second.text.setPlainText("212/101/212")
        user.wait()
        assert ("not recurrent" in add.total.remark.text()) != is_recurrent


def test_slashes_end_rows_in_python_too():
    assert Sandpile("130/121/322") == Sandpile([[1, 3, 0], [1, 2, 1], [3, 2, 2]])


def test_the_timeline_has_room_in_a_small_window_with_the_lab_open(user):
    user.key("Ctrl+L")
    user.tab.window().resize(1024, 700)
    user.until(lambda: user.tab.width() <= 1024)
    assert user.tab.bar.timeline.width() >= 200
