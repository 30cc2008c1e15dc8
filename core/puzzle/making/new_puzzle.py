"""The document of a new puzzle."""

from dataclasses import replace

from core.base.progress import Progress, no_progress, part_of
from core.puzzle.formats.document import Document
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import Size
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import gather
from core.puzzle.model.wording import name_size


def new_document(
    size: Size,
    *,
    seed: int,
    labels: int | None = None,
    rotate: bool = False,
    title: str,
    image: tuple[bytes, tuple[int, int]] | None = None,
    progress: Progress = no_progress,
) -> Document:
    """`image` is a PNG or JPEG to cut, with its size in pixels."""
    made = cut(*size, seed=seed, labels=labels, rotate=rotate, progress=part_of(progress, 0, 0.7))
    pieces = gather(made.pieces, progress=part_of(progress, 0.7, 1))
    document = Document(pieces, f"{title} {name_size(size)}", rotate, size)
    if image is not None:
        return replace(document, picture=Picture(*image, made.layout))
    # With an ID for each seam, assembling finds the board again at once.
    return document if labels is None else replace(document, cut_from=made.layout)
