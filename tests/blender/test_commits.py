"""A change of the scene is made in short steps, and yet is whole or not made at all."""

from dataclasses import replace
from itertools import count

import bpy
import pytest
from helpers import rectangle
from scenes import add_floor, data_blocks, layout, placed, select

from clip_layout_addon.blender.build.changes import Change, commit, place_all
from clip_layout_addon.blender.build.pieces import measure
from clip_layout_addon.blender.keep.ownership import Audit
from clip_layout_addon.blender.read.reading import Found
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import Room
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.process import client
from clip_layout_addon.process.client import Exclusive, finish

ROOM = Room(rectangle(4, 4))


def pieces(*models):
    assets = (DESIGNS[f"starter/minimal/oak/{model}"].asset for model in models)
    return [replace(asset.at(n + 1, 2, 0, 2.6), id=f"new {n}") for n, asset in enumerate(assets)]


@pytest.fixture
def floor(empty_file, monkeypatch):
    monkeypatch.setattr(client, "SLICE", 0)
    finish(place_all(floor := add_floor(rectangle(4, 4)), ROOM, pieces("chair-45", "table_lamp-24"), {}))
    bpy.context.view_layer.update()
    return floor


def refurnishing(floor):
    roots = {root.name: root for root in placed()}
    room = replace(ROOM, objects=[measure(root, ROOM) for root in roots.values()])
    found = Found(room, floor, (), True, [], roots=roots, free=[0, 1])
    return commit([Change(found, replace(ROOM, objects=pieces("coffee_table-115", "table_lamp-24")))], {})


def test_a_job_that_is_closed_at_any_step_leaves_the_old_room_or_the_new(floor):
    before, blocks = layout(), data_blocks()
    for steps in count(1):
        job = refurnishing(floor)
        statuses = [next(job) for _ in range(steps)]
        job.close()
        if layout() != before:
            break
        assert data_blocks() == blocks
    bpy.context.view_layer.update()
    assert isinstance(statuses[-1], Exclusive) and steps > 5
    assert sorted(bpy.data.objects.keys()) == ["Coffee Table", "Floor", "Table Lamp", "Table Lamp Light.001"]
    assert [Audit().claim(root) for root in placed()] == ["", ""]


def test_an_edit_after_a_piece_was_checked_still_saves_it(floor):
    job = refurnishing(floor)
    while not isinstance(next(job), Exclusive):
        pass
    next(job), next(job)  # one piece each
    placed("chair")[0].modifiers.new("Bevel", "BEVEL")
    with pytest.raises(ClipLayoutError, match="Chair was changed meanwhile"):
        finish(job)
    assert placed("chair")[0].modifiers and not placed("coffee_table")


def test_a_pasted_piece_brings_its_floor_only_if_that_was_copied_too(floor):
    chair, area = placed("chair")[0], next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D")
    for copied, pasted in (([chair], {"Chair.001"}), ([chair, floor], {"Chair.002", "Floor"})):
        before = set(bpy.context.scene.objects)
        select(*copied)
        with bpy.context.temp_override(area=area):
            bpy.ops.view3d.copybuffer()
            bpy.ops.view3d.pastebuffer()
        new = set(bpy.context.scene.objects) - before
        assert {obj.name if obj.name.startswith("Chair") else "Floor" for obj in new} == pasted
    assert chair["clip_layout_floor"] == floor


@pytest.mark.parametrize("names", [["Chair"], ["Chair", "Floor"]])
def test_an_appended_piece_brings_its_floor_only_if_that_was_chosen_too(floor, tmp_path, names):
    select(placed("chair")[0])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.append(directory=str(tmp_path / "room.blend/Object"), files=[{"name": name} for name in names])
    assert sorted(bpy.context.scene.objects.keys()) == names
