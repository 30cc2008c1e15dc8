"""Where a line of a user's text may end, and how the letters that cannot be seen are shown."""

import re
from functools import lru_cache

from core.text.lines import visible

JOINERS = "\u200c\u200d"

_THAI = "\u0e00"  # scripts before it have spaces, and are spared Unicode's rules, which are slow
_WORD = re.compile(r"\S+?(?:(?<=[^\W\d])[-/_]|(?=\s)|$)\s*")
_SIGN = "[-+−±×÷·*=≠≈<>≤≥]"
_OPENS_WITH_SIGN, _ENDS_IN_SIGN = re.compile(_SIGN), re.compile(rf"(?<!\S){_SIGN}\s*$")
_LONGEST_WORD, _LONGEST_SUM = 24, 14


def spelt_out(text: str) -> str:
    """With escapes for what cannot be seen, but for the joiners that Persian and emoji need."""
    return "".join(part if part in JOINERS else visible(part) for part in text)


@lru_cache(maxsize=2**14)
def line_units(text: str) -> tuple[str, ...]:
    """The parts that stay on one line, each with the spaces after it.

    A short sum is one part, and a long one breaks before a sign. A word that is longer than
    any language has may break anywhere.
    """
    if max(text, default="") < _THAI:
        words = _WORD.findall(text)
    else:
        from uniseg.linebreak import line_break_units

        words = list(line_break_units(text))
    units: list[str] = []
    for word in words:
        for unit in _letters(word) if len(word.rstrip()) > _LONGEST_WORD else [word]:
            is_short_sum = units and _OPENS_WITH_SIGN.match(unit) and len(units[-1]) < _LONGEST_SUM
            if units and (is_short_sum or unit.isspace() or _ENDS_IN_SIGN.search(units[-1])):
                units[-1] += unit
            else:
                units.append(unit)
    return tuple(units) or (text,)


def _letters(word: str) -> list[str]:
    if word.isascii():
        return list(word)
    from uniseg.graphemecluster import grapheme_clusters

    return list(grapheme_clusters(word))
