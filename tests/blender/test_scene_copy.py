"""Handing the user's objects to another Blender."""

import json

import bpy
from scenes import add_box, data_blocks

from clip_layout_addon.blender.scene_copy import open_copy, write_copy
from clip_layout_addon.process.client import finish


def test_a_linked_object_is_told_from_its_namesake_and_the_users_scene_stays_out(empty_file, tmp_path):
    linked = add_box("Box", (5, 0, 0), (1, 1, 1))
    bpy.data.libraries.write(library := str(tmp_path / "library.blend"), {linked})
    bpy.data.objects.remove(linked)
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.objects = ["Box"]
    scene = bpy.context.scene
    scene.collection.objects.link(wanted.objects[0])
    own, _ = add_box("Box", (1, 0, 0), (1, 1, 1)), add_box("Left Out", (0, 0, 0), (1, 1, 1))
    driver = own.driver_add("location", 2).driver
    target, driver.type = driver.variables.new().targets[0], "SUM"
    target.id_type, target.id, target.data_path = "SCENE", scene, "frame_end"
    scene.frame_current, scene.frame_end = 7, 30
    before = data_blocks()
    copy = json.dumps(finish(write_copy(tmp_path / "copy.blend", [wanted.objects[0], own])))
    assert data_blocks() == before

    scene, objects = open_copy(json.loads(copy))
    assert scene == bpy.context.scene and not scene.objects and scene.frame_current == 7
    for obj in objects:
        scene.collection.objects.link(obj)
    scene.frame_set(7)
    assert [(bool(obj.library), obj.matrix_world.translation[:]) for obj in objects] == [
        (True, (5, 0, 0)),
        (False, (1, 0, 30)),
    ]
