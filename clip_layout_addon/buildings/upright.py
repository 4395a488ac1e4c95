"""Whether a scene lies on its side or upside down, as a file does that was imported with the wrong axis up.

Sizes alone cannot tell: a tower is taller than wide, and a room on its side is still a box. So the scene is read the
other five ways up as well, and refused only if one of them is plainly a building and its own is not.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, count

import numpy as np

from ..domain.drawing import UNITS
from ..domain.errors import ClipLayoutError
from ..domain.room import Opening
from ..domain.survey import Survey
from .building import Building
from .meshes import Mesh
from .soup import Copy, Soup
from .spaces import Space

SHELL_FACES = 6000  # the largest faces, which are enough for floors and walls
ROOMS_LOOKED_AT, ROOMS_FOR_A_DOOR, DOORS_TO_BE_SURE = 8, 3, 3
USUAL_CEILINGS, DOOR_TOPS = (2.1, 4.6), (1.85, 3.2)
WIDEST_LEAF = 1.25
# By where the building's top points, the turn that stands it up.
TURNS = {
    (0, -1, 0): "-90° about X",
    (0, 1, 0): "90° about X",
    (1, 0, 0): "-90° about Y",
    (-1, 0, 0): "90° about Y",
    (0, 0, -1): "180° about X",
}


@dataclass(frozen=True)
class Reading:
    """What the largest rooms are like, with one direction taken for up."""

    rooms: int
    heights: list[float]  # of those with walls
    areas: set[int]  # of those too, in m²
    doors: int
    doorways: int  # with or without a lintel
    named_floors: int

    @property
    def usual(self) -> int:
        return sum(USUAL_CEILINGS[0] < height < USUAL_CEILINGS[1] for height in self.heights)

    @property
    def level(self) -> bool:
        """All have walls, of one height."""
        return 0 < self.rooms == len(self.heights) and max(self.heights) - min(self.heights) < 0.05

    def beats(self, own: "Reading", on_its_side: bool) -> bool:
        if 2 * self.usual <= self.rooms:
            return False
        if ROOMS_FOR_A_DOOR * self.doors >= self.rooms and self.doors > 2 * own.doors:
            return True
        # The storeys of a tower, seen from the side, are rooms of one height too, but also of one size.
        by_shape = self.level and len(self.areas) > 1 and not own.level and self.usual > max(2, 1.5 * own.usual)
        by_name = on_its_side and self.named_floors > 0 and not own.named_floors
        by_gaps = self.level and self.doorways > max(2, 2 * own.doorways)
        return not own.doors and (by_shape or by_gaps or by_name)


def read_building(survey: Survey, copies: list[Copy]) -> Building:
    """Walls of 100 units are 2.54 m in inches, or those of a converted plan in centimetres. The doorways tell."""
    readings = [Building(Soup(survey, copies))]
    if readings[0].soup.unit == UNITS["in"] != survey["metres_per_unit"]:
        readings.append(Building(Soup(survey | {"metres_per_unit": UNITS["cm"], "unit_is_sure": True}, copies)))
        return max(readings, key=_single_doorways)
    return readings[0]


def _single_doorways(building: Building) -> int:
    doors = (door for space in _largest(building) for door in _doorways(building, space))
    return sum(math.dist(door.a, door.b) < WIDEST_LEAF for door in doors)


def check_upright(survey: Survey, building: Building, focused: bool) -> None:
    """A marked floor is the user's word on which way is up."""
    soup = building.soup
    if soup.marked[_level_floors(soup)].any() or _has_doors(building):
        return
    if any(space.enclosed and space.walls.are_cut_off for space in building.spaces):  # on its side it would be taller
        return
    own = _reading(building)
    if own.rooms and not soup.upright.any():  # a bare floor
        return
    others = []
    for up, turned in _other_ways_up(survey, soup):
        others.append((up, other := _reading(turned)))
        if other.doors >= DOORS_TO_BE_SURE and other.beats(own, on_its_side=not up[2]):
            break
    if better := [(up, other) for up, other in others if other.beats(own, on_its_side=not up[2])]:
        up, _ = max(better, key=lambda each: (each[1].doors, each[1].named_floors, each[1].doorways, each[1].usual))
        raise ClipLayoutError(_message(up @ soup.from_world[:3, :3]))
    if not own.rooms and not focused and any(other.rooms and not up[2] for up, other in others):
        raise ClipLayoutError(
            "No room was found, as no floor is level. The scene may lie on its side: rotate it in Blender, or import "
            "it there with another Up Axis"
        )


def _message(up: np.ndarray) -> str:
    x, y, z = nearest = max(TURNS, key=lambda direction: np.dot(direction, up))
    axis = "-+"[x + y + z > 0] + ("X" if x else "Y" if y else "Z")
    cause = ", as that of an OBJ with Z up does" if axis == "-Y" else ""
    return (
        f"The scene {'is upside down' if z else 'lies on its side'}: its top points along {axis}{cause}. "
        f"Rotate all of it by {TURNS[nearest]} in Blender, or import it there with another Up Axis. "
        "If it is upright, mark its floor with Mark As"
    )


def _level_floors(soup: Soup) -> np.ndarray:
    """Whether each part is named or marked as a floor, and lies like one."""
    return (soup.role == "floor") & (soup.sum(soup.area * soup.level) > np.maximum(1, soup.sum(soup.area) / 4))


def _largest(building: Building) -> list[Space]:
    """Each size once before any again, or one sort of room would stand for a block of equal flats."""
    spaces, sizes = sorted(building.spaces, key=lambda space: -space.plan.area), defaultdict[int, Iterator[int]](count)
    return sorted(spaces, key=lambda space: next(sizes[round(space.plan.area)]))[:ROOMS_LOOKED_AT]


def _doorways(building: Building, space: Space) -> list[Opening]:
    """Those of a door's width that stand on the floor of a room with walls. Few holes do so the wrong way up."""
    doors = (opening for opening in building.openings(space) if opening.kind == "door") if space.enclosed else ()
    return [door for door in doors if door.bottom < 0.1 and 0.55 < math.dist(door.a, door.b) < 0.9 * door.top]


def _doors(building: Building, space: Space) -> int:
    """With a lintel. A gap in a wall says less."""
    tops = [door.top for door in _doorways(building, space) if "open" not in door.extra]
    return sum(DOOR_TOPS[0] < top < min(DOOR_TOPS[1], building.height(space) - 0.03) for top in tops)


def _has_doors(building: Building) -> bool:
    """It looks at no more rooms than it must, as nearly every scene ends here."""
    spaces = _largest(building)
    counts = accumulate(_doors(building, space) for space in spaces)
    return any(ROOMS_FOR_A_DOOR * doors >= len(spaces) for doors in counts)


def _reading(building: Building) -> Reading:
    soup, spaces = building.soup, _largest(building)
    walled = [space for space in spaces if space.enclosed]
    return Reading(
        rooms=len(spaces),
        heights=[building.height(space) for space in walled],
        areas={round(space.plan.area) for space in walled},
        doors=sum(_doors(building, space) for space in walled),
        doorways=sum(len(_doorways(building, space)) for space in walled),
        named_floors=sum(space.floor in soup.names[_level_floors(soup)] for space in walled),
    )


def _other_ways_up(survey: Survey, soup: Soup) -> Iterator[tuple[np.ndarray, Building]]:
    """The directions are along the soup's axes, which follow the walls."""
    faces = np.flatnonzero(~soup.boxed[soup.part] & (soup.area > 0))
    if not len(faces := np.sort(faces[np.argsort(-soup.area[faces], kind="stable")[:SHELL_FACES]])):
        return
    meshes = []
    for own in np.split(faces, np.flatnonzero(np.diff(soup.copy[soup.part[faces]])) + 1):
        sheets, parts = (labels[own] - labels[own].min() for labels in (soup.sheet, soup.part))
        mesh = Mesh(soup.triangles[own] / soup.unit, soup.face[own], soup.slot[own], sheets, parts)
        meshes.append((soup.item[soup.part[own[0]]], mesh))
    for up in np.array(list(TURNS)):
        across, matrix = np.roll(np.abs(up), 1), np.eye(4)
        matrix[:3, :3] = [across, np.cross(up, across), up]
        turned = Soup(survey, [(item, matrix, mesh) for item, mesh in meshes])
        if turned.unit <= max(soup.unit, survey["metres_per_unit"]):  # else a chair would be searched for storeys
            yield up, Building(turned)
