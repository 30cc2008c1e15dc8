"""Remake the pictures of the examples, in resources/gallery. Run it with the Python in .venv."""

import sys
from pathlib import Path

from PIL import Image, ImageOps

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from core.base.progress import no_progress  # noqa: E402
from core.sandpile.cascade import Cascade  # noqa: E402
from core.sandpile.films.film import harmonic_film  # noqa: E402
from core.sandpile.model.checks import Counts  # noqa: E402
from core.sandpile.pictures.palettes import DEFAULT_PALETTE  # noqa: E402
from core.sandpile.pictures.pixels import small_picture  # noqa: E402
from core.sandpile.workspace.gallery import GALLERY, Example  # noqa: E402

SIDE = 300  # twice that on screen, for sharp displays
UNDER_WAY = {"One grain too many": 26, "Zero plus zero": 160, "Two slits": 42}  # at these steps


def main() -> None:
    for example in GALLERY:
        cascade = Cascade(example.build(no_progress))
        pixels = small_picture(_telling(example, cascade), cascade.board, 2 * SIDE, DEFAULT_PALETTE)
        picture = ImageOps.pad(Image.fromarray(pixels), (SIDE, SIDE), Image.Resampling.HAMMING)
        picture.quantize(64).save(ROOT / "resources/gallery" / example.picture_name, optimize=True)


def _telling(example: Example, cascade: Cascade) -> Counts:
    if example.plays_harmonics:
        return list(harmonic_film(cascade.board, "xy").frames(5, no_progress))[1]
    if example.title in UNDER_WAY:
        cascade.seek(UNDER_WAY[example.title])
        return cascade.heights
    return cascade.outcome().pile.heights


if __name__ == "__main__":
    main()
