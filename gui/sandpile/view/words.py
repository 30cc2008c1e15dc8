"""What the status bar and screen readers say of a cell."""

import numpy as np

from core.base.words import counted
from gui.sandpile.view.scene import Scene


def cell_words(scene: Scene, cell: int) -> str:
    """Such as "(1, 2): 3 grains", or "a: 2 grains, topples at 3"."""
    board, rule, name = scene.board, scene.rule, scene.board.cell_name(cell)
    if board.is_sink(cell):
        return "the sink" if name == "sink" else f"{name}: sink"
    if scene.odometer is not None:
        return f"{name}: {counted(int(scene.odometer.flat[cell]), 'toppling')}"
    grains = counted(int(rule.grains(scene.heights).flat[cell]), rule.grain_noun)
    if scene.is_side_view:
        return f"column {cell}: {grains}, {rule.height_noun} {scene.heights.flat[cell]}"
    if board.problem:
        return f"{name}: {grains}" + ", cannot reach a sink" * (
            rule.topples and cell in board.stranded
        )
    if np.ndim(threshold := rule.threshold(board)):
        return f"{name}: {grains}, topples at {threshold[cell]:,}"
    return f"{name}: {grains}"
