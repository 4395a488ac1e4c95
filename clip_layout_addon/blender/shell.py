"""A plain floor, walls, doors and windows for a room that has only an outline."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector
from mathutils.geometry import tessellate_polygon

from ..scene.room import Opening, Point, Room, edges, signed_area
from .materials import Finish, new_material
from .pieces import to_world

THICKNESS = 0.08
CUT_HEIGHT = 0.1
FRAME = 0.05
FINISHES = {
    "Floor": Finish("b9a68e", roughness=0.5, pattern="planks"),
    "Wall": Finish("e6e2da", roughness=0.9),
    "Trim": Finish("f2f1ee"),
    "Daylight": Finish("b4cfe8", roughness=0.2, glow=0.45),
}
PRISM = ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7))

Span = tuple[float, float]


@dataclass(frozen=True)
class Wall:
    """The room is on the left of the way from `start` to `end`."""

    start: Vector
    end: Vector
    outer_ends: tuple[Vector, Vector]  # mitred with the neighbouring walls

    @property
    def length(self) -> float:
        return (self.end - self.start).length

    @property
    def inward(self) -> Vector:
        return (self.end - self.start).normalized().orthogonal()

    def at(self, along: float, inward: float = 0.0) -> Vector:
        return self.start.lerp(self.end, along / self.length) + self.inward * inward

    def outer(self, along: float) -> Vector:
        if along <= 0 or along >= self.length:
            return self.outer_ends[along > 0]
        return self.at(along, -THICKNESS)

    def span_of(self, opening: Opening, origin: Vector) -> Span | None:
        ends = [Vector((x - origin.x, y - origin.y)) - self.start for x, y in (opening.a, opening.b)]
        low, high = sorted(end.dot((self.end - self.start).normalized()) for end in ends)
        low, high = max(low, 0), min(high, self.length)
        return (low, high) if high - low > 0.2 and all(abs(end.dot(self.inward)) < 0.15 for end in ends) else None


class _Solid:
    """Boxes along walls, gathered into one object."""

    def __init__(self) -> None:
        self.vertices: list[tuple[float, ...]] = []
        self.faces: list[list[int]] = []
        self.finishes: list[str] = []

    def prism(self, finish: str, corners: list[Vector], z: Span) -> None:
        self.faces += [[len(self.vertices) + index for index in face] for face in PRISM]
        self.vertices += [(*corner, height) for height in z for corner in corners]
        self.finishes += [finish] * len(PRISM)

    def board(self, finish: str, wall: Wall, along: Span, inward: Span, z: Span) -> None:
        self.prism(finish, [wall.at(along[a], inward[i]) for a, i in ((0, 0), (1, 0), (1, 1), (0, 1))], z)


class Shell:
    """Works around the room's first corner, where single precision is enough however far away the room is."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.origin = Vector((*room.floor[0], 0))
        self.matrix = to_world(room) @ Matrix.Translation(self.origin)
        self.rings = [self._ring(room.floor, anticlockwise=True), *(self._ring(hole, False) for hole in room.holes)]
        self.walls = [wall for ring in self.rings for wall in _walls(ring)]
        self._materials: dict[str, bpy.types.Material] = {}

    def _ring(self, points: list[Point], anticlockwise: bool) -> list[Point]:
        ring = [(a[0] - self.origin.x, a[1] - self.origin.y) for a, b in edges(points) if math.dist(a, b) > 1e-4]
        return ring if (signed_area(ring) > 0) == anticlockwise else ring[::-1]

    def add_floor(self, collection: Collection) -> Object:
        solid = _Solid()
        solid.vertices = [(x, y, 0.0) for ring in self.rings for x, y in ring]
        for face in tessellate_polygon([[(x, y, 0.0) for x, y in ring] for ring in self.rings]):
            upward = signed_area([(solid.vertices[n][0], solid.vertices[n][1]) for n in face]) > 0
            solid.faces.append(list(face if upward else face[::-1]))
            solid.finishes.append("Floor")
        floor = self._add(collection, "Floor", solid)
        longest = max(self.walls, key=lambda wall: wall.length)
        boards = Matrix([(longest.end - longest.start).normalized(), longest.inward]) * 0.8
        uvs = floor.data.uv_layers.new(name="UVMap").data
        for loop in floor.data.loops:
            uvs[loop.index].uv = boards @ floor.data.vertices[loop.vertex_index].co.xy
        return floor

    def add_walls(self, collection: Collection, is_cut_away: Callable[[Wall], bool] = lambda wall: False) -> None:
        masonry = _Solid()
        for n, wall in enumerate(self.walls):
            openings = [(o, span) for o in self.room.openings if (span := wall.span_of(o, self.origin))]
            cut = is_cut_away(wall)
            # Where thin walls overlap, tops at exactly one height would render black.
            _build_wall(masonry, wall, openings, (CUT_HEIGHT if cut else self.room.ceiling_height) - n % 5 * 2e-4)
            for m, (opening, span) in enumerate(() if cut else openings):
                self._add(collection, opening.kind.title(), _joinery(wall, opening, span, proud=0.008 + m % 3 * 0.001))
        self._add(collection, "Walls", masonry)

    def _add(self, collection: Collection, name: str, solid: _Solid) -> Object:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(solid.vertices, [], solid.faces)
        slots = list(dict.fromkeys(solid.finishes))
        for finish in slots:
            if finish not in self._materials:
                self._materials[finish] = new_material(finish, FINISHES[finish])
            mesh.materials.append(self._materials[finish])
        mesh.polygons.foreach_set("material_index", [slots.index(finish) for finish in solid.finishes])
        obj = bpy.data.objects.new(name, mesh)
        obj.matrix_world = self.matrix
        collection.objects.link(obj)
        return obj


def _walls(ring: list[Point]) -> Iterator[Wall]:
    corners = [Vector(point) for point in ring]
    inward = [(Vector(b) - Vector(a)).normalized().orthogonal() for a, b in edges(ring)]
    outer = [
        corner - (inward[n - 1] + inward[n]) * THICKNESS / max(0.3, 1 + inward[n - 1].dot(inward[n]))
        for n, corner in enumerate(corners)
    ]
    for n in range(len(ring)):
        yield Wall(corners[n - 1], corners[n], (outer[n - 1], outer[n]))


def _build_wall(solid: _Solid, wall: Wall, openings: list[tuple[Opening, Span]], height: float) -> None:
    for left, right in pairwise(sorted({0.0, wall.length, *(edge for _, span in openings for edge in span)})):
        gaps = sorted((o.bottom, o.top) for o, span in openings if span[0] <= left and right <= span[1])
        corners = [wall.outer(left), wall.outer(right), wall.at(right), wall.at(left)]
        bottom = -CUT_HEIGHT
        for gap_bottom, gap_top in [*gaps, (height, height)]:
            if bottom < min(gap_bottom, height):
                solid.prism("Wall", corners, (bottom, min(gap_bottom, height)))
            bottom = max(bottom, gap_top)
        if height > CUT_HEIGHT and all(gap_bottom > 0.1 for gap_bottom, _ in gaps):
            solid.board("Trim", wall, (left, right), (-0.001, 0.008), (0, 0.08))


def _joinery(wall: Wall, opening: Opening, span: Span, proud: float) -> _Solid:
    solid = _Solid()
    (left, right), bottom, top = span, opening.bottom, opening.top
    depth, between = (-THICKNESS - proud, proud), (left + FRAME, right - FRAME)
    solid.board("Trim", wall, (left, left + FRAME), depth, (bottom, top))
    solid.board("Trim", wall, (right - FRAME, right), depth, (bottom, top))
    solid.board("Trim", wall, between, depth, (top - FRAME, top))
    if opening.kind == "door":
        solid.board("Trim", wall, between, (-0.055, -0.02), (bottom, top - FRAME))
        solid.board("Floor", wall, (right - 0.24, right - 0.11), (-0.02, proud), (1.0, 1.03))
        return solid
    glass = (bottom + FRAME, top - FRAME)
    solid.board("Trim", wall, between, depth, (bottom, glass[0]))
    solid.board("Daylight", wall, between, (-0.07, -0.06), glass)
    panes = max(1, round((right - left) / 0.7))
    for n in range(1, panes):
        mullion = left + (right - left) * n / panes
        solid.board("Trim", wall, (mullion - 0.02, mullion + 0.02), (-0.059, -0.025), glass)
    return solid
