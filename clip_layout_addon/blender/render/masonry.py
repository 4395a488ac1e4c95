"""What really stands round a room, found with rays: which walls are there, how thick, and what lets light through."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from statistics import median

import numpy as np
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ...domain.room import Opening
from ..build.shell import Shell
from ..build.shell.walls import THICKNESS, Span, Wall
from ..meshes import transformed
from .panorama import clearance
from .subjects import grid_over

AROUND, OVERHEAD = 8.0, 9.0  # metres. A side or a top with nothing this near is missing
BEFORE, AT_THE_LINE, THICKEST, THINNEST = 0.01, 0.1, 0.6, 0.03
EAVES = 1.0  # a roof that reaches further covers another room
FRAME = 0.12  # how far one may stand out from its wall
MOST_TRIANGLES = 60_000  # the largest
SHARES = (0.15, 0.38, 0.62, 0.85)


@dataclass(frozen=True)
class Gap:
    """A door or a window, as rays find it."""

    opening: Opening
    wall: Wall
    along: Span
    clear: bool  # most rays get through
    proud: float  # how far what closes it stands out from the wall
    depth: float  # how much thicker the wall is than a shell's

    @property
    def heights(self) -> Span:
        return self.opening.bottom, self.opening.top

    @property
    def area(self) -> float:
        return (self.along[1] - self.along[0]) * (self.opening.top - self.opening.bottom)


def spans_in(shell: Shell, wall: Wall) -> list[tuple[Opening, Span]]:
    """With the sides that are open to the next room."""
    return [(opening, span) for opening in shell.room.openings if (span := wall.span_of(opening, shell.origin))]


def near(triangles: np.ndarray, shell: Shell, reach: float) -> tuple[np.ndarray, np.ndarray]:
    """Which of the world's triangles lie within reach of the room's box, and those in the shell's frame."""
    corners = np.array([(x, y, z) for x, y in shell.rings[0] for z in (0, shell.room.ceiling_height)])
    box, reach = transformed(corners, shell.matrix), reach * shell.matrix.median_scale
    within = (triangles.max(axis=1) > box.min(axis=0) - reach) & (triangles.min(axis=1) < box.max(axis=0) + reach)
    return (chosen := np.flatnonzero(within.all(axis=1))), transformed(triangles[chosen], shell.matrix.inverted())


def doubled_areas(triangles: np.ndarray) -> np.ndarray:
    """As vectors along their normals."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


class Rays:
    """At a building's triangles, which are in the world."""

    def __init__(self, triangles: np.ndarray) -> None:
        largest = triangles[np.argsort(-np.linalg.norm(doubled_areas(triangles), axis=1))[:MOST_TRIANGLES]]
        corners = np.arange(3 * len(largest)).reshape(-1, 3)
        self._tree = BVHTree.FromPolygons(largest.reshape(-1, 3).tolist(), corners.tolist(), all_triangles=True)

    def distance(self, frame: Matrix, start: Vector, direction: Vector, reach: float) -> float | None:
        """All in metres, in a shell's frame."""
        units = frame.median_scale
        far = self._tree.ray_cast(frame @ start, frame.to_3x3() @ direction, reach * units)[3]
        return None if far is None else far / units


class Masonry:
    def __init__(self, shell: Shell, rays: Rays, walled: bool = True) -> None:
        """A room that is not `walled` lacks all its walls, whatever stands near it."""
        self._shell, self._rays, self._walled = shell, rays, walled
        self.missing = [wall for wall in shell.walls if self._is_missing(wall)]
        # How far behind the room's outline each wall's two faces lie. None where the outline is only an edge.
        self.faces = {wall: (0.0, THICKNESS) if wall in self.missing else self._faces(wall) for wall in shell.walls}
        usual = median([faces[1] for faces in self.faces.values() if faces] or [THICKNESS])
        for wall in shell.walls:  # it may be nearly all door or window
            if not self.faces[wall] and any("open" not in opening.extra for opening, _ in spans_in(shell, wall)):
                self.faces[wall] = 0.0, usual
        self.gaps = [self._gap(wall, *pair) for wall in shell.walls for pair in spans_in(shell, wall)]
        spots = grid_over(shell.room, 5)
        covered = [self._is_covered(Vector(at) - shell.origin.xy) for at in spots[clearance(shell.room, spots) > 0.05]]
        self.has_ceiling = 2 * sum(covered) > len(covered)

    def _is_covered(self, spot: Vector) -> bool:
        start, up = Vector((*spot, 1.9)), Vector((0, 0, 1))
        return self._rays.distance(self._shell.matrix, start, up, OVERHEAD) is not None

    def _outward(self, wall: Wall, along: float, z: float, start: float, reach: float) -> float | None:
        """The first depth behind the outline at which a ray meets anything, from the depth `start` on."""
        origin, outward = Vector((*wall.at(along, -start), z)), -wall.inward.to_3d()
        far = self._rays.distance(self._shell.matrix, origin, outward, reach - start) if self._walled else None
        return None if far is None else start + far

    def _solid_points(self, wall: Wall) -> Iterator[tuple[float, float]]:
        spans = spans_in(self._shell, wall)
        places = [0.05, *(share * wall.length for share in SHARES), wall.length - 0.05]
        for along, z in product(places, (0.4, 1.1, min(2.3, self._shell.room.ceiling_height - 0.08))):
            if not any(a - 0.05 < along < b + 0.05 and o.bottom - 0.1 < z < o.top + 0.1 for o, (a, b) in spans):
                yield along, z

    def _is_missing(self, wall: Wall) -> bool:
        escapes = [self._outward(wall, *at, -BEFORE, AROUND) is None for at in self._solid_points(wall)]
        is_outdoors = not self._is_covered(wall.at(wall.length / 2, -EAVES))
        return not self._walled or (sum(escapes) > 0.75 * len(escapes) and is_outdoors)

    def _faces(self, wall: Wall) -> Span | None:
        points = list(self._solid_points(wall))
        if len(fronts := _found(self._outward(wall, *at, -BEFORE, AT_THE_LINE) for at in points)) <= len(points) / 2:
            return None
        front = median(fronts)
        backs = _found(self._outward(wall, *at, front + THINNEST, THICKEST) for at in points)
        return front, median(backs) if len(backs) > len(points) / 2 else front + THINNEST

    def _gap(self, wall: Wall, opening: Opening, span: Span) -> Gap:
        back, height = (self.faces[wall] or (0, THICKNESS))[1], opening.top - opening.bottom
        points = product(np.interp(SHARES, (0, 1), span), opening.bottom + height * np.array(SHARES))
        met = _found(self._outward(wall, along, z, -FRAME, back + 0.2) for along, z in points)
        clear = len(met) < 0.6 * len(SHARES) ** 2
        return Gap(opening, wall, span, clear, max(0.0, -median(met or [0.0])), max(0.0, back - THICKNESS))


def _found(depths: Iterable[float | None]) -> list[float]:
    return [depth for depth in depths if depth is not None]
