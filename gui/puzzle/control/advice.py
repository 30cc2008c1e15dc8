"""The ways forward that the tab offers for a puzzle: in the notice bar, and beside each finding."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.words import counted
from core.puzzle.assembly import with_options
from core.puzzle.formats import Document
from core.puzzle.model import ABSENT, Diagnosis, Finding, Offer, Remedy, name_size
from core.puzzle.workspace import Puzzle, PuzzleSession
from core.session.keeping import Choice, Choices, Notice, Opener, as_one_action
from gui.puzzle import dialogs
from gui.puzzle.control.editor import PieceEditor

Button = tuple[str, Callable[[], object]]

_LONGEST_CAPTION = 40


class Adviser:
    def __init__(
        self,
        parent: QWidget,
        session: PuzzleSession,
        notice: Notice,
        opener: Opener,
        editor: PieceEditor,
    ) -> None:
        self._parent, self._session, self._notice = parent, session, notice
        self._opener, self._editor = opener, editor
        self._said = ""
        session.replaced.connect(self._start_afresh)

    def announce(self) -> None:
        """Say how the puzzle was read and that it does not fit, unless newer news is showing."""
        puzzle, notice = self._session.puzzle, self._notice
        if puzzle is None or notice.text() not in ("", self._said):
            return
        solution = self._session.assembly.solution
        lines = [*puzzle.origin.notices, *(solution.notices if solution else ())]
        choices = [*self._other_readings(puzzle)]
        if offer := puzzle.halves_offer:
            lines.append(offer.notice)
            choices.append(self._offered(Offer(halves=offer.rule)))
        rows_are_wrong = bool(solution and solution.notices)
        if rows_are_wrong and not choices:  # the Assemble menu has it too
            choices.append(("Check Rows as They Stand", self.check_rows))
        action = as_one_action(choices)
        if puzzle.edit and self._session.game is None:
            # The edit itself went well. What is still wrong is in the panel.
            notice.inform(puzzle.edit, [("Undo", self._session.undo)])
        elif solution and solution.is_unsolvable:
            notice.complain(" ".join(lines) or _misfit(puzzle, solution.diagnosis), action)
        elif rows_are_wrong:  # or the assembled board would pass for the user's own
            notice.complain(" ".join(lines), action)
        elif lines:
            notice.inform(" ".join(lines), action)
        self._said = notice.text()

    def remedies(self, finding: Finding) -> list[Button]:
        """What can be done about a finding with one click."""
        fixes: list[Button] = [
            (fix.label, partial(self._editor.apply, fix)) for fix in finding.fixes
        ]
        if finding.needs and ABSENT not in finding.needs:
            fixes.insert(0, ("Add It", partial(self._editor.add_missing, finding)))
        if finding.offer is not None:
            fixes.insert(0, self._offered(finding.offer))
        options: dict[Remedy | None, list[Button]] = {
            Remedy.ALLOW_TURNING: [("Allow Turning", self.toggle_turning)],
            Remedy.GIVE_SIZE: [("Give the Size…", partial(self.ask_options, ask_size=True))],
            Remedy.SEARCH_LONGER: [
                ("Search Again", self._session.solve_again),
                ("Change Time Limit…", self.ask_options),
            ],
            Remedy.REVIEW_OPTIONS: [("Options…", self.ask_options)],
        }
        return [*fixes, *options.get(finding.remedy, [])]

    def check_rows(self) -> None:
        self._session.solve_again(as_laid=True)

    def toggle_turning(self) -> None:
        if (puzzle := self._session.puzzle) is not None:
            self._session.solve_again(replace(puzzle.document, rotate=not puzzle.document.rotate))

    def ask_options(self, *, ask_size: bool = False) -> None:
        if (puzzle := self._session.puzzle) is not None:
            origin, size = puzzle.origin, self._session.size
            rows = {"order": origin.has_side_order, "border": bool(origin.text)}
            reading = dialogs.ReadingFields(origin.way, origin.alternatives, **rows)
            dialog = dialogs.OptionsDialog(
                self._parent, puzzle.document, reading, size, ask_size=ask_size
            )
            dialog.chosen.connect(partial(self._take_options, puzzle))
            dialog.open()

    def _take_options(self, puzzle: Puzzle, options: Document, changes: Mapping[str, str]) -> None:
        if puzzle is not self._session.puzzle:
            return  # another file arrived behind the dialog
        if changes or puzzle.needs_new_reading(options):
            self._read_as(puzzle, changes, options)
        else:
            self._session.solve_again(options)

    def _read_as(self, puzzle: Puzzle, changes: Mapping[str, object], options: Document) -> None:
        """Take another reading of the same text, and solve it with the options of `options`."""
        way = {**puzzle.origin.way, **changes}
        self._session.read_again(self._opener.read_as(puzzle.origin.work_line, **way), way, options)

    def _offered(self, offer: Offer) -> Button:
        def take() -> None:
            if (puzzle := self._session.puzzle) is not None:
                self._session.solve_again(with_options(puzzle.document, offer))

        captions = ["Join Halves"] * bool(offer.halves) + ["Allow Turning"] * offer.rotate
        captions += [f"Assemble as {name_size(offer.size)}"] if offer.size else []
        return captions[0] if len(captions) == 1 else "Assemble That Way", take

    def _start_afresh(self) -> None:
        self._notice.dismiss()
        self.announce()

    def _other_readings(self, puzzle: Puzzle) -> Choices:
        ways, read = puzzle.origin.alternatives, partial(self._read_as, puzzle)
        choices: list[Choice] = [
            (way.label[:_LONGEST_CAPTION], partial(read, {way.option: way.value}, puzzle.document))
            for way in ways
            if way.option in ("format", "border")
        ]
        if any(way.option == "side_order" for way in ways):
            choices.append(("Side Order…", self.ask_options))
        return [*choices, *self._opener.encodings(puzzle.origin.work_line, ways)]


def _misfit(puzzle: Puzzle, diagnosis: Diagnosis) -> str:
    """The findings themselves stand in the panel alone."""
    if diagnosis.offer is not None:
        return "These pieces need other options, which the panel offers."
    if diagnosis.findings[0].is_part:
        return "This is only part of a puzzle, and the panel says what fits."
    what = "rows" if puzzle.as_laid else "pieces"
    problems = counted(diagnosis.total, "problem")
    return f"These {what} do not make one puzzle: {problems}, listed in the panel."
