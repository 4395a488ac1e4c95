"""Runs every measure on each model, and writes the results."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from statistics import mean

from PIL.Image import Image
from tqdm import trange

from ..domain.brief import Brief
from ..domain.errors import RoomRefused
from ..domain.room import Room
from ..domain.roomfile import write_rooms
from ..library.documents import Document
from ..library.index import Library
from ..networks.layout import LayoutModel
from ..networks.tokens import Sketch
from ..sampling.engine import Engine
from . import plots
from .completion import from_a_few, one_step
from .described import Case, accuracy
from .distributions import category_kl, category_shares
from .memorising import Neighbours, sketch_of
from .pictures import Embed, Features, features_of, frechet_distance
from .soundness import is_sound, rates
from .table import Figures

RESULTS = Document("evaluation", version=1)
REFERENCE, REPEATED = "Test rooms", "Pieces as in the nearest training room"
PLANS_SHOWN = 6


@dataclass
class Study:
    rooms: list[Room]
    library: Library
    seeds: int
    folder: Path
    cases: dict[str, list[Case]]
    neighbours: Neighbours | None
    pictured: int  # rooms for each seed
    embed: dict[str, Embed]
    views: Callable[[Room], list[Image]]
    results: dict[str, Figures] = field(default_factory=dict)
    _raw: dict[str, list[Room]] = field(default_factory=dict)

    def measure(self, name: str, engine: Engine) -> None:
        figures: Figures = defaultdict(list)
        layouts: dict[str, list[Room]] = defaultdict(list)
        for seed in () if engine.reads_text else trange(self.seeds, desc=name, unit="seed", mininterval=1):
            for what, value in self._seed(engine, seed, layouts).items():
                figures[what] += [value] if value is not None else []
        if engine.reads_text or isinstance(engine.model, LayoutModel):
            for title, cases in self.cases.items():
                accuracies, described = accuracy(engine, cases, title)
                figures |= {what: [value] for what, value in accuracies.items()}
                layouts["described"] += described
        stem = re.sub(r"[^\w-]+", "_", name)
        for what, rooms in layouts.items():
            write_rooms(self.folder / f"{len(self.results) + 1}-{stem}-{what}.jsonl", rooms)
        self.results[name] = dict(figures)
        self._raw |= {name: layouts["raw"]} if "raw" in layouts else {}
        RESULTS.write(self.folder / "results.json", {"figures": self.results}, indent=1)

    def _seed(self, engine: Engine, seed: int, layouts: dict[str, list[Room]]) -> dict[str, float | None]:
        figures: dict[str, float | None] = dict(one_step(engine, self.rooms, seed))
        completion, completed = from_a_few(engine, self.rooms, seed)
        figures |= sorted(completion.items())
        figures |= dict.fromkeys(("FID", "CLIP-FID"))
        if self.embed:
            made = self._features(completed)
            figures |= {name: frechet_distance(real, made[name]) for name, real in self._real_features.items()}
        empty = [replace(room, objects=[]) for room in self.rooms]
        raw, vetoed = [engine.furnish(room, Brief(seed=seed, raw=True)).room for room in empty], list(empty)
        for n, room in enumerate(empty):
            with suppress(RoomRefused):  # it stays empty, and so is not sound
                vetoed[n] = engine.furnish(room, Brief(seed=seed)).room
        layouts["raw"] += raw
        layouts["vetoed"] += vetoed
        real, made_shares = (category_shares(rooms, self.library) for rooms in (self.rooms, raw))
        figures |= {"Category KL": category_kl(real, made_shares)} | self._layout_figures(raw)
        return figures | {"Sound with the vetoes": mean(map(is_sound, vetoed))}

    def _layout_figures(self, rooms: list[Room]) -> dict[str, float | None]:
        repeated = mean(self.neighbours.nearest(room)[0] for room in rooms) if self.neighbours else None
        return {**rates(rooms), REPEATED: repeated, "Sound": mean(map(is_sound, rooms))}

    def _features(self, rooms: list[Room]) -> Features:
        return features_of(map(self.views, rooms[: self.pictured]), self.embed)

    @cached_property
    def _real_features(self) -> Features:
        return self._features(self.rooms)

    def finish(self) -> None:
        if self._raw:
            own = self._layout_figures(self.rooms)
            self.results[REFERENCE] = {what: [value] for what, value in own.items() if value is not None}
            self._plot({REFERENCE: self.rooms} | self._raw)
        RESULTS.write(self.folder / "results.json", {"figures": self.results}, indent=1)

    def _plot(self, layouts: dict[str, list[Room]]) -> None:
        shares = {name: category_shares(rooms, self.library) for name, rooms in layouts.items()}
        plans = {name: list(map(sketch_of, rooms[:PLANS_SHOWN])) for name, rooms in layouts.items()}
        plots.plot_completion(self.results, self.folder / "completion.png")
        plots.plot_categories(shares, self.folder / "categories.png")
        plots.plot_pairs(layouts, self.folder / "pairs.png")
        plots.plot_plans(plans, self.folder / "rooms.png")
        if self.neighbours:
            rows: dict[str, list[Sketch]] = {}
            for name, rooms in self._raw.items():
                found = sorted(map(self.neighbours.nearest, rooms[: len(self.rooms)]), key=lambda each: -each[0])
                _, rows[name], rows[f"nearest to {name}"] = map(list, zip(*found[:PLANS_SHOWN], strict=True))
            plots.plot_plans(rows, self.folder / "nearest.png")
