"""A revision from its words to the room as it should be: the pieces, then the small things, then the look."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...domain.asset import is_small
from ...domain.kinds import spoken
from ...domain.room import Piece, Room
from ...language.grounding import Revision
from ...language.request import Item
from ...language.retrieval.guidance import Encode
from ...library.starter import DESIGNS
from ...library.things import GROUPS
from ..briefing import Briefing
from ..candidate import Candidate
from ..carrying import Load, stack_on
from ..casting import Casting
from ..describing import barred_by
from ..goal import Plan
from ..request_goals import RequestGoals
from ..things.dressing import dressing
from ..things.groups import things_in, words_in
from ..things.requested import RequestedThings
from .changes import Changes
from .search import Outcome, Search

Staged = dict[Item, list[int]]  # the places of each item's pieces among the objects
TIDY_UP_TO = 0.25  # the mess of a group that a tidy room still has
_TIDY = {
    name
    for group in GROUPS.values()
    for word in words_in(group)
    for name in things_in(word)
    if group.mess <= TIDY_UP_TO and "??" not in word
}


class RevisionPlan:
    """Of one room. Afterwards `numbers` has the new place among the objects of each old one that is left."""

    def __init__(
        self, revision: Revision, room: Room, free: Collection[int], briefing: Briefing, encode: Encode
    ) -> None:
        self.revision, self.room, self.free, self.briefing, self.encode = revision, room, free, briefing, encode
        self.load = Load(room, free, briefing.library, riders=True)
        self.numbers: dict[int, int] = {}
        self.staged: Staged = {}
        self.notes: list[str] = []

    def plan(self, candidate: Candidate) -> Plan[list[Piece]]:
        layout, revision, relations = candidate.layout, self.revision, list(self.revision.request.relations)
        casting = Casting(self.briefing.setup, candidate.room_type, relations, self.encode)
        changes = Changes(revision, self.room, layout.site, self.load, self.free, casting, relations)
        goals = RequestGoals(candidate, casting, relations)
        outcome = (yield from Search(candidate, goals, changes).best()) if changes.moving or changes.removed else None
        if outcome is None or not self._is_taken_over(outcome):  # then what was to be replaced stays
            outcome, changes.removed = None, changes.removed - {n for own in revision.spots.values() for n in own}
        heirs, added = self._heirs(candidate, changes, outcome or Outcome())
        # A small thing that is to move or be another is set out anew.
        again = {
            item
            for item in changes.small + changes.items
            if changes.is_astray(item) or changes.needs_another_shape(item)
        }
        anew = {n for item in again for n in revision.olds.get(item, ()) if n in self.load.lifted}
        furniture = [*filter(None, heirs.values()), *(piece for own in added.values() for piece in own)]
        dropped = changes.removed | anew | self._cleared_away()
        carried = yield from self.load.put_back(candidate, furniture, heirs, dropped)
        self.numbers, self.notes = carried.numbers, self.notes + carried.notes
        places = {id(piece): n for n, piece in enumerate(carried.objects)}
        for item in (*changes.items, *changes.small, *revision.olds):
            olds = [carried.numbers[n] for n in changes.all_olds(item) if n in carried.numbers]
            self.staged[item] = [*olds, *(places[id(piece)] for piece in added.get(item, ()))]
        return (yield from self._dress(candidate, goals, changes, carried.objects))

    def _is_taken_over(self, outcome: Outcome) -> bool:
        """Whether all that was to be replaced has its successor."""
        olds = self.revision.olds
        return all(
            outcome.added.get(item) or olds[item] or item.is_small
            for item, spots in self.revision.spots.items()
            if spots
        )

    def _heirs(
        self, candidate: Candidate, changes: Changes, outcome: Outcome
    ) -> tuple[dict[int, Piece | None], dict[Item, list[Piece]]]:
        site, room, heirs = candidate.layout.site, self.room, dict[int, Piece | None]()
        for n in self.load.rest:
            old, placed = room.objects[n], outcome.placed.get(n)
            if n in changes.removed or (n in outcome.placed and not placed):
                heirs[n] = None
                self.notes += [] if n in changes.removed else [f"The {spoken(old.kind)} found no place, and is gone"]
            elif not placed or placed.piece is changes.pieces[n]:
                heirs[n] = old
            elif (new := site.to_room(placed.piece)).asset in (old.asset, ""):
                heirs[n] = replace(old, center=new.center, size=new.size, yaw=new.yaw, outline=new.outline)
            else:
                heirs[n] = replace(new, id=old.id, extra={k: v for k, v in old.extra.items() if k != "objects"})
        if moved := [spoken(room.objects[n].kind) for n in outcome.displaced if heirs[n]]:
            self.notes.append(f"Moved to make space: {', '.join(dict.fromkeys(moved))}")
        added: dict[Item, list[Piece]] = {}
        for item, own in outcome.added.items():
            for placed in own:
                piece = replace(site.to_room(placed.piece), id=room.free_id(placed.piece.kind))
                room = replace(room, objects=[*room.objects, piece])
                added.setdefault(item, []).append(piece)
        return heirs, added

    def _cleared_away(self) -> set[int]:
        """For "tidy", what only an untidy room has. For "less", or if there is none, every other stack too."""
        objects, briefing = self.room.objects, self.briefing
        if briefing.mess != 0:
            return set()
        named = {n for olds in self.revision.olds.values() for n in olds}
        things = [n for n in sorted(self.load.lifted - named) if is_small(objects[n])]
        untidy = {n for n in things if DESIGNS[str(objects[n].asset)].shape not in _TIDY}
        stacks = [n for n in things if n not in untidy and self.load.carriers.get(n) not in things]
        is_enough = len(untidy) > len(things) / 5 and briefing.setup.fullness >= briefing.brief.fullness
        return untidy if is_enough else untidy | set(sorted(stacks, key=lambda n: objects[n].size[2])[::2])

    def _dress(
        self, candidate: Candidate, goals: RequestGoals, changes: Changes, objects: list[Piece]
    ) -> Plan[list[Piece]]:
        small = [item for item in changes.small if len(self.staged[item]) < item.count]
        if small:
            after, staged = yield from self._set_out(candidate, goals, small, objects, self.staged)
            hosts = [r.other for item in small for r in goals.involving[item] if r.words == "on" and goals.failing(r)]
            if full := [n for host in hosts if isinstance(host, Item) for n in self.staged[host]]:
                after, staged = yield from self._in_front(candidate, goals, small, objects, full)
            objects, self.staged = after, staged
        if self.briefing.mess:
            candidate.start_from(objects)
            candidate.mess = self.briefing.mess
            yield from dressing(candidate, barred_by(self.revision.request))
            objects = [*objects, *candidate.layout.new_pieces(taken=[piece.id for piece in self.room.objects])]
        return objects

    def _set_out(
        self, candidate: Candidate, goals: RequestGoals, small: list[Item], objects: list[Piece], staged: Staged
    ) -> Plan[tuple[list[Piece], Staged]]:
        layout = candidate.layout
        candidate.start_from(objects)
        goals.pieces.clear()
        goals.pieces.update({item: [layout.placed[n] for n in own] for item, own in staged.items()})
        yield from RequestedThings(goals).all_of(small)
        numbers = {placed: n for n, placed in enumerate(layout.placed)}
        new = layout.new_pieces(taken=[piece.id for piece in self.room.objects])
        return [*objects, *new], {item: [numbers[placed] for placed in goals.pieces[item]] for item in staged}

    def _in_front(
        self, candidate: Candidate, goals: RequestGoals, small: list[Item], objects: list[Piece], full: list[int]
    ) -> Plan[tuple[list[Piece], Staged]]:
        """On a piece that is full, what was asked for comes before what was there."""
        room, named = replace(self.room, objects=objects), {n for own in self.staged.values() for n in own}
        free = {self.numbers[n] for n in self.free if n in self.numbers}
        load = Load(room, free.intersection(stack_on(room, full)) - named, self.briefing.library)
        staged = {item: load.among_the_rest(own) for item, own in self.staged.items()}
        after, staged = yield from self._set_out(candidate, goals, small, load.room.objects, staged)
        carried = yield from load.put_back(candidate, after, dict(zip(load.rest, after, strict=False)))
        self.numbers = {n: carried.numbers[m] for n, m in self.numbers.items() if m in carried.numbers}
        self.notes += carried.notes
        places = {id(piece): n for n, piece in enumerate(carried.objects)}
        return carried.objects, {item: [places[id(after[n])] for n in own] for item, own in staged.items()}


def free_in(room: Room, free: Sequence[int] | None, known: Collection[str], selection: Sequence[int]) -> set[int]:
    """What may change: all that came from a library and is not the user's, unless it carries something that is."""
    objects = room.objects
    ours = (n for n, piece in enumerate(objects) if piece.asset in known and not piece.extra.get("kept"))
    found = {n for n in (*(ours if free is None else free), *selection) if not objects[n].locked}
    theirs = [piece for n, piece in enumerate(objects) if n not in found and piece.bottom > 0.05]
    return {n for n in found if not any(piece.rests_on(objects[n]) for piece in theirs)}
