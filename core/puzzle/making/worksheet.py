"""A puzzle of square cards whose seams carry a teacher's questions and answers."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, cycle, product
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.base.words import MOST_LISTED, counted, listed
from core.puzzle.formats.document import Document
from core.puzzle.formats.pairs import checked_pairs
from core.puzzle.making.cutting import PlainPiece, cut
from core.puzzle.model.layout import Size
from core.puzzle.model.pairs import LONGEST_TEXT, Pair
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import Uniqueness
from core.puzzle.model.wording import name_size, show_value
from core.puzzle.play.game import count_seams
from core.puzzle.search.solutions import uniqueness_of
from core.text.lines import quoted

_DEALS = 12  # that are tried for one with a single solution
_SECONDS_A_DEAL = 2.0
_MOST_SIDE = 40
_VERDICTS = {
    Uniqueness.SEVERAL: "Repeated texts allow a second solution. The key shows one of them.",
    Uniqueness.STOPPED: "Repeated texts may allow a second solution; the search ran out of time.",
}


class Worksheet(NamedTuple):
    document: Document
    notices: tuple[str, ...]


def make_worksheet(
    rows: Sequence[Pair],
    *,
    seed: int,
    size: Size | None = None,
    decoys: bool = False,
    rotate: bool = False,
    title: str = "",
    progress: Progress = no_progress,
) -> Worksheet:
    """The first pairs fill the seams. It deals again until there is one solution, if it can."""
    rows = checked_pairs(rows)
    pairs, lone = [row for row in rows if all(row)], [max(row) for row in rows if not all(row)]
    notices = _size_notices(pairs, size := size or size_for_pairs(len(pairs)), decoys)
    used, spare = pairs[: count_seams(size)], [answer for _, answer in pairs[count_seams(size) :]]
    spare = [answer for answer in spare if len(answer) <= LONGEST_TEXT]
    rim = [*lone, *spare][: 2 * sum(size)] if decoys else None
    for text in (text for text in chain(*used, rim or ()) if len(text) > LONGEST_TEXT):
        raise SandsawError(f"{quoted(text)} is past the limit of {LONGEST_TEXT} characters.")
    if rim is not None and (lacking := 2 * sum(size) - len(rim)):
        notices.append(
            f"{counted(lacking, 'text')} of the list {'is' if lacking == 1 else 'are'} repeated "
            "on the rim. For decoys of your own, add rows with only one text."
        )
    if unused := lone[len(rim or ()) :]:
        notices.append(f"Not used, for lack of a partner: {_named(unused)}.")
    for deal in range(_DEALS):
        document = _dealt(rows, used, rim, size, seed * _DEALS + deal, rotate)
        assert document.known_solution is not None
        verdict = uniqueness_of(
            document.pieces,
            document.known_solution,
            rotate=rotate,
            time_limit=_SECONDS_A_DEAL,
            progress=part_of(progress, deal / _DEALS, (deal + 1) / _DEALS),
        )
        if verdict is not Uniqueness.SEVERAL:
            break
    notices += filter(None, [_VERDICTS.get(verdict)])
    return Worksheet(replace(document, name=title or "Worksheet", title=title), tuple(notices))


def size_for_pairs(count: int) -> Size:
    """The board that uses most of them, among those at most twice as wide as high."""
    if not (fitting := [size for size in _sizes() if count_seams(size) <= count]):
        raise SandsawError("There are no pairs. Give at least one question with its answer.")
    return fitting[-1]


def _sizes() -> list[Size]:
    shapes = product(range(2, 2 * _MOST_SIDE), range(1, _MOST_SIDE))
    sizes = [
        (3, 1),
        *((width, height) for width, height in shapes if height <= width <= 2 * height),
    ]
    return sorted(sizes, key=lambda size: (count_seams(size), size[1]))


def _size_notices(pairs: list[Pair], size: Size, decoys: bool) -> list[str]:
    seams, name = count_seams(size), name_size(size)
    if min(size) < 1 or not seams:
        raise SandsawError(f"A board of {name} has no seam to carry a pair.")
    if (lacking := seams - len(pairs)) > 0:
        raise SandsawError(f"{name} needs {counted(seams, 'pair')}, so the list lacks {lacking:,}.")
    if not lacking:
        return []
    larger = next(each for each in _sizes() if count_seams(each) >= len(pairs))
    more = count_seams(larger) - len(pairs)
    left = [question for question, _ in pairs[seams:]]
    return [
        f"{name} takes {counted(seams, 'pair')}, which leaves over {_named(left)}. "
        + "Their answers serve as decoys. " * decoys
        + (f"With {more:,} more, all" if more else "All")
        + f" would fill {name_size(larger)}."
    ]


def _named(texts: list[str]) -> str:
    return listed([show_value(text) for text in texts[:MOST_LISTED]], len(texts))


def _dealt(
    rows: tuple[Pair, ...],
    used: list[Pair],
    rim: list[str] | None,
    size: Size,
    seed: int,
    rotate: bool,
) -> Document:
    """A plain cut, with a pair for each ID that is on two sides and a decoy for the rest."""
    chance, made = random.Random(seed), cut(*size, seed=seed, rotate=rotate, border=rim is None)
    ends: dict[str, list[tuple[PlainPiece, str]]] = {}
    for piece in made.pieces:
        for name, side in piece.items():
            if side:
                ends.setdefault(side, []).append((piece, name))
    seams = [ends[side] for side in sorted(ends) if len(ends[side]) == 2]
    for seam, pair in zip(seams, used, strict=True):
        for (piece, name), text in zip(seam, chance.sample(pair, 2), strict=True):
            piece[name] = text
    repeats = chance.sample(texts := [*chain.from_iterable(used)], len(texts))
    outer = [ends[side][0] for side in sorted(ends) if len(ends[side]) == 1]
    for (piece, name), text in zip(outer, chain(rim or (), cycle(repeats)), strict=False):
        piece[name] = text
    pieces = replace(gather(made.pieces), pairs=rows)
    return Document(pieces, rotate=rotate, size=size, cut_from=made.layout)
