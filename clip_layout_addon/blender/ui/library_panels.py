"""The sidebar's sections for libraries and for choosing furniture."""

import textwrap

import bpy
from bpy.types import Context, UILayout

from ...domain.errors import ClipLayoutError
from ...domain.kinds import spoken
from ...library.starter import STARTER
from .. import libraries
from .asset_operators import PAGE, ChooseAsset, CorrectAsset, FindAssets, Found
from .jobs import BackgroundOperator
from .library_operators import AddLibrary, EnableLibrary, ListCredits, RemoveLibrary, ShowContactSheet, UpdateLibrary

MOST_MESSAGES = 4


class Section:
    bl_parent_id = "CLIP_LAYOUT_PT_sidebar"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"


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
            return _paragraph(context, layout, str(error))
        rows = layout.column(align=True)
        for entry in listed:
            row = rows.row(align=True)
            icon = "CHECKBOX_HLT" if entry.enabled else "CHECKBOX_DEHLT"
            toggle = row.operator(EnableLibrary.bl_idname, text="", icon=icon, emboss=False)
            toggle.name, toggle.enable = entry.name, not entry.enabled
            row.label(text=entry.name, translate=False)
            buttons = ((ShowContactSheet, "IMAGE_DATA"), (UpdateLibrary, "FILE_REFRESH"), (RemoveLibrary, "X"))
            for operator, icon in buttons if entry.folder != STARTER else ():
                row.operator(operator.bl_idname, text="", icon=icon).name = entry.name
        layout.operator(AddLibrary.bl_idname, icon="ADD")
        for message in BackgroundOperator.outcome[::-1][:MOST_MESSAGES]:
            _paragraph(context, layout, message)
        layout.operator(ListCredits.bl_idname, icon="TEXT")


class Choose(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_choose"
    bl_label = "Choose Furniture"

    def draw(self, context: Context) -> None:
        layout, settings, search = self.layout, context.scene.clip_layout, context.window_manager.clip_layout_search
        layout.prop(settings, "tags", placeholder="any")
        layout.prop(settings, "only", placeholder="none")
        for chosen, icon in ((settings.use, "SOLO_ON"), (settings.never, "CANCEL")):
            for item in chosen:
                row = layout.row(align=True)
                row.label(text=item.name.rpartition("/")[2], icon=icon, translate=False)
                _choice(row, item.name, "FORGET", text="", icon="X")
        layout.separator()
        layout.prop(search, "text", text="", placeholder="a leather sofa")
        row = layout.row()
        row.prop(search, "left_out")
        row.operator(FindAssets.bl_idname, icon="VIEWZOOM")
        if Found.searched:
            self._draw_results(context)

    def _draw_results(self, context: Context) -> None:
        for result in Found.page:
            row = self.layout.box().row()
            row.template_icon(result["icon"], scale=3.6)
            column = row.column(align=True)
            column.label(text=result["name"] or result["asset"].partition("/")[2], translate=False)
            if result["kind"]:
                column.label(text=spoken(result["kind"]).title())
                column.label(text=" × ".join(f"{length:.2f}" for length in result["size"]))
            else:
                _paragraph(context, column, result["notes"][0], share=0.6)
            buttons = column.row(align=True)
            if result["kind"]:
                _choice(buttons, result["asset"], "USE", text="Use")
                _choice(buttons, result["asset"], "NEVER", text="Never")
            if result["icon"]:
                text = "" if result["kind"] else "Let In…"
                buttons.operator(CorrectAsset.bl_idname, text=text, icon="GREASEPENCIL").asset = result["asset"]
        row = self.layout.row(align=True)
        row.label(text=f"{Found.start + bool(Found.page)} to {Found.start + len(Found.page)} of {len(Found.ids)}")
        for first, icon in ((Found.start - PAGE, "TRIA_LEFT"), (Found.start + PAGE, "TRIA_RIGHT")):
            if 0 <= first < len(Found.ids):
                row.operator(FindAssets.bl_idname, text="", icon=icon).first = first


def draw_choices(layout: UILayout) -> None:
    """For the selected furniture."""
    _choice(layout, "", "USE", text="Use This Asset", icon="SOLO_ON")
    _choice(layout, "", "NEVER", text="Never This One", icon="CANCEL")
    layout.operator(CorrectAsset.bl_idname, icon="GREASEPENCIL")


def _choice(layout: UILayout, asset: str, choice: str, **look: str) -> None:
    button = layout.operator(ChooseAsset.bl_idname, **look)
    button.asset, button.choice = asset, choice


def _paragraph(context: Context, layout: UILayout, text: str, share: float = 1.0) -> None:
    column = layout.column(align=True)
    column.scale_y = 0.75
    letters = share * context.region.width / (7.5 * context.preferences.system.ui_scale)
    for line in textwrap.wrap(text, max(12, int(letters)), max_lines=6):
        column.label(text=line, translate=False)
