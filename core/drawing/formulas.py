"""LaTeX formulas as outlines. ziamath sets them, so no TeX is needed and nothing is run."""

import re
import threading
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from itertools import chain, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from core.base.errors import SandsawError
from core.drawing.geometry import cubic, line, rectangle
from core.drawing.items import Curve

_EM = 100  # the size at which outlines are taken
_LONGEST, _WIDEST, _TALLEST = 300, 24, 8  # characters; then ems
_MOST_WORK = 2500
_MACRO = re.compile(r"\\(def|(re)?new(command|environment))(?![a-zA-Z])")
_LARGE_LENGTH = re.compile(
    r"(?<![.\d])(\d{3}|\d\d[.\d]* *(in|em|cm))|\de[-+]?\d|inf|nan", re.IGNORECASE
)
_NO_ROW = re.compile(r"m(ath|frac|root|su[bp]|subsup|under|over|underover|table|tr)$")
_lock = threading.Lock()  # ziamath's font is one open file


class Formula(NamedTuple):
    """Of size 1, with its baseline at 0. `shapes` go by the width of their line; 0 fills."""

    shapes: dict[float, list[Curve]]
    corner: complex
    size: complex


@lru_cache(maxsize=4096)
def formula(source: str) -> Formula | str:
    """Or else a sentence that says why it cannot be set."""
    with _lock:
        _load()  # here, so that a broken install is not taken for a fault of the formula
    try:
        with _lock:
            svg = _svg(source)
        shapes = defaultdict[float, list[Curve]](list)
        for curves, stroke in _shapes(svg):
            shapes[stroke] += curves
        points = np.concatenate([*chain(*shapes.values())])
    except SandsawError as error:
        return str(error)
    except Exception:  # neither ziamath nor its parser has one type of error
        return "A part of it is missing or out of place."
    corner = complex(points.real.min(), points.imag.min())
    size = complex(points.real.max(), points.imag.max()) - corner
    if not (size.real <= _WIDEST and size.imag <= _TALLEST):
        return "It is too large for a card. Split it into several."
    return Formula(shapes, corner, size)


@cache
def _load() -> None:
    """ziamath finds its font in a way that Python 3.11 and 3.12 warn of."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        import_module("ziamath")


def _svg(source: str) -> ElementTree.Element:
    import ziamath
    from ziamath.tex import tex2mml

    if len(source) > _LONGEST or _MACRO.search(source):
        raise SandsawError(f"A formula has up to {_LONGEST} characters, and defines no commands.")
    if (bare := re.sub(r"\\.", "x", source)).count("{") != bare.count("}"):
        raise SandsawError("Its braces do not match.")
    if re.search(r"[\^_]\s*}", bare):  # the parser would raise the brace itself
        raise SandsawError("A power or an index is missing.")
    # To TeX a per cent sign starts a comment, which no teacher means.
    tree = ElementTree.fromstring(tex2mml(re.sub(r"(?<!\\)%", r"\\%", source)))
    lengths = (value for node in tree.iter() for key, value in node.items() if "color" not in key)
    if _work(tree) > _MOST_WORK or any(_LARGE_LENGTH.search(x) for x in lengths if x != "infix"):
        raise SandsawError("It is nested too deeply, or has too large a length.")
    if unknown := re.search(r"\\[a-zA-Z]+", text := " ".join(tree.itertext())):
        raise SandsawError(f"There is no command {unknown[0]}.")
    ziamath.config.svg2 = False  # which gives plain paths
    made = ziamath.Math(tree, _EM)
    for letter in (each for each in text if each.isalnum() and not made.font.glyphindex(each)):
        raise SandsawError(f"Formulas have no {letter}. Put it outside the formula.")
    svg: ElementTree.Element = made.svgxml()
    return svg


def _work(node: ElementTree.Element) -> int:
    """ziamath sets each row twice, so its time doubles with every level."""
    is_row = not _NO_ROW.search(node.tag) and (len(node) > 1 or not node.tag.endswith("msqrt"))
    return 1 + (1 + is_row) * sum(map(_work, node))


def _shapes(svg: ElementTree.Element) -> Iterator[tuple[list[Curve], float]]:
    for shape in svg.iter():
        stroke = float(shape.get("stroke-width", 0)) / _EM
        if shape.tag == "rect":
            x, y, *size = (float(shape.get(key, 0)) / _EM for key in ("x", "y", "width", "height"))
            yield [rectangle(complex(x, y), complex(*size))], stroke
        elif shape.tag == "path":
            yield [_contour(each) for each in shape.get("d", "").split("M")[1:]], stroke


def _contour(steps: str) -> Curve:
    (first,), *segments = (
        (np.array(numbers.replace(",", " ").split(), float).view(complex) / _EM).tolist()
        for numbers in re.split("[LQC]", steps.strip("Z "))
    )
    curve = [first]
    for before, points in pairwise([[first], *segments]):
        curve += cubic(before[-1], points)
    return curve + line(curve[-1], first - curve[-1])[1:]
