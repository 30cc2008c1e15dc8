import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.base.errors import SandsawError
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.outlines import Cell
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, STEPS, TOP, turned
from core.puzzle.play import tidying
from core.puzzle.play.game import TABLE, new_game
from core.puzzle.play.moves import drop, turn, with_layout
from tests.core.puzzle.play.games import TWO_WAYS, carry, game_of, laid, start

PAIR = [(None, "a", None, None), (None, None, None, "a")]
FAR = 50 + 50.5j


def test_a_piece_stays_where_it_is_dropped_and_the_old_game_is_unchanged():
    game, _ = start(3, 2)
    before = game.at.copy()
    after = carry(game, 0, FAR)
    assert after.at[0] == FAR and (after.at[1:] == before[1:]).all()
    assert (game.at == before).all() and after.has_begun and not game.has_begun


@pytest.mark.parametrize(("miss", "joined"), [(0.2, 1), (-0.15 + 0.15j, 1), (0.3, 0), (0.4j, 0)])
def test_two_that_belong_together_snap_anywhere_if_they_are_near(miss, joined):
    game, goal = start(3, 2)
    first, second = goal.pieces[:2]
    game = carry(carry(game, first, FAR), second, FAR + 1 + miss)
    assert (game.joined, game.at[first]) == (joined, FAR)
    assert (game.at[second] == FAR + 1) == bool(joined)


def test_pieces_that_do_not_belong_together_never_snap():
    game, goal = start(3, 2)
    game = carry(carry(game, goal.pieces[0], FAR), goal.pieces[2], FAR + 1.125)
    assert (game.joined, game.at[goal.pieces[2]]) == (0, FAR + 1.125)


def test_the_reach_is_the_same_length_along_a_long_piece():
    game = carry(game_of([*PAIR, (None,) * 4], (3, 1), Cell(3, 1)), 0, FAR)
    assert [carry(game, 1, FAR + 1 + miss).joined for miss in (0.2, 0.08, 0.2j)] == [0, 1, 1]


def test_one_piece_bridges_two_groups_and_they_then_move_as_one():
    game, goal = start(4, 2)
    a, b, c = goal.pieces[:3]
    game = carry(carry(carry(game, a, FAR), c, FAR + 2.2 + 0.1j), b, FAR + 1.05)
    assert game.with_groups([a]).tolist() == sorted([a, b, c])
    assert carry(game, c, -FAR).at[[a, b, c]].tolist() == [-FAR - 2, -FAR - 1, -FAR]


def test_a_group_snaps_to_its_own_place_on_the_frame_and_to_no_other():
    game, goal = start(3, 3)
    middle = goal.pieces[4]
    assert carry(game, middle, 1.2 + 0.9j, [goal]).layout.pieces[4] == middle
    assert carry(game, middle, 0.2 + 0.9j, [goal]).layout.placed == 0


def test_what_lies_on_the_frame_draws_its_neighbour_to_it():
    game, goal = start(3, 3)
    a, b = goal.pieces[:2]
    game = carry(carry(game, b, 1.2), a, 0.1, [goal])
    assert game.layout.pieces[:3] == (a, b, HOLE)


def test_a_group_turns_as_one_and_only_where_pieces_turn():
    game, goal = start(3, 2, rotate=True)
    a, b = goal.pieces[:2]
    game = laid(game, goal, [0, 1], FAR)
    after = turn(game, game.with_groups([a]), 1, a)
    assert (after.at[a], after.at[b], after.joined) == (FAR, FAR + 1j, 1)
    assert (after.turns - game.turns)[[a, b]] % 4 == pytest.approx([1, 1])
    upright, _ = start(3, 2)
    assert turn(upright, np.array([0]), 1) is upright


def test_a_puzzle_finished_sideways_off_the_frame_moves_onto_it_upright():
    game, goal = start(3, 2, rotate=True)
    sideways = goal.rotated()
    game = laid(game, sideways, range(5), FAR)
    last = sideways.pieces[5]
    game = turn(game, np.array([last]), sideways.turns[last] - game.turns[last])
    assert not game.finished
    assert carry(game, last, FAR + 1.1 + 2j, [goal]).layout == goal


def test_several_groups_move_together_without_catching_on_anything():
    game, goal = start(3, 2)
    a, b, c = goal.pieces[0], goal.pieces[1], goal.pieces[5]
    game = carry(game, a, FAR)
    after = drop(game, np.array([b, c]), FAR + 1.1 - game.at[b])
    assert (after.joined, after.at[c] - after.at[b]) == (0, game.at[c] - game.at[b])


def test_with_repeating_ids_a_piece_snaps_to_any_match_and_comes_out_again():
    game = carry(game_of(TWO_WAYS, (4, 1)), 0, FAR)
    for middle in (1, 2):
        joined = carry(game, middle, FAR + 1.1)
        assert joined.joined == 1
        assert drop(joined, np.array([middle]), 2j).joined == 0


def test_slots_take_any_piece_and_swap_two():
    game = game_of(TWO_WAYS, (4, 1))
    home = game.at[3]
    game = carry(carry(game, 0, 2.4, None), 3, 0.3j, None)
    assert game.layout.pieces == (3, HOLE, 0, HOLE)
    assert carry(game, 3, 1.8, None).layout.pieces == (0, HOLE, 3, HOLE)
    assert carry(carry(game, 3, home, None), 3, 2, None).at[0] == home


def test_two_borders_never_join_and_ids_on_the_rim_clash():
    game = with_layout(game_of(PAIR, (2, 1)), Layout(2, 1, (1, 0), (0, 0)))
    assert game.joined == 0
    assert game.clashes == {(0, LEFT), (0, RIGHT), (1, LEFT), (1, RIGHT)}


@pytest.mark.parametrize(("one", "other"), [(1, "1"), (ABSENT, ABSENT)])
def test_sides_that_only_look_alike_do_not_join(one, other):
    game = game_of([(None, one, None, None), (None, None, None, other)], (2, 1))
    assert with_layout(game, Layout(2, 1, (0, 1), (0, 0))).clashes == {(0, RIGHT), (1, LEFT)}


def test_all_seams_joined_is_no_finish_while_the_rim_is_wrong():
    game = game_of([("x", "a", None, None), PAIR[1]], (2, 1))
    game = with_layout(game, Layout(2, 1, (0, 1), (0, 0)))
    assert (game.joined, game.clashes, game.finished) == (1, {(0, TOP)}, False)


@pytest.mark.parametrize("layout", [(0, 1, 2, 3), (0, 2, 1, 3)])
def test_any_solution_counts(layout):
    assert with_layout(game_of(TWO_WAYS, (4, 1)), Layout(4, 1, layout, (0,) * 4)).finished


@pytest.mark.parametrize(
    ("layout", "turns"),
    [((0, 0), (0, 0)), ((0, 2), (0, 0)), ((0, -2), (0, 0)), ((0,), (0, 0)), ((0, 1), (0, 1))],
)
def test_a_saved_game_that_does_not_fit_is_refused(layout, turns):
    with pytest.raises(SandsawError, match="does not fit"):
        with_layout(game_of(PAIR, (2, 1)), Layout(2, 1, layout, turns))


@given(st.integers(1, 14), st.integers(1, 14), st.floats(1, 9), st.booleans())
def test_a_new_game_has_its_pieces_apart_and_off_the_frame(width, height, length, box):
    game = new_game(start(width, height)[0].pieces, (width, height), Cell(length), box=box)
    x, y = game.at.real, game.at.imag
    assert len(x) == width * height
    assert not ((x > -1) & (x < width) & (y > -1) & (y < height)).any()
    with pytest.raises(SandsawError, match="No piece lies on another"):
        tidying.spread(game)


def seams_by_hand(game):
    lying = list(map(turned, game.pieces.sides, game.turns.tolist()))
    where = {(game.holder[piece], at): piece for piece, at in enumerate(game.at.tolist())}
    assert len(where) == len(lying)
    return sum(
        lying[piece][side] is not None and lying[piece][side] == lying[other][OPPOSITE[side]]
        for (holder, at), piece in where.items()
        for side in (RIGHT, BOTTOM)
        if (other := where.get((holder, at + complex(*STEPS[side])))) is not None
    )


@given(st.lists(st.tuples(*[st.integers(0, n) for n in (5, 11, 19)], st.booleans()), max_size=40))
def test_after_any_moves_no_piece_hides_another_and_the_count_is_true(moves):
    game = tidying.with_holder(start(4, 3, labels=2, rotate=True)[0])
    for kind, piece, number, slots in moves:
        alone, group = np.array([piece]), game.with_groups([piece])
        shift = complex(*divmod(number, 4)) + 0.1 * slots - game.at[piece]
        if kind < 3:
            game = drop(game, (alone, group, group)[kind], shift, kind // 2, None if slots else ())
        elif kind == 3:
            game = turn(game, group, number)
        elif kind == 4:
            game = tidying.send(game, group, number % 2)
        elif game.holder[piece] == TABLE:
            game = tidying.set_aside(game, alone)
        assert game.joined == seams_by_hand(game)
