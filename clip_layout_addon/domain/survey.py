"""What Blender reads from a scene, for the worker to find rooms in. Lengths are in the scene's own units."""

from typing import TypedDict

Matrix = list[list[float]]
Triangles = list[list[list[float]]]  # triangle, corner, axis

# What the user can mark an object as. Files store these names.
MARKS = ("floor", "wall", "door", "window", "obstacle", "keep_clear", "ignore")
OPENINGS = ("door", "window")
# Names and other add-ons also give "space", a room's volume, and "stair". A closed curve is an "outline".
UNSOLID = ("space", "outline", "keep_clear", "cutter")


class Item(TypedDict):
    """One mesh of an object. An object that instances others has several, each in any number of places."""

    name: str
    aliases: list[str]  # its other names, such as the long name of an IFC space
    parents: list[str]  # the nearest first
    role: str  # may be empty
    marked: bool  # the role is the user's word, not a guess
    hidden: bool
    mesh: str  # a file in the survey's folder, named by its content. Empty for an object that is only a point
    places: list[Matrix]
    materials: list[str]
    glass: list[int]  # those of the materials that can be seen through


class Label(TypedDict):
    """A text that lies flat, as on a plan."""

    text: str
    at: list[float]


class Survey(TypedDict):
    folder: str
    items: list[Item]
    labels: list[Label]
    metres_per_unit: float
    unit_is_sure: bool


class Focus(TypedDict):
    """Where the user points: at an object, or at some of its faces."""

    name: str
    faces: Triangles
