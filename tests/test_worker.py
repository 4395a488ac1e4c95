import os
import subprocess
import sys

import bpy
import pytest
from helpers import rectangle
from scenes import add_floor, placed

from clip_layout_addon.blender import backend

pytestmark = pytest.mark.usefixtures("empty_file")


def test_a_wrong_interpreter_is_named(monkeypatch, tmp_path):
    add_floor(rectangle(4, 4))
    monkeypatch.setenv("CLIP_LAYOUT_PYTHON", str(tmp_path / "python"))
    with pytest.raises(RuntimeError, match=r"Cannot start .*python: No such file"):
        bpy.ops.clip_layout.furnish_room()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    monkeypatch.setenv(
        "CLIP_LAYOUT_PYTHON", str(tmp_path / "bare" / ("Scripts" if os.name == "nt" else "bin") / "python")
    )
    with pytest.raises(RuntimeError, match="cannot run CLIP-Layout: No module named"):
        bpy.ops.clip_layout.furnish_room()


def test_the_worker_ends_when_its_pipe_closes_as_it_does_if_blender_is_killed():
    process = backend.worker().process
    process.stdin.close()
    assert process.wait(timeout=120) == 0


def test_blender_without_online_access_downloads_nothing(monkeypatch, tmp_path):
    add_floor(rectangle(4, 4))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    backend.stop_worker()
    assert not bpy.app.online_access
    try:
        with pytest.raises(RuntimeError, match="Allow Online Access"):
            bpy.ops.clip_layout.furnish_room(prompt="dark wood")
        assert not placed() and not list(tmp_path.iterdir())
        assert bpy.ops.clip_layout.furnish_room() == {"FINISHED"}
    finally:
        backend.stop_worker()
