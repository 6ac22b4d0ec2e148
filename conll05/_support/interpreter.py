"""Settings of the whole Python process, for a command or a worker to make as it starts."""

import atexit
import gc
import signal
import sys

# Allocations between collections. At Python's 700, walking a corpus's trees again and again doubles training's time.
_SELDOM = 400_000


def collect_garbage_seldom() -> None:
    """Spend less time in Python's garbage collector. Only a command or a worker may, and never the library."""
    gc.set_threshold(_SELDOM, 10, 5)
    atexit.register(gc.freeze)  # or Python spends a while collecting what the system is about to free anyway


def unwind_when_terminated() -> None:
    """Let `kill` end a run as Ctrl-C does: its workers are stopped, and its temporary files are removed."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
