"""NumPy's `.npy` files. Only arrays of numbers are read, so nothing is ever unpickled."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.base.progress import Progress, chunks
from core.sandpile.formats.cells import UNREACHED, cell_fault, narrowed
from core.sandpile.model.checks import Counts
from core.text.lines import no_rows, too_many

NPY_MAGIC = b"\x93NUMPY"

_npy_format: Any = np.lib.format  # which has no type annotations


def read_npy(data: bytes, progress: Progress) -> Counts:
    """The codes of the cells, as `cells` defines them."""
    array = _array(data)
    parts = []
    for rows in chunks(len(array), progress, cells=array.shape[1]):
        band = array[rows]
        wrong = ~((band >= np.float64(UNREACHED)) & (band <= np.float64(MAX_GRAINS)))
        if band.dtype.kind == "f":
            wrong |= band != np.floor(band)
        if wrong.any():
            y, x = divmod(int(wrong.argmax()), band.shape[1])
            raise cell_fault(f"Row {rows.start + y + 1}, column {x + 1}", str(band[y, x]))
        parts.append(narrowed(band.astype(np.int64)))
    return np.concatenate(parts)


def npy_parts(heights: Counts, progress: Progress) -> Iterator[bytes]:
    """The bytes of the file, a piece at a time."""
    header = io.BytesIO()
    fields = {"descr": heights.dtype.str, "fortran_order": False, "shape": heights.shape}
    _npy_format.write_array_header_1_0(header, fields)
    yield header.getvalue()
    for rows in chunks(len(heights), progress, cells=heights.shape[1]):
        yield heights[rows].tobytes()


def _array(data: bytes) -> NDArray[Any]:
    stream = io.BytesIO(data)
    try:
        is_old = _npy_format.read_magic(stream) == (1, 0)
        read = _npy_format.read_array_header_1_0 if is_old else _npy_format.read_array_header_2_0
        shape, by_columns, kind = read(stream)
    except Exception as error:  # NumPy lets out whatever Python's parser raises
        raise SandsawError("The header of this .npy file is damaged.") from error
    if kind.kind not in "biuf":
        what = "pickled objects, which Sandsaw never loads" if kind.hasobject else "no numbers"
        raise SandsawError(f"This .npy file holds {what}. Save it after .astype(int).")
    if len(shape) not in (1, 2):
        raise SandsawError(f"A pile has 2 dimensions, but this array has {len(shape)}.")
    height, width = map(int, (1, *shape)[-2:])
    if max(height, width) > MAX_SIDE:
        raise too_many("rows" if height > MAX_SIDE else "columns")
    if min(height, width) < 1:
        raise no_rows()
    if len(data) - stream.tell() != height * width * kind.itemsize:
        raise SandsawError("This .npy file is cut short, or holds more than one array.")
    cells = np.frombuffer(data, kind, offset=stream.tell())
    return cells.reshape((height, width), order="F" if by_columns else "C")
