"""The dollar game on the table: starting one, and showing whether it can be won."""

from collections.abc import Callable
from itertools import islice

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import MOST_LISTED, listed
from core.sandpile.boards.data import Vertex, name_text
from core.sandpile.chips import DollarGame, Move, reduction
from core.sandpile.model.graph import Graph, any_graph
from core.sandpile.pictures.figure import drawing_of
from core.sandpile.piles.cascade import Cascade, cascade_by
from core.sandpile.piles.sand import Sand
from core.sandpile.piles.steppers import Frames
from core.sandpile.workspace.actions import Edit
from core.sandpile.workspace.graph_edits import remove_vertex

_MOST_MOVES, _MOST_COUNTS = 300, 10**6  # that are shown before the rest is skipped


def game_of(sand: Sand) -> DollarGame:
    """The grains become chips. A sink with no edges, as a new drawing has, is left out."""
    graph = sand.board
    if not isinstance(graph, Graph):
        raise SandsawError("The dollar game is played on a graph.")
    chips = graph.literal_of(sand.raw_heights)
    for sink in graph.sinks:
        if graph.size and graph.number(sink) not in graph.data.edges[:, :2]:
            return game_of(remove_vertex(sand, sink))
    return DollarGame.on(any_graph(graph.data._replace(drawing=drawing_of(graph))), chips)


def game_edit(change: Callable[[DollarGame], DollarGame], gesture: object = None) -> Edit:
    def apply(sand: Sand) -> DollarGame:
        if not isinstance(sand, DollarGame):
            raise SandsawError("The game is no longer on show, so it was not changed.")
        return change(sand)

    return Edit(apply, gesture)


class Explanation:
    """The way to the form that is reduced at the deepest debt, with words for each step."""

    def __init__(self, game: DollarGame, progress: Progress) -> None:
        divisor, most = game.divisor, min(_MOST_MOVES, _MOST_COUNTS // game.board.size)
        root = divisor.network.names[divisor.chips.argmin()]
        moves: list[Move] = []
        for move in islice(reduction(divisor, root), most):
            progress(len(moves) / most)
            moves.append(move)
        end, name = DollarGame(divisor.reduced(root, progress=progress)), _names([root])
        if end.divisor.is_effective:
            verdict = "Yes: no debt is left"
        else:
            verdict = f"No: {name} stays in debt, since no set without it can afford to lend"
        self.words = [f"The others will clear their debts, and then give {name} all that they can."]
        self.burning = [(), *(move.vertices * (move.action == "burn") for move in moves), ()]
        self.words += map(_told, moves, self.burning)
        self.words += [f"{'Many moves later. ' * (len(moves) == most)}{verdict}. Esc goes back."]
        frames = [
            each.raw_heights for each in (game, *(DollarGame(move.after) for move in moves), end)
        ]
        self.cascade: Cascade = cascade_by(Frames(game.board, frames, game.chance), frames[0])


def _told(move: Move, burning: tuple[Vertex, ...]) -> str:
    alight = set(burning if move.action == "burn" else ())
    who = _names([vertex for vertex in move.vertices if vertex not in alight])
    times = f" {move.times:,} times" * (move.times > 1)
    if move.action == "borrow":
        return f"{who} borrows{times}."
    if move.action == "fire":
        return f"The fire has stopped, so {who} can afford to lend{times}."
    if not alight:
        return f"Dhar's fire starts at {who}."
    return f"The fire takes {who}, where there are fewer chips than burning edges."


def _names(vertices: list[Vertex]) -> str:
    return listed([name_text(vertex)[:40] for vertex in vertices[:MOST_LISTED]], len(vertices))
