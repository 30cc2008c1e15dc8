"""The bundled sets of pieces."""

from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class ExampleSet:
    title: str
    blurb: str
    file: str
    rotate: bool = False
    size: tuple[int, int] | None = None
    halves: str = ""

    def read(self) -> bytes:
        return files("resources").joinpath("examples", f"{self.file}.json").read_bytes()


EXAMPLES = (
    ExampleSet("5×5", "A small classic set", "5x5"),
    ExampleSet("50×50", "2,500 pieces", "50x50"),
    ExampleSet("Scramble Squares", "Heads meet tails", "scramble", True, (3, 3), "head,tail"),
    ExampleSet("Broken set", "Three faults to find", "broken"),
    ExampleSet("Tetravex", "IDs repeat", "tetravex", size=(4, 4)),
    ExampleSet("Turned pieces", "Any way up", "turned", rotate=True),
)
