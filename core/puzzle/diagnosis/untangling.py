"""Draws whole puzzles out of a mixture in which they share IDs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from core.puzzle.diagnosis.fragments import ROW, Cells, Fragment
from core.puzzle.diagnosis.report import Case
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, RIGHT, TOP, Side, Sides

_UNKNOWN = ROW


@dataclass(frozen=True, slots=True)
class _Move:
    """A place to fill in puzzle number `puzzle`, and what is known of that puzzle's size."""

    puzzle: int
    x: int = 0
    y: int = 0
    width: int = _UNKNOWN
    height: int = _UNKNOWN


def whole_puzzles(case: Case) -> list[Fragment]:
    """Whole puzzles that use as many pieces as a backtracking search of linear length finds.

    Places are filled along diagonals, so that a wrong choice shows after a piece or two.
    """
    sides, track = case.sides, case.track
    stock: dict[Sides, list[int]] = defaultdict(list)
    for piece in track(range(len(sides) - 1, -1, -1)):
        stock[sides[piece]].append(piece)
    kinds: dict[tuple[Side, Side], list[Sides]] = defaultdict(list)
    for kind in track(stock):
        if ABSENT not in kind:
            kinds[kind[TOP], kind[LEFT]].append(kind)

    lying: dict[tuple[int, int, int], Sides] = {}
    laid: list[tuple[_Move, int]] = []
    best: list[tuple[_Move, int]] = []
    agreed = 0  # how much of `best` is still in `laid`
    choices: list[tuple[_Move, Iterator[Sides]]] = [(_Move(0), iter(kinds[None, None]))]
    for _ in track(range(8 * len(sides) + 20_000)):
        move, options = choices[-1]
        if (option := next(options, None)) is None:
            choices.pop()
            if not laid:
                break
            _, piece = laid.pop()
            stock[sides[piece]].append(piece)
            agreed = min(agreed, len(laid))
        elif stock[option] and _keeps_the_rim(move, option):
            laid.append((move, stock[option].pop()))
            lying[move.puzzle, move.x, move.y] = option
            following = _next_move(move, option)
            if following.puzzle > move.puzzle and len(laid) > len(best):
                best[agreed:], agreed = laid[agreed:], len(laid)
                if len(best) == len(sides):
                    break
            puzzle, x, y = following.puzzle, following.x, following.y
            top = lying[puzzle, x, y - 1][BOTTOM] if y else None
            left = lying[puzzle, x - 1, y][RIGHT] if x else None
            choices.append((following, iter(kinds.get((top, left), ()))))

    puzzles: dict[int, Cells] = defaultdict(dict)
    for move, piece in track(best):
        puzzles[move.puzzle][move.y * ROW + move.x] = piece
    return [Fragment(cells, case) for cells in puzzles.values()]


def _keeps_the_rim(move: _Move, option: Sides) -> bool:
    """The top row settles the width and the left column the height; the rest must follow."""
    return (not move.y or (option[RIGHT] is None) == (move.x == move.width - 1)) and (
        not move.x or (option[BOTTOM] is None) == (move.y == move.height - 1)
    )


def _next_move(move: _Move, laid: Sides) -> _Move:
    width = move.x + 1 if laid[RIGHT] is None else move.width
    height = move.y + 1 if laid[BOTTOM] is None else move.height
    if move.x and move.y + 1 < height:
        return _Move(move.puzzle, move.x - 1, move.y + 1, width, height)
    diagonal = move.x + move.y + 1
    x = min(diagonal, width - 1)
    if diagonal - x < height:
        return _Move(move.puzzle, x, diagonal - x, width, height)
    return _Move(move.puzzle + 1)
