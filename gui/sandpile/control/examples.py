"""Puts an example from the gallery on the table."""

from collections.abc import Callable
from functools import partial

from core.sandpile.workspace import Change, Example, PileSession, harmonic_cascade
from core.session.keeping import Notice, built_in
from gui.sandpile import dialogs
from gui.shell import Menus
from gui.widgets.makers import make_action


class Examples:
    def __init__(
        self, session: PileSession, menus: Menus, notice: Notice, reset: Callable[[], object]
    ) -> None:
        """`reset` undoes whatever choices would hide what an example is about."""
        self._session, self._notice, self._reset = session, notice, reset
        self._parent = menus.parent
        self.action = make_action(self._parent, "E&xamples…", self._ask, icon="examples")
        menus.file.insertAction(menus.recent_work, self.action)

    def show(self, example: Example) -> None:
        self._reset()
        work_line = built_in(example.title)
        change = Change(example.title, lambda _, progress: example.build(progress), work_line)
        change.on_shown = partial(self._notice.inform, example.hint)
        self._session.do(change)
        if example.plays_harmonics:
            self._session.when_done(lambda: self._play(work_line))

    def _play(self, work_line: object) -> None:
        if (state := self._session.state).work_line is work_line:
            self._session.demonstrate_soon(
                "film", "Filming", partial(harmonic_cascade, state.table.pile.board)
            )

    def _ask(self) -> None:
        dialog = dialogs.GalleryDialog(self._parent)
        dialog.chosen.connect(self.show)
        dialog.open()
