"""Furnish Flat: all rooms of the scene, in one scheme."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace

from bpy.types import Context

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..language.intent import type_named
from ..process.client import Job, paced
from ..sampling.flat import Flat
from .actions import counted, name_collection, own_text, show_verdicts, to_furnish, unpainted
from .backend import Answer, Supply, ask_for_rooms
from .build.changes import Change, commit
from .read import roomlist
from .read.reading import Found, read_rooms
from .read.strays import with_strays
from .read.surveying import READING


def furnish_flat(context: Context, supply: Supply, brief: Brief) -> Job[list[str]]:
    """A room that cannot be done is named, and does not cost the others."""
    rooms, notes = yield from read_rooms(context)
    if not rooms:
        raise ClipLayoutError(roomlist.NONE_FOUND)
    rooms = with_strays(rooms)
    bare: list[Room] = []

    def strip(n: int) -> None:
        bare.append(replace(_with_its_text(rooms[n]), id=n))

    yield from paced(READING, map(strip, range(len(rooms))))
    flat, answers = Flat(bare, [found.dwelling for found in rooms], brief), dict[int, Answer | str]()
    for turn, asked in flat.turns():
        doing = f"Furnishing: {len(flat.done) + len(flat.refused)} of {len(flat.wanted)} rooms"
        replies = yield from ask_for_rooms(doing, list(turn.values()), brief=asked.to_json(), supply=asdict(supply))
        for n, reply in zip(turn, replies, strict=True):
            answers[n] = reply
            flat.note(n, reply if isinstance(reply, str) else reply.room)
    done = {n: answer for n, answer in answers.items() if isinstance(answer, Answer)}
    changes = {n: Change(rooms[n], answer.room) for n, answer in done.items()}
    assets = {name: asset for answer in done.values() for name, asset in answer.assets.items()}
    yield from commit(list(changes.values()), assets)
    for n in (n for n in done if bare[n].description and bare[n].room_type != roomlist.type_of(rooms[n])):
        roomlist.remember(rooms[n], bare[n].room_type)
    names = roomlist.remember_all(rooms)
    show_verdicts(context, *(answer.room for n, answer in sorted(done.items()) if bare[n].description))
    for n, change in changes.items():
        name_collection(change, names[n], flat.style)
    if alone := [name for n, name in enumerate(names) if n not in flat.wanted]:
        notes.append(f"Left alone: {', '.join(alone)}")
    placed = sum(len(change.new) for change in changes.values())
    notes += [*flat.notes, *_by_room(answers, names), *unpainted(brief)]
    return [*notes, f"Placed {counted(placed)} in {counted(len(changes), 'room')}"]


def _with_its_text(found: Found) -> Room:
    """Its own words may say what type of room it is."""
    text, room_type = own_text(found), roomlist.type_of(found)
    room = to_furnish(found, type_named(text, room_type) or room_type, anew=True)
    return replace(room, description=text or None)


def _by_room(answers: dict[int, Answer | str], names: list[str]) -> Iterator[str]:
    """Each note once, with its rooms. What most of them say is about the brief."""
    rooms = defaultdict(list)
    for n, answer in sorted(answers.items()):
        for note in dict.fromkeys(answer.notes) if isinstance(answer, Answer) else [answer]:
            rooms[note].append(names[n])
    for note, where in rooms.items():
        general = len(where) > max(1, len(answers) / 2) and note not in answers.values()
        yield note if general else f"{', '.join(where)}: {note}"
