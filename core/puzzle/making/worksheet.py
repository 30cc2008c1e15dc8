"""Deals a teacher's questions and answers to the seams of a layout, and decoys to its rim."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, cycle
from typing import Any, NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of, tracked
from core.base.words import MOST_LISTED, counted, listed
from core.drawing import formula_fault, with_formulas_marked
from core.puzzle.cards.layouts import SQUARES, CardLayout
from core.puzzle.cards.solutions import uniqueness_of_cards
from core.puzzle.cards.worksheet import MOST_PICTURES, Worksheet, square_worksheet, too_long
from core.puzzle.formats.document import Document, card_document
from core.puzzle.formats.pairs import checked_pairs
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import Size
from core.puzzle.model.pairs import LONGEST_TEXT, Pair
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import Uniqueness
from core.puzzle.model.wording import name_size
from core.puzzle.play.game import count_seams
from core.puzzle.search.solutions import uniqueness_of
from core.text.lines import quoted

_DEALS = 12  # that are tried for one with a single solution
_SECONDS_A_DEAL = 2.0
_VERDICTS = {
    Uniqueness.SEVERAL: "Repeated texts allow a second solution. The key shows one of them.",
    Uniqueness.STOPPED: "Repeated texts may allow a second solution; the search ran out of time.",
}

_End = tuple[dict[Any, Any], Any]
"""A card that is being written, and the key of one of its sides."""


class Deal(NamedTuple):
    document: Document
    notices: tuple[str, ...]


class Proofreading(NamedTuple):
    """What is wrong with some texts' formulas, and how others would read with theirs marked."""

    faults: dict[str, str]
    unmarked: dict[str, str]


def proofread(rows: Iterable[Pair], progress: Progress = no_progress) -> Proofreading:
    proof = Proofreading({}, {})
    texts = [text for text in chain(*rows) if len(text) <= LONGEST_TEXT]
    for text in tracked(texts, progress, len(texts)):
        if fault := formula_fault(text):
            proof.faults[text] = f"{quoted(text)} has a formula that cannot be typeset. {fault}"
        elif (marked := with_formulas_marked(text)) != text:
            proof.unmarked[text] = marked
    return proof


def make_worksheet(
    rows: Sequence[Pair],
    *,
    seed: int,
    layout: CardLayout = SQUARES,
    size: Size | None = None,
    decoys: bool = False,
    rotate: bool = False,
    title: str = "",
    pictures: Mapping[str, bytes] = {},
    progress: Progress = no_progress,
) -> Deal:
    """The first pairs fill the seams. It deals again until there is one solution, if it can.

    Only squares have a `size`, and may leave pairs over.
    """
    rows = checked_pairs(rows)
    pairs, lone = [row for row in rows if all(row)], [max(row) for row in rows if not all(row)]
    if not pairs:
        raise SandsawError("There are no pairs. Give at least one question with its answer.")
    if size and layout is not SQUARES:
        raise SandsawError(f"A size is for squares: {layout.name} take their own from the pairs.")
    size = size or SQUARES.size_for(len(pairs)) if layout is SQUARES else None
    notices = _size_notices(pairs, size, decoys) if size else []
    tiling = SQUARES.grid(size) if size else layout.tiling(len(pairs), decoys)
    used, spare = pairs[: len(tiling.seams)], [answer for _, answer in pairs[len(tiling.seams) :]]
    outer = (len(tiling.poses) * len(layout.rooms) - 2 * len(used)) * decoys
    rim = [*lone, *(answer for answer in spare if len(answer) <= LONGEST_TEXT)][:outer]
    if text := too_long([*chain(*used, rim)]):
        raise SandsawError(f"{quoted(text)} is past the limit of {LONGEST_TEXT} characters.")
    if lacking := outer - len(rim):
        notices.append(
            f"{counted(lacking, 'decoy')} {'repeats a text' if lacking == 1 else 'repeat texts'} "
            "of the list. For decoys of your own, add rows with only one text."
        )
    if unused := lone[len(rim) :]:
        notices.append(f"Not used, for lack of a partner: {_named(unused)}.")
    whole = " ".join(chain(*rows))
    if (
        len(pictures := {name: pictures[name] for name in pictures if name in whole})
        > MOST_PICTURES
    ):
        raise SandsawError(f"There are more pictures than the limit of {MOST_PICTURES}.")
    is_turned = rotate if layout.turning is None else layout.turning
    blank = Worksheet(rows, layout, tiling, (), is_turned, pictures)
    for deal in range(_DEALS):
        own = seed * _DEALS + deal, rim if decoys else None
        share = part_of(progress, deal / _DEALS, (deal + 1) / _DEALS)
        document, verdict = _cut(blank, size, *own, share) if size else _dealt(blank, *own, share)
        if verdict is Uniqueness.SEVERAL:
            continue
        # A seed picks the same squares whether or not a decoy had to give way.
        if not (size and decoys and _cut(blank, size, *own, share, False)[1] is Uniqueness.SEVERAL):
            break
    notices += filter(None, [_VERDICTS.get(verdict)])
    return Deal(replace(document, name=title or "Worksheet", title=title), tuple(notices))


def _size_notices(pairs: list[Pair], size: Size, decoys: bool) -> list[str]:
    seams, name = count_seams(size), name_size(size)
    if min(size) < 1 or not seams:
        raise SandsawError(f"A board of {name} has no seam to carry a pair.")
    if (lacking := seams - len(pairs)) > 0:
        raise SandsawError(f"{name} needs {counted(seams, 'pair')}, so the list lacks {lacking:,}.")
    if not lacking:
        return []
    larger = next(each for each, seams in SQUARES.boards.items() if seams >= len(pairs))
    more = count_seams(larger) - len(pairs)
    left = [question for question, _ in pairs[seams:]]
    return [
        f"{name} takes {counted(seams, 'pair')}, which leaves over {_named(left)}. "
        + "Their answers serve as decoys. " * decoys
        + (f"With {more:,} more, all" if more else "All")
        + f" would fill {name_size(larger)}."
    ]


def _named(texts: list[str]) -> str:
    return listed([quoted(text) for text in texts[:MOST_LISTED]], len(texts))


def _dealt(
    blank: Worksheet, seed: int, rim: list[str] | None, progress: Progress
) -> tuple[Document, Uniqueness]:
    chance, tiling = random.Random(seed), blank.tiling
    cards = [dict.fromkeys(range(len(blank.layout.rooms)), "") for _ in tiling.poses]
    seams = [[(cards[place], number) for place, number in seam] for seam in tiling.seams]
    outer = [
        (card, n) for at, card in enumerate(cards) for n in card if (at, n) not in blank.across
    ]
    chance.shuffle(seams)
    chance.shuffle(outer)
    _write(blank, seams, [] if rim is None else outer, rim or [], chance)
    sheet = replace(blank, cards=tuple(tuple(card.values()) for card in cards))
    return card_document(sheet), uniqueness_of_cards(sheet, _SECONDS_A_DEAL, progress)


def _cut(
    blank: Worksheet,
    size: Size,
    seed: int,
    rim: list[str] | None,
    progress: Progress,
    avoids_repeats: bool = True,
) -> tuple[Document, Uniqueness]:
    """Squares are a plain cut, so they are also pieces to play with, for the compiled search."""
    rotate, ends = blank.is_turned, dict[str, list[_End]]()
    made = cut(*size, seed=seed, rotate=rotate, border=rim is None)
    for piece in made.pieces:
        for name, side in piece.items():
            if side:
                ends.setdefault(side, []).append((piece, name))
    seams = [ends[side] for side in sorted(ends) if len(ends[side]) == 2]
    outer = [ends[side][0] for side in sorted(ends) if len(ends[side]) == 1]
    _write(blank, seams, outer, rim or [], random.Random(seed), avoids_repeats)
    pieces = replace(gather(made.pieces), pairs=blank.rows)
    sheet = square_worksheet(pieces, made.layout, rotate, blank.pictures)
    document = Document(pieces, rotate=rotate, size=size, cut_from=made.layout, worksheet=sheet)
    known = document.known_solution
    assert known is not None
    return document, uniqueness_of(
        pieces, known, rotate=rotate, time_limit=_SECONDS_A_DEAL, progress=progress
    )


def _write(
    blank: Worksheet,
    seams: list[list[_End]],
    outer: list[_End],
    rim: list[str],
    chance: random.Random,
    avoids_repeats: bool = True,
) -> None:
    """A decoy that is on its card already gives way to another text, if there is one."""
    for card, key in outer:
        card[key] = ""
    for seam, pair in zip(seams, blank.pairs, strict=True):
        texts = pair if blank.layout.is_ordered else chance.sample(pair, 2)
        for (card, key), text in zip(seam, texts, strict=True):
            card[key] = text
    repeats = chance.sample(texts := [*chain(*blank.pairs)], len(texts))
    for (card, key), text in zip(outer, chain(rim, cycle(repeats)), strict=False):
        others = chain([text], reversed(repeats) if avoids_repeats else ())
        card[key] = next((each for each in others if each not in card.values()), text)
