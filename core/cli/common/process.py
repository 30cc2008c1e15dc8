"""How a run ends: its exit status, and its last message."""

import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from core.base.errors import SandsawError
from core.cli.common.terminal import tell

DONE, NO_FIT, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def exit_status(work: Callable[[], int | None]) -> int:
    """Do the work, and turn whatever is not a bug into a message and a status."""
    try:
        status = work() or DONE
        sys.stdout.flush()
        return status
    except SandsawError as error:
        tell(str(error))
    except MemoryError:
        tell("There is not enough memory for that.")
    except KeyboardInterrupt:
        tell("Interrupted.")
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            return DONE
        tell(f"Cannot write the output: {error.strerror}.")
    return BAD_INPUT


def leave(status: int) -> NoReturn:
    if status == INTERRUPTED or threading.active_count() > 1:
        # Python's own exit would wait for a compile still under way, or crash in it.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
