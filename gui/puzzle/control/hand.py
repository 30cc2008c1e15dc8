"""Turns the mouse and the keys into moves of the game."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from core.puzzle.model import HOLE
from core.puzzle.play import (
    FURTHEST_REACH,
    REACH,
    TABLE,
    Game,
    banded,
    let_go,
    lifted_with,
    turn,
    turned_in_place,
)
from core.puzzle.workspace import PuzzleSession
from gui.puzzle.scenes import Indexes, TableScene, clamped, grown
from gui.puzzle.view import ARROWS, NO_PIECES, Desk, TableBoard

_Keys = Qt.KeyboardModifier
_LIFT_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PAGE_KEYS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_DRAG_PIXELS = 4
_SNAP_PIXELS = 9  # however small the pieces are
_FINE_STEP = 0.25
_SCROLL_MARGIN = 28.0
_SCROLL_MS = 16


@dataclass
class _Hold:
    """Pieces in hand: they are `offset` from where they lie, in the world of the board `over`."""

    pieces: Indexes
    piece: int
    origin: TableBoard
    over: TableBoard
    start: QPointF | None  # where the mouse took hold; None for the keys
    offset: QPointF
    is_lifted: bool = False


class PlayerHand(QObject):
    """Pieces in hand have not moved yet, so whatever interrupts a drag, none is lost."""

    holding_changed = Signal()

    def __init__(self, session: PuzzleSession, desk: Desk) -> None:
        super().__init__(desk)
        self._session, self._desk = session, desk
        self._hold: _Hold | None = None
        self._banding: tuple[TableBoard, Indexes] | None = None  # and what was chosen before
        self._pointer = QPointF()  # in pixels of the screen
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll)

    @property
    def is_holding(self) -> bool:
        return self._hold is not None and self._hold.is_lifted

    @property
    def board(self) -> TableBoard:
        """The one that has the chosen pieces."""
        return next((each for each in self._desk.boards if len(each.chosen)), self._desk.board)

    def cancel(self) -> None:
        """Give up whatever the mouse or the keys have begun."""
        self._hold = self._banding = None
        self._scroller.stop()
        for board in self._desk.boards:
            board.band = None
            board.lift(NO_PIECES)
            board.carry_nothing()
        self.holding_changed.emit()

    def put_back(self) -> bool:
        """False if nothing is in hand."""
        if was_holding := self.is_holding:
            self.cancel()
        return was_holding

    def choose(self, board: TableBoard, pieces: Indexes, piece: int | None = None) -> None:
        for each in self._desk.boards:
            if each is not board and len(each.chosen):
                each.choose(NO_PIECES)
        board.choose(pieces, piece)

    def press(self, board: TableBoard, point: QPointF, keys: _Keys) -> None:
        self.cancel()
        if (table := board.table) is None:
            return
        piece, adds = table.piece_at(point), bool(keys & _Keys.ControlModifier)
        self._pointer = board.mapToGlobal(board.to_screen(point))
        if piece is None:
            if not self._fetch_to_slot(board, table, point):
                self._banding, board.band = (board, board.chosen[: None if adds else 0]), QRectF()
                board.band.moveTopLeft(point)
        elif adds:
            self.choose(board, np.setxor1d(board.chosen, table.game.with_groups([piece])))
        else:
            pieces = self._taken_with(board, piece, alone=bool(keys & _Keys.ShiftModifier))
            self._hold = _Hold(pieces, piece, board, board, point, QPointF())

    def drag(self, board: TableBoard, point: QPointF) -> None:
        pointer, hold = board.mapToGlobal(board.to_screen(point)), self._hold
        has_moved = (pointer - self._pointer).manhattanLength() >= _DRAG_PIXELS
        if self._banding is not None and board.band is not None:
            board.band.setBottomRight(point)
            board.update()
        elif hold is not None and hold.start is not None and (hold.is_lifted or has_moved):
            self._pointer = pointer
            self._follow_pointer(hold, hold.start)
            if not self._scroller.isActive():
                self._scroller.start()

    def release(self) -> None:
        hold = self._hold
        if self._banding is not None:
            self._choose_band(*self._banding)
        elif hold is not None and hold.is_lifted:
            self._drop(hold, keep_chosen=False)
        elif hold is not None:
            self.choose(hold.origin, hold.pieces, hold.piece)
        self.cancel()

    def right_click(self, board: TableBoard, point: QPointF) -> None:
        piece = board.table.piece_at(point) if board.table else None
        if piece is not None and self._hold is None:
            self._turn(self._taken_with(board, piece), 1)

    def key(self, board: TableBoard, event: QKeyEvent) -> bool:
        is_shifted, hold = bool(event.modifiers() & _Keys.ShiftModifier), self._hold
        if board.table is None or event.key() not in (*ARROWS, *_LIFT_KEYS, *_PAGE_KEYS):
            return False
        if board.skip_long_move() or (hold is not None and hold.start is not None):
            return True
        step = complex(*ARROWS.get(event.key(), (0, 0)))
        if count := _PAGE_KEYS.get(event.key()):
            self._go_to(board, None if hold else board.table.piece_after(board.selected, count))
        elif hold is not None and step:
            self._step(hold, step * _FINE_STEP if is_shifted else step, whole=not is_shifted)
        elif hold is not None:
            self._drop(hold, keep_chosen=True)
        elif step or board.selected is None:
            self._go_to(board, board.table.next_piece(board.selected, step))
        else:
            pieces = self._taken_with(board, board.selected, alone=is_shifted)
            self._show(_Hold(pieces, board.selected, board, board, None, QPointF()))
        return True

    def turn(self, quarters: int) -> None:
        """What is in hand, or else what is chosen."""
        if (hold := self._hold) is None or not hold.is_lifted:
            if self.board.selected is not None:
                self._turn(self.board.chosen, quarters)
        elif (game := self._session.played) is not None:
            scrolls = self._scroller.isActive()
            self._session.play(turn(game, hold.pieces, quarters, hold.piece))
            hold.is_lifted = False
            self._show(hold)
            if scrolls:
                self._scroller.start()

    def jump(self) -> None:
        """Between the frame and the loose pieces, with or without something in hand."""
        game, hold, table = self._session.played, self._hold, self._desk.board
        if game is None or (hold is not None and hold.start is not None):
            return
        if hold is None:
            is_on_frame = table.selected is None or game.on_frame[table.selected]
            others = np.flatnonzero(game.lying_in(TABLE) & (game.on_frame != is_on_frame))
            table.setFocus()
            self._go_to(table, int(others[0]) if len(others) else table.selected)
        elif hold.over is table and game.are_places(np.array([self._at(hold, game)]))[0]:
            self._show(hold, hold.origin, QPointF())
        elif HOLE in game.layout.pieces:
            place = complex(*game.layout.xy(game.layout.pieces.index(HOLE)))
            self._show(hold, table, self._offset_to(hold, game, place))

    def _taken_with(self, board: TableBoard, piece: int, *, alone: bool = False) -> Indexes:
        table = board.table
        assert table is not None
        return lifted_with(table.game, piece, board.chosen, alone=alone, slots=table.has_slots)

    def _go_to(self, board: TableBoard, piece: int | None) -> None:
        if piece is not None:
            board.chosen = NO_PIECES
            self.choose(board, self._taken_with(board, piece), piece)
            board.reveal_selection()

    def _choose_band(self, board: TableBoard, before: Indexes) -> None:
        if board.table is not None and board.band is not None:
            is_click = board.band.size().isNull()
            inside = NO_PIECES if is_click else board.table.pieces_in(board.band)
            self.choose(board, np.union1d(before, banded(board.table.game, inside)))

    def _fetch_to_slot(self, board: TableBoard, table: TableScene, point: QPointF) -> bool:
        """On a board of slots, a click on an empty one fetches the piece that is chosen."""
        slot, source = table.slot_at(point), self.board
        if slot is None or not table.has_slots or len(source.chosen) != 1:
            return False
        hold = _Hold(source.chosen, int(source.chosen[0]), source, board, None, QPointF())
        place = complex(*table.game.layout.xy(slot.number))
        hold.offset = self._offset_to(hold, table.game, place)
        self._drop(hold, keep_chosen=False)
        return True

    def _follow_pointer(self, hold: _Hold, start: QPointF) -> None:
        """Outside every board, the pieces stay at the edge of the last one."""
        boards = [board for board in self._desk.boards if board.isVisible()]
        under = (b for b in boards if QRectF(b.rect()).contains(b.mapFromGlobal(self._pointer)))
        over = next(under, hold.over)
        pixel = clamped(over.mapFromGlobal(self._pointer), grown(QRectF(over.rect()), -2))
        self._show(hold, over, over.to_world(pixel) - start)

    def _step(self, hold: _Hold, step: complex, *, whole: bool) -> None:
        """Whole steps go from place to place of the frame, and on beyond it."""
        if (game := self._session.played) is not None:
            at = self._at(hold, game) + step
            at = complex(round(at.real), round(at.imag)) if whole else at
            self._show(hold, hold.over, self._offset_to(hold, game, at))

    def _at(self, hold: _Hold, game: Game) -> complex:
        assert hold.origin.table is not None
        return complex(game.at[hold.piece]) + hold.origin.table.in_cells(hold.offset)

    def _offset_to(self, hold: _Hold, game: Game, at: complex) -> QPointF:
        assert hold.origin.table is not None
        return hold.origin.table.in_world(at - complex(game.at[hold.piece]))

    def _show(
        self, hold: _Hold, over: TableBoard | None = None, offset: QPointF | None = None
    ) -> None:
        if (source := hold.origin.table) is None:
            return
        if not hold.is_lifted:
            hold.origin.lift(hold.pieces)
        if over not in (None, hold.over):
            hold.over.carry_nothing()
        self._hold, hold.is_lifted, hold.over = hold, True, over or hold.over
        hold.offset = hold.offset if offset is None else offset
        hold.over.carry(source, hold.pieces, hold.offset)
        self.holding_changed.emit()
        if hold.start is None:
            centre = source.centre(hold.piece) + hold.offset
            hold.over.reveal(grown(QRectF(centre, centre), 0.4))

    def _drop(self, hold: _Hold, *, keep_chosen: bool) -> None:
        game, over = self._session.played, hold.over
        self.cancel()
        if game is None or over.table is None:
            return
        reach = min(max(REACH, _SNAP_PIXELS / over.scale), FURTHEST_REACH)
        shift, holder = over.table.in_cells(hold.offset), over.table.holder
        after = let_go(game, hold.pieces, shift, holder, self._session.homes, reach)
        self._session.play(after)
        if over is hold.origin and len(game.split(hold.pieces)) > 1:
            self.choose(over, hold.pieces, hold.piece)
        elif keep_chosen and not after.finished:
            over.setFocus()
            self._go_to(over, hold.piece)
        else:
            self.choose(over, NO_PIECES)

    def _turn(self, pieces: Indexes, quarters: int) -> None:
        if (game := self._session.played) is not None and game.rotate and len(pieces):
            self._session.play(turned_in_place(game, pieces, quarters, self._session.homes))

    def _scroll(self) -> None:
        """Pieces that are dragged to the edge of a zoomed view pull the table along."""
        if (hold := self._hold) is None or hold.start is None or hold.over.fitted:
            return
        pixel = hold.over.mapFromGlobal(self._pointer)
        pull = clamped(pixel, grown(QRectF(hold.over.rect()), -_SCROLL_MARGIN)) - pixel
        if not pull.isNull():
            hold.over.pan_by(clamped(pull / 2, QRectF(-24, -24, 48, 48)))
            self._follow_pointer(hold, hold.start)
