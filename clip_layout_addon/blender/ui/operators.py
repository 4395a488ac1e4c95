from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ...domain.brief import MOST_CANDIDATES, Brief
from ...process.client import Job
from ..actions import add_shell, furnish
from ..read.reading import Target
from ..read.targets import chosen_target
from .jobs import JobOperator
from .settings import ART, DESCRIBE, FULLNESS, PICTURE, PROMPT, RELATIVE, ROOM_TYPE, SEED


def _fill_from_panel(operator: JobOperator, context: Context, *names: str) -> None:
    for name in names:
        if not operator.properties.is_property_set(name):
            setattr(operator, name, getattr(context.scene.clip_layout, name))


class Briefed:
    """What is left out comes from the panel. Blender inherits properties only from plain classes."""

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
        _fill_from_panel(self, context, "prompt", "describe", "picture", "art", "fullness", "seed")
        picture, art = (bpy.path.abspath(path.strip(' "')) for path in (self.picture, self.art))
        return Brief(self.prompt, self.describe, picture, round(self.fullness, 4), self.seed, self.candidates, art=art)


class InARoom:
    room: StringProperty(
        description="A name from the list of rooms. Empty means the selected one", options={"HIDDEN", "SKIP_SAVE"}
    )

    def target(self, context: Context, or_furnished: bool = True) -> Target:
        return chosen_target(context, self.room, or_furnished)


class FurnishRoom(Briefed, InARoom, JobOperator):
    """Furnish the room on the selected floor, or on the selected faces"""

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


class AddShell(InARoom, JobOperator):
    """Build the walls, ceiling, doors and windows that a preview gives this floor, and keep them in the scene"""

    bl_idname = "clip_layout.add_shell"
    bl_label = "Keep Walls"

    seed: IntProperty(name="Seed", description="Each seed gives other finishes", options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        _fill_from_panel(self, context, "seed")
        return (yield from add_shell(context, self.target(context), self.seed))
