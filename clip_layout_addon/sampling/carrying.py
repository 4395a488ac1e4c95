"""Small things are lifted off while the furniture changes, and then go back: with their piece, or where they can."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..domain.asset import Asset, is_small
from ..domain.kinds import CARRIED, OTHER, kinds_with, mounted, spoken
from ..domain.room import Piece, Room, encloses
from ..domain.rule import HARD
from ..library.index import Library
from ..rules.boxes import Pair, box_of, stacked
from ..rules.checking import broken, clashes, costs
from ..rules.inspection import as_proposals
from ..rules.layouts import Layout, Placed
from ..rules.ledges import CHECKED_AS, ON_LEGS, ON_THE_FLOOR, RAISED, ledges_of
from ..rules.mounting import mount_of
from ..rules.roles import kind_number
from ..rules.runs import is_module
from .candidate import Candidate
from .goal import Plan
from .things.dressing import set_down

Where = tuple[Sequence[Placed], Sequence[str]]  # hosts and sorts of ledge
UNDERFOOT, OVERHANG, REACH = 0.04, 0.04, 1.2  # metres. Beyond the last, a changed piece is nothing to a thing


class Carried(NamedTuple):
    objects: list[Piece]
    numbers: dict[int, int]  # the new place among the objects, by the old one
    gone: list[Piece]  # those that found no place

    @property
    def notes(self) -> list[str]:
        names = ", ".join(dict.fromkeys(str(p.extra.get("label") or spoken(p.kind)) for p in self.gone))
        return [f"These found no place, and are gone: {names}"] if self.gone else []


def moved_with(piece: Piece, old: Piece, new: Piece) -> Piece:
    """As it stood to the old one."""
    center = (*new.point(*old.local(piece.center)), piece.center[2] + new.bottom - old.bottom)
    outline = piece.outline and [new.point(*old.local(corner)) for corner in piece.outline]
    return replace(piece, center=center, yaw=piece.yaw + new.yaw - old.yaw, outline=outline)


def is_where(piece: Piece, was: Piece) -> bool:
    return math.dist(piece.center, was.center) < 1e-3 and abs(math.remainder(piece.yaw - was.yaw, math.tau)) < 1e-3


def _is_built_as(piece: Piece, was: Piece) -> bool:
    return piece.asset == was.asset and math.dist(piece.size, was.size) < 2e-3


def stack_on(room: Room, indexes: Sequence[int]) -> list[int]:
    """These objects, and all that they carry in turn."""
    found = list(indexes)
    for host in found:
        found += [n for n, piece in enumerate(room.objects) if n not in found and piece.rests_on(room.objects[host])]
    return found


class Load:
    """The starter's small things among the `free` objects, and with `riders` all else that is free and carried."""

    def __init__(self, room: Room, free: Collection[int], library: Library, riders: bool = False) -> None:
        self.objects, self.library = room.objects, library
        self.carriers = {n: host for n in range(len(room.objects)) if (host := self._carrier_of(n)) is not None}
        self.lifted = {
            n
            for n, piece in enumerate(room.objects)
            if n in free and piece.asset in library.by_id and not piece.locked and not piece.extra.get("kept")
            and (is_small(piece) or (riders and n in self.carriers))
        }  # fmt: skip
        for n in sorted(self.carriers, key=lambda n: -room.objects[n].bottom):  # what carries one that stays, stays
            if n not in self.lifted:
                self.lifted.discard(self.carriers[n])
        self.rest = [n for n in range(len(room.objects)) if n not in self.lifted]
        self.room = replace(room, objects=[room.objects[n] for n in self.rest])

    def among_the_rest(self, numbers: Sequence[int]) -> list[int]:
        return [self.rest.index(n) for n in numbers if n not in self.lifted]

    def _carrier_of(self, n: int) -> int | None:
        piece = self.objects[n]
        if piece.kind not in CARRIED or is_module(piece):
            return None
        hosts = [
            m for m, host in enumerate(self.objects) if m != n and host.bottom < piece.bottom and piece.rests_on(host)
        ]
        return max(hosts, key=lambda m: (self.objects[m].id == piece.on, self.objects[m].bottom), default=None)

    def _companion_of(self, thing: Piece) -> int | None:
        """The piece that it is under, or hangs over."""
        for n in self.rest:
            piece = self.objects[n]
            if thing.bottom < UNDERFOOT and piece.kind in ON_LEGS and encloses(piece.corners(), thing.center):
                return n
            is_over = (
                thing.bottom > piece.top and piece.kind in mounted("floor") and math.cos(piece.yaw - thing.yaw) > 0.99
            )
            if (
                is_over
                and abs((at := piece.local(thing.center))[0]) < piece.size[0] / 2
                and abs(at[1] - piece.size[1] / 2) < 0.25
            ):
                return n
        return None

    def put_back(
        self,
        candidate: Candidate,
        objects: Sequence[Piece],
        heirs: Mapping[int, Piece | None],
        dropped: Collection[int] = (),
    ) -> Plan[Carried]:
        """`heirs` has the one of the `objects` that each of the rest now is, or None if it goes with its load."""
        if not self.lifted:
            order = {id(piece): n for n, piece in enumerate(objects)}
            return Carried(list(objects), {n: order[id(heir)] for n, heir in heirs.items() if heir}, [])
        layout, gone = candidate.layout, list[Piece]()
        candidate.start_from(objects)
        standing = {id(piece): placed for piece, placed in zip(objects, layout.placed, strict=True)}
        placed = {n: standing[id(heir)] if heir else None for n, heir in heirs.items()}
        pieces = {n: heir for n, heir in heirs.items() if heir}
        same = {
            id(heir)
            for n, heir in pieces.items()
            if is_where(heir, self.objects[n]) and _is_built_as(heir, self.objects[n])
        }
        settling = _Settling(candidate, [standing[id(piece)] for piece in objects if id(piece) not in same])
        # Those that can stay as they were come first, so that none is crowded out by one that had to move.
        waiting = sorted(self.lifted, key=lambda n: self.objects[n].bottom)
        for may_wander in (False, True):
            for n in [n for n in waiting if n not in placed]:
                thing, host = self.objects[n], self.carriers.get(n)
                if n in dropped or placed.get(host, thing) is None:  # type: ignore[arg-type]
                    placed[n] = None
                    continue
                if host in self.lifted and host not in placed:
                    continue
                by = self._companion_of(thing) if host is None else host
                old, asset = (
                    by is not None and layout.site.to_site(self.objects[by]),
                    self.library.by_id[str(thing.asset)],
                )
                was, new = layout.site.to_site(thing), placed.get(by)  # type: ignore[arg-type]
                found = settling.as_it_was(was, asset, old or None, new, host is not None) if not may_wander else None
                if may_wander:
                    found = yield from settling.elsewhere(was, asset, old if old and host is not None else None, new)
                    gone += [] if found else [thing]
                if found or may_wander:
                    placed[n] = found
        for n in self.lifted:
            if found := placed[n]:
                thing, now = self.objects[n], layout.site.to_room(found.piece)
                on = (
                    next((pieces.get(m, self.objects[m]).id for m in placed if placed[m] is found.carrier), None)
                    if found.carrier
                    else None
                )
                on = on or (found.carrier.piece.id if found.carrier else None)
                is_unchanged = is_where(now, thing) and (thing.on in (on, None))
                pieces[n] = (
                    thing
                    if is_unchanged
                    else replace(
                        thing, center=now.center, yaw=now.yaw, on=on if found.piece.bottom > UNDERFOOT else None
                    )
                )
        olds = {id(piece) for piece in pieces.values()}
        kept = sorted(pieces)
        after = [*(pieces[n] for n in kept), *(piece for piece in objects if id(piece) not in olds)]
        return Carried(after, {n: place for place, n in enumerate(kept)}, gone)

    def heirs(self, objects: Sequence[Piece], successors: Mapping[int, Piece] = {}) -> dict[int, Piece | None]:
        """By their ids, or else by their order. One that has none is left out, so its load looks for another."""
        by_id: dict[str | None, Piece] = {piece.id: piece for piece in objects if piece.id is not None}
        found = {
            n: successors.get(n)
            or by_id.get(self.objects[n].id)
            or (objects[m] if len(objects) == len(self.rest) else None)
            for m, n in enumerate(self.rest)
        }
        once = {id(heir): n for n, heir in found.items() if heir}
        return {n: found[n] for n in once.values()}


class _Settling:
    def __init__(self, candidate: Candidate, changed: list[Placed]) -> None:
        self.candidate, self.layout, self.changed = candidate, candidate.layout, changed
        self.boxes = stacked([placed.box for placed in changed])

    def as_it_was(
        self, was: Piece, asset: Asset, old: Piece | None, new: Placed | None, is_carried: bool
    ) -> Placed | None:
        """On its piece if it has one. What was only under or over one goes with it if it can, and else stays."""
        if is_carried and not (old and new):
            return None
        if old and new and is_carried and not _is_built_as(new.piece, old):
            return next(filter(None, (self._put(pose, asset, new) for pose in onto(self.layout, was, old, new))), None)
        if old and new and not is_where(new.piece, old):
            is_under = not is_carried and was.bottom < UNDERFOOT
            follows = is_carried or not is_under or _is_built_as(new.piece, old)
            carrier = new if is_carried or is_under else None
            found = (
                self._put(moved_with(was, old, new.piece), asset, carrier, with_its_like=is_carried)
                if follows
                else None
            )
            if found or is_carried:
                return found
            new = None
        is_sheltered = old and new and (is_carried or (was.bottom < UNDERFOOT and _is_built_as(new.piece, old)))
        return self._put(was, asset, new if is_sheltered else None, unmoved=True)

    def elsewhere(self, was: Piece, asset: Asset, old: Piece | None, new: Placed | None) -> Plan[Placed | None]:
        """On the piece that it was on or one of its kind, or on a ledge of the sort that it had."""
        wheres: list[Where]
        if old:
            kinds = kinds_with("unit") if old.kind in kinds_with("unit") else (old.kind,)
            hosts = [new, *filter(None, [new.carrier])] if new else []
            wheres = [(own, RAISED) for own in (hosts, self.layout.of_kind(*kinds) if not is_small(old) else []) if own]
        else:
            wheres = [
                ((), ("wall",) if mount_of(asset) == "wall" else ON_THE_FLOOR if was.bottom < UNDERFOOT else ("sill",))
            ]
        for where in wheres:
            if placed := (yield from set_down(self.candidate, [asset], *where)):
                return placed
        return None

    def _put(
        self, piece: Piece, asset: Asset, carrier: Placed | None, unmoved: bool = False, with_its_like: bool = False
    ) -> Placed | None:
        """One that is `unmoved` minds only the pieces that have changed."""
        layout, hangs = self.layout, mount_of(asset) == "wall"
        is_on_the_floor = piece.bottom < UNDERFOOT and not carrier
        if is_on_the_floor:
            rugs = (
                rug.piece for rug in layout.of_kind(*mounted("under")) if encloses(rug.piece.corners(), piece.center)
            )
            piece = replace(
                piece, center=(*piece.center[:2], max((rug.top for rug in rugs), default=0) + piece.size[2] / 2)
            )
        is_far = unmoved and Pair(box_of(piece), self.boxes).gap.min(initial=math.inf) > REACH
        if not is_far and not self._is_clear(piece, carrier, hangs, is_on_the_floor, unmoved, with_its_like):
            return None
        placed, lost = layout.placing(piece, asset, carrier if piece.bottom > UNDERFOOT else None, walk=is_on_the_floor)
        if any(rule.weight >= HARD for rule in lost):
            return None
        layout.add(placed)
        return placed

    def _is_clear(
        self,
        piece: Piece,
        carrier: Placed | None,
        hangs: bool,
        is_on_the_floor: bool,
        unmoved: bool,
        with_its_like: bool,
    ) -> bool:
        layout = self.layout
        proposal = as_proposals([layout], [piece], [carrier])
        if hangs or is_on_the_floor:
            proposal.kinds[:] = kind_number(CHECKED_AS["wall"] if hangs else OTHER)
        if hangs or not (unmoved or (with_its_like and is_small(piece))):
            return bool(costs(broken(layout.layouts, proposal))[0] < HARD)
        others = [
            layout.at_slot(layout.layouts.owners[layout.number, slot]) for slot in clashes(layout.layouts, proposal)[1]
        ]
        if unmoved:
            return not any(other in self.changed for other in others)
        return piece.top < layout.site.height and all(other and is_small(other.piece) for other in others)


def onto(layout: Layout, was: Piece, old: Piece, new: Placed) -> Iterator[Piece]:
    """At the same share of the new piece's width and depth, on its levels from the most like the old one."""
    piece = new.piece
    x, y = (at * piece.size[axis] / max(old.size[axis], 0.01) for axis, at in enumerate(old.local(was.center)))
    height = piece.bottom + (was.bottom - old.bottom) * piece.size[2] / max(old.size[2], 0.01)
    turned = replace(was, center=(*piece.point(x, y), 0.0), yaw=was.yaw + piece.yaw - old.yaw)
    pairs = [Pair(box_of(turned), ledge.box) for ledge in ledges_of(layout, new) if ledge.sort in RAISED]
    for pair in sorted(pairs, key=lambda pair: abs(pair.b.bottom - height) + max(0, pair.gap))[:2]:
        level, overhang = pair.b, OVERHANG * (pair.b.top > piece.top and not is_small(was))
        spare = np.array([level.half_x, level.half_y]) - pair.a_reach + overhang
        if spare.min() >= 0 and was.size[2] < level.top - level.bottom:
            at = level.point(*np.clip((pair.a_x, pair.a_y), -spare, spare).tolist())
            yield replace(turned, center=(float(at[0]), float(at[1]), float(level.bottom) + was.size[2] / 2))
