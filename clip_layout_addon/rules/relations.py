"""What words such as "next to" mean. Left and right are those of someone who faces the other piece's front."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from ..domain.kinds import CARRIED
from ..domain.room import Piece
from .outline import plan
from .site import Site

RELATIONS = ("next to", "left of", "right of", "in front of", "behind", "on", "above", "opposite", "under")
OPENINGS = ("window", "door")
NEXT_TO, BESIDE, AHEAD, AT_THE_WALL = 0.5, 1.0, 1.5, 0.3  # the widest gaps, in metres
PLACES = ("corner", "wall", "middle")
WITHOUT_A_FRONT = {"dining_table", "coffee_table", "side_table", "stool", "rug", "plant", "floor_lamp", "other"}


def related(relation: str, piece: Piece, other: Piece) -> bool:
    """`other` may be a door or window: a box without depth that faces into the room."""
    if relation == "under" and other.kind not in OPENINGS:
        return related("on", other, piece) or related("above", other, piece)
    x, y = other.local(piece.center)
    half_width, half_depth = other.size[0] / 2, other.size[1] / 2
    if relation == "on":
        on_a_rug = other.kind == "rug" and piece.bottom < 0.1 and abs(x) < half_width and abs(y) < half_depth
        return on_a_rug or (piece.kind in CARRIED and piece.rests_on(other))
    gap = float(shapely.distance(plan(piece), plan(other)))
    own_x, own_y = np.ptp([other.local(corner) for corner in piece.corners()], axis=0) / 2
    in_line, abreast = abs(x) < max(half_width, own_x), abs(y) < half_depth + own_y + 0.1
    match relation:
        case "above":
            return gap < AT_THE_WALL and in_line and piece.bottom > other.top - 0.1 and not piece.rests_on(other)
        case "under":
            return gap < AT_THE_WALL and in_line and piece.center[2] < other.center[2]
        case "next to":
            stacked = any(related(r, a, b) for r in ("on", "above") for a, b in ((piece, other), (other, piece)))
            return gap < NEXT_TO and (other.kind in OPENINGS or not stacked)
        case "left of" | "right of":
            return gap < BESIDE and abreast and (-x if relation == "left of" else x) > half_width
        case "in front of" | "behind":
            return gap < AHEAD and in_line and (-y if relation == "in front of" else y) > half_depth
    fronts = [(a, b) for a, b in ((piece, other), (other, piece)) if a.kind not in WITHOUT_A_FRONT]
    facing = len(fronts) < 2 or math.cos(piece.yaw - other.yaw) < -0.85
    return facing and all(_ahead_of(a, b) for a, b in fronts) and bool(fronts or gap > NEXT_TO)


def _ahead_of(piece: Piece, other: Piece) -> bool:
    """Straight before it, over a third of the narrower of the two."""
    x, y = np.array([piece.local(corner) for corner in other.corners()]).T
    shared = min(x.max(), piece.size[0] / 2) - max(x.min(), -piece.size[0] / 2)
    return bool(y.mean() < -piece.size[1] / 2 and shared > min(np.ptp(x), piece.size[0]) / 3)


def holds_in(site: Site, relation: str, piece: Piece, others: str | Sequence[Piece]) -> bool:
    """With any of the others. They may be given as a kind of furniture or opening, or as one of the PLACES."""
    if others in PLACES:
        return _in_place(site, piece, str(others))
    if others in OPENINGS:
        others = [opening for opening in site.openings if opening.kind == others]
    elif isinstance(others, str):
        others = [placed.piece for placed in site.of_kind(others)]
    return any(related(relation, piece, other) for other in others if other is not piece)


def _in_place(site: Site, piece: Piece, place: str) -> bool:
    if place == "middle":
        return site.floor.centroid.distance(shapely.Point(piece.center[:2])) < 0.18 * site.floor.area**0.5
    lines = shapely.linestrings([wall.corners()[:2] for wall in site.walls])
    turns = np.array([wall.yaw for wall in site.walls])[shapely.distance(lines, plan(piece)) < AT_THE_WALL]
    return bool(len(turns)) if place == "wall" else bool((np.abs(np.sin(turns[:, None] - turns)) > 0.5).any())
