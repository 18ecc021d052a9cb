"""A file of lines that a long command adds to, and that a later run can resume."""

import fcntl
import os
import shutil
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import BinaryIO, Self

from kingcell.game.errors import Defect, InvalidInputError

_LONGEST_LINE = 16 << 20  # characters; a pack's line has about 15,000


class OutputFile:
    """Inside `with`, the file exists and no other run can open it. A symlink is followed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open_files = ExitStack()
        self._appender: BinaryIO | None = None
        self._keeps_unended = False

    def __enter__(self) -> Self:
        if self.path.exists() and not self.path.is_file():
            raise self.error("is not an ordinary file, so it can't be resumed. Choose another.")
        # NFS can lock a file only if it is open for writing, but a finished one may be read-only.
        read_only = self.path.exists() and not self.is_writable
        with ExitStack() as opened:
            file = opened.enter_context(self.path.open("rb" if read_only else "ab"))
            if not self._lock(file.fileno()):
                raise self.error("is in use by another run. Wait for it, or choose another file.")
            self._open_files = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open_files.close()

    @property
    def is_writable(self) -> bool:
        return os.access(self.path, os.W_OK)

    def lines(self) -> Iterator[str]:
        """The whole lines, which leaves out `unended`. They may end with LF, CRLF or CR."""
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            while line := file.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise self._overlong_line()
                if line.endswith("\n") or self._keeps_unended:
                    yield line.removesuffix("\n")

    @cached_property
    def unended(self) -> str:
        """The text after the last line break, which is removed before anything is added.

        The caller must check that an interruption could have left it, and refuse the file if not.
        """
        tail = self._tail().replace(b"\0", b"")  # a power cut can leave zeros at the end
        return "" if BOM_UTF8.startswith(tail) else tail.decode("utf-8-sig", "replace").strip()

    def keep_unended(self) -> None:
        """Count `unended` as a whole line, whose line break is still to be written."""
        self._keeps_unended, self.unended = True, ""

    def end_with_a_whole_line(self) -> None:
        with self.path.open("r+b") as file:
            end = file.seek(0, os.SEEK_END)
            if not self._keeps_unended and (cut := len(self._tail())):
                end = file.truncate(end - cut)
            file.seek(max(0, end - 1))
            if file.read() not in (b"", b"\n"):  # a kept line, or the CR of a CRLF
                file.write(b"\n")
        self._keeps_unended, self.unended = False, ""

    def append(self, lines: Iterable[str]) -> None:
        """Write after the last of `lines()`."""
        if not self._appender:
            self.end_with_a_whole_line()
            self._appender = self._open_files.enter_context(self.path.open("ab"))
        self._appender.writelines(f"{line}\n".encode() for line in lines)
        self._appender.flush()

    def replace(self, lines: Iterable[str]) -> None:
        """Write the file anew, as a run's last step. An interruption leaves the old one."""
        target = self.path.resolve()
        with tempfile.TemporaryDirectory(prefix=".kingcell-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
                file.flush()
                os.fsync(file)
            shutil.copymode(target, draft)
            draft.replace(target)

    def error(self, problem: str) -> InvalidInputError:
        return InvalidInputError(Defect("invalid_value", f"{self.path} {problem}"))

    def _tail(self) -> bytes:
        """The bytes after the last line break."""
        if not self.path.stat().st_size:
            return b""
        with self.path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            after_lf = data.rfind(b"\n", max(0, len(data) - _LONGEST_LINE)) + 1
            after_cr = data.rfind(b"\r", max(after_lf, len(data) - _LONGEST_LINE)) + 1
            start = max(after_lf, after_cr)
            if len(data) - start >= _LONGEST_LINE:
                raise self._overlong_line()
            return data[start:]

    def _overlong_line(self) -> InvalidInputError:
        return self.error(f"has a line of over {_LONGEST_LINE >> 20} MiB. Choose another file.")

    def _lock(self, descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        # Another run may have replaced the file between our opening and locking it.
        return os.path.samestat(os.fstat(descriptor), self.path.stat())
