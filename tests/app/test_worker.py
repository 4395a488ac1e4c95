import os
import subprocess
import sys
import tomllib

import bpy
import pytest
from helpers import ROOT, rectangle
from packaging.requirements import Requirement
from scenes import add_floor, placed

from clip_layout_addon.app.worker import checkup
from clip_layout_addon.blender import backend, timing
from clip_layout_addon.blender.ui import warming
from clip_layout_addon.process.client import finish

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
            bpy.ops.clip_layout.furnish_room(prompt="a cowboy saloon")
        assert not placed() and not list(tmp_path.iterdir())
        assert bpy.ops.clip_layout.furnish_room() == {"FINISHED"}
    finally:
        backend.stop_worker()


def test_a_click_or_a_cancel_may_come_while_the_worker_warms():
    add_floor(rectangle(4, 4))
    backend.stop_worker()
    settings = bpy.context.scene.clip_layout
    warming.warm_soon(settings)
    assert not bpy.app.timers.is_registered(warming.warm), "there is no panel in background mode"
    warming.warm()
    job = backend.ask("Waiting", "peak_memory")
    next(job)
    job.close()
    assert backend.was_cancelled()
    settings.model, settings.checkpoint = "FILE", "missing.safetensors"
    warming.warm()
    warmed, settings.model = backend.worker(), "default"
    warming.warm()
    assert not backend.was_cancelled() and bpy.ops.clip_layout.furnish_room() == {"FINISHED"}
    assert placed("bed") and backend.worker() is warmed
    assert 10**8 < finish(backend.ask("", "peak_memory"))["bytes"] < 10**9


def test_furnishing_and_clearing_leave_no_data_blocks():
    timing.build_bedroom()
    before = timing.data_blocks()
    timing.click(seed=9)
    assert all(timing.data_blocks()[kind] > before.get(kind, 0) for kind in ("meshes", "materials", "images", "lights"))
    for seed in range(3):  # the first also replaces the pieces above
        timing.furnish_and_clear(seed)
    assert timing.data_blocks() == before


def examined(python, **variables):
    return checkup.examine(str(python), os.environ | variables, {"online": False, "folder": None})


def test_the_checkup_finds_the_device_and_misses_clip_while_offline(tmp_path):
    found = examined(sys.executable, HF_HUB_CACHE=str(tmp_path))
    assert sys.version.startswith(found.version) and "with torch" in found.device and not found.missing
    assert found.clip == "Missing" and "Allow Online Access" in found.problems[0]


@pytest.mark.skipif(os.name == "nt", reason="its stand-ins are shell scripts")
def test_the_checkup_says_what_is_wrong_with_a_python(tmp_path):
    greet = """test "$1" = -c && echo 'clip-layout:{"result": {"v": "%s"}}'"""
    scripts = {"old": greet % "3.9.2", "other": "true", "crash": greet % "3.12.1" + "; echo Aborted >&2"}
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    said = {"old": "3.9.2 is too old", "other": "not a Python", "crash": "Aborted", "none": "No such", "": "a folder"}
    for name, words in said.items():
        assert words in examined(tmp_path / name).problems[0]

    (tmp_path / "filelock.py").write_text("raise OSError('DLL load failed')")
    (problem,) = examined(sys.executable, PYTHONPATH=str(tmp_path)).problems
    assert problem.startswith("filelock does not load") and problem.endswith("DLL load failed")

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needed = {Requirement(text).name for text in declared} - {"bpy", "trimesh"}  # trimesh is for bench
    assert set(examined(tmp_path / "bare/bin/python").missing) == needed
