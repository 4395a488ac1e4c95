"""The rooms of the scene that Blender was started with, and what a builder needs to know of each."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import bpy

from ...domain.errors import ClipLayoutError
from ...domain.room_types import ROOM_TYPES
from ...domain.schema import room_from_json, room_to_json
from ...process.client import finish
from ...process.pipes import Json
from ..read import reading, roomlist
from ..read.homes import only_kept
from ..read.reading import Found, Target
from ..read.surveying import SURFACE_TYPES
from ..read.targets import chosen_target, named_floors
from ..render.props import entry_of, rooms_beside, write_props


class OpenScene:
    def __init__(self, purpose: str) -> None:
        self._rooms = list(_rooms(purpose))
        self._props: dict[tuple[int, ...], Json] = {}
        if not self._rooms:
            raise ClipLayoutError("No room was found in the scene")

    def sources(self, room_type: str | None, whole_flat: bool = False) -> Iterator[Json]:
        """A flat has no shafts and empty stores."""
        for found in self._rooms:
            room = replace(found.room, room_type=room_type or found.room.room_type)
            if not whole_flat:
                yield {"id": room.id, "room": room_to_json(room)}
            elif found.roots or room.room_type in ROOM_TYPES:
                yield {"id": room.id, "room": room_to_json(room), "dwelling": found.dwelling}

    def _number_of(self, layout: Json) -> int | None:
        """None for a layout whose floor is not one of the scene's."""
        where = [layout["floor"], layout.get("to_world")]
        places = ([[list(corner) for corner in found.room.floor], found.room.to_world] for found in self._rooms)
        return next((n for n, place in enumerate(places) if place == where), None)

    def entry_for(self, layout: Json) -> Json:
        """As a picture's request has a room. One of the scene's also has the name of its `floor_object`."""
        if (number := self._number_of(layout)) is None:
            return {"room": layout}
        found = self._rooms[number]
        return entry_of(found, room_from_json(layout)) | {"room": layout, "floor_object": found.floor.name}

    def props_for(self, layouts: list[Json], scratch: Path) -> Json | None:
        """Their file is in the job's folder, which other machines see too."""
        numbers = tuple(n for n in map(self._number_of, layouts) if n is not None)
        if numbers and numbers not in self._props:
            rooms, path = [self._rooms[n] for n in numbers], scratch / f"rooms-{len(self._props)}.blend"
            others = finish(rooms_beside(bpy.context, rooms))
            self._props[numbers] = finish(write_props(bpy.context, rooms, others, path))
        return self._props.get(numbers)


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
