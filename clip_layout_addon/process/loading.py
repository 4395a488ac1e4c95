"""Loading quickly, and keeping the garbage collector off what is not garbage."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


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
def without(name: str) -> Iterator[None]:
    """Meanwhile, importing this module does nothing. Whatever imports it later gets the real one."""
    blank = ModuleType(name)
    sys.modules.setdefault(name, blank)
    try:
        yield
    finally:
        if sys.modules[name] is blank:
            del sys.modules[name]


@contextmanager
def short_collections() -> Iterator[None]:
    """Meanwhile the garbage collector searches only what is new. In Blender a whole search stalls the window."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
