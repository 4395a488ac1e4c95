"""What words such as "next to" mean. Left and right are those of someone who faces the other piece's front."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..domain.kinds import CARRIED, kinds_with, mounted
from ..domain.room import Piece
from ..domain.survey import OPENINGS
from .boxes import Boxes, Pair, box_of, stacked
from .site import Site

RELATIONS = ("next to", "left of", "right of", "in front of", "behind", "on", "above", "opposite", "under")
NEXT_TO, BESIDE, AHEAD, AT_THE_WALL = 0.5, 1.0, 1.5, 0.3  # the widest gaps, in metres
TOUCHING, NEAR, ACROSS, FAR = 0.15, 1.5, 1.0, 2.0  # the widest gaps of the first two, and the narrowest of the others
# By the turn from the door to what stands at that wall, as seen by someone who comes in.
WALLS = {"back wall": math.pi, "left wall": -math.pi / 2, "right wall": math.pi / 2}
PLACES = ("corner", "wall", "middle", "floor", "ceiling", *WALLS)
# The moves of a revision, which go by where a piece stood. Each has the relation that it had best end in.
SHIFTS = {
    "closer to": "next to", "further from": "far from", "other wall": "", "opposite wall": "", "turned": "",
    "turned round": "", "elsewhere": "", "swapped with": "",
}  # fmt: skip


def in_relation(relation: str, boxes: Boxes, kind: str, others: Boxes, other_kind: str) -> Any:
    """They are broadcast against each other. The others may be doors or windows: boxes without depth that face in."""

    def conversely(name: str) -> Any:
        return in_relation(name, others, other_kind, boxes, kind)

    if relation == "under" and other_kind not in OPENINGS:
        beneath = (
            (kind in CARRIED) & Pair(boxes, others).a_is_over_b() & (boxes.bottom < 0.03) & (boxes.top < others.top)
        )
        return conversely("on") | conversely("above") | beneath
    pair = Pair(boxes, others)
    x, y, (reach_x, reach_y) = pair.a_x, pair.a_y, pair.a_reach
    stands = kind not in mounted("wall", "opening", "ceiling")
    lowest = others.bottom + 0.001 if other_kind in CARRIED else np.maximum(others.bottom - 0.01, 0.03)
    rests = stands & pair.a_is_over_b() & (boxes.bottom > lowest) & (boxes.bottom < others.top + 0.05)
    in_line, abreast = np.abs(x) < np.maximum(others.half_x, reach_x), np.abs(y) < others.half_y + reach_y + 0.1
    on = (rests & (kind in CARRIED)) | (pair.a_is_over_b() & (boxes.bottom < 0.1) & (other_kind in mounted("under")))
    if other_kind in OPENINGS:  # on its sill
        on = (pair.gap < 0.1) & in_line & (np.abs(boxes.bottom - others.bottom) < 0.05) & (kind in CARRIED)
    above = (pair.gap < AT_THE_WALL) & in_line & (boxes.bottom > others.top - 0.1) & ~rests
    match relation:
        case "on":
            return on
        case "above":
            return above
        case "under":
            return (pair.gap < AT_THE_WALL) & in_line & (boxes.bottom + boxes.top < others.bottom + others.top)
        case "near":
            return pair.gap < NEAR
        case "touching":
            return pair.gap < TOUCHING
        case "in line with":
            return np.abs(x) < np.maximum(0.2, others.half_x / 3)
        case "turned to":
            return _ahead_of(pair)
        case "far from":
            return pair.gap > FAR
        case "at another wall than":
            return pair.cos < 0.5
        case "along" | "at the end of":
            is_at_a_side = np.where(
                others.half_x >= others.half_y, np.abs(x) < others.half_x, np.abs(y) < others.half_y
            )
            is_even = np.abs(others.half_x - others.half_y) < 0.05
            return (pair.gap < NEXT_TO) & ~rests & (is_even | (is_at_a_side == (relation == "along")))
        case "next to" | "around":
            return (pair.gap < NEXT_TO) & (
                other_kind in OPENINGS or ~(on | above | conversely("on") | conversely("above"))
            )
        case "left of" | "right of":
            return (pair.gap < BESIDE) & abreast & ((-x if relation == "left of" else x) > others.half_x)
        case "in front of" | "behind":
            return (pair.gap < AHEAD) & in_line & ((-y if relation == "in front of" else y) > others.half_y)
    has_front, other_has_front = (name not in kinds_with("frontless") for name in (kind, other_kind))
    if relation == "across from":
        is_ahead, other_is_ahead = (pair.b_y < 0) | (not has_front), (y < 0) | (not other_has_front)
        return (pair.gap > ACROSS) & is_ahead & other_is_ahead
    if relation == "facing" and has_front:
        return _ahead_of(pair)
    if relation == "facing" and not other_has_front:
        return pair.gap < NEAR
    if has_front and other_has_front:
        return (pair.cos < -0.85) & _ahead_of(pair) & _ahead_of(Pair(others, boxes))
    if has_front or other_has_front:
        return _ahead_of(pair if has_front else Pair(others, boxes))
    return np.zeros_like(on)


def _ahead_of(pair: Pair) -> Any:
    """Whether b is straight before a, over a third of the narrower of the two."""
    reach, half = pair.b_reach[0], pair.a.half_x
    shared = np.minimum(pair.b_x + reach, half) - np.maximum(pair.b_x - reach, -half)
    return (pair.b_y < -pair.a.half_y) & (shared > 2 * np.minimum(reach, half) / 3)


def with_any(site: Site, relation: str, boxes: Boxes, kind: str, others: str | Sequence[Piece]) -> np.ndarray:
    """For each box. The others are pieces in the site's frame, a sort of opening, or one of the PLACES."""
    if others == "middle":
        middle = site.floor.centroid
        reach = 0.4 if relation == "touching" else 0.18 * site.area**0.5
        return np.hypot(boxes.x - middle.x, boxes.y - middle.y) < reach
    if others in ("floor", "ceiling"):
        return boxes.bottom < 0.05 if others == "floor" else boxes.top > site.height - 0.05
    if isinstance(others, str) and others in WALLS:
        door = next((opening for opening in site.openings if opening.kind == "door"), site.walls[0])
        return Pair(box_of(door), boxes).is_turned(WALLS[others])
    column = boxes.take((slice(None), None))
    if others in PLACES:
        walls = site.wall_boxes
        near = Pair(column, walls).gap < (TOUCHING if relation == "touching" else AT_THE_WALL)
        across = np.abs(walls.cos[:, None] * walls.sin - walls.sin[:, None] * walls.cos) > 0.5
        near &= (relation != "on") | (column.bottom > 0.1)
        return (near if others == "wall" else (near @ across) & near).any(axis=1)
    pieces = [opening for opening in site.openings if opening.kind == others] if isinstance(others, str) else others
    found = np.zeros(len(boxes.x), bool)
    for other_kind in {piece.kind for piece in pieces}:
        row = stacked([box_of(piece) for piece in pieces if piece.kind == other_kind])
        found |= in_relation(relation, column, kind, row, other_kind).any(axis=1)
    return found


def related(relation: str, piece: Piece, other: Piece) -> bool:
    return bool(in_relation(relation, stacked([box_of(piece)]), piece.kind, stacked([box_of(other)]), other.kind)[0])


def holds_in(site: Site, relation: str, piece: Piece, others: str | Sequence[Piece]) -> bool:
    """For pieces in the room's coordinates. The others may also be given as a kind of the room's objects."""
    if isinstance(others, str) and others not in (*PLACES, *OPENINGS):
        others = [other for other in site.room.objects if other.kind == others]
    if not isinstance(others, str):
        others = [site.to_site(other) for other in others if other is not piece]
    return bool(with_any(site, relation, stacked([box_of(site.to_site(piece))]), piece.kind, others)[0])


def shifted(site: Site, shift: str, old: Piece, others: str | Sequence[Piece], boxes: Boxes) -> np.ndarray:
    """For each box, whether the old piece would have moved so. All is in the site's frame."""
    cos, away = Pair(box_of(old), boxes).cos, np.hypot(boxes.x - old.center[0], boxes.y - old.center[1])
    pieces = [opening for opening in site.openings if opening.kind == others] if isinstance(others, str) else others
    if shift in ("other wall", "opposite wall"):
        back = boxes.part(0.0, boxes.half_y, 0.0, 0.0)
        return (cos < (0.5 if shift == "other wall" else -0.85)) & with_any(site, "at", back, old.kind, "wall")
    if shift in ("turned", "turned round"):
        return (away < NEAR) & (np.abs(cos) < 0.3 if shift == "turned" else cos < -0.9)
    if shift == "elsewhere" or not pieces:
        return (
            away > NEXT_TO
            if shift == "elsewhere"
            else with_any(site, "in", boxes, old.kind, others) == (shift == "closer to")
        )
    row = stacked([box_of(piece) for piece in pieces])
    gap, was = Pair(boxes.take((slice(None), None)), row).gap.min(axis=1), Pair(box_of(old), row).gap.min()
    if shift == "swapped with":
        return (gap < 0) & (away > NEXT_TO)
    return gap < max(was - AT_THE_WALL, min(was - 0.11, TOUCHING)) if shift == "closer to" else gap > was + AT_THE_WALL


def has_shifted(site: Site, shift: str, old: Piece, new: Piece, others: str | Sequence[Piece]) -> bool:
    """For pieces in the room's coordinates."""
    others = others if isinstance(others, str) else [site.to_site(other) for other in others]
    return bool(shifted(site, shift, site.to_site(old), others, stacked([box_of(site.to_site(new))]))[0])
