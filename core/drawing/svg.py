"""A sheet as SVG, in which groups keep their names and each style is a class."""

import base64
import hashlib
import html
import io
import math
from collections.abc import Iterable, Iterator

import numpy as np

from core.base.progress import Progress
from core.drawing.bitmaps import opened, shown_pixels
from core.drawing.fonts import outlined
from core.drawing.geometry import CLOSE, CURVE, LINE, MOVE, Trace, angle_of, traced, turning
from core.drawing.items import (
    BASELINE,
    HEXAGON_HEIGHT,
    Bitmap,
    Cells,
    Group,
    Item,
    Path,
    Sheet,
    Style,
    Text,
)
from core.drawing.walking import runs_of
from core.text.lines import visible

# libxml2, and so librsvg, refuses an attribute over 10 MB. It also refuses that much in a run of
# attributes, unless text between them lets it drop what it has read.
_MOST_IMAGE_BYTES = 6_000_000
_BREATHER = " " * 8192
_OVERLAP = 32  # rows, or a viewer shows a line between two strips
_JPEG_QUALITY = 95
_POINT = "%.10g,%.10g"
_STEPS = {MOVE: f"M{_POINT}", LINE: f"L{_POINT}", CURVE: f"C{_POINT} {_POINT} {_POINT}", CLOSE: "Z"}


def svg_lines(sheet: Sheet, progress: Progress) -> Iterator[str]:
    unit, outer = "" if sheet.is_in_pixels else "mm", sheet.size * sheet.scale
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{outer.real:.9g}{unit}" height="{outer.imag:.9g}{unit}" '
        f'viewBox="0 0 {sheet.size.real:.9g} {sheet.size.imag:.9g}" stroke-linejoin="round" '
        'stroke-linecap="square" '
        'font-family="DejaVu Sans, Arial, sans-serif" text-anchor="middle">'
    )
    if sheet.title:
        yield f"<title>{html.escape(visible(sheet.title))}</title>"
    if sheet.background:
        yield f"<rect {_box(0j, sheet.size)}{_paint('fill', sheet.background)}/>"
    yield from _items(sheet.items, None, progress)
    yield "</svg>"


def _items(items: Iterable[Item], inherited: Style | None, progress: Progress) -> Iterator[str]:
    for item in items:
        if isinstance(item, Text) and item.is_outline:
            item = outlined(item)
        if isinstance(item, Group):
            name = f' id="{html.escape(item.name)}"' * bool(item.name)
            look = _look(item.style) if item.style else ""
            yield f"<g{name}{_transform(item.origin, item.factor)}{look}>"
            yield from _items(item.items, item.style or inherited, progress)
            yield "</g>"
        elif isinstance(item, Text):
            yield _text(item)
        elif isinstance(item, Bitmap):
            yield from _bitmap(item)
        elif isinstance(item, Cells):
            yield from _cells(item, progress)
        else:
            look = "" if item.style == inherited else _look(item.style)
            yield from (f'<path{look} d="{_path(trace)}"/>' for trace in traced(item))


def _bitmap(bitmap: Bitmap) -> Iterator[str]:
    clip = ""
    if bitmap.clip:
        (path,) = map(_path, traced(Path([bitmap.clip], Style(""))))
        name = f"clip-{hashlib.sha256(path.encode()).hexdigest()[:16]}"
        yield f'<clipPath id="{name}"><path d="{path}"/></clipPath>'
        clip = f' clip-path="url(#{name})"'
    yield f"<g{clip}><g{_transform(bitmap.origin, turning(bitmap.angle))}>"
    yield from _strips(bitmap)
    yield "</g></g>"


def _strips(bitmap: Bitmap) -> Iterator[str]:
    """Cropped, since cutters ignore a clip; and a large picture in strips."""
    whole = opened(bitmap)
    left, top, right, bottom = box = shown_pixels(bitmap, whole.size)
    across, down, kind = bitmap.size.real / whole.width, bitmap.size.imag / whole.height, "PNG"
    if isinstance(bitmap.image, bytes):
        kind = whole.format or kind
        if box == (0, 0, *whole.size) and len(bitmap.image) <= _MOST_IMAGE_BYTES:
            yield _image(bitmap.image, kind, 0j, bitmap.size)
            return
    step = max(_MOST_IMAGE_BYTES // (3 * whole.width), 1)  # so that even noise fits
    for start in range(top, bottom, step):
        strip = whole.crop((left, start, right, min(start + step + _OVERLAP, bottom)))
        strip.save(data := io.BytesIO(), kind, quality=_JPEG_QUALITY)
        size = complex(strip.width * across, strip.height * down)
        yield _image(data.getvalue(), kind, complex(left * across, start * down), size)
        yield _BREATHER


def _image(data: bytes, kind: str, corner: complex, size: complex) -> str:
    link = f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"
    return f'<image {_box(corner, size)} preserveAspectRatio="none" xlink:href="{link}"/>'


def _cells(cells: Cells, progress: Progress) -> Iterator[str]:
    """A run of squares is a line, one cell thick, and one of hexagons zigzags there and back."""
    ground = ""
    if cells.hexagonal:
        # Paths count in half widths and in tips of a hexagon, which keeps their numbers whole.
        # The thin outline covers the hairlines that smoothing leaves between fills.
        yield f'<g transform="scale(.5 {HEXAGON_HEIGHT / 4:.9g})" stroke-width=".06">'
    else:
        if all(cells.colours):  # the commonest colour is painted once
            sample = cells.shades(slice(None, None, max(cells.height // 64, 1)))
            ground = cells.colours[int(np.bincount(sample.ravel()).argmax())]
            yield f'<rect {_box(0j, cells.size)} fill="{ground}"/>'
        crisp = 'stroke-linecap="butt" shape-rendering="crispEdges"'
        yield f'<g transform="translate(0 .5)" fill="none" {crisp}>'
    for colour, xs, ys, lengths in runs_of(cells, progress):
        if cells.hexagonal:
            moves = (np.diff(each, prepend=0).tolist() for each in (2 * xs + ys % 2, 3 * ys + 1))
            path = "".join(
                f"m{x} {y}{' 1-1 1 1' * length} 0 2{'-1 1-1-1' * length}z"
                for x, y, length in zip(*moves, lengths.tolist(), strict=True)
            )
            yield f'<path stroke="{colour}" fill="{colour}" d="{path}"/>'
        elif colour != ground:
            runs = np.c_[xs - np.r_[0, (xs + lengths)[:-1]], np.diff(ys, prepend=0), lengths]
            path = "m%d %dh%d" * len(runs) % tuple(runs.ravel().tolist())
            yield f'<path stroke="{colour}" d="{path}"/>'
    yield "</g>"


def _path(trace: Trace) -> str:
    points, steps = trace
    numbers = points[steps != CLOSE].round(3).view(np.float64) + 0  # which makes -0 into 0
    firsts = steps[(steps != CURVE) | ((steps == CURVE).cumsum() % 3 == 1)]
    return "".join(map(_STEPS.__getitem__, firsts.tolist())) % tuple(numbers.tolist())


def _text(text: Text) -> str:
    # Many programs round font sizes to whole units, so the text is set large and scaled down.
    factor = math.ceil(text.size * 1e4) / 1e6 * turning(text.angle)
    look = _look(text.style._replace(stroke="")) + ' font-weight="bold"' * text.is_bold
    place = f'{_transform(text.centre, factor)} y="{100 * BASELINE:g}" font-size="100"'
    return f"<text{look}{place}>{html.escape(text.text)}</text>"


def _look(style: Style) -> str:
    look = f' class="{style.name.replace(" ", "-")}"{_paint("fill", style.fill)}'
    if style.stroke:
        return f'{look}{_paint("stroke", style.stroke)} stroke-width="{style.width:.4g}"'
    return look + ' stroke="none"'


def _paint(part: str, colour: str) -> str:
    opacity = f' {part}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f' {part}="{colour[:7] or "none"}"{opacity}'


def _transform(origin: complex, factor: complex) -> str:
    parts = [f"translate({origin.real:.7g} {origin.imag:.7g})"] * bool(origin)
    parts += [f"rotate({angle_of(factor):.7g})"] * bool(angle_of(factor))
    parts += [f"scale({abs(factor):.7g})"] * (abs(factor) != 1)
    return f' transform="{" ".join(parts)}"' * bool(parts)


def _box(corner: complex, size: complex) -> str:
    place = f'x="{corner.real:.7g}" y="{corner.imag:.7g}"'
    return f'{place} width="{size.real:.7g}" height="{size.imag:.7g}"'
