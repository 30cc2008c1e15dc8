"""Damaged files for the pile readers: python -m tests.fuzz.piles"""

import tempfile
from pathlib import Path

import numpy as np

from core.sandpile.formats.reading import PILE_FORMATS, parse_pile
from core.sandpile.formats.writing import PILE_EXTENSIONS, write_pile
from core.sandpile.model.board import Board
from core.sandpile.pile import Sandpile
from tests import DATA
from tests.fuzz.harness import fuzz, mutated


def seeds() -> list[bytes]:
    """The test files, and a pile on an awkward board in every format that Sandsaw writes."""
    paths = sorted([*DATA.glob("piles/*"), *DATA.glob("printed/*")])
    board = Board(5, 4, neighbours=6, outline="disc", sinks=[(2, 2)])
    pile = Sandpile(np.arange(20).reshape(4, 5) % 6, board=board)
    with tempfile.TemporaryDirectory() as folder:
        for extension in PILE_EXTENSIONS:
            paths.append(Path(folder, f"pile{extension}"))
            write_pile(pile, paths[-1], scale=2)
        return [path.read_bytes() for path in paths]


def cases(chance):
    corpus, formats = seeds(), [*PILE_FORMATS, *[None] * 30]
    while True:
        yield mutated(corpus, chance), {"format": chance.choice(formats)}


if __name__ == "__main__":
    fuzz(parse_pile, cases)
