"""A floor, walls, a ceiling, doors and windows for a room that has only an outline."""

import math
from collections.abc import Collection as Several
from functools import cached_property

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ....domain.kinds import mounted
from ....domain.room import Opening, Piece, Point, Room, edges, signed_area
from ...meshes import join_flat_faces
from ...properties import SLOT
from ..materials import new_material
from ..pieces import to_world
from ..starter.shapes import inset
from .beams import add_beams
from .decoration import decoration
from .joinery import ARCHITRAVE, FLUSH, NOSE, SILL_BOARD, door, window
from .masonry import WallBuilder
from .solids import Solid
from .surroundings import Surroundings
from .walls import Span, Wall, walls_of

SLAB = 0.1  # how far the walls reach below the floor
PERIOD = {"mouldings", "wainscot", "beams", "shiplap"}  # details that go with glazing bars and raised panels


class Shell:
    """Works around the room's first corner, where single precision is enough however far away the room is."""

    def __init__(self, room: Room, seed: int = 0, lining: bool = False) -> None:
        """A `lining` is only the face of walls that stand there already."""
        self.room, self.decoration, self._lining = room, decoration(room, seed), lining
        self.origin = Vector((*room.floor[0], 0))
        self.matrix = to_world(room) @ Matrix.Translation(self.origin)
        self.rings = [self._ring(room.floor, anticlockwise=True), *(self._ring(hole, False) for hole in room.holes)]
        self._around = around = Surroundings(room, self.origin, [list(walls_of(ring)) for ring in self.rings], lining)
        self.walls, self.openings_in, self.wall_behind = around.walls, around.openings_in, around.wall_behind
        self.materials: dict[str, bpy.types.Material] = {}
        self.built: list[tuple[Object, str | Opening]] = []  # each with what it is: floor, ceiling, wall or an opening

    def _ring(self, points: list[Point], anticlockwise: bool) -> list[Point]:
        ring = [(a[0] - self.origin.x, a[1] - self.origin.y) for a, b in edges(points) if math.dist(a, b) > 1e-4]
        return ring if (signed_area(ring) > 0) == anticlockwise else ring[::-1]

    @cached_property
    def _wall_builder(self) -> WallBuilder:
        return WallBuilder(self._around, self.decoration, self._lining)

    @cached_property
    def _axes(self) -> Matrix:
        """Along the longest wall, and across it."""
        longest = max(self.walls, key=lambda wall: wall.length)
        return Matrix([longest.direction, longest.inward])

    def add_floor(self, collection: Collection, name: str = "Floor", height: float = 0.0) -> Object:
        solid, turn = Solid(), math.pi / 4 if self.decoration.finishes["Floor"].material == "parquet" else 0
        solid.level("Floor", self.rings, height, upward=True, to_uv=Matrix.Rotation(turn, 2) @ self._axes)
        return self.add(collection, name, solid, "floor")

    def add_ceiling(self, collection: Collection, beams: bool = True) -> Object:
        """Drawn as a wire and not selectable, so that the room can still be worked on from above."""
        level, from_below = Solid(), Matrix.Diagonal((1, -1)) @ self._axes
        level.level("Ceiling", self.rings, self.room.ceiling_height, upward=False, to_uv=from_below)
        if beams and "beams" in self.decoration.details:
            add_beams(level, self._around, self._axes)
        ceiling = self.add(collection, "Ceiling", level, "ceiling")
        join_flat_faces(ceiling.data)  # or the wire would cross the room
        ceiling.display_type, ceiling.hide_select = "WIRE", True
        return ceiling

    def add_walls(self, collection: Collection, only: Several[Wall] | None = None, framed: bool = True) -> list[Object]:
        """Without `framed`, doors and windows are bare holes."""
        masonry, objects, wanted = Solid(), [], set(self.walls if only is None else only)
        for n, wall in enumerate(self.walls):
            if wall in wanted:
                # Where thin walls overlap, tops at exactly one height would render black.
                top = self.room.ceiling_height + n % 5 * 2e-4
                self._wall_builder.build(masonry, wall, (-SLAB, top))
                for m, (opening, span) in enumerate(self.openings_in(wall) if framed else ()):
                    frame = self._joinery(wall, opening, span, proud=0.012 + m % 3 * 0.001)
                    objects.append(self.add(collection, opening.kind.title(), frame, opening))
        return [*objects, self.add(collection, "Walls", masonry, "wall")]

    def _joinery(self, wall: Wall, opening: Opening, span: Span, proud: float) -> Solid:
        period = bool(PERIOD.intersection(self.decoration.details))
        if opening.kind == "door":
            return door(wall, opening, span, proud, period)
        left, right = inset(span, -ARCHITRAVE - 0.01)

        def is_free(pieces: list[Piece], up_to: float, reach: float) -> bool:
            level = (p for p in pieces if p.bottom < up_to and p.top > opening.bottom - SILL_BOARD)
            free = self._around.free_of(level, reach)[wall]
            return any(a <= max(left, 0.001) and min(right, wall.length - 0.001) <= b for a, b in free)

        standing = [piece for piece in self.room.objects if piece.kind not in mounted("opening")]
        proud = proud if is_free(standing, opening.top + ARCHITRAVE, proud + 0.001) else FLUSH
        nose = left >= 0 and right <= wall.length and is_free(self.room.objects, opening.bottom - 0.001, NOSE + 0.002)
        return window(wall, opening, span, proud, period, nose)

    def _material(self, name: str) -> bpy.types.Material:
        if name not in self.materials:
            self.materials[name] = new_material(name, self.decoration.finishes[name])
            if slot := self.decoration.slots.get(name):
                self.materials[name][SLOT] = slot  # by which an edit of the scheme finds it
        return self.materials[name]

    def add(self, collection: Collection, name: str, solid: Solid, what: str | Opening) -> Object:
        mesh = solid.mesh(name)
        for finish in solid.finishes:
            mesh.materials.append(self._material(finish))
        obj = bpy.data.objects.new(name, mesh)
        obj.matrix_world = self.matrix
        collection.objects.link(obj)
        self.built.append((obj, what))
        return obj
