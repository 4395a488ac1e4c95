"""Under a studio's OCIO configuration, whose working space is ACEScg and which has none of Blender's names."""

import json
import os
import struct

import bpy
import numpy as np
import pytest
from helpers import ROOT, python
from PIL import Image

from clip_layout_addon.blender import colour_spaces
from clip_layout_addon.library.indexing import add_source

STUDIO = {"OCIO": str(ROOT / "tests/data/studio.ocio")}
OPEN = "import bpy, sys; bpy.ops.wm.open_mainfile(filepath=sys.argv.pop(1)); "
SPACES = "print('spaces', *sorted({image.colorspace_settings.name for image in bpy.data.images} - {''}))"


def run_under(variables, *arguments):
    done = python(*arguments, env=os.environ | variables | {"PYTHONPATH": str(ROOT)}, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    """The files of the same work, without the configuration and with it."""
    folders = [tmp_path_factory.mktemp(name) for name in ("plain", "studio")]
    for folder, variables in zip(folders, ({}, STUDIO), strict=True):
        run_under(variables, ROOT / "tests/support/studio_session.py", folder, 96)
    return folders


def test_a_preview_looks_as_it_does_without_the_configuration(sessions):
    plain, studio = (np.asarray(Image.open(folder / "preview.png"), float) for folder in sessions)
    assert np.abs(plain - studio).mean() < 0.6 and plain.std() > 30


def test_textures_of_a_library_get_the_names_of_whichever_blender_uses_them(sessions, tools, tmp_path, monkeypatch):
    monkeypatch.setenv("OCIO", STUDIO["OCIO"])
    add_source(sessions[1] / "pack", tmp_path / "library", tools)
    (model,) = (tmp_path / "library").rglob("*.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(model)) as (stored, wanted):
        wanted.images = stored.images
    assert {i.name: i.colorspace_settings.name for i in wanted.images} == {"Paint": "sRGB", "Normals": "Non-Color"}
    place = f"""
import bpy, types
from clip_layout_addon.blender.build.stock import Stock
placement = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]
Stock({{}}).objects(types.SimpleNamespace(model={str(model)!r}, placement=placement), "Cabinet")
"""
    assert "spaces studio_numbers studio_paint\n" in run_under(STUDIO, "-c", place + SPACES)


def test_a_batch_saves_the_blend_for_the_studio_and_the_glb_in_rec709(sessions, tmp_path):
    batch = OPEN + "import runpy; runpy.run_path('scripts/batch_synth.py', run_name='__main__')"
    run_under(STUDIO, "-c", batch, sessions[1] / "room.blend", "--out", tmp_path, "--format", "blend,glb")
    assert "spaces studio_numbers studio_paint\n" in run_under(STUDIO, "-c", OPEN + SPACES, *tmp_path.glob("*.blend"))
    glb = next(tmp_path.glob("*.glb")).read_bytes()
    materials = json.loads(glb[20 : 20 + struct.unpack("<I", glb[12:16])[0]])["materials"]
    red = next(m["pbrMetallicRoughness"]["baseColorFactor"] for m in materials if m["name"] == "Red")
    assert red == pytest.approx([0.604, 0.01, 0.01, 1], abs=0.002)


@pytest.mark.parametrize(("leads_to", "space"), [("Base Color", "sRGB"), ("Roughness", "Non-Color")])
def test_a_texture_is_followed_through_a_group_to_its_use(empty_file, leads_to, space):
    group = bpy.data.node_groups.new("Through", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Colour", in_out=side, socket_type="NodeSocketColor")
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], group.nodes.new("NodeGroupOutput").inputs[0])
    tree = bpy.data.node_groups.new("Material", "ShaderNodeTree")
    texture, through, shader = (tree.nodes.new(f"ShaderNode{n}") for n in ("TexImage", "Group", "BsdfPrincipled"))
    texture.image, through.node_tree = bpy.data.images.new("Map", 1, 1), group
    texture.image.colorspace_settings.name = "ACEScg"
    tree.links.new(texture.outputs[0], through.inputs[0])
    tree.links.new(through.outputs[0], shader.inputs[leads_to])
    colour_spaces.guess_space(texture.image, [tree])
    assert texture.image.colorspace_settings.name == space
