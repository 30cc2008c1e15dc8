"""Damage a random puzzle in one known way, and the diagnosis names exactly that."""

import random

import pytest

from core.puzzle.assembly.solving import solve
from core.puzzle.making.cutting import cut
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.findings import Fault
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import STEPS
from core.puzzle.model.solution import SolveStatus
from tests.piece_sets import SIDES, STYLES, classic_rows, shuffled

TRIALS = 80


class Puzzle:
    """A random puzzle, thin and tiny ones as often as plump ones."""

    def __init__(self, seed, least=1):
        self.seed, self.rng = seed, random.Random(seed)
        self.width = self.height = 1
        while self.width * self.height == 1:
            self.width, self.height = (
                max(least, self.rng.choice([1, 2, 2, 3, 4, 7, 12])) for _ in "xy"
            )
        self.style = self.rng.choice(STYLES)
        self.rows = classic_rows(self.width, self.height, self.style, seed)
        self.places = [(x, y) for y in range(self.height) for x in range(self.width)]

    def __repr__(self):
        return f"seed {self.seed}: {self.width}×{self.height}, {self.style}"

    def at(self, place):
        return self.rows[place[1]][place[0]]

    def side(self, border):
        """A random side that is, or is not, a border."""
        sides = [(p, s) for p in self.places for s in SIDES if (self.at(p)[s] is False) == border]
        return self.rng.choice(sides)

    def finding(self, without=(), extra=()):
        kept = [self.at(place) for place in self.places if place not in without]
        self.pieces = gather(shuffled([kept, extra], self.seed))
        self.solution = solve(self.pieces)
        assert self.solution.diagnosis.total == 1, (self, str(self.solution.diagnosis))
        assert self.solution.outcome is SolveStatus.FAULTY
        return self.solution.diagnosis.findings[0]

    def assert_laid_right(self, holes=()):
        laid = [
            None if piece == HOLE else self.pieces.pieces[piece]
            for piece in self.solution.layout.pieces
        ]
        assert self.solution.layout.width == self.width, self
        assert laid == [None if place in holes else self.at(place) for place in self.places], self

    def assert_blames(self, finding, place, side):
        blamed = [(self.pieces.pieces[s.piece], s.side, s.place) for s in finding.spots]
        assert (self.at(place), side, place) in blamed, (self, finding)
        for fix in finding.fixes[:1]:
            assert solve(apply_fix(self.pieces, fix)).outcome is SolveStatus.SOLVED, (self, finding)
        assert finding.fixes


def puzzles(least=1):
    return (Puzzle(seed, least) for seed in range(TRIALS))


def test_missing_piece():
    for puzzle in puzzles():
        x, y = place = puzzle.rng.choice(puzzle.places)
        finding = puzzle.finding(without=[place])
        corner = x in (0, puzzle.width - 1) and y in (0, puzzle.height - 1)
        assert finding.kind is (Fault.MISSING_CORNER if corner else Fault.MISSING), puzzle
        assert [spot.place for spot in finding.spots] == [place]
        assert finding.needs == gather([puzzle.at(place)]).sides[0]
        puzzle.assert_laid_right(holes=[place])


def test_two_missing_pieces_side_by_side():
    for puzzle in puzzles(least=3):
        (x, y), side = puzzle.side(border=False)
        dx, dy = STEPS[SIDES.index(side)]
        holes = [(x, y), (x + dx, y + dy)]
        finding = puzzle.finding(without=holes)
        assert finding.kind is Fault.MISSING
        assert {spot.place for spot in finding.spots} == set(holes)
        puzzle.assert_laid_right(holes)


@pytest.mark.parametrize(("axis", "noun"), [(1, "Row"), (0, "Column")])
def test_missing_line(axis, noun):
    for puzzle in puzzles(least=2):
        line = puzzle.rng.choice(puzzle.places)[axis]
        holes = [place for place in puzzle.places if place[axis] == line]
        finding = puzzle.finding(without=holes)
        assert finding.message.startswith(f"{noun} {line + 1} is missing"), (puzzle, finding)
        puzzle.assert_laid_right(holes)


SLIPS = {
    "letter added": lambda old: f"{old}q",
    "case": lambda old: old.upper() if isinstance(old, str) else f"O{old}",
    "space": lambda old: f"{old} ",
    "type or length": lambda old: f"{old[:1]}l{old[1:]}" if isinstance(old, str) else str(old),
    "border": lambda old: False,
}


@pytest.mark.parametrize("slip", SLIPS)
def test_typo(slip):
    for puzzle in puzzles():
        place, side = puzzle.side(border=False)
        right = puzzle.at(place)[side]
        puzzle.at(place)[side] = SLIPS[slip](right)
        finding = puzzle.finding()
        assert finding.kind is Fault.TYPO, (puzzle, finding)
        puzzle.assert_blames(finding, place, side)
        puzzle.assert_laid_right()
        assert len(puzzle.solution.marks) == 2
        if puzzle.style != "random" and len(puzzle.places) > 4:
            assert finding.fixes[0].value == right, (puzzle, finding)


def test_typo_that_is_another_seams_id():
    for puzzle in puzzles():
        place, side = puzzle.side(border=False)
        right = puzzle.at(place)[side]
        others = [puzzle.at(p)[side] for p in puzzle.places]
        if others := [other for other in others if other is not False and other != right]:
            puzzle.at(place)[side] = puzzle.rng.choice(others)
            finding = puzzle.finding()
            assert finding.kind is Fault.TYPO, (puzzle, finding)
            assert finding.fixes[0].value == right
            puzzle.assert_blames(finding, place, side)
            puzzle.assert_laid_right()


@pytest.mark.parametrize("collides", [False, True])
def test_id_where_a_border_should_be(collides):
    for puzzle in puzzles():
        place, side = puzzle.side(border=True)
        ids = [puzzle.at(p)[side] for p in puzzle.places if puzzle.at(p)[side] is not False]
        puzzle.at(place)[side] = puzzle.rng.choice(ids) if collides and ids else "false"
        finding = puzzle.finding()
        assert finding.kind is Fault.TYPO, (puzzle, finding)
        puzzle.assert_blames(finding, place, side)
        puzzle.assert_laid_right()


@pytest.mark.parametrize("border", [False, True])
def test_absent_side(border):
    for puzzle in puzzles():
        place, side = puzzle.side(border)
        del puzzle.at(place)[side]
        finding = puzzle.finding()
        assert finding.kind is Fault.ABSENT_SIDE, (puzzle, finding)
        puzzle.assert_blames(finding, place, side)
        puzzle.assert_laid_right()


def test_duplicate():
    for puzzle in puzzles():
        copy = dict(puzzle.at(puzzle.rng.choice(puzzle.places)))
        finding = puzzle.finding(extra=[copy])
        assert finding.kind is Fault.DUPLICATE, (puzzle, finding)
        assert [puzzle.pieces.pieces[spot.piece] for spot in finding.spots] == [copy, copy]
        puzzle.assert_laid_right()


@pytest.mark.parametrize("shared", [0, 1, 3])
def test_stray(shared):
    for puzzle in puzzles(least=2):
        stray = dict(puzzle.at(puzzle.rng.choice(puzzle.places)))
        for side in puzzle.rng.sample(SIDES, 4 - shared):
            stray[side] = f"stray {side}"
        finding = puzzle.finding(extra=[stray])
        assert finding.kind is Fault.STRAY, (puzzle, finding)
        assert puzzle.pieces.pieces[finding.spots[0].piece] is stray, (puzzle, finding)
        puzzle.assert_laid_right()


@pytest.mark.parametrize("prefix", ["other ", ""], ids=["own IDs", "shared IDs"])
def test_two_puzzles(prefix):
    for puzzle in puzzles():
        width, height = puzzle.rng.randint(1, 9), puzzle.rng.randint(1, 9)
        other = classic_rows(width, height, puzzle.style, puzzle.seed, prefix)
        if prefix and puzzle.style == "random":
            other = classic_rows(width, height, "random", -1 - puzzle.seed * 7)
        finding = puzzle.finding(extra=shuffled(other))
        assert finding.kind is Fault.SEVERAL_PUZZLES, (puzzle, finding)
        assert f"{width}×{height}" in finding.message, (puzzle, finding)
        assert f"{puzzle.width}×{puzzle.height}" in finding.message, (puzzle, finding)
        assert "two whole puzzles" in finding.message


@pytest.mark.parametrize("ways", [["across"], ["down"], ["across", "down"]])
def test_ring(ways):
    for puzzle in puzzles():
        for y, row in enumerate(puzzle.rows if "across" in ways else []):
            row[0]["left"] = row[-1]["right"] = f"round {y}"
        for x in range(puzzle.width if "down" in ways else 0):
            puzzle.rows[0][x]["top"] = puzzle.rows[-1][x]["bottom"] = f"over {x}"
        assert puzzle.finding().kind is Fault.RING, puzzle
        assert not puzzle.solution.layout.leftovers


def test_turned_piece():
    for puzzle in puzzles(least=2):
        if puzzle.style != "numbers":
            piece = puzzle.at(puzzle.rng.choice(puzzle.places))
            values, turns = [piece[side] for side in SIDES], puzzle.rng.randint(1, 3)
            piece.update(zip(SIDES, values[turns:] + values[:turns], strict=True))
            finding = puzzle.finding()
            assert finding.kind is Fault.TURNED, (puzzle, finding)
            assert [puzzle.pieces.pieces[spot.piece] for spot in finding.spots] == [piece]


def turned_at_random(pieces, rng):
    for piece in pieces:
        values, turns = [piece[side] for side in SIDES], rng.randrange(4)
        piece.update(zip(SIDES, values[turns:] + values[:turns], strict=True))
    return gather(pieces)


def kinds_found(pieces, rotate):
    return [finding.kind for finding in solve(pieces, rotate=rotate).diagnosis.findings]


@pytest.mark.parametrize("size", [(1, 5), (7, 1), (4, 5), (6, 3)])
def test_a_fault_that_splits_a_turned_puzzle(size):
    for seed in range(20):
        rows = classic_rows(*size, "random", seed)
        del (rows if size[1] > 1 else rows[0])[1]
        pieces = turned_at_random(shuffled(rows, seed), random.Random(seed))
        assert kinds_found(pieces, rotate=True) == [Fault.MISSING], seed


def test_a_turned_set_with_a_fault_needs_turning_first():
    rows = classic_rows(5, 5)
    del rows[2][2]
    pieces = turned_at_random(shuffled(rows), random.Random(0))
    assert kinds_found(pieces, rotate=False) == [Fault.TURNED, Fault.MISSING]


def test_allowing_turns_does_not_blur_a_fault_of_an_upright_set():
    pieces = shuffled(classic_rows(5, 4, "numbers"))
    assert kinds_found(gather([*pieces, pieces[0]]), rotate=True) == [Fault.DUPLICATE]


def test_one_fault_in_a_turned_set_whose_ids_repeat():
    for seed in range(20):
        first, *rest = cut(6, 5, seed=seed, labels=5, rotate=True).pieces
        side = next(side for side in SIDES if first[side])
        for pieces, words in (rest, "missing from"), ([first, first, *rest], "too many for"):
            (finding,) = solve(gather(pieces), rotate=True).diagnosis.findings
            assert f"{words} 6×5" in finding.message
        assert kinds_found(gather([first | {side: "x"}, *rest]), rotate=True) == [Fault.TYPO]
