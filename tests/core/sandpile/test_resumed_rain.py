from core.base.progress import no_progress
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.resuming import ResumableRain
from core.sandpile.workspace.graph_edits import move_vertex


def test_the_rain_carries_on_over_added_grains():
    source = ResumableRain(seed=1, at=None)
    pile = source.fall(1, Sandpile.filled(4, 4, 3), no_progress)
    source.note_drop(80, 1, Board(9, 9))  # on a pile that was then undone
    source.note_drop(9, 5, pile.board)
    source.fall(1, pile.drop(1, 2, 5), no_progress)
    assert source.rain.statistics.drops == 2


def test_the_rain_starts_afresh_on_another_pile():
    source = ResumableRain(seed=1, at=None)
    source.fall(1, Sandpile(), no_progress)
    source.note_drop(80, 1, Board(9, 9))
    assert source.fall(1, Sandpile(board=Board(9, 9)), no_progress).grains == 1
    assert source.rain.statistics.drops == 1


def test_a_watched_drop_is_left_to_topple():
    source = ResumableRain(seed=0, at=0)
    assert source.fall(None, Sandpile("30"), no_progress).heights.tolist() == [[4, 0]]
    assert source.rain.pile == Sandpile("01")


def test_rain_on_a_graph_takes_added_grains_and_keeps_a_new_drawing():
    source = ResumableRain(seed=1, at=None)
    pile = source.fall(1, Sandpile(board=Graph.named("wheel:4")), no_progress)
    source.note_drop(2, 5, pile.board)
    source.note_drop(4, 1, pile.board)  # on the sink
    pile = source.fall(1, pile.drop(3, 5), no_progress)
    assert source.rain.statistics.drops == 2
    moved = Sandpile(move_vertex(pile, 1, (7, 7)))
    assert source.fall(1, moved, no_progress).board is moved.board
