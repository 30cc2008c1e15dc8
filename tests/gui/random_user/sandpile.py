"""Random actions on the Sandpile tab, mirrored on a history of reference-toppled piles."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from core import Board, Graph, Sandpile, group_size, read_pile, write_pile
from core.base.errors import SandsawError
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.formats.writing import pile_text
from core.sandpile.model.board import with_sinks
from core.sandpile.rain.drops import Drops
from tests.gui.random_user.desk import LEFT
from tests.gui.random_user.drawing import Draughtsman
from tests.random_piles import random_board
from tests.reference import identity, topple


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
            self.paste_a_graph: 1.5,
            self.open_file: 2,
            self.make_a_named_board: 1.5,
            self.draw_a_graph: 0.7,
            self.add_the_identity: 0.5,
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
        if (page := self.tab.lab.group) and (size := page.group_size.text.toPlainText()):
            assert int(size) == group_size(board)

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

    def paste_a_graph(self):
        """Each vertex has a way down to the sink, and the other edges run anywhere."""
        names = ["sink", *self.random.sample(["a", "b", "<i>", "&c", "é", "v7", "long_name"], 5)]
        edges = [(names[n], self.random.choice(names[:n])) for n in range(1, len(names))]
        edges += [(self.random.choice(names[1:]), self.random.choice(names)) for _ in range(4)]
        lists = {name: [head for tail, head in edges if tail == name] for name in names}
        self.desk.paste(str(lists))
        graph = Graph(edges, sinks=["sink"], directed=True)
        self._push(np.zeros(graph.shape), graph)

    def make_a_named_board(self):
        name, size = self._named_board()
        dialog = self._dialog("Ctrl+N")
        dialog.boards.choose(name)
        dialog.board_fields.sizes[name].setValue(size)
        dialog.start.setCurrentText("Filled")
        dialog.per_cell.setValue(grains := self.random.randrange(9))
        self._accept(dialog)
        graph = Graph.named(f"{name}:{size}")
        self._push(np.full(graph.shape, grains), graph)

    def draw_a_graph(self):
        dialog = self._dialog("Ctrl+N")
        dialog.boards.choose("by-hand")
        self._accept(dialog)
        self.desk.wait_until(lambda: self.tab.is_idle)  # a user draws on what is on screen
        graph = Draughtsman(self.desk).draw()
        self._start_history(np.zeros(graph.shape), graph)
        self.check()

    def add_the_identity(self):
        self.check()
        heights, board = self.expected
        dialog = self._dialog("Ctrl+D")
        next(each for each in dialog.second.menu.actions() if each.text() == "Identity").trigger()
        self.desk.wait_until(lambda: self.tab.is_idle)
        self._accept(dialog)
        self._push(heights + identity(board), board)

    def open_file(self):
        board = random_board(self.arrays, 12)
        if self.random.random() < 0.4:
            board = Graph.named("{}:{}".format(*self._named_board()))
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
        assert self.desk.clipboard_text() == pile_text(Sandpile(heights, board=board))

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
                self.random.choice(
                    ["Ctrl+=", "Ctrl+-", "Ctrl+0", "Left", "Down", "PgDown", *"ODNC"]
                )
            )

    def open_a_dialog(self):
        self.desk.press(self.random.choice(["Ctrl+N", "Ctrl+D"]))
        self.desk.dismiss_dialogs()

    def paint_a_sink(self):
        self.check()
        heights, board = self.expected
        if isinstance(board, Graph) and board.size == 1:
            return  # it would leave an unfinished drawing
        self.tab.drawing.sinks_action.trigger()
        y, x = divmod(int(self._click_a_cell(board).argmax()), board.shape[-1])
        self.tab.drawing.sinks_action.trigger()
        if isinstance(board, Graph):
            graph = Graph(board.edges, [*board.sinks, board.vertices[x]], board.directed)
            self._push(np.delete(heights, x), graph)
        else:
            with suppress(SandsawError):  # the last sink or the last live cell stays
                self._push(
                    heights,
                    with_sinks(board, [(x, y)], sink=not board.is_sink(board.number((x, y)))),
                )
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
        path, before = self.tab.keeper.info.path, self.expected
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

    def _named_board(self):
        name = self.random.choice(list(NAMED_BOARDS))
        return name, self.random.randint(2, 3 if name == "sierpinski" else 5)

    def _dialog(self, keys):
        self.desk.press(keys)
        return next(each for each in self.tab.findChildren(QDialog) if each.isVisible())

    def _accept(self, dialog):
        self.desk.pause(self.random.choice([0, 0.05]))
        dialog.accept_button.click()
        self.desk.dismiss_dialogs()

    def _add_rain(self, page, heights, board):
        fallen = page.rainfall.statistics.drops if page.rainfall.statistics else 0
        places = Drops(board, page.rainfall.seed, None).rows(0, fallen)
        heights = heights.copy()
        np.add.at(heights.reshape(-1), places[:, 1] * board.shape[-1] + places[:, 0], 1)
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
        width = board.shape[-1]
        y, x = divmod(self.random.randrange(board.size), width)
        if grid.surface.layers > 1:
            grid.lay_out(int(grid.scene.board.data.drawing.slices[x]))
        if not grid.rect().contains(grid.centre_of(y * width + x).toPoint()) or grid.scale < 4:
            grid.fit()
        grains = np.zeros((board.size // width, width), np.int64)
        grains[y, x] = self.random.choice([1, 1, 1, 4, 37])
        self.tab.grains_box.setValue(int(grains[y, x]))
        QTest.mouseClick(grid, LEFT, pos=grid.centre_of(y * width + x).toPoint())
        return grains.reshape(board.shape)

    def _push(self, heights, board):
        self.cursor += 1
        self.history[self.cursor :] = [(topple(heights, board)[0], board)]

    def _start_history(self, heights, board):
        self.history, self.cursor = [(topple(heights, board)[0], board)], 0
