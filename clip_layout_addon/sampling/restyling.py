"""The plan that gives every piece of a room another asset, where it stands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from ..domain.asset import Asset, is_a_thing
from ..domain.kinds import ACCESSORIES, CARRIED, HUNG, fit_of, mounted, spoken
from ..domain.room import Piece, placing_order
from ..domain.rule import HARD
from ..library.index import Library
from ..library.starter import DESIGNS
from ..rules.runs import is_module
from ..rules.site import parts_of
from .assets import OUT_OF_PLACE, RULED_OUT, on_offer, style_codes
from .batch import Setup
from .candidate import Candidate
from .goal import GUESSES, Goal, Plan
from .kitchens import in_the_manner_of, model_of
from .replacement.plan import poses_in_place
from .replacement.riders import swapped, without

SIZE_PULL, AWAY_FROM_THE_OLD = 40.0, 12.0


def _is_made_for_its_place(piece: Piece, library: Library) -> bool:
    """A starter piece that is fitted to a wall, or has other pieces within its box. It only changes its family."""
    if piece.asset not in DESIGNS:
        return False
    is_fitted = piece.kind in mounted("floor") and fit_of(piece.kind, library.by_id[piece.asset].tags) is not None
    return is_module(piece) or is_fitted or len(parts_of(piece)) > 1


def restyling(candidate: Candidate, setup: Setup, free: Sequence[int]) -> Plan[tuple[list[Piece], list[str]]]:
    """Pieces that were alike stay alike. Without a prompt, the new style is any but the old."""
    site, library = candidate.layout.site, setup.library
    room = site.room
    olds = sorted((room.objects[n] for n in free if room.objects[n].asset in library.by_id), key=placing_order)
    rows = [library.rows[str(old.asset)] for old in olds if old.kind not in ACCESSORIES]
    former = torch.nn.functional.normalize(style_codes(setup.model, library)[rows].sum(dim=0), dim=0)
    successors: dict[str | None, Asset] = {}
    unchanged, candidate.is_led = [], True
    units: Asset | None = None  # the first of a kitchen, whose family all its modules take
    # A thing has one shape in all families, so it only takes new finishes.
    for name in [old.id for old in olds if old.kind in library.of_kind and not is_a_thing(old)]:
        old = next(piece for piece in room.objects if piece.id == name)  # it may have moved with its carrier
        offer, size = on_offer(setup.model, library, old.kind), library.by_id[str(old.asset)].size
        pull = SIZE_PULL * (0.3 if old.kind in CARRIED | HUNG else 1)
        bias = -pull * np.abs(np.log(offer.sizes / size)).sum(axis=1)
        same_model = np.array([model_of(asset.id) == model_of(str(old.asset)) for asset in offer.assets])
        bias -= OUT_OF_PLACE * same_model * offer.strangers_in(candidate.room_type)
        if not setup.guide and not successors:
            bias -= AWAY_FROM_THE_OLD * (offer.codes @ former).clamp(min=0).numpy()
        goal = Goal(
            old.kind,
            (GUESSES,),
            HARD,
            bias=bias,
            however_odd=True,
            guesses=partial(poses_in_place, site, site.to_site(old)),
        )
        if _is_made_for_its_place(old, library) and same_model.any():
            candidate.start_from(room.objects)
            asset = in_the_manner_of(units, model_of(str(old.asset)), library) if units and is_module(old) else None
            choosing = replace(goal, bias=bias + RULED_OUT * ~same_model, unchecked=True)
            if not asset and (placed := (yield choosing)) and placed.asset:
                asset = in_the_manner_of(placed.asset, model_of(str(old.asset)), library)
            assert asset
            new, successors[old.asset] = replace(old, asset=asset.id, finishes=None), asset
            room = replace(room, objects=[new if piece is old else piece for piece in room.objects])
            units, candidate.style = units or (asset if is_module(old) else None), [*candidate.style, new]
            continue
        for assets in [[successors[old.asset]], []] if old.asset in successors else [[], []]:
            candidate.start_from(without(room.objects, [old]))
            if placed := (yield replace(goal, assets=assets)):
                new = replace(candidate.layout.new_pieces()[0], id=old.id, extra=old.extra)
                changed, gone = yield from swapped(candidate, room, old, new)
                if not gone and placed.asset:
                    room, successors[old.asset] = changed, placed.asset
                    candidate.style = candidate.style if old.kind in candidate.guests else [*candidate.style, new]
                    break
        else:
            unchanged.append(spoken(old.kind))
    names = ", ".join(dict.fromkeys(unchanged))
    return room.objects, [f"Nothing else fits in the place of the {names}"] if names else []
