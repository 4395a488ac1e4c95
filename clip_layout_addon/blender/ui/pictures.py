"""The small pictures in the panel: a replacement's other matches, and variations of a room."""

import uuid
from collections.abc import Sequence
from dataclasses import replace

from bpy.props import IntProperty
from bpy.types import Context

from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError
from ...process.client import Job
from ...process.headless import scratch_folder
from .. import actions
from ..read import roomlist
from ..read.reading import read_room
from ..read.strays import with_strays
from ..render import Look, render_layouts
from ..render.camera import Camera
from .gallery import Gallery
from .jobs import JobOperator
from .operators import Briefed, InARoom

VARIATION_WIDTH = 320


class Matches(Gallery):
    pieces: Sequence[str] = ()  # the names of those that a click would replace


matches, variations = Matches(), Gallery()


class ShowVariations(Briefed, InARoom, JobOperator):
    """Render the next few seeds side by side, without changing the room"""

    bl_idname = "clip_layout.variations"
    bl_label = "Variations"

    count: IntProperty(name="Count", default=4, min=2, max=12)

    def job(self, context: Context) -> Job[list[str]]:
        follows_the_panel = not self.properties.is_property_set("seed")
        settings, target, first = context.scene.clip_layout, self.target(context), self.brief(context)
        (found,) = with_strays([(yield from read_room(context, target))])
        room_type = settings.chosen_type() or roomlist.type_to_furnish(found, settings.room_type)
        room, first = actions.to_furnish(found, room_type), actions.in_its_style(found, first)
        start = first.seed + (bool(found.free) and follows_the_panel)
        briefs, layouts = [replace(first, seed=start + n) for n in range(self.count)], []
        for brief in briefs:
            layouts.append((yield from actions.lay_out(room, settings.supply(), brief)))
        look = Look(Camera(VARIATION_WIDTH), light=settings.light.lower(), seed=first.seed)
        pngs = yield from render_layouts(context, found, layouts, settings.view.lower(), look)
        name = roomlist.remember(found, None if found.roots else room_type)
        variations.clear()
        for brief, png in zip(briefs, pngs, strict=True):
            (path := scratch_folder() / f"variation-{uuid.uuid4().hex}.png").write_bytes(png)
            entry = settings.rooms[name]
            place = {"floor": entry.floor.name, "spot": entry.spot[:]}
            variations.items.append({"picture": str(path), "brief": brief, "room_type": room_type, **place})
        notes = dict.fromkeys([*found.notes, *(note for answer in layouts for note in answer.notes)])
        return [*notes, f"Rendered {len(pngs)} variations of the {name}"]


class KeepVariation(JobOperator):
    """Furnish the room as this picture shows it"""

    bl_idname = "clip_layout.keep_variation"
    bl_label = "Keep"

    index: IntProperty(min=0)

    def job(self, context: Context) -> Job[list[str]]:
        settings = context.scene.clip_layout
        if self.index >= len(variations.items):
            raise ClipLayoutError("There is no such variation. Press Variations first")
        item = variations.items[self.index]
        live, place = filter(roomlist.is_live, settings.rooms), (item["floor"], item["spot"])
        if not (entry := next((entry for entry in live if (entry.floor.name, entry.spot[:]) == place), None)):
            raise ClipLayoutError("The room has changed. Press Variations again")
        brief: Brief = item["brief"]
        messages = yield from actions.furnish(
            context, roomlist.target_of(entry), settings.supply(), brief, item["room_type"]
        )
        settings.seed, settings.type_is_chosen = brief.seed, False
        return messages
