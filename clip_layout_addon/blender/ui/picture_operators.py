"""The buttons that make pictures, and those that prepare the user's scene for their own."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Area, Context, Event, UILayout

from ...domain.errors import ClipLayoutError
from ...process.client import Job
from ..read.reading import Found, read_room
from ..render import MOST_VIEWS, Look, render_flat, render_preview, rooms_to_show
from ..render.camera import Camera
from ..render.images import IMAGE_MARK, IMAGE_NAME, save_preview, store_preview
from ..render.lining import line_walls
from ..render.staging import stage
from .files import Browses, typed_path
from .jobs import JobOperator
from .operators import InARoom, given
from .settings import HEIGHT, LIGHT, QUALITY, RELATIVE, VIEW, VIEWS_OF_A_ROOM, WIDTH


def draw_picture_options(layout: UILayout, owner: Any) -> None:
    """The panel's, or those of one press of Render All Rooms."""
    layout.row().prop(owner, "light", expand=True)
    layout.row().prop(owner, "quality", expand=True)
    size = layout.column(align=True)
    size.prop(owner, "width")
    size.prop(owner, "height")
    layout.prop(owner, "views")


class Rendering:
    """The arguments of a picture. Blender inherits properties only from plain classes."""

    light: EnumProperty(**LIGHT, options={"SKIP_SAVE"})
    quality: EnumProperty(**QUALITY, options={"SKIP_SAVE"})
    width: IntProperty(**WIDTH, options={"SKIP_SAVE"})
    height: IntProperty(**HEIGHT, options={"SKIP_SAVE"})

    def look(self: Any, context: Context) -> Look:
        width, height, quality, light = (given(self, context, n) for n in ("width", "height", "quality", "light"))
        if self.properties.is_property_set("width") and not self.properties.is_property_set("height"):
            height = max(1, round(width * height / context.scene.clip_layout.width))
        return Look(Camera(width, height), quality.lower(), light.lower(), context.scene.clip_layout.seed)


class RenderPreview(Rendering, InARoom, JobOperator):
    """Render the selected room with Cycles, leaving the scene's camera, world and settings alone"""

    bl_idname = "clip_layout.render_preview"
    bl_label = "Render Preview"
    bl_options = set()

    filepath: StringProperty(description="Also save the PNG here", subtype="FILE_PATH", options={"SKIP_SAVE"})
    view: EnumProperty(**VIEW, options={"SKIP_SAVE"})
    camera: IntProperty(description="Which view at eye level", default=1, min=1, max=MOST_VIEWS, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        view, show = given(self, context, "view").lower(), None if bpy.app.background else _show
        number = given(self, context, "camera") if view == "eye" else 1
        png = yield from render_preview(context, self.target(context), view, self.look(context), number, show)
        (show or store_preview)(png)
        if self.filepath:
            save_preview(png, Path(bpy.path.abspath(self.filepath)))
        return [f'Rendered the image "{IMAGE_NAME}"']


class RenderFlat(Rendering, Browses, JobOperator):
    """Render every room at eye level, and the whole flat as a cutaway and from the top, into a folder"""

    bl_idname = "clip_layout.render_flat"
    bl_label = "Render All Rooms"
    bl_options = set()

    directory: StringProperty(subtype="DIR_PATH", options=RELATIVE)
    views: IntProperty(**VIEWS_OF_A_ROOM, options={"SKIP_SAVE"})
    overwrite: BoolProperty(name="Replace Pictures", description="Those of the same names", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        for name in ("light", "quality", "width", "height", "views"):
            setattr(self, name, given(self, context, name))
        return Browses.invoke(self, context, event)

    def draw(self, context: Context) -> None:
        draw_picture_options(self.layout, self)
        self.layout.prop(self, "overwrite")

    def job(self, context: Context) -> Job[list[str]]:
        out, count = typed_path(self.directory, "Choose a folder for the pictures"), given(self, context, "views")
        return (yield from render_flat(context, out, self.look(context), count, self.overwrite))


class Stage(InARoom, JobOperator):
    """Leave the cameras and the lights of every room's pictures in the scene, for renders of your own"""

    bl_idname = "clip_layout.stage"
    bl_label = "Stage"

    light: EnumProperty(**LIGHT, options={"SKIP_SAVE"})
    views: IntProperty(**VIEWS_OF_A_ROOM, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        first: Found | None = None
        try:
            first = yield from read_room(context, self.target(context), purpose="")
        except ClipLayoutError:
            if self.room:  # it needs no selection, but a room that is named must be there
                raise
        render, light = context.scene.render, given(self, context, "light").lower()
        look = Look(Camera(render.resolution_x, render.resolution_y), light=light, seed=context.scene.clip_layout.seed)
        return (yield from stage(context, first, look, given(self, context, "views")))


class FinishWalls(InARoom, JobOperator):
    """Line your own walls and floors with the finishes of each room's scheme. Your meshes and materials stay"""

    bl_idname = "clip_layout.finish_walls"
    bl_label = "Paint My Walls"

    def job(self, context: Context) -> Job[list[str]]:
        if self.room:
            rooms = {self.room: (yield from read_room(context, self.target(context), purpose=""))}
        else:
            rooms, _ = yield from rooms_to_show(context)
        return (yield from line_walls(context, rooms, context.scene.clip_layout.seed))


def _show(png: bytes) -> None:
    store_preview(png).reload()  # or the Image Editor goes on showing the last picture
    # Later, because Blender ignores the result of a modal operator that leaves another window current.
    if not bpy.app.timers.is_registered(_show_preview):
        bpy.app.timers.register(_show_preview)


def _show_preview() -> None:
    """In the editor that shows an earlier preview, else in a new window."""
    windows = bpy.context.window_manager.windows
    showing = ((window, area) for window in windows for area in window.screen.areas if _shows_a_preview(area))
    if not (found := next(showing, None)):
        with bpy.context.temp_override(window=windows[0]):
            bpy.ops.wm.window_new()
        found = windows[-1], windows[-1].screen.areas[0]
        found[1].ui_type = "IMAGE_EDITOR"
    window, area = found
    area.spaces.active.image = bpy.data.images[IMAGE_NAME]
    region = next(region for region in area.regions if region.type == "WINDOW")
    with bpy.context.temp_override(window=window, area=area, region=region):
        bpy.ops.image.view_all(fit_view=True)  # a draft is smaller
    area.tag_redraw()


def _shows_a_preview(area: Area) -> bool:
    return bool(area.type == "IMAGE_EDITOR" and area.spaces.active.image and IMAGE_MARK in area.spaces.active.image)
