"""A cascade as an animated GIF, of bounded length however long the cascade is."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from core.base.errors import SandsawError
from core.base.files import FilePath, atomic_write
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.cascade import Cascade, playable_steps
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import DEFAULT_PALETTE, colours_used
from core.sandpile.pictures.pixels import (
    Shades,
    checked_scale,
    colour_bytes,
    default_scale,
    picture_size,
    pixel_rows,
    shades_of,
)
from core.sandpile.pictures.sheet import LINE_COLOUR, TEXT_COLOUR
from core.sandpile.pictures.stand_ins import stand_in
from core.sandpile.random_cascade import RandomCascade

_MOST_FRAMES = 200
_MOST_PIXELS = 2048
_DEFAULT_SIDE = 512
_MOST_SAMPLES = 2_500_000  # for each frame of a graph
_LEAST_GAP = 12  # between colours: Pillow could take a closer blend for the pure one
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
    first = cascade.first if isinstance(cascade, RandomCascade) else None
    board = stand_in(first).board if first else cascade.board
    stride, scale = stride_and_scale(board, scale)
    if isinstance(board, Graph):
        colours, draw = _graph_frames(board, scale, palette, part_of(progress, 0, 0))
    else:
        colours, draw = colour_bytes(board, palette), partial(_grid_frame, board, stride, scale)
    steps = playable_steps(cascade, part_of(progress, 0, 0))
    shown = np.linspace(0, steps, min(steps + 1, _MOST_FRAMES)).round().astype(int).tolist()

    def frames() -> Iterator[Shades]:
        for done, step in enumerate(shown):
            share = done / len(shown)
            cascade.seek(step, progress=part_of(progress, share, share))
            yield draw(stand_in(first, cascade.heights).heights if first else cascade.heights)

    with atomic_write(path) as stream:
        stream.writelines(_gif_parts(frames(), len(shown), colours))
    notices = []
    if len(shown) <= steps:
        notices.append(f"The GIF shows {len(shown)} evenly spaced frames of {steps:,} steps.")
    if stride > 1:
        notices.append(f"The GIF shows one row and one column in every {stride}.")
    return tuple(notices)


def stride_and_scale(board: AnyBoard, scale: int | None) -> tuple[int, int]:
    if scale is None and isinstance(board, Graph):
        return 1, default_scale(board, _DEFAULT_SIDE)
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


def _grid_frame(board: Board, stride: int, scale: int, heights: Counts) -> Shades:
    if stride > 1:
        return shades_of(heights, board, np.s_[::stride, ::stride])
    return np.stack(list(pixel_rows(heights, board, scale)))


def _graph_frames(
    graph: Graph, scale: int, palette: str, progress: Progress
) -> tuple[bytes, Callable[[Counts], Shades]]:
    """The frames' colours, and what draws a frame in the nearest of them."""
    from PIL import Image

    from core.sandpile.pictures.raster import Raster, on_white

    raster = Raster(graph, scale, palette, progress, most_samples=_MOST_SAMPLES)
    colours, table = _with_blends(colours_used(graph.threshold, palette)), Image.new("P", (1, 1))
    table.putpalette(colours)

    def draw(heights: Counts) -> Shades:
        image = on_white(raster.image(heights))
        return np.asarray(image.quantize(palette=table, dither=Image.Dither.NONE))

    return colours, draw


def _with_blends(colours: list[str]) -> bytes:
    """Filled up with the blends that smoothing makes, each as far as can be from those before."""
    hexes = "".join(["#ffffff", LINE_COLOUR, TEXT_COLOUR, *colours]).replace("#", "")
    pure = np.frombuffer(bytes.fromhex(hexes), np.uint8).reshape(-1, 3)
    blends = np.linspace(pure[:, None], pure, 9).reshape(-1, 3).round()
    chosen, gaps = [], np.full(len(blends), np.inf)
    for number in range(256):
        chosen.append(pure[number] if number < len(pure) else blends[gaps.argmax()])
        gaps = np.minimum(gaps, ((blends - chosen[-1]) ** 2).sum(1))
        if number >= len(pure) - 1 and gaps.max() < _LEAST_GAP**2:
            break
    return np.array(chosen, np.uint8).tobytes()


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
