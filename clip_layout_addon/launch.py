"""Runs a module of this package in another process: python -P launch.py -- MODULE

The package is loaded by its path. Putting its parent folder on sys.path would expose every other extension.
"""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

NAME = "clip_layout_addon"


def load(module: str) -> ModuleType:
    if NAME not in sys.modules:
        spec = importlib.util.spec_from_file_location(NAME, Path(__file__).with_name("__init__.py"))
        assert spec and spec.loader
        sys.modules[NAME] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[NAME])
    return importlib.import_module(f"{NAME}.{module}")


if __name__ == "__main__":
    load(sys.argv[-1]).main()
