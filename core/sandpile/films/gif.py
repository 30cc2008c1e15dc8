"""An animated GIF. Pillow's `save` would keep every frame, so its encoder is called for each."""

from collections.abc import Callable, Iterable
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from core.drawing import channels
from core.sandpile.films.camera import Camera
from core.sandpile.model.checks import Counts
from core.sandpile.pictures import on_white
from core.sandpile.pictures.palettes import CLEAR, LINE_COLOUR, TEXT_COLOUR, Shades

_LEAST_GAP = 12  # between colours: Pillow could take a closer blend for the pure one


def write_gif(stream: BinaryIO, camera: Camera, frames: Iterable[tuple[Counts, int]]) -> None:
    """Frames come with their milliseconds. If all is opaque, only what changes is written."""
    colours, clear, draw = _painter(camera)
    last = None
    for heights, duration in frames:
        image = Image.fromarray(frame := draw(heights))
        image.putpalette(colours)
        box, options = (0, 0, *image.size), {"disposal": 1}
        if last is None:
            stream.writelines(
                GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
            )
        if clear is not None:
            options = {"disposal": 2, "transparency": clear}
        elif last is not None:
            box = Image.fromarray(frame ^ last).getbbox() or (0, 0, 1, 1)
        parts = GifImagePlugin.getdata(image.crop(box), box[:2], duration=duration, **options)
        stream.writelines(parts)
        parts.clear()  # Pillow keeps the list in a cycle, which only the collector would free
        last = frame
    stream.write(b";")


def _painter(camera: Camera) -> tuple[bytes, int | None, Callable[[Counts], Shades]]:
    """The colours, the one that is clear if the palette has any, and what draws in them."""
    names, table = camera.picture.colours, Image.new("P", (1, 1))
    if camera.picture.is_flat:
        clear = names.index(CLEAR) if CLEAR in names[:-1] else None
        shades = np.array([names.index(name) for name in names], np.uint8)  # one for all clear
        return (
            channels(names)[:, :3].tobytes(),
            clear,
            lambda counts: shades[camera.indexed(counts)],
        )
    table.putpalette(colours := _with_blends(names))
    clear = len(colours) // 3 if CLEAR in names else None

    def draw(heights: Counts) -> Shades:
        image = camera.smooth(heights)
        shades = np.array(on_white(image).quantize(palette=table, dither=Image.Dither.NONE))
        if clear is not None:
            shades[np.asarray(image.getchannel("A")) < 128] = clear
        return shades

    return colours + b"\xff\xff\xff" * (clear is not None), clear, draw


def _with_blends(colours: list[str]) -> bytes:
    """Filled up with the blends that smoothing makes, each as far as can be from those before."""
    pure = channels(["#ffffff", LINE_COLOUR, TEXT_COLOUR, *colours])[:, :3]
    blends = np.linspace(pure[:, None], pure, 9).reshape(-1, 3).round()
    chosen, gaps = [], np.full(len(blends), np.inf)
    for number in range(255):
        chosen.append(pure[number] if number < len(pure) else blends[gaps.argmax()])
        gaps = np.minimum(gaps, ((blends - chosen[-1]) ** 2).sum(1))
        if number >= len(pure) - 1 and gaps.max() < _LEAST_GAP**2:
            break
    return np.array(chosen, np.uint8).tobytes()
