"""Seeing whether compiled code releases the GIL, however fast or busy the machine is."""

import sys
import threading

_MOST_CALLS = 1000


def lets_other_threads_run(call):
    """Repeat the call in another thread until this one gets to run, or give up."""
    resumed = threading.Event()

    def repeat():
        for _ in range(_MOST_CALLS):
            if resumed.is_set():
                return
            call()

    thread, interval = threading.Thread(target=repeat), sys.getswitchinterval()
    sys.setswitchinterval(1000)  # now the GIL changes hands only when it is given up
    try:
        thread.start()
        overlapped = thread.is_alive()
        resumed.set()
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    return overlapped
