"""What stands and hangs in bathrooms and halls."""

from ..builder import Builder

BUILDERS: dict[str, Builder] = {}
