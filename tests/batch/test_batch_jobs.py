"""A batch job under faults: kills, bad rooms, other jobs, shards and a Ray cluster."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import MagicMock

import bpy
import pytest
from batches import SCRIPT, batch, differences, names_in, overshoots, read_json, run_with_kills
from helpers import BEDROOM, ROOT, python, read_lines, rectangle, write_lines

from clip_layout_addon.batch import cluster as nodes
from clip_layout_addon.batch import tasks
from clip_layout_addon.batch.cluster import Driver
from clip_layout_addon.batch.folder import Folder
from clip_layout_addon.batch.run import _one_by_one
from clip_layout_addon.batch.steps import Steps
from clip_layout_addon.batch.tasks import Shard
from clip_layout_addon.blender import backend
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import signed_area
from clip_layout_addon.process.client import Child

pytestmark = pytest.mark.usefixtures("empty_file")
PLANS = ("--generate", 5, "--seed", 7, "--room-type", "study", "--fullness", 0, "--format", "none")
BARE = {"room_type": "hall", "floor": rectangle(2, 3)}  # passes through, and is quickly built
CRASHING_BLENDER = """
import os, runpy, signal, sys, bpy
@bpy.app.handlers.persistent
def crash(path, *_):
    if "cursed" in path:
        os.kill(os.getpid(), signal.SIGTERM)
bpy.app.handlers.save_post.append(crash)
runpy.run_path(sys.argv[2], run_name="__main__")
"""


@pytest.fixture(scope="module")
def alone(tmp_path_factory, addon):
    """Five plans in chunks of two."""
    bpy.ops.wm.read_homefile(use_empty=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "CHUNK", 2)
        out = tmp_path_factory.mktemp("alone")
        assert batch(*PLANS, "--out", out) == 0
    return out


def begun_like(job, out):
    (out / "job-state").mkdir(parents=True)
    shutil.copy(job / "job-state/job.json", out / "job-state")
    return out


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.iterdir() if path.is_file()}


def test_a_plan_depends_on_the_seed_and_its_number_and_suits_its_type(alone, tmp_path):
    layouts = read_lines(alone / "rooms.jsonl")
    assert [(room["id"], room["room_type"]) for room in layouts] == [(f"plan-{n}", "library") for n in range(1, 6)]
    assert all(3 < abs(signed_area(room["floor"])) < 60 and room["objects"] for room in layouts)
    assert batch(*PLANS, "--generate", 1, "--count", 2, "--out", tmp_path) == 0
    first, second = read_lines(tmp_path / "rooms.jsonl")
    assert first["floor"] == second["floor"] == layouts[0]["floor"] != layouts[1]["floor"]
    assert first["objects"] != second["objects"]


def test_a_generated_plan_that_cannot_be_furnished_gives_way_to_another():
    tried = []

    def refuse_the_first(rooms, **_):
        tried.extend(room["floor"] for room in rooms)
        return {"layouts": [{"error": "too small"} if room["floor"] == tried[0] else {"room": room} for room in rooms]}

    plan = {"id": "plan-1", "plan": 1, "room_type": None}
    (layout,) = Steps(None, refuse_the_first)._layouts([plan], [0], {"seed": 0}, {})
    assert layout["room"]["id"] == "plan-1" and layout["room"]["floor"] == tried[1] != tried[0]


def test_shards_add_up_in_one_folder_and_from_several(alone, tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "CHUNK", 2)
    for n in (1, 2, 0):
        assert batch(*PLANS, "--shard", f"{n}/3", "--out", tmp_path / str(n)) == 0
        assert not read_json(tmp_path / f"{n}/manifest.json")["complete"]
        shutil.copytree(tmp_path / str(n), tmp_path / "merged", dirs_exist_ok=True)
    parts = [(tmp_path / f"{n}/rooms.jsonl").read_text() for n in (1, 2, 0)]
    assert [part.count("\n") for part in parts] == [1, 2, 2] and "".join(parts) == (alone / "rooms.jsonl").read_text()
    assert batch(*PLANS, "--out", tmp_path / "merged") == 0
    assert differences(alone, tmp_path / "merged") == []

    monkeypatch.setattr(tasks, "CHUNK", 3)  # as in a later release
    shared = begun_like(alone, tmp_path / "shared")
    for shard in ("3/3", "1/2", "2/3"):
        assert batch(*PLANS, "--shard", shard, "--out", shared, "--overwrite") == 0
    assert differences(alone, shared) == []


def test_every_task_is_in_one_shard_and_small_jobs_are_spread():
    assert [len(Shard(n, 3).span(12)) for n in (1, 2, 3)] == [4, 4, 4]
    assert [index for n in range(1, 8) for index in Shard(n, 7).span(5)] == list(range(5))
    assert [tasks.chunk_size(total) for total in (3, 400, 10_000)] == [10, 50, 100]


def test_a_killed_job_resumes_to_the_same_files(tmp_path):
    rooms = write_lines(tmp_path / "in.jsonl", *[BARE] * 5)
    options = ["--layouts", rooms, "--workers", 1]
    assert batch(*options, "--out", tmp_path / "alone") == 0
    assert run_with_kills(options, tmp_path / "killed", 2, 3, Random(0), longest=0.2)
    assert differences(tmp_path / "alone", tmp_path / "killed") == []

    before = stamps(tmp_path / "killed")
    (tmp_path / "killed/0002-room-2.blend").unlink()
    assert batch(*options, "--out", tmp_path / "killed") == 0
    changed = {name for name, stamp in stamps(tmp_path / "killed").items() if stamp != before[name]}
    assert changed == {"0002-room-2.blend", "rooms.jsonl", "manifest.json"}


def test_bad_rooms_are_listed_and_the_job_goes_on(tmp_path, monkeypatch, capsys):
    bow_tie = [[0, 0], [4, 4], [4, 0], [0, 3]]
    odd = [BARE | {"id": name} for name in ("/etc/x", "/etc/x", "寝室" * 200, "\ud800", "cursed")]
    bad = [BEDROOM | {"id": "closet", "floor": rectangle(1, 1)}, BARE | {"floor": bow_tie}, {"id": "flat", "floor": 3}]
    rooms = write_lines(tmp_path / "in.jsonl", *bad, *odd)
    rooms.write_text('{"id": "cut", "floor": [[0,\n' + rooms.read_text())
    out, blender = tmp_path / "out", tmp_path / "blender.py"
    blender.write_text(CRASHING_BLENDER)
    with monkeypatch.context() as patch:
        patch.setattr(backend, "headless_blender", lambda: [sys.executable, str(blender)])
        assert batch("--rooms", rooms, "--out", out) == 1
    assert "closet: The room is too small" in capsys.readouterr().err
    manifest = read_json(out / "manifest.json")
    causes = {"room-1": "line 1", "closet": "small", "room-3": "crosses", "flat": "line 4: floor", "cursed": "ended"}
    assert [failure["id"] for failure in manifest["failures"]] == list(causes)
    assert all(causes[failure["id"]] in failure["error"] for failure in manifest["failures"])
    assert manifest["complete"] and manifest["counts"] == {"total": 9, "done": 4, "failed": 5}
    scenes = ["0005-_etc_x.blend", "0006-_etc_x.blend", f"0007-{'寝室' * 20}.blend", "0008-_.blend"]
    assert [name for name in names_in(out) if ".blend" in name] == scenes

    assert batch("--rooms", rooms, "--out", out) == 1
    assert len(read_json(out / "manifest.json")["failures"]) == 4 and (out / "0009-cursed.blend").exists()


def test_a_room_that_breaks_its_chunk_is_told_from_the_others():
    def furnish_many(rooms, **_):
        return {"layouts": [{"room": room, "notes": [1 / len(room["id"])]} for room in rooms]}

    class Team(Steps):
        def inspect(self, brief, supply):
            return {}

        def answers(self, requests):
            return (self.lay_out([task.source for task in chunk], [0], {"seed": 0}, {}, {}) for chunk in requests)

    chunk = [tasks.Task(n, "", 0, {"room": BARE | {"id": name}}) for n, name in enumerate(("a", ""))]
    good, bad = _one_by_one(Team(None, furnish_many), chunk, list)
    assert good["room"]["id"] == "a" and "ZeroDivisionError" in bad["error"]
    with pytest.raises(ClipLayoutError, match="whole chunk"):
        _one_by_one(Team(None, furnish_many), chunk[1:] * 2, list)


@pytest.mark.parametrize("name", ["rooms.jsonl", "manifest.json", "contact-sheet-001.png", "0001-SAMPLE.blend"])
def test_a_users_file_is_kept(tmp_path, capsys, name):
    (tmp_path / name).write_text("precious")
    assert batch("--out", tmp_path) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert names_in(tmp_path) == [name] and (tmp_path / name).read_text() == "precious"


def test_another_job_is_replaced_only_on_request(alone, tmp_path, capsys):
    out = shutil.copytree(alone, tmp_path / "out")
    before = stamps(out)
    for other, what in ((("--seed", 8), "seed"), (("--generate", 6), "rooms"), (("--render",), "views")):
        assert batch(*PLANS, *other, "--out", out) == 1
        assert f"another job, which differs in: {what}" in capsys.readouterr().err
    assert batch("--layouts", out, "--out", out, "--overwrite") == 1
    assert batch(*PLANS, "--out", out) == 0 and stamps(out) == before
    assert batch(*PLANS, "--generate", 1, "--out", out, "--overwrite") == 0
    assert len(read_lines(out / "rooms.jsonl")) == len(read_json(out / "manifest.json")["layouts"]) == 1


def test_a_running_shard_is_left_in_peace(tmp_path):
    options = ["--layouts", write_lines(tmp_path / "in.jsonl", BARE, BARE), "--format", "none"]
    assert batch(*options, "--out", tmp_path / "alone") == 0
    running = Folder(out := begun_like(tmp_path / "alone", tmp_path / "out"), Shard(1, 2))
    running.enter(read_json(out / "job-state/job.json"), [], overwrite=False)
    for more, words in ((["--shard", "1/2"], "running in"), (["--format", "glb", "--overwrite"], "cannot be overw")):
        done = python(SCRIPT, "--", *options, "--out", out, *more)
        assert done.returncode == 1 and words in done.stderr
    assert python(SCRIPT, *options, "--out", out, "--shard", "2/2").returncode == 0
    assert running.scratch.exists() and not (out / "manifest.json").exists()
    running.leave(lambda: None)
    assert batch(*options, "--out", out, "--shard", "1/2") == 0 and differences(tmp_path / "alone", out) == []


@pytest.mark.parametrize(
    "options",
    ["--shard 4/3 --out o", "--shard 1/2", "--lens 0", "--lens nan", "--camera-height 1", "--layouts x --seed 1"],
)
def test_wrong_options(options):
    with pytest.raises(SystemExit, match="2"):
        batch(*options.split())


def test_ray_that_is_absent_or_does_not_answer(tmp_path, monkeypatch, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert batch(*PLANS, "--ray", address, "--out", tmp_path / "out") == 1
    error = capsys.readouterr().err
    assert (address in error or "needs Ray" in error) and not (tmp_path / "out").exists()
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setitem(sys.modules, "ray", None)
    for typed, words in ((address, "pip install"), ("local", "HOST:PORT")):
        with pytest.raises(ClipLayoutError, match=words):
            Driver(typed)


@pytest.fixture
def ray(monkeypatch):
    """A stand-in. `reserved` has the GPUs of each task that was submitted."""
    ray = MagicMock(reserved=[])

    def remote(num_gpus=0, **_):
        return lambda work: MagicMock(remote=lambda request: ray.reserved.append(num_gpus) or MagicMock())

    ray.remote = remote
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setitem(sys.modules, "ray", ray)
    return ray


def test_only_ray_tasks_that_furnish_on_a_gpu_reserve_one(ray):
    ray.cluster_resources.return_value = {"CPU": 4, "GPU": 1}
    for driver in (Driver("auto"), Driver("auto", gpu=True)):
        for method in ("batch", "build"):
            driver.submit({"method": method, "arguments": {}})
    assert ray.reserved == [0, 0, 1 / 8, 0]
    ray.cluster_resources.return_value = {"CPU": 4}
    with pytest.raises(ClipLayoutError, match="has no GPU"):
        Driver("auto", gpu=True)


def test_a_ray_task_sees_only_the_gpu_that_it_has_reserved(monkeypatch):
    monkeypatch.setattr(Child, "call", lambda child, *_, **__: child.environment["CUDA_VISIBLE_DEVICES"])
    monkeypatch.setattr(nodes, "_NODE", nodes._Node())
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    request = {"method": "batch", "arguments": {}}
    assert [work(request)[0] for work in (nodes.work, nodes.work_on_gpu, nodes.work)] == ["", "3", ""]


@pytest.mark.parametrize(("more", "device"), [([], "cpu"), (["--device", " CUDA:1"], "cuda")])
def test_on_ray_the_device_is_the_cpu_unless_another_is_named(tmp_path, monkeypatch, more, device):
    crew = MagicMock()
    asked = crew.return_value.furnishers.return_value.__enter__.return_value.answers
    asked.side_effect = lambda requests: (
        {"layouts": [{"error": request["arguments"]["supply"]["device"]}]} for request in requests
    )
    monkeypatch.setattr("clip_layout_addon.blender.export.RayCrew", crew)
    assert batch("--ray", "auto", "--format", "none", "--out", tmp_path, *more) == 1
    assert read_json(tmp_path / "manifest.json")["failures"][0]["error"] == device
    assert crew.call_args.args[2] == (device == "cuda")


def test_the_device_does_not_make_a_job_another_one(alone, tmp_path, capsys):
    out = begun_like(alone, tmp_path / "out")
    assert batch(*PLANS, "--device", "abacus", "--out", out) == 1 and "abacus" in capsys.readouterr().err
    assert batch(*PLANS, "--device", "cpu", "--out", out) == 0


def test_notes_from_reading_a_room_are_printed_and_listed(tmp_path, capsys):
    door = {"kind": "door", "a": [200, 0], "b": [1100, 0]}
    rooms = write_lines(tmp_path / "in.jsonl", BARE | {"id": "hall", "openings": [door]})
    assert batch("--rooms", rooms, "--format", "none", "--out", tmp_path / "out") == 0
    note = read_json(tmp_path / "out/manifest.json")["layouts"][0]["notes"][0]
    assert "millimetres" in note and f"note: hall: {note}" in capsys.readouterr().out


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(16))
    with TemporaryDirectory(prefix="ray") as folder:  # its sockets need a short path
        command = [sys.executable, ROOT / "tests/support/ray_cluster.py", folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as head:
            yield head


@pytest.mark.skipif(not find_spec("ray"), reason="needs the extra ray")
def test_a_ray_cluster_that_loses_a_worker_gives_the_same_files(alone, cluster, tmp_path):
    address = cluster.stdout.readline().strip()
    assert address.startswith("127.0.0.1:")
    assert batch(*PLANS, "--ray", address, "--out", begun_like(alone, tmp_path / "ray")) == 0
    assert differences(alone, tmp_path / "ray") == []

    options = ["--layouts", write_lines(tmp_path / "in.jsonl", BARE), "--views", "top", "--width", 64]
    assert batch(*options, "--format", "blend,mjcf", "--coco", "--ray", address, "--out", tmp_path / "there") == 0
    assert read_json(tmp_path / "there/coco.json")["annotations"] and names_in(tmp_path / "there/0001-room-1-meshes")
    assert overshoots(tmp_path / "there").max() < 0.005 and (tmp_path / "there/0001-room-1.blend").exists()
    assert cluster.communicate()[0].strip() == "killed"
