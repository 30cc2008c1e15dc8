"""Saving how often each cell toppled, as numbers or as a picture."""

import csv
import io
from pathlib import Path

import numpy as np
from PIL import Image

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, chunks
from core.sandpile.boards.names import spellings
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import CLEAR, channels, ramp_colours, ramp_steps
from core.sandpile.pictures.pixels import checked_scale, shaded_rows

ODOMETER_KINDS = {".png": "PNG picture", ".csv": "Comma-separated values", ".npy": "NumPy array"}

_NEVER = "#e6e5e2"  # the colour of a cell that did not topple
_MOST_PIXELS = 2**28


def odometer_kind(path: FilePath) -> str:
    if (kind := Path(path).suffix.lower()) not in ODOMETER_KINDS:
        raise SandsawError(f"An odometer is saved as .png, .csv or .npy, not as {kind or 'this'}.")
    return kind


def write_odometer(
    odometer: Counts, board: AnyBoard, path: FilePath, scale: int | None, progress: Progress
) -> tuple[str, ...]:
    kind = odometer_kind(path)
    with atomic_write(path) as stream:
        if kind == ".npy":
            np.lib.format.write_array(stream, odometer.astype(np.int64, copy=False))
        elif kind == ".png":
            _picture(odometer, board, checked_scale(board, scale), progress).save(stream, "PNG")
            return (
                f"Its colours run from purple for 1 toppling to yellow for {odometer.max():,}.",
            )
        elif odometer.ndim == 2:
            for rows in chunks(len(odometer), progress, cells=16 * odometer.shape[1]):
                np.savetxt(stream, odometer[rows], "%d", ",")
        else:
            text, names = io.StringIO(), spellings([*map(board.address, range(board.size))])
            table = [("vertex", "topplings"), *zip(names, odometer.tolist(), strict=False)]
            csv.writer(text, lineterminator="\n").writerows(table)
            stream.write(text.getvalue().encode())
    return ()


def _picture(odometer: Counts, board: AnyBoard, scale: int, progress: Progress) -> Image.Image:
    colours, most = [_NEVER, *ramp_colours()], int(odometer.max())

    def shades(counts: Counts) -> Counts:
        return np.where(counts > 0, ramp_steps(counts, most) + 1, 0).astype(np.uint8)

    if isinstance(board, Graph):
        from core.sandpile.pictures.raster import Raster

        return Raster(board, scale, progress=progress).coloured(shades(odometer), colours, odometer)
    board = grid_of(board)
    if odometer.size * scale**2 > _MOST_PIXELS:
        raise SandsawError(f"A picture of an odometer has up to {_MOST_PIXELS:,} pixels.")
    rows = shaded_rows(lambda y: shades(odometer[y]), board, scale, blank=len(colours))
    image = Image.fromarray(np.stack(list(rows)))
    image.putpalette(channels([*colours, CLEAR]).tobytes(), "RGBA")
    return image
