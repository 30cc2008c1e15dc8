"""What counting alone tells: the size of the board, and many proofs that there is no solution."""

from dataclasses import replace
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.puzzle.search.backtracking import BORDER
from core.puzzle.search.kinds import Kinds
from core.puzzle.search.sides import BOTTOM, LEFT, RIGHT, TOP

Size = tuple[int, int]
Flags = NDArray[np.bool_]

_SIDE_NAMES = ("top", "right", "bottom", "left")


def size_from_borders(kinds: Kinds) -> Size | None:
    """The one rectangle with this area and rim; with turning, the one that lies flat."""
    pieces = len(kinds.piece_kinds)
    borders = kinds.copies @ (kinds.sides == BORDER)
    if kinds.rotate:
        half_rim = int(borders.sum()) // 2
        width = (half_rim + isqrt(max(half_rim**2 - 4 * pieces, 0))) // 2
        height = half_rim - width
    else:
        width, height = int(borders[TOP]), int(borders[LEFT])
    return (width, height) if width * height == pieces else None


def rim_of(size: Size) -> Flags:
    """For each place and side, whether it faces outwards."""
    width, height = size
    rim = np.zeros((height, width, 4), bool)
    rim[0, :, TOP] = rim[:, -1, RIGHT] = rim[-1, :, BOTTOM] = rim[:, 0, LEFT] = True
    return rim.reshape(-1, 4)


def corners_of(size: Size) -> list[int]:
    width, height = size
    return sorted({0, width - 1, width * (height - 1), width * height - 1})


def border_shapes(borders: Flags) -> NDArray[np.uint8]:
    """Each row of four flags as a number, with one bit for each side."""
    return borders.view(np.uint8) @ np.array([1, 2, 4, 8], np.uint8)


def obstacle(kinds: Kinds, size: Size, progress: Progress) -> str:
    """Why the pieces cannot fill the board, or nothing if the counts allow it."""
    if not kinds.bordered:
        return _too_many_unpaired(kinds, size)
    reason = _wrong_shapes(kinds, size)
    for argument in (_unpaired_id, _unpaired_along_border):
        progress(0)
        reason = reason or argument(kinds)
    return reason


def with_evident_border(kinds: Kinds, size: Size) -> Kinds:
    """Give a borderless set a border, if the sides that can join nothing fill the rim exactly."""
    if kinds.bordered:
        return kinds
    if kinds.rotate:
        lonely = _tally(kinds, np.ones(4, bool))[kinds.sides] == 1
    else:
        absent = [_side_tally(kinds, side ^ 2)[kinds.sides[:, side]] == 0 for side in range(4)]
        lonely = np.stack(absent, axis=1)
    if (kinds.copies @ lonely).sum() != 2 * sum(size):
        return kinds
    return replace(kinds, sides=np.where(lonely, BORDER, kinds.sides))


def _wrong_shapes(kinds: Kinds, size: Size) -> str:
    """Corners, edges and inner pieces must come in the numbers that the board has places for."""
    shapes = np.arange(16)
    if kinds.rotate:
        shapes = np.min([shapes * 0x11 >> turn & 15 for turn in range(4)], axis=0)
    have = np.bincount(shapes[border_shapes(kinds.sides == BORDER)], kinds.copies, 16).astype(int)
    need = np.bincount(shapes[border_shapes(rim_of(size))], minlength=16)
    for shape in np.flatnonzero(have < need)[::-1]:
        return (
            f"A {size[0]}×{size[1]} board has room for {need[shape]} "
            f"{'piece' if need[shape] == 1 else 'pieces'} with {_describe(shape, kinds.rotate)}, "
            f"but the set has {have[shape]}."
        )
    return ""


def _describe(shape: int, rotate: bool) -> str:
    names = [name for side, name in enumerate(_SIDE_NAMES) if shape >> side & 1]
    if not names:
        return "no border"
    if not rotate:
        return f"a border at the {' and '.join(names)}"
    if len(names) == 2:
        return "a border on two opposite sides" if "bottom" in names else "a corner"
    return "a border on one side" if len(names) == 1 else f"a border on {len(names)} sides"


def _unpaired_id(kinds: Kinds) -> str:
    if kinds.rotate:
        for code in np.flatnonzero(_tally(kinds, np.ones(4, bool)) % 2):
            return f"The ID {kinds.ids[code]!r} is on an odd number of sides, so one joins nothing."
        return ""
    for side in (RIGHT, TOP):
        these, those = _side_tally(kinds, side), _side_tally(kinds, side ^ 2)
        for code in np.flatnonzero(these != those):
            return (
                f"The ID {kinds.ids[code]!r} is at the {_SIDE_NAMES[side]} of {these[code]} "
                f"of the pieces, but at the {_SIDE_NAMES[side ^ 2]} of {those[code]}."
            )
    return ""


def _unpaired_along_border(kinds: Kinds) -> str:
    """Around the frame, a side that comes after a border joins one that comes before a border."""
    border = kinds.sides == BORDER
    after, before = (_tally(kinds, np.roll(border, step, axis=1)) for step in (1, -1))
    for code in np.flatnonzero(after != before):
        return (
            f"The border pieces make no frame: their sides with ID {kinds.ids[code]!r} don't pair."
        )
    return ""


def _too_many_unpaired(kinds: Kinds, size: Size) -> str:
    """With no border, the sides that find no partner must all fit on the rim."""
    if kinds.rotate:
        counts = [((_tally(kinds, np.ones(4, bool)) % 2).sum(), 2 * sum(size))]
    else:
        counts = [
            (np.abs(_side_tally(kinds, side) - _side_tally(kinds, side ^ 2)).sum(), 2 * length)
            for side, length in zip((TOP, RIGHT), size, strict=True)
        ]
    for unpaired, room in counts:
        if unpaired > room:
            return f"{unpaired} sides have no partner, and the rim has room for only {room}."
    return ""


def _side_tally(kinds: Kinds, side: int) -> NDArray[np.int64]:
    return _tally(kinds, np.arange(4) == side)


def _tally(kinds: Kinds, chosen: Flags) -> NDArray[np.int64]:
    """By code, how many of the chosen sides carry each ID."""
    counted = chosen & (kinds.sides != BORDER)
    copies = np.broadcast_to(kinds.copies[:, None], counted.shape)[counted]
    return np.bincount(kinds.sides[counted], copies, len(kinds.ids)).astype(np.int64)
