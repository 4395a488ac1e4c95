"""Carrying new layouts into the scene: all of them, or on any fault or cancel, none."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Vector

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.room import Piece, Room
from ...domain.room_types import room_label
from ...library.starter import DESIGNS
from ...process.client import Job, paced
from ..keep import ownership
from ..keep.fingerprints import Fingerprints
from ..keep.hierarchy import is_rider, objects_of, reparent, world_matrix
from ..keep.ownership import Audit
from ..keep.riders import seat
from ..properties import KIND, POSE, REPLACED, SCHEME, SEAT, TITLE
from ..read.homes import home_among, note_plan, only_kept
from ..read.reading import Found, is_inside
from ..stored import scheme_on, store
from . import pieces
from .refinishing import refinish
from .repainting import repaint_shell
from .stock import Stock


@dataclass
class Change:
    """Objects that are in `after` with the id that they had are the same, or have taken that one's place."""

    found: Found
    after: Room
    successors: dict[str, str] = field(default_factory=dict)  # the new id of each piece that the user asked to replace
    collection: Collection | None = None
    made: dict[str, Object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.before = {str(piece.id): piece for piece in self.found.room.objects}
        now = {str(piece.id): piece for piece in self.after.objects}
        heirs = set(self.successors.values())
        self.new = [p for name, p in now.items() if name in heirs or not _same(p, self.before.get(name))]
        renewed = {piece.id for piece in self.new}
        self.gone = [name for name in self.before if name not in now or name in renewed]
        staying = [(p, self.before[name]) for name, p in now.items() if name not in renewed]
        self.moved = [p for p, was in staying if replace(p, finishes=was.finishes, extra=was.extra) != was]
        self.refinished = [p for p, was in staying if (p.finishes or {}) != (was.finishes or {}) and p.asset in DESIGNS]

    def predecessor(self, name: str) -> str | None:
        replaced = (old for old, new in self.successors.items() if new == name)
        return next(replaced, name if name in self.before else None)


def _same(new: Piece, old: Piece | None) -> bool:
    return (
        old is not None
        and new.asset == old.asset
        and max(abs(a - b) for a, b in zip(new.size, old.size, strict=True)) < 0.002
    )


def commit(changes: list[Change], assets: Mapping[str, Asset]) -> Job[None]:
    """In an empty room the pieces appear one by one. Otherwise they are built unseen, and swapped in at once."""
    stock, live = Stock(assets), not any(change.gone or change.moved for change in changes)
    fresh: list[Collection] = []

    def build() -> Iterator[None]:
        for change in changes:
            for piece in change.new:
                _check_floor(change)
                homes = [_home(change, fresh)] if live else []
                root = change.made[str(piece.id)] = pieces.place(piece, change.after, change.found.floor, homes, stock)
                ownership.sign(root, homes, stock.fingerprints)
                yield

    try:
        yield from paced("Placing the furniture", build())
        audit = Audit()
        for change in changes:
            _check(change, audit)
    except BaseException:
        for root in (root for change in changes for root in change.made.values()):
            with suppress(ReferenceError):  # the user, or loading another file, has removed it already
                _hand_over(root, None)
                pieces.remove([root], Fingerprints())
        stock.discard_unused()
        with suppress(ReferenceError):
            drop_if_empty(fresh)
        raise
    wanted = {_objects(piece)[0]: piece.finishes or {} for change in changes for piece in change.refinished}
    ours = [root for root in wanted if not audit.claim(root)]
    former = [change.collection or home_of(change.found) for change in changes]
    emptied = [] if live else _swap(changes, fresh, audit, stock.fingerprints)
    if wanted:
        refinish(wanted, Fingerprints())
        ownership.sign_again(ours)
    for change, home in zip(changes, former, strict=True):
        _seat(change)
        _note_scheme(change, change.collection or home)
    drop_if_empty(emptied)


def place_all(floor: Object, room: Room, new: list[Piece], assets: Mapping[str, Asset]) -> Job[list[Object]]:
    """Pieces from a room file, whose ids may be missing or repeat."""
    bpy.context.view_layer.update()  # or it would not list a floor that has just been made
    numbered = [replace(piece, id=str(n)) for n, piece in enumerate(new)]
    empty = Found(replace(room, objects=[]), floor, spot=(), walled=True, notes=[])
    yield from commit([change := Change(empty, replace(room, objects=numbered))], assets)
    return list(change.made.values())


def _check_floor(change: Change) -> None:
    floor, was_at = change.found.floor, change.found.floor_at
    if not (change.new or change.moved):
        return
    if floor.name not in bpy.context.view_layer.objects:
        raise ClipLayoutError(f"Stopped, because {floor.name} was removed")
    if was_at and not ownership.same_pose(np.array(world_matrix(floor)), np.array(was_at)):
        raise ClipLayoutError(f"Stopped, because {floor.name} was moved")


def _objects(piece: Piece) -> list[Object]:
    objects = [bpy.context.scene.objects.get(name) for name in piece.extra.get("objects", [piece.id])]
    if not all(objects):
        raise ClipLayoutError(f"Stopped, because {piece.id} was removed or renamed")
    if linked := next((obj for obj in objects if obj.library or obj.override_library), None):
        raise ClipLayoutError(f"{linked.name} is linked from another file and cannot be changed here")
    return objects


def _check(change: Change, audit: Audit) -> None:
    """The window stays live during a job, so the user may have taken a piece in hand."""
    _check_floor(change)
    free = change.found.free_ids
    for name in [*change.gone, *(str(piece.id) for piece in change.moved + change.refinished)]:
        if (root := _objects(change.before[name])[0]).name in free and audit.claim(root):
            raise ClipLayoutError(f"Stopped, because {name} was changed meanwhile")


def _home(change: Change, fresh: list[Collection]) -> Collection:
    change.collection = change.collection or home_of(change.found)
    if change.collection is None:
        change.collection = collection = bpy.data.collections.new(f"{room_label(change.after.room_type)} Furniture")
        bpy.context.scene.collection.children.link(collection)
        collection[TITLE] = collection.name
        fresh.append(collection)
    return change.collection


def home_of(found: Found) -> Collection | None:
    """The collection of ours that is this room's alone, or most of it."""
    return home_among(found.roots, found.spot, found.floor)


def make_home(found: Found) -> Collection:
    """The room's collection, with its scheme. A room that has none gets an empty one."""
    change = Change(found, found.room)
    _note_scheme(change, home := _home(change, []))
    return home


def _note_scheme(change: Change, home: Collection | None) -> None:
    room, found = change.after, change.found
    if home and found.floor:
        store(home, SCHEME, room.scheme)
        note_plan(home, room, found.floor)
    repaint_shell(found.room.scheme, room.scheme, partial(_is_in, room))


def _is_in(room: Room, spot: Vector) -> bool:
    return is_inside(pieces.to_world(room).inverted() @ spot, room)


def drop_if_empty(collections: Iterable[Collection]) -> None:
    """Slots that the user has set count as content."""
    empty = (c for c in set(collections) if TITLE in c and not c.objects and not c.children)
    bpy.data.batch_remove([c for c in empty if not only_kept(scheme_on(c))])


def _swap(changes: list[Change], fresh: list[Collection], audit: Audit, fingerprints: Fingerprints) -> list[Collection]:
    """Returns the collections that pieces have left."""
    leaving = [{name: _objects(change.before[name]) for name in change.gone} for change in changes]
    olds = [objects for room in leaving for objects in room.values()]
    # These two come first, as the audit is of the file before any change.
    elsewhere = _of_other_scenes()
    homes = {old: [c for c in audit.homes(old) if c not in elsewhere] for old, *_ in olds if KIND in old}
    discarded = {old for old in homes if not audit.holds_work(old)}
    heirs: dict[Object, Object] = {}
    for change, room in zip(changes, leaving, strict=True):
        _move(change, [old for old, *_ in room.values()])
        for name, root in change.made.items():
            if predecessor := change.predecessor(name):
                heirs[room[predecessor][0]] = root
            homes[root] = (predecessor and homes.get(room[predecessor][0])) or [_home(change, fresh)]
            for collection, obj in product(homes[root], objects_of(root)):
                collection.objects.link(obj)
    for old, *others in olds:
        if KIND in old:
            _hand_over(old, heirs.get(old))
        if old not in discarded:
            _hide([*objects_of(old), *others])
    alike = ((old, heir) for old, heir in heirs.items() if old in discarded and old[KIND] == heir[KIND])
    names = {
        heir: old.name for old, heir in alike if not old.name.startswith(pieces.name_for(old)) or _namesakes(old, heir)
    }
    emptied = [collection for old in discarded for collection in homes[old]]
    pieces.remove(discarded, audit.fingerprints)
    for change in changes:
        for name, root in change.made.items():
            root.name = names.get(root) or pieces.name_for(root)
            ownership.sign(root, homes[root], fingerprints)
            if change.predecessor(name) not in (None, *change.found.free_ids):
                del root[POSE]  # what follows a piece of the user's is the user's too
    return emptied


def _namesakes(old: Object, heir: Object) -> bool:
    return pieces.name_for(old) == pieces.name_for(heir)


def _move(change: Change, leaving: list[Object]) -> None:
    """Riders get off first, since each has a place of its own in the new layout."""
    moving = [_objects(piece) for piece in change.moved]
    for root in [*leaving, *(objects[0] for objects in moving)]:
        for rider in [obj for obj in (root, *root.children) if is_rider(obj) and not obj.library]:
            with ownership.handling(rider):
                reparent(rider, None)
    for piece, objects in zip(change.moved, moving, strict=True):
        for obj in (obj for obj in objects if obj.parent not in objects):
            with ownership.handling(obj):
                pieces.move(obj, change.before[str(piece.id)], piece, change.after)


def _hand_over(old: Object, heir: Object | None) -> None:
    """Its parent, and what the user has parented to it."""
    if heir and old.parent:
        reparent(heir, old.parent)
    own = objects_of(old)
    for child in [child for obj in own for child in obj.children if child not in own and not child.library]:
        reparent(child, heir)


def _seat(change: Change) -> None:
    roots = change.found.roots | change.made
    placed = [replace(piece, on=None) for piece in change.after.objects if piece.id in roots]
    for piece in placed:
        root = roots[str(piece.id)]
        hosts = [host for host in placed if piece.rests_on(host)]
        if hosts and not root.parent and not root.library:
            seat(root, roots[str(max(hosts, key=lambda host: host.bottom).id)])
        elif SEAT in root and not root.library:
            del root[SEAT]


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
