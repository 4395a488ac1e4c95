"""Kitchen units."""

from ..builder import Builder

BUILDERS: dict[str, Builder] = {}
