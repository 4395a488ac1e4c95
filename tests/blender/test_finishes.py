import json
from dataclasses import replace

import bpy
import numpy as np
import pytest
from helpers import rectangle, starter
from mathutils import Color
from scenes import add_floor, data_blocks, layout, placed, room_on, select, world_vertices

from clip_layout_addon.blender import actions, replacing
from clip_layout_addon.blender.backend import Answer
from clip_layout_addon.blender.build.changes import Change
from clip_layout_addon.blender.keep.ownership import Audit
from clip_layout_addon.blender.read.reading import Target, read_room
from clip_layout_addon.blender.ui.pictures import matches
from clip_layout_addon.domain.colours import distance
from clip_layout_addon.domain.finish import Finish, Scheme
from clip_layout_addon.domain.schema import room_from_json, room_to_json
from clip_layout_addon.process.client import finish

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout

OAK, SAGE, GREY = Finish("oak", "#c4a47c"), Finish("linen", "#9caf88"), Finish("linen", "#a9a49b")
SCHEME = Scheme({"wall": Finish("emulsion", "#e9e4da"), "wood": OAK, "textile": GREY}, "nordic", ())
FURNITURE = (("sofa-190", 2, 3.4), ("chair-45", 1, 1), ("chair-45", 2, 1), ("sideboard-120", 4, 1))


@pytest.fixture
def sent(monkeypatch):
    """The rooms that the model is asked to furnish. It answers with FURNITURE, in SCHEME or the room's own."""
    rooms = []

    def lay_out(room, *_):
        yield "Furnishing"
        rooms.append(room)
        own = room.scheme or Scheme()
        scheme = replace(SCHEME, finishes=SCHEME.finishes | own.finishes, kept=own.kept)
        finishes = dict.fromkeys(("body", "front", "top", "frame"), scheme.finishes["wood"])
        finishes["upholstery"] = scheme.finishes["textile"]
        left, front = np.min(room.floor, axis=0).tolist()
        new = [
            replace(starter(model, left + x, front + y), id=f"new-{n}", finishes=finishes)
            for n, (model, x, y) in enumerate(FURNITURE)
        ]
        return Answer(replace(room, objects=room.objects + new, scheme=scheme), [])

    monkeypatch.setattr(actions, "lay_out", lay_out)
    return rooms


@pytest.fixture
def floor(sent):
    floor = add_floor(rectangle(5, 4))
    ops.furnish_room(room_type="living_room")
    return floor


def finishes(obj):
    return {role: Finish(**fields) for role, fields in json.loads(obj["clip_layout_finishes"]).items()}


def colour_of(material):
    return "#" + bytes(round(255 * c) for c in Color(material.diffuse_color[:3]).from_scene_linear_to_srgb()).hex()


def faces_in(obj, colour):
    slots = [distance(colour_of(slot.material), colour) < 1 for slot in obj.material_slots]
    return {face.index for face in obj.data.polygons if slots[face.material_index]}


def claims():
    audit = Audit()
    return {obj.name: claim for obj in placed() if (claim := audit.claim(obj))}


def orphans():
    return [b.name for blocks in (bpy.data.meshes, bpy.data.materials, bpy.data.images) for b in blocks if not b.users]


def answer_replace_with(monkeypatch, **changes):
    def ask(status, method, room, index, **_):
        yield status
        room = room_from_json(room)
        old = room.objects[index]
        room.objects[index] = replace(old, id="heir", finishes=(old.finishes or {}) | changes)
        found = [{"asset": old.asset, "name": "", "picture": ""}]
        return {"room": room_to_json(room), "notes": [], "matches": found, "successors": ["heir"]}

    monkeypatch.setattr(replacing, "ask", ask)


def test_finishes_and_the_scheme_outlast_saving(floor, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    room = room_on(floor := bpy.data.objects["Floor"])
    assert room.scheme == SCHEME and [piece.finishes["upholstery"] for piece in room.objects] == [GREY] * 4
    assert not claims() and not floor.keys()


@pytest.mark.parametrize("damage", [7, "{", "[]", '{"upholstery": {"material": "cheese"}}', {"a": 1}])
def test_damaged_properties_stop_nothing(floor, damage):
    placed("sofa")[0]["clip_layout_finishes"] = damage
    for key in ("clip_layout_scheme", "clip_layout_plan"):
        bpy.data.collections[0][key] = damage
    assert room_on(floor).scheme is None
    ops.shuffle()
    assert room_on(floor).scheme == SCHEME


def test_a_piece_whose_finishes_alone_differ_is_changed(floor):
    found = finish(read_room(bpy.context, Target(floor), purpose=""))
    first, *rest = found.room.objects
    change = Change(found, replace(found.room, objects=[green := replace(first, finishes={"upholstery": SAGE}), *rest]))
    assert (change.refinished, change.new, change.gone, change.moved) == ([green], [], [], [])


def test_the_scheme_is_drawn_again_unless_pieces_stay(floor, sent):
    ops.shuffle()
    select(*placed("sofa"))
    ops.lock()
    ops.shuffle()
    assert [room.scheme for room in sent] == [None, None, SCHEME]


def test_a_flat_has_one_scheme(sent):
    add_floor(rectangle(6, 5), "Floor living room")
    add_floor([(x + 9, y) for x, y in rectangle(5, 4)], "Floor bedroom")
    ops.furnish_flat()
    ops.shuffle(room="Living Room")
    ops.furnish_flat()
    assert [room.scheme for room in sent] == [None, SCHEME, SCHEME, None, SCHEME]


def test_replacing_with_a_colour_keeps_what_the_user_did(floor, monkeypatch):
    (sofa,) = placed("sofa")
    sofa.location.x, sofa.name, sofa.data.vertices[0].co.z = 2.3, "Mine", 0.3
    sofa.modifiers.new("Bevel", "BEVEL")
    shape, cloth, before = world_vertices(sofa), faces_in(sofa, GREY.colour), layout()
    answer_replace_with(monkeypatch, upholstery=SAGE)
    select(sofa)
    ops.replace_with_prompt(prompt="sage green")
    assert layout() == before and (world_vertices(sofa) == shape).all() and len(sofa.modifiers) == 1
    assert faces_in(sofa, SAGE.colour) == cloth != set() and claims() == {"Mine": "moved"} and not orphans()
    assert matches.items[0]["finishes"]["upholstery"] == {"material": "linen", "colour": "#9caf88"}


def test_an_untouched_piece_stays_ours_in_another_colour(floor, monkeypatch):
    answer_replace_with(monkeypatch, frame=Finish("paint", "#1a2750"))
    select(chair := placed("chair")[0])
    ops.replace_with_prompt(prompt="navy", whole_set=False)
    assert [bool(faces_in(obj, "#1a2750")) for obj in placed()] == [obj == chair for obj in placed()]
    assert not claims()
    ops.clear()
    assert {name for names in data_blocks().values() for name in names} == {"Floor", "Scene"}
