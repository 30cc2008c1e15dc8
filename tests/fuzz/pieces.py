"""Damaged sets for the piece readers and `solve`: python -m tests.fuzz.pieces"""

import json
import random

from core.base.progress import Progress
from core.puzzle.assembly.solving import solve
from core.puzzle.formats.reading import PUZZLE_FORMATS, parse_pieces
from core.puzzle.formats.writing import pieces_text
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.findings import apply_fix
from core.puzzle.model.layout import HOLE
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.solution import Outcome
from tests import DATA
from tests.fuzz.harness import fuzz, mutated

_OTHER_SEEDS = (
    b"2 2\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n",
    b"| top | right | bottom | left |\n|---|---|---|---|\n| | a | | |\n| | | | a |\n",
    b"[Piece(top=None, right=np.int64(1), bottom=None, left=None), Piece {left: 0x1, up: null}]",
    b'\'[{"top":false,"left":false,"right":"\\\\u00e9","bottom":false}]\'',
    b'{"top": [null, null], "left": [null, 1], "right": [1, null], "bottom": [null, null]}',
)


def damaged_set(chance: random.Random) -> bytes:
    """Well-formed JSON whose pieces are wrong, which damage to bytes seldom yields."""
    pieces: list[dict[str, object]] = []
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        width, height = (chance.choice((1, 1, 2, 2, 3, 4, 6, 9)) for _ in "xy")
        labels, rotate = chance.choice((None, None, None, 2, 30)), chance.random() < 0.1
        made = cut(width, height, seed=chance.randrange(4), labels=labels, rotate=rotate)
        pieces += [dict(piece) for piece in made.pieces]
    for _ in range(chance.choice((0, 1, 1, 2, 3, 6, 20))):
        piece, other = chance.choice(pieces), chance.choice(pieces)
        side, its_side = chance.choice(SIDE_NAMES), chance.choice(SIDE_NAMES)
        match chance.randrange(6):
            case 0 if len(pieces) > 1:
                pieces.remove(piece)
            case 1:
                pieces.append(dict(piece))
            case 2:
                piece[side], other[side] = other.get(side), piece.get(side)
            case 3:
                piece[side] = other.get(its_side)
            case 4:
                piece[side] = chance.choice((False, True, 0, 1.5, "", "x", [], float("nan")))
            case _:
                piece.pop(side, None)
    step = chance.randint(1, 6)
    rows = [pieces[start : start + step] for start in range(0, len(pieces), step)]
    return json.dumps(rows if chance.random() < 0.1 else pieces).encode()


def check(data: bytes, format: str | None, rotate: bool, progress: Progress) -> None:
    """Raises AssertionError if a piece is lost or a wrong board is called right."""
    reading = parse_pieces(data, format=format, progress=progress)
    pieces = reading.pieces
    solution = solve(pieces, rotate=rotate, size=reading.size, time_limit=0.05, progress=progress)
    laid = [piece for piece in solution.layout.pieces if piece != HOLE]
    assert sorted([*laid, *solution.layout.leftovers]) == list(range(len(pieces)))
    assert (solution.outcome is Outcome.SOLVED) == (solution.diagnosis.total == 0)
    if solution.outcome is Outcome.SOLVED:
        assert not any(faults(pieces.sides, solution.layout, rotate=rotate))
    str(solution.diagnosis).encode()
    for finding in solution.diagnosis.findings[:2]:
        for fix in finding.fixes:
            pieces = apply_fix(pieces, fix)
    assert parse_pieces(pieces_text(pieces.pieces)).pieces.sides == pieces.sides


def cases(chance):
    corpus = [*(path.read_bytes() for path in sorted(DATA.glob("puzzles/*"))), *_OTHER_SEEDS]
    formats = [*PUZZLE_FORMATS, "json:2", *[None] * 40]
    while True:
        data = damaged_set(chance) if chance.random() < 0.3 else mutated(corpus, chance)
        yield data, {"format": chance.choice(formats), "rotate": chance.random() < 0.2}


if __name__ == "__main__":
    fuzz(check, cases)
