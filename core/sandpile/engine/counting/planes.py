"""The loop that takes steps on a grid with a bit for each cell, 64 cells to a word.

A *plane* holds one bit of a number of every cell, so a few logic operations add up the numbers of a
whole word. It is stored as *columns* of words, one word to a row, in a frame of empty words. A
*strip* is one column, or all of them if they are short. A *span* is the range of a strip's words
outside which a plane is empty: only spans are worked on.

The low bits of a height are grains that stay. The others count the topplings that the cell *owes*.
"""

from typing import Any, NamedTuple

import numpy as np

from core.base.compiling import each

WORD = 64
NO_SPAN = (2**31, 0)

# The slots of `Planes.state`.
STEPS, WORDS = 0, 1  # taken, and worked on

_FIRST, _LAST = np.uint64(1), np.uint64(WORD - 1)
STRIP_WORDS = 24  # starting on a strip takes as long as working on these


class Planes(NamedTuple):
    live: Any
    grains: Any  # two planes with four neighbours, or else three
    owed: Any  # kept up only where a cell may owe more than one; elsewhere the front says it
    tall: Any  # by strip: the span of those cells, and how many planes of `owed` they need
    counts: Any  # of topplings; no planes if these are not wanted
    carries: Any  # two for each plane of `counts`; the first two take turns as the front
    spans: Any  # of `carries`, by plane and strip, with an idle strip at each end
    corners: Any  # by side, and word of a strip: all ones if cells are linked to those corners
    flips: Any  # room for a strip
    state: Any
    column: int  # its length
    wrapped_width: int  # 0 unless the board is a torus


def take_steps(planes: Planes, last_step: int, most_words: int) -> bool:
    """Go on until `last_step` or `most_words`, and say if all is stable."""
    state, is_stable = planes.state, False
    while not is_stable and state[STEPS] < last_step and state[WORDS] < most_words:
        steps = state[STEPS]
        # A carry waits for the second of its weight, so counting takes one adder a step on average.
        weight = 0
        while weight < len(planes.counts) and steps >> weight & 1:
            _count(planes, weight, 2 * weight + 2 + (steps >> weight + 1 & 1))
            weight += 1
        if planes.wrapped_width:
            _wrap(planes, steps % 2)
        is_stable = True
        for strip in range(1, len(planes.tall) - 1):
            is_stable &= _step_strip(planes, steps % 2, strip)
        state[STEPS] += 1
    return is_stable


def _step_strip(planes: Planes, now: int, strip: int) -> bool:
    """Make a strip's next front, and say if that is empty."""
    spans, tall, length, then = planes.spans, planes.tall, len(planes.flips), 1 - now
    reach = 1 if length == planes.column else planes.column + 1
    start, stop = spans[then, strip, 0], spans[then, strip, 1]  # the last front must be wiped
    for near in range(strip - 1, strip + 2):
        if spans[now, near, 1]:
            start = min(start, max(spans[now, near, 0] - reach, 1))
            stop = max(stop, min(spans[now, near, 1] + reach, length - 1))
    if tall[strip, 2] > 1:
        start, stop = min(start, tall[strip, 0]), max(stop, tall[strip, 1])
    if start >= stop:
        return True
    _gather(planes, now, _place(planes, strip), start, stop)
    planes.state[WORDS] += stop - start + STRIP_WORDS
    if tall[strip, 2] > 1:
        _pay(planes, now, strip)
    following = planes.carries[then, _place(planes, strip) :]
    while start < stop and not following[start]:
        start += 1
    while start < stop and not following[stop - 1]:
        stop -= 1
    spans[then, strip, 0], spans[then, strip, 1] = (start, stop) if start < stop else NO_SPAN
    return bool(start == stop)


def _place(planes: Planes, strip: int) -> int:
    """Where a strip starts in a plane."""
    return planes.column + (strip - 1) * len(planes.flips)


def full_sum(one: Any, two: Any, three: Any) -> tuple[Any, Any]:
    """The low and the high bit of the sum of three bits."""
    either = one ^ two
    return either ^ three, one & two | either & three


def _beside(left: Any, own: Any, right: Any) -> tuple[Any, Any]:
    """From three words in a row, the left and the right neighbours of the middle one's cells."""
    return own << _FIRST | left >> _LAST, own >> _FIRST | right << _LAST


def _gather(planes: Planes, now: int, place: int, start: int, stop: int) -> None:
    """Give each cell the grains of its neighbours in the front. Those that fill up are the next."""
    first, column, front, grains = place + start, planes.column, planes.carries[now], planes.grains
    full, live = planes.carries[1 - now, first:], planes.live[first:]
    ones, twos = grains[0, first:], grains[1, first:]
    left, own, right = front[first - column :], front[first:], front[first + column :]
    above, below = front[first - 1 :], front[first + 1 :]
    if len(grains) == 2:
        for at in each(stop - start):
            west, east = _beside(left[at], own[at], right[at])
            one, two = full_sum(west, east, above[at])
            one, other_two = full_sum(one, below[at], ones[at])
            two, four = full_sum(two, other_two, twos[at])
            ones[at], twos[at], full[at] = one, two, four & live[at]
        return
    fours, lefts, rights = grains[2, first:], planes.corners[0, start:], planes.corners[1, start:]
    upper_left, upper_right = front[first - 1 - column :], front[first - 1 + column :]
    lower_left, lower_right = front[first + 1 - column :], front[first + 1 + column :]
    for at in each(stop - start):
        west, east = _beside(left[at], own[at], right[at])
        north_west, north_east = _beside(upper_left[at], above[at], upper_right[at])
        south_west, south_east = _beside(lower_left[at], below[at], lower_right[at])
        # A hexagon is linked to itself in place of two corners, and so topples at eight too.
        to_left, to_right = own[at] & ~lefts[at], own[at] & ~rights[at]
        one, two = full_sum(ones[at], west, east)
        one, other_two = full_sum(one, above[at], below[at])
        twos[at], four = full_sum(twos[at], two, other_two)
        one, two = full_sum(one, north_west & lefts[at] | to_left, south_west & lefts[at] | to_left)
        ones[at], other_two = full_sum(
            one, north_east & rights[at] | to_right, south_east & rights[at] | to_right
        )
        twos[at], other_four = full_sum(twos[at], two, other_two)
        fours[at], eight = full_sum(fours[at], four, other_four)
        full[at] = eight & live[at]


def _pay(planes: Planes, now: int, strip: int) -> None:
    """Cells owe one more if they filled up, and one less if they toppled. All that owe are next.

    A cell that owes anything topples, so only a borrow can run on into a higher plane, and no cell
    ever comes to owe more than one.
    """
    start, stop, used = planes.tall[strip, 0], planes.tall[strip, 1], planes.tall[strip, 2]
    first = _place(planes, strip) + start
    front, following = planes.carries[now, first:], planes.carries[1 - now, first:]
    flips, live, seen = planes.flips, planes.live[first:], np.uint64(0)
    for at in each(stop - start):
        flips[at] = (front[at] ^ following[at]) & live[at]
    for plane in range(used):
        bits, seen = planes.owed[plane, first:], np.uint64(0)
        for at in each(stop - start):
            bit = bits[at] ^ flips[at]
            bits[at] = bit
            flips[at] &= bit & front[at]
            following[at] |= bit
            seen = seen | bit
    planes.tall[strip, 2] -= not np.any(seen)
    planes.state[WORDS] += (stop - start + STRIP_WORDS) * used // 2


def _count(planes: Planes, weight: int, over: int) -> None:
    """Add the two carries of a weight to the counts, and put what is left in the plane `over`."""
    carries, spans = planes.carries, planes.spans
    for strip in range(1, len(planes.tall) - 1):
        low = min(spans[2 * weight, strip, 0], spans[2 * weight + 1, strip, 0])
        high = max(spans[2 * weight, strip, 1], spans[2 * weight + 1, strip, 1])
        start, stop = min(low, spans[over, strip, 0]), max(high, spans[over, strip, 1])
        spans[over, strip, 0], spans[over, strip, 1] = low, high
        if start < stop:
            first = _place(planes, strip) + start
            one, other = carries[2 * weight, first:], carries[2 * weight + 1, first:]
            bits, rest = planes.counts[weight, first:], carries[over, first:]
            for at in each(stop - start):
                bits[at], rest[at] = full_sum(bits[at], one[at], other[at])


def _wrap(planes: Planes, now: int) -> None:
    """Repeat the front's outer cells just past the opposite edges, and let it span everything."""
    front, width, column = planes.carries[now], planes.wrapped_width, planes.column
    first, last = front[column:], front[((width - 1) // WORD + 1) * column :]
    after = front[(width // WORD + 1) * column :]
    last_bit, after_bit = np.uint64((width - 1) % WORD), np.uint64(width % WORD)
    for at in each(column):
        front[at] = last[at] >> last_bit << _LAST
    for at in each(column):
        after[at] = after[at] & ~(_FIRST << after_bit) | (first[at] & _FIRST) << after_bit
    for top in range(0, len(front), column):
        front[top], front[top + column - 1] = front[top + column - 2], front[top + 1]
    for strip in range(1, len(planes.tall) - 1):
        planes.spans[now, strip, 0], planes.spans[now, strip, 1] = 1, len(planes.flips) - 1
