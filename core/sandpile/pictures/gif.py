"""A cascade as an animated GIF, of bounded length however long the cascade is."""

from collections.abc import Iterator

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.cascade import Cascade, playable_steps
from core.sandpile.model.board import Board
from core.sandpile.pictures.palettes import DEFAULT_PALETTE
from core.sandpile.pictures.pixels import (
    Shades,
    checked_scale,
    colour_bytes,
    default_scale,
    picture_size,
    pixel_rows,
    shades_of,
)

_MOST_FRAMES = 200
_MOST_PIXELS = 2048
_DEFAULT_SIDE = 512
_PLAY_MS, _QUICKEST_MS, _SLOWEST_MS, _REST_MS = 8000, 40, 400, 1500


def write_cascade(
    cascade: Cascade,
    path: FilePath,
    *,
    scale: int | None = None,
    palette: str = DEFAULT_PALETTE,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """Save every step from the first, or evenly spaced ones, and return what was left out.

    This plays `cascade`, and leaves its cursor at the end. One too long to play is refused.
    """
    board = cascade.board
    stride, scale = stride_and_scale(board, scale)
    colours = colour_bytes(board, palette)
    steps = playable_steps(cascade, part_of(progress, 0, 0))
    shown = np.linspace(0, steps, min(steps + 1, _MOST_FRAMES)).round().astype(int).tolist()

    def frames() -> Iterator[Shades]:
        for done, step in enumerate(shown):
            share = done / len(shown)
            cascade.seek(step, progress=part_of(progress, share, share))
            if stride > 1:
                yield shades_of(cascade.heights, board, np.s_[::stride, ::stride])
            else:
                yield np.stack(list(pixel_rows(cascade.heights, board, scale)))

    with atomic_write(path) as stream:
        stream.writelines(_gif_parts(frames(), len(shown), colours))
    notices = []
    if len(shown) <= steps:
        notices.append(f"The GIF shows {len(shown)} evenly spaced frames of {steps:,} steps.")
    if stride > 1:
        notices.append(f"The GIF shows one row and one column in every {stride}.")
    return tuple(notices)


def stride_and_scale(board: Board, scale: int | None) -> tuple[int, int]:
    if scale is None:
        longest = max(board.width, board.height)
        largest = max(_MOST_PIXELS // (longest + 1), 1)
        return -(-longest // _MOST_PIXELS), min(default_scale(board, _DEFAULT_SIDE), largest)
    scale = checked_scale(board, scale)
    width, height = picture_size(board, scale)
    if max(width, height) > 2 * _MOST_PIXELS:
        raise SandsawError(
            f"At scale {scale} the GIF would be {width:,}×{height:,} pixels, past the limit of "
            f"{2 * _MOST_PIXELS:,} a side."
        )
    return 1, scale


def _gif_parts(frames: Iterator[Shades], count: int, colours: bytes) -> Iterator[bytes]:
    """Each frame is encoded as it comes, and only the part of it that changed."""
    # Pillow's `save` would keep every frame in memory, so its encoder is called frame by frame.
    from PIL import GifImagePlugin, Image

    pace = min(max(_PLAY_MS // count // 10 * 10, _QUICKEST_MS), _SLOWEST_MS)
    last = None
    for number, frame in enumerate(frames, 1):
        image = Image.fromarray(frame)
        image.putpalette(colours)
        box = (0, 0, *image.size)
        if last is None:
            yield from GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
        else:
            box = Image.fromarray(frame ^ last).getbbox() or (0, 0, 1, 1)
        duration = _REST_MS if number == count else _SLOWEST_MS if number == 1 else pace
        yield from GifImagePlugin.getdata(image.crop(box), box[:2], duration=duration, disposal=1)
        last = frame
    yield b";"
