import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.puzzle.model.picture import checked_pixels
from gui.puzzle.dialogs.new_order import PuzzleOrder
from gui.puzzle.scenes.photo import read_photo
from gui.widgets.images import decoded
from tests.made_puzzles import png, ramp

pytestmark = pytest.mark.usefixtures("qapp")


def cut_picture(photo, width, height, *, rotate):
    return PuzzleOrder(width, height, 1, None, rotate, photo).document(no_progress).picture


def test_a_large_photo_taken_sideways_is_upright_scaled_down_and_anonymous(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "secret camera"
    path = tmp_path / "wrong extension.png"
    Image.fromarray(ramp(8192, 200)).save(path, "jpeg", exif=exif, comment="secret place")
    photo = read_photo(path)
    assert photo.image.size().toTuple() == (100, 4096)
    assert photo.image.pixelColor(50, 4000).red() > 240
    assert photo.image.pixelColor(2, 10).green() > 230
    picture = cut_picture(photo, 1, 2, rotate=False)
    assert (picture.data[:2], checked_pixels(picture.data)) == (b"\xff\xd8", (100, 4096))  # JPEG
    assert b"secret" not in picture.data


@pytest.mark.parametrize("kind", ["png", "webp", "jpeg", "tiff"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright_and_anonymous_in_any_format(tmp_path, kind, orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "secret camera"
    taken = Image.fromarray(ramp(1024, 64))
    taken.save(tmp_path / "photo", kind, exif=exif)
    taken.info["exif"] = exif.tobytes()
    upright = ImageOps.exif_transpose(taken)
    picture = cut_picture(read_photo(tmp_path / "photo"), 2, 2, rotate=False)
    assert picture.pixels == upright.size and b"secret" not in picture.data
    corner = decoded(picture.data).pixelColor(3, 3).getRgb()[:3]
    assert corner == pytest.approx(upright.getpixel((3, 3))[:3], abs=30)


def test_a_photo_with_damaged_notes_is_read_as_it_lies(tmp_path):
    Image.fromarray(ramp(1024, 64)).save(tmp_path / "photo.png", exif=b"Exif\0\0no notes")
    assert read_photo(tmp_path / "photo.png").image.size().toTuple() == (1024, 64)


def test_transparency_becomes_white_and_pixel_art_stays_crisp(tmp_path):
    (path := tmp_path / "art.png").write_bytes(png(np.uint8([[[0, 0, 0, 0], [255, 0, 0, 255]]])))
    image = decoded(cut_picture(read_photo(path), 2, 1, rotate=False).data)
    assert [image.pixelColor(x, 9).name() for x in (511, 512)] == ["#ffffff", "#ff0000"]


@pytest.mark.parametrize("mode", ["1", "L", "P", "I;16", "CMYK"])
def test_other_colour_modes_are_read(tmp_path, mode):
    path = tmp_path / ("dark.jpg" if mode == "CMYK" else "dark.png")
    Image.new("L", (40, 30)).convert(mode).save(path)
    assert read_photo(path).image.pixelColor(5, 5).lightness() < 10


def test_turned_pieces_get_the_middle_of_the_picture(tmp_path):
    (path := tmp_path / "wide.png").write_bytes(png(ramp(1200, 400)))
    picture = cut_picture(read_photo(path), 2, 2, rotate=True)
    assert picture.pixels == (400, 400)
    assert decoded(picture.data).pixelColor(0, 0).red() == 255 // 3


def test_a_tiny_file_that_declares_a_huge_picture_is_refused(tmp_path):
    data = bytearray(png(ramp(4, 4)))
    data[16:24] = struct.pack(">II", 30_000, 30_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (path := tmp_path / "huge.png").write_bytes(data)
    with pytest.raises(SandsawError, match=r"30,000×30,000 pixels.*limit"):
        read_photo(path)


def test_a_jpeg_too_short_for_its_size_is_refused_but_a_blank_one_is_read(tmp_path):
    path = tmp_path / "blank.jpg"
    Image.new("L", (2000, 2000)).save(path, progressive=True)
    assert read_photo(path).image.width() == 2000
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(SandsawError, match="too short"):
        read_photo(path)


@pytest.mark.qt_log_ignore("libpng", extend=True)
@pytest.mark.parametrize("data", [None, b"", b"not a picture", png(ramp(90, 90))[:99]])
def test_an_unreadable_file_is_named(tmp_path, data):
    if data is not None:
        (tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(SandsawError, match=r"bad\.png"):
        read_photo(tmp_path / "bad.png")
