"""The one place where arrays become images, and images files."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from core.base.errors import SandsawError


def to_image(pixels: NDArray[np.uint8], colour_table: list[int] | None = None) -> QImage:
    """An image of `[y, x]` indexes into `colour_table`, or of `[y, x, RGB or RGBA]` values."""
    height, width = pixels.shape[:2]
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    formats = {
        1: QImage.Format.Format_Indexed8,
        3: QImage.Format.Format_RGB888,
        4: QImage.Format.Format_RGBA8888,
    }
    # The image owns its bytes, so no array has to outlive it. Qt pads each row to four bytes.
    image = QImage(width, height, formats[channels])
    if not image.isNull():
        rows = np.frombuffer(image.bits(), np.uint8).reshape(height, image.bytesPerLine())
        rows[:, : width * channels] = pixels.reshape(height, -1)
    if colour_table is not None:
        image.setColorTable(colour_table)
    return image


def decoded(data: bytes) -> QImage:
    # Unlike QImage.fromData, a reader lets other threads run while it decodes.
    buffer = QBuffer()
    buffer.setData(data)
    if (image := QImageReader(buffer).read()).isNull():
        raise SandsawError("The picture cannot be decoded.")
    return image


def fitted(image: QImage, room: QSize) -> QImage:
    return image.scaled(
        room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


def png_bytes(image: QImage) -> bytes:
    """Safe on any thread."""
    buffer = QBuffer()
    if not (writer := QImageWriter(buffer, b"png")).write(image):
        raise SandsawError(f"The picture cannot be made: {writer.errorString()}.")
    return bytes(buffer.data().data())
