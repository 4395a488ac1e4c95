"""The sidebar tab and the right-click entry."""

import bpy
from bpy.types import Context, UILayout

from ..read.targets import selected_pieces
from ..replacing import replaceable
from .export_operator import Export
from .jobs import CancelJob, JobOperator
from .library_panels import draw_choices
from .operators import AddShell, FurnishRoom
from .picture_operators import FinishWalls, RenderFlat, RenderPreview, Stage
from .replace_operator import ReplaceWithPrompt
from .revise_operator import draw_revising
from .room_panels import draw_lock
from .settings import FILE, Settings
from .warming import warm_soon


class Sidebar(bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_sidebar"
    bl_label = "CLIP Layout"
    bl_category = "CLIP Layout"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.clip_layout
        warm_soon(settings)
        layout.prop(settings, "furnish_as")
        layout.prop(settings, "describe", placeholder="optional")
        if settings.prompt:  # older files and scripts have one
            layout.prop(settings, "prompt")
        button = layout.row()
        button.scale_y = 1.6
        button.operator(FurnishRoom.bl_idname, icon="HOME")
        draw_revising(layout, context)
        if options := _folded(layout, "Options"):
            _draw_options(options, settings)
        pictures = layout.column(align=True)
        pictures.row(align=True).prop(settings, "view", expand=True)
        pictures.operator(RenderPreview.bl_idname, icon="RENDER_STILL")
        if options := _folded(layout, "Pictures"):
            _draw_pictures(options, settings)
        walls = layout.column(align=True)
        walls.operator(AddShell.bl_idname, icon="MOD_BUILD")
        walls.operator(FinishWalls.bl_idname, icon="BRUSH_DATA")
        layout.operator(Export.bl_idname, text="Export…", icon="EXPORT")
        if JobOperator.status:
            row = layout.row(align=True)
            row.label(text=JobOperator.status, icon="TIME")
            row.operator(CancelJob.bl_idname, text="", icon="X")


def _folded(layout: UILayout, label: str) -> UILayout | None:
    """None while it is closed."""
    header, body = layout.panel(f"CLIP_LAYOUT_{label}", default_closed=True)
    header.label(text=label)
    return body


def _draw_options(layout: UILayout, settings: Settings) -> None:
    layout.prop(settings, "picture", placeholder="optional")
    layout.prop(settings, "art", placeholder="optional")
    layout.prop(settings, "fullness")
    layout.prop(settings, "seed")
    layout.prop(settings, "model")
    if settings.model == FILE:
        layout.prop(settings, "checkpoint")


def _draw_pictures(layout: UILayout, settings: Settings) -> None:
    layout.row().prop(settings, "light", expand=True)
    layout.row().prop(settings, "quality", expand=True)
    size = layout.column(align=True)
    size.prop(settings, "width")
    size.prop(settings, "height")
    camera = layout.row()
    camera.active = settings.view == "EYE"
    camera.prop(settings, "camera")
    flat = layout.column(align=True)
    flat.prop(settings, "views")
    flat.operator(RenderFlat.bl_idname, text="Render All Rooms…", icon="RENDERLAYERS")
    flat.operator(Stage.bl_idname, icon="CAMERA_DATA")


def draw_context_menu(menu: bpy.types.Menu, context: Context) -> None:
    if replaceable(context):
        layout = menu.layout.column()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator(ReplaceWithPrompt.bl_idname, icon="FILE_REFRESH")
        if selected_pieces(context):
            draw_lock(layout, context)
            draw_choices(layout)
        layout.separator()
