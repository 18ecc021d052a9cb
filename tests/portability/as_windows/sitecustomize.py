"""With this folder on PYTHONPATH, Python starts without what only Unix has.

Every Python process runs a `sitecustomize` first, so child processes go without it too.
"""

import mimetypes
import mmap
import os
import re
import select
import signal
import socket
import subprocess  # noqa: F401 (loaded first, since its Unix branch needs what is hidden below)
import sys
import time
import warnings

UNIX_MODULES = "_curses crypt fcntl grp pty pwd readline resource syslog termios tty"
UNIX_NAMES = {
    mmap: r"MADV_.*|MAP_.*|PROT_.*",
    os: r"fork.*|register_at_fork|wait|wait[34]|waitid|killpg|nice|uname|sysconf.*|confstr.*"
    r"|[gs]ete?[ug]id|[gs]etpgid|[gs]etsid|[gs]etpriority|getloadavg|sched_.*|[fl]?chown|fchmod"
    r"|fdatasync|f?statvfs|lockf|mkfifo|pipe2|pread.*|pwrite.*|posix_.*|sendfile|memfd_create"
    r"|[gs]et_blocking|O_(CLOEXEC|DIRECTORY|NOFOLLOW|NONBLOCK|SYNC|TMPFILE)",
    select: r"e?poll|E?POLL.*|PIPE_BUF",
    signal: r"SIG(?!ABRT|FPE|ILL|INT|SEGV|TERM|_DFL|_IGN).*|alarm|pause|[gs]etitimer|pthread_.*"
    r"|sig(interrupt|pending|timedwait|wait.*)",
    socket: r"AF_UNIX|MSG_(DONTWAIT|NOSIGNAL)|SO_REUSEPORT|TCP_(CORK|INFO|QUICKACK)",
    time: r"clock_[gs]et.*|CLOCK_.*|tzset",
}


class WindowsMap(mmap.mmap):
    @property
    def madvise(self):
        raise AttributeError("madvise")


# The Windows registry often says this, and `mimetypes` believes it. Browsers then refuse modules.
mimetypes.add_type("text/plain", ".js")
mimetypes.add_type("text/plain", ".css")

# Text that is read or written with no stated encoding would be in the system's code page.
warnings.filterwarnings("error", category=EncodingWarning, module="kingcell")
warnings.filterwarnings("ignore", category=EncodingWarning, append=True)

mmap.mmap = WindowsMap
sys.modules.update(dict.fromkeys(UNIX_MODULES.split()))  # None makes an import fail
for module, pattern in UNIX_NAMES.items():
    for name in dir(module):
        if re.fullmatch(pattern, name):
            delattr(module, name)
