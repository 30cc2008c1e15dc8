"""Random actions on the Puzzle tab, with checks that no piece is lost and no layout is wrong."""

import json

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from core.puzzle.making.cutting import cut
from core.puzzle.workspace import PuzzleState
from gui.puzzle.dialogs.worksheet_dialog import WorksheetDialog
from tests import DATA
from tests.gui.random_user.desk import LEFT, RIGHT, contents

SAMPLES = sorted((DATA / "puzzles").iterdir())
KEYS = ("Left", "Right", "Up", "Down", "Space", "Return", "R", "T", "H", "B", "Del", "Esc", "End")
KEYS += ("S", "N", "0", "1", "2", "Z", "Shift+Space", "Shift+Left", "Ins", "Ctrl+D", "Ctrl+Del")
KEYS += ("O",)


class PuzzleUser:
    half = "puzzle"

    def __init__(self, desk):
        self.desk, self.random = desk, desk.random
        self.weights = {
            self.paste: 3,
            self.open_file: 3,
            self.change_mode: 6,
            self.drag: 20,
            self.click: 8,
            self.press_a_key: 20,
            self.undo_or_redo: 8,
            self.look_around: 4,
            self.interrupt_a_drag: 3,
            self.follow_a_finding: 2,
            self.find_an_id: 1,
            self.edit_a_side: 1,
            self.count_and_step: 1,
            self.paste_pairs: 0.5,
            self.drag_between_holders: 3,
            self.remove_or_enlarge_a_holder: 0.5,
            self.pause_or_close: 0.7,
            self.solve_anew: 1,
            self.toggle_turning: 0.5,
            self.open_a_dialog: 0.3,
            self.check: 5,
            self.interrupt_a_search: 0.4,
            self.close_in_a_game: 0.3,
            self.leave_and_come_back: 0.7,
        }

    @property
    def tab(self):
        return self.desk.window.puzzle

    def check(self):
        self.desk.wait_until(lambda: self.tab.is_idle)
        session, scene = self.tab.session, self.tab.board.scene
        if session.puzzle is None:
            assert scene is None
            return
        sides = session.puzzle.document.pieces.sides
        if session.played is None:
            shown = [piece for grid in scene.grids for piece in grid.cells.tolist() if piece >= 0]
        else:
            tables = [board.table for board in self.tab.desk.boards]
            shown = [piece for table in tables for piece in table.stacked.pieces.tolist()]
            assert all(table.game is session.played for table in tables)
            if scene.game.border_only:
                hidden = set(range(len(sides))) - set(shown)
                assert all(scene.game.loose[p] and None not in sides[p] for p in hidden)
                shown += hidden
            assert len(set(zip(scene.game.holder, scene.game.at, strict=True))) == len(sides)
        assert sorted(shown) == list(range(len(sides)))
        if session.answer is not None:
            assert_fits(sides, session.answer, session.puzzle.document.pieces.pairs)

    def paste(self):
        size = self.random.randint(1, 5), self.random.randint(1, 4)
        labels, rotate = self.random.choice([None, None, 5]), self.random.random() < 0.2
        pieces = list(cut(*size, seed=self._seed(), labels=labels, rotate=rotate).pieces)
        if self.random.random() < 0.2:
            self.random.choice(pieces)["left"] = "typo"
        self.desk.paste(json.dumps(pieces))
        if self.random.random() < 0.5:
            self.check()
            assert list(self.tab.session.puzzle.document.pieces.pieces) == pieces

    def open_file(self):
        self.desk.open_file(self.random.choice(SAMPLES))

    def change_mode(self):
        self.desk.press(self.random.choice(["F5", "F6", "F7", "F7", "F7", "Ctrl+R", "Ctrl+Return"]))

    def drag(self):
        self.desk.drag(self.tab.board, self._aim(), self._aim())

    def click(self):
        QTest.mouseClick(self.tab.board, self.random.choice([LEFT, LEFT, RIGHT]), pos=self._aim())

    def press_a_key(self):
        if self.tab.session.puzzle is not None:  # or the keys would press the start page's buttons
            self.desk.press(self.random.choice(KEYS))

    def undo_or_redo(self):
        self.desk.press(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def look_around(self):
        self.desk.press(
            self.random.choice(["Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+0", "Ctrl+I", "F9"])
        )

    def interrupt_a_drag(self):
        board, end = self.tab.board, self._aim()
        QTest.mousePress(board, LEFT, pos=self._aim())
        QTest.mouseMove(board, end)
        self.random.choice([self.press_a_key, self.undo_or_redo, self.change_mode, self.paste])()
        self.desk.pause(0)
        QTest.mouseRelease(board, LEFT, pos=end)

    def follow_a_finding(self):
        if cards := [card for card in self.tab.panel.findings.cards if card.isVisible()]:
            card = self.random.choice(cards)
            QTest.mouseClick(self.random.choice([card, *card.buttons]), LEFT)
            self.desk.dismiss_dialogs()

    def find_an_id(self):
        if self.tab.session.puzzle is not None:
            field = self.tab.panel.find_box.field
            field.setText(self.random.choice(["1", "h", "#2", "typo"]))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def edit_a_side(self):
        if (field := self.random.choice(self.tab.panel.piece_box.sides)).isVisible():
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(["1", "border", '"2"', "typo"]))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def count_and_step(self):
        commands = self.tab.solving
        if (puzzle := self.tab.session.puzzle) and len(puzzle.document.pieces) <= 12:
            self.random.choice([commands.count, commands.next, commands.previous]).trigger()

    def paste_pairs(self):
        rows = (f"q{n}\ta{self.random.randrange(9)}" for n in range(self.random.randint(1, 13)))
        self.desk.paste("\n".join(["Question\tAnswer", *rows]))
        self.desk.wait_until(lambda: self.tab.is_idle)
        for dialog in self.tab.findChildren(WorksheetDialog):
            if dialog.isVisible() and self.random.random() < 0.8:
                dialog.layouts.number = self.random.choice([0, 0, 1, 2])
                dialog.accept()
                self.desk.wait_until(lambda: self.tab.is_idle)
        self.desk.dismiss_dialogs()

    def drag_between_holders(self):
        start, end = (self.random.choice(self.tab.desk.boards) for _ in range(2))
        self.desk.drag(
            start, self._aim(start), start.mapFromGlobal(end.mapToGlobal(self._aim(end)))
        )

    def remove_or_enlarge_a_holder(self):
        if panes := self.tab.desk.holders.panes:
            pane = self.random.choice(panes)
            self.random.choice([pane.close_button, pane.enlarge_button]).click()

    def pause_or_close(self):
        self.desk.press(self.random.choice(["P", "P", "Ctrl+W"]))
        if self.random.random() < 0.8:
            self.desk.press("P" if self.tab.session.puzzle else "Ctrl+Z")

    def solve_anew(self):
        commands, player = self.tab.solving, self.tab.player
        self.random.choice(
            [commands.assemble, commands.check_rows, player.restart_action]
        ).trigger()

    def toggle_turning(self):
        self.tab.adviser.toggle_turning()

    def open_a_dialog(self):
        self.desk.press(self.random.choice(["Ctrl+N", "Ctrl+P"]))
        self.desk.dismiss_dialogs()

    def interrupt_a_search(self):
        self.desk.paste(json.dumps(cut(14, 14, seed=self._seed(), labels=11).pieces))
        self.desk.pause(self.random.choice([0, 0.02, 0.2]))
        if self.random.random() < 0.3:
            self.desk.restart()
        else:
            self.tab.progress_strip.cancel_button.click()
        self.desk.turn_to(self.half)
        # Otherwise a later undo could come back to this set, and search for a minute.
        self.tab.session.begin_with(PuzzleState())
        self.check()

    def close_in_a_game(self):
        self.desk.restart()

    def leave_and_come_back(self):
        """Unsaved work on a file is there again, whatever came between."""
        self.check()
        if (info := self.tab.keeper.info) and info.path and info.modified:
            before = contents(self.tab.session.document)
            self.desk.paste(json.dumps(cut(2, 2, seed=self._seed()).pieces))
            self.check()
            self.random.choice([self.desk.restart, self.desk.kill, self.desk.visit, list])()
            self.desk.turn_to(self.half)
            self.desk.open_file(info.path)
            self.check()
            assert contents(self.tab.session.document) == before

    def closed(self):
        self.kept = self.tab.session.document

    def restarted(self):
        self.desk.wait_until(lambda: self.tab.canvas.isEnabled())
        now, before = contents(self.tab.session.document), contents(self.kept)
        assert now == before, (now, before, self.tab.notice.text(), self.tab.keeper.info)

    def _aim(self, board=None):
        board = board or self.tab.board
        if board.scene is None or self.random.random() < 0.15:
            return self.desk.somewhere_on(board)
        if board.table is not None and (not board.scene.grids or self.random.random() < 0.6):
            pieces = board.table.stacked.pieces.tolist()
            centre = board.table.centre(self.random.choice(pieces)) if pieces else QPointF()
            return board.to_screen(centre).toPoint()
        grid = self.random.choice(board.scene.grids)
        slot = self.random.randrange(max(len(grid.cells), 1))
        return board.to_screen(grid.slot_rect(slot).center()).toPoint()

    def _seed(self):
        return self.random.getrandbits(32)


def assert_fits(sides, solution, pairs):
    def join(one, other):
        return (one, other) in pairs or (other, one) in pairs if pairs else one == other

    assert sorted(solution.layout.pieces) == list(range(len(sides)))
    turns = [solution.layout.turns[piece] for piece in solution.layout.pieces]
    lying = [
        [sides[piece][(side - turn) % 4] for side in range(4)]
        for piece, turn in zip(solution.layout.pieces, turns, strict=True)
    ]
    for place, (top, _, _, left) in enumerate(lying):
        if place % solution.layout.width:
            assert left is not None and join(left, lying[place - 1][1])
        if place >= solution.layout.width:
            assert top is not None and join(top, lying[place - solution.layout.width][2])
