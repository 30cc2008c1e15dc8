"""Which vertex owns each pixel. With that, new sand on a large graph costs only a look-up."""

import numpy as np
from numpy.typing import NDArray

from core.sandpile.boards.data import Plane, TileShapes, as_plane, as_points


def tile_numbers(
    tiles: TileShapes, left: float, top: float, scale: float, width: int, height: int
) -> NDArray[np.int32]:
    """The tile under the middle of each pixel of a window [y, x], or else -1."""
    corners = as_plane((tiles.corners - (left, top)) * scale - 0.5)
    ends = corners[tiles.following]
    # Each side is taken downwards, so that the tiles on either hand agree where it runs.
    is_down = corners.imag < ends.imag
    uppers, lowers = np.where(is_down, corners, ends), np.where(is_down, ends, corners)
    first, past = np.ceil([uppers.imag, lowers.imag]).clip(0, height).astype(np.int64)
    counts = past - first
    sides = np.repeat(np.arange(len(corners)), counts)
    ys = np.arange(len(sides)) + (past - counts.cumsum())[sides]
    uppers, steps = uppers[sides], (lowers - uppers)[sides]
    xs = np.ceil(uppers.real + (ys - uppers.imag) * steps.real / steps.imag).clip(0, width)
    # Along a row, a tile's crossings are by turns the start and the end of a run of its pixels.
    stride = width * height + 1
    crossings = np.sort(tiles.owners[sides] * stride + ys * width + xs.astype(np.int64))
    owners, starts = np.divmod(crossings[::2], stride)
    stops = crossings[1::2] % stride
    order = np.flatnonzero(starts < stops)
    order = order[np.argsort(starts[order])]
    owners, starts, stops = owners[order], starts[order], stops[order]
    stops[:-1] = np.minimum(stops[:-1], starts[1:])  # where tiles overlap
    lengths = np.diff(np.stack([starts, stops], 1).ravel(), prepend=0, append=width * height)
    numbers = np.full(len(lengths), -1, np.int32)
    numbers[1::2] = owners
    return numbers.repeat(lengths).reshape(height, width)


def dot_numbers(places: Plane, radius: float, width: int, height: int) -> NDArray[np.int32]:
    """The dot that covers each pixel [y, x], or else -1. Lengths are pixels."""
    numbers, reach = np.full((height + 2, width + 2), -1, np.int32), int(radius)
    xs, ys = np.floor(as_points(places)).astype(int).T
    for down in range(-reach, reach + 1):
        half = int((radius**2 - down**2) ** 0.5)
        across = (xs[:, None] + np.arange(-half, half + 1)).clip(-1, width)
        numbers[(ys[:, None] + down).clip(-1, height), across] = np.arange(len(xs))[:, None]
    return numbers[:height, :width]


def face_sizes(tiles: TileShapes) -> NDArray[np.float64]:
    """Four times the area over the perimeter is about the widest disc that fits a tile."""
    starts, owners, count = as_plane(tiles.corners), tiles.owners, len(tiles.starts) - 1
    ends = starts[tiles.following]
    areas = np.abs(np.bincount(owners, (starts.conj() * ends).imag, count)) / 2
    return 4 * areas / np.maximum(np.bincount(owners, np.abs(ends - starts), count), 1e-9)
