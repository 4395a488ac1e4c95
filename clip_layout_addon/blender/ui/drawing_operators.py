"""Import Plan, Save Plan and Save Schedule."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatProperty, PointerProperty, StringProperty
from bpy.types import Collection, Context, Event
from mathutils import Euler

from ...domain.drawing import HEIGHTS, LAYER_ROLES, UNITS, parse_layers
from ...domain.errors import ClipLayoutError
from ...domain.names import unit_name
from ...domain.room import CEILING_HEIGHT
from ...handover.files import PLAN_SUFFIXES, SCHEDULE_SUFFIX
from ...process.client import Job
from ..drawings import corners_of, import_plan
from ..handover import hand_over
from ..read.surveying import metres_per_unit
from .files import Browses, beside_the_blend, typed_path
from .jobs import JobOperator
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
TILT, SENSOR = 0.3, 72  # radians from straight down; millimetres, of the viewport's camera
FILEPATH: dict[str, Any] = {"subtype": "FILE_PATH", "options": RELATIVE | {"SKIP_SAVE"}}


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


class ImportPlan(Browses, JobOperator):
    """Build the walls, floors, ceilings, doors and windows of an architect's drawing"""

    bl_idname = "clip_layout.import_plan"
    bl_label = "Import Plan"

    filepath: StringProperty(**FILEPATH)
    filter_glob: StringProperty(default="*.dxf;*.dwg;*.pdf", options={"HIDDEN"})
    unit: EnumProperty(**UNIT, options={"SKIP_SAVE"})
    height: FloatProperty(**HEIGHT)
    layers: StringProperty(description="Such as A-WALL=walls; 0=ignore", options={"HIDDEN", "SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        layers, unit = parse_layers(self.layers.split(";")), UNITS.get(self.unit.lower())
        messages = yield from import_plan(
            context, typed_path(self.filepath), layers, unit, round(self.height, 3), False
        )
        context.scene.clip_layout.show_rooms = True
        _look_into(context, context.scene.clip_layout_drawing.building)
        return messages


class ImportAgain(JobOperator):
    """Read the drawing with these layers. This replaces its building. Parts that you have changed are kept, hidden"""

    bl_idname = "clip_layout.import_plan_again"
    bl_label = "Import Again"

    def job(self, context: Context) -> Job[list[str]]:
        last = context.scene.clip_layout_drawing
        layers = {layer.name: layer.role for layer in last.layers if layer.role != layer.guessed}
        unit = UNITS.get(last.unit.lower())
        return (yield from import_plan(context, typed_path(last.filepath), layers, unit, round(last.height, 3), True))


def _look_into(context: Context, building: Collection) -> None:
    """From steeply above, as its walls would hide the rooms from Blender's usual view."""
    corners = np.array(corners_of(building.objects))
    low, high = corners.min(axis=0), corners.max(axis=0)
    for area in () if bpy.app.background else context.screen.areas:
        if area.type == "VIEW_3D":
            space, view = area.spaces.active, area.spaces.active.region_3d
            covered = next(region.width for region in area.regions if region.type == "UI")
            pixel = np.linalg.norm(high - low) / max(1, min(area.width - 1.5 * covered, area.height))  # in units
            view.view_perspective, view.view_rotation = "PERSP", Euler((TILT, 0, 0)).to_quaternion()
            view.view_location = (low + high) / 2 + (0.4 * covered * pixel, 0, 0)  # beside the sidebar
            view.view_distance = pixel * max(area.width, area.height) * space.lens / SENSOR
            space.clip_start = max(space.clip_start, NEAREST / metres_per_unit(context.scene))
            space.clip_end = max(space.clip_end, 2 * view.view_distance)


class Saves(Browses):
    suffixes: tuple[str, ...]
    ending: str  # of the name that the browser suggests

    filepath: StringProperty(**FILEPATH)
    whole_flat: BoolProperty(name="All Rooms", description="Or only the selected one", default=True)
    units: EnumProperty(
        name="Units", items=[("SCENE", "As the Scene", ""), ("METRES", "Metric", ""), ("FEET", "Feet and Inches", "")]
    )
    overwrite: BoolProperty(name="Replace Any File", description="Not only one that it wrote", options={"SKIP_SAVE"})

    def invoke(self: Any, context: Context, event: Event) -> set[str]:
        self.filepath = self.filepath or beside_the_blend(self.ending)
        return Browses.invoke(self, context, event)

    def job(self, context: Context) -> Job[list[str]]:
        if (path := typed_path(self.filepath)).is_dir():
            raise ClipLayoutError("Give the file a name")
        path = path if path.suffix.lower() in self.suffixes else path.with_name(path.name + self.suffixes[0])
        feet = None if self.units == "SCENE" else self.units == "FEET"
        return (yield from hand_over(context, path, self.whole_flat, feet, self.overwrite))


class SavePlan(Saves, JobOperator):
    """Draw the rooms and their furniture to scale, as PDF, SVG or PNG"""

    bl_idname = "clip_layout.save_plan"
    bl_label = "Save Plan"
    bl_options = set()
    suffixes, ending = PLAN_SUFFIXES, "-plan.pdf"

    filter_glob: StringProperty(default="*.pdf;*.svg;*.png", options={"HIDDEN"})


class SaveSchedule(Saves, JobOperator):
    """List the furniture by room, with sizes, finishes and licences, for a spreadsheet"""

    bl_idname = "clip_layout.save_schedule"
    bl_label = "Save Schedule"
    bl_options = set()
    suffixes, ending = (SCHEDULE_SUFFIX,), "-schedule.csv"

    filter_glob: StringProperty(default="*.csv", options={"HIDDEN"})


def _draw_import_menu(menu: bpy.types.Menu, context: Context) -> None:
    menu.layout.operator(ImportPlan.bl_idname, text="Floor Plan (.dxf)")


_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (Layer, LastDrawing, ImportPlan, ImportAgain, SavePlan, SaveSchedule)
)


def register() -> None:
    _register_classes()
    bpy.types.Scene.clip_layout_drawing = PointerProperty(type=LastDrawing)
    bpy.types.TOPBAR_MT_file_import.append(_draw_import_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_draw_import_menu)
    del bpy.types.Scene.clip_layout_drawing
    _unregister_classes()
