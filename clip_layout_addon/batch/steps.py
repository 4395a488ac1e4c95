"""What a worker does for a batch job. Each step imports what it needs, so a sheet is drawn without torch."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, ClassVar

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.roomfile import room_line
from ..domain.schema import room_from_json, room_to_json
from ..process.pipes import Json
from .cluster import Driver

if TYPE_CHECKING:
    from ..sampling.engine import Engine

PLANS_TRIED = 3


@dataclass(frozen=True)
class Steps:
    supplied: "Callable[..., Engine]"
    furnish_many: Callable[..., Json]
    _driver: ClassVar[Driver]

    def inspect(self, brief: Json, supply: Json) -> Json:
        """Report what is wrong with the whole job. Returns the hashes of its model and library."""
        from ..networks.checkpoint import checkpoint_path
        from ..networks.storage import fingerprint

        engine = self.supplied(**supply)
        engine.prepare(Brief.from_json(brief))
        return {"model": fingerprint(checkpoint_path(supply["model"])), "library": engine.library.digest}

    def lay_out(self, sources: list[Json], variants: list[int], brief: Json | None, supply: Json, hashes: Json) -> Json:
        """For each source a `room` or `rooms` with `notes`, or an `error`. Without a brief, they are only checked."""
        if brief and self.inspect(brief, supply) != hashes:
            raise ClipLayoutError("The model or the library is not the one that the job began with")
        try:
            if any("rooms" in source for source in sources):
                layouts = [self._flat(*task, brief, supply) for task in zip(sources, variants, strict=True)]
            else:
                layouts = self._layouts(sources, variants, brief, supply)
        except Exception as error:  # one room may be to blame, and the caller finds out which
            traceback.print_exc()
            return {"crash": f"Furnishing failed with {type(error).__name__}: {error}"}
        return {"layouts": layouts}

    def _layouts(
        self, sources: list[Json], variants: list[int], brief: Json | None, supply: Json, draw: int = 0
    ) -> list[Json]:
        """The user asked for a number of rooms, so a generated plan that cannot be furnished gives way to the next."""
        layouts = [_checked(source, brief["seed"] if brief else 0, draw) for source in sources]
        if brief and (sound := [n for n, layout in enumerate(layouts) if "room" in layout]):
            rooms, wanted = [layouts[n]["room"] for n in sound], [variants[n] for n in sound]
            for n, layout in zip(sound, self._furnished(rooms, wanted, brief, supply), strict=True):
                layouts[n] = layout
        for n, source in enumerate(sources):
            if "plan" in source and "error" in layouts[n] and draw + 1 < PLANS_TRIED:
                (layouts[n],) = self._layouts([source], [variants[n]], brief, supply, draw + 1)
        return layouts

    def _flat(self, source: Json, variant: int, brief: Json | None, supply: Json) -> Json:
        from .flats import lay_out_flat

        if "error" in source:
            return {"error": source["error"]}
        return lay_out_flat(
            source, brief, lambda rooms, asked: self._furnished(rooms, [variant] * len(rooms), asked, supply)
        )

    def _furnished(self, rooms: list[Json], variants: list[int], brief: Json, supply: Json) -> list[Json]:
        layouts = self.furnish_many(rooms=rooms, variants=variants, brief=brief, supply=supply)["layouts"]
        return [_readable({key: one[key] for key in ("room", "notes", "error") if key in one}) for one in layouts]

    def assets(self, ids: list[str], supply: Json) -> Json:
        from ..library.listing import for_placing

        return for_placing(self.supplied(**supply).library, set(ids))

    def sheet(self, tiles: list[Json], out: str, name: str, partial: str) -> Json:
        from .sheet import draw_sheet

        return {"drawn": draw_sheet(tiles, Path(out), name, Path(partial))}

    def connect(self, address: str, gpu: bool) -> Json:
        Steps._driver = Driver(address, gpu)
        return {}

    def submit(self, request: Json) -> Json:
        return self._driver.submit(request)

    def collect(self, ticket: str) -> Json:
        return self._driver.collect(ticket)


def _checked(source: Json, seed: int, draw: int) -> Json:
    from ..rules.outline import floor_polygon

    if "error" in source:
        return {"error": source["error"]}
    try:
        room = source.get("room") or room_to_json(replace(_plan(source, seed, draw), id=source["id"]))
        floor_polygon(room_from_json(room))
    except ClipLayoutError as error:
        return {"error": str(error)}
    return {"room": room, "notes": []}


def _readable(layout: Json) -> Json:
    """Furnishing may take a room past the room file's limits, and `--layouts` would refuse it."""
    try:
        if "room" in layout:
            room_line(room_from_json(layout["room"]))
    except ClipLayoutError as error:
        return {"error": f"Once furnished, it is past a limit: {error}"}
    return layout


def _plan(source: Json, seed: int, draw: int) -> Room:
    """A plan's size follows its type, so plans are drawn until one has the type that is wanted."""
    from ..training.designer.recipes import random_plan

    plans = map(random_plan, repeat(Random(f"batch {seed} {source['plan']}")))
    return next(islice((plan for plan in plans if source["room_type"] in (None, plan.room_type)), draw, None))
