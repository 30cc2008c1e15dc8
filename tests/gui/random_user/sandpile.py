"""Random actions on the Sandpile tab, mirrored on a history of reference-toppled piles."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core import Board, Sandpile, read_pile, write_pile
from core.base.errors import SandsawError
from core.sandpile.model.board import with_sinks
from core.sandpile.rain.drops import Drops
from tests.gui.random_user.desk import LEFT
from tests.random_piles import random_board
from tests.reference import topple


class SandpileUser:
    half = "sandpile"

    def __init__(self, desk):
        self.desk, self.random = desk, desk.random
        self.arrays = np.random.default_rng(self.random.getrandbits(32))
        self._start_history(self.tab.pile.heights, self.tab.pile.board)
        self._raining = False
        self.weights = {
            self.click: 30,
            self.undo: 8,
            self.redo: 4,
            self.paste: 4,
            self.paste_nonsense: 2,
            self.open_file: 2,
            self.copy: 1,
            self.work_the_playback: 10,
            self.look_around: 8,
            self.open_a_dialog: 0.5,
            self.paint_a_sink: 1,
            self.multiply: 0.5,
            self.check: 5,
            self.cancel_a_heavy_paste: 0.5,
            self.rain: 0.7,
            self.close_in_a_cascade: 0.4,
            self.close_in_the_rain: 0.2,
            self.leave_and_come_back: 0.7,
        }

    @property
    def tab(self):
        return self.desk.window.sandpile

    @property
    def expected(self):
        return self.history[self.cursor]

    def check(self):
        self.desk.wait_until(lambda: self.tab.is_idle)
        heights, board = self.expected
        assert self.tab.pile.board == board
        assert self.tab.pile.heights.tolist() == heights.tolist()

    def click(self):
        heights, board = self.expected
        self._push(heights + self._click_a_cell(board), board)

    def undo(self):
        if self.cursor:
            self.cursor -= 1
            self.desk.press("Ctrl+Z")

    def redo(self):
        if self.cursor < len(self.history) - 1:
            self.cursor += 1
            self.desk.press("Ctrl+Shift+Z")

    def paste(self):
        heights = self.arrays.integers(0, 10, self.arrays.integers(1, 14, 2))
        self.desk.paste("\n".join("".join(map(str, row)) for row in heights))
        self._push(heights, Board(*heights.shape[::-1]))

    def paste_nonsense(self):
        self.desk.paste(self.random.choice(["12\n3", "1O1\n111", "[[1, -7]]", "1,2.5\n1,1"]))
        self.check()
        assert self.tab.notice.is_error

    def open_file(self):
        board = random_board(self.arrays, 12)
        pile = Sandpile.random(board=board, seed=self.random.getrandbits(32), recurrent=True)
        path = self.desk.folder / f"{self.random.getrandbits(64)}.sandpile"
        write_pile(pile, path)
        self.desk.open_file(path)
        self._push(pile.heights, board)
        self.check()

    def copy(self):
        self.desk.press("Ctrl+C")
        self.check()
        heights, board = self.expected
        assert self.desk.clipboard_text() == str(Sandpile(heights, board=board))

    def work_the_playback(self):
        self.random.choice([*self.tab.bar.controls, self.tab.bar.hold]).trigger()
        self.desk.pause(self.random.choice([0, 0, 0.02]))

    def look_around(self):
        tab, choice = self.tab, self.random.random()
        start = self.desk.somewhere_on(tab.grid)
        if choice < 0.2:
            self.desk.drag(tab.grid, start, start + QPoint(40, -30))
        elif choice < 0.4:
            QTest.mouseMove(tab.grid, start)
        elif choice < 0.5:
            self.random.choice([tab.preview.action, tab.lab.action, tab.lab.burn_action]).trigger()
        else:
            self.desk.press(
                self.random.choice(["Ctrl+=", "Ctrl+-", "Ctrl+0", "Left", "Down", *"ODNC"])
            )

    def open_a_dialog(self):
        self.desk.press(self.random.choice(["Ctrl+N", "Ctrl+D"]))
        self.desk.dismiss_dialogs()

    def paint_a_sink(self):
        self.check()
        heights, board = self.expected
        self.tab.brush.action.trigger()
        ((y, x),) = np.argwhere(self._click_a_cell(board)).tolist()
        self.tab.brush.action.trigger()
        with suppress(SandsawError):  # the last sink or the last live cell stays
            sink = board.sinks is None or not board.sinks[y, x]
            self._push(heights, with_sinks(board, [(x, y)], sink=sink))
        self.check()

    def multiply(self):
        if (page := self.tab.lab.group) is not None:
            heights, board = self.expected
            page.copies.setValue(copies := self.random.randrange(5))
            page.multiply_button.click()
            self._push(heights * copies, board)
            self.check()

    def cancel_a_heavy_paste(self):
        self.check()
        before, heights = self.tab.pile, self.arrays.integers(0, 60, (20, 23))
        self.desk.paste(str(heights.tolist()))
        self.desk.pause(self.random.choice([0, 0.005, 0.03]))
        self.tab.progress_strip.cancel_button.click()
        self.desk.wait_until(lambda: self.tab.is_idle)
        if self.tab.pile != before:
            self._push(heights, Board(23, 20))
        self.check()

    def rain(self):
        """Drops commute, so the result depends only on which grains fell."""
        self.check()
        heights, board = self.expected
        page = self._start_rain()
        for _ in range(self.random.randint(0, 5)):
            self.desk.pause(0.015)
            heights = heights + self._click_a_cell(board)
        self.tab.lab.rain_action.trigger()
        self.desk.wait_until(lambda: self.tab.is_idle)
        self._add_rain(page, heights, board)
        self.check()

    def close_in_a_cascade(self):
        self.check()
        for _ in range(3):
            self.random.choice([self.click, self.click, self.paste])()
        self.desk.restart()

    def close_in_the_rain(self):
        self.check()
        self._start_rain()
        self.desk.pause(0.05)
        self.desk.restart()

    def leave_and_come_back(self):
        """Unsaved work on a file is there again, whatever came between."""
        self.open_file()
        self.click()
        self.check()
        path, before = self.tab.about.path, self.expected
        if self.random.random() < 0.3:
            self.desk.press("Ctrl+S")
            self.check()
            assert read_pile(path) == self.tab.pile
        self.paste()
        self.random.choice([self.desk.restart, self.desk.kill, self.desk.visit, self.check])()
        self.desk.turn_to(self.half)
        self.desk.open_file(path)
        self._push(*before)
        self.check()

    def closed(self):
        if self._raining:
            self._add_rain(self.tab.lab.rain, *self.expected)

    def restarted(self):
        self._start_history(*self.expected)
        self.check()

    def _add_rain(self, page, heights, board):
        fallen = page.rainfall.statistics.drops if page.rainfall.statistics else 0
        places = Drops(board, page.rainfall.seed, None).rows(0, fallen)
        heights = heights.copy()
        np.add.at(heights, (places[:, 1], places[:, 0]), 1)
        # How the showers fell into undo steps depends on timing, so go no further back.
        self._start_history(heights, board)
        self._raining = False

    def _start_rain(self):
        self.tab.lab.rain_action.trigger()  # the first time, this builds the page
        self.tab.lab.rain_action.trigger()
        page = self.tab.lab.rain
        page.reset_button.click()
        page.rate.setCurrentIndex(self.random.randrange(page.rate.count()))
        page.start_button.click()
        self._raining = True
        return page

    def _click_a_cell(self, board):
        """Gives the grains that the click should add."""
        grid = self.tab.grid
        if grid.scene.board != board:  # a user aims at what is on screen
            self.check()
        x, y = self.random.randrange(board.width), self.random.randrange(board.height)
        if not grid.rect().contains(grid.centre_of(x, y).toPoint()) or grid.scale < 4:
            grid.fit()
        grains = np.zeros((board.height, board.width), np.int64)
        grains[y, x] = self.random.choice([1, 1, 1, 4, 37])
        self.tab.grains_box.setValue(int(grains[y, x]))
        QTest.mouseClick(grid, LEFT, pos=grid.centre_of(x, y).toPoint())
        return grains

    def _push(self, heights, board):
        self.cursor += 1
        self.history[self.cursor :] = [(topple(heights, board)[0], board)]

    def _start_history(self, heights, board):
        self.history, self.cursor = [(topple(heights, board)[0], board)], 0
