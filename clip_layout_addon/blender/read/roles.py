"""What an object is to a room: as the user has marked it, or as its name or the add-on that made it says."""

import re

import bpy
from bpy.types import Object

from ...domain.survey import MARKS, OPENINGS
from ..properties import ROLE

_BY_PROPERTY = {
    "archipack_hole": "cutter", "archipack_door": "door", "archipack_window": "window", "archipack_wall2": "wall",
    "archipack_floor": "floor", "IS_DOOR_FRONT": "obstacle", "IS_ENTRY_DOOR_BP": "door", "IS_WINDOW_BP": "window",
    "IS_FLOOR_BP": "floor",
}  # fmt: skip
_BY_NAME = {
    "ignore": r"^Ifc(Opening|Building(?!Element)|Structural|Annotation|Grid|Zone|SpatialZone|Virtual)",
    "space": r"^IfcSpace",
    "cutter": r"^CTRL_(Hole|Baseboard)",
    "door": r"(?<!in)(?<!out)door(?! ?(mat|bell|stop))|^Opening_?\d",
    "window": r"window",
    "stair": r"(?<!up)(?<!down)stair(?!.*(rail|wall|hall))",
    "wall": r"wall(?!paper|et)|column|pillar",
    "floor": r"floor(?![ _.-]?(lamp|light))",
}
_PATTERNS = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in _BY_NAME.items()}
_A_NAME = re.compile(r"name|label|description|bezeichnung", re.IGNORECASE)


def aliases_of(obj: Object) -> list[str]:
    """An IFC space's name is often a number. Importers keep its long name in a property, or as that of its mesh."""
    values = (obj[key] for key in obj.keys() if _A_NAME.search(key))  # noqa: SIM118 - an object is no mapping
    return [*(value for value in values if isinstance(value, str)), *([obj.data.name] if obj.data else [])]


def lineage(obj: Object) -> list[Object]:
    return [obj, *lineage(obj.parent)] if obj.parent else [obj]


def mark_of(obj: Object) -> str:
    """A linked object cannot hold a property, so the scene remembers its mark."""
    if obj.library:
        return next(
            (entry.role for entry in bpy.context.scene.clip_layout.linked_marks if entry.name == obj.name_full), ""
        )
    return role if (role := obj.get(ROLE)) in MARKS else ""


def set_mark(obj: Object, role: str) -> None:
    """An empty role takes the mark off."""
    if obj.library:
        marks = bpy.context.scene.clip_layout.linked_marks
        marks.remove(marks.find(obj.name_full))
        if role:
            entry = marks.add()
            entry.name, entry.role = obj.name_full, role
    elif role:
        obj[ROLE] = role
    else:
        obj.pop(ROLE, None)


def role_of(obj: Object) -> tuple[str, bool]:
    """The role, and whether the user gave it. The parts of a door, a window or a stair take after their parent."""
    line = lineage(obj)
    for owner in line:
        if (role := mark_of(owner)) and (owner is obj or owner.type == "EMPTY" or role in (*OPENINGS, "obstacle")):
            return role, True
    inherited = (role for owner in line[1:] if (role := guessed_role(owner)) in (*OPENINGS, "stair"))
    own = guessed_role(obj)
    return own if own not in ("", "wall") else next(inherited, own), False


def guessed_role(obj: Object) -> str:
    for key, role in _BY_PROPERTY.items():
        if key in obj or (obj.data and (key in obj.data or getattr(obj.data, key, None))):
            return role
    # An IFC class outranks the words after it, and the first word the others: "Wall with door" is a wall.
    name = obj.name.partition("/")[0] if re.match(r"Ifc(?!Covering|Slab|BuildingElement)\w+/", obj.name) else obj.name
    said = [(match.start(), role) for role, pattern in _PATTERNS.items() if (match := pattern.search(name))]
    return min(said, key=lambda found: (found[1] == "floor", found[0]))[1] if said else ""
