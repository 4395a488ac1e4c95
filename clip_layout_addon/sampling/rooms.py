"""Furnishing many rooms: checking each, sampling its candidates together, and keeping the best."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.finish import Scheme
from ..domain.kinds import kinds_with, spoken
from ..domain.room import Room
from ..domain.room_types import ROOM_TYPES, guessed_type
from ..domain.rule import HARD
from ..domain.schema import MAX_OBJECTS
from ..language.request import Request
from ..language.retrieval.guidance import Encode
from ..language.verdicts.description import check_description
from ..library.starter import STARTER_DRESSING
from ..rules.layouts import Layout
from ..rules.outline import floor_polygon
from ..rules.site import Site
from .batch import Setup
from .brief_reader import BriefReader
from .briefing import Briefing
from .candidate import Candidate
from .describing import Describing
from .furnishing import Furnishing, missing_in
from .goal import CONTENT, Plan
from .kitchens import RUN, SHORTEST
from .refusals import why_no_place
from .result import Result
from .things.dressing import dressing
from .unaided import unaided

Outcome = Result | ClipLayoutError
NO_STRAIGHT_WALL = f"Fitted units need a straight wall of {SHORTEST:g} m, which the room lacks"


@dataclass(frozen=True)
class _Task:
    site: Site
    variant: int
    briefing: Briefing
    notes: list[str]

    @property
    def request(self) -> Request:
        return self.briefing.request

    def key(self, brief: Brief) -> tuple[object, ...]:
        """Of its random streams."""
        return brief.seed, self.site.room.id, self.variant


def typed(room: Room, named: str | None = None) -> tuple[Room, list[str]]:
    """`named` is the type that its description names."""
    if room.room_type or named:
        return replace(room, room_type=room.room_type or named), []
    guess = guessed_type(floor_polygon(room).area)
    return replace(room, room_type=guess), [f"No room type was given; going by its area, it is furnished as {guess}"]


def site_for(room: Room, setup: Setup, unwanted: Collection[str] = ()) -> Site:
    """Unless the model, the library or the room's size rules it out."""
    site, name, library = Site(room), str(room.room_type), setup.library
    if name not in setup.model.config.room_types:
        raise RoomRefused(f"This model furnishes {', '.join(setup.model.config.room_types)}, not {name}")
    if site.area < ROOM_TYPES[name].least_area and not ROOM_TYPES[name].makes_do:
        raise RoomRefused(
            f"The room is too small for a {spoken(name)}: it has {site.area:.3g} m² "
            f"and needs at least {ROOM_TYPES[name].least_area:g} m²"
        )
    there = {*unwanted, *(piece.kind for piece in room.objects)}
    needed, fitted = [kind for kind in ROOM_TYPES[name].essentials if kind not in there], kinds_with("fitted")
    if RUN not in library.of_kind and any(kind in fitted for kind in needed):
        raise RoomRefused(
            f"The library has no fitted units, which a {spoken(name)} needs. "
            f"Add the starter library, or {STARTER_DRESSING} for only its units and accessories"
        )
    if lacking := next((kind for kind in needed if kind not in library.of_kind and kind not in fitted), None):
        held_back = any(asset.kind == lacking for asset in library.assets)
        but = ". Those it has are filtered out, or are placed only on request" if held_back else ""
        raise RoomRefused(f"The library has no {spoken(lacking)}, which a {spoken(name)} needs{but}")
    return site


def furnish_rooms(
    rooms: Sequence[tuple[Room, int]], brief: Brief, reader: BriefReader, made_with: dict[str, Any], at_once: int
) -> list[Outcome]:
    outcomes: dict[int, Outcome] = {}
    batches: dict[Setup, dict[int, _Task]] = {}
    first: dict[int, _Task] = {}  # the variants of a room share its site
    for n, (given, variant) in enumerate(rooms):
        try:
            own = reader.for_room(brief, given)
            room, notes = typed(given, None if given.room_type else reader.type_named(own))
            if room.room_type not in ROOM_TYPES:
                outcomes[n] = Result(room, [f"Left unfurnished: its type is {room.room_type}"])
                continue
            briefing = reader.briefing(own, room.room_type)
            site = (
                first[id(given)].site if id(given) in first else site_for(room, briefing.setup, briefing.request.waived)
            )
            first[id(given)] = batches.setdefault(briefing.setup, {})[n] = _Task(site, variant, briefing, notes)
        except ClipLayoutError as error:
            outcomes[n] = error
    for setup, tasks in batches.items():
        # Rooms of one type and size take about the same steps, and pad each other least.
        order = sorted(tasks, key=lambda n: (tasks[n].site.room.room_type, tasks[n].site.area))
        chunks = -(-len(order) * brief.candidates // at_once)
        for chunk in (order[len(order) * n // chunks : len(order) * (n + 1) // chunks] for n in range(chunks)):
            done = _furnish([tasks[n] for n in chunk], brief, setup, reader.encode, made_with)
            outcomes |= zip(chunk, done, strict=True)
    return [outcomes[n] for n in range(len(rooms))]


def _furnish(
    tasks: list[_Task], brief: Brief, setup: Setup, encode: Encode, made_with: dict[str, Any]
) -> list[Outcome]:
    """The candidates of a room vie in what it needs, which decides its design. Only the best is filled and dressed."""
    count, library = 1 if brief.raw else brief.candidates, setup.library
    keys = [(task.site, (*task.key(brief), n)) for task in tasks for n in range(count)]
    sampler, candidates = setup.sampler(keys)
    style = [library.by_id[name].at(0, 0, 0, 0) for name in brief.style if name in library.by_id]
    for n, task in enumerate(tasks):
        room, key = task.site.room, task.key(brief)
        scheme = task.briefing.stylist.scheme(room.scheme, room.objects, key, room_type=room.room_type)
        for candidate in candidates[n * count : (n + 1) * count]:
            candidate.style = style
            candidate.mess = candidate.mess if task.briefing.mess is None else task.briefing.mess
            task.briefing.stylist.lead(candidate, scheme, key)
    if brief.raw:
        sampler.complete({candidate: unaided(candidate, sampler.proposer, brief.most) for candidate in candidates})
        return [_result(task, c, None, brief, made_with) for task, c in zip(tasks, candidates, strict=True)]

    planners: dict[Candidate, Furnishing | Describing] = {}

    def arranging(n: int) -> Plan[float]:
        task, candidate = tasks[n // count], candidates[n]
        describes = task.request.asks_something
        planners[candidate] = Describing(candidate, setup, task.request, encode) if describes else Furnishing(candidate)
        return planners[candidate].arrange(brief.seed + task.variant, n % count, count)

    # Among equals the first wins, which has the seed's own place for the main piece. A faultless one needs no rivals.
    firsts = range(0, len(candidates), count)
    costs = sampler.complete({candidates[n]: arranging(n) for n in firsts})
    rivals = [rival for n in firsts if costs[candidates[n]] >= CONTENT for rival in range(n + 1, n + count)]
    costs |= sampler.complete({candidates[n]: arranging(n) for n in rivals})
    winners = [min(candidates[n : n + count], key=lambda c: costs.get(c, HARD) // CONTENT) for n in firsts]
    whole = [c for c, task in zip(winners, tasks, strict=True) if _will_do(task, c.layout)]
    sampler.complete({winner: planners[winner].fill() for winner in whole})
    sampler.complete({winner: dressing(winner, planners[winner].bars) for winner in whole})
    return [
        _result(task, winner, planners[winner], brief, made_with)
        if winner in whole
        else _too_small(task, winner.layout)
        for task, winner in zip(tasks, winners, strict=True)
    ]


def _result(task: _Task, candidate: Candidate, planner: object, brief: Brief, made_with: dict[str, Any]) -> Result:
    before, after, library, briefing = task.site.room, candidate.layout.room(), candidate.library, task.briefing
    key, new, scheme = task.key(brief), range(len(before.objects), len(after.objects)), candidate.scheme
    # A library's pieces were chosen to suit the scheme, and now the scheme meets them halfway.
    theirs = [after.objects[n] for n in new if not library.roles(after.objects[n].asset or "")]
    assert scheme
    if theirs and not briefing.wanted.styles:
        given = replace(before.scheme or Scheme(), style=scheme.style)
        scheme = briefing.stylist.scheme(given, [*before.objects, *theirs], key)
    numbers = planner.staged() if isinstance(planner, Describing) else {}
    finished = briefing.finished(after, new, scheme, key, numbers)
    after, staged = finished.room, {item: [finished.room.objects[n] for n in own] for item, own in numbers.items()}
    verdicts, unmet = check_description(task.request, before, after, library, staged, finished.granted)
    notes = [*task.notes, *unmet, *finished.notes]
    if not brief.raw and (missing := missing_in(candidate.layout, task.request.waived)):
        lacked = " or ".join(map(spoken, dict.fromkeys(missing)))
        crowded = "The room is too small, narrow or crowded for all that it needs"
        notes.append(f"{NO_STRAIGHT_WALL if _is_too_curved(task.site, missing) else crowded}, so it has no {lacked}")
    if absent := {asset.kind for asset in library.wanted} - {piece.kind for piece in after.objects}:
        notes.append(f"The room got no {' or '.join(map(spoken, sorted(absent)))}, so the chosen one is not in it")
    record = {
        "seed": brief.seed,
        "variant": task.variant,
        **made_with,
        **briefing.record([*finished.verdicts, *verdicts]),
    }
    return Result(replace(after, made_with=record), notes)


def _will_do(task: _Task, layout: Layout) -> bool:
    """Where the user has begun a kitchen, what it lacks is no reason to leave the rest of the room bare."""
    missing, room = set(missing_in(layout, task.request.waived)), task.site.room
    is_begun = missing <= set(kinds_with("fitted")) and any(piece.kind in kinds_with("unit") for piece in room.objects)
    return not missing or is_begun or ROOM_TYPES[str(room.room_type)].makes_do


def _is_too_curved(site: Site, missing: Collection[str]) -> bool:
    longest = max(math.dist(edge[:2], edge[2:]) for edge in site.edges.tolist())
    return longest < SHORTEST and any(kind in kinds_with("fitted") for kind in missing)


def _too_small(task: _Task, layout: Layout) -> RoomRefused:
    missing = missing_in(layout, task.request.waived)
    if len(layout.placed) + len(missing) > MAX_OBJECTS:
        return RoomRefused(f"The room has {layout.given} objects already, and the limit is {MAX_OBJECTS}")
    if _is_too_curved(task.site, missing):
        return RoomRefused(f"{NO_STRAIGHT_WALL}. Place a kitchen of your own first, or choose another room type")
    crowded = f"The room is too small, narrow or crowded for a {spoken(str(layout.site.room.room_type))}"
    library = task.briefing.setup.library
    if missing[0] in library.of_kind and (reason := why_no_place(layout, library, missing[0])):
        return RoomRefused(f"{crowded}. {reason}")
    lacked = ", ".join(map(spoken, dict.fromkeys(missing)))
    return RoomRefused(f"{crowded}: no place for the {lacked} leaves the doors clear and a way to walk")
