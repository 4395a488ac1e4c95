"""Swapping one piece for the closest match to a prompt."""

import math
from dataclasses import replace
from itertools import chain

import torch
from shapely import Point

from ..errors import ClipLayoutError
from ..geometry.habits import AGAINST_A_WALL, backs_onto_wall, belongs
from ..geometry.mounting import mount
from ..geometry.outline import plan
from ..geometry.site import Site
from ..library.asset import Asset
from ..library.index import Library
from ..scene.kinds import CARRIED, HUNG, spoken
from ..scene.room import Piece, Room
from .furnish import Sampler
from .guidance import Encode, named, pooled, standardised, text_direction
from .offer import style_codes
from .proposer import Proposer, rounded
from .wording import Wish

DRAWS = 192
ASSETS_TRIED = 8
CLOSE_MATCH = 0.7  # standard deviations below the best match; beyond it an asset is not what was asked for
OWN_VOTES = 6.0
ROOM_STYLE = 1.0
NEARBY = 1.0
UNLIKE_ONE_ANOTHER = {"decor", "plant", "ceiling_lamp"}  # a vase is not a bowl, though a couch is a sofa


def replace_piece(sampler: Sampler, room: Room, index: int, wish: Wish, encode: Encode) -> tuple[Room, list[str]]:
    """The room with the object at `index` replaced, and notes. Only what stood on that object may move or go."""
    old = room.objects[index]
    if old.locked:
        raise ClipLayoutError(f"{_name(old)} is locked")
    riders = [n for n, piece in enumerate(room.objects) if n != index and _rests_on(piece, old)]
    site = sampler.site(replace(room, objects=[p for n, p in enumerate(room.objects) if n not in (index, *riders)]))
    proposer, kind = sampler.proposer(site), _kind(wish, old, sampler.library)

    found = None
    for piece in filter(None, (_pose(proposer, asset, old) for asset in _matches(proposer, kind, wish, old, encode))):
        if _distance(piece, old) < NEARBY:
            found = piece
            break
        found = found or piece
    if found is None:
        raise ClipLayoutError(f"No {spoken(kind)} that matches the prompt fits in this room")
    if kind == old.kind:
        new = replace(found, id=old.id, extra=old.extra)
    else:
        new = replace(found, id=room.free_id(kind), extra={k: v for k, v in old.extra.items() if k != "label"})

    site, notes = site.with_piece(new), []
    objects = dict(enumerate(room.objects)) | {index: new}
    for n in riders:
        if settled := _settled(sampler, site, objects[n], old, new):
            site, objects[n] = site.with_piece(settled), settled
        else:
            notes.append(
                f"{_name(objects.pop(n))} stood on the {spoken(old.kind)} and has no other place, so it is gone"
            )
    return replace(room, objects=list(objects.values())), notes


def _name(piece: Piece) -> str:
    return str(piece.id or f"The {spoken(piece.kind)}")


def _distance(a: Piece, b: Piece) -> float:
    """Between their backs, so that a sofa at the wall where a bed's head was has not moved."""
    return math.dist(a.point(0, a.size[1] / 2), b.point(0, b.size[1] / 2))


def _rests_on(piece: Piece, host: Piece) -> bool:
    if piece.on is not None and piece.on == host.id:
        return True
    if piece.kind in (*HUNG, "curtain", "ceiling_lamp"):
        return False
    return max(host.bottom, 0.1) < piece.bottom < host.top + 0.05 and plan(host).covers(Point(piece.center))


def _settled(sampler: Sampler, site: Site, rider: Piece, old: Piece, new: Piece) -> Piece | None:
    """What stood on the old piece: where it was, or at the same place on the new one, or where the model puts it."""
    stand_in = replace(rider, kind="decor")
    if (carrier := site.carrier_of(stand_in)) and site.veto(stand_in) is None:
        return replace(rider, on=carrier.piece.id if rider.on is not None else None)
    asset = sampler.library.by_id.get(rider.asset or "")
    if asset is None or rider.locked or rider.kind not in CARRIED:
        raise ClipLayoutError(f"{_name(old)} carries {rider.id or 'a ' + spoken(rider.kind)}. Move that off it first")
    asset = replace(asset, size=rider.size)
    x, y = (at * new.size[axis] / max(old.size[axis], 0.01) for axis, at in enumerate(old.local(rider.center)))
    yaw = rider.yaw + new.yaw - old.yaw
    carried_over = (rounded(mount(site, asset, *new.point(x * f, y * f), yaw, new.top)) for f in (1, 0.8, 0.5, 0))
    draws = sorted(sampler.proposer(site).poses(asset, DRAWS // 4, 0.7), key=lambda draw: -draw.likelihood)
    for piece in chain(carried_over, (draw.piece for draw in draws)):
        if belongs(site, piece) and site.veto(piece) is None:
            return replace(piece, id=rider.id, extra=rider.extra)
    return None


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


def _matches(proposer: Proposer, kind: str, wish: Wish, old: Piece, encode: Encode) -> list[Asset]:
    """Assets that match the words, best first. Size, then the room's style, settle what the words leave open."""
    library = proposer.library
    rows, codes = library.of_kind[kind], style_codes(proposer.model, library)
    assets = [library.assets[row] for row in rows]
    match = named(wish.text, assets)
    if wish.describes_a_look:
        direction = text_direction([wish.noun or spoken(kind)], wish.caption, encode)
        match += pooled(library, codes, kind, direction, OWN_VOTES)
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
    in_room = [library.rows[piece.asset] for piece in (old, *proposer.site.pieces) if piece.asset in library.rows]
    score = match + 4 * size_match + ROOM_STYLE * standardised(codes[rows] @ codes[in_room].sum(dim=0))
    close = match >= match.max() - CLOSE_MATCH
    by_size: dict[object, Asset] = {}
    for n in score.argsort(descending=True).tolist():
        if close[n]:
            by_size.setdefault(assets[n].size, assets[n])
    return list(by_size.values())[:ASSETS_TRIED]


def _pose(proposer: Proposer, asset: Asset, old: Piece) -> Piece | None:
    """Of the model's proposals that fit, a likely one close to where the old piece stood."""
    site = proposer.site
    if asset.kind == old.kind or {asset.kind, old.kind} <= HUNG or {asset.kind, old.kind} <= CARRIED:
        # The user chose or accepted that spot, so a piece of its sort tries it first.
        setback = (old.size[1] - asset.size[1]) / 2 if site.from_wall(old) < 0.15 and old.kind not in CARRIED else 0.0
        bottom = old.center[2] - asset.size[2] / 2 if old.kind in HUNG else old.bottom
        in_place = rounded(mount(site, asset, *old.point(0, setback), old.yaw, bottom))
        if site.veto(in_place) is None:
            return in_place
    draws = [draw for temperature in (0.5, 1.5) for draw in proposer.poses(asset, DRAWS, temperature)]
    draws.sort(key=lambda draw: _distance(draw.piece, old) - 0.05 * draw.likelihood)
    # A chair that was asked for is welcome without a table; a wardrobe in mid-room is not.
    sensible = (draw.piece for draw in draws if belongs(site, draw.piece))
    passable = (d.piece for d in draws if asset.kind not in AGAINST_A_WALL or backs_onto_wall(site, d.piece))
    candidates = chain(sensible, () if asset.kind == "curtain" else passable)
    return next((piece for piece in candidates if site.veto(piece) is None), None)
