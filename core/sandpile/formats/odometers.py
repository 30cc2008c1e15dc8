"""Saving how often each cell toppled, as numbers or as a picture."""

import csv
import io
from pathlib import Path

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, chunks
from core.sandpile.boards.names import spellings
from core.sandpile.formats.pictures import PICTURE_KINDS, write_picture
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.pictures import BoardPicture, CellStyle, Format, picture_of
from core.sandpile.pictures.palettes import odometer_colouring, palette_named
from core.sandpile.rules import ORDINARY

ODOMETER_KINDS = PICTURE_KINDS | {".csv": "Comma-separated values", ".npy": "NumPy array"}


def odometer_kind(path: FilePath) -> str:
    if (kind := Path(path).suffix.lower()) not in ODOMETER_KINDS:
        raise SandsawError(
            f"An odometer is saved as {', '.join(ODOMETER_KINDS)}, not as {kind or 'this'}."
        )
    return kind


def odometer_picture(
    odometer: Counts, board: AnyBoard, palette: str, cells: CellStyle | None
) -> BoardPicture:
    """Its counts are topplings and no grains, so they are never dots."""
    sink = palette_named(palette).sink if board.sink_mask is None else None
    colouring = odometer_colouring(int(odometer.max(initial=0)), sink)
    return picture_of(board, ORDINARY, palette, "numbers" if cells == "dots" else cells, colouring)


def write_odometer(
    odometer: Counts,
    board: AnyBoard,
    path: FilePath,
    size: Format,
    palette: str,
    cells: CellStyle | None,
    progress: Progress,
) -> tuple[str, ...]:
    if (kind := odometer_kind(path)) in PICTURE_KINDS:
        picture = odometer_picture(odometer, board, palette, cells)
        key = f"Its colours run from purple for 1 toppling to yellow for {odometer.max():,}."
        return (key, *write_picture(picture, odometer, path, size, progress))
    with atomic_write(path) as stream:
        if kind == ".npy":
            np.lib.format.write_array(stream, odometer.astype(np.int64, copy=False))
        elif odometer.ndim == 2:
            for rows in chunks(len(odometer), progress, cells=16 * odometer.shape[1]):
                np.savetxt(stream, odometer[rows], "%d", ",")
        else:
            text, names = io.StringIO(), spellings([*map(board.address, range(board.size))])
            table = [("vertex", "topplings"), *zip(names, odometer.tolist(), strict=False)]
            csv.writer(text, lineterminator="\n").writerows(table)
            stream.write(text.getvalue().encode())
    return ()
