"""Sets a text with formulas and pictures in centred lines, as large as its room allows."""

import io
import math
import re
import threading
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from PIL import Image

from core.drawing.fonts import usual_font
from core.drawing.formulas import formula
from core.drawing.items import BASELINE, Bitmap, Group, Item, Path, Style, Text
from core.drawing.markup import parts_of
from core.text.breaking import line_units, spelt_out

_OBJECT = "\ufffc"  # stands for a formula or a picture while the lines are broken
_FORMULA_SIZE = 1.2  # at which its letters are as large as those around it
_PICTURE_SIZE, _LONE_PICTURE_GROWTH = 2.5, 4
_GAP = 0.08  # around a formula or a picture
_SHRINK = 0.96
_RATHER_THAN_WRAP = 0.8
_lock = threading.Lock()


class TextBand(NamedTuple):
    """It is `length` long at its base, and loses `taper` at each end for each unit of depth."""

    length: float
    depth: float
    taper: float = 0


class Block(NamedTuple):
    """Letters `size` high, in lines that hang from 0 down to `height`, and are centred on it."""

    group: Group
    size: float
    width: float
    height: float


class _Run(NamedTuple):
    """Of size 1, about the middle of its line."""

    content: str | Item
    width: float
    top: float = -0.58
    bottom: float = 0.58


_Runs = list[_Run]


@dataclass(frozen=True, eq=False)
class Typesetter:
    """`pictures` are PNG or JPEG files, by their names in the texts."""

    pictures: Mapping[str, bytes] = field(default_factory=dict)
    ink: str = "#000000"
    is_outline: bool = False

    def block(self, text: str, room: TextBand, largest: float, *, on_foot: bool = False) -> Block:
        """The first line lies along the room's base, or the last one if it is `on_foot`."""
        words = self._words(text)
        size = largest * (_LONE_PICTURE_GROWTH if text in self.pictures else 1)
        width, top, bottom = _extent([run for word in words for run in word])
        on_one_line = room.length / (width + 2 * room.taper * (bottom - top) + 1e-6)
        if _RATHER_THAN_WRAP * size <= on_one_line < size:
            size = on_one_line
        while not (lines := _lines(words, room, size, on_foot)):
            size *= _SHRINK
        items, y, leftwards = list[Item](), 0.0, self.reads_leftwards(text)
        for runs in lines:
            _, top, bottom = _extent(runs)
            items += self._placed(runs, y - top, leftwards)
            y += bottom - top
        width = max(_extent(runs)[0] for runs in lines)
        return Block(Group(items, factor=size), size, width * size, y * size)

    def reads_leftwards(self, text: str) -> bool:
        parts = parts_of(text)
        return reads_leftwards(
            "".join(x for x, source in parts if not (source or x in self.pictures))
        )

    def _words(self, text: str) -> list[_Runs]:
        """A formula that cannot be set shows as it was typed."""
        plain, objects = "", []
        for part, source in parts_of(text):
            run = self._formula(source) if source else self._picture(part)
            objects += [run] if run else []
            plain += (
                _OBJECT if run else spelt_out("$" if part == r"\$" else part.replace(_OBJECT, ""))
            )
        waiting = iter(objects)
        return [
            [next(waiting) if x == _OBJECT else _Run(x, _width(x)) for x in pieces if x]
            for pieces in (re.split(rf"({_OBJECT}| +$)", unit) for unit in line_units(plain))
        ]

    def _formula(self, source: str) -> _Run | None:
        if isinstance(made := formula(source), str):
            return None
        paths = [
            Path(curves, Style("rule", "", self.ink, pen) if pen else Style("formula", self.ink))
            for pen, curves in made.shapes.items()
        ]
        corner, size = made.corner * _FORMULA_SIZE, made.size * _FORMULA_SIZE
        group = Group(paths, origin=complex(_GAP - corner.real, BASELINE), factor=_FORMULA_SIZE)
        top = BASELINE + corner.imag
        return _Run(group, size.real + 2 * _GAP, top - _GAP, top + size.imag + _GAP)

    def _picture(self, name: str) -> _Run | None:
        if (data := self.pictures.get(name)) is None:
            return None
        size = complex(*Image.open(io.BytesIO(data)).size)
        size *= _PICTURE_SIZE * math.sqrt(2) / abs(size)
        half = size.imag / 2 + _GAP
        return _Run(
            Bitmap(data, complex(_GAP, _GAP - half), size), size.real + 2 * _GAP, -half, half
        )

    def _placed(self, runs: _Runs, y: float, leftwards: bool) -> Iterator[Item]:
        """Neighbouring words are one text, which its back end shapes and puts in order."""
        way, style = -1 if leftwards else 1, Style("text", self.ink)
        x = -way * _extent(runs)[0] / 2
        for is_text, group in groupby(runs, lambda run: isinstance(run.content, str)):
            for part in [list(group)] if is_text else ([run] for run in group):
                width, content = sum(run.width for run in part), part[0].content
                middle, x = complex(x + way * width / 2, y), x + way * width
                if not isinstance(content, str):
                    yield Group([content], origin=middle - width / 2)
                elif text := (spaced := "".join(str(run.content) for run in part)).strip():
                    middle += (
                        way * _width(" ") * (spaced.startswith(" ") - spaced.endswith(" ")) / 2
                    )
                    # A mark gives it the direction of the whole, where its own letters would not.
                    mark = "\u200e\u200f"[leftwards] * (reads_leftwards(text) != leftwards)
                    yield Text(mark + text, middle, 1, style, is_outline=self.is_outline)


def reads_leftwards(text: str) -> bool:
    """Its first letter decides, as in Unicode."""
    ways = map(unicodedata.bidirectional, text)
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def _lines(
    words: Sequence[_Runs], room: TextBand, size: float, on_foot: bool
) -> list[_Runs] | None:
    """Filled from the base inwards, so that the longest line lies where there is most room."""

    def fits(runs: _Runs) -> bool:
        """Each run for itself, since a tall one in the middle needs no room at the ends."""
        width, top, bottom = _extent(runs)
        x = -width / 2
        for run in runs:
            depth = (used + (bottom - run.top if on_foot else run.bottom - top)) * size
            reach, x = max(-x, min(x + run.width, width / 2)) * size, x + run.width
            if depth > room.depth or reach > room.length / 2 - room.taper * depth:
                return False
        return True

    lines: list[_Runs] = []
    used = 0.0
    for word in reversed(words) if on_foot else words:
        if lines and fits(longer := word + lines[-1] if on_foot else lines[-1] + word):
            lines[-1] = longer
            continue
        if lines:
            _, top, bottom = _extent(lines[-1])
            used += bottom - top
        if not fits(word):
            return None
        lines.append(word)
    return lines[::-1] if on_foot else lines


def _extent(runs: _Runs) -> tuple[float, float, float]:
    """The width, top and bottom of a line. A space at its end takes no room."""
    last = runs[-1].content if runs else ""
    seen = runs[:-1] if isinstance(last, str) and last.isspace() else runs
    tops, bottoms = [run.top for run in runs], [run.bottom for run in runs]
    return sum(run.width for run in seen), min(tops, default=0), max(bottoms, default=0)


@cache
def _font() -> Any:
    from matplotlib.ft2font import FT2Font

    font = FT2Font(str(usual_font(False)))
    font.set_size(100, 72)
    return font


@lru_cache(maxsize=2**14)
def _width(text: str) -> float:
    """As shaped in the usual font, which is a wide one. A letter that it lacks counts as an em."""
    from matplotlib.ft2font import LoadFlags

    with _lock:
        font, widths = _font(), []
        spacing = (x for x in text if unicodedata.category(x) not in ("Mn", "Cf"))
        known = "".join(x if font.get_char_index(ord(x)) else "—" for x in spacing)
        for probe in (f"|{known}|", "||"):  # the bars make its ink as wide as its advance
            font.set_text(probe, flags=LoadFlags.NO_HINTING)
            widths.append(float(font.get_width_height()[0]) / 64 / 100)
    return widths[0] - widths[1]
