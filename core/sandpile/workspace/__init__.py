"""The pile in the app, free of Qt. Start at `session.py`, which carries out `actions`.

It keeps its steps in `undo`, shows cascades through `animation` and `timeline`, and reports by
`signals`. `recipes` and `gallery` start a pile, `showers` rains on it, and `edits` redraw
its graph.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.workspace.actions import Change, Drop, Edit, Work
    from core.sandpile.workspace.animation import is_animated
    from core.sandpile.workspace.experimenting import RunningExperiment
    from core.sandpile.workspace.figures import lay_out, shown_figure
    from core.sandpile.workspace.files import PileFiles
    from core.sandpile.workspace.gallery import GALLERY, Example, harmonic_cascade, opening_pile
    from core.sandpile.workspace.graph_edits import blank_drawing, checked_name
    from core.sandpile.workspace.plans import Count, GridPlan, NamedPlan, Plan, SamePlan
    from core.sandpile.workspace.playback import Playback
    from core.sandpile.workspace.playing import Explanation, game_edit
    from core.sandpile.workspace.rainfall import FLAT_OUT, WATCH, Rainfall
    from core.sandpile.workspace.recipes import Recipe, Start, sand_on, starts_under
    from core.sandpile.workspace.session import PileSession
    from core.sandpile.workspace.sources import OPEN_FILTERS, read_work, work_in
    from core.sandpile.workspace.state import State, Totals
    from core.sandpile.workspace.steps import Steps, is_small, steps_of
    from core.sandpile.workspace.strokes import Shape, Stroke, with_height, with_sink_cells
    from core.sandpile.workspace.timeline import Timeline
else:
    __getattr__ = lazy_names(__name__)
