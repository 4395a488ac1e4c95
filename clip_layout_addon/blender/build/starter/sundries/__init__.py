"""Further beds, tables and storage."""

from ..builder import Builder

BUILDERS: dict[str, Builder] = {}
