"""Whose a placed piece is.

It is ours only while nothing about it or its data has changed and nothing else refers to it. In doubt it is the
user's, and no action removes or changes it.
"""

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import bpy
import numpy as np
from bpy.types import ID, Collection, Object, Scene, Screen, WindowManager, WorkSpace
from mathutils import Matrix, Vector

from ..meshes import as_array
from ..properties import BUILD, FLOOR, IDENTITY, KIND, LOCKED, PARENT, POSE, RECORD, STATE, TITLE
from .fingerprints import Fingerprints, digest
from .hierarchy import Children, all_children, is_rider, middle_of, objects_of, seen_from, world_matrix

_EDITORS = (Screen, WindowManager, WorkSpace)  # these point to whatever they show


def sign(objects: list[Object], collections: Iterable[Collection], fingerprints: Fingerprints) -> None:
    """Note a new piece as it is, so that any later change shows. Its root comes first."""
    root = objects[0]
    root[IDENTITY] = uuid.uuid4().hex
    _note(root, dict.fromkeys(objects, tuple(collections)), fingerprints)
    fingerprints.record_new(fingerprints.with_data(objects))


def hand_back(root: Object) -> None:
    """Make a piece ours as it is now. Its data keeps its records, since the user's other pieces may share it."""
    root.pop(BUILD, None)  # or new copies of its asset would take over its changes
    if sum(obj.get(IDENTITY) == root.get(IDENTITY, "") for obj in bpy.context.scene.objects) != 1:
        root[IDENTITY] = uuid.uuid4().hex
    _note(root, {obj: obj.users_collection for obj in objects_of(root)}, Fingerprints())


def sign_again(roots: list[Object], audit: "Audit | None" = None) -> None:
    """For untouched pieces that we have changed ourselves. An earlier `audit` must have forgotten what changed."""
    audit = audit or Audit()
    homes = [{obj: audit.homes(obj) for obj in audit.objects_of(root)} for root in roots]
    for block in audit.fingerprints.with_data(obj for objects in homes for obj in objects):
        if RECORD in block and not audit.fingerprints.is_as_recorded(block):
            audit.fingerprints.record(block)
    for root, objects in zip(roots, homes, strict=True):
        root[STATE] = _state(objects, audit.fingerprints)


def _note(root: Object, homes: Mapping[Object, Iterable[Collection]], fingerprints: Fingerprints) -> None:
    for obj, collections in homes.items():
        fingerprints.record(obj)
        for collection in collections:
            if TITLE in collection and IDENTITY not in collection:  # ours are renamed with their rooms
                collection[IDENTITY] = uuid.uuid4().hex
    root[STATE], root[POSE] = _state(homes, fingerprints), _poses(root).ravel().tolist()
    root[PARENT] = _key(root.parent)


def _state(homes: Mapping[Object, Iterable[Collection]], fingerprints: Fingerprints) -> str:
    places = sorted(sorted(map(_key, collections)) for collections in homes.values())
    return digest([places, fingerprints.of_all(homes)])


def _key(block: ID | None) -> str:
    return block.get(IDENTITY, block.name) if block else ""


@contextmanager
def handling(obj: Object) -> Iterator[None]:
    """Within this, moving a piece or giving it another parent does not make it the user's."""
    parent, in_place = obj.parent, RECORD in obj and not has_moved(obj)
    yield
    if KIND in obj and obj.parent != parent:
        obj[PARENT] = _key(obj.parent)
    if in_place:
        obj[POSE] = _poses(obj).ravel().tolist()


def _poses(root: Object) -> np.ndarray:
    """In the world, on its floor and on its carrier: what goes along with either has not been moved."""
    world = as_array(world_matrix(root))
    frames = (root.get(FLOOR), root.parent)
    return np.array([world, *(seen_from(frame, world) if frame else world for frame in frames)])


def place_on_floor(root: Object) -> list[float]:
    """Where the middle of a piece would be, had it gone along with its floor."""
    middle = np.array([*middle_of([root]), 1])
    if POSE in root and (floor := root.get(FLOOR)):
        placed_at, on_floor = np.reshape(root[POSE], (-1, 4, 4))[:2]
        middle = np.array(world_matrix(floor)) @ on_floor @ np.linalg.pinv(placed_at) @ middle
    return middle[:3].tolist()


def first_places(root: Object) -> list[Vector]:
    """Where its origin was placed: in the world, and on its floor as that lies now."""
    if POSE not in root:
        return [world_matrix(root).translation]
    placed_at, on_floor = map(Matrix, np.reshape(root[POSE], (-1, 4, 4))[:2])
    floor = root.get(FLOOR)
    return [placed_at.translation, (world_matrix(floor) @ on_floor if floor else placed_at).translation]


def has_moved(root: Object) -> bool:
    if POSE not in root:
        return True
    poses = np.reshape(root[POSE].to_list(), (-1, 4, 4))
    is_where_it_was = same_pose(as_array(world_matrix(root)), poses[0])  # as most are, and quick to tell
    return not is_where_it_was and not any(map(same_pose, _poses(root), poses))


def same_pose(a: np.ndarray, b: np.ndarray) -> bool:
    slack = np.full((4, 4), 3e-4 * np.abs(b[:3, :3]).max())
    slack[:, 3] += 2e-6 * np.abs(b[:3, 3]).max()  # single precision, far from the origin
    return bool((np.abs(a - b) <= slack).all())


class Audit:
    """One look at the file."""

    def __init__(self) -> None:
        self._scene, self.fingerprints = bpy.context.scene, Fingerprints()

    def claim(self, root: Object) -> str:
        """Why the piece is the user's, or nothing if it is ours."""
        if root.library or root.override_library:
            return "linked"
        if root.get(LOCKED):
            return "locked"
        if POSE not in root or RECORD not in root:
            return "kept"
        if self._identities[root.get(IDENTITY)] > 1:
            return "duplicated"
        if has_moved(root):
            return "moved"
        objects = self.objects_of(root)
        if not root.visible_get() or any(self._is_hidden(obj) for obj in objects):
            return "hidden"
        if self._referrers(objects):
            return "in use"
        return "edited" if self._is_edited(objects) else ""

    def holds_work(self, root: Object) -> bool:
        """Whether anything would be lost with a piece whose place and children pass to a successor."""
        objects = self.objects_of(root)
        others = [user for user in self._referrers(objects) if not _is_plain_child(user, objects)]
        return RECORD not in root or bool(others) or self._is_edited(objects)

    def objects_of(self, root: Object) -> list[Object]:
        return objects_of(root, self.children)

    @cached_property
    def children(self) -> Children:
        return all_children()

    def _is_edited(self, objects: list[Object]) -> bool:
        root, parent = objects[0], objects[0].get(PARENT, "")
        parent_is_gone = not root.parent and not self._identities[parent]
        if _key(root.parent) != parent and not parent_is_gone:
            return True
        return root.get(STATE) != _state({obj: self.homes(obj) for obj in objects}, self.fingerprints)

    def _is_hidden(self, obj: Object) -> bool:
        return any(obj.hide_get(view_layer=layer) for layer in self._scene.view_layers)

    def homes(self, obj: Object) -> list[Collection]:
        """Its collections, far faster than by `users_collection`."""
        homes = [user for user in self._users[obj] if isinstance(user, Collection)]
        return [*homes, self._scene.collection] if obj in self._at_the_top else homes

    def _referrers(self, objects: list[Object]) -> set[ID]:
        """Whatever else depends on these objects, or on a collection that holds them."""
        found: set[ID] = set()
        blocks: list[ID] = list(objects)
        for block in blocks:
            for user in self._users[block]:
                if isinstance(user, Collection):
                    blocks.append(user)
                    if user.asset_data:
                        found.add(user)
                elif not (user in objects or user == self._scene or isinstance(user, _EDITORS) or _rides(user, block)):
                    found.add(user)
        # The scene is among the users of all that it holds, so its other references have to be told apart.
        if any(
            obj in self._named_by_the_scene or obj.users > len(self.homes(obj)) + obj.use_fake_user for obj in objects
        ):
            found.add(self._scene)
        return found

    @cached_property
    def _users(self) -> dict[ID, set[ID]]:
        roots = [obj for obj in self._scene.objects if KIND in obj]
        parts = [obj for children in self.children.values() for obj in children]
        return bpy.data.user_map(subset=[*roots, *parts, *bpy.data.collections])

    @cached_property
    def _identities(self) -> Counter[str]:
        return Counter(obj[IDENTITY] for obj in self._scene.objects if IDENTITY in obj)

    @cached_property
    def _at_the_top(self) -> set[Object]:
        return set(self._scene.collection.objects)

    @cached_property
    def _named_by_the_scene(self) -> set[ID]:
        """These do not count as users."""
        scene: Scene = self._scene
        curves = scene.animation_data.drivers if scene.animation_data else ()
        driving = {target.id for curve in curves for variable in curve.driver.variables for target in variable.targets}
        keyed = {path.id for keying_set in scene.keying_sets for path in keying_set.paths}
        return {scene.camera, *driving, *keyed, *(marker.camera for marker in scene.timeline_markers)}


def _rides(user: ID, block: ID) -> bool:
    return isinstance(user, Object) and is_rider(user) and user.parent == block and not _has_rigging(user)


def _is_plain_child(user: ID, objects: list[Object]) -> bool:
    return isinstance(user, Object) and user.parent in objects and not user.library and not _has_rigging(user)


def _has_rigging(obj: Object) -> bool:
    """It may refer to its parent in other ways too."""
    return bool(obj.modifiers or obj.constraints or (obj.animation_data and obj.animation_data.drivers))
