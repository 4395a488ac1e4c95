"""What a room is called on paper."""

import re

from ..domain.room import Room
from ..domain.room_types import room_label


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text).strip()


def title_of(room: Room) -> str:
    """Its id, with the layout's number if there are several. A bare number would be read as a date."""
    name = printable(str(room.id))
    name = name if re.search(r"[^\W\d_]", name) else f"{room_label(room.room_type)} {name}".strip()
    variant = (room.made_with or {}).get("variant")
    return f"{name}, layout {variant + 1}" if isinstance(variant, int) and variant else name


def caption_of(room: Room) -> str:
    """In its plan. An id such as "swiss-0412" is a key and no name, so the type stands for it."""
    name = printable(str(room.id))
    is_a_key = not re.search(r"[^\W\d_]", name) or re.fullmatch(r"room|\S*[-_/:]\S*\d\S*|\S*\d\S*[-_/:]\S*", name)
    return room_label(room.room_type) if is_a_key and room.room_type else name[:1].upper() + name[1:]
