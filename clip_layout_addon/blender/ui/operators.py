"""Furnishing, and the arguments that many operators share."""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ...domain.brief import MOST_CANDIDATES, Brief
from ...process.client import Job
from ..actions import add_shell, furnish
from ..flats import furnish_flat
from ..read import roomlist
from ..read.reading import Target
from ..read.targets import chosen_target
from .jobs import JobOperator
from .settings import ART, DESCRIBE, FULLNESS, PICTURE, PROMPT, RELATIVE, ROOM_TYPE, SEED


def given(operator: Any, context: Context, name: str) -> Any:
    """An argument of the operator, or the panel's setting if it was left out."""
    return getattr(operator if operator.properties.is_property_set(name) else context.scene.clip_layout, name)


class Briefed:
    """The arguments of a brief. Blender inherits properties only from plain classes."""

    prompt: StringProperty(**PROMPT, options={"SKIP_SAVE"})
    describe: StringProperty(**DESCRIBE, options={"SKIP_SAVE"})
    picture: StringProperty(**PICTURE, options={"SKIP_SAVE", *RELATIVE})
    art: StringProperty(**ART, options={"SKIP_SAVE", *RELATIVE})
    fullness: FloatProperty(**FULLNESS, options={"SKIP_SAVE"})
    seed: IntProperty(**SEED, options={"SKIP_SAVE"})
    candidates: IntProperty(
        name="Candidates",
        description="How many arrangements are tried. The best is kept",
        default=8,
        min=1,
        max=MOST_CANDIDATES,
        options={"SKIP_SAVE"},
    )

    def brief(self: Any, context: Context) -> Brief:
        names = ("prompt", "describe", "picture", "art", "fullness", "seed")
        prompt, describe, picture, art, fullness, seed = (given(self, context, name) for name in names)
        picture, art = (bpy.path.abspath(path.strip(' "')) for path in (picture, art))
        return Brief(prompt, describe, picture, round(fullness, 4), seed, self.candidates, art=art)


class InARoom:
    room: StringProperty(
        description="A name from the list of rooms. Empty means the selected one", options={"HIDDEN", "SKIP_SAVE"}
    )

    def target(self, context: Context, or_furnished: bool = True) -> Target:
        return chosen_target(context, self.room, or_furnished)


class FurnishRoom(Briefed, InARoom, JobOperator):
    """Furnish the room that is picked in the list, or the one on the selected floor or faces"""

    bl_idname = "clip_layout.furnish_room"
    bl_label = "Furnish Room"
    modes = ("OBJECT", "EDIT_MESH")

    room_type: EnumProperty(**ROOM_TYPE, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        settings, target = context.scene.clip_layout, self.target(context, or_furnished=False)
        follows_the_panel = not self.properties.is_property_set("room_type")
        chosen = settings.chosen_type() if follows_the_panel else self.room_type
        messages = yield from furnish(
            context, target, settings.supply(), self.brief(context), chosen, settings.room_type
        )
        if follows_the_panel:
            settings.type_is_chosen = False
        return messages


class FurnishFlat(Briefed, JobOperator):
    """Furnish every room of the scene in one style"""

    bl_idname = "clip_layout.furnish_flat"
    bl_label = "Furnish Flat"

    def job(self, context: Context) -> Job[list[str]]:
        settings = context.scene.clip_layout
        messages = yield from furnish_flat(context, settings.supply(), self.brief(context))
        if self.options.is_invoke:  # the outlines would hide the furniture, and the next button needs a room
            settings.show_rooms = False
            if not (context.view_layer.objects.selected or roomlist.active_entry()):
                settings.active_room = 0
        return messages


class AddShell(InARoom, JobOperator):
    """Build the walls, ceiling, doors and windows that a preview gives this floor, and keep them in the scene"""

    bl_idname = "clip_layout.add_shell"
    bl_label = "Keep Walls"

    seed: IntProperty(name="Seed", description="Each seed gives other finishes", options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        return (yield from add_shell(context, self.target(context), given(self, context, "seed")))
