"""The built zip, in the bpy module and in the Blender executable that the variable BLENDER names."""

import os
import sys

import bpy
import pytest
from flats import cut_walls, join, slab
from helpers import ROOT, python, read_lines, run
from scenes import add_own

BLENDER = os.environ.get("BLENDER")
needs_blender = pytest.mark.skipif(not BLENDER, reason="set BLENDER to a Blender executable")
INSTALL = """
import bpy
bpy.ops.extensions.package_install_files(filepath={!r}, repo="user_default", enable_on_install=True)
bpy.ops.mesh.primitive_plane_add(size=4, location=(9, 0, 0))
bpy.ops.clip_layout.furnish_room(room_type="library")
assert "desk" in [obj.get("clip_layout_kind") for obj in bpy.data.objects]
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.clip_layout_addon")
assert not hasattr(bpy.context.scene, "clip_layout")
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    done = python(ROOT / "scripts/build_extension.py", "--no-wheels", "--out", folder)
    assert done.returncode == 0, done.stderr
    (built,) = folder.iterdir()
    return built


@pytest.fixture
def profile(tmp_path, monkeypatch):
    (folder := tmp_path / "profil vidé").mkdir()
    monkeypatch.setenv("BLENDER_USER_RESOURCES", str(folder))
    monkeypatch.setenv("CLIP_LAYOUT_PYTHON", sys.executable)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.mark.parametrize("executable", [False, pytest.param(True, marks=needs_blender)])
def test_the_zip_installs_furnishes_and_runs_its_batch_script(archive, profile, tmp_path, executable):
    blender = [BLENDER, "-b", "--python-exit-code", 1, "-P"] if executable else [sys.executable]
    (tmp_path / "install.py").write_text(INSTALL.format(str(archive)), encoding="utf-8")
    done = run(*blender, "install.py")
    assert done.returncode == 0, done.stderr
    done = run(
        *blender, profile / "extensions/user_default/clip_layout_addon/scripts/batch_synth.py", "--", "--out", "o"
    )
    assert done.returncode == 0, done.stderr
    assert read_lines(tmp_path / "o/rooms.jsonl")[0]["objects"] and (tmp_path / "o/0001-sample.blend").exists()


@needs_blender
def test_the_checkouts_batch_script_reports_truthfully(tmp_path):
    script = [BLENDER, "-b", "-P", ROOT / "scripts/batch_synth.py", "--"]
    assert run(*script, "--rooms", "missing.jsonl", cwd=tmp_path).returncode == 1
    assert run(*script, "--out", tmp_path).returncode == 0
    assert (tmp_path / "0001-sample.blend").exists()


@needs_blender
@pytest.mark.usefixtures("profile", "clip_weights", "empty_file")
@pytest.mark.parametrize("script", ["window_room", "window_flat"])
def test_with_a_window(archive, script, tmp_path):
    slab(), cut_walls(), join()
    add_own("My sofa", "classic/forest/sofa-190", (2.4, 5.43, 0))
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "flat.glb"))
    screenshots = filter(None, [os.environ.get("SCREENSHOTS")])
    load = f"import sys; sys.path.append({str(ROOT / 'tests/support')!r}); import {script}"
    session = ["--python-expr", load, "--", archive, tmp_path / "flat.glb", *screenshots]
    done = run(BLENDER, "--enable-event-simulate", "-p", 0, 0, 1280, 960, *session)
    print(*(line for line in done.stdout.splitlines() if line.startswith("Longest")), sep="\n")
    assert "SESSION PASSED" in done.stdout and "Traceback" not in done.stderr, done.stderr
