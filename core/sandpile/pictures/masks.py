"""The shape of a board, from a picture or from text."""

import io
import math
import warnings
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageOps, UnidentifiedImageError

from core.base.errors import SandsawError
from core.sandpile.model.board import Board, live_cells
from core.sandpile.pictures.raster import font_of, on_white

MAX_TEXT = 500

_BOLD_FONTS = ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf")
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "PPM", "ICO")
_LARGEST_TYPE = 2048  # pixels


def masked(board: Board, source: bytes | str, *, inverted: bool = False) -> Board:
    """Sand lies where the picture is dark, or on the letters. It keeps its proportions."""
    picture = _lettered(source, board) if isinstance(source, str) else _opened(source)
    pitch = math.sqrt(3) / 2 if board.lattice.hexagonal else 1
    zoom = min(board.width / picture.width, board.height * pitch / picture.height)
    size = max(round(picture.width * zoom), 1), max(round(picture.height * zoom / pitch), 1)
    fitted = Image.new("L", (board.width, board.height), 255)
    corner = (board.width - size[0]) // 2, (board.height - size[1]) // 2
    fitted.paste(picture.resize(size, Image.Resampling.HAMMING), corner)
    sinks = ((np.asarray(fitted) >= 128) != inverted) | (
        ~live_cells(board) & (board.outline != "rectangle")
    )
    if sinks.all():
        what = "text" if isinstance(source, str) else "picture"
        raise SandsawError(
            f"At {board.width}×{board.height} this {what} leaves no cell for sand, which lies "
            f"where it is {'light' if inverted else 'dark'}."
        )
    return Board(
        board.width, board.height, neighbours=board.neighbours, wrap=board.wrap, sinks=sinks
    )


def _opened(data: bytes) -> Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            picture = ImageOps.exif_transpose(file)
            if picture.mode.startswith("I"):  # 16 bits, which `convert` would clip
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            return on_white(picture.convert("RGBA")).convert("L")
    except UnidentifiedImageError as error:
        raise SandsawError("A mask is a PNG, JPEG, GIF, WebP, BMP or TIFF picture.") from error
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SandsawError(f"The picture cannot be read: {error}") from error


def _lettered(text: str, board: Board) -> Image.Image:
    lines = text.strip().splitlines()
    if not lines or len(text) > MAX_TEXT:
        raise SandsawError(f"The text of a board has 1 to {MAX_TEXT} characters.")
    fitting = min(3 * board.width // max(map(len, lines)), 2 * board.height // len(lines))
    options: Any = {
        "font": font_of(min(max(fitting, 24), _LARGEST_TYPE), _BOLD_FONTS),
        "align": "center",
    }
    words = "\n".join(lines)
    left, top, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox(
        (0, 0), words, **options
    )
    ink = Image.new("L", (math.ceil(right - left) + 1, math.ceil(bottom - top) + 1))
    ImageDraw.Draw(ink).text((-left, -top), words, 255, **options)
    ink = ink.crop(ink.getbbox())
    return ImageOps.invert(ImageOps.expand(ink, min(ink.size) // 20))
