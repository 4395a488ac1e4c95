"""What there is to see in a room, and where a camera can stand."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...domain.kinds import ACCESSORIES, KINDS, kinds_with, mounted
from ...domain.room import Opening, Piece, Room, bounds, encloses
from .panorama import clearance, in_frame_of, segments

WORTH = {name: kind.prominence for name, kind in KINDS.items() if kind.prominence is not None}
WORTH |= {"window": 1.3, "door": 0.0}
SEEN_FROM_ANY_SIDE = {*kinds_with("accessory", "frontless", "table_seat"), "window"}
SMALL, SMALL_WORTH, MOST_BOXES = 0.45, 0.12, 70  # a small thing counts for what it stands on
# A bed's box is as tall as its headboard, and a shower's is mostly glass. They hide only what is lower than this.
SOLID_UP_TO = {"slept_in": 0.65, "seat": 0.8, "bathing": 0.55}
BUNK, LONGEST_SHADE = 1.5, 0.65  # the rest of a longer ceiling lamp is its cord
FROM_WALLS, IN_THE_DOORWAY, MOST_SPOTS = 0.22, 0.1, 150
# What stands within so much of the camera's height must be so far away. A crammed room gets the later ones.
MARGINS = (((0.85, 0.15), (0.3, 0.3)), ((0.5, 0.1), (0.25, 0.2)), ((0.2, 0.11),))


@dataclass(frozen=True)
class Subject:
    box: Piece
    worth: float


def subjects_of(room: Room) -> list[Subject]:
    """The worthiest first."""
    pieces = sorted(room.objects, key=lambda piece: -math.prod(piece.size))
    large = [piece for piece in pieces if max(piece.size) > SMALL or piece.kind not in mounted("surface")][:MOST_BOXES]
    worths = [WORTH.get(piece.kind, 0.3 if piece.kind in ACCESSORIES else 1.0) for piece in large]
    for thing in (piece for piece in pieces if max(piece.size) <= SMALL and piece.kind in mounted("surface")):
        for n in [n for n, host in enumerate(large) if thing.rests_on(host)][:1]:
            worths[n] += SMALL_WORTH
    found = [Subject(_bulk(piece), worth) for piece, worth in zip(large, worths, strict=True)]
    found += [Subject(_as_box(o), WORTH[o.kind]) for o in room.openings if "open" not in o.extra][:MOST_BOXES]
    found += [Subject(fitting, 0.0) for fitting in room.fittings or [] if fitting.top > 0.3][:MOST_BOXES]
    return sorted(found, key=lambda subject: -subject.worth)


def _bulk(piece: Piece) -> Piece:
    top = min([piece.top, *(z for trait, z in SOLID_UP_TO.items() if piece.kind in kinds_with(trait))])
    if piece.kind in mounted("ceiling"):
        top = min(piece.top, piece.bottom + LONGEST_SHADE)
    if top <= piece.bottom or (piece.kind in kinds_with("slept_in") and piece.top > BUNK):
        return piece
    center, size = (*piece.center[:2], (piece.bottom + top) / 2), (*piece.size[:2], top - piece.bottom)
    return replace(piece, center=center, size=size)


def _as_box(opening: Opening) -> Piece:
    (ax, ay), (bx, by) = opening.a, opening.b
    center = (ax + bx) / 2, (ay + by) / 2, (opening.bottom + opening.top) / 2
    size = math.dist(opening.a, opening.b), 0.02, opening.top - opening.bottom
    return Piece(opening.kind, center, size, math.atan2(by - ay, bx - ax))


def grid_over(room: Room, count: int) -> np.ndarray:
    left, near, right, far = bounds(room.floor)
    shares = (np.arange(count) + 0.5) / count
    return np.stack(np.meshgrid(left + shares * (right - left), near + shares * (far - near)), axis=-1).reshape(-1, 2)


def free_spots(room: Room, subjects: list[Subject], height: float) -> tuple[np.ndarray, float]:
    """Along the walls, in doorways, in the open and straight before the main pieces. Then the camera's height."""
    lines = segments(room)
    lengths = np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1)
    step, rows = max(0.3, lengths.sum() / 80), [grid_over(room, 7)]
    for n in np.argsort(-lengths)[:60]:
        direction = (lines[n, 1] - lines[n, 0]) / lengths[n]
        along = np.linspace(FROM_WALLS, lengths[n] - FROM_WALLS, 2 + int(lengths[n] / step))[:, None]
        rows += [
            lines[n, 0] + along * direction + side * direction[::-1] * (-1, 1) for side in (FROM_WALLS, -FROM_WALLS)
        ]
    around = np.concatenate(rows)
    ahead = [s.box.point(0, -s.box.size[1] / 2 - far) for s in subjects[:2] for far in np.arange(0.6, 4.5, 0.25)]
    doors = [_as_box(opening) for opening in room.openings if opening.kind == "door"][:12]
    doorways = [door.point(0, side) for door in doors for side in (IN_THE_DOORWAY, -IN_THE_DOORWAY)]
    chosen = np.reshape([*ahead, *doorways], (-1, 2))
    least = [FROM_WALLS] * len(ahead) + [IN_THE_DOORWAY] * len(doorways) + [FROM_WALLS] * len(around)
    spots = np.concatenate([chosen, around])
    inside = spots[clearance(room, spots) > np.array(least) - 0.02]
    if not len(inside):
        inside = (grid := grid_over(room, 40))[[clearance(room, grid).argmax()]]
    low = [zone.polygon for zone in room.ceiling_zones or [] if zone.height < height + 0.3]
    roomy = np.array([not any(encloses(polygon, spot) for polygon in low) for spot in inside])
    pieces = [*room.objects, *(room.fittings or [])]
    gaps = np.reshape(
        [(abs(in_frame_of(p, inside)) - np.divide(p.size[:2], 2)).max(axis=1) for p in pieces], (-1, len(inside))
    )
    off = np.array([max(piece.bottom - height, height - piece.top) if piece.top > 0.06 else np.inf for piece in pieces])
    for margins in MARGINS:
        free = roomy & np.all([(gaps[off < within] > gap).all(axis=0) for within, gap in margins], axis=0)
        if free.sum() >= (1 if margins is MARGINS[-1] else 6):
            count = int(free.sum())
            return inside[free][np.linspace(0, count - 1, min(count, MOST_SPOTS)).astype(int)], height
    # The box of a stair may fill its well. The floor at its foot is clear all the same.
    if landing := [spot for spot in inside if any(encloses(area, spot) for area in room.keep_clear or [])]:
        return np.array(landing[:MOST_SPOTS]), height
    return inside[:MOST_SPOTS], room.ceiling_height - 0.1
