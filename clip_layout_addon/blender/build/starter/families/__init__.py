"""A design family is a set of parts that all of its furniture shares."""

from importlib import import_module

from .....library.starter import FAMILIES as NAMES
from .family import Family

FAMILIES: dict[str, Family] = {name: getattr(import_module(f".{name}", __name__), name.title())() for name in NAMES}
