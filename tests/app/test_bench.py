"""The table of waits."""

import json
from string import Template

import bpy
import pytest

from clip_layout_addon import read_drawing
from clip_layout_addon.app.bench.inputs import WRITERS, write_drawing
from clip_layout_addon.app.bench.running import HEAD, Timing
from clip_layout_addon.app.bench.scripted import CALLS
from clip_layout_addon.app.bench.usage import Usage
from clip_layout_addon.app.bench.waits import BLENDER, PYTHON, WAITS
from clip_layout_addon.app.cli import main


def test_every_row_calls_what_exists_on_inputs_that_an_earlier_row_has_made(addon):
    known = {*WRITERS, "out", "seed", "scale"}
    for wait in WAITS:
        used = Template(f"{wait.call} {list(wait.options.values())} ${wait.opens}").get_identifiers()
        assert set(used) <= known, wait
        known.add(wait.makes)
        if wait.way == BLENDER:
            assert set(wait.options) <= set(getattr(bpy.ops.clip_layout, wait.call).get_rna_type().properties.keys())
        assert wait.way != PYTHON or wait.call in CALLS


def test_the_generated_drawing_holds_whole_flats(tmp_path):
    write_drawing(tmp_path / "flats.dxf", 2)
    rooms = sorted((room.room_type, len(room.openings)) for room in read_drawing(tmp_path / "flats.dxf"))
    assert rooms == sorted(2 * [("bathroom", 1), ("bedroom", 2), ("hall", 4), ("living_kitchen", 3)])


def test_a_row_is_markdown_with_the_worst_of_its_calls():
    usual = [Usage(3.21, 3, 950.4, freeze=0.051), Usage(0.456, 0.4, 1010.2, freeze=0.08)]
    row = str(Timing("find rooms", BLENDER, usual, [Usage(41.6)]))
    assert row == "| Find rooms | Blender | 3.2 | 0.46 | 1,010 | 0.08 | 42 |  |  |  |"
    assert [line.count("|") for line in HEAD.splitlines()] == [row.count("|")] * 2


def test_a_users_input_is_the_large_one_and_its_failure_is_named(tmp_path, capsys):
    (drawing := tmp_path / "my plan $1.dxf").write_text("no drawing")
    assert main(["bench", "--features", "Drawing", "--ways", "python", "--drawing", str(drawing), "--json"]) == 1
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    (row,) = report["waits"]["rows"]
    assert (report["version"], report["figures"], report["waits"]["version"]) == (1, [], 1)
    assert (row["feature"], row["way"], row["large"]) == ("drawing", "python", []) and row["usual"]
    assert drawing.name in row["error"] and "| failed |" in printed.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--features", "add", "--ways", "python"], "None of these features"),
        (["--scene", "absent.blend"], "absent.blend does not exist"),
        (["--scene", __file__], "ends in one of"),
        (["--model", "atiss"], "No weights of atiss"),
        (["--model", "absent.safetensors"], "absent.safetensors"),
    ],
)
def test_what_cannot_be_timed_is_refused_before_the_work(options, message, capsys):
    assert main(["bench", *options]) == 1
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
