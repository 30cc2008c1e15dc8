"""A worksheet on paper: shuffled cards that share their cuts, the key, and the list of pairs."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise, product
from operator import itemgetter
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of, tracked
from core.base.words import counted
from core.drawing import Group, Item, Path, Sheet, Style, TextBand, fitting, line
from core.drawing.paper import orientations
from core.puzzle.cards.faces import Faces, faces_of
from core.puzzle.cards.layouts import Pose, bounds, edge_key, edges_of
from core.puzzle.cards.worksheet import Card, Worksheet
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.outlines import Cell
from core.puzzle.printing.booklet import printed_order
from core.puzzle.printing.lettering import SMALLEST_MM, heading, least_card, too_small
from core.puzzle.printing.page import page_of
from core.puzzle.printing.paper import HEADING_MM, MARGIN_MM, body_of, paper_within
from core.text.lines import quoted

_ELBOW_ROOM = 1.15  # over the size at which the hardest text just fits
_LIST_TEXT_MM, _LIST_NUMBERS_MM, _LIST_GAP_MM = 3.9, 12, 3
_RULE, _LINK = Style("rule", "", "#bbbbbb", 0.2), Style("link", "", "#888888", 0.015)
_TOP, _RIM_MM = MARGIN_MM + HEADING_MM, 2
_PLAIN = Cell(40, 40, tabs=0)


class _Laid(NamedTuple):
    card: Card
    pose: Pose
    number: int


class _Plan(NamedTuple):
    """Cards whose side is `size`, for each of some pages."""

    page: complex
    size: float
    parts: dict[str, list[_Laid]]  # by caption
    links: Sequence[Sequence[complex]] = ()


@dataclass(frozen=True, repr=False)
class Handout:
    """`size` is a card's shorter side in millimetres. For 0, the cards fill their pages."""

    document: Document
    paper: complex
    size: float = 0
    has_key: bool = True

    def __post_init__(self) -> None:
        least, hardest = self._least
        if least > self.largest:
            raise SandsawError(f"{too_small(hardest, least)} The paper is smaller: shorten it.")
        if not self._capacity(self.card_size)[0]:
            raise SandsawError("Cards of this size do not fit on the paper.")
        if self.card_size < least:
            raise too_small(hardest, least)
        _ = self.pages, heading(self.document, self.paper, "")  # so that all is refused now

    @property
    def sheets(self) -> int:
        return len(self._shuffled.parts)

    @property
    def pages(self) -> int:
        return self.sheets + (len(self._key.parts) + len(self._list) if self.has_key else 0)

    @property
    def largest(self) -> int:
        """The side of a card that fills a page."""
        card = self._sheet.layout.size
        return int(max(fitting(card, body_of(page)) for page in orientations(self.paper)))

    @cached_property
    def card_size(self) -> float:
        """A comfortable size, grown for as long as that takes no more sheets."""

        def sheets(size: int) -> int:
            return math.ceil(len(self._sheet.cards) / self._capacity(size)[0])

        roomy = max(self._sheet.layout.comfortable_mm, round(_ELBOW_ROOM * self._least[0]))
        sizes = range(min(roomy, self.largest), self.largest + 1)
        return self.size or max(size for size in sizes if sheets(size) <= sheets(sizes[0]))

    def within(self, room: complex) -> "Handout":
        return replace(self, paper=paper_within(self.paper, room))

    def page(self, number: int, progress: Progress = no_progress) -> Sheet:
        """The page with this number, from 0."""
        plans = [(plan, part) for plan in (self._shuffled, self._key) for part in plan.parts]
        if number >= len(plans):
            top = heading(self.document, self.paper, "Questions and answers")
            rows = self._list[number - len(plans)]
            return page_of(self.document, self.paper, _PLAIN, labels=lambda: [*top, *rows])
        plan, caption = plans[number]
        return _page(self.document, plan, caption, self._faces, progress)

    @property
    def _sheet(self) -> Worksheet:
        return _worksheet(self.document)

    @cached_property
    def _faces(self) -> Faces:
        return faces_of(self._sheet)

    @cached_property
    def _least(self) -> tuple[float, str]:
        return least_card(self._sheet, self._faces)

    @cached_property
    def _order(self) -> list[int]:
        """The places as they are printed. Squares are numbered as any pieces would be."""
        pieces, board, cards = self.document.pieces, self.document.cut_from, self._sheet.cards
        if board is None:
            return random.Random(ascii(cards)).sample(range(len(cards)), len(cards))
        return [board.places[piece] for piece in printed_order(pieces, self._sheet.is_turned)[0]]

    def _capacity(self, size: float) -> tuple[int, int, complex]:
        """The cards on a page and in a row, and the page: upright, unless more fit on its side."""
        layout, ways = self._sheet.layout, []
        for page in orientations(self.paper) if size > 0 else ():
            room = body_of(page) / size - layout.size
            columns = max(math.floor(room.real / layout.pitch.real + 1e-9) + 1, 0)
            rows = max(math.floor(room.imag / layout.pitch.imag + 1e-9) + 1, 0)
            ways.append((columns * rows, columns, page))
        return max(ways, key=lambda way: way[0], default=(0, 0, self.paper))

    @cached_property
    def _shuffled(self) -> _Plan:
        sheet, (capacity, columns, page) = self._sheet, self._capacity(self.card_size)
        rule = "may be turned" if sheet.is_turned else "stay this way up"
        told = f"Cut out the cards; they {rule}. Lay each text against its partner."
        told += f" {counted(sheet.spare_cards, 'card')} will be left." * bool(sheet.spare_cards)
        parts, chance = defaultdict(list), random.Random(len(sheet.cards))
        for at, place in enumerate(self._order):
            (number, slot), card = divmod(at, capacity), sheet.cards[place]
            turns = chance.randrange(len(card)) * sheet.is_turned
            pose = sheet.layout.pose(slot % columns, slot // columns)
            caption = f"Sheet {number + 1:,} of {math.ceil(len(sheet.cards) / capacity):,}. {told}"
            parts[caption].append(_Laid(card[turns:] + card[:turns], pose, at + 1))
        return _Plan(page, self.card_size, parts)

    @cached_property
    def _key(self) -> _Plan:
        """On its side, if that spares a page and its cards may lie any way up."""
        plans = []
        for turn, page in product((1, 1j)[: 1 + self._sheet.is_turned], orientations(self.paper)):
            plan = self._key_on(page, turn)
            plans.append(
                ((plan.size < self._least[0], len(plan.parts), turn != 1, -plan.size), plan)
            )
        return min(plans, key=itemgetter(0))[1]

    def _key_on(self, page: complex, turn: complex) -> _Plan:
        """Cut into as few parts as keep its texts legible."""
        sheet, least = self._sheet, self._least[0]
        numbers = {place: at + 1 for at, place in enumerate(self._order)}
        poses = [Pose(turn * pose.centre, turn * pose.turn) for pose in sheet.tiling.poses]
        cards = [_Laid(card, poses[at], numbers[at]) for at, card in enumerate(sheet.cards)]
        caption = "Answer key" + ", with the decoys beneath the loop" * bool(sheet.spare_cards)
        whole = fitting(_bounds(sheet, cards, sheet.tiling.links)[1], body_of(page))
        if whole >= least:
            return _Plan(page, min(whole, self.card_size), {caption: cards}, sheet.tiling.links)
        corners = [_bounds(sheet, [card])[0] for card in cards]
        (start, span), room = bounds(corners), body_of(page) / least - _bounds(sheet, cards[:1])[1]
        step = [
            (length + 1e-3) / math.ceil((length + 1e-3) / max(most, 0.4))
            for length, most in ((span.real, room.real), (span.imag, room.imag))
        ]
        found = defaultdict(list)
        for card, corner in zip(cards, corners, strict=True):
            at = corner - start
            found[int(at.imag / step[1]) + 1, int(at.real / step[0]) + 1].append(card)
        parts = {
            f"{caption}: the part in row {y}, column {x}": found[y, x] for y, x in sorted(found)
        }
        size = min(fitting(_bounds(sheet, part)[1], body_of(page)) for part in parts.values())
        return _Plan(page, min(size, self.card_size), parts)

    @cached_property
    def _list(self) -> list[list[Item]]:
        """The rows of each page."""
        body, setter, y = body_of(self.paper), self._faces.setter, math.inf
        width, pages = (body.real - _LIST_NUMBERS_MM) / 2, list[list[Item]]()
        lefts = MARGIN_MM, MARGIN_MM + _LIST_NUMBERS_MM, MARGIN_MM + _LIST_NUMBERS_MM + width
        rooms = [
            TextBand(x - _LIST_GAP_MM, 6 * _LIST_TEXT_MM) for x in (_LIST_NUMBERS_MM, width, width)
        ]
        for number, pair in enumerate(self._sheet.pairs, 1):
            blocks = []
            for text, room in zip((f"{number}.", *pair), rooms, strict=True):
                tall = room if text in setter.pictures else room._replace(depth=body.imag / 2)
                blocks.append(block := setter.block(text, tall, _LIST_TEXT_MM))
                if block.size < SMALLEST_MM:
                    raise SandsawError(f"{quoted(text)} is too wide for the list on this paper.")
            height = max(block.height for block in blocks) + _LIST_GAP_MM
            if y + height > _TOP + body.imag:
                pages, y = [*pages, []], _TOP
            for block, left in zip(blocks, lefts, strict=True):
                top = complex(left + block.width / 2, y + (height - block.height) / 2)
                pages[-1].append(Group([block.group], origin=top))
            y += height
            pages[-1].append(Path([line(complex(MARGIN_MM, y), body.real)], _RULE))
        return pages


@dataclass(frozen=True, repr=False)
class SolvedCards:
    """The solution alone, on one page of its own size. For a `size` of 0, all its texts fit."""

    document: Document
    size: float = 0
    for_laser: bool = False

    pages = 1

    def page(self, number: int = 0, progress: Progress = no_progress) -> Sheet:
        sheet = _worksheet(self.document)
        least, hardest = least_card(
            sheet, faces := faces_of(sheet, self.for_laser), part_of(progress, 0, 0)
        )
        if (size := self.size or max(least, sheet.layout.comfortable_mm)) < least:
            raise too_small(hardest, least)
        cards = [_Laid(x, pose, 0) for x, pose in zip(sheet.cards, sheet.tiling.poses, strict=True)]
        page = _bounds(sheet, cards, sheet.tiling.links)[1] * size + 2 * _RIM_MM * (1 + 1j)
        plan = _Plan(page, size, {"": cards}, sheet.tiling.links)
        return _page(self.document, plan, "", faces, progress)


def _page(document: Document, plan: _Plan, caption: str, faces: Faces, progress: Progress) -> Sheet:
    """The part of a plan that has this caption. Without one it has no heading."""
    sheet = _worksheet(document)
    cards, layout, size = plan.parts[caption], sheet.layout, plan.size
    corner, extent = _bounds(sheet, cards, plan.links)
    top = complex((plan.page.real - extent.real * size) / 2, _TOP if caption else _RIM_MM)
    origin = top - corner * size

    def texts() -> Iterator[Label | Item]:
        yield from heading(document, plan.page, caption) if caption else ()
        links = [line(a, b - a) for link in plan.links for a, b in pairwise(link)]
        yield Group([Path(links, _LINK)], origin=origin, factor=size)
        for card, pose, number in tracked(cards, progress, len(cards)):
            centre = origin + size * pose.centre
            yield Group([*faces.items(card)], origin=centre, factor=size * pose.turn)
            if number:
                yield Label(f"#{number}", centre + size * layout.number_at, SMALLEST_MM, muted=True)

    edges = {edge_key(x): x for card in cards for x in edges_of(layout.polygon(card.pose))}
    cuts = [line(origin + size * a, size * (b - a)) for a, b in edges.values()]
    for_laser = faces.setter.is_outline
    return page_of(document, plan.page, _PLAIN, labels=texts, cuts=cuts.copy, for_laser=for_laser)


def _worksheet(document: Document) -> Worksheet:
    assert document.worksheet is not None
    return document.worksheet


def _bounds(
    sheet: Worksheet, cards: Sequence[_Laid], links: Sequence[Sequence[complex]] = ()
) -> tuple[complex, complex]:
    return bounds([*chain(*links, *(sheet.layout.polygon(card.pose) for card in cards))])
