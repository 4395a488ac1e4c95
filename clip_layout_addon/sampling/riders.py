"""What stood on a piece that is replaced, set down again on its successor."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import CARRIED, mounted, spoken
from ..domain.room import Piece, Room
from ..domain.rule import HABIT, HARD
from ..rules.runs import is_module
from .candidate import Candidate
from .goal import GUESSES, WIDEST, Goal, Plan

ANY_SMALL_THING = mounted("surface")[-1]  # the kind that an object of the user's is set down as


def _rides_on(piece: Piece, host: Piece) -> bool:
    """A splashback stays where it is."""
    return piece.rests_on(host) and not is_module(piece)


def without(pieces: list[Piece], olds: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not any(piece is old or _rides_on(piece, old) for old in olds)]


def name_of(piece: Piece) -> str:
    return str(piece.id or f"The {spoken(piece.kind)}")


def swapped(candidate: Candidate, room: Room, old: Piece, new: Piece) -> Plan[tuple[Room, list[Piece]]]:
    """The room with what stood on the old piece set down again, and those of them that found no place."""
    objects, gone = list[Piece](), list[Piece]()
    if any(_rides_on(piece, old) for piece in room.objects):
        candidate.start_from([*without(room.objects, [old]), new])
    for piece in room.objects:
        if piece is old or not _rides_on(piece, old):
            objects.append(new if piece is old else piece)
        elif settled := (yield from _set_down(candidate, piece, old, new)):
            objects.append(settled)
        else:
            gone.append(piece)
    return replace(room, objects=objects), gone


def _set_down(candidate: Candidate, rider: Piece, old: Piece, new: Piece) -> Plan[Piece | None]:
    """Where it was, or at the same place on the new piece, or where the network puts it."""
    site, known = candidate.layout.site, candidate.library.by_id.get(rider.asset or "")
    asset = (
        replace(known, size=rider.size) if known and rider.kind in CARRIED else Asset("", ANY_SMALL_THING, rider.size)
    )
    was, from_, to = map(site.to_site, (rider, old, new))
    x, y = (at * to.size[axis] / max(from_.size[axis], 0.01) for axis, at in enumerate(from_.local(was.center)))
    yaw, bottom = was.yaw + to.yaw - from_.yaw, rider.bottom * new.top / old.top
    stays = [(*was.center[:2], was.yaw, was.bottom)]
    may_move = not rider.locked and (rider.kind in CARRIED if known else "objects" in rider.extra)
    unmoved = [
        lambda few: (
            HARD
            * (
                np.hypot(few.boxes.x - was.center[0], few.boxes.y - was.center[1])
                + np.abs(few.boxes.bottom - was.bottom)
                > 0.005
            )
        )
    ]
    goal = Goal(asset.kind, (GUESSES,), HARD, [asset], however_odd=True)
    if placed := (yield replace(goal, guesses=lambda _: stays, costs=unmoved)):
        return replace(rider, on=placed.carrier.piece.id if placed.carrier and rider.on is not None else None)
    if may_move:
        placed = yield replace(
            goal, guesses=lambda _: [(*to.point(x * share, y * share), yaw, bottom) for share in (1, 0.8, 0.5, 0)]
        )
        placed = placed or (known and (yield replace(goal, efforts=(WIDEST,), tolerance=HABIT))) or None
    if placed:
        piece = site.to_room(placed.piece)
        on = placed.carrier.piece.id if placed.carrier else None
        return replace(rider, center=piece.center, yaw=piece.yaw, outline=piece.outline, on=on)
    if not may_move or not known or rider.extra.get("kept"):
        raise ClipLayoutError(f"{name_of(old)} carries {rider.id or 'a ' + spoken(rider.kind)}. Move that off it first")
    return None
