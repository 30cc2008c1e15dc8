"""What can be asked of the session, as values that wait in its queue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.sand import Sand
from core.session.keeping import WorkLine

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result

Work: TypeAlias = "Sand | Result"
"""What the tab can show."""


@dataclass(eq=False)
class Drop:
    """Actions in a row with the same `gesture` make one undo step."""

    cell: int
    board: AnyBoard  # that was on show when the cell was chosen
    grains: int = 1
    gesture: object = None
    shown: bool = False

    def cell_on(self, board: AnyBoard) -> int:
        """The board may have changed while the drop waited."""
        return board.same_cell(self.cell, self.board)

    def topples(self, pile: Sand) -> bool:
        cell = pile.landing(self.cell_on(pile.board))
        if pile.board.is_sink(cell):
            return False
        limit = pile.limits(np.array([cell]))[0]
        return bool(int(pile.raw_heights.flat[cell]) + self.grains >= limit)

    def pours_with(self, other: object) -> bool:
        return (
            isinstance(other, Drop) and self.gesture is not None and self.gesture is other.gesture
        )


@dataclass(eq=False)
class Change:
    """`make` runs in a job. If it gives unstable sand, the cascade is played."""

    label: str
    make: Callable[[Sand, Progress], Work]
    work_line: WorkLine | None = None  # None carries on with the present one
    gesture: object = None
    on_shown: Callable[[], object] | None = None
    on_abandoned: Callable[[], object] | None = None
    on_refused: Callable[[SandsawError], object] | None = None  # in place of `failed`
    promise: Callable[[], Work] | None = None  # what `make` gives, if quick to tell
    shown: bool = False


@dataclass(eq=False)
class Edit:
    """A change to a drawing, which may find it or leave it a draft. With a `label` it is a job."""

    apply: Callable[[Sand], Sand]
    gesture: object = None
    on_shown: Callable[[], object] | None = None
    label: str = ""


Action = Drop | Change | Edit
