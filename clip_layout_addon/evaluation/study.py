"""Runs every measure on each model, and writes the results."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from statistics import mean

from PIL.Image import Image
from tqdm import trange

from ..domain.brief import Brief
from ..domain.room import Room
from ..domain.roomfile import write_rooms
from ..library.documents import Document
from ..library.index import Library
from ..networks.layout import LayoutModel
from ..networks.tokens import Sketch
from ..sampling.engine import Engine
from . import plots
from .completion import from_a_few, furnished, one_step
from .described import Case, accuracy
from .distributions import category_kl, category_shares
from .journal import Journal, Part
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
    journal: Journal
    cases: dict[str, list[Case]]
    neighbours: Neighbours | None
    pictured: int  # rooms for each seed
    embed: dict[str, Embed]
    views: Callable[[Room], list[Image]]
    results: dict[str, Figures] = field(default_factory=dict)
    _raw: dict[str, list[Room]] = field(default_factory=dict)

    def measure(self, name: str, engine: Engine) -> None:
        number = len(self.results) + 1
        seeds = () if engine.reads_text else trange(self.seeds, desc=name, unit="seed", mininterval=1)
        parts = [self.journal.part(f"{number}-seed-{seed}", partial(self._seed, engine, seed)) for seed in seeds]
        if engine.reads_text or isinstance(engine.model, LayoutModel):
            parts += [self.journal.part(f"{number}-{t}", partial(self._described, engine, t)) for t in self.cases]
        figures: Figures = defaultdict(list)
        layouts: dict[str, list[Room]] = defaultdict(list)
        for part in parts:
            for what, value in part.figures.items():
                figures[what] += [] if value is None else [value]
            for what, rooms in part.layouts.items():
                layouts[what] += rooms
        stem = re.sub(r"[^\w-]+", "_", name)
        for what, rooms in layouts.items():
            write_rooms(self.journal.folder / f"{number}-{stem}-{what}.jsonl", rooms)
        self.results[name] = dict(figures)
        self._raw |= {name: layouts["raw"]} if "raw" in layouts else {}
        RESULTS.write(self.journal.folder / "results.json", {"figures": self.results}, indent=1)

    def _described(self, engine: Engine, title: str) -> Part:
        figures, layouts = accuracy(engine, self.cases[title], title)
        return Part(dict(figures), {"described": layouts})

    def _seed(self, engine: Engine, seed: int) -> Part:
        figures: dict[str, float | None] = dict(one_step(engine, self.rooms, seed))
        completion, completed = from_a_few(engine, self.rooms, seed)
        figures |= sorted(completion.items())
        figures |= dict.fromkeys(("FID", "CLIP-FID"))
        if self.embed:
            made = self._features(completed)
            figures |= {name: frechet_distance(real, made[name]) for name, real in self._real_features.items()}
        empty = [(replace(room, objects=[]), 0) for room in self.rooms]
        raw, vetoed = (furnished(engine, empty, Brief(seed=seed, raw=is_raw)) for is_raw in (True, False))
        real, made_shares = (category_shares(rooms, self.library) for rooms in (self.rooms, raw))
        figures |= {"Category KL": category_kl(real, made_shares)} | self._layout_figures(raw)
        return Part(figures | {"Sound with the vetoes": mean(map(is_sound, vetoed))}, {"raw": raw, "vetoed": vetoed})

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
        RESULTS.write(self.journal.folder / "results.json", {"figures": self.results}, indent=1)
        self.journal.close()

    def _plot(self, layouts: dict[str, list[Room]]) -> None:
        shares = {name: category_shares(rooms, self.library) for name, rooms in layouts.items()}
        plans = {name: list(map(sketch_of, rooms[:PLANS_SHOWN])) for name, rooms in layouts.items()}
        plots.plot_completion(self.results, self.journal.folder / "completion.png")
        plots.plot_categories(shares, self.journal.folder / "categories.png")
        plots.plot_pairs(layouts, self.journal.folder / "pairs.png")
        plots.plot_plans(plans, self.journal.folder / "rooms.png")
        if self.neighbours:
            rows: dict[str, list[Sketch]] = {}
            for name, rooms in self._raw.items():
                found = sorted(map(self.neighbours.nearest, rooms[: len(self.rooms)]), key=lambda each: -each[0])
                _, rows[name], rows[f"nearest to {name}"] = map(list, zip(*found[:PLANS_SHOWN], strict=True))
            plots.plot_plans(rows, self.journal.folder / "nearest.png")
