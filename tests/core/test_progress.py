import pytest

from core.base.progress import Tracker, chunks, tracked


@pytest.mark.parametrize(("count", "cells"), [(0, None), (5000, None), (700, 4096), (3, 2**30)])
def test_chunks_cover_every_item_once_and_report_before_each(count, cells):
    shares = []
    parts = list(chunks(count, shares.append, cells=cells))
    assert [item for part in parts for item in range(count)[part]] == list(range(count))
    assert shares == [part.start / count for part in parts]
    assert len(parts) > 1 or not count


def test_tracked_keeps_the_items_and_never_reports_more_than_all():
    shares = []
    assert list(tracked(iter(range(9000)), shares.append, 5000)) == list(range(9000))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_loops_share_one_count_and_may_run_over_a_growing_queue():
    shares = []
    track, queue = Tracker(shares.append, halfway=4096), [0]
    for number in track(queue):
        queue += [number + 1] * (number < 2999)
    assert sum(1 for _ in track(range(3000))) == len(queue) == 3000
    assert shares == [0, 1 - 0.5**0.5, 0.5]
