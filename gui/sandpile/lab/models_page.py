"""The lab's page on the random rules and on experiments."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.sandpile.model.rule import Rule
from gui.widgets.fields import push_button
from gui.widgets.makers import heading, plain_label

_EXPERIMENT = (
    "Run a model at several sizes, collapse its avalanches onto one curve, and get the exponents "
    "with their errors."
)


class ModelsPage(QWidget):
    def __init__(self, experiment: QAction, new_piles: Mapping[Rule, QAction]) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        parts = [("Experiment", _EXPERIMENT, experiment)]
        parts += [(rule.title, rule.about, action) for rule, action in new_piles.items()]
        for title, words, action in parts:
            column.addWidget(heading(title))
            column.addWidget(plain_label(words, wrap=True, muted=True))
            column.addWidget(push_button(action.text().replace("&", ""), action.trigger))
            column.addSpacing(12)
        column.addStretch(1)
