"""One entry of a library. Standard library only, so that Blender can read it."""

from dataclasses import dataclass, field, replace
from typing import Any

from .kinds import mounted
from .room import Piece, Vector

THING_FAMILY = "things"  # stands in an id for the family that the starter's small and odd things do not have
A_THING = f"starter/{THING_FAMILY}/"  # how each of their ids begins


def is_a_thing(piece: Piece) -> bool:
    return (piece.asset or "").startswith(A_THING)


def is_small(piece: Piece) -> bool:
    """A thing of the starter's that goes on a ledge or a wall."""
    return is_a_thing(piece) and piece.kind in mounted("surface", "wall")


@dataclass(frozen=True)
class Asset:
    """An asset's frame has its origin at the middle of its underside, and its front at -Y."""

    id: str
    kind: str  # empty for what is left out
    size: Vector
    outline: list[list[float]] = field(default_factory=list, compare=False)  # empty for a box
    surfaces: list[dict[str, Any]] = field(default_factory=list, compare=False)
    # Of a starter piece: the share of it that each role takes, as it is seen.
    roles: dict[str, float] = field(default_factory=dict, compare=False)
    on_request: bool = False  # a cot is a bed, but not one to furnish a bedroom with
    name: str = ""
    tags: list[str] = field(default_factory=list, compare=False)
    author: str = ""
    licence: str = ""
    notes: list[str] = field(default_factory=list, compare=False)
    source: str = ""  # the user's file
    pack: str = ""
    up: str = "Z"
    front: str = "-Y"
    scale: float = 1.0  # metres in a unit of the file
    model: str = ""  # the library's own copy, a .blend file
    placement: list[list[float]] = field(default_factory=list, compare=False)  # 3 × 4, from that to the asset's frame

    @property
    def id_prefix(self) -> str:
        """The name of its source, or "starter". A checkpoint lists those that its taste has learnt."""
        return self.id.partition("/")[0]

    def at(self, x: float, y: float, yaw: float, ceiling_height: float) -> Piece:
        """The asset standing on the floor, or hanging from the ceiling."""
        half = self.size[2] / 2
        z = ceiling_height - half if self.kind in mounted("ceiling") else half
        piece = Piece(self.kind, (x, y, z), self.size, yaw, asset=self.id)
        return replace(piece, outline=[piece.point(*corner) for corner in self.outline]) if self.outline else piece
