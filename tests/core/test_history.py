from core.session import History


def history_of(*values, max_bytes=100):
    history = History(values[0], len, max_bytes)
    for value in values[1:]:
        history.push(value)
    return history


def test_undo_and_redo_stop_at_the_ends():
    history = history_of("a", "b")
    assert [history.undo(), history.undo(), history.redo(), history.redo()] == list("aabb")


def test_a_new_value_drops_what_was_undone():
    history = history_of("a", "b", "c")
    history.undo()
    history.push("d")
    assert not history.can_redo
    assert history.undo() == "b"


def test_replace_stays_in_the_same_step():
    history = history_of("a", "b")
    history.replace("c")
    assert [history.current, history.undo(), history.redo()] == list("cac")


def test_the_oldest_values_go_at_the_cap():
    history = history_of("aa", "bb", "cc", "dd", max_bytes=6)
    assert [history.undo() for _ in range(3)] == ["cc", "bb", "bb"]


def test_one_undo_remains_however_large_the_values():
    assert history_of("a" * 500, "b" * 500).undo() == "a" * 500
