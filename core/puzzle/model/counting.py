"""What counting alone tells: the size of the board, and many proofs that there is no solution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice, product
from math import isqrt
from operator import itemgetter

from core.base.progress import Progress, Tracker, no_progress
from core.base.words import counted
from core.puzzle.model.joining import EQUAL, Joining
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import (
    ABSENT,
    BOTTOM,
    LEFT,
    OPPOSITE,
    RIGHT,
    SIDE_NAMES,
    TOP,
    Side,
    Sides,
)
from core.puzzle.model.wording import name_size

_STEPS_PER_PIECE = 10  # about half of what counting and a diagnosis take


class Census:
    """By side: how often each ID occurs, and how many borders and absent sides there are.

    IDs that are interchangeable are counted under their key, which is what `sides` holds.
    """

    def __init__(
        self, sides: Sequence[Sides], progress: Progress = no_progress, joining: Joining = EQUAL
    ) -> None:
        self.written, self.joining = sides, joining
        self.sides, self.count = joining.keyed(sides), len(sides)
        self.track = Tracker(progress, _STEPS_PER_PIECE * len(sides))
        self.ids = [Counter(self._column(side)) for side in range(4)]
        self.borders = [ids.pop(None, 0) for ids in self.ids]
        self.absent = [ids.pop(ABSENT, 0) for ids in self.ids]
        self.bordered = any(self.borders)

    @cached_property
    def unmatched(self) -> list[dict[Side, int]]:
        """By side, how many more of each ID there are than on the side that would join it."""
        mate = self.joining.mates.get
        return [
            {
                value: spare
                for value, count in self.track(self.ids[side].items())
                if (spare := count - self.ids[OPPOSITE[side]].get(mate(value, value), 0)) > 0
            }
            for side in range(4)
        ]

    @cached_property
    def totals(self) -> Counter[Side]:
        """How often each ID occurs on any side."""
        totals = Counter(chain.from_iterable(map(self._column, range(4))))
        del totals[None], totals[ABSENT]
        return totals

    @cached_property
    def odd(self) -> list[Side]:
        """The ID of each side that lacks a partner however the pieces are turned."""
        mates, totals = self.joining.mates, self.totals
        return [
            value
            for value, count in self.track(totals.items())
            for mate in [mates.get(value, value)]
            for _ in range(count % 2 if mate == value else count - totals[mate])
        ]

    @cached_property
    def border_pieces(self) -> list[Sides]:
        return [own for own in self.track(self.sides) if None in own]

    def repeats(self) -> bool:
        return any(len(ids) < ids.total() for ids in self.ids)

    def sizes(self, rotate: bool) -> list[Size]:
        """The sizes that the borders and the number of pieces allow, the widest first."""
        tops, rights, bottoms, lefts = self.borders
        if rotate:
            fitting = rectangles(self.count, sum(self.borders))
            return fitting + [(height, width) for width, height in fitting if width > height]
        fits = tops == bottoms and lefts == rights and tops * lefts == self.count
        return [(tops, lefts)] if fits else []

    def adds_up(self, rotate: bool) -> bool:
        """Whether the borders suit a rectangle, and every other side has a partner."""
        if any(self.absent) or not self.sizes(rotate):
            return False
        if rotate or self.joining is not EQUAL:
            return not (self.odd if rotate else any(self.unmatched))
        tops, rights, bottoms, lefts = (ids.items() for ids in self.ids)
        return tops == bottoms and lefts == rights

    def wrong_size(self, size: Size) -> str:
        """That the board has not one place for each piece; nothing if it has."""
        if (places := size[0] * size[1]) == self.count:
            return ""
        board = f"A board of {name_size(size)} has {counted(places, 'place')}"
        return f"{board}, but the set has {counted(self.count, 'piece')}."

    def obstacle(self, size: Size, rotate: bool) -> str:
        """Why the pieces cannot fill a board; nothing if the counts allow it."""
        if reason := self.wrong_size(size):
            return reason
        if not self.bordered:
            return self._overfull_rim(size, rotate)
        unpaired = "" if self.adds_up(rotate) else "Some sides have no partner."
        return self._wrong_shapes(size, rotate) or unpaired or self._broken_frame()

    def _column(self, side: int) -> Iterator[Side]:
        return self.track(map(itemgetter(side), self.sides))

    def _wrong_shapes(self, size: Size, rotate: bool) -> str:
        """Corners, edges and inner pieces must come in the numbers that the board has room for."""
        have, need = Counter({0: self.count - len(self.border_pieces)}), Counter[int]()
        for top, right, bottom, left in self.track(self.border_pieces):
            bits = (top is None) + 2 * (right is None) + 4 * (bottom is None) + 8 * (left is None)
            have[_shape(bits, rotate)] += 1
        columns, rows = _lines(size[0], LEFT, RIGHT), _lines(size[1], TOP, BOTTOM)
        for (across, width), (down, height) in product(columns, rows):
            need[_shape(across | down, rotate)] += width * height
        if (shape := max(need - have, default=None)) is None:
            return ""
        return (
            f"A {name_size(size)} board has room for {need[shape]} "
            f"{'piece' if need[shape] == 1 else 'pieces'} with {_name_shape(shape, rotate)}, "
            f"but the set has {have[shape]}."
        )

    def _broken_frame(self) -> str:
        balance = frame_balance(self.track(self.border_pieces), self.joining)
        if not any(balance.values()):
            return ""
        first = next(value for own in self.sides for value in own if balance[value])
        problem = f"The border pieces make no frame: their sides with ID {first!r} don't pair."
        return " ".join([problem, *islice(self._mirrored(balance), 3)])

    def _mirrored(self, balance: Counter[Side]) -> Iterator[str]:
        """Names each piece whose mirror image would mend the frame."""
        odd = {value: count for value, count in balance.items() if count}
        for number, own in enumerate(self.track(self.sides), 1):
            top, right, bottom, left = own
            is_across = top is None or bottom is None
            image = (top, left, bottom, right) if is_across else (bottom, right, top, left)
            if None in own and not odd.keys().isdisjoint(own):
                change = frame_balance([own], self.joining)
                change.subtract(frame_balance([image], self.joining))
                if {value: count for value, count in change.items() if count} == odd:
                    sides = "left and right" if is_across else "top and bottom"
                    yield f"They would if piece {number} had its {sides} swapped."

    def _overfull_rim(self, size: Size, rotate: bool) -> str:
        """With no border, the sides that find no partner must all fit on the rim."""
        if rotate:
            rims = [(len(self.odd), 2 * sum(size))]
        else:
            tops, rights, bottoms, lefts = (sum(spare.values()) for spare in self.unmatched)
            rims = [(tops + bottoms, 2 * size[0]), (lefts + rights, 2 * size[1])]
        for unpaired, room in rims:
            if unpaired > room:
                return f"{unpaired} sides have no partner, and the rim has room for only {room}."
        return ""


def frame_balance(border_pieces: Iterable[Sides], joining: Joining = EQUAL) -> Counter[Side]:
    """Around the frame, a side after a border joins one before a border: each ID comes to 0."""
    balance = Counter[Side]()
    for own in border_pieces:
        for side in range(4):
            if own[side] is None:
                balance[own[(side + 1) % 4]] += 1
                balance[joining.mate(own[side - 1])] -= 1
    return balance


def count_corners(own: Sides) -> int:
    return sum(own[side] is None and own[side - 1] is None for side in range(4))


def rectangles(pieces: int, borders: int | None = None) -> list[Size]:
    """The sizes with so many places and border sides, none higher than wide, the squarest last."""
    sizes = [(pieces // h, h) for h in range(1, isqrt(pieces) + 1) if pieces % h == 0]
    return [size for size in sizes if borders in (None, 2 * sum(size))]


def _lines(count: int, first: int, last: int) -> list[tuple[int, int]]:
    """The kinds of row or of column: their border sides as bits, and how many there are."""
    if count == 1:
        return [(1 << first | 1 << last, 1)]
    return [(1 << first, 1), (0, count - 2), (1 << last, 1)]


@cache
def _shape(borders: int, rotate: bool) -> int:
    """A bit for each side that is a border. With turning, the least of the four turns stands in."""
    twice = borders << 4 | borders
    return min(twice >> turn & 0b1111 for turn in range(4)) if rotate else borders


def _name_shape(shape: int, rotate: bool) -> str:
    names = [name for side, name in enumerate(SIDE_NAMES) if shape >> side & 1]
    if not names:
        return "no border"
    if not rotate:
        return f"a border at the {' and '.join(names)}"
    if len(names) == 2:
        return "a border on two opposite sides" if "bottom" in names else "a corner"
    return "a border on one side" if len(names) == 1 else f"a border on {len(names)} sides"
