import pytest

from core.session.keeping import Snapshot, WorkLine, WorkTracker, built_in


def snapshot(text, work_line=None):
    return Snapshot(work_line or WorkLine(), text, lambda: text, bytes)


def keep(tracker, promised=(), meanwhile=None):
    batch = tracker.plan(promised)
    batch.run()
    if meanwhile:
        tracker.note(meanwhile)
    tracker.finish(batch)


@pytest.fixture
def tracker(window):
    return WorkTracker(window(), lambda text, path: path.write_text(text))


def test_work_replaced_during_an_autosave_is_not_taken_by_a_new_window(tracker, window):
    tracker.note(snapshot("first"))
    keep(tracker)
    keep(tracker, meanwhile=snapshot("second"))
    assert window().claim_last_shown() is None
    keep(tracker)
    second, first = tracker.store.entries()
    assert window().claim(first) and not window().claim(second)


def test_work_that_is_still_on_its_way_is_not_taken_by_a_new_window(tracker, window):
    tracker.note(snapshot("opening screen", built_in()))
    promised = [snapshot("toppling")]
    for _ in range(2):
        keep(tracker, promised)
        assert window().claim_last_shown() is None
    tracker.store.release()  # as a kill does
    assert window().claim_last_shown().file.read_text() == "toppling"
