"""Import Plan, Save Plan and Save Schedule, with their section of the sidebar."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatProperty, PointerProperty, StringProperty
from bpy.types import Context, Event

from ...domain.drawing import HEIGHTS, LAYER_ROLES, UNITS, parse_layers
from ...domain.errors import ClipLayoutError
from ...domain.names import unit_name
from ...domain.room import CEILING_HEIGHT
from ...handover.files import PLAN_SUFFIXES, SCHEDULE_SUFFIX
from ...process.client import Job
from ..drawings import import_plan
from ..handover import hand_over
from ..read.surveying import metres_per_unit
from .jobs import Dialog, JobOperator
from .library_panels import Section
from .settings import RELATIVE

FROM_THE_FILE = "AUTO"
UNIT: dict[str, Any] = {
    "name": "Unit",
    "description": "What one unit of the drawing is",
    "items": [
        (FROM_THE_FILE, "Automatic", "As the file states it, unless the widths of its doors say otherwise"),
        *((name.upper(), unit_name(unit).title(), "") for name, unit in UNITS.items()),
    ],
}
HEIGHT: dict[str, Any] = {"name": "Ceiling (m)", "default": CEILING_HEIGHT, "min": HEIGHTS[0], "max": HEIGHTS[1]}
NEAREST = 0.1  # metres. A view that clips nearer cannot tell a lining from its wall, and flickers
MOST_LISTED = 300  # layers


def _path(typed: str) -> Path:
    if not (name := typed.strip(' "')) or (name.startswith("//") and not bpy.data.filepath):
        raise ClipLayoutError("Choose a file")
    return Path(bpy.path.abspath(name)).expanduser().absolute()


class Layer(bpy.types.PropertyGroup):
    role: EnumProperty(name="Holds", items=[(role, role.title(), said) for role, said in LAYER_ROLES.items()])
    guessed: StringProperty()  # empty once the role is the user's word


class LastDrawing(bpy.types.PropertyGroup):
    filepath: StringProperty()
    layers: CollectionProperty(type=Layer)
    unit: EnumProperty(**UNIT)
    height: FloatProperty(**HEIGHT)
    building: PointerProperty(type=bpy.types.Collection)

    def remember(
        self,
        path: Path,
        roles: Mapping[str, str],
        given: Mapping[str, str],
        unit: float | None,
        height: float,
        keep_building: bool,
    ) -> None:
        self.filepath, self.height, self.building = str(path), height, self.building if keep_building else None
        self.unit = next((name.upper() for name, metres in UNITS.items() if metres == unit), FROM_THE_FILE)
        self.layers.clear()
        told = {name.casefold() for name in given}
        for name, role in roles.items():
            layer = self.layers.add()
            layer.name, layer.role, layer.guessed = name, role, "" if name.casefold() in told else role


class ChoosesAFile(Dialog):
    filepath: StringProperty(subtype="FILE_PATH", options=RELATIVE | {"SKIP_SAVE"})

    def invoke(self: Any, context: Context, event: Event) -> set[str]:
        self.from_dialog = True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class ImportPlan(ChoosesAFile, JobOperator):
    """Build the walls, floors, ceilings, doors and windows of an architect's drawing"""

    bl_idname = "clip_layout.import_plan"
    bl_label = "Import Plan"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*.dxf;*.dwg;*.pdf", options={"HIDDEN"})
    unit: EnumProperty(**UNIT, options={"SKIP_SAVE"})
    height: FloatProperty(**HEIGHT)
    layers: StringProperty(description="Such as A-WALL=walls; 0=ignore", options={"HIDDEN", "SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        layers, unit = parse_layers(self.layers.split(";")), UNITS.get(self.unit.lower())
        messages = yield from import_plan(context, _path(self.filepath), layers, unit, round(self.height, 3), False)
        _show_all(context)
        return messages


class ImportAgain(JobOperator):
    """Read the drawing with these layers. This replaces the building from it, with your changes to that"""

    bl_idname = "clip_layout.import_plan_again"
    bl_label = "Import Again"
    bl_options = {"UNDO"}

    def job(self, context: Context) -> Job[list[str]]:
        last = context.scene.clip_layout_drawing
        layers = {layer.name: layer.role for layer in last.layers if layer.role != layer.guessed}
        unit = UNITS.get(last.unit.lower())
        return (yield from import_plan(context, _path(last.filepath), layers, unit, round(last.height, 3), True))


def _show_all(context: Context) -> None:
    for area in () if bpy.app.background else context.screen.areas:
        if area.type == "VIEW_3D":
            view = area.spaces.active
            view.clip_start = max(view.clip_start, NEAREST / metres_per_unit(context.scene))
            with context.temp_override(area=area, region=next(r for r in area.regions if r.type == "WINDOW")):
                bpy.ops.view3d.view_all()


class Saves(ChoosesAFile):
    suffixes: tuple[str, ...]

    whole_flat: BoolProperty(name="All Rooms", description="Or only the selected one", default=True)
    units: EnumProperty(
        name="Units", items=[("SCENE", "As the Scene", ""), ("METRES", "Metric", ""), ("FEET", "Feet and Inches", "")]
    )
    overwrite: BoolProperty(name="Replace Any File", options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        if (path := _path(self.filepath)).is_dir():
            raise ClipLayoutError("Give the file a name")
        path = path if path.suffix.lower() in self.suffixes else path.with_name(path.name + self.suffixes[0])
        feet = None if self.units == "SCENE" else self.units == "FEET"
        return (yield from hand_over(context, path, self.whole_flat, feet, self.overwrite))


class SavePlan(Saves, JobOperator):
    """Draw the rooms and their furniture to scale, as PDF, SVG or PNG"""

    bl_idname = "clip_layout.save_plan"
    bl_label = "Save Plan"
    bl_options = set()
    suffixes = PLAN_SUFFIXES

    filter_glob: StringProperty(default="*.pdf;*.svg;*.png", options={"HIDDEN"})


class SaveSchedule(Saves, JobOperator):
    """List the furniture by room, with sizes, finishes and licences, for a spreadsheet"""

    bl_idname = "clip_layout.save_schedule"
    bl_label = "Save Schedule"
    bl_options = set()
    suffixes = (SCHEDULE_SUFFIX,)

    filter_glob: StringProperty(default="*.csv", options={"HIDDEN"})


class Drawings(Section, bpy.types.Panel):
    bl_idname = "CLIP_LAYOUT_PT_drawings"
    bl_label = "Drawings"

    def draw(self, context: Context) -> None:
        layout, last = self.layout, context.scene.clip_layout_drawing
        layout.operator(ImportPlan.bl_idname, text="Import Plan…", icon="IMPORT")
        if last.filepath:
            header, body = layout.panel("CLIP_LAYOUT_layers", default_closed=True)
            header.label(text=f"Layers of {Path(last.filepath).name}")
            if body:
                body.operator(ImportAgain.bl_idname, icon="FILE_REFRESH")
                body.prop(last, "unit")
                body.prop(last, "height")
                column = body.column(align=True)
                for layer in last.layers[:MOST_LISTED]:
                    split = column.split(factor=0.6)
                    split.label(text=layer.name, translate=False)
                    split.prop(layer, "role", text="")
        row = layout.row(align=True)
        row.operator(SavePlan.bl_idname, text="Save Plan…").filepath = "plan.pdf"
        row.operator(SaveSchedule.bl_idname, text="Save Schedule…").filepath = "schedule.csv"


def _draw_import_menu(menu: bpy.types.Menu, context: Context) -> None:
    menu.layout.operator(ImportPlan.bl_idname, text="Floor Plan (.dxf)")


_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (Layer, LastDrawing, ImportPlan, ImportAgain, SavePlan, SaveSchedule, Drawings)
)


def register() -> None:
    _register_classes()
    bpy.types.Scene.clip_layout_drawing = PointerProperty(type=LastDrawing)
    bpy.types.TOPBAR_MT_file_import.append(_draw_import_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_draw_import_menu)
    del bpy.types.Scene.clip_layout_drawing
    _unregister_classes()
