import csv

import bpy
import pytest
from drawn import AREAS, LAYERS, flat_file
from helpers import ROOT
from pypdf import PdfReader

from clip_layout_addon.blender.properties import KIND
from clip_layout_addon.blender.read.reading import read_rooms
from clip_layout_addon.blender.ui.jobs import JobOperator
from clip_layout_addon.process.client import finish

ops = bpy.ops.clip_layout


def listed():
    return {entry.name: (entry.room_type, round(entry.area, 1)) for entry in bpy.context.scene.clip_layout.rooms}


def test_from_a_drawing_to_a_furnished_plan(empty_file, tmp_path):
    bpy.context.scene.unit_settings.scale_length = 0.01
    assert ops.import_plan(filepath=str(flat_file(tmp_path / "flat.dxf")), height=2.8) == {"FINISHED"}
    assert listed() == {"Living": ("living_room", 30.0), "Bedroom": ("bedroom", 13.6), "Bath": ("bathroom", 9.2)}
    bedroom = finish(read_rooms(bpy.context, purpose=""))[0][1].room
    door, window = sorted(bedroom.openings, key=lambda opening: opening.kind)
    assert bedroom.ceiling_height == pytest.approx(2.8) and not bedroom.objects and window.extra["sill_depth"] > 0.15
    assert door.extra["swing"] == "in" and getattr(door, door.extra["hinge"]) == pytest.approx((5.12, 0.4), abs=0.07)

    assert ops.furnish_flat() == {"FINISHED"}
    bed = next(obj for obj in bpy.data.objects if obj.get(KIND) == "bed")
    bed.scale.z *= 2
    bpy.context.view_layer.update()
    assert ops.save_schedule(filepath=str(tmp_path / "list")) == {"FINISHED"}
    with (tmp_path / "list.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sum(int(row["Count"]) for row in rows) == sum(KIND in obj for obj in bpy.data.objects)
    (row,) = (row for row in rows if row["Asset"] == bed["clip_layout_asset"])
    assert (row["Room"], int(row["Height"])) == ("Bedroom", pytest.approx(10 * bed.dimensions.z, abs=2))
    assert ops.export(filepath=str(tmp_path / "plan.pdf")) == {"FINISHED"}
    assert "3.88 × 3.50 m" in PdfReader(tmp_path / "plan.pdf").pages[0].extract_text()


def test_the_sample_drawing_names_what_stands_in_its_rooms(empty_file):
    bpy.ops.mesh.primitive_cube_add(location=(1, 1, 0))
    ops.import_plan(filepath=str(ROOT / "examples/flat.dxf"))
    assert {name: room_type for name, (room_type, _) in listed().items()} == {
        "Living Room": "living_room", "Bedroom": "bedroom", "Study": "library", "Kitchen": "kitchen", "Hall": "hall",
        "Bathroom": "bathroom",
    }  # fmt: skip
    assert JobOperator.outcome[0] == "Furniture will keep clear of what stands in its rooms: Cube"


def test_correcting_a_layer_replaces_only_the_building(empty_file, tmp_path):
    path = flat_file(tmp_path / "flat.dxf", layers=LAYERS | {"walls": "Grid"})
    with pytest.raises(RuntimeError, match="No room was found"):
        ops.import_plan(filepath=str(path))
    last = bpy.context.scene.clip_layout_drawing
    last.layers["Grid"].role = "walls"
    assert not bpy.data.objects and ops.import_plan_again() == {"FINISHED"}
    names = set(bpy.data.objects.keys())
    last.building.objects.link(bpy.data.objects.new("Mine", None))
    assert ops.import_plan_again() == {"FINISHED"} and set(bpy.data.objects.keys()) == names | {"Mine"}
    bpy.data.objects["Walls"].data.vertices[0].co.x -= 0.1
    bpy.data.objects["Bedroom"].data.materials[0] = bpy.data.materials.new("My Parquet")
    bpy.data.objects["Window"].location.z += 0.1
    ops.set_scheme(room="Living", slot="wall", colour="navy")  # this is no edit of the user's
    assert ops.import_plan_again() == {"FINISHED"}
    kept = {obj.name for obj in bpy.data.objects if obj.hide_viewport and obj.hide_render}
    assert kept == {"Walls (edited)", "Bedroom (edited)", "Window (edited)"}
    assert set(bpy.data.objects.keys()) == names | kept | {"Mine"}
    assert ops.import_plan(filepath=str(path), layers="Grid=walls") == {"FINISHED"}
    assert sorted(area for _, area in listed().values()) == pytest.approx(sorted([*AREAS.values()] * 2), abs=0.1)
