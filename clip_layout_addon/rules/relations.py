"""What words such as "next to" mean. Left and right are those of someone who faces the other piece's front."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..domain.kinds import CARRIED, kinds_with, mounted
from ..domain.room import Piece
from .boxes import Boxes, Pair, box_of, stacked
from .site import Site

RELATIONS = ("next to", "left of", "right of", "in front of", "behind", "on", "above", "opposite", "under")
OPENINGS = ("window", "door")
NEXT_TO, BESIDE, AHEAD, AT_THE_WALL = 0.5, 1.0, 1.5, 0.3  # the widest gaps, in metres
PLACES = ("corner", "wall", "middle")


def in_relation(relation: str, boxes: Boxes, kind: str, others: Boxes, other_kind: str) -> Any:
    """They are broadcast against each other. The others may be doors or windows: boxes without depth that face in."""

    def conversely(name: str) -> Any:
        return in_relation(name, others, other_kind, boxes, kind)

    if relation == "under" and other_kind not in OPENINGS:
        return conversely("on") | conversely("above")
    pair = Pair(boxes, others)
    x, y, (reach_x, reach_y) = pair.a_x, pair.a_y, pair.a_reach
    stands = kind not in mounted("wall", "opening", "ceiling")
    rests = (
        stands
        & pair.a_is_over_b()
        & (boxes.bottom > np.maximum(others.bottom, 0.1))
        & (boxes.bottom < others.top + 0.05)
    )
    in_line, abreast = np.abs(x) < np.maximum(others.half_x, reach_x), np.abs(y) < others.half_y + reach_y + 0.1
    on = (rests & (kind in CARRIED)) | (pair.a_is_over_b() & (boxes.bottom < 0.1) & (other_kind in mounted("under")))
    above = (pair.gap < AT_THE_WALL) & in_line & (boxes.bottom > others.top - 0.1) & ~rests
    match relation:
        case "on":
            return on
        case "above":
            return above
        case "under":
            return (pair.gap < AT_THE_WALL) & in_line & (boxes.bottom + boxes.top < others.bottom + others.top)
        case "next to":
            return (pair.gap < NEXT_TO) & (
                other_kind in OPENINGS or ~(on | above | conversely("on") | conversely("above"))
            )
        case "left of" | "right of":
            return (pair.gap < BESIDE) & abreast & ((-x if relation == "left of" else x) > others.half_x)
        case "in front of" | "behind":
            return (pair.gap < AHEAD) & in_line & ((-y if relation == "in front of" else y) > others.half_y)
    has_front, other_has_front = (name not in kinds_with("frontless") for name in (kind, other_kind))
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
        return np.hypot(boxes.x - middle.x, boxes.y - middle.y) < 0.18 * site.area**0.5
    column = boxes.take((slice(None), None))
    if others in PLACES:
        walls = site.wall_boxes
        near = Pair(column, walls).gap < AT_THE_WALL
        across = np.abs(walls.cos[:, None] * walls.sin - walls.sin[:, None] * walls.cos) > 0.5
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
