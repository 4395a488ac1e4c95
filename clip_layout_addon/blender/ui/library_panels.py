"""The sidebar's sections for libraries and for choosing furniture."""

import bpy
from bpy.types import Context, UILayout

from ...domain.errors import ClipLayoutError
from ...domain.kinds import spoken
from ...library.starter import DESIGNS, STARTER
from .. import libraries
from .asset_operators import PAGE, ChooseAsset, CorrectAsset, FindAssets, results
from .gallery import Item
from .jobs import JobOperator
from .library_operators import AddLibrary, EnableLibrary, ListCredits, RemoveLibrary, ShowContactSheet, UpdateLibrary
from .report import draw_report
from .widgets import UNIT, Section, field, panel_width, paragraph

PICTURE_SHARE, BOX = 0.36, 10  # of a result's width; pixels of padding


class Libraries(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_libraries"
    bl_label = "Libraries"

    @classmethod
    def register(cls) -> None:
        """Blender calls this when the add-on is enabled, whether or not the panel is ever drawn."""
        libraries.leave_extension_folder()

    def draw(self, context: Context) -> None:
        layout = self.layout
        try:
            listed = [entry for entry in libraries.entries() if entry.listed]
        except ClipLayoutError as error:
            paragraph(layout, str(error), "ERROR")
            return
        rows = layout.column(align=True)
        for entry in listed:
            row = rows.row(align=True)
            icon = "CHECKBOX_HLT" if entry.enabled else "CHECKBOX_DEHLT"
            toggle = row.operator(EnableLibrary.bl_idname, text="", icon=icon, emboss=False)
            toggle.name, toggle.enable = entry.name, not entry.enabled
            paragraph(row, entry.name, width=panel_width() - 4 * UNIT)
            buttons = ((ShowContactSheet, "IMAGE_DATA"), (UpdateLibrary, "FILE_REFRESH"), (RemoveLibrary, "X"))
            for operator, icon in buttons if entry.folder != STARTER else ():
                row.operator(operator.bl_idname, text="", icon=icon).name = entry.name
        row = layout.row(align=True)
        row.operator(AddLibrary.bl_idname, icon="ADD")
        row.operator(ListCredits.bl_idname, icon="TEXT")
        if JobOperator.in_background:
            draw_report(layout)


class Choose(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_choose"
    bl_label = "Choose Furniture"
    bl_parent_id = Libraries.bl_idname

    def draw(self, context: Context) -> None:
        layout, settings, search = self.layout, context.scene.clip_layout, context.window_manager.clip_layout_search
        field(layout, settings, "tags", placeholder="any")
        field(layout, settings, "only", placeholder="none")
        for chosen, icon in ((settings.use, "SOLO_ON"), (settings.never, "CANCEL")):
            for item in chosen:
                row = layout.row(align=True)
                paragraph(row, item.name.rpartition("/")[2], icon, panel_width() - UNIT)
                _choice(row, item.name, "FORGET", text="", icon="X")
        layout.separator()
        layout.prop(search, "text", text="", placeholder="a leather sofa")
        row = layout.row()
        row.prop(search, "left_out")
        row.operator(FindAssets.bl_idname, icon="VIEWZOOM")
        if results.ids is not None:
            for result in results.items:
                _draw_result(layout.box(), result)
            _draw_pages(layout.row(align=True), len(results.ids))


def _draw_result(layout: UILayout, result: Item) -> None:
    width = panel_width() - BOX
    split = layout.split(factor=PICTURE_SHARE)
    split.template_icon(results.icon(result), scale=PICTURE_SHARE * width / UNIT)
    column, width = split.column(align=True), (1 - PICTURE_SHARE) * (width - BOX)
    paragraph(column, result["name"] or result["asset"].partition("/")[2], width=width)
    if result["kind"]:
        column.label(text=spoken(result["kind"]).title())
        column.label(text=" × ".join(f"{length:.2f}" for length in result["size"]) + " m")
    else:
        paragraph(column, result["notes"][0], width=width)
    buttons = column.row(align=True)
    if result["kind"]:
        _choice(buttons, result["asset"], "USE", text="Use")
        _choice(buttons, result["asset"], "NEVER", text="Never")
    if result["picture"] and result["asset"] not in DESIGNS:
        text = "" if result["kind"] else "Let In…"
        buttons.operator(CorrectAsset.bl_idname, text=text, icon="GREASEPENCIL").asset = result["asset"]


def _draw_pages(row: UILayout, count: int) -> None:
    start = results.start
    row.label(text=f"{start + 1} to {start + len(results.items)} of {count}" if count else "Nothing was found")
    for first, icon in ((start - PAGE, "TRIA_LEFT"), (start + PAGE, "TRIA_RIGHT")):
        if 0 <= first < count:
            row.operator(FindAssets.bl_idname, text="", icon=icon).first = first


def draw_choices(layout: UILayout) -> None:
    """For the selected furniture."""
    _choice(layout, "", "USE", text="Use This Asset", icon="SOLO_ON")
    _choice(layout, "", "NEVER", text="Never This One", icon="CANCEL")
    layout.operator(CorrectAsset.bl_idname, icon="GREASEPENCIL")


def _choice(layout: UILayout, asset: str, choice: str, **look: str) -> None:
    button = layout.operator(ChooseAsset.bl_idname, **look)
    button.asset, button.choice = asset, choice
