"""A floor, walls, a ceiling, doors and windows for a room that has only an outline."""

import math
from collections.abc import Collection as Several
from itertools import pairwise

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector
from mathutils.geometry import tessellate_polygon

from ....domain.kinds import kinds_with
from ....domain.room import Opening, Piece, Point, Room, edges, signed_area
from ..materials import new_material
from ..pieces import to_world
from .decoration import decoration
from .joinery import joinery
from .walls import Solid, Span, Wall, walls_of

SLAB = 0.1  # how far the walls reach below the floor
SKIRTING, DADO = 0.09, 0.88
FLOOR_TILE = 2.3  # metres that one repeat of the floor's texture covers


class Shell:
    """Works around the room's first corner, where single precision is enough however far away the room is."""

    def __init__(self, room: Room, seed: int = 0) -> None:
        self.room, self.decoration = room, decoration(room, seed)
        self.origin = Vector((*room.floor[0], 0))
        self.matrix = to_world(room) @ Matrix.Translation(self.origin)
        self.rings = [self._ring(room.floor, anticlockwise=True), *(self._ring(hole, False) for hole in room.holes)]
        self.walls = [wall for ring in self.rings for wall in walls_of(ring)]
        self.materials: dict[str, bpy.types.Material] = {}
        self.built: list[tuple[Object, str | Opening]] = []  # each with what it is: floor, ceiling, wall or an opening
        main = next((piece for piece in room.objects if piece.kind in kinds_with("focal")), None)
        self._feature = self.wall_behind(main) if main and self.decoration.treatment == "feature wall" else None

    def _ring(self, points: list[Point], anticlockwise: bool) -> list[Point]:
        ring = [(a[0] - self.origin.x, a[1] - self.origin.y) for a, b in edges(points) if math.dist(a, b) > 1e-4]
        return ring if (signed_area(ring) > 0) == anticlockwise else ring[::-1]

    def openings_in(self, wall: Wall) -> list[tuple[Opening, Span]]:
        """A side that is open to the next room gets a plain wall, or the sky would show there."""
        closable = (opening for opening in self.room.openings if not opening.extra.get("open"))
        return [(opening, span) for opening in closable if (span := wall.span_of(opening, self.origin))]

    def wall_behind(self, piece: Piece) -> Wall | None:
        x, y = piece.point(0, piece.size[1] / 2)
        back = Vector((x - self.origin.x, y - self.origin.y))
        facing = (wall for wall in self.walls if wall.inward.dot((math.sin(piece.yaw), -math.cos(piece.yaw))) > 0.9)
        return next((wall for wall in facing if wall.distance(back) < 0.2), None)

    def add_floor(self, collection: Collection, name: str = "Floor", height: float = 0.0) -> Object:
        floor = self._add(collection, name, self._level("Floor", height, upward=True), "floor")
        longest = max(self.walls, key=lambda wall: wall.length)
        boards = Matrix([(longest.end - longest.start).normalized(), longest.inward]) * (1 / FLOOR_TILE)
        if self.decoration.finishes["Floor"].material == "parquet":
            boards = Matrix.Rotation(math.pi / 4, 2) @ boards
        uvs = floor.data.uv_layers.new(name="UVMap").data
        for loop in floor.data.loops:
            uvs[loop.index].uv = boards @ floor.data.vertices[loop.vertex_index].co.xy
        return floor

    def add_ceiling(self, collection: Collection) -> Object:
        """Drawn as a wire and not selectable, so that the room can still be worked on from above."""
        level = self._level("Ceiling", self.room.ceiling_height, upward=False)
        ceiling = self._add(collection, "Ceiling", level, "ceiling")
        ceiling.display_type, ceiling.hide_select = "WIRE", True
        return ceiling

    def add_walls(
        self,
        collection: Collection,
        only: Several[Wall] | None = None,
        z: Span = (-SLAB, math.inf),
        framed: bool = True,
    ) -> list[Object]:
        """All walls or a slice of some. Without `framed`, doors and windows are bare holes."""
        masonry, objects = Solid(), []
        for n, wall in enumerate(self.walls):
            if only is None or wall in only:
                # Where thin walls overlap, tops at exactly one height would render black.
                top = min(z[1], self.room.ceiling_height) + n % 5 * 2e-4
                self._build_wall(masonry, wall, (z[0], top))
                for m, (opening, span) in enumerate(self.openings_in(wall) if framed else ()):
                    frame = joinery(wall, opening, span, proud=0.012 + m % 3 * 0.001)
                    objects.append(self._add(collection, opening.kind.title(), frame, opening))
        return [*objects, self._add(collection, "Walls", masonry, "wall")]

    def _build_wall(self, solid: Solid, wall: Wall, z: Span) -> None:
        openings, finish = self.openings_in(wall), "Tint" if wall is self._feature else "Wall"
        linings = [("Trim", 0.011, (0.0, SKIRTING))]
        if self.decoration.treatment == "wainscot":
            linings += [("Tint", 0.002, (SKIRTING, DADO - 0.03)), ("Trim", 0.005, (DADO - 0.03, DADO))]
        for left, right in pairwise(sorted({0.0, wall.length, *(edge for _, span in openings for edge in span)})):
            gaps = sorted((o.bottom, o.top) for o, span in openings if span[0] <= left and right <= span[1])
            corners = [wall.outer(left), wall.outer(right), wall.at(right), wall.at(left)]
            bottom = z[0]
            for gap_bottom, gap_top in [*gaps, (z[1], z[1])]:
                if bottom < (top := min(gap_bottom, z[1])):
                    solid.prism(finish, corners, (bottom, top), top="Section")
                    for lining, proud, (low, high) in linings:
                        if max(low, bottom) < min(high, top):
                            solid.board(
                                lining, wall, (left, right), (-0.001, proud), (max(low, bottom), min(high, top))
                            )
                bottom = max(bottom, gap_top)

    def _level(self, finish: str, height: float, upward: bool) -> Solid:
        solid = Solid()
        solid.vertices = [(x, y, height) for ring in self.rings for x, y in ring]
        for face in tessellate_polygon([[(x, y, 0.0) for x, y in ring] for ring in self.rings]):
            anticlockwise = signed_area([(solid.vertices[n][0], solid.vertices[n][1]) for n in face]) > 0
            solid.faces.append(list(face if anticlockwise == upward else face[::-1]))
            solid.finishes.append(finish)
        return solid

    def _add(self, collection: Collection, name: str, solid: Solid, what: str | Opening) -> Object:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(solid.vertices, [], solid.faces)
        slots = list(dict.fromkeys(solid.finishes))
        for finish in slots:
            if finish not in self.materials:
                self.materials[finish] = new_material(finish, self.decoration.finishes[finish])
            mesh.materials.append(self.materials[finish])
        mesh.polygons.foreach_set("material_index", [slots.index(finish) for finish in solid.finishes])
        obj = bpy.data.objects.new(name, mesh)
        obj.matrix_world = self.matrix
        collection.objects.link(obj)
        self.built.append((obj, what))
        return obj
