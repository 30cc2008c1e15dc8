"""Works both tabs, and prints how many jobs ran and which Qt classes were made in them."""

import json
import threading

from PySide6.QtTest import QTest
from shiboken6 import Shiboken

from core.puzzle.making.cutting import cut
from gui.app import create_application
from gui.window import MainWindow


def classes(base=Shiboken.Object):
    return {base}.union(*map(classes, base.__subclasses__()))


def watch_jobs():
    """Each runs alone, so that whatever is new at its end is its own doing."""
    made, start = [], threading.Thread.start

    def run_alone(thread):
        before = classes()
        start(thread)
        thread.join()
        made.append(classes() - before)

    threading.Thread.start = run_alone
    return made


def finish(tab):
    while not tab.is_idle:
        QTest.qWait(1)
    tab.keeper.autosave.catch_up()


if __name__ == "__main__":
    application, made = create_application(), watch_jobs()
    window = MainWindow()
    window.show()
    pile = window.sandpile
    pile.keeper.open_text("a b\nb sink\na sink")
    finish(pile)
    puzzle = window.show_half("puzzle")
    puzzle.keeper.open_text(json.dumps(cut(3, 2, seed=1).pieces))
    finish(puzzle)
    window.show_half("sandpile")
    pile.lab.rain_action.trigger()  # last, since its plots make every class there is
    pile.lab.stop_rain()
    finish(pile)
    window.shut_down()
    print(len(made), *sorted(each.__name__ for each in set().union(*made)))
