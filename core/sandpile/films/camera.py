"""Draws a film's frames, all of one size."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.drawing import channels, fitting
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.pictures import BoardPicture

MAX_FILM_SIDE = 4096
ASPECTS = {"16:9": 16 + 9j, "4:3": 4 + 3j, "1:1": 1 + 1j, "4:5": 4 + 5j, "9:16": 9 + 16j}

_MOST_PIXELS = 2048  # unless more are asked for
_DEFAULT_SIDE = 512


class Framing(NamedTuple):
    """One cell in every `stride` is drawn, `scale` pixels wide, and that is brought to `inner`.

    It lies in the middle of a frame of `size`.
    """

    stride: int
    scale: int
    inner: tuple[int, int]
    size: tuple[int, int]


def framing(
    picture: BoardPicture, scale: int | None, side: int | None, aspect: str | None, noun: str
) -> Framing:
    """`side` is the longer one of the film, in pixels."""
    longest, stride = int(max(picture.size.real, picture.size.imag)), 1
    if side is not None or aspect is not None:
        if scale is not None:
            raise SandsawError("Give a film a size and a shape, or a scale, but not both.")
        side = 2 * _DEFAULT_SIDE if side is None else side
        side = whole_number(side, "The size of a film", least=2, most=MAX_FILM_SIDE)
        shape = ASPECTS[aspect] if aspect else picture.size
        frame = shape * fitting(shape, side * (1 + 1j))
        zoom = fitting(picture.size, frame)
        stride = max(int(1 / (2 * zoom)), 1) if picture.is_flat else 1
        return Framing(stride, math.ceil(zoom - 1e-9), _whole(picture.size * zoom), _whole(frame))
    if scale is not None:
        width, height = picture.pixel_size(scale := picture.checked_scale(scale))
        if max(width, height) > MAX_FILM_SIDE:
            raise SandsawError(
                f"At scale {scale} the {noun} would be {width:,}×{height:,} pixels, past the limit "
                f"of {MAX_FILM_SIDE:,} a side."
            )
    else:
        scale = min(picture.default_scale(_DEFAULT_SIDE), max(_MOST_PIXELS // (longest + 1), 1))
        stride = -(-longest // _MOST_PIXELS) if picture.is_flat else 1
    width, height = (-(-each // stride) for each in picture.pixel_size(scale))
    return Framing(stride, scale, (width, height), (width, height))


class Camera:
    """Around the picture is the colour with the position `ground`, or else nothing."""

    def __init__(
        self, picture: BoardPicture, framed: Framing, ground: int | None, progress: Progress
    ) -> None:
        self.picture, self.framed, self._ground = picture, framed, ground
        self._paint = picture.painter(framed.scale, progress, is_film=True)

    def indexed(self, counts: Counts) -> NDArray[np.uint8]:
        """Of a flat picture, as positions in its colours."""
        image = self._image(counts).resize(self.framed.inner, Image.Resampling.NEAREST)
        ground = len(self.picture.colours) - 1 if self._ground is None else self._ground
        return np.asarray(self._framed(image, ground))

    def smooth(self, counts: Counts) -> Image.Image:
        """As RGBA."""
        image = (
            self._image(counts).convert("RGBA").resize(self.framed.inner, Image.Resampling.HAMMING)
        )
        ground = "" if self._ground is None else self.picture.colours[self._ground]
        return self._framed(image, tuple(channels([ground])[0].tolist()))

    def _image(self, counts: Counts) -> Image.Image:
        stride = self.framed.stride
        return self.picture.thinned(counts, stride) if stride > 1 else self._paint(counts)

    def _framed(self, image: Image.Image, ground: int | tuple[int, ...]) -> Image.Image:
        if image.size == (size := self.framed.size):
            return image
        frame = Image.new(image.mode, size, ground)
        frame.paste(image, ((size[0] - image.width) // 2, (size[1] - image.height) // 2))
        return frame


def _whole(size: complex) -> tuple[int, int]:
    return max(round(size.real), 1), max(round(size.imag), 1)
