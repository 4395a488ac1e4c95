"""The rooms of a batch as arrays of boxes, [rooms, slots], with the pieces that stand in each."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, kind_of, kinds_with
from ..domain.room import Piece, Room
from ..domain.rule import Rule
from .boxes import Boxes, box_of
from .roles import FIXTURE, NOTHING, OWN, ZONE, kind_number
from .site import Site, parts_of
from .walkways import Walkways

SPARE_SLOTS = 64
UNDERFOOT, OVERHEAD = 0.08, 1.2  # between these heights a piece is in the way
NO_CARRIER = -1
_IN_THE_WAY_BELOW = {"floor": OVERHEAD, "wall": 1.01, "surface": 0.03}  # for its underside, by mount


class Proposals(NamedTuple):
    """Pieces that might be added, each to one of the rooms."""

    rooms: np.ndarray
    kinds: np.ndarray
    boxes: Boxes
    carriers: np.ndarray  # the slot of what each stands on
    supported: np.ndarray

    def take(self, index: np.ndarray | slice) -> "Proposals":
        rooms, kinds, boxes, carriers, supported = self
        return Proposals(rooms[index], kinds[index], boxes.take(index), carriers[index], supported[index])


@dataclass(frozen=True, eq=False)
class Placed:
    piece: Piece  # in the site's frame
    box: Boxes
    asset: Asset | None
    carrier: "Placed | None"
    cost: float  # of the rules that it broke
    walkways: Walkways  # with it and all before it

    def costing(self, more: float) -> "Placed":
        return replace(self, cost=self.cost + more)


class Layouts:
    def __init__(self, sites: Sequence[Site], assets: Mapping[str, Asset]) -> None:
        self.assets = assets
        slots = max(len(site.fixtures) for site in sites) + SPARE_SLOTS
        self.boxes = np.zeros((len(Boxes._fields), len(sites), slots))
        self.roles = np.full((len(sites), slots), NOTHING)
        self.owners = np.full((len(sites), slots), NO_CARRIER)  # the first slot of the piece that each belongs to
        self.carriers = np.full((len(sites), slots), NO_CARRIER)
        self.counts = np.zeros(len(sites), int)
        self.areas, self.heights = np.array([(site.area, site.height) for site in sites]).T
        self.edges = np.zeros((4, len(sites), max(len(site.edges) for site in sites)))
        self.rooms = [Layout(self, n, site) for n, site in enumerate(sites)]

    def roles_in(self, rooms: np.ndarray) -> np.ndarray:
        return self.roles[rooms, : self.counts[rooms].max(initial=0)]

    def at(self, rooms: np.ndarray | int, slots: np.ndarray) -> Boxes:
        return Boxes(*self.boxes[:, rooms, slots])

    def carrying(self, rooms: np.ndarray, carriers: np.ndarray) -> np.ndarray:
        """[rooms, slots]: those of each carrier, and of all that carries it in turn."""
        owners = self.owners[rooms, : self.counts[rooms].max(initial=0)]
        found = np.zeros(owners.shape, bool)
        while (carried := carriers >= 0).any():
            found |= (owners == carriers[:, None]) & carried[:, None]
            carriers = np.where(carried, self.carriers[rooms, carriers], NO_CARRIER)
        return found

    def write(self, room: int, rows: Sequence[tuple[int, Boxes]], owner: int, carrier: int) -> None:
        slots = slice(self.counts[room], self.counts[room] + len(rows))
        while slots.stop > self.roles.shape[1]:
            self.boxes = np.pad(self.boxes, ((0, 0), (0, 0), (0, self.roles.shape[1])))
            self.roles, self.owners, self.carriers = (
                np.concatenate([table, np.full_like(table, blank)], axis=1)
                for table, blank in ((self.roles, NOTHING), (self.owners, NO_CARRIER), (self.carriers, NO_CARRIER))
            )
        self.roles[room, slots], boxes = zip(*rows, strict=True)
        self.boxes[:, room, slots] = np.array(boxes).T
        self.owners[room, slots], self.carriers[room, slots], self.counts[room] = owner, carrier, slots.stop


class Layout:
    """One of the rooms."""

    def __init__(self, layouts: Layouts, number: int, site: Site) -> None:
        self.layouts, self.number, self.site = layouts, number, site
        self.placed: list[Placed] = []
        self.counts = Counter[str]()
        self.slots: dict[Placed, int] = {}
        layouts.edges[:, number, : len(site.edges)] = site.edges.T
        layouts.write(number, [(FIXTURE[role], box) for role, box in site.fixtures], NO_CARRIER, NO_CARRIER)
        self.given = 0  # how many of the first pieces the room came with

    def add_given(self, pieces: Iterable[Piece]) -> None:
        """In the room's coordinates. Whatever rules they break is not held against the layout."""
        for piece in map(self.site.to_site, pieces):
            self.add(self.placing(piece, self.layouts.assets.get(piece.asset or ""), self.carrier_of(piece))[0])
        self.given = len(self.placed)

    @property
    def new(self) -> list[Placed]:
        return self.placed[self.given :]

    @property
    def walkways(self) -> Walkways:
        return self.placed[-1].walkways if self.placed else self.site.walkways

    def of_kind(self, *kinds: str) -> list[Placed]:
        return [placed for placed in self.placed if placed.piece.kind in kinds]

    def at_slot(self, slot: int) -> Placed | None:
        return next((placed for placed, first in self.slots.items() if first == slot), None) if slot >= 0 else None

    def carrier_of(self, piece: Piece) -> Placed | None:
        if piece.kind not in CARRIED:
            return None
        hosts = [placed for placed in self.placed if piece.rests_on(placed.piece)]
        return max(hosts, key=lambda placed: (placed.piece.bottom, placed.piece.top), default=None)

    def placing(
        self, piece: Piece, asset: Asset | None, carrier: Placed | None, cost: float = 0.0, walk: bool = True
    ) -> tuple[Placed, list[Rule]]:
        """The piece as it would be added now, and the ways that it would cut off."""
        box, walkways, lost = box_of(piece), self.walkways, list[Rule]()
        if walk and not carrier and is_in_the_way(piece):
            ways = self._rules_of(piece, "reachable")
            walkways, lost = walkways.with_piece(parts_of(piece) if piece.outline else [box], ways, box)
        return Placed(piece, box, asset, carrier, cost, walkways), lost

    def add(self, placed: Placed) -> None:
        piece, box = placed.piece, placed.box
        role = kind_number(piece.kind) + (OWN if piece.asset is None else 0)
        rows = [(role, part) for part in (parts_of(piece) if piece.outline else [box])]
        rows += [(ZONE[rule], zone) for rule in self._rules_of(piece, "clear") for zone in zones(box, rule)]
        rows += [(FIXTURE["surface"], surface) for surface in _surfaces(placed)]
        if placed.asset and placed.asset.model and piece.kind in kinds_with("pedestal"):
            rows.append((FIXTURE["no_kneehole"], box))
        self.slots[placed] = first = int(self.layouts.counts[self.number])
        self.layouts.write(self.number, rows, first, self.slots[placed.carrier] if placed.carrier else NO_CARRIER)
        self.placed.append(placed)
        self.counts[piece.kind] += 1

    def keep_first(self, count: int) -> None:
        for placed in reversed(self.placed[count:]):
            self.layouts.counts[self.number] = first = self.slots.pop(placed)
            self.layouts.roles[self.number, first:] = NOTHING
            self.counts[placed.piece.kind] -= 1
        del self.placed[count:]

    def _rules_of(self, piece: Piece, test: str) -> list[Rule]:
        rules = (rule for rule in kind_of(piece.kind).rules if rule.test == test)
        return [rule for rule in rules if piece.size[0] >= rule.from_width and self.site.area >= rule.from_area]

    def new_pieces(
        self, named: Mapping[Placed, str | None] = MappingProxyType({}), taken: Iterable[str | None] = ()
    ) -> list[Piece]:
        """In the room's coordinates, each with its id, or else one that is free, and that of what it stands on."""
        ids = {placed: placed.piece.id for placed in self.placed} | dict(named)
        used, numbers = {*ids.values(), *taken}, defaultdict[str, Iterator[int]](lambda: itertools.count(1))
        for placed in (placed for placed in self.new if placed not in named):
            names = (f"{placed.piece.kind}-{n}" for n in numbers[placed.piece.kind])
            ids[placed] = next(name for name in names if name not in used)
        return [self.site.to_room(p.piece, id=ids[p], on=ids[p.carrier] if p.carrier else None) for p in self.new]

    def room(self) -> Room:
        """The site's room with the new pieces after its own."""
        return replace(self.site.room, objects=self.site.room.objects + self.new_pieces())


def is_in_the_way(piece: Piece) -> bool:
    return piece.top > UNDERFOOT and piece.bottom < _IN_THE_WAY_BELOW.get(kind_of(piece.kind).mount, -math.inf)


def zones(box: Boxes, rule: Rule) -> list[Boxes]:
    """What a rule keeps clear. It starts just inside the piece, so that a wall right at the piece crosses it."""
    half = rule.reach / 2 + 0.01
    if rule.side == "sides":
        length = box.half_y * rule.share  # from the front
        found = [box.part(side * (box.half_x + half - 0.02), length - box.half_y, half, length) for side in (-1, 1)]
    else:
        away = -1 if rule.side == "front" else 1
        found = [box.part(0.0, away * (box.half_y + half - 0.02), box.half_x * rule.share, half)]
    if rule.above is None:
        return [zone._replace(bottom=0 * box.x + UNDERFOOT, top=np.minimum(box.top, OVERHEAD)) for zone in found]
    return [zone._replace(bottom=box.bottom + rule.above) for zone in found]


def levels_of(placed: Placed) -> list[Boxes]:
    """Each level of a piece that is free, from its height up to its headroom. Nothing is known of a mere box."""
    piece, asset, box = placed.piece, placed.asset, placed.box
    if asset is None:
        levels = [(piece.free_top[4], piece.free_top[:4], math.inf)] if piece.free_top else []
        x = y = z = 1.0
    else:
        levels = [(level["height"], level["box"], level["headroom"] or math.inf) for level in asset.surfaces]
        x, y, z = (own / built for own, built in zip(piece.size, asset.size, strict=True))
    flip = -1 if piece.mirrored and asset else 1
    found = []
    for height, (left, near, right, far), headroom in levels:
        middle = box.point(flip * x * (left + right) / 2, y * (near + far) / 2)
        heights = box.bottom + z * height, box.bottom + z * (height + headroom)
        found.append(Boxes(*middle, box.cos, box.sin, x * (right - left) / 2, y * (far - near) / 2, 0.0, *heights))
    return found


def _surfaces(placed: Placed) -> list[Boxes]:
    """The levels that the layout network may put a lamp or a TV on."""
    kind, box = placed.piece.kind, placed.box
    if kind not in kinds_with("carrier"):
        return []
    lowest = box.bottom + 0.1 if kind in kinds_with("shelving") or placed.asset is None else box.top - 0.02
    return [level for level in levels_of(placed) if level.bottom > lowest]
