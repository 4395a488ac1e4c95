"""A room file as people write it gives the room that a clean one gives, or a note or an error that names the cause."""

import copy
import itertools
import math
import re

import pytest
from helpers import BEDROOM, read_lines, rectangle, write_lines

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.domain.room_types import ROOM_TYPES, UNFURNISHED_TYPES
from clip_layout_addon.domain.schema import read_room, room_from_json, room_to_json
from clip_layout_addon.domain.sills import is_on_a_sill, sill_depth

DOOR = {"kind": "door", "a": [0.2, 0], "b": [1.1, 0], "bottom": 0, "top": 2.1}
WINDOW = {"kind": "window", "a": [4.4, 1], "b": [4.4, 2.4], "bottom": 0.8, "top": 2.0, "interior": True}
BED = {"kind": "bed", "center": [2.2, 2.7, 0.3], "size": [1.6, 2.1, 0.6], "yaw": 0.5, "locked": True}
STRIP = [[0, 0], [1.5, 0], [1.5, 3.5], [0, 3.5]]
FULL = BEDROOM | {
    "ceiling_height": 2.4,
    "holes": [[[3, 1], [3.4, 1], [3.4, 1.4], [3, 1.4]]],
    "openings": [DOOR, WINDOW],
    "objects": [BED | {"free_top": [0, 0, 1, 1, 0.6], "outline": [[1.4, 1.7], [3, 1.7], [3, 3.7]]}],
    "fittings": [{"center": [0.3, 0.4, 1], "size": [0.04, 0.8, 2]}],
    "keep_clear": [STRIP],
    "ceiling_zones": [{"polygon": STRIP, "height": 1.5}],
    "walkway": 0.6,
}
LENGTHS = {
    "floor": ["floor"],
    "holes": ["holes"],
    "ends": ["a", "b"],
    "heights": ["ceiling_height", "bottom", "top", "height"],
    "sizes": ["size", "free_top"],
    "places": ["center", "outline"],
    "zones": ["keep_clear", "polygon"],
    "walkway": ["walkway"],
}


def renamed(value, rename):
    if isinstance(value, dict):
        return {rename(key): renamed(item, rename) for key, item in value.items()}
    return [renamed(item, rename) for item in value] if isinstance(value, list) else value


def scaled(value, factors, factor=1):
    if isinstance(value, dict):
        return {key: scaled(item, factors, factors.get(key, 1)) for key, item in value.items()}
    if isinstance(value, list):
        return [scaled(item, factors, factor) for item in value]
    return round(value * factor, 9) if factor != 1 else value


def in_units(**factors):
    return scaled(FULL, {key: factor for group, factor in factors.items() for key in LENGTHS[group]})


def notes_on(**fields):
    return "\n".join(read_room(BEDROOM | fields)[1])


def test_a_clean_room_is_read_as_it_is_and_without_a_note():
    own = {"name": "Kitchen", "unit": "4B", "type": "Feature", "doors_unknown": True, "floors": 2, "colour": [1, 2]}
    given = copy.deepcopy(FULL | own)
    room, notes = read_room(given)
    assert (room, notes, room.extra, given) == (room_from_json(FULL | own), [], own, FULL | own)


@pytest.mark.parametrize(
    "rename",
    [
        lambda key: key[0] + key.title().replace("_", "")[1:],
        lambda key: key.title().replace("_", ""),
        lambda key: key.replace("_", "-"),
        lambda key: key.upper().replace("_", " "),
        lambda key: {"objects": "furniture", "kind": "type", "center": "centre", "size": "dimensions"}.get(key, key),
        lambda key: {"a": "start", "b": "end", "bottom": "sillHeight", "yaw": "rotation"}.get(key, key),
        lambda key: {"room_type": "type", "keep_clear": "keepOut", "ceiling_height": "ceilingHeightM"}.get(key, key),
    ],
)
def test_every_field_at_every_level_is_read_in_other_spellings(rename):
    assert read_room(renamed(FULL, rename)) == read_room(FULL)


def test_doors_and_windows_are_openings():
    door, window = ({key: value for key, value in o.items() if key != "kind"} for o in (DOOR, WINDOW))
    apart = FULL | {"openings": None, "doors": [door], "Windows": [window]}
    assert read_room(apart) == read_room(FULL | {"doors": [DOOR]}) == read_room(FULL)
    ends = {"openings": [], "doors": [[[0.2, 0], [1.1, 0]]], "windows": {"a": [4.4, 1], "b": [4.4, 2.4]}}
    assert read_room(BEDROOM | ends) == read_room(BEDROOM)
    (french,) = read_room(BEDROOM | {"openings": [DOOR | {"kind": "French Doors", "top": None, "height": 2.3}]})[
        0
    ].openings
    assert (french.kind, french.top) == ("door", 2.3)


@pytest.mark.parametrize(
    ("fields", "ceiling", "note"),
    [
        ({"celing_height": 2.1}, 2.1, "celing_height is read as ceiling_height"),
        ({"ceiling_heigth": 2.1}, 2.1, "ceiling_heigth is read as"),
        ({"ceiling_hgt": 2.1}, 2.6, "ceiling_hgt is no field.*Is ceiling_height meant"),
        ({"ceiling_lights": 2}, 2.6, "ceiling_lights is no field"),
        ({"ceiling": "coffered"}, 2.6, "ceiling is not read as ceiling_height"),
        ({"ceilingHeight": 2.1, "ceiling_height": 2.4}, 2.4, "ceilingHeight disagrees with ceiling_height"),
        ({"doors": 2}, 2.6, "doors is not read"),
        ({"doors": [{"wall": "north"}]}, 2.6, r"doors\[0\].a is missing"),
    ],
)
def test_a_doubtful_field_is_named_and_stays_unless_it_is_read(fields, ceiling, note):
    room, (said,) = read_room(BEDROOM | fields)
    assert room.ceiling_height == ceiling and re.search(note, said)
    assert bool(room.extra) != ("is read as" in said)


@pytest.mark.parametrize("factor", [100, 1000])
def test_any_mix_of_metres_and_another_unit_gives_the_same_room(factor):
    for chosen in itertools.product((1, factor), repeat=len(LENGTHS)):
        room, notes = read_room(in_units(**dict(zip(LENGTHS, chosen, strict=True))))
        assert room == room_from_json(FULL), chosen
        assert len(notes) == (factor in chosen), notes


def test_centimetres_and_millimetres_mix_too():
    room, notes = read_room(in_units(floor=100, ends=1000, heights=1000, sizes=1000, places=100, zones=1000))
    assert room == room_from_json(FULL) and len(notes) == 2


@pytest.mark.parametrize(("metres", "stated"), [(0.0254, {}), (0.3048, {"units": "feet"}), (0.01, {"Unit": "CM"})])
def test_a_whole_room_in_another_unit_is_converted_once(metres, stated):
    room, _ = read_room(in_units(**dict.fromkeys(LENGTHS, 1 / metres)) | stated)
    assert room == room_from_json(FULL | dict.fromkeys(stated, "m"))
    assert read_room(room_to_json(room)) == (room, [])


def test_a_converted_room_keeps_its_place_in_the_scene():
    to_world = [[1, 0, 0, 50], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    assert read_room(in_units(floor=100) | {"to_world": to_world})[0].to_world[0] == [100, 0, 0, 50]


def test_a_floor_that_may_be_in_several_units_is_refused(tmp_path, capsys):
    rooms = write_lines(tmp_path / "in.jsonl", {"floor": rectangle(200, 180)})
    assert main(["furnish", str(rooms), "--out", str(tmp_path / "out.jsonl")]) == 1
    assert '"units": "cm"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"openings": [DOOR | {"a": [9000, 9000], "b": [9900, 9000]}]}, "outline in no unit"),
        ({"objects": [BED | {"kind": "crate", "size": [450, 450, 450]}]}, "unit that is not clear"),
        ({"keep_clear": [rectangle(400, 350)]}, "centimetres or in millimetres"),
    ],
)
def test_a_length_whose_unit_cannot_be_told_is_refused(fields, message):
    with pytest.raises(ClipLayoutError, match=message):
        read_room(BEDROOM | fields)


@pytest.mark.parametrize(
    ("yaws", "read"),
    [
        ([{"yaw": 180}, {"yaw": 5}, {"yaw": 1.5708}], [math.pi, math.radians(5), 1.5708]),
        ([{"rotation": -90}], [-math.pi / 2]),
        ([{"yaw_deg": 3}], [math.radians(3)]),
        ([{"yaw": 7.854}, {"yaw": 3}], [7.854, 3]),
    ],
)
def test_a_yaw_in_degrees_is_turned_into_radians(yaws, read):
    room, _ = read_room(BEDROOM | {"objects": [BED | {"yaw": None} | yaw for yaw in yaws]})
    assert [piece.yaw for piece in room.objects] == pytest.approx(read)


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"openings": [DOOR | {"a": [1, 1.5], "b": [1.9, 1.5]}]}, r"openings\[0\] \(door\) is not on the floor's"),
        ({"openings": [DOOR | {"top": 7}]}, "reaches 7 m"),
        ({"objects": [BED | {"center": [9, 2, 0.3]}]}, "lies outside the room"),
        ({"objects": [BED | {"center": [2, 2, 25]}]}, "at a height of 25"),
        ({"objects": [BED | {"center": [2, 2, 0]}]}, "sunk into the floor"),
        ({"objects": [BED | {"size": [0.16, 0.2, 0.05], "center": [2, 2, 0.025]}]}, "which no bed does"),
        ({"objects": [BED | {"kind": "Grand Piano"}]}, "no known kind.*grand_piano"),
        ({"objects": [BED | {"kind": "dog bed"}]}, "no known kind.*dog_bed"),
        ({"objects": [BED | {"kind": "bed sheet"}]}, "no known kind.*bed_sheet"),
        ({"objects": [BED | {"kind": "Malm bed"}]}, "'Malm bed' is read as bed"),
        ({"objects": [BED | {"kind": None, "name": "Bed.001"}]}, "is read as bed"),
        ({"objects": [BED | {"kind": "table", "size": [1.1, 0.6, 0.4]}]}, "read as a coffee table"),
        ({"keep_clear": [[[6, 0], [7, 0], [7, 1]]]}, r"keep_clear\[0\] lies outside"),
        ({"floor": rectangle(14, 12), "ceiling_height": 8, "openings": [DOOR | {"b": [3.2, 0]}]}, "like feet"),
        ({"room_type": "Bedroom/Office"}, "several types.*read as bedroom"),
        ({"room_type": None, "name": "Kitchen 2"}, "read as kitchen"),
    ],
)
def test_what_is_doubtful_gets_a_note(fields, note):
    assert re.search(note, notes_on(**fields))


PLAIN_KINDS = {
    "sofa": "couch, Couches, L-shaped sofa, 3-seater sofa, sofa bed, Sofa_02, sofa with chaise",
    "bed": "Double Bed, beds, king-size bed, bed_single, DOUBLEBED, Bed 160x200",
    "nightstand": "Night Stand, nightStand, bedside tables, Nightstand (left)",
    "tv": "TVs, Television",
    "tv_stand": "TVStand, TV unit",
    "bookcase": "Book Shelves, bookshelf",
    "table_lamp": "desk lamp, TableLamp",
    "floor_lamp": "lamp_floor",
    "chair": "Dining Chairs, desk chair",
}
PLAIN_TYPES = {
    "bedroom": "Master Bedroom, Bedroom 2, bedroom_01, MasterBedroom, masterbedroom, Guest room, Bed 1, "
    "Bedroom with ensuite, Chambre",
    "kids_room": "Kids' room",
    "living_room": "lounge, LivingRoom, livingroom, Family Room, Sitting room, Séjour",
    "living_dining": "Living/Dining, Living & Dining Room, lounge-diner, living_and_dining, Dining / Living",
    "dining_room": "Dining, Dining Hall, family dining room",
    "library": "Home office, study, Office 3, Library or Study",
    "bathroom": "WC, W.C., Guest WC, Master Bath, En-suite, Bedroom 2 ensuite, Family bathroom",
    "kitchen": "Kitchenette, Küche",
    "other": "Bedroom closet, Garage",
}


def test_kinds_are_read_by_their_common_names():
    for kind, names in [*PLAIN_KINDS.items(), *((kind, kind.upper()) for kind in KINDS)]:
        for name in names.split(", "):
            room, notes = read_room(BEDROOM | {"objects": [BED | {"kind": name, "asset": "x"}]})
            assert (room.objects[0].kind, notes) == (kind, []), name


def test_rooms_are_read_by_their_common_names():
    for room_type, names in [*PLAIN_TYPES.items(), *((name, name) for name in (*ROOM_TYPES, *UNFURNISHED_TYPES))]:
        for name in names.split(", "):
            room, notes = read_room(BEDROOM | {"room_type": name})
            assert (room.room_type, notes) == (room_type, []), name


def test_furnish_and_replace_act_on_what_was_read_and_give_the_notes(tmp_path, capsys):
    bed = {"type": "Double Bed", "centre": [220, 272, 30], "size": [160, 210, 60]}
    given = write_lines(tmp_path / "in.jsonl", BEDROOM | {"ceilingHeight": 2.1, "furniture": [bed]})
    out = tmp_path / "out.jsonl"
    assert main(["furnish", str(given), "--room-type", "Master Bedroom", "--out", str(out)]) == 0
    (objects,) = (room["objects"] for room in read_lines(out))
    assert [piece["size"] for piece in objects if piece["kind"] == "bed"] == [[1.6, 2.1, 0.6]]
    assert len(objects) > 1 and all(piece["center"][2] + piece["size"][2] / 2 < 2.11 for piece in objects)
    assert capsys.readouterr().err.count("note: guest: Taken to be in centimetres") == 1
    main(["replace", str(given), "--object", "9", "--prompt", "", "--out", str(out)])
    assert "note: guest: Taken to be in centimetres" in capsys.readouterr().err


def test_training_gives_each_note_once(tmp_path, capsys, engine):
    from clip_layout_addon.training.own_rooms import read_own

    rooms = write_lines(tmp_path / "rooms.jsonl", *[in_units(sizes=100) | {"id": n} for n in range(3)])
    assert [room.objects[0].size for room in read_own([rooms], engine.library)["train"]] == [(1.6, 2.1, 0.6)] * 3
    (note,) = capsys.readouterr().err.splitlines()
    assert "centimetres" in note and "2 like it" in note


@pytest.mark.parametrize(
    ("units", "given", "depth", "note"),
    [
        ("m", {"sill_depth": 0.2}, 0.2, ""),
        ("m", {"sillDepth": "0.2"}, 0.2, ""),
        ("m", {"sill_depth": 200}, 0.2, "millimetres: the sill"),
        ("cm", {"sill_depth": 12}, 0.12, ""),
        ("cm", {"sill_depth": 0}, 0, ""),
        ("m", {}, 0.16, ""),
        ("m", {"sill_depth": "deep"}, 0, "sill_depth is not read"),
        ("m", {"sill_depth": -1}, 0, "sill_depth is not read"),
    ],
)
def test_a_sills_depth_is_a_length_like_any_other(units, given, depth, note):
    k = 100 if units == "cm" else 1
    window = {"kind": "window", "a": [k, 0], "b": [2 * k, 0]} | given
    room, notes = read_room({"units": units, "floor": rectangle(4 * k, 3 * k), "openings": [window]})
    assert sill_depth(room.openings[0].extra) == depth
    assert note in "".join(notes) if note else not notes
    assert is_on_a_sill(room.openings, (1.5, -0.1, 1)) == (depth > 0.1)
