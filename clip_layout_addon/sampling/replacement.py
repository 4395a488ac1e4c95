"""Swapping one piece for the closest match to a prompt."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import torch

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import CARRIED, HUNG, spoken
from ..domain.room import Piece, Room
from ..language.guidance import Encode, named, pooled, standardised, text_direction
from ..language.wording import Wish
from ..library.index import Library
from ..rules.habits import AGAINST_A_WALL, backs_onto_wall, belongs
from ..rules.mounting import mount
from ..rules.site import Site
from .offer import codes_of, looks_of, style_codes
from .placing import Sampler
from .proposers.base import Proposer, rounded

DRAWS = 192
ASSETS_TRIED, MATCHES_SHOWN = 8, 6
CLOSE_MATCH = 0.7  # standard deviations below the best match; beyond it an asset is not what was asked for
OWN_VOTES = 6.0
ROOM_STYLE = 1.0
NEARBY = 1.0
UNLIKE_ONE_ANOTHER = {"decor", "plant", "ceiling_lamp"}  # a vase is not a bowl, though a couch is a sofa


@dataclass(frozen=True)
class Swap:
    room: Room
    new: Piece  # the first of them
    notes: list[str]
    matches: list[Asset]  # the best first
    successors: list[str | None]


def replace_set(
    sampler: Sampler, room: Room, indexes: list[int], wish: Wish, encode: Encode, asset: Asset | None
) -> Swap:
    """The objects at `indexes` become one and the same asset. Only what stood on them may move or go."""
    olds = [room.objects[n] for n in indexes]
    if locked := next((old for old in olds if old.locked), None):
        raise ClipLayoutError(f"{_name(locked)} is locked")
    kind = asset.kind if asset else _kind(wish, olds[0], sampler.library)
    without = sampler.proposer(site_without(sampler, room, olds))
    close, loose = ([asset], []) if asset else _matches(without, kind, wish, olds[0], encode)
    by_size: dict[object, Asset] = {}
    for match in close:
        by_size.setdefault(match.size, match)
    found = None
    for match in list(by_size.values())[:ASSETS_TRIED]:
        if news := _poses(sampler, without, match, olds):
            found = found or news
            if all(_distance(new, old) < NEARBY for new, old in zip(news, olds, strict=True)):
                found = news
                break
    if found is None:
        many = f" in the place of each of the {len(olds)}" if len(olds) > 1 else " in this room"
        raise ClipLayoutError(f"No {spoken(kind)} that matches the prompt fits{many}")
    notes, successors = [], []
    for old, new in zip(olds, found, strict=True):
        if kind == old.kind:
            new = replace(new, id=old.id, extra={k: v for k, v in old.extra.items() if k != "objects"})
        else:
            extra = {k: v for k, v in old.extra.items() if k not in ("label", "objects")}
            new = replace(new, id=room.free_id(kind), extra=extra)
        successors.append(new.id)
        room, gone = swapped(sampler, room, old, new)
        notes += [
            f"{_name(rider)} stood on the {spoken(old.kind)} and has no other place, so it is gone" for rider in gone
        ]
    chosen = sampler.library.by_id[str(found[0].asset)]
    matches = [chosen, *_alternatives(without.site, close + loose, chosen, found[0])]
    return Swap(room, found[0], notes, matches, successors)


def site_without(sampler: Sampler, room: Room, olds: list[Piece]) -> Site:
    staying = [p for p in room.objects if not any(p is old or p.rests_on(old) for old in olds)]
    return sampler.site(replace(room, objects=staying))


def _poses(sampler: Sampler, proposer: Proposer, asset: Asset, olds: list[Piece]) -> list[Piece] | None:
    news: list[Piece] = []
    for old in olds:
        if news:
            proposer = sampler.proposer(proposer.site.with_piece(news[-1]))
        if (new := _pose(proposer, asset, old)) is None:
            return None
        news.append(new)
    return news


def _alternatives(site: Site, ranked: list[Asset], chosen: Asset, where: Piece) -> list[Asset]:
    """Other matches that fit on the same spot. Sizes of one design would look alike, so each is shown once."""
    found: dict[str, Asset] = {_design(chosen): chosen}
    for asset in ranked[: 20 * MATCHES_SHOWN]:
        if len(found) < MATCHES_SHOWN and _design(asset) not in found and in_place(site, asset, where):
            found[_design(asset)] = asset
    return list(found.values())[1:]


def _design(asset: Asset) -> str:
    return asset.model or asset.id.rpartition("/")[0]


def swapped(sampler: Sampler, room: Room, old: Piece, new: Piece) -> tuple[Room, list[Piece]]:
    """The room with what stood on the old piece settled again, and those of them that found no place."""
    site, objects, gone = site_without(sampler, room, [old]).with_piece(new), [], []
    for piece in room.objects:
        if piece is old or not piece.rests_on(old):
            objects.append(new if piece is old else piece)
        elif settled := _settled(sampler, site, piece, old, new):
            site = site.with_piece(settled)
            objects.append(settled)
        else:
            gone.append(piece)
    return replace(room, objects=objects), gone


def _name(piece: Piece) -> str:
    return str(piece.id or f"The {spoken(piece.kind)}")


def _distance(a: Piece, b: Piece) -> float:
    """Between their backs, so that a sofa at the wall where a bed's head was has not moved."""
    return math.dist(a.point(0, a.size[1] / 2), b.point(0, b.size[1] / 2))


def _settled(sampler: Sampler, site: Site, rider: Piece, old: Piece, new: Piece) -> Piece | None:
    """What stood on the old piece: where it was, or at the same place on the new one, or where the model puts it."""
    stand_in = replace(rider, kind="decor")
    if (carrier := site.carrier_of(stand_in)) and site.veto(stand_in) is None:
        return replace(rider, on=carrier.piece.id if rider.on is not None else None)
    known = sampler.library.by_id.get(rider.asset or "")
    precious = known is None or rider.extra.get("kept")
    refusal = ClipLayoutError(f"{_name(old)} carries {rider.id or 'a ' + spoken(rider.kind)}. Move that off it first")
    if rider.locked or not (rider.kind in CARRIED if known else "objects" in rider.extra):
        raise refusal
    asset = replace(known, size=rider.size) if known else Asset("", "decor", rider.size)
    x, y = (at * new.size[axis] / max(old.size[axis], 0.01) for axis, at in enumerate(old.local(rider.center)))
    yaw, bottom = rider.yaw + new.yaw - old.yaw, rider.bottom * new.top / old.top
    carried_over = (rounded(mount(site, asset, *new.point(x * f, y * f), yaw, bottom)) for f in (1, 0.8, 0.5, 0))
    for piece in chain(carried_over, _drawn(sampler, site, asset) if known else ()):
        if belongs(site, piece) and site.veto(piece) is None:
            return replace(rider, center=piece.center, yaw=piece.yaw, outline=piece.outline, on=piece.on)
    if precious:
        raise refusal
    return None


def _drawn(sampler: Sampler, site: Site, asset: Asset) -> Iterator[Piece]:
    draws = sampler.proposer(site).poses(asset, DRAWS // 4, 0.7)
    yield from (draw.piece for draw in sorted(draws, key=lambda draw: -draw.likelihood))


def _kind(wish: Wish, old: Piece, library: Library) -> str:
    """The old kind where the words allow it, else the one among them that is nearest in size."""
    if not (kinds := [kind for kind in wish.kinds or [old.kind] if kind in library.of_kind]):
        available = ", ".join(map(spoken, library.of_kind))
        raise ClipLayoutError(f"The library has no {wish.noun or spoken(old.kind)}. Ask for one of: {available}")
    if old.kind in kinds:
        return old.kind
    return min(
        kinds, key=lambda kind: (library.sizes[library.of_kind[kind]] - torch.tensor(old.size)).norm(dim=1).min()
    )


def look_match(wish: Wish, kind: str, library: Library, codes: torch.Tensor, encode: Encode) -> torch.Tensor:
    """How well each asset of the kind matches the words, in standard deviations."""
    match = named(wish.text, [library.assets[row] for row in library.of_kind[kind]])
    if wish.describes_a_look:
        direction = text_direction([wish.noun or spoken(kind)], wish.caption, encode)
        match += pooled(library, codes, kind, direction, OWN_VOTES)
    return match


def _matches(proposer: Proposer, kind: str, wish: Wish, old: Piece, encode: Encode) -> tuple[list[Asset], list[Asset]]:
    """Those that match the words, and the rest. Size, then the room's style, settle what the words leave open."""
    library = proposer.library
    rows, codes = library.of_kind[kind], style_codes(proposer.model, library)
    assets = [library.assets[row] for row in rows]
    match = look_match(wish, kind, library, codes, encode)
    if kind in UNLIKE_ONE_ANOTHER and wish.noun not in (None, spoken(kind)):
        particular, general = encode([f"a {wish.noun}", f"a {spoken(kind)}"])
        match += 0.7 * standardised(library.embeddings[rows] @ (particular - general))
    sizes = library.sizes[rows].log()
    if wish.size:
        size_match = 2 * wish.size * sizes[:, 0]
    elif kind == old.kind:
        size_match = -(sizes - torch.tensor(old.size).clamp(min=0.01).log()).abs().sum(-1)
    else:
        size_match = 0.05 * proposer.fit(kind)
    in_room = looks_of(library, [p for p in (old, *proposer.site.pieces) if p.asset in library.rows or p.clip_look])
    style = codes_of(proposer.model, in_room).sum(dim=0)
    score = match + 4 * size_match + ROOM_STYLE * standardised(codes[rows] @ style)
    close = (match >= match.max() - CLOSE_MATCH).tolist()
    order = score.argsort(descending=True).tolist()
    return [assets[n] for n in order if close[n]], [assets[n] for n in order if not close[n]]


def in_place(site: Site, asset: Asset, old: Piece) -> Piece | None:
    """On the old piece's spot, with its back to the same wall, or a chair with its front to the same table."""
    spare = (old.size[1] - asset.size[1]) / 2
    setback = -spare if old.kind == "chair" else spare if site.from_wall(old) < 0.15 and old.kind not in CARRIED else 0
    bottom = old.center[2] - asset.size[2] / 2 if old.kind in HUNG else old.bottom
    pieces = (rounded(mount(site, asset, *old.point(0, setback - out), old.yaw, bottom)) for out in (0, 0.01, -0.03))
    return next((piece for piece in pieces if site.veto(piece) is None), None)


def _pose(proposer: Proposer, asset: Asset, old: Piece) -> Piece | None:
    """Of the model's proposals that fit, a likely one close to where the old piece stood."""
    site = proposer.site
    # The user chose or accepted that spot, so a piece of its sort tries it first.
    of_its_sort = asset.kind == old.kind or {asset.kind, old.kind} <= HUNG or {asset.kind, old.kind} <= CARRIED
    if of_its_sort and (piece := in_place(site, asset, old)):
        return piece
    draws = [draw for temperature in (0.5, 1.5) for draw in proposer.poses(asset, DRAWS, temperature)]
    draws.sort(key=lambda draw: _distance(draw.piece, old) - 0.05 * draw.likelihood)
    # A chair that was asked for is welcome without a table; a wardrobe in mid-room is not.
    sensible = (draw.piece for draw in draws if belongs(site, draw.piece))
    passable = (d.piece for d in draws if asset.kind not in AGAINST_A_WALL or backs_onto_wall(site, d.piece))
    candidates = chain(sensible, () if asset.kind == "curtain" else passable)
    return next((piece for piece in candidates if site.veto(piece) is None), None)
