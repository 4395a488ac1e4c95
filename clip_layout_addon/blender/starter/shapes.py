"""The shapes that furniture is assembled from, gathered into one mesh. Z is up and the front faces -Y."""

import math
from collections.abc import Sequence
from functools import lru_cache

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector

Span = tuple[float, float]
Faces = list[list[int]]


def around(middle: float, length: float) -> Span:
    return middle - length / 2, middle + length / 2


def divide(span: Span, count: int, gap: float = 0.0) -> list[Span]:
    step = (span[1] - span[0] + gap) / count
    return [(span[0] + n * step, span[0] + (n + 1) * step - gap) for n in range(count)]


def inset(span: Span, by: float) -> Span:
    return span[0] + by, span[1] - by


def middle(span: Span) -> float:
    return (span[0] + span[1]) / 2


@lru_cache(maxsize=256)
def _bevelled_box(size: tuple[float, ...], radius: float) -> tuple[np.ndarray, Faces, list[bool]]:
    mesh = bmesh.new()
    bmesh.ops.create_cube(mesh, size=1, matrix=Matrix.Diagonal((*size, 1)))
    if radius:
        segments = 4 if radius > 0.012 else 1
        bmesh.ops.bevel(mesh, geom=mesh.edges[:], offset=radius, segments=segments, profile=0.5, affect="EDGES")
    mesh.normal_update()
    mesh.verts.index_update()
    vertices = np.array([vertex.co for vertex in mesh.verts])
    faces = [[vertex.index for vertex in face.verts] for face in mesh.faces]
    smooth = [radius > 0.012 and max(map(abs, face.normal)) < 0.999 for face in mesh.faces]
    mesh.free()
    return vertices, faces, smooth


def _grid_faces(rows: int, columns: int, closed: bool) -> Faces:
    return [
        [r * columns + c, r * columns + (c + 1) % columns, (r + 1) * columns + (c + 1) % columns, (r + 1) * columns + c]
        for r in range(rows - 1)
        for c in range(columns if closed else columns - 1)
    ]


def _leaning(lean: float, position: Sequence[float]) -> Matrix:
    """A positive lean tips the top towards the back."""
    return Matrix.Translation(position) @ Matrix.Rotation(-lean, 4, "X")


class Assembly:
    """Parts, each with the name of its finish."""

    def __init__(self) -> None:
        self.vertices: list[np.ndarray] = []
        self.faces: Faces = []
        self.smooth: list[bool] = []
        self.finishes: list[str] = []
        self.uvs: list[np.ndarray] = []

    def add(self, finish: str, vertices: np.ndarray, faces: Faces, smooth: list[bool], matrix: Matrix) -> None:
        first = sum(map(len, self.vertices))
        longest_first = np.argsort(-np.ptp(vertices, axis=0), kind="stable")
        for face in faces:  # U runs along the part, as wood grain does
            corners = vertices[face]
            flat = np.ptp(corners, axis=0).argmin()
            self.uvs.append(corners[:, longest_first[longest_first != flat]] + 0.37 * len(self.vertices))
        transform = np.array(matrix)
        self.vertices.append(vertices @ transform[:3, :3].T + transform[:3, 3])
        self.faces += [[first + index for index in face] for face in faces]
        self.smooth += smooth
        self.finishes += [finish] * len(faces)

    def box(self, finish: str, x: Span, y: Span, z: Span, radius: float = 0.003, lean: float = 0.0) -> None:
        size = tuple(round(abs(high - low), 5) for low, high in (x, y, z))
        shape = _bevelled_box(size, min(radius, min(size) * 0.49))
        self.add(finish, *shape, _leaning(lean, [middle(span) for span in (x, y, z)]))

    def cushion(self, finish: str, x: Span, y: Span, z: Span, lean: float = 0.0, squareness: float = 4.0) -> None:
        """A stuffed box: a superellipsoid that is rounder through its thickness than across it."""
        half = np.abs(np.diff([x, y, z]).ravel()) / 2
        latitude, longitude = np.meshgrid(
            np.linspace(-math.pi / 2, math.pi / 2, 13), np.linspace(0, math.tau, 32, endpoint=False), indexing="ij"
        )

        def power(value: np.ndarray, exponent: float) -> np.ndarray:
            return np.sign(value) * np.abs(value.round(9)) ** (2 / exponent)

        ring = power(np.cos(latitude), squareness)
        across = [ring * power(np.cos(longitude), 12), ring * power(np.sin(longitude), 12)]
        unit = np.stack([*across, power(np.sin(latitude), squareness)], axis=-1).reshape(-1, 3)
        vertices = np.roll(unit, half.argmin() + 1, axis=1) * half
        faces = _grid_faces(13, 32, closed=True)
        self.add(finish, vertices, faces, [True] * len(faces), _leaning(lean, [middle(span) for span in (x, y, z)]))

    def lathe(self, finish: str, profile: Sequence[Span], matrix: Matrix | None = None, sides: int = 32) -> None:
        """Spin (radius, height) points about Z."""
        angles = np.linspace(0, math.tau, sides, endpoint=False)
        vertices = np.array([(r * math.cos(a), r * math.sin(a), z) for r, z in profile for a in angles])
        faces = _grid_faces(len(profile), sides, closed=True)
        self.add(finish, vertices, faces, [True] * len(faces), matrix or Matrix())

    def rod(self, finish: str, start: Sequence[float], end: Sequence[float], radii: Sequence[float]) -> None:
        """A round bar whose radius passes through `radii` at even steps."""
        axis = Vector(end) - Vector(start)
        heights = np.linspace(0, axis.length, len(radii))
        matrix = Matrix.Translation(start) @ axis.to_track_quat("Z", "Y").to_matrix().to_4x4()
        self.lathe(finish, [(0, 0), *zip(radii, heights, strict=True), (0, axis.length)], matrix, sides=12)

    def sheet(self, finish: str, points: np.ndarray, matrix: Matrix) -> None:
        """A surface through a rows × columns × 3 grid of points."""
        faces = _grid_faces(points.shape[0], points.shape[1], closed=False)
        self.add(finish, points.reshape(-1, 3), faces, [True] * len(faces), matrix)

    def to_mesh(self, name: str, size: Sequence[float]) -> tuple[bpy.types.Mesh, list[str]]:
        """The mesh, on its origin and trued to `size`, and the finish of each material slot."""
        vertices = np.concatenate(self.vertices)
        vertices = ((vertices - vertices.min(axis=0)) / np.ptp(vertices, axis=0) - (0.5, 0.5, 0)) * size
        slots = list(dict.fromkeys(self.finishes))
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(vertices.tolist(), [], self.faces)
        mesh.polygons.foreach_set("material_index", [slots.index(finish) for finish in self.finishes])
        mesh.set_sharp_from_angle(angle=math.radians(50))
        mesh.polygons.foreach_set("use_smooth", self.smooth)
        mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", np.concatenate(self.uvs).ravel())
        mesh.update()
        return mesh, slots
