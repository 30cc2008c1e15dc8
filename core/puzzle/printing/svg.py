"""The solved board as SVG at its real size, for a laser cutter or a drawing program."""

import base64
import html
import io
import math
from collections.abc import Iterator

from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.outlines import Curve
from core.puzzle.model.picture import Picture
from core.puzzle.printing.board import Cutout
from core.puzzle.printing.drawing import HAIRLINE_MM, LASER_COLOUR, Fill, PageDrawing, PicturePatch
from core.text.lines import visible

# libxml2, and so librsvg, refuses an attribute over 10 MB. It also refuses that much in a run of
# attributes, unless text between them lets it drop what it has read.
_MOST_IMAGE_BYTES = 6_000_000
_BREATHER = " " * 8192
_OVERLAP = 32  # rows, or a viewer shows a line between two strips
_JPEG_QUALITY = 95


def write_svg(board: Cutout, path: FilePath, *, progress: Progress = no_progress) -> None:
    """The picture, the IDs and the cuts are a group each, so that each can go to its own tool."""
    lines = _lines(board.page(0, progress), board.document)
    with atomic_write(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)


def _lines(drawing: PageDrawing, document: Document) -> Iterator[str]:
    width, height = _number(drawing.size.real), _number(drawing.size.imag)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">'
    )
    yield f"<title>{html.escape(visible(document.title or document.name))}</title>"
    yield '<g id="picture">'
    for patch in drawing.patches:
        assert document.picture is not None
        yield from _images(document.picture, patch)
    yield from map(_fill, drawing.fills)
    yield '</g>\n<g id="ids" font-family="sans-serif" text-anchor="middle">'
    yield from map(_text, drawing.labels)
    yield f'</g>\n<g id="cuts" fill="none" stroke="{LASER_COLOUR}" stroke-width="{HAIRLINE_MM}">'
    yield from (f'<path d="{_path(curve)}"/>' for curve in drawing.cuts)
    yield "</g>\n</svg>"


def _images(picture: Picture, patch: PicturePatch) -> Iterator[str]:
    """Cropped to the board, since cutters ignore a clip; and a large picture in strips."""
    (columns, rows), scale = picture.pixels, patch.size.real / picture.pixels[0]
    corner = complex(min(p.real for p in patch.clip), min(p.imag for p in patch.clip))
    left, top = (
        round(side / scale) for side in ((corner - patch.origin).real, (corner - patch.origin).imag)
    )
    left, top = min(left, (columns - 1) // 2), min(top, (rows - 1) // 2)
    board = patch.size - 2 * (corner - patch.origin)
    if (left, top) == (0, 0) and len(picture.data) <= _MOST_IMAGE_BYTES:
        yield _image(picture.data, picture.media_type, corner, board)
        return
    from PIL import Image

    height = rows - 2 * top
    step = max(_MOST_IMAGE_BYTES // (3 * columns), 1)  # so that even noise fits
    with Image.open(io.BytesIO(picture.data)) as whole:
        for start in range(0, height, step):
            stop = min(start + step + _OVERLAP, height)
            strip = whole.crop((left, top + start, columns - left, top + stop)).convert("RGB")
            strip.save(data := io.BytesIO(), whole.format, quality=_JPEG_QUALITY)
            place = corner + 1j * board.imag * start / height
            size = complex(board.real, board.imag * (stop - start) / height)
            yield _image(data.getvalue(), picture.media_type, place, size)
            yield _BREATHER


def _image(data: bytes, media_type: str, corner: complex, size: complex) -> str:
    return (
        f'<image x="{_number(corner.real)}" y="{_number(corner.imag)}" '
        f'width="{_number(size.real)}" height="{_number(size.imag)}" '
        f'preserveAspectRatio="none" xlink:href="data:{media_type};base64,'
        f'{base64.b64encode(data).decode()}"/>'
    )


def _fill(fill: Fill) -> str:
    return f'<path d="{_path(fill.outline)}" fill="#{bytes(fill.colour).hex()}"/>'


def _path(curve: Curve) -> str:
    points = [f"{point.real:.3f},{point.imag:.3f}" for point in curve]
    steps = [f"M{points[0]}"]
    for at in range(0, len(points) - 1, 3):
        start, *handles, end = points[at : at + 4]
        is_straight = set(handles) <= {start, end}
        steps.append(f"L{end}" if is_straight else f"C{' '.join(handles)} {end}")
    return " ".join(steps) + " Z" * (points[0] == points[-1])


def _text(label: Label) -> str:
    # Many programs round font sizes to whole units, so the text is set large and scaled down.
    place = f"{_number(label.centre.real)} {_number(label.centre.imag)}"
    scale = math.ceil(label.size * 1e4) / 1e6
    transform = f"translate({place}) rotate({90 * label.turns}) scale({scale:.6f})"
    half = round(50 * label.width / label.size) + 15
    plate = f'<rect x="{-half}" y="-55" width="{2 * half}" height="110" fill="#fff" opacity=".8"/>'
    ink = ' fill="#fff"' * label.light
    text = f'<text y="35" font-size="100"{ink}>{html.escape(label.text)}</text>'
    return f'<g transform="{transform}">{plate if label.plate else ""}{text}</g>'


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").removesuffix(".")
