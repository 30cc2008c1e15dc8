"""The shape of a board, from a picture or from text."""

import io
import math
import re
import unicodedata
import warnings

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.ImageFont import Layout

from core.base.errors import SandsawError
from core.base.progress import chunks, no_progress
from core.drawing import HEXAGON_PITCH
from core.sandpile.model.board import Board
from core.sandpile.pictures.fonts import Fonts, draw_line, fonts_for, line_width
from core.sandpile.pictures.picture import on_white

MAX_TEXT = 500

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "PPM", "ICO")
_LARGEST_TYPE, _LINE_GAP = 2048, 4  # pixels
_PIXELS_A_CELL = 4  # along a side: enough to judge how dark the cell is


def masked(board: Board, source: bytes | str, *, inverted: bool = False) -> Board:
    """Sand lies where the picture is dark, or on the letters. It keeps its proportions."""
    picture = _lettered(source, board) if isinstance(source, str) else _opened(source, board)
    pitch = HEXAGON_PITCH if board.lattice.hexagonal else 1
    zoom = min(board.width / picture.width, board.height * pitch / picture.height)
    size = max(round(picture.width * zoom), 1), max(round(picture.height * zoom / pitch), 1)
    fitted = Image.new("L", (board.width, board.height), 255)
    corner = (board.width - size[0]) // 2, (board.height - size[1]) // 2
    fitted.paste(picture.resize(size, Image.Resampling.HAMMING), corner)
    sinks = ((np.asarray(fitted) >= 128) != inverted) | (
        ~board.live_cells & (board.outline != "rectangle")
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


def _opened(data: bytes, board: Board) -> Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            side = _PIXELS_A_CELL * max(board.shape)
            file.draft("L", (side, side))  # a JPEG can shrink while it is decoded
            file.load()  # which turns a TIFF upright, and so may change its size
            picture = _grey(file)
            turn = ExifTags.Base.Orientation
            picture.getexif()[turn] = file.getexif().get(turn, 1)
        ImageOps.exif_transpose(picture, in_place=True)
        return picture
    except UnidentifiedImageError as error:
        raise SandsawError("A mask is a PNG, JPEG, GIF, WebP, BMP or TIFF picture.") from error
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SandsawError(f"The picture cannot be read: {error}") from error


def _grey(picture: Image.Image) -> Image.Image:
    """A strip at a time, since each step would copy the whole of a large picture."""
    grey = Image.new("L", picture.size)
    for rows in chunks(picture.height, no_progress, cells=picture.width):
        strip = picture.crop((0, rows.start, picture.width, rows.stop))
        if strip.mode.startswith("I"):  # 16 bits, which `convert` would clip
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        grey.paste(on_white(strip.convert("RGBA")), (0, rows.start))
    return grey


def _lettered(text: str, board: Board) -> Image.Image:
    lines = [re.sub(r"\s", " ", line) for line in text.strip().splitlines()]
    if not lines or len(text) > MAX_TEXT:
        raise SandsawError(f"The text of a board has 1 to {MAX_TEXT} characters.")
    fitting = min(3 * board.width // max(map(len, lines)), 2 * board.height // len(lines))
    size = min(max(fitting, 24), _LARGEST_TYPE)
    fonts = _checked_fonts("".join(lines), size)
    heights = (max(f.getmetrics()[0], f.getmask(letter).size[1]) for letter, f in fonts.items())
    pitch = max(heights) + _LINE_GAP
    width = math.ceil(max(line_width(line, fonts) for line in lines))
    # The margins leave room for letters that reach past their own place.
    ink = Image.new("L", (width + 2 * size, pitch * len(lines) + 2 * size))
    for number, line in enumerate(lines, 1):
        draw_line(ink, line, fonts, size + number * pitch)
    ink = ink.crop(ink.getbbox())
    return ImageOps.invert(ImageOps.expand(ink, min(ink.size) // 20))


def _checked_fonts(text: str, size: int) -> Fonts:
    fonts = fonts_for(text, size)
    for letter in text:
        named = f"{letter!r} (U+{ord(letter):04X})"
        if letter not in fonts:
            raise SandsawError(
                f"No font on this system has {named}. Install one that does, or use a picture."
            )
        # Such letters run from right to left, or change places with their neighbours.
        needs_shaping = (
            unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter) == "Mc"
        )
        if needs_shaping and fonts[letter].layout_engine != Layout.RAQM:
            raise SandsawError(
                f"Text with {named} needs the FriBiDi library. Install it, or use a picture."
            )
    return fonts
