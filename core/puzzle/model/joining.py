"""Which sides join: equal IDs, or else whatever a table of mates says.

Sides that are interchangeable share a *key*, which is the first of them in the set. A side's *mate*
is the key of those that join it. With equal IDs, a side is its own key and its own mate.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.puzzle.model.sides import ABSENT, NOT_IDS, Side, Sides


@dataclass(frozen=True, eq=False)
class Joining:
    """Where keys are too coarse, as with a word that has two meanings, `partners` has the truth."""

    keys: Mapping[Side, Side] = field(default_factory=dict)
    mates: Mapping[Side, Side] = field(default_factory=dict)
    partners: Mapping[Side, Sequence[Side]] | None = None

    def joins(self, one: Side, other: Side) -> bool:
        """The one test of two sides."""
        if self.partners is not None:
            return other in self.partners.get(one, ())
        return one not in NOT_IDS and self.mates.get(one, one) == self.keys.get(other, other)

    def key(self, side: Side) -> Side:
        return self.keys.get(side, side)

    def mate(self, side: Side) -> Side:
        return self.mates.get(side, side)

    def motif(self, side: Side) -> frozenset[Side]:
        """What the two sides of a seam have in common."""
        return frozenset((self.key(side), self.mate(side)))

    def partner(self, side: Side) -> Side:
        """An ID that joins this one, or ABSENT if none can."""
        if self.partners is None or side in NOT_IDS:
            return self.mate(side)
        return next(iter(self.partners.get(side, ())), ABSENT)

    def keyed(self, sides: Sequence[Sides]) -> Sequence[Sides]:
        key = self.key
        return [(key(a), key(b), key(c), key(d)) for a, b, c, d in sides] if self.keys else sides

    def facing(self, sides: Sequence[Sides]) -> Sequence[Sides]:
        """Pieces that will not turn, rewritten so that sides which join are equal."""
        key, mate = self.key, self.mate
        if not self.mates:
            return sides
        return [
            (mate(top), key(right), key(bottom), mate(left)) for top, right, bottom, left in sides
        ]


EQUAL = Joining()
