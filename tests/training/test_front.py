"""A small house and models in 3D-FRONT's format, with the faults of the real data."""

import copy
import json
import math

import bpy
import numpy as np
import pytest
from furniture import size_of, write_model
from helpers import BEDROOM, read_lines, write_lines

from clip_layout_addon.app.cli import main
from clip_layout_addon.blender.build.pieces import measure, place
from clip_layout_addon.blender.build.stock import Stock
from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.library.index import load_library
from clip_layout_addon.library.indexing import add_source
from clip_layout_addon.library.listing import for_placing
from clip_layout_addon.training.front.benchmark import Selection, read_front
from clip_layout_addon.training.front.pieces import to_room
from clip_layout_addon.training.front.splits import read_splits, split_by_name

MODELS = {
    "bed-160": "King-size Bed",
    "nightstand-48": "Nightstand",
    "wardrobe-120": "Wardrobe",
    "floor_lamp-40": "Floor Lamp",
}
QUARTER = [0, 0.70711, 0, 0.70711]


def quad(uid, kind, *corners):
    return {
        "uid": uid,
        "type": kind,
        "xyz": [str(n) for corner in corners for n in corner],
        "faces": [0, 1, 2, 0, 2, 3],
    }


def child(ref, x, z, rot=(0, 0, 0, 1), scale=(1, 1, 1)):
    return {"ref": ref, "pos": [x, 0, z], "rot": list(rot), "scale": list(scale)}


def house(width=4.0, name="Bedroom-1"):
    meshes = [
        quad("f1", "Floor", (0, 0, 0), (2, 0, 0), (2, 0, 4), (0, 0, 4)),
        quad("f2", " floor ", (2, 0, 0), (width, 0, 0), (width, 0, 4), (2, 0, 4)),
        quad("c", "Ceiling", (0, 2.8, 0), (2, 2.8, 0), (2, 2.8, 4), (0, 2.8, 4)),
        quad("d1", "Door", (0.3, 0, 4), (0.7, 0, 4), (0.7, 2.1, 4.12), (0.3, 2.1, 4.12)),
        quad("d2", "Door", (0.7, 0, 4), (1.2, 0, 4), (1.2, 2.1, 4.12), (0.7, 2.1, 4.12)),
        quad("w", "Window", (width + 0.1, 0.9, 2), (width + 0.1, 0.9, 3), (width + 0.1, 2.2, 3), (width + 0.1, 2.2, 2)),
        {"uid": "odd", "type": "", "xyz": [], "faces": []},
    ]
    furniture = [{"uid": f"{model}/model", "jid": model, "valid": True} for model in [*MODELS, "absent"]]
    children = [child(ref, 0, 0) for ref in ("f1", "f2", "c", "nothing", "absent/model")] + [
        child("bed-160/model", 2, 1.06),
        child("nightstand-48/model", 0.9, 0.21),
        child("nightstand-48/model", 3.1, 0.21, scale=(-1, 1, 1)),
        child("wardrobe-120/model", 0.3, 2.2, QUARTER, [[1.25, 1, 1]]),
    ]
    rooms = [{"type": "MasterBedroom", "instanceid": name, "children": children}, {"type": "Balcony", "children": []}]
    return {"uid": "house", "furniture": furniture, "mesh": meshes, "scene": {"room": rooms}}


def write_houses(folder, *houses):
    folder.mkdir(parents=True)
    for n, content in enumerate(houses):
        (folder / f"house-{n:02}.json").write_text(json.dumps(content))
    return folder


@pytest.fixture(scope="module")
def index(tmp_path_factory, addon, tools):
    source = tmp_path_factory.mktemp("front") / "3D-FUTURE-model"
    for model in MODELS:
        write_model(source / model / "raw_model.obj", model, export_materials=False)
    (source / "model_info.json").write_text(json.dumps([{"model_id": m, "category": c} for m, c in MODELS.items()]))
    add_source(source, source.with_name("index"), tools)
    return str(source.with_name("index"))


def test_the_axis_test_vector():
    matrix = to_room([1, 0, 2], QUARTER, [2, 1, 1])
    assert matrix @ [0, 0, 0.5, 1] == pytest.approx([1.5, -2, 0, 1])
    assert matrix @ [0.5, 1, 0, 1] == pytest.approx([1, -1, 1, 1])
    assert to_room([1, 0, 2], -np.array(QUARTER), [2, 1, 1]) == pytest.approx(matrix)


def test_a_house_as_a_room(tmp_path, index):
    library = load_library([index])
    front = read_front(write_houses(tmp_path / "3D-FRONT/3D-FRONT", house()).parent, library, Selection())
    (room,) = (room for rooms in front.rooms.values() for room in rooms)
    assert (room.id, room.room_type, room.ceiling_height) == ("house-00/Bedroom-1", "bedroom", 2.8)
    assert sorted(room.floor) == [(0, -4), (0, 0), (4, -4), (4, 0)] and room.extra == {"lost_pieces": 1}
    assert [(o.kind, *sorted((o.a, o.b)), o.bottom, o.top) for o in room.openings] == [
        ("door", (0.3, -4), (1.2, -4), 0, 2.1),
        ("window", (4, -3), (4, -2), 0.9, 2.2),
    ]
    bed, left, right, wardrobe = room.objects
    assert [*bed.center, *bed.size, bed.yaw] == pytest.approx([2, -1.06, 0.525, *size_of("bed-160"), 0], abs=0.01)
    assert [*wardrobe.size, wardrobe.yaw] == pytest.approx([1.5, 0.58, 2, math.pi / 2], abs=0.01)
    assert (left.mirrored, right.mirrored, right.yaw, right.size) == (None, True, 0, left.size)

    bpy.ops.wm.read_homefile(use_empty=True)
    stock = Stock({name: Asset(**fields) for name, fields in for_placing(library, {right.asset}).items()})
    root = place(right, room, None, [bpy.context.scene.collection], stock)
    bpy.context.view_layer.update()
    again = measure(root, room)
    assert again.mirrored and [*again.center, again.yaw] == pytest.approx([*right.center, 0], abs=0.01)


def test_each_filter_is_counted(tmp_path, index, capsys):
    def changed(name, edit):
        content = copy.deepcopy(house(name=name))
        edit(content["scene"]["room"][0]["children"])
        return content

    houses = write_houses(
        tmp_path / "houses",
        house(),
        house(),
        house(7, "Wide-1"),
        house(name="Excluded-1"),
        house(name="Unlisted-1"),
        changed("Lamp-1", lambda children: children.append(child("floor_lamp-40/model", 3, 3))),
        changed("Giant-1", lambda children: children[-1].update(scale=[6, 1, 1])),
        changed("Sunk-1", lambda children: children[-1].update(pos=[0.3, -0.2, 2.2])),
        changed("Bedless-1", lambda children: children.pop(5)),
        changed("Floorless-1", lambda children: [children.pop(0) for _ in range(2)]),
        {"furniture": []},
    )
    (tmp_path / "split.csv").write_text("Bedroom-1,test\nExcluded-1,train\n")
    (tmp_path / "out.txt").write_text("EXCLUDED-1\r\n")
    command = ["front", houses, "--library", index, "--out", tmp_path / "rooms", "--split", tmp_path / "split.csv"]
    assert main([*map(str, command), "--exclude", str(tmp_path / "out.txt")]) == 0
    counts = {line[8:].removeprefix("dropped: "): int(line[:7]) for line in capsys.readouterr().out.splitlines()}
    assert {reason for reason, count in counts.items() if count == 1} == {
        "an id that an earlier room has", "too large a floor", "on the exclusion list", "not in the split files",
        "a category that is not allowed", "a scale below 0.00001 or above 5", "furniture below the floor or above 4 m",
        "a bedroom without a bed", "no usable floor", "houses that cannot be read", "kept: test",
    }  # fmt: skip
    assert [room["id"] for room in read_lines(tmp_path / "rooms/test.jsonl")] == ["house-00/Bedroom-1"]
    assert main(list(map(str, command))) == 1, "it overwrote its output"
    with pytest.raises(ClipLayoutError, match="9 dropped: a mirrored piece"):
        read_front(houses, load_library([index]), Selection(drop_mirrored=True))


def test_split_files(tmp_path):
    (tmp_path / "living.csv").write_text(
        '\ufeffid;split\r\n\r\n"Room-1";Train\r\nRoom-2\tTEST\r\n;;\r\n', encoding="utf-8"
    )
    (tmp_path / "dining.csv").write_text("0,val,Room-1\n1,train,Room-2\n")
    assert read_splits([tmp_path / "living.csv", tmp_path / "dining.csv"]) == {"room-1": "val", "room-2": "test"}
    (tmp_path / "bad.csv").write_text("Room-1,val\nRoom-2,exam\n")
    with pytest.raises(ClipLayoutError, match="line 2"):
        read_splits([tmp_path / "bad.csv"])
    assert 0.75 < np.mean([split_by_name(str(n)) == "train" for n in range(1000)]) < 0.85


def test_from_houses_through_training_to_a_furnished_room(tmp_path, index, capsys):
    houses = write_houses(tmp_path / "houses", *(house(4 + n / 10, f"Bedroom-{n}") for n in range(8)))
    weights, out = str(tmp_path / "front.safetensors"), tmp_path / "out.jsonl"
    assert main(["train", str(houses), "--library", index, "--steps", "80", "--batch", "4", "--out", weights]) == 0
    rooms = write_lines(tmp_path / "in.jsonl", BEDROOM, BEDROOM | {"id": "lounge", "room_type": "living_room"})
    assert main(["furnish", str(rooms), "--model", weights, "--library", index, "--out", str(out)]) == 1
    assert "lounge: This model furnishes bedroom, not living_room" in capsys.readouterr().err
    assets = {piece["asset"] for piece in read_lines(out)[0]["objects"]}
    assert {"3D-FUTURE-model/bed-160", "3D-FUTURE-model/nightstand-48"} <= assets
    assert "3D-FUTURE-model/floor_lamp-40" not in assets, "no training room had a lamp"
