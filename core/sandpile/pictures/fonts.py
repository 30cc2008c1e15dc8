"""The fonts of this system that have the letters of a text."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout, truetype

from core.drawing import font_files

Fonts = dict[str, FreeTypeFont]
"""The font of each letter."""

_USUAL = ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf")
_TRIAL_SIZE = 24  # pixels
_NO_LETTER = "\U0010ffff"  # which a font draws as it does any letter that it lacks


def fonts_for(text: str, size: int) -> Fonts:
    """A bold font if possible, for each letter that any font has. As few fonts as will do."""
    wanted, offers = set(text), {}
    for file in _font_files():
        with suppress(OSError):  # missing, damaged, or made of pictures of one size
            offers[file] = _letters_in(file, wanted)
            if offers[file] == wanted:
                break
    fonts: Fonts = {}
    while offers := {file: new for file, has in offers.items() if (new := has - fonts.keys())}:
        best = max(offers, key=lambda file: len(offers[file]))
        fonts |= dict.fromkeys(offers[best], truetype(best, size))
    return fonts


def line_width(line: str, fonts: Fonts) -> float:
    return sum(font.getlength(run) for font, run in _runs(line, fonts))


def draw_line(mask: Image.Image, line: str, fonts: Fonts, baseline: float) -> None:
    """In white, midway between the left and the right."""
    x = (mask.width - line_width(line, fonts)) // 2
    for font, run in _runs(line, fonts):
        ImageDraw.Draw(mask).text((x, baseline), run, 255, font, "ls")
        x += font.getlength(run)


def _runs(line: str, fonts: Fonts) -> Iterator[tuple[FreeTypeFont, str]]:
    return ((font, "".join(run)) for font, run in groupby(line, fonts.__getitem__))


def _font_files() -> Iterator[str]:
    """The best first. Listing them is slow, and the usual ones mostly do."""
    yield from _USUAL
    yield from font_files(is_bold=True)


def _letters_in(file: str, letters: set[str]) -> set[str]:
    font = truetype(file, _TRIAL_SIZE, layout_engine=Layout.BASIC)

    def look(letter: str) -> tuple[bytes, float]:
        return bytes(font.getmask(letter)), font.getlength(letter)

    def has(letter: str) -> bool:
        shape, may_be_blank = look(letter), unicodedata.category(letter)[0] in "CMZ"
        return shape != lacking and (any(shape[0]) or may_be_blank)

    lacking = look(_NO_LETTER)
    return set(filter(has, letters))
