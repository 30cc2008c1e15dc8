"""Text as outlines, in DejaVu Sans, or else in the fonts of this system that have its letters.

Matplotlib, which finds the fonts and shapes the text, is slow to load and is loaded on first use.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path as File
from typing import Any, NamedTuple

import numpy as np

from core.drawing.geometry import cubic, turning
from core.drawing.items import BASELINE, Curve, Group, Path, Style, Text

_EM = 100  # the size at which outlines are taken
_BOX = "□"
_STAND_INS = ("lastresort", "adobeblank")  # these have a box, or nothing, for every letter


class Lettered(NamedTuple):
    """A text of size 1 about its centre. Its baseline starts at `start`."""

    curves: list[Curve]
    start: complex
    is_usual: bool  # the usual font has every letter


def usual_font(is_bold: bool) -> File:
    from matplotlib import get_data_path

    return File(get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * is_bold}.ttf")


def outlined(text: Text) -> Group:
    path = Path(lettered(text.text, text.is_bold).curves, Style("outlines", text.style.fill))
    return Group([path], origin=text.centre, factor=text.size * turning(text.angle))


def lacking_letters(letters: Iterable[str]) -> list[str]:
    return [
        each for each in letters if not each.isascii() and _is_seen(each) and not _font_with(each)
    ]


@lru_cache(maxsize=4096)
def lettered(text: str, is_bold: bool) -> Lettered:
    from matplotlib import font_manager
    from matplotlib.textpath import text_to_path

    files = [str(usual_font(is_bold))]
    usual = font_manager.get_font(files)
    rare = {letter: _font_with(letter) for letter in text if not usual.get_char_index(ord(letter))}
    text = "".join(each if rare.get(each, True) else _BOX * _is_seen(each) for each in text)
    font = font_manager.get_font(files + list(dict.fromkeys(filter(None, rare.values()))))
    font.set_size(_EM, 72)
    placed, glyphs, _ = text_to_path.get_glyphs_with_font(font, text)
    curves = [
        (curve + complex(x, y)).conj() / _EM
        for name, x, y, _ in placed
        for curve in _cubic(*glyphs[name])
    ]
    xs = np.concatenate(curves or [[0]]).real
    start = complex(-(xs.min() + xs.max()) / 2, BASELINE)
    return Lettered([(curve + start).tolist() for curve in curves], start, not rare)


def _cubic(points: np.ndarray, steps: np.ndarray) -> list[np.ndarray]:
    """The contours of a glyph, whose segments may be of any degree."""
    from matplotlib.path import Path as Glyph

    curves: list[Curve] = []
    segments: Any = Glyph(points, steps).iter_bezier() if len(points) else ()
    for segment, step in segments:
        first, *others = (segment.control_points @ [1, 1j]).tolist()
        if step == Glyph.MOVETO:
            curves.append([first])
        else:
            curves[-1] += cubic(first, others)
    return [np.array(curve) for curve in curves if len(curve) > 1]


def _is_seen(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Zs")


@lru_cache(maxsize=4096)
def _font_with(letter: str) -> str | None:
    return next((file for file in font_files(False) if _has(file, letter)), None)


def font_files(is_bold: bool) -> Iterator[str]:
    """Those of this system that are upright and of that weight come first."""
    from matplotlib import font_manager

    def rank(file: str) -> tuple[bool, bool, str]:
        name = File(file).name.lower()
        return ("bold" in name) != is_bold, "italic" in name or "oblique" in name, name

    yield str(usual_font(is_bold))
    for file in sorted(font_manager.findSystemFonts(), key=rank):
        if not File(file).name.lower().startswith(_STAND_INS):
            yield file


def _has(file: str, letter: str) -> bool:
    from matplotlib import font_manager

    try:
        return bool(font_manager.get_font(file).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # damaged, or made of pictures of one size
        return False
