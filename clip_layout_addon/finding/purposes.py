"""Guessing what each room is for: from its name, else from what stands in it, else from its size and doors."""

import re
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from ..recognition.names import words
from ..scene.kinds import LARGEST_GUESSED_BEDROOM
from ..scene.room import STAIR, Room
from .meshes import components
from .plans import is_wide
from .spaces import Space
from .walls import HEADROOM

# The first that matches counts, so "master bath" is a bathroom.
_NAMED = {
    "bathroom": r"bath(room)?|wc|toilet\w*|shower|ensuite|restroom|lavatory|bad(ezimmer)?|bain|bano|bagno",
    "living_dining": r"(living|lounge).*dining|dining.*living|studio flat",
    "living_room": r"living\w*|lounge|sitting|family|salon|sejour|wohn(zimmer|en)|soggiorno|estar",
    "kitchen": r"kitchen\w*|cuisine|kuche|cocina|cucina",
    "dining_room": r"dining\w*|manger|esszimmer|comedor|pranzo",
    "bedroom": r"bed ?room|guest|nursery|kid|chambre|schlaf(zimmer|en)|kinderzimmer|dormitorio|letto",
    "library": r"study|office|library|bureau|buro|arbeitszimmer",
    "corridor": r"corridor|hallway|passage|landing|couloir|flur|pasillo|corridoio",
    "hall": r"hall|foyer|entr(y|ance|ee)|lobby|vestibule|diele",
    "other": r"utility|laundry|storage|closet|pantry|garage|balcon[ye]?|terra(ce|sse)|porch|patio|stair\w*|roof|shaft",
}
_BATHROOM = ("toilet", "bathtub", "shower cabin", "bathroom vanity with a sink")
_KITCHEN = ("kitchen base cabinet with a worktop", "kitchen wall cabinet", "refrigerator", "oven", "cooktop")
LEAST_HABITABLE, LEAST_LIVING, LEAST_WITH_DINING = 6.5, 11.0, 22.0  # m²
LARGEST = 150.0


def guess_types(spaces: Sequence[Space], rooms: Sequence[Room]) -> list[str]:
    types = [
        _named(space) or _by_contents(space, room) or _by_shape(space, room)
        for space, room in zip(spaces, rooms, strict=True)
    ]
    links = _links(spaces, rooms)
    dwellings = components(len(rooms), *np.nonzero(links))
    for members in (np.flatnonzero(dwellings == n).tolist() for n in np.unique(dwellings)):
        open_ones = sorted((n for n in members if not types[n]), key=lambda n: -round(spaces[n].plan.area, 2))
        known = {types[n] for n in members}
        level = spaces[members[0]].level
        upstairs = any(
            other.level < level - 2 and other.plan.intersects(spaces[n].plan) for other in spaces for n in members
        )
        upstairs &= "kitchen" not in known and all(_door_count(rooms[n]) < 2 for n in open_ones[:1])
        if open_ones and len(members) > 1 and not upstairs and not known & {"living_room", "living_dining"}:
            # One walks through a living room, not through a bedroom.
            living = max(open_ones, key=lambda n: spaces[n].plan.area * (1 + 0.25 * min(_door_count(rooms[n]), 3)))
            if spaces[living].plan.area > LEAST_LIVING:
                dines = spaces[living].plan.area > LEAST_WITH_DINING and "dining_room" not in known
                types[living] = "living_dining" if dines else "living_room"
                open_ones.remove(living)
                beside = [n for n in open_ones if spaces[n].plan.area < (12 if links[living, n] else 8)]
                if "kitchen" not in known and beside and len(open_ones) > 1:
                    types[min(beside, key=lambda n: (not links[living, n], round(spaces[n].plan.area, 2)))] = "kitchen"
        for n in (n for n in open_ones if not types[n]):
            alone = len(members) == 1 and not upstairs
            if alone and spaces[n].plan.area > LARGEST_GUESSED_BEDROOM:
                types[n] = "living_dining"
            else:
                passed_through = (
                    links[n].sum() > 2 or sum("open" in o.extra for o in rooms[n].openings) > 0 < links[n].sum() - 1
                )
                types[n] = "dining_room" if passed_through and not upstairs else "bedroom"
    return types


def _named(space: Space) -> str:
    texts = [" ".join(words(name)) for name in space.names]
    return next(
        (kind for kind, pattern in _NAMED.items() if any(re.search(rf"\b(?:{pattern})\b", t) for t in texts)), ""
    )


def _by_contents(space: Space, room: Room) -> str:
    kinds, labels = {piece.kind for piece in room.objects}, [piece.extra.get("label") for piece in room.objects]
    area = space.plan.area
    if any(label in _BATHROOM for label in labels) and area < 16 and not kinds & {"bed", "sofa"}:
        return "bathroom"
    if "washbasin" in labels and area < LEAST_HABITABLE and not set(labels) & set(_KITCHEN):
        return "bathroom"
    if "bed" in kinds:
        return "bedroom"
    if "sofa" in kinds:
        return "living_dining" if "dining_table" in kinds else "living_room"
    if sum(label in _KITCHEN for label in labels) > 1 and area < LEAST_WITH_DINING:
        return "kitchen"
    if "car" in labels:
        return "other"
    if STAIR in labels and area < 16:
        return "hall"
    return (
        "dining_room"
        if "dining_table" in kinds and "chair" in kinds and LEAST_HABITABLE < area < LEAST_WITH_DINING
        else ""
    )


def _by_shape(space: Space, room: Room) -> str:
    area, doors = space.plan.area, _door_count(room)
    lit = any(opening.kind == "window" for opening in room.openings)
    around = any(shapely.Polygon(hole).area > LEAST_WITH_DINING for hole in room.holes)  # a garden
    if (
        around
        or (area > LARGEST and space.enclosed)
        or (space.declared and not space.enclosed and area > 2 * LEAST_WITH_DINING)
    ):
        return "other"
    if space.walls.height and not room.openings and space.level > HEADROOM and area > 2 * LEAST_WITH_DINING:
        return "other"  # a loft or a roof
    if not space.enclosed or not room.openings:
        return "other" if area < 4 else ""
    narrow = space.plan.buffer(-1.1).area < 0.02 * area
    if doors > 1 and (narrow or (doors > 2 and not lit and area < 18)):
        return "corridor" if area > 4 and space.plan.length**2 > 20 * area else "hall"
    if area < LEAST_HABITABLE or not is_wide(space.plan, 1.8):
        return "other" if area < 1.2 else "hall" if doors > 1 else "bathroom"
    return ""


def _door_count(room: Room) -> int:
    return sum(opening.kind == "door" for opening in room.openings)


def _links(spaces: Sequence[Space], rooms: Sequence[Room]) -> np.ndarray:
    """Whether a door leads from one room to the other."""
    links, tree = np.zeros((len(rooms),) * 2, bool), shapely.STRtree([space.plan for space in spaces])
    for n, room in enumerate(rooms):
        for door in (opening for opening in room.openings if opening.kind == "door"):
            for m in tree.query(LineString([door.a, door.b]).centroid, predicate="dwithin", distance=0.55):
                links[n, m] = links[m, n] = m != n and abs(spaces[n].level - spaces[m].level) < 0.7
    return links
