"""Loading quickly: on both cores, and without the garbage collector."""

import ctypes
import gc
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def preload_torch() -> None:
    """Links its shared libraries on another core, as `import torch` would. On Linux that is a quarter of the import."""
    package = importlib.util.find_spec("torch")
    if sys.platform != "linux" or not package or not package.origin:
        return
    folder, dlopen = Path(package.origin).with_name("lib"), ctypes.CDLL(None).dlopen  # `CDLL(path)` holds the GIL

    def link() -> None:
        if dlopen(bytes(folder / "libtorch_global_deps.so"), os.RTLD_NOW | os.RTLD_GLOBAL):
            dlopen(bytes(folder / "libtorch.so"), os.RTLD_NOW)

    dlopen.restype = ctypes.c_void_p
    threading.Thread(target=link, daemon=True).start()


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
