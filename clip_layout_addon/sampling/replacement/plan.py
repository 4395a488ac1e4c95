"""The plan that puts another asset where a piece stands."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...domain.asset import Asset, is_small
from ...domain.errors import ClipLayoutError
from ...domain.kinds import CARRIED, HUNG, TABLES, fit_of, kind_of, kinds_with, spoken
from ...domain.room import Piece, Room
from ...domain.room_types import ORNAMENTS
from ...domain.rule import HARD
from ...language.looks import Binding, of_the_piece
from ...language.query import Query
from ...language.retrieval.guidance import Encode
from ...rules.boxes import Pair, box_of
from ...rules.checking import broken, costs
from ...rules.layouts import Placed
from ...rules.ledges import ON_THE_FLOOR, RAISED
from ...rules.mounting import mount, mount_of
from ...rules.runs import is_module
from ...rules.site import Site, parts_of
from ..batch import Setup
from ..candidate import Candidate
from ..carrying import Where
from ..constraints import at_its_wall, moved_from, within
from ..goal import EVERYWHERE, GUESSES, WIDEST, Goal, Plan, Pose
from ..kitchens import in_its_slot, model_of
from ..matching import kind_wished, matches
from ..proposers.base import Proposer
from ..things.dressing import set_down
from .riders import belonging_to, name_of, swapped, without

SIZES_TRIED, MATCHES_SHOWN = 8, 6
NEARBY, PULL = 1.0, 3.0  # metres from the old spot; what each of them costs


class NoPlace(ClipLayoutError):
    """Not while all other furniture stays where it is."""


@dataclass(frozen=True)
class Swap:
    room: Room
    indexes: list[int]  # of the new pieces
    notes: list[str]
    matches: list[Asset]  # the best first


def replacing(
    candidate: Candidate,
    setup: Setup,
    proposer: Proposer,
    indexes: list[int],
    wish: Query,
    bindings: Sequence[Binding],
    encode: Encode,
    asset: Asset | None,
) -> Plan[Swap]:
    """The objects at `indexes` become one and the same asset. Only what stood on or at them may move or go."""
    room = candidate.layout.site.room
    olds = [room.objects[n] for n in indexes]
    kind = asset.kind if asset else kind_wished(wish, olds[0], setup.library)
    tables = [] if kind in TABLES else [old for old in olds if old.kind in TABLES]
    useless = [piece for table in tables for piece in belonging_to(table, room.objects, setup.library)]
    room = replace(room, objects=without(room.objects, useless))
    staying = without(room.objects, olds)
    candidate.start_from(staying)
    yield None
    close, loose = [asset] if asset else [], list[Asset]()
    if not asset:
        (fit,) = proposer.fits([candidate], [kind])
        own, model, library = of_the_piece(bindings, kind), setup.model, setup.library
        close, loose = matches(wish, own, kind, olds[0], staying, fit, model, library, encode, candidate.room_type)
    # A corner stays one, and of its hand, if the words allow.
    if is_module(olds[0]) or (len(parts_of(olds[0])) > 1 and not wish.size):
        close.sort(key=lambda match: model_of(match.id) != model_of(olds[0].asset or ""))
    news: list[Piece] = []
    forms: dict[object, Asset] = {}
    for match in close:
        forms.setdefault((match.size, fit_of(match.kind, match.tags), *map(tuple, match.outline)), match)
    moved: list[tuple[Piece, Piece]] = []
    for chosen in list(forms.values())[:SIZES_TRIED]:
        if len(olds) == 1 and len(parts_of(chosen.at(0, 0, 0, 0))) > 1:
            if moved := (yield from _with_its_companions(candidate, chosen, olds[0], staying)):
                (_, new), *moved = moved
                news = [new]
                break
            candidate.start_from(staying)
        found = yield from _in_their_places(candidate, chosen, olds)
        nearby = found and all(math.dist(_back(new), _back(old)) < NEARBY for new, old in zip(found, olds, strict=True))
        news = found if nearby or not news else news
        candidate.keep_new(0)
        if nearby:
            break
    if not news:
        many = f" in the place of each of the {len(olds)}" if len(olds) > 1 else " in this room"
        raise NoPlace(f"No {spoken(kind)} that matches the prompt fits{many}")
    chosen = setup.library.by_id[str(news[0].asset)]
    shown, successors = [chosen, *_alternatives(candidate, close + loose, chosen, news[0])], list[Piece]()
    names = ", ".join(f"{spoken(name)} ({count})" for name, count in Counter(p.kind for p in useless).items())
    notes = [f"These were at the {spoken(olds[0].kind)}, and are gone with it: {names}"] if names else []
    for old, new in zip(olds, news, strict=True):
        extra = {
            key: value for key, value in old.extra.items() if key != "objects" and (key != "label" or kind == old.kind)
        }
        new = replace(new, id=old.id if kind == old.kind else room.free_id(kind), extra=extra)
        successors.append(new)
        room, gone = yield from swapped(candidate, room, old, new)
        notes += [
            f"{name_of(rider)} stood on the {spoken(old.kind)} and has no other place, so it is gone" for rider in gone
        ]
    for old, new in moved:
        room, gone = yield from swapped(candidate, room, old, new)
        notes += [f"The {spoken(old.kind)} was moved", *(f"{name_of(rider)} found no place on it" for rider in gone)]
    return Swap(room, [room.objects.index(new) for new in successors], notes, shown)


def _with_its_companions(
    candidate: Candidate, asset: Asset, old: Piece, staying: list[Piece]
) -> Plan[list[tuple[Piece, Piece]]]:
    """A corner sofa has its table within its box, so that comes after it. Each old piece that moves, and its new."""
    layout, assets = candidate.layout, candidate.library.by_id
    kinds = kinds_with(*(name for need in kind_of(asset.kind).needs for name in need.of))
    free = (piece for piece in staying if piece.kind in kinds and piece.asset in assets and not piece.locked)
    companions = [piece for piece in free if Pair(box_of(piece), box_of(old)).gap < NEARBY]
    candidate.start_from(without(staying, companions))
    guesses = partial(poses_in_place, layout.site, layout.site.to_site(old))
    if not (host := (yield Goal(asset.kind, (GUESSES,), HARD, [asset], however_odd=True, guesses=guesses))):
        return []
    moves = [(old, layout.new_pieces()[0])]
    for piece in companions:
        was, goal = layout.site.to_site(piece), Goal(piece.kind, (GUESSES,), HARD, [assets[str(piece.asset)]])
        if (yield replace(goal, guesses=lambda _, was=was: [(*was.center[:2], was.yaw, was.bottom)])):  # type: ignore[misc]
            continue
        if not (yield replace(goal, efforts=(WIDEST, EVERYWHERE), costs=[within(NEARBY, host.box)])):
            return []
        new = layout.new_pieces()[-1]
        moves.append((piece, replace(piece, center=new.center, yaw=new.yaw, outline=new.outline)))
    return moves


def _in_their_places(candidate: Candidate, asset: Asset, olds: list[Piece]) -> Plan[list[Piece]]:
    """On each old spot, which the user chose or accepted, or else where the network has it close by."""
    layout = candidate.layout
    for old in map(layout.site.to_site, olds):
        if is_small(old) and asset.kind in ORNAMENTS and old.kind in ORNAMENTS:
            if (yield from _on_its_ledge(candidate, asset, old)):
                continue
            return []
        if module := in_its_slot(old, asset):
            candidate.add(layout.placing(module, asset, None, walk=False)[0])
            continue
        of_its_sort = asset.kind == old.kind or {asset.kind, old.kind} <= HUNG or {asset.kind, old.kind} <= CARRIED
        of_its_sort |= {asset.kind, old.kind} <= set(kinds_with("sanitary"))
        goal = Goal(
            asset.kind, (GUESSES,), HARD, [asset], however_odd=True, guesses=partial(poses_in_place, layout.site, old)
        )
        if of_its_sort and (yield goal):
            continue
        x, y = _back(old)
        pull = [lambda few, x=x, y=y: PULL * np.hypot(*np.subtract(few.boxes.point(0.0, few.boxes.half_y), [[x], [y]]))]
        if not (
            yield replace(goal, efforts=(WIDEST, EVERYWHERE), costs=at_its_wall(layout, asset.kind), leanings=pull)
        ):
            return []
    return layout.new_pieces()


def _on_its_ledge(candidate: Candidate, asset: Asset, old: Piece) -> Plan[Placed | None]:
    """As near as may be to where the old thing was, on what carried that."""
    host = candidate.layout.carrier_of(old)
    near = [lambda few: moved_from(old, few.boxes)]
    wheres: list[Where] = [([each], RAISED) for each in (host, host and host.carrier) if each]
    wheres = [((), ("wall",))] if mount_of(asset) == "wall" else wheres or [((), (*ON_THE_FLOOR, "sill"))]
    for hosts, sorts in wheres:
        if placed := (yield from set_down(candidate, [asset], hosts, sorts, near)):
            return placed
    return None


def _back(piece: Piece) -> tuple[float, float]:
    """So that a sofa at the wall where a bed's head was has not moved."""
    return piece.point(0, piece.size[1] / 2)


def poses_in_place(site: Site, old: Piece, asset: Asset) -> list[Pose]:
    """With its back to the same wall, or a chair with its front to the same table."""
    spare, back = (old.size[1] - asset.size[1]) / 2, box_of(old).part(0.0, old.size[1] / 2, 0.0, 0.0)
    at_a_wall = old.kind not in CARRIED and Pair(back, site.wall_boxes).gap.min() < 0.15
    setback = -spare if kind_of(old.kind).tucks_under else spare if at_a_wall else 0
    bottom = old.center[2] - asset.size[2] / 2 if old.kind in HUNG else old.bottom
    fit, flush = fit_of(asset.kind, asset.tags), (old.size[0] - asset.size[0]) / 2
    may_take_an_end = (fit and fit.snap) or len(parts_of(asset.at(0, 0, 0, 0))) > 1  # as a shower does of a bath's
    shifts = (0, -flush, flush) if may_take_an_end else (0,)
    return [(*old.point(x, setback - out), old.yaw, bottom) for x in shifts for out in (0, 0.01, -0.03)]


def _alternatives(candidate: Candidate, ranked: list[Asset], chosen: Asset, where: Piece) -> list[Asset]:
    """Other matches that fit on the same spot. Sizes of one design would look alike, so each is shown once."""
    layout, ranked = candidate.layout, ranked[: 20 * MATCHES_SHOWN]
    poses = np.array([poses_in_place(layout.site, layout.site.to_site(where), asset)[0] for asset in ranked]).T
    proposals = mount(layout.layouts, np.full(len(ranked), layout.number), ranked, np.arange(len(ranked)), poses)
    found = {_design(chosen): chosen}
    fits = costs(broken(layout.layouts, proposals)) < HARD
    for n in np.flatnonzero([bool(in_its_slot(where, asset)) for asset in ranked] if is_module(where) else fits):
        found.setdefault(_design(ranked[n]), ranked[n])
    return list(found.values())[1:MATCHES_SHOWN]


def _design(asset: Asset) -> str:
    return asset.model or asset.id.rpartition("/")[0]
