"""What an experiment is to do. The design alone decides the result."""

import math
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.boards.named import NAMED_BOARDS, name_and_size
from core.sandpile.experiment.memory import bytes_needed, check_memory
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import whole_number
from core.sandpile.model.dice import checked_seed
from core.sandpile.model.graph import Graph
from core.sandpile.model.rule import MAX_WAYS, Rule
from core.sandpile.rules import rule_named

_GRIDS = {"square": 4, "hexagons": 6, "moore": 8}  # and their neighbours
_USUAL_DEGREE = 6  # no named board has more on average, unless its degree grows with its size
_DEGREES = _GRIDS | {"directed": 12}  # it has 2, but the solver of its mean reserves as for 12
BOARDS = {
    "square": "Square grid",
    "hexagons": "Hexagons",
    "moore": "Squares with 8 neighbours",
    **{name: board.title for name, board in NAMED_BOARDS.items()},
}
USUAL_REPLICAS = 20
MAX_SIZES, MAX_REPLICAS, MAX_DROPS = 16, 1000, 10**15
MAX_CELLS = 120_000_000
"""Of all sizes and replicas together, since all are in memory at once."""


@dataclass(frozen=True)
class Design:
    """`sizes` are sorted, and `drops` are those of each size, shared among its replicas."""

    model: str
    board: str
    sizes: tuple[int, ...]
    drops: tuple[int, ...]
    seed: int
    replicas: int

    @property
    def rule(self) -> Rule:
        return rule_named(self.model)

    @property
    def title(self) -> str:
        return f"{self.rule.title} – {BOARDS[self.board]}"

    @property
    def command(self) -> str:
        drops = self.drops[:1] if len(set(self.drops)) == 1 else self.drops
        return (
            f"sandsaw experiment --model {self.model} --board {self.board} "
            f"--sizes {','.join(map(str, self.sizes))} --drops {','.join(map(str, drops))} "
            f"--seed {self.seed} --replicas {self.replicas}"
        )


def checked_design(
    sizes: Any,
    drops: Any,
    model: object = "btw",
    board: object = None,
    seed: object = 0,
    replicas: object = USUAL_REPLICAS,
) -> Design:
    """One that can be run: within the limits, and within this machine's memory."""
    design = well_formed_design(sizes, drops, model, board, seed, replicas)
    name, copies = design.board, design.replicas
    whole_number(design.sizes[-1], "The largest size", most=_most_size(design))
    if (cells := sum(cells_at_size(name, size) for size in design.sizes)) * copies > MAX_CELLS:
        raise SandsawError(
            f"These sizes have {cells:,} cells together. With {copies} replicas the limit is "
            f"{MAX_CELLS // copies:,}."
        )
    check_memory(sum(_bytes_of(name, size, copies) for size in design.sizes))
    return design


def well_formed_design(
    sizes: Any, drops: Any, model: object, board: object, seed: object, replicas: object
) -> Design:
    """One that a result may have, whatever machine it came from."""
    rule = rule_named(model)
    name = _checked_board(
        ("line" if rule.longest_line else "square") if board is None else board, rule
    )
    sizes = [whole_number(size, "A size", least=1) for size in _listed(sizes)]
    whole_number(len(sizes), "The number of sizes", least=1, most=MAX_SIZES)
    if repeated := [size for size in sizes if sizes.count(size) > 1]:
        raise SandsawError(f"The size {repeated[0]} is given twice.")
    counts = [
        whole_number(count, "The number of drops", least=1, most=MAX_DROPS)
        for count in _listed(drops)
    ]
    if len(counts) not in (1, len(sizes)):
        raise SandsawError("Give one number of drops, or one for each size.")
    copies = whole_number(replicas, "The number of replicas", least=2, most=MAX_REPLICAS)
    sizes, counts = zip(*sorted(zip(sizes, counts * len(sizes), strict=False)), strict=True)
    return Design(rule.name, name, sizes, tuple(counts), checked_seed(seed), copies)


def board_of(name: str, size: int) -> AnyBoard:
    if name in _GRIDS:
        return Board(size, size, neighbours=_GRIDS[name])
    return Graph.named(f"{name}:{size}")


def cells_at_size(name: str, size: int) -> int:
    """On a tiling, only roughly."""
    if name in _GRIDS:
        return size * size
    name_and_size(f"{name}:{size}")
    return NAMED_BOARDS[name].cells(size)


def length_of(name: str, size: int) -> int:
    """The L of the scaling laws: the size, unless that counts levels or dimensions."""
    cells = cells_at_size(name, size)  # which refuses a size that the board does not have
    if name == "sierpinski":
        return 1 << size
    return cells if name in ("tree", "hypercube") else size


def _most_size(design: Design) -> int:
    if design.board in _GRIDS:
        return math.isqrt(min(MAX_CELLS // design.replicas, MAX_WAYS // _GRIDS[design.board]))
    most = design.rule.longest_line or MAX_SIDE
    return min(most, NAMED_BOARDS[design.board].most)


def _bytes_of(name: str, size: int, replicas: int) -> int:
    degree = size if name in ("complete", "hypercube") else _DEGREES.get(name, _USUAL_DEGREE)
    cells = cells_at_size(name, size)
    return bytes_needed(cells, cells * degree, replicas, is_grid=name in _GRIDS)


def _checked_board(name: object, rule: Rule) -> str:
    if not isinstance(name, str) or name.lower() not in BOARDS:
        raise SandsawError(
            f"There is no board {reprlib.repr(name)} for an experiment. Give its name, with no "
            f"size: {', '.join(BOARDS)}."
        )
    if rule.longest_line and name.lower() != "line":
        raise SandsawError(f"The {rule.title} model runs on the board line, not on {name}.")
    return name.lower()


def _listed(numbers: Any) -> list[Any]:
    if not isinstance(numbers, Iterable) or isinstance(numbers, str):
        return [numbers]
    return list(islice(numbers, MAX_SIZES + 1))  # one too many is enough to refuse them
