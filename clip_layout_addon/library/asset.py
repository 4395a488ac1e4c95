"""One entry of a library. Standard library only, so that Blender can read it."""

from dataclasses import dataclass

from ..scene.room import Piece, Vector


@dataclass(frozen=True)
class Asset:
    id: str
    kind: str
    size: Vector

    def at(self, x: float, y: float, yaw: float, ceiling_height: float) -> Piece:
        """The asset standing on the floor, or hanging from the ceiling."""
        half = self.size[2] / 2
        z = ceiling_height - half if self.kind == "ceiling_lamp" else half
        return Piece(self.kind, (x, y, z), self.size, yaw, asset=self.id)
