"""An artist's session, under whichever OCIO configuration it is started with: python studio_session.py FOLDER"""

import os
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Color
from scenes import add_box, add_floor, select

import clip_layout_addon
from clip_layout_addon.blender.build.materials import shader_node

PAINT, NUMBERS = ("studio_paint", "studio_numbers") if "OCIO" in os.environ else ("sRGB", "Non-Color")


def texture(material, name, colour, space):
    image = bpy.data.images.new(name, 4, 4)
    image.colorspace_settings.name = space
    image.pixels[:] = np.tile([*colour, 1], 16)
    image.pack()
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node.outputs["Color"]


def textured(name):
    material = bpy.data.materials.new(name)
    shader, links = shader_node(material, "BSDF_PRINCIPLED"), material.node_tree.links
    normal = material.node_tree.nodes.new("ShaderNodeNormalMap")
    links.new(texture(material, "Paint", (0.2, 0.5, 0.7), PAINT), shader.inputs["Base Color"])
    links.new(texture(material, "Normals", (0.5, 0.5, 1), NUMBERS), normal.inputs["Color"])
    links.new(normal.outputs[0], shader.inputs["Normal"])
    return material


def main(folder):
    clip_layout_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    add_box("Cabinet", (0, 0, 0.5), (1, 0.5, 1)).data.materials.append(textured("Painted"))
    (folder / "pack").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "pack/cabinet.blend"))

    bpy.ops.wm.read_homefile(use_empty=True)
    red = bpy.data.materials.new("Red")
    colour = Color((0.8, 0.1, 0.1)).from_srgb_to_scene_linear()
    shader_node(red, "BSDF_PRINCIPLED").inputs["Base Color"].default_value = (*colour, 1)
    add_box("Crate", (0.5, 0.5, 0.4), (0.8, 0.8, 0.8)).data.materials.append(red)
    floor = add_floor([(0, 0), (4.4, 0), (4.4, 3.8), (0, 3.8)])
    floor.data.uv_layers.new()
    floor.data.materials.append(textured("Lino"))
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "room.blend"))
    select(floor)
    assert bpy.ops.clip_layout.furnish_room(room_type="bedroom") == {"FINISHED"}
    return floor


if __name__ == "__main__":
    from clip_layout_addon.blender.read.reading import Target
    from clip_layout_addon.blender.render import Look, render_preview
    from clip_layout_addon.blender.render.camera import Camera
    from clip_layout_addon.blender.render.images import store_preview
    from clip_layout_addon.process.client import finish

    floor = main(folder := Path(sys.argv[1]))
    png = finish(render_preview(bpy.context, Target(floor), "top", Look(Camera(int(sys.argv[2])))))
    (folder / "preview.png").write_bytes(png)
    store_preview(png)
    assert {image.colorspace_settings.name for image in bpy.data.images} == {PAINT, NUMBERS}
    assert not bpy.data.texts
