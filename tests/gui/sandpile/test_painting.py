import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from core.sandpile.model.board import Board
from core.sandpile.pictures.palettes import palette_named
from core.sandpile.piles.pile import Sandpile


def colour_at(grid, image, x, y):
    place = grid.centre_of(grid.scene.board.number((x, y))) * image.devicePixelRatio()
    return image.pixelColor(int(place.x()), int(place.y()))


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("scale", [4.3, 11.5, 37])
def test_the_cell_that_is_painted_is_the_cell_that_is_clicked(user, neighbours, scale):
    pile = Sandpile.random(board=Board(201, 151, neighbours=neighbours), seed=1)
    user.put(pile)
    user.key("C")
    user.grid.set_view(scale, user.grid.surface.centre(75 * 201 + 100) + QPointF(0.3, 0.2))
    image, colours = user.grid.grab().toImage(), palette_named("dune").heights[neighbours]
    for y in range(70, 81):
        for x in range(95, 106):
            assert colour_at(user.grid, image, x, y).name() == colours[pile.heights[y, x]]
    user.click(103, 71)
    user.wait()
    assert user.tab.pile == pile.drop(103, 71)


def test_clicks_near_a_corner_of_a_cell_find_that_cell(user):
    user.put("000/000/000")
    for dx, dy in [(-0.48, -0.48), (0.48, 0.48), (-0.48, 0.48)]:
        place = (
            user.grid.centre_of(user.grid.scene.board.number((1, 1)))
            + QPointF(dx, dy) * user.grid.scale
        )
        user.qtbot.mouseClick(user.grid, Qt.MouseButton.LeftButton, pos=place.toPoint())
    assert user.pile == "000/030/000"


def test_painting_and_clicking_agree_on_a_screen_scaled_by_half(request):
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    run = subprocess.run(
        [*tests, "-k", "corner or (is_clicked and not 8 and not 11)"],
        env=os.environ | {"QT_SCALE_FACTOR": "1.5"},
        cwd=request.config.rootpath,
        capture_output=True,
        text=True,
    )
    assert "5 passed" in run.stdout, run.stdout


def test_fine_stripes_blend_when_zoomed_out_and_follow_a_change(user):
    dark, light = (QColor(palette_named("dune").heights[4][height]) for height in (3, 0))

    def reds():
        image = user.grid.grab().toImage()
        return [colour_at(user.grid, image, x, 1000).red() for x in range(50, 2000, 37)]

    user.put(Sandpile(np.tile(np.uint8([0, 3]), (2048, 1024))))
    user.until(lambda: np.allclose(reds(), (dark.red() + light.red()) / 2, atol=6))
    user.put(Sandpile.filled(2048, 2048, 3))
    user.until(lambda: np.allclose(reds(), dark.red(), atol=2))


def test_styles_and_palettes_differ_and_are_remembered(user, restart):
    user.put("0123")
    pictures = []
    for key in "DCN":
        user.key(key)
        pictures.append(user.grid.grab().toImage())
    assert pictures[0] != pictures[1] != pictures[2] != pictures[0]
    user.choose(user.tab.appearance.palette_menu, "Ink")
    look = restart(user).grid.look
    assert (look.style, look.palette) == ("numbers", "ink")


def test_the_picture_for_a_puzzle_is_large_and_shows_the_pile(user):
    user.put("03")
    picture = user.tab.picture()
    assert (picture.width(), picture.height()) == (2048, 1024)
    assert picture.pixelColor(2000, 9).name() == palette_named("dune").heights[4][3]


def test_a_quiet_drop_on_a_large_pile_is_in_the_next_frame(user):
    user.put(Sandpile.filled(2048, 2048))
    for _ in range(16):  # each frame finishes at least one of the tiles
        before = user.grid.grab().toImage()
    user.type(user.tab.grains_box, 3)
    user.click(1900, 1900)
    assert user.grid.grab().toImage() != before
