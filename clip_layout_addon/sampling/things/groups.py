"""The groups of small things that a library offers, and how the members of each are laid out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...domain.room import Vector
from ...library.index import Library
from ...library.starter import DESIGNS, THING_DESIGNS
from ...library.things import GROUPS, THINGS
from ...library.things.row import DRY, Group
from ...rules.ledges import CHECKED_AS
from ...rules.mounting import GAP

SETTINGS = 8  # of a group, for each degree of mess
MESSES = 3  # tidy, lived-in, messy
ASKEW = (1.0, 7.0, 22.0)  # degrees, for each of those
BETWEEN, ON_A_WALL, A_SPACE = (0.012, 0.04), 0.06, 0.1  # between members
# Where a library's own ornaments go unasked.
ORNAMENT = Group("", "shelf, sideboard, dresser, coffee_table, side_table, dining_table, desk, bookcase, tv_stand", DRY)
_SPREAD = set(kinds_with("eaten_at", "unit"))


class Member(NamedTuple):
    """In its setting's frame, whose origin is the middle of the underside."""

    asset: Asset
    x: float
    y: float
    bottom: float
    yaw: float = 0.0
    on: int | None = None  # the member that carries it


@dataclass(frozen=True, eq=False)
class Setting:
    """One way to lay a group out."""

    size: Vector
    members: Sequence[Member]

    @cached_property
    def limits(self) -> list[tuple[str, int]]:
        """The sorts of its members, with how many groups of a room may have each. What is in plenty has none."""
        things = {sort: THINGS.get(sort) for sort in (sort_of(member.asset) for member in self.members)}
        return [
            (sort, thing.variants if thing else 1) for sort, thing in things.items() if not (thing and thing.plenty)
        ]


@dataclass(eq=False)
class Option:
    """What the network chooses: a group, or a thing on its own."""

    name: str
    group: Group
    assets: Mapping[str, Sequence[Asset]]  # the variants on offer of each thing that it names
    _settings: dict[tuple[int, bool], list[Setting]] = field(default_factory=dict)

    def settings(self, mess: float, hung: bool) -> list[Setting]:
        if (key := (min(int(mess * MESSES), MESSES - 1), hung)) not in self._settings:
            rngs = (Random(f"{self.name} {n}") for n in range(SETTINGS))
            drawn = [_laid_out(self._drawn(rng, key[0]), rng, ASKEW[key[0]], hung) for rng in rngs]
            self._settings[key] = [setting for setting in drawn if setting.members]
        return self._settings[key]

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
        """As `Ledge.place` has them. A table that is eaten at has a place before each seat."""
        named = (place.strip() for place in self.group.on.split(","))
        return frozenset(f"seat {p}" if self.group.spot == "seat" and p in _SPREAD else p for p in named)


def single(asset: Asset, group: Group = ORNAMENT) -> Option:
    return Option(asset.id, group, {asset.id: [asset]})


def sort_of(asset: Asset) -> str:
    return DESIGNS[asset.id].shape if asset.id in DESIGNS else asset.id


@lru_cache(maxsize=4096)
def _rows(members: str) -> list[list[list[list[str]]]]:
    piles = (row.split(",") for row in members.split("/"))
    return [[[[w.strip() for w in tier.split("+")] for tier in pile.split(">")] for pile in row] for row in piles]


def words_in(group: Group) -> list[str]:
    """One for each member, with its choices and question marks."""
    return [word for row in _rows(group.members) for pile in row for tier in pile for word in tier if word != "_"]


def things_in(word: str) -> list[str]:
    return [name.strip(" ?") for name in word.split("|")]


def _pile(tiers: list[list[Asset]], yaw: float) -> list[Member]:
    """About the origin. Each tier stands side by side on the first thing of the tier below."""
    members, below, level = list[Member](), None, 0.0
    for tier in tiers:
        first, left = len(members), -(sum(asset.size[0] + GAP for asset in tier) - GAP) / 2
        middle = (members[below].x, members[below].y) if below is not None else (0.0, 0.0)
        for asset in tier:
            along, left = left + asset.size[0] / 2, left + asset.size[0] + GAP
            x, y = middle[0] + along * math.cos(yaw), middle[1] + along * math.sin(yaw)
            members.append(Member(asset, x, y, level, yaw, below))
        if not tier[0].surfaces:
            break
        below, level = first, level + tier[0].surfaces[0]["height"]
    return members


def _bounds(members: Sequence[Member]) -> list[list[float]]:
    """The lowest corner and the highest."""
    corners = []
    for asset, x, y, bottom, yaw, _ in members:
        (width, depth, height), cos, sin = asset.size, abs(math.cos(yaw)), abs(math.sin(yaw))
        reach_x, reach_y = (width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2
        corners += [(x - reach_x, y - reach_y, bottom), (x + reach_x, y + reach_y, bottom + height)]
    return [[extreme(axis) for axis in zip(*corners, strict=True)] for extreme in (min, max)]


def _moved(members: Sequence[Member], x: float, y: float, z: float, first: int = 0) -> list[Member]:
    return [
        Member(m.asset, m.x + x, m.y + y, m.bottom + z, m.yaw, None if m.on is None else m.on + first) for m in members
    ]


def _laid_out(rows: list[list[list[list[Asset]]]], rng: Random, askew: float, hung: bool) -> Setting:
    """Rows are centred on each other. On a wall they run downwards, and every back is against it."""
    members, reached, axis = list[Member](), 0.0, 2 if hung else 1
    for row in rows:
        line, left = list[Member](), 0.0
        for tiers in row:
            if not tiers:
                left += A_SPACE
                continue
            width, depth, _ = tiers[0][0].size
            turn = 0.0 if hung else math.radians(rng.uniform(-askew, askew)) * min(1, 0.3 / max(width, depth))
            low, high = _bounds(pile := _pile(tiers, turn))
            y, z = (-high[1] - GAP, -high[2] / 2) if hung else (0.0, 0.0)
            line += _moved(pile, left - low[0], y, z, len(line))
            left += high[0] - low[0] + (ON_A_WALL if hung else rng.uniform(*BETWEEN))
        low, high = _bounds(line)
        step = reached - high[axis]
        members += _moved(line, -left / 2, step * (not hung), step * hung, len(members))
        reached -= high[axis] - low[axis] + (ON_A_WALL if hung else BETWEEN[0])
    if not members:
        return Setting((0, 0, 0), [])
    low, high = _bounds(members)
    high[1] = 0.0 if hung else high[1]
    size = high[0] - low[0], high[1] - low[1], high[2] - low[2]
    return Setting(size, _moved(members, -(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2]))


def turned(setting: Setting) -> Setting:
    """By a quarter, for a ledge that it does not fit otherwise."""
    width, depth, height = setting.size
    return Setting(
        (depth, width, height), [m._replace(x=-m.y, y=m.x, yaw=m.yaw + math.pi / 2) for m in setting.members]
    )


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
    offered = {library.assets[row].id: library.assets[row] for rows in library.of_kind.values() for row in rows}
    things = {name: [offered[d.asset.id] for d in own if d.asset.id in offered] for name, own in THING_DESIGNS.items()}
    options = []
    for name, group in GROUPS.items():
        words = words_in(group)
        assets = {thing: things[thing] for word in words for thing in things_in(word) if things.get(thing)}
        if all("?" in word or assets.keys() & set(things_in(word)) for word in words) and assets:
            options.append(Option(name, group, assets))
    ornaments = (library.assets[row] for row in library.of_kind.get(CHECKED_AS["surface"], ()))
    return Menu([*options, *(single(asset) for asset in ornaments if asset.id not in DESIGNS)], library)
