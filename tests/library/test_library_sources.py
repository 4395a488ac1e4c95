import json
import shutil
import zipfile
from pathlib import Path

import bpy
import pytest
from furniture import assets_of, mean_colour, size_of, write_model, write_picture, write_textured_obj
from mathutils import Matrix

from clip_layout_addon.blender.importing.readers import read_catalogues
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.library.choices import read_list
from clip_layout_addon.library.indexing import add_source
from clip_layout_addon.library.sources import find_entries
from clip_layout_addon.library.sources.archive import Unpacker
from clip_layout_addon.library.sources.entry import Entry

pytestmark = pytest.mark.usefixtures("addon")
DEBIAN = Path("/usr/share/sweethome3d/furniture")
CATALOGUE = """
# A comment
license=Free Art \\
    License
id#1=Maker#couch
name#1 : Canap\\u00e9
model#1=/models/Couch/couch.obj
width#1=200
depth#1=90.5
height#1=80
modelRotation#1=0 0 1 0 1 0 -1 0 0
creator#1=Maker
tags#1=Soft, Brown
name#2=Lost
model#2=/nowhere.obj
name#3=Wardrobe
model#3=/models/couch/couch.obj
width#3=wide
"""


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def entries(source, tmp_path):
    (tmp_path / "scratch").mkdir(exist_ok=True)
    return {entry.key: entry for entry in find_entries(source, Unpacker(tmp_path / "scratch"))}


def write_future(folder):
    """One model for each fault of the real data."""
    rows = []

    def add(model_id, category, model, matrix=None, edit=lambda text: text, material=None):
        path = write_model(folder / model_id / "raw_model.obj", model, matrix, export_materials=False)
        path.write_bytes(edit(path.read_bytes()))
        write_picture(path.with_name("texture.png"), "blue")
        path.with_name("normalized_model.obj").write_text("v 0 0 0\n")
        if material:
            path.with_name("model.mtl").write_text(material)
        rows.append(
            {"model_id": model_id, "super-category": None, "category": category, "style": "Nordic", "theme": None}
        )

    shadow = b"g Shadow_001\nv 40 0 40\nv -40 0 40\nv 0 0 -40\nf -1 -2 -3\n"
    glass = "newmtl solid\nKe 1 1 1\nTf 1 1 1\nd 0.1\nillum 4\nmap_Kd texture.png\n"
    add("shadowed", "King-size Bed", "bed-160", edit=lambda text: text + shadow)
    add("spaced", "Corner/Side Table", "side_table-42", edit=lambda t: b"g \xff\xfe\n" + t.replace(b"\nv ", b" \nv  "))
    add(
        "glowing", "NIGHTSTAND", "nightstand-48", edit=lambda t: b"mtllib model.mtl\nusemtl solid\n" + t, material=glass
    )
    add("centimetres", "Three-Seat / Multi-person sofa", "sofa-190", Matrix.Scale(100, 4))
    add("uncategorised", None, "chair-45")
    add("broken", "Wardrobe", "wardrobe-80", edit=lambda text: b"\x00\x01" * 99)
    rows.append({"model_id": "absent", "category": "Desk"})
    (folder / "model_info.json").write_text(json.dumps(rows), encoding="utf-8-sig")
    (folder / "categories.py").write_text("raise SystemExit")


def test_3d_future_with_its_faults(tmp_path, tools):
    source, library = tmp_path / "3D-FUTURE-model", tmp_path / "library"
    write_future(source / "3D-FUTURE-model")
    assert [asset.kind for asset in add_source(source, library, tools, kinds=["bed"]).assets] == ["bed"]
    assert add_source(source, library, tools, limit=2).scanned in (1, 2)
    report = add_source(source, library, tools)
    assert [asset.id for asset in report.skipped] == ["3D-FUTURE-model/absent", "3D-FUTURE-model/broken"]
    assets = assets_of(library)
    models = {"shadowed": "bed-160", "spaced": "side_table-42", "glowing": "nightstand-48", "centimetres": "sofa-190"}
    for key, model in (models | {"uncategorised": "chair-45"}).items():
        asset = assets[key]
        assert (asset.kind, asset.front, asset.tags) == (model.partition("-")[0], "-Y", ["Nordic"])
        assert asset.size == pytest.approx(size_of(model), abs=0.01) and "research only" in asset.licence
        assert mean_colour(asset, library).argmax() == 2
    assert assets["centimetres"].notes == ["scaled by 0.01"]
    bpy.ops.wm.open_mainfile(filepath=str(library / assets["glowing"].model))
    (material,) = bpy.data.materials
    inputs = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    assert [inputs[name].default_value for name in ("Emission Strength", "Transmission Weight", "Alpha")] == [0, 0, 1]


def test_the_toolbox_file_of_the_same_name_is_recognised(tmp_path):
    (tmp_path / "future/a").mkdir(parents=True)
    (tmp_path / "future/a/raw_model.obj").touch()
    (tmp_path / "future/model_info.json").write_text('{"a": {"category_id": 3}}')
    with pytest.raises(ClipLayoutError, match="the wrong file"):
        entries(tmp_path / "future", tmp_path)


def write_parts(folder, info, doubled=False):
    """Two parts of one model each, with model_info.json at `info`."""
    for n, model in enumerate(("a", "b"), 1):
        part = folder.joinpath(*[f"3D-FUTURE-model-part{n}"] * (1 + doubled))
        (part / model).mkdir(parents=True)
        (part / model / "raw_model.obj").touch()
    (folder / info).parent.mkdir(exist_ok=True)
    rows = [{"model_id": "a", "category": "Desk"}, {"model_id": "b", "category": "Wardrobe"}]
    (folder / info).write_text(json.dumps(rows))


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize("info", ["..", ".", "3D-FUTURE-model-part1", "3D-FUTURE-model"])
def test_3d_future_in_parts_keeps_its_categories(tmp_path, info, doubled, zipped):
    write_parts(folder := tmp_path / "data/download", f"{info}/model_info.json", doubled)
    second = folder / "3D-FUTURE-model-part2"
    if zipped:
        for part in list(folder.glob("*part*")):
            second = max(second, Path(shutil.make_archive(part, "zip", folder, part.name)))
            shutil.rmtree(part)
    for source, expected in ((folder, [("desk",), ("wardrobe",)]), (second, [("wardrobe",)])):
        found = entries(source, tmp_path).values()
        assert [entry.kinds for entry in found] == expected
        assert all(entry.file.is_relative_to(source) for entry in found)


def test_3d_future_without_its_categories_says_so(tmp_path):
    write_parts(folder := tmp_path / "data/download", "model_info.json")
    assert [entry.name for entry in entries(folder / "model_info.json", tmp_path).values()] == ["Desk", "Wardrobe"]
    (folder / "model_info.json").write_text('{"b": {"category_id": 3}}')
    found = entries(folder / "3D-FUTURE-model-part2", tmp_path)
    assert found["b"].kinds == () and "no categories" in found["model_info.json"].reason


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig"])
def test_a_sweet_home_catalogue_in_either_encoding(tmp_path, encoding):
    text = "name#1=Canapé à oreilles\ncreator#1=Jörg\nmodel#1=/é.obj\nwidth#1=1\ndepth#1=1\nheight#1=1\n"
    members = {"PluginFurnitureCatalog.properties": text.encode(encoding), "é.obj": ""}
    (entry,) = entries(write_zip(tmp_path / "Mine.sh3f", members), tmp_path).values()
    assert (entry.name, entry.author) == ("Canapé à oreilles", "Jörg")


@pytest.mark.parametrize(
    "line", ["ab:Home/Sofas:Home-Sofas", "ab:Home/Sofas", " AB : Home\\Sofas ", "ab:Home/Sofas:a:b"]
)
def test_a_line_of_blenders_catalogue(tmp_path, line):
    (tmp_path / "cats.txt").write_text(f"VERSION 1\r\n\r\n{line}\r\n", encoding="utf-8-sig")
    assert read_catalogues(tmp_path / "cats.txt") == {"ab": "Home/Sofas"}


@pytest.mark.parametrize(
    "text", ["a.glb\nb, c.glb", 'Asset,Note\na.glb,x\n"b, c.glb",', "sep=;\nid;n\na.glb;1\nb, c.glb;2"]
)
def test_a_list_with_further_columns(tmp_path, text):
    (tmp_path / "only.csv").write_text(text)
    assert read_list(tmp_path / "only.csv") == ["a.glb", "b, c.glb"]


def test_a_sweet_home_library(tmp_path, tools):
    secret = tmp_path / "private.png"
    write_picture(secret, "red")
    model = write_textured_obj(tmp_path / "couch.obj", "sofa-190", secret, Matrix.Rotation(-1.5708, 4, "Z") * 31)
    members = {f"models/couch/{path.name}": path.read_bytes() for path in (model, model.with_suffix(".mtl"))}
    catalogue = {"PluginFurnitureCatalog.properties": CATALOGUE.replace("\n", "\r\n")}
    report = add_source(write_zip(tmp_path / "Mine.sh3f", members | catalogue), tmp_path / "library", tools)
    (sofa,) = report.assets
    assert (sofa.id, sofa.name, sofa.kind, sofa.size) == ("Mine/couch", "Canapé", "sofa", (2.0, 0.905, 0.8))
    assert (sofa.author, sofa.licence, sofa.tags) == ("Maker", "Free Art License", ["Soft", "Brown"])
    assert sofa.notes == ["missing texture: private.png"], "an archive must not reach pictures outside itself"
    assert ["width is 'wide'" in report.skipped[0].notes[0], "not in the archive" in report.skipped[1].notes[0]] == [
        1,
        1,
    ]
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "library" / sofa.model))
    backrest = [vertex.co.z for vertex in bpy.data.meshes[0].vertices if vertex.co.y > 0.75]
    assert max(backrest) < 0, "turned by modelRotation, it faces +Z"


def test_an_archive_stays_in_its_folder_and_within_bounds(tmp_path):
    names = ("../escaped.obj", "..\\escaped.obj", str(tmp_path / "absolute.obj"), "fine.obj")
    assert "fine.obj" in entries(write_zip(tmp_path / "slip.zip", dict.fromkeys(names, "")), tmp_path)
    assert not list(tmp_path.rglob("escaped.obj")) and not (tmp_path / "absolute.obj").exists()
    with pytest.raises(ClipLayoutError, match="would unpack to 100 MB"):
        entries(write_zip(tmp_path / "bomb.sh3f", {"zeros.obj": bytes(10**8)}), tmp_path)
    assert not list(tmp_path.rglob("zeros.obj"))


def test_packs_names_and_files_that_are_not_models(tmp_path):
    files = ["Acme/Beds/a.fbx", "Acme/Beds/b.fbx", "Acme/FBX/c.FBX", "Acme/oak chair/scene.gltf", "loose.glb"]
    skipped = ["Acme/Beds/a_LOD1.fbx", "Acme/UCX_a.fbx"]
    for name in (*files, *skipped, "__MACOSX/x.obj", "._loose.glb", "Acme/a.blend1"):
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "source" / name).touch()
    (tmp_path / "source/Acme/loop").symlink_to(tmp_path / "source")
    found = entries(tmp_path / "source", tmp_path)
    assert sorted(found) == sorted(files + skipped)
    assert [found[name].pack for name in files] == ["Acme"] * 4 + [""]
    assert found["Acme/oak chair/scene.gltf"].name == "oak chair scene"
    assert not any(isinstance(found[name], Entry) for name in skipped)


@pytest.mark.skipif(not DEBIAN.exists(), reason="needs Debian's sweethome3d-furniture")
def test_a_real_sweet_home_library(tmp_path, tools):
    report = add_source(DEBIAN / "KatorLegaz.sh3f", tmp_path, tools, kinds=["sofa", "rug"])
    assert sorted(asset.kind for asset in report.assets) == ["rug", "rug", "sofa", "sofa", "sofa"]
    assert all("Kator Legaz" in asset.author and "Creative Commons" in asset.licence for asset in report.assets)
