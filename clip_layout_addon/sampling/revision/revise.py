"""A revision as a whole: another type of room, other pieces, another look, and the verdict on each wish."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from ...domain.asset import is_small
from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError, RoomRefused
from ...domain.kinds import kinds_with, spoken
from ...domain.room import Room
from ...domain.room_types import ROOM_TYPES
from ...domain.wish import MET, Verdict
from ...language.grounding import revision_of
from ...language.intent import look_of
from ...language.removals import type_asked
from ...language.request import SELECTED, Request, selection_of
from ...language.verdicts.revision import RevisionCheck
from ...library.starter import belongs
from ..brief_reader import BriefReader
from ..candidate import Candidate
from ..carrying import stack_on
from ..goal import Plan
from ..piece_finishes import in_scheme, inherited
from ..request_goals import leans_on
from ..result import Result
from ..rooms import typed
from ..stylist import Stylist, Wanted
from .plan import RevisionPlan, free_in

if TYPE_CHECKING:
    from ..engine import Engine


def revised(
    engine: "Engine",
    reader: BriefReader,
    edit: Callable[..., Any],
    before: Room,
    brief: Brief,
    may_change: Sequence[int] | None,
    selection: Sequence[int],
) -> Result:
    text, library = ";".join(filter(str.strip, (brief.prompt, brief.description))), reader.library
    if not any(map(str.isalnum, text)) and not brief.wishes:
        raise ClipLayoutError('Say what is to change, such as "the bed on the other wall"')
    brief, key = replace(brief, prompt="", description=text), (brief.seed, text)
    room_type = typed(before if before.room_type in ROOM_TYPES else replace(before, room_type=None))[0].room_type
    selected = selection_of(before.objects[selection[0]], len(selection)) if selection else None
    request = reader.request(brief, text, str(room_type), selected, [piece.kind for piece in before.objects] or [""])
    free = free_in(before, may_change, library.by_id, selection)
    revision = revision_of(request, before, free, library, selection)
    if not selection and (wanted := type_asked(request, before)):
        return _retyped(engine, before, wanted, free, brief, request)
    briefing = reader.briefing(brief, str(room_type), request)
    plain = Stylist(reader.model, library, Wanted())
    scheme, planner = (
        plain.scheme(before.scheme, before.objects, key),
        RevisionPlan(revision, before, free, briefing, reader.encode),
    )

    def plan(candidate: Candidate, _: object) -> Plan[Any]:
        plain.lead(candidate, scheme, key)
        return planner.plan(candidate)

    objects, numbers = edit(planner.load.room, briefing.setup, key, plan), planner.numbers
    olds = {place: before.objects[n] for n, place in numbers.items()}
    new = [n for n, piece in enumerate(objects) if n not in olds or olds[n].asset != piece.asset]
    objects = in_scheme(objects, new, scheme, library, key)
    for n in (n for n in new if n in olds):
        objects[n] = inherited(objects[n], olds[n], library)
    ours = sorted({*new, *(numbers[n] for n in free if n in numbers)})
    room, notes, staged = replace(before, objects=objects), planner.notes, planner.staged
    if briefing.wanted.styles and not selection:
        result = engine.restyle(room, ours, replace(brief, prompt=look_of(request), description=""))
        ids = {piece.id: n for n, piece in enumerate(result.room.objects)}
        places = {n: ids.get(piece.id) if piece.id else n for n, piece in enumerate(objects)}
        ours = [m for n in ours if (m := places[n]) is not None]
        staged = {item: [m for n in own if (m := places[n]) is not None] for item, own in staged.items()}
        room, notes, scheme = result.room, notes + result.notes, result.room.scheme or scheme
    done = briefing.recoloured(room, ours, scheme, key, staged)
    room = done.room if request.bindings or room.scheme else replace(done.room, scheme=None)
    pieces = {item: [room.objects[n] for n in own] for item, own in staged.items()}
    verdicts, unmet = RevisionCheck(request, before, room, library, pieces, done.granted, revision).outcome()
    if not verdicts:
        unmet = ["Nothing in these words asks for a change"]
    record = {name: value for name, value in (before.made_with or {}).items() if name != "wishes"}
    record |= {"revisions": [*record.get("revisions", ()), text], "wishes": briefing.record(verdicts).get("wishes", [])}
    heirs = [own[0] for item, own in staged.items() if own and item.replaces and SELECTED in item.replaces.cues]
    successors = [
        room.objects[m].id if (m := numbers.get(n, next(iter(heirs), None))) is not None else None for n in selection
    ]
    return Result(replace(room, made_with=record), [*unmet, *notes, *done.notes], successors=successors)


def _retyped(engine: "Engine", before: Room, room_type: str, free: set[int], brief: Brief, request: Request) -> Result:
    """What suits the new type stays, in its style if it has one. If that leaves no space, all is furnished anew."""
    row, objects = ROOM_TYPES[room_type], before.objects
    defining = set(kinds_with("defining", "lounge", "sanitary", "unit", "fitted")).difference(row.essentials)
    astray = [
        n
        for n in free
        if is_small(objects[n]) or objects[n].kind in defining or not belongs(str(objects[n].asset), room_type)
    ]
    main = [objects[n].kind for n in astray if not is_small(objects[n])]
    astray += [n for n in free if not leans_on(objects[n]).isdisjoint(main)]
    for gone in (free.intersection(stack_on(before, astray)), free):
        kept = [n for n in range(len(objects)) if n not in gone]
        room = replace(before, room_type=room_type, objects=[objects[n] for n in kept], prompt=None, description=None)
        look = ", ".join(filter(None, (look_of(request), row.style)))
        ours = [place for place, n in enumerate(kept) if n in free]
        if look and ours:
            room = engine.restyle(room, ours, replace(brief, prompt=look, description="")).room
        try:
            result = engine.furnish(
                room, replace(brief, prompt=look, description=brief.description if request.asks_something else "")
            )
        except RoomRefused:
            if gone == free:
                raise
        else:
            break
    notes = [f"It is now a {spoken(room_type)}, and keeps {len(kept)} of its {len(objects)} objects"]
    made_with = (result.room.made_with or {}) | {
        "revisions": [*(before.made_with or {}).get("revisions", ()), brief.description]
    }
    if not request.asks_something:
        made_with["wishes"] = [asdict(Verdict(spoken(room_type), MET)), *made_with.get("wishes", ())]
    return Result(
        replace(result.room, made_with=made_with, prompt=before.prompt, description=before.description),
        [*result.notes, *notes],
    )
