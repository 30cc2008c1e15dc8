"""Sides that are questions and answers. A text may repeat, and then joins each of its partners."""

from collections import defaultdict
from collections.abc import Iterable

from core.puzzle.model.joining import Joining
from core.puzzle.model.sides import NOT_IDS, Side

Pair = tuple[str, str]
"""A question and its answer. With one of them empty, the other is a decoy that joins nothing."""

MOST_PAIRS = 2000
LONGEST_TEXT = 300


def pairs_joining(pairs: Iterable[Pair], ids: Iterable[Side]) -> Joining:
    """Texts that are linked by a chain of pairs share two keys, and take them in turn."""
    partners: dict[Side, list[Side]] = defaultdict(list)
    for question, answer in filter(all, pairs):
        partners[question].append(answer)
        partners[answer].append(question)
    keys: dict[Side, Side] = {}
    mates = {side: (side, "joins nothing") for side in ids if side not in NOT_IDS}
    found: dict[Side, Side] = {}
    for first in (text for text in partners if text not in keys):
        ends, linked = (first, partners[first][0]), [first]
        is_second = {first: False}
        for text in linked:
            for other in (other for other in partners[text] if other not in is_second):
                is_second[other] = not is_second[text]
                linked.append(other)
        # A text that is its own answer, as "hotel" may be, leaves no two sides to tell apart.
        if any(is_second[text] == is_second[other] for text in linked for other in partners[text]):
            ends = first, first
        keys |= {text: ends[is_second[text]] for text in linked}
        found |= {text: ends[not is_second[text]] for text in linked}
    return Joining(keys, {**mates, **found}, dict(partners))
