"""An experiment in the window: its `dialog`, and the `page` that shows it."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.experiment.experiments import Experiments
else:
    __getattr__ = lazy_names(__name__)
