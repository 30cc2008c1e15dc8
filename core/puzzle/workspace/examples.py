"""The bundled sets of pieces, and a worksheet."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files

from core.base.progress import Progress
from core.puzzle import making
from core.puzzle.cards import TRIANGLES, CardLayout
from core.puzzle.formats.document import Document
from core.puzzle.formats.reading import parse_pieces


@dataclass(frozen=True)
class ExampleSet:
    title: str
    blurb: str
    file: str
    rotate: bool = False
    size: tuple[int, int] | None = None
    halves: str = ""
    layout: CardLayout | None = None  # of a worksheet, whose file has its pairs

    def read(self) -> bytes:
        return files("resources").joinpath("examples", f"{self.file}.json").read_bytes()

    def document(self, progress: Progress) -> Document:
        if self.layout is not None:
            pairs = json.loads(self.read())
            return making.make_worksheet(pairs, seed=1, layout=self.layout, title=self.blurb)[0]
        pieces = replace(parse_pieces(self.read(), progress=progress).pieces, halves=self.halves)
        return Document(pieces, self.title, self.rotate, self.size)


EXAMPLES = (
    ExampleSet("5×5", "A small classic set", "5x5"),
    ExampleSet("50×50", "2,500 pieces", "50x50"),
    ExampleSet("Scramble Squares", "Heads meet tails", "scramble", True, (3, 3), "head,tail"),
    ExampleSet("Broken set", "Three faults to find", "broken"),
    ExampleSet("Tetravex", "IDs repeat", "tetravex", size=(4, 4)),
    ExampleSet("Turned pieces", "Any way up", "turned", rotate=True),
    ExampleSet("Worksheet", "Fractions and roots", "worksheet", layout=TRIANGLES),
)
