"""Which way a door opens, where its leaf stands open."""

from dataclasses import replace

import numpy as np
import shapely
from shapely import LineString

from ..domain.room import Opening
from .openings import NEAR_A_WALL
from .plans import hull, sides
from .spaces import Space

THICKEST, AJAR, PLAY = 0.2, 0.2, 0.16  # a leaf with its handles, how far it is open at least, and a frame's width


def with_swing(space: Space, door: Opening, around: list[Opening]) -> Opening:
    """A leaf is a thin part as wide and as high as the door, with one edge at a jamb. It may be in the next room.

    One that stands in any of the openings `around` is shut.
    """
    if door.kind != "door" or "open" in door.extra:
        return door
    soup, line = space.walls.soup, LineString([door.a, door.b])
    along = np.subtract(door.b, door.a) / line.length
    inwards = along[::-1] * (-1, 1)
    inwards *= 1 if shapely.contains_xy(space.plan, *(line.centroid.coords[0] + 0.1 * inwards)) else -1
    near = soup.near(line.buffer(0.01), NEAR_A_WALL, space.level + 0.5, space.level + 1.5) & soup.solid
    near &= (soup.low[:, 2] < space.level + PLAY) & (np.abs(soup.high[:, 2] - space.level - door.top) < PLAY)
    for part in np.flatnonzero(near & ~space.walls.parts):
        thickness, width = sides(plan := hull(soup.points([part])))
        shut = any(LineString([o.a, o.b]).distance(plan.centroid) < THICKEST for o in around if o.kind == "door")
        if shut or thickness > THICKEST or not -0.05 < line.length - width < 1.5 * PLAY:
            continue
        corners = (shapely.get_coordinates(plan) - door.a) @ np.column_stack([along, inwards])
        ahead = corners[np.abs(corners[:, 1]).argmax()]
        x, y = corners[np.linalg.norm(corners - ahead, axis=1).argmax()]
        if abs(ahead[1] - y) > AJAR and -NEAR_A_WALL < y < PLAY and min(abs(x), abs(x - line.length)) < PLAY:
            hinge, swing = "a" if x < line.length / 2 else "b", "in" if ahead[1] > y else "out"
            return replace(door, extra=door.extra | {"hinge": hinge, "swing": swing})
    return door
