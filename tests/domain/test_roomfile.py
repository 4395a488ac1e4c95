import json

import pytest
from helpers import BEDROOM, room, write_lines

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.domain.schema import room_from_json, room_to_json

LINE = json.dumps(BEDROOM)


def test_only_the_floor_is_required_and_heights_have_defaults():
    bare = room_from_json({"floor": BEDROOM["floor"], "ceiling_height": None, "openings": BEDROOM["openings"]})
    door, window = bare.openings
    assert (bare.ceiling_height, door.top, window.bottom) == (2.6, 2.05, 0.9)


def test_every_version_1_field_and_every_unknown_one_survives():
    triangle = [[0, 0], [1, 0], [1, 1]]
    box = {"kind": "piano", "center": [1, 1, 0.5], "size": [1, 1, 1], "yaw": 0.25}
    full = BEDROOM | {
        "version": 1,
        "ceiling_height": 2.4,
        "holes": [triangle],
        "openings": [{"kind": "door", "a": [0, 0], "b": [1, 0], "bottom": 0, "top": 2, "hinge": "a", "swing": "in"}],
        "objects": [
            box | {"id": "p", "asset": "x/y", "on": "q", "locked": False, "label": "Flügel", "outline": triangle}
        ],
        "to_world": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 3], [0, 0, 0, 1]],
        "ceiling_zones": [{"polygon": triangle, "height": 1.5, "why": "stairs"}],
        "keep_clear": [triangle],
        "made_with": {"seed": 3},
        "owner": {"tags": [1, None]},
    }
    assert room_to_json(room_from_json(full)) == full


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{LINE}\r\n\r\n{LINE}\r\n",
        f"\n  \n  {LINE}\n  {LINE}",
        f"{LINE},\n{LINE},\n",
        f"{LINE}\n{LINE}".replace("4.4", '"4.4"'),
        f"[{LINE},\n{LINE}]",
        json.dumps([BEDROOM, BEDROOM], indent=2),
        f"{LINE}\n{LINE}".replace("bedroom", " Bedroom").replace("door", "DOOR").replace("room_type", "Room Type"),
    ],
)
def test_files_as_people_save_them_read_alike(tmp_path, text):
    (path := tmp_path / "rooms.jsonl").write_bytes(text.encode())
    assert read_rooms(path) == [room(), room()]


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
@pytest.mark.parametrize("count", [1, 3])
def test_what_is_written_reads_back(tmp_path, name, count):
    write_rooms(tmp_path / name, [room(id="Zoë\u2028")] * count)
    assert read_rooms(tmp_path / name) == [room(id="Zoë\u2028")] * count
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{LINE}\n\n{LINE[:-1]}\n{LINE}", 3),
        (f"{LINE[:30]}\n{LINE}", 1),
        (f"{LINE}\noops\n{LINE}", 2),
        ('{\n "floor": [],\n "id": oops\n}', 3),
    ],
)
def test_broken_json_names_its_line(tmp_path, text, line):
    (path := tmp_path / "rooms.jsonl").write_text(text)
    with pytest.raises(ClipLayoutError, match=f"line {line},.*broken JSON"):
        read_rooms(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"room_type": "dungeon"}, "Unknown room type 'dungeon'.*bedroom, living_room, dining_room, living_dining"),
        ({"floor": None}, "floor is missing"),
        ({"floor": [[0, 0], [1, 1]]}, "three corners"),
        ({"floor": [[0, 0], [1, "2,5"], [1, 1]]}, r"floor\[1\] must be a number"),
        ({"floor": [[0, 0], [1, float("nan")], [1, 1]]}, r"floor\[1\] must be a number"),
        ({"floor": [[n, n * n] for n in range(2001)]}, "the limit is 2000"),
        ({"ceiling_height": 50}, "ceiling_height must be .* metres"),
        ({"version": 2}, "version 2"),
        ({"objects": [{"kind": "bed", "size": [1, 1, 1]}]}, r"objects\[0\].center is missing"),
        ({"openings": [{"kind": "hatch", "a": [0, 0], "b": [1, 0]}]}, "door or window"),
    ],
)
def test_a_bad_field_is_named_with_its_line(tmp_path, change, message):
    with pytest.raises(ClipLayoutError, match=f"line 2: .*{message}"):
        read_rooms(write_lines(tmp_path / "rooms.jsonl", BEDROOM, BEDROOM | change))


@pytest.mark.parametrize(("content", "message"), [(b" \n", "holds no rooms"), (LINE.encode("utf-16"), "UTF-8")])
def test_unreadable_files_say_why(tmp_path, content, message):
    (path := tmp_path / "rooms.jsonl").write_bytes(content)
    with pytest.raises(ClipLayoutError, match=message):
        read_rooms(path)
