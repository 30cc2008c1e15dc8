import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import solve
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import ABSENT, LEFT, RIGHT, TOP
from core.puzzle.play.game import new_game, with_layout
from core.puzzle.play.hints import find_goal, hint, solve_rest

PAIR = [(None, "a", None, None), (None, None, None, "a")]
# The two middle pieces may lie in either order.
TWO_WAYS = [(None, 1, None, None), (None, 1, None, 1), (None, 1, None, 1), (None, None, None, 1)]


def start(width, height, **options):
    pieces = gather(cut(width, height, seed=1, **options).pieces)
    rotate = options.get("rotate", False)
    solution = solve(pieces, rotate=rotate, size=(width, height))
    return new_game(pieces.sides, width, height, rotate=rotate), solution


def test_a_move_makes_a_new_game_and_counts_the_seam():
    empty = new_game(PAIR, 2, 1)
    half = empty.put(0, 0)
    whole = half.put(1, 1)
    assert [game.layout.pieces for game in (empty, half, whole)] == [
        (HOLE, HOLE),
        (0, HOLE),
        (0, 1),
    ]
    assert (half.joined, half.finished) == (0, False)
    assert (whole.joined, whole.seams, whole.finished) == (1, 1, True)


def test_a_piece_that_is_pushed_out_goes_where_the_other_came_from():
    game = new_game(PAIR, 2, 1).put(0, 0)
    assert game.put(1, 0).layout.pieces == (1, HOLE)
    assert game.put(1, 1).put(1, 0).layout.pieces == (1, 0)


def test_two_borders_never_join_and_ids_on_the_rim_clash():
    game = new_game(PAIR, 2, 1).put(1, 0).put(0, 1)
    assert game.joined == 0
    assert game.clashes == {(0, LEFT), (0, RIGHT), (1, LEFT), (1, RIGHT)}


@pytest.mark.parametrize(("one", "other"), [(1, "1"), (ABSENT, ABSENT)])
def test_sides_that_only_look_alike_do_not_join(one, other):
    game = new_game([(None, one, None, None), (None, None, None, other)], 2, 1)
    assert game.put(0, 0).put(1, 1).clashes == {(0, RIGHT), (1, LEFT)}


def test_all_seams_joined_is_no_finish_while_the_rim_is_wrong():
    game = new_game([("x", "a", None, None), PAIR[1]], 2, 1).put(0, 0).put(1, 1)
    assert (game.joined, game.clashes, game.finished) == (1, {(0, TOP)}, False)


@pytest.mark.parametrize("layout", [(0, 1, 2, 3), (0, 2, 1, 3)])
def test_any_solution_counts(layout):
    assert with_layout(new_game(TWO_WAYS, 4, 1), Layout(4, 1, layout, (0,) * 4)).finished


def test_pieces_turn_only_where_that_is_allowed():
    assert new_game(PAIR, 2, 1).turn(0, 1).layout.turns == (0, 0)
    upside_down = new_game(PAIR, 2, 1, rotate=True).turn(0, 2).turn(1, -2).put(1, 0).put(0, 1)
    assert upside_down.finished


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 11), st.integers(0, 11)), max_size=60))
def test_the_running_count_agrees_with_a_fresh_one_and_no_piece_is_lost(moves):
    sides = gather(cut(4, 3, seed=2, labels=2, rotate=True).pieces).sides
    game = empty = new_game(sides, 4, 3, rotate=True)
    for kind, piece, number in moves:
        game = (game.put(piece, number), game.turn(piece, number), game.take_back(piece))[kind]
    assert game == with_layout(empty, game.layout)


@pytest.mark.parametrize(
    ("layout", "turns"),
    [((0, 0), (0, 0)), ((0, 2), (0, 0)), ((0, -2), (0, 0)), ((0,), (0, 0)), ((0, 1), (0, 1))],
)
def test_a_saved_game_that_does_not_fit_is_refused(layout, turns):
    with pytest.raises(SandsawError, match="does not fit"):
        with_layout(new_game(PAIR, 2, 1), Layout(2, 1, layout, turns))


@pytest.mark.parametrize("options", [{}, {"rotate": True}, {"labels": 4}])
def test_hints_alone_finish_a_muddled_game(options):
    game, solution = start(4, 3, **options)
    for piece in range(6):
        game = game.put(piece, 11 - piece).turn(piece, piece)
    for _ in range(12):
        if not game.finished:
            game, _ = hint(game, find_goal(game, solution, time_limit=5))
    assert game.finished


def test_solving_the_rest_keeps_the_players_own_solution():
    pieces = gather(dict(zip(("top", "right", "bottom", "left"), p, strict=True)) for p in TWO_WAYS)
    solution = solve(pieces)
    game = new_game(pieces.sides, 4, 1).put(solution.layout.pieces[2], 1)
    finished = solve_rest(game, find_goal(game, solution, time_limit=5))
    assert finished.finished
    assert finished.layout.pieces[1] == solution.layout.pieces[2]


@pytest.mark.parametrize(("width", "height", "place", "turns"), [(4, 3, 11, 2), (3, 3, 2, 1)])
def test_the_goal_turns_the_way_that_the_player_began(width, height, place, turns):
    game, solution = start(width, height, rotate=True)
    corner = solution.layout.pieces[0]
    game = game.turn(corner, solution.layout.turns[corner] + turns).put(corner, place)
    finished = solve_rest(game, find_goal(game, solution, only_known=True, time_limit=5))
    assert finished.finished
    assert finished.layout.pieces[place] == corner


def test_there_is_no_help_without_a_solution():
    game = new_game([(1, 2, 3, 4), (5, 6, 7, 8)], 2, 1)
    with pytest.raises(SandsawError, match="knows no solution"):
        find_goal(game, None, time_limit=5)
