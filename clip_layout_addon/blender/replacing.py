"""Replace with prompt, for placed pieces and for the user's own objects."""

import math
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from bpy.types import Context, Object

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import CARRIED, kinds_with
from ..domain.limits import PROMPT_TEXT
from ..domain.room import Piece, Room
from ..domain.schema import room_to_json, to_json
from ..library.starter import DESIGNS
from ..process.client import Job
from ..process.headless import scratch_folder
from .actions import counted, show_verdicts
from .backend import Supply, answer_of, ask
from .build.changes import Change, commit
from .keep.hierarchy import middle_of
from .properties import KIND
from .read import roomlist
from .read.reading import Found, Target, read_room
from .read.roles import role_of
from .read.surveying import SURFACE_TYPES
from .read.targets import around, selected_pieces

SAME_SPOT = 0.05  # metres


@dataclass
class Replaced:
    messages: list[str]
    matches: list[dict[str, Any]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # of the new pieces


def replaceable(context: Context) -> list[Object]:
    """The selected pieces. With none among the selection, the user's own objects."""
    if roots := selected_pieces(context):
        return roots
    selected = context.view_layer.objects.selected
    shapes = (obj for obj in selected if obj.type in SURFACE_TYPES or obj.instance_collection or obj.children)
    return [obj for obj in shapes if role_of(obj)[0] not in ("floor", "space", "keep_clear")]


def replace_objects(
    context: Context, objects: list[Object], supply: Supply, prompt: str, asset: str = "", whole_set: bool = True
) -> Job[Replaced]:
    """The scene changes only once every one has a successor."""
    if not objects:
        raise ClipLayoutError("No furniture is selected")
    PROMPT_TEXT.check(prompt)
    rooms: list[tuple[Found, list[str]]] = []
    for obj in objects:
        if obj.library or obj.override_library:
            raise ClipLayoutError(f"{obj.name} is linked from another file and cannot be changed here")
        if not (known := next(((found, ids) for found, ids in rooms if _id_in(found, obj)), None)):
            rooms.append(known := ((yield from read_room(context, _target(obj))), []))
        if not (name := _id_in(known[0], obj)):
            raise ClipLayoutError(
                f"{obj.name} is no longer in a room" if KIND in obj
                else f"{obj.name} is no single piece of furniture in a room. Separate a joined mesh first"
            )  # fmt: skip
        known[1].append(name)

    result, changes = Replaced([]), []
    assets: dict[str, Asset] = {}
    refinished: list[Object] = []
    for found, names in rooms:
        objects_now = [
            p if n in found.free or not p.asset else replace(p, extra=p.extra | {"kept": True})
            for n, p in enumerate(found.room.objects)
        ]
        found.room = room = replace(found.room, room_type=roomlist.type_of(found), objects=objects_now)
        successors: dict[str, str] = {}
        # What stands on furniture comes first, as it might be gone once that is replaced.
        for old in sorted((p for p in room.objects if p.id in names), key=lambda piece: piece.kind not in CARRIED):
            ids = [str(piece.id) for piece in room.objects]
            if old.id in successors or old.id not in ids:
                continue
            group = [str(old.id), *(name for name in _rest_of_the_set(found, old, names, whole_set) if name in ids)]
            wishes = {"index": ids.index(group[0]), "also": [ids.index(name) for name in group[1:]], "asset": asset}
            reply = yield from ask(
                "Searching",
                "replace",
                room=room_to_json(room),
                prompt=prompt,
                supply=asdict(supply),
                folder=str(scratch_folder()),
                **wishes,
            )
            answer = answer_of(reply)
            heirs = dict(zip(group, reply["successors"], strict=True))
            now = {piece.id: piece for piece in answer.room.objects}
            look = now[heirs[group[0]]].finishes if reply["matches"] else None
            result.matches = [{"finishes": to_json(look)} | match for match in reply["matches"]]
            if reply["matches"]:
                room, stayed = _in_place(room, answer.room, heirs, afresh=bool(asset))
            else:  # a revision, in which a piece may only move, or go
                room, was = answer.room, {piece.id: piece.asset for piece in room.objects}
                stayed = [
                    name for name in group if name in now and now[name].asset == was[name] and name in found.roots
                ]
                heirs = {name: heir if heir and now[heir].asset != was[name] else "" for name, heir in heirs.items()}
                show_verdicts(context, room)
            successors |= heirs | dict.fromkeys(stayed, "")
            assets |= answer.assets
            refinished += [found.roots[name] for name in stayed]
            result.messages += answer.notes
        left = {piece.id for piece in room.objects}
        changes.append(Change(found, room, {old: new for old, new in successors.items() if new in left}))

    yield from commit(changes, assets)
    for root in (*refinished, *(change.made[name][0] for change in changes for name in change.successors.values())):
        root.select_set(True)
        context.view_layer.objects.active = root
        result.names.append(root.name)
    result.messages = [*dict.fromkeys(result.messages), f"Replaced {counted(len(result.names))}"]
    return result


def _in_place(before: Room, after: Room, heirs: dict[str, str], afresh: bool) -> tuple[Room, list[str]]:
    """A piece whose successor is the same shape on the same spot stays, and only takes that one's finishes.

    Returns the ids of those too. If the user has asked for a shape `afresh`, its finishes must differ for that.
    """
    olds, news = ({str(piece.id): piece for piece in room.objects} for room in (before, after))
    staying: dict[str | None, Piece] = {}
    for old, new in ((olds[name], news[heir]) for name, heir in heirs.items()):
        same = old.asset == new.asset and old.asset in DESIGNS and math.dist(old.center[:2], new.center[:2]) < SAME_SPOT
        if same and not (afresh and old.finishes == new.finishes):
            staying[new.id] = replace(old, finishes=new.finishes)
    objects = [staying.get(piece.id, piece) for piece in after.objects]
    objects = [replace(piece, on=staying[piece.on].id) if piece.on in staying else piece for piece in objects]
    return replace(after, objects=objects), [str(piece.id) for piece in staying.values()]


def _target(obj: Object) -> Target:
    if KIND in obj:
        return replace(around(obj), instead=None)
    shapes = [
        shape for shape in (obj, *obj.children_recursive) if shape.type in SURFACE_TYPES or shape.instance_collection
    ]
    if not shapes:
        raise ClipLayoutError("No furniture is selected")
    return Target(None, [middle_of(shapes)], exact=True)


def _id_in(found: Found, obj: Object) -> str | None:
    if KIND in obj:
        return obj.name if obj.name in found.roots else None
    names = {obj.name} if obj.type != "EMPTY" else {part.name for part in (obj, *obj.children_recursive)}
    return next((p.id for p in found.room.objects if names & set(p.extra.get("objects", ()))), None)


def _rest_of_the_set(found: Found, chair: Piece, selected: list[str], whole_set: bool) -> list[str]:
    """Chairs like this one: those that are selected, and those that the user has not made their own."""

    def alike(other: Piece) -> bool:
        same_size = np.allclose(other.size, chair.size, atol=0.02)
        return other.id != chair.id and other.kind == chair.kind and other.asset == chair.asset and same_size

    def may_go(n: int, other: Piece) -> bool:
        return other.id in selected or (whole_set and (n in found.free or "objects" in other.extra))

    if chair.kind not in kinds_with("table_seat"):
        return []
    return [str(p.id) for n, p in enumerate(found.room.objects) if alike(p) and may_go(n, p)]
