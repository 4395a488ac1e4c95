"""A user's Python program, whose calls the table of waits times. Rooms are given as the paths of room files."""

from functools import cache
from typing import Any

from ...domain.brief import Brief
from ...process.pipes import Json, serve
from .. import api

furnisher = cache(api.Furnisher)

CALLS: dict[str, Any] = {
    "furnish": lambda room, **brief: furnisher().furnish(room, Brief(**brief)),
    "furnish_many": lambda rooms, **brief: list(furnisher().furnish_many(rooms, Brief(**brief))),
    "revise": lambda **options: furnisher().revise(**options),
    "replace": lambda **options: furnisher().replace(**options),
    "read_drawing": api.read_drawing,
    "write_plan": api.write_plan,
    "write_schedule": api.write_schedule,
    "export": api.export,
}


def _call(function: str, options: Json) -> Json:
    if "room" in options:
        options["room"] = api.read_rooms(options["room"])[0]
    if "rooms" in options:
        options["rooms"] = api.read_rooms(options["rooms"])
    CALLS[function](**options)
    return {}


def main() -> None:
    serve(_call)
