"""Delete, Duplicate and Move to Collection take a piece as a whole.

Blender acts on the selected objects alone, and a click selects only a piece's root. A handler sees what has become of
the root and does the same to its parts and its light. Blender has stored its undo step by then, so undo and redo bring
the half-done state back, and what was done about it has to be remembered. Objects are known by `session_uid`, which
outlasts undo.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import bpy
from bpy.app.handlers import persistent
from bpy.types import Collection, Depsgraph, Object, Scene
from mathutils import Matrix

from ..properties import BULB, IDENTITY, KIND, PARENT, PART
from . import pasting, riders
from .hierarchy import is_part, is_rider, objects_of, piece_root, reparent, shift_basis, world_matrix

Uids = frozenset[int]


@dataclass
class _Memory:
    # The file at the last look.
    counts: list[int] = field(default_factory=list)
    homes: dict[int, Uids] = field(default_factory=dict)  # the collections of each root and part
    places: dict[int, Matrix] = field(default_factory=dict)  # of each root and part
    parents: dict[int, int] = field(default_factory=dict)  # of each part and rider
    roots: dict[int, int] = field(default_factory=dict)  # of each part
    # What has been done.
    joined: set[int] = field(default_factory=set)  # parts whose root was joined to another object
    sources: dict[int, int] = field(default_factory=dict)  # of each copy that was given parts
    followed: set[tuple[int, Uids, Uids]] = field(default_factory=set)  # a part, and its collections before and after
    after_undo: bool = False


_known = _Memory()


@persistent
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    updated = [update.id.original for update in depsgraph.updates if isinstance(update.id, Object)]
    changed = [obj for obj in updated if KIND in obj or is_part(obj)]
    children = filter(_bears_our_mark, [*changed, *riders.follow(scene, depsgraph)])
    has_new_parent = any(_parent_of(obj) != _known.parents.get(obj.session_uid) for obj in children)
    if has_new_parent or _known.after_undo or _known.counts != _counts():
        _settle_orphans(scene, depsgraph)
        _follow_roots(watched := _watched())
        _complete_copies(watched)
        _look()
    else:
        _known.places |= {obj.session_uid: world_matrix(obj) for obj in changed}


@persistent
def _go_last(*_: object) -> None:
    """Once a part is removed, any handler that reads the update's list of changes crashes Blender."""
    handlers = bpy.app.handlers.depsgraph_update_post
    handlers.remove(_after_update)
    handlers.append(_after_update)


def _counts() -> list[int]:
    """Quick to take in every step of a drag."""
    return [len(collection.objects) for collection in _collections()]


def _collections() -> list[Collection]:
    return [*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)]


def _watched() -> dict[int, Object]:
    return {obj.session_uid: obj for obj in bpy.data.objects if (KIND in obj or is_part(obj)) and not obj.library}


def _parent_of(obj: Object) -> int | None:
    """Only if the parenting is ours."""
    is_ours = not obj.library and (piece_root(obj) if is_part(obj) else is_rider(obj))
    return obj.parent.session_uid if is_ours else None


def _homes(objects: dict[int, Object]) -> dict[int, Uids]:
    homes = dict.fromkeys(objects, Uids())
    for collection in _collections():
        for uid in objects.keys() & {obj.session_uid for obj in collection.objects}:
            homes[uid] |= {collection.session_uid}
    return homes


def _settle_orphans(scene: Scene, depsgraph: Depsgraph) -> None:
    """Blender drops a child elsewhere when its parent is deleted. A rider is put back, and a part goes as well."""
    present = {obj.session_uid for obj in bpy.data.objects}
    loose = (obj for obj in bpy.data.objects if not obj.parent and obj.session_uid in _known.parents)
    orphans = [obj for obj in loose if _known.parents[obj.session_uid] not in present and _bears_our_mark(obj)]
    parts = {obj.session_uid: obj for obj in orphans if is_part(obj)}
    if parts and not _known.after_undo:
        if _was_a_join(depsgraph, orphans):
            _known.joined.update(parts)
        else:
            _known.joined.difference_update(parts)
    for obj in orphans:
        shift_basis(obj, _known.places[_known.parents[obj.session_uid]] @ obj.matrix_parent_inverse)
        obj.matrix_parent_inverse = Matrix()
        if KIND in obj:
            obj[PARENT] = ""
    unwanted = []
    for uid, part in parts.items():
        objects = objects_of(part)
        for obj in objects:  # whatever is left of them is the user's own
            obj.pop(PART, None)
            obj.pop(BULB, None)
            obj.hide_select = False
        if uid not in _known.joined and _known.roots[uid] not in present:
            unwanted += objects
    if unwanted:
        _remove(scene, unwanted)


def _bears_our_mark(obj: Object) -> bool:
    return is_part(obj) or bool(obj.get(PARENT))


def _was_a_join(depsgraph: Depsgraph, orphans: list[Object]) -> bool:
    """Join takes a root away too, but into another selected mesh, and the user still wants the rest of the piece."""
    reshaped = (update.id.original for update in depsgraph.updates if update.is_updated_geometry)
    meshes = (obj for obj in reshaped if isinstance(obj, Object) and obj.type == "MESH" and obj not in orphans)
    return any(obj.select_get(view_layer=depsgraph.view_layer) for obj in meshes)


def _remove(scene: Scene, parts: list[Object]) -> None:
    """As Delete does: from this scene, and from the file unless something else has a use for them."""
    for child in [obj for obj in bpy.data.objects if obj.parent and obj.parent in parts and obj not in parts]:
        reparent(child, None)
    here = {scene.collection, *scene.collection.children_recursive}
    for part in parts:
        for collection in here.intersection(part.users_collection):
            collection.objects.unlink(part)
    bpy.data.batch_remove([part for part in parts if not part.users])


def _follow_roots(objects: dict[int, Object]) -> None:
    """Into other collections and scenes, or out of them. A part that the user keeps elsewhere stays there."""
    homes, collections = _homes(objects), {collection.session_uid: collection for collection in _collections()}
    for uid, part in objects.items():
        if not is_part(part) or not (root := piece_root(part)) or root.library:
            continue
        here, there = homes[uid], homes[root.session_uid]
        if _known.after_undo:
            is_left_behind = (uid, here, there) in _known.followed
        else:
            is_left_behind = here == _known.homes.get(uid) == _known.homes.get(root.session_uid) != there
        if is_left_behind:
            _known.followed.add((uid, here, there))
            for new in there - here:
                collections[new].objects.link(part)
            for old in here - there:
                collections[old].objects.unlink(part)


def _complete_copies(objects: dict[int, Object]) -> None:
    roots = {uid: obj for uid, obj in objects.items() if KIND in obj and IDENTITY in obj and obj.users}
    seen: dict[str, list[Object]] = {}  # by identity
    for uid, root in roots.items():
        if _known.homes.get(uid):
            seen.setdefault(root[IDENTITY], []).append(root)
    for uid, copy in roots.items():
        if _known.after_undo:
            source = roots.get(_known.sources.get(uid, 0))
        else:
            source = None if _known.homes.get(uid) else _source_of(copy, seen.get(copy[IDENTITY], []))
        if source:
            _known.sources[uid] = source.session_uid
            _copy_parts(source, copy)
    if not _known.after_undo:  # undo is not to bring back a part that the user has deleted or taken off
        parts = {uid for uid, obj in objects.items() if obj.parent}
        for uid in _known.homes.keys() & _known.roots.keys() - parts:
            _known.sources.pop(_known.roots[uid], None)


def _source_of(copy: Object, namesakes: list[Object]) -> Object | None:
    """What Separate splits off in Edit Mode is no copy."""
    twins = [root for root in namesakes if root.mode != "EDIT"]
    place = world_matrix(copy).translation
    return min(twins, key=lambda twin: (world_matrix(twin).translation - place).length, default=None)


def _copy_parts(source: Object, copy: Object) -> None:
    """Those that were not selected with it, and so were left behind."""
    have = {part.get(PART): part for part in objects_of(copy)[1:]}
    copies = {source: copy}
    for part in objects_of(source)[1:]:
        if part.get(PART) in have:
            copies[part] = have[part.get(PART)]
            continue
        new = copies[part] = part.copy()
        if copy.data != source.data and part.data:  # Shift-D, not Alt-D
            new.data = part.data.copy()
        new.parent, new.matrix_parent_inverse = copies[part.parent], part.matrix_parent_inverse
        for collection in copy.users_collection:
            collection.objects.link(new)


def _look() -> None:
    """What is known of objects that are gone is kept, as undo may bring them back."""
    objects = _watched()
    _known.counts, _known.homes, _known.after_undo = _counts(), _homes(objects), False
    for uid, obj in objects.items():
        _known.places[uid] = world_matrix(obj)
        if parent := _parent_of(obj):
            _known.parents[uid] = parent
            if is_part(obj) and (root := piece_root(obj)):
                _known.roots[uid] = root.session_uid
        elif _bears_our_mark(obj):  # the user has taken it off its piece
            _known.parents.pop(uid, None)


@persistent
def _after_undo(*_: object) -> None:
    _known.after_undo = True


@persistent
def _start_over(*_: object) -> None:
    global _known
    _known = _Memory()
    if hasattr(bpy.data, "objects"):  # there is no data yet while Blender starts
        _look()


_HANDLERS: tuple[tuple[str, Callable[..., None]], ...] = (
    ("depsgraph_update_pre", _go_last),
    ("depsgraph_update_post", pasting.note_selection),
    ("depsgraph_update_post", _after_update),
    ("undo_post", _after_undo),
    ("redo_post", _after_undo),
    ("load_post", _start_over),
)
if bpy.app.version >= (4, 3):
    _HANDLERS += (("blend_import_post", pasting.leave_floors_behind),)


def register() -> None:
    _start_over()
    for name, handler in _HANDLERS:
        getattr(bpy.app.handlers, name).append(handler)


def unregister() -> None:
    for name, handler in _HANDLERS:
        getattr(bpy.app.handlers, name).remove(handler)
