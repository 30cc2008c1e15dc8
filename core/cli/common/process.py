"""How a run ends: its exit status, and its last message."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from core.base.errors import SandsawError
from core.base.files import discard_drafts
from core.cli.common.terminal import give_up, reason, replace_closed_streams, tell, tell_reading

DONE, NO_FIT, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

_ENDING_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


def exit_status(work: Callable[[], int | None]) -> int:
    """Do the work, and turn whatever is not a bug into a message and a status."""
    replace_closed_streams()
    try:
        return work() or DONE
    except SandsawError as error:
        tell_reading([str(error)], error.alternatives)
    except MemoryError:
        tell("There is not enough memory for that.")
    except KeyboardInterrupt as stop:  # a long search notes what it had proved
        tell(" ".join(["Interrupted.", *getattr(stop, "__notes__", ())]))
        return INTERRUPTED
    except OSError as error:
        give_up(sys.stdout)
        if _is_closed_pipe(error):  # the reader, such as `head`, has had enough
            return DONE
        tell(f"Cannot write the output: {reason(error)}.")
    return BAD_INPUT


def run_as_process(main: Callable[[], int]) -> NoReturn:
    """End with the status that `main` gives, or by a signal, and leave no temporary file."""
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) is signal.SIG_DFL:  # not if ignored, as under `nohup`
            signal.signal(number, _end_by_signal)
    status = main()
    if status == INTERRUPTED or threading.active_count() > 1:
        # Python's own exit would wait for a compile still under way, or crash in it.
        discard_drafts()
        os._exit(status)
    sys.exit(status)


def _end_by_signal(number: int, frame: object) -> None:
    # An exception would unwind the save, but the compiler's callbacks swallow exceptions.
    discard_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # the first process of a container outlives its own signal


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows
