"""What the IDs of a set usually look like, so that a mistyped one stands out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from operator import itemgetter

from core.puzzle.model.sides import BOTTOM, LEFT, NOT_IDS, OPPOSITE, RIGHT, TOP, Side, Sides

_SAMPLE = 600
_LONGEST = 80
_DIGITS = re.compile(r"[0-9]{1,18}")
_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,18})?(?:e\+[0-9]{1,2})?")
_BORDER_WORDS = {"", "-", "false", "null", "none", "nil", "nan", "border", "edge", "flat", "-1"}

_Step = tuple[int, ...]


def loosely(side: Side) -> str:
    """An ID without what people overlook: type, case, spaces, and how a number is spelled."""
    text = "".join(unicodedata.normalize("NFKC", str(side)).casefold().split())
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def nearly_equal(one: Side, other: Side) -> bool:
    return one is not None and other is not None and loosely(one) == loosely(other)


def numbers_in(side: Side) -> _Step:
    return tuple(map(int, _DIGITS.findall(str(side)[:_LONGEST])))


def alike(one: Side, other: Side) -> bool:
    """Whether a slip or two of the finger turns one ID into the other."""
    first, second = str(one)[:_LONGEST], str(other)[:_LONGEST]
    return len(first + second) >= 6 and SequenceMatcher(None, first, second).ratio() > 0.65


class IdStyle:
    """Judges IDs against a sample of the set's own."""

    def __init__(self, sides: Sequence[Sides]) -> None:
        self._sides, self._first = sides, sides[:_SAMPLE]

    def suspicion(self, piece: int, side: int) -> tuple[int, ...]:
        """Of two sides that should match, the one with the greater value is likelier wrong."""
        value = self._sides[piece][side]
        return (
            value in NOT_IDS,
            self._has_partner(side, value),
            self._is_odd(value) or str(value) != str(value).strip(),
            self._breaks_numbering(piece, side),
            -self._shapes[_shape(value)],
        )

    def _has_partner(self, side: int, value: Side) -> bool:
        """Whether some piece has the ID on the side that would join this one."""
        return value in self._ids[OPPOSITE[side]]

    def means_border(self, side: int, value: Side) -> bool:
        """Whether a side with nothing beyond it is likelier a border than the trace of a piece."""
        if value in NOT_IDS or self._has_partner(side, value) or self._is_odd(value):
            return True
        return str(value).strip().casefold() in _BORDER_WORDS

    def pieces_between(self, first: int, second: int, side: int) -> int:
        """How many pieces are missing beyond this side of `first`; 0 if it is rather a typo."""
        one, other = self._sides[first][side], self._sides[second][OPPOSITE[side]]
        if any(self.suspicion(first, side)[:4] + self.suspicion(second, OPPOSITE[side])[:4]):
            return 0
        step, usual = _step(one, other), self._usual_steps[side % 2]
        if step and usual:
            return next((n for n in range(1, 100) if step == tuple(n * s for s in usual)), 0)
        # A tiny set shows no usual step or look, so the two IDs are all there is to go by.
        if step and sum(map(abs, step)) <= 2 and len(self._sides) < 5:
            return 1
        if len(self._sample) == 2 and (type(one), len(str(one))) != (type(other), len(str(other))):
            return 0
        return 0 if alike(one, other) and not self._neighbours_are_alike(side) else 1

    def _is_odd(self, value: Side) -> bool:
        """Whether the ID alone has its shape, while the others share their shapes or one length."""
        sampled, others = value in self._sample, len(self._sample) - 1
        if others < 2 or self._shapes[_shape(value)] > sampled:
            return False
        singles = sum(count == 1 for count in self._shapes.values()) - sampled
        length, count = self._lengths.most_common(1)[0]
        return singles <= others // 50 or (count >= others and len(str(value)) != length)

    def _breaks_numbering(self, piece: int, side: int) -> bool:
        """Whether IDs count up across the pieces, but not across this one."""
        usual, pair = self._usual_steps[side % 2], _across(self._sides[piece], side)
        return bool(usual and pair and _step(*pair) != usual)

    def _pairs(self, side: int) -> list[tuple[Side, Side]]:
        return [pair for own in self._first if (pair := _across(own, side))]

    def _neighbours_are_alike(self, side: int) -> bool:
        pairs = self._pairs(side)[:20]
        return 2 * sum(alike(*pair) for pair in pairs) > len(pairs)

    @cached_property
    def _usual_steps(self) -> list[_Step]:
        """Down and across, what most pieces add to the numbers in their IDs; () if nothing."""
        usual = []
        for side in (BOTTOM, RIGHT):
            steps = Counter(_step(*pair) for pair in self._pairs(side))
            step, count = next(iter(steps.most_common(1)), ((), 0))
            believable = count > 2 or sum(map(abs, step)) == 1
            usual.append(step if believable and 2 * count > steps.total() else ())
        return usual

    @cached_property
    def _ids(self) -> list[set[Side]]:
        return [set(map(itemgetter(side), self._sides)) - NOT_IDS for side in range(4)]

    @cached_property
    def _sample(self) -> set[Side]:
        return {own[side] for side in range(4) for own in self._first} - NOT_IDS

    @cached_property
    def _shapes(self) -> Counter[str]:
        return Counter(map(_shape, self._sample))

    @cached_property
    def _lengths(self) -> Counter[int]:
        return Counter(len(str(value)) for value in self._sample)


def _across(own: Sides, side: int) -> tuple[Side, Side] | None:
    """A piece's left and right, or top and bottom, if both are IDs."""
    pair = (own[LEFT], own[RIGHT]) if side % 2 else (own[TOP], own[BOTTOM])
    return pair if NOT_IDS.isdisjoint(pair) else None


def _shape(value: Side) -> str:
    """`ab12` and `xy7` are both `aa9`."""
    if not isinstance(value, str):
        return "#"
    text = _DIGITS.sub("9", value[:_LONGEST])
    return "".join("a" if c.islower() else "A" if c.isupper() else c for c in text)


def _step(one: Side, other: Side) -> _Step:
    """How the numbers in two IDs differ; () if the IDs differ in more than numbers."""
    if _DIGITS.sub("9", str(one)[:_LONGEST]) != _DIGITS.sub("9", str(other)[:_LONGEST]):
        return ()
    return tuple(b - a for a, b in zip(numbers_in(one), numbers_in(other), strict=True))
