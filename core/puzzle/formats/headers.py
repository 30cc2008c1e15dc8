"""The line of a table that names the sides, and names such as `N` or `top_edge`."""

import re
from collections import defaultdict
from itertools import islice, pairwise
from typing import NamedTuple

from core.puzzle.model import SIDE_NAMES
from core.puzzle.model.pieces import SIDE_OF_NAME, side_named
from core.text.lines import SAMPLE, filled_lines
from core.text.tables import split_line

_TITLE_LINES, _MOST_COLUMNS, _MOST_LETTERS = 200, 100, 8
_INITIALS = ("nesw", "trbl", "urdl")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]")


class Header(NamedTuple):
    """The line that names the columns, and how many of the four sides it names."""

    line: int
    separator: str
    sides: int
    is_loose: bool  # it needs `spelled_out`


def find_header(text: str) -> Header | None:
    """The first line that names all four sides; failing that, the one that names most."""
    best, lines = None, list(islice(filled_lines(text[:SAMPLE]), _TITLE_LINES))
    for line, below in pairwise([*lines, None]):
        if line is None or (content := line.opening).startswith(("//", "/*", "*")):
            continue
        for separator in ",;\t|│ ":
            spelled = spelled_out(cells := split_line(content.removeprefix("# "), separator))
            sides = len(set(map(side_named, spelled)) - {None})
            # A title or a comment may name the sides too, but it has no columns below it.
            row = below.opening if below else ""
            has_columns = len(row.split()) - len(cells) in (0, 1) and not set(row) & set("[{")
            if separator == " " and (sides < 4 or content[0] == "#" or not has_columns):
                continue
            is_comment = spelled != cells and content.startswith("# ")
            if sides > (best.sides if best else 1) and not is_comment:
                best = Header(line.number, separator, sides, spelled != cells)
        if best and best.sides == 4:
            break
    return best


def spelled_out(headings: list[str]) -> list[str]:
    """The headings, with the sides' own names for the likes of `N,E,S,W` or `top_edge,…`.

    All four must be there and written alike, since a lone `w` or `top_score` is no side.
    """
    if not 4 <= len(headings) <= _MOST_COLUMNS or len(set(map(side_named, headings)) - {None}) == 4:
        return headings
    if sum(len(heading.strip()) == 1 for heading in headings) > _MOST_LETTERS:
        return headings  # columns that are lettered from A on
    families: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for column, heading in enumerate(headings):
        words = [word.lower() for word in _WORD.findall(heading[:40])]
        for at, word in enumerate(words if len(words) < 4 else ()):
            rest = (*words[:at], "", *words[at + 1 :])
            if word in SIDE_OF_NAME:
                families["names", *rest].append((SIDE_OF_NAME[word], column))
            for initials in _INITIALS if len(word) == 1 else ():
                if word in initials:
                    families[initials, *rest].append((initials.index(word), column))
    for members in families.values():
        if sorted(side for side, _ in members) == [0, 1, 2, 3]:
            names = {column: SIDE_NAMES[side] for side, column in members}
            return [names.get(column, heading) for column, heading in enumerate(headings)]
    return headings
