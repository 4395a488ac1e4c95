"""The sidebar tab and the right-click entry."""

import bpy
from bpy.types import Context

from ..read.targets import selected_pieces
from ..replacing import replaceable
from .jobs import CancelJob, JobOperator
from .library_panels import draw_choices
from .operators import AddShell, FurnishRoom, RenderPreview
from .replace_operator import ReplaceWithPrompt
from .room_panels import draw_lock
from .settings import FILE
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
        layout.prop(settings, "prompt", placeholder="optional")
        layout.prop(settings, "picture", placeholder="optional")
        layout.prop(settings, "fullness")
        layout.prop(settings, "seed")
        layout.prop(settings, "model")
        if settings.model == FILE:
            layout.prop(settings, "checkpoint")
        button = layout.row()
        button.scale_y = 1.6
        button.operator(FurnishRoom.bl_idname, icon="HOME")
        layout.row().prop(settings, "view", expand=True)
        layout.operator(RenderPreview.bl_idname, icon="RENDER_STILL")
        layout.operator(AddShell.bl_idname, icon="MOD_BUILD")
        if JobOperator.status:
            row = layout.row(align=True)
            row.label(text=JobOperator.status, icon="TIME")
            row.operator(CancelJob.bl_idname, text="", icon="X")


def draw_context_menu(menu: bpy.types.Menu, context: Context) -> None:
    if replaceable(context):
        layout = menu.layout.column()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator(ReplaceWithPrompt.bl_idname, icon="FILE_REFRESH")
        if selected_pieces(context):
            draw_lock(layout, context)
            draw_choices(layout)
        layout.separator()
