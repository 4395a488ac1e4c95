"""No command replaces what it should not, or writes what cannot be read again."""

import json
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import BEDROOM, python, read_lines, rectangle, room, write_lines

from clip_layout_addon.app.bench.oversized import circle
from clip_layout_addon.app.cli import main
from clip_layout_addon.app.commands import finding
from clip_layout_addon.app.commands import rooms as room_commands
from clip_layout_addon.domain import limits, roomfile, schema
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.rules.outline import floor_polygon
from clip_layout_addon.sampling.result import Result

COMMANDS = {
    "furnish": "furnish in.jsonl --workers 1",
    "replace": "replace in.jsonl --object 0 --prompt sofa",
    "rooms": "rooms in.jsonl",
}
PRECIOUS = [
    b"BLENDER-v405\x00\xff",
    b"notes\n",
    b'{"floor": 3, "name": "office"}',
    b"[]",
    b'{"outline": [[0,0],[1,0],[1,1]]}',
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and /dev/stdout")


class Echo:
    """Stands in for the model, and gives each room back with `added` in it."""

    added = ()

    def replace(self, room, *_):
        return Result(replace(room, objects=[*room.objects, *self.added]))

    def furnish_many(self, tasks, brief):
        return [self.replace(room) for room, _ in tasks]


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    """Lists the slow work that was begun."""
    begun = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(room_commands, "_engine", lambda *_: begun.append("model") or Echo())
    monkeypatch.setattr(finding, "_rooms_of_scene", lambda _: begun.append("scene") or ([room()], []))
    write_lines(Path("in.jsonl"), BEDROOM)
    return begun


def cli(command):
    return main(command.split())


@pytest.mark.parametrize("command", COMMANDS.values())
@pytest.mark.parametrize("content", PRECIOUS)
def test_a_file_of_another_kind_is_replaced_only_on_request(command, content, started, capsys):
    Path("out.jsonl").write_bytes(content)
    assert cli(f"{command} --out out.jsonl") == cli(f"{command} --out new/../out.jsonl") == 1
    assert "is not a room file" in capsys.readouterr().err
    assert Path("out.jsonl").read_bytes() == content and not started
    assert cli(f"{command} --out out.jsonl --overwrite") == 0 and read_rooms(Path("out.jsonl")) == [room()]


@pytest.mark.parametrize("command", COMMANDS.values())
@pytest.mark.parametrize("content", ["", json.dumps([BEDROOM | {"id": "earlier"}] * 2)])
def test_an_earlier_room_file_and_an_empty_file_are_replaced(command, content):
    Path("out.blend").write_text(content)
    assert cli(f"{command} --out out.blend") == 0 and read_rooms(Path("out.blend")) == [room()]


@posix_only
@pytest.mark.parametrize("command", COMMANDS.values())
def test_the_input_is_not_replaced_under_any_name(command, capsys):
    before = Path("in.jsonl").read_text()
    Path("soft").symlink_to("in.jsonl"), Path("here").symlink_to("."), os.link("in.jsonl", "hard")
    for out in ("in.jsonl", Path("in.jsonl").absolute(), "new/../in.jsonl", "soft", "hard", "here/in.jsonl"):
        assert cli(f"{command} --out {out}") == 1 and "would replace the input" in capsys.readouterr().err
    assert Path("in.jsonl").read_text() == before
    assert cli(f"{command} --out in.jsonl --overwrite") == 0 and Path("in.jsonl").read_text() != before


@pytest.mark.parametrize("option", ["--only", "--model"])
def test_the_files_of_options_are_inputs_too(option, capsys):
    shutil.copy("in.jsonl", "other")
    assert cli(f"furnish in.jsonl {option} other --out other") == 1
    assert "would replace the input other" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "precious", "message"),
    [
        ("train --out mine", "mine", "exists already"),
        ("train --start mine --out mine", "mine", "would replace the input"),
        ("train --corpus mine.corpus --out mine", "mine.corpus", "another --corpus"),
        ("train --corpus elsewhere --out mine", "mine.corpus", "not a training corpus"),
        ("front houses --library future --out .", "val.jsonl", "exists already"),
        ("front houses --library future --out mine", "mine", "needs a folder"),
        ("evaluate --out .", "results.json", "not empty"),
        ("evaluate --out new/..", "results.json", "not empty"),
    ],
)
def test_training_and_evaluating_replace_nothing(command, precious, message, capsys):
    Path(precious).write_text("precious")
    assert cli(command) == 1 and message in capsys.readouterr().err
    assert Path(precious).read_text() == "precious"


@pytest.mark.parametrize(
    ("command", "next_fault"),
    [
        ("train --validation x --out in.jsonl", "--validation goes with"),
        ("front houses --library future --split missing.csv --out .", "missing.csv"),
        ("evaluate --pixels 1 --out .", "--pixels needs"),
    ],
)
def test_with_overwrite_they_go_on(command, next_fault, capsys):
    Path("val.jsonl").write_text("earlier")
    assert cli(f"{command} --overwrite") == 1 and next_fault in capsys.readouterr().err


@posix_only
def test_standard_output_is_written_and_what_it_holds_stays():
    code = """
from pathlib import Path
from clip_layout_addon.app.overwriting import A_ROOM_FILE, check_output
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
import os
os.dup2(os.open("log", os.O_WRONLY | os.O_APPEND), 1)
check_output(Path("/dev/stdout"), False, A_ROOM_FILE)
write_rooms(Path("/dev/stdout"), read_rooms(Path("in.jsonl")))
"""
    Path("log").write_text('"earlier"\n')
    assert not python("-c", code).stderr
    earlier, written = read_lines(Path("log"))
    assert (earlier, written["id"]) == ("earlier", "guest")


@pytest.mark.parametrize(
    ("rooms", "options", "message"),
    [
        ([BEDROOM] * 3, "--count 1000000", "would be over 10 GB"),
        ([BEDROOM | {"note": "x" * 4_999_000}], "", "5,000,000 characters"),
        ([BEDROOM | {"note": "é" * 1_000_000}], "", "5,000,000 characters"),
    ],
)
def test_output_past_a_limit_is_refused_before_the_work(rooms, options, message, started, capsys):
    Path("in.jsonl").write_text("\n".join(json.dumps(each, ensure_ascii=False) for each in rooms), encoding="utf-8")
    assert read_rooms(Path("in.jsonl")) and cli(f"furnish in.jsonl {options} --out out") == 1
    assert message in capsys.readouterr().err and not started and not Path("out").exists()


def test_a_layout_with_too_many_corners_is_written_as_it_came(monkeypatch, capsys):
    round_one = {"center": [1, 1, 0.5], "size": [1, 1, 1], "outline": circle(19)}
    monkeypatch.setattr(schema, "MAX_ALL_CORNERS", 1000)
    write_lines(Path("in.jsonl"), BEDROOM | {"objects": [round_one] * 50}, BEDROOM)
    monkeypatch.setattr(Echo, "added", [Piece("other", (1, 1, 0.5), (1, 1, 1), outline=circle(60))])
    assert cli("furnish in.jsonl --out out") == 1 and "1,000 corners" in capsys.readouterr().err
    assert [len(each.objects) for each in read_rooms(Path("out"))] == [50, 1]


def test_writing_stops_at_the_limit_of_a_file(monkeypatch):
    monkeypatch.setattr(roomfile, "ROOM_FILE", replace(limits.ROOM_FILE, most=1000))
    with pytest.raises(ClipLayoutError, match="limit for a room file"):
        write_rooms(Path("out"), [room()] * 5)
    assert not Path("out").exists()


def test_a_hall_that_a_scene_may_have_is_read_at_any_angle():
    turned = [[0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y] for x, y in rectangle(58, 40)]
    (hall,) = read_rooms(write_lines(Path("hall"), {"floor": turned}))
    assert floor_polygon(hall).area == pytest.approx(58 * 40)
