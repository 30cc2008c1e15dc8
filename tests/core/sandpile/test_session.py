import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace import animation, graph_edits
from core.sandpile.workspace.actions import Change, Drop, Edit
from core.sandpile.workspace.session import PileSession, Totals
from core.session import Call, UndoRedo
from core.session.keeping import WorkLine
from tests import reference
from tests.by_hand import HandClock, HandRunner

THREES = Sandpile("333\n333\n333")


@pytest.fixture
def jobs():
    return HandRunner()


@pytest.fixture
def session(jobs):
    return PileSession(THREES, jobs, HandClock())


def drop(cell, grains=1, gesture=None):
    return Drop(cell, THREES.board, grains, gesture)


def put(rows):
    sand = Sand(rows)
    return Change("", lambda *_: sand, promise=lambda: sand)


def test_a_drop_shows_at_once_and_settles_in_a_job(session, jobs):
    session.do(drop(4))
    assert (session.timeline.heights[1, 1], session.pile, session.is_idle) == (4, THREES, False)
    jobs.run_all()
    assert str(session.pile) == "131\n303\n131"
    assert session.table.avalanche == Totals(topplings=10, steps=3, lost=12)


def test_a_drop_that_topples_nothing_needs_no_job(jobs):
    session = PileSession(Sandpile(), jobs, HandClock())
    session.do(drop(2))
    assert (str(session.pile), jobs.jobs) == ("001\n000\n000", [])


def test_a_peek_waits_for_the_actions_before_it(session, jobs):
    seen = []
    for action in (drop(4), Call(lambda: seen.append(session.pile)), put([[9]])):
        session.do(action)
    jobs.run_all()
    assert seen == [THREES.drop(1, 1)]


def test_a_pour_is_one_undo_step_and_catches_up_in_one_job(session, jobs):
    pour = object()
    for _ in range(20):
        session.do(drop(4, gesture=pour))
    jobs.run_one()
    jobs.run_one()
    assert session.pile == THREES.drop(1, 1, 20)
    session.do(UndoRedo(back=True))
    assert (session.pile, session.can_undo) == (THREES, False)


def test_cancelling_keeps_later_actions_but_not_the_undo_of_what_was_cancelled(session, jobs):
    session.do(drop(0))
    jobs.run_all()
    before = session.pile
    for action in (drop(4, 1000), UndoRedo(back=True), drop(8, 4)):
        session.do(action)
    jobs.cancel(jobs.jobs[0])
    jobs.run_all()
    session.timeline.cascade.seek(10**6)
    assert session.pile == before.drop(2, 2, 4)
    assert (session.timeline.heights == session.pile.heights).all()


def test_a_drop_that_a_smaller_board_has_overtaken_is_explained(session, jobs):
    messages = []
    session.failed.connect(messages.append)
    for action in (put([[1]]), drop(8), drop(0)):
        session.do(action)
    jobs.run_all()
    assert str(session.pile) == "2"
    assert "(2, 2) is off the 1×1 board" in str(messages[0])


def test_a_board_too_large_to_animate_shows_only_results(session, jobs, monkeypatch):
    monkeypatch.setattr(animation, "MAX_ANIMATED_CELLS", 4)
    for action in (put([[9] * 3] * 3), drop(1), drop(0)):
        session.do(action)
        assert session.timeline is None
    jobs.run_all()
    assert session.pile == Sandpile("131\n313\n131").drop(1, 0).drop(0, 0)


def test_restored_sand_settles_and_cannot_be_undone(session, jobs):
    session.begin_with(Sand([[9] * 3] * 3), WorkLine())
    jobs.run_all()
    assert (str(session.pile), session.can_undo) == ("131\n313\n131", False)


_cell = st.integers(0, 3)
_moves = st.one_of(
    st.tuples(st.just("drop"), _cell, _cell, st.integers(1, 9)),
    st.tuples(st.just("drop"), _cell, _cell, st.just(1)),
    st.tuples(st.just("put"), st.integers(0, 9)),
    st.tuples(st.just("seek"), st.integers(0, 9)),
    st.tuples(st.sampled_from(["undo", "redo", "job", "job", "skip"])),
)


@given(st.lists(_moves, min_size=15, max_size=40))
def test_however_jobs_and_playback_interleave_no_action_is_lost(moves):
    jobs, board = HandRunner(), Board(4, 4)
    session = PileSession(Sandpile.filled(4, 4, 3), jobs, HandClock())
    past, future = [np.full((4, 4), 3)], []
    for move, *numbers in moves:
        if move in ("drop", "put"):
            heights = past[-1].copy() if move == "drop" else np.full((4, 4), numbers[0])
            if move == "drop":
                heights[numbers[1], numbers[0]] += numbers[2]
            session.do(
                Drop(board.number(tuple(numbers[:2])), board, numbers[2])
                if move == "drop"
                else put(heights)
            )
            past, future = [*past, reference.topple(heights, board)[0]], []
        elif move in ("undo", "redo"):
            session.do(UndoRedo(back=move == "undo"))
            if move == "undo" and len(past) > 1:
                future.append(past.pop())
            elif move == "redo" and future:
                past.append(future.pop())
        elif move == "job" and jobs.jobs:
            jobs.run_one()
        elif move == "seek" and session.timeline:
            session.timeline.seek(numbers[0], seconds=np.inf)
        elif move == "skip" and session.timeline:
            session.timeline.skipping = True
    promised = [session.state, *session.forecast(patient=True)][-1]
    jobs.run_all()
    assert (session.pile.heights == past[-1]).all()
    assert Sandpile(promised.work().raw_heights) == session.pile
    if session.timeline is not None:
        session.timeline.cascade.seek(10**6)
        assert (session.timeline.cascade.heights == past[-1]).all()


def test_a_forecast_holds_waiting_actions_but_not_undone_ones(session):
    for action in (drop(4), put([[1, 2]]), drop(0, 300), drop(1), UndoRedo(back=True)):
        session.do(action)
    assert [state.work() for state in session.forecast(patient=True)] == [Sand([[301, 2]])]


def test_a_forecast_keeps_each_subject_apart_and_leaves_out_what_is_not_made_yet(session):
    first, pasted = session.state.work_line, put([[1, 2]])
    pasted.work_line = WorkLine()
    unmade = Change("", lambda pile, _: pile, WorkLine())
    for action in (drop(4), pasted, drop(0), unmade, drop(1)):
        session.do(action)
    ahead = {state.work_line: Sandpile(state.work()) for state in session.forecast(patient=True)}
    assert ahead == {first: THREES.drop(1, 1), pasted.work_line: Sandpile("22")}
    assert [state.work_line for state in session.forecast(patient=False)] == [first]


def test_a_draft_refuses_play_and_outlasts_it(jobs):
    session, problems = PileSession(Sandpile(board=Graph.named("line:2")), jobs, HandClock()), []
    session.failed.connect(problems.append)
    session.do(Edit(lambda sand: graph_edits.add_vertex(sand, (9, 9))))
    draft = session.draft
    session.do(drop(0))
    session.do(Change("", lambda pile, _: pile + pile))
    jobs.run_all()
    assert ["cannot reach a sink" in str(problem) for problem in problems] == [True, True]
    assert session.state.work() is draft
    session.do(UndoRedo(back=True))
    assert session.draft is None


def test_edits_and_drops_that_wait_are_in_the_forecast(jobs):
    session = PileSession(
        Sandpile([1], board=Graph([("a", "s", 2)], sinks=["s"])), jobs, HandClock()
    )
    session.do(Drop(0, session.pile.board, 2))
    session.do(Edit(lambda sand: graph_edits.add_vertex(sand, (9, 9))))
    (state,) = session.forecast(patient=False)
    assert (state.work().board.vertices, state.work().raw_heights.tolist()) == (("a", "b"), [3, 0])


def test_a_graph_without_a_drawing_begins_once_a_job_has_laid_it_out(session, jobs):
    sand = Sand([1], Graph([("a", "s", 2)], sinks=["s"]))
    session.begin_with(sand, WorkLine())
    assert session.pile == THREES
    jobs.run_all()
    assert (session.pile, session.can_undo) == (Sandpile(sand), False)
