"""Carrying new layouts into the scene: all of them, or on any fault or cancel, none."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import bpy
from bpy.types import Collection, Object

from ..errors import ClipLayoutError
from ..library.asset import Asset
from ..scene.kinds import room_label
from ..scene.room import Piece, Room
from ..worker.client import Job, paced
from . import ownership, pieces
from .properties import ASSET, KIND, POSE, REPLACED, TITLE
from .reading import Found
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
        self.new = [
            p for name, p in now.items() if name in self.successors.values() or not _same(p, self.before.get(name))
        ]
        renewed = {piece.id for piece in self.new}
        self.gone = [name for name in self.before if name not in now or name in renewed]
        self.moved = [p for name, p in now.items() if name not in renewed and p != self.before[name]]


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
                _check_floor(change.found.floor)
                homes = [_home(change, fresh)] if live else []
                root = change.made[str(piece.id)] = pieces.place(piece, change.after, change.found.floor, homes, stock)
                ownership.sign(root)
                yield

    try:
        yield from paced("Placing the furniture", build())
        for change in changes:
            _check(change)
    except BaseException:
        for root in (root for change in changes for root in change.made.values()):
            with suppress(ReferenceError):  # the user, or loading another file, has removed it already
                pieces.release_children(root)
                pieces.remove([root])
        stock.discard_unused()
        with suppress(ReferenceError):
            drop_if_empty(fresh)
        raise
    for change in changes if not live else ():
        _swap(change, fresh)


def place_all(floor: Object, room: Room, new: list[Piece], assets: Mapping[str, Asset]) -> Job[None]:
    """Pieces from a room file, whose ids may be missing or repeat."""
    bpy.context.view_layer.update()  # or it would not list a floor that has just been made
    numbered = [replace(piece, id=str(n)) for n, piece in enumerate(new)]
    empty = Found(replace(room, objects=[]), floor, spot=(), walled=True, copies=[], notes=[])
    return commit([Change(empty, replace(room, objects=numbered))], assets)


def _check_floor(floor: Object) -> None:
    if floor.name not in bpy.context.view_layer.objects:
        raise ClipLayoutError(f"Stopped, because {floor.name} was removed")


def _objects(piece: Piece) -> list[Object]:
    objects = [bpy.context.scene.objects.get(name) for name in piece.extra.get("objects", [piece.id])]
    if not all(objects):
        raise ClipLayoutError(f"Stopped, because {piece.id} was removed or renamed")
    if linked := next((obj for obj in objects if obj.library or obj.override_library), None):
        raise ClipLayoutError(f"{linked.name} is linked from another file and cannot be changed here")
    return objects


def _check(change: Change) -> None:
    """The window stays live during a job, so the user may have taken a piece in hand."""
    _check_floor(change.found.floor)
    counts, free = ownership.identities(), change.found.free_ids
    for name in [*change.gone, *(str(piece.id) for piece in change.moved)]:
        if (root := _objects(change.before[name])[0]).name in free and ownership.claim(root, counts):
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
    names = set(found.roots)
    ours = (c for c in bpy.context.scene.collection.children_recursive if TITLE in c and not c.library)
    shares = {c: [obj.name in names for obj in c.objects if KIND in obj] for c in ours}
    return next((c for c, inside in shares.items() if 2 * sum(inside) > len(inside)), None)


def drop_if_empty(collections: Iterable[Collection]) -> None:
    bpy.data.batch_remove([c for c in set(collections) if TITLE in c and not c.objects and not c.children])


def _swap(change: Change, fresh: list[Collection]) -> None:
    olds = {name: _objects(change.before[name]) for name in change.gone}
    homes = {name: objects[0].users_collection for name, objects in olds.items() if KIND in objects[0]}
    predecessors = {new: old for old, new in change.successors.items()} | {
        name: name for name in olds if name in change.made
    }
    free = change.found.free_ids
    for name, root in change.made.items():
        for collection in homes.get(predecessors.get(name, "")) or [_home(change, fresh)]:
            for obj in pieces.objects_of(root):
                collection.objects.link(obj)
    for piece in change.moved:
        objects = _objects(piece)
        for obj in (obj for obj in objects if obj.parent not in objects):
            pieces.move(obj, change.before[str(piece.id)], piece, change.after)
        if piece.id in free:
            ownership.note_pose(objects[0])
    heirs = {old: change.made[new] for new, old in predecessors.items()}
    discarded, names = [], {}
    for name, (old, *others) in olds.items():
        heir = heirs.get(name)
        if heir and name not in free:
            del heir[POSE]  # what follows a piece of the user's is the user's too
        if heir and KIND in old:
            pieces.succeed(old, heir)
        if KIND not in old or ownership.is_edited(old):
            _hide([*pieces.objects_of(old), *others])
            continue
        if not heir:
            pieces.release_children(old)
        elif old[KIND] == heir[KIND]:
            names[heir] = old.name
        discarded.append(old)
    pieces.remove(discarded)
    for root in change.made.values():
        root.name = names.get(root) or pieces.name_for(root[KIND], root[ASSET])
    drop_if_empty(collection for collections in homes.values() for collection in collections)


def _hide(objects: list[Object]) -> None:
    for obj in objects:
        obj.select_set(False)
        obj.hide_viewport = obj.hide_render = obj[REPLACED] = True
