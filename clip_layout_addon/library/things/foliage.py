"""The part that plants are made of. `blender/build/starter/foliage` builds it."""

from dataclasses import dataclass

from ...domain.room import Point, Vector

# Half a leaf, from stalk to tip: a place on the rib, and the point of the edge that goes with it (along, across).
OUTLINES = {
    "narrow": ((0, 0, 0.3), (0.4, 0.4, 1), (1, 1, 0.05)),
    "oval": ((0, 0, 0.05), (0.2, 0.2, 0.8), (0.5, 0.5, 1), (0.8, 0.8, 0.62), (1, 1, 0.03)),
    "round": ((0, 0, 0.25), (0.25, 0.25, 0.92), (0.7, 0.7, 1), (1, 1, 0.35)),
    "heart": ((0, 0, 0.02), (0.05, -0.1, 0.5), (0.2, 0.15, 1), (0.55, 0.55, 0.8), (1, 1, 0.02)),
    "lobed": ((0, 0, 0.02), (0.05, -0.15, 0.5), (0.15, 0.1, 0.55), (0.3, 0.4, 1), (0.45, 0.52, 0.35), (1, 1, 0.02)),
    "sword": ((0, 0, 0.5), (0.2, 0.2, 0.75), (0.45, 0.45, 1), (0.7, 0.7, 0.9), (0.88, 0.88, 0.5), (1, 1, 0.02)),
    "spike": ((0, 0, 1), (0.25, 0.25, 0.95), (0.5, 0.5, 0.72), (0.75, 0.75, 0.42), (1, 1, 0.02)),
    "split": (
        (0, 0, 0.02), (0.02, -0.17, 0.3), (0.04, -0.13, 0.65), (0.08, 0.02, 0.9), (0.12, 0.12, 0.3), (0.16, 0.1, 0.96),
        (0.26, 0.28, 1), (0.3, 0.3, 0.25), (0.34, 0.36, 1), (0.44, 0.53, 0.9), (0.48, 0.48, 0.22), (0.52, 0.6, 0.85),
        (0.6, 0.75, 0.65), (0.66, 0.66, 0.18), (0.72, 0.81, 0.56), (0.88, 0.93, 0.28), (1, 1, 0.02),
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Foliage:
    """Stems that spread from one place, with leaves along them. None hangs lower than the thing's underside.

    A pair of values is for the innermost stem and the outermost.
    """

    role: str
    stems: int
    at: Vector
    leaf: Point  # length and width
    outline: str = "oval"
    leaves: int = 1  # on each stem, the last at its tip
    rise: Point = (0.0, 0.0)  # of the tips. With no rise and no reach, the leaves form a rosette
    reach: float = 0.0
    arch: float = 0.0  # how much higher than usual the outer stems bend over
    foot: float = 0.0  # the radius within which they start
    bare: float = 0.3  # the share of a stem that has no leaves
    pitch: Point = (40.0, 0.0)  # of the leaves, above the level
    droop: float = 0.25
    frond: bool = False  # leaves stand in pairs, and shorten towards the tip
    stalk: str = "sprig"  # the stems' role
    radius: float = 0.002  # the stems', or 0 for none
