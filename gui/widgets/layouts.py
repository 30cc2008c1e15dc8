"""Rows and columns. The parts named in `grow` share the spare room; -1 is the usual spacing."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Part = QWidget | QLayout


def row(*parts: Part, grow: Sequence[Part] = (), spacing: int = -1) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow, spacing)


def column(*parts: Part, grow: Sequence[Part] = (), spacing: int = -1) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow, spacing)


def filled(
    widget: QWidget, layout: QLayout, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QWidget:
    """`widget`, with `layout` inside the margins at its left, top, right and bottom."""
    layout.setContentsMargins(*margins)
    widget.setLayout(layout)
    return widget


def _box(
    way: QBoxLayout.Direction, parts: Sequence[Part], grow: Sequence[Part], spacing: int
) -> QBoxLayout:
    box = QBoxLayout(way)
    box.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QLayout):
            box.addLayout(part, part in grow)
        else:
            box.addWidget(part, part in grow)
    return box
