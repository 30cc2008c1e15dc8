"""IDs that are halves of a motif: `owl/head` and `owl/tail`, `1` and `-1`, or `A` and `a`.

A rule is written as `--halves` takes it: two names with a comma between them, `sign` or `case`.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from core.base.errors import SandsawError
from core.puzzle.model.joining import Joining
from core.puzzle.model.sides import NOT_IDS, Side

SIGN, CASE = "sign", "case"

_SIGNED = re.compile(r"([-+−–]?)\s*(.*?)\s*([-+−–]?)", re.DOTALL)
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_LONGEST_GUESSED = 80
_MOST_GUESSED = 10_000  # IDs; a guess must not hold up the window


class _Half(NamedTuple):
    """`other` is how the other half would be written."""

    motif: Hashable
    is_second: bool
    other: Side


def halves_joining(rule: str, ids: Iterable[Side]) -> Joining:
    """An ID that is no half joins its equal."""
    split = _splitter(rule)
    halves = {side: half for side in ids if side not in NOT_IDS and (half := split(side))}
    firsts: dict[tuple[Hashable, bool], Side] = {}
    for side, (motif, is_second, _) in halves.items():
        firsts.setdefault((motif, is_second), side)
    keys = {side: firsts[half[:2]] for side, half in halves.items() if firsts[half[:2]] != side}
    mates: dict[Side, Side] = {}
    for side, (motif, is_second, other) in halves.items():
        mates[side] = firsts.setdefault((motif, not is_second), other)
        mates.setdefault(mates[side], firsts[motif, is_second])
    return Joining(keys, mates)


def check_halves(rule: str) -> None:
    _splitter(rule)


def likely_halves(sides: Sequence[Side]) -> tuple[str, Side, Side] | None:
    """The rule under which these sides look like halves, with two that it would join."""
    uses = Counter(side for side in sides if side not in NOT_IDS)
    # A classic set has each ID twice, and its `h1` and `v1` have nothing to do with each other.
    if not 0 < len(uses) <= _MOST_GUESSED or 4 * list(uses.values()).count(2) >= 3 * len(uses):
        return None
    for rule in (SIGN, CASE, *_shared_names(list(uses))):
        mates = halves_joining(rule, uses).mates
        whole = [side for side in uses if side in mates and mates[side] in uses]
        # One "sky" and one "Sky" are more likely a slip, and any two IDs have two last words.
        evidence = sum(map(uses.__getitem__, whole)) if rule in (SIGN, CASE) else len(whole)
        if 3 * len(whole) >= 2 * len(uses) and evidence > 2:
            return rule, whole[0], mates[whole[0]]
    return None


def _shared_names(ids: list[Side]) -> Iterator[str]:
    """The two words, or else letters, with which nearly all IDs end or begin."""
    texts = [side for side in ids if isinstance(side, str) and len(side) <= _LONGEST_GUESSED]
    words = [found for text in texts if len(found := _WORDS.findall(text)) > 1]
    letters = [list(text) for text in texts if len(text) == 2 and text.isalpha()]
    for parts, end in ((words, -1), (words, 0), (letters, -1)):
        common = Counter(part[end].lower() for part in parts).most_common(2)
        if len(common) == 2 and 10 * sum(count for _, count in common) >= 8 * len(ids):
            yield ",".join(sorted(name for name, _ in common))


def _splitter(rule: str) -> Callable[[Side], _Half | None]:
    if rule in (SIGN, CASE):
        return _by_sign if rule == SIGN else _by_case
    names = [name.strip() for name in rule.split(",")]
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        raise SandsawError(
            f"Halves are two different names, as in head,tail, or else {SIGN} or {CASE}."
        )
    flags = re.DOTALL | (re.IGNORECASE if names[0].lower() != names[1].lower() else 0)
    either = "|".join(f"(?P<half{n}>{re.escape(name)})" for n, name in enumerate(names))
    # The shortest motif, so that of two names such as "male" and "female" the longer wins.
    last, first = f"(?P<motif>.*?)(?:{either})", f"(?:{either})(?P<motif>.*)"
    return partial(_by_name, names, re.compile(last, flags), re.compile(first, flags))


def _by_name(
    names: list[str], last: re.Pattern[str], first: re.Pattern[str], side: Side
) -> _Half | None:
    ends, starts = last.fullmatch(text := str(side)), first.fullmatch(text)
    # In "head/bat" and "tail/bat", a name that stands apart beats one that is part of a word.
    if ends and starts and ends["motif"][-1:].isalnum() and not starts["motif"][:1].isalnum():
        ends = None
    if (found := ends or starts) is None:
        return None
    motif, is_second = found["motif"], found["half0"] is None
    other = motif + names[not is_second] if ends else names[not is_second] + motif
    return _Half(motif, is_second, other)


def _by_sign(side: Side) -> _Half | None:
    if isinstance(side, int | float):
        return _Half(abs(side), side < 0, -side) if side else None
    if not (isinstance(side, str) and (found := _SIGNED.fullmatch(side))):
        return None
    sign, motif = found[1] or found[3], found[2] + (found[3] if found[1] else "")
    if motif in ("", "0"):
        return None
    is_minus = sign not in ("", "+")
    if found[1] or not sign:
        return _Half(motif, is_minus, motif if is_minus else f"-{motif}")
    return _Half(motif, is_minus, motif + "-+"[is_minus])


def _by_case(side: Side) -> _Half | None:
    """The first letter decides."""
    letter = next((c for c in side if c.swapcase() != c), "") if isinstance(side, str) else ""
    if not letter:
        return None
    return _Half(
        str(side).casefold(), letter.islower(), str(side).replace(letter, letter.swapcase(), 1)
    )
