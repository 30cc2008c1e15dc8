"""Reads the user's picture, and encodes it for a document. All of it is safe on any thread."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter, QTransform

from core.base.errors import SandsawError
from core.puzzle.cards import PICTURE_SIDE
from core.puzzle.model import MAX_PICTURE_SIDE

_MAX_PIXELS = 64_000_000  # Qt decodes up to 256 MiB
_MAX_JPEG_PIXELS = 210_000_000  # a JPEG is scaled down while it is decoded
_JPEG_PIXELS_PER_BYTE = 512  # even a blank 8×8 block takes a bit
_MAX_SHARP_PIXELS = 6_000_000
_MOST_SHARP_BYTES = 200_000
_SMALLEST_SIDE = 1024
_JPEG_QUALITY = 92
_UPRIGHT = {  # by EXIF orientation
    2: QTransform(-1, 0, 0, 1, 0, 0),
    3: QTransform(-1, 0, 0, -1, 0, 0),
    4: QTransform(1, 0, 0, -1, 0, 0),
    5: QTransform(0, 1, 1, 0, 0, 0),
    6: QTransform(0, 1, -1, 0, 0, 0),
    7: QTransform(0, -1, -1, 0, 0, 0),
    8: QTransform(0, -1, 1, 0, 0, 0),
}


@dataclass(frozen=True)
class Photo:
    """An opaque, upright image within the limit. A `sharp` one is kept without loss."""

    name: str
    image: QImage
    sharp: bool


def photo_filter() -> str:
    known = (bytes(name.data()).decode() for name in QImageReader.supportedImageFormats())
    patterns = " ".join(f"*.{name} *.{name.upper()}" for name in known)
    return f"Pictures ({patterns})"


def read_photo(path: Path) -> Photo:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    if not path.is_file() or not reader.canRead():
        raise SandsawError(
            f"{path.name} is not a picture that Sandsaw can read. Save it as JPEG or PNG."
        )
    size, kind = reader.size(), bytes(reader.format().data())
    _check_size(path.name, size, reader.device().size(), is_jpeg=kind == b"jpeg")
    if kind.startswith(b"svg"):
        reader.setScaledSize(fitted_size(size, 2 * _SMALLEST_SIDE))
    elif max(size.width(), size.height()) > MAX_PICTURE_SIDE:
        reader.setScaledSize(fitted_size(size, MAX_PICTURE_SIDE))
    upright = _way_upright(path)
    reader.setAutoTransform(upright is None)
    image = reader.read()
    if image.isNull():
        raise SandsawError(f"{path.name} cannot be read: it is damaged, or too large.")
    if upright is not None:
        image = image.transformed(upright)
    return photo_of(path.stem, image, sharp=kind != b"jpeg")


def _way_upright(path: Path) -> QTransform | None:
    """For a PNG or a WebP that lies otherwise. Qt reads the orientation of JPEG and TIFF alone."""
    from PIL import ExifTags, Image

    try:
        with Image.open(path, formats=("PNG", "WEBP")) as image:
            return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Pillow has no one error type, and damaged notes spoil no picture
        return None


def photo_of(name: str, image: QImage, *, sharp: bool) -> Photo:
    longest = max(image.width(), image.height())
    if longest > MAX_PICTURE_SIDE:
        image = resized(image, fitted_size(image.size(), MAX_PICTURE_SIDE))
    elif longest < _SMALLEST_SIDE:
        # Enlarged by whole pixels, pixel art stays crisp wherever it is drawn later.
        image = resized(image, image.size() * (_SMALLEST_SIDE // longest), smooth=not sharp)
    if image.colorSpace().isValid():
        srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
        image = image.convertedToColorSpace(srgb, QImage.Format.Format_ARGB32)
    # A new image also leaves behind the file's own notes, such as where a photo was taken.
    opaque = QImage(image.size(), QImage.Format.Format_RGB32)
    opaque.fill(Qt.GlobalColor.white)
    with QPainter(opaque) as painter:
        painter.drawImage(opaque.rect(), image)
    return Photo(name, opaque, sharp and opaque.width() * opaque.height() <= _MAX_SHARP_PIXELS)


def used_part(image: QImage, width: int, height: int, *, rotate: bool) -> QImage:
    """All of a picture; or, since turnable pieces are square, its middle in the board's shape."""
    if not rotate:
        return image
    side = min(image.width() / width, image.height() / height)
    across, down = max(1, round(side * width)), max(1, round(side * height))
    return image.copy((image.width() - across) // 2, (image.height() - down) // 2, across, down)


def encoded(image: QImage, *, sharp: bool) -> tuple[bytes, tuple[int, int]]:
    """A PNG, or else a JPEG, and its size in pixels."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if sharp else b"jpeg")
    if not sharp:
        writer.setQuality(_JPEG_QUALITY)
    if not writer.write(image):
        raise SandsawError(f"The picture cannot be stored: {writer.errorString()}.")
    return bytes(buffer.data().data()), (image.width(), image.height())


def cell_picture(photo: Photo) -> bytes:
    """Small enough for a worksheet to hold many."""
    image = resized(photo.image, fitted_size(photo.image.size(), PICTURE_SIDE))
    data, _ = encoded(image, sharp=True)
    return data if len(data) <= _MOST_SHARP_BYTES else encoded(image, sharp=False)[0]


def _check_size(name: str, size: QSize, file_bytes: int, *, is_jpeg: bool) -> None:
    pixels, most = size.width() * size.height(), _MAX_JPEG_PIXELS if is_jpeg else _MAX_PIXELS
    if pixels > most:
        raise SandsawError(
            f"{name} has {size.width():,}×{size.height():,} pixels, which is past the limit "
            f"of {most // 10**6} million. Save a smaller copy."
        )
    if is_jpeg and pixels > file_bytes * _JPEG_PIXELS_PER_BYTE:  # Qt would fill it with grey
        raise SandsawError(f"{name} is damaged: it is far too short for its size in pixels.")


def fitted_size(size: QSize, side: int) -> QSize:
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def resized(image: QImage, size: QSize, *, smooth: bool = True) -> QImage:
    modes = Qt.TransformationMode
    mode = modes.SmoothTransformation if smooth else modes.FastTransformation
    return image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, mode)


def is_photo(path: Path) -> bool:
    return not QImageReader.imageFormat(str(path)).isEmpty()
