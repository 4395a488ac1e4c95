"""The shapes that furniture is assembled from, gathered into one mesh. Z is up and the front faces -Y."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector

from ...meshes import transformed
from .geometry import Geometry
from .uvs import Faces, piped, projected, shift, turned

Span = tuple[float, float]


def around(middle: float, length: float) -> Span:
    return middle - length / 2, middle + length / 2


def divide(span: Span, count: int, gap: float = 0.0) -> list[Span]:
    step = (span[1] - span[0] + gap) / count
    return [(span[0] + n * step, span[0] + (n + 1) * step - gap) for n in range(count)]


def inset(span: Span, by: float) -> Span:
    return span[0] + by, span[1] - by


def middle(span: Span) -> float:
    return (span[0] + span[1]) / 2


def arc(centre: Span, radii: Span, degrees: Span = (0, 360), steps: int = 24) -> list[Span]:
    sweep = degrees[1] - degrees[0]
    step = sweep / max(steps - 1 if abs(sweep) < 360 else steps, 1)
    angles = (math.radians(degrees[0] + n * step) for n in range(steps))
    return [(centre[0] + radii[0] * math.cos(a), centre[1] + radii[1] * math.sin(a)) for a in angles]


def rounded(u: Span, v: Span, radius: float) -> list[Span]:
    """A rectangle with round corners, anticlockwise."""
    radius = min(radius, 0.49 * (u[1] - u[0]), 0.49 * (v[1] - v[0]))
    (left, right), (low, high) = inset(u, radius), inset(v, radius)
    corners = ((right, high), (left, high), (left, low), (right, low))
    return [p for n, corner in enumerate(corners) for p in arc(corner, (radius, radius), (90 * n, 90 * n + 90), 7)]


def pose(position: Sequence[float], lean: float = 0.0, turn: float = 0.0) -> Matrix:
    """A positive lean tips the top towards the back."""
    if not (lean or turn):
        return Matrix.Translation(position)
    return Matrix.Translation(position) @ Matrix.Rotation(turn, 4, "Z") @ Matrix.Rotation(-lean, 4, "X")


@lru_cache(maxsize=1024)
def _bevelled_box(size: tuple[float, ...], radius: float) -> tuple[np.ndarray, Faces, np.ndarray, np.ndarray]:
    mesh = bmesh.new()
    bmesh.ops.create_cube(mesh, size=1, matrix=Matrix.Diagonal((*size, 1)))
    if radius:
        segments = 4 if radius > 0.012 else 1
        bmesh.ops.bevel(mesh, geom=mesh.edges[:], offset=radius, segments=segments, profile=0.5, affect="EDGES")
    mesh.normal_update()
    mesh.verts.index_update()
    vertices = np.array([vertex.co[:] for vertex in mesh.verts])
    corners = np.array([vertex.index for face in mesh.faces for vertex in face.verts])
    faces = corners, np.array([len(face.verts) for face in mesh.faces])
    smooth = np.array([radius > 0.012 and max(map(abs, face.normal)) < 0.999 for face in mesh.faces])
    mesh.free()
    return vertices, faces, smooth, projected(vertices, faces)


@lru_cache(maxsize=256)
def _grid(rows: int, columns: int, closed: bool) -> Faces:
    row, column = np.indices((rows - 1, columns if closed else columns - 1))
    here, beside = row * columns + column, row * columns + (column + 1) % columns
    return np.stack([here, beside, beside + columns, here + columns], axis=-1).ravel(), np.full(here.size, 4)


@lru_cache(maxsize=1024)
def _spun(profile: tuple[Span, ...], sides: int, pleat: float) -> tuple[np.ndarray, np.ndarray]:
    """Its rings, and its corners' UVs."""
    angles = np.arange(sides) * (math.tau / sides)
    radii, heights = np.array(profile, dtype=float).T[..., None]
    radii = radii * (1 - pleat * (np.arange(sides) % 2))
    points = np.empty((len(profile), sides, 3))
    points[..., 0], points[..., 1], points[..., 2] = radii * np.cos(angles), radii * np.sin(angles), heights
    return points, turned(profile, sides)


def _centre(*spans: Span) -> list[float]:
    return [middle(span) for span in spans]


def read_role(part: str) -> tuple[str, str | None, list[float]]:
    """Of `picture still life 1.5 0 0.7`: the role, the motif, and its aspect, variant and longer side."""
    role, *rest = part.split()
    return role, " ".join(filter(str.isalpha, rest)) or None, [float(word) for word in rest if not word.isalpha()]


class _Part(NamedTuple):
    vertices: np.ndarray
    faces: Faces
    smooth: np.ndarray | bool
    role: str
    corner_uvs: np.ndarray


class Assembly:
    """Parts, each with the role of its finish."""

    def __init__(self) -> None:
        self.roles: list[str] = []
        self.bulb: float | None = None  # the height of a lamp's light
        self._parts: list[_Part] = []

    def __len__(self) -> int:
        return len(self._parts)

    def add(
        self,
        finish: str,
        vertices: np.ndarray,
        faces: Faces,
        smooth: np.ndarray | bool,
        matrix: Matrix | None = None,
        uvs: np.ndarray | None = None,
    ) -> None:
        """`uvs` has a row for each vertex. They are in metres, except on a picture or a rug."""
        corner_uvs = self._shifted(projected(vertices, faces)) if uvs is None else uvs[faces[0]]
        self._add(finish, vertices, faces, smooth, matrix, corner_uvs)

    def include(self, other: "Assembly", move: Callable[[np.ndarray], np.ndarray]) -> None:
        """Another assembly's parts, with their vertices moved. `move` must not mirror them."""
        if not other._parts:
            return
        moved = move(np.concatenate([part.vertices for part in other._parts]))
        start = 0
        for vertices, faces, smooth, role, uvs in other._parts:
            self._add(role, moved[start : start + len(vertices)], faces, smooth, None, uvs)
            start += len(vertices)

    def bounds(self) -> np.ndarray:
        """The lowest corner and the highest."""
        vertices = np.concatenate([part.vertices for part in self._parts])
        return np.array([vertices.min(axis=0), vertices.max(axis=0)])

    def _shifted(self, uvs: np.ndarray) -> np.ndarray:
        return uvs + shift(len(self._parts))

    def _add_rings(self, finish: str, points: np.ndarray, matrix: Matrix | None, corner_uvs: np.ndarray) -> None:
        self._add(finish, points.reshape(-1, 3), _grid(*points.shape[:2], True), True, matrix, corner_uvs)

    def _add(
        self,
        finish: str,
        vertices: np.ndarray,
        faces: Faces,
        smooth: np.ndarray | bool,
        matrix: Matrix | None,
        corner_uvs: np.ndarray,
    ) -> None:
        if matrix is not None:
            vertices = transformed(vertices, matrix)
        if finish not in self.roles:
            self.roles.append(finish)
        self._parts.append(_Part(vertices, faces, smooth, finish, corner_uvs))

    def box(
        self, finish: str, x: Span, y: Span, z: Span, radius: float = 0.003, lean: float = 0.0, turn: float = 0.0
    ) -> None:
        size = tuple(round(abs(high - low), 4) for low, high in (x, y, z))
        vertices, faces, smooth, uvs = _bevelled_box(size, min(radius, min(size) * 0.49))
        self._add(finish, vertices, faces, smooth, pose(_centre(x, y, z), lean, turn), self._shifted(uvs))

    def surface(
        self,
        finish: str,
        points: np.ndarray,
        matrix: Matrix | None = None,
        closed: bool = False,
        uvs: np.ndarray | None = None,
    ) -> None:
        """Through a rows × columns × 3 grid of points. `closed` joins the last column to the first."""
        faces = _grid(points.shape[0], points.shape[1], closed)
        self.add(finish, points.reshape(-1, 3), faces, True, matrix, None if uvs is None else uvs.reshape(-1, 2))

    def picture(self, finish: str, width: float, height: float, matrix: Matrix) -> None:
        """An upright rectangle that shows its whole texture. Its role gains its longer side, by which that is drawn."""
        finish = f"{finish} {max(width, height):.1f}"
        uvs = np.array([[[0.0, 0.0], [1, 0]], [[0, 1], [1, 1]]])
        self.surface(finish, np.insert((uvs - 0.5) * (width, height), 1, 0, axis=-1), matrix, uvs=uvs)

    def cushion(
        self, finish: str, x: Span, y: Span, z: Span, lean: float = 0.0, squareness: float = 4.0, bend: float = 0.0
    ) -> None:
        """A stuffed box that is rounder through its thickness than across it. `bend` brings its ends forward."""
        half = np.abs(np.diff([x, y, z]).ravel()) / 2
        latitude = np.linspace(-math.pi / 2, math.pi / 2, 13)[:, None]
        longitude = np.linspace(0, math.tau, 40, endpoint=False)
        cos, sin = np.cos(longitude), np.sin(longitude)
        ring = np.cos(latitude).round(9) ** (2 / squareness) / (cos**10 + sin**10) ** 0.1
        through = np.sign(latitude) * np.abs(np.sin(latitude)) ** (2 / squareness) * (1 - 0.12 * ring**2)
        points = np.roll(np.stack([ring * cos, ring * sin, through], axis=-1), half.argmin() + 1, axis=-1) * half
        points[..., 1] -= bend * (points[..., 0] / half[0]) ** 2
        self.stuffed(finish, points, pose(_centre(x, y, z), lean))

    def stuffed(self, finish: str, rings: np.ndarray, matrix: Matrix) -> None:
        """Its UVs go by its place in the piece, so that stripes run on from a seat to its back."""
        placed = rings.reshape(-1, 3) + matrix.translation[:]
        self._add_rings(finish, rings, matrix, projected(placed, _grid(*rings.shape[:2], True), lengthwise=False))

    def banded(self, finishes: Sequence[str], points: np.ndarray, uvs: np.ndarray, bands: np.ndarray) -> None:
        """A surface in which each column of faces has the finish that `bands` numbers."""
        corners = _grid(*points.shape[:2], False)[0].reshape(len(points) - 1, -1, 4)
        for n, finish in enumerate(finishes):
            used, own = np.unique(corners[:, bands == n].ravel(), return_inverse=True)
            faces = own, np.full(len(own) // 4, 4)
            self.add(finish, points.reshape(-1, 3)[used], faces, True, uvs=uvs.reshape(-1, 2)[used])

    def lathe(
        self, finish: str, profile: Sequence[Span], matrix: Matrix | None = None, sides: int = 32, pleat: float = 0.0
    ) -> None:
        """Spin (radius, height) points about Z. `pleat` draws every other side in by that share."""
        points, uvs = _spun(tuple(map(tuple, profile)), sides, pleat)
        self._add_rings(finish, points, matrix, self._shifted(uvs))

    def ball(self, finish: str, centre: Sequence[float], radius: float, squash: float = 1.0) -> None:
        sides = 24 if radius > 0.04 else 12
        self.lathe(finish, arc((0, 0), (radius, radius * squash), (-90, 90), sides // 2 + 1), pose(centre), sides)

    def rod(self, finish: str, start: Sequence[float], end: Sequence[float], radii: Sequence[float]) -> None:
        """A round bar whose radius passes through `radii` at even steps."""
        axis = Vector(end) - Vector(start)
        heights = np.linspace(0, axis.length, len(radii))
        matrix = Matrix.Translation(start) @ axis.to_track_quat("Z", "Y").to_matrix().to_4x4()
        profile = [(0, 0), *zip(radii, heights, strict=True), (0, axis.length)]
        self.lathe(finish, profile, matrix, sides=24 if max(radii) > 0.035 else 12)

    def tube(self, finish: str, path: Sequence[Sequence[float]], radius: float, bend: float = 0.05) -> None:
        """A round bar along a path, bent at its corners."""
        stops = [Vector(point) for point in path]
        line = stops[:1]
        for before, corner, after in zip(stops, stops[1:], stops[2:], strict=False):
            a, b = (corner.lerp(end, min(0.45, bend / (end - corner).length)) for end in (before, after))
            line += [a.lerp(corner, t / 4).lerp(corner.lerp(b, t / 4), t / 4) for t in range(5)]
        line.append(stops[-1])
        legs = [(b - a).normalized() for a, b in pairwise(line)]
        side, frames = legs[0].orthogonal(), []
        for arriving, leaving in zip(legs[:1] + legs, legs + legs[-1:], strict=True):
            heading = (arriving + leaving).normalized()
            side = (side - side.project(heading)).normalized()
            frames.append((side[:], heading.cross(side)[:]))
        rings = np.array(arc((0, 0), (radius, radius), steps=10 if radius > 0.004 else 6)) @ np.array(frames)
        rings = np.concatenate([0 * rings[:1], rings, 0 * rings[:1]])
        centres = np.array([p[:] for p in (line[0], *line, line[-1])])
        self._add_rings(finish, rings + centres[:, None], None, self._shifted(piped(centres, radius, rings.shape[1])))

    def slab(self, finish: str, outline: Sequence[Span], axis: int, span: Span, radius: float = 0.004) -> None:
        """An anticlockwise outline in the two other axes, drawn out along `axis`, with rounded edges."""
        ring = np.array(outline)
        heading = np.roll(ring, -1, axis=0) - np.roll(ring, 1, axis=0)
        inward = heading[:, ::-1] * (-1, 1) / np.linalg.norm(heading, axis=1, keepdims=True)
        radius = min(radius, 0.49 * (span[1] - span[0]))
        edge = [(radius * (1 - math.sin(a)), radius * (1 - math.cos(a))) for a in np.linspace(0, math.pi / 2, 4)]
        levels = [(by, span[0] + rise) for by, rise in edge] + [(by, span[1] - rise) for by, rise in edge[::-1]]
        vertices = np.concatenate([np.insert(ring + by * inward, axis, at, axis=1) for by, at in levels])
        sides, counts = _grid(len(levels), len(ring), closed=True)
        cap = np.arange(len(ring))
        corners = np.concatenate([sides, cap[::-1], cap + len(vertices) - len(ring)])
        counts, smooth = np.append(counts, [len(ring)] * 2), np.arange(len(counts) + 2) < len(counts)
        order = -1 if axis == 1 else 1  # X, Z and Y are left-handed
        self.add(finish, vertices, (corners[::order], counts[::order]), smooth[::order])

    def joined(self, size: Sequence[float]) -> Geometry:
        """On its origin, and trued to `size`."""
        points, faces, smooth, roles, uvs = zip(*self._parts, strict=True)
        corners, counts = zip(*faces, strict=True)
        vertices, starts, face_counts = np.concatenate(points), np.cumsum([0, *map(len, points)]), [*map(len, counts)]
        vertices = ((vertices - vertices.min(axis=0)) / np.ptp(vertices, axis=0) - (0.5, 0.5, 0)) * size
        sides = np.concatenate(counts)
        return Geometry(
            vertices.astype(np.float32),
            (np.concatenate(corners) + starts[:-1].repeat([*map(len, corners)])).astype(np.int32),
            (sides.cumsum() - sides).astype(np.int32),
            ~np.concatenate([np.full(count, each) for count, each in zip(face_counts, smooth, strict=True)]),
            np.array([*map(self.roles.index, roles)], np.int32).repeat(face_counts),
            np.concatenate(uvs, dtype=np.float32),
            self.roles,
            self.bulb,
        )

    def to_mesh(self, name: str, size: Sequence[float]) -> bpy.types.Mesh:
        return self.joined(size).to_mesh(name)
