import numpy as np
import pytest

from gui.widgets.images import to_image


@pytest.mark.parametrize("width", [1, 3, 4, 7])
def test_every_width_keeps_its_pixels(width):
    indexes = np.random.default_rng(width).integers(0, 2, (5, width), np.uint8)
    table = [0xFF102030, 0xFFA0B0C0]
    rgb = np.array([[0x10, 0x20, 0x30], [0xA0, 0xB0, 0xC0]], np.uint8)[indexes]
    for image in (to_image(indexes, table), to_image(rgb)):
        pixels = [[image.pixel(x, y) for x in range(width)] for y in range(5)]
        assert pixels == np.array(table)[indexes].tolist()
