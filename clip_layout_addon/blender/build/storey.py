"""The building of a drawing: its walls as they are drawn, and in each room a floor, a lining and a ceiling."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import bpy
from bpy.types import Collection, Material
from mathutils import Matrix, Vector

from ...domain.finish import Finish, Scheme
from ...domain.room import Opening, Room
from ...domain.room_types import TYPE_OF_ROLE
from ...domain.schema import room_from_json
from ..properties import BALCONY, ROLE
from .materials import new_material
from .repainting import sign_shell
from .shell import Shell
from .shell.joinery import door, window
from .shell.masonry import UNDER_A_SILL
from .shell.solids import Solid
from .shell.walls import Wall

SLAB, UNDER_THE_FLOORS, RAILING = 0.2, 0.002, 1.0
PLAIN = Scheme({"wall": Finish("emulsion", "#ece9e3"), "floor": Finish("floorboards", "#c2a582")}, details=())
FINISHES = {"Masonry": PLAIN.finishes["wall"], "Screed": Finish("concrete", "#b9b4aa")}
FINISHES |= {"Threshold": Finish("oak", "#b08f6d")}
PROUD = 0.012


def build_storey(storey: dict[str, Any], matrix: Matrix, collection: Collection) -> Iterator[list[float]]:
    """From `buildings.drawings.storey`. It goes room by room, and gives a point of each in the world."""
    rooms = [replace(room_from_json(room), to_world=[list(row) for row in matrix]) for room in storey["rooms"]]
    materials = {name: new_material(name, finish) for name, finish in FINISHES.items()}
    _structure(storey, max(room.ceiling_height for room in rooms), materials, matrix, collection)
    shared: dict[str, dict[str, Material]] = {}
    for n, room in enumerate(rooms):
        shell, spot = Shell(replace(room, scheme=PLAIN), lining=True), matrix @ Vector((*storey["spots"][n], 0.1))
        shell.materials = shared.setdefault(repr(shell.decoration), {})
        floor = shell.add_floor(collection, str(room.id))
        if storey["outdoors"][n]:
            floor.data.materials[0] = materials["Screed"]
            floor[BALCONY] = [value for corner in shell.rings[0] for value in corner]
        else:
            floor[ROLE] = "floor"
            shell.add_ceiling(collection).name = f"Ceiling of {room.id}"
            (lining,) = shell.add_walls(collection, framed=False)
            lining.name, lining[ROLE], lining.hide_select = f"Lining of {room.id}", "ignore", True
        for hole in (hole for hole in storey["holes"] if hole["room"] == n):
            _add_joinery(shell, room.openings[hole["opening"]], hole, rooms, storey["outdoors"], collection)
        if not storey["outdoors"][n]:
            sign_shell([obj for obj, _ in shell.built], spot)
        yield list(spot)


def _structure(
    storey: dict[str, Any], height: float, materials: dict[str, Material], matrix: Matrix, collection: Collection
) -> None:
    walls, slab, railings = Solid(), Solid(), Solid()
    for rings in storey["piers"]:
        walls.extruded("Masonry", rings, (-UNDER_THE_FLOORS, height))
    for hole in storey["holes"]:
        for rings in hole["plans"]:
            if hole["bottom"] > UNDER_A_SILL:
                walls.extruded("Masonry", rings, (-UNDER_THE_FLOORS, hole["bottom"] - UNDER_A_SILL))
            else:
                slab.level("Threshold", rings, -UNDER_THE_FLOORS / 2, upward=True, to_uv=Matrix.Identity(2))
            if hole["top"] < height:
                walls.extruded("Masonry", rings, (hole["top"], height))
    for rings in storey["footprint"]:
        slab.extruded("Screed", rings, (-SLAB, -UNDER_THE_FLOORS))
    for rings in storey["railings"]:
        railings.extruded("Masonry", rings, (-UNDER_THE_FLOORS, RAILING))
    for name, solid, role in (("Walls", walls, "wall"), ("Slab", slab, ""), ("Parapets", railings, "obstacle")):
        if solid.finishes:
            obj = bpy.data.objects.new(name, mesh := solid.mesh(name))
            for finish in solid.finishes:
                mesh.materials.append(materials[finish])
            obj.matrix_world = matrix
            if role:
                obj[ROLE] = role
            collection.objects.link(obj)


def _add_joinery(
    shell: Shell, opening: Opening, hole: dict[str, Any], rooms: list[Room], outdoors: list[bool], into: Collection
) -> None:
    """A door within a home stands open, which is how its swing is read from the scene. One to a balcony is glazed."""
    if "open" in opening.extra:
        return
    ends = [Vector(end) - shell.origin.xy for end in (opening.a, opening.b)]
    start, end = ends if (ends[1] - ends[0]).orthogonal().dot(hole["outward"]) < 0 else ends[::-1]
    wall, beyond = Wall(start, end, (start, end), 0.0), hole["beyond"]
    if opening.kind == "window" or (beyond is not None and outdoors[beyond]):
        solid = window(wall, opening, (0.0, wall.length), PROUD, period=False, nose=False)
    else:
        leads_out = beyond is None or TYPE_OF_ROLE["unusable"] in (rooms[beyond].room_type, shell.room.room_type)
        ajar = opening.extra.get("swing") == "in" and not leads_out
        solid = door(wall, opening, (0.0, wall.length), PROUD, period=False, thickness=hole["depth"], ajar=ajar)
    shell.add(into, opening.kind.title(), solid, opening)
