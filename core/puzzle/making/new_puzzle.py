"""The document of a new puzzle."""

import math
from dataclasses import replace

from core.base.limits import MAX_PIECES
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
    border: bool = True,
    title: str,
    image: tuple[bytes, tuple[int, int]] | None = None,
    progress: Progress = no_progress,
) -> Document:
    """`image` is a PNG or JPEG to cut, with its size in pixels."""
    made = cut(
        *size,
        seed=seed,
        labels=labels,
        rotate=rotate,
        border=border,
        progress=part_of(progress, 0, 0.7),
    )
    pieces = gather(made.pieces, progress=part_of(progress, 0.7, 1))
    document = Document(pieces, f"{title} {name_size(size)}", rotate, size)
    if image is not None:
        return replace(document, picture=Picture(*image, made.layout))
    # With an ID for each seam, a border and no turns, assembling finds the board again at once.
    return (
        document
        if labels is None and border and not rotate
        else replace(document, cut_from=made.layout)
    )


def size_for(count: int, aspect: float) -> Size:
    """Columns and rows for about so many pieces, near to square. `aspect` is width over height."""
    fewer = max(1, round(math.sqrt(count / max(aspect, 1 / aspect))))

    def misfit(size: Size) -> float:
        shape = abs(math.log(size[0] / size[1] / max(aspect, 1 / aspect)))
        surplus = abs(math.log(size[0] * size[1] / count))
        return shape + 5 * surplus + 0.15 * bool(surplus)  # the very number is worth a little

    sizes = [(max(1, round(count / rows)), rows) for rows in range(max(1, fewer - 3), fewer + 4)]
    long, short = min((size for size in sizes if size[0] * size[1] <= MAX_PIECES), key=misfit)
    return (long, short) if aspect >= 1 else (short, long)
