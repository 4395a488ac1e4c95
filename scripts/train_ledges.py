"""Train the network that sets small things down, and write it over the bundled one. It takes two minutes."""

import argparse
from dataclasses import replace
from random import Random

from clip_layout_addon.domain.asset import is_a_thing
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.room import Room
from clip_layout_addon.networks import ledges
from clip_layout_addon.sampling.batch import Setup
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.sampling.result import Result
from clip_layout_addon.training.designer.recipes import random_plan
from clip_layout_addon.training.ledges import trained


def furnished(engine: Engine, count: int) -> list[Room]:
    """Generated plans, without their small things."""
    plans = [(replace(random_plan(Random(f"ledges {n}")), id=n), 0) for n in range(count)]
    rooms = (result.room for result in engine.furnish_many(plans, Brief()) if isinstance(result, Result))
    return [replace(room, objects=[piece for piece in room.objects if not is_a_thing(piece)]) for room in rooms]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=512)
    parser.add_argument("--steps", type=int, default=3000)
    args, engine = parser.parse_args(), Engine(device="cpu")
    trained(furnished(engine, args.rooms), Setup(engine.model, engine.library), args.steps).save(ledges.BUNDLED)


if __name__ == "__main__":
    main()
