"""A worksheet: a teacher's questions and answers, dealt on the cards of a layout."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from core.base.words import counted
from core.puzzle.cards.layouts import SQUARES, CardLayout, Edge, Tiling
from core.puzzle.model.layout import Layout
from core.puzzle.model.pairs import LONGEST_TEXT, Pair
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import turned

MOST_PICTURES, PICTURE_SIDE = 200, 800

Card = tuple[str, ...]
"""A text for each of the layout's rooms. An empty one is a border."""


@dataclass(frozen=True, eq=False, repr=False)
class Worksheet:
    """`cards` are by place, as they lie in the key. The first pairs of `rows` are on the seams.

    `pictures` are PNG or JPEG files, by the names that stand for them in the texts.
    """

    rows: tuple[Pair, ...]
    layout: CardLayout
    tiling: Tiling
    cards: tuple[Card, ...]
    is_turned: bool
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @cached_property
    def pairs(self) -> list[Pair]:
        return [row for row in self.rows if all(row)][: len(self.tiling.seams)]

    @cached_property
    def across(self) -> dict[Edge, Edge]:
        """The other end of each seam."""
        return dict(chain.from_iterable((seam, seam[::-1]) for seam in self.tiling.seams))

    @property
    def has_decoys(self) -> bool:
        return all(map(all, self.cards)) and len(self.across) < sum(map(len, self.cards))

    @property
    def spare_cards(self) -> int:
        """Decoys that have no place in the solution."""
        return len(self.cards) - len({place for place, _ in self.across})

    @property
    def summary(self) -> str:
        shape = self.layout.name if len(self.cards) > 1 else "card"
        return f"{counted(len(self.pairs), 'pair')} on {len(self.cards):,} {shape}"

    @property
    def is_sound(self) -> bool:
        """Whether the cards suit the tiling, and each seam has a question and its answer."""
        if [*map(len, self.cards)] != [len(self.layout.rooms)] * len(self.tiling.poses):
            return False
        seams = (sorted(self.cards[place][n] for place, n in seam) for seam in self.tiling.seams)
        return sorted(seams) == sorted(map(sorted, self.pairs))


def square_worksheet(
    pieces: PieceSet, board: Layout, rotate: bool, pictures: Mapping[str, bytes]
) -> Worksheet | None:
    """None for a set that is no longer just its pairs, since its pieces were edited."""
    lying = [turned(pieces.sides[piece], board.turns[piece]) for piece in board.pieces]
    cards = tuple(tuple("" if side is None else str(side) for side in sides) for sides in lying)
    sheet = Worksheet(pieces.pairs, SQUARES, SQUARES.grid(board.size), cards, rotate, pictures)
    return sheet if sheet.is_sound and not too_long([*chain(*cards)]) else None


def too_long(texts: Sequence[str]) -> str:
    """The first that no card takes, if there is one."""
    return next((text for text in texts if len(text) > LONGEST_TEXT), "")


def picture_name(data: bytes) -> str:
    return f"[picture {hashlib.sha256(data).hexdigest()[:8]}]"
