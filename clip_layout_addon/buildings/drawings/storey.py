"""A drawing as Blender builds it. That process has no shapely, so all areas come as rings."""

from typing import Any

import shapely
from shapely import Geometry

from ...domain.schema import room_to_json
from ..plans import polygons
from .fabric import OUTDOORS, fabric_of, plan_of
from .reading import Drawing


def storey_of(drawing: Drawing) -> dict[str, Any]:
    rooms, fabric = drawing.rooms, fabric_of(drawing.rooms, drawing.walls)
    holes = [
        {
            "room": hole.room,
            "opening": rooms[hole.room].openings.index(hole.opening),
            "beyond": hole.beyond,
            "outward": hole.outward.tolist(),
            "depth": hole.depth,
            "bottom": hole.opening.bottom,
            "top": hole.opening.top,
            "plans": _rings(hole.plan & fabric.walls),
        }
        for hole in fabric.holes
    ]
    return {
        "rooms": [room_to_json(room) for room in rooms],
        "spots": [plan_of(room).representative_point().coords[0] for room in rooms],
        "outdoors": [OUTDOORS in room.extra for room in rooms],
        "holes": holes,
        "left": fabric.footprint.bounds[0],
        **{name: _rings(getattr(fabric, name)) for name in ("piers", "footprint", "railings")},
    }


def _rings(area: Geometry) -> list[list[list[tuple[float, ...]]]]:
    """Of each part, its outline anticlockwise and its holes clockwise."""
    parts = (shapely.orient_polygons(part.simplify(0.0005)) for part in polygons(area, 1e-4))
    return [[ring.coords[:-1] for ring in shapely.get_rings(part)] for part in parts]
