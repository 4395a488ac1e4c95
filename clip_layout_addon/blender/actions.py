"""Furnish and replace, as jobs that the operators and the batch script share."""

from contextlib import suppress
from dataclasses import asdict, replace

import bpy
from bpy.types import Context, Object

from ..errors import ClipLayoutError
from ..library.asset import Asset
from ..scene.kinds import CARRIED, ROOM_TYPES, spoken
from ..scene.room import Piece, Room
from ..scene.schema import room_to_json
from ..worker.client import Job
from . import pieces
from .backend import Answer, Brief, Supply, ask_for_room
from .properties import KIND, ROOM_TYPE
from .reading import floor_of, has_finish, has_walls, read_room
from .shell import Shell
from .shell.openings import with_openings
from .stock import Stock


def lay_out(room: Room, supply: Supply, brief: Brief, variant: int = 0) -> Job[Answer]:
    wishes = {"brief": asdict(brief), "variant": variant}
    return ask_for_room("Furnishing", "furnish", room=room_to_json(room), supply=asdict(supply), **wishes)


def place_all(scene: bpy.types.Scene, floor: Object, room: Room, new: list[Piece], stock: Stock) -> Job[None]:
    """Place the pieces one by one, in a collection of their own. Cancelling takes all of it away again."""
    if not new:
        return
    room_type = ROOM_TYPES.get(room.room_type or "")
    collection = bpy.data.collections.new(f"{room_type.label if room_type else 'Room'} Furniture")
    scene.collection.children.link(collection)
    placed = []
    try:
        for piece in new:
            placed.append(pieces.place(piece, room, floor, [collection], stock))
            yield f"Placed the {spoken(piece.kind)}"
    except BaseException:
        for root in placed:
            with suppress(ReferenceError):  # the user, or loading another file, has removed it already
                pieces.remove([root])
        stock.discard_unused()
        with suppress(ReferenceError):
            if not collection.all_objects:
                bpy.data.collections.remove(collection)
        raise


def furnish(context: Context, floor: Object, supply: Supply, room_type: str, brief: Brief) -> Job[list[str]]:
    """Returns messages for the user, the summary last."""
    scene = context.scene
    found = yield from read_room(context, floor)
    answer = yield from lay_out(replace(found.room, room_type=room_type), supply, brief)
    new = answer.room.objects[len(found.room.objects) :]
    yield from place_all(scene, floor, answer.room, new, Stock(answer.assets))
    summary = f"Placed {len(new)} piece{'s' * (len(new) != 1)}"
    if any(piece.asset for piece in found.room.objects):
        summary += " beside those already there. For a new layout, undo or delete them first"
    return [*found.notes, *answer.notes, summary]


def add_shell(context: Context, floor: Object, seed: int) -> Job[list[str]]:
    """The shell of a preview, in a collection of its own. The user's floor stays as it is."""
    scene = context.scene
    if has_walls(context, floor):
        raise ClipLayoutError(f"{floor.name} has walls already")
    found = yield from read_room(context, floor)
    collection = bpy.data.collections.new("Room Shell")
    scene.collection.children.link(collection)
    shell = Shell(with_openings(found.room), seed)
    shell.add_walls(collection, framed=not found.room.openings)  # else the user's own stand in the holes
    shell.add_ceiling(collection)
    if not has_finish(floor):
        shell.add_floor(collection, "Parquet", height=0.001).hide_select = True
    return [*found.notes, f"Built the walls and ceiling in {collection.name}"]


def selected_pieces(context: Context) -> list[Object]:
    return list(dict.fromkeys(filter(None, map(pieces.piece_root, context.view_layer.objects.selected))))


def replace_pieces(roots: list[Object], supply: Supply, prompt: str) -> Job[list[str]]:
    """The scene changes only once every piece has a successor."""
    if not roots:
        raise ClipLayoutError("No placed furniture is selected")
    by_floor: dict[Object, list[Object]] = {}
    for root in roots:
        if root.library or root.override_library:
            raise ClipLayoutError(f"{root.name} is linked from another file and cannot be changed here")
        by_floor.setdefault(floor_of(root), []).append(root)

    swaps, riders, notes = [], [], []
    assets: dict[str, Asset] = {}
    for floor, on_floor in by_floor.items():
        room = (yield from read_room(bpy.context, floor)).room
        before = {piece.id: piece for piece in room.objects}
        successors = {}
        # What stands on furniture comes first, as it might be gone once that is replaced.
        for root in sorted(on_floor, key=lambda root: root[KIND] not in CARRIED):
            if root.name not in (names := [piece.id for piece in room.objects]):
                raise ClipLayoutError(f"{root.name} is no longer on {floor.name}, the floor it was placed on")
            index = names.index(root.name)
            room = replace(room, room_type=root.get(ROOM_TYPE) or None)
            answer = yield from ask_for_room(
                "Searching", "replace", room=room_to_json(room), index=index, prompt=prompt, supply=asdict(supply)
            )
            room = answer.room
            successors[root] = next((piece.id for piece in room.objects if piece.id not in names), root.name)
            notes += answer.notes
            assets |= answer.assets
        after = {piece.id: piece for piece in room.objects}
        swaps += [(root, after[name], room, floor) for root, name in successors.items() if name in after]
        swapped = {root.name for root, name in successors.items() if name in after}
        for name, piece in before.items():
            if name not in swapped and (name not in after or after[name].center != piece.center):
                riders.append((bpy.data.objects[name], piece, after.get(name), room))

    stock = Stock(assets)
    homes = [root.users_collection for root, *_ in swaps]  # fails before any change if one was deleted meanwhile
    for (old, piece, room, floor), collections in zip(swaps, homes, strict=True):
        new = pieces.place(piece, room, floor, collections, stock)
        pieces.succeed(old, new)
        name = old.name if old[KIND] == piece.kind else new.name
        pieces.remove([old])
        new.name = name
        new.select_set(True)
        bpy.context.view_layer.objects.active = new
    for root, was, now, room in riders:
        if now:
            pieces.move(root, was, now, room)
        else:
            pieces.release_children(root)
            pieces.remove([root])
    return [*dict.fromkeys(notes), f"Replaced {len(swaps)} piece{'s' * (len(swaps) != 1)}"]
