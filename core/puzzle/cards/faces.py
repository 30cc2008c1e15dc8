"""The texts of a card, for paper and screen alike. They are set once, and scale with the card."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.drawing import Block, Group, Item, Path, Style, TextBand, Typesetter, line
from core.puzzle.cards.layouts import CardLayout, TextRoom
from core.puzzle.cards.worksheet import Worksheet

_LEVEL_SHARE = 0.85  # of its size along the edge, at which a text may rather stand level
_MARK = Style("mark", "", "#999999", 0.008)


@dataclass(frozen=True, eq=False)
class Faces:
    """If cards are turned, each text stands on its own edge, so that none shows which way is up."""

    layout: CardLayout
    is_turned: bool
    setter: Typesetter
    _known: dict[tuple[str, TextRoom], tuple[Group, float]] = field(default_factory=dict)

    def items(self, card: Sequence[str]) -> Iterator[Item]:
        """About the card's centre."""
        yield from (Path([line(a, b - a)], _MARK) for a, b in self.layout.marks)
        for text, room in zip(card, self.layout.rooms, strict=True):
            yield from [self._set(text, room)[0]] if text else []

    def smallest(self, cards: Iterable[Sequence[str]]) -> tuple[float, str]:
        """The size of the smallest letters, on a card whose side is 1, and their text."""
        sides = (side for card in cards for side in zip(card, self.layout.rooms, strict=True))
        return min((self._set(text, room)[1], text) for text, room in sides if text)

    def _set(self, text: str, room: TextRoom) -> tuple[Group, float]:
        if (text, room) not in self._known:
            block, top, turn = self._placed(text, room)
            self._known[text, room] = Group([block.group], origin=top, factor=turn), block.size
        return self._known[text, room]

    def _placed(self, text: str, room: TextRoom) -> tuple[Block, complex, complex]:
        """With the middle of its top, and its turn. Upright, both texts of a seam face one way."""
        base, inwards, largest = room.base, room.inwards, self.layout.text_size
        on_foot = self.is_turned or (inwards.real + inwards.imag) < 0
        space = TextBand(room.length, room.depth, room.taper)
        block = self.setter.block(text, space, largest, on_foot=on_foot)
        if not room.taper:
            return block, base + inwards * (room.depth - block.height) / 2, 1
        if not self.is_turned and abs(inwards.real) > 0.5:
            deep = min(room.depth, room.length / 2.8, block.width + 1e-6)
            level = self.setter.block(text, TextBand(deep, room.length - 2 * deep), largest)
            if level.size >= _LEVEL_SHARE * block.size and level.height <= block.height:
                return level, base + inwards * level.width / 2 - level.height / 2 * 1j, 1
        if on_foot:
            return block, base + inwards * block.height, inwards * 1j
        return block, base, inwards * -1j


def faces_of(sheet: Worksheet, for_laser: bool = False) -> Faces:
    return Faces(sheet.layout, sheet.is_turned, Typesetter(sheet.pictures, is_outline=for_laser))
