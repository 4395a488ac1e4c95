"""What a batch writes is right for others to use: its materials, its size, and no path of this machine."""

import json
import math
import re
import shutil
import zipfile
from collections import Counter

import bpy
import numpy as np
import pytest
import trimesh
import zstandard  # bpy needs it
from batches import batch, read_json
from helpers import BEDROOM, ROOT, read_lines, rectangle, write_lines
from scenes import add_box, add_floor, world_vertices

from clip_layout_addon.batch.paths import LibraryPlaces, without_folders
from clip_layout_addon.blender.build.materials import new_material
from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.export.exports import build_scene, entries_of, save_all
from clip_layout_addon.blender.export.open_scene import OpenScene
from clip_layout_addon.blender.meshes import merge_slots
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.schema import room_from_json, room_to_json
from clip_layout_addon.library.starter import DESIGNS

pytestmark = pytest.mark.usefixtures("empty_file")
USER = "ann-lee-at-home"
RED, BLUE = Finish("paint", "#ff0000"), Finish("paint", "#0000ff")


def furnished(units=1, models=("bed", "table_lamp")):
    room = room_from_json(BEDROOM | {"to_world": np.diag([units, units, units, 1]).tolist()})
    names = [next(name for name in DESIGNS if name.startswith(f"starter/midcentury/oak/{kind}-")) for kind in models]
    room.objects.extend(DESIGNS[name].asset.at(1.2 + 2 * n, 2, 0, 2.6) for n, name in enumerate(names))
    return build_scene(entries_of([{"room": room_to_json(room)}]), {}, keep_shell=True)


def read_back(path):
    bpy.ops.wm.read_homefile(use_empty=True)
    (bpy.ops.wm.usd_import if path.suffix == ".usdz" else bpy.ops.import_scene.gltf)(filepath=str(path))
    return bpy.context.scene.objects


def colours_of_faces(obj):
    materials = (obj.material_slots[face.material_index].material for face in obj.data.polygons)
    return Counter(tuple(round(channel, 1) for channel in material.diffuse_color[:3]) for material in materials)


def striped_box(name, *materials):
    box = add_box(name, (0, 0, 0), (1, 1, 1))
    box.data.name = name  # USD's importer calls an object after its mesh
    for material in materials:
        box.data.materials.append(material)
    box.data.polygons.foreach_set("material_index", [0, 1, 1, 2, 2, 2])
    return box


def test_merging_slots_keeps_the_material_of_each_face():
    red, blue = new_material("Red", RED), new_material("Blue", BLUE)
    mesh = striped_box("Box", red, blue, red).data
    merge_slots(mesh)
    assert list(mesh.materials) == [red, blue]
    assert [face.material_index for face in mesh.polygons] == [0, 1, 1, 0, 0, 0]


def test_no_mesh_of_ours_has_a_material_twice():
    furnished()
    workshop = Workshop()
    for design in {d.asset.kind: d for d in DESIGNS.values() if d.palette == "oak"}.values():
        workshop.build(design)
    assert all(len(set(mesh.materials)) == len(mesh.materials) for mesh in bpy.data.meshes)


def test_blenders_own_usd_export_keeps_every_face_of_oak(tmp_path):
    def faces_by_material():
        bed = next(obj for obj in bpy.context.scene.objects if obj.get("clip_layout_kind") == "bed")
        return Counter(re.sub("[ .]", "_", bed.material_slots[f.material_index].name) for f in bed.data.polygons)

    furnished()
    before = faces_by_material()
    bpy.ops.wm.usd_export(filepath=str(tmp_path / "own.usdz"))
    read_back(tmp_path / "own.usdz")
    assert faces_by_material() == before


def test_the_users_objects_keep_their_colours_in_usd_and_their_slots_in_the_blend(tmp_path):
    red, blue = new_material("Red", RED), new_material("Blue", BLUE)
    striped_box("Plain", red, blue, blue)
    striped_box("Modified", red, blue, blue).modifiers.new("Weld", "WELD")
    slot = striped_box("Overridden", red, blue, red).material_slots[2]
    slot.link, slot.material = "OBJECT", blue
    striped_box("Cyrillic", new_material("дуб", RED), new_material("бук", BLUE), new_material("вяз", BLUE))
    striped_box("Unfilled", red, None, blue)
    save_all({"blend": tmp_path / "s.blend", "usd": tmp_path / "s.usdz"}, 1)
    objects = read_back(tmp_path / "s.usdz")
    for name in ("Plain", "Modified", "Overridden", "Cyrillic"):
        assert colours_of_faces(objects[name]) == {(1, 0, 0): 1, (0, 0, 1): 5}, name
    assert colours_of_faces(objects["Unfilled"]) == {(1, 0, 0): 1, (0.8, 0.8, 0.8): 2, (0, 0, 1): 3}
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "s.blend"))
    assert [slot.name for slot in bpy.data.objects["Plain"].material_slots] == ["Red", "Blue", "Blue"]


@pytest.mark.parametrize("units", [100, 1000, 1 / 0.0254])
def test_glb_and_usdz_are_in_metres_and_the_blend_is_not(tmp_path, units):
    paths = {"blend": tmp_path / "s.blend", "glb": tmp_path / "s.glb", "usd": tmp_path / "s.usdz"}
    assert furnished(units, ["table_lamp"]) == pytest.approx(units)
    held = add_box("Held", (0, 0, units), (units,) * 3)
    held.data.name = "Held"
    held.constraints.new("CHILD_OF").target = add_box("Holder", (0, 0, 0), (units,) * 3)
    save_all(paths, units)
    for name, scale in (("glb", 1), ("usd", 1), ("blend", units)):
        if name == "blend":
            bpy.ops.wm.open_mainfile(filepath=str(paths[name]))
        objects = bpy.context.scene.objects if name == "blend" else read_back(paths[name])
        assert np.ptp(world_vertices(objects["Floor"]), axis=0) / scale == pytest.approx([4.4, 3.8, 0], abs=1e-3)
        assert world_vertices(objects["Held"])[:, 2].mean() / scale == pytest.approx(1, abs=1e-3)
        (light,) = (obj for obj in objects if obj.type == "LIGHT")
        assert light.data.energy / scale**2 == pytest.approx(2, rel=1e-3)
        assert math.dist(light.matrix_world.translation.xy / scale, (1.2, 2)) < 0.01


def test_a_studios_colour_management_changes_no_colour_of_a_glb(tmp_path, monkeypatch):
    def colours(name):
        assert batch("--layouts", rooms, "--format", "blend,glb", "--out", tmp_path / name) == 0
        meshes = trimesh.load(tmp_path / name / "0001-guest.glb").geometry.values()
        plain = (mesh.visual.material for mesh in meshes if not mesh.visual.material.baseColorTexture)
        return np.array([colour for _, colour in sorted({m.name: m.main_color.tolist() for m in plain}.items())])

    rooms = write_lines(tmp_path / "in.jsonl", BEDROOM)
    usual = colours("usual")
    monkeypatch.setenv("OCIO", str(ROOT / "tests/data/studio.ocio"))
    assert len(usual) > 2 and colours("studio") == pytest.approx(usual, abs=1)


def contents(path):
    """Unpacked, since a path would not show in compressed bytes."""
    if path.suffix == ".usdz":
        with zipfile.ZipFile(path) as archive:
            names = " ".join(archive.namelist())
        return f"{names} {[dict(obj.items()) for obj in read_back(path)]}".encode()
    if path.suffix == ".blend":
        with zstandard.open(path) as file:
            return b"".join(iter(lambda: file.read(2**20), b""))
    return path.read_bytes()


def assert_no_paths(out):
    for path in (path for path in out.rglob("*") if path.is_file()):
        assert USER[-7:].encode() not in contents(path), path.name


def room_in_centimetres():
    floor = add_floor(rectangle(400, 300))
    for x, y, width, depth in ((200, -5, 420, 10), (200, 305, 420, 10), (-5, 150, 10, 300), (405, 150, 10, 300)):
        add_box("Wall", (x, y, 125), (width, depth, 250))
    return floor


@pytest.mark.parametrize("stated", [0.01, 1])
def test_a_room_that_is_added_to_a_scene_takes_its_units(tmp_path, stated):
    room_in_centimetres()
    bpy.context.scene.unit_settings.scale_length = stated
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "flat.blend"))
    rooms = write_lines(tmp_path / "in.jsonl", {"id": "hall", "room_type": "hall", "floor": rectangle(2, 6)})
    assert batch("--rooms", rooms, "--format", "glb", "--out", tmp_path / "out") == 0
    assert trimesh.load(tmp_path / "out/0001-hall.glb").extents == pytest.approx([4.2, 2.7, 6.2], abs=0.02)


def test_a_scene_in_centimetres_from_a_users_home(tmp_path, monkeypatch):
    """Its unit is guessed from its walls. It has a texture, linked data, a cache and settings with paths."""
    monkeypatch.setattr("clip_layout_addon.blender.export.OpenScene", lambda purpose: OpenScene(""))  # without CLIP
    (home := tmp_path / "home" / USER).mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    wood = new_material("Wood", Finish("paint", "#cfab7c", "stripes"))
    (image,) = bpy.data.images
    (home / "wood.png").write_bytes(image.packed_file.data)
    image.unpack(method="REMOVE")
    image.source, image.filepath = "FILE", str(home / "wood.png")
    bpy.data.libraries.write(str(home / "materials.blend"), {wood})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(home / "materials.blend"), link=True) as (_, wanted):
        wanted.materials = ["Wood"]
    floor = room_in_centimetres()
    floor.data.materials.append(wanted.materials[0])
    (home / "wave.mdd").touch()
    cache = floor.modifiers.new("Cache", "MESH_CACHE")
    cache.filepath, cache.show_viewport, cache.show_render = str(home / "wave.mdd"), False, False
    scene = bpy.context.scene
    floor["source"] = scene.render.filepath = scene.clip_layout.picture = str(home / "a.png")
    floor["prim"] = "/World/Flat/Floor"
    bpy.ops.wm.save_as_mainfile(filepath=str(home / "flat.blend"))
    saved, out = (home / "flat.blend").read_bytes(), tmp_path / "out"

    options = ["--room-type", "study", "--fullness", 0, "--format", "blend,glb,usd", "--views", "top", "--width", 64]
    assert batch(*options, "--out", out) == 0
    assert (home / "flat.blend").read_bytes() == saved
    assert trimesh.load(out / "0001-Floor.glb").extents == pytest.approx([4.2, 2.5, 3.2], abs=0.02)
    manifest = read_json(out / "manifest.json")
    assert manifest["given"]["scene"] == "flat.blend" and "wave.mdd" in manifest["layouts"][0]["notes"][-1]
    shutil.rmtree(home)
    assert_no_paths(out)
    bpy.ops.wm.open_mainfile(filepath=str(out / "0001-Floor.blend"))
    floor = bpy.data.objects["Floor"]
    (texture,) = (node for node in floor.data.materials[0].node_tree.nodes if node.type == "TEX_IMAGE")
    assert texture.image.size[0] > 0 and floor["prim"] == "/World/Flat/Floor" and floor.dimensions.x == 400


def test_a_job_finds_its_library_again_without_its_path(pack_library, tmp_path, capsys, monkeypatch):
    # Other tests' jobs have noted where the same library lies.
    monkeypatch.setattr("clip_layout_addon.blender.export.home", lambda: tmp_path / "profile")
    library = shutil.copytree(pack_library, tmp_path / "home" / USER / "chairs")
    rooms, out = write_lines(library.with_name("rooms.jsonl"), BEDROOM), tmp_path / "set/out"
    assert batch("--rooms", rooms, "--library", library, "--library", "starter-dressing", "--out", out) == 0
    assert any(not piece["asset"].startswith("starter") for piece in read_lines(out / "rooms.jsonl")[0]["objects"])
    assert read_json(out / "manifest.json")["given"]["libraries"] == ["chairs", "starter-dressing"]
    assert_no_paths(out)
    bpy.ops.wm.read_homefile(use_empty=True)

    def again(name):
        status = batch("--layouts", out, "--format", "none", "--out", tmp_path / name)
        return status or read_json(tmp_path / name / "manifest.json")["given"]["libraries"]

    assert again("remembered") == ["chairs", "starter-dressing"]
    library = library.rename(tmp_path / "home/elsewhere")
    assert again("lost") == 1 and "not found: chairs, starter-dressing" in capsys.readouterr().err
    library.rename(tmp_path / "set/chairs")
    assert again("beside") == ["chairs", "starter-dressing"]


def test_the_libraries_of_a_released_job_are_found_by_their_paths(tmp_path):
    job = {"job": {"library": "0"}, "given": {"libraries": [str(tmp_path), "starter"]}}
    places = LibraryPlaces(tmp_path / "places")
    assert places.find(job, tmp_path / "out") == [str(tmp_path), "starter"]
    with pytest.raises(ClipLayoutError, match="--library"):
        places.find(json.loads(json.dumps(job).replace(tmp_path.name, "gone")), tmp_path / "out")


@pytest.mark.parametrize(
    ("error", "shared"),
    [
        ("[Errno 2] No such file: '/home/o'brien/Ann Lee/a.png'", "[Errno 2] No such file: 'a.png'"),
        ('Cannot read "C:\\\\Users\\\\ann\\\\a.blend": denied', 'Cannot read "a.blend": denied'),
        ("Image //../../home/ann/a.png: missing, like ../ann/b.png", "Image a.png: missing, like b.png"),
        ("\\\\server\\ann\\a.glb was cut short", "a.glb was cut short"),
        (
            "Living/Dining is 3 m / 4 m; see https://example.org/a/b",
            "Living/Dining is 3 m / 4 m; see https://example.org/a/b",
        ),
    ],
)
def test_errors_are_stored_without_folders(error, shared):
    assert without_folders(error) == shared
