"""Small widgets that the panel's sections share."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gui.widgets.icons import set_icon

Widget = TypeVar("Widget", bound=QWidget)

PANEL_WIDTH = 288
CONTENT_WIDTH = 216  # what is left for text on a button in a card


def narrow(widget: Widget) -> Widget:
    """The widget, made unable to widen the panel, however long a user's ID is."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def action_button(action: QAction, caption: str, icon: str) -> QPushButton:
    """A button for `action`, which shows while that can act and leaves the keys to the board."""
    button = QPushButton(caption)
    button.setToolTip(action.toolTip())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_icon(button, icon)
    button.clicked.connect(action.trigger)
    action.enabledChanged.connect(button.setVisible)
    return button
