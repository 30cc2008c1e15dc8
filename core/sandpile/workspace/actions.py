"""What can be asked of the session, as values that wait in its queue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from core.base.progress import Progress
from core.documents.subject import Subject
from core.sandpile.avalanche import threshold_at
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, Board, same_cells
from core.sandpile.model.checks import checked_place
from core.sandpile.pile import Sandpile
from core.sandpile.random_pile import Pile, RandomPile

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result

Work: TypeAlias = "Pile | Heap | Result"
"""What the tab can show."""


@dataclass(eq=False)
class Drop:
    """On a graph, `x` is the number of a vertex or a sink on `board`, and `y` is 0.

    Actions in a row with the same `gesture` make one undo step.
    """

    x: int
    y: int
    grains: int = 1
    gesture: object = None
    board: AnyBoard | None = None  # that was on show when the cell was chosen
    shown: bool = False

    def aim_at(self, board: AnyBoard) -> None:
        """Follow the cell to the board as it has become while the drop waited."""
        ((self.x, self.y),) = same_cells([(self.x, self.y)], self.board or board, board)
        self.board = board

    def arguments(self, board: AnyBoard) -> tuple[Any, ...]:
        """Those of `Sandpile.drop`."""
        self.aim_at(board)
        width = board.width if isinstance(board, Board) else len(board.data.names)
        return *board.address(*checked_place(self.x, self.y, width, board.height)), self.grains

    def topples(self, pile: Pile) -> bool:
        arguments = self.arguments(pile.board)
        if isinstance(pile, RandomPile):
            return not pile.with_drop(*arguments).is_stable
        if pile.board.is_sink(self.x, self.y):
            return False
        cell = self.y * pile.width + self.x
        return int(pile.raw_heights.flat[cell]) + self.grains >= threshold_at(pile.board, cell)

    def pours_with(self, other: object) -> bool:
        return (
            isinstance(other, Drop) and self.gesture is not None and self.gesture is other.gesture
        )


@dataclass(eq=False)
class Change:
    """`make` runs in a job. If it gives an unstable heap, the cascade is played."""

    label: str
    make: Callable[[Pile, Progress], Work]
    subject: Subject | None = None  # None carries on with the present one
    gesture: object = None
    on_shown: Callable[[], object] | None = None
    on_abandoned: Callable[[], object] | None = None
    promise: Callable[[], Work] | None = None  # what `make` gives, if quick to tell
    shown: bool = False


@dataclass(eq=False)
class Edit:
    """A change to a drawing, which may find it or leave it a draft. With a `label` it is a job."""

    apply: Callable[[Sandpile | Heap], Heap]
    gesture: object = None
    on_shown: Callable[[], object] | None = None
    label: str = ""


Action = Drop | Change | Edit
