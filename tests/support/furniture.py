"""Model files as users have them, made from the starter furniture."""

import math

import bpy
import numpy as np
from mathutils import Matrix
from PIL import Image

from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.library.index import load_library
from clip_layout_addon.library.starter import DESIGNS

CATALOGUE = "5b4bb2a0-1c2d-4e5f-8a9b-0c1d2e3f4a5b"


def design(model):
    return DESIGNS[f"starter/classic/walnut/{model}"]


def size_of(model):
    return design(model).asset.size


def new_file():
    bpy.ops.wm.read_homefile(use_empty=True)


def add_model(model, name=None, matrix=None):
    obj = bpy.data.objects.new(name or model, Workshop().build(design(model)).mesh)
    obj.data.transform(matrix or Matrix())
    bpy.context.scene.collection.objects.link(obj)
    return obj


def add_cube(name, size, location=(0, 0, 0), parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=size)
    bpy.context.object.name, bpy.context.object.parent = name, parent
    return bpy.context.object


def export(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    exporters = {
        ".obj": bpy.ops.wm.obj_export,
        ".glb": bpy.ops.export_scene.gltf,
        ".gltf": lambda **given: bpy.ops.export_scene.gltf(export_format="GLTF_SEPARATE", **given),
        ".fbx": bpy.ops.export_scene.fbx,
        ".usdz": bpy.ops.wm.usd_export,
        ".blend": lambda **given: bpy.ops.wm.save_as_mainfile(copy=True, **given),
    }
    exporters[path.suffix](filepath=str(path), **options)
    return path


def write_model(path, model, matrix=None, **options):
    new_file()
    add_model(model, "Object", matrix)
    return export(path, **options)


def write_textured_obj(path, model, texture, matrix=None):
    """With one material, whose picture is named `texture`."""
    write_model(path, model, matrix, export_materials=False)
    path.write_text(f"mtllib {path.stem}.mtl\nusemtl wood\n" + path.read_text())
    path.with_suffix(".mtl").write_text(f"newmtl wood\nKd 1 1 1\nmap_Kd {texture}\n")
    return path


def write_picture(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(path)


def quarter_turns(count):
    return Matrix.Rotation(count * math.pi / 2, 4, "Z")


def write_pack(folder):
    new_file()
    add_model("bed-160", "Bed_LOD0")
    add_cube("Bed_LOD1", (3, 3, 3))
    add_cube("UCX_Bed_00", (4, 4, 4))
    export(folder / "Bed.glb")
    write_model(folder / "seats" / "0231.fbx", "sofa-190", quarter_turns(1))
    write_model(folder / "seats" / "chair.obj", "chair-45", quarter_turns(2), up_axis="Z", forward_axis="Y")
    write_model(folder / "round table.usdz", "dining_table-160", Matrix.Rotation(0.5, 4, "Z"))
    write_textured_obj(folder / "nightstand.obj", "nightstand-48", r"C:\Users\Someone\Maps\Red.PNG")
    write_picture(folder / "textures" / "red.png", "red")
    write_textured_obj(folder / "dresser.obj", "dresser-120", "lost.png")
    new_file()
    add_cube("Cube", (0.57, 0.28, 0.95), (0, 0, 0.475))
    export(folder / "boiler.glb")
    write_asset_file(folder / "assets.blend")
    (folder / "blender_assets.cats.txt").write_text(f"VERSION 1\n\n{CATALOGUE}:Furniture/Storage:Furniture-Storage\n")
    (folder / "LICENSE.txt").write_text("Created by the test suite\nLicence: CC BY-SA 4.0\n")
    return folder


def write_asset_file(path):
    """A marked object with a child and its pivot at a corner, a marked collection, and an object that is no asset."""
    new_file()
    width, depth, _ = size_of("wardrobe-120")
    wardrobe = add_model("wardrobe-120", "Wardrobe", Matrix.Translation((width / 2, -depth / 2, 0)))
    wardrobe.location = (5, 5, 0)
    add_cube("Door sign", (0.2, 0.01, 0.1), (0.3, -depth + 0.005, 1.5), parent=wardrobe)
    wardrobe.asset_mark()
    wardrobe.asset_data.tags.new("Heirloom")
    wardrobe.asset_data.catalog_id, wardrobe.asset_data.author, wardrobe.asset_data.license = (
        CATALOGUE,
        "Joinery",
        "CC0",
    )
    collection = bpy.data.collections.new("Lamp")
    collection.objects.link(add_model("floor_lamp-40"))
    collection.asset_mark()
    add_cube("Unmarked", (1, 1, 1))
    export(path)


def assets_of(folder):
    """By id without the source's name, with what is left out."""
    library = load_library([str(folder)])
    return {asset.id.partition("/")[2]: asset for asset in (*library.assets, *(a for _, a in library.left_out))}


def mean_colour(asset, folder):
    pixels = np.array(Image.open((folder / asset.model).with_suffix(".jpg")), float).reshape(-1, 3)
    return pixels[np.abs(pixels - 240).max(axis=1) > 30].mean(axis=0)
