"""What a commit does to the pieces that are in the scene already: checking, moving, removing and refinishing them."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

import bpy
from bpy.types import Collection, Object

from ...domain.errors import ClipLayoutError
from ...domain.finish import Finishes
from ...domain.room import Piece
from ...process.pool import batched
from ..keep import ownership
from ..keep.fingerprints import Fingerprints
from ..keep.hierarchy import Children, all_children, is_rider, objects_of, reparent
from ..properties import KIND, POSE, REPLACED, SEAT
from . import pieces
from .refinishing import discarding, refinishing

if TYPE_CHECKING:
    from .changes import Change

SHOWN_AT_ONCE, REMOVED_AT_ONCE = 40, 100  # pieces


class Swap:
    """Its methods work in steps, and are for use in their order."""

    def __init__(self, changes: "list[Change]") -> None:
        self._changes, self._audit = changes, ownership.Audit()
        self._objects: list[dict[str, list[Object]]] = []  # for each change, those of each piece that it touches
        self._homes: dict[Object, list[Collection]] = {}  # of the pieces that leave
        self._discarded: set[Object] = set()  # those of them with which nothing of the user's is lost
        self._finishes: dict[Object, Finishes] = {}
        self._stay_ours: list[Object] = []  # of those that get other finishes
        self._unseen: list[tuple[list[Object], list[Collection]]] = []  # the new pieces, with their homes
        self.emptied: list[Collection] = []  # that pieces have left

    def check(self) -> Iterator[None]:
        """Changes nothing, and notes all that depends on the file as it is now."""
        audit, elsewhere = self._audit, _of_other_scenes()
        named = {obj.name: obj for obj in reversed(bpy.context.scene.objects.values())}
        for change in self._changes:
            finishes, free = {str(piece.id): piece.finishes for piece in change.refinished}, change.found.free_ids
            self._objects.append(touched := {})
            for name in dict.fromkeys([*change.gone, *(str(piece.id) for piece in change.moved), *finishes]):
                root, *_ = touched[name] = _objects(change.before[name], named)
                is_ours = KIND in root and not audit.claim(root)
                if root.name in free and not is_ours:
                    raise ClipLayoutError(f"Stopped, because {name} was changed meanwhile")
                if name in change.gone and KIND in root:
                    self._homes[root] = [home for home in audit.homes(root) if home not in elsewhere]
                    if is_ours or not audit.holds_work(root):
                        self._discarded.add(root)
                if name in finishes:
                    self._finishes[root] = finishes[name] or {}
                    if is_ours:
                        self._stay_ours.append(root)
                yield

    def exchange(self, home: "Callable[[Change], Collection]", fingerprints: Fingerprints) -> Iterator[None]:
        """The old pieces leave in the first step, while `check` still holds. Then the new ones get their names."""
        heirs: dict[Object, Object] = {}
        homes: dict[Object, list[Collection]] = {}
        for change, touched in zip(self._changes, self._objects, strict=True):
            _move(change, touched, self._audit.children)
            for name, (root, *_) in change.made.items():
                old = touched[predecessor][0] if (predecessor := change.predecessor(name)) else None
                if old:
                    heirs[old] = root
                homes[root] = self._homes.get(old) or [home(change)]
        names = {heir: old.name for old, heir in heirs.items() if old in self._discarded and _keeps_name(old, heir)}
        self.emptied = [collection for old in self._discarded for collection in self._homes[old]]
        unwanted, data = self._retire(heirs), set()
        yield
        for some in batched(unwanted, REMOVED_AT_ONCE):
            data.update(pieces.remove(chain(*some)))
            yield
        for change in self._changes:
            free = change.found.free_ids
            for name, objects in change.made.items():
                root = objects[0]
                root.name = names.get(root) or pieces.name_for(root)
                self._unseen.append((objects, homes[root]))
                ownership.sign(objects, homes[root], fingerprints)
                if (predecessor := change.predecessor(name)) and predecessor not in free:
                    del root[POSE]  # what follows a piece of the user's is the user's too
                yield
        yield from discarding(list(data))

    def _retire(self, heirs: dict[Object, Object]) -> list[list[Object]]:
        """Hides the pieces that must be kept. The others only leave the scene, which is quick, and are returned."""
        children, unwanted = all_children(), []
        for change, touched in zip(self._changes, self._objects, strict=True):
            for old, *others in (touched[name] for name in change.gone):
                own = objects_of(old, children)
                if KIND in old:
                    hand_over(own, heirs.get(old), children)
                if old in self._discarded:
                    unwanted.append(own)
                    for obj in own:
                        for collection in self._audit.homes(obj):
                            collection.objects.unlink(obj)
                else:
                    _hide([*own, *others])
        return unwanted

    def refinish(self) -> Iterator[None]:
        if not self._finishes:
            return
        audit = ownership.Audit()
        yield from refinishing(self._finishes, audit.fingerprints)
        for root in self._stay_ours:
            ownership.sign_again([root], audit)
            yield

    def show(self) -> Iterator[None]:
        """Each step is to be drawn, which takes the longer the more there is. So the steps grow."""
        start = 0
        while some := self._unseen[start : start + max(SHOWN_AT_ONCE, start // 4)]:
            for objects, homes in some:
                pieces.link(objects, homes)
            start += len(some)
            yield


def _objects(piece: Piece, named: dict[str, Object]) -> list[Object]:
    names = piece.extra.get("objects", [piece.id])
    if not all(name in named for name in names):
        raise ClipLayoutError(f"Stopped, because {piece.id} was removed or renamed")
    objects = [named[name] for name in names]
    if linked := next((obj for obj in objects if obj.library or obj.override_library), None):
        raise ClipLayoutError(f"{linked.name} is linked from another file and cannot be changed here")
    return objects


def _keeps_name(old: Object, heir: Object) -> bool:
    """The heir gets a name that the user gave, or one such as Chair.002 that suits it too."""
    usual = pieces.name_for(old)
    return old[KIND] == heir[KIND] and (not old.name.startswith(usual) or usual == pieces.name_for(heir))


def _move(change: "Change", touched: dict[str, list[Object]], children: Children) -> None:
    """Riders get off first, since each has a place of its own in the new layout."""
    moving = [touched[str(piece.id)] for piece in change.moved]
    for root, *_ in [*(touched[name] for name in change.gone), *moving]:
        for rider in [obj for obj in (root, *children.get(root, ())) if is_rider(obj) and not obj.library]:
            with ownership.handling(rider):
                reparent(rider, None)
    for root in change.found.roots.values() if moving else ():
        if not root.library:
            root.pop(SEAT, None)  # or it would follow its carrier once more
    for piece, objects in zip(change.moved, moving, strict=True):
        for obj in (obj for obj in objects if obj.parent not in objects):
            with ownership.handling(obj):
                pieces.move(obj, change.before[str(piece.id)], piece, change.after)


def hand_over(own: list[Object], heir: Object | None, children: Children) -> None:
    """The parent of the first of these objects, and what the user has parented to any."""
    if heir and own[0].parent:
        reparent(heir, own[0].parent)
    for child in {child for obj in own for child in children.get(obj, ())}.difference(own):
        if not child.library:
            reparent(child, heir)


def _of_other_scenes() -> set[Collection]:
    collections = {scene: {scene.collection, *scene.collection.children_recursive} for scene in bpy.data.scenes}
    return set().union(*collections.values()) - collections[bpy.context.scene]


def _hide(objects: list[Object]) -> None:
    """Hiding holds for every scene, so what another scene has in a collection of its own just leaves this one."""
    for obj in objects:
        obj.select_set(False)
        if elsewhere := _of_other_scenes().intersection(obj.users_collection):
            for collection in set(obj.users_collection) - elsewhere:
                collection.objects.unlink(obj)
        else:
            obj.hide_viewport = obj.hide_render = obj[REPLACED] = True
