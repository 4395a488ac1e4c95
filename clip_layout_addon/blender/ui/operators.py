from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ...domain.brief import MOST_CANDIDATES, Brief
from ...process.client import Job
from ..actions import add_shell, furnish
from ..read.reading import Target
from ..read.targets import chosen_target
from ..render import IMAGE_MARK, IMAGE_NAME, render_preview, save_preview, store_preview
from .jobs import JobOperator
from .settings import DESCRIBE, FULLNESS, PICTURE, PROMPT, RELATIVE, ROOM_TYPE, SEED, VIEW


def _fill_from_panel(operator: JobOperator, context: Context, *names: str) -> None:
    for name in names:
        if not operator.properties.is_property_set(name):
            setattr(operator, name, getattr(context.scene.clip_layout, name))


class Briefed:
    """What is left out comes from the panel. Blender inherits properties only from plain classes."""

    prompt: StringProperty(**PROMPT, options={"SKIP_SAVE"})
    describe: StringProperty(**DESCRIBE, options={"SKIP_SAVE"})
    picture: StringProperty(**PICTURE, options={"SKIP_SAVE", *RELATIVE})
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
        _fill_from_panel(self, context, "prompt", "describe", "picture", "fullness", "seed")
        picture = bpy.path.abspath(self.picture.strip(' "'))
        return Brief(self.prompt, self.describe, picture, round(self.fullness, 4), self.seed, self.candidates)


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


class RenderPreview(InARoom, JobOperator):
    """Render the selected room with Cycles, leaving the scene's camera, world and settings alone"""

    bl_idname = "clip_layout.render_preview"
    bl_label = "Render Preview"
    bl_options = set()

    filepath: StringProperty(description="Also save the PNG here", subtype="FILE_PATH", options={"SKIP_SAVE"})
    view: EnumProperty(**VIEW, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        _fill_from_panel(self, context, "view")
        target, seed = self.target(context), context.scene.clip_layout.seed
        (png,) = yield from render_preview(context, target, [self.view.lower()], seed)
        image = store_preview(png)
        if not bpy.app.background:
            # Later, because Blender ignores the result of a modal operator that leaves another window current.
            bpy.app.timers.register(_show_preview)
        if self.filepath:
            save_preview(png, Path(bpy.path.abspath(self.filepath)))
        return [f'Rendered the image "{image.name}"']


class AddShell(InARoom, JobOperator):
    """Build the walls, ceiling, doors and windows that a preview gives this floor, and keep them in the scene"""

    bl_idname = "clip_layout.add_shell"
    bl_label = "Keep Walls"

    seed: IntProperty(name="Seed", description="Each seed gives other finishes", options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        _fill_from_panel(self, context, "seed")
        return (yield from add_shell(context, self.target(context), self.seed))


def _show_preview() -> None:
    """In the editor that shows an earlier preview, else in a new window."""
    image, windows = bpy.data.images[IMAGE_NAME], bpy.context.window_manager.windows
    editors = [area for window in windows for area in window.screen.areas if area.type == "IMAGE_EDITOR"]
    area = next((a for a in editors if a.spaces.active.image and IMAGE_MARK in a.spaces.active.image), None)
    if area is not None:
        area.spaces.active.image = image
        area.tag_redraw()
        return
    with bpy.context.temp_override(window=windows[0]):
        bpy.ops.wm.window_new()
        area = windows[-1].screen.areas[0]
        area.ui_type = "IMAGE_EDITOR"
        area.spaces.active.image = image
        region = next(region for region in area.regions if region.type == "WINDOW")
        with bpy.context.temp_override(window=windows[-1], area=area, region=region):
            bpy.ops.image.view_all(fit_view=True)
