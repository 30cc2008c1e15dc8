"""Brings the zoom of the table and its holders back, for the game that the window closed on."""

import zlib
from contextlib import suppress
from typing import Annotated

import msgspec
from PySide6.QtCore import QPointF

from core.puzzle.play import Game
from gui.platform.storage import remember, setting
from gui.puzzle.view import Desk

_KEY = "table/view"
_Zoom = tuple[Annotated[float, msgspec.Meta(gt=1e-6)], float, float]  # the scale and the centre


class _View(msgspec.Struct):
    game: int
    large_holder: int
    zooms: list[_Zoom | None]  # by holder; None is fitted


def remember_view(desk: Desk, game: Game) -> None:
    centres = [(board, board.visible_world().center()) for board in desk.boards]
    zooms = [None if board.fitted else (board.scale, at.x(), at.y()) for board, at in centres]
    remember(_KEY, msgspec.json.encode(_View(_checksum(game), desk.holders.large, zooms)).decode())


def restore_view(desk: Desk, game: Game) -> None:
    with suppress(msgspec.DecodeError):
        view = msgspec.json.decode(setting(_KEY), type=_View)
        if view.game == _checksum(game):
            desk.holders.enlarge(view.large_holder)
            for board, zoom in zip(desk.boards, view.zooms, strict=False):
                if zoom is not None:
                    board.return_to(min(zoom[0], board.max_scale), QPointF(*zoom[1:]))


def _checksum(game: Game) -> int:
    """Adding 0 turns a negative zero, which no file keeps, into a plain one."""
    return zlib.crc32((game.at + 0j).tobytes())
