"""The sidebar below the main job: the selected piece, and what is folded away."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ...domain.finish import ROLES, SLOTS
from ..build.refinishing import shown_finishes
from ..keep.hierarchy import piece_root
from ..properties import ASSET, LOCKED
from ..read.targets import selected_pieces
from ..stored import scheme_on
from ..swatches import shown_home
from .claims import claim_on
from .drawing_operators import ImportAgain
from .gallery import Gallery
from .iteration_operators import AddPiece, Clear, Lock
from .operators import AddShell
from .picture_operators import FinishWalls, Stage, draw_picture_options
from .pictures import KeepVariation, ShowVariations, matches, variations
from .replace_operator import ReplaceWithPrompt
from .room_operators import DrawKeepClear, Mark
from .settings import FILE
from .swatches import draw_swatches
from .widgets import GAP, UNIT, Section, field, fold, panel_width, paragraph

MOST_LAYERS = 300
LAYER_SHARE = 0.62


def draw_lock(layout: UILayout, context: Context) -> None:
    if roots := selected_pieces(context):
        if not all(root.get(LOCKED) for root in roots):
            layout.operator(Lock.bl_idname, icon="LOCKED")
        if reason := claim_on(roots[0]):
            text = "Unlock" if reason == "locked" else f"Unlock ({reason})"
            layout.operator(Lock.bl_idname, text=text, icon="UNLOCKED").lock = False


def _tiles(layout: UILayout, gallery: Gallery, columns: int) -> list[tuple[UILayout, dict[str, Any]]]:
    grid = layout.grid_flow(row_major=True, columns=columns, even_columns=True, align=True)
    tiles = [(grid.column(align=True), item) for item in gallery.items]
    for tile, item in tiles:
        tile.template_icon(gallery.icon(item), scale=panel_width() / UNIT / columns)
    return tiles


class SelectedPiece(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_piece"
    bl_label = "Selected Piece"
    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(piece_root(context.object) and context.object.select_get())

    def draw(self, context: Context) -> None:
        if not (root := piece_root(context.object)):
            return
        layout = self.layout
        paragraph(layout, root.name)
        buttons = layout.column(align=True)
        buttons.operator(ReplaceWithPrompt.bl_idname, icon="FILE_REFRESH")
        draw_lock(buttons, context)
        if matches.items and root.name in matches.pieces:
            layout.label(text="Best matches")
            for tile, item in _tiles(layout, matches, columns=3):
                current = root.get(ASSET) == item["asset"]
                tile.operator(ReplaceWithPrompt.bl_idname, text="Use", depress=current).asset = item["asset"]
        if (roles := shown_finishes(root)) and (body := fold(layout, "finishes", "Finishes")):
            draw_swatches(body, context, root, {role: ROLES[role] for role in roles})


class TryThings(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_try_things"
    bl_label = "Try Things"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.clip_layout
        row = layout.row(align=True)
        row.operator(AddPiece.bl_idname)
        row.operator_menu_enum(AddPiece.bl_idname, "kind", text="", icon="DOWNARROW_HLT")
        row.operator_menu_enum(AddPiece.bl_idname, "kind", text="", icon="CURSOR").at_cursor = True
        row = layout.row(align=True)
        row.operator(Clear.bl_idname)
        row.operator(Clear.bl_idname, text="Clear All Rooms").everywhere = True
        layout.operator(ShowVariations.bl_idname, icon="IMGDISPLAY")
        for n, (tile, item) in enumerate(_tiles(layout, variations, columns=2)):
            tile.operator(KeepVariation.bl_idname, text=f"Keep {item['brief'].seed}").index = n
        numbers = layout.column(align=True)
        numbers.prop(settings, "fullness")
        numbers.prop(settings, "seed")
        field(layout, settings, "picture", placeholder="a style to follow")
        field(layout, settings, "art", placeholder="your own images")
        field(layout, settings, "model")
        if settings.model == FILE:
            field(layout, settings, "checkpoint")


class SchemeAndWalls(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_scheme"
    bl_label = "Scheme and Walls"

    def draw(self, context: Context) -> None:
        layout = self.layout
        row = layout.row(align=True)
        row.operator(AddShell.bl_idname)
        row.operator(FinishWalls.bl_idname)
        if not (home := shown_home(context)) or not (scheme := scheme_on(home)):
            paragraph(layout, "Select a furnished room to see its colours and materials.", "INFO")
            return
        room = home.name.removesuffix(" Furniture")
        paragraph(layout, f"{room}: {scheme.style.title()}" if scheme.style else room)
        labels = {slot: label for slot, label in SLOTS.items() if slot in scheme.finishes}
        for slot, row in draw_swatches(layout, context, home, labels).items():
            icon = "PINNED" if slot in (scheme.kept or ()) else "UNPINNED"
            row.prop(home.clip_layout, f"{slot}_kept", text="", icon=icon)


class PictureOptions(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_pictures"
    bl_label = "Picture Options"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.clip_layout
        draw_picture_options(layout, settings)
        camera = layout.row()
        camera.active = settings.view == "EYE"
        camera.prop(settings, "camera")
        layout.operator(Stage.bl_idname, icon="CAMERA_DATA")


class CorrectRooms(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_correct_rooms"
    bl_label = "Correct Rooms"

    def draw(self, context: Context) -> None:
        layout, settings, drawing = self.layout, context.scene.clip_layout, context.scene.clip_layout_drawing
        row = layout.row(align=True)
        row.operator_menu_enum(Mark.bl_idname, "role")
        row.operator(DrawKeepClear.bl_idname, text="Keep Clear", icon="GREASEPENCIL")
        layout.prop(settings, "walkway")
        field(layout, settings, "unit")
        if drawing.filepath and (body := fold(layout, "layers", "Layers of the Drawing")):
            _draw_layers(body, drawing)


def _draw_layers(layout: UILayout, drawing: Any) -> None:
    paragraph(layout, Path(drawing.filepath).name)
    layout.operator(ImportAgain.bl_idname, icon="FILE_REFRESH")
    field(layout, drawing, "unit")
    layout.prop(drawing, "height")
    column, width = layout.column(align=True), LAYER_SHARE * (panel_width() - GAP)
    for layer in drawing.layers[:MOST_LAYERS]:
        split = column.split(factor=LAYER_SHARE, align=True)
        paragraph(split, layer.name, width=width)
        split.prop(layer, "role", text="")
