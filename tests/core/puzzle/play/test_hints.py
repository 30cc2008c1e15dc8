import pytest

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import solve
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.play.hints import find_goal, hint, homes_of, solve_rest
from core.puzzle.play.moves import with_layout
from tests.core.puzzle.play.games import TWO_WAYS, carry, game_of, laid, start

FAR = 40 + 30.5j


def test_the_first_hint_lays_a_corner_and_says_where():
    game, goal = start(3, 2)
    after, piece, told = hint(game, goal)
    assert (after.layout.pieces[0], piece, after.hints) == (goal.pieces[0], goal.pieces[0], 1)
    assert told == "Laid the marked piece on the frame, in row 1, column 1."


def test_loose_pieces_that_lie_the_right_distance_apart_are_no_group():
    game, goal = start(4, 3)
    after, _, told = hint(laid(game, goal, [4, 7, 10], FAR), goal)
    assert told == "Laid the marked piece on the frame, in row 1, column 1."
    assert after.layout.placed == 1


def test_a_hint_adds_to_the_largest_group_where_it_lies_and_breaks_none():
    game, goal = start(4, 3, rotate=True)
    upside_down = goal.rotated().rotated()
    game = laid(laid(game, upside_down, [0, 1, 4], FAR), goal, [2, 3], -FAR)
    game = laid(game, goal, [0])
    while "group of 2" not in (step := hint(game, goal)).told:
        assert step.game.joined > game.joined
        game = step.game
    assert step.told == "Laid the marked group of 2 against your largest group."
    assert step.game.at[upside_down.pieces[0]] == FAR and not step.game.clashes


def test_a_wrong_piece_goes_to_its_place_or_off_the_frame():
    game, goal = start(3, 2)
    game = carry(game, goal.pieces[5], 0)
    after, _, told = hint(game, goal)
    assert after.layout.pieces == (HOLE,) * 5 + goal.pieces[5:]
    assert told == "The marked piece did not belong in row 1, column 1, but in row 2, column 3."
    after, _, told = hint(carry(game, goal.pieces[0], 2 + 1j), goal)
    assert after.layout.placed == 1 and told.endswith("so it is off the frame.")


@pytest.mark.parametrize("options", [{}, {"rotate": True}, {"labels": 4}])
def test_hints_alone_finish_a_muddled_game(options):
    game, _ = start(4, 3, **options)
    solution = solve(game.pieces, rotate=game.rotate)
    turns = tuple(piece % 4 * game.rotate for piece in range(12))
    game = with_layout(game, Layout(4, 3, (HOLE,) * 6 + tuple(range(6)), turns))
    for _ in range(18):  # one for each piece, and one more for each that must make way
        if not game.finished:
            game = hint(game, find_goal(game, solution, time_limit=5)).game
    assert game.finished


def test_solving_the_rest_keeps_the_players_own_solution():
    game = game_of(TWO_WAYS, (4, 1))
    solution = solve(game.pieces)
    game = carry(game, solution.layout.pieces[2], 1)
    finished = solve_rest(game, find_goal(game, solution, time_limit=5))
    assert finished.finished
    assert finished.layout.pieces[1] == solution.layout.pieces[2]


@pytest.mark.parametrize(("width", "height", "place", "turns"), [(4, 3, 11, 2), (3, 3, 2, 1)])
def test_the_goal_turns_the_way_that_the_player_began(width, height, place, turns):
    game, goal = start(width, height, rotate=True)
    solution, begun = Solution(SolveStatus.SOLVED, goal, rotate=True), goal
    for _ in range(turns):
        begun = begun.rotated()
    assert homes_of(game, solution, pictured=True) == [goal]
    assert begun in homes_of(game, solution, pictured=False)
    game = laid(game, begun, [place])
    assert homes_of(game, solution, pictured=True) == [begun]
    assert (
        solve_rest(game, find_goal(game, solution, only_known=True, time_limit=5)).layout == begun
    )


def test_there_is_no_help_without_a_solution():
    game = game_of([(1, 2, 3, 4), (5, 6, 7, 8)], (2, 1))
    with pytest.raises(SandsawError, match="knows no solution"):
        find_goal(game, None, time_limit=5)
