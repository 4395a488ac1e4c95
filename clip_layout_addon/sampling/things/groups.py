"""The groups of small things that a library offers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random

import numpy as np
import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...library.index import Library
from ...library.starter import DESIGNS, THING_DESIGNS
from ...library.things import GROUPS
from ...library.things.row import DRY, Group
from ...rules.ledges import CHECKED_AS
from .settings import Setting, laid_out

SETTINGS = 8  # of a group, for each degree of mess
MESSES = 3  # tidy, lived-in, messy
ASKEW = (1.0, 7.0, 22.0)  # degrees, for each of those
# Where a library's own ornaments go unasked.
ORNAMENT = Group("", "shelf, sideboard, dresser, coffee_table, side_table, dining_table, desk, bookcase, tv_stand", DRY)
_SPREAD = set(kinds_with("eaten_at", "unit"))


@dataclass(eq=False)
class Option:
    """What the network chooses: a group, or a thing on its own."""

    name: str
    group: Group
    assets: Mapping[str, Sequence[Asset]]  # the variants on offer of each thing that it names
    _settings: dict[tuple[int, bool, int], Setting] = field(default_factory=dict)

    def settings(self, mess: float, hung: bool, first: int = 0) -> Iterator[Setting]:
        """All of them in turn. Each is laid out when it is first asked for, as the first usually fits."""
        degree = min(int(mess * MESSES), MESSES - 1)
        for n in range(first, first + SETTINGS):
            if (setting := self._settings.get(key := (degree, hung, n % SETTINGS))) is None:
                rng = Random(f"{self.name} {n % SETTINGS}")
                setting = self._settings[key] = laid_out(self._drawn(rng, degree), rng, ASKEW[degree], hung)
            if setting.members:
                yield setting

    def _drawn(self, rng: Random, mess: int) -> list[list[list[list[Asset]]]]:
        """Rows of piles, each of tiers from the lowest up. A space is a pile without a tier."""
        if not self.group.members:
            return [[[[rng.choice(self.assets[self.name])]]]]

        def one(word: str) -> list[Asset]:
            chance = (1.0, 0.5, 0.8 * (mess == MESSES - 1))[min(word.count("?"), 2)]
            choices = [self.assets[name] for name in things_in(word) if name in self.assets]
            return [rng.choice(rng.choice(choices))] if choices and rng.random() < chance else []

        rows = []
        for row in _rows(self.group.members):
            piles = [(pile, [[asset for word in tier for asset in one(word)] for tier in pile]) for pile in row]
            rows.append([[tier for tier in tiers if tier] for pile, tiers in piles if tiers[0] or pile == [["_"]]])
        return [row for row in rows if any(row)]

    @cached_property
    def places(self) -> frozenset[str]:
        return places_of(self.group)


def places_of(group: Group) -> frozenset[str]:
    """As `Ledge.place` has them. A table that is eaten at has a place before each seat."""
    named = (place.strip() for place in group.on.split(","))
    return frozenset(f"seat {p}" if group.spot == "seat" and p in _SPREAD else p for p in named)


def single(asset: Asset, group: Group = ORNAMENT) -> Option:
    return Option(asset.id, group, {asset.id: [asset]})


@lru_cache(maxsize=4096)
def _rows(members: str) -> list[list[list[list[str]]]]:
    piles = (row.split(",") for row in members.split("/"))
    return [[[[w.strip() for w in tier.split("+")] for tier in pile.split(">")] for pile in row] for row in piles]


def words_in(group: Group) -> list[str]:
    """One for each member, with its choices and question marks."""
    return [word for row in _rows(group.members) for pile in row for tier in pile for word in tier if word != "_"]


def things_in(word: str) -> list[str]:
    return [name.strip(" ?") for name in word.split("|")]


class Menu:
    def __init__(self, options: Sequence[Option], library: Library) -> None:
        self.options, self.library = options, library
        self._messes = np.array([option.group.mess for option in options])
        self._suiting: dict[tuple[str, str], np.ndarray] = {}

    @cached_property
    def described(self) -> tuple[Tensor, Tensor, Tensor]:
        """As `LedgeModel.keys` takes them. The sizes are those of the mean member."""
        assets = [[variants[0] for variants in option.assets.values()] for option in self.options]
        rows = [self.library.rows[asset.id] for own in assets for asset in own]
        owners = torch.repeat_interleave(counts := torch.tensor(list(map(len, assets)), dtype=torch.long))
        values = torch.cat([self.library.embeddings[rows].float(), self.library.sizes[rows]], dim=1)
        means = values.new_zeros(len(assets), values.shape[1]).index_add_(0, owners, values) / counts[:, None]
        return means[:, :-3], means[:, -3:], counts.float()

    def suiting(self, place: str, room_type: str, mess: float = 1.0) -> np.ndarray:
        """The numbers of those that may go there unasked. What is for any shelf also goes on one that hangs."""
        if (place, room_type) not in self._suiting:
            names = {place, "shelf"} if "shelf" in place else {place}
            suits = [bool(o.places & names) and room_type in (o.group.rooms or [room_type]) for o in self.options]
            self._suiting[place, room_type] = np.flatnonzero(suits)
        numbers = self._suiting[place, room_type]
        return numbers[self._messes[numbers] <= mess]


@lru_cache(maxsize=4)
def menu_of(library: Library) -> Menu:
    """The starter's groups, as far as their members are on offer, and the small things of other libraries."""
    offered = set[int]().union(*library.of_kind.values())
    rows = {name: [library.rows.get(design.asset.id, -1) for design in own] for name, own in THING_DESIGNS.items()}
    things = {name: [library.assets[row] for row in own if row in offered] for name, own in rows.items()}
    options = []
    for name, group in GROUPS.items():
        words = words_in(group)
        assets = {thing: things[thing] for word in words for thing in things_in(word) if things.get(thing)}
        if all("?" in word or assets.keys() & set(things_in(word)) for word in words) and assets:
            options.append(Option(name, group, assets))
    ornaments = (library.assets[row] for row in library.of_kind.get(CHECKED_AS["surface"], ()))
    return Menu([*options, *(single(asset) for asset in ornaments if asset.id not in DESIGNS)], library)
