"""What is near each ledge: as the network sees it, and as it leaves places free."""

from collections.abc import Sequence

import numpy as np
import torch

from ...domain.kinds import mounted
from ...networks.ledges import CELLS, GRID, Seen
from ...rules.boxes import Pair, stacked
from ...rules.layouts import NO_CARRIER, Layouts
from ...rules.ledges import CHECKED_AS, SORTS
from ...rules.roles import CLASHES, TOUCH, kind_number, roles_of
from .orders import Row

NEAR = 0.35  # the network sees what is this close to a ledge
APART = {"wall": 0.14, "floor": 0.03, "surface": 0.012}  # from a group to its neighbours, by mount
THINNEST = 5e-4  # of a thing that is in the way. A desk pad is thinner than what counts as contact
CLEAR_OF_A_WALL = 0.42  # nothing hangs behind what stands this close
_ACROSS, _ALONG = (np.linspace(-1, 1, count) for count in GRID)
_RUGS, _SMALL = roles_of(mounted("under")), roles_of((CHECKED_AS["surface"], CHECKED_AS["wall"]))
_WALLS, _UNSEEN = roles_of(("wall", "open_side")), roles_of(("nothing", "surface", "no_kneehole"))
_TRAITS = np.stack(
    [_WALLS, _SMALL, *map(roles_of, (("light_seat",), ("slept_in", "lounge"), ("lamp",), ("window",)))], 1
)


class Neighbours:
    """The boxes near each ledge, in that ledge's own terms: along it, across it and out from it."""

    def __init__(self, layouts: Layouts, rows: Sequence[Row]) -> None:
        self.rooms = np.array([row.candidate.layout.number for row in rows])
        self.ledges, self.hung = (
            stacked([row.ledge.box for row in rows]),
            np.array([r.ledge.sort == "wall" for r in rows]),
        )
        self.extents = np.array([row.ledge.extent for row in rows])
        self.kinds = np.array([kind_number(CHECKED_AS[SORTS[row.ledge.sort]]) for row in rows])
        self.margins = np.array([APART[SORTS[row.ledge.sort]] for row in rows])
        self.carriers = np.array([c.layout.slots[on] if (on := r.carrier) else NO_CARRIER for c, _, r in rows])
        roles = layouts.roles_in(self.rooms)
        among = ~_UNSEEN[roles] & ~layouts.carrying(self.rooms, self.carriers)
        n, slots = among.nonzero()
        x, y, _, _, half_x, half_y = layouts.boxes[:6, self.rooms[n], slots]
        reach = (self.ledges.half_x + self.ledges.half_y)[n] + half_x + half_y + NEAR
        close = (x - self.ledges.x[n]) ** 2 + (y - self.ledges.y[n]) ** 2 < reach * reach
        n, slots = n[close], slots[close]
        pair = Pair(self.ledges.take(n), layouts.at(self.rooms[n], slots))
        (reach_x, reach_y), ledge, bottom, top = pair.b_reach, pair.a, pair.b.bottom, pair.b.top.clip(max=4)
        middle, hung = (ledge.bottom + ledge.top) / 2, self.hung[n]
        spans = np.stack([
            pair.b_x - reach_x, pair.b_x + reach_x,
            np.where(hung, bottom - middle, pair.b_y - reach_y), np.where(hung, top - middle, pair.b_y + reach_y),
            np.where(hung, -pair.b_y - reach_y, bottom - ledge.bottom),
            np.where(hung, reach_y - pair.b_y, top - ledge.bottom),
        ], axis=1)  # fmt: skip
        half = self.extents[n] / 2
        beyond = np.maximum(spans[:, :4:2] - half[:, :2], -half[:, :2] - spans[:, 1:4:2]).max(axis=1)
        near = (beyond < NEAR) & (spans[:, 5] > -0.5) & (spans[:, 4] < 2 * half[:, 2])
        self.of, self.spans, self.roles = n[near], spans[near], roles[n[near], slots[near]]
        on_it = (beyond[near] < 0) & (np.abs(self.spans[:, 4]) < 0.03) & ~_RUGS[self.roles] & ~_WALLS[self.roles]
        self.things = np.bincount(self.of, on_it & _SMALL[self.roles], len(rows))
        covered = np.bincount(self.of, on_it * _SMALL[self.roles] * (self.spans[:, 1] - self.spans[:, 0]), len(rows))
        self.cover = (covered / self.extents[:, 0]).clip(max=1)  # of its length

    def seen(self, rows: Sequence[Row], numbers: dict[str, int]) -> Seen:
        names = [[numbers.get(name, 0) for name in (f"{r.sort} ledge", r.at, c.room_type)] for c, _, r in rows]
        moods = np.array([(4 * c.fullness - 2, 2 * c.mess - 1) for c, _, _ in rows])
        extents, things = self.extents.clip(0.05, 3), self.things.clip(max=12)
        own = [np.log(extents), extents[:, 0], self.ledges.bottom, moods, things / 2, things > 0, 3 * self.cover]
        near = np.column_stack([np.tanh(self.spans), _TRAITS[self.roles]])
        own_features, neighbours = (torch.from_numpy(a.astype(np.float32)) for a in (np.column_stack(own), near))
        return Seen(torch.tensor(names), own_features, neighbours, torch.from_numpy(self.of))

    def places(self, rows: np.ndarray, extents: np.ndarray) -> tuple[np.ndarray, ...]:
        """For groups of these extents on these ledges, each [groups, CELLS]: along, across, the lift, and if free.

        A thing lies wholly on a rug, or clear of it.
        """
        spare = (self.extents[rows] - extents) / 2
        along, across = spare[:, :1] * _ALONG, spare[:, 1:2] * _ACROSS
        rises = self.spans[:, 5] > np.where(_SMALL[self.roles], THINNEST, TOUCH)
        solid = (CLASHES[self.kinds[self.of], self.roles] >= 0) & ~_WALLS[self.roles] & rises
        solid |= self.hung[self.of] & roles_of(("window", "door"))[self.roles]
        underfoot = _RUGS[self.roles] & (self.spans[:, 5] > 0) & ~self.hung[self.of]
        kept = np.flatnonzero(solid | underfoot)
        starts, ends = (np.searchsorted(self.of[kept], rows, side) for side in ("left", "right"))
        group = np.repeat(np.arange(len(rows)), ends - starts)
        pairs = kept[np.arange(len(group)) + (starts - np.cumsum(ends - starts) + ends - starts)[group]]
        reaches = np.where(self.hung[rows], CLEAR_OF_A_WALL, extents[:, 2] + TOUCH)
        group, pairs = (a[self.spans[pairs, 4] < reaches[group]] for a in (group, pairs))
        spans, is_rug, margins = self.spans[pairs], underfoot[pairs], self.margins[rows][group, None]
        overlaps, within = [], []
        for axis, middles in enumerate((along[group], across[group])):
            low, high, half = spans[:, 2 * axis, None], spans[:, 2 * axis + 1, None], extents[group, axis, None] / 2
            overlaps.append((middles + half + margins > low) & (middles - half - margins < high))
            within.append((middles - half > low + 0.05) & (middles + half < high - 0.05) & is_rug[:, None])
        hit, upon = ((u[:, None] & v[:, :, None]).reshape(-1, CELLS) for u, v in (overlaps, within))
        free, lift = np.ones((len(rows), CELLS), bool), np.zeros((len(rows), CELLS))
        n, cells = (hit & ~upon).nonzero()
        free[group[n], cells] = False
        n, cells = upon.nonzero()
        lift[group[n], cells] = spans[n, 5]
        return np.tile(along, GRID[0]), across.repeat(GRID[1], axis=1), lift, free
