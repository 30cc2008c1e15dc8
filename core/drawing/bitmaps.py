"""The pixels of a bitmap, and which of them show."""

import io
import math
from typing import TYPE_CHECKING

import numpy as np

from core.drawing.geometry import turning
from core.drawing.items import Bitmap

if TYPE_CHECKING:
    from PIL import Image


def opened(bitmap: Bitmap) -> "Image.Image":
    from PIL import Image  # which the window starts without

    image = bitmap.image
    return Image.open(io.BytesIO(image)) if isinstance(image, bytes) else Image.fromarray(image)


def shown_pixels(bitmap: Bitmap, pixels: tuple[int, int]) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of those that its clip needs, out of so many."""
    if not bitmap.clip:
        return 0, 0, *pixels
    clip = (np.array(bitmap.clip) - bitmap.origin) / turning(bitmap.angle)
    (left, right), (top, bottom) = (
        (max(math.floor(shares.min() * n + 1e-6), 0), min(math.ceil(shares.max() * n - 1e-6), n))
        for shares, n in zip(
            (clip.real / bitmap.size.real, clip.imag / bitmap.size.imag), pixels, strict=True
        )
    )
    return left, top, right, bottom
