"""A room in the scene that is rendered: its pieces, what its building lacks, and its lights."""

from dataclasses import replace
from typing import Any

from bpy.types import Collection, Material, Object

from ...domain.room import Piece
from ...domain.schema import room_from_json
from ..build.pieces import place
from ..build.shell import Shell
from ..build.shell.openings import with_openings
from ..build.stock import Stock
from ..keep.hierarchy import objects_of
from .lighting import RoomLights
from .lights import Light
from .masonry import Masonry, Rays
from .props import leads_to, names_of
from .sections import outline

TALLEST = 2.5  # of the user's furniture


def _is_movable(piece: Piece) -> bool:
    return bool(piece.asset) or piece.size[2] < TALLEST


class StagedRoom:
    def __init__(self, entry: dict[str, Any], seed: int, props: dict[str, list[Object]]) -> None:
        room, self._new = room_from_json(entry["room"]), entry.get("new", [])
        self.walled, self._floor = bool(entry.get("walled")), entry.get("floor")
        self.shell = Shell(room if self.walled else with_openings(room), seed)
        self.room = self.shell.room
        # The objects of each piece, by its place among the room's objects and then its fittings.
        self.pieces = {
            n: [obj for name in names_of(piece) for obj in props.get(name, [])]
            for n, piece in enumerate(room.objects + (room.fittings or []))
            if n not in self._new
        }
        for objects in self.pieces.values():
            roots = objects[:1]
            objects += [obj for root in roots for part in objects_of(root)[1:] for obj in props.get(part.name, [])]

    @property
    def movable(self) -> list[Piece]:
        """Fittings, stairs and columns belong to the building."""
        return list(filter(_is_movable, self.room.objects))

    @property
    def furniture(self) -> list[Object]:
        pieces = enumerate(self.room.objects)
        return [obj for n, piece in pieces if _is_movable(piece) for obj in self.pieces.get(n, [])]

    def furnish(self, stock: Stock, collection: Collection) -> None:
        for n in self._new:
            self.pieces[n] = objects_of(place(self.room.objects[n], self.room, None, [collection], stock))

    def complete(self, rays: Rays, collection: Collection, pane: Material, lift: float) -> None:
        """Our shell, for what is missing. Two ceilings at one height would render black, so each has its `lift`."""
        shell = self.shell
        self.masonry = Masonry(shell, rays, self.walled)
        if self._floor != "finished":
            shell.add_floor(collection, height=0.0005 if self._floor else 0.0)
        if self.masonry.missing:
            shell.add_walls(collection, self.masonry.missing)
        if glass := shell.materials.get("Glass"):
            glass.user_remap(pane)
        if self.masonry.has_ceiling:
            return
        if not self.walled:
            shell.add_ceiling(collection)
        else:  # it reaches into the walls, which may stand back from the outline
            depths = {wall: sum(faces) / 2 if faces else 0.0 for wall, faces in self.masonry.faces.items()}
            ring = [(x + shell.origin.x, y + shell.origin.y) for x, y in outline(shell, depths)]
            lid = Shell(replace(self.room, floor=ring, ceiling_height=self.room.ceiling_height - 0.002 - lift))
            shell.built.append((lid.add_ceiling(collection, beams=False), "ceiling"))

    def light(self, others: list["StagedRoom"], light: Light, collection: Collection) -> None:
        """It also finds the rooms that are seen from it. A doorway that leads to none lets daylight in."""
        self.neighbours: list[StagedRoom] = []
        windows = []
        for gap in self.masonry.gaps:
            beyond = [
                other
                for other in others
                if self.walled and other is not self and leads_to(self.room, gap.opening, other.room)
            ]
            self.neighbours += beyond if gap.clear else []
            is_window = gap.opening.kind == "window" and not gap.opening.extra.get("interior")
            is_glazed = self.walled and gap.clear and not gap.opening.extra.keys() & {"open", "interior"}
            if not beyond and (is_window or (is_glazed and gap.wall not in self.masonry.missing)):
                windows.append(gap)
        self.lights = RoomLights(self.shell, windows, light, collection)
