"""What a thing is and which way it faces, from its name, size and place, and from CLIP where it has seen it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..domain.kinds import CARRIERS, OTHER, kinds_with, mounted
from ..domain.room import Piece
from ..library.recognition.axes import turn
from ..library.recognition.names import object_evidence
from ..library.recognition.surfaces import shelves
from ..library.recognition.things import (
    AT_A_BED,
    FACES,
    FIXTURES,
    HUNG_HIGH,
    IN_COMPANY,
    KIND_OF,
    LEARNT_AS,
    OFF_THE_FLOOR,
    ON_A_WALL,
    ON_THE_FLOOR,
    ONE_IN_A_ROOM,
    OVERHEAD,
    SUGGESTED_BY,
    THINGS,
    VITAL,
    WORKTOP,
    chances,
    oddness,
    size_likelihood,
)
from .grouping import FLAT
from .kitchens import Units
from .spaces import Space
from .things import BUILT_IN, FITTING, Thing
from .walls import HEADROOM

PADDING = 0.004  # so that contact, which the vetoes allow, is no intersection
TOO_ODD = 45.0  # squared standard deviations
SURE = 0.5
OVER_A_WORKTOP = 1.15


@dataclass(frozen=True, eq=False)
class Sight:
    """What CLIP made of a thing in its `squared` box."""

    things: np.ndarray  # log-odds for each of THINGS
    fronts: dict[str, np.ndarray]  # by kind, for each quarter turn
    embedding: str

    def turned(self, quarters: int) -> "Sight":
        return replace(self, fronts={kind: np.roll(odds, quarters) for kind, odds in self.fronts.items()})


def squared(thing: Thing) -> Piece:
    box = shapely.oriented_envelope(thing.plan)
    if thing.plan.envelope.area < 1.03 * box.area:  # a round table, or an L
        box = thing.plan.envelope
    a, b, c = box.exterior.coords[:3]
    center = ((a[0] + c[0]) / 2, (a[1] + c[1]) / 2, (thing.bottom + thing.top) / 2)
    size = (math.dist(a, b) + 2 * PADDING, math.dist(b, c) + 2 * PADDING, thing.top - thing.bottom)
    outline = thing.plan.buffer(PADDING + 0.002, join_style="mitre").simplify(0.002)
    shaped = thing.plan.area < 0.88 * box.area and len(outline.exterior.coords) < 200
    return Piece(
        OTHER,
        center,
        size,
        math.atan2(b[1] - a[1], b[0] - a[0]),
        outline=outline.exterior.coords[:-1] if shaped else None,
    )


def identify(thing: Thing, space: Space, name: str, sight: Sight | None) -> Piece:
    """Its `label` says what it was taken for, also where that is no kind of ours, such as a piano."""
    box = squared(thing)
    if thing.label == BUILT_IN and thing.top > 1.8 and 0.35 < min(box.size[:2]) < 0.9:
        long_sides = np.array(box.size[:2] * 2) == max(box.size[:2])
        return _facing(box, kinds_with("built_in")[0], BUILT_IN, _backed(box, space) + 5 * long_sides)
    if thing.top < FLAT and not thing.label:
        return _facing(box, mounted("under")[0], "", np.zeros(4))
    piece = _recognised(thing, box, space, said := object_evidence(name), sight)
    named_otherwise = said.any() and "label" in piece.extra and piece.kind not in kinds_with("unit")
    if not thing.label and not named_otherwise and Units(thing, space).are_a_kitchens:
        long_sides = np.array(box.size[:2] * 2) == max(box.size[:2])
        return _facing(box, WORKTOP, "kitchen units", _backed(box, space) + 2 * long_sides)
    return piece


def _recognised(thing: Thing, box: Piece, space: Space, said: np.ndarray, sight: Sight | None) -> Piece:
    if (thing.label and thing.label != FITTING) or not (said.any() or sight):
        return _facing(box, OTHER, thing.label, np.zeros(4))
    sizes, fits = _sizes(box), _fits(box)
    odds = 1.5 * said + fits.max(axis=0) + (sight.things + VITAL if sight else -30 * (said == 0))
    hung = HUNG_HIGH if thing.bottom > OVER_A_WORKTOP else {}
    odds -= 12 * ~((OFF_THE_FLOOR if thing.bottom > 0.25 else ON_THE_FLOOR) | np.isin(KIND_OF, list(hung)))
    if thing.top < HEADROOM:
        odds -= 30 * OVERHEAD
    row = int(odds.argmax())
    kind, label = hung.get(THINGS[row].kind, THINGS[row].kind), THINGS[row].captions[0]
    odd = min(oddness(size, np.zeros(1))[0, row] for size in sizes) > TOO_ODD * (3 if said[row] else 1)
    if odd or chances(odds) @ (LEARNT_AS[row] == LEARNT_AS) < SURE or (thing.label and not ON_A_WALL[row]):
        return _facing(box, OTHER, thing.label, np.zeros(4))
    sized_as = [row] if kind == THINGS[row].kind else kind == KIND_OF
    fronts = np.tile(fits[:, sized_as].max(axis=1), 2) + (sight.fronts.get(kind, 0) if sight else 0)
    if kind not in kinds_with("table_seat"):
        fronts += _backed(box, space)
    if kind in (*FACES[0], *FACES[1]):
        fronts += 12 * _high_at_the_back(box, space.walls.soup.triangles[thing.faces].reshape(-1, 3))
    piece = _facing(box, kind if kind not in ("", *mounted("under")) else OTHER, label, fronts)
    free_top = _free_top(piece, framed(piece, space, thing)) if kind in CARRIERS else None
    tells_a_style = piece.kind not in (OTHER, *FIXTURES)
    return replace(piece, clip_look=sight.embedding if sight and tells_a_style else None, free_top=free_top)


def _sizes(box: Piece) -> list[np.ndarray]:
    """With its front along each of its axes."""
    return [np.maximum(np.array(box.size)[axes], 0.005) for axes in ([0, 1, 2], [1, 0, 2])]


def _fits(box: Piece) -> np.ndarray:
    """[2, things]: the log-likelihood of each of its `_sizes`."""
    return np.log([size_likelihood(size, np.zeros(1))[0] for size in _sizes(box)])


def second_looks(pieces: list[Piece], things: list[Thing], sights: Mapping[Thing, Sight]) -> dict[Thing, Sight]:
    """What the rest of the room says of some things.

    Of unlike things that were taken for the same fixture, the surest is that, and the others are other fixtures.
    """
    taken_for = dict(zip(things, pieces, strict=True))
    kinds = {piece.kind for piece in pieces}
    taken = np.isin(KIND_OF, list(kinds.intersection(ONE_IN_A_ROOM)))

    def chance(thing: Thing) -> float:
        if thing not in sights:
            return math.inf
        return chances(sights[thing].things + _fits(taken_for[thing]).max(axis=0)) @ (taken_for[thing].kind == KIND_OF)

    hints = {}
    if suggested := [odds for some, odds in SUGGESTED_BY.items() if kinds.intersection(some)]:
        hints = {thing: sum(suggested) - 30 * taken for thing in things if taken_for[thing].kind == OTHER}
    for kind in dict.fromkeys(KIND_OF[taken]):
        rivals = [thing for thing in things if taken_for[thing].kind == kind]
        faces, ruled_out = len(max(rivals, key=chance).faces), taken | ~np.isin(KIND_OF, list(FIXTURES))
        hints |= {thing: -30 * ruled_out for thing in rivals if len(thing.faces) != faces}
    return {t: replace(sights[t], things=sights[t].things + hint) for t, hint in hints.items() if t in sights}


def in_context(pieces: list[Piece]) -> list[Piece]:
    """Any small table at the head of a bed is its nightstand, and a sink beside a toilet is a basin."""
    kinds = {piece.kind for piece in pieces}
    for some, none, taken_for in IN_COMPANY:
        if kinds.intersection(some) and kinds.isdisjoint(none):
            pieces = [replace(piece, kind=taken_for.get(piece.kind, piece.kind)) for piece in pieces]
    beds = [piece for piece in pieces if piece.kind in kinds_with("slept_in")]
    heads = [bed.point(side * bed.size[0] / 2, bed.size[1] / 2) for bed in beds for side in (-1, 1)]

    def at_a_bed(piece: Piece) -> bool:
        small = piece.kind in AT_A_BED and max(piece.size) < 0.75
        return small and any(math.dist(piece.center[:2], head) < 0.75 for head in heads)

    return [replace(piece, kind=AT_A_BED[piece.kind]) if at_a_bed(piece) else piece for piece in pieces]


def framed(piece: Piece, space: Space, thing: Thing) -> np.ndarray:
    """The thing's triangles in the piece's own frame."""
    return (space.walls.soup.triangles[thing.faces] - (*piece.center[:2], space.level + piece.bottom)) @ turn(
        2, piece.yaw
    )


def _free_top(piece: Piece, triangles: np.ndarray) -> tuple[float, ...] | None:
    tops = (top for top in shelves(triangles) if top["headroom"] is None and top["height"] > piece.size[2] - 0.002)
    top = max(tops, key=lambda shelf: shapely.box(*shelf["box"]).area, default=None)
    return top and tuple(round(float(value), 4) for value in (*top["box"], piece.size[2] + 5e-4))


def _turned(box: Piece, quarters: int) -> Piece:
    width, depth, height = box.size
    size = (depth, width, height) if quarters % 2 else box.size
    return Piece(box.kind, box.center, size, box.yaw + quarters * math.pi / 2, outline=box.outline)


def _facing(box: Piece, kind: str, label: str, fronts: np.ndarray) -> Piece:
    turned = _turned(box, int(fronts.argmax()))
    return Piece(
        kind, turned.center, turned.size, turned.yaw, outline=box.outline, extra={"label": label} if label else {}
    )


def at_walls(box: Piece, space: Space) -> np.ndarray:
    """Whether each of its FRONTS stands against a wall."""
    sides = [_turned(box, quarters) for quarters in range(4)]
    fronts = [[side.point(share * side.size[0], -side.size[1] / 2) for share in (-0.3, 0.3)] for side in sides]
    return shapely.distance(space.plan.boundary, shapely.points(fronts)).max(axis=1) < 0.2


def _backed(box: Piece, space: Space) -> np.ndarray:
    """For each quarter turn: a back at a wall speaks for it, and a front at a wall against."""
    at_wall = at_walls(box, space)
    return 3.0 * np.roll(at_wall, 2) - 6.0 * at_wall


def _high_at_the_back(box: Piece, points: np.ndarray) -> np.ndarray:
    high = points[points[:, 2] > points[:, 2].max() - 0.15 * box.size[2], :2]
    middle = np.array([box.local(point) for point in shapely.get_coordinates(shapely.multipoints(high).convex_hull)])
    x, y = (middle.min(axis=0) + middle.max(axis=0)) / 2 / box.size[:2]
    return np.array([y, -x, -y, x])
