"""Rows and columns. The parts named in `grow` share the spare room."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Part = QWidget | QLayout


def row(*parts: Part, grow: Sequence[Part] = ()) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow)


def column(*parts: Part, grow: Sequence[Part] = ()) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow)


def filled(widget: QWidget, layout: QLayout) -> QWidget:
    """`widget`, with `layout` reaching to its edges."""
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def _box(way: QBoxLayout.Direction, parts: Sequence[Part], grow: Sequence[Part]) -> QBoxLayout:
    box = QBoxLayout(way)
    for part in parts:
        if isinstance(part, QLayout):
            box.addLayout(part, part in grow)
        else:
            box.addWidget(part, part in grow)
    return box
