"""The examples: as a menu, and as a gallery."""

from collections.abc import Callable
from functools import partial

from core.sandpile.workspace.actions import Change
from core.sandpile.workspace.gallery import GALLERY, Example, harmonic_cascade
from core.session.keeping import built_in
from gui.sandpile.control.context import Context
from gui.widgets.makers import make_action, plain_menu_text


class Examples:
    def __init__(self, context: Context, reset: Callable[[], object]) -> None:
        """`reset` undoes whatever choices would hide what an example is about."""
        self._context, self._tab, self._reset = context, context.tab, reset
        self.gallery_action = make_action(
            self._tab, "Examples &Gallery…", self._ask, icon="examples"
        )
        self.gallery_action.setIconText("Examples")
        menu = self._tab.menus.examples
        self._tab.menus.file.insertAction(menu.menuAction(), self.gallery_action)
        for example in GALLERY:
            title = plain_menu_text(example.title)
            menu.addAction(
                make_action(self._tab, title, partial(self.show, example), tip=example.hint)
            )
        menu.setToolTipsVisible(True)

    def show(self, example: Example) -> None:
        self._reset()
        subject = built_in(example.title)
        change = Change(example.title, lambda _, progress: example.build(progress), subject)
        change.on_shown = partial(self._tab.notice.inform, example.hint)
        self._context.session.do(change)
        if example.plays_harmonics:
            self._context.session.when_done(lambda: self._play(subject))

    def _play(self, subject: object) -> None:
        if (state := self._context.session.state).subject is subject:
            self._context.demonstrate(
                "film", "Filming", partial(harmonic_cascade, state.pile.board)
            )

    def _ask(self) -> None:
        from gui.sandpile.dialogs.gallery_dialog import GalleryDialog

        dialog = GalleryDialog(self._tab)
        dialog.chosen.connect(self.show)
        dialog.open()
