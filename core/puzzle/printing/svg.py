"""The solved board as SVG at its real size, for a laser cutter or a drawing program."""

import base64
import html
from collections.abc import Iterator

from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress
from core.puzzle.formats.document import Document
from core.puzzle.model.outlines import Curve
from core.puzzle.model.picture import Picture
from core.puzzle.printing.board import Answer, board_drawing
from core.puzzle.printing.drawing import Drawing, Label, Patch, printable

_LONGEST_TITLE = 200


def write_svg(
    document: Document,
    answer: Answer,
    path: FilePath,
    *,
    piece_mm: float,
    picture: bool,
    ids: bool,
    progress: Progress = no_progress,
) -> None:
    """The picture, the cuts and the IDs are a group each, so that each can go to its own tool."""
    cell = document.cell.scaled(piece_mm)
    drawing = board_drawing(answer, cell, picture=picture, ids=ids, progress=progress)
    with atomic_write(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in _lines(drawing, document))


def _lines(drawing: Drawing, document: Document) -> Iterator[str]:
    width, height = _number(drawing.size.real), _number(drawing.size.imag)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">'
    )
    yield f"<title>{html.escape(printable(document.name, _LONGEST_TITLE))}</title>"
    if document.picture is not None:
        yield '<g id="picture">'
        yield from (_image(document.picture, patch) for patch in drawing.patches)
        yield "</g>"
    yield f'<g id="cuts" fill="none" stroke="#000" stroke-width="{drawing.line_mm:.5f}">'
    yield from map(_path, drawing.cuts)
    yield '</g>\n<g id="ids" font-family="sans-serif" text-anchor="middle">'
    yield from map(_text, drawing.labels)
    yield "</g>\n</svg>"


def _image(picture: Picture, patch: Patch) -> str:
    return (
        f'<image x="{_number(patch.origin.real)}" y="{_number(patch.origin.imag)}" '
        f'width="{_number(patch.size.real)}" height="{_number(patch.size.imag)}" '
        f'preserveAspectRatio="none" xlink:href="data:{picture.media_type};base64,'
        f'{base64.b64encode(picture.data).decode()}"/>'
    )


def _path(curve: Curve) -> str:
    start, *rest = (f"{point.real:.3f},{point.imag:.3f}" for point in curve)
    is_straight = len(rest) == 3
    return f'<path d="M{start} {"L" + rest[-1] if is_straight else "C" + " ".join(rest)}"/>'


def _text(label: Label) -> str:
    # Many programs round font sizes to whole units, so the text is set large and scaled down.
    place = f"{_number(label.centre.real)} {_number(label.centre.imag)}"
    transform = f"translate({place}) rotate({90 * label.turns}) scale({label.size / 100:.6f})"
    half = round(50 * label.width / label.size) + 15
    plate = f'<rect x="{-half}" y="-55" width="{2 * half}" height="110" fill="#fff" opacity=".8"/>'
    text = f'<text y="35" font-size="100">{html.escape(label.text)}</text>'
    return f'<g transform="{transform}">{plate if label.plate else ""}{text}</g>'


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").removesuffix(".")
