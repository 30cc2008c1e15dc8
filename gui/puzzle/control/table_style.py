"""The player's choices about the table, which are remembered: ground, picture, ghost and clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from core.puzzle.workspace import PuzzleSession
from gui.platform.storage import remember, setting
from gui.puzzle.painting import GROUNDS
from gui.puzzle.scenes import PictureLook, SceneCache
from gui.puzzle.view import Desk
from gui.widgets.makers import make_action

_FIRST_GROUND = "Green Felt"


class TableStyle:
    def __init__(
        self, parent: QWidget, session: PuzzleSession, desk: Desk, scenes: SceneCache
    ) -> None:
        self._parent, self._session, self._desk, self._scenes = parent, session, desk, scenes
        self.box_action = self._switch("&Box Picture", "box", True)
        self.enlarge_action = make_action(
            parent, "&Enlarge the Picture", self._enlarge, "E", icon="picture", checkable=True
        )
        self.ghost_action = self._switch("&Ghost Under the Frame", "ghost", False, "G")
        self.clock_action = self._switch("&Clock", "clock", True)
        desk.board.ground = setting("table/ground", _FIRST_GROUND)
        group = QActionGroup(parent)
        for name in GROUNDS:
            choose: Callable[[], None] = partial(self._lay_ground, name)
            make_action(group, name, choose, checkable=True).setChecked(name == desk.board.ground)
        self.grounds = group.actions()
        desk.box.toggled.connect(self.enlarge_action.setChecked)
        session.changed.connect(self._refresh)
        session.replaced.connect(lambda: desk.box.setChecked(False))
        self._refresh()

    def _switch(self, text: str, key: str, default: bool, *shortcuts: str) -> QAction:
        def toggle() -> None:
            remember(f"table/{key}", str(action.isChecked()))
            self._refresh()

        action = make_action(self._parent, text, toggle, *shortcuts, checkable=True)
        action.setChecked(setting(f"table/{key}", str(default)) == "True")
        return action

    def _enlarge(self) -> None:
        self._desk.box.setChecked(self.enlarge_action.isChecked())
        self._refresh()

    def _lay_ground(self, name: str) -> None:
        remember("table/ground", name)
        self._desk.board.ground = name
        self._desk.restyle()

    def _refresh(self) -> None:
        game, puzzle = self._session.played, self._session.puzzle
        look = self._scenes.look(puzzle.document) if puzzle and game and not game.finished else None
        picture = look if isinstance(look, PictureLook) else None
        is_wanted = self.box_action.isChecked() or self.enlarge_action.isChecked()
        self._desk.box.show_picture(picture if is_wanted else None)
        self._desk.board.has_ghost = picture is not None and self.ghost_action.isChecked()
        self._desk.board.update()
        for action in (self.box_action, self.enlarge_action, self.ghost_action):
            action.setEnabled(picture is not None)
