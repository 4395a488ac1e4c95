"""Trains the ledge network. A designer dresses generated rooms by habit, and the network learns its odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import trange

from ..domain.kinds import KINDS
from ..domain.room import Room
from ..domain.room_types import ROOM_TYPES, USUAL_FULLNESS
from ..library.starter import THING_DESIGNS
from ..networks.ledges import GRID, LedgeModel, Seen
from ..networks.pose import MASKED
from ..rules.ledges import SORTS, Ledge
from ..rules.site import Site
from ..sampling.batch import Setup
from ..sampling.things.dressing import dressing
from ..sampling.things.groups import Menu, Option, menu_of, single
from ..sampling.things.neighbours import Neighbours
from ..sampling.things.orders import Row, Try
from ..sampling.things.proposer import LedgeProposer

NAMES = [*(f"{sort} ledge" for sort in SORTS), *KINDS, "door", *ROOM_TYPES]
# The things that a metre of each place gets at the usual fullness: by place, else by sort.
THINGS_A_METRE = {
    "top": 2.6, "seat": 2.0, "sill": 1.5, "under": 0.7, "beside": 0.55, "floor": 0.4, "rug": 0.7,
    "wall": 1.1, "desk": 6.0, "nightstand": 8.0, "side_table": 8.0, "coffee_table": 4.5, "counter": 4.0, "basin": 9.0,
    "wall_shelf": 4.5, "dining_table": 1.6, "wardrobe": 0.7, "bookcase": 1.4, "bed": 2.2, "sofa": 2.2, "armchair": 1.5,
    "stool": 1.0, "tv_stand": 2.0, "beside door": 1.0,
}  # fmt: skip
IN_A_GROUP, A_GROUP_ON_A_SHELF, LEAST_WIDTH = 2.4, 0.25, 0.3
# At each of these fullnesses: how many times as many things, and the share of a shelf's length that is taken.
FULLNESSES, APPETITES, SHELVES = (
    (0, USUAL_FULLNESS / 2, USUAL_FULLNESS, 1),
    (0.06, 0.35, 0.85, 2.4),
    (0.04, 0.2, 0.42, 0.8),
)
ALONE = 0.1  # the odds of a thing on its own, against those of its groups
AT_ONCE, BATCH, LOOK_NOISE = 64, 256, 0.004
_ACROSS, _ALONG = (grid.ravel() for grid in np.meshgrid(*(np.linspace(-1, 1, n) for n in GRID), indexing="ij"))
# For each spot the logits of the places. The back of a ledge is at 1.
_SPOTS = {
    "back": 3 * _ACROSS + 2.5 * np.abs(_ALONG),
    "middle": -5 * np.abs(_ACROSS) - 7 * np.abs(_ALONG),
    "front": -3 * _ACROSS - 1.5 * np.abs(_ALONG),
    "end": 1.5 * _ACROSS + 6 * np.abs(_ALONG),
    "seat": -8 * _ACROSS - 20 * np.abs(_ALONG),
}


def _with_singles(menu: Menu) -> Menu:
    """A thing may stand alone wherever one of its groups may."""
    singles = []
    for name, (design, *_) in THING_DESIGNS.items():
        if own := [option for option in menu.options if name in option.assets]:
            places = ",".join(sorted({place.replace("seat ", "") for option in own for place in option.places}))
            group = replace(own[0].group, members="", on=places, rooms=None, odds=ALONE, mess=0.0)
            singles.append(single(design.asset, group))
    return Menu([*menu.options, *singles], menu.library)


def _lacking(ledge: Ledge, fullness: float, things: float, cover: float) -> float:
    """In groups. A shelf goes by how much of its length is taken, and any other ledge by its number of things."""
    if ledge.sort == "shelf":
        return (float(np.interp(fullness, FULLNESSES, SHELVES)) - cover) / A_GROUP_ON_A_SHELF
    usual = THINGS_A_METRE.get(ledge.place, THINGS_A_METRE[ledge.sort]) * max(ledge.extent[0], LEAST_WIDTH)
    return (float(np.interp(fullness, FULLNESSES, APPETITES)) * usual - things) / IN_A_GROUP


def _habit(option: Option, ledge: Ledge, extent: Sequence[float], free: np.ndarray) -> np.ndarray:
    """The logits of its places."""
    if ledge.sort == "wall":
        middle = (ledge.box.bottom + ledge.box.top) / 2 + _ACROSS * (ledge.extent[1] - extent[1]) / 2
        return -25 * np.abs(middle - min(1.55, 1.9 - extent[1] / 2)) - (8 if ledge.host else 3) * np.abs(_ALONG)
    grid = np.pad(free.reshape(GRID), ((0, 0), (1, 1)))
    snug = ~(grid[:, :-2] & grid[:, 2:]).ravel()  # at an end, or next to something
    if ledge.sort in ("shelf", "floor", "beside"):
        return 3 * snug + (6 * _ACROSS if ledge.sort != "shelf" else -2 * np.abs(_ACROSS))
    return _SPOTS["seat" if ledge.sort == "seat" else option.group.spot]


@dataclass
class Lessons:
    """What the designer saw and how it would choose, for some ledges."""

    seen: Seen
    going_on: Tensor  # [ledges]
    odds: Tensor  # [ledges, options]
    tries: tuple[Tensor, ...] = ()  # each one's ledge, option, extent, free places and odds of those


class Designer(LedgeProposer):
    def __init__(self, model: LedgeModel, menu: Menu) -> None:
        self.model, self.menu, self.lessons = model, menu, list[Lessons]()
        self._odds = np.array([option.group.odds for option in menu.options])

    def read(self, rows: Sequence[Row], near: Neighbours) -> tuple[np.ndarray, np.ndarray]:
        lacking = [
            _lacking(row.ledge, row.candidate.fullness, *has)
            for row, *has in zip(rows, near.things, near.cover, strict=True)
        ]
        going_on, odds = np.clip(lacking, 0.003, 0.99), np.zeros((len(rows), len(self._odds)))
        for own, (candidate, _, ledge) in zip(odds, rows, strict=True):
            suiting = self.menu.suiting(ledge.place, candidate.room_type)
            own[suiting] = self._odds[suiting]
        seen = near.seen(rows, self.model.names)
        self.lessons.append(Lessons(seen, torch.from_numpy(going_on).half(), torch.from_numpy(odds).half()))
        return np.log(1 / going_on - 1), odds

    def logits(self, row: Row, query: np.ndarray) -> np.ndarray:
        return np.log(query[row.order.allowed])

    def cells(self, rows: Sequence[Row], tries: Sequence[Try], free: np.ndarray) -> np.ndarray:
        pairs = zip(tries, free, strict=True)
        logits = np.array([_habit(self.menu.options[t.option], rows[t.row].ledge, t.extent, own) for t, own in pairs])
        facts = (torch.tensor(values) for values in zip(*((t.row, t.option, t.extent) for t in tries), strict=True))
        self.lessons[-1].tries = (*facts, torch.from_numpy(free), torch.from_numpy(logits).float())
        return logits


def dressed(rooms: Sequence[Room], setup: Setup, designer: LedgeProposer, seed: int = 0) -> list[Room]:
    """Each at a fullness and a mess of its own."""
    sampler, candidates = setup.sampler([(Site(room), (seed, n)) for n, room in enumerate(rooms)])
    sampler.ledge_proposer, rng = designer, Random(seed)
    for candidate in candidates:
        candidate.fullness, candidate.mess = rng.choice((rng.random(), rng.random(), USUAL_FULLNESS, 1)), rng.random()
    sampler.complete({candidate: dressing(candidate) for candidate in candidates})
    return [candidate.layout.room() for candidate in candidates]


def trained(rooms: Sequence[Room], setup: Setup, steps: int, passes: int = 2) -> LedgeModel:
    """`rooms` are furnished, without small things."""
    torch.manual_seed(0)
    model, menu = LedgeModel(NAMES), _with_singles(menu_of(setup.library))
    designer, (looks, sizes, counts) = Designer(model, menu), menu.described
    model.mean_look.copy_(looks.mean(dim=0))
    for n in trange(0, passes * len(rooms), AT_ONCE, desc="Dressing"):
        dressed(rooms[n % len(rooms) :][:AT_ONCE], setup, designer, n)
    lessons = [part for lesson in designer.lessons for part in _in_parts(lesson)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    odds = torch.tensor([float(len(lesson.going_on)) for lesson in lessons])
    for _ in (bar := trange(steps, desc="Training")):
        keys = model.keys(looks + LOOK_NOISE * torch.randn_like(looks), sizes, counts)
        losses = torch.stack([_losses(model, lessons[k], keys) for k in odds.multinomial(2).tolist()]).mean(dim=0)
        optimiser.zero_grad()
        losses.sum().backward()
        optimiser.step()
        schedule.step()
        bar.set_postfix_str(" ".join(f"{loss:.3f}" for loss in losses.tolist()), refresh=False)
    return model


def _in_parts(lesson: Lessons) -> list[Lessons]:
    """Of about `BATCH` ledges each, from all over it."""
    count, seen, parts = -(-len(lesson.going_on) // BATCH), lesson.seen, []
    for n in range(count):
        near = seen.of % count == n
        own = Seen(seen.names[n::count], seen.own[n::count], seen.neighbours[near], seen.of[near] // count)
        parts.append(Lessons(own, lesson.going_on[n::count], lesson.odds[n::count]))
        if lesson.tries and (kept := (lesson.tries[0] % count == n) & lesson.tries[3].any(dim=1)).any():
            parts[-1].tries = (lesson.tries[0][kept] // count, *(values[kept] for values in lesson.tries[1:]))
    return parts


def _losses(model: LedgeModel, lesson: Lessons, keys: Tensor) -> Tensor:
    """For leaving a ledge, for the group and for its place: by how much the network's odds differ from the habit's."""
    states, odds = model.read(lesson.seen), lesson.odds.float()
    stop = binary_cross_entropy_with_logits(model.stop_out(states)[:, 0], 1 - lesson.going_on.float())
    logits = model.query_out(states) @ keys.T
    # They are held to be log-probabilities, so that those of one thing can be compared between ledges.
    group = cross_entropy(logits, odds / odds.sum(dim=1, keepdim=True)) + 0.05 * logits.logsumexp(1).square().mean()
    place = stop.new_zeros(())
    if lesson.tries:
        rows, options, extents, free, habit = lesson.tries
        cells = model.cells(states[rows], keys[options], extents.float(), free).masked_fill(~free, MASKED)
        place = cross_entropy(cells, habit.masked_fill(~free, MASKED).softmax(dim=1))
    return torch.stack([3 * stop, group, place])
