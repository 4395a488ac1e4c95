import re
import shutil

import pytest
from helpers import BEDROOM, ROOT, kinds, python, read_lines, rectangle, room, write_lines

import clip_layout_addon as clip_layout


def test_the_documented_example_runs(tmp_path, monkeypatch, clip_weights):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "clip_layout_addon/data").mkdir(parents=True)
    shutil.copy(ROOT / "clip_layout_addon/data/sample-room.json", tmp_path / "clip_layout_addon/data")
    monkeypatch.chdir(tmp_path)
    exec(example, names := {})
    layouts = clip_layout.read_rooms("layouts.jsonl")
    assert len(layouts) == 4 and all("bed" in kinds(layout) for layout in layouts)
    assert layouts[0].objects[names["bed"]].finishes != names["result"].room.objects[names["bed"]].finishes
    assert not names["rooms"][0].objects


def test_a_room_that_fails_does_not_cost_the_others():
    closet = room(floor=rectangle(1, 1), openings=[])
    refused, done = clip_layout.Furnisher(libraries="starter").furnish_many([closet, room()])
    assert isinstance(refused, clip_layout.ClipLayoutError) and "bed" in kinds(done.room)


def test_writing_replaces_only_a_room_file_unless_told(tmp_path):
    rooms = clip_layout.read_rooms(write_lines(tmp_path / "rooms.jsonl", BEDROOM))
    clip_layout.write_rooms(tmp_path / "rooms.jsonl", rooms * 2)
    assert len(read_lines(tmp_path / "rooms.jsonl")) == 2
    (notes := tmp_path / "notes.txt").write_text("precious")
    with pytest.raises(clip_layout.ClipLayoutError, match="overwrite=True"):
        clip_layout.write_rooms(notes, rooms)
    assert notes.read_text() == "precious"
    clip_layout.write_rooms(notes, rooms, overwrite=True)
    assert clip_layout.read_rooms(notes) == rooms


def test_importing_loads_only_the_standard_library_and_blender_is_refused_torch():
    script = """
import sys, types
before = set(sys.modules)
import clip_layout_addon
assert {name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names == {"clip_layout_addon"}
sys.modules["bpy"] = types.SimpleNamespace(app=types.SimpleNamespace(binary_path="blender"))
clip_layout_addon.Furnisher()
"""
    assert "use the operators" in python("-c", script).stderr.splitlines()[-1]
