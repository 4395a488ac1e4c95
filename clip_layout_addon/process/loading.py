"""Keeping the garbage collector off what is not garbage."""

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


@contextmanager
def short_collections() -> Iterator[None]:
    """Meanwhile the garbage collector searches only what is new. In Blender a whole search stalls the window."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
