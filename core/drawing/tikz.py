"""A sheet as a TikZ picture that is short enough to edit, with its styles at the top."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

import numpy as np

from core.base.errors import SandsawError
from core.drawing.fonts import outlined
from core.drawing.geometry import CLOSE, CURVE, LINE, MOVE, Trace, angle_of, traced
from core.drawing.items import Bitmap, Path, Polygons, Sheet, Stamps, Style, Text
from core.drawing.paper import MM_PER_INCH
from core.drawing.walking import Place, flattened

MOST_SHAPES = 5000
"""These take about half of TeX's memory."""

_OPENING = r"""% Drawn by Sandsaw. Compile this file as it is, or \input it after \usepackage{tikz}.
\ifdefined\tikzpicture\def\sandsawend{}\else
  \documentclass{article}\usepackage{tikz}\def\sandsawend{\end{document}}
  \usepackage[papersize={SIZE}, margin=0pt]{geometry}\topskip=0pt\pagestyle{empty}
  \begin{document}\noindent
\fi"""
_WRAPPER = textwrap.TextWrapper(100, "", "  ", break_long_words=False, break_on_hyphens=False)
_TEN_POINTS = 10 * MM_PER_INCH / 72.27  # in millimetres
_WORDS = {"\\": "textbackslash", "^": "textasciicircum", "~": "textasciitilde", "|": "textbar"}
_WORDS |= {"<": "textless", ">": "textgreater", "…": "dots"}
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
)
_GREEK += "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega times to"
_SIGNS = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ×→", _GREEK.split(), strict=True))
TEX_ESCAPES = str.maketrans(
    {letter: f"\\{word}{{}}" for letter, word in _WORDS.items()}
    | {letter: f"\\{letter}" for letter in "#$%&_{}"}
    | {letter: f"{{{letter}}}" for letter in "-`'"}  # which could join their neighbours
    | {'"': r"\texttt{\char34}", "−": "$-$"}
    | {letter: f"$\\{word}$" for letter, word in _SIGNS.items()}
)
# What every LaTeX can set, once accents are taken apart. Other text is drawn as outlines.
_PLAIN = re.compile(
    f"(?:[ -~−…ß{''.join(_SIGNS)}]|(?<=[aeiouyAEIOUY])[\u0300\u0301\u0308]|(?<=[aeiou])\u0302)*"
)


def tikz_text(sheet: Sheet) -> str:
    picture = _Picture(sheet.millimetres)
    body = list(picture.commands(sheet))
    options = [
        f"x={sheet.millimetres:.4g}mm, y=-{sheet.millimetres:.4g}mm, line join=round, line cap=rect"
    ]
    options += [r"font=\sffamily\fontsize{10}{12}\selectfont, inner sep=0"]
    options += [f"{name}/.style={{{', '.join(each)}}}" for name, each in picture.styles.items()]
    colours, page = picture.colours.items(), sheet.size * sheet.millimetres
    lines = [
        _OPENING.replace("SIZE", f"{page.real + 0.01:.2f}mm, {page.imag + 0.01:.2f}mm"),
        *(f"\\definecolor{{{name}}}{{HTML}}{{{colour[1:].upper()}}}%" for colour, name in colours),
        "\\begin{tikzpicture}[\n  " + ",\n  ".join(options) + "]",
        *map(_WRAPPER.fill, body),
        r"\end{tikzpicture}\sandsawend",
    ]
    return "\n".join(lines) + "\n"


class _Picture:
    """A style holds the options of its first use, and a later use adds those that differ."""

    def __init__(self, millimetres: float) -> None:
        self.styles: dict[str, list[str]] = {}
        self.colours: dict[str, str] = {}
        self._millimetres, self._shapes = millimetres, 0

    def commands(self, sheet: Sheet) -> Iterator[str]:
        ground = ", ".join(["use as bounding box", *self._paint("fill", sheet.background)])
        yield f"\\path[{ground}] (0,0) rectangle {_point(sheet.size)};"
        for item, place in flattened(sheet.items, Place(), in_pixels=False):
            if isinstance(item, Bitmap):
                raise SandsawError("TikZ cannot hold a bitmap. Write a PDF.")
            yield from self._text(item, place) if isinstance(item, Text) else self._of(item, place)

    def _of(self, item: Path | Polygons | Stamps, place: Place) -> Iterator[str]:
        style, zoom = item.style, abs(place.factor)
        options = self._paint("draw", style.stroke) + self._paint("fill", style.fill)
        options += [f"line width={style.width * zoom * self._millimetres:.3f}mm"] * bool(
            style.stroke
        )
        if not isinstance(item, Stamps):
            for points, steps in traced(item):
                self._count(int(np.sum(steps == MOVE)))
                path = _path((place.of(points), steps))
                yield f"\\path[{self._styled(style, options)}] {path};"
        elif len(item.places):
            self._count(len(item.places))
            if isinstance(item.outline, list):
                ((points, steps),) = traced(Path([item.outline], style))
                shape = _path((place.factor * points, steps))
            else:
                shape = f"(0,0) circle[radius={item.outline * zoom:.3g}]"
            places = ", ".join(map(_point, place.of(item.places).tolist()))
            look = self._styled(style, options)
            outline = self._styled(Style(f"{style.name} shape"), [f"insert path={{{shape}}}"])
            yield f"\\foreach \\p in {{{places}}} \\path[{look}, shift=\\p] [{outline}];"

    def _text(self, text: Text, place: Place) -> Iterator[str]:
        if text.is_outline or not _PLAIN.fullmatch(unicodedata.normalize("NFD", text.text)):
            for item, inner in flattened([outlined(text)], place, in_pixels=False):
                assert isinstance(item, Path)
                yield from self._of(item, inner)
            return
        self._count(1)
        scale = text.size * abs(place.factor) * self._millimetres / _TEN_POINTS
        options = [*self._paint("text", text.style.fill), f"scale={scale:.3g}"]
        look = self._styled(text.style, options + [r"node font=\bfseries"] * text.is_bold)
        turn = f", rotate={-angle:.4g}" if (angle := text.angle + angle_of(place.factor)) else ""
        words = unicodedata.normalize("NFC", text.text).translate(TEX_ESCAPES)
        centre = _point(place.origin + place.factor * text.centre)
        yield f"\\node[{look}{turn}] at {centre} {{{words}}};"

    def _styled(self, style: Style, options: list[str]) -> str:
        """Options add up in TikZ, so what differs in more than colour gets a style of its own."""
        name, number = style.name, 1
        while _uncoloured(self.styles.setdefault(name, options)) != _uncoloured(options):
            name = f"{style.name} {(number := number + 1)}"
        return ", ".join([name, *(each for each in options if each not in self.styles[name])])

    def _paint(self, part: str, colour: str) -> list[str]:
        if not colour:
            return []
        name = self.colours.setdefault(colour[:7], f"sandsaw{len(self.colours)}")
        opacity = [f"{part} opacity={int(colour[7:], 16) / 255:.2f}"] if colour[7:] else []
        return [f"{part}={name}", *opacity]

    def _count(self, shapes: int) -> None:
        self._shapes += shapes
        check_for_tex(self._shapes)


def check_for_tex(shapes: int) -> None:
    if shapes > MOST_SHAPES:
        raise SandsawError(
            f"This is too large for TeX, which holds about {MOST_SHAPES:,} shapes. "
            "Save it as PDF, which LaTeX can include."
        )


def _uncoloured(options: list[str]) -> list[str]:
    return [re.sub(r"=sandsaw\d+", "", each) for each in options]


def _path(trace: Trace) -> str:
    words, points = [], map(_point, trace[0].tolist())
    for step in (steps := iter(trace[1].tolist())):
        point = next(points)
        if step == CURVE:
            words.append(f".. controls {point} and {next(points)} .. {next(points)}")
            next(steps), next(steps)
        else:
            words.append({MOVE: point, LINE: f"-- {point}", CLOSE: "-- cycle"}[step])
    return " ".join(words)


def _point(point: complex) -> str:
    return f"({round(point.real, 3) + 0:g},{round(point.imag, 3) + 0:g})"
