"""The rooms of a drawing."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from shapely import Geometry

from ...domain.drawing import HEIGHTS
from ...domain.errors import ClipLayoutError
from ...domain.limits import DRAWING_ROOMS
from ...domain.room import CEILING_HEIGHT, MAX_SIDE, Room
from .contents import roles_by_contents
from .layers import by_role, layer_roles
from .rooms import make_rooms
from .sketch import Sketch, read_sketches
from .spaces import find_spaces
from .stamps import find_stamps
from .units import find_unit

FAR = 500.0  # metres from the origin. Blender's coordinates have single precision


@dataclass(frozen=True)
class Drawing:
    rooms: list[Room]
    walls: list[Geometry]  # as they are drawn: lines and areas
    layers: dict[str, str]  # what each was read as
    notes: list[str]


def read_drawing(
    path: Path, layers: Mapping[str, str] | None = None, unit: float | None = None, height: float = CEILING_HEIGHT
) -> Drawing:
    """`layers` and `unit` overrule what would be guessed. A drawing without rooms still tells its layers."""
    if not HEIGHTS[0] <= height <= HEIGHTS[1]:
        raise ClipLayoutError(f"The ceiling must be from {HEIGHTS[0]:g} to {HEIGHTS[1]:g} m high")
    first = None
    for sketch in (sketch for sketch in read_sketches(path) if sketch.strokes):
        drawing = _read(sketch, {} if first else layers or {}, unit, height)
        if drawing.rooms:
            return drawing
        first = first or drawing
        if layers:
            break
    if first is None:
        raise ClipLayoutError(f"{path} holds no lines that can be read. Save it again as DXF, with linked files bound")
    return first


def _read(sketch: Sketch, given: Mapping[str, str], unit: float | None, height: float) -> Drawing:
    roles = layer_roles(sketch, given)
    told = {layer for layer in roles if layer.casefold() in map(str.casefold, given)}
    drawn = by_role(sketch, roles)
    unit, note = (unit, "") if unit else find_unit(drawn, sketch.unit)
    notes, origin = [note] if note else [], np.zeros(2)
    strokes = [*drawn["walls"], *drawn["rooms"]] or drawn["mixed"] or sketch.strokes
    if np.abs(middle := unit * np.median([stroke.points[0] for stroke in strokes], axis=0)).max() > FAR:
        origin = middle.round()
        notes.append(
            f"It lies far from the origin, and was moved by {-origin[0]:.0f} m in X and {-origin[1]:.0f} m in Y"
        )
    sketch = sketch.moved(origin / unit, unit)
    roles |= {layer: role for layer, role in roles_by_contents(by_role(sketch, roles)).items() if layer not in told}
    drawn, stamps = by_role(sketch, roles), find_stamps([t for t in sketch.texts if roles[t.layer] != "ignore"])
    spaces = find_spaces(drawn, stamps)
    DRAWING_ROOMS.check("The drawing", len(spaces.plans))
    rooms = make_rooms(spaces, drawn, stamps, height) if spaces.plans else []
    if spaces.too_long and rooms:
        notes.append(f"Spaces over {MAX_SIDE:g} m long cannot be rooms, and are left out: {spaces.too_long}")
    if sketch.missing:
        notes.append(f"It links to other files, which were not read: {', '.join(sketch.missing[:5])}")
    for kind in ("door", "window") if rooms else ():
        if all(opening.kind != kind for room in rooms for opening in room.openings):
            notes.append(f"No {kind} was found. Say which layer holds them")
    outlined = {layer: "rooms" for layer in spaces.outlined if len({s.layer for s in sketch.strokes}) > 1}
    walls = [*spaces.walls, *(gap.plan for gap in spaces.gaps)] if spaces.walls else []
    return Drawing(rooms, walls, roles | outlined, notes)
