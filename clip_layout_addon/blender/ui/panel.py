"""The top of the sidebar tab, which holds the main job in three steps, and the right-click entry."""

from typing import Any

import bpy
from bpy.types import Context, UILayout

from ...domain.room_types import room_label
from ..read.targets import selected_pieces
from ..replacing import replaceable
from .drawing_operators import ImportPlan, SavePlan, SaveSchedule
from .export_operator import Export
from .iteration_operators import Rearrange, Restyle, Revise, Shuffle
from .jobs import JobOperator
from .library_panels import draw_choices
from .listed import current_entry
from .operators import FurnishFlat, FurnishRoom
from .picture_operators import RenderFlat, RenderPreview
from .replace_operator import ReplaceWithPrompt
from .report import draw_report, draw_wishes
from .room_operators import FindRooms
from .sections import draw_lock
from .settings import Settings
from .warming import warm_soon
from .widgets import UNIT, field, panel_width, paragraph, text_width

LISTED = 4  # rows, until the user drags the list longer
AREA_SHARE = 0.22


class Sidebar(bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_sidebar"
    bl_label = "CLIP Layout"
    bl_category = "CLIP Layout"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Context) -> None:
        layout, settings, entry = self.layout, context.scene.clip_layout, current_entry()
        warm_soon(settings)
        _draw_rooms(_step(layout, "1  Rooms"), settings, entry)
        layout.separator(type="LINE")
        _draw_furnishing(_step(layout, "2  Furnish"), settings, entry)
        layout.separator(type="LINE")
        _draw_results(_step(layout, "3  Pictures and Files"), settings)
        if not JobOperator.in_background:  # indexing reports under Libraries
            draw_report(layout)
        draw_wishes(layout, settings.verdicts)


def _step(layout: UILayout, title: str) -> UILayout:
    column = layout.column()
    column.label(text=title)
    return column


def _draw_rooms(layout: UILayout, settings: Settings, entry: Any) -> None:
    row = layout.row(align=True)
    row.operator(ImportPlan.bl_idname, text="Import Plan…")
    row.operator(FindRooms.bl_idname)
    if settings.rooms:
        row.prop(settings, "show_rooms", text="", icon="OVERLAY")
        rows = min(LISTED, len(settings.rooms))
        layout.template_list(
            RoomList.bl_idname, "", settings, "rooms", settings, "current_room", rows=rows, maxrows=rows
        )
    else:
        paragraph(layout, "Import a DXF drawing, find this scene's rooms, or select a floor.", "INFO")
    owner, name = (entry, "room_type") if entry and not settings.type_is_chosen else (settings, "furnish_as")
    field(layout, owner, name, share=0.2)


def _draw_furnishing(layout: UILayout, settings: Settings, entry: Any) -> None:
    texts = layout.column(align=True)
    field(texts, settings, "words", placeholder="japandi, a double bed")
    if entry and (len(settings.rooms) > 1 or entry.text):
        field(texts, entry, "text", placeholder="words for it alone")
    elif len(settings.rooms) > 1:  # in the same space, so that no button moves
        texts.label(text="No room is picked in the list", icon="INFO")
    row = layout.row(align=True)
    row.scale_y = 1.5
    row.operator(FurnishRoom.bl_idname)
    row.operator(FurnishFlat.bl_idname)
    changes = layout.column(align=True)
    split = changes.split(factor=2 / 3, align=True)
    split.prop(settings, "revision", text="", placeholder="lose the armchair")
    split.operator(Revise.bl_idname)
    row = changes.row(align=True)
    for operator in (Shuffle, Rearrange, Restyle):
        row.operator(operator.bl_idname)


def _draw_results(layout: UILayout, settings: Settings) -> None:
    pictures = layout.column(align=True)
    pictures.row(align=True).prop(settings, "view", expand=True)
    row = pictures.row(align=True)
    row.scale_y = 1.5
    row.operator(RenderPreview.bl_idname)
    row.operator(RenderFlat.bl_idname, text="Render All…")
    row = layout.row(align=True)
    row.operator(SavePlan.bl_idname, text="Save Plan…")
    row.operator(SaveSchedule.bl_idname, text="Schedule…")
    row.operator(Export.bl_idname, text="Export…")


class RoomList(bpy.types.UIList):
    bl_idname = "CLIP_LAYOUT_UL_rooms"

    def draw_item(
        self,
        context: Context,
        layout: UILayout,
        data: Any,
        item: Any,
        icon: int,
        active_data: Any,
        active_property: str,
    ) -> None:
        """A name from a drawing may not tell what the room is taken for, so its type follows if there is space."""
        label = room_label(item.room_type)
        typed = f"{item.name} ({label})"
        fits = text_width(typed) < (1 - AREA_SHARE) * (panel_width() - 1.5 * UNIT)
        split = layout.split(factor=1 - AREA_SHARE, align=True)
        is_told = any(word in item.name.casefold().split() for word in label.casefold().split() if word != "room")
        split.label(text=typed if fits and not is_told else item.name, translate=False)
        area = split.row()
        area.alignment = "RIGHT"
        area.label(text=f"{item.area:.0f} m²", translate=False)


def draw_context_menu(menu: bpy.types.Menu, context: Context) -> None:
    if replaceable(context):
        layout = menu.layout.column()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator(ReplaceWithPrompt.bl_idname, icon="FILE_REFRESH")
        if selected_pieces(context):
            draw_lock(layout, context)
            draw_choices(layout)
        layout.separator()
