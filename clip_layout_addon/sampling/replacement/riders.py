"""What stood on a piece that is replaced, or at it."""

from collections.abc import Sequence
from dataclasses import replace

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.kinds import CARRIED, TABLES, kinds_with, mounted, spoken
from ...domain.kinds.dressing import HEADROOM
from ...domain.room import Piece, Room
from ...domain.rule import HABIT, HARD
from ...library.index import Library
from ...rules.boxes import Pair, box_of
from ...rules.design import AT_A_TABLE
from ...rules.ledges import CHECKED_AS
from ...rules.runs import is_module
from ..candidate import Candidate
from ..constraints import moved_from
from ..goal import GUESSES, WIDEST, Goal, Plan


def _rides_on(piece: Piece, host: Piece) -> bool:
    """A splashback stays where it is."""
    return piece.rests_on(host) and not is_module(piece)


def without(pieces: list[Piece], olds: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not any(piece is old or _rides_on(piece, old) for old in olds)]


def belonging_to(table: Piece, pieces: Sequence[Piece], library: Library) -> list[Piece]:
    """Its seats and its low pendant, which have no use without it, unless they are the user's or serve another."""
    others = [piece for piece in pieces if piece.kind in TABLES and piece is not table]

    def serves(piece: Piece, host: Piece) -> bool:
        pair = Pair(box_of(piece), box_of(host))
        if piece.kind in mounted("ceiling"):
            return piece.bottom < HEADROOM and pair.a_is_over_b()
        return piece.kind in kinds_with("light_seat") and pair.gap < AT_A_TABLE / 2 and pair.b_y < 0

    free = (piece for piece in pieces if piece.asset in library.by_id and not (piece.locked or piece.extra.get("kept")))
    return [piece for piece in free if serves(piece, table) and not any(serves(piece, other) for other in others)]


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
        elif settled := (yield from _resettled(candidate, piece, old, new)):
            objects.append(settled)
        else:
            gone.append(piece)
    return replace(room, objects=objects), gone


def _resettled(candidate: Candidate, rider: Piece, old: Piece, new: Piece) -> Plan[Piece | None]:
    """Where it was, or at the same place on the new piece, or where the network puts it."""
    site, known = candidate.layout.site, candidate.library.by_id.get(rider.asset or "")
    asset = (
        replace(known, size=rider.size)
        if known and rider.kind in CARRIED
        else Asset("", CHECKED_AS["surface"], rider.size)
    )
    was, from_, to = map(site.to_site, (rider, old, new))
    x, y = (at * to.size[axis] / max(from_.size[axis], 0.01) for axis, at in enumerate(from_.local(was.center)))
    yaw, bottom = was.yaw + to.yaw - from_.yaw, rider.bottom * new.top / old.top
    stays = [(*was.center[:2], was.yaw, was.bottom)]
    may_move = not rider.locked and (rider.kind in CARRIED if known else "objects" in rider.extra)
    unmoved = [lambda few: HARD * (moved_from(was, few.boxes) > 0.005)]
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
