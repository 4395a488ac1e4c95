"""Placed pieces as Blender objects: making, measuring and removing them."""

from collections.abc import Iterable

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ..errors import ClipLayoutError
from ..library.asset import Asset
from ..library.credits import Credit, credit
from ..library.starter import DESIGNS
from ..scene.kinds import spoken
from ..scene.room import Piece, Room
from .meshes import transformed, vertices
from .properties import (
    ASSET,
    AUTHOR,
    BULB,
    FLOOR,
    FORMAT_VERSION,
    KIND,
    LICENCE,
    OUTLINE,
    PART,
    REPLACED,
    ROOM_TYPE,
    TITLE,
    VERSION,
)  # fmt: skip
from .stock import Stock, parts_of

WATTS = {"ceiling_lamp": 10.0, "floor_lamp": 6.0, "table_lamp": 2.0}
# A share of the height, for lamps whose build we do not know.
BULB_AT = {"ceiling_lamp": -0.06, "floor_lamp": 0.88, "table_lamp": 0.75}
CUT_TO_FIT = {"curtain", "ceiling_lamp"}


def to_world(room: Room) -> Matrix:
    return Matrix(room.to_world) if room.to_world else Matrix()


def piece_root(obj: Object | None) -> Object | None:
    """The piece that an object is, or is a part or the light of."""
    while obj is not None and (BULB in obj or PART in obj):
        obj = obj.parent
    return obj if obj is not None and KIND in obj else None


def is_replaced(obj: Object) -> bool:
    """An original that is kept. Once the user shows it again, it counts again."""
    return REPLACED in obj and obj.hide_viewport


def title(kind: str) -> str:
    return spoken(kind).title().replace("Tv", "TV")


def name_for(kind: str, asset: str | None) -> str:
    """An ornament is called what it is, such as Books."""
    return title(design.shape if kind == "decor" and (design := DESIGNS.get(asset or "")) else kind)


def objects_of(root: Object) -> list[Object]:
    """The piece without what the user has parented to it."""
    return [root, *parts_of(root), *(child for child in root.children if BULB in child)]


def _standing_matrix(piece: Piece, room: Room) -> Matrix:
    return to_world(room) @ Matrix.Translation((*piece.center[:2], piece.bottom)) @ Matrix.Rotation(piece.yaw, 4, "Z")


def place(piece: Piece, room: Room, floor: Object | None, collections: Iterable[Collection], stock: Stock) -> Object:
    """A piece whose asset is not at hand stands in as a plain box."""
    name = name_for(piece.kind, piece.asset)
    if asset := stock.assets.get(piece.asset or ""):
        objects, built_size = stock.objects(asset, name), asset.size
        _label(objects[0], asset)
        unlit = piece.kind in BULB_AT and all(obj.type != "LIGHT" for obj in objects)
        bulb_at = BULB_AT[piece.kind] * built_size[2] if unlit else None
    elif design := DESIGNS.get(piece.asset or ""):
        built_size = piece.size if design.asset.kind in CUT_TO_FIT and min(piece.size) > 0.03 else design.asset.size
        built = stock.workshop.build(design, built_size)
        objects, bulb_at = [bpy.data.objects.new(name, built.mesh)], built.bulb if piece.kind in WATTS else None
        _keep_outline(objects[0], design.asset)
    else:
        objects, built_size, bulb_at = [bpy.data.objects.new(name, stock.workshop.unit_box())], (1, 1, 1), None
    root, pivot = objects[0], objects[0].location.copy()
    stretch = Matrix.Diagonal([size / built for size, built in zip(piece.size, built_size, strict=True)]).to_4x4()
    stretch[0][0] *= -1 if piece.mirrored else 1
    root.matrix_world = _standing_matrix(piece, room) @ stretch @ Matrix.Translation(pivot)
    root[KIND], root[ASSET], root[VERSION] = piece.kind, piece.asset or "", FORMAT_VERSION
    root[FLOOR], root[ROOM_TYPE] = floor, room.room_type or ""
    if bulb_at is not None:
        bulb = bpy.data.objects.new(f"{name} Light", bpy.data.lights.new(name, "POINT"))
        bulb.data.energy = WATTS[piece.kind] * to_world(room).median_scale ** 2
        bulb.data.color, bulb.data.shadow_soft_size = (1.0, 0.87, 0.72), 0.05
        bulb.parent, bulb.location, bulb[BULB] = root, Vector((0, 0, bulb_at)) - pivot, True
        objects.append(bulb)
    for material in _materials(objects):
        material[VERSION] = FORMAT_VERSION  # so that it may go with its last user
    for collection in collections:
        for obj in objects:
            collection.objects.link(obj)
    return root


def _label(root: Object, asset: Asset) -> None:
    root[TITLE], root[AUTHOR], root[LICENCE] = asset.name, asset.author, asset.licence
    _keep_outline(root, asset)


def _keep_outline(root: Object, asset: Asset) -> None:
    if asset.outline:
        root[OUTLINE] = (np.array(asset.outline) - root.location[:2]).ravel().tolist()


def credits_of(objects: Iterable[Object]) -> list[Credit]:
    roots = {obj[ASSET]: obj for obj in objects if obj.get(ASSET)}
    return [credit(name, *(roots[name].get(key, "") for key in (TITLE, AUTHOR, LICENCE))) for name in sorted(roots)]


def measure(root: Object, room: Room) -> Piece:
    """The piece as it stands now, wherever the user has moved it. Its id is the object's name."""
    if root.get(VERSION, FORMAT_VERSION) > FORMAT_VERSION:
        raise ClipLayoutError(f"{root.name} was placed by a newer release of CLIP-Layout. Update the add-on")
    matrix, to_root = to_world(room).inverted() @ root.matrix_world, root.matrix_world.inverted_safe()
    meshes = (part for part in parts_of(root) if part.type == "MESH")
    points = np.concatenate(
        [root.bound_box, *(transformed(vertices(p.data), to_root @ p.matrix_world) for p in meshes)]
    )
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    x, y, z = matrix @ ((low + high) / 2)
    width, depth, height = ((matrix.col[axis].xyz * (high - low)[axis]).length for axis in range(3))
    yaw = Vector((0, 1)).angle_signed(matrix.col[1].xy, 0) * -1
    outline = [(matrix @ Vector((*corner, low.z)))[:2] for corner in np.reshape(root.get(OUTLINE, []), (-1, 2))]
    asset = root.get(ASSET) or None
    box = (x, y, z), (width, depth, height), yaw
    return Piece(root[KIND], *box, root.name, asset, outline or None, mirrored=matrix.is_negative or None)


def succeed(old: Object, new: Object) -> None:
    """Hand the old piece's parent and the user's children to the new one, without moving any of them."""
    _reparent(new, old.parent)
    release_children(old, new)


def release_children(root: Object, to: Object | None = None) -> None:
    """Take what the user has parented to a piece off it, leaving it where it is."""
    own = objects_of(root)
    for child in [child for obj in own for child in obj.children if child not in own]:
        _reparent(child, to)


def _reparent(child: Object, parent: Object | None) -> None:
    world = child.matrix_world.copy()
    child.parent = parent
    child.matrix_parent_inverse = parent.matrix_world.inverted_safe() if parent else Matrix()
    child.matrix_world = world


def move(root: Object, was: Piece, now: Piece, room: Room) -> None:
    root.matrix_world = _standing_matrix(now, room) @ _standing_matrix(was, room).inverted() @ root.matrix_world


def _materials(objects: list[Object]) -> set[bpy.types.Material]:
    return {slot.material for obj in objects for slot in obj.material_slots if slot.material}


def remove(roots: Iterable[Object]) -> None:
    """With the meshes, lights, materials and images that came with them and that nothing else uses."""
    objects = [obj for root in roots for obj in objects_of(root)]
    materials = {material for material in _materials(objects) if VERSION in material}
    nodes = [node for material in materials if material.node_tree for node in material.node_tree.nodes]
    images = {node.image for node in nodes if node.type == "TEX_IMAGE" and node.image and not node.image.is_dirty}
    data = {obj.data for obj in objects if obj.data}
    bpy.data.batch_remove(objects)
    for blocks in (data, materials, images):
        bpy.data.batch_remove([block for block in blocks if block.users == 0])
