"""Further sofas, chairs and lamps, each in its family's manner."""

from ..builder import Builder

BUILDERS: dict[str, Builder] = {}
