"""Placed pieces as Blender objects: making, measuring and removing them."""

from collections.abc import Iterable, Iterator
from string import capwords

import bpy
import numpy as np
from bpy.types import ID, Collection, Object
from mathutils import Color, Matrix, Vector

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.kinds import LAMPS, OTHER, kind_of, kinds_with, spoken
from ...domain.room import Piece, Room
from ...library.credits import Credit, credit
from ...library.models.living import SHAPES
from ...library.starter import DESIGNS, Design, label_of
from ..keep.hierarchy import Children, objects_of, shift, world_matrix
from ..keep.landmarks import baked_matrix, note_landmarks
from ..meshes import transformed, vertices
from ..properties import (
    ASSET,
    AUTHOR,
    BULB,
    FINISHES,
    FLOOR,
    FORMAT_VERSION,
    KIND,
    LABEL,
    LICENCE,
    OUTLINE,
    RECORD,
    REPLACED,
    ROOM_TYPE,
    TITLE,
    VERSION,
)
from ..stored import finishes_on, store
from .stock import Stock

LONGEST_LABEL = 200
DATA_KINDS = ("meshes", "curves", "lights", "materials", "node_groups", "images", "textures")


def to_world(room: Room) -> Matrix:
    return Matrix(room.to_world) if room.to_world else Matrix()


def is_replaced(obj: Object) -> bool:
    """An original that is kept. Once the user shows it again, it counts again."""
    return REPLACED in obj and obj.hide_viewport and obj.hide_render


def title(kind: str) -> str:
    return " ".join("TV" if word == "Tv" else word for word in capwords(spoken(kind)).split())


def name_for(root: Object) -> str:
    return _name(root[KIND], root.get(ASSET), root.get(LABEL))


def _name(kind: str, asset: str | None, label: str | None) -> str:
    """Scripts find the first models by name: that of their kind, or an ornament's shape, such as Books."""
    design = DESIGNS.get(asset or "")
    if design and design.shape in SHAPES.get(kind, ()) and label in (None, label_of(asset)):
        return title(design.shape if kind != OTHER and kind in kinds_with("catch_all") else kind)
    return title(label or kind)


def label_for(piece: Piece) -> str:
    """In a room file it may be any value."""
    label = piece.extra.get("label")
    said = "".join(filter(str.isprintable, label[:LONGEST_LABEL])).strip() if isinstance(label, str) else ""
    return said or label_of(piece.asset) or ""


def _size_to_build(design: Design, piece: Piece) -> tuple[float, float, float]:
    """What is cut to fit is built at its size, unless that leaves no room for its boards."""
    usual = design.asset.size
    cut_to_fit = design.asset.kind in kinds_with("cut_to_fit", OTHER)  # a splashback is of no kind
    buildable = all(side > min(0.03, 0.1 * length) for side, length in zip(piece.size, usual, strict=True))
    return piece.size if cut_to_fit and buildable else usual


def _standing_matrix(piece: Piece, room: Room) -> Matrix:
    return to_world(room) @ Matrix.Translation((*piece.center[:2], piece.bottom)) @ Matrix.Rotation(piece.yaw, 4, "Z")


def prepare(piece: Piece, stock: Stock) -> Iterator[None]:
    """Takes the slowest work off `make`, in short steps, and records the materials that it has made."""
    if piece.asset not in stock.assets and (design := DESIGNS.get(piece.asset or "")):
        materials = stock.workshop.materials(design, _size_to_build(design, piece), piece.finishes)
        yield
        for material in materials:
            if RECORD not in material:
                stock.record(material)
                yield


def place(piece: Piece, room: Room, floor: Object | None, collections: Iterable[Collection], stock: Stock) -> Object:
    link(objects := make(piece, room, floor, stock), collections)
    return objects[0]


def link(objects: list[Object], collections: Iterable[Collection]) -> None:
    for collection in collections:
        for obj in objects:
            collection.objects.link(obj)


def make(piece: Piece, room: Room, floor: Object | None, stock: Stock) -> list[Object]:
    """In no collection, the root first. A piece whose asset is not at hand stands in as a plain box."""
    label = label_for(piece)
    name = _name(piece.kind, piece.asset, label)
    if asset := stock.assets.get(piece.asset or ""):
        objects, built_size = stock.objects(asset, name), asset.size
        _credit(objects[0], asset)
        unlit = piece.kind in LAMPS and all(obj.type != "LIGHT" for obj in objects)
        bulb_at = kind_of(piece.kind).bulb_at * built_size[2] if unlit else None
    elif design := DESIGNS.get(piece.asset or ""):
        built_size = _size_to_build(design, piece)
        built = stock.workshop.build(design, built_size, piece.finishes)
        objects, bulb_at = [bpy.data.objects.new(name, built.mesh)], built.bulb if piece.kind in LAMPS else None
        if design.thing and piece.kind in LAMPS:
            bulb_at = kind_of(piece.kind).bulb_at * built_size[2]
        _keep_outline(objects[0], design.asset)
    else:
        objects, built_size, bulb_at = [bpy.data.objects.new(name, stock.workshop.unit_box())], (1, 1, 1), None
    root, pivot = objects[0], objects[0].location.copy()
    stretch = Matrix.Diagonal([size / built for size, built in zip(piece.size, built_size, strict=True)]).to_4x4()
    stretch[0][0] *= -1 if piece.mirrored else 1
    root.matrix_world = _standing_matrix(piece, room) @ stretch @ Matrix.Translation(pivot)
    root[KIND], root[ASSET], root[VERSION] = piece.kind, piece.asset or "", FORMAT_VERSION
    root[FLOOR], root[ROOM_TYPE] = floor, room.room_type or ""
    if label:
        root[LABEL] = label
    store(root, FINISHES, piece.finishes)
    note_landmarks(root)
    if bulb_at is not None:
        bulb = bpy.data.objects.new(f"{name} Light", bpy.data.lights.new(name, "POINT"))
        bulb.data.energy = kind_of(piece.kind).watts * to_world(room).median_scale ** 2
        bulb.data.color = Color((1.0, 0.87, 0.72)).from_rec709_linear_to_scene_linear()
        bulb.data.shadow_soft_size = 0.05
        bulb.parent, bulb.location, bulb[BULB] = root, Vector((0, 0, bulb_at)) - pivot, True
        objects.append(bulb)
    return objects


def _credit(root: Object, asset: Asset) -> None:
    root[TITLE], root[AUTHOR], root[LICENCE] = asset.name, asset.author, asset.licence
    _keep_outline(root, asset)


def _keep_outline(root: Object, asset: Asset) -> None:
    if asset.outline:
        root[OUTLINE] = (np.array(asset.outline) - root.location[:2]).ravel().tolist()


def credits_of(objects: Iterable[Object]) -> list[Credit]:
    roots = {obj[ASSET]: obj for obj in objects if obj.get(ASSET)}
    return [credit(name, *(roots[name].get(key, "") for key in (TITLE, AUTHOR, LICENCE))) for name in sorted(roots)]


def measure(root: Object, room: Room, children: Children | None = None) -> Piece:
    """The piece as it stands now, wherever the user has moved it. Its id is the object's name."""
    if root.get(VERSION, FORMAT_VERSION) > FORMAT_VERSION:
        raise ClipLayoutError(f"{root.name} was placed by a newer release of CLIP-Layout. Update the add-on")
    baked = baked_matrix(root)
    frame = world_matrix(root) @ (baked or Matrix())
    matrix, to_piece = to_world(room).inverted() @ frame, frame.inverted_safe()
    meshes = [obj for obj in objects_of(root, children) if obj.type == "MESH" and (baked or obj is not root)]
    clouds = [transformed(vertices(obj.data), to_piece @ world_matrix(obj)) for obj in meshes]
    points = np.concatenate(clouds if baked else [root.bound_box, *clouds])
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    x, y, z = matrix @ ((low + high) / 2)
    width, depth, height = ((matrix.col[axis].xyz * (high - low)[axis]).length for axis in range(3))
    yaw = Vector((0, 1)).angle_signed(matrix.col[1].xy, 0) * -1
    outline = [(matrix @ Vector((*corner, low.z)))[:2] for corner in np.reshape(root.get(OUTLINE, []), (-1, 2))]
    asset = root.get(ASSET) or None
    box = (x, y, z), (width, depth, height), yaw
    mirrored, finishes = matrix.is_negative or None, finishes_on(root) or None
    extra = {"label": str(root[LABEL])} if LABEL in root else {}
    return Piece(root[KIND], *box, root.name, asset, outline or None, mirrored=mirrored, finishes=finishes, extra=extra)


def move(obj: Object, was: Piece, now: Piece, room: Room) -> None:
    shift(obj, _standing_matrix(now, room) @ _standing_matrix(was, room).inverted())


def remove(objects: Iterable[Object]) -> list[ID]:
    """Returns the data of ours that was in use until now, for `discard`."""
    data = [block for kind in DATA_KINDS for block in getattr(bpy.data, kind) if block.users and RECORD in block]
    bpy.data.batch_remove(list(objects))
    return data
