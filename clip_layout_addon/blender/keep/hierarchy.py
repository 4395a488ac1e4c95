"""The objects of a piece, what rides on it, and parenting that moves nothing in any frame."""

from collections.abc import Mapping

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ..meshes import as_array, transformed
from ..properties import BULB, IDENTITY, KIND, PARENT, PART

Children = Mapping[Object, list[Object]]


def is_part(obj: Object) -> bool:
    """A child that came with the asset, or a lamp's light."""
    return PART in obj or BULB in obj


def piece_root(obj: Object | None) -> Object | None:
    """The piece that an object is, or is a part of."""
    while obj is not None and is_part(obj):
        obj = obj.parent
    return obj if obj is not None and KIND in obj else None


def all_children() -> Children:
    """By parent. For work on many pieces, since `Object.children` searches the whole file each time."""
    children: dict[Object, list[Object]] = {}
    for obj in bpy.data.objects:
        if parent := obj.parent:
            children.setdefault(parent, []).append(obj)
    return children


def objects_of(root: Object, children: Children | None = None) -> list[Object]:
    """The piece alone, each part after its parent: not what rides on it, nor what the user has parented to it."""
    own = root.children if children is None else children.get(root, ())
    return [root, *(obj for child in own if is_part(child) for obj in objects_of(child, children))]


def seen_from(frame: Object, matrix: np.ndarray) -> np.ndarray:
    """A matrix of the world in an object's space, in double precision."""
    to_world = as_array(world_matrix(frame))
    try:
        return np.linalg.solve(to_world, matrix)
    except np.linalg.LinAlgError:  # it is scaled flat, as a floor may be
        return np.linalg.pinv(to_world) @ matrix


def is_rider(obj: Object) -> bool:
    """A piece that we have parented to the piece that it stands on."""
    parent = obj.parent
    return parent is not None and KIND in parent and parent.get(IDENTITY, parent.name) == obj.get(PARENT)


def world_matrix(obj: Object) -> Matrix:
    """Blender's own lags behind a change, and is never worked out for an object that is disabled in viewports."""
    is_driven = obj.constraints or obj.rigid_body or obj.parent_type != "OBJECT"
    if is_driven or (obj.parent and obj.parent.type == "CURVE"):
        return obj.matrix_world.copy()
    return _offset(obj) @ obj.matrix_basis


def stands_on(obj: Object, host: Object, host_at: Matrix | None = None) -> bool:
    """On its top or one of its shelves, going by their boxes."""
    corners = transformed(np.array(obj.bound_box), world_matrix(obj))
    foot = Vector((*corners.mean(axis=0)[:2], corners[:, 2].min()))
    to_host = world_matrix(host).inverted_safe()
    boxes = (transformed(np.array(part.bound_box), to_host @ world_matrix(part)) for part in objects_of(host))
    box = np.concatenate(list(boxes))
    place = host_at.inverted_safe() @ foot if host_at else to_host @ foot
    x, y, z = (np.array(place) - box.min(axis=0)) / np.ptp(box, axis=0).clip(1e-6)
    return bool(0 < x < 1 and 0 < y < 1 and 0.03 < z < 1.15)


def middle_of(objects: list[Object]) -> list[float]:
    middles = [world_matrix(obj) @ ((Vector(obj.bound_box[0]) + Vector(obj.bound_box[6])) / 2) for obj in objects]
    return np.mean(middles, axis=0).tolist()


def _offset(obj: Object) -> Matrix:
    """What its parent adds to an object's own location, rotation and scale."""
    if obj.parent is None:
        return Matrix()
    if obj.parent_type != "OBJECT":
        return obj.matrix_world @ obj.matrix_basis.inverted_safe()
    return world_matrix(obj.parent) @ obj.matrix_parent_inverse


def reparent(child: Object, parent: Object | None) -> None:
    """By the parent's inverse. A change of the child's own location would last only until its next keyframe."""
    offset = _offset(child)
    child.parent_type, child.parent = "OBJECT", parent
    child.matrix_parent_inverse = world_matrix(parent).inverted_safe() @ offset if parent else Matrix()
    if parent is None and not np.allclose(offset, Matrix(), atol=1e-5):
        shift_basis(child, offset)


def shift(obj: Object, motion: Matrix) -> None:
    """Move an object, and its keyframes with it. `motion` is in the world."""
    world = motion @ world_matrix(obj)
    if obj.parent and obj.animation_data:
        parent = _offset(obj) @ obj.matrix_parent_inverse.inverted_safe()
        obj.matrix_parent_inverse = parent.inverted_safe() @ motion @ _offset(obj)
    elif obj.animation_data:
        shift_basis(obj, motion)
    else:
        obj.matrix_world = world


def shift_basis(obj: Object, motion: Matrix) -> None:
    basis = motion @ obj.matrix_basis
    if not obj.animation_data:
        obj.matrix_world = basis
        return
    obj.delta_location += basis.translation - obj.matrix_basis.translation
    turn = motion.to_quaternion()
    if obj.rotation_mode == "QUATERNION":
        obj.delta_rotation_quaternion = turn @ obj.delta_rotation_quaternion
    elif obj.rotation_mode != "AXIS_ANGLE":  # which has no delta
        obj.delta_rotation_euler.rotate(turn)
