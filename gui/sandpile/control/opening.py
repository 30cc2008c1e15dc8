"""Reading a file or pasted text into the tab, and reading it again another way."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from core.base.errors import Alternative, SandsawError
from core.base.progress import Progress, no_progress
from core.sandpile import formats
from core.sandpile.boards import Vertex
from core.sandpile.formats import PILE_FORMATS
from core.sandpile.model import AnyBoard, Board, Graph
from core.sandpile.piles import Sand
from core.sandpile.workspace import Change, PileSession, Work, read_work, work_in
from core.session.keeping import Choice, Keeper, WorkLine, as_one_action
from gui.sandpile import dialogs
from gui.widgets.notice import NoticeBar

if TYPE_CHECKING:
    from core.sandpile.formats import Reading


class _Attempt(NamedTuple):
    """Another reading of the same source has the same `gesture`, to stay one undo step."""

    source: Path | str
    work_line: WorkLine
    gesture: object
    options: Mapping[str, Any]

    def read(self, board: AnyBoard, progress: Progress) -> "Reading":
        """Vertices and grains go on the graph that is on show. Bare numbers never do."""
        options: dict[str, Any] = {"game": None, **self.options}
        try:
            return read_work(self.source, progress, **options)
        except SandsawError as error:
            if Alternative("board") not in error.alternatives or not isinstance(board, Graph):
                raise
        return read_work(self.source, progress, **options, board=board)


class Opening:
    def __init__(self, session: PileSession, keeper: Keeper, notice: NoticeBar) -> None:
        self._session, self._keeper, self._notice = session, keeper, notice

    def open(self, source: Path | str, work_line: WorkLine) -> None:
        self._start(_Attempt(source, work_line, object(), work_line.reading))

    def _start(self, attempt: _Attempt) -> None:
        def read(_: Sand, progress: Progress) -> Work:
            reading = attempt.read(board := self._session.state.shown.board, progress)
            change.on_shown = partial(self._tell, attempt, reading, board)
            return work_in(reading)

        change = Change("Reading", read, attempt.work_line, attempt.gesture)
        change.on_refused = partial(self._refuse, attempt)
        if isinstance(attempt.source, str):
            board = self._session.state.shown.board
            change.promise = lambda: work_in(attempt.read(board, no_progress))
        self._session.do(change)

    def _again(self, attempt: _Attempt, **other: Any) -> None:
        work_line = self._keeper.opener.read_as(attempt.work_line, **other)
        self._start(attempt._replace(work_line=work_line, options={**attempt.options, **other}))

    def _refuse(self, attempt: _Attempt, error: SandsawError) -> None:
        self._keeper.opener.refuse(error, self._choices(attempt, error.alternatives, ()))

    def _choices(
        self, attempt: _Attempt, ways: Sequence[Alternative], sinks: Sequence[Vertex]
    ) -> list[Choice]:
        choices: list[Choice] = [
            (PILE_FORMATS[str(way.value)], partial(self._again, attempt, format=way.value))
            for way in ways
            if way.option == "format"
        ]
        if any(way.option in ("sinks", "directed") for way in ways):
            choices.append(("Sinks and Direction…", partial(self._ask_options, attempt, sinks)))
        return choices

    def _ask_options(self, attempt: _Attempt, sinks: Sequence[Vertex]) -> None:
        dialog = dialogs.GraphOptionsDialog(self._notice.window(), attempt.options, sinks)
        dialog.chosen.connect(lambda options: self._again(attempt, **options))
        dialog.open()

    def _tell(self, attempt: _Attempt, reading: "Reading", old: AnyBoard) -> None:
        if not isinstance(reading, formats.PileReading):
            self._notice.dismiss()
            return
        again, board = partial(self._again, attempt), reading.sand.board
        notices, ways, sinks = list(reading.notices), reading.alternatives, tuple[Vertex, ...]()
        if isinstance(board, Graph) and reading.format == "graph":
            if not notices and "sinks" in attempt.options:  # so that the choice can be changed
                notices.append(f"Read it as a {board.description}.")
            ways, sinks = (*ways, Alternative("sinks")), board.sinks
        choices = self._choices(attempt, ways, sinks)
        if board.is_named and reading.sand.rule.topples:
            choices.append(("As a Dollar Game", partial(again, game=True)))
        choices += self._keeper.opener.encodings(attempt.work_line, ways)
        is_bare = board.is_plain and not reading.gives_board
        if is_bare and isinstance(old, Board) and not old.is_plain:
            notices.append("It does not name a board, so it lies on a plain one with 4 neighbours.")
            keep = partial(again, neighbours=old.neighbours, wrap=old.wrap)
            choices.append(("Use the Last Kind of Board", keep))
        if notices:
            self._notice.inform(" ".join(notices), as_one_action(choices))
        else:
            self._notice.dismiss()
