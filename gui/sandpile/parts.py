"""What every feature of the tab works with."""

from collections.abc import Callable
from dataclasses import dataclass

from core.base.progress import Progress
from core.sandpile.cascade import Cascade
from core.sandpile.table import Table
from core.sandpile.timeline import Kind
from gui.sandpile.caption import Caption
from gui.sandpile.playback import Playback
from gui.sandpile.stage import Stage
from gui.sandpile.view.grid import Grid
from gui.shell.tab import Tab


@dataclass(frozen=True)
class Parts:
    tab: Tab
    table: Table
    grid: Grid
    playback: Playback
    stage: Stage
    caption: Caption

    def demonstrate(self, kind: Kind, label: str, work: Callable[[Progress], Cascade]) -> None:
        """Play the cascade that `work` makes, unless the pile changes in the meantime."""
        state = self.table.state

        def play(cascade: Cascade) -> None:
            if self.table.state is state:
                self.table.demonstrate(cascade, kind)

        self.tab.jobs.start(label, work, play)
