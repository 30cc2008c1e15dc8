"""The editor's buttons. Their keys act only while the bar is shown."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QToolBar, QWidget

from gui.widgets.fields import push_button
from gui.widgets.makers import make_action


class Commands(Protocol):
    def add_vertex(self) -> None: ...
    def join(self) -> None: ...
    def add_loop(self) -> None: ...
    def mark_sink(self, sink: bool) -> None: ...
    def rename(self) -> None: ...
    def delete(self) -> None: ...
    def set_directed(self, directed: bool) -> None: ...


class EditBar(QToolBar):
    def __init__(self, editor: Commands, done: Callable[[], object]) -> None:
        super().__init__("Edit the graph")
        self.add = make_action(self, "Add Vertex", editor.add_vertex, "V", "Ins")
        self.join = make_action(self, "Join", editor.join, "J", tip="Draw an edge from here")
        self.loop = make_action(self, "Add Loop", editor.add_loop, "L")
        self.sink = make_action(
            self, "Sink", lambda: editor.mark_sink(self.sink.isChecked()), "S", checkable=True
        )
        self.rename = make_action(self, "Rename…", editor.rename, "F2")
        self.delete = make_action(self, "Delete", editor.delete, "Del", "Backspace")
        self.directed = QCheckBox("Directed")
        self.directed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.directed.clicked.connect(editor.set_directed)
        self.done = push_button("Done", done, tip="Finish editing (Esc)")
        self.done.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.menu = QMenu(self)
        self.menu.addActions([self.join, self.loop, self.sink, self.rename, self.delete])
        self.addActions([self.add, *self.menu.actions()])
        self.addSeparator()
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for widget in (self.directed, spring, self.done):
            self.addWidget(widget)

    def offer(self, has_vertex: bool, has_edge: bool, is_sink: bool, is_directed: bool) -> None:
        """What can be done with whatever is chosen."""
        for action in (self.loop, self.sink, self.rename):
            action.setEnabled(has_vertex)
        for action in (self.join, self.delete):
            action.setEnabled(has_vertex or has_edge)
        self.sink.setChecked(is_sink)
        self.directed.setChecked(is_directed)
