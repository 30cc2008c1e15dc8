"""Damaged sets for the piece readers and `solve`: python -m tests.fuzz.pieces"""

import json
import random
from dataclasses import replace

from core.base.progress import Progress
from core.puzzle.assembly.documents import halves_on_offer
from core.puzzle.assembly.solving import solve
from core.puzzle.formats.document import Document
from core.puzzle.formats.reading import PUZZLE_FORMATS, parse_pieces
from core.puzzle.formats.writing import pieces_text
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pins import pins_of
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.solution import SolveStatus
from core.puzzle.model.tiles import side_colours
from tests import DATA
from tests.fuzz.harness import fuzz, mutated

_LINE_FORMS = ("{} {} {} {}", "{}{}{}{}", "(c{}, c{}, c{}, c{})", "[{}, {}, {}, {}],")
_OTHER_SEEDS = (
    b"2 2\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n",
    b"| top | right | bottom | left |\n|---|---|---|---|\n| | a | | |\n| | | | a |\n",
    b"[Piece(top=None, right=np.int64(1), bottom=None, left=None), Piece {left: 0x1, up: null}]",
    b'\'[{"top":false,"left":false,"right":"\\\\u00e9","bottom":false}]\'',
    b'{"top": [null, null], "left": [null, 1], "right": [1, null], "bottom": [null, null]}',
    b"[{n: null, e: {id: 1}, s: null, w: null}, {n: null, e: null, s: null, w: {id: 1}}]",
    b"N,E,S,W,pinned at\n0,1,2,0,1\n0,0,3,1,\n2,4,0,0,\n3,0,0,4,\n",
    b"2 2\nX a b X\nX X c a @\nb d X X\nc X X d\n",
)


def unnamed_set(chance: random.Random) -> bytes:
    """Part or all of a set whose sides have no names, in any order and layout."""
    width, height, border = chance.randint(1, 4), chance.randint(1, 4), chance.random() < 0.5
    labels = chance.choice((2, 4, 9))
    made = cut(width, height, seed=chance.randrange(99), labels=labels, border=border)
    order, form = chance.sample(SIDE_NAMES, 4), chance.choice(_LINE_FORMS)
    lines = [
        form.format(*(int(piece[side]) for side in order)) + " @" * (chance.random() < 0.05)
        for piece in made.pieces[chance.choice((0, 0, 1, 5)) :]
    ]
    head = chance.choice(("", f"{width} {height}\n", f"{width}\n{labels}\n1\n1 1 1 1\n"))
    return (head + "\n".join(lines)).encode()


def damaged_set(chance: random.Random) -> bytes:
    """Well-formed JSON whose pieces are wrong, which damage to bytes seldom yields."""
    pieces: list[dict[str, object]] = []
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        width, height = (chance.choice((1, 1, 2, 2, 3, 4, 6, 9)) for _ in "xy")
        labels, rotate = chance.choice((None, None, None, 2, 30)), chance.random() < 0.1
        made = cut(width, height, seed=chance.randrange(4), labels=labels, rotate=rotate)
        pieces += [dict(piece) for piece in made.pieces]
    for piece in pieces if chance.random() < 0.3 else ():  # halves, by sign
        piece.update({side: f"-{piece[side]}" for side in ("top", "left") if piece[side]})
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


def check(
    data: bytes, rotate: bool, progress: Progress, halves: str = "", **way: str | None
) -> None:
    """Raises AssertionError if a piece is lost or a wrong board is called right."""
    reading = parse_pieces(data, rotate=rotate, **way, progress=progress)
    pieces = replace(reading.pieces, halves=halves)
    halves_on_offer(Document(pieces))
    side_colours(pieces)
    solution = solve(pieces, rotate=rotate, size=reading.size, time_limit=0.05, progress=progress)
    laid = [piece for piece in solution.layout.pieces if piece != HOLE]
    assert sorted([*laid, *solution.layout.leftovers]) == list(range(len(pieces)))
    assert (solution.outcome is SolveStatus.SOLVED) == (solution.diagnosis.total == 0)
    if solution.outcome is SolveStatus.SOLVED:
        assert not any(faults(pieces.sides, solution.layout, rotate=rotate, joining=pieces.joining))
        assert all(solution.layout.pieces[at] == piece for at, piece in pins_of(pieces).items())
    str(solution.diagnosis).encode()
    for finding in solution.diagnosis.findings[:2]:
        for fix in finding.fixes:
            pieces = apply_fix(pieces, fix)
    assert parse_pieces(pieces_text(pieces.pieces)).pieces.sides == pieces.sides


def cases(chance):
    samples = sorted([*DATA.glob("puzzles/*"), *DATA.glob("foreign-puzzles/*")])
    corpus = [*(path.read_bytes() for path in samples), *_OTHER_SEEDS]
    options = {
        "format": [*PUZZLE_FORMATS, "json:2", *[None] * 40],
        "side_order": ["nswe", "ltrb", *[None] * 30],
        "border": ["0", "none", "grey", *[None] * 30],
        "encoding": ["cp1251", "utf-16", *[None] * 60],
        "halves": ["sign", "case", "1,2", *[""] * 8],
        "rotate": [True, *[False] * 4],
    }
    while True:
        make = chance.choice((damaged_set, unnamed_set, None, None))
        data = make(chance) if make else mutated(corpus, chance)
        yield data, {name: chance.choice(values) for name, values in options.items()}


if __name__ == "__main__":
    fuzz(check, cases)
