"""Starting a process without the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_good() -> Iterator[None]:
    """For loading what stays until the process ends, so that the garbage collector never searches it.

    torch and the tables are half a million objects, and searching them takes a tenth of a start.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
