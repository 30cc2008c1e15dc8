"""What both tabs' work has in common: undo, the queue of actions, events, jobs and time.

Start at `session.py`. Nothing here makes a thread or reads the time: a window passes in a `Runner`
and a `Clock` that do, and a test passes in ones that it drives by hand. `keeping` opens, saves
and restores the work of a session.
"""

from core.session.clock import Clock, Timer
from core.session.events import Event
from core.session.history import History
from core.session.jobs import Job, LatestJob, Runner
from core.session.session import Call, Session, UndoRedo
