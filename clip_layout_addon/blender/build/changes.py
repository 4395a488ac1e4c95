"""Carrying new layouts into the scene: all of them, or on any fault or cancel, none."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Vector

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.room import Piece, Room
from ...domain.room_types import room_label
from ...library.starter import DESIGNS
from ...process.client import Exclusive, Job, paced, to_the_end
from ..keep import ownership
from ..keep.hierarchy import all_children, world_matrix
from ..keep.riders import seat
from ..properties import SCHEME, SEAT, TITLE
from ..read.homes import home_among, note_plan, only_kept
from ..read.reading import Found, is_inside
from ..stored import scheme_on, store
from . import pieces
from .refinishing import discard
from .repainting import repaint_shell
from .stock import Stock
from .swap import Swap, hand_over

FINISHING = Exclusive("Finishing")


@dataclass
class Change:
    """Objects that are in `after` with the id that they had are the same, or have taken that one's place."""

    found: Found
    after: Room
    successors: dict[str, str] = field(default_factory=dict)  # the new id of each piece that the user asked to replace
    collection: Collection | None = None
    made: dict[str, list[Object]] = field(default_factory=dict)  # the objects of each new piece, the root first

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
    """In one empty room the pieces appear one by one. Otherwise they are built unseen, and then swapped in: each pause
    costs Blender a pass over all that is in the scene.

    Once the first of the old pieces has changed, there is no way back, and closing the job finishes it.
    """
    stock, live = Stock(assets), len(changes) == 1 and not (changes[0].gone or changes[0].moved)
    fresh: list[Collection] = []
    home = partial(_home, fresh=fresh)

    def build() -> Iterator[None]:
        for change in changes:
            for piece in change.new:
                yield from pieces.prepare(piece, stock)
                _check_floor(change)
                objects = change.made[str(piece.id)] = pieces.make(piece, change.after, change.found.floor, stock)
                if live:
                    pieces.link(objects, [home(change)])
                    ownership.sign(objects, [home(change)], stock.fingerprints)
                else:
                    stock.record(*(obj.data for obj in objects if obj.data))
                yield

    try:
        yield from paced("Placing the furniture", build())
        former = [change.collection or home_of(change.found) for change in changes]
        swap = yield from _checked(changes)
    except BaseException:
        _take_back([objects for change in changes for objects in change.made.values()])
        stock.discard_unused()
        with suppress(ReferenceError):
            drop_if_empty(fresh)
        raise

    def carry_out() -> Iterator[None]:
        if not live:
            yield from swap.exchange(home, stock.fingerprints)
        yield from swap.refinish()
        for change, collection in zip(changes, former, strict=True):
            yield from _seat(change)
            _note_scheme(change, change.collection or collection)

    def finishing() -> Job[None]:
        yield from paced(FINISHING, carry_out())
        for _ in swap.show():
            yield FINISHING
        drop_if_empty(swap.emptied)

    yield from to_the_end(finishing())


def _checked(changes: list[Change]) -> Job[Swap]:
    """The window stays live during a job, so the user may have taken a piece in hand."""
    updates: list[None] = []

    def note_update(*_: object) -> None:
        updates.append(None)

    yield FINISHING
    bpy.context.view_layer.update()
    bpy.app.handlers.depsgraph_update_post.append(note_update)
    try:
        yield from paced(FINISHING, (swap := Swap(changes)).check())
        bpy.context.view_layer.update()
    finally:
        with suppress(ValueError):  # loading a file has dropped it
            bpy.app.handlers.depsgraph_update_post.remove(note_update)
    if updates:  # by a script, or by a tool that was already in hand. So it is checked again, without a pause
        list((swap := Swap(changes)).check())
    for change in changes:
        _check_floor(change)
    return swap


def _take_back(made: list[list[Object]]) -> None:
    children, objects = all_children(), []
    for obj in (obj for piece in made for obj in piece):
        with suppress(ReferenceError):  # the user, or loading another file, has removed it already
            _ = obj.name
            objects.append(obj)
    hand_over(objects, None, children)
    discard(pieces.remove(objects))


def place_all(floor: Object, room: Room, new: list[Piece], assets: Mapping[str, Asset]) -> Job[list[Object]]:
    """Pieces from a room file, whose ids may be missing or repeat."""
    bpy.context.view_layer.update()  # or it would not list a floor that has just been made
    numbered = [replace(piece, id=str(n)) for n, piece in enumerate(new)]
    empty = Found(replace(room, objects=[]), floor, spot=(), walled=True, notes=[])
    yield from commit([change := Change(empty, replace(room, objects=numbered))], assets)
    return [root for root, *_ in change.made.values()]


def _check_floor(change: Change) -> None:
    floor, was_at = change.found.floor, change.found.floor_at
    if not (change.new or change.moved):
        return
    if floor.name not in bpy.context.view_layer.objects:
        raise ClipLayoutError(f"Stopped, because {floor.name} was removed")
    if was_at and not ownership.same_pose(np.array(world_matrix(floor)), np.array(was_at)):
        raise ClipLayoutError(f"Stopped, because {floor.name} was moved")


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


def _seat(change: Change) -> Iterator[None]:
    roots = change.found.roots | {name: root for name, (root, *_) in change.made.items()}
    placed = [replace(piece, on=None) for piece in change.after.objects if piece.id in roots]
    for piece in placed:
        root = roots[str(piece.id)]
        hosts = [host for host in placed if piece.rests_on(host)]
        if hosts and not root.parent and not root.library:
            seat(root, roots[str(max(hosts, key=lambda host: host.bottom).id)])
        elif SEAT in root and not root.library:
            del root[SEAT]
        yield
