"""The rooms of the scene that Blender was started with, and what a builder needs to know of each."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import bpy

from ...domain.errors import ClipLayoutError
from ...domain.schema import room_to_json
from ...process.client import finish
from ...process.pipes import Json
from ..read import reading, roomlist
from ..read.homes import only_kept
from ..read.reading import Found, Target
from ..read.surveying import SURFACE_TYPES
from ..read.targets import chosen_target, named_floors
from ..render.props import entry_of, rooms_around, write_props


class OpenScene:
    def __init__(self, purpose: str) -> None:
        self._rooms = list(_rooms(purpose))
        self._places: dict[int, Json] = {}
        if not self._rooms:
            raise ClipLayoutError("No room was found in the scene")

    def sources(self, room_type: str | None) -> Iterator[Json]:
        for room in (found.room for found in self._rooms):
            yield {"id": room.id, "room": room_to_json(replace(room, room_type=room_type or room.room_type))}

    def place_of(self, layout: Json, scratch: Path, with_props: bool) -> Json | None:
        """None for a layout whose floor is not one of the scene's."""
        where = [layout["floor"], layout.get("to_world")]
        for n, found in enumerate(self._rooms):
            if where == [[list(corner) for corner in found.room.floor], found.room.to_world]:
                if n not in self._places:
                    place = {"floor": found.floor.name, "walled": found.walled}
                    place |= {"standing": [piece.id for piece in found.room.objects]}
                    self._places[n] = place | (_for_pictures(found, scratch / f"room-{n}.blend") if with_props else {})
                return self._places[n]
        return None


def _rooms(purpose: str) -> Iterator[Found]:
    floors = named_floors([obj for obj in bpy.context.view_layer.objects if obj.visible_get()])
    selected = any(obj.type in SURFACE_TYPES for obj in bpy.context.view_layer.objects.selected)
    targets: list[Target | None] = [*map(Target, floors)] or [chosen_target(bpy.context) if selected else None]
    seen = []
    for target in targets:
        rooms, notes = finish(reading.read_rooms(bpy.context, target, purpose))
        for note in notes:
            print(f"note: {note}")
        for n, found in enumerate(rooms, start=1):
            if (where := (found.room.floor, found.room.to_world)) not in seen:
                seen.append(where)
                floor, room_type = target.floor if target and target.floor else found.floor, roomlist.type_of(found)
                name = f"{floor.name} {n}" if len(rooms) > 1 else floor.name
                scheme = found.room.scheme if found.roots else only_kept(found.room.scheme)
                yield replace(found, room=replace(found.room, id=name, room_type=room_type, scheme=scheme), floor=floor)


def _for_pictures(found: Found, path: Path) -> Json:
    """The file is in the job's folder, which other machines see too."""
    others = finish(rooms_around(bpy.context, found))
    return {"entry": entry_of(found), "props": write_props(bpy.context, [found], others, path)}
