"""Furnish Flat: all rooms of the scene, in one scheme."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace

from bpy.types import Context

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.finish import Scheme
from ..domain.kinds import ACCESSORIES, kinds_with
from ..domain.room import Piece, Room, signed_area
from ..domain.room_types import ROOM_TYPES, TYPE_OF_ROLE
from ..domain.room_types.meanings import FOR_TWO, LEAST_FOR_TWO
from ..finishes.pictures import shown_in
from ..process.client import Job
from .actions import counted, name_collection, to_furnish, unpainted
from .backend import Answer, Supply, ask_for_rooms
from .build.changes import Change, commit
from .read import roomlist
from .read.homes import only_kept
from .read.reading import read_rooms
from .read.strays import with_strays

STYLE_SETTERS = 8  # the pieces that a flat's later rooms go by
AT_ONCE = 32  # rooms in one request


def furnish_flat(context: Context, supply: Supply, brief: Brief) -> Job[list[str]]:
    """A room that cannot be done is named, and does not cost the others."""
    rooms, notes = yield from read_rooms(context)
    if not rooms:
        raise ClipLayoutError("No room was found. Select a floor and mark it as one, or set Unit")
    if brief.description.strip():
        notes.append("The description is of one room, so it was not used")
    rooms = with_strays(rooms)
    bare = [replace(to_furnish(found, roomlist.type_of(found), anew=True), id=n) for n, found in enumerate(rooms)]
    wanted = sorted((n for n, room in enumerate(bare) if room.room_type in ROOM_TYPES), key=lambda n: _turn(bare[n]))
    descriptions = dict.fromkeys(wanted, "") | dict.fromkeys(_for_two(bare, [f.dwelling for f in rooms]), FOR_TWO)
    answers: dict[int, Answer | str] = {}
    done: dict[int, Answer] = {}
    style: tuple[str, ...] = ()
    while left := [n for n in wanted if n not in answers]:  # one room sets the style, and the others follow together
        turn = [n for n in left if descriptions[n] == descriptions[left[0]]][: AT_ONCE if done else 1]
        scheme = next((answer.room.scheme for answer in done.values()), None)
        hung = tuple(name for answer in done.values() for name in shown_in(answer.room.objects))
        replies = yield from ask_for_rooms(
            f"Furnishing: {len(answers)} of {len(wanted)} rooms",
            [_in_a_flat(bare[n], scheme) for n in turn],
            brief=replace(brief, style=style, description=descriptions[turn[0]], hung=hung).to_json(),
            supply=asdict(supply),
        )
        for n, reply in zip(turn, replies, strict=True):
            if isinstance(reply, str) and descriptions[n]:  # a bed for one is better than none
                descriptions[n] = ""
            else:
                answers[n] = reply
        done = {n: answer for n, answer in answers.items() if isinstance(answer, Answer)}
        pieces = (piece for answer in done.values() for piece in answer.room.objects)
        style = tuple(piece.asset for piece in pieces if piece.asset and _shows_a_style(piece))[:STYLE_SETTERS]
    changes = {n: Change(rooms[n], answer.room) for n, answer in done.items()}
    assets = {name: asset for answer in done.values() for name, asset in answer.assets.items()}
    yield from commit(list(changes.values()), assets)
    names = roomlist.remember_all(rooms)
    for n, change in changes.items():
        name_collection(change, names[n], style)
    if alone := [name for n, name in enumerate(names) if n not in wanted]:
        notes.append(f"Left alone: {', '.join(alone)}")
    placed = sum(len(change.new) for change in changes.values())
    notes += [*_by_room(answers, names), *unpainted(brief)]
    return [*notes, f"Placed {counted(placed)} in {counted(len(changes), 'room')}"]


def _area(room: Room) -> float:
    return abs(signed_area(room.floor))


def _shows_a_style(piece: Piece) -> bool:
    return piece.kind not in ACCESSORIES and piece.kind not in kinds_with("unit", "sanitary")


def _turn(room: Room) -> tuple[bool, int, float]:
    """The room with most of the user's furniture leads, or else the largest. Not a type with a style of its own."""
    telling = sum(bool(piece.clip_look or piece.asset) and _shows_a_style(piece) for piece in room.objects)
    return bool(ROOM_TYPES[str(room.room_type)].style), -telling, -_area(room)


def _for_two(rooms: list[Room], dwellings: list[int]) -> Iterator[int]:
    """The largest bedroom of each home, unless it has its bed."""
    bedrooms = [n for n, room in enumerate(rooms) if room.room_type == TYPE_OF_ROLE["private"]]
    for n in {dwellings[n]: n for n in sorted(bedrooms, key=lambda n: _area(rooms[n]))}.values():
        if _area(rooms[n]) > LEAST_FOR_TWO and all(p.kind not in kinds_with("slept_in") for p in rooms[n].objects):
            yield n


def _in_a_flat(room: Room, shared: Scheme | None) -> Room:
    """With the flat's scheme, but for the slots that the user has set in this room."""
    if not shared:
        return room
    own = only_kept(room.scheme) or Scheme()
    return replace(room, scheme=replace(shared, finishes=shared.finishes | own.finishes, kept=own.kept))


def _by_room(answers: dict[int, Answer | str], names: list[str]) -> Iterator[str]:
    """Each note once, with its rooms. What most of them say is about the brief."""
    rooms = defaultdict(list)
    for n, answer in sorted(answers.items()):
        for note in dict.fromkeys(answer.notes) if isinstance(answer, Answer) else [answer]:
            rooms[note].append(names[n])
    for note, where in rooms.items():
        general = len(where) > max(1, len(answers) / 2) and note not in answers.values()
        yield note if general else f"{', '.join(where)}: {note}"
