"""The add-on's list of libraries, and where they are kept."""

import errno
import json
import shutil
import sys
from pathlib import Path

import bpy
import pytest
from furniture import assets_of, write_model
from helpers import ROOT, python
from released import RELEASED

from clip_layout_addon.blender import libraries
from clip_layout_addon.domain import notices

UNINSTALL = """
import bpy
bpy.ops.extensions.package_install_files(filepath={!r}, repo="user_default", enable_on_install=True)
bpy.ops.extensions.package_uninstall(repo_index=1, pkg_id="clip_layout_addon")
"""


def extension_folder(profile):
    return profile / "extensions/.user/user_default/clip_layout_addon"


def write_old(folder, listed_in=None):
    """A library and the list, as release 0.6.0 left them in an extension's folder."""
    shutil.copytree(RELEASED / "library", folder / "libraries/furniture")
    own = {"name": "furniture", "folder": str((listed_in or folder) / "libraries/furniture"), "source": "/gone"}
    listed = [{"name": "Starter", "folder": "starter", "enabled": False}, own]
    (folder / "libraries.json").write_text(
        json.dumps({"format": "list of libraries", "version": 1, "libraries": listed})
    )


def assert_whole():
    (folder,) = libraries.enabled_folders()
    assert assets_of(folder)["bed.glb"].licence == "CC0-1.0" and len(list(Path(folder).rglob("*.blend"))) == 4
    assert (Path(folder) / "corrections.json").read_bytes() == (RELEASED / "library/corrections.json").read_bytes()


@pytest.fixture
def profile(tmp_path, monkeypatch, addon):
    (tmp_path / "profile").mkdir()
    monkeypatch.setenv("BLENDER_USER_RESOURCES", str(tmp_path / "profile"))
    monkeypatch.setattr(notices, "_unread", [])
    return tmp_path / "profile"


@pytest.fixture
def old(profile, monkeypatch):
    monkeypatch.setattr(libraries, "user_folder", lambda: extension_folder(profile))
    return extension_folder(profile)


def test_libraries_outlast_the_extension(profile, tmp_path, monkeypatch):
    write_old(extension_folder(profile))
    monkeypatch.setenv("CLIP_LAYOUT_PYTHON", sys.executable)
    assert python(ROOT / "scripts/build_extension.py", "--no-wheels", "--out", tmp_path / "dist").returncode == 0
    done = python("-c", UNINSTALL.format(str(next((tmp_path / "dist").iterdir()))), cwd=tmp_path)
    assert done.returncode == 0 and not extension_folder(profile).exists(), done.stderr
    assert_whole()
    monkeypatch.setenv("BLENDER_USER_RESOURCES", str(profile.rename(tmp_path / "next Blender")))
    assert_whole()


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", [(shutil, "copyfile"), (libraries.LIBRARIES.__class__, "write"), (Path, "unlink")])
def test_a_move_that_stops_loses_nothing_and_goes_on(old, monkeypatch, step, stop):
    write_old(old)
    rename = Path.rename

    def across_drives(path, target):
        if path.is_relative_to(old):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(path, target)

    def fail(*_, **__):
        raise stop

    monkeypatch.setattr(Path, "rename", across_drives)
    with monkeypatch.context() as patch:
        patch.setattr(*step, fail)
        if isinstance(stop, OSError):
            libraries.leave_extension_folder()
            assert "could not be moved" in notices.take_notices()[0]
        else:
            with pytest.raises(KeyboardInterrupt):
                libraries.leave_extension_folder()
    assert_whole()
    libraries.leave_extension_folder()
    shutil.rmtree(old)
    assert_whole()


@pytest.mark.parametrize("still_there", [True, False])
def test_settings_copied_from_an_earlier_blender(old, tmp_path, still_there):
    earlier = extension_folder(tmp_path / "earlier")
    write_old(old, listed_in=earlier)
    if still_there:
        write_old(earlier)
    libraries.leave_extension_folder()
    assert (earlier / "libraries/furniture/corrections.json").exists() == still_there
    shutil.rmtree(old)
    shutil.rmtree(earlier, ignore_errors=True)
    assert_whole()


def test_add_library_goes_by_content(profile, tmp_path):
    first = write_model(tmp_path / "a/download/scene.glb", "stool-45").parent
    bpy.ops.clip_layout.add_library(filepath=str(first))
    renamed = first.rename(tmp_path / "stool")
    bpy.ops.clip_layout.add_library(filepath=str(write_model(tmp_path / "b/download/scene.glb", "bed-90").parent))
    bpy.ops.clip_layout.add_library(filepath=str(renamed))
    held = {e.name: [(a.id, a.kind) for a in assets_of(e.folder).values()] for e in libraries.entries()[1:]}
    assert held == {"download": [("download/scene.glb", "stool")], "download 2": [("download/scene.glb", "bed")]}

    (Path(libraries.named("download").folder) / "index.safetensors").write_text("damaged")
    shutil.rmtree(renamed)
    bpy.ops.clip_layout.update_library(name="download")
    assert assets_of(libraries.named("download").folder)["scene.glb"].kind == "stool"
