"""The starter's small and odd things, and the groups that they come in. Each module here may have rows of both."""

from importlib import import_module
from pkgutil import iter_modules

from .row import Group, Thing

_TABLES = [vars(import_module(f".{module.name}", __name__)) for module in iter_modules(__path__)]
THINGS: dict[str, Thing] = {name: row for table in _TABLES for name, row in table.get("THINGS", {}).items()}
GROUPS: dict[str, Group] = {name: row for table in _TABLES for name, row in table.get("GROUPS", {}).items()}
