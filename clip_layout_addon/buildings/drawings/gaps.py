"""Doors and windows, as the gaps in the walls that their symbols stand in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from .lines import left_of, lengths
from .swings import Swing

THICKEST, MASSIVE, PARTITION = 0.65, 1.1, 0.1  # walls: the thickest usual one, an old one, and a thin one
AT_A_WALL = 0.3
PROBES = (0.05, 0.14, 0.25)  # how far beyond a jamb the wall's thickness is measured
NARROWEST = {"door": 0.55, "window": 0.35}
PARALLEL = 0.995


@dataclass(frozen=True, eq=False)
class Gap:
    kind: str
    a: np.ndarray
    b: np.ndarray
    faces: tuple[float, float] = (0.0, 0.0)  # of the wall, to the left of the way from a to b
    swing: int = 0  # 1 to the left and -1 to the right, from a hinge at a
    double: bool = False
    bare: bool = False  # nothing is drawn in it

    @cached_property
    def width(self) -> float:
        return float(np.linalg.norm(self.b - self.a))

    @cached_property
    def along(self) -> np.ndarray:
        return (self.b - self.a) / self.width

    @cached_property
    def plan(self) -> Polygon:
        return self.plug(0.0)

    def plug(self, beyond: float) -> Polygon:
        """Through the wall, and so far past each jamb."""
        a, b, left = self.a - beyond * self.along, self.b + beyond * self.along, left_of(self.along)
        low, high = self.faces[0] - 1e-4, self.faces[1] + 1e-4
        return Polygon([a + low * left, b + low * left, b + high * left, a + high * left])


class Jambs:
    """The lines that openings are measured against."""

    def __init__(self, pairs: np.ndarray) -> None:
        self._pairs, self._tree = pairs, shapely.STRtree(shapely.linestrings(pairs))

    def distance(self, point: np.ndarray) -> float:
        return float(self._tree.query_nearest(shapely.Point(point), return_distance=True)[1].min(initial=np.inf))

    def fitted(self, gap: Gap) -> Gap:
        """In line with its wall, and as thick. An arc often stops a few degrees short."""
        near = self._pairs[self._tree.query(shapely.multipoints([gap.a, gap.b]), "dwithin", AT_A_WALL)]
        ways = (near[:, 1] - near[:, 0]) / lengths(near)[:, None]
        if gap.swing and (alike := np.abs(ways @ gap.along) > 0.985).any():
            way = ways[(lengths(near) * alike).argmax()]
            gap = replace(gap, b=gap.a + way * gap.width * np.sign(way @ gap.along))
        behind = (-PARTITION, 0.0) if gap.swing > 0 else (0.0, PARTITION) if gap.swing else gap.faces
        return replace(gap, faces=self.thickness(gap) or self._reveal(gap) or behind)

    def _reveal(self, gap: Gap) -> tuple[float, float] | None:
        """Of a massive wall, by the lines across both its ends. Its far face might as well be the next wall."""
        spans = []
        for jamb in (gap.a, gap.b):
            near = self._pairs[self._tree.query(shapely.Point(jamb), "dwithin", 0.15)] - jamb
            across = np.sort(near @ left_of(gap.along), axis=1)
            spans += across[(np.ptp(across, axis=1) >= THICKEST) & (lengths(near) < MASSIVE)][:1].tolist()
        if len(spans) < 2 or not np.allclose(spans[0], spans[1], atol=0.05):
            return None
        # Both faces go on past both jambs, as those of a short passage do not.
        beyond = (gap.a - 2 * PROBES[-1] * gap.along, gap.b + 2 * PROBES[-1] * gap.along)
        goes_on = all(self.distance(at + face * left_of(gap.along)) < 0.05 for at in beyond for face in spans[0])
        return (spans[0][0], spans[0][1]) if goes_on else None

    def thickness(self, gap: Gap) -> tuple[float, float] | None:
        """The faces of the wall beside it. At a corner only one jamb shows them, so the thinner counts."""
        sides = [self._faces(jamb, way) for jamb, way in ((gap.a, -gap.along), (gap.b, gap.along))]
        spans = [(-side[1], -side[0]) if n == 0 else side for n, side in enumerate(sides) if side]
        return min(spans, key=lambda span: span[1] - span[0], default=None)

    def _faces(self, jamb: np.ndarray, way: np.ndarray) -> tuple[float, float] | None:
        near = self._pairs[self._tree.query(shapely.Point(jamb), "dwithin", THICKEST + PROBES[-1])] - jamb
        x, y, spans = near @ way, near @ left_of(way), []
        alongside = np.abs(x[:, 1] - x[:, 0]) > 0.9 * lengths(near)
        for probe in PROBES:
            met = alongside & (x.min(axis=1) <= probe) & (x.max(axis=1) >= probe)
            at = y[met, 0] + (probe - x[met, 0]) * (y[met, 1] - y[met, 0]) / (x[met, 1] - x[met, 0])
            at = np.sort(at[np.abs(at) < THICKEST])
            if len(at) and at.min() < 0.12 and at.max() > -0.12 and 0.04 < np.ptp(at) < THICKEST:
                spans.append((float(at[0]), float(at[-1])))
        return min(spans[1:] or spans, key=lambda span: span[1] - span[0], default=None)  # the first may be a rebate


def hinged_doors(swings: Sequence[Swing], walls: Jambs, frames: Jambs, symbols: Jambs) -> list[Gap]:
    """One end of an arc is where the leaf is drawn. The other meets a wall, a window's frame, or a second leaf.

    Where a wall is drawn on through its door, a threshold among the `symbols` tells it from the wall round the corner.
    """

    def held(point: np.ndarray) -> float:
        return min(walls.distance(point), frames.distance(point))

    found: list[Gap] = []
    ends = shapely.STRtree(shapely.points(np.reshape([swing.ends for swing in swings], (-1, 2))))
    for swing in (swing for swing in swings if held(swing.hinge) < AT_A_WALL):
        options = []
        for end, other, leaf in zip(swing.ends, swing.ends[::-1], swing.leaves, strict=True):
            way = (end - swing.hinge) / swing.radius
            met = (swings[n // 2] for n in ends.query(shapely.Point(end), "dwithin", 0.08))
            twin = next((s for s in met if (s.hinge - end) @ way > 0.95 * s.radius), None)
            jamb, side = twin.hinge if twin else end, int(np.sign((other - swing.hinge) @ left_of(way)))
            if (distance := held(jamb)) < AT_A_WALL:
                door = walls.fitted(Gap("door", swing.hinge, jamb, swing=side, double=bool(twin)))
                low, high = door.faces
                far_face = (door.a + door.b) / 2 + left_of(way) * (low if side > 0 else high)
                threshold = symbols.distance(far_face) < 0.02 and max(-low, high) > 0.045
                options.append((distance + 0.2 * leaf - 0.15 * threshold - 0.1 * bool(twin), door))
        if options and (door := min(options, key=lambda option: option[0])[1]).width > NARROWEST["door"]:
            found.append(door)
    return distinct(found)


def drawn_along(kind: str, pairs: np.ndarray, jambs: Jambs) -> Iterator[Gap]:
    """Windows, and doors without an arc: bundles of parallel lines. The longest is often a sill, which overshoots."""
    pairs = pairs[np.argsort(-lengths(pairs), kind="stable")]
    tree, taken = shapely.STRtree(shapely.linestrings(pairs)), np.zeros(len(pairs), bool)
    for n in np.flatnonzero(lengths(pairs) > NARROWEST[kind]):
        if taken[n]:
            continue
        first = Gap(kind, pairs[n, 0], pairs[n, 1], faces=(-THICKEST, THICKEST))
        near = tree.query(first.plug(0.06), "contains")
        x, y = ((pairs[near] - first.a) @ axis for axis in (first.along, left_of(first.along)))
        long = (np.ptp(x, axis=1) > PARALLEL * lengths(pairs[near])) & (np.ptp(x, axis=1) > 0.8 * first.width)
        start, end = np.median(np.sort(x[long], axis=1), axis=0)
        middle, half = first.a + left_of(first.along) * (y[long].min() + y[long].max()) / 2, np.ptp(y[long]) / 2
        gap = Gap(kind, middle + start * first.along, middle + end * first.along, (-half, half))
        held = [jambs.distance(jamb) < AT_A_WALL + half for jamb in (gap.a, gap.b)]
        # Glazing may go on round a corner, or in a row of panes.
        joined = [len(set(tree.query(shapely.Point(at), "dwithin", 0.15 + half)) - set(near)) for at in (gap.a, gap.b)]
        if all(at_a_wall or (kind == "window" and more) for at_a_wall, more in zip(held, joined, strict=True)):
            taken[near] = True
            yield jambs.fitted(gap)


def distinct(gaps: Sequence[Gap]) -> list[Gap]:
    """The earlier win. A window that runs on past its balcony door keeps the rest."""
    tree = shapely.STRtree([gap.plan for gap in gaps])
    kept: dict[int, Gap] = {}
    for n, gap in enumerate(gaps):
        rest: Geometry = LineString([gap.a, gap.b])
        for other in (kept[m] for m in tree.query(gap.plan, "dwithin", 0.1) if m in kept):
            if abs(other.along @ gap.along) > 0.9:
                rest = rest.difference(LineString([other.a, other.b]).buffer(THICKEST, cap_style="flat"))
        rest = max(shapely.get_parts(rest), key=shapely.length, default=rest)
        if rest.length > (0.8 * gap.width if gap.kind == "door" else NARROWEST["window"]):
            kept[n] = replace(gap, a=np.array(rest.coords[0]), b=np.array(rest.coords[-1]))
    return list(kept.values())
