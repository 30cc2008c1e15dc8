"""The window's `Runner` and `Clock`: threads for long work, and Qt's timers."""

from gui.jobs.clock import QtClock
from gui.jobs.runner import ThreadRunner, prepare_for_jobs
