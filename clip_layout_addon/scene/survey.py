"""What Blender measures around a floor, in world axes and metres, for the worker to make a room of."""

from typing import TypedDict

Triangles = list[list[list[float]]]  # triangle, corner, axis

MAX_TRIANGLES = 200_000


class Thing(TypedDict):
    name: str
    opening: str | None  # "door" or "window", if it is named so
    solid: bool  # False for a hidden cutter or an empty
    points: list[list[float]]  # its outermost points


class Survey(TypedDict):
    floor: Triangles
    structure: Triangles  # of walls, ceilings and whatever else is as large as the room
    things: list[Thing]
    metres_per_unit: float
