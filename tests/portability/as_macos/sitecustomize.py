"""With this folder on PYTHONPATH, Python starts without what only Linux has.

Every Python process runs a `sitecustomize` first, so child processes go without it too.
"""

import errno
import mmap
import multiprocessing
import os
import re
import resource
import select
import selectors
import signal
import socket
import sys
import time

LINUX_FILES = r"/(proc|sys|dev/shm)(/.*)?"
LINUX_LIBRARIES = r"lib\w+\.so[.\d]*"
LINUX_C_FUNCTIONS = r"prctl|mallopt|malloc_trim|sched_\w+"
LINUX_NAMES = {
    mmap: r"MADV_.*|MAP_(DENYWRITE|EXECUTABLE|POPULATE|STACK)",
    os: r"sched_[gs]etaffinity|eventfd.*|memfd_create|pidfd_open|pipe2|posix_fa.*|fdatasync|splice"
    r"|copy_file_range|[gs]etres[ug]id|(get|set|list|remove)xattr|O_(DIRECT|NOATIME|PATH|TMPFILE)",
    resource: r"prlimit|RUSAGE_THREAD",
    select: r"epoll|EPOLL.*|POLLRDHUP",
    signal: r"SIG(PWR|RTMIN|RTMAX)|pidfd_send_signal|sigtimedwait|sigwaitinfo",
    socket: r"MSG_MORE|SO_PEERCRED|SOCK_(CLOEXEC|NONBLOCK)"
    r"|TCP_(CORK|DEFER_ACCEPT|INFO|KEEPIDLE|QUICKACK|USER_TIMEOUT)",
    time: r"CLOCK_BOOTTIME|pthread_getcpuclockid",
}


def hide_file(path):
    if isinstance(path, str | os.PathLike) and re.fullmatch(LINUX_FILES, str(path)):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))


def hide_on_use(event, arguments):
    if event in ("open", "os.listdir", "os.scandir"):
        hide_file(arguments[0])
    elif event == "ctypes.dlopen" and re.fullmatch(LINUX_LIBRARIES, str(arguments[0])):
        raise OSError(f"no such library: {arguments[0]}")
    elif event == "ctypes.dlsym" and re.fullmatch(LINUX_C_FUNCTIONS, str(arguments[1])):
        raise AttributeError(arguments[1])


def stat(path, *, real=os.stat, **options):
    """Python raises no audit event for this one."""
    hide_file(path)
    return real(path, **options)


sys.addaudithook(hide_on_use)
os.stat = stat
selectors.DefaultSelector = selectors.PollSelector  # it has already chosen epoll
for module, pattern in LINUX_NAMES.items():
    for name in dir(module):
        if re.fullmatch(pattern, name):
            delattr(module, name)

# These two are how macOS comes.
multiprocessing.set_start_method("spawn")
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
