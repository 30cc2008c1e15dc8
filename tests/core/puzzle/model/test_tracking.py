from core.puzzle.model.tracking import Tracker


def test_loops_share_one_count_and_may_run_over_a_growing_queue():
    shares = []
    track, queue = Tracker(shares.append, halfway=4096), [0]
    for number in track(queue):
        queue += [number + 1] * (number < 2999)
    assert sum(1 for _ in track(range(3000))) == len(queue) == 3000
    assert shares == [0, 1 - 0.5**0.5, 0.5]
