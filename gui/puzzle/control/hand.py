"""Turns the mouse and the keys into moves of the game."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer

from core.puzzle.model.layout import HOLE
from gui.puzzle.control.session import Session
from gui.puzzle.view.board import PuzzleBoard
from gui.puzzle.view.scene import Slot, clamped, grown

_DRAG_PIXELS = 4
_SNAP = 0.3  # how far outside the board a piece still lands on it
_LIFT = QPointF(-0.1, -0.14)  # a piece held by the keys hovers off its slot
_SCROLL_MARGIN = 24.0
_SCROLL_MS = 16


class PlayerHand(QObject):
    """A piece in hand has not moved yet, so whatever interrupts a drag, no piece is lost."""

    def __init__(self, session: Session, board: PuzzleBoard) -> None:
        super().__init__(session)
        self._session, self._board = session, board
        self._grabbed: int | None = None
        self._grip = QPointF()  # from the pointer to the piece's centre
        self._pointer = QPointF()  # in pixels
        self._last: dict[bool, int] = {}  # the slot last used on the board, and in the tray
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll)
        session.replaced.connect(self.cancel)
        session.replaced.connect(self._last.clear)

    def cancel(self) -> None:
        """Put back the piece in hand."""
        self._grabbed = None
        self._scroller.stop()
        self._board.let_go()

    def press(self, point: QPointF) -> bool:
        scene = self._board.scene
        if scene is None or self._board.held is not None:
            return False
        self._grabbed = scene.piece_in(scene.slot_at(point))
        if self._grabbed is not None:
            self._grip = scene.centre(self._grabbed) - point
            self._pointer = self._board.to_screen(point)
            self._board.select(self._grabbed)
        return self._grabbed is not None

    def drag(self, point: QPointF) -> None:
        board, pointer = self._board, self._board.to_screen(point)
        if self._grabbed is None or (
            board.held is None and (pointer - self._pointer).manhattanLength() < _DRAG_PIXELS
        ):
            return
        self._pointer = pointer
        centre = clamped(point + self._grip, board.visible_world())
        board.hold(self._grabbed, centre)
        board.select_slot(self._landing(centre))
        if not self._scroller.isActive():
            self._scroller.start()

    def release(self, point: QPointF) -> None:
        if self._grabbed is not None and self._board.held is not None:
            self._put(self._grabbed, self._landing(point + self._grip))
        self.cancel()

    def click(self, point: QPointF) -> bool:
        """A click on an empty place fetches the piece that is chosen in the tray."""
        board, game = self._board, self._session.played
        if board.scene is None or board.selected is None or game is None:
            return False
        slot = board.scene.slot_at(point)
        fetches = (
            slot is not None and slot.on_board and game.layout.place_of(board.selected) is None
        )
        if fetches or board.held is not None:
            self._put(board.selected, slot)
            return True
        return False

    def right_click(self, point: QPointF) -> None:
        board = self._board
        piece = board.scene.piece_in(board.scene.slot_at(point)) if board.scene else None
        if piece is not None and board.held is None:
            board.select(piece)
            self.turn(1)

    def key(self, key: int) -> bool:
        board = self._board
        if key not in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if self._grabbed is not None or board.scene is None:
            return True
        if board.held is not None:
            self._put(board.held[0], board.focus_slot)
        elif board.selected is not None and board.focus_slot is not None:
            board.hold(board.selected, board.scene.centre(board.selected))
            if not board.focus_slot.on_board:
                self.switch_grid()
            self.follow_focus()
        else:
            self._focus_on(on_board=False)
        return True

    def follow_focus(self) -> None:
        board = self._board
        if self._grabbed is None and board.held and board.focus_slot and board.scene:
            board.hold(board.held[0], board.scene.slot_rect(board.focus_slot).center() + _LIFT)

    def switch_grid(self) -> None:
        """Jump between the board and the tray."""
        slot = self._board.focus_slot
        if slot is not None:
            self._last[slot.on_board] = slot.number
        self._focus_on(on_board=slot is not None and not slot.on_board)
        self.follow_focus()

    def turn(self, quarters: int) -> None:
        if (game := self._session.played) and self._board.selected is not None:
            self._session.play(game.turn(self._board.selected, quarters))

    def take_back(self) -> None:
        if self._board.selected is not None:
            self._put(self._board.selected, None)

    def _focus_on(self, *, on_board: bool) -> None:
        """Go on from the slot last used, to the next empty place or the next piece in the tray."""
        scene = self._board.scene
        if scene is not None and scene.has(Slot(on_board, 0)):
            cells = scene.grid_of(Slot(on_board, 0)).cells
            (useful,) = ((cells == HOLE) == on_board).nonzero()
            later = useful[useful >= self._last.get(on_board, 0)]
            self._board.select_slot(Slot(on_board, int([*later[:1], *useful[:1], 0][0])))
            self._board.reveal_selection()

    def _put(self, piece: int, slot: Slot | None) -> None:
        """Lay a piece on the board; anywhere else means the tray."""
        if (game := self._session.played) is not None:
            if slot is not None and slot.on_board:
                self._last[True] = slot.number
                self._session.play(game.put(piece, slot.number))
            else:
                self._session.play(game.take_back(piece))
        self.cancel()

    def _landing(self, centre: QPointF) -> Slot | None:
        grid = self._board.scene.board if self._board.scene else None
        if grid is None or not grown(grid.rect, _SNAP).contains(centre):
            return None
        return Slot(True, grid.nearest_slot(centre))

    def _scroll(self) -> None:
        """A piece dragged to the edge of a zoomed view pulls the table along."""
        board = self._board
        inner = grown(QRectF(board.rect()), -_SCROLL_MARGIN)
        pull = clamped(self._pointer, inner) - self._pointer
        if board.held is not None and not board.fitted and not pull.isNull():
            board.pan_by(clamped(pull / 2, QRectF(-30, -30, 60, 60)))
            self.drag(board.to_world(self._pointer))
