"""Saving a sheet in the vector format that a file's extension names."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress
from core.base.words import listed
from core.drawing.fonts import lacking_letters
from core.drawing.items import Group, Item, Sheet, Text
from core.drawing.rendering import write_pdf
from core.drawing.svg import svg_lines
from core.drawing.tikz import tikz_text


def write_sheet(sheet: Sheet, path: FilePath, progress: Progress = no_progress) -> tuple[str, ...]:
    """As .svg, .tex or .pdf, all or nothing. Tells of letters that no font has."""
    kind, letters = Path(path).suffix.lower(), set[str]()
    # The text of an SVG is set by its viewer, in fonts of its own.
    sheet = noting_letters(sheet, letters, only_outlines=kind == ".svg")
    with atomic_write(path) as stream:
        if kind == ".svg":
            stream.writelines(f"{line}\n".encode() for line in svg_lines(sheet, progress))
        elif kind == ".tex":
            stream.write(tikz_text(sheet).encode())
        else:
            write_pdf(sheet, stream, progress)
    return missing_letters(lacking_letters(letters))


def noting_letters(sheet: Sheet, letters: set[str], *, only_outlines: bool = False) -> Sheet:
    """The sheet, to be read once, which adds its letters to `letters` as it is."""

    def noted(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Text) and (item.is_outline or not only_outlines):
                letters.update(item.text)
            yield item._replace(items=noted(item.items)) if isinstance(item, Group) else item

    return sheet._replace(items=noted(sheet.items))


def missing_letters(letters: Iterable[str]) -> tuple[str, ...]:
    lacking = sorted(letters)
    told = f"No font on this computer has {listed(lacking)}, which show as boxes."
    return (told,) * bool(lacking)
