"""A random graph drawn by hand, mirrored on a plain list of edges."""

from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.gui.random_user.desk import LEFT


class Sketch(NamedTuple):
    names: frozenset
    sinks: frozenset
    edges: tuple  # sorted pairs, which may repeat


class Draughtsman:
    """Starts from the blank drawing that is on the table."""

    def __init__(self, desk):
        self.desk, self.random = desk, desk.random
        self.steps = [Sketch(frozenset(["sink"]), frozenset(["sink"]), ())]

    @property
    def tab(self):
        return self.desk.window.sandpile

    def draw(self):
        """Gives the finished graph."""
        edits = [self.add] * 4 + [self.join] * 6 + [self.mark, self.move, self.delete, self.undo]
        for _ in range(self.random.randrange(15)):
            self.random.choice([*edits, self.restart] if self.steps[-1].names else [self.add])()
            self.check()
        drain = self.add()
        self.mark(drain)
        self.add()
        for name in sorted(self.steps[-1].names - self.steps[-1].sinks):
            self.join(name, drain)
        self.check()
        self.tab.editing.editor.bar.done.click()
        assert not self.tab.editing.is_on
        return self._graph()

    def check(self):
        graph = self._graph()
        edges = [tuple(sorted((u, v))) for u, v, count in graph.edges for _ in range(count)]
        assert (set(graph.data.names), set(graph.sinks), tuple(sorted(edges))) == self.steps[-1]

    def add(self):
        before = self.steps[-1].names
        if self.random.random() < 0.5:
            self.desk.press("V")
        else:
            QTest.mouseClick(self.tab.grid, LEFT, pos=self._free_spot())
        (name,) = set(self._graph().data.names) - before
        self._note(names=before | {name})
        return name

    def join(self, *ends):
        tail, head = ends or (self._any_name(), self._any_name())
        if tail == head:
            self._choose(tail, "L")
        else:
            self.desk.drag(self.tab.grid, *self._spots(tail, head))
        self._note(edges=tuple(sorted([*self.steps[-1].edges, tuple(sorted((tail, head)))])))

    def mark(self, name=None):
        name = self._choose(name or self._any_name(), "S")
        self._note(sinks=self.steps[-1].sinks ^ {name})

    def move(self):
        (start,) = self._spots(self._any_name())
        self.desk.drag(self.tab.grid, start, self._free_spot())
        self._note()

    def delete(self):
        name, (names, sinks, edges) = self._choose(self._any_name(), "Del"), self.steps[-1]
        kept = tuple(edge for edge in edges if name not in edge)
        self.steps.append(Sketch(names - {name}, sinks - {name}, kept))

    def undo(self):
        if len(self.steps) > 1:
            self.steps.pop()
            self.desk.press("Ctrl+Z")

    def restart(self):
        self.desk.send_visitor_away()
        sandpile_user, *self.desk.users = self.desk.users  # who knows nothing of drafts
        self.desk.restart()
        self.desk.users.insert(0, sandpile_user)
        self.desk.turn_to("sandpile")
        self.check()
        del self.steps[:-1]
        if not self.tab.editing.is_on:
            self.desk.press("E")

    def _graph(self):
        self.desk.wait_until(lambda: self.tab.is_idle)
        self.desk.pause(0)
        return self.tab.grid.scene.board

    def _note(self, **changes):
        self.steps.append(self.steps[-1]._replace(**changes))

    def _any_name(self):
        return self.random.choice(sorted(self.steps[-1].names))

    def _choose(self, name, key):
        QTest.mouseClick(self.tab.grid, LEFT, pos=self._spots(name)[0])
        self.desk.press(key)
        return name

    def _spots(self, *names):
        graph, grid = self._graph(), self.tab.grid
        grid.fit()
        return [grid.centre_of(graph.number(name)).toPoint() for name in names]

    def _free_spot(self):
        """Well clear of every vertex and edge."""
        grid = self.tab.grid
        while True:
            spot = self.desk.somewhere_on(grid)
            around = [spot + QPoint(dx, dy) for dx in (-20, 0, 20) for dy in (-20, 0, 20)]
            is_free = all(grid.cell_at(grid.to_world(each.toPointF())) is None for each in around)
            if is_free and not grid.surface.edges.at(
                grid.to_world(spot.toPointF()), 9 / grid.scale
            ):
                return spot
