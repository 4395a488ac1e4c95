"""A batch never counts half a file as done, and never replaces what is not its own."""

import shutil
import sys

import bpy
import numpy as np
import pytest
from batches import batch, names_in, read_json
from helpers import ROOT, rectangle, write_lines

from clip_layout_addon.batch.truncation import is_truncated
from clip_layout_addon.blender import backend

pytestmark = pytest.mark.usefixtures("empty_file")
BARE = {"id": "hall", "room_type": "hall", "floor": rectangle(2, 3)}
EVERYTHING = ("--format", "blend,glb,usd", "--views", "top", "--width", 64)
SMALL_DISK = """
import resource, runpy, sys
resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))
runpy.run_path(sys.argv[2], run_name="__main__")
"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory, addon):
    bpy.ops.wm.read_homefile(use_empty=True)
    folder = tmp_path_factory.mktemp("whole")
    assert batch("--layouts", write_lines(folder / "in.jsonl", BARE), *EVERYTHING, "--out", folder / "out") == 0
    return folder / "out"


@pytest.fixture
def out(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "out")


def resume(whole, out, *more):
    return batch("--layouts", whole.with_name("in.jsonl"), *EVERYTHING, "--out", out, *more)


def files_of(folder):
    return [path for path in folder.iterdir() if path.is_file()]


def test_a_file_is_truncated_wherever_it_was_cut(whole, tmp_path):
    assert {path.suffix for path in files_of(whole)} == {".blend", ".glb", ".usdz", ".png", ".npy", ".json", ".jsonl"}
    for path in files_of(whole):
        content, cut = path.read_bytes(), tmp_path / path.name
        assert not is_truncated(path)
        for size in (0, 2, 10, *np.linspace(20, len(content) - 2, 40, dtype=int)):
            cut.write_bytes(content[:size])
            assert is_truncated(cut), (path.name, size)


@pytest.mark.skipif(sys.platform == "win32", reason="needs RLIMIT_FSIZE")
@pytest.mark.parametrize(("name", "suffix"), [("usd", ".usdz"), ("blend", ".blend")])
def test_a_full_disk_is_named_and_resuming_finishes_the_job(whole, tmp_path, monkeypatch, capsys, name, suffix):
    scene = f"0001-hall{suffix}"
    (blender := tmp_path / "blender.py").write_text(SMALL_DISK.format((whole / scene).stat().st_size - 3000))
    options = ["--layouts", whole.with_name("in.jsonl"), "--format", name, "--out", out := tmp_path / "out"]
    with monkeypatch.context() as patch:
        patch.setattr(backend, "headless_blender", lambda: [sys.executable, str(blender)])
        assert batch(*options) == 1
    assert "disk is full" in capsys.readouterr().err
    manifest = read_json(out / "manifest.json")
    assert manifest["counts"]["done"] == 0 and "disk is full" in manifest["failures"][0]["error"]
    assert names_in(out) == ["job-state", "manifest.json", "rooms.jsonl"]
    assert tmp_path.name not in (out / "manifest.json").read_text()
    assert batch(*options) == 0 and not is_truncated(out / scene)


def test_resuming_mends_every_file_that_was_cut_short(whole, out):
    for path in files_of(out):
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert resume(whole, out) == 0
    assert names_in(out) == names_in(whole) and not any(map(is_truncated, files_of(out)))
    for name in ("manifest.json", "contact-sheet-001.png", "0001-hall-top-depth.npy"):
        assert (out / name).read_bytes() == (whole / name).read_bytes()


def test_what_the_user_has_worked_on_outlasts_a_failure_and_a_lost_state(whole, out, tmp_path, monkeypatch):
    bpy.ops.wm.save_as_mainfile(filepath=str(scene := out / "0001-hall.blend"), copy=True, compress=False)
    worked_on = scene.read_bytes()
    (out / "0001-hall.glb").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(backend, "headless_blender", lambda: [sys.executable, "-c", "pass"])
        assert resume(whole, out) == 1
    for record in out.glob("job-state/layouts-*"):
        record.write_text('{"format": "batch')
    assert resume(whole, out) == 0
    assert scene.read_bytes() == worked_on and (out / "0001-hall.glb").exists()


@pytest.mark.parametrize("name", ["0001-hall.blend", "rooms.jsonl", "manifest.json"])
def test_a_file_that_took_a_name_after_the_job_began_is_kept(tmp_path, capsys, name):
    rooms, out = write_lines(tmp_path / "in.jsonl", BARE), tmp_path / "out"
    options = ["--layouts", rooms, "--format", "blend" if name.endswith("blend") else "none", "--out", out]
    assert batch(*options, "--shard", "1/2") == 0  # which has nothing to do
    (out / name).write_bytes(rooms.read_bytes())
    assert batch(*options) == 1 and f"{name} exists already" in capsys.readouterr().err
    assert (out / name).read_bytes() == rooms.read_bytes()


def test_a_users_folder_with_the_name_of_the_state_is_kept(tmp_path):
    (tmp_path / "job-state").mkdir()
    (theirs := tmp_path / "job-state/finished.json").write_text("[1]")
    assert batch("--out", tmp_path) == 1 and theirs.read_text() == "[1]"


def test_a_released_job_is_mended_and_loses_its_paths(tmp_path):
    released = ROOT / "tests/data/released"
    out = shutil.copytree(released / "batch", tmp_path / "out")
    depth = out / "0001-study-eye-depth.npy"
    depth.write_bytes(depth.read_bytes()[:500])
    assert (
        batch("--rooms", released / "study.json", "--format", "none", "--views", "eye", "--width", 64, "--out", out)
        == 0
    )
    assert np.load(depth).shape == (48, 64)
    assert (out / "rooms.jsonl").read_bytes() == (released / "batch/rooms.jsonl").read_bytes()
    for path in (out / "manifest.json", out / "job-state/job.json"):
        assert read_json(path)["version"] == 2 and read_json(path)["given"]["rooms"] == "study.json"


def test_the_camera_names_its_convention_and_the_way_to_opencv(whole):
    camera = read_json(whole / "0001-hall-top-camera.json")
    assert camera["convention"].startswith("COLMAP") and "For OpenCV" in camera["convention"]
    assert np.array(camera["intrinsics"])[:2, 2].tolist() == [32, 24]  # between the two middle pixels
