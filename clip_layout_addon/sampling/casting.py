"""The assets that may play each item of a request."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from ..domain.asset import A_THING, Asset
from ..domain.kinds import HUNG, kinds_with
from ..domain.room import Vector
from ..finishes.styles import STYLES
from ..language.looks import style_of
from ..language.nouns import head_of
from ..language.query import Query
from ..language.request import Item, Relation
from ..language.retrieval.by_finish import misses
from ..language.retrieval.by_name import answering
from ..language.retrieval.guidance import Encode
from ..library.starter import DESIGNS
from ..rules.ledges import TOP_ONLY
from ..rules.mounting import mount_of
from ..rules.runs import is_module
from .assets import Offer, on_offer
from .batch import Setup
from .matching import CLOSE_MATCH, look_match, meant, nearest_in_width

ELBOW_ROOM, LOOSENESS = 0.04, 1.6  # metres round a small thing; how much more area than that a level needs
UNDER_A_WINDOW = 1.25  # metres: what is to have something above it is no taller


class Casting:
    def __init__(self, setup: Setup, room_type: str, relations: Sequence[Relation], encode: Encode) -> None:
        self.setup, self.room_type, self.relations, self.encode = setup, room_type, relations, encode
        self.meant, self.suited = cache(self._meant), cache(self._suited)

    def offer(self, item: Item) -> Offer:
        return on_offer(self.setup.model, self.setup.library, item.kind)

    def assets(self, item: Item) -> list[Asset]:
        """All that answer to its words."""
        return list(compress(self.offer(item).assets, self.meant(item)))

    def best(self, item: Item) -> list[Asset]:
        return list(compress(self.offer(item).assets, self.suited(item)))

    def hangs(self, item: Item) -> bool:
        return all(mount_of(asset) == "wall" for asset in self.best(item))

    def _own(self, item: Item) -> list[Relation]:
        return [r for r in self.relations if item in (r.subject, r.other) and not r.negated]

    def _meant(self, item: Item) -> np.ndarray:
        """A counter is one of the kitchen's, unless it stands free or has seats."""
        offer = self.offer(item)
        welcome = ~offer.strangers_in(self.room_type)
        if item.kind in kinds_with("unit", "fitted"):
            stands_free = any(
                r.other == "middle" or r.subject.kind in kinds_with("light_seat") for r in self._own(item)
            )
            welcome = np.array([is_module(asset) != stands_free for asset in offer.assets])
        if item.kind in kinds_with("catch_all") or item.kind in HUNG:
            welcome = np.ones(len(offer.assets), bool)
        called = meant(item.words, offer, welcome)
        plain = called & np.array([not asset.id.startswith(A_THING) for asset in offer.assets])
        usual = (
            plain
            if plain.any() and item.names_its_kind and item.noun not in _labels(offer, called & ~plain)
            else called
        )
        if not (riders := self._riders(item)):
            return usual
        # An end table will do for a side table that is too small for its load, and a wooden stool for a pouf.
        others = answering(item.words, offer.assets) & np.array(
            [self._stands_in(asset, item) for asset in offer.assets]
        )
        holds = np.array(
            [_holds(asset, riders) if n else 0 for asset, n in zip(offer.assets, usual | others, strict=True)]
        )
        if not holds[usual].max() >= min(1, holds.max()) - 0.15:
            return others & (holds == holds.max())
        return usual

    def _stands_in(self, asset: Asset, item: Item) -> bool:
        is_a_plain_thing = asset.id.startswith(A_THING) and item.kind not in kinds_with("table", "storage")
        return is_a_plain_thing and head_of(DESIGNS[asset.id].shape) == head_of(item.noun)

    def _riders(self, item: Item) -> list[Vector]:
        """The size of each small thing that is to be on it."""
        on = (r.subject for r in self._own(item) if r.other is item and r.words == "on" and r.subject.is_small)
        riders = [
            rider for rider in dict.fromkeys(on) if rider.kind in self.setup.library.of_kind and not item.is_small
        ]
        sizes = (
            (min((a.size for a in self.assets(rider)), key=lambda size: size[0] * size[1]), rider.count)
            for rider in riders
        )
        return [size for size, count in sizes for _ in range(-(-count // item.count))]

    def _suited(self, item: Item) -> np.ndarray:
        """Those of the right width that its relations are possible for, and among them the ones with the right look."""
        offer, own = self.offer(item), self._own(item)
        suits = nearest_in_width(item.widths, item.kind, offer, self.meant(item))

        def narrow(to: Sequence[bool] | np.ndarray) -> None:
            if (both := suits & np.array(to)).any():
                suits[:] = both

        if riders := self._riders(item):
            holds = np.array([_holds(asset, riders) if n else 0 for asset, n in zip(offer.assets, suits, strict=True)])
            narrow(holds >= 0.8 * holds.max())
        elif item.is_small and any(r.other is item and r.words == "on" for r in own):
            narrow([bool(asset.surfaces) for asset in offer.assets])
        if any((r.other is item and r.words == "above") or (r.subject is item and r.words == "under") for r in own):
            narrow(offer.sizes[:, 2] < UNDER_A_WINDOW)
        if item.is_small:
            hangs = any(r.subject is item and (r.words == "above" or r.other == "wall") for r in own)
            hangs |= any(token.text == "mounted" for token in item.implied)
            narrow([(mount_of(asset) == "wall") == hangs for asset in offer.assets])
        for word, way in (("tall", 1), ("low", -1)):
            if any(token.text == word for token in item.tokens):
                narrow(way * offer.sizes[:, 2] > (way * offer.sizes[suits, 2]).max() - 0.25)
        if offer.unfinishable[suits].any():
            narrow(self._by_clip(item, suits))
        elif not all(DESIGNS[asset.id].thing for asset in compress(offer.assets, suits)):
            unmet = misses(item.bindings, item.kind, self.setup.library).numpy()
            narrow(unmet == unmet[suits].min())
            for style in filter(None, (style_of(token) for token in item.tokens if token.role == "look")):
                narrow([STYLES[style].family in asset.tags for asset in offer.assets])
        return suits

    def _by_clip(self, item: Item, suits: np.ndarray) -> np.ndarray:
        look = " ".join(token.text for token in item.tokens if token.role == "look")
        if not look and item.kind not in kinds_with("unalike"):
            return suits
        query = Query(f"a {look} {item.noun}" if look else item.noun, item.noun, item.kinds, 0)
        model, library = self.setup.model, self.setup.library
        match = look_match(query, item.bindings, item.kind, self.room_type, model, library, self.encode).numpy()
        return match >= match[suits].max() - CLOSE_MATCH


def _holds(asset: Asset, riders: Sequence[Vector]) -> float:
    """How well its levels take these things, from 0 to 1."""
    is_top_only = asset.kind in TOP_ONLY
    levels = [
        (right - left, back - front, level["headroom"] or math.inf)
        for level in asset.surfaces
        for left, front, right, back in [level["box"]]
        if level["height"] > (asset.size[2] - 0.02 if is_top_only else 0.003)
    ]

    def fits(size: Vector, level: Vector) -> bool:
        return min(size[:2]) <= min(level[:2]) and max(size[:2]) <= max(level[:2]) and size[2] <= level[2]

    fitting = [size for size in riders if any(fits(size, level) for level in levels)]
    area = sum(level[0] * level[1] for level in levels if any(fits(size, level) for size in fitting))
    needed = sum((size[0] + ELBOW_ROOM) * (size[1] + ELBOW_ROOM) for size in fitting)
    return len(fitting) / len(riders) * min(1.0, area / (LOOSENESS * needed)) ** 0.5 if fitting else 0.0


def _labels(offer: Offer, among: np.ndarray) -> set[str]:
    return {DESIGNS[asset.id].about.label for asset in compress(offer.assets, among) if asset.id in DESIGNS}
