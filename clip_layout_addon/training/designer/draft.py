"""A layout that the designer is working on, and the moves that it can make. All is in the site's frame."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random

import numpy as np

from ...domain.asset import Asset
from ...domain.kinds import KINDS, fit_of, mounted
from ...domain.room import Piece
from ...domain.room_types import USUAL_FULLNESS
from ...domain.rule import HARD, POINT, Names, Rule
from ...library.models import living, shelving
from ...library.starter import MODELS
from ...rules.boxes import Pair, box_of
from ...rules.checking import broken, costs
from ...rules.design import needs_of, shortfall
from ...rules.fitting import obstacles_to
from ...rules.layouts import Layouts, Proposals
from ...rules.mounting import mount, piece_of
from ...rules.predicates import holds
from ...rules.roles import roles_of
from ...rules.site import Site
from ...rules.stretches import Stretch, free_stretches
from .collection import BULKY_SIZES, Collection
from .poses import SIDE_GAP, WALL_GAP, relative

# Pieces keep further apart than the rules ask, so that a slightly wrong copy of a layout is still sound.
MARGIN, CURTAIN_GAP = 0.02, 0.17
TRIES = 3  # places for each asset whose walkways are worked out
NEXT_ASSET, LEANING_SCALE = 20.0, 4.0  # what a later asset, and each unit of a leaning's cost, take off a score
DOORS, WINDOWS, FURNITURE = ("door",), ("window",), mounted("floor")
FAR = {DOORS: 2.5, WINDOWS: 2.5, FURNITURE: 1.0, ("wall",): 1.3}  # metres from which more distance makes no difference

# What is meant for one use only, as a cot or a runner is, has to be asked for by its shape.
_FOR_ANY_USE = living.SHAPES | shelving.SHAPES
SPECIAL = {(m.kind, shape) for m, shape in MODELS.items() if shape not in _FOR_ANY_USE.get(m.kind, (shape,))}
SPECIAL |= {("other", shape) for shape in BULKY_SIZES}

Options = Iterator[tuple[float, Piece]]


class _General(dict[str, list[Asset]]):
    """By kind, the assets that serve in any room."""

    def __init__(self, stock: Mapping[str, list[Asset]]) -> None:
        self.stock = stock

    def __missing__(self, kind: str) -> list[Asset]:
        general = [asset for asset in self.stock[kind] if not any((kind, tag) in SPECIAL for tag in asset.tags)]
        usual = [asset for asset in self.stock[kind] if BULKY_SIZES.keys().isdisjoint(asset.tags)]
        return self.setdefault(kind, general or usual)


class Draft:
    def __init__(self, site: Site, collection: Collection, fullness: float, rng: Random, scale: float = 1.0) -> None:
        """`scale` is how large its main pieces are to be."""
        self.site, self.area, self.layout = site, site.area, Layouts([site], collection.assets).rooms[0]
        self.assets, self.stock, self.rng = collection.assets, collection.usable, rng
        self.usable = _General(self.stock)
        self.appetite, self.scale = fullness / USUAL_FULLNESS, scale

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def wants(self, probability: float) -> bool:
        """For what a room can do without. `probability` holds at the usual fullness."""
        return self.chance(min(probability, 1.2) * self.appetite**1.4)

    def count(self, usual: float) -> int:
        return int(usual * self.appetite + self.rng.random())

    def sides(self) -> list[int]:
        return self.rng.sample((-1, 1), 2)

    def shaped(self, kind: str, *shapes: str) -> list[Asset]:
        """From narrow to wide, and maybe none. Without shapes, the general ones."""
        return [asset for asset in self.stock[kind] if {*shapes} & {*asset.tags}] if shapes else self.usable[kind]

    def up_to(
        self, kind: str, width: float, test: Callable[[Asset], bool] = lambda asset: True, shapes: Names = ()
    ) -> list[Asset]:
        """The assets that pass and are no wider than `width`, widest first. The narrowest is always offered."""
        assets = list(filter(test, self.shaped(kind, *shapes)))
        return [asset for asset in reversed(assets) if asset.size[0] <= width] or assets[:1]

    def any(self, kind: str, test: Callable[[Asset], bool] = lambda asset: True, shapes: Names = ()) -> list[Asset]:
        assets = list(filter(test, self.shaped(kind, *shapes)))
        return self.rng.sample(assets, len(assets))

    def unused_first(self, assets: Iterable[Asset]) -> list[Asset]:
        used = {placed.piece.asset for placed in self.layout.placed}
        return sorted(assets, key=lambda asset: asset.id in used)

    def pieces(self, *kinds: str) -> list[Piece]:
        return [placed.piece for kind in kinds for placed in self.layout.of_kind(kind)]

    def lacks(self, name: str, weight: float = 0.0) -> float:
        """How much of this kind or trait the room still needs, by the needs of at least this weight."""
        needs = (need for need in needs_of(self.site.room.room_type) if need.of == (name,) and need.weight >= weight)
        return max((shortfall(self.layout, need) for need in needs), default=0)

    def before_curtains(self, asset: Asset, wall: Piece, x: float) -> Piece:
        """Against the wall, or at a window far enough out for a curtain to hang behind it."""
        reach = asset.size[0] / 2 + 0.2
        at_window = any(w is wall and left - reach < x < right + reach for w, _, left, right in self.site.window_spans)
        return relative(asset, wall, x, -asset.size[1] / 2 - (CURTAIN_GAP if at_window else WALL_GAP))

    def stretches(self, asset: Asset, bottom: float = 0.0) -> list[Stretch]:
        """Of the walls, where nothing keeps out an asset of this kind, depth and height."""
        obstacles = [obstacles_to(self.layout, asset.kind, bottom, bottom + asset.size[2])]
        obstacles += [box_of(side).ahead(WALL_GAP + 1e-3).corners()[None] for side in self.site.open_sides]
        depth = asset.size[1] - (WALL_GAP if fit_of(asset.kind, asset.tags) else 0)
        if KINDS[asset.kind].mount == "wall" and not self.site.ways.compact:
            depth = 0.45
        walls = [wall for wall in self.site.walls if wall.size[0] > 0.5]
        return list(free_stretches(walls, np.concatenate(obstacles), WALL_GAP, WALL_GAP + depth + MARGIN))

    def add_at_wall(
        self,
        assets: Sequence[Asset],
        options: Callable[[Asset, Stretch], Options],
        rules: Sequence[Rule] = (),
        apart: Mapping[Names, float] | None = None,
        noise: float = 0.2,
    ) -> Piece | None:
        """The first asset that can be placed, at the best of the options that the free stretches give."""
        stretches = self.stretches(assets[0]) if assets else []
        scored = (
            (score - NEXT_ASSET * n, piece)
            for n, asset in enumerate(assets)
            for stretch in stretches
            if stretch.length >= asset.size[0] + 2 * SIDE_GAP
            for score, piece in options(asset, stretch)
        )
        return self.add_best(scored, rules, apart, noise)

    def add_first(self, pieces: Iterable[Piece], rules: Sequence[Rule] = ()) -> Piece | None:
        return self.add_best(((-0.01 * n, piece) for n, piece in enumerate(pieces)), rules, noise=0)

    def add_best(
        self,
        scored: Iterable[tuple[float, Piece]],
        rules: Sequence[Rule] = (),
        apart: Mapping[Names, float] | None = None,
        noise: float = 0.2,
    ) -> Piece | None:
        """Each of `rules` that a pose breaks takes its weight off the score, and a hard one rules it out.

        `apart` is the score for each metre to the nearest door, window or furniture.
        """
        if not (options := list(scored)):
            return None
        proposals, cost = self._checked([piece for _, piece in options])
        if not len(passing := np.flatnonzero(cost < POINT)):
            return None
        proposals = proposals.take(passing)
        penalty = sum(rule.weight * ~holds(self.layout.layouts, proposals, rule) for rule in rules)
        scores = np.array([options[n][0] + self.rng.gauss(0, noise) for n in passing]) - LEANING_SCALE * cost[passing]
        scores += self._distances(proposals, apart) if apart else 0
        scores, tried = scores - penalty, Counter[str | None]()
        for n in np.argsort(-scores):
            tried[asset := options[passing[n]][1].asset] += 1
            if scores[n] > -HARD / 2 and tried[asset] <= TRIES and (piece := self._add(proposals, n, asset)):
                return piece
        return None

    def add_each(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Those that can be added. They are not checked against each other."""
        proposals, cost = self._checked(pieces)
        added = [self._add(proposals, n, pieces[n].asset) for n in np.flatnonzero(cost < POINT)]
        return [piece for piece in added if piece]

    def undo(self, count: int = 1) -> None:
        self.layout.keep_first(len(self.layout.placed) - count)

    def _checked(self, pieces: Sequence[Piece]) -> tuple[Proposals, np.ndarray]:
        layouts, names = self.layout.layouts, list(dict.fromkeys(str(piece.asset) for piece in pieces))
        which = np.array([names.index(str(piece.asset)) for piece in pieces])
        poses = np.array([(*piece.center[:2], piece.yaw, piece.bottom) for piece in pieces]).T
        proposals = mount(layouts, np.zeros_like(which), [self.assets[name] for name in names], which, poses)
        first = self.assets[names[0]]
        is_flush = fit_of(first.kind, first.tags) or first.kind in mounted("wall", "opening", "ceiling")
        return proposals, costs(broken(layouts, proposals, 0.0 if is_flush else -MARGIN))

    def _distances(self, proposals: Proposals, weights: Mapping[Names, float]) -> np.ndarray:
        roles = self.layout.layouts.roles[0]
        (slots,) = roles_of(sum(weights, ()))[roles].nonzero()
        gaps = Pair(proposals.boxes.take((slice(None), None)), self.layout.layouts.at(0, slots)).gap
        each = (weight * gaps[:, roles_of(of)[roles[slots]]].min(1, initial=FAR[of]) for of, weight in weights.items())
        return np.sum(list(each), axis=0)

    def _add(self, proposals: Proposals, n: int, name: str | None) -> Piece | None:
        """Unless it cuts off a walkway."""
        asset, carrier = self.assets[str(name)], self.layout.at_slot(proposals.carriers[n])
        placed, lost = self.layout.placing(piece_of(proposals, n, asset), asset, carrier)
        if lost:
            return None
        self.layout.add(placed)
        return placed.piece
