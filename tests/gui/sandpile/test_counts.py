"""Fields for counts take what the command line takes, and never a part of it."""

import pytest
from PySide6.QtCore import Qt

from gui.sandpile.experiment.dialog import ExperimentDialog


@pytest.fixture
def dialog(user):
    dialog = ExperimentDialog(user.tab)
    dialog.designs = []
    dialog.ordered.connect(dialog.designs.append)
    dialog.open()
    dialog.activateWindow()
    user.until(dialog.isActiveWindow)
    dialog.drops.setFocus()
    return dialog


@pytest.mark.parametrize("text", ["1e5", "10^5", "10**5", "100_000", "100,000", "0.1e6"])
def test_drops_and_sizes(user, dialog, text):
    designs = dialog.designs
    user.type(dialog.drops, text)
    user.type(dialog.sizes, "2^3, 1e1")
    user.press(dialog.accept_button)
    assert (list(designs[0].sizes), list(designs[0].drops)) == ([8, 10], [100_000] * 2)


@pytest.mark.parametrize("text", ["500k", "500e", "100,5", "500.5", "-500", "500e30"])
def test_a_dialog_does_not_go_on_with_part_of_what_was_typed(user, dialog, text):
    user.type(dialog.drops, text)
    user.qtbot.keyClick(dialog.drops, Qt.Key.Key_Return)
    user.press(dialog.accept_button)
    assert dialog.isVisible() and not dialog.designs
    dialog.seed.setFocus()
    assert dialog.drops.count == 1_000_000


def test_grains_per_click(user):
    user.put("0")
    user.type(user.tab.grains_box, "3^3")
    user.click(0, 0)
    assert user.pile == "3"
