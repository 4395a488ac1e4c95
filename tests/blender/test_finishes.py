import json
from dataclasses import replace

import bpy
import numpy as np
import pytest
from helpers import ROOT, rectangle, starter
from mathutils import Color
from scenes import add_floor, data_blocks, layout, placed, room_on, select, world_vertices

from clip_layout_addon.blender import actions, flats, replacing
from clip_layout_addon.blender.backend import Answer
from clip_layout_addon.blender.build.changes import Change
from clip_layout_addon.blender.export.exports import build_scene, entries_of
from clip_layout_addon.blender.export.open_scene import OpenScene
from clip_layout_addon.blender.keep.ownership import Audit
from clip_layout_addon.blender.read.reading import Target, read_room
from clip_layout_addon.blender.swatches import shown_home
from clip_layout_addon.blender.ui.pictures import matches
from clip_layout_addon.blender.ui.swatches import MENU
from clip_layout_addon.domain.colours import distance
from clip_layout_addon.domain.finish import Finish, Scheme
from clip_layout_addon.domain.materials import MATERIALS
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

    def ask_for_rooms(_, several, **__):
        answers = []
        for room in several:
            answers.append((yield from lay_out(room)))
        return answers

    monkeypatch.setattr(actions, "lay_out", lay_out)
    monkeypatch.setattr(flats, "ask_for_rooms", ask_for_rooms)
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


def test_one_role_changes_on_one_piece_and_is_kept(floor):
    sideboard, (chair, twin) = *placed("sideboard"), placed("chair")
    assert chair.data == twin.data
    wood = faces_in(sideboard, OAK.colour)
    select(sideboard)
    ops.set_finish(role="Fronts", colour="sage green", material="painted")
    fronts = faces_in(sideboard, SAGE.colour)
    assert set() < fronts < wood and faces_in(sideboard, OAK.colour) == wood - fronts
    assert max(sideboard.data.polygons[n].center.y for n in fronts) < -0.15
    select(chair)
    ops.set_finish(role="frame", material="walnut")
    assert finishes(chair)["frame"] == Finish("walnut", "#5a3d2b") and not faces_in(chair, OAK.colour)
    assert faces_in(twin, OAK.colour) == faces_in(chair, "#5a3d2b") and not orphans()
    assert claims() == {chair.name: "edited", sideboard.name: "edited"}
    ops.shuffle()
    assert faces_in(sideboard, SAGE.colour) == fronts


def test_a_drag_is_in_srgb_and_leaves_nothing_behind(floor):
    (sofa,) = placed("sofa")
    sofa.clip_layout.upholstery_colour = (0.2, 0.4, 0.6)
    counts = {name: len(names) for name, names in data_blocks().items()}
    for red in (0.4, 0.6, 0.8):
        sofa.clip_layout.upholstery_colour = (red, 0.4, 0.6)
    sofa.clip_layout.upholstery_material = "velvet"
    sofa.clip_layout.upholstery_material = "linen"
    assert finishes(sofa)["upholstery"] == Finish("linen", "#cc6699") and faces_in(sofa, "#cc6699")
    assert sofa.clip_layout.upholstery_colour[:] == pytest.approx((0.8, 0.4, 0.6))
    assert {name: len(names) for name, names in data_blocks().items()} == counts


def test_looking_at_the_swatches_is_no_edit(floor):
    assert all(obj.clip_layout.frame_material == "oak" for obj in placed("chair"))
    assert bpy.data.collections[0].clip_layout.textile_material == "linen" and not claims()


def test_an_edited_mesh_and_edited_nodes_outlast_an_edit(floor):
    (sideboard,) = placed("sideboard")
    select(sideboard)
    bpy.ops.object.transform_apply()
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.quads_convert_to_tris()
    bpy.ops.object.mode_set(mode="OBJECT")
    wood, shape = faces_in(sideboard, OAK.colour), world_vertices(sideboard)
    (theirs := sideboard.data.materials[0]).node_tree.nodes.new("ShaderNodeTexNoise")
    ops.set_finish(role="front", colour="navy")
    fronts = faces_in(sideboard, "#1a2750")
    assert fronts and max(sideboard.data.polygons[n].center.y for n in fronts) < 1 - 0.15
    for role in ("body", "top", "frame"):
        ops.set_finish(role=role, colour="navy")
    assert faces_in(sideboard, "#1a2750") == wood and (world_vertices(sideboard) == shape).all()
    assert theirs.name in sideboard.data.materials


def test_a_released_piece_has_swatches():
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/data/released/furnished.blend"))
    select(bed := placed("bed")[0])
    materials = set(bpy.data.materials.keys())
    assert bed.clip_layout.cover_material == "cotton"
    ops.set_finish(role="cover", colour="#123456")
    assert faces_in(bed, "#123456") and materials < set(bpy.data.materials.keys()) and not orphans()


def test_a_slot_changes_our_pieces_and_is_kept(floor, sent):
    (sofa,), (locked, chair), (sideboard,) = placed("sofa"), placed("chair"), placed("sideboard")
    sideboard.data.vertices[0].co.z += 0.01
    select(locked)
    ops.lock()
    ops.set_scheme(slot="wood", material="walnut")
    assert [bool(faces_in(obj, "#5a3d2b")) for obj in (sofa, chair, locked, sideboard)] == [True, True, False, False]
    assert claims() == {locked.name: "locked", sideboard.name: "edited"} and not orphans()
    select(locked, sideboard)
    ops.lock(lock=False)
    select(floor)
    ops.clear()
    ops.furnish_room(room_type="living_room")
    assert sent[-1].scheme == Scheme({"wood": Finish("walnut", "#5a3d2b")}, kept=("wood",))
    (home,) = bpy.data.collections
    home.clip_layout.wood_kept = False
    ops.clear()
    assert not bpy.data.collections


def test_an_empty_room_takes_a_slot_and_moves_with_it(sent):
    floor = add_floor(rectangle(5, 4))
    ops.set_scheme(slot="walls", colour="navy")
    floor.location.x = 20
    assert shown_home(bpy.context) == bpy.data.collections[0]
    assert room_on(floor).scheme == Scheme({"wall": Finish("emulsion", "#1a2750")}, kept=("wall",))
    ops.set_scheme(slot="wall", keep=False)
    assert not bpy.data.collections


def test_an_edit_is_one_undo_step(floor):
    bpy.ops.ed.undo_push(message="Furnished")
    ops.set_scheme("EXEC_DEFAULT", True, slot="textile", colour="sage")
    bpy.ops.ed.undo()
    assert faces_in(placed("sofa")[0], GREY.colour) and room_on(bpy.data.objects["Floor"]).scheme == SCHEME
    bpy.ops.ed.redo()
    assert faces_in(placed("sofa")[0], SAGE.colour) and not claims()


def test_the_shell_follows_but_not_what_the_user_painted(floor):
    ops.add_shell()
    walls, (home, _) = bpy.data.objects["Walls"], bpy.data.collections
    painted = faces_in(walls, "#e9e4da")
    floor.data.materials.append(bpy.data.materials["Wall"])
    home.clip_layout.wall_colour = (0.2, 0.4, 0.6)
    assert faces_in(walls, "#336699") == painted != set() and faces_in(floor, "#e9e4da") == {0}
    ops.shuffle()
    home.clip_layout.wall_kept = False
    ops.shuffle()
    assert faces_in(walls, "#e9e4da") == painted and not orphans()
    walls.data.materials[walls.data.polygons[min(painted)].material_index].node_tree.nodes.new("ShaderNodeTexNoise")
    ops.set_scheme(slot="wall", colour="navy")
    assert faces_in(walls, "#e9e4da") == painted


@pytest.mark.parametrize(
    ("operator", "arguments", "message"),
    [
        ("set_finish", {"colour": "blurple-ish"}, "'blurple-ish' is no colour"),
        ("set_finish", {"material": "cheese"}, "no material 'cheese'. Choose from oak"),
        ("set_finish", {"role": "shade", "colour": "red"}, "Sofa has no shade. Choose from upholstery"),
        ("set_finish", {}, "Give a colour or a material"),
        ("set_scheme", {"slot": "roof", "colour": "red"}, "no slot 'roof'. Choose from wall"),
        ("set_scheme", {"slot": "rug"}, "has no rug yet"),
    ],
)
def test_bad_edits_are_named(floor, operator, arguments, message):
    select(*placed("sofa"))
    with pytest.raises(RuntimeError, match=message):
        getattr(ops, operator)(**arguments)
    assert not claims()


def test_the_menu_has_every_material():
    assert sorted(name for name, *_ in MENU if name) == sorted(MATERIALS)


def test_a_batch_scene_is_read_back_with_its_scheme(floor):
    room = room_on(floor)
    build_scene(entries_of([{"room": room_to_json(room)}]), {})
    (source,) = OpenScene("").sources(None)
    again = room_from_json(source["room"])
    assert again.scheme == SCHEME and [p.finishes for p in again.objects] == [p.finishes for p in room.objects]
    assert faces_in(placed("sofa")[0], GREY.colour) and not claims()
