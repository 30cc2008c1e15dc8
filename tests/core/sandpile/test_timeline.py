import math

import pytest

from core.sandpile.piles.cascade import Cascade
from core.sandpile.workspace.timeline import Timeline


def measured(rows):
    timeline = Timeline(Cascade(rows))
    timeline.finish_with(timeline.cascade.outcome())
    return timeline


@pytest.mark.parametrize(("steps", "least", "most"), [(3, 1, 2), (1000, 5, 15)])
def test_the_usual_pace_suits_short_and_long_cascades(steps, least, most):
    timeline = measured([[4 * steps]])
    assert timeline.duration == steps
    assert least < steps / timeline.steps_per_second < most


def test_a_cascade_of_unknown_length_speeds_up():
    timeline, seconds = Timeline(Cascade([[4000]])), 0
    while not timeline.at_end:
        seconds += 1 / timeline.steps_per_second
        timeline.seek(timeline.step + 1, seconds=math.inf)
    assert 5 < seconds < 15


def test_the_end_is_reached_without_stepping_and_can_be_left_again():
    timeline = measured("333\n343\n333")
    timeline.seek(3, seconds=math.inf)
    assert (timeline.cascade.step, timeline.step, timeline.at_end) == (0, 3, True)
    assert timeline.heights.tolist() == [[1, 3, 1], [3, 0, 3], [1, 3, 1]]
    timeline.seek(2, seconds=math.inf)
    assert timeline.heights.tolist() == [[5, 0, 5], [0, 4, 0], [5, 0, 5]]
