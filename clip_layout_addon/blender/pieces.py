"""Placed pieces as Blender objects: making, measuring and removing them."""

from collections.abc import Iterable

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ..errors import ClipLayoutError
from ..library.starter import DESIGNS
from ..scene.kinds import spoken
from ..scene.room import Piece, Room
from .starter import Workshop, bulb_height

# Custom properties. They are saved in users' files, so a change needs a new FORMAT_VERSION and a migration.
KIND, ASSET, FLOOR, ROOM_TYPE = (f"clip_layout_{name}" for name in ("kind", "asset", "floor", "room_type"))
BULB, VERSION = "clip_layout_bulb", "clip_layout_version"
FORMAT_VERSION = 1

WATTS = {"ceiling_lamp": 14.0, "floor_lamp": 6.0}


def to_world(room: Room) -> Matrix:
    return Matrix(room.to_world) if room.to_world else Matrix()


def piece_root(obj: Object | None) -> Object | None:
    """The piece that an object is, or is the light of."""
    if obj is not None and BULB in obj:
        obj = obj.parent
    return obj if obj is not None and KIND in obj else None


def _standing_matrix(piece: Piece, room: Room) -> Matrix:
    return to_world(room) @ Matrix.Translation((*piece.center[:2], piece.bottom)) @ Matrix.Rotation(piece.yaw, 4, "Z")


def place(piece: Piece, room: Room, floor: Object, collections: Iterable[Collection], workshop: Workshop) -> Object:
    """A piece whose asset is not at hand stands in as a plain box."""
    design = DESIGNS.get(piece.asset or "")
    name = spoken(piece.kind).title().replace("Tv", "TV")
    root = bpy.data.objects.new(name, workshop.mesh(design) if design else workshop.unit_box())
    built_size = design.asset.size if design else (1, 1, 1)
    stretch = Matrix.Diagonal([size / built for size, built in zip(piece.size, built_size, strict=True)]).to_4x4()
    root.matrix_world = _standing_matrix(piece, room) @ stretch
    root[KIND], root[ASSET], root[VERSION] = piece.kind, piece.asset or "", FORMAT_VERSION
    root[FLOOR], root[ROOM_TYPE] = floor, room.room_type or ""
    objects = [root]
    if design and (height := bulb_height(design)) is not None:
        bulb = bpy.data.objects.new(f"{name} Light", bpy.data.lights.new(name, "POINT"))
        bulb.data.energy = WATTS[design.asset.kind] * to_world(room).median_scale ** 2
        bulb.data.color, bulb.data.shadow_soft_size = (1.0, 0.85, 0.68), 0.04
        bulb.parent, bulb.location.z, bulb[BULB] = root, height, True
        objects.append(bulb)
    for collection in collections:
        for obj in objects:
            collection.objects.link(obj)
    return root


def measure(root: Object, room: Room) -> Piece:
    """The piece as it stands now, wherever the user has moved it. Its id is the object's name."""
    if root.get(VERSION, FORMAT_VERSION) > FORMAT_VERSION:
        raise ClipLayoutError(f"{root.name} was placed by a newer release of CLIP-Layout. Update the add-on")
    matrix = to_world(room).inverted() @ root.matrix_world
    low, high = Vector(root.bound_box[0]), Vector(root.bound_box[6])
    x, y, z = matrix @ ((low + high) / 2)
    width, depth, height = ((matrix.col[axis].xyz * (high - low)[axis]).length for axis in range(3))
    yaw = Vector((0, 1)).angle_signed(matrix.col[1].xy, 0) * -1
    return Piece(root[KIND], (x, y, z), (width, depth, height), yaw, id=root.name, asset=root.get(ASSET) or None)


def succeed(old: Object, new: Object) -> None:
    """Hand the old piece's parent and the user's children to the new one, without moving any of them."""
    for child, parent in [(new, old.parent), *((child, new) for child in old.children if BULB not in child)]:
        world = child.matrix_world.copy()
        child.parent = parent
        child.matrix_parent_inverse = parent.matrix_world.inverted_safe() if parent else Matrix()
        child.matrix_world = world


def remove(roots: Iterable[Object]) -> None:
    objects = [obj for root in roots for obj in (root, *(child for child in root.children if BULB in child))]
    data = {obj.data for obj in objects if obj.data}
    bpy.data.batch_remove(objects)
    bpy.data.batch_remove([block for block in data if block.users == 0])
