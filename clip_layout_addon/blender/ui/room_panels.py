"""The sidebar's sections for trying things, and for the rooms of the scene."""

from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..properties import ASSET, LOCKED
from ..read.targets import selected_pieces
from .claims import claim_on
from .iteration_operators import AddPiece, Clear, Lock, Rearrange, Restyle, Shuffle
from .library_panels import Section
from .pictures import Gallery, KeepVariation, ShowVariations, matches, variations
from .replace_operator import ReplaceWithPrompt
from .room_operators import DrawKeepClear, FindRooms, FurnishFlat, Mark


def draw_lock(layout: UILayout, context: Context) -> None:
    if roots := selected_pieces(context):
        if not all(root.get(LOCKED) for root in roots):
            layout.operator(Lock.bl_idname, icon="LOCKED")
        if reason := claim_on(roots[0]):
            layout.operator(
                Lock.bl_idname, text="Unlock" if reason == "locked" else f"Unlock ({reason})", icon="UNLOCKED"
            ).lock = False


def _tiles(layout: UILayout, context: Context, gallery: Gallery, columns: int) -> list[tuple[UILayout, dict[str, Any]]]:
    grid = layout.grid_flow(row_major=True, columns=columns, even_columns=True, align=True)
    scale = (context.region.width / context.preferences.system.ui_scale - 45) / 20 / columns
    tiles = [(grid.column(align=True), item) for item in gallery.items]
    for tile, item in tiles:
        tile.template_icon(gallery.icon(item), scale=scale)
    return tiles


class Iterate(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_iterate"
    bl_label = "Try Things"

    def draw(self, context: Context) -> None:
        layout = self.layout
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for operator in (Shuffle, Rearrange, Restyle, Clear):
            grid.operator(operator.bl_idname)
        row = layout.row(align=True)
        row.operator(AddPiece.bl_idname)
        row.operator_menu_enum(AddPiece.bl_idname, "kind", text="", icon="DOWNARROW_HLT")
        row.operator_menu_enum(AddPiece.bl_idname, "kind", text="", icon="CURSOR").at_cursor = True
        draw_lock(layout.row(align=True), context)
        if matches.items and context.object and context.object.name in matches.pieces:
            layout.label(text="Best matches")
            for tile, item in _tiles(layout, context, matches, columns=3):
                tile.operator_context = "INVOKE_DEFAULT"
                current = context.object.get(ASSET) == item["asset"]
                tile.operator(ReplaceWithPrompt.bl_idname, text="Use", depress=current).asset = item["asset"]
        layout.operator(ShowVariations.bl_idname, icon="IMGDISPLAY")
        for n, (tile, item) in enumerate(_tiles(layout, context, variations, columns=2)):
            tile.operator(KeepVariation.bl_idname, text=f"Keep {item['brief'].seed}").index = n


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
        split = layout.split(factor=0.72)
        split.label(text=f"{item.name}, {item.area:.0f} m²", translate=False)
        split.prop(item, "room_type", text="")


class Rooms(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_rooms"
    bl_label = "Rooms"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.clip_layout
        row = layout.row(align=True)
        row.operator(FindRooms.bl_idname, icon="VIEWZOOM")
        row.prop(settings, "show_rooms", text="", icon="OVERLAY")
        if settings.rooms:
            layout.template_list(
                RoomList.bl_idname, "", settings, "rooms", settings, "active_room", rows=min(8, len(settings.rooms))
            )
        row = layout.row(align=True)
        row.operator(FurnishFlat.bl_idname, icon="HOME")
        row.operator(Clear.bl_idname, text="", icon="TRASH").everywhere = True
        row = layout.row(align=True)
        row.operator_menu_enum(Mark.bl_idname, "role")
        row.operator(DrawKeepClear.bl_idname, text="Keep Clear", icon="GREASEPENCIL")
        layout.prop(settings, "walkway")
        layout.prop(settings, "unit")
