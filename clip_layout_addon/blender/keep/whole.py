"""Delete and Duplicate take a piece as a whole.

Blender acts on the selected objects alone, and a click selects only a piece's root. These handlers see what has
become of the root and do the same to its parts and its light. Objects are known by `session_uid`, which outlasts undo.
"""

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene
from mathutils import Matrix

from ..properties import IDENTITY, KIND, PARENT, PART
from . import riders
from .hierarchy import is_part, objects_of, piece_root, reparent

_roots: set[int] = set()  # that have been seen
_root_of: dict[int, int] = {}  # of each part
_counts: dict[int, int] = {}  # the objects of each scene, at the last look
_orphans: set[int] = set()  # between the two handlers


@persistent
def _before_update(scene: Scene, _: Depsgraph | None = None) -> None:
    """A child whose parent has been deleted is still in its place now. The update would drop it elsewhere."""
    if _counts.get(scene.session_uid) == len(scene.objects):
        return
    present = {obj.session_uid for obj in scene.objects if KIND in obj}
    for obj in scene.objects:
        if obj.session_uid in _root_of and _root_of[obj.session_uid] not in present and not obj.library:
            _orphans.add(obj.session_uid)
            _stay(obj)
        elif obj.get(PARENT) and obj.matrix_parent_inverse != Matrix() and not obj.library:
            _stay(obj)


def _stay(child: Object) -> None:
    if child.parent is None and child.visible_get() and not child.animation_data:
        child.matrix_world, child.matrix_parent_inverse = child.matrix_world.copy(), Matrix()


@persistent
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    changed = [update for update in depsgraph.updates if isinstance(update.id, Object)]
    for obj in (update.id.original for update in changed):
        if obj.parent is None and obj.session_uid not in _orphans:  # the user has taken it off its piece
            _root_of.pop(obj.session_uid, None)
    if _counts.get(scene.session_uid) == len(scene.objects):
        return
    if orphans := [obj for obj in scene.objects if obj.session_uid in _orphans]:
        # Join takes the root away too, but into the active object, and the user still wants the rest of it.
        active = depsgraph.view_layer.objects.active
        if not any(update.is_updated_geometry and update.id.original == active for update in changed):
            _remove(scene, orphans)
        else:
            for obj in orphans:
                obj.hide_select = False
                del _root_of[obj.session_uid]
    _orphans.clear()
    if scene.session_uid in _counts:
        _complete_copies(scene)
    _look(scene)


def _remove(scene: Scene, parts: list[Object]) -> None:
    """As Delete does: from this scene, and from the file unless something else has a use for them."""
    for child in {child for part in parts for child in part.children}.difference(parts):
        reparent(child, None)
    here = {scene.collection, *scene.collection.children_recursive}
    for part in parts:
        for collection in here.intersection(part.users_collection):
            collection.objects.unlink(part)
    bpy.data.batch_remove([part for part in parts if not part.users])


def _complete_copies(scene: Scene) -> None:
    roots = [obj for obj in scene.objects if KIND in obj and IDENTITY in obj and not obj.library]
    for copy in (root for root in roots if root.session_uid not in _roots):
        twins = [root for root in roots if root.session_uid in _roots and root[IDENTITY] == copy[IDENTITY]]
        if twins:
            place = copy.matrix_world.translation
            _copy_parts(min(twins, key=lambda twin: (twin.matrix_world.translation - place).length), copy)


def _copy_parts(source: Object, copy: Object) -> None:
    """Those that were not selected with it, and so were left behind."""
    have = {_label(part): part for part in objects_of(copy)[1:]}
    copies = {source: copy}
    for part in objects_of(source)[1:]:
        if _label(part) in have:
            copies[part] = have[_label(part)]
            continue
        new = copies[part] = part.copy()
        if copy.data != source.data and part.data:  # Shift-D, not Alt-D
            new.data = part.data.copy()
        new.parent, new.matrix_parent_inverse = copies[part.parent], part.matrix_parent_inverse
        for collection in copy.users_collection:
            collection.objects.link(new)


def _label(part: Object) -> str:
    return part.get(PART, "")


def _look(scene: Scene) -> None:
    _counts[scene.session_uid] = len(scene.objects)
    for obj in scene.objects:
        if KIND in obj:
            _roots.add(obj.session_uid)
        if is_part(obj) and (root := piece_root(obj)):
            _root_of[obj.session_uid] = root.session_uid


@persistent
def _start_over(*_: object) -> None:
    for known in (_roots, _root_of, _counts, _orphans):
        known.clear()
    for scene in getattr(bpy.data, "scenes", ()):  # there is no data yet while Blender starts
        _look(scene)


_HANDLERS = (
    ("depsgraph_update_pre", _before_update),
    ("depsgraph_update_post", _after_update),
    ("depsgraph_update_post", riders.follow),
    ("load_post", _start_over),
)


def register() -> None:
    _start_over()
    for name, handler in _HANDLERS:
        getattr(bpy.app.handlers, name).append(handler)


def unregister() -> None:
    for name, handler in _HANDLERS:
        getattr(bpy.app.handlers, name).remove(handler)
