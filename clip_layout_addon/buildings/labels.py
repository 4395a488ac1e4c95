"""The type of a room from what it is called."""

from collections.abc import Iterable

from ..domain.names import ROOM_NAMES, room_types_in, room_types_named
from ..domain.room_types.languages import in_english

LONGEST_NAME = 200


def named_type(names: Iterable[str]) -> str:
    """From any of a room's names as they are typed, such as "1.02 Buero 12,4 m²". Empty if none tells."""
    typed = [name[:LONGEST_NAME] for name in names]
    for vague in (False, True):
        english = [in_english(name, vague) for name in typed]
        # The first reads a short name as a whole, and the second finds a word in a long one.
        if found := {each for name in english for each in room_types_named(name)[:1] or room_types_in(name)}:
            return next(room_type for room_type in ROOM_NAMES if room_type in found)
    return ""
