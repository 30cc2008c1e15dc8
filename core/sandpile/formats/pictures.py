"""Saving a picture of a board as PNG, SVG, PDF or TikZ."""

from pathlib import Path

from core import drawing
from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress
from core.sandpile.formats.png import png_parts
from core.sandpile.model.checks import Counts
from core.sandpile.pictures import BoardPicture, Format
from core.sandpile.piles.sand import Sand

PICTURE_KINDS = {
    ".png": "PNG picture",
    ".svg": "SVG picture",
    ".pdf": "PDF document",
    ".tex": "TikZ for LaTeX",
}


def write_picture(
    picture: BoardPicture,
    counts: Counts,
    path: FilePath,
    size: Format,
    progress: Progress,
    carried: Sand | None = None,
) -> tuple[str, ...]:
    """A PNG will open as the sand that is `carried`."""
    if (kind := Path(path).suffix.lower()) not in PICTURE_KINDS:
        raise SandsawError(
            f"A picture is saved as {', '.join(PICTURE_KINDS)}, not as {kind or 'this'}."
        )
    page = size.page(picture, kind)
    if kind != ".png":
        return drawing.write_sheet(page.sheet(counts, progress), path, progress)
    with atomic_write(path) as stream:
        stream.writelines(png_parts(page, counts, carried, progress))
    return ()
