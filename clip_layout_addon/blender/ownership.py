"""Which placed pieces the user has made their own. No action removes or changes those."""

import hashlib
import uuid
from collections import Counter

import bpy
import numpy as np
from bpy.types import Object

from .meshes import attribute
from .pieces import objects_of
from .properties import FLOOR, IDENTITY, LOCKED, POSE, STATE
from .stock import finish_of, state_of


def sign(root: Object) -> None:
    """Note the piece as it is now, so that any later change shows."""
    root[IDENTITY], root[STATE] = uuid.uuid4().hex, _state(root)
    note_pose(root)


def note_pose(root: Object) -> None:
    root[POSE] = _poses(root).ravel().tolist()


def _poses(root: Object) -> np.ndarray:
    """In the world, and on its floor: moving a whole flat moves no piece in it."""
    floor = root.get(FLOOR) or root
    return np.array([root.matrix_world, floor.matrix_world.inverted_safe() @ root.matrix_world])


def _state(root: Object) -> str:
    facts: list[object] = [state_of(root)]
    for obj in objects_of(root):
        facts += [len(obj.modifiers), len(obj.constraints), bool(obj.animation_data), obj.hide_render]
        facts += [finish_of(slot.material) for slot in obj.material_slots if slot.link == "OBJECT" and slot.material]
        if obj.type == "LIGHT":
            facts += [obj.data.energy, *obj.data.color, *obj.location]
        elif obj.type == "MESH":
            mesh = obj.data
            facts += [len(mesh.loops), len(mesh.materials), bool(mesh.shape_keys), len(mesh.color_attributes)]
            facts += [int(attribute(mesh, "material_index", "value", np.int32).sum())]
    return hashlib.sha256(ascii(sorted(map(ascii, facts))).encode()).hexdigest()[:16]


def is_edited(root: Object) -> bool:
    return STATE in root and root[STATE] != _state(root)


def identities() -> Counter[str]:
    return Counter(obj[IDENTITY] for obj in bpy.context.scene.objects if IDENTITY in obj)


def claim(root: Object, counts: Counter[str]) -> str:
    """Why the piece is the user's, or nothing if it is as it was placed. `counts` are the scene's `identities`."""
    if root.library or root.override_library:
        return "linked"
    if root.get(LOCKED):
        return "locked"
    if POSE not in root or STATE not in root:
        return "kept"
    if counts[root.get(IDENTITY)] > 1:
        return "duplicated"
    if not root.visible_get() and root.users_collection:
        return "hidden"
    own = objects_of(root)
    if any(child not in own for obj in own for child in obj.children):
        return "a parent"
    now, then = _poses(root), np.reshape(root[POSE], (2, 4, 4))
    if not any(
        np.allclose(a, b, rtol=2e-6, atol=3e-4 * np.abs(b[:3, :3]).max()) for a, b in zip(now, then, strict=True)
    ):
        return "moved"
    return "edited" if is_edited(root) else ""
