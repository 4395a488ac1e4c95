"""Holding finished rooms to the rules, whoever made them. This is what "sound" and "well designed" mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..domain.asset import Asset, is_a_thing, is_small
from ..domain.kinds import CARRIED, MAY_HANG, kind_of, mounted
from ..domain.room import Piece, Room, placing_order
from ..domain.rule import HARD, POINT, Rule
from ..domain.sills import is_on_a_sill
from .boxes import Pair, box_of, stacked
from .checking import broken, clashes
from .design import faults_of_the_whole
from .layouts import NO_CARRIER, Layout, Layouts, Placed, Proposals
from .ledges import ON_LEGS, TOP_ONLY
from .predicates import holds
from .roles import CLASHES, COLLIDES, RULE_NUMBERS, RULES, kind_number
from .site import Site

SLACK = 0.02  # metres of overlap or overhang that nobody sees
ON_A_WALL = Rule("", "backs_onto", ("wall",), 0.3, share=0.7)
AT_ONCE = 128


@dataclass
class Report:
    faults: list[tuple[int | None, Rule]] = field(default_factory=list)  # by the piece's place among the objects
    destinations: int = 0  # the doors and pieces that a walkway has to lead to

    @property
    def is_sound(self) -> bool:
        return all(rule.weight < HARD for _, rule in self.faults)

    @property
    def is_well_designed(self) -> bool:
        return all(rule.weight < POINT for _, rule in self.faults)

    def pieces_that(self, broke: Rule) -> set[int | None]:
        return {n for n, rule in self.faults if rule == broke}


def inspect(rooms: Sequence[Room], assets: Mapping[str, Asset] | None = None) -> list[Report]:
    """The pieces are put back one by one, in the order of placing."""
    chunks = (rooms[n : n + AT_ONCE] for n in range(0, len(rooms), AT_ONCE))
    return [report for chunk in chunks for report in _inspect(chunk, assets or {})]


def _inspect(rooms: Sequence[Room], assets: Mapping[str, Asset]) -> list[Report]:
    layouts, reports = Layouts([Site(room) for room in rooms], assets), [Report() for _ in rooms]
    orders = [_order_in(room) for room in rooms]
    for step in range(max(map(len, orders))):
        due = [layout for layout, order in zip(layouts.rooms, orders, strict=True) if step < len(order)]
        pieces = [layout.site.to_site(layout.site.room.objects[orders[layout.number][step]]) for layout in due]
        pieces = [replace(piece, asset=piece.asset or "") for piece in pieces]  # as strict with all as with ours
        carriers = [_carrier(layout, piece) for layout, piece in zip(due, pieces, strict=True)]
        proposals = as_proposals(due, pieces, carriers)
        verdicts = broken(layouts, proposals, SLACK, thorough=True)
        for n, slot in zip(*clashes(layouts, proposals, SLACK), strict=True):  # a collision is the fault of both
            layout = due[n]
            collides = CLASHES[proposals.kinds[n], layouts.roles[layout.number, slot]] == RULE_NUMBERS[COLLIDES]
            if collides and (other := layout.at_slot(layouts.owners[layout.number, slot])):
                reports[layout.number].faults.append((orders[layout.number][layout.placed.index(other)], COLLIDES))
        for layout, piece, carrier, found in zip(due, pieces, carriers, verdicts, strict=True):
            placed, lost = layout.placing(piece, assets.get(str(piece.asset)), carrier)
            layout.add(placed)
            report, rules = reports[layout.number], [*(RULES[n] for n in found.nonzero()[0]), *lost]
            binding = HARD if is_a_thing(piece) else 0  # the habits are those of a piece that stands alone
            report.faults += [(orders[layout.number][step], rule) for rule in rules if rule.weight >= binding]
            report.destinations += any(r.test == "reachable" and r.weight == HARD for r in kind_of(piece.kind).rules)
    for layout, report in zip(layouts.rooms, reports, strict=True):
        report.faults += [(None, rule) for rule in faults_of_the_whole(layout)]
        report.destinations += sum(opening.kind == "door" for opening in layout.site.openings)
    return reports


def _order_in(room: Room) -> list[int]:
    """A thing comes after what it stands on. What is on a sill is beyond the room's outline, and in nobody's way."""

    def turn(piece: Piece) -> tuple[float, ...]:
        return 1 + piece.bottom if is_small(piece) else 0, *placing_order(piece)

    pieces = room.objects
    within = (n for n, p in enumerate(pieces) if not (p.kind in CARRIED and is_on_a_sill(room.openings, p.center)))
    return sorted(within, key=lambda n: turn(pieces[n]))


def _carrier(layout: Layout, piece: Piece) -> Placed | None:
    """The piece in whose box a thing may be: it is on its top, on a shelf or a seat, or between its legs."""
    carrier = layout.carrier_of(replace(piece, on=None))
    if not carrier and piece.kind in CARRIED and piece.bottom < 2 * SLACK:
        hosts = (placed for placed in layout.of_kind(*ON_LEGS) if placed.piece.top > piece.top)
        return next((host for host in hosts if Pair(box_of(piece), host.box).a_is_over_b()), None)
    on_top = carrier and abs(piece.bottom - carrier.piece.top) < 1.5 * SLACK
    return carrier if carrier and (on_top or carrier.piece.kind not in TOP_ONLY) else None


def as_proposals(rooms: Sequence[Layout], pieces: Sequence[Piece], carriers: Sequence[Placed | None]) -> Proposals:
    """Pieces just as they are, one for each of these layouts, in its site's frame."""
    slots = np.array([room.slots[c] if c else NO_CARRIER for room, c in zip(rooms, carriers, strict=True)])
    numbers, kinds = np.array([(room.number, kind_number(p.kind)) for room, p in zip(rooms, pieces, strict=True)]).T
    proposals = Proposals(numbers, kinds, stacked([box_of(piece) for piece in pieces]), slots, slots >= 0)
    carried, hung = (
        np.array([p.kind in mounted(*mounts) for p in pieces]) for mounts in (("surface",), ("wall", "opening"))
    )
    may_hang, on_a_wall = np.array([p.kind in MAY_HANG for p in pieces]), holds(rooms[0].layouts, proposals, ON_A_WALL)
    stands = (slots >= 0) | np.array([is_a_thing(piece) and piece.bottom < 2 * SLACK for piece in pieces])
    return proposals._replace(supported=np.where(carried, stands | (may_hang & on_a_wall), ~hung | on_a_wall))
