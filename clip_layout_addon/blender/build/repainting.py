"""A shell that Keep Walls built follows its room's scheme, in the materials that the user has left as they were."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import bpy
from bpy.types import Material, Object
from mathutils import Vector

from ...domain.finish import Scheme
from ..keep.fingerprints import Fingerprints
from ..keep.hierarchy import world_matrix
from ..properties import SLOT, SPOT
from .materials import new_material
from .refinishing import discard, is_untouched


def sign_shell(objects: Iterable[Object], spot: Sequence[float]) -> None:
    """`spot` is in the room. Each object notes it in its own space, so a copy elsewhere is not this room's."""
    fingerprints = Fingerprints()
    for obj in objects:
        obj[SPOT] = (world_matrix(obj).inverted_safe() @ Vector(spot))[:]
        fingerprints.record_new(fingerprints.with_data(obj.data.materials))


def repaint_shell(was: Scheme | None, now: Scheme | None, holds: Callable[[Vector], bool]) -> None:
    """Of the room that `holds` a place in the world. With new materials, as the user's own walls may have the old."""
    before = was.finishes if was else {}
    changed = {slot: finish for slot, finish in now.finishes.items() if finish != before.get(slot)} if now else {}
    uses = Counter(obj.data for obj in bpy.context.scene.objects if changed and _is_of_the_shell(obj, holds))
    meshes = [mesh for mesh, count in uses.items() if mesh.users == count and not mesh.library]
    fingerprints, heirs = Fingerprints(), dict[Material, Material]()
    for mesh in meshes:
        for n, old in enumerate(mesh.materials):
            if old and (slot := str(old.get(SLOT))) in changed and is_untouched(old, fingerprints):
                if old not in heirs:
                    heirs[old] = new_material(old.name, changed[slot])
                    heirs[old][SLOT] = slot
                mesh.materials[n] = heirs[old]
    names = {new: old.name for old, new in heirs.items() if not old.users}
    discard(fingerprints.with_data(heirs))
    for new, name in names.items():
        new.name = name
    fingerprints = Fingerprints()
    fingerprints.record_new(fingerprints.with_data(heirs.values()))


def _is_of_the_shell(obj: Object, holds: Callable[[Vector], bool]) -> bool:
    with suppress(TypeError, ValueError):  # the property is damaged
        return SPOT in obj and obj.type == "MESH" and holds(world_matrix(obj) @ Vector(obj[SPOT]).to_3d())
    return False
