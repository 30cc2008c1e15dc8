"""The Puzzle tab without its widgets."""

import json
from dataclasses import replace

import numpy as np

from core.puzzle.formats.document import Document
from core.puzzle.making.cutting import cut
from core.puzzle.model import edits
from core.puzzle.model.pieces import gather
from core.puzzle.play import tidying
from core.puzzle.play.moves import let_go, lifted_with, turned_in_place
from core.puzzle.workspace import Assembler, GameClock, Helper, PuzzleFiles, PuzzleSession
from tests.core.session.random_user.tabs import TabByHand


class PuzzleTabByHand(TabByHand):
    """A job may bring another line of work or a hint. It must never take a move back."""

    def _make_files(self):
        session = PuzzleSession(self.runner, self.clock)
        self.assembler = Assembler(session)
        self.helper = Helper(session, lambda found: self._act(session.play, found.game), repr)
        GameClock(session, lambda: True)
        self._is_acting, self._last = False, (None, None)
        session.done.connect(self._note)
        return PuzzleFiles(session, lambda *_: b"", lambda _: False)

    @staticmethod
    def fresh(variant):
        return Document(gather(cut(3, 2, seed=variant).pieces))

    @staticmethod
    def content_of(document):
        """A game in which nothing has moved yet is no work."""
        if document is None:
            return None
        game, moves = document.game, None
        if game is not None and game.has_begun:
            places = game.at.tolist(), game.turns.tolist(), game.holder.tolist()
            moves = repr((places, game.holder_names))
        return document.pieces.sides, document.rotate, moves

    @property
    def content(self):
        return self.content_of(self.session.document)

    def begin(self):
        self._note(None)

    def check(self):
        if (game := self.session.game) is not None:
            places = set(zip(game.holder.tolist(), game.at.tolist(), strict=True))
            assert len(places) == len(self.session.puzzle.document.pieces)
        if self.keeper.is_idle and self.session.puzzle is not None:
            assert self.session.assembly.solution is not None

    def paste(self, variant):
        self.keeper.open_text(json.dumps(self.fresh(variant).pieces.pieces))

    def bring(self, ask):
        ask()

    def undo(self):
        self._act(self.session.undo)

    def redo(self):
        self._act(self.session.redo)

    def cancel(self, variant, has_run):
        self.runner.cancel_visible()

    def work(self, place, amount):
        """Start a game or make a move."""
        session, game = self.session, self.session.game
        if game is None:
            if session.puzzle and session.size:
                self._act(session.start_game, session.new_game())
            return
        piece = place % len(game.at)
        lifted = lifted_with(game, piece, np.array([piece]), alone=amount == 1, slots=False)
        if amount == 4:
            after = turned_in_place(game, lifted, 1, session.homes)
        elif amount == 3:
            after = tidying.send(
                game if game.holder_names else tidying.with_holder(game), lifted, 1
            )
        else:
            shift = complex(*divmod(place, 3)) - game.at[piece]
            after = let_go(game, lifted, shift, 0, session.homes, 0.3)
        self._act(session.play, after)

    def work_otherwise(self, choice):
        session, puzzle = self.session, self.session.puzzle
        if puzzle is None:
            return
        if choice == 0:
            self.helper.lay()
        elif choice == 1:
            session.solve_again()
        elif choice == 2:
            session.solve_again(replace(puzzle.document, rotate=not puzzle.document.rotate))
        elif choice == 3:
            self._act(session.edit, "Copied.", lambda pieces: edits.with_copy(pieces, piece=0))
        else:
            session.close_puzzle()

    def _act(self, call, *arguments):
        self._is_acting = True
        call(*arguments)
        self._is_acting = False

    def _note(self, action):
        puzzle, (old_game, old_origin) = self.session.puzzle, self._last
        line, origin, game = (
            puzzle and puzzle.origin.work_line,
            puzzle and puzzle.origin,
            self.session.game,
        )
        if origin is old_origin and old_game and old_game.is_under_way and not self._is_acting:
            assert game == old_game, "A job took moves back."
        self._last = game, origin
        self.ledger.see(line, self.content)
