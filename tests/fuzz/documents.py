"""Damaged lists of pairs and .jigsaw files: python -m tests.fuzz.documents"""

import io
import json
import zipfile

from core.base.progress import Progress
from core.drawing import PAPERS
from core.puzzle.cards import LAYOUTS
from core.puzzle.formats.document import parse_document
from core.puzzle.formats.pairs import looks_like_pairs, parse_pairs
from core.puzzle.making.worksheet import make_worksheet
from core.puzzle.play import tidying
from core.puzzle.play.hints import find_goal, hint
from core.puzzle.printing import Handout
from core.puzzle.printing.board import answer_of
from core.puzzle.printing.booklet import Booklet, suggested_size
from tests import DATA
from tests.fuzz.harness import fuzz, mutated
from tests.made_puzzles import texts_on

_LISTS = (
    b"Title\nQ\tA\nHund\tdog\n\tdecoy\n",
    b"| a | b |\n|---|---|\n| a | a |\n",
    b"1.,a,b\n2.,b,c\n",
)
_VALUES = (
    None,
    True,
    -1,
    0,
    1,
    2,
    2**31,
    10**30,
    0.5,
    float("nan"),
    "",
    "sign",
    [],
    {},
    [["a", "a"]],
)


def damaged_document(chance, data):
    """One with a value of its head changed, since a changed byte only fails the checksum."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    part = head = json.loads(members["jigsaw.json"])
    while True:
        key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if not (isinstance(part[key], dict | list) and part[key] and chance.random() < 0.85):
            break
        part = part[key]
    part[key] = chance.choice(_VALUES)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in (members | {"jigsaw.json": json.dumps(head)}).items():
            archive.writestr(name, content)
    return stream.getvalue()


def check(data: bytes, decoys: bool, progress: Progress) -> None:
    """Whatever is read can be played and printed."""
    if data.startswith(b"PK"):
        document = parse_document(data, progress=progress)
    else:
        looks_like_pairs(data)
        pairs = parse_pairs(data, progress=progress).pairs
        layout = list(LAYOUTS.values())[len(data) % 3]
        document, _ = make_worksheet(pairs, seed=1, layout=layout, decoys=decoys, progress=progress)
    if game := document.game:
        assert len(tidying.send(game, game.with_groups([0]), 0).at) == len(document.pieces)
        hint(game, find_goal(game, document.known_solution, time_limit=0.05, progress=progress))
    if document.worksheet:
        assert texts_on(Handout(document, PAPERS["A4"]).page(0))
        return
    size = suggested_size(document, document.cell, PAPERS["A4"], picture=False, ids=True)
    cell, answer = document.cell.scaled(size), answer_of(document)
    assert texts_on(Booklet(document, answer, PAPERS["A4"], cell, False, True).page(0))


def cases(chance):
    lists = [(DATA / "sides" / "pairs.csv").read_bytes(), *_LISTS]
    saved = [path.read_bytes() for path in sorted(DATA.glob("saved/*.jigsaw"))]
    while True:
        is_list = chance.random() < 0.5
        data = mutated(lists, chance) if is_list else damaged_document(chance, chance.choice(saved))
        yield data, {"decoys": chance.random() < 0.3}


if __name__ == "__main__":
    fuzz(check, cases)
