"""A file of lines that a long command adds to, and that a later run can resume."""

import fcntl
import mmap
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, Self

from kingcell.game.errors import Defect, InvalidInputError


class OutputFile:
    """Inside `with`, the file exists and no other run can open it. A symlink is followed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open_files = ExitStack()
        self._appender: BinaryIO | None = None

    def __enter__(self) -> Self:
        if self.path.exists() and not self.path.is_file():
            raise self.error("is not an ordinary file, so it can't be resumed. Choose another.")
        # A finished file may be read-only. NFS locks only those that are open for writing.
        read_only = self.path.exists() and not os.access(self.path, os.W_OK)
        with ExitStack() as opened:
            file = opened.enter_context(self.path.open("rb" if read_only else "ab"))
            if not self._lock(file.fileno()):
                raise self.error("is in use by another run. Wait for it, or choose another file.")
            self._open_files = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open_files.close()

    def lines(self) -> Iterator[str]:
        """All but a last line that an interruption cut off.

        A first line always counts, so that the caller can refuse a file that is not its own.
        """
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            for index, line in enumerate(file):
                if index == 0 or line.endswith("\n"):
                    yield line.removesuffix("\n")

    def append(self, lines: Iterable[str]) -> None:
        """Write after the last of `lines()`."""
        if not self._appender:
            self._appender = self._open_files.enter_context(self.path.open("a+b"))
            _end_with_a_whole_line(self._appender)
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

    def _lock(self, descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        # Another run may have replaced the file between our opening and locking it.
        return os.path.samestat(os.fstat(descriptor), self.path.stat())


def _end_with_a_whole_line(file: BinaryIO) -> None:
    if file.seek(0, os.SEEK_END):
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            end = content.rfind(b"\n") + 1 or content.rfind(b"\r") + 1
        if end:
            file.truncate(end)
        else:
            file.write(b"\n")
