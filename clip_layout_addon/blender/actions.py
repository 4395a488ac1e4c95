"""What the buttons do, as jobs that the operators and the batch script share.

Each returns messages for the user, the summary last.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from bpy.types import Context
from mathutils import Vector

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.kinds import spoken
from ..domain.room import Room
from ..domain.schema import room_to_json
from ..language.intent import as_a_look, type_named
from ..language.looks import read_look
from ..language.prompts import clean_prompt
from ..process.client import Job
from .backend import Answer, Supply, ask_for_room
from .build.changes import Change, commit, home_of
from .build.pieces import to_world
from .build.repainting import sign_shell
from .build.shell import Shell
from .build.shell.completing import complete
from .build.shell.openings import with_openings
from .properties import STYLE, TITLE
from .read import roomlist
from .read.homes import only_kept
from .read.reading import Found, Target, placed_pieces, read_room, read_rooms
from .read.strays import apart, kin_of, with_strays
from .read.targets import around


def counted(count: int, noun: str = "piece") -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def lay_out(room: Room, supply: Supply, brief: Brief) -> Job[Answer]:
    return ask_for_room("Furnishing", "furnish", room=room_to_json(room), brief=brief.to_json(), supply=asdict(supply))


def in_its_style(found: Found, brief: Brief) -> Brief:
    """A room of a flat keeps the flat's style, unless a prompt or picture asks for another."""
    home = home_of(found)
    has_its_own = as_a_look(brief).prompt or brief.picture
    return replace(brief, style=tuple(home.get(STYLE, []))) if home and not has_its_own else brief


def own_text(found: Found) -> str:
    entry = roomlist.entry_of(found)
    return entry.text.strip() if entry else ""


def show_verdicts(context: Context, *rooms: Room) -> None:
    verdicts = [verdict for room in rooms for verdict in (room.made_with or {}).get("wishes", ())]
    context.scene.clip_layout.verdicts = json.dumps(verdicts) if verdicts else ""


def to_furnish(found: Found, room_type: str | None, anew: bool = False) -> Room:
    """Without its free pieces. It keeps its whole scheme if pieces stay, or in a flat that is not done `anew`."""
    home = home_of(found)
    bound = len(found.roots) > len(found.free) or (not anew and home is not None and STYLE in home)
    return replace(found.bare, room_type=room_type, scheme=found.room.scheme if bound else only_kept(found.room.scheme))


def furnish(
    context: Context,
    target: Target,
    supply: Supply,
    brief: Brief,
    room_type: str | None = None,
    usual_type: str | None = None,
) -> Job[list[str]]:
    """The pieces that are not the user's make way for new ones. `usual_type` is for a room that has none."""
    (found,) = with_strays([(yield from read_room(context, target))])
    brief = replace(brief, description=own_text(found) or brief.description)
    named = type_named(f"{brief.description}. {brief.prompt}", roomlist.type_of(found))
    room_type = room_type or named or roomlist.type_to_furnish(found, usual_type)
    brief = in_its_style(found, brief)
    answer = yield from lay_out(to_furnish(found, room_type), supply, brief)
    yield from commit([change := Change(found, answer.room)], answer.assets)
    name_collection(change, roomlist.remember(found, room_type))
    show_verdicts(context, answer.room)
    summary = f"Placed {counted(len(change.new))}"
    if kept := len(found.roots) - len(found.free):
        summary += f" around {kept} of yours"
    return [*found.notes, *answer.notes, *unpainted(brief), summary]


def unpainted(brief: Brief) -> list[str]:
    """A wish for walls or a floor goes into the scheme, which the user's own do not follow."""
    bindings = read_look(clean_prompt(as_a_look(brief).prompt)[0]).bindings
    if any(binding.slot in ("wall", "feature", "floor", "trim") for binding in bindings):
        return [
            "The walls and floor have that finish in a preview's own shell and in Keep Walls. "
            "Paint My Walls gives it to yours"
        ]
    return []


def name_collection(change: Change, name: str, style: Sequence[str] = ()) -> None:
    """The collection follows the room's name, unless the user has renamed it."""
    if collection := change.collection:
        if collection.name == collection[TITLE]:
            collection.name = f"{name} Furniture"
            collection[TITLE] = collection.name
        if style:
            collection[STYLE] = list(style)


def find_rooms(context: Context) -> Job[list[str]]:
    rooms, notes = yield from read_rooms(context)
    roomlist.remember_all(rooms)
    if not rooms:
        notes.append("A room needs a level floor. Select one and mark it as a floor, or set Unit")
    return [*notes, f"Found {counted(len(rooms), 'room')}"]


def _edit(
    found: Found, status: str, action: str, supply: Supply, brief: Brief, **arguments: Any
) -> Job[tuple[Change, list[str]]]:
    room = room_to_json(replace(found.room, room_type=roomlist.type_of(found)))
    arguments |= {"room": room, "brief": brief.to_json(), "supply": asdict(supply)}
    answer = yield from ask_for_room(status, "revise", action=action, **arguments)
    yield from commit([change := Change(found, answer.room)], answer.assets)
    return change, answer.notes


def _with_free_pieces(found: Found) -> Found:
    if not found.free:
        why = "all of its pieces are yours. Unlock hands one back" if found.roots else "it has no placed furniture"
        raise ClipLayoutError(f"Nothing in this room can change: {why}")
    return found


def rearrange(context: Context, target: Target, supply: Supply, brief: Brief) -> Job[list[str]]:
    found = _with_free_pieces(*with_strays([(yield from read_room(context, target))]))
    unstyled = Brief(fullness=brief.fullness, seed=brief.seed, candidates=brief.candidates)
    _, notes = yield from _edit(found, "Rearranging", "rearrange", supply, unstyled, free=found.free)
    return [*notes, f"Rearranged {counted(len(found.free))}"]


def restyle(context: Context, target: Target, supply: Supply, brief: Brief) -> Job[list[str]]:
    found = _with_free_pieces((yield from read_room(context, target)))
    home = home_of(found)
    change, notes = yield from _edit(found, "Restyling", "restyle", supply, as_a_look(brief), free=found.free)
    if home:
        home.pop(STYLE, None)
    return [
        *notes,
        *unpainted(brief),
        f"Restyled {counted(len(change.new) + len(change.refinished))}",
    ]


def revise(context: Context, target: Target, supply: Supply, brief: Brief) -> Job[list[str]]:
    found = yield from read_room(context, target)
    room_type = roomlist.type_of(found)
    change, notes = yield from _edit(found, "Revising", "revise", supply, brief, free=found.free)
    if change.after.room_type != room_type:
        name_collection(change, roomlist.remember(found, change.after.room_type))
    show_verdicts(context, change.after)
    replaced = {str(piece.id) for piece in change.new}.intersection(change.gone)
    counts = {
        "added": len(change.new) - len(replaced), "removed": len(change.gone) - len(replaced),
        "replaced": len(replaced), "moved": len(change.moved), "refinished": len(change.refinished),
    }  # fmt: skip
    done = ", ".join(f"{verb} {count}" for verb, count in counts.items() if count)
    return [*notes, *unpainted(brief), f"Revised: {done or 'no piece has changed'}"]


def add_piece(
    context: Context, target: Target, supply: Supply, brief: Brief, room_type: str, kind: str | None, at: Vector | None
) -> Job[list[str]]:
    """`room_type` is for a room that has none yet."""
    found = yield from read_room(context, target)
    found.room = replace(found.room, room_type=roomlist.type_of(found) or room_type)
    point = (to_world(found.room).inverted() @ at)[:2] if at is not None else None
    if point and not any(found.room.holds((point[0] + dx, point[1] + dy)) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)):
        raise ClipLayoutError("The 3D cursor is outside the room")
    change, notes = yield from _edit(found, "Adding a piece", "add", supply, as_a_look(brief), kind=kind, at=point)
    return [*found.notes, *notes, f"Added the {spoken(change.new[0].kind)}"]


def clear(context: Context, target: Target | None) -> Job[list[str]]:
    """Without a target, every room."""
    rooms = [(yield from _room_to_clear(context, target))] if target else (yield from _furnished_rooms(context))
    emptied = (home_of(found) for found in rooms if len(found.free) == len(found.roots))
    for home in filter(None, emptied):  # it may stay for its kept slots, but is no longer part of a flat
        home.pop(STYLE, None)
    yield from commit([Change(found, to_furnish(found, found.room.room_type, anew=True)) for found in rooms], {})
    removed, standing = sum(len(found.free) for found in rooms), sum(len(found.roots) for found in rooms)
    return [f"Removed {counted(removed)}" + (f", and left {standing - removed} of yours" if standing > removed else "")]


def _room_to_clear(context: Context, target: Target) -> Job[Found]:
    try:
        return with_strays([(yield from read_room(context, target, purpose=""))])[0]
    except RoomRefused:
        if not target.piece:
            raise
        return apart(kin_of(target.piece))


def _furnished_rooms(context: Context) -> Job[list[Found]]:
    rooms: list[Found] = []
    seen: set[str] = set()
    for root in placed_pieces(context):
        if root.name not in seen:
            with suppress(RoomRefused):  # it stands in no room, so the user has moved it or its floor
                found = yield from read_room(context, replace(around(root), instead=None), purpose="")
                rooms.append(replace(found, free=[n for n in found.free if found.room.objects[n].id not in seen]))
                seen |= set(found.roots)
    housed = {name for found in rooms for name in found.roots}
    return [*rooms, apart([root for root in placed_pieces(context) if root.name not in housed])]


def add_shell(context: Context, target: Target, seed: int) -> Job[list[str]]:
    """The shell of a preview, in a collection of its own. The user's floor stays as it is."""
    scene = context.scene
    found = yield from read_room(context, target, purpose="")
    if found.walled:
        raise ClipLayoutError(f"{found.floor.name} has walls already")
    shell = Shell(with_openings(found.room), seed)
    collection = complete(scene, shell, found.floor, framed=not found.room.openings)
    sign_shell(collection.objects, found.spot)
    return [*found.notes, f"Built the walls and ceiling in {collection.name}"]
