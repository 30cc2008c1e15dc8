"""What every feature of the tab works with."""

from collections.abc import Callable
from dataclasses import dataclass

from core.base.progress import Progress
from core.sandpile.piles.cascade import Cascade
from core.sandpile.workspace.session import PileSession
from core.sandpile.workspace.timeline import Kind
from gui.sandpile.control.caption import Caption
from gui.sandpile.control.playback import Playback
from gui.sandpile.control.stage import Stage
from gui.sandpile.view.grid import Grid
from gui.shell import Tab


@dataclass(frozen=True)
class Context:
    tab: Tab
    session: PileSession
    grid: Grid
    playback: Playback
    stage: Stage
    caption: Caption

    def demonstrate(self, kind: Kind, label: str, work: Callable[[Progress], Cascade]) -> None:
        """Play the cascade that `work` makes, unless the pile changes in the meantime."""
        state = self.session.state

        def play(cascade: Cascade) -> None:
            if self.session.state is state:
                self.session.demonstrate(cascade, kind)

        self.tab.jobs.start(label, work, play)
