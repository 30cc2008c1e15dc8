"""Remake the pictures in resources/gallery and resources/posters, with the Python in .venv."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageOps

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from core.base.progress import no_progress  # noqa: E402
from core.sandpile.films.film import harmonic_film  # noqa: E402
from core.sandpile.model.board import Board  # noqa: E402
from core.sandpile.model.checks import Counts  # noqa: E402
from core.sandpile.pictures import picture_of  # noqa: E402
from core.sandpile.piles.cascade import Cascade  # noqa: E402
from core.sandpile.piles.pile import Sandpile  # noqa: E402
from core.sandpile.workspace.gallery import GALLERY, Example  # noqa: E402

SIDE = 300  # twice that on screen, for sharp displays
UNDER_WAY = {"One grain too many": 26, "Zero plus zero": 160, "Two slits": 42}  # at these steps
POSTERS: dict[str, tuple[Callable[[], Sandpile], str]] = {  # and the colours at their corners
    "Source": (lambda: Sandpile.single_source(2**16), "#ffb000 #ff3d5a #00c2a0 #5a5aff"),
    "Identity": (lambda: Sandpile.identity(240, 132), "#00b4ff #28e07a #b44cff #ffc21a"),
    "Flower": (
        lambda: Sandpile.single_source(2**14, background=2),
        "#ff4fa0 #ff9a1a #7a3cff #ff2d2d",
    ),
    "Lace": (
        lambda: Sandpile.identity(board=Board(180, 99, neighbours=8)),
        "#b4e61e #00c8d2 #ff8c1a #1e64ff",
    ),
}


def main() -> None:
    for example in GALLERY:
        sand = example.build(no_progress)
        counts = sand.raw_heights if sand.waits else _telling(example, Cascade(sand))
        image = picture_of(sand.board, sand.rule).small_image(counts, 2 * SIDE)
        picture = ImageOps.pad(image, (SIDE, SIDE), Image.Resampling.HAMMING)
        picture.quantize(64).save(ROOT / "resources/gallery" / example.picture_name, optimize=True)
    for name, (pile, corners) in POSTERS.items():
        _poster(pile(), corners).save(ROOT / "resources/posters" / f"{name}.png", optimize=True)


def _poster(pile: Sandpile, corners: str) -> Image.Image:
    """The middle of a pile under a wash of colour, so that no two jigsaw pieces are alike."""
    heights = np.asarray(pile.raw_heights, float)
    rows = min(heights.shape[0], round(heights.shape[1] * 0.55))
    columns = min(heights.shape[1], rows * 3 // 2)
    top, left = (heights.shape[0] - rows) // 2, (heights.shape[1] - columns) // 2
    share = (heights / heights.max())[top : top + rows, left : left + columns, None]
    a, b, c, d = (np.array(ImageColor.getrgb(colour)) for colour in corners.split())
    y, x = np.mgrid[0 : 1 : rows * 1j, 0 : 1 : columns * 1j][..., None]
    wash = (a * (1 - x) + b * x) * (1 - y) + (c * (1 - x) + d * x) * y
    wash *= 240 / wash.max(axis=2, keepdims=True)
    lit = wash + (255 - wash) * np.clip(1 - 1.6 * share, 0, 1) * 0.9
    return Image.fromarray((lit * np.clip(2.3 - 1.85 * share, 0, 1)).astype(np.uint8))


def _telling(example: Example, cascade: Cascade) -> Counts:
    if example.plays_harmonics:
        return list(harmonic_film(cascade.board, "xy").frames(5, no_progress))[1]
    if example.title in UNDER_WAY:
        cascade.seek(UNDER_WAY[example.title])
        return cascade.raw_heights
    return cascade.outcome().pile.raw_heights


if __name__ == "__main__":
    main()
