"""Locks on the bytes of one file. The system drops them with their process, however it ends."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _set(descriptor: int, span: range, locked: bool) -> None:
        os.lseek(descriptor, span.start, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, len(span))
else:
    import fcntl

    def _set(descriptor: int, span: range, locked: bool) -> None:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN, len(span), span.start)


class Locks:
    def __init__(self, path: Path) -> None:
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)

    def take(self, span: range) -> bool:
        try:
            _set(self._descriptor, span, locked=True)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):
                return False
            raise OSError(error.errno, f"The output folder's file system cannot lock: {error.strerror}") from error
        return True

    def release(self, span: range) -> None:
        _set(self._descriptor, span, locked=False)

    def are_free(self, span: range) -> bool:
        if free := self.take(span):
            self.release(span)
        return free

    @contextmanager
    def holding(self, span: range) -> Iterator[None]:
        while not self.take(span):
            time.sleep(0.05)
        try:
            yield
        finally:
            self.release(span)

    def close(self) -> None:
        os.close(self._descriptor)
