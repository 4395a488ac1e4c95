"""Input past each limit is refused by name, under a cap on memory, and input within it is still read."""

import json
import os
import sys
import threading
import tracemalloc
from dataclasses import replace

import bpy
import pytest
from helpers import BEDROOM, python, room, write_lines

from clip_layout_addon.app.bench.limits import refusal
from clip_layout_addon.app.bench.oversized import OUT, Case, cases, circle, gltf
from clip_layout_addon.blender import backend
from clip_layout_addon.blender.importing import parts
from clip_layout_addon.blender.read import weighing
from clip_layout_addon.blender.read.roles import set_mark
from clip_layout_addon.blender.read.surveying import survey
from clip_layout_addon.domain import limits, records
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.roomfile import iter_rooms, read_rooms, write_rooms
from clip_layout_addon.library.weighing import check_model, check_scene
from clip_layout_addon.process.client import finish

LINE = json.dumps(BEDROOM)
EVERY_COMMAND = """
import contextlib, io, json, sys
from clip_layout_addon.app.bench import capped
capped.cap_memory()
from clip_layout_addon.app.cli import main
for words in json.load(sys.stdin):
    with contextlib.redirect_stderr(said := io.StringIO()):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
    print(json.dumps([status, said.getvalue(), capped.heavy_modules()]))
"""


def test_every_limit_is_refused_under_the_cap_without_torch_or_bpy(tmp_path):
    commands = []
    for n, case in enumerate(cases()):
        (folder := tmp_path / f"case-{n}").mkdir()
        commands.append([str(word) for word in case.command(folder)])
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = python("-c", EVERY_COMMAND, input=json.dumps(commands), cwd=tmp_path, env=environment)
    assert done.returncode == 0, done.stderr
    for case, (status, said, heavy) in zip(cases(), map(json.loads, done.stdout.splitlines()), strict=True):
        assert status and case.says in said and not heavy, (case.limit, said)
    assert not (tmp_path / OUT).exists()


def test_the_bench_tells_a_refusal_from_another_failure():
    assert refusal(next(case for case in cases() if case.limit == "Corners of a floor")).refused
    assert not refusal(Case("None", "", lambda _: ["furnish", "missing.jsonl", "--out", OUT])).refused


def test_a_room_at_every_limit_is_read(tmp_path):
    box = {"center": [1, 1, 0.5], "size": [1, 1, 1], "clip_look": "A" * 1366 + "==", "outline": circle(98)}
    full = {
        "floor": circle(2000),
        "openings": BEDROOM["openings"] * 50,
        "objects": [box] * 500,
        "fittings": [box] * 500,
    }
    (read,) = read_rooms(write_lines(tmp_path / "rooms.jsonl", full))
    assert (len(read.floor), len(read.openings), len(read.objects)) == (2000, 100, 500)


@pytest.fixture
def short_records(monkeypatch):
    """So that a small file is many times what the reader holds."""
    monkeypatch.setattr(records, "MAX_RECORD", 2000)
    monkeypatch.setattr(records, "_STEP", 100)


@pytest.mark.parametrize("form", ["lines", "one line", "indented"])
def test_memory_does_not_grow_with_the_file(tmp_path, short_records, form):
    rooms = [BEDROOM | {"id": n, "note": "é" * (n % 150)} for n in range(1000)]
    (path := tmp_path / "rooms.json").write_text(
        "\n".join(map(json.dumps, rooms)) if form == "lines" else json.dumps(rooms, indent=(form == "indented") or None)
    )
    tracemalloc.start()
    try:
        assert all(read == room(**given) for read, given in zip(iter_rooms(path), rooms, strict=True))
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("between", [", ", ",\n "])
@pytest.mark.parametrize("end", [", oops]", " {}]", ",]", "] []", "", ', {"id": "cut'])
def test_a_fault_far_into_an_array_is_placed_as_json_places_it(tmp_path, short_records, between, end):
    (path := tmp_path / "rooms.json").write_text(text := "\n[" + between.join([LINE] * 50) + end)
    with pytest.raises(json.JSONDecodeError) as whole:
        json.loads(text)
    with pytest.raises(ClipLayoutError, match=f"line {whole.value.lineno}, column .*: broken JSON") as streamed:
        read_rooms(path)
    assert end == ",]" or f"column {whole.value.colno}:" in str(streamed.value), "Python 3.13 blames the comma"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_pipe_is_read_and_its_length_counts(tmp_path, monkeypatch):
    os.mkfifo(path := tmp_path / "pipe")
    monkeypatch.setattr(records, "ROOM_FILE", replace(limits.ROOM_FILE, most=3 * len(LINE)))
    threading.Thread(target=write_lines, args=(path, *[BEDROOM] * 4), daemon=True).start()
    rooms = iter_rooms(path)
    assert [next(rooms), next(rooms)] == [room(), room()]
    with pytest.raises(ClipLayoutError, match="limit for a room file"):
        next(rooms)


def test_a_refusal_in_mid_file_leaves_the_output_as_it_was(tmp_path):
    given = write_lines(tmp_path / "in.jsonl", *[BEDROOM] * 3, BEDROOM | {"floor": circle(2001)})
    (out := tmp_path / "out.jsonl").write_text("earlier")
    with pytest.raises(ClipLayoutError, match="line 4"):
        write_rooms(out, iter_rooms(given))
    assert out.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


def test_meshes_at_the_limits_pass(tmp_path):
    check_model(gltf(tmp_path / "model.gltf", meshes=2, triangles=2500, copies=1000))
    check_scene(gltf(tmp_path / "dense.gltf", meshes=10, triangles=10**7))
    check_scene(gltf(tmp_path / "forest.gltf", meshes=1, triangles=10**5, copies=10**6))


def test_an_index_that_could_not_be_read_does_not_replace_one_that_can(tmp_path, monkeypatch):
    from clip_layout_addon.library.index import INDEX

    INDEX.write(path := tmp_path / "index.safetensors", {}, {"assets": []})
    monkeypatch.setattr("clip_layout_addon.networks.storage.MAX_HEADER", 200)
    with pytest.raises(ClipLayoutError, match="the limit"):
        INDEX.write(path, {}, {"assets": ["sofa"] * 50})
    assert INDEX.read(path)[1]["assets"] == []


def scatter_cubes():
    """One on each of 121 vertices."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=10, y_subdivisions=10)
    lawn = bpy.context.object
    bpy.ops.mesh.primitive_cube_add(size=0.1)
    bpy.context.object.parent, lawn.instance_type, lawn.name = lawn, "VERTS", "Lawn"
    return lawn


@pytest.mark.parametrize(("name", "most"), [("SCENE_INSTANCES", 120), ("SCENE_TRIANGLES", 200), ("MESH_FACES", 99)])
def test_a_scene_past_a_limit_names_what_to_ignore(empty_file, monkeypatch, name, most):
    lawn = scatter_cubes()
    monkeypatch.setattr(weighing, name, replace(getattr(limits, name), most=most))
    with pytest.raises(ClipLayoutError, match=f"over {most} .*the limit") as refused:
        finish(survey(bpy.context))
    assert "Lawn" in str(refused.value)
    set_mark(lawn, "ignore")
    assert "Lawn" not in [item["name"] for item in finish(survey(bpy.context))["items"]]


def test_an_assets_instances_are_counted_before_any_is_copied(empty_file, monkeypatch):
    scatter_cubes()
    monkeypatch.setattr(parts, "MODEL_TRIANGLES", replace(limits.MODEL_TRIANGLES, most=1400))
    with pytest.raises(ClipLayoutError, match="over 1,400 triangles"):
        parts.gather(bpy.context.scene, None, ".blend", whole=True)
    assert len(bpy.data.meshes) == 2


@pytest.mark.parametrize("field", ["prompt", "describe"])
def test_an_operator_refuses_long_text_without_the_worker(empty_file, monkeypatch, field):
    bpy.ops.mesh.primitive_plane_add(size=4)
    monkeypatch.setattr(backend, "worker", lambda: pytest.fail("asked the worker"))
    with pytest.raises(RuntimeError, match="characters; the limit is"):
        bpy.ops.clip_layout.furnish_room(**{field: "x" * (limits.PROMPT_TEXT.most + 1)})
    assert len(bpy.data.objects) == 1


def test_the_worker_refuses_before_it_loads_the_model():
    worker, statuses = backend.spare_worker(), []
    request = backend.request("furnish", room=BEDROOM, brief={"description": "21 chairs"}, supply={})
    try:
        with pytest.raises(ClipLayoutError, match="the limit is 20"):
            finish(worker.ask(request, "Asked"), statuses.append)
    finally:
        worker.stop()
    assert set(statuses) <= {"Asked"}
